"""A table that a player sets up and keeps by name."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from pannine.links.setups import read_setup, setup_pairs
from pannine.links.tables import GuestLink, parse_buy_in
from pannine.play.chips import suited_buy_in
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars, parse_money, plain
from pannine.rules.setup import Setup
from pannine.storage.records import LONGEST_NAME, Record, require_name
from pannine.storage.store import Store
from pannine.storage.tables import keep_table


class TableOrder(NamedTuple):
    """What was ticked and typed. An empty name or bankroll suits the limits."""

    setup: Setup  # that it starts from
    bets: Sequence[str]
    name: str
    least: str
    most: str
    bankroll: str

    def link(self) -> GuestLink:
        """The table, or the reason why there can be none."""
        limits = (
            parse_money(self.least, tr("The minimum")),
            parse_money(self.most, tr("The maximum")),
        )
        keys = setup_pairs(self.setup) | {"bets": ",".join(self.bets)}
        setup = read_setup(keys | {"limits": ",".join(map(plain, limits))})
        game, typed = setup.game, self.bankroll.strip()
        buy_in = parse_buy_in(typed) if typed else suited_buy_in(game)
        if buy_in < game.limits[0]:
            raise InputError(
                tr("The bankroll must be at least {amount}.", amount=dollars(game.limits[0]))
            )
        return GuestLink(setup, buy_in=buy_in)

    def keep(self, store: Store) -> Record:
        """A new record of the table, at which nothing has been played."""
        link = self.link()
        name = self.name.strip() or usual_name(link.game)
        require_name(name)
        return keep_table(store, link, link.open(secrets.token_hex(16)), name)


def usual_name(game: Game) -> str:
    """Such as `$100 Baccarat`."""
    return tr("{amount} {game}", amount=dollars(game.limits[0]), game=tr(game.name))[:LONGEST_NAME]
