"""Saves the machine's whole state as a value, and restores it.

Two snapshots are equal only if the states are: the same instructions, the same values down to
their types, the same sharing of objects, and the same chances for all that is still pending.
"""

from collections.abc import Hashable, Sequence
from math import gcd
from typing import Any, NamedTuple

from ..budget import Budget
from .bytecode import Program
from .counts import Count, NewCount, Reads, as_count
from .objects import NULL, Cursor, Foreign, Frame, Marker, Object
from .pending import Column, Deck, DrawnCard, Pending, Throw
from .sequences import SETS, Seq
from .sites import CallSite
from .values import Token, Value, strict, strict_keys

Snapshot = tuple[Any, ...]


class Constant(Token):
    """A plain value, which is the same object wherever an equal one is saved."""

    __slots__ = ("serial", "value")

    def __init__(self, value: Value, serial: int) -> None:
        self.value = value
        self.serial = serial


class _Table(NamedTuple):
    """A throw, cut down to the cases that the columns which are still held can tell apart."""

    ways: tuple[int, ...]
    columns: tuple[Column, ...]


_AS_IT_IS = frozenset({int, str, type(None), type, Foreign, Marker, Program, CallSite})
_PLACE = Cursor.saved.index("place")
_SEEN, _LIST, _DICT, _THROWN, _CARD, _USED_UP, _COUNT = range(7)


class Snapshots:
    """Makes and restores snapshots. It keeps one copy of each constant and column for them all."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._constants: dict[Hashable, Constant] = {}
        self._tuples: dict[int, tuple[Any, Constant]] = {}
        self._columns: dict[Hashable, Column] = {}
        self._tables: dict[Hashable, _Table] = {}
        self._numbers: dict[Any, int] = {}  # for each object, in the order that they are met
        self._throws: dict[Throw, tuple[int, list[Column]]] = {}
        self._objects: list[Any] = []
        self._restored: list[tuple[Throw, tuple[Column, ...]]] = []
        self._size = 0
        self._counts: list[Any] = []
        self._reads = Reads()
        self._slot = 0
        self._true, self._false = self._constant(True), self._constant(False)

    def shared(self, column: Column) -> Column:
        """Return the one column that stands for all with these values."""
        if column.shared is None:
            values = column.values
            self._budget.spend(30 + 8 * len(values))
            key = values if type(values) is range else tuple(map(strict, values))
            column.shared = self._columns.setdefault(key, column)
        return column.shared

    def _constant(self, value: Value) -> Constant:
        is_long = isinstance(value, tuple) and len(value) > 4
        if is_long and id(value) in self._tuples:
            return self._tuples[id(value)][1]
        key = strict(value)
        found = self._constants.get(key)
        self._size += 2 + (len(value) // 4 if isinstance(value, tuple | frozenset) else 0)
        if found is None:
            found = self._constants[key] = Constant(value, len(self._constants))
        if is_long:
            self._tuples[id(value)] = value, found
        return found

    # Saving

    def save(self, roots: list[Value]) -> tuple[Snapshot, list[Count | NewCount]]:
        """Return a snapshot of some values and all that they refer to, and the counts in it."""
        self._numbers, self._throws, self._counts, self._size = {}, {}, [], 0
        saved = self._all(roots)
        throws = tuple(
            [
                (self._table(throw, held), throw.is_mixed)
                for throw, (_, held) in self._throws.items()
            ]
        )
        self._budget.spend(150 + 7 * self._size + 45 * len(self._numbers))
        return (saved, throws), self._counts

    def _table(self, throw: Throw, columns: list[Column]) -> _Table:
        key = tuple(throw.ways), *columns
        self._size += 8 + len(throw.ways) // 8
        if key not in self._tables:
            self._budget.spend(100 + len(throw.ways) * (8 + 4 * len(columns)))
            rows = zip(*[strict_keys(column.values) for column in columns], strict=True)
            first_case: dict[Hashable, int] = {}
            sums: dict[int, int] = {}
            for case, row in enumerate(rows):
                same = first_case.setdefault(row, case)
                sums[same] = sums.get(same, 0) + throw.ways[case]
            if len(sums) < len(throw.ways):
                columns = [self.shared(column.at(tuple(sums))) for column in columns]
            common = gcd(*sums.values())
            ways = tuple(total // common for total in sums.values())
            self._tables[key] = _Table(ways, tuple(columns))
        return self._tables[key]

    def _all(self, values: list[Value]) -> tuple[Any, ...]:
        self._size += len(values)
        save = self._save
        return tuple([value if type(value) in _AS_IT_IS else save(value) for value in values])

    def _save(self, value: Value) -> Any:
        kind = type(value)
        if kind in _AS_IT_IS:
            return value
        if kind is Pending:
            return self._pending(value)
        if kind is bool:
            return self._true if value else self._false
        if kind is Count or kind is NewCount:
            self._counts.append(value)
            return (_COUNT,)
        if kind is list:
            return _LIST, self._all(value)
        if kind is dict:
            return _DICT, self._all([*value]), self._all([*value.values()])
        if kind is Column:
            return self.shared(value)
        if kind is not Deck and not isinstance(value, Object):
            return self._constant(value)
        if kind is not Deck and value.is_outside:
            return value
        if value in self._numbers:
            return _SEEN, self._numbers[value]
        self._numbers[value] = len(self._numbers)
        if kind is Frame:
            return self._frame(value)
        if kind is Seq:
            return self._sequence(value)
        if kind is Deck:
            self._size += len(value.known)
            return Deck, value.values, value.copies, frozenset(value.known.items()), value.used_up
        parts = [getattr(value, name) for name in kind.saved]
        if kind is Cursor and type(value.source) is range:
            parts[_PLACE] = as_count(value.place)
        return kind, self._all(parts)

    def _frame(self, frame: Frame) -> tuple[Any, ...]:
        variables, counters = frame.variables, frame.program.counters
        live = [
            as_count(variables[index]) if index in counters else variables[index]
            for index in frame.program.live[frame.place]
        ]
        held = self._all([*live, *frame.stack, frame.made_in, frame.sink])
        return Frame, frame.program, frame.globals, frame.place, frame.status, held

    def _sequence(self, sequence: Seq) -> tuple[Any, ...]:
        items, forgotten = sequence.items, sequence.forgotten
        if forgotten and not sequence.deck:
            forgotten = as_count(forgotten) if sequence.site.needs_length else 1
        if sequence.unordered and not forgotten:
            items = sorted(items, key=self._rank)
        elif sequence.kind in SETS and not forgotten and {int, str}.issuperset(map(type, items)):
            items = sorted(set(items), key=self._rank)
        readers = sequence.readers if sequence.readers and sequence.readers.value else None
        parts = self._all(
            [forgotten, sequence.summary, sequence.population, sequence.deck, readers]
        )
        facts = sequence.kind, sequence.site, sequence.unordered
        return Seq, facts, parts, self._all(items)

    def _rank(self, item: Value) -> tuple[Any, ...]:
        """Return a key that puts the items of equal unordered lists in the same order."""
        self._size += 2
        if type(item) is Pending:
            item.catch_up()
            if not item.column.is_constant:
                return 3, self.shared(item.column).serial
            item = item.column.values[0]
        if type(item) in (int, str):
            return int(type(item) is str), item
        return (4,) if isinstance(item, Object | Token) else (2, self._constant(item).serial)

    def _pending(self, pending: Pending) -> Any:
        if pending.source.became:
            pending.catch_up()
        source, column = pending.source, pending.column
        if column.is_constant:
            return self._save(column.values[0])
        column = column.shared or self.shared(column)
        if source.used_up:
            return _USED_UP, source.used_up, self._save(source.match), column
        if type(source) is Throw:
            number, held = self._throws.setdefault(source, (len(self._throws), []))
            if column not in held:
                held.append(column)
            return _THROWN, number, held.index(column)
        if source in self._numbers:
            return _CARD, column, self._numbers[source], None
        self._numbers[source] = len(self._numbers)
        self._size += len(source.kinds) // 64
        return _CARD, column, self._save(source.deck), source.kinds

    # Restoring

    def restore(self, snapshot: Snapshot, counts: Sequence[int], reads: Reads) -> list[Value]:
        """Return new copies of the values that were saved. Their counts report to `reads`."""
        self._counts, self._reads, self._slot = list(counts), reads, 0
        saved, throws = snapshot
        self._objects = []
        self._restored = [(Throw(table.ways, mixed), table.columns) for table, mixed in throws]
        self._size = 0
        roots = self._restore_all(saved)
        self._budget.spend(120 + 5 * self._size + 30 * len(self._objects))
        return roots

    def _restore_all(self, saved: tuple[Any, ...]) -> list[Value]:
        self._size += len(saved)
        restore = self._restore
        return [part if type(part) in _AS_IT_IS else restore(part) for part in saved]

    def _restore(self, saved: Any) -> Value:
        if type(saved) is not tuple:
            return saved.value if type(saved) is Constant else saved
        tag = saved[0]
        if type(tag) is int:
            return self._restore_part(tag, saved)
        made = tag.__new__(tag)
        self._objects.append(made)
        if tag is Deck:
            _, made.values, made.copies, known, made.used_up = saved
            made.known = dict(known)
            return made
        made.is_outside = False
        if tag is Frame:
            _, program, made.globals, made.place, made.status, held = saved
            made.program = program
            values, live = self._restore_all(held), program.live[made.place]
            made.variables = variables = [NULL] * len(program.names)
            for index, value in zip(live, values, strict=False):
                variables[index] = value
            made.sink = values.pop()
            made.made_in = values.pop()
            made.stack = values[len(live) :]
        elif tag is Seq:
            made.kind, made.site, made.unordered = saved[1]
            parts = self._restore_all(saved[2])
            made.forgotten, made.summary, made.population, made.deck, made.readers = parts
            made.items = self._restore_all(saved[3])
        else:
            for name, value in zip(tag.saved, self._restore_all(saved[1]), strict=True):
                setattr(made, name, value)
        return made

    def _restore_part(self, tag: int, saved: tuple[Any, ...]) -> Value:
        if tag == _THROWN:
            throw, columns = self._restored[saved[1]]
            return Pending(throw, columns[saved[2]])
        if tag == _COUNT:
            self._slot += 1
            return Count(self._counts[self._slot - 1], self._slot - 1, 0, self._reads)
        if tag == _SEEN:
            return self._objects[saved[1]]
        if tag == _CARD:
            _, column, where, kinds = saved
            if kinds is None:
                return Pending(self._objects[where], column)
            card = DrawnCard(None, kinds)  # type: ignore[arg-type]
            self._objects.append(card)
            card.deck = self._restore(where)
            return Pending(card, column)
        if tag == _LIST:
            return self._restore_all(saved[1])
        if tag == _DICT:
            return dict(zip(self._restore_all(saved[1]), self._restore_all(saved[2]), strict=True))
        spent = Throw(())
        spent.used_up, spent.match = saved[1], self._restore(saved[2])
        return Pending(spent, saved[3])
