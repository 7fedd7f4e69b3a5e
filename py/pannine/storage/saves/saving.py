"""Writing a table as JSON. `loading` reads it back, and checks every field.

Money is in whole cents, and cards are text such as `3d Ks`. Raise `VERSION` for any new field or
changed meaning, and add a migration from the last one.
"""

import json
from typing import Any

from pannine.play.coach import Decision
from pannine.play.game_state import GameState
from pannine.play.open_round import OpenRound
from pannine.play.seat import Seat
from pannine.play.state import TableState
from pannine.play.totals import Totals
from pannine.rules.cards import spell
from pannine.rules.facts import Action
from pannine.rules.pay_lists import spell_pays

FORMAT = "pannine-save"
VERSION = 4


def write_table(table: TableState) -> dict[str, Any]:
    """The whole table as JSON values. A face-down card is not among them, only the shoe's key."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "seed": table.seed,
        "game": table.game_key,
        "buy_in": table.buy_in,
        "rounds": table.rounds,
        "playing": table.playing,
        "open_round": table.open_round and _open_round(table.open_round),
        "result_on_view": table.result_on_view,
        "bank_turn": table.bank_turn._asdict(),
        "jackpot_given": table.jackpot_given,
        "modes": {mode.key: mode.saved() for mode in table.modes},
        "retired": [shoe._asdict() for shoe in table.retired],
        "games": {key: _game_state(state) for key, state in table.games.items()},
        "seats": [_seat(seat) for seat in table.seats],
    }


def dump(table: TableState) -> str:
    """The whole table as JSON text."""
    return json.dumps(write_table(table), separators=(",", ":"), check_circular=False)


def _open_round(dealt: OpenRound) -> dict[str, object]:
    """Its cards are the shoe's from `start`, and each seat's stakes are those that stand."""
    acted = dealt.hands[: dealt.turn]
    return {
        "start": dealt.start,
        "betting": [seat for seat, stakes in dealt.stakes.items() if stakes],
        "owners": list(dealt.owners),
        "drew": [len(hand) > dealt.game.opening_cards for hand in acted],
    }


def _game_state(state: GameState) -> dict[str, object]:
    game, setup, live = state.game, state.setup, state.live
    return {
        "file": None if game.built_in else game.source,
        "decks": setup.decks,
        "cut": setup.cut,
        "every_round": setup.every_round,
        "fee": setup.fee,
        "bank_fee": setup.bank_fee,
        "bets": list(game.added),
        "limits": None if game.limits == game.standard.limits else list(game.limits),
        "pays": spell_pays(game),
        "progressive": game.progressive and game.progressive._asdict(),
        "jackpot": setup.jackpot,
        "shoe": {
            "number": live.number,
            "key": live.shoe.key,
            "dealt": live.shoe.dealt,
            "arranged": spell(live.arranged),
            "script": live.chosen and {k: spell(v) for k, v in live.chosen._asdict().items()},
            "burned": len(live.burn),
            "passed": list(live.passed),
            "jackpot": live.jackpot,
            "retired": live.retired,
            "shareable": live.shareable,
            "rounds": live.rounds,
            "net": live.net,
            "road": live.road,
            "trail": [[gone, *edges] for gone, edges in live.trail],
        },
    }


def _seat(seat: Seat) -> dict[str, object]:
    sitting, best = seat.sitting, seat.sitting.best
    return {
        "name": seat.name,
        "habit": seat.habit and {"key": seat.habit.key, "memory": list(seat.memory)},
        "absent": seat.absent,
        "bankroll": seat.bankroll,
        "stakes": seat.stakes,
        "undo": seat.undo,
        "other_chips": {game: chips._asdict() for game, chips in seat.other_chips.items()},
        "review": seat.review and _decision(seat.review),
        "grades": {game: dict(counts) for game, counts in seat.accuracy.grades.items()},
        "mistakes": [_decision(mistake) for mistake in seat.accuracy.mistakes],
        "totals": _totals(seat.totals),
        "sitting": {
            "start": _totals(sitting.start),
            "best": best and best.saved(),
            "over": sitting.over,
        },
        "history": [played.line for played in seat.history],
    }


def _totals(totals: Totals) -> dict[str, object]:
    return vars(totals) | {"curve": list(map(list, totals.curve))}


def _decision(decision: Decision) -> dict[str, object]:
    chosen = decision.chosen
    return {
        "game": decision.game.key,
        "hand": spell(decision.hand),
        "stakes": decision.stakes,
        "chosen": chosen if isinstance(chosen, Action) else "".join(map(str, chosen)),
        "advice": decision.advice and decision.advice._asdict(),
    }
