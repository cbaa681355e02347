"""The source of chance for ordinary play, which makes up each result from a seed."""

from bisect import bisect
from collections.abc import Container, Iterable
from itertools import accumulate
from math import floor
from random import Random
from typing import Any

from .chance import Alike, Chance, ChanceNode, T


class Seeded(Chance):
    """A pseudo-random source of chance, which keeps a list of its results.

    Each answer takes one value of `Random.random`, the only method whose sequence Python
    promises to keep from version to version.

    Args:
        seed: Fixes every result.
        results: Results that this seed has given already, to carry on after them.
    """

    def __init__(self, seed: int, results: Iterable[Any] = ()) -> None:
        self.results = list(results)
        self._random = Random(seed).random
        for _ in self.results:
            self._random()

    def outcome_of(self, node: ChanceNode) -> Any:
        if node.weights is None:
            index = floor(self._random() * len(node.outcomes))
        else:
            bounds = list(accumulate(node.weights))
            index = bisect(bounds, int(self._random() * 2**53) * bounds[-1] >> 53)
        self.results.append(node.outcomes[index])
        return node.outcomes[index]

    def place(self, node: ChanceNode) -> int:
        place = floor(self._random() * len(node.outcomes))
        self.results.append(node.outcomes[place])
        return place

    # These three skip building a ChanceNode. That halves the time of a sample of dice, and of WW2.

    def roll(self, sides: int = 6, why: str = "") -> int:
        if sides != 6 or type(why) is not str:
            return super().roll(sides, why)
        face = floor(self._random() * 6) + 1
        self.results.append(face)
        return face

    def draw(self, pile: list[T], why: str = "", alike: Alike[T] = None) -> T:
        if not pile or type(pile) is not list or type(why) is not str:
            return super().draw(pile, why)
        drawn = pile.pop(floor(self._random() * len(pile)))
        self.results.append(drawn)
        return drawn

    def draw_until(
        self,
        wanted: Container[T],
        pile: list[T],
        discards: list[T],
        why: str = "",
        alike: Alike[T] = None,
    ) -> T | None:
        if type(pile) is not list or type(why) is not str:
            return super().draw_until(wanted, pile, discards, why, alike)
        random = self._random
        while pile:
            drawn = pile.pop(floor(random() * len(pile)))
            self.results.append(drawn)
            if drawn in wanted:
                return drawn
            discards.append(drawn)
        return None
