"""95% confidence intervals for what is estimated by dealing."""

from dataclasses import dataclass
from math import sqrt
from typing import TypedDict

# 95% of a normal curve lies within this many standard deviations of its middle.
Z95 = 1.959964


class Estimate(TypedDict):
    """A figure and its interval. An exact figure is its own `low` and `high`."""

    value: float
    low: float
    high: float


def around(value: float, standard_error: float = 0) -> Estimate:
    """The interval of an estimate that is close to normal."""
    margin = Z95 * standard_error
    return {"value": value, "low": value - margin, "high": value + margin}


def proportion(share: float, trials: int) -> Estimate:
    """Wilson's interval, which stays honest about an event that was never seen."""
    weight = Z95**2 / trials
    middle = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * max(0, share * (1 - share)) + weight**2 / 4) / (1 + weight)
    return {"value": share, "low": max(0, middle - margin), "high": min(1, middle + margin)}


@dataclass
class Ratio:
    """One total over another, both summed over independent shoes.

    Rounds of one shoe go well or badly together, so the shoe is the unit of sampling.
    """

    shoes: int = 0
    top: float = 0
    bottom: float = 0
    _top_squares: float = 0
    _products: float = 0
    _bottom_squares: float = 0

    def add(self, top: float, bottom: float) -> None:
        """Take in one shoe's totals."""
        self.shoes += 1
        self.top += top
        self.bottom += bottom
        self._top_squares += top * top
        self._products += top * bottom
        self._bottom_squares += bottom * bottom

    def estimate(self) -> Estimate:
        """By the delta method. It needs two shoes, and a bottom total above zero."""
        ratio = self.top / self.bottom
        residuals = self._top_squares - 2 * ratio * self._products + ratio**2 * self._bottom_squares
        return around(ratio, sqrt(max(0, residuals) * self.shoes / (self.shoes - 1)) / self.bottom)
