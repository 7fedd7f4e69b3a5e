"""Bringing a save of format version 1, which knew two games, up to version 2."""

import re
from typing import Any

from pannine.rules.fields import Field

GAME_KEYS = _PICKING, _DRAWING = "ez9", "pan9"

_ROAD = re.compile("(?:[PDT][0-9])*")
_MOST_ITEMS = 1_000


def upgrade(saved: Field) -> Field:
    """The same table. What version 1 did not record is marked as unknown, or as absent."""
    seats = {key: _seat(saved["seats"][key], key, saved) for key in GAME_KEYS}
    played = [key for key in GAME_KEYS if _hands(saved, key)]
    return Field(
        saved.copy()
        | {
            "seats": seats,
            "day": None,
            "preferences": saved["preferences"].copy() | {"squeeze": False, "taught": played},
            "review": _decision(saved["review"]) if saved["review"] else None,
            "mistakes": [_decision(mistake) for mistake in saved["mistakes"].items(_MOST_ITEMS)],
            "retired": [s.copy() | {"jackpot": None} for s in saved["retired"].items(_MOST_ITEMS)],
        }
    )


def _seat(seat: Field, key: str, saved: Field) -> dict[str, Any]:
    shoe = seat["shoe"]
    road = shoe["road"].text(_ROAD).replace("D", "B")
    beads = [road[at : at + 2] for at in range(0, len(road), 2)]
    pairs = _pairs(saved, key)[-len(beads) :] if key == _DRAWING else []
    pairs = ["0"] * (len(beads) - len(pairs)) + pairs
    road = "".join(bead + pair for bead, pair in zip(beads, pairs, strict=False))
    return seat.copy() | {
        "file": None,
        "jackpot": saved["jackpot"].whole() if key == _PICKING else 0,
        "shoe": shoe.copy() | {"road": road, "burned": 0, "jackpot": None},
    }


def _hands(saved: Field, key: str) -> list[list[str]]:
    lines = (line.text().split() for line in saved["history"].items(_MOST_ITEMS))
    return [words[4:6] for words in lines if words[1:2] == [key]]


def _pairs(saved: Field, key: str) -> list[str]:
    """The road's pair dots, for as far back as the history goes."""
    return [
        str(sum(pair for pair, hand in enumerate(both, 1) if hand[:1] == hand[2:3]))
        for both in _hands(saved, key)
    ]


def _decision(saved: Field) -> dict[str, Any]:
    return saved.copy() | {"game": _DRAWING if saved["advice"] else _PICKING}
