"""A probability distribution with exact chances."""

import operator
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import inf, lcm, sqrt
from os import PathLike
from typing import Any, NoReturn

from dogfight_nb.common.display import data_frame
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import whole_number

from .arithmetic import Operation, convolved, operated_on, tally_of_results
from .budget import Budget
from .events import Event, matching
from .fit import Alternative, Fit, fit
from .observations import Observations, read_counts, read_weights_by_outcome
from .outcomes import (
    Outcome,
    as_fraction,
    as_outcome,
    as_weights,
    is_number,
    require_numbers,
    spelt_as,
    tally,
)
from .sizes import power
from .tails import Bound, tail_words, with_tail, written

MOST_REPEATS = 1000


def read_trials(trials: object, most: int) -> int:
    """Check a user's number of trials against a limit."""
    try:
        return whole_number(trials, 0, most)
    except ValueError:
        raise BadOption(
            f"There cannot be {quoted(trials)} trials. Give a whole number from 0 to {most:,}."
        ) from None


def _read_weights(weights: Sequence[Any]) -> list[int | Fraction]:
    exact = as_weights(weights)
    if min(exact, default=0) < 0:
        raise BadOption(f"A weight cannot be {quoted(min(weights))}. Give 0 or more.")
    return exact


def _arithmetic(operation: Operation, reflected: bool = False) -> Operation:
    """Make an operator method, such as `__add__`, that treats its operands as independent."""

    def method(self: "Distribution", other: Any) -> Any:
        if not isinstance(other, Distribution):
            if not is_number(as_outcome(other)):
                return NotImplemented
            other = Distribution({other: 1})
        first, second = (other, self) if reflected else (self, other)
        require_numbers([*first, *second], "Arithmetic")
        try:
            ways = operated_on(first.ways, second.ways, operation)
        except ZeroDivisionError:
            raise BadOption(
                "That can divide by 0. Rule it out first, with .given(lambda x: x != 0)."
            ) from None
        assumption = " ".join(dict.fromkeys([first.assumption, second.assumption])).strip()
        return Distribution(ways, assumption, tail=1 - (1 - first.tail) * (1 - second.tail))

    return method


class Distribution(Mapping[Outcome, Fraction]):
    """A mapping from each possible outcome to its exact probability.

    Arithmetic treats two distributions as independent, so `die + die` is the total of two dice
    and `2 * die` is one die doubled. Wherever a method takes an event, give one outcome, any
    collection of them, or a function that accepts some.

    Args:
        weights: A weight for each outcome. Only their proportions matter.
        assumption: What the chances take for granted, in words.
        order: The order in which to list the outcomes. By default, numbers rise.
        tail: The chance of outcomes that are not listed. The weights share the rest.

    Attributes:
        ways: Each outcome's count before it is reduced, such as the 6 in 6 out of 36.
        total: What those counts are out of.
        tail: The chance of the very rare outcomes that were not worked out, or 0.
        assumption: What the chances take for granted.

    Examples:
        >>> die = df.Distribution(dict.fromkeys(range(1, 7), 1))
        >>> (die + die)[7]
        Fraction(1, 6)
        >>> (die + die).given(lambda total: total > 10)
        {11: 2/3, 12: 1/3}
    """

    def __init__(
        self,
        weights: Mapping[Outcome, Any],
        assumption: str = "",
        order: Sequence[Outcome] = (),
        tail: Fraction | float = 0,
    ) -> None:
        pairs = list(read_weights_by_outcome(weights))
        exact = _read_weights([weight for _, weight in pairs])
        shares = tally(zip((outcome for outcome, _ in pairs), exact, strict=True), order)  # type: ignore[type-var]
        self.tail = as_fraction(tail) if tail else Fraction(0)
        if not shares or not 0 <= self.tail < 1:
            raise BadOption("A distribution needs at least one outcome with a chance above 0.")
        whole = sum(shares.values()) / (1 - self.tail)
        scale = lcm(whole.denominator, *(share.denominator for share in shares.values()))
        self.ways: dict[Outcome, int] = {
            outcome: int(share * scale) for outcome, share in shares.items()
        }
        self.total = int(whole * scale)
        self.assumption = assumption

    def __getitem__(self, outcome: Outcome) -> Fraction:
        try:
            return self._chance(self.ways[spelt_as(outcome, self.ways)])
        except KeyError as error:
            note = "That is not a possible outcome"
            if self.tail:
                note += f", or is too rare to be listed: this {tail_words(self.tail)}"
            error.add_note(f"{note}. .probability(outcome) gives 0 for one that is not listed.")
            raise

    def _chance(self, ways: int) -> Fraction:
        return with_tail(Fraction(ways, self.total), self.tail)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        chances = ", ".join(f"{outcome!r}: {written(self[outcome])}" for outcome in self)
        return f"{{{chances}}}" + (f" ({tail_words(self.tail)})" if self.tail else "")

    def _repr_html_(self) -> str:
        from dogfight_nb.drawing import displays

        return str(displays.distribution(self))

    # Events

    def probability(self, event: Event) -> Fraction:
        """Return the chance of an event.

        Args:
            event: An outcome, a collection of them, or a function that accepts some.
        """
        return self._chance(sum(self.ways[outcome] for outcome in matching(event, self.ways)))

    def given(self, event: Event) -> "Distribution":
        """Return the conditional distribution, once an event is known to have happened.

        Args:
            event: An outcome, a collection of them, or a function that accepts some.
        """
        left = {outcome: self.ways[outcome] for outcome in matching(event, self.ways)}
        if not left:
            never = "holds of no outcome that was worked out" if self.tail else "can never hold"
            raise BadOption(
                f"That condition {never}. Give one that is true of {listed(map(quoted, self))}."
            )
        unknown = self.tail * self.total  # For all we know, the whole tail meets the condition.
        tail = unknown / (sum(left.values()) + unknown)
        return Distribution(left, self.assumption, list(left), tail)

    def map(self, change: Callable[[Any], Hashable]) -> "Distribution":
        """Return the distribution of a function of the outcome.

        Args:
            change: Takes an outcome, and returns the new one.
        """
        changed = tally_of_results([(change(outcome), ways) for outcome, ways in self.ways.items()])
        return Distribution(changed, self.assumption, tail=self.tail)

    # Numbers

    def _moment(self, order: int, wanted: str) -> Fraction:
        """Return the mean of a power of the outcomes, among those that are listed."""
        require_numbers(self, wanted)
        moment = sum(as_fraction(outcome) ** order * ways for outcome, ways in self.ways.items())
        return Fraction(moment, sum(self.ways.values()))

    def mean(self) -> Fraction:
        """Return the expected value.

        However small a tail is, its outcomes may be large enough to move the mean a long way. So
        with a tail the result is a bound, and says so when it is shown.
        """
        mean = self._moment(1, "A mean")
        if not self.tail:
            return mean
        if as_fraction(min(self.ways, key=self.ways.__getitem__)) >= mean:
            limit = min(self)
            bound = Bound("at least", f"no outcome is below {limit}")
        else:
            limit = max(self)
            bound = Bound("at most", f"no outcome is above {limit}")
        return with_tail(mean + self.tail * (as_fraction(limit) - mean), self.tail, bound)

    def variance(self) -> Fraction:
        """Return the expected squared distance from the mean. With a tail, it is a lower bound."""
        variance = self._moment(2, "A variance") - self._moment(1, "A variance") ** 2
        return with_tail((1 - self.tail) * variance, self.tail, Bound("at least"))

    def sd(self) -> float:
        """Return the standard deviation. With a tail, it is a lower bound."""
        return with_tail(sqrt(self.variance()), self.tail, Bound("at least"))

    def cdf(self, at_most: Any) -> Fraction:
        """Return the cumulative probability: the chance of a number or less.

        Args:
            at_most: The number.
        """
        require_numbers(self, "A cumulative chance")
        is_infinite = isinstance(at_most, float) and abs(at_most) == inf
        limit = at_most if is_infinite else as_fraction(at_most)
        return self.probability(lambda outcome: as_fraction(outcome) <= limit)

    def quantile(self, share: Any) -> Any:
        """Return the least outcome whose `cdf` reaches a share.

        Args:
            share: A number from 0 to 1. The median is at 0.5.

        Raises:
            BadOption: If the answer depends on the tail that was not worked out.
        """
        require_numbers(self, "A quantile")
        needed = as_fraction(share) * self.total
        if not 0 <= needed <= self.total:
            raise BadOption(f"There is no quantile at {quoted(share)}. Give a share from 0 to 1.")
        below = 0
        for outcome in sorted(self):
            if below + self.ways[outcome] >= needed:
                if self.tail and below + self.tail * self.total >= needed:
                    break  # The tail could bring a smaller outcome up to the share.
                return outcome
            below += self.ways[outcome]
        raise BadOption(
            f"The quantile at {quoted(share)} is unknown, because this {tail_words(self.tail)}. "
            "Give a slightly different share, or put a limit on the tries."
        )

    __add__ = _arithmetic(operator.add)
    __sub__ = _arithmetic(operator.sub)
    __mul__ = _arithmetic(operator.mul)
    __truediv__ = _arithmetic(operator.truediv)
    __floordiv__ = _arithmetic(operator.floordiv)
    __mod__ = _arithmetic(operator.mod)
    __pow__ = _arithmetic(power)
    __radd__ = _arithmetic(operator.add, reflected=True)
    __rsub__ = _arithmetic(operator.sub, reflected=True)
    __rmul__ = _arithmetic(operator.mul, reflected=True)
    __rtruediv__ = _arithmetic(operator.truediv, reflected=True)
    __rfloordiv__ = _arithmetic(operator.floordiv, reflected=True)
    __rmod__ = _arithmetic(operator.mod, reflected=True)
    __rpow__ = _arithmetic(power, reflected=True)
    __array_ufunc__ = None  # NumPy's numbers then leave the arithmetic to us.

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError(
            "A distribution has many outcomes, so it is not more or less than anything. Ask for "
            "a chance, as in die.probability(lambda x: x > 3). For two, use their difference."
        )

    __le__ = __gt__ = __ge__ = __lt__

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> "Distribution":
        require_numbers(self, "Arithmetic")
        return self.map(abs)

    # Many trials

    def count(self, event: Event, trials: int) -> "Distribution":
        """Return the binomial distribution of how often an event happens.

        Args:
            event: An outcome, a collection of them, or a function that accepts some.
            trials: The number of independent trials, up to 1,000.
        """
        trials = read_trials(trials, MOST_REPEATS)
        chance = Fraction(self.probability(event)) / (1 - self.tail)
        hit = chance.numerator
        miss = chance.denominator - chance.numerator
        budget = Budget()
        ways = {}
        orders = 1
        for hits in range(trials + 1):
            budget.spend((trials * chance.denominator.bit_length() // 30) ** 1.6 / 10)
            ways[hits] = orders * hit**hits * miss ** (trials - hits)
            orders = orders * (trials - hits) // (hits + 1)
        return Distribution(ways, self.assumption, tail=1 - (1 - self.tail) ** trials)

    def repeated(self, trials: int, combine: Operation = operator.add) -> "Distribution":
        """Return the distribution of the total of several independent trials.

        Args:
            trials: How many, up to 1,000.
            combine: What to do with two results in place of adding them, such as `max`.
        """
        if not (trials := read_trials(trials, MOST_REPEATS)):
            raise BadOption("There is nothing to combine in 0 trials. Give at least 1.")
        if combine is operator.add:
            require_numbers(self, "A sum", ", or use .count(outcome, trials)")
        budget = Budget()
        so_far = self.ways
        for _ in range(trials - 1):
            so_far = convolved(so_far, self.ways, combine, budget)
        return Distribution(so_far, self.assumption, tail=1 - (1 - self.tail) ** trials)

    def test(
        self, data: Observations, alternative: Alternative = "two-sided", event: Event = None
    ) -> Fit:
        """Test whether data could have come from this distribution.

        Args:
            data: Counts by outcome, or a list of results.
            alternative: "two-sided" asks whether the data differs in any way. "greater" and
                "less" are one-tailed. With two outcomes they count the larger number, True, or
                the first word. With more, they test the results' total.
            event: What to count instead, which makes it a binomial test.

        Returns:
            The `p_value`, with the `method` that found it.

        Examples:
            >>> coin = df.Distribution({"heads": 1, "tails": 1})
            >>> coin.test({"heads": 8, "tails": 2}, alternative="greater")
            p = 0.0547 (exact binomial test, one-tailed, greater: “heads” 8 or more times in 10)
        """
        return fit(data, self, self.tail, alternative, event)

    # Pictures and tables

    def chart(self, sample: Observations | None = None, normal: bool = False) -> Any:
        """Return a bar chart, to display or to `save` as SVG.

        Args:
            sample: Counts or results to draw over the exact chances.
            normal: Whether to draw the normal curve with the same mean and variance.
        """
        if normal:
            require_numbers(self, "A normal curve")
        from dogfight_nb.drawing import displays

        return displays.chart(self, None if sample is None else read_counts(sample, self), normal)

    def venn(
        self,
        events: Mapping[str, Any],
        find: str | None = None,
        given: str | None = None,
        *,
        out_of: int | None = None,
        blank: bool = False,
    ) -> Any:
        """Return a Venn diagram of two events, to display or to `save` as SVG.

        Args:
            events: Two events, each under its name. The first is A, and the second is B.
            find: What to shade and work out, such as "A and B", "A or B" or "not A".
            given: A condition to shrink the sample space to: "A", "B", "not A" or "not B".
                Here and in `find`, an event's name can stand for its letter.
            out_of: How many trials to count. By default, enough to make every count whole.
            blank: Whether to leave the figures out, for a pupil to fill in.

        Examples:
            >>> die = df.Distribution(dict.fromkeys(range(1, 7), 1))
            >>> die.venn({"even": [2, 4, 6], "high": lambda n: n > 3}, given="high")
            <Chart: Venn diagram>
        """
        from dogfight_nb.drawing import displays

        return displays.two_events("venn", self, events, find, given, out_of, blank)

    def frequency_tree(
        self,
        events: Mapping[str, Any],
        find: str | None = None,
        given: str | None = None,
        *,
        out_of: int | None = None,
        blank: bool = False,
    ) -> Any:
        """Return a frequency tree of two events, which splits by A and then by B.

        Args:
            events: Two events, each under its name. The first is A, and the second is B.
            find: What to shade and work out, such as "A and B", "A or B" or "not A".
            given: A condition to shrink the sample space to: "A", "B", "not A" or "not B".
                Here and in `find`, an event's name can stand for its letter.
            out_of: How many trials to count. By default, enough to make every count whole.
            blank: Whether to leave the figures out, for a pupil to fill in.
        """
        from dogfight_nb.drawing import displays

        return displays.two_events("frequency_tree", self, events, find, given, out_of, blank)

    def unit_square(
        self,
        events: Mapping[str, Any],
        find: str | None = None,
        given: str | None = None,
        *,
        out_of: int | None = None,
        blank: bool = False,
    ) -> Any:
        """Return a square in which each area is a probability, cut by A and then by B.

        Args:
            events: Two events, each under its name. The first is A, and the second is B.
            find: What to shade and work out, such as "A and B", "A or B" or "not A".
            given: A condition to shrink the sample space to: "A", "B", "not A" or "not B".
                Here and in `find`, an event's name can stand for its letter.
            out_of: How many trials to count. By default, enough to make every count whole.
            blank: Whether to leave the figures out, for a pupil to fill in.
        """
        from dogfight_nb.drawing import displays

        return displays.two_events("unit_square", self, events, find, given, out_of, blank)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the chart as a picture.

        Args:
            path: A file name that ends in .svg.
        """
        from dogfight_nb.drawing import displays

        displays.save_picture(self, path)

    def plot(self, ax: Any = None) -> Any:
        """Draw the chances with matplotlib, and return the axes.

        Args:
            ax: The axes to draw on. By default, the current ones.
        """
        from dogfight_nb.drawing.plots import plot

        return plot(self, ax)

    def to_frame(self) -> Any:
        """Return a pandas table with a row for each outcome."""
        columns: dict[str, list[Any]] = {
            "outcome": list(self),
            "ways": list(self.ways.values()),
            "out_of": [self.total] * len(self),
            "exact": [Fraction(chance) for chance in self.values()],
            "probability": [float(chance) for chance in self.values()],
        }
        if self.tail:
            columns["tail"] = [float(self.tail)] * len(self)
        return data_frame(columns)
