"""A game, as its file describes it. Everything else asks the game, and never its name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from pannine.rules.bets import Bet, Payout, Row, Stakes
from pannine.rules.cards import Card, Hand
from pannine.rules.conditions import Condition
from pannine.rules.deal import Deal, DrawRule
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import (
    Action,
    Facts,
    Points,
    Side,
    Winner,
    points_of,
    scoring_places,
)
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.normalise import loosely

MAX_DECKS = 100
MAX_STAKE = 100_000  # dollars


class Progressive(NamedTuple):
    """A jackpot's terms, in cents."""

    reset: int
    contribution: int  # from each $1 staked


class SideRules(NamedTuple):
    """What a side is called, and when it takes one more card."""

    name: str
    draws: Condition | None = None
    chooses: bool = False  # the person decides, and `draws` is basic strategy

    @property
    def may_draw(self) -> bool:
        """Whether the side can ever take a card."""
        return self.chooses or self.draws is not None


class About(NamedTuple):
    """What a game file says to people. None of it changes a result."""

    place: int = 0  # in the list of games
    aliases: tuple[str, ...] = ()
    summary: str = ""
    legend: str = ""  # printed across the felt; `{bet.row}` stands for that row's pay
    notes: tuple[str, ...] = ()
    credit: str = ""
    headline: str = ""  # the key of the bet whose edge stands for the game
    fee: int = 0  # the cents a hand that card rooms charge; only a `Setup`'s own fee is charged
    examples: tuple[tuple[Hand, Hand], ...] = ()
    # For the cover of its report.
    author: str = ""
    client: str = ""
    revision: str = ""


@dataclass(frozen=True, eq=False)
class Game:
    """A game's rules, bets and pays. Get one from `load_game` or `read_game`.

    Only `key`, `name` and `source` are public.
    """

    key: str
    name: str
    ranks: str
    default_decks: int
    default_cut: int
    opening_cards: int  # to each side
    best_cards: bool  # a side scores its best two or three, and not all
    burn: bool
    player: SideRules
    dealer: SideRules
    bets: tuple[Bet, ...]
    progressive: Progressive | None
    about: About
    source: str  # the file's text
    built_in: bool = False
    every_round: bool = False  # unless a table says otherwise, it is shuffled after every round
    added: tuple[str, ...] = ()  # the keys of bets from the catalogue, which its file lacks
    draws_for_all: Condition | None = None  # the dealer's rule against several hands
    draws_for_one: Condition | None = None  # the file's own rule, while the other stands in for it
    redacted_source: str = ""  # where the file has comments or a client: its text without them
    # The game that the file describes, once this one has other pays, limits or jackpot terms.
    changed_from: "Game | None" = field(default=None, repr=False)

    def __repr__(self) -> str:
        return f"<Game {self.name}: {', '.join(self.bet)}>"

    @property
    def shared_source(self) -> str:
        """The file's text as a link carries it: without its comments and its `client`."""
        return self.redacted_source or self.source

    @property
    def standard(self) -> "Game":
        """The game with its file's own pays and jackpot terms."""
        return self.changed_from or self

    @property
    def altered(self) -> bool:
        """Whether any pay, or the jackpot's terms, differ from the file's."""
        standard = self.standard
        same_pays = all(bet.rows == standard.bet[bet.key].rows for bet in self.bets)
        return not same_pays or self.progressive != standard.progressive

    @cached_property
    def deal(self) -> Deal:
        """The cards, the order of a round and the drawing rules, as one hashable value."""
        player, dealer = (DrawRule(side.draws, side.chooses) for side in (self.player, self.dealer))
        return Deal(self.ranks, self.opening_cards, self.best_cards, player, dealer)

    @cached_property
    def for_several_hands(self) -> "Game | None":
        """The game as it is dealt to two hands or more; None if its dealer can face only one.

        A dealer whose rule reads the player's hand draws by the file's `draws_for_all` instead.
        """
        rule = self.dealer.draws
        if not (rule and any(group == Side.PLAYER for group, _ in rule.reads)):
            return self
        if not self.draws_for_all:
            return None
        game = replace(
            self,
            dealer=self.dealer._replace(draws=self.draws_for_all),
            draws_for_one=rule,
            changed_from=self.changed_from and self.changed_from.for_several_hands,
        )
        vars(game)["for_one_hand"] = self  # caches know a game by identity, so return to this one
        return game

    @cached_property
    def for_one_hand(self) -> "Game":
        """The game with its file's own rule for the dealer: the inverse of `for_several_hands`."""
        if not self.draws_for_one:
            return self
        return replace(
            self,
            dealer=self.dealer._replace(draws=self.draws_for_one),
            draws_for_one=None,
            changed_from=self.changed_from and self.changed_from.for_one_hand,
        )

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """One deck of this game's cards."""
        return self.deal.deck

    @cached_property
    def values(self) -> Points:
        """The points that its cards can be worth, from the lowest."""
        return self.deal.values

    @cached_property
    def bet(self) -> Mapping[str, Bet]:
        """The bets by key."""
        return {bet.key: bet for bet in self.bets}

    @cached_property
    def required_bets(self) -> tuple[Bet, ...]:
        """The bets that every round needs. With none, a free round may be dealt."""
        return tuple(bet for bet in self.bets if bet.required)

    @property
    def headline_bet(self) -> Bet:
        """The bet whose edge stands for the game."""
        return self.bet.get(self.about.headline) or (self.required_bets or self.bets)[0]

    @cached_property
    def main_bets(self) -> tuple[Bet, ...]:
        """The required bets or, with none, the headline bet and those that share its limits."""
        limits = {bet.key: (bet.minimum, bet.maximum) for bet in self.standard.bets}
        headline = limits[self.headline_bet.key]
        own = (bet for bet in self.bets if bet.key not in self.added)
        return self.required_bets or tuple(bet for bet in own if limits[bet.key] == headline)

    @property
    def limits(self) -> tuple[int, int]:
        """The table's minimum and maximum in cents, which are those of its first main bet."""
        return self.main_bets[0].minimum, self.main_bets[0].maximum

    @property
    def legend(self) -> str:
        """What is printed across the felt, with this table's pays."""
        legend = tr(self.about.legend)
        for bet in self.bets:
            for row in bet.rows:
                legend = legend.replace(f"{{{bet.key}.{row.key}}}", row.pay.words)
        return legend

    @property
    def least_stakes(self) -> Stakes:
        """The required bets at their minimum."""
        return {bet.key: bet.minimum for bet in self.required_bets}

    def bet_named(self, name: str) -> Bet:
        """A bet as a person calls it: by its key or its name, in any letter case."""
        for bet in self.bets:
            if loosely(str(name)) in {loosely(bet.key), loosely(bet.name)}:
                return self.bet.get(str(name), bet)
        raise InputError(
            tr(
                "{game} has no bet called {bet}: choose one of {bets}.",
                game=tr(self.name),
                bet=quote(str(name)),
                bets=", ".join(self.bet),
            )
        )

    def side(self, side: Side) -> SideRules:
        """The player's rules or the dealer's."""
        return self.player if side is Side.PLAYER else self.dealer

    def most_cards(self, side: Side) -> int:
        """The most cards that this side can hold, a drawn one included."""
        return self.opening_cards + self.side(side).may_draw

    @cached_property
    def longest_round(self) -> int:
        """The most cards that a round can use, and so the deepest that the cut card can go."""
        return self.deal.longest_round

    def cut_for(self, decks: int) -> int:
        """The usual cut, which a small shoe may not have room for."""
        return min(self.default_cut, decks * len(self.deck))

    # Hands

    def score(self, hand: Hand) -> int:
        """The hand's score from 0 to 9, by this game's scoring rule."""
        return self.facts(points_of(hand)).score

    def scoring_cards(self, hand: Hand) -> tuple[int, ...]:
        """The places of the cards that count."""
        return scoring_places(points_of(hand), best=self.best_cards)

    def facts(self, points: Points) -> Facts:
        """What a condition can read of a hand with these points, apart from ranks and suits."""
        return self.deal.facts(points)

    def draws(self, side: Side, player: Points, dealer: Points = ()) -> bool:
        """Whether the rules, or basic strategy, have a side draw to its opening cards."""
        return self.deal.draws(side, player, dealer)

    def basic_action(self, hand: Hand) -> Action:
        """What basic strategy does with these opening cards, where the player chooses."""
        return Action.DRAW if self.draws(Side.PLAYER, points_of(hand)) else Action.STAND

    def row_for(self, bet: Bet, player: Hand, dealer: Hand) -> Row:
        """The row that settles a bet on a finished round."""
        return self.deal.row_for(bet, player, dealer)

    def road_mark(self, player: Hand, dealer: Hand) -> Winner:
        """A finished round's mark on the roads: the higher score, unless a row says otherwise."""
        for bet in self.marking_bets:
            if mark := self.row_for(bet, player, dealer).mark:
                return mark
        margin = self.score(player) - self.score(dealer)
        return Winner.PLAYER if margin > 0 else Winner.DEALER if margin else Winner.TIE

    @cached_property
    def marking_bets(self) -> tuple[Bet, ...]:
        """The bets with a row that sets the road's mark."""
        return tuple(bet for bet in self.bets if any(row.mark for row in bet.rows))

    def by_points(self, bet: Bet) -> bool:
        """Whether cards of equal points are alike to a bet, so that ten tags can follow it."""

        def whole_values(named: Hand) -> bool:
            return len(named) == sum(card.points in points_of(named) for card in self.deck)

        return all(fact.name == "count" and whole_values(fact.value) for fact in bet.card_facts)

    # The jackpot and the pays

    @property
    def starting_jackpot(self) -> int:
        """The jackpot's first figure in cents; 0 in a game without one."""
        return self.progressive.reset if self.progressive else 0

    def contribution(self, stakes: Stakes) -> int:
        """The cents that these stakes add to the jackpot."""
        fed = sum(stakes.get(bet.key, 0) for bet in self.bets if bet.progressive)
        return fed // DOLLAR * self.progressive.contribution if self.progressive else 0

    def jackpot_after(self, jackpot: int, payouts: Iterable[Payout]) -> int:
        """What is left of a jackpot once a round is paid. A win never takes it below its reset."""
        won = [payout.returned for payout in payouts if payout.row.pay.jackpot]
        return max(self.starting_jackpot, jackpot - sum(won)) if won else jackpot

    def editable_row(self, bet: str, row: str) -> Row:
        """A row whose pay can be changed."""
        found = self.bet[bet].row.get(row) if bet in self.bet else None
        if not (found and found.editable):
            raise InputError(
                tr("{game} has no pay called {pay}.", game=tr(self.name), pay=quote(f"{bet}.{row}"))
            )
        return found

    def with_pays(self, pays: Mapping[tuple[str, str], int]) -> "Game":
        """This game with other pays, as `{(bet, row): Pay.quoted}`."""
        bets = dict(self.bet)
        for (key, row_key), hundredths in pays.items():
            pay = self.editable_row(key, row_key).pay.requoted(hundredths)
            rows = (row._replace(pay=pay) if row.key == row_key else row for row in bets[key].rows)
            bets[key] = replace(bets[key], rows=tuple(rows))
        return replace(self, bets=tuple(bets.values()), changed_from=self.standard)

    def with_progressive(self, terms: Progressive) -> "Game":
        """This game with another reset amount and contribution."""
        if self.progressive is None:
            raise InputError(tr("{game} has no jackpot.", game=tr(self.name)))
        if not 0 <= terms.contribution <= DOLLAR:
            raise InputError(tr("The jackpot's contribution must be from 0% to 100%."))
        return replace(self, progressive=terms, changed_from=self.standard)

    def with_limits(self, least: int, most: int) -> "Game":
        """This game with other limits on its main bets, in cents. Side bets scale with them."""
        if least % DOLLAR or most % DOLLAR or not 0 < least <= most <= MAX_STAKE * DOLLAR:
            raise InputError(
                tr(
                    "Limits are whole dollars from $1 to {most}, the minimum first.",
                    most=dollars(MAX_STAKE * DOLLAR),
                )
            )
        standard, main = self.standard, {bet.key for bet in self.main_bets}

        def scaled(cents: int, to: int, of: int) -> int:
            return min(-(-cents * to // (of * DOLLAR)), MAX_STAKE) * DOLLAR

        def limited(bet: Bet) -> Bet:
            usual = standard.bet[bet.key]
            if bet.key in main and not bet.progressive:
                return replace(bet, minimum=least, maximum=most)
            if usual.minimum == usual.maximum:
                return bet
            minimum = scaled(usual.minimum, least, standard.limits[0])
            maximum = scaled(usual.maximum, most, standard.limits[1])
            return replace(bet, minimum=minimum, maximum=max(minimum, maximum))

        return replace(self, bets=tuple(map(limited, self.bets)), changed_from=standard)
