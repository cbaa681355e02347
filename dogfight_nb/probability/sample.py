"""Probabilities found by counting trials. An estimate always comes with its interval."""

from math import sqrt
from typing import Any, NamedTuple

from dogfight_nb.common.display import data_frame, html

from .distribution import as_test

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


def wilson(hits: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval. Unlike p ± 2 SE, it holds up for ten trials or no hits."""
    if not trials:
        return 0.0, 1.0
    centre = hits + _Z**2 / 2
    reach = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    low, high = ((centre + side) / (trials + _Z**2) for side in (-reach, reach))
    return low if hits else 0.0, high if hits < trials else 1.0


class Estimate(NamedTuple):
    hits: int
    trials: int

    @property
    def value(self) -> float:
        return self.hits / self.trials if self.trials else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.hits, self.trials)

    def __repr__(self) -> str:
        low, high = self.interval
        return f"estimated {self.value:.1%} (95% interval {low:.1%} to {high:.1%})"


class Sample(dict[Any, int]):
    """How often each outcome came up."""

    @property
    def trials(self) -> int:
        return sum(self.values())

    def estimate(self, event: Any) -> Estimate:
        """The frequency of an outcome, or of the outcomes that a function accepts."""
        happens = as_test(event, self)
        return Estimate(sum(count for each, count in self.items() if happens(each)), self.trials)

    def to_frame(self) -> Any:
        """A pandas table, with the 95% interval of each frequency."""
        trials = self.trials
        intervals = [wilson(count, trials) for count in self.values()]
        return data_frame(
            {
                "outcome": list(self),
                "count": list(self.values()),
                "estimated": [count / trials for count in self.values()],
                "low": [low for low, _ in intervals],
                "high": [high for _, high in intervals],
            }
        )

    def _repr_html_(self) -> str:
        return html("sample", self)
