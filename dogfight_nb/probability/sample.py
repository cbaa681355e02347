"""Probabilities found by counting trials."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import sqrt
from os import PathLike
from typing import Any, Self

from dogfight_nb.common.display import data_frame, drawn, html, save_picture
from dogfight_nb.common.errors import BadOption

from .distribution import Distribution
from .estimates import USUAL_CONFIDENCE, Estimate, Mean
from .events import matching
from .fit import Fit
from .outcomes import as_fraction, require_numbers, spelt_as, tally


class Sample(dict[Any, int]):
    """How often each outcome came up."""

    @classmethod
    def of(cls, counts: Mapping[Any, int], order: Sequence[Any] = ()) -> Self:
        return cls(tally(counts.items(), order))

    def __missing__(self, outcome: Any) -> int:
        return self.get(spelt_as(outcome, self), 0)

    def _repr_html_(self) -> str:
        return html("sample", self)

    @property
    def trials(self) -> int:
        return sum(self.values())

    def given(self, event: Any) -> Self:
        """Only the trials in which an event happened."""
        return type(self)({each: self[each] for each in matching(event, self, all_known=False)})

    def map(self, change: Callable[[Any], Hashable]) -> Self:
        """The same trials, counted by `change(outcome)`."""
        return type(self)(tally((change(each), count) for each, count in self.items()))

    def estimate(self, event: Any, confidence: float = USUAL_CONFIDENCE) -> Estimate:
        """The frequency of an outcome, of a set of them, or of those that a function accepts."""
        return Estimate(self.given(event).trials, self.trials).at(confidence)

    def _average(self, wanted: str, least: int) -> Fraction:
        require_numbers(self, wanted)
        if self.trials < least:
            raise BadOption(f"{wanted} needs {least} or more trials, and there are {self.trials}.")
        return Fraction(sum(as_fraction(each) * count for each, count in self.items()), self.trials)

    def mean(self, confidence: float = USUAL_CONFIDENCE) -> Mean:
        """The average outcome, with an interval for the expected value."""
        average = float(self._average("A mean", 1))
        return Mean.of(average, self.sd() if self.trials > 1 else 0, self.trials, confidence)

    def variance(self) -> float:
        """Estimates the true variance, and so divides by one less than the trials."""
        average = float(self._average("A spread", 2))
        squares = sum((float(each) - average) ** 2 * count for each, count in self.items())
        return squares / (self.trials - 1)

    def sd(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance())

    def test(self, chances: Mapping[Any, Any]) -> Fit:
        """How well these counts fit a distribution."""
        return (chances if isinstance(chances, Distribution) else Distribution(chances)).test(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the chart as an SVG file."""
        save_picture(self, path)

    def plot(self, ax: Any = None) -> Any:
        """Draw on matplotlib's axes, and return them."""
        return drawn("plot", self, ax)

    def to_frame(self, confidence: float = USUAL_CONFIDENCE) -> Any:
        """A pandas table, with the interval of each frequency."""
        trials = self.trials
        estimates = [Estimate(count, trials).at(confidence) for count in self.values()]
        return data_frame(
            {
                "outcome": list(self),
                "count": list(self.values()),
                "estimated": [each.value for each in estimates],
                "low": [each.interval[0] for each in estimates],
                "high": [each.interval[1] for each in estimates],
            }
        )
