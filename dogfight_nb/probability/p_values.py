"""The arithmetic behind p-values, in plain Python because JupyterLite has no SciPy."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, takewhile
from math import comb, erfc, exp, floor, fsum, lgamma, log, sqrt
from random import Random
from typing import NamedTuple

MOST_SIMULATED_SAMPLES = 9_999
_FEWEST_SIMULATED_SAMPLES = 199
_ENOUGH_EXTREME_SAMPLES = 200
_SIMULATION_STEPS = 5_000_000
_CONVOLUTION_STEPS = 3_000_000
_TIE = 1e-7  # Two logarithms this close differ only by rounding.


def chi_squared_tail(statistic: float, degrees_of_freedom: int) -> float:
    """Return the chance that a χ² variable is at least this large."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    is_odd = degrees_of_freedom % 2
    powers = (term + is_odd / 2 for term in range(degrees_of_freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + (erfc(sqrt(half)) if is_odd else 0))


def _log(chance: Fraction) -> float:
    """A fraction may be too small to be a float."""
    return log(chance.numerator) - log(chance.denominator)


class Binomial:
    """The number of successes in independent trials, where the chance is between 0 and 1."""

    def __init__(self, trials: int, chance: Fraction) -> None:
        self.trials = trials
        self._mode = min(trials, floor((trials + 1) * chance))
        self._log_success = _log(chance)
        self._log_failure = _log(1 - chance)

    def _log_chance(self, successes: int) -> float:
        failures = self.trials - successes
        orders = lgamma(self.trials + 1) - lgamma(successes + 1) - lgamma(failures + 1)
        return orders + successes * self._log_success + failures * self._log_failure

    def _sum_outwards(self, counts: range) -> float:
        """Add up chances that only fall, until the rest are too small to matter."""
        if not counts:
            return 0.0
        negligible = self._log_chance(counts[0]) - 60
        logs = takewhile(lambda term: term > negligible, map(self._log_chance, counts))
        return fsum(map(exp, logs))

    def at_least(self, successes: int) -> float:
        """Return the chance of that many successes or more."""
        if successes <= self._mode:
            return 1 - self._sum_outwards(range(successes - 1, -1, -1))
        return self._sum_outwards(range(successes, self.trials + 1))

    def at_most(self, successes: int) -> float:
        """Return the chance of that many successes or fewer."""
        if successes >= self._mode:
            return 1 - self._sum_outwards(range(successes + 1, self.trials + 1))
        return self._sum_outwards(range(successes, -1, -1))

    def no_likelier_than(self, successes: int) -> float:
        """Return the chance of all the counts that are no likelier than this one."""
        limit = self._log_chance(successes) + _TIE
        total = 0.0
        for side in (range(self._mode, -1, -1), range(self._mode + 1, self.trials + 1)):
            start = bisect_left(side, True, key=lambda count: self._log_chance(count) <= limit)
            total += self._sum_outwards(side[start:])
        return min(1.0, total)


def table_count(trials: int, outcomes: int) -> int:
    """Return how many different tables of counts that many trials can give."""
    return comb(trials + outcomes - 1, outcomes - 1)


def exact_multinomial(counts: Sequence[int], chances: Sequence[Fraction]) -> float:
    """Return the chance of all the tables of counts that are no likelier than this one."""
    logs = [_log(chance) for chance in chances]

    def term(place: int, count: int) -> float:
        return count * logs[place] - lgamma(count + 1)

    def tables(place: int, left: int, so_far: float) -> Iterator[float]:
        if place == len(logs) - 1 or not left:
            yield so_far + term(place, left)
            return
        for count in range(left + 1):
            yield from tables(place + 1, left - count, so_far + term(place, count))

    trials = sum(counts)
    orders = lgamma(trials + 1)
    seen = orders + sum(term(place, count) for place, count in enumerate(counts))
    return min(1.0, fsum(exp(table) for table in tables(0, trials, orders) if table <= seen + _TIE))


def log_likelihood_ratio(counts: Iterable[int], log_expected: Sequence[float]) -> float:
    """Return half of the G statistic, which grows as counts stray from those expected."""
    pairs = zip(counts, log_expected, strict=True)
    return fsum(count * (log(count) - expected) for count, expected in pairs if count)


def log_expected_counts(trials: int, chances: Sequence[Fraction]) -> list[float]:
    """Return the logarithm of each outcome's expected count."""
    return [log(trials) + _log(chance) for chance in chances]


def chance_of_total_at_least(
    total: int, trials: int, chances: Mapping[int, Fraction]
) -> float | None:
    """Return the chance that the trials add up to `total` or more, or None if that is too slow."""
    one_trial = [(value, float(chance)) for value, chance in chances.items()]
    totals: Mapping[int, float] = {0: 1.0}
    steps = 0
    for done in range(trials):
        if steps + (trials - done) * len(totals) * len(one_trial) > _CONVOLUTION_STEPS:
            return None
        steps += len(totals) * len(one_trial)
        onward: dict[int, float] = defaultdict(float)
        for so_far, chance_so_far in totals.items():
            for value, chance in one_trial:
                onward[so_far + value] += chance_so_far * chance
        totals = onward
    return min(1.0, fsum(chance for reached, chance in totals.items() if reached >= total))


class Simulated(NamedTuple):
    """A p-value found by simulation, and how many samples it took."""

    p_value: float
    samples: int
    as_extreme: int


def simulated(
    statistic: Callable[[Sequence[int]], float],
    seen: float,
    trials: int,
    chances: Sequence[Fraction],
) -> Simulated:
    """Find how often a table of counts has a statistic of `seen` or more.

    This is Besag and Clifford's sequential Monte Carlo test. Its p-value is valid however few
    samples are drawn, and however rare some outcomes are. The seed is fixed, so it repeats.
    """
    random = Random(0).random
    chances_left = list(accumulate(reversed(chances)))[::-1]
    shares = [float(chance / left) for chance, left in zip(chances, chances_left, strict=True)]
    steps_per_sample = sum(8 + 2 * sqrt(trials * chance) for chance in chances)
    affordable = int(_SIMULATION_STEPS / steps_per_sample)
    most = max(_FEWEST_SIMULATED_SAMPLES, min(MOST_SIMULATED_SAMPLES, affordable))
    as_extreme = 0
    for drawn in range(1, most + 1):
        counts, left = [], trials
        for share in shares:
            counts.append(_binomial_draw(left, share, random()))
            left -= counts[-1]
        as_extreme += statistic(counts) >= seen - _TIE
        if as_extreme == _ENOUGH_EXTREME_SAMPLES:
            return Simulated(as_extreme / drawn, drawn, as_extreme)
    return Simulated((as_extreme + 1) / (most + 1), most, as_extreme)


def _binomial_draw(trials: int, chance: float, uniform: float) -> int:
    """Turn a uniform number into a binomial count, searching outwards from the likeliest."""
    if not trials or not 0 < chance < 1:
        return trials if chance >= 1 else 0
    odds = chance / (1 - chance)
    mode = low = high = min(trials, floor((trials + 1) * chance))
    orders = lgamma(trials + 1) - lgamma(mode + 1) - lgamma(trials - mode + 1)
    below = above = exp(orders + mode * log(chance) + (trials - mode) * log(1 - chance))
    uniform -= above
    while uniform > 0 and (below or above):
        above *= odds * max(0, trials - high) / (high + 1)
        high += 1
        if (uniform := uniform - above) <= 0:
            return high
        below *= max(0, low) / (odds * (trials - low + 1))
        low -= 1
        if (uniform := uniform - below) <= 0:
            return low
    return mode
