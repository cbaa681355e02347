"""Combining the outcomes of independent distributions, and counting the ways to each result."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from .budget import MOST_STEPS, Budget
from .outcomes import Outcome, as_fraction, require_floats_apart, tally
from .sizes import power

Operation = Callable[[Any, Any], Any]

_COST_OF_FRACTIONS = 5  # times as long as floats


def tally_of_results(results: Collection[tuple[Any, int]]) -> dict[Any, int]:
    """Count results that were worked out from outcomes, unless rounding has confused them."""
    inexact = (result for result, _ in results if type(result) is not int)
    require_floats_apart(inexact, expects_zero=True)
    return tally(results)


def convolved(
    first: Mapping[Outcome, int], second: Mapping[Outcome, int], combine: Operation, budget: Budget
) -> dict[Any, int]:
    """Count the ways to each result of combining two independent outcomes."""
    ways: dict[Outcome, int] = {}
    for one, first_ways in first.items():
        budget.spend(12 * len(second))
        for other, second_ways in second.items():
            both = combine(one, other)
            ways[both] = ways.get(both, 0) + first_ways * second_ways
    return tally_of_results(ways.items())


def _in_fractions(operation: Operation) -> Operation:
    """Make an operation treat a float as the number that was typed, so that 0.3 // 0.1 is 3."""

    def exactly(one: Any, other: Any) -> Any:
        if type(one) is float or type(other) is float:
            return float(operation(as_fraction(one), as_fraction(other)))
        return operation(one, other)

    return exactly


def operated_on(
    first: Mapping[Outcome, int], second: Mapping[Outcome, int], operation: Operation
) -> dict[Any, int]:
    """Count the ways to each result of an arithmetic operator. Floats are taken as typed."""
    if operation is not power and float in map(type, [*first, *second]):
        budget = Budget(MOST_STEPS / _COST_OF_FRACTIONS)
        return convolved(first, second, _in_fractions(operation), budget)
    return convolved(first, second, operation, Budget())
