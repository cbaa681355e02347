"""A hypothesis test of a class's result, with what is needed to draw it and to put it in words."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import fsum

from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.charts import tenths
from dogfight_nb.drawing.numbers import number_words
from dogfight_nb.probability.distribution import Distribution

from .event import CountedEvent
from .statistic import Statistic
from .totals import chances_of_totals

LEVELS = (10, 5, 1)  # per cent
_ROUNDING = 1e-12  # A tail of exactly 5% must not miss that level by the rounding of its sum.
_SMALLEST = 1e-6  # Below this, a p-value is only said to be smaller.


@dataclass(frozen=True, eq=False)
class TailTest:
    """Asks how often chance alone gives a total as far out as the one that was seen.

    Attributes:
        exact: The distribution of one trial, if the rules are as stated.
        total: How often the event happened, or the sum of the outcomes.
        noun: The word for one trial.
    """

    exact: Distribution
    event: CountedEvent
    statistic: Statistic
    total: Fraction
    trials: int
    noun: str = "trial"

    def _shown(self, total: Fraction) -> Fraction:
        """A mean is shown as a mean. A proportion is shown as its count, as textbooks do."""
        return total / self.trials if self.statistic is Statistic.MEAN else total

    @property
    def seen(self) -> Fraction:
        """The result, as a count, a mean or a total."""
        return self._shown(self.total)

    @cached_property
    def chances(self) -> dict[Fraction, float] | None:
        """The chance of each result that could have been seen, or None if there are too many."""
        scores = self.statistic.chances_of_scores(self.exact, self.event)
        totals = chances_of_totals(scores, self.trials)
        return totals and {self._shown(total): chance for total, chance in totals.items()}

    @property
    def is_above_mean(self) -> bool:
        """Whether the result is at least as large as is expected."""
        scores = self.statistic.chances_of_scores(self.exact, self.event)
        return self.total >= self.trials * fsum(score * chance for score, chance in scores.items())

    def p_value(self, is_upper: bool) -> float:
        """Return the chance of a result this large or larger, or else this small or smaller."""
        assert self.chances
        side = 1 if is_upper else -1
        tail = (
            chance for result, chance in self.chances.items() if side * (result - self.seen) >= 0
        )
        return min(1.0, fsum(tail))

    def critical_value(self, is_upper: bool, level: float) -> Fraction | None:
        """Return where the largest tail with a chance of at most `level` begins, if any does."""
        assert self.chances
        inwards = sorted(self.chances, reverse=is_upper)
        tails = accumulate(self.chances[result] for result in inwards)
        rare = sum(tail <= level + _ROUNDING for tail in tails)
        return inwards[rare - 1] if rare else None

    @property
    def measured(self) -> str:
        """What the result is a measure of, for an axis."""
        trials = counted(self.trials, self.noun)
        if not self.statistic.is_of_numbers:
            return f"Times that it happens in {trials}"
        if self.trials == 1:
            return f"The result of one {self.noun}"
        return f"The {self.statistic} of {trials}"

    def tail_words(self, is_upper: bool) -> str:
        """Name the shaded results, such as "a mean of 3.2 or more in 30 trials"."""
        trials = counted(self.trials, self.noun)
        bound = _bound_words(self.seen, is_upper)
        if not self.statistic.is_of_numbers:
            return f"a count of {bound} in {trials}"
        if self.trials == 1:
            return f"a result of {bound}"
        return f"a {self.statistic} of {bound} in {trials}"


def _bound_words(result: Fraction, is_upper: bool) -> str:
    number = number_words(result, 6 if result.denominator == 1 else 4)
    return f"{number} or {'more' if is_upper else 'less'}"


@dataclass(frozen=True)
class Conclusion:
    """What follows from a test, once its tails and its significance level are chosen.

    A two-tailed test gives each tail half of the level, and so doubles the smaller tail for its
    p-value. That is the rule of school syllabuses.

    Attributes:
        tail: "lower", "upper" or "both".
        level: The significance level, as a percentage.
    """

    test: TailTest
    tail: str
    level: int

    @property
    def is_upper(self) -> bool:
        """Whether the tail that is added up runs from the result upwards."""
        if self.tail == "both":
            return self.test.p_value(True) <= self.test.p_value(False)
        return self.tail == "upper"

    @property
    def _sides(self) -> tuple[bool, ...]:
        return (False, True) if self.tail == "both" else (self.is_upper,)

    @property
    def p_value(self) -> float:
        return min(1.0, len(self._sides) * self.test.p_value(self.is_upper))

    @property
    def critical_region(self) -> list[tuple[Fraction, bool]]:
        """Where each significant tail begins, and whether it is the upper one."""
        share = self.level / 100 / len(self._sides)
        starts = ((self.test.critical_value(side, share), side) for side in self._sides)
        return [(start, side) for start, side in starts if start is not None]

    @property
    def critical_words(self) -> str:
        """Say which results would be significant."""
        if not self.critical_region:
            return f"No result is rare enough for the {self.level}% level."
        bounds = ", and ".join(_bound_words(*bound) for bound in self.critical_region)
        return f"The critical region is {bounds}."

    @property
    def figure(self) -> str:
        """The p-value in writing, such as "p = 0.0197"."""
        p_value = self.p_value
        if p_value < _SMALLEST:
            return f"p < {_SMALLEST:f}"
        return f"p = {p_value:.3g}" if p_value >= 1e-3 else f"p = {p_value:.6f}"

    @property
    def meaning(self) -> str:
        """Say what the p-value is the chance of."""
        tail = self.test.p_value(self.is_upper)
        if tail < _SMALLEST:
            chance = "less than 1 in a million"
        elif tail < 0.01:
            chance = f"about 1 in {number_words(float(f'{1 / tail:.2g}'))}"
        else:
            chance = tenths(tail)
        results = self.test.tail_words(self.is_upper)
        words = f"If the rules are as stated, the chance of {results} is {chance}."
        if self.tail == "both":
            words += f" Double it for two tails{', up to 1' if tail > 0.5 else ''}."
        return words

    @property
    def verdict(self) -> str:
        """Say whether the result is significant."""
        at_level = f"At the {self.level}% level"
        if self.p_value <= self.level / 100 + _ROUNDING:
            return f"{at_level}, that is significant: it is evidence against the stated rules."
        return f"{at_level}, that is not significant: chance alone could explain it."
