"""Python's functions over collections, written out as loops that the interpreter can see into."""

import math
import statistics
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .pending import Unsupported

_NOTHING: Any = object()
_SUMS_WITHOUT_ROUNDING = sys.version_info >= (3, 12)


def start(rule: Any, chance: Any) -> Any:
    return rule(chance)


def _is_float(item: Any) -> bool:
    return type(item) is float


def _unrounded(item: Any) -> Any:
    return Fraction(item) if type(item) is float else item


def _sum(items: Any, start: Any = 0) -> Any:
    for item in items:
        start = start + item
    return start


def _sum_rounded_once(items: Any, start: Any = 0) -> Any:
    floats, start = _is_float(start), _unrounded(start)
    for item in items:
        floats = floats or _is_float(item)
        start = start + _unrounded(item)
    return float(start) if floats else start


def _product(items: Any, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def _whole_mean(total: Any, count: int) -> Any:
    if type(total) is not int:
        raise Unsupported
    return total / count if total % count else total // count


def _mean(items: Any) -> Any:
    items = list(items)
    count = len(items)
    return _whole_mean(sum(items), count)


def _max(items: Any, default: Any = _NOTHING) -> Any:
    best = _NOTHING
    for item in items:
        best = item if best is _NOTHING else max(best, item)
    return _or_else(best, default)


def _min(items: Any, default: Any = _NOTHING) -> Any:
    best = _NOTHING
    for item in items:
        best = item if best is _NOTHING else min(best, item)
    return _or_else(best, default)


def _next(items: Any, default: Any = _NOTHING) -> Any:
    for item in items:
        return item
    return _or_else(_NOTHING, default)


def _or_else(found: Any, default: Any) -> Any:
    if found is _NOTHING and default is _NOTHING:
        raise Unsupported
    return default if found is _NOTHING else found


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _list(items: Any) -> list[Any]:
    return [item for item in items]  # noqa: C416


def _tuple(items: Any) -> tuple[Any, ...]:
    return tuple(_list(items))


def _set(items: Any) -> set[Any]:
    return {item for item in items}  # noqa: C416


def _sorted(items: Any, reverse: bool = False) -> list[Any]:
    so_far = []
    for item in items:
        so_far.append(item)
        so_far.sort(reverse=reverse)
    return so_far


def count(items: Any, wanted: Any) -> Any:
    found = 0
    for item in items:
        found = found + (item == wanted)
    return found


def equal(one: Any, other: Any, negated: bool) -> bool:
    for mine, theirs in zip(one, other):  # noqa: B905
        if not mine == theirs:  # noqa: SIM201 (as Python compares sequences)
            return negated
    return not negated


def contains(items: Any, wanted: Any, negated: bool) -> bool:
    for item in items:
        if item == wanted:
            return not negated
    return negated


# Each function, its loop, and the keywords that the loop knows.
FOLDS: dict[Any, tuple[Callable[..., Any], set[str]]] = {
    sum: (_sum_rounded_once if _SUMS_WITHOUT_ROUNDING else _sum, {"start"}),
    math.prod: (_product, {"start"}),
    statistics.mean: (_mean, set()),
    max: (_max, {"default"}),
    min: (_min, {"default"}),
    next: (_next, set()),
    any: (_any, set()),
    all: (_all, set()),
    list: (_list, set()),
    tuple: (_tuple, set()),
    set: (_set, set()),
    sorted: (_sorted, {"reverse"}),
}
PURE: set[Any] = {_is_float, _unrounded, _whole_mean}
