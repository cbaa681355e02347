"""Reading observed data, which may be counts or a list of results."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from dogfight_nb.common.errors import BadOption, quoted

from .outcomes import Outcome, as_fraction, spelt_as, tally

Observations = Mapping[Any, int] | Iterable[Any]

_SAY_WHICH = "Give series.tolist() if it lists results, or series.to_dict() if it holds counts."


def read_counts(data: Observations, outcomes: Collection[Outcome]) -> dict[Any, int]:
    """Return how often each result was seen.

    Args:
        data: Counts by result, the results one by one, or a pandas Series of either.
        outcomes: What could have been seen.
    """
    if not isinstance(data, Iterable) or hasattr(data, "columns"):
        raise BadOption("Give counts, such as {'hit': 7, 'miss': 3}, or one list of results.")
    if _is_series(data):
        data = _series_as_counts_or_results(data, outcomes)
    if isinstance(data, Mapping):
        counts = tally((result, _read_count(count)) for result, count in data.items())
    else:
        counts = tally((result, 1) for result in data)
    if not counts:
        raise BadOption("There is nothing to test. Give at least one result.")
    if any(isinstance(result, float) and result != result for result in counts):
        raise BadOption("Some results are missing (NaN). Leave them out, as with dropna().")
    return counts


def read_weights_by_outcome(weights: Outcome) -> Iterable[tuple[Any, Any]]:
    """Return each outcome with its weight. Refuses raw data, which has no outcomes for labels."""
    if _is_series(weights):
        is_numbered = weights.index.name is None and weights.index.dtype.kind in "iu"
        is_tallied = weights.name in ("count", "proportion") and not _has_row_numbers(weights)
        if is_numbered and not is_tallied:
            raise BadOption(
                "That Series could be results or weights. For results, give "
                "series.value_counts().to_dict(). For weights, give series.to_dict()."
            )
    elif not isinstance(weights, Mapping):
        raise BadOption("Give a weight for each outcome, such as {'hit': 1, 'miss': 2}.")
    pairs: Iterable[tuple[Any, Any]] = weights.items()
    return pairs


def _is_series(data: object) -> bool:
    """Return whether this is a pandas Series, without importing pandas."""
    return hasattr(data, "value_counts") and not hasattr(data, "columns")


def _has_row_numbers(series: Any) -> bool:
    """Return whether a Series' labels only number its rows: 0, 1, 2 and so on."""
    return type(series.index).__name__ == "RangeIndex" and series.index.name is None


def _series_as_counts_or_results(series: Any, outcomes: Collection[Outcome]) -> Observations:
    """A Series can be a column of results or a table of counts. Refuse one that could be both."""
    labels_fit = all(spelt_as(label, outcomes) in outcomes for label in series.index)
    values_fit = all(spelt_as(value, outcomes) in outcomes for value in series)
    if labels_fit and not values_fit and series.index.is_unique:
        return dict(series.items())
    # value_counts() gives this name, and a result that cannot happen may be among its labels.
    may_be_counts = labels_fit or (series.name == "count" and not _has_row_numbers(series))
    if may_be_counts or not (values_fit or _has_row_numbers(series)):
        raise BadOption(f"That Series could be read in two ways. {_SAY_WHICH}")
    return list(series)


def _read_count(count: Any) -> int:
    exact = as_fraction(count)
    if exact < 0 or exact.denominator > 1:
        raise BadOption(f"A count cannot be {quoted(count)}. Give whole numbers, not shares.")
    return int(exact)
