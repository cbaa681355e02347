"""Runs of the same result."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from .distribution import Distribution
from .outcomes import Outcome


def longest_streak(results: Sequence[Outcome]) -> tuple[Any, int]:
    """The result that came up most times in a row, and how many."""
    runs = ((result, len(list(run))) for result, run in groupby(results))
    return max(runs, key=lambda run: run[1], default=(None, 0))


def streak_chance(
    odds: Distribution, trials: int, length: int, of: Collection[Any] | None = None
) -> Fraction:
    """The chance that some outcome, or one in `of`, comes up `length` times in a row or more."""
    if length < 1:
        return Fraction(1)
    watched = [ways for outcome, ways in odds.ways.items() if of is None or outcome in of]
    whole_run = [ways**length for ways in watched]
    # clear[n] counts the sequences of n trials with no streak, and ending[i][n] those of
    # them that end in watched outcome i.
    clear, ending = [1], [[0] for _ in watched]
    for done in range(1, trials + 1):
        onward = clear[-1] * odds.total
        for ways, run, ends in zip(watched, whole_run, ending, strict=True):
            start = done - length
            completed = (clear[start] - ends[start]) * run if start >= 0 else 0
            ends.append(clear[-1] * ways - completed)
            onward -= completed
        clear.append(onward)
    return 1 - Fraction(clear[-1], odds.total**trials)
