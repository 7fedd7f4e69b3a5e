"""The record of a finished round, and its one-line text form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pannine.rules.cards import Hand, parse_cards, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR
from pannine.rules.settlement import Payout, Stakes, settle

PLAYER, DEALER, TIE = "P", "D", "T"
_WINNERS = {"lose": DEALER, "tie": TIE, "faces": TIE}
_NUMBER = "([0-9]{1,15})"
_LINE = re.compile(
    rf"{_NUMBER} (\w+) {_NUMBER} ([0-9]{{1,6}}(?:,[0-9]{{1,6}})*) (\w+) (\w+) {_NUMBER} {_NUMBER}"
)


@dataclass(frozen=True)
class Round:
    """All that is needed to show, pay or replay a round."""

    number: int
    game: Game
    decks: int
    stakes: Stakes
    player: Hand
    dealer: Hand
    jackpot: int  # the meter once the cards were dealt
    bankroll: int  # once the round was paid

    @cached_property
    def payouts(self) -> tuple[Payout, ...]:
        """What each bet brought back."""
        return settle(self.game, self.stakes, self.player, self.dealer, self.jackpot)

    @property
    def returned(self) -> int:
        """The cents that came back, stakes included."""
        return sum(payout.returned for payout in self.payouts)

    @property
    def net(self) -> int:
        """The gain or loss in cents."""
        return self.returned - sum(self.stakes.values())

    @property
    def won_jackpot(self) -> bool:
        """Whether the meter was paid."""
        return any(payout.row.returns is None for payout in self.payouts)

    @property
    def winner(self) -> str:
        """PLAYER, DEALER or TIE, as a scoreboard marks it."""
        return _WINNERS.get(self.payouts[0].row.key, PLAYER)

    @property
    def decision(self) -> str:
        """`draw` or `stand`; empty in a game that has no draw."""
        if not self.game.offers_draw:
            return ""
        return "draw" if len(self.player) > self.game.opening_cards else "stand"

    @cached_property
    def line(self) -> str:
        """Such as `17 pan9 8 500,0,100 Ks5d7h 9c9d 200000 99400`."""
        stakes = ",".join(str(self.stakes.get(bet.key, 0)) for bet in self.game.bets)
        return (
            f"{self.number} {self.game.key} {self.decks} {stakes} {spell(self.player, '')} "
            f"{spell(self.dealer, '')} {self.jackpot} {self.bankroll}"
        )

    @classmethod
    def from_line(cls, line: str, games: Mapping[str, Game]) -> "Round":
        """Read `Round.line`, refusing a round that the rules could not have dealt."""
        match = _LINE.fullmatch(line)
        game = games.get(match[2]) if match else None
        if not match or not game or match[4].count(",") + 1 != len(game.bets):
            raise InputError(f"{quote(line)} is not a round.")
        amounts = zip(game.bet, map(int, match[4].split(",")), strict=True)
        stakes = {bet: cents for bet, cents in amounts if cents}
        player, dealer = parse_cards(match[5]), parse_cards(match[6])
        decks, opening = int(match[3]), game.opening_cards
        Composition.of_shoe(game, decks, player + dealer)
        if (
            stakes_fault(game, stakes)
            or not opening <= len(player) <= 3
            or len(dealer) != opening + game.dealer_draws(dealer[:opening])
        ):
            raise InputError(f"Round {match[1]} is not one that {game.name} can deal.")
        return cls(int(match[1]), game, decks, stakes, player, dealer, int(match[7]), int(match[8]))


def stakes_fault(game: Game, stakes: Stakes, *, complete: bool = True) -> str | None:
    """Why these stakes break the limits, if they do. Chips still being placed are not complete."""
    for key, cents in stakes.items():
        bet = game.bet.get(key)
        if bet is None:
            return f"{game.name} has no bet called {quote(key)}."
        if cents <= 0 or cents % DOLLAR:
            return "Bets are in whole dollars."
        if cents > bet.maximum:
            if bet.minimum == bet.maximum:
                return f"{bet.name} is exactly ${bet.maximum // DOLLAR}."
            return f"The {bet.name} limit is ${bet.maximum // DOLLAR}."
    main = game.main_bet
    if not complete or stakes.get(main.key, 0) >= main.minimum:
        return None
    least = f"${main.minimum // DOLLAR}"
    if main.key in stakes:
        return f"The {main.name} minimum is {least}."
    if stakes:
        return f"A side bet needs the {main.name} bet: at least {least}."
    return f"Place a bet on {main.name} first: at least {least}."
