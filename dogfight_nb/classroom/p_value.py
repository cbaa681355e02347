"""A one-tailed test of a class's result, with what is needed to draw it and to put it in words."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import fsum

from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.charts import tenths
from dogfight_nb.drawing.numbers import number_words
from dogfight_nb.probability.distribution import Distribution

from .event import CountedEvent
from .statistic import Statistic
from .totals import chances_of_totals

LEVEL = 0.05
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
        seen = number_words(self.seen, 6 if self.seen.denominator == 1 else 4)
        trials = counted(self.trials, self.noun)
        bound = f"{seen} or {'more' if is_upper else 'less'}"
        if not self.statistic.is_of_numbers:
            return f"a count of {bound} in {trials}"
        if self.trials == 1:
            return f"a result of {bound}"
        return f"a {self.statistic} of {bound} in {trials}"

    def figure(self, is_upper: bool) -> str:
        """Write the p-value, such as "p = 0.0197"."""
        p_value = self.p_value(is_upper)
        if p_value < _SMALLEST:
            return f"p < {_SMALLEST:f}"
        return f"p = {p_value:.3g}" if p_value >= 1e-3 else f"p = {p_value:.6f}"

    def meaning(self, is_upper: bool) -> str:
        """Say what the p-value is the chance of."""
        p_value = self.p_value(is_upper)
        if p_value < _SMALLEST:
            chance = "less than 1 in a million"
        elif p_value < 0.01:
            chance = f"about 1 in {number_words(float(f'{1 / p_value:.2g}'))}"
        else:
            chance = tenths(p_value)
        return f"If the rules are as stated, the chance of {self.tail_words(is_upper)} is {chance}."

    def verdict(self, is_upper: bool) -> str:
        """Say what follows at the 5% level."""
        if self.p_value(is_upper) <= LEVEL:
            return "That is unusual. At the 5% level, it is evidence against the stated rules."
        return "That is not unusual. At the 5% level, it is no evidence against the stated rules."
