"""Frequencies and means found from trials, each with its confidence interval."""

from math import atan, cos, floor, fsum, inf, log10, pi, sin, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple, Self

from dogfight_nb.common.errors import BadOption, quoted

from .outcomes import as_outcome, is_number

USUAL_CONFIDENCE = 0.95
_MANY_DEGREES = 100  # From here, a short series gives Student's t to seven figures.


def read_confidence(confidence: Any) -> float:
    """Check a user's confidence level, which is a share between 0 and 1."""
    if not (is_number(as_outcome(confidence)) and 0 < confidence < 1):
        raise BadOption(
            f"The confidence cannot be {quoted(confidence)}. "
            "Give a share between 0 and 1, such as 0.99."
        )
    return float(confidence)


def _normal_critical_value(confidence: float) -> float:
    """Return how many standard deviations each side of the mean hold that share of a normal."""
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def _share_of_t_within(distance: float, degrees_of_freedom: int) -> float:
    """Return the share of Student's t distribution near 0, which is a finite series."""
    angle = atan(distance / sqrt(degrees_of_freedom))
    is_odd = degrees_of_freedom % 2
    series = 0.0
    term = cos(angle) ** is_odd
    for power in range(is_odd, degrees_of_freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * series) * 2 / pi if is_odd else sin(angle) * series


def t_critical_value(confidence: float, degrees_of_freedom: int) -> float:
    """Return the two-sided critical value of Student's t distribution."""
    z = _normal_critical_value(confidence)
    if degrees_of_freedom >= _MANY_DEGREES:
        terms = (
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        )
        return z + fsum(term / degrees_of_freedom**power for power, term in enumerate(terms, 1))
    low, high = z, 1 / (1 - confidence)
    for _ in range(45):  # Bisection, on a logarithmic scale.
        middle = sqrt(low * high)
        if _share_of_t_within(middle, degrees_of_freedom) < confidence:
            low = middle
        else:
            high = middle
    return high


def wilson(hits: float, trials: int, confidence: float = USUAL_CONFIDENCE) -> tuple[float, float]:
    """Return the Wilson score interval. Unlike p ± 2 SE, it holds for ten trials or no hits."""
    if not trials:
        return 0.0, 1.0
    z = _normal_critical_value(confidence)
    centre = (hits + z**2 / 2) / (trials + z**2)
    margin = z * sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    return centre - margin if hits else 0.0, centre + margin if hits < trials else 1.0


def _decimal_places(width: float) -> int:
    """Return enough decimal places to tell the ends of an interval from its middle."""
    return max(1, -floor(log10(width / 3))) if 0 < width < inf else 1


class _Counts(NamedTuple):
    hits: int
    trials: int


class Estimate(_Counts):
    """How often an event happened: `hits` out of `trials`, with an interval for its chance."""

    confidence = USUAL_CONFIDENCE
    method = "Wilson"

    def at(self, confidence: float) -> Self:
        """Return the same estimate with another confidence level.

        Args:
            confidence: A share between 0 and 1, such as 0.99.
        """
        changed = type(self)(*self)
        changed.confidence = read_confidence(confidence)
        return changed

    @property
    def value(self) -> float:
        """The relative frequency."""
        return self.hits / self.trials if self.trials else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The low and high ends of Wilson's confidence interval."""
        return wilson(self.hits, self.trials, self.confidence)

    @property
    def places(self) -> int:
        """The decimal places that its percentage needs: more for a rare or nearly sure event."""
        low, high = self.interval
        return _decimal_places(100 * (high - low)) if high < 0.01 or low > 0.99 else 1

    def __repr__(self) -> str:
        if not self.trials:
            return "no estimate (there are no trials)"
        value, low, high = (f"{share:.{self.places}%}" for share in (self.value, *self.interval))
        interval = f"{100 * self.confidence:g}% interval {low} to {high}"
        return f"estimated {value} ({interval}, {self.method})"


class Mean(float):
    """The mean of some trials: a number, with an `interval` for the true mean and its `method`."""

    interval = (-inf, inf)
    confidence = USUAL_CONFIDENCE
    trials = 1
    method = "from one trial"

    @classmethod
    def of(
        cls, value: float, sd: float, trials: int, confidence: float, skewness: float = 0
    ) -> Self:
        """Make a mean with Student's interval, from a sample's summary statistics."""
        mean = cls(value)
        mean.trials = trials
        mean.confidence = read_confidence(confidence)
        if trials > 1 and not sd:
            mean.method = "no interval, since every trial gave the same result"
        elif trials > 1:
            margin = t_critical_value(mean.confidence, trials - 1) * sd / sqrt(trials)
            mean.interval = value - margin, value + margin
            mean.method = "Student's t"
            if trials <= 25 * skewness**2:  # Cochran's rule of thumb.
                mean.method += ", which is only rough for so few trials of such skewed results"
        return mean

    @classmethod
    def of_frequency(cls, estimate: Estimate) -> Self:
        """Make the mean of results that are True or False, which is a relative frequency."""
        mean = cls(estimate.value)
        mean.trials = estimate.trials
        mean.confidence = estimate.confidence
        mean.interval = estimate.interval
        mean.method = estimate.method
        return mean

    @property
    def value(self) -> float:
        """The mean as a plain number."""
        return float(self)

    def __repr__(self) -> str:
        width = self.interval[1] - self.interval[0]
        if width == inf:
            return f"estimated {self.value:g} ({self.method})"
        places = max(2, _decimal_places(width))
        value, low, high = (f"{number:.{places}f}" for number in (self.value, *self.interval))
        interval = f"{100 * self.confidence:g}% interval {low} to {high}"
        return f"estimated {value} ({interval}, {self.method})"
