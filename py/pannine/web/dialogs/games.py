"""The game chooser."""

from collections.abc import Iterable

import htpy as h

from pannine.odds.enumeration import priced
from pannine.odds.figures import percent
from pannine.rules.language import tr
from pannine.table.days import DAY_ROUNDS
from pannine.table.seat import Seat
from pannine.web.kit.paint import flag


def games_page(seats: Iterable[Seat], playing: str) -> h.Fragment:
    """A line and the main edge for each game, as this table deals it."""
    return h.fragment[
        h.ul(".games")[(_game(seat, playing) for seat in seats)],
        h.p(".note")[
            tr(
                "Edges are for a full shoe. Today's shoe is {rounds} rounds from the same cards "
                "for everyone who plays it today, with its own play money.",
                rounds=DAY_ROUNDS,
            )
        ],
    ]


def _game(seat: Seat, playing: str) -> h.Element:
    game = seat.game
    key, name, bet = game.key, tr(game.name), game.headline_bet
    edge = priced(game, seat.live.shoe.full, game.starting_jackpot)[bet.key].edge
    return h.li[
        h.button(
            ".game",
            data_action="game",
            data_value=key,
            data_cloth=game.about.place if game.built_in else 0,
            aria_label=name,
            aria_current=flag(key == playing),
            aria_describedby=f"about-{key} headline-{key}",
        )[
            h.b[name],
            h.span(id=f"about-{key}")[tr(game.about.summary)],
            h.small(id=f"headline-{key}")[
                tr("House edge on {bet}: {edge}", bet=tr(bet.name), edge=percent(edge))
            ],
        ],
        game.built_in
        and h.button(
            ".button",
            data_action="today",
            data_value=key,
            aria_label=tr("Today's shoe: {game}", game=name),
        )[tr("Today's shoe")],
    ]
