"""Values that wait for their dice. Only the interpreter ever sees one."""

import gc
from collections.abc import Callable, Container, Hashable, Sequence
from itertools import compress, product, starmap
from operator import add, iadd, is_, mul
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

from ..budget import Budget
from ..forks import PLAIN, sameness
from ..sums import added

_STEPS_A_PAIR = 12


class Unsupported(BaseException):  # Not an Exception, so that no rule's `except` takes it.
    """The interpreter cannot be sure of doing what Python would."""


class Reused(BaseException):
    """A value was needed again after it had been combined with another."""

    def __init__(self, site: Hashable) -> None:
        self.site = site


class Undecided(BaseException):
    """An instruction cannot go on until this value is known. It has changed nothing yet."""

    def __init__(self, pending: "Pending") -> None:
        self.pending = pending


class Throw:
    """Something random, independent of every other: the ways of each case, 0 once ruled out."""

    __slots__ = ("combined_at", "ways")

    def __init__(self, ways: Sequence[int], combined_at: Hashable = None) -> None:
        self.ways, self.combined_at = ways, combined_at


class Pending:
    """A number or a word, with a value for each case of its throw."""

    __slots__ = ("throw", "values")

    def __init__(self, throw: Throw, values: Sequence[Any]) -> None:
        self.throw, self.values = throw, values

    def cases(self) -> tuple[list[Any], list[int]]:
        """The different values that are still possible, and the ways of each."""
        ways = self.throw.ways
        if self.throw.combined_at:
            raise Reused(self.throw.combined_at)
        return _gathered(list(compress(self.values, ways)), filter(None, ways))

    def simplest(self) -> Any:
        """The value itself, if only one is left."""
        if self.throw.combined_at:
            return self
        possible = compress(self.values, self.throw.ways)
        first = next(possible)
        for each in possible:
            if each != first or sameness(each) != sameness(first):
                return self
        return first

    def narrow(self, value: Any) -> None:
        """Rule out the cases that have another value."""
        wanted, cases = sameness(value), zip(self.values, self.throw.ways, strict=True)
        self.throw.ways = [
            ways if each == value and sameness(each) == wanted else 0 for each, ways in cases
        ]

    def _escaped(self, *_: object) -> NoReturn:
        raise Unsupported

    __bool__ = __eq__ = __hash__ = __repr__ = __format__ = _escaped


def _gathered(values: list[Any], ways: Any) -> tuple[list[Any], list[int]]:
    kinds = set(map(type, values))
    keys = values if len(kinds) == 1 and float not in kinds else list(map(sameness, values))
    sums: dict[Any, int] = dict.fromkeys(keys, 0)
    for key, each in zip(keys, ways, strict=True):
        sums[key] += each
    distinct = sums if keys is values else dict(zip(keys, values, strict=True)).values()
    return list(distinct), list(sums.values())


def decided(value: Any) -> Any:
    if type(value) is Pending and type(known := value.simplest()) is not Pending:
        return known
    if type(value) is Pending:
        raise Undecided(value)
    return value


def _of_plain_values(results: list[Any], cause: Pending) -> list[Any]:
    if not PLAIN.issuperset(map(type, results)):
        raise Undecided(cause)
    return results


def case_by_case(function: Callable[..., Any], arguments: Sequence[Any], first: Pending) -> Any:
    """A pure function of values that all wait for the same throw."""
    ways = first.throw.ways
    if first.throw.combined_at:
        raise Reused(first.throw.combined_at)
    columns = [each.values if type(each) is Pending else [each] * len(ways) for each in arguments]
    if all(ways):
        results = list(map(function, *columns))
    else:
        results = [function(*row) if each else None for each, *row in zip(ways, *columns)]  # noqa: B905
    return Pending(first.throw, _of_plain_values(results, first)).simplest()


def combined(
    function: Callable[..., Any], one: Pending, other: Pending, site: Hashable, budget: Budget
) -> Any:
    """A pure function of two independent values. The new throw replaces both of theirs."""
    if function in (add, iadd) and (first := _counted(one)) and (second := _counted(other)):
        budget.spend(2 * len(first[1]) * len(second[1]))
        ways, lowest = added(first[1], second[1]), first[0] + second[0]
        values: Sequence[Any] = range(lowest, lowest + len(ways))
    else:
        (firsts, first_ways), (seconds, second_ways) = one.cases(), other.cases()
        budget.spend(_STEPS_A_PAIR * len(firsts) * len(seconds))
        results = _of_plain_values(list(starmap(function, product(firsts, seconds))), other)
        values, ways = _gathered(results, starmap(mul, product(first_ways, second_ways)))
    one.throw.combined_at, other.throw.combined_at = (site, 0), (site, 1)
    return Pending(Throw(ways), values).simplest()


def _counted(pending: Pending) -> tuple[int, Sequence[int]] | None:
    """For whole numbers that lie close together: the lowest, and the ways to each from there."""
    values, ways = pending.values, pending.throw.ways
    if type(values) is range and values.step == 1 and not pending.throw.combined_at:
        return values.start, ways
    values, ways = pending.cases()
    if not {int, bool}.issuperset(map(type, values)) or max(values) - min(values) > 4 * len(values):
        return None
    lowest = int(min(values))
    spread = [0] * (max(values) - lowest + 1)
    for value, each in zip(values, ways, strict=True):
        spread[value - lowest] += each
    return lowest, spread


def settled(value: Any, outside: Container[int], seen: set[int]) -> Any:
    """A value with nothing pending anywhere inside it, and so fit for Python's own code."""
    kind = type(value)
    if kind in PLAIN or kind is Pending:
        return decided(value)
    if id(value) in outside or id(value) in seen or isinstance(value, type | ModuleType | CodeType):
        return value
    if kind is tuple:
        parts = [settled(each, outside, seen) for each in value]
        return value if all(map(is_, parts, value)) else tuple(parts)
    seen.add(id(value))
    if kind is list:
        if not PLAIN.issuperset(map(type, value)):
            value[:] = [settled(each, outside, seen) for each in value]
    elif kind is CellType:
        for each in gc.get_referents(value):
            value.cell_contents = settled(each, outside, seen)
    elif hasattr(kind, "settle"):
        value.settle(lambda each: settled(each, outside, seen))
    else:
        for each in parts_of(value):
            if settled(each, outside, seen) is not each:
                raise Unsupported
    return value


def parts_of(value: Any) -> list[Any]:
    """What an object holds. A function does not count its module's globals."""
    if type(value) is FunctionType:
        return [value.__closure__, value.__defaults__, value.__kwdefaults__]
    return gc.get_referents(value)
