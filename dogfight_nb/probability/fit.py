"""Hypothesis tests: could this data have come from these chances?

Each test picks a method that is valid for its data, and names it. Outcomes are never merged,
since that can hide the evidence.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import ceil, exp, fsum, inf, lcm, log
from typing import Literal, NamedTuple, get_args

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import BadOption, counted, listed, quoted

from . import p_values
from .events import Event, matching
from .observations import Observations, read_counts
from .outcomes import Outcome, as_fraction, is_number
from .tails import tail_words

Alternative = Literal["two-sided", "less", "greater"]

LEAST_EXPECTED = 5  # of every outcome, before a χ² test can be trusted
MOST_TABLES = 200_000  # of counts, for an exact multinomial test
MOST_OUTCOMES = 100  # in each of those tables
_HARMLESS_TAIL = Fraction(1, 1000)  # the expected number of trials that fall in it


class Fit(NamedTuple):
    """The result of a hypothesis test.

    Attributes:
        p_value: The chance of data at least this extreme, if the chances are right.
        statistic: Pearson's χ² for the counts. For a one-tailed test, the count or total tested.
        degrees_of_freedom: One less than the number of outcomes compared.
        method: The method used, in words, and for a one-tailed test which tail.
    """

    p_value: float
    statistic: float
    degrees_of_freedom: int
    method: str

    def __repr__(self) -> str:
        return f"p = {self.p_value:.3g} ({self.method})"


def trials_needed(chances: Mapping[Outcome, Fraction]) -> int:
    """Return how many trials a χ² test needs, so that every outcome is expected often enough."""
    return ceil(LEAST_EXPECTED / min(chances.values()))


def fit(
    data: Observations,
    chances: Mapping[Outcome, Fraction],
    tail: Fraction,
    alternative: Alternative = "two-sided",
    event: Event = None,
) -> Fit:
    """Test data against exact chances. `Distribution.test` describes the arguments."""
    if alternative not in get_args(Alternative):
        choices = listed(map(quoted, get_args(Alternative)))
        raise BadOption(f"The alternative cannot be {quoted(alternative)}. Give {choices}.")
    chances = {outcome: Fraction(chance) for outcome, chance in chances.items()}
    counts: Counter[Outcome] = Counter()
    for result, count in read_counts(data, chances).items():
        found = [result] if result in chances else matching([result], chances)
        if not found and not tail:
            return Fit(0.0, inf, len(chances) - 1, f"{quoted(result)} cannot happen")
        counts[found[0] if found else result] += count
    if tail * counts.total() > _HARMLESS_TAIL:
        raise BadOption(
            f"Too little is known to test {counts.total():,} trials: this {tail_words(tail)}."
        )
    result = _chosen_test(counts, chances, tail, alternative, event)
    return result._replace(method=f"{result.method}; {tail_words(tail)}") if tail else result


def _chosen_test(
    counts: Counter[Outcome],
    chances: Mapping[Outcome, Fraction],
    tail: Fraction,
    alternative: Alternative,
    event: Event,
) -> Fit:
    if event is not None:
        successes = matching(event, {**chances, **counts})
        return _event_test(counts, chances, successes, alternative)
    if alternative == "two-sided":
        seen = [counts[outcome] for outcome in chances]
        if tail:
            return _goodness_of_fit([*seen, counts.total() - sum(seen)], [*chances.values(), tail])
        return _goodness_of_fit(seen, list(chances.values()))
    are_numbers = all(map(is_number, [*chances, *counts]))
    if len(chances) == 2 and not tail:
        success = max(chances) if are_numbers else next(iter(chances))
        return _event_test(counts, chances, [success], alternative)
    if not are_numbers:
        raise BadOption(
            "A one-tailed test needs to know what to count. Say which event, as in "
            f"test(data, alternative={quoted(alternative)}, event={quoted(next(iter(chances)))})."
        )
    return _total_test(counts, chances, alternative)


def _goodness_of_fit(counts: Sequence[int], chances: Sequence[Fraction]) -> Fit:
    trials = sum(counts)
    degrees = len(chances) - 1
    statistic = _pearson(counts, chances)
    if len(chances) == 2:  # With χ², 8 heads in 10 would get half of its true p-value.
        p_value = p_values.Binomial(trials, chances[0]).no_likelier_than(counts[0])
        method = "exact test"
    elif degrees and trials * min(chances) >= LEAST_EXPECTED:
        p_value = p_values.chi_squared_tail(statistic, degrees)
        method = f"χ² = {statistic:.2f} on {degrees} degrees of freedom, an approximation"
    elif degrees < MOST_OUTCOMES and p_values.table_count(trials, len(chances)) <= MOST_TABLES:
        p_value = p_values.exact_multinomial(counts, chances)
        method = "exact test"
    else:
        p_value, method = _likelihood_ratio_test(counts, chances)
    return Fit(p_value, statistic, degrees, method)


def _pearson(counts: Sequence[int], chances: Sequence[Fraction]) -> float:
    expected = [sum(counts) * float(chance) for chance in chances]
    pairs = list(zip(counts, expected, strict=True))
    if any(count and not mean for count, mean in pairs):
        return inf
    return fsum((count - mean) ** 2 / mean for count, mean in pairs if mean)


def _likelihood_ratio_test(counts: Sequence[int], chances: Sequence[Fraction]) -> tuple[float, str]:
    """The G test, which stays valid for rare outcomes when its p-value is simulated."""
    trials = sum(counts)
    log_expected = p_values.log_expected_counts(trials, chances)

    def ratio(table: Sequence[int]) -> float:
        return p_values.log_likelihood_ratio(table, log_expected)

    # No table with a ratio of r has a chance above e^-r, which bounds the chance of them all.
    log_bound = log(p_values.table_count(trials, len(chances))) - ratio(counts)
    if log_bound < -log(p_values.MOST_SIMULATED_SAMPLES + 1):
        return exp(log_bound), "an upper bound, for the likelihood-ratio test"
    found = p_values.simulated(ratio, ratio(counts), trials, chances)
    return found.p_value, f"likelihood-ratio test, {_simulation_words(found)}"


def _simulation_words(found: p_values.Simulated) -> str:
    words = f"estimated from {found.samples:,} simulated samples"
    return words if found.as_extreme else f"{words}, none as extreme, so it may be far smaller"


def _event_test(
    counts: Counter[Outcome],
    chances: Mapping[Outcome, Fraction],
    successes: Collection[Outcome],
    alternative: Alternative,
) -> Fit:
    """The exact binomial test of how often one event happened."""
    trials = counts.total()
    hits = sum(counts[outcome] for outcome in successes)
    chance = Fraction(sum(chances.get(outcome, 0) for outcome in successes))
    if not 0 < chance < 1:
        raise BadOption(f"That event has chance {chance}, so there is nothing to test.")
    binomial = p_values.Binomial(trials, chance)
    name = listed((f"“{label(outcome)}”" for outcome in successes), most=4)
    if alternative == "two-sided":
        statistic = _pearson([hits, trials - hits], [chance, 1 - chance])
        method = f"exact binomial test, two-sided: {name} {counted(hits, 'time')} in {trials:,}"
        return Fit(binomial.no_likelier_than(hits), statistic, 1, method)
    if alternative == "greater":
        p_value, side = binomial.at_least(hits), "or more"
    else:
        p_value, side = binomial.at_most(hits), "or fewer"
    seen = f"{name} {hits:,} {side} times in {trials:,}"
    return Fit(p_value, hits, 1, f"exact binomial test, one-tailed, {alternative}: {seen}")


def _total_test(
    counts: Counter[Outcome], chances: Mapping[Outcome, Fraction], alternative: Alternative
) -> Fit:
    """The one-tailed test of whether the results add up to too much, or to too little."""
    trials = counts.total()
    total = sum(as_fraction(result) * count for result, count in counts.items())
    # Whole numbers compare exactly, and a change of sign turns "less" into "greater".
    scale = lcm(*(as_fraction(outcome).denominator for outcome in [*chances, *counts]))
    scale *= 1 if alternative == "greater" else -1
    scaled = {int(as_fraction(outcome) * scale): chance for outcome, chance in chances.items()}
    seen = int(total * scale)

    def excess(table: Sequence[int]) -> float:
        return sum(value * count for value, count in zip(scaled, table, strict=True)) - seen

    p_value = p_values.chance_of_total_at_least(seen, trials, scaled)
    how = "exact test"
    if p_value is None:
        found = p_values.simulated(excess, 0, trials, list(scaled.values()))
        p_value, how = found.p_value, _simulation_words(found)
    what = f"{float(total):,.10g} or {'more' if alternative == 'greater' else 'less'}"
    if trials > 1:
        what = f"a total of {what} in {trials:,} trials"
    return Fit(p_value, float(total), len(chances) - 1, f"{how}, one-tailed, {alternative}: {what}")
