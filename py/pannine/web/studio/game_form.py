"""The form for a game's cards and draws."""

import htpy as h

from pannine.design.editing import in_dollars
from pannine.design.picker import CUSTOM, Sides, draw_choices
from pannine.rules.cards import RANKS, rank_label
from pannine.rules.facts import Side
from pannine.rules.files.syntax import Members
from pannine.web.studio.state import METER, Studio
from pannine.web.studio.widgets import FIELDS, group_problem, key_field, problem_at

_CARDS = {"2": "Two", "3": "Three"}
_SCORING = {"": "All the cards", "best": "Best two or three"}


def game_form(studio: Studio, file: Members, sides: Sides) -> h.Node:
    """The form for a game's name, shoe, jackpot and draws."""
    ranks, jackpot = str(file.get("ranks", "")).upper(), file.get("jackpot")
    meter = studio.draft.jackpot
    scoring = "best" if file.get("scoring") == "best" else ""
    return [
        h.div(".studio-fields")[
            key_field(studio, "name", "Game’s name", file.get("name", "")),
            key_field(studio, "decks", "Decks", file.get("decks", ""), inputmode="numeric"),
            FIELDS.menu(
                "cards",
                "Cards to each side",
                _CARDS,
                str(sides.opening_cards),
                problem_at(studio, "cards"),
            ),
            FIELDS.menu(
                "scoring", "A hand scores", _SCORING, scoring, problem_at(studio, "scoring")
            ),
            key_field(
                studio,
                "cut",
                "Cards behind the cut",
                file.get("cut", ""),
                inputmode="numeric",
                placeholder="usual",
            ),
            jackpot is not None
            and [
                key_field(
                    studio, "jackpot.reset", "Jackpot starts at, $", jackpot.get("reset", "")
                ),
                key_field(
                    studio,
                    "jackpot.contribution",
                    "Jackpot takes, %",
                    jackpot.get("contribution", ""),
                ),
                FIELDS.text(
                    METER,
                    "Jackpot now, $",
                    "" if meter is None else str(in_dollars(meter)),
                    studio.problems.get(METER, ""),
                    placeholder="at its start",
                ),
            ],
        ],
        group_problem(studio, "jackpot"),
        h.fieldset(".studio-ranks")[
            h.legend["Ranks in a deck"],
            h.div[
                [FIELDS.tick(f"ranks:{rank}", rank_label(rank), rank in ranks) for rank in RANKS]
            ],
            group_problem(studio, "ranks"),
        ],
        h.div[
            FIELDS.tick("burn", "Burn cards after a shuffle", file.get("burn")),
            FIELDS.tick("shuffle", "Shuffle after every round", file.get("shuffle") == "round"),
        ],
        [_side_form(studio, side, file.get(side, {}), sides) for side in Side],
    ]


def cover_form(studio: Studio, file: Members) -> h.Node:
    """The form for what the report's first page says of the design."""
    return h.div(".studio-fields")[
        [
            key_field(studio, key, key.capitalize(), file.get(key, ""))
            for key in ("author", "client", "revision")
        ]
    ]


def _side_form(studio: Studio, side: Side, rules: Members, sides: Sides) -> h.Element:
    rule, choices = " ".join(str(rules.get("draws", "")).split()), draw_choices(side)
    offered = choices if rule in choices else {**choices, CUSTOM: "As written below"}
    label = "Basic strategy" if rules.get("chooses") else f"{sides.name(side)}’s draw"
    return h.fieldset(".studio-side")[
        h.legend[sides.name(side)],
        h.div(".studio-fields")[
            FIELDS.menu(
                f"{side}.draws:choice", label, offered, rule if rule in choices else CUSTOM
            ),
            FIELDS.tick("player.chooses", "The player chooses", rules.get("chooses"))
            if side is Side.PLAYER
            else key_field(studio, "dealer.name", "Called", rules.get("name", sides.dealer)),
        ],
        key_field(studio, f"{side}.draws", f"{sides.name(side)} draws when", rule, class_="code"),
    ]
