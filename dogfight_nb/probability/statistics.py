"""Intervals, streaks and the test of fit."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil, erfc, exp, lgamma, log, sqrt
from typing import Any, NamedTuple

from .distribution import Distribution
from .sample import Estimate, wilson

__all__ = ["Estimate", "Fit", "fit", "longest_streak", "streak_chance", "wilson"]

LEAST_EXPECTED = 5  # of every outcome, before a chi-squared test can be trusted


def longest_streak(results: Sequence[Any]) -> tuple[Any, int]:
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


class Fit(NamedTuple):
    """Pearson's chi-squared test. `p` is None while there are fewer than `needed` results."""

    statistic: float
    freedom: int
    p: float | None
    needed: int


def fit(counts: Mapping[Any, int], odds: Distribution) -> Fit:
    trials, needed = sum(counts.values()), ceil(LEAST_EXPECTED / min(odds.values()))
    expected = {outcome: trials * chance for outcome, chance in odds.items() if trials}
    statistic = float(sum((counts.get(each, 0) - due) ** 2 / due for each, due in expected.items()))
    freedom = len(odds) - 1
    p = chi_squared_tail(statistic, freedom) if trials >= needed else None
    return Fit(statistic, freedom, p, needed)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large. SciPy is not there in JupyterLite."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (term + odd / 2 for term in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + (erfc(sqrt(half)) if odd else 0))
