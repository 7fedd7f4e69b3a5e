"""95% confidence intervals for what is estimated by sampling."""

from dataclasses import dataclass
from math import inf, sqrt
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


def spanning(value: float, *others: float) -> Estimate:
    """A figure, with an interval that reaches what it would be at the ends of other intervals."""
    return {"value": value, "low": min((value, *others)), "high": max((value, *others))}


def proportion(share: float, trials: int) -> Estimate:
    """Wilson's interval, which stays honest about an event that was never seen."""
    weight = Z95**2 / trials
    middle = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * max(0, share * (1 - share)) + weight**2 / 4) / (1 + weight)
    return {"value": share, "low": max(0, middle - margin), "high": min(1, middle + margin)}


@dataclass
class Ratio:
    """One total over another, both summed over independent samples.

    Rounds of one shoe go well or badly together, so where shoes are dealt a sample is a shoe.
    """

    samples: int = 0
    top: float = 0
    bottom: float = 0
    _top_squares: float = 0
    _products: float = 0
    _bottom_squares: float = 0

    def add(self, top: float, bottom: float) -> None:
        """Take in one sample's totals."""
        self.samples += 1
        self.top += top
        self.bottom += bottom
        self._top_squares += top * top
        self._products += top * bottom
        self._bottom_squares += bottom * bottom

    def estimate(self) -> Estimate:
        """The ratio with its interval, by the delta method. It needs two samples."""
        ratio = self.top / self.bottom
        residuals = self._top_squares - 2 * ratio * self._products + ratio**2 * self._bottom_squares
        return around(
            ratio, sqrt(max(0, residuals) * self.samples / (self.samples - 1)) / self.bottom
        )


def standard_error_of(estimate: Estimate) -> float:
    """The standard error of a nearly normal estimate, whose lower end may be cut off."""
    return (estimate["high"] - estimate["value"]) / Z95


def clamped(estimate: Estimate, least: float, most: float = inf) -> Estimate:
    """An estimate of something that cannot lie outside these limits."""
    value, low, high = (min(most, max(least, estimate[end])) for end in ("value", "low", "high"))
    return {"value": value, "low": low, "high": high}
