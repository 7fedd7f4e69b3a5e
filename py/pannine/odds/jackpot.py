"""What the jackpot does to a progressive bet's return."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from pannine.odds.figures import decimal
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.money import DOLLAR
from pannine.rules.pays import WHOLE, Pay

THOUSAND = 1000 * DOLLAR


def in_thousands(jackpot: int | Fraction, places: int = 5) -> str:
    """A jackpot of so many cents, in thousands of dollars: `2` or `5.03267`."""
    return decimal(Fraction(jackpot, THOUSAND), places).rstrip("0").rstrip(".")


@dataclass(frozen=True)
class JackpotOdds:
    """A progressive bet's return, as a straight line in the jackpot."""

    bet: Bet
    fixed_return: Fraction  # per unit staked, from every row but the jackpot's
    tiers: tuple[tuple[Pay, Fraction], ...]  # each row that pays from the jackpot, and its chance

    @classmethod
    def of(cls, priced: Mapping[str, BetOdds]) -> "JackpotOdds | None":
        """The line of the first progressive bet among these; None if there is none."""
        for odds in priced.values():
            if (bet := odds.bet).progressive:
                fixed = sum(row.pay.cents_back(0) * odds.ways[row.key] for row in bet.rows)
                rows = (row for row in bet.rows if row.pay.jackpot)
                tiers = tuple((row.pay, Fraction(odds.ways[row.key], odds.total)) for row in rows)
                return cls(bet, Fraction(fixed, DOLLAR * odds.total), tiers)
        return None

    @cached_property
    def probability(self) -> Fraction:
        """The chance of winning the jackpot, or any share of it."""
        return sum((chance for _, chance in self.tiers), Fraction(0))

    @cached_property
    def share_won(self) -> Fraction:
        """The share of the jackpot that a bet wins on average."""
        return sum((chance * pay.share / WHOLE for pay, chance in self.tiers), Fraction(0))

    @property
    def per_thousand(self) -> Fraction:
        """What each $1,000 in the jackpot adds to the return."""
        return self.share_won * THOUSAND / self.bet.maximum

    def return_at(self, jackpot: int | Fraction) -> Fraction:
        """The return per unit staked with the jackpot at so many cents.

        A share is rounded down to a cent where the jackpot is whole cents, as it is at the table.
        """
        won = self.share_won * jackpot
        if isinstance(jackpot, int):
            won = sum((chance * pay.prize(jackpot) for pay, chance in self.tiers), Fraction(0))
        return self.fixed_return + won / self.bet.maximum

    def break_even(self, other_cost: Fraction = Fraction(0)) -> Fraction | None:
        """The jackpot, in cents, that repays the stake and `other_cost` per unit staked.

        None when the jackpot cannot be dealt.
        """
        if not self.probability:
            return None
        short = 1 + other_cost - self.fixed_return
        return max(Fraction(0), short / self.share_won * self.bet.maximum)
