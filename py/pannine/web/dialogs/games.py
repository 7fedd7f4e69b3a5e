"""The list of games, which is the way to everything else too."""

from collections.abc import Iterable, Sequence

import htpy as h

from pannine.links.matches import CARD_ROOM_LIMITS, card_room_link
from pannine.links.setups import setup_pairs, write_pairs
from pannine.modes.day import DAY_ROUNDS, Day
from pannine.odds.enumeration import priced
from pannine.odds.figures import percent
from pannine.play.state import Act
from pannine.play.table import Table
from pannine.rules.game import Game
from pannine.rules.games import GAMES, OPENING_GAME
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.storage.records import Kind, Record
from pannine.storage.tables import record_link
from pannine.web.dialogs.kept_views import summary
from pannine.web.kit.paint import Paint, flag, present
from pannine.web.kit.widgets import button


def games_page(games: Iterable[Game]) -> h.Fragment:
    """The list's markup, which the build writes into the page so that opening it is instant."""
    invitations = {
        "evening": (tr("Test a system"), tr("Does a Martingale work? The exact answer.")),
        "scorecard": (tr("Keep a scorecard"), tr("Enter results, and see all five roads.")),
        "counting": (tr("Learn to count"), tr("Find a count for a bet, and train in it.")),
        "studio": (tr("Design a game"), tr("Invent a bet, price it and play it.")),
        "class": (tr("Teach a class"), tr("One link for the students, and one chart of them all.")),
    }
    match = _door("match", tr("Start a match"), tr("Friends against the same dealer."), "match.new")
    games = list(games)
    least, most = map(dollars, CARD_ROOM_LIMITS)
    return h.fragment[
        h.ul(".games")[map(_game, games)],
        h.p(".note")[tr("House edges are for a full shoe at the usual pays.")],
        h.h3[tr("With other players")],
        h.ul(".games")[h.li[match], h.li[_door("today", tr("Today's shoe"), "", "today")]],
        h.p("#card-room-line")[
            tr(
                "A card room's table: seven seats, {least} to {most}, a fee on every hand, and "
                "turns as the bank.",
                least=least,
                most=most,
            )
        ],
        h.div(".buttons")[(_card_room(game) for game in games if game.about.fee)],
        h.h3[tr("My tables")],
        h.ul("#my-tables.games"),
        h.div(".buttons")[
            button(tr("Set up my table"), "mine.open", primary=True),
            button(tr("Edit this table"), "mine.edit", id="edit-table", hidden=True),
            button(tr("Kept on this device"), "open-kept"),
        ],
        h.h3[tr("Go further")],
        h.ul(".games")[(h.li[_door(key, *words, "go")] for key, words in invitations.items())],
    ]


def _card_room(game: Game) -> h.Element:
    name = tr("{game} card room", game=tr(game.name))
    return button(name, "go", card_room_link(game), aria_describedby="card-room-line")


def _game(game: Game) -> h.Element:
    key, name, bet = game.key, tr(game.name), game.headline_bet
    edge = priced(game, Setup.usual(game).full, game.starting_jackpot)[bet.key].edge
    label = [
        h.b[name],
        h.span(id=f"about-{key}")[tr(game.about.summary)],
        h.small(id=f"headline-{key}")[
            tr("House edge on {bet}: {edge}", bet=tr(bet.name), edge=percent(edge))
        ],
    ]
    return h.li[
        button(
            label,
            "game",
            key,
            id=f"game-{key}",
            class_="game",
            data_cloth=game.about.place,
            aria_label=name,
            aria_describedby=f"about-{key} headline-{key}",
        )
    ]


def _door(key: str, name: str, line: str, action: str, value: str = "", **more: str) -> h.Element:
    return button(
        [h.b[name], h.small(id=f"door-{key}-line")[line]],
        action,
        value,
        primary=False,
        id=f"door-{key}",
        class_="game door",
        aria_label=name,
        aria_describedby=f"door-{key}-line",
        **more,
    )


def paint_games(table: Table, playing: Record | None, records: Sequence[Record]) -> Paint:
    """The parts of the list that depend on the table on view, and on the tables that are kept."""
    game, setup = table.game, setup_pairs(table.setup)
    at_game = game.built_in and not (playing or table.refusal(Act.CHANGE_GAME))
    mine = (
        h.li[_door(r.id, r.name, summary(r), "go", record_link(r), aria_current=flag(r == playing))]
        for r in records
    )
    day = table.mode(Day)
    links = {
        "evening": setup | {"system": "martingale"},
        "scorecard": {},
        "counting": setup | {"every_round": ""},  # leaving the key out would mean sitting out
        "studio": {},
        "class": {},
    }
    paint: Paint = {
        ("my-tables", "html"): str(h.fragment[mine]),
        ("edit-table", "hidden"): present(not (playing and playing.kind is Kind.TABLE)),
        ("edit-table", "data-value"): playing.id if playing else None,
        ("door-today", "aria-current"): flag(day and day.is_today),
        ("door-today-line", "text"): tr(
            "{rounds} rounds of {game}, from the same cards for everyone today.",
            rounds=DAY_ROUNDS,
            game=tr((game if game.built_in else OPENING_GAME).name),
        ),
    }
    for part, keys in links.items():
        paint[f"door-{part}", "data-value"] = write_pairs({"lab": part, **keys})
    for key in GAMES:
        paint[f"game-{key}", "aria-current"] = flag(at_game and key == game.key)
    return paint
