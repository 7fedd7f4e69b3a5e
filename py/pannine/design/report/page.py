"""The report's sections, put together as one page that asks for nothing else."""

import re

import htpy as h
from markupsafe import Markup

from pannine.design.editing import GameFile
from pannine.design.report import (
    card_room,
    counting,
    exact,
    exposure,
    front,
    rounds,
    rules,
    simulation,
)
from pannine.design.report.workings import Workings
from pannine.design.toml_editing import LayoutError
from pannine.sheets.display import Block, as_html

_STYLE = Markup("""
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #16191a; background: #fff;
  font: 10.5pt/1.4 Georgia, serif; overflow-wrap: break-word; counter-reset: part }
h1 { margin: 0 0 .5em; font-size: 1.9em; line-height: 1.15 }
h2 { margin: 1.4em 0 .5em; border-bottom: 2px solid #0b5a3a; color: #0b5a3a; font-size: 1.2em }
main > section > h2::before { counter-increment: part; content: counter(part) ". " }
h2, caption, p:has(+ table) { break-after: avoid }
header h2 { margin-top: .9em }
p, main li { margin: .6em 0; break-inside: avoid }
main li { margin: .25em 0 }
a { color: inherit }
section { overflow-x: auto }
dl { display: grid; grid-template-columns: auto 1fr; gap: .1em 1em; margin: 0 0 .8em;
  font: 9.5pt/1.35 system-ui, sans-serif }
dt { color: #4a5250 }
dd { margin: 0; overflow-wrap: anywhere }
nav { break-inside: avoid }
nav ol { margin: 0; columns: 15em }
nav li { list-style-position: inside }
nav ol, nav li { padding: 0 }
.notice { padding: .4em .7em; border: 1px solid; font-size: 9pt }
table { width: 100%; margin: .8em 0; border-collapse: collapse; break-inside: avoid;
  font: 9pt/1.3 system-ui, sans-serif; font-variant-numeric: tabular-nums }
caption { padding: .3em 0; font-weight: 600; text-align: left }
th, td { padding: .22em .4em; border-bottom: 1px solid #ccc; text-align: right }
th { overflow-wrap: anywhere }
thead th { border-color: #16191a; vertical-align: bottom; overflow-wrap: break-word }
tbody th { min-width: 6em; font-weight: 400 }
tfoot { font-weight: 600 }
td small { display: block; color: #4a5250 }
tr > :first-child { padding-left: 0; text-align: left }
:is(#returns, #summary) td, #payouts td:last-child, td small { white-space: nowrap }
:is(#worked, #published, #payouts table:has(tfoot)) tr > :nth-child(2) { text-align: left }
#rules tr > :not(:first-child) { text-align: center }
:is(#removal, #decks) table:not(:has(th:nth-child(4))) { width: 55% }
#summary thead th { width: 12% }
#summary thead th:first-child, #worked tr > :first-child { width: 22% }
#summary td { padding-left: .8em }
#returns table:has(tfoot) tr > :first-child { width: 30% }
#worked tr > :nth-child(2) { width: 54% }
#ranges table { font-size: 8pt }
#bets tr > :first-child { width: 28% }
#bets tr > :nth-child(2) { width: 54%; text-align: left }
pre { font-size: 7.5pt; white-space: pre-wrap; overflow-wrap: anywhere }
@page { margin: 16mm; @bottom-center { content: counter(page); font-size: 9pt } }
@media print {
  body { max-width: none; margin: 0; padding: 0 }
  header:not(:has(tr:nth-child(13))) { break-after: page }
  section { overflow: visible }
  a { text-decoration: none }
}
""")
_NO_CERTIFICATION = (
    "This report is no certification. A program wrote it from the game file in its last section, "
    "and no test laboratory or regulator has reviewed or approved it."
)
_METHOD = (
    (
        "The house edge is the average loss as a share of the stake, with pushes counted as bets, "
        "and the return to player is 100% less that. The hit rate is the chance of a win. The "
        "standard deviation is of one round’s net result, per unit staked."
    ),
    (
        "Return tables, edges, payouts and effects of removal are exact. Each way of dealing a "
        "round without replacement is counted in whole numbers. Edges are ratios of those numbers, "
        "rounded once for printing. Burned cards are unseen, and so change no figure."
    ),
    "The simulation shares the rules with the exact tally, and none of its arithmetic.",
)
_METHOD_OF_COUNTING = (
    "A counter’s figures come from seeded samples of the cards that can be unseen at each "
    "depth of the shoe, priced by the same exact tally. A count is chosen on one sample and "
    "rated on another. Cuts are tried a sixteenth of the shoe apart."
)


def _credit(workings: Workings) -> str:
    """The game's credit, without its sentences on published figures if the report has none."""
    sentences = re.split(r"(?<=\.) ", workings.game.about.credit)
    return " ".join(s for s in sentences if workings.published or "published" not in s.lower())


def _file(workings: Workings) -> h.Node:
    try:
        text = GameFile.of(workings.setup).text
    except LayoutError:
        return [h.p["It lacks the changes on the first page."], h.pre[workings.game.source]]
    changed = text != workings.game.source
    return [changed and h.p["The changes on the first page are written in."], h.pre[text]]


def html(workings: Workings, cover: front.TitlePage) -> str:
    """The report as one HTML file. A section with nothing to say is left out."""
    setup, title = workings.setup, f"{workings.game.name}: mathematics report"
    parts: dict[str, tuple[str, list[Block]]] = {
        "bets": ("Bets and pays", rules.bets(setup)),
        "worked": ("Worked hands", rounds.worked_hands(setup)),
        "returns": ("Return tables", exact.return_tables(workings)),
        "strategy": ("Strategy", exact.strategy(workings)),
        "decks": ("Decks and pay tables", exact.by_decks(workings)),
        "published": ("Beside the published figures", exact.published(workings)),
        "jackpot": ("Jackpot", exact.jackpot(workings)),
        "room": ("In a card room", card_room.section(setup)),
        "payouts": ("Largest payouts", exposure.largest_payouts(workings)),
        "ranges": ("Range of results", exposure.ranges(workings)),
        "removal": ("Effects of removal", exact.removal(workings)),
        "counting": ("Card counting", counting.section(workings)),
        "simulation": ("Simulation", simulation.section(workings)),
        "method": (
            "Method",
            [*_METHOD, _METHOD_OF_COUNTING if workings.perfect else "", _credit(workings)],
        ),
    }
    sections: dict[str, tuple[str, h.Node]] = {"rules": ("Rules", rules.play(setup))}
    sections |= {key: (name, as_html(blocks)) for key, (name, blocks) in parts.items() if blocks}
    sections["file"] = "The game file", _file(workings)
    first_page = h.header[
        h.h1[title],
        h.dl[[[h.dt[label], h.dd[text]] for label, text in cover.lines(setup).items()]],
        h.section("#summary")[h.h2["Summary"], as_html(front.summary(workings))],
        h.section("#verdict")[h.h2["Verdict"], as_html(front.verdict(workings))],
        h.nav[
            h.h2["Contents"],
            h.ol[[h.li[h.a(href=f"#{key}")[heading]] for key, (heading, _) in sections.items()]],
        ],
        h.p(".notice")[_NO_CERTIFICATION],
    ]
    body = [h.section(id=key)[h.h2[heading], blocks] for key, (heading, blocks) in sections.items()]
    return str(
        h.html(lang="en")[
            h.head[
                h.meta(charset="utf-8"),
                h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                h.title[title],
                h.style[_STYLE],
            ],
            h.body[first_page, h.main[body]],
        ]
    )
