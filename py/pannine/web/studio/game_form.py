"""The form for a game's cards and draws."""

import htpy as h

from pannine.design.editing import in_dollars
from pannine.design.picker import CUSTOM, Sides, draw_choices
from pannine.rules.cards import RANKS, rank_label
from pannine.rules.facts import Side
from pannine.rules.files.syntax import Members
from pannine.web.studio.state import METER, Studio
from pannine.web.studio.widgets import entry, menu, problem, problem_at, text_field, tick

_CARDS = {"2": "Two", "3": "Three"}
_SCORING = {"": "All the cards", "best": "Best two or three"}


def game_form(studio: Studio, file: Members, sides: Sides) -> h.Node:
    """It folds away, since most designs are of a side bet."""
    ranks, jackpot = str(file.get("ranks", "")).upper(), file.get("jackpot")
    meter = studio.draft.jackpot
    scoring = "best" if file.get("scoring") == "best" else ""
    return [
        h.div(".studio-fields")[
            text_field(studio, "name", "Game’s name", file.get("name", "")),
            text_field(studio, "decks", "Decks", file.get("decks", ""), inputmode="numeric"),
            menu("cards", "Cards to each side", _CARDS, str(sides.opening_cards)),
            menu("scoring", "A hand scores", _SCORING, scoring),
            text_field(
                studio,
                "cut",
                "Cards behind the cut",
                file.get("cut", ""),
                inputmode="numeric",
                placeholder="usual",
            ),
            jackpot is not None
            and [
                text_field(
                    studio, "jackpot.reset", "Jackpot starts at, $", jackpot.get("reset", "")
                ),
                text_field(
                    studio,
                    "jackpot.contribution",
                    "Jackpot takes, %",
                    jackpot.get("contribution", ""),
                ),
                entry(
                    METER,
                    "Jackpot now, $",
                    "" if meter is None else in_dollars(meter),
                    studio.problems.get(METER, ""),
                    placeholder="at its start",
                ),
            ],
        ],
        [problem(name, problem_at(studio, name)) for name in ("cards", "scoring", "jackpot")],
        h.fieldset(".studio-ranks")[
            h.legend["Ranks in a deck"],
            h.div[[tick(f"ranks:{rank}", rank_label(rank), rank in ranks) for rank in RANKS]],
            problem("ranks", problem_at(studio, "ranks")),
        ],
        h.div[
            tick("burn", "Burn cards after a shuffle", file.get("burn")),
            tick("shuffle", "Shuffle after every round", file.get("shuffle") == "round"),
        ],
        [_side_form(studio, side, file.get(side, {}), sides) for side in Side],
    ]


def cover_form(studio: Studio, file: Members) -> h.Node:
    """What the report's first page says of the design."""
    return h.div(".studio-fields")[
        [
            text_field(studio, key, key.capitalize(), file.get(key, ""))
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
            menu(f"{side}.draws:choice", label, offered, rule if rule in choices else CUSTOM),
            tick("player.chooses", "The player chooses", rules.get("chooses"))
            if side is Side.PLAYER
            else text_field(studio, "dealer.name", "Called", rules.get("name", sides.dealer)),
        ],
        text_field(studio, f"{side}.draws", f"{sides.name(side)} draws when", rule, class_="code"),
    ]
