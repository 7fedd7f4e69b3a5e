"""A bet's other pay tables, and the solver that proposes them."""

import htpy as h

from pannine.design.editing import spell_pay
from pannine.design.pay_tables import pay_tables_sheet, tables_of
from pannine.design.solving import solvable_rows
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.files.bets import MAX_PAY_TABLES, OWN_PAY_TABLE
from pannine.rules.files.syntax import Members
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import button, note, rendered
from pannine.web.studio.jobs import Proposals
from pannine.web.studio.state import PIN, TARGET, Studio
from pannine.web.studio.widgets import FIELDS


def solver(studio: Studio, odds: BetOdds | None) -> h.Element:
    """The solver's form and its last answer. Without `odds` it cannot be asked again."""
    job, proposals, game = studio.solving, studio.proposals, studio.game
    rows = solvable_rows(odds) if odds else []
    unmet = bool(job and not job.running and not (proposals and proposals["met"]))
    status = proposals["verdict"] if proposals else (job.failure or "Solving…") if job else ""
    return h.form("#studio-solver.studio-solver")[
        h.h3["Solve the pays"],
        len(rows) > 1
        and h.fieldset[
            h.legend["Pinned rows, which keep their pays"],
            [
                FIELDS.tick(f"{PIN}:{r.key}", r.name, (studio.bet, r.key) in studio.pinned)
                for r in rows
            ],
        ],
        h.div(".studio-fields")[
            FIELDS.text(
                TARGET, "Target house edge, %", studio.target, studio.problems.get(TARGET, "")
            ),
            h.div(".buttons")[h.button("#studio-solve.button", disabled=not odds)["Solve"]],
        ],
        h.div("#studio-proposals")[
            h.p(class_={"problem": unmet}, role="status")[status],
            _proposals(game.bet[studio.bet], proposals) if game and proposals else None,
        ],
    ]


def _pays_as(bet: Bet, pays: dict[str, str]) -> bool:
    return all(spell_pay(bet.row[key].pay) == pay for key, pay in pays.items())


def _proposals(bet: Bet, proposals: Proposals) -> h.Node:
    def buttons(heading: str, pays: dict[str, str]) -> str:
        kept = [name for name, table in tables_of(bet).items() if _pays_as(table, pays)]
        named, used = heading.lower(), OWN_PAY_TABLE in kept
        use = {"aria_label": f"Use {named}", "aria_pressed": flag(used)}
        full = len(bet.pay_tables) >= MAX_PAY_TABLES
        return rendered(
            [
                button("In use" if used else "Use", "studio.use", heading, primary=False, **use),
                button(
                    f"Kept as {kept[0]}" if kept else "Keep",
                    "studio.refresh" if kept or full else "studio.keep",
                    heading,
                    aria_label=f"Keep {named}",
                    aria_disabled=flag(
                        kept or full
                    ),  # it keeps the focus, as a disabled one cannot
                ),
            ]
        )

    if not (tables := proposals["pays"]):
        return None
    choices = ["Choose", *(buttons(*table) for table in tables.items())]
    sheet = Sheet("Proposed pay tables", ["Row", *tables], proposals["rows"], choices)
    return on_page(sheet, captioned=False)


def pay_tables(studio: Studio, written: Members, odds: BetOdds | None) -> h.Element:
    """A bet's pay tables, with their edges once those are the draft's."""
    others, grid = written.get("pay_tables", []), None
    if others and odds and studio.figures:
        choices = [
            rendered(
                [
                    button("Use", "studio.swap-pays", place, aria_label=f"Use pay table {name}"),
                    button(
                        "Remove", "studio.remove-pays", place, aria_label=f"Remove table {name}"
                    ),
                ]
            )
            for place, name in enumerate(table.name for table in odds.bet.pay_tables)
        ]
        sheet = pay_tables_sheet(odds.bet, studio.figures.by_decks, odds.jackpot)
        grid = on_page(sheet._replace(total=["Choose", "In use", *choices]), captioned=False)
    return h.div("#studio-pay-tables.studio-solver")[
        h.h3["Pay tables"],
        note(
            f"The pays above are table {OWN_PAY_TABLE}, which is dealt. The report gives any "
            "others beside it. Using another swaps the two."
        ),
        grid,
        h.div(".buttons")[
            button(
                "Keep these pays as another table",
                "studio.keep",
                disabled=not odds or len(others) >= MAX_PAY_TABLES,
            )
        ],
    ]
