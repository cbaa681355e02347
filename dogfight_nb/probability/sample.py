"""The results of many trials, and the estimates that they give."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import sqrt
from os import PathLike
from typing import Any, Self

from dogfight_nb.common.display import data_frame
from dogfight_nb.common.errors import BadOption

from .distribution import Distribution
from .estimates import USUAL_CONFIDENCE, Estimate, Mean
from .events import Event, matching
from .fit import Alternative, Fit
from .outcomes import Outcome, as_fraction, require_numbers, spelt_as, tally


class Sample(dict[Outcome, int]):
    """How often each outcome came up. An outcome that never did has a count of 0.

    Examples:
        >>> sample = df.experiment("aces.roll").sample(1000, seed=1)
        >>> sample.trials, sample.quantile(0.5)
        (1000, 7)
    """

    @classmethod
    def of(cls, counts: Mapping[Outcome, int], order: Sequence[Outcome] = ()) -> Self:
        """Make a sample with its outcomes in order.

        Args:
            counts: How often each outcome came up.
            order: The order in which to list the outcomes. By default, numbers rise.
        """
        return cls(tally(counts.items(), order))

    def __missing__(self, outcome: Outcome) -> int:
        return self.get(spelt_as(outcome, self), 0)

    def _repr_html_(self) -> str:
        from dogfight_nb.drawing import displays

        return str(displays.sample(self))

    @property
    def trials(self) -> int:
        """The number of trials."""
        return sum(self.values())

    def given(self, event: Event) -> Self:
        """Return only the trials in which an event happened.

        Args:
            event: An outcome, a collection of them, or a function that accepts some.
        """
        outcomes = matching(event, self, all_known=False)
        return type(self)({outcome: self[outcome] for outcome in outcomes})

    def map(self, change: Callable[[Any], Hashable]) -> Self:
        """Return the same trials, counted another way.

        Args:
            change: Takes an outcome, and returns the new one.
        """
        return type(self)(tally((change(outcome), count) for outcome, count in self.items()))

    def estimate(self, event: Event, confidence: float = USUAL_CONFIDENCE) -> Estimate:
        """Return an event's relative frequency, with Wilson's interval for its chance.

        Args:
            event: An outcome, a collection of them, or a function that accepts some.
            confidence: The interval's confidence level.
        """
        return Estimate(self.given(event).trials, self.trials).at(confidence)

    def _require_trials(self, wanted: str, least: int) -> None:
        require_numbers(self, wanted)
        if self.trials < least:
            raise BadOption(f"{wanted} needs {least} or more trials, and there are {self.trials}.")

    def _average(self) -> Fraction:
        total = sum(as_fraction(outcome) * count for outcome, count in self.items())
        return Fraction(total, self.trials)

    def _sum_of_deviations(self, power: int) -> float:
        average = self._average()
        return sum(
            float(as_fraction(outcome) - average) ** power * count
            for outcome, count in self.items()
        )

    def mean(self, confidence: float = USUAL_CONFIDENCE) -> Mean:
        """Return the mean outcome, with an `interval` for the expected value.

        The interval is Student's, or Wilson's where the outcomes are True and False.

        Args:
            confidence: The interval's confidence level.
        """
        self._require_trials("A mean", 1)
        if all(type(outcome) is bool for outcome in self):
            return Mean.of_frequency(self.estimate(True, confidence))
        sd = self.sd() if self.trials > 1 else 0
        skewness = self._sum_of_deviations(3) / self.trials / sd**3 if sd**3 else 0
        return Mean.of(float(self._average()), sd, self.trials, confidence, skewness)

    def variance(self) -> float:
        """Return an estimate of the true variance, which divides by one less than the trials."""
        self._require_trials("A spread", 2)
        return self._sum_of_deviations(2) / (self.trials - 1)

    def sd(self) -> float:
        """Return an estimate of the standard deviation."""
        return sqrt(self.variance())

    def quantile(self, share: float) -> Any:
        """Return the least result that at least this share of the trials do not exceed.

        It is always a result that came up, as with NumPy's `method="inverted_cdf"`.

        Args:
            share: A number from 0 to 1. The median is at 0.5.
        """
        self._require_trials("A quantile", 1)
        return Distribution(self).quantile(share)

    def test(
        self,
        chances: Mapping[Outcome, Any],
        alternative: Alternative = "two-sided",
        event: Event = None,
    ) -> Fit:
        """Test whether these results could have come from a distribution.

        Args:
            chances: The distribution, or a weight for each outcome.
            alternative: "two-sided", "less" or "greater", as in `Distribution.test`.
            event: What to count, which makes it a binomial test.
        """
        expected = chances if isinstance(chances, Distribution) else Distribution(chances)
        return expected.test(self, alternative, event)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the chart as a picture.

        Args:
            path: A file name that ends in .svg.
        """
        from dogfight_nb.drawing import displays

        displays.save_picture(self, path)

    def plot(self, ax: Any = None) -> Any:
        """Draw the relative frequencies with matplotlib, and return the axes.

        Args:
            ax: The axes to draw on. By default, the current ones.
        """
        from dogfight_nb.drawing.plots import plot

        return plot(self, ax)

    def to_frame(self, confidence: float = USUAL_CONFIDENCE) -> Any:
        """Return a pandas table with a row for each outcome.

        Args:
            confidence: The confidence level of each frequency's interval.
        """
        trials = self.trials
        estimates = [Estimate(count, trials).at(confidence) for count in self.values()]
        return data_frame(
            {
                "outcome": list(self),
                "count": list(self.values()),
                "estimated": [estimate.value for estimate in estimates],
                "low": [estimate.interval[0] for estimate in estimates],
                "high": [estimate.interval[1] for estimate in estimates],
            }
        )
