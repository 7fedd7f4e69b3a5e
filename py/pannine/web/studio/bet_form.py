"""The form for one bet: its limits, and its rows with example hands."""

import htpy as h

from pannine.design.picker import CUSTOM, DETAILS, Sides, details, events, recognise
from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.cards import parse_cards
from pannine.rules.files.bets import MAX_BETS, MAX_ROWS
from pannine.rules.files.syntax import Members
from pannine.web.kit.cards import hand_of_indices
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import button
from pannine.web.studio.edits import limits_of
from pannine.web.studio.pay_form import pay_tables, solver
from pannine.web.studio.state import BET, Studio
from pannine.web.studio.widgets import FIELDS, group_problem, key_field


def bet_chooser(studio: Studio, bets: Members) -> h.Element:
    """A button for each bet, and one to add another."""
    return h.div(".studio-bets", role="group", aria_label="Bets")[
        [
            button(
                str(bet.get("name") or key), "studio.bet", key, aria_pressed=flag(key == studio.bet)
            )
            for key, bet in bets.items()
        ],
        button("Add a bet", "studio.add-bet", id="studio-add-bet", disabled=len(bets) >= MAX_BETS),
    ]


def bet_form(studio: Studio, bet: Members, sides: Sides) -> h.Node:
    """The form for one bet. Its figures are left out until they are those of the draft."""
    odds = studio.figures.odds(studio.bet) if studio.figures and studio.up_to_date else None
    rows, (least, most) = bet.get("rows", []), limits_of(bet)
    return [
        h.div(".studio-fields")[
            key_field(studio, f"{BET}.name", "Bet’s name", bet.get("name", studio.bet)),
            FIELDS.text(f"{BET}.limits:least", "Least, $", str(least), inputmode="numeric"),
            key_field(studio, f"{BET}.limits:most", "Most, $", most, inputmode="numeric"),
            FIELDS.tick(f"{BET}.required", "Every round needs it", bet.get("required")),
        ],
        h.p(".note")[
            "The first row that applies settles the bet. If none does, it loses. "
            "A row pays 12, 3 to 2, push, jackpot, 10% of jackpot or the like."
        ],
        h.ol(".studio-rows")[[_row(studio, rows, n, sides, odds) for n in range(len(rows))]],
        group_problem(studio, f"{BET}.rows"),
        h.div(".studio-fields")[
            key_field(
                studio,
                f"{BET}.otherwise",
                "A loss is called",
                bet.get("otherwise", ""),
                placeholder="Anything else",
            ),
            h.div(".buttons")[
                button(
                    "Add a row",
                    "studio.add-row",
                    id="studio-add-row",
                    disabled=len(rows) >= MAX_ROWS,
                ),
                button("Remove this bet", "studio.remove-bet"),
            ],
        ],
        solver(studio, odds),
        pay_tables(studio, bet, odds),
    ]


def _row(
    studio: Studio, rows: list[Members], place: int, sides: Sides, odds: BetOdds | None
) -> h.Element:
    row, number = rows[place], place + 1
    name, when = f"{BET}.rows[{number}]", str(row.get("when", ""))
    picked = recognise(when, sides)
    offered = events(sides) | ({} if picked else {CUSTOM: "As written below"})
    narrowing = details(picked.event, sides) if picked else {}
    return h.li(".studio-row")[
        h.fieldset[
            h.legend[f"Row {number}"],
            h.div(".studio-row-tools")[
                button(
                    "↑",
                    "studio.raise-row",
                    place,
                    aria_label=f"Move row {number} up",
                    disabled=not place,
                ),
                button(
                    "↓",
                    "studio.lower-row",
                    place,
                    aria_label=f"Move row {number} down",
                    disabled=number == len(rows),
                ),
                button("✕", "studio.remove-row", place, aria_label=f"Remove row {number}"),
            ],
            h.div(".studio-fields.picker")[
                FIELDS.menu(
                    f"{name}.when:event", "When", offered, picked.event if picked else CUSTOM
                ),
                [
                    FIELDS.menu(f"{name}.when:{key}", DETAILS[key], choices, getattr(picked, key))
                    for key, choices in narrowing.items()
                ],
                key_field(studio, f"{name}.pays", "Pays", row.get("pays", "")),
            ],
            h.div(".studio-fields.wide")[
                key_field(studio, f"{name}.name", "Row’s name", row.get("name", "")),
                key_field(studio, f"{name}.when", "Condition", when, class_="code"),
            ],
            h.div(".studio-examples")[
                odds is not None and _examples(studio, odds, str(row.get("key")), sides)
            ],
        ]
    ]


def _examples(studio: Studio, odds: BetOdds, row: str, sides: Sides) -> h.Node:
    assert studio.figures
    game, ways = studio.figures.setup.game, odds.ways[row]
    if not ways:
        return h.p(".problem")["This row can never apply."]
    examples = studio.figures.appraisal["examples"].get(odds.bet.key, {}).get(row, ())
    chance = f"{percent(ways / odds.total, 4)}, or 1 in {odds.total / ways:,.1f}"
    such_as = f" For example, {sides.player} and {sides.dealer}:" if examples else ""
    return [
        h.p(".note")[f"Comes up {chance}.{such_as}"],
        h.ul[
            [
                h.li[
                    [
                        [hand_of_indices(hand), h.b[game.score(hand)]]
                        for hand in map(parse_cards, both)
                    ]
                ]
                for both in examples
            ]
        ],
    ]
