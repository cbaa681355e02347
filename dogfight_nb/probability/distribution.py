"""Exact probabilities."""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm, sqrt
from os import PathLike
from typing import Any, NoReturn

from dogfight_nb.common.display import data_frame, drawn, html, save_picture
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import whole_number

from .budget import Budget
from .events import matching
from .fit import Fit, fit, read_counts
from .outcomes import as_fraction, as_outcome, is_number, require_numbers, spelt_as, tally
from .tails import tail_words, with_tail, written

MOST_REPEATS = 1000

Operation = Callable[[Any, Any], Any]


def read_trials(trials: object, most: int) -> int:
    try:
        return whole_number(trials, 0, most)
    except ValueError:
        raise BadOption(
            f"There cannot be {quoted(trials)} trials. Give a whole number from 0 to {most:,}."
        ) from None


def _read_weight(weight: Any) -> int | Fraction:
    read = weight if type(weight) in (int, Fraction) else as_fraction(weight)
    if read < 0:
        raise BadOption(f"A weight cannot be {quoted(weight)}. Give 0 or more.")
    return read


def _paired(
    first: Mapping[Any, int], second: Mapping[Any, int], combine: Operation, budget: Budget
) -> dict[Any, int]:
    """The ways of each result of combining two independent outcomes."""
    ways: dict[Any, int] = {}
    for one, earlier in first.items():
        budget.spend(12 * len(second))
        for other, later in second.items():
            both = combine(one, other)
            ways[both] = ways.get(both, 0) + earlier * later
    return tally(ways.items())


def _arithmetic(operation: Operation, reflected: bool = False) -> Operation:
    def method(self: "Distribution", other: Any) -> Any:
        if not isinstance(other, Distribution):
            if not is_number(as_outcome(other)):
                return NotImplemented
            other = Distribution({other: 1})
        first, second = (other, self) if reflected else (self, other)
        require_numbers([*first, *second], "Arithmetic")
        try:
            ways = _paired(first.ways, second.ways, operation, Budget())
        except ZeroDivisionError:
            raise BadOption(
                "That can divide by 0. Rule it out first, with .given(lambda x: x != 0)."
            ) from None
        assumption = " ".join(dict.fromkeys([first.assumption, second.assumption])).strip()
        return Distribution(ways, assumption, tail=1 - (1 - first.tail) * (1 - second.tail))

    return method


class Distribution(Mapping[Any, Fraction]):
    """A mapping from each possible outcome to its exact probability.

    `ways` keeps the counts before they are reduced, out of `total`: 6 of 36, not 1/6.
    `tail` is the chance of the branches that were not followed. The weights share the rest.
    """

    def __init__(
        self,
        weights: Mapping[Any, Any],
        assumption: str = "",
        order: Sequence[Any] = (),
        tail: Fraction | float = 0,
    ) -> None:
        if not hasattr(weights, "items"):
            raise BadOption("Give a weight for each outcome, such as {'hit': 1, 'miss': 2}.")
        shares = tally(((each, _read_weight(w)) for each, w in weights.items()), order)  # type: ignore[type-var]
        self.tail = as_fraction(tail) if tail else Fraction(0)
        if not shares or not 0 <= self.tail < 1:
            raise BadOption("A distribution needs at least one outcome with a chance above 0.")
        whole = sum(shares.values()) / (1 - self.tail)
        scale = lcm(whole.denominator, *(share.denominator for share in shares.values()))
        self.ways: dict[Any, int] = {each: int(share * scale) for each, share in shares.items()}
        self.total = int(whole * scale)
        self.assumption = assumption

    def __getitem__(self, outcome: Any) -> Fraction:
        try:
            return self._chance(self.ways[spelt_as(outcome, self.ways)])
        except KeyError as error:
            beyond = f", or lies beyond what was followed: this {tail_words(self.tail)}"
            error.add_note(
                f"That is not a possible outcome{beyond * bool(self.tail)}. "
                ".probability(outcome) gives 0 for one that is not."
            )
            raise

    def _chance(self, ways: int) -> Fraction:
        return with_tail(Fraction(ways, self.total), self.tail)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        chances = ", ".join(f"{each!r}: {written(self[each])}" for each in self)
        return f"{{{chances}}}" + (f" ({tail_words(self.tail)})" if self.tail else "")

    def _repr_html_(self) -> str:
        return html("distribution", self)

    # Events

    def probability(self, event: Any) -> Fraction:
        """The chance of an outcome, of a set of them, or of those that a function accepts."""
        return self._chance(sum(self.ways[each] for each in matching(event, self.ways)))

    def given(self, event: Any) -> "Distribution":
        """The distribution once an event is known to have happened."""
        left = {each: self.ways[each] for each in matching(event, self.ways)}
        if not left:
            never = "holds of no outcome that was followed" if self.tail else "can never hold"
            raise BadOption(
                f"That condition {never}. Give one that is true of {listed(map(quoted, self))}."
            )
        unknown = self.tail * self.total  # For all we know, the whole tail meets the condition.
        tail = unknown / (sum(left.values()) + unknown)
        return Distribution(left, self.assumption, list(left), tail)

    def map(self, change: Callable[[Any], Hashable]) -> "Distribution":
        """The distribution of `change(outcome)`."""
        changed = tally((change(outcome), ways) for outcome, ways in self.ways.items())
        return Distribution(changed, self.assumption, tail=self.tail)

    # Numbers

    def _moment(self, power: int, wanted: str) -> Fraction:
        require_numbers(self, wanted)
        moment = sum(as_fraction(each) ** power * ways for each, ways in self.ways.items())
        return Fraction(moment, sum(self.ways.values()))

    def mean(self) -> Fraction:
        """The expected value."""
        return with_tail(self._moment(1, "A mean"), self.tail)

    def variance(self) -> Fraction:
        """The expected squared distance from the mean."""
        return with_tail(self._moment(2, "A variance") - self.mean() ** 2, self.tail)

    def sd(self) -> float:
        """The standard deviation."""
        return with_tail(sqrt(self.variance()), self.tail)

    def cdf(self, at_most: Any) -> Fraction:
        """The chance of that number or less."""
        require_numbers(self, "A cumulative chance")
        endless = isinstance(at_most, float) and abs(at_most) == float("inf")
        limit = at_most if endless else as_fraction(at_most)
        return self.probability(lambda each: as_fraction(each) <= limit)

    def quantile(self, share: Any) -> Any:
        """The least outcome whose `cdf` reaches `share`. 0.5 gives the median."""
        require_numbers(self, "A quantile")
        needed, rising = as_fraction(share) * self.total, sorted(self)
        if not 0 <= needed <= self.total:
            raise BadOption(f"There is no quantile at {quoted(share)}. Give a share from 0 to 1.")
        for outcome, so_far in zip(rising, accumulate(map(self.ways.__getitem__, rising))):  # noqa: B905
            if so_far >= needed:
                return outcome
        raise BadOption(
            f"That quantile is unknown: this {tail_words(self.tail)}. Give a smaller share."
        )

    # Two distributions are independent, and a number acts on each outcome.

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv), _arithmetic(operator.truediv, True)
    __floordiv__ = _arithmetic(operator.floordiv)
    __rfloordiv__ = _arithmetic(operator.floordiv, True)
    __mod__, __rmod__ = _arithmetic(operator.mod), _arithmetic(operator.mod, True)
    __pow__, __rpow__ = _arithmetic(operator.pow), _arithmetic(operator.pow, True)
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

    def count(self, event: Any, trials: int) -> "Distribution":
        """How many times an event happens in that many independent trials."""
        trials = read_trials(trials, MOST_REPEATS)
        chance, budget = Fraction(self.probability(event)) / (1 - self.tail), Budget()
        hit, miss = chance.numerator, chance.denominator - chance.numerator
        ways, orders = {}, 1
        for hits in range(trials + 1):
            budget.spend((trials * chance.denominator.bit_length() // 30) ** 1.6 / 10)
            ways[hits] = orders * hit**hits * miss ** (trials - hits)
            orders = orders * (trials - hits) // (hits + 1)
        return Distribution(ways, self.assumption, tail=1 - (1 - self.tail) ** trials)

    def repeated(self, trials: int, combine: Operation = operator.add) -> "Distribution":
        """The sum of that many independent trials, or what `combine`, such as `max`, makes."""
        if not (trials := read_trials(trials, MOST_REPEATS)):
            raise BadOption("There is nothing to combine in 0 trials. Give at least 1.")
        if combine is operator.add:
            require_numbers(self, "A sum", ", or use .count(outcome, trials)")
        so_far, budget = self.ways, Budget()
        for _ in range(trials - 1):
            so_far = _paired(so_far, self.ways, combine, budget)
        return Distribution(so_far, self.assumption, tail=1 - (1 - self.tail) ** trials)

    def test(self, data: Mapping[Any, int] | Iterable[Any]) -> Fit:
        """How well counts, or a list of results, fit these chances."""
        return fit(data, self, self.tail)

    # Out

    def chart(self, sample: Mapping[Any, int] | None = None, normal: bool = False) -> Any:
        """A picture to display or save, with a sample's counts or the normal curve laid over."""
        if normal:
            require_numbers(self, "A normal curve")
        return drawn("chart", self, None if sample is None else read_counts(sample), normal)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the chart as an SVG file."""
        save_picture(self, path)

    def plot(self, ax: Any = None) -> Any:
        """Draw on matplotlib's axes, and return them."""
        return drawn("plot", self, ax)

    def to_frame(self) -> Any:
        """A pandas table, with a row for each outcome."""
        return data_frame(
            {
                "outcome": list(self),
                "ways": list(self.ways.values()),
                "out_of": [self.total] * len(self),
                "exact": [Fraction(chance) for chance in self.values()],
                "probability": [float(chance) for chance in self.values()],
                **({"tail": [float(self.tail)] * len(self)} if self.tail else {}),
            }
        )
