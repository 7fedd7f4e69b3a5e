"""Writing a table as text. `loading` reads it back; docs/saves.md describes the format."""

import json

from pannine.play.coach import Decision
from pannine.play.seat import Seat
from pannine.play.table import Table
from pannine.rules.cards import spell
from pannine.rules.facts import Action
from pannine.rules.pay_lists import spell_pays

FORMAT = "pannine-save"
VERSION = 3


def dump(table: Table) -> str:
    """The whole table as JSON. A face-down card is not in it, only the shoe's key."""
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "seed": table.seed,
            "game": table.game_key,
            "bankroll": table.bankroll,
            "buy_in": table.buy_in,
            "deciding": table.deciding,
            "result_on_view": table.result_on_view,
            "preferences": table.preferences._asdict(),
            "seats": {key: _seat(seat) for key, seat in table.seats.items()},
            "retired": [shoe._asdict() for shoe in table.retired],
            "challenge": table.challenge and table.challenge._asdict(),
            "day": table.day,
            "attempt": table.attempt,
            "rival": table.rival and str(table.rival),
            "plan": table.plan and {"keys": table.plan.pairs(), "progress": table.plan.progress()},
            "review": table.review and _decision(table.review),
            "grades": table.accuracy.grades,
            "mistakes": [_decision(mistake) for mistake in table.accuracy.mistakes],
            "totals": vars(table.totals),
            **({"training": table.training.saved()} if table.training else {}),
            "history": [played.line for played in table.history],
        },
        separators=(",", ":"),
        check_circular=False,
    )


def _seat(seat: Seat) -> dict[str, object]:
    live, terms = seat.live, seat.game.progressive
    return {
        "file": None if seat.game.built_in else seat.game.source,
        "decks": seat.setup.decks,
        "cut": seat.setup.cut,
        "every_round": seat.setup.every_round,
        "bets": seat.game.added,
        "limits": None if seat.game.limits == seat.game.standard.limits else seat.game.limits,
        "pays": spell_pays(seat.game),
        "progressive": terms and terms._asdict(),
        "jackpot": seat.jackpot,
        "stakes": seat.stakes,
        "undo": seat.undo,
        "shoe": {
            "number": live.number,
            "key": live.shoe.key,
            "dealt": live.shoe.dealt,
            "arranged": spell(live.arranged),
            "script": live.chosen and {k: spell(v) for k, v in live.chosen._asdict().items()},
            "burned": len(live.burn),
            "jackpot": live.jackpot,
            "retired": live.retired,
            "rounds": live.rounds,
            "net": live.net,
            "road": live.road,
            "trail": live.trail,
        },
    }


def _decision(decision: Decision) -> dict[str, object]:
    chosen = decision.chosen
    return {
        "game": decision.game.key,
        "hand": spell(decision.hand),
        "stakes": decision.stakes,
        "chosen": chosen if isinstance(chosen, Action) else "".join(map(str, chosen)),
        "advice": decision.advice and decision.advice._asdict(),
    }
