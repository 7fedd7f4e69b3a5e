"""What the jackpot does to a progressive bet's return."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from pannine.odds.figures import decimal
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.money import DOLLAR

THOUSAND = 1000 * DOLLAR


def in_thousands(jackpot: int | Fraction, places: int = 5) -> str:
    """A jackpot of so many cents, in thousands of dollars: `2` or `5.03267`."""
    return decimal(Fraction(jackpot, THOUSAND), places).rstrip("0").rstrip(".")


@dataclass(frozen=True)
class JackpotOdds:
    """A progressive bet's return, as a straight line in the jackpot."""

    bet: Bet
    fixed_return: Fraction  # per unit staked, from every row but the jackpot
    probability: Fraction  # of the jackpot

    @classmethod
    def of(cls, priced: Mapping[str, BetOdds]) -> "JackpotOdds | None":
        """For the first progressive bet among these, if there is one."""
        for odds in priced.values():
            if (bet := odds.bet).progressive:
                fixed = sum(row.pay.cents_back(0) * odds.ways[row.key] for row in bet.rows)
                hits = sum(odds.ways[row.key] for row in bet.rows if row.pay.jackpot)
                return cls(bet, Fraction(fixed, DOLLAR * odds.total), Fraction(hits, odds.total))
        return None

    @property
    def per_thousand(self) -> Fraction:
        """What each $1,000 in the jackpot adds to the return."""
        return self.probability * THOUSAND / DOLLAR

    def return_at(self, jackpot: int | Fraction) -> Fraction:
        """The return per unit staked with the jackpot at so many cents."""
        return self.fixed_return + self.probability * jackpot / DOLLAR

    def break_even(self, other_cost: Fraction = Fraction(0)) -> Fraction | None:
        """The jackpot, in cents, that repays the stake and `other_cost` per unit staked.

        None when the jackpot cannot be dealt.
        """
        if not self.probability:
            return None
        return max(Fraction(0), (1 + other_cost - self.fixed_return) / self.probability * DOLLAR)

    def average_win(self, reset: int, contribution: int) -> Fraction | None:
        """The jackpot's long-run average when it is won, in cents."""
        return reset + contribution / self.probability if self.probability else None
