"""Writing a table as text. `loading` reads it back; docs/saves.md describes the format."""

import json

from pannine.rules.cards import spell
from pannine.table.coach import Decision
from pannine.table.links import spell_pays
from pannine.table.seat import Seat
from pannine.table.table import Table

FORMAT = "pannine-save"
VERSION = 1


def dump(table: Table) -> str:
    """The whole table as JSON. A face-down card is not in it, only the shoe's key."""
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "seed": table.seed,
            "game": table.game_key,
            "bankroll": table.bankroll,
            "jackpot": table.jackpot,
            "deciding": table.deciding,
            "result_on_view": table.result_on_view,
            "preferences": table.preferences._asdict(),
            "seats": {key: _seat(seat) for key, seat in table.seats.items()},
            "retired": [shoe._asdict() for shoe in table.retired],
            "challenge": table.challenge and table.challenge._asdict(),
            "review": table.review and _decision(table.review),
            "grades": table.marks.grades,
            "mistakes": [_decision(mistake) for mistake in table.marks.mistakes],
            "totals": vars(table.totals),
            "history": [played.line for played in table.history],
        },
        separators=(",", ":"),
        check_circular=False,
    )


def _seat(seat: Seat) -> dict[str, object]:
    run, terms = seat.run, seat.game.progressive
    return {
        **seat.policy._asdict(),
        "pays": spell_pays(seat.game),
        "progressive": terms and terms._asdict(),
        "stakes": seat.stakes,
        "undo": seat.undo,
        "shoe": {
            "number": run.number,
            "key": run.shoe.key,
            "dealt": run.shoe.dealt,
            "arranged": spell(run.arranged),
            "script": run.script and {k: spell(v) for k, v in run.script._asdict().items()},
            "retired": run.retired,
            "rounds": run.rounds,
            "net": run.net,
            "road": run.road,
            "trail": run.trail,
        },
    }


def _decision(decision: Decision) -> dict[str, object]:
    return {
        "hand": spell(decision.hand),
        "stakes": decision.stakes,
        "chosen": decision.chosen,
        "advice": decision.advice and decision.advice._asdict(),
    }
