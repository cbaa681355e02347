"""The test of fit: could these counts have come from these chances?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import ceil, comb, erfc, exp, fsum, lgamma, log, sqrt
from typing import Any, NamedTuple

from dogfight_nb.common.errors import BadOption, quoted

from .events import matching
from .outcomes import as_fraction, tally
from .tails import tail_words

LEAST_EXPECTED = 5  # of every outcome, before a chi-squared test can be trusted
MOST_TABLES = 200_000  # of counts, for an exact test
MOST_CELLS = 100  # in each of them

Cells = list[tuple[int, Fraction]]  # how often each came up, and its chance


class Fit(NamedTuple):
    """`p_value` is the chance of counts at least this uneven, if the chances are right."""

    p_value: float
    statistic: float  # Pearson's
    freedom: int
    method: str

    def __repr__(self) -> str:
        return f"p = {self.p_value:.3g} ({self.method})"


def trials_needed(chances: Mapping[Any, Fraction]) -> int:
    """For a chi-squared test with no outcomes joined."""
    return ceil(LEAST_EXPECTED / min(chances.values()))


def fit(
    data: Mapping[Any, int] | Iterable[Any], chances: Mapping[Any, Fraction], tail: Fraction
) -> Fit:
    """Pearson's test where it can be trusted, else an exact one, else Pearson's on groups."""
    counts = read_counts(data)
    trials = sum(counts.values())
    seen: Counter[Any] = Counter()
    for result, count in counts.items():
        if found := [result] if result in chances else matching([result], chances):
            seen[found[0]] += count
        elif not tail:
            return Fit(0.0, float("inf"), len(chances) - 1, f"{quoted(result)} cannot happen")
    cells = [(seen[each], Fraction(chance)) for each, chance in chances.items()]
    if tail:
        cells.append((trials - seen.total(), tail))
    if len(cells) > 2 and not _is_trusted(cells, trials) and not _is_countable(cells, trials):
        cells = _joined(cells, trials)
    statistic = fsum(float((count - trials * p) ** 2 / (trials * p)) for count, p in cells)
    freedom = len(cells) - 1
    if _is_trusted(cells, trials) or not _is_countable(cells, trials):
        p_value = chi_squared_tail(statistic, freedom)
        degrees = "1 degree" if freedom == 1 else f"{freedom} degrees"
        method = f"χ² = {statistic:.2f} on {degrees} of freedom, an approximation"
    else:
        p_value, method = _exact_p(cells, trials), "exact test"
    if len(cells) < len(chances):
        method += f"; outcomes joined into {len(cells)} groups"
    if tail:
        method += f"; {tail_words(tail)}"
    return Fit(p_value, statistic, freedom, method)


def read_counts(data: Any) -> dict[Any, int]:
    if not isinstance(data, Iterable):
        raise BadOption("Give counts, such as {'hit': 7, 'miss': 3}, or a list of results.")
    # A pandas Series could be either: value_counts() is the one that has this name.
    are_counts = isinstance(data, Mapping) or getattr(data, "name", None) == "count"
    pairs = list(data.items()) if are_counts else [(each, 1) for each in data]  # type: ignore[attr-defined]
    for _, count in pairs:
        if count != 1 and (as_fraction(count) < 0 or as_fraction(count).denominator > 1):
            raise BadOption(f"A count cannot be {quoted(count)}. Give whole numbers, not shares.")
    counts = tally((each, int(count)) for each, count in pairs)
    if not counts:
        raise BadOption("There is nothing to test. Give at least one result.")
    return counts


def _is_trusted(cells: Cells, trials: int) -> bool:
    """Never for two outcomes: 8 heads in 10 would get half of its true p-value."""
    return len(cells) > 2 and all(trials * chance >= LEAST_EXPECTED for _, chance in cells)


def _is_countable(cells: Cells, trials: int) -> bool:
    return len(cells) <= MOST_CELLS and comb(trials + len(cells) - 1, trials) <= MOST_TABLES


def _joined(cells: Cells, trials: int) -> Cells:
    """Neighbours joined until each group is expected often enough. There are two at least."""
    enough = min(Fraction(LEAST_EXPECTED, trials), (1 - max(p for _, p in cells)) / 2)
    groups, count, chance = [], 0, Fraction(0)
    for seen, share in cells:
        count, chance = count + seen, chance + share
        if chance >= enough:
            groups.append((count, chance))
            count, chance = 0, Fraction(0)
    groups[-1] = groups[-1][0] + count, groups[-1][1] + chance
    return groups


def _exact_p(cells: Cells, trials: int) -> float:
    """The chance of all the tables of counts that are no likelier than the one seen."""
    logs = [log(chance.numerator) - log(chance.denominator) for _, chance in cells]

    def term(cell: int, count: int) -> float:
        return count * logs[cell] - lgamma(count + 1)

    def tables(cell: int, left: int, so_far: float) -> Iterator[float]:
        if cell == len(cells) - 1 or not left:
            yield so_far + term(cell, left)
            return
        for count in range(left + 1):
            yield from tables(cell + 1, left - count, so_far + term(cell, count))

    orders = lgamma(trials + 1)
    seen = orders + sum(term(cell, count) for cell, (count, _) in enumerate(cells))
    return min(1.0, fsum(exp(each) for each in tables(0, trials, orders) if each <= seen + 1e-7))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large. SciPy is not there in JupyterLite."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (term + odd / 2 for term in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + (erfc(sqrt(half)) if odd else 0))
