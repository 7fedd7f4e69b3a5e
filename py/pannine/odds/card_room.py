"""What a round costs where each hand has a fee, and what holding the bank is worth."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from pannine.odds.tally import BetOdds
from pannine.rules.bets import Stakes


class RoundCost(NamedTuple):
    """The expected cost of one round to the seat that bets. Amounts are cents."""

    staked: int
    on_stakes: Fraction  # the expected loss, which is negative where the bets favour the player
    fee: int

    @classmethod
    def of(cls, odds: Mapping[str, BetOdds], stakes: Stakes, fee: int) -> "RoundCost":
        """The cost of these stakes at these odds. A round with no stake pays no fee."""
        loss = sum((odds[key].edge * cents for key, cents in stakes.items()), Fraction(0))
        staked = sum(stakes.values())
        return cls(staked, loss, fee if staked else 0)

    @property
    def total(self) -> Fraction:
        """The expected loss on the stakes, plus the fee."""
        return self.on_stakes + self.fee

    @property
    def share(self) -> Fraction:
        """The total as a share of the stakes, to set beside a house edge."""
        return self.total / (self.staked or 1)

    def bank_value(self, bank_fee: int) -> Fraction:
        """What a player expects to win by banking these stakes, after the bank's fee."""
        return self.on_stakes - bank_fee

    def bank_break_even(self, bank_fee: int) -> Fraction | None:
        """The total of such stakes that just repays the bank's fee; None if they have no edge."""
        return bank_fee * self.staked / self.on_stakes if self.on_stakes > 0 else None
