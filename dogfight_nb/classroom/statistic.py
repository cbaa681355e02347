"""The one number that each pupil makes of their trials, and that the class predicts."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.drawing.charts import exact_words, tenths
from dogfight_nb.drawing.numbers import exact_number_words, number_words
from dogfight_nb.framework.answers import Reading, UnreadableAnswer, read_answer, read_prediction
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.outcomes import Outcome, as_fraction

from .analysis import Analysis
from .event import CountedEvent
from .result_codes import LARGEST_PREDICTION

LARGEST_OUTCOME = 50_000  # so that a total of 100 trials fits a result code


class Statistic(StrEnum):
    """Each gives a trial a score, and then adds the scores up or takes their mean."""

    PROPORTION = "proportion"  # of the trials in which the event happened
    MEAN = "mean"
    TOTAL = "total"

    @property
    def is_of_numbers(self) -> bool:
        """Whether it uses the outcomes themselves, and so has no event."""
        return self is not Statistic.PROPORTION

    def score(self, outcome: Outcome, event: CountedEvent) -> Fraction:
        """Return what one trial adds: its outcome, or for a proportion 1 or 0."""
        return as_fraction(outcome) if self.is_of_numbers else Fraction(outcome in event)

    def total(self, outcomes: Iterable[Outcome], event: CountedEvent) -> Fraction:
        """Return the sum of some trials' scores."""
        return sum((self.score(outcome, event) for outcome in outcomes), Fraction(0))

    def from_total(self, total: Fraction, trials: int) -> Fraction:
        """Return the statistic of some trials, from the sum of their scores."""
        return total if self is Statistic.TOTAL else total / trials

    def chances_of_scores(self, exact: Distribution, event: CountedEvent) -> dict[Fraction, float]:
        """Return the chance of each score in one trial."""
        chances: dict[Fraction, float] = {}
        for outcome, ways in exact.ways.items():
            score = self.score(outcome, event)
            chances[score] = chances.get(score, 0) + ways / exact.total
        return chances

    def can_be(self, prediction: Fraction) -> bool:
        """Whether a prediction is within the limits."""
        return abs(prediction) <= LARGEST_PREDICTION if self.is_of_numbers else 0 <= prediction <= 1

    def read_prediction(self, typed: str) -> Reading:
        """Read what a pupil predicts, or raise `UnreadableAnswer`."""
        reading = read_answer(typed) if self.is_of_numbers else read_prediction(typed)
        if not self.can_be(reading.value):
            raise UnreadableAnswer(f"That is too large. Give at most {LARGEST_PREDICTION:,}.")
        return reading

    @property
    def heading(self) -> str:
        """The heading of a spreadsheet's column of predictions."""
        return f"predicted {self if self.is_of_numbers else 'percent'}"

    def cell(self, prediction: Fraction | None) -> float | str:
        """Return a prediction for that column."""
        if prediction is None:
            return ""
        return float(prediction) if self.is_of_numbers else round(100 * float(prediction), 1)

    def words(self, value: Fraction) -> str:
        """Write a prediction or a result, such as "66.7%" or "3.45"."""
        return number_words(value) if self.is_of_numbers else tenths(value)

    def exact_words(self, value: Fraction) -> str:
        """Write an exact answer, such as "2/3 ≈ 66.7%" or "7/3 ≈ 2.333".

        If the value leaves out a tail, `tail_note` has the words for that.
        """
        return exact_number_words(value) if self.is_of_numbers else exact_words(Fraction(value))


def statistics_for(analysis: Analysis) -> list[Statistic]:
    """Return those that an experiment allows. Only numbers have a mean and a total."""
    outcomes = analysis.outcomes
    if are_numbers(outcomes) and max(map(abs, outcomes)) <= LARGEST_OUTCOME:
        return list(Statistic)
    return [Statistic.PROPORTION]


def read_statistic(analysis: Analysis, given: object) -> Statistic:
    """Check the name of a statistic, and that the experiment allows it."""
    if not isinstance(given, str) or given not in list(Statistic):
        choices = listed(map(quoted, Statistic))
        raise BadOption(f"There is no statistic {quoted(given)}. Choose {choices}.")
    if given not in statistics_for(analysis):
        raise BadOption(
            f"A {given} needs outcomes that are all numbers, of at most {LARGEST_OUTCOME:,}."
        )
    return Statistic(given)
