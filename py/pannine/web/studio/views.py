"""The Studio's frame, its file view, and the figures beside them."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import htpy as h

from pannine.design.editing import Path, read_path
from pannine.design.picker import Sides
from pannine.design.review import SUMMARY_HEADINGS, Summary, bet_warnings
from pannine.odds.tally import BetOdds
from pannine.rules.games import GAMES
from pannine.rules.money import dollars
from pannine.sheets.odds import strategy_note
from pannine.table.links import game_pairs, write_pairs
from pannine.web.lab.state import TABS
from pannine.web.studio.bet_form import bet_chooser, bet_form
from pannine.web.studio.edits import Members, sides_of
from pannine.web.studio.game_form import game_form
from pannine.web.studio.state import TEXT, Figures, Studio
from pannine.web.studio.widgets import button, field_id, menu

START, UPLOAD, FROM_TABLE = "start", "upload", "-"

FRAME = str(
    h.div(".studio", lang="en")[
        h.nav("#studio-tabs", aria_label="Parts of the Lab"),
        h.div("#studio-head"),
        h.div(".studio-editor")[
            h.div("#studio-glance", aria_hidden="true"),
            h.details("#studio-game.studio-panel")[
                h.summary["Cards and draws"], h.div("#studio-cards")
            ],
            h.div("#studio-bet.studio-panel"),
            h.div("#studio-file.studio-panel"),
        ],
        h.div(".studio-side-panel")[h.div("#studio-figures.studio-panel"), h.div("#studio-tools")],
    ]
)


def play_link(studio: Studio) -> str:
    """A guest table of the draft; empty while it has a fault."""
    game = studio.game
    return write_pairs({**game_pairs(game), "decks": game.default_decks}) if game else ""


def _tabs(studio: Studio) -> h.Node:
    """The rest of the Lab opens on the draft, or on its last good form."""
    game = studio.game or (studio.figures.game if studio.figures else None)
    pairs = game_pairs(game) if game else {}
    return h.div(".lab-choices")[
        [h.a(href=write_pairs({"lab": part, **pairs}))[name] for part, name in TABS.items()],
        h.a(href="#lab=studio", aria_current="page")["Studio"],
    ]


def head(studio: Studio, table_game: str) -> h.Node:
    """`table_game` names the table's game, where that is not a built-in one as it comes."""
    starts = {"": "Choose a game…", **{key: game.name for key, game in GAMES.items()}}
    starts |= {FROM_TABLE: f"This table’s {table_game}"} if table_game else {}
    draft, as_text = studio.draft, studio.as_text or studio.members is None
    return [
        h.h2["Invent a game"],
        menu(START, "Start from", starts, ""),
        h.div(".buttons")[
            h.label(".button")[
                "Open a file",
                h.input(".visually-hidden", id=field_id(UPLOAD), name=UPLOAD, type="file"),
            ],
            button(
                "Undo",
                "undo",
                id="studio-undo",
                data_repeat=True,
                aria_disabled=_flag(not draft.earlier),
            ),
            button(
                "Redo",
                "redo",
                id="studio-redo",
                data_repeat=True,
                aria_disabled=_flag(not draft.later),
            ),
        ],
        h.div(".segmented", role="group", aria_label="View")[
            button(
                "Forms",
                "view",
                class_=None,
                aria_pressed=_flag(not as_text),
                disabled=studio.members is None,
            ),
            button("File", "view", TEXT, class_=None, aria_pressed=_flag(as_text)),
        ],
        h.p("#studio-message", role="status")[
            studio.message
            or (
                not draft.kept
                and "The browser’s storage is blocked or full: download the file to keep it."
            )
        ],
    ]


def _flag(on: object) -> str:
    return str(bool(on)).lower()


def _sides(members: Members) -> Sides:
    return sides_of(lambda path: reduce(_member, path, members))


def _member(table: Any, key: str | int) -> Any:
    return table.get(key) if table else None


def _cards(studio: Studio) -> h.Node:
    members = None if studio.as_text else studio.members
    return members is not None and game_form(studio, members, _sides(members))


def _bet(studio: Studio) -> h.Node:
    if studio.as_text or studio.members is None:
        return None
    bets, sides = studio.members.get("bets", {}), _sides(studio.members)
    return [bet_chooser(studio, bets), bool(bets) and bet_form(studio, bets[studio.bet], sides)]


def _file(studio: Studio) -> h.Node:
    if not studio.as_text and studio.members is not None:
        return None
    fault, line = studio.fault, studio.fault_line
    box = h.textarea(
        ".code",
        id=field_id(TEXT),
        name=TEXT,
        wrap="off",
        spellcheck="false",
        autocapitalize="off",
        aria_invalid="true" if fault else None,
        aria_describedby="studio-text-problem",
    )
    where = f"Line {line}, " if line and fault and fault.key else ""
    return [
        h.div("#studio-text-problem")[
            fault is not None and h.p(".problem")[where, str(fault)],
            line and button(f"Go to line {line}", "go-to-line", line),
        ],
        h.div(".field")[
            h.span[h.label(for_=field_id(TEXT))["The game file"]], box["\n" + studio.draft.text]
        ],
    ]


def summary_cells(odds: BetOdds) -> dict[str, str]:
    """A bet's figures, by the id of each one's cell in the table of figures."""
    return {
        f"studio-{name}-{odds.bet.key}": text for name, text in Summary.of(odds)._asdict().items()
    }


def glance_line(odds: BetOdds) -> str:
    """For a phone, where the table of figures is a long way down."""
    summary = Summary.of(odds)
    return f"{odds.bet.name}: house edge {summary.edge}, hit rate {summary.hit_rate}"


def _glance(studio: Studio) -> h.Node:
    if studio.fault:
        return h.p(".problem")[str(studio.fault)]
    if studio.figures and studio.up_to_date and studio.bet in studio.figures.game.bet:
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
            fault is not None and h.p(".problem")[str(fault)],
            job is not None
            and job.failure
            and not fault is not None
            and h.p(".problem")[f"Counting failed. {job.failure}"],
        ],
        fault is not None and _way_to(studio, read_path(fault.key)),
        h.div("#studio-results", data_state=state)[
            h.p("#studio-status.note")[status[state]],
            figures and _table(studio, figures),
            figures
            and studio.up_to_date
            and h.ul("#studio-warnings")[[h.li[w] for w in _warnings(figures)]],
        ],
    ]


def _way_to(studio: Studio, path: Path) -> h.Node:
    if studio.as_text or studio.members is None:
        return None
    elsewhere = len(path) > 1 and path[0] == "bets" and path[1] != studio.bet
    return h.div(".buttons")[
        elsewhere and button("Show that bet", "bet", path[1]),
        button("Show it in the file", "view", TEXT),
    ]


def _basis(figures: Figures) -> str:
    game = figures.game
    jackpot = f", with the jackpot at {dollars(game.starting_jackpot)}" if game.progressive else ""
    return f"From a full {game.default_decks}-deck shoe{jackpot}. {strategy_note(game)}"


def _table(studio: Studio, figures: Figures) -> h.Element:
    rows = [
        h.tr(class_={"chosen": key == studio.bet, "favours": odds.ev > 0})[
            h.th(scope="row")[odds.bet.name],
            [h.td(id=cell)[text] for cell, text in summary_cells(odds).items()],
        ]
        for key, odds in ((key, figures.odds(key)) for key in figures.game.bet)
    ]
    headings = [h.th(scope="col")[heading] for heading in ("Bet", *SUMMARY_HEADINGS)]
    return h.div(".scroll-x", tabindex=0, role="group", aria_label="Figures of each bet")[
        h.table(".figures")[h.thead[h.tr[headings]], h.tbody[rows]]
    ]


def _warnings(figures: Figures) -> list[str]:
    game = figures.game
    warnings = [warning for key in game.bet for warning in bet_warnings(game, figures.odds(key))]
    return list(filter(None, [*warnings, figures.appraisal["strategy"]]))


def _tools(studio: Studio) -> h.Node:
    link, job = play_link(studio), studio.reporting
    running, written = (
        bool(job is not None and job.running),
        bool(job is not None and job.state == "done"),
    )
    return [
        h.div(".buttons")[
            h.a("#studio-play.button.primary", href=link)["Play it"]
            if link
            else button("Play it", "none", disabled=True),
            button("Share link", "share", disabled=not link),
            button("Download file", "download"),
            button(
                "Cancel report" if running else "Download report" if written else "Write report",
                "report",
                id="studio-report",
                disabled=not link,
            ),
        ],
        job is not None
        and running
        and h.progress(value=str(job.progress or 0), aria_label="Writing the report"),
        job is not None
        and job.failure
        and h.p(".problem", role="alert")[f"The report failed. {job.failure}"],
    ]


REGIONS: dict[str, Callable[[Studio], h.Node]] = {
    "studio-tabs": _tabs,
    "studio-glance": _glance,
    "studio-cards": _cards,
    "studio-bet": _bet,
    "studio-file": _file,
    "studio-figures": _figures,
    "studio-tools": _tools,
}
