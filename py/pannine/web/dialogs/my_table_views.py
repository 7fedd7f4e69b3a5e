"""The form for a table of one's own."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.language import tr, translatable
from pannine.rules.money import write_hundredths
from pannine.rules.normalise import loosely
from pannine.rules.setup import Setup
from pannine.storage.named_tables import usual_name
from pannine.storage.records import Record
from pannine.web.kit.forms import FormFields, progress_bar
from pannine.web.kit.widgets import note

FIELDS = FormFields("mine")
DESIGNED = "designed"  # the menu's value for a designer's game, whose key may be a built-in one's

_ON_CARDS = translatable("Pairs and suits")
_ON_A_WIN = translatable("One side's win")
_ON_SCORES = translatable("Scores and cards dealt")
_ON_TIES = translatable("Ties")


class Offer(NamedTuple):
    """A side bet that could be added, as the list shows it."""

    key: str
    name: str
    rule: str
    group: str
    odds: BetOdds


def order_form(setup: Setup, editing: Record | None) -> h.Element:
    """The form for a new table like this one, or for changing a kept one."""
    game = setup.game
    games = {key: tr(built_in.name) for key, built_in in GAMES.items()}
    if not game.built_in:
        games = {DESIGNED: game.name, **games}
    # A name that was never chosen goes on following the limits.
    name = editing.name if editing and editing.name != usual_name(game) else ""
    least, most = map(write_hundredths, game.limits)
    bank_fee = "" if setup.bank_fee is None else write_hundredths(setup.bank_fee)
    fee = write_hundredths(setup.fee) if setup.fee else ""
    return h.form(".stacked")[
        h.div(".fields")[
            not editing
            and FIELDS.menu("game", tr("Game"), games, game.key if game.built_in else DESIGNED),
            FIELDS.text("name", tr("Name"), name),
        ],
        h.div(".fields.three")[
            FIELDS.text("least", tr("Minimum, $"), least, inputmode="numeric"),
            FIELDS.text("most", tr("Maximum, $"), most, inputmode="numeric"),
            not editing and FIELDS.text("bankroll", tr("Bankroll, $"), inputmode="numeric"),
        ],
        h.details(".fold-away", open=bool(fee or bank_fee))[
            h.summary[tr("Fee and bank")],
            h.div(".fields")[
                FIELDS.text("fee", tr("Fee a hand, $"), fee, inputmode="decimal", placeholder="0"),
                FIELDS.text(
                    "bank-fee",
                    tr("The bank's fee, $"),
                    bank_fee,
                    inputmode="decimal",
                    placeholder="0",
                ),
            ],
            FIELDS.tick("rotates", tr("The players take turns as the bank"), bank_fee),
        ],
        h.h3[tr("Side bets")],
        FIELDS.text("search", tr("Find a side bet"), type="search"),
        h.div("#mine-bets"),
        h.div(".dialog-foot")[
            h.p("#mine-problem.problem", role="alert"),
            editing
            and note(tr("Bankrolls and totals stay. Other limits or bets clear the history.")),
            h.button(".button.primary")[tr("Save my table") if editing else tr("Open my table")],
        ],
    ]


def pricing_bar() -> h.Element:
    """What stands for the side bets while they are being priced."""
    return progress_bar(tr("Working out the odds"), 0, id="mine-progress")


def offers_for(game: Game, priced: Mapping[str, BetOdds]) -> list[Offer]:
    """The catalogue's bets that a game can deal, without those that it has already."""
    from pannine.rules.catalogue import CATALOGUE

    taken = {loosely(bet.name) for bet in game.bets}
    return [
        Offer(key, tr(odds.bet.name), CATALOGUE[key].rule, _group(odds.bet), odds)
        for key, odds in priced.items()
        if key not in game.bet and loosely(odds.bet.name) not in taken
    ]


def _group(bet: Bet) -> str:
    conditions = [row.when.text for row in bet.rows if row.when]
    if bet.card_facts:
        return _ON_CARDS
    if all("margin == 0" in condition for condition in conditions):
        return _ON_TIES
    return _ON_A_WIN if any("margin" in condition for condition in conditions) else _ON_SCORES


def side_bet_list(
    game: Game, offers: Collection[Offer], ticked: Collection[str], search: str
) -> h.Fragment:
    """The game's own bets in a line, and then the offers that fit the search, in groups."""
    found = [offer for offer in offers if loosely(search) in loosely(f"{offer.name} {offer.rule}")]
    own = ", ".join(tr(bet.name) for bet in game.bets)
    groups = []
    for number, title in enumerate((_ON_CARDS, _ON_A_WIN, _ON_SCORES, _ON_TIES)):
        members = [offer for offer in found if offer.group == title]
        chosen = sum(offer.key in ticked for offer in members)
        count = chosen_count(chosen, len(members))
        group = h.details(".fold-away", id=f"mine-group-{number}", open=bool(search or chosen))[
            h.summary[tr(title), " ", h.small(".note")[count]],
            [_tick(offer, on=offer.key in ticked) for offer in members],
        ]
        if members:
            groups.append(group)
    return h.fragment[
        note(tr("{game} already has: {bets}.", game=tr(game.name), bets=own)),
        groups if found else h.p(role="status")[tr("No side bet of this game fits that.")],
        bool(found) and note(tr("House edges are for a full shoe at the usual pays.")),
    ]


def chosen_count(chosen: int, count: int) -> str:
    """What a group's heading says of its bets."""
    return tr("{chosen} of {count} chosen", chosen=chosen, count=count)


def _tick(offer: Offer, *, on: bool) -> h.Element:
    edge = h.b(data_testid=f"offer-edge-{offer.key}", data_favourable=offer.odds.ev > 0)
    return h.label(".tick.side-bet")[
        h.input(
            id=f"mine-bet-{offer.key}", type="checkbox", name="bet", value=offer.key, checked=on
        ),
        h.span[h.b[offer.name], " ", h.small[offer.rule]],
        edge[percent(offer.odds.edge)],
    ]
