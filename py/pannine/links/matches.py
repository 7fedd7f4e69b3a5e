"""The links of a new match and of a card room's table."""

import re

from pannine.links.setups import setup_pairs, write_pairs
from pannine.links.tables import GuestLink, read_link
from pannine.play.house import MOST_SEATS
from pannine.play.names import SIMULATED, UNNAMED, parse_seats, spell_seats
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, write_hundredths
from pannine.rules.setup import Setup

CARD_ROOM_LIMITS = (10 * DOLLAR, 100 * DOLLAR)
CARD_ROOM_BANK_FEE = 2 * DOLLAR


def match_link(setup: Setup, names: str, rounds: str, seed: str, *, fill: bool) -> GuestLink:
    """A match from what was typed. With `fill`, simulated players take the empty seats."""
    listed = [name for name in re.split("[,;、，；\n]", names) if name.strip()]
    if len(listed) < (1 if fill else 2):
        raise InputError(tr("Give each player's name, with commas between."))
    seats = parse_seats(",".join(listed))
    if fill:
        seats += (SIMULATED,) * (MOST_SEATS - len(seats))
    keys = setup_pairs(setup._replace(jackpot=setup.game.starting_jackpot, bank_fee=None))
    keys |= {"seats": spell_seats(seats), "match": rounds.strip() or "0", "seed": seed}
    link = read_link(write_pairs(keys))
    assert isinstance(link, GuestLink)
    return link


def card_room_link(game: Game) -> str:
    """The fragment of a full table with a card room's limits, fee and rotating bank."""
    return write_pairs(
        {
            "game": game.key,
            "seats": ",".join([UNNAMED, *[SIMULATED] * (MOST_SEATS - 1)]),
            "limits": ",".join(map(write_hundredths, CARD_ROOM_LIMITS)),
            "fee": write_hundredths(game.about.fee),
            "bank": write_hundredths(CARD_ROOM_BANK_FEE),
        }
    ).replace("%2A", SIMULATED)
