"""A horizontal axis for numbers, and the columns of a distribution that stand on it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, Self

from dogfight_nb.probability.outcomes import Outcome

from .bins import Bins, Weight, short, ticks
from .charts import line, small_text
from .markup import Markup, join

_MOST_COLUMNS = 110


class NumberLine(NamedTuple):
    """The numbers from `low` to `high`, drawn from `left` to `right`."""

    low: float
    high: float
    left: float
    right: float

    @classmethod
    def covering(cls, numbers: Iterable[Fraction | float], left: float, right: float) -> Self:
        """Make an axis with room for all of these numbers, and a little to spare."""
        values = [float(number) for number in numbers] or [0.0, 10.0]
        low, high = min(values), max(values)
        margin = (high - low) / 25 or max(1.0, abs(low) / 10)
        return cls(low - margin, high + margin, left, right)

    def x(self, number: Fraction | float) -> float:
        """Return the place of a number."""
        share = (float(number) - self.low) / (self.high - self.low)
        return self.left + (self.right - self.left) * share

    def draw(self, y: float, whole: bool = False) -> Markup:
        """Draw the axis, with round numbers under it. With `whole`, they are whole numbers."""
        most = 10 if max(abs(self.low), abs(self.high)) < 1000 else 5
        marks = ticks(self.low, self.high, most)
        apart = marks[1] - marks[0] if marks[1:] else Fraction(1)
        labelled = (mark for mark in marks if mark.denominator == 1 or not whole)
        return join(
            line(self.left, y, self.right, y, "currentColor"),
            (
                (
                    line(self.x(mark), y, self.x(mark), y + 4, "currentColor"),
                    small_text(self.x(mark), y + 16, short(mark, apart)),
                )
                for mark in labelled
            ),
        )


class Columns(NamedTuple):
    """A distribution as columns of one width. Very unlikely numbers at the ends are left out."""

    bins: Bins
    shares: list[float]

    @classmethod
    def of(cls, weights: Mapping[Outcome, Weight], most: int = _MOST_COLUMNS) -> Self:
        """Gather numbers, each with its weight, into about `most` columns or fewer."""
        bins = Bins.of(weights, most)
        totals = bins.totals(weights)
        whole = sum(totals.values())
        return cls(bins, [totals[place] / whole for place in range(bins.count)])

    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        """Where the first column begins, and where the last one ends."""
        return self.bins.edge(0), self.bins.edge(self.bins.count)

    def outline(self, axis: NumberLine, bottom: float, scale: float) -> str:
        """Return a path round all the columns. A share of 1 would be `scale` high."""
        steps = "".join(
            f"V{bottom - scale * share:.1f}H{axis.x(self.bins.edge(place + 1)):.1f}"
            for place, share in enumerate(self.shares)
        )
        return f"M{axis.x(self.ends[0]):.1f} {bottom}{steps}V{bottom}"
