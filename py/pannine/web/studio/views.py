"""The Studio's frame, its file view, and the figures beside them."""

from collections.abc import Callable, Mapping

import htpy as h

from pannine.design.editing import Path, read_path
from pannine.design.review import Summary, game_warnings
from pannine.links.setups import setup_pairs, write_pairs
from pannine.odds.tally import BetOdds
from pannine.play.chips import suited_buy_in
from pannine.play.house import BUY_IN
from pannine.rules.files.syntax import Members
from pannine.rules.games import GAMES
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.setup import Setup
from pannine.sheets.display import on_page
from pannine.sheets.odds import strategy_note
from pannine.sheets.sheet import Sheet
from pannine.web.kit.forms import progress_bar, toolbar
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import button, rendered, segmented
from pannine.web.studio.bet_form import bet_chooser, bet_form
from pannine.web.studio.edits import sides_of
from pannine.web.studio.faults import plain_fault
from pannine.web.studio.figures import Figures
from pannine.web.studio.game_form import cover_form, game_form
from pannine.web.studio.offers import offers
from pannine.web.studio.state import TEXT, Studio
from pannine.web.studio.widgets import FIELDS

START, UPLOAD = "start", "upload"

FRAME = h.div(".studio")[
    h.nav("#studio-tabs", aria_label="Parts of the Lab"),
    h.div("#studio-head", lang="en"),
    h.div(".studio-editor", lang="en")[
        h.div("#studio-glance", aria_hidden="true"),
        h.details("#studio-game.studio-panel")[
            h.summary["Cards and draws"], h.div("#studio-game-fields")
        ],
        h.div("#studio-bets-panel.studio-panel")[
            h.div("#studio-chooser"), h.div("#studio-offers"), h.div("#studio-bet")
        ],
        h.details("#studio-cover.studio-panel")[
            h.summary["Author, client and revision"], h.div("#studio-cover-fields")
        ],
        h.div("#studio-file.studio-panel"),
    ],
    h.div(".studio-side-panel", lang="en")[
        h.div("#studio-figures.studio-panel"), h.div("#studio-tools")
    ],
]


def play_link(studio: Studio) -> str:
    """The link to a guest table of the draft; empty while it has a fault."""
    if not (setup := studio.setup):
        return ""
    buy_in = suited_buy_in(setup.game)
    bankroll = {"bankroll": str(buy_in // DOLLAR)} if buy_in > BUY_IN else {}
    return write_pairs(setup_pairs(setup) | bankroll)


def tabs(parts: Mapping[str, str], setup: Setup | None) -> h.Node:
    """Links to the Lab's tabs, which open on `setup` or, with None, on what they had."""
    pairs = setup_pairs(setup) if setup else {}
    # A link to Counting that left this key out would mean a counter who sits out.
    usual = {"counting": {"every_round": ""}} if setup else {}
    links = (
        h.a(
            href=write_pairs({"lab": part, **pairs, **usual.get(part, {})}),
            data_action="studio.refresh",
        )[name]
        for part, name in parts.items()
    )
    here = h.a(href="#lab=studio", aria_current="page")["Studio"]
    return segmented("Part", "", {}, "", *links, here)


def head(studio: Studio, starts: Mapping[str, str]) -> h.Node:
    """The design's name and tools. `starts` names more setups to start a design from."""
    choices = {"": "Choose a game…", **{key: game.name for key, game in GAMES.items()}, **starts}
    undoing = {"undo": bool(studio.draft.earlier), "redo": bool(studio.draft.later)}
    views = {"": "Forms", TEXT: "File"} if studio.members is not None else {TEXT: "File"}
    unsaved = "The browser’s storage is blocked or full: download the file to keep it."
    return [
        h.h2[studio.draft.name],
        button("My designs", "open-kept", "design"),
        FIELDS.menu(START, "Start from", choices, ""),
        h.div(".buttons")[
            FIELDS.file(UPLOAD, "Open a file"),
            [
                button(
                    action.capitalize(),
                    f"studio.{action}",
                    id=f"studio-{action}",
                    data_repeat=True,
                    aria_disabled=flag(not possible),
                )
                for action, possible in undoing.items()
            ],
        ],
        segmented("View", "studio.view", views, "" if shows_forms(studio) else TEXT),
        h.p("#studio-message", role="status")[
            f"{unsaved} {studio.message}" if studio.draft.is_at_risk else studio.message
        ],
    ]


def shows_forms(studio: Studio) -> bool:
    """Whether the forms are on view, rather than the file's text."""
    return not studio.as_text and studio.members is not None


def _form(view: Callable[[Studio, Members], h.Node]) -> Callable[[Studio], h.Node]:
    return lambda studio: view(studio, studio.members or {}) if shows_forms(studio) else None


def _bet(studio: Studio, file: Members) -> h.Node:
    bets = file.get("bets")
    return bet_form(studio, bets[studio.bet], sides_of(file)) if bets else None


def _fault(studio: Studio) -> h.Node:
    if not (fault := studio.fault):
        return None
    forms = shows_forms(studio)
    return h.p(".problem")[plain_fault(fault, studio.members or {}) if forms else str(fault)]


def _file(studio: Studio) -> h.Node:
    if shows_forms(studio):
        return None
    fault, line = studio.fault, studio.fault_line
    where = f"Line {line}, " if line and fault and fault.key else ""
    problem = f"{where}{fault}" if fault else ""
    return [
        FIELDS.lines(TEXT, "The game file", studio.draft.text, problem, class_="code", wrap="off"),
        line and h.p[button(f"Go to line {line}", "studio.go-to-line", line)],
    ]


def summary_cells(odds: BetOdds) -> dict[str, str]:
    """A bet's figures, by the id of each one's cell in the table of figures."""
    summary = Summary.of(odds)
    figures = {name: getattr(summary, name).text for name in ("edge", "hit_rate", "deviation")}
    figures["largest"] = summary.largest
    return {f"studio-{name}-{odds.bet.key}": text for name, text in figures.items()}


def glance_line(odds: BetOdds) -> str:
    """A bet's figures in one line, for a phone, where their table is a long way down."""
    summary = Summary.of(odds)
    return f"{odds.bet.name}: house edge {summary.edge.text}, hit rate {summary.hit_rate.text}"


def _glance(studio: Studio) -> h.Node:
    if studio.fault:
        return _fault(studio)
    if studio.figures and studio.up_to_date and studio.bet in studio.figures.setup.game.bet:
        return h.p("#studio-glance-line")[glance_line(studio.figures.odds(studio.bet))]
    return h.p["Counting…"]


def _figures(studio: Studio) -> h.Node:
    figures, fault, job = studio.figures, studio.fault, studio.counting
    state = (
        "good"
        if studio.up_to_date
        else "stale"
        if fault or (job is not None and job.failure)
        else "counting"
    )
    status = {
        "good": figures and _basis(figures),
        "stale": figures and "These are the last good figures, from before the mistake.",
        "counting": "Counting the change… These figures are from before it."
        if figures
        else "Counting…",
    }
    return [
        h.h3["Exact figures"],
        h.div(role="alert")[
            _fault(studio),
            h.p(".problem")[f"Counting failed. {job.failure}"]
            if job and job.failure and not fault
            else None,
        ],
        fault is not None and _way_to(studio, read_path(fault.key)),
        h.div("#studio-results", data_state=state)[
            h.p("#studio-status.note")[status[state]],
            figures and h.ul("#studio-warnings")[[h.li[w] for w in _warnings(figures)]],
            figures and _table(studio, figures),
        ],
    ]


def _way_to(studio: Studio, path: Path) -> h.Node:
    if not shows_forms(studio):
        return None
    elsewhere = len(path) > 1 and path[0] == "bets" and path[1] != studio.bet
    return h.div(".buttons")[
        elsewhere and button("Show that bet", "studio.bet", path[1]),
        button("Show it in the file", "studio.view", TEXT),
    ]


def _basis(figures: Figures) -> str:
    game, decks, jackpot = figures.setup.game, figures.setup.decks, figures.setup.jackpot
    meter = f", with the jackpot at {dollars(jackpot)}" if game.progressive else ""
    return f"From a full {decks}-deck shoe{meter}. {strategy_note(game)}"


def _table(studio: Studio, figures: Figures) -> h.Element:
    rows = [
        [
            rendered(
                h.span(class_={"chosen": key == studio.bet, "favours": odds.ev > 0})[bet.name]
            ),
            *(rendered(h.span(id=cell)[text]) for cell, text in summary_cells(odds).items()),
        ]
        for key, bet in figures.setup.game.bet.items()
        for odds in [figures.odds(key)]
    ]
    headings = ("Bet", "House edge", "Hit rate", "Standard deviation", "Largest payout")
    return on_page(Sheet("Figures of each bet", headings, rows), captioned=False)


def _warnings(figures: Figures) -> list[str]:
    game = figures.setup.game
    warnings = game_warnings(game, map(figures.odds, game.bet))
    return list(filter(None, [*warnings, figures.appraisal["strategy"]]))


def _tools(studio: Studio) -> h.Node:
    link, job = play_link(studio), studio.reporting
    running, written = (
        bool(job is not None and job.running),
        bool(job is not None and job.state == "done"),
    )
    return [
        toolbar(
            h.a("#studio-play.button.primary", href=link, data_action="studio.refresh")["Play it"]
            if link
            else button("Play it", "", disabled=True),
            button("Share link", "studio.share", disabled=not link),
            button("Download file", "studio.download"),
            button(
                "Cancel report" if running else "Download report" if written else "Write report",
                "studio.report",
                id="studio-report",
                disabled=not link,
            ),
        ),
        job is not None
        and running
        and progress_bar("Writing the report", job.progress, data_of=job.name),
        job is not None
        and job.failure
        and h.p(".problem", role="alert")[f"The report failed. {job.failure}"],
    ]


REGIONS: dict[str, Callable[[Studio], h.Node]] = {
    "studio-glance": _glance,
    "studio-game-fields": _form(lambda studio, file: game_form(studio, file, sides_of(file))),
    "studio-chooser": _form(lambda studio, file: bet_chooser(studio, file.get("bets", {}))),
    "studio-offers": offers,
    "studio-bet": _form(_bet),
    "studio-cover-fields": _form(cover_form),
    "studio-file": _file,
    "studio-figures": _figures,
    "studio-tools": _tools,
}
