"""The report's sections, put together as one page that asks for nothing else."""

from datetime import date

import htpy as h
from markupsafe import Markup

from pannine.design.editing import GameFile
from pannine.design.report import exact, rules
from pannine.design.report.estimates import Estimates
from pannine.sheets.display import as_html
from pannine.studies.scenario import Scenario
from pannine.version import VERSION

_STYLE = Markup("""
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #16191a; background: #fff;
  font: 11pt/1.45 Georgia, serif; overflow-wrap: break-word; counter-reset: part }
h1 { margin: 0; font-size: 2em; line-height: 1.15 }
h2 { margin: 1.6em 0 .5em; border-bottom: 2px solid #0b5a3a; color: #0b5a3a; font-size: 1.25em }
h2::before { counter-increment: part; content: counter(part) ". " }
h2, h3 { break-after: avoid }
p { margin: .6em 0 }
section { overflow-x: auto }
.notice { padding: .5em .8em; border: 1px solid }
table { width: 100%; margin: .8em 0; border-collapse: collapse; break-inside: avoid;
  font: 9.5pt/1.35 system-ui, sans-serif; font-variant-numeric: tabular-nums }
caption { padding: .3em 0; font-weight: 600; text-align: left }
th, td { padding: .22em .45em; border-bottom: 1px solid #ccc; text-align: right }
td { white-space: nowrap }
thead th { border-color: #16191a; vertical-align: bottom }
tbody th { font-weight: 400 }
tr > :first-child { padding-left: 0; text-align: left }
#rules tr > :first-child { width: 28% }
#rules tr > :nth-child(2) { width: 54%; text-align: left; white-space: normal }
#rules caption { break-after: avoid }
pre { font-size: 8pt; white-space: pre-wrap }
@page { margin: 18mm; @bottom-center { content: counter(page); font-size: 9pt } }
@media print { body { max-width: none; margin: 0; padding: 0 } section { overflow: visible } }
""")
_NO_CERTIFICATION = (
    "This report is no certification. A program wrote it from the game file in its last section, "
    "and no test laboratory or regulator has reviewed or approved it."
)
_METHOD = (
    (
        "Every figure outside the counter’s table and the simulation is exact. Each way of "
        "dealing a round without replacement is counted in whole numbers, grouped by the points "
        "of its cards; bets on ranks and suits are counted from the cards themselves. Edges are "
        "ratios of those numbers, rounded once for printing. Burned cards are unseen, and so "
        "change no figure."
    ),
    (
        "A counter’s figures come from seeded samples of the cards that can be unseen at each "
        "depth of the shoe, priced by the same exact count. A count is chosen on one sample and "
        "rated on another. The jackpot is held still throughout."
    ),
    (
        "The simulation shuffles whole shoes and deals them card by card. It shares the rules "
        "with the exact count, and none of its arithmetic."
    ),
)


def html(scenario: Scenario, estimates: Estimates, today: date) -> str:
    """The whole file."""
    game, title = scenario.game, f"{scenario.game.name}: mathematics report"
    sections: dict[str, tuple[str, h.Node]] = {
        "summary": ("Summary", as_html(exact.summary(scenario))),
        "rules": ("Rules", as_html(rules.play(game, scenario.decks))),
        "procedure": (
            "Dealing procedure",
            h.ol[[h.li[s] for s in rules.procedure(game, estimates.cut)]],
        ),
        "worked": ("Worked hands", as_html(rules.worked_hands(game, scenario.jackpot))),
        "returns": ("Return tables", as_html(exact.return_tables(scenario))),
        "strategy": ("Strategy", as_html(exact.strategy(scenario))),
        "decks": ("House edge by number of decks", as_html(exact.by_decks(scenario))),
        "jackpot": ("Jackpot", game.progressive and as_html(exact.jackpot(scenario))),
        "removal": ("Effects of removal", as_html(exact.removal(scenario))),
        "counting": ("Card counting", as_html(estimates.counting())),
        "simulation": ("Simulation", as_html(estimates.simulation())),
        "method": ("Method", as_html([*_METHOD, game.about.credit])),
        "file": ("The game file", h.pre[GameFile.of(game).text]),
    }
    return str(
        h.html(lang="en")[
            h.head[
                h.meta(charset="utf-8"),
                h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                h.title[title],
                h.style[_STYLE],
            ],
            h.body[
                h.main[
                    h.h1[title],
                    h.p[f"Written on {today.isoformat()} by Pan Nine, version {VERSION}."],
                    h.p(".notice")[_NO_CERTIFICATION],
                    [
                        h.section(id=key)[h.h2[heading], body]
                        for key, (heading, body) in sections.items()
                        if body
                    ],
                ]
            ],
        ]
    )
