"""The form for one bet: its limits, its rows with example hands, and the solver."""

import htpy as h

from pannine.design.picker import CUSTOM, Sides, details, events, recognise
from pannine.design.solving import solvable_rows
from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.cards import parse_cards
from pannine.rules.files.bets import MAX_BETS, MAX_ROWS
from pannine.web.kit.cards import hand_of_indices
from pannine.web.studio.edits import Members, limits_of
from pannine.web.studio.jobs import Proposals
from pannine.web.studio.state import BET, PIN, TARGET, Studio
from pannine.web.studio.widgets import button, entry, menu, problem, problem_at, text_field, tick

_DETAILS = {"score": "Score", "margin": "Margin", "cards": "Cards"}


def bet_chooser(studio: Studio, bets: Members) -> h.Element:
    """A button for each bet, and one to add another."""
    return h.div(".studio-bets", role="group", aria_label="Bets")[
        [
            button(
                str(bet.get("name") or key), "bet", key, aria_pressed=str(key == studio.bet).lower()
            )
            for key, bet in bets.items()
        ],
        button("Add a bet", "add-bet", id="studio-add-bet", disabled=len(bets) >= MAX_BETS),
    ]


def bet_form(studio: Studio, bet: Members, sides: Sides) -> h.Node:
    """Its figures are left out while they are not the draft's."""
    odds = studio.figures.odds(studio.bet) if studio.figures and studio.up_to_date else None
    rows, (least, most) = bet.get("rows", []), limits_of(bet)
    return [
        h.div(".studio-fields")[
            text_field(studio, f"{BET}.name", "Bet’s name", bet.get("name", studio.bet)),
            entry(f"{BET}.limits:least", "Least, $", least, inputmode="numeric"),
            text_field(studio, f"{BET}.limits:most", "Most, $", most, inputmode="numeric"),
            tick(f"{BET}.required", "Every round needs it", bet.get("required")),
        ],
        h.p(".note")["The first row that applies settles the bet. If none does, it loses."],
        h.ol(".studio-rows")[[_row(studio, rows, n, sides, odds) for n in range(len(rows))]],
        problem(f"{BET}.rows", problem_at(studio, f"{BET}.rows")),
        h.div(".studio-fields")[
            text_field(
                studio,
                f"{BET}.otherwise",
                "A loss is called",
                bet.get("otherwise", ""),
                placeholder="Anything else",
            ),
            h.div(".buttons")[
                button("Add a row", "add-row", id="studio-add-row", disabled=len(rows) >= MAX_ROWS),
                button("Remove this bet", "remove-bet"),
            ],
        ],
        _solver(studio, odds),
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
                    "↑", "raise-row", place, aria_label=f"Move row {number} up", disabled=not place
                ),
                button(
                    "↓",
                    "lower-row",
                    place,
                    aria_label=f"Move row {number} down",
                    disabled=number == len(rows),
                ),
                button("✕", "remove-row", place, aria_label=f"Remove row {number}"),
            ],
            h.div(".studio-fields.picker")[
                menu(f"{name}.when:event", "When", offered, picked.event if picked else CUSTOM),
                [
                    menu(f"{name}.when:{key}", _DETAILS[key], choices, getattr(picked, key))
                    for key, choices in narrowing.items()
                ],
                text_field(studio, f"{name}.pays", "Pays", row.get("pays", "")),
            ],
            h.div(".studio-fields.wide")[
                text_field(studio, f"{name}.name", "Row’s name", row.get("name", "")),
                text_field(studio, f"{name}.when", "Condition", when, class_="code"),
            ],
            h.div(".studio-examples")[
                odds is not None and _examples(studio, odds, str(row.get("key")), sides)
            ],
        ]
    ]


def _examples(studio: Studio, odds: BetOdds, row: str, sides: Sides) -> h.Node:
    assert studio.figures
    game, ways = studio.figures.game, odds.ways[row]
    if not ways:
        return h.p(".problem")["This row can never apply."]
    examples = studio.figures.appraisal["examples"][odds.bet.key][row]
    chance = f"{percent(ways / odds.total, 4)}, or 1 in {odds.total / ways:,.1f}"
    return [
        h.p(".note")[f"Comes up {chance}. For example, {sides.player} and {sides.dealer}:"],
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


def _solver(studio: Studio, odds: BetOdds | None) -> h.Element:
    job, proposals = studio.solving, studio.proposals
    rows = solvable_rows(odds) if odds else []
    return h.form("#studio-solver.studio-solver")[
        h.h3["Solve the pays"],
        h.div(".studio-fields")[
            entry(TARGET, "Target house edge, %", studio.target, studio.target_problem),
            h.div(".buttons")[h.button("#studio-solve.button", disabled=not odds)["Solve"]],
        ],
        len(rows) > 1
        and h.fieldset[
            h.legend["Pinned rows, which keep their pays"],
            [tick(f"{PIN}:{r.key}", r.name, (studio.bet, r.key) in studio.pinned) for r in rows],
        ],
        h.p(
            class_={
                "problem": bool(job and not job.running and not (proposals and proposals["met"]))
            },
            role="status",
        )[proposals["verdict"] if proposals else job is not None and (job.failure or "Solving…")],
        _proposals(odds, proposals) if odds and proposals and proposals["tables"] else None,
    ]


def _proposals(odds: BetOdds, proposals: Proposals) -> h.Element:
    tables, bet = proposals["tables"], odds.bet
    lines = [(bet.row[key].name, [t["pays"][key] for t in tables]) for key in tables[0]["pays"]]
    lines += [("House edge", [table["edge"] for table in tables])]
    lines += [("Standard deviation", [table["deviation"] for table in tables])]
    in_use = [all(str(bet.row[k].pay) == pay for k, pay in t["pays"].items()) for t in tables]
    uses = [
        h.td[
            button(
                "In use" if used else "Use",
                "use",
                place,
                aria_label=f"Use table {place + 1}",
                aria_pressed=str(used).lower(),
            )
        ]
        for place, used in enumerate(in_use)
    ]
    headings = ["Row", *(f"Table {number}" for number in range(1, len(tables) + 1))]
    return h.div(".scroll-x", tabindex=0, role="group", aria_label="Pay tables")[
        h.table("#studio-proposals.figures")[
            h.thead[h.tr[[h.th(scope="col")[heading] for heading in headings]]],
            h.tbody[
                [h.tr[h.th(scope="row")[name], [h.td[c] for c in cells]] for name, cells in lines]
            ],
            h.tfoot[h.tr[h.td, uses]],
        ]
    ]
