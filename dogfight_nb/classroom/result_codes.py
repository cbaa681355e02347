"""What one seat hands in after its trials, as a code that is short enough to copy by hand."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from . import codes

RULES_BITS = 4
CLASS_BITS = 12
_HEAD = (RULES_BITS, CLASS_BITS, 7, 1, 7)  # rules, class, seat, real dice, trials
_COUNT = (7, 7)  # hits, and the prediction in whole percent
_NO_PREDICTION = 127
_TOTAL = (28, 12)  # numerator and denominator
_PREDICTED = (24, 10)  # likewise, with a denominator of 0 for none
LARGEST_PREDICTION = 5_000_000


def _fitted(number: Fraction, widths: tuple[int, int]) -> Fraction:
    """Return the nearest fraction whose signed numerator and denominator fit these bits."""
    largest = (1 << widths[0] - 1) - 1
    number = max(Fraction(-largest), min(Fraction(largest), number))
    room = largest // max(1, ceil(abs(number)))
    return number.limit_denominator(min(room, (1 << widths[1]) - 1))


def _packed(number: Fraction, widths: tuple[int, int]) -> tuple[int, int]:
    return number.numerator + (1 << widths[0] - 1), number.denominator


def _unpacked(numerator: int, denominator: int, widths: tuple[int, int]) -> Fraction:
    return Fraction(numerator - (1 << widths[0] - 1), denominator)


class Result(NamedTuple):
    """One seat's trials with one kind of dice.

    Attributes:
        rules: A tag for the experiment and the event.
        group: A tag for the class.
        total: How often the event happened, or with `is_of_numbers` the sum of the outcomes.
    """

    rules: int
    group: int
    seat: int
    real: bool
    trials: int
    total: Fraction
    prediction: Fraction | None
    is_of_numbers: bool = False

    @property
    def code(self) -> str:
        """The code to hand in. A number that is too long for it is rounded."""
        head = self.rules, self.group, self.seat, self.real, self.trials
        if not self.is_of_numbers:
            percent = _NO_PREDICTION if self.prediction is None else round(100 * self.prediction)
            return codes.seal("R", _HEAD + _COUNT, (*head, int(self.total), percent))
        total = _packed(_fitted(self.total, _TOTAL), _TOTAL)
        predicted = 0, 0
        if self.prediction is not None:
            predicted = _packed(_fitted(self.prediction, _PREDICTED), _PREDICTED)
        return codes.seal("T", _HEAD + _TOTAL + _PREDICTED, (*head, *total, *predicted))

    @classmethod
    def read(cls, code: str) -> "Result":
        """Return the result in a code, or raise `BadOption`."""
        is_of_numbers = codes.kind_of(code) == "T"
        if is_of_numbers:
            values, tail = codes.unseal(code, "T", _HEAD + _TOTAL + _PREDICTED)
            total, prediction = _read_numbers(*values[len(_HEAD) :])
        else:
            values, tail = codes.unseal(code, "R", _HEAD + _COUNT)
            total, prediction = _read_count(*values[len(_HEAD) - 1 :])
        rules, group, seat, real, trials = values[: len(_HEAD)]
        if tail or not seat or not trials:
            raise codes.damaged()
        return cls(rules, group, seat, bool(real), trials, total, prediction, is_of_numbers)


def _read_count(trials: int, hits: int, percent: int) -> tuple[Fraction, Fraction | None]:
    if hits > trials or 100 < percent < _NO_PREDICTION:
        raise codes.damaged()
    return Fraction(hits), None if percent == _NO_PREDICTION else Fraction(percent, 100)


def _read_numbers(
    total_over: int, total_under: int, predicted_over: int, predicted_under: int
) -> tuple[Fraction, Fraction | None]:
    if not total_under:
        raise codes.damaged()
    total = _unpacked(total_over, total_under, _TOTAL)
    if not predicted_under:
        return total, None
    return total, _unpacked(predicted_over, predicted_under, _PREDICTED)
