"""Counting the ways to each total."""

from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import add, mul, sub


def added(ways: Sequence[int], more: Sequence[int]) -> list[int]:
    """The ways to each total, from the ways to each of two parts. All three count from 0."""
    if set(more) == {1}:  # A fair die adds up a sliding window.
        padding = [0] * (len(more) - 1)
        so_far = [0, *accumulate([*padding, *ways, *padding])]
        return list(map(sub, so_far[len(more) :], so_far))
    totals = [0] * (len(ways) + len(more) - 1)
    for start, each in enumerate(more):
        place = slice(start, start + len(ways))
        totals[place] = map(add, totals[place], map(mul, ways, repeat(each)))
    return totals
