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
    for start, weight in enumerate(more):
        place = slice(start, start + len(ways))
        totals[place] = map(add, totals[place], map(mul, ways, repeat(weight)))
    return totals


def repeated(ways: Sequence[int], times: int) -> list[int]:
    """Return the ways to each total of several equal parts. `ways[0]` must not be 0.

    This is J. C. P. Miller's recurrence for a power of a polynomial.
    """
    totals = [ways[0] ** times]
    terms = [(place, weight) for place, weight in enumerate(ways) if place and weight]
    for total in range(1, times * (len(ways) - 1) + 1):
        weighted = sum(
            (place * (times + 1) - total) * weight * totals[total - place]
            for place, weight in terms
            if place <= total
        )
        totals.append(weighted // (total * ways[0]))
    return totals
