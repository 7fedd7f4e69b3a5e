"""What the meter does to a progressive bet's return."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from pannine.odds.figures import decimal, percent, plural
from pannine.odds.tally import BetOdds
from pannine.rules.ez9 import EZ9, TRIPLE_MATCH
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR

# The published formula's two constants: the only figures that are quoted and not counted.
FORMULA_BASE = Fraction("0.8047")
FORMULA_PER_THOUSAND = Fraction("0.0165")
FORMULA_TERMS = f"{percent(FORMULA_BASE)} + {percent(FORMULA_PER_THOUSAND)} × "


def formula_return(jackpot: int) -> Fraction:
    """Triple Match's return by the published formula, with the meter at `jackpot` cents."""
    return FORMULA_BASE + FORMULA_PER_THOUSAND * Fraction(jackpot, 1000 * DOLLAR)


def in_thousands(jackpot: int | Fraction) -> str:
    """A meter of `jackpot` cents as it follows FORMULA_TERMS: `2` or `5.03267`."""
    return decimal(Fraction(jackpot, 1000 * DOLLAR), 5).rstrip("0").rstrip(".")


def formula_caveat(game: Game, decks: int, cards_gone: int) -> str | None:
    """Why the published formula does not hold here, if it does not."""
    if game.bet[TRIPLE_MATCH.key] != TRIPLE_MATCH:
        reason = "this table has other pays"
    elif decks != EZ9.default_decks:
        reason = f"this shoe has {plural(decks, 'deck')}"
    elif cards_gone:
        reason = f"{cards_gone} card{' is' if cards_gone == 1 else 's are'} gone"
    else:
        return None
    return (
        f"The formula does not apply: it is for a full {EZ9.default_decks}-deck shoe "
        f"at the standard pays, and {reason}."
    )


@dataclass(frozen=True)
class JackpotOdds:
    """A progressive bet's return, as a straight line in the meter."""

    fixed_return: Fraction  # per unit staked, from every row but the jackpot
    probability: Fraction  # of the jackpot

    @classmethod
    def of(cls, priced: Mapping[str, BetOdds]) -> "JackpotOdds | None":
        """For the progressive bet among these, if there is one."""
        for odds in priced.values():
            if odds.bet.progressive:
                fixed = sum((row.returns or 0) * odds.ways[row.key] for row in odds.bet.rows)
                hits = sum(odds.ways[row.key] for row in odds.bet.rows if row.returns is None)
                return cls(Fraction(fixed, DOLLAR * odds.total), Fraction(hits, odds.total))
        return None

    def return_at(self, jackpot: int | Fraction) -> Fraction:
        """The return per unit staked with the meter at `jackpot` cents."""
        return self.fixed_return + self.probability * jackpot / DOLLAR

    def break_even(self, other_cost: Fraction = Fraction(0)) -> Fraction | None:
        """The meter, in cents, that repays the stake and `other_cost` per unit staked.

        None when the jackpot cannot be dealt.
        """
        if not self.probability:
            return None
        return max(Fraction(0), (1 + other_cost - self.fixed_return) / self.probability * DOLLAR)

    def average_win(self, reset: int, contribution: int) -> Fraction | None:
        """The meter's long-run average when it is won, in cents."""
        return reset + contribution / self.probability if self.probability else None
