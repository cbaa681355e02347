"""Random values that have not been decided yet, and arithmetic on them.

A `Pending` is a column of values, with one for each case of its source. The source is a `Throw`,
which is independent of everything else, or a `DrawnCard`, which depends on its deck.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count, product, repeat, starmap
from math import isnan
from operator import add, mul, ne
from typing import Any

from dogfight_nb.common.errors import TooLarge

from ..budget import Budget
from ..sizes import require_room, size_of
from ..sums import added, repeated
from .sites import CallSite, Interrupted, Unsupported
from .values import SCALARS, Value, is_plain_throughout, strict, strict_keys

_MOST_JOINT_CASES = 4000
_MOST_IN_A_SMALL_DECK = 11
_MOST_HALF_KNOWN = 3
_serial_numbers = count()


class Undecided(Interrupted):
    """An instruction cannot go on until this value is known. It will be run again for each one."""

    def __init__(self, pending: "Pending") -> None:
        self.pending = pending


class Column:
    """A plain value for each case of a source. It never changes, so it caches what it works out."""

    __slots__ = ("_groups", "derived", "is_constant", "serial", "shared", "values")

    def __init__(self, values: Sequence[Value]) -> None:
        self.values = values
        self.serial = next(_serial_numbers)
        self.derived: dict[Hashable, Any] = {}
        self.shared: Column | None = None  # the one that snapshots use for all equal columns
        self._groups: list[tuple[int, ...]] | None = None
        first = values[0]
        self.is_constant = (
            first == values[-1]
            and values.count(first) == len(values)
            and len(set(strict_keys(values))) == 1
        )

    @property
    def groups(self) -> list[tuple[int, ...]]:
        """The cases that have each different value."""
        if self._groups is None:
            cases: dict[Hashable, list[int]] = {}
            for case, key in enumerate(strict_keys(self.values)):
                cases.setdefault(key, []).append(case)
            self._groups = list(map(tuple, cases.values()))
        return self._groups

    def at(self, cases: tuple[int, ...]) -> "Column":
        """Return the column for a source whose cases are these ones of the old source."""
        found: Column | None = self.derived.get(cases)
        if found is None:
            found = self.derived[cases] = Column(tuple(map(self.values.__getitem__, cases)))
        return found


class Source:
    """Something random. Once it is narrowed or joined, it points to what has replaced it."""

    __slots__ = ("became", "match", "used_up")

    def __init__(self) -> None:
        self.became: tuple[Source, tuple[int, ...]] | None = None
        self.used_up: tuple[CallSite, str] | None = None  # where, and by which shortcut
        self.match: Any = None  # see `Seq.holds`


class Throw(Source):
    """Something random and independent, with the ways that each case can happen."""

    __slots__ = ("is_mixed", "ways")

    def __init__(self, ways: Sequence[int], is_mixed: bool = False) -> None:
        self.became = self.used_up = self.match = None
        self.ways = ways
        self.is_mixed = is_mixed  # whether it was made from several others


class SumWays(Sequence[int]):
    """The ways to each total of independent parts, which are worked out only if they are read."""

    def __init__(self, parts: dict[tuple[int, ...], int], size: int, budget: Budget) -> None:
        self.parts = parts  # the ways of each part, and how many such parts there are
        self._size = size
        self._budget = budget
        self._ways: Sequence[int] = ()

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, place: Value) -> Any:
        return self._worked_out()[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._worked_out())

    def _worked_out(self) -> Sequence[int]:
        if not self._ways:
            digits = sum(sum(part).bit_length() * times for part, times in self.parts.items())
            require_room(digits)
            ways: Sequence[int] = [1]
            for part, times in self.parts.items():
                size = times * (len(part) - 1) + 1
                self._budget.spend(size * (4 * len(part) + 2 * len(ways)) * (1 + digits // 1000))
                more = repeated(part, times) if times > 1 else part
                ways = added(more, ways) if len(more) > len(ways) else added(ways, more)
            self._ways = ways
        return self._ways


class Deck:
    """A pile that is drawn from without replacement, and what is known of the drawn cards."""

    __slots__ = ("copies", "known", "used_up", "values")

    def __init__(self, values: Column, copies: tuple[int, ...]) -> None:
        self.values = values  # each different card
        self.copies = copies
        # For each card that has been looked at, the values that it may have. Two of these sets
        # either share nothing, or one holds the other.
        self.known: dict[frozenset[int], int] = {}
        self.used_up: tuple[CallSite, str] | None = None

    @property
    def is_small(self) -> bool:
        """Whether it has few enough cards to follow every set of them that may have been drawn."""
        return sum(self.copies) <= _MOST_IN_A_SMALL_DECK

    @property
    def is_tangled(self) -> bool:
        """Whether so many half-known cards differ that it is less work to know them fully."""
        return sum(len(kinds) > 1 for kinds in self.known) > _MOST_HALF_KNOWN

    def left_among(self, kinds: frozenset[int]) -> int:
        """Return how many cards of some kinds are not known to have been drawn."""
        drawn = sum(number for known, number in self.known.items() if known <= kinds)
        return sum(map(self.copies.__getitem__, kinds)) - drawn


class DrawnCard(Source):
    """A card from a deck. Its cases are the kinds of card that it may still be."""

    __slots__ = ("deck", "kinds")

    def __init__(self, deck: Deck, kinds: tuple[int, ...]) -> None:
        self.became = self.used_up = self.match = None
        self.deck = deck
        self.kinds = kinds

    def single_cases(self) -> list[tuple[tuple[int, ...], int]]:
        """Return a branch for each kind. Every other card must be unseen or fully known."""
        left = (self.deck.left_among(frozenset([kind])) for kind in self.kinds)
        return [((case,), ways) for case, ways in enumerate(left) if ways]

    @property
    def is_unseen(self) -> bool:
        return len(self.kinds) == len(self.deck.copies)


class Pending:
    """A plain value that depends on a source. Only the interpreter ever holds one."""

    __slots__ = ("column", "source")

    def __init__(self, source: Source, column: Column) -> None:
        self.source: Value = source
        self.column = column

    def catch_up(self) -> None:
        """Follow the source to whatever has replaced it."""
        while self.source.became:
            self.source, cases = self.source.became
            self.column = self.column.at(cases)

    def simplest(self) -> Value:
        """Return the value if only one is possible, and otherwise this, ready to be read."""
        source = self.source
        if source.became:
            self.catch_up()
            source = self.source
        if self.column.is_constant:
            return self.column.values[0]
        if used_up := source.used_up or (type(source) is DrawnCard and source.deck.used_up):
            site, shortcut = used_up
            site.learn(**{shortcut: False})
        return self

    def branches(self) -> list[tuple[tuple[int, ...], int]]:
        """Return the cases and the ways of each branch of a fork that narrows this value."""
        source = self.source
        if type(source) is Throw:
            ways = source.ways.__getitem__
            return [(cases, sum(map(ways, cases))) for cases in self.column.groups]
        # Keep to the largest sets that other cards are known to be in, and split only the rest.
        deck, kinds = source.deck, source.kinds
        whole, parts = frozenset(kinds), []
        rest = set(kinds)
        for known in sorted(deck.known, key=len, reverse=True):
            if known < whole and known <= rest:
                rest -= known
                cases = tuple(case for case, kind in enumerate(kinds) if kind in known)
                parts.append((cases, deck.left_among(known)))
        for group in self.column.groups:
            cases = tuple(case for case in group if kinds[case] in rest)
            parts.append((cases, sum(deck.copies[kinds[case]] for case in cases)))
        return [(cases, ways) for cases, ways in parts if ways]

    def narrow(self, cases: tuple[int, ...]) -> None:
        """Rule out all of the source's other cases."""
        source = self.source
        if type(source) is Throw:
            ways = tuple(map(source.ways.__getitem__, cases))
            source.became = Throw(ways, source.is_mixed), cases
            return
        known, kinds = source.deck.known, tuple(map(source.kinds.__getitem__, cases))
        if not source.is_unseen:
            before = frozenset(source.kinds)
            known[before] -= 1
            if not known[before]:
                del known[before]
        after = frozenset(kinds)
        known[after] = known.get(after, 0) + 1
        source.became = DrawnCard(source.deck, kinds), cases


def simplest(value: Value) -> Value:
    """Return a value, with a pending one replaced if it has only one possibility."""
    return value.simplest() if type(value) is Pending else value


def decided(value: Value) -> Value:
    """Return a value that is not pending, forking first if need be."""
    if type(value) is Pending and type(value := value.simplest()) is Pending:
        raise Undecided(value)
    return value


def not_nan(value: Value) -> Value:
    """Return a result, unless it is nan. That is equal to nothing, and has no place in an order."""
    if type(value) is float and isnan(value):
        raise Unsupported("nan")
    return value


def forgotten(site: CallSite, shortcut: str) -> Pending:
    """Return a value that was never worked out. Reading it switches a shortcut off."""
    source = Throw(())
    source.used_up = site, shortcut
    return Pending(source, Column(range(2)))


def possible(value: Value) -> Sequence[Any]:
    """Return some values, among which are all those that a value may turn out to have."""
    return value.column.values if type(value) is Pending else [value]


def tabulated(values: Sequence[Value], ways: Iterable[int]) -> tuple[Sequence[Any], list[int]]:
    """Return each different value once, and the total ways of each."""
    keys = strict_keys(values)
    sums = dict.fromkeys(keys, 0)
    for key, weight in zip(keys, ways, strict=True):
        sums[key] += weight
    distinct = sums if keys is values else dict(zip(keys, values, strict=True)).values()
    return tuple(distinct), list(sums.values())


def thrown(values: Sequence[Value], ways: Iterable[int]) -> Value:
    """Return a new independent value, from results that may repeat."""
    distinct, totals = tabulated(values, ways)
    return Pending(Throw(totals, is_mixed=True), Column(distinct)).simplest()


def apply(site: CallSite, function: Callable[..., Any], *arguments: Value) -> Value:
    """Call a pure function on values that are plain or pending."""
    if Pending not in map(type, arguments):
        return not_nan(function(*arguments))
    values = [
        argument.simplest() if type(argument) is Pending else argument for argument in arguments
    ]
    waiting = [value for value in values if type(value) is Pending]
    if not waiting:
        return not_nan(function(*values))
    source = waiting[0].source
    if len(waiting) == 1 or all(value.source is source for value in waiting):
        return _case_by_case(site, function, values, waiting[0])
    for value in waiting:
        if type(value.source) is DrawnCard:
            raise Undecided(value)
    if not site.uses_up_operands:
        _join(site, waiting[0], next(value for value in waiting if value.source is not source))
        return apply(site, function, *values)
    if len(values) == 2:
        return _combined(site, function, *values)
    row: Value = ()
    for value in values:
        row = apply(site, _appended, row, value)
    return apply(site, lambda together: function(*together), row)


def _appended(row: tuple[Any, ...], value: Value) -> tuple[Any, ...]:
    return *row, value


def _extra_steps_for(value: Value) -> float:
    """Return how much longer arithmetic takes with a value than with a small whole number."""
    if type(value) is Fraction:
        return 170 + (size_of(value) / 100) ** 2
    return 6 if type(value) is float else 0


def _results(site: CallSite, results: Iterable[Any], cause: Pending) -> tuple[Any, ...]:
    """Work out a column. A case that raises, or gives what is not plain, gets its own branch."""
    try:
        values = tuple(results)
    except TooLarge:
        raise
    except Exception:
        raise Undecided(cause) from None
    if (size := size_of(values[-1])) > 8:
        require_room(size)
        site.budget.spend(len(values) * (size // 8))
    kinds = set(map(type, values))
    if float in kinds and any(map(ne, values, values)):  # Only nan is not equal to itself.
        raise Undecided(cause)
    if not kinds <= SCALARS:
        site.budget.spend(35 * len(values))
        if not all(map(is_plain_throughout, values)):
            raise Undecided(cause)
    return values


def _case_by_case(
    site: CallSite, function: Callable[..., Any], values: list[Value], one: Pending
) -> Value:
    key = function, *[value.column if type(value) is Pending else strict(value) for value in values]
    column = one.column.derived.get(key)
    site.budget.spent += 50
    if column is None:
        price = 7 + _extra_steps_for(one.column.values[-1])
        site.budget.spend(60 + price * len(one.column.values))
        columns = [
            value.column.values if type(value) is Pending else repeat(value) for value in values
        ]
        column = one.column.derived[key] = Column(_results(site, map(function, *columns), one))
    return column.values[0] if column.is_constant else Pending(one.source, column)


def _join(site: CallSite, one: Pending, other: Pending) -> None:
    """Replace two throws by one that has a case for each pair of theirs."""
    first, second = one.source.ways, other.source.ways
    if len(first) * len(second) > _MOST_JOINT_CASES:
        raise Undecided(min(one, other, key=lambda value: len(value.column.groups)))
    site.budget.spend(200 + 14 * len(first) * len(second))
    joint = Throw(tuple(starmap(mul, product(first, second))), is_mixed=True)
    firsts, seconds = zip(*product(range(len(first)), range(len(second))), strict=True)
    one.source.became = joint, firsts
    other.source.became = joint, seconds


def _combined(site: CallSite, function: Callable[..., Any], one: Pending, other: Pending) -> Value:
    """Keep only the result of a function of two throws. Neither can be read again."""
    result: Value
    if function is add and (first := _by_total(one)) and (second := _by_total(other)):
        result = _sum_of(site, first, second)
    else:
        firsts, first_ways = tabulated(one.column.values, one.source.ways)
        seconds, second_ways = tabulated(other.column.values, other.source.ways)
        price = 12 + _extra_steps_for(firsts[-1]) + _extra_steps_for(seconds[-1])
        site.budget.spend(300 + price * len(firsts) * len(seconds))
        values = _results(site, starmap(function, product(firsts, seconds)), other)
        result = thrown(values, starmap(mul, product(first_ways, second_ways)))
    one.source.used_up = other.source.used_up = site, "uses_up_operands"
    return result


def _sum_of(site: CallSite, *parts: tuple[int, Sequence[int]]) -> Value:
    """Return the sum of two whole numbers, from the lowest value and the ways of each."""
    (first_lowest, first), (second_lowest, second) = parts
    lowest = first_lowest + second_lowest
    totals = range(lowest, lowest + len(first) + len(second) - 1)
    if all(type(ways) is SumWays or all(ways) for ways in (first, second)):
        counted: dict[tuple[int, ...], int] = {}
        for ways in (first, second):
            for part, times in ways.parts.items() if type(ways) is SumWays else [(tuple(ways), 1)]:
                counted[part] = counted.get(part, 0) + times
        site.budget.spend(100 + 10 * len(counted))
        lazy = SumWays(counted, len(totals), site.budget)
        return Pending(Throw(lazy, is_mixed=True), Column(totals))
    site.budget.spend(100 + 2 * len(first) * len(second) + 8 * len(totals))
    ways = added(first, second) if len(first) > len(second) else added(second, first)
    return thrown([at for at in totals if ways[at - lowest]], filter(None, ways))


def _by_total(pending: Pending) -> tuple[int, Sequence[int]] | None:
    """For whole numbers that lie close together, return the lowest and the ways to each."""
    values, ways = pending.column.values, pending.source.ways
    if type(values) is range and values.step == 1:
        return values.start, ways
    if not {int, bool}.issuperset(map(type, values)):
        return None
    lowest, highest = int(min(values)), max(values)
    if highest - lowest > 4 * len(values):
        return None
    spread = [0] * (highest - lowest + 1)
    for value, weight in zip(values, ways, strict=True):
        spread[value - lowest] += weight
    return lowest, spread
