"""Exact probabilities."""

import operator
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from numbers import Real
from typing import Any

from dogfight_nb.common.display import data_frame, html
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import whole_number

from .budget import Budget

MOST_REPEATS = 1000


def _refuse_a_near_miss(event: Any, outcomes: Collection[Any]) -> None:
    """An event that is mistyped would otherwise be given a chance of 0."""
    if isinstance(event, tuple) and any(each in event for each in outcomes):
        if not any(isinstance(each, tuple) for each in outcomes):
            raise BadOption(f"For any of several outcomes, give a list: {quoted(list(event))}.")
    elif isinstance(event, str) and event not in outcomes:
        for each in outcomes:
            if _letters(str(each)) == _letters(event):
                raise BadOption(f"There is no outcome {quoted(event)}. Give {quoted(each)}.")


def _letters(text: str) -> str:
    return "".join(text.casefold().replace("_", " ").split())


def as_test(event: Any, outcomes: Collection[Any] = ()) -> Callable[[Any], Any]:
    """An event is one outcome, a set, list or range of them, or a function that accepts some."""
    if callable(event):
        return event  # type: ignore[no-any-return]
    if isinstance(event, set | frozenset | list | range):
        return lambda outcome: outcome in event
    _refuse_a_near_miss(event, outcomes)
    return lambda outcome: outcome == event


def read_trials(trials: object, most: int) -> int:
    try:
        return whole_number(trials, 0, most)
    except ValueError:
        raise BadOption(
            f"There cannot be {quoted(trials)} trials. Give a whole number from 0 to {most:,}."
        ) from None


def in_natural_order(outcomes: Sequence[Any], order: Sequence[Any] = ()) -> list[Any]:
    """Outcomes as `order` lists them, or else numbers rising and words as they first came up."""
    if order:
        places = {each: place for place, each in enumerate(order)}
        return sorted(outcomes, key=lambda each: places.get(each, len(order)))
    if any(isinstance(each, str) for each in outcomes):
        return list(outcomes)
    try:
        return sorted(outcomes)
    except TypeError:
        return list(outcomes)


def _written(chance: Fraction) -> str:
    """Python refuses to print a whole number of thousands of digits."""
    return f"≈{float(chance):.6g}" if chance.denominator.bit_length() > 2000 else str(chance)


class Distribution(Mapping[Any, Fraction]):
    """A mapping from each possible outcome to its exact probability.

    `ways` keeps the counts before they are reduced, out of `total`: 6 of 36, not 1/6.
    """

    def __init__(
        self,
        weights: Mapping[Any, int | Fraction],
        assumption: str = "",
        order: Sequence[Any] = (),
    ) -> None:
        scale = lcm(*(weight.denominator for weight in weights.values()))
        possible = in_natural_order([each for each in weights if weights[each]], order)
        self.ways: dict[Any, int] = {each: int(weights[each] * scale) for each in possible}
        self.total = sum(self.ways.values())
        self.assumption = assumption

    def __getitem__(self, outcome: Any) -> Fraction:
        return Fraction(self.ways[outcome], self.total)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{each!r}: {_written(self[each])}" for each in self) + "}"

    def _repr_html_(self) -> str:
        return html("distribution", self)

    def probability(self, event: Any) -> Fraction:
        """The chance of an outcome, of a set of them, or of those that a function accepts."""
        return Fraction(sum(self._within(event).values()), self.total)

    def _within(self, event: Any) -> dict[Any, int]:
        happens = as_test(event, self.ways)
        return {each: ways for each, ways in self.ways.items() if happens(each)}

    def given(self, event: Any) -> "Distribution":
        """The distribution once an event is known to have happened."""
        left = self._within(event)
        if not left:
            raise BadOption(
                "That condition can never hold. Give one that is true of "
                f"{listed(map(quoted, self))}."
            )
        return Distribution(left, self.assumption, list(left))

    def map(self, change: Callable[[Any], Hashable]) -> "Distribution":
        """The distribution of `change(outcome)`."""
        merged: dict[Hashable, int] = {}
        for outcome, ways in self.ways.items():
            changed = change(outcome)
            merged[changed] = merged.get(changed, 0) + ways
        return Distribution(merged, self.assumption)

    def _require_numbers(self, wanted: str, advice: str = "") -> None:
        for outcome in self:
            if not isinstance(outcome, Real):
                raise BadOption(
                    f"{wanted} needs numbers, and {quoted(outcome)} is not one. "
                    f"Turn the outcomes into numbers with .map(){advice}."
                )

    def mean(self) -> Fraction:
        """The expected value."""
        self._require_numbers("A mean")
        return Fraction(sum(Fraction(each) * ways for each, ways in self.ways.items()), self.total)

    def variance(self) -> Fraction:
        """The expected squared distance from the mean."""
        self._require_numbers("A variance")
        return self.map(lambda each: Fraction(each) ** 2).mean() - self.mean() ** 2

    def count(self, event: Any, trials: int) -> "Distribution":
        """How many times an event happens in that many independent trials."""
        trials = read_trials(trials, MOST_REPEATS)
        chance, budget = self.probability(event), Budget()
        hit, miss = chance.numerator, chance.denominator - chance.numerator
        ways, orders = {}, 1
        for hits in range(trials + 1):
            budget.check()
            ways[hits] = orders * hit**hits * miss ** (trials - hits)
            orders = orders * (trials - hits) // (hits + 1)
        return Distribution(ways, self.assumption)

    def repeated(
        self, trials: int, combine: Callable[[Any, Any], Hashable] = operator.add
    ) -> "Distribution":
        """The sum of that many independent trials, or what `combine`, such as `max`, makes."""
        if not read_trials(trials, MOST_REPEATS):
            raise BadOption("There is nothing to combine in 0 trials. Give at least 1.")
        if combine is operator.add:
            self._require_numbers("A sum", ", or use .count(outcome, trials)")
        so_far, budget = self.ways, Budget()
        for _ in range(trials - 1):
            onward: dict[Any, int] = {}
            for before, earlier in so_far.items():
                budget.check()
                for outcome, ways in self.ways.items():
                    both = combine(before, outcome)
                    onward[both] = onward.get(both, 0) + earlier * ways
            so_far = onward
        return Distribution(so_far, self.assumption)

    def to_frame(self) -> Any:
        """A pandas table, with a row for each outcome."""
        return data_frame(
            {
                "outcome": list(self),
                "ways": list(self.ways.values()),
                "out_of": [self.total] * len(self),
                "exact": list(self.values()),
                "probability": [float(chance) for chance in self.values()],
            }
        )
