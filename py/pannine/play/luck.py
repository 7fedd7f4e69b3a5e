"""The range of results that luck allows, from a run's mean, variance and extremes.

The stakes change from round to round, so the exact distribution is not kept. In its place stands
the beta distribution with the same mean and variance between the same extremes. It holds no
impossible result, leans as a long shot does, and tends to the normal curve as the rounds mount.
"""

from math import exp, lgamma, log, log1p, sqrt

_TAIL = 0.025
_Z95 = 1.959964
_NORMAL_FROM = 400  # for the smaller of the beta's two parameters
_FAR = 1_000  # standard deviations, beyond which the best case makes no difference
_CANTELLI = 7  # no distribution has 2.5% further than this many standard deviations above its mean
_HALVINGS = 22
_MOST_TERMS = 2_000


def likely_range(mean: float, variance: float, worst: float, best: float) -> tuple[float, float]:
    """The ends of the middle 95% of results that have this mean, variance and extremes."""
    deviation = sqrt(variance)
    span = min(best, mean + _FAR * deviation) - worst
    if not (deviation and 0 < mean - worst < span):
        return mean, mean
    centre, spread = (mean - worst) / span, deviation / span
    size = centre * (1 - centre) / spread**2 - 1
    if size < 1e-6:  # all the weight is at the two extremes
        low, high = float(centre > 1 - _TAIL), float(centre >= _TAIL)
    elif min(centre, 1 - centre) * size >= _NORMAL_FROM:
        low, high = centre - _Z95 * spread, centre + _Z95 * spread
    else:
        shape, top = (centre * size, (1 - centre) * size), min(1, centre + _CANTELLI * spread)
        low, high = _quantile(_TAIL, *shape, top), _quantile(1 - _TAIL, *shape, top)
    return worst + low * span, worst + high * span


def _quantile(share: float, a: float, b: float, top: float) -> float:
    low, high = 0.0, top
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _below(middle, a, b) < share else (low, middle)
    return (low + high) / 2


def _below(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, by its hypergeometric series."""
    if x > (a + 1) / (a + b + 2) and x > 0.5:
        return 1 - _below(1 - x, b, a)
    term = total = 1.0
    for n in range(_MOST_TERMS):
        term *= x * (a + b + n) / (a + 1 + n)
        total += term
        if term < 1e-7 * total:
            break
    scale = lgamma(a + b) - lgamma(a + 1) - lgamma(b) + a * log(x) + b * log1p(-x)
    return exp(scale + log(total))
