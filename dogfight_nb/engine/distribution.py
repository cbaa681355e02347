"""Exact probabilities."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any


def in_natural_order(outcomes: Sequence[Any], order: Sequence[Any] = ()) -> list[Any]:
    """Outcomes as `order` lists them, or else numbers rising and words as they first came up."""
    if order:
        return sorted(outcomes, key=lambda each: order.index(each) if each in order else len(order))
    if any(isinstance(each, str) for each in outcomes):
        return list(outcomes)
    try:
        return sorted(outcomes)
    except TypeError:
        return list(outcomes)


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
        return "{" + ", ".join(f"{each!r}: {chance}" for each, chance in self.items()) + "}"

    def probability(self, event: Any) -> Fraction:
        """The chance of an outcome, or of the outcomes that a function accepts."""
        happens = event if callable(event) else lambda outcome: outcome == event
        return Fraction(sum(ways for each, ways in self.ways.items() if happens(each)), self.total)

    def map(self, change: Callable[[Any], Hashable]) -> "Distribution":
        """The distribution of `change(outcome)`."""
        merged: dict[Hashable, int] = {}
        for outcome, ways in self.ways.items():
            changed = change(outcome)
            merged[changed] = merged.get(changed, 0) + ways
        return Distribution(merged, self.assumption)

    def mean(self) -> Fraction:
        """The expected value."""
        return (
            sum((Fraction(each) * ways for each, ways in self.ways.items()), Fraction())
            / self.total
        )
