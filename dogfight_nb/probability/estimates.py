"""Frequencies and means found from trials. Each comes with its interval."""

from math import atan, cos, floor, fsum, inf, log10, pi, sin, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple, Self

from dogfight_nb.common.errors import BadOption, quoted

from .outcomes import as_outcome, is_number

USUAL_CONFIDENCE = 0.95
_MANY_DEGREES = 100  # From here, a short series gives Student's t to seven figures.


def read_confidence(confidence: Any) -> float:
    if not (is_number(as_outcome(confidence)) and 0 < confidence < 1):
        raise BadOption(
            f"The confidence cannot be {quoted(confidence)}. "
            "Give a share between 0 and 1, such as 0.99."
        )
    return float(confidence)


def _normal_reach(confidence: float) -> float:
    """How many standard deviations each side of the mean hold that share of a normal curve."""
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def _t_within(reach: float, freedom: int) -> float:
    """The share of Student's t within `reach` of 0, which is a finite series."""
    angle, odd = atan(reach / sqrt(freedom)), freedom % 2
    series, term = 0.0, cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * series) * 2 / pi if odd else sin(angle) * series


def t_reach(confidence: float, freedom: int) -> float:
    """The same as `_normal_reach`, when the spread is itself estimated."""
    z = _normal_reach(confidence)
    if freedom >= _MANY_DEGREES:
        terms = (
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        )
        return z + fsum(term / freedom**power for power, term in enumerate(terms, 1))
    low, high = z, 1 / (1 - confidence)
    for _ in range(45):
        middle = sqrt(low * high)
        low, high = (middle, high) if _t_within(middle, freedom) < confidence else (low, middle)
    return high


def wilson(hits: float, trials: int, confidence: float = USUAL_CONFIDENCE) -> tuple[float, float]:
    """The Wilson score interval. Unlike p ± 2 SE, it holds up for ten trials or no hits."""
    if not trials:
        return 0.0, 1.0
    z = _normal_reach(confidence)
    centre, reach = hits + z**2 / 2, z * sqrt(hits * (trials - hits) / trials + z**2 / 4)
    low, high = ((centre + side) / (trials + z**2) for side in (-reach, reach))
    return low if hits else 0.0, high if hits < trials else 1.0


def _places(width: float) -> int:
    """Enough decimal places to tell the ends of an interval from its middle."""
    return max(1, -floor(log10(width / 3))) if 0 < width < inf else 1


class _Counts(NamedTuple):
    hits: int
    trials: int


class Estimate(_Counts):
    """How often an event happened."""

    confidence = USUAL_CONFIDENCE

    def at(self, confidence: float) -> Self:
        changed = type(self)(*self)
        changed.confidence = read_confidence(confidence)
        return changed

    @property
    def value(self) -> float:
        return self.hits / self.trials if self.trials else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.hits, self.trials, self.confidence)

    @property
    def places(self) -> int:
        """Of a percentage: one, or more for an event that is very rare or nearly sure."""
        low, high = self.interval
        return _places(100 * (high - low)) if high < 0.01 or low > 0.99 else 1

    def __repr__(self) -> str:
        value, low, high = (f"{each:.{self.places}%}" for each in (self.value, *self.interval))
        return f"estimated {value} ({100 * self.confidence:g}% interval {low} to {high})"


class Mean(float):
    """The mean of some trials: a number, with Student's interval for the true mean."""

    interval = (-inf, inf)
    confidence = USUAL_CONFIDENCE
    trials = 1

    @classmethod
    def of(cls, value: float, sd: float, trials: int, confidence: float) -> Self:
        mean = cls(value)
        mean.trials, mean.confidence = trials, read_confidence(confidence)
        if trials > 1:
            reach = t_reach(mean.confidence, trials - 1) * sd / sqrt(trials)
            mean.interval = value - reach, value + reach
        return mean

    @property
    def value(self) -> float:
        return float(self)

    def __repr__(self) -> str:
        if self.trials < 2:
            return f"estimated {self.value:g} (from one trial)"
        places = max(2, _places(self.interval[1] - self.interval[0]))
        value, low, high = (f"{each:.{places}f}" for each in (self.value, *self.interval))
        return f"estimated {value} ({100 * self.confidence:g}% interval {low} to {high})"
