"""Histogram bins, and round numbers for axes.

Every bin holds the same number of possible outcomes, or a smooth distribution would look jagged.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count, pairwise
from math import ceil, floor, gcd, lcm, log10
from typing import Any, Self, TypeAlias

from dogfight_nb.probability.outcomes import Outcome, as_fraction, is_number

Weight: TypeAlias = Any  # how likely an outcome is: a count, a Fraction or a float

_SLIVER = Fraction(1, 2000)  # of the weight, which may lie beyond the bins at each end
_ALWAYS_WHOLE = 30  # possible outcomes in a row, which are drawn however unlikely
_LARGEST = 10**15  # Beyond this, floats cannot tell neighbours apart.
_FINE = 1000  # With this many possible outcomes to a bin, one more or less cannot be seen.


def are_numbers(outcomes: Iterable[Outcome]) -> bool:
    """Tell whether all the outcomes can be drawn on a number line."""
    return all(is_number(n) and not isinstance(n, bool) and abs(n) < _LARGEST for n in outcomes)


def round_up(size: Fraction | float) -> Fraction:
    """Round up to the next number in the series …, 0.5, 1, 2, 5, 10, 20, …"""
    exact = as_fraction(size)
    power = Fraction(10) ** floor(log10(exact.numerator) - log10(exact.denominator))
    return next(power * digit for digit in (1, 2, 5, 10, 20) if power * digit >= exact)


def ticks(low: Fraction | float, high: Fraction | float, most: int) -> list[Fraction]:
    """Choose round numbers for an axis, with at most `most` gaps between them."""
    gap = round_up((high - low) / most)
    return [gap * multiple for multiple in range(ceil(low / gap), floor(high / gap) + 1)]


def short(number: Fraction, apart: Fraction) -> str:
    """Write a number with just enough decimal places to tell it from one `apart` away."""
    places = 0
    while (number * 10**places).denominator > 1 and apart * 10**places < 3:
        places += 1
    return (f"{float(number):.{places}f}" if places else str(round(number))).replace("-", "−")


@dataclass(frozen=True)
class Bins:
    """A row of bins of equal width.

    Attributes:
        low: The least outcome in the first bin.
        width: How wide each bin is.
        count: How many bins there are.
        step: How far apart the possible outcomes are, or 0 if they are too close to matter.
    """

    low: Fraction
    width: Fraction
    count: int
    step: Fraction

    @classmethod
    def of(cls, weights: Mapping[Outcome, Weight], most: int) -> Self:
        """Choose up to about `most` bins. A symmetric distribution gets symmetric bins."""
        pairs = sorted((as_fraction(outcome), weight) for outcome, weight in weights.items())
        values = [value for value, _ in pairs]
        shares = [weight for _, weight in pairs]
        gaps = [later - earlier for earlier, later in pairwise(values)]
        step = _common_step(gaps)
        low = values[0]
        high = values[-1]
        if high - low >= min(most, _ALWAYS_WHOLE) * step:
            low, high = values[_slivers(shares)], values[-1 - _slivers(shares[::-1])]
        if high - low < most * step:  # Each possible outcome gets its own bin.
            return cls(low, step, int((high - low) / step) + 1, step)
        width = round_up((high - low) / most)
        if width > _FINE * step:
            low = width * floor(low / width)
            step = Fraction(0)
        elif gaps == gaps[::-1] and shares == shares[::-1]:
            points = int((high - low) / step) + 1
            # The outcomes that pad the bins out must be even in number, half at each end.
            size = ceil(Fraction(points, most)) | points % 2
            spare = next(extra for extra in count(0, 2) if (points + extra) % size == 0)
            width = size * step
            low = low - spare // 2 * step
        else:
            width = step * ceil(width / step)
            low -= step * floor(low % width / step)
        return cls(low, width, floor((high - low) / width) + 1, step)

    def place(self, outcome: Outcome) -> int:
        """Return an outcome's bin, which is -1 below them all and `count` above."""
        return max(-1, min(self.count, floor((as_fraction(outcome) - self.low) / self.width)))

    def totals(self, weights: Mapping[Outcome, int]) -> dict[int, int]:
        """Add up the weights in each bin, and beyond each end."""
        totals = dict.fromkeys(range(-1, self.count + 1), 0)
        for outcome, weight in weights.items():
            totals[self.place(outcome)] += weight
        return totals

    def edge(self, place: int) -> Fraction:
        """Return where a bin's column begins, so that it is centred on its outcomes."""
        return self.low + place * self.width - self.step / 2

    def name(self, place: int) -> str:
        """Name a bin by the outcomes in it, such as "10 to 14"."""
        start = self.low + place * self.width
        first, last, following = (
            short(number, self.step or self.width)
            for number in (start, start + self.width - self.step, start + self.width)
        )
        if place < 0:
            return f"under {following}"
        if place == self.count:
            return f"{first} or more"
        if self.step == self.width:
            return first
        return f"{first} to {last}" if self.step else f"{first} to <{following}"


def _common_step(gaps: Iterable[Fraction]) -> Fraction:
    step = Fraction(0)
    for gap in gaps:
        step = Fraction(gcd(step.numerator, gap.numerator), lcm(step.denominator, gap.denominator))
        if step.denominator > 10**30:  # There is no pattern, and the digits would only mount up.
            break
    return step or Fraction(1)


def _slivers(shares: Sequence[Weight]) -> int:
    """Count the outcomes at the start that are together too unlikely to see."""
    unseen = _SLIVER * sum(shares)
    return next(place for place, so_far in enumerate(accumulate(shares)) if so_far > unseen)
