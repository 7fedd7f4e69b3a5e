"""A table that a player sets up, keeps by name, and may edit later."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pannine.links.setups import read_setup, setup_pairs
from pannine.links.tables import GuestLink, parse_buy_in
from pannine.play.bank import BankTurn
from pannine.play.chips import suited_buy_in
from pannine.play.house import refuse
from pannine.play.seating import place_simulated_bets, seat_names
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars, parse_money, plain
from pannine.rules.setup import Setup
from pannine.storage.records import LONGEST_NAME, Record, require_name
from pannine.storage.store import Store
from pannine.storage.tables import keep_table, table_body, table_in


class TableOrder(NamedTuple):
    """What was ticked and typed. An empty name or bankroll suits the limits."""

    setup: Setup  # supplies whatever the form does not ask, such as the decks and the pays
    bets: Sequence[str]
    name: str
    least: str
    most: str
    bankroll: str
    fee: str = ""
    bank_fee: str | None = None  # None where the bank does not rotate

    def link(self) -> GuestLink:
        """The table that was ordered. Raises `InputError` with the reason if there can be none."""
        limits = (
            parse_money(self.least, tr("The minimum")),
            parse_money(self.most, tr("The maximum")),
        )
        keys = setup_pairs(self.setup._replace(bank_fee=None))
        keys |= {"bets": ",".join(self.bets), "limits": ",".join(map(plain, limits))}
        keys["fee"] = self.fee.strip() or "0"
        if self.bank_fee is not None:
            keys["bank"] = self.bank_fee.strip() or "0"
        setup = read_setup(keys)
        game, typed = setup.game, self.bankroll.strip()
        buy_in = parse_buy_in(typed) if typed else suited_buy_in(game)
        if buy_in < (least := game.limits[0] + setup.fee):
            raise InputError(tr("The bankroll must be at least {amount}.", amount=dollars(least)))
        return GuestLink(setup, buy_in=buy_in)

    def keep(self, store: Store) -> Record:
        """Make a new record of the table, at which nothing has been played."""
        link = self.link()
        return keep_table(store, link, link.open(secrets.token_hex(16)), self._name(link))

    def edit(self, store: Store, record: Record) -> Record:
        """Change a kept table. Its seats keep their bankrolls and totals.

        Other limits or side bets need a new shoe, and clear the history and the chips.
        """
        table = table_in(record)
        link = replace(self.link(), buy_in=table.buy_in, seats=seat_names(table))
        name, setup, old = self._name(link), link.setup, table.game
        if (setup.fee, setup.bank_fee) != (table.setup.fee, table.setup.bank_fee):
            refuse(table.why_not_bet())
            state = table.games[table.game_key]
            state.setup = state.setup._replace(fee=setup.fee, bank_fee=setup.bank_fee)
            table.bank_turn, table.result_on_view = BankTurn(), False
        if (link.game.limits, link.game.added) != (old.limits, old.added):
            refuse(table.why_not_bet())
            table = _with_seats_of(table, link)
        if not table.deciding:
            place_simulated_bets(table)
        record = store.update(record, table_body(link.fragment, table))
        return store.rename(record.id, name) or record

    def _name(self, link: GuestLink) -> str:
        name = self.name.strip() or usual_name(link.game)
        require_name(name)
        return name


def _with_seats_of(old: Table, link: GuestLink) -> Table:
    """The link's table, with the old one's players, money and jackpot."""
    table = replace(link, jackpot_given=True).open(secrets.token_hex(16))
    table.games[table.game_key].jackpot = old.jackpot
    table.rounds, table.playing = old.rounds, old.playing
    for seat, before in zip(table.seats, old.seats, strict=True):
        seat.bankroll, seat.totals, seat.sitting = before.bankroll, before.totals, before.sitting
    return table


def usual_name(game: Game) -> str:
    """The name of a table that was given none, such as `$100 Baccarat`."""
    return tr("{amount} {game}", amount=dollars(game.limits[0]), game=tr(game.name))[:LONGEST_NAME]
