"""A run's whole state as one hashable value, from which the run can be taken up again.

Two paths with equal snapshots have the same future. A snapshot is a nested tuple, in which each
part but a whole number or a word begins with the function that rebuilds it.
"""

import gc
from collections.abc import Callable, MutableSequence, MutableSet
from enum import Enum
from itertools import compress
from math import gcd
from numbers import Number
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ..cards import Card
from ..forks import PLAIN, sameness
from ..shuffled import Reader, Shuffled
from ..source import is_library, names_in
from .frames import Frame
from .pending import Pending, Throw, Unsupported, parts_of

_UNCHANGING = (type, ModuleType, CodeType, Enum)
_SEQUENCE_ITERATORS: tuple[type, ...] = (type(iter([])), type(iter(())), type(iter(range(0))))
_COMMON = {Frame, Pending, list, tuple, CellType, *_SEQUENCE_ITERATORS}
_VALUE_ITERATORS: tuple[type, ...] = (type(iter({}.values())), type(iter({}.items())))


def _contents(value: Any) -> Any:
    """What could change in a thing, or None if nothing could."""
    if isinstance(value, dict):
        return dict(value)
    if isinstance(value, MutableSequence | MutableSet):
        return list(value)
    if isinstance(value, CellType):
        return parts_of(value)
    if isinstance(value, type):
        if is_library(value.__module__):
            return None
        # Python keeps caches of its own under names such as __slotnames__.
        parts = vars(value).items()
        return {name: each for name, each in parts if callable(each) or not name.startswith("__")}
    if isinstance(value, FunctionType) and not is_library(value.__module__):
        return [value.__globals__.get(name) for name in names_in(value.__code__)]
    return value.tobytes() if hasattr(type(value), "tobytes") else None


class Outside(dict[int, Any]):
    """What was there before the run, by id. Every path shares it, so none of it may change."""

    def __init__(self) -> None:
        self._contents: list[tuple[Any, Any]] = []
        self.size = 0

    def add(self, value: Any) -> Any:
        kind = type(value)
        if kind in PLAIN or id(value) in self:
            return value
        self[id(value)] = value
        if (contents := _contents(value)) is not None:
            self._contents.append((value, contents))
            self.size += len(contents)
        if isinstance(value, type):
            parts = list((contents or {}).values())
        elif isinstance(value, _UNCHANGING):
            parts = []
        elif kind is FunctionType:
            parts = [*parts_of(value), *(contents or ())]
        else:
            parts = [getattr(value, "__dict__", None), *parts_of(value)]
        for each in parts:
            self.add(each)
        return value

    def check(self) -> None:
        for value, contents in self._contents:
            if _contents(value) != contents:
                raise Unsupported


class NoSnapshot(Exception):
    """Something in this state cannot be copied, so the run has to go on without stopping."""


class _Freezer:
    def __init__(self, outside: Outside, kept_whole: set[int]) -> None:
        self._outside, self._kept_whole = outside, kept_whole
        self.numbers: dict[int, int] = {}
        self.trimmed: set[int] = set()
        self.size = 0.0
        self._alive: list[Any] = []  # so that no id is used twice

    def all(self, values: Any) -> tuple[Any, ...]:
        frozen = tuple([each if type(each) is int else self.one(each) for each in values])
        self.size += len(frozen) / 4
        return frozen

    def one(self, value: Any) -> Any:
        kind = type(value)
        self.size += 1
        if kind is int or kind is str or value is None:
            return value
        if kind in PLAIN or kind is range or kind is bytes:
            return _as_it_is, value, sameness(value) if kind is float else kind
        if id(value) in self.numbers:
            return _seen_before, self.numbers[id(value)]
        if id(value) in self._outside or (kind not in _COMMON and isinstance(value, _UNCHANGING)):
            self._outside[id(value)] = value
            return _from_outside, id(value)
        if kind is tuple:
            return _tuple, self.all(value)
        if kind is Pending:
            return self._pending(value)
        if kind is FunctionType:
            self._outside.setdefault(id(value.__globals__), value.__globals__)
            made_of = value.__code__, value.__globals__, value.__defaults__, value.__closure__
            return _function, self.all((*made_of, value.__kwdefaults__))
        if kind is MethodType:
            return _call, self.all((MethodType, self._outside.add(value.__func__), value.__self__))
        if kind is BuiltinFunctionType:
            return _call, self.all((self._outside.add(getattr), value.__self__, value.__name__))
        if kind not in _COMMON and isinstance(value, Number):
            return _as_it_is, value, (kind, repr(value))
        self.numbers[id(value)] = len(self.numbers)
        self._alive.append(value)
        return self._mutable(value, kind)

    def _mutable(self, value: Any, kind: type) -> tuple[Any, ...]:
        if kind is Frame:
            names = tuple(
                [name for name in value.program.live[value.place] if name in value.locals]
            )
            self._outside[id(value.globals)] = value.globals
            where = value.program, id(value.globals), value.place, value.finished
            return (
                _frame,
                where,
                names,
                self.all(map(value.locals.get, names)),
                self.all(value.stack),
            )
        if kind is list:
            if len(kinds := set(map(type, value))) == 1 and kinds <= {Card, str}:
                return _plain_list, tuple(value), *kinds
            return _list, self.all(value)
        if kind is CellType:
            return _cell, self.all(gc.get_referents(value))
        if kind is Throw:
            ways = [each for each in value.ways if each]
            common = gcd(*ways)
            self.size += len(ways) // 4
            return _throw, tuple([each // common for each in ways])
        if kind is set and {int}.issuperset(map(type, value)):
            return _set, tuple(value)
        if kind in _SEQUENCE_ITERATORS or kind is Reader:
            return self._iterator(value)
        if kind in _VALUE_ITERATORS and any(
            isinstance(each, dict) and id(each) not in self._outside for each in parts_of(value)
        ):
            raise NoSnapshot  # A copy would miss later changes to the dict.
        return self._by_pickles_recipe(value)

    def _pending(self, value: Pending) -> Any:
        if (known := value.simplest()) is not value:
            return self.one(known)
        if value.throw.combined_at:
            return _used_up, value.throw.combined_at
        self.size += 2 + len(value.values) / 6
        values = tuple(compress(value.values, value.throw.ways))
        alike = len(kinds := frozenset(map(type, values))) == 1 and float not in kinds
        return _pending, self.one(value.throw), values, kinds if alike else sameness(values)

    def _iterator(self, iterator: Any) -> tuple[Any, ...]:
        """What has gone by is forgotten, unless something else can still see it."""
        _, (sequence,), *place = iterator.__reduce__()
        start = (place and place[0]) or 0
        if id(sequence) in self._kept_whole or id(sequence) in self._outside:
            return _iterator, self.one(sequence), start
        if type(sequence) is range:
            return _range_iterator, sequence[start:]
        self.trimmed.add(id(sequence))
        self._alive.append(sequence)
        rest = sequence.rest(start) if type(sequence) is Shuffled else sequence[start:]
        return _iterator, self.one(rest), 0

    def _by_pickles_recipe(self, value: Any) -> tuple[Any, ...]:
        if hasattr(value, "__array__"):
            raise NoSnapshot  # Two arrays may share their numbers.
        self.size += 4
        recipe: tuple[Any, ...]
        if type(value) is Shuffled:
            recipe = object.__new__, (Shuffled,), vars(value)
        elif type(value) is dict:
            recipe = dict, (), None, None, value.items()
        else:
            try:
                recipe = value.__reduce_ex__(4)
            except Exception:
                raise NoSnapshot from None
        make, arguments, state, items, pairs = (*recipe, None, None, None)[:5]
        if not (state is None or type(state) is dict or hasattr(value, "__setstate__")):
            raise NoSnapshot
        made = self.all((self._outside.add(make), *(arguments or ())))
        return _object, made, self.all((state, tuple(items or ()), tuple(pairs or ())))


def freeze(frames: list[Frame], outside: Outside) -> tuple[Any, float]:
    """A snapshot, and about how many values it holds."""
    kept_whole: set[int] = set()
    while True:
        freezer = _Freezer(outside, kept_whole)
        snapshot = freezer.all(frames)
        if not (shared := freezer.trimmed & freezer.numbers.keys()):
            return snapshot, freezer.size
        kept_whole |= shared


class _Unbuilt:
    pass


class Thaw:
    """Rebuilds the parts of one snapshot, in the order in which they were frozen."""

    def __init__(self, outside: Outside, runner: Callable[[Frame], Any]) -> None:
        self.outside, self.runner = outside, runner
        self.made: list[Any] = []

    def all(self, parts: tuple[Any, ...]) -> list[Any]:
        return [each[0](self, *each[1:]) if type(each) is tuple else each for each in parts]

    def numbered(self, value: Any) -> Any:
        self.made.append(value)
        return value

    def built_from(self, parts: tuple[Any, ...], build: Callable[..., Any]) -> Any:
        number = len(self.made)
        self.made.append(_Unbuilt)
        self.made[number] = build(*self.all(parts))
        return self.made[number]


def _as_it_is(thaw: Thaw, value: Any, kind: object) -> Any:
    return value


def _seen_before(thaw: Thaw, number: int) -> Any:
    if thaw.made[number] is _Unbuilt:
        raise Unsupported
    return thaw.made[number]


def _from_outside(thaw: Thaw, identity: int) -> Any:
    return thaw.outside[identity]


def _tuple(thaw: Thaw, parts: tuple[Any, ...]) -> Any:
    return tuple(thaw.all(parts))


def _call(thaw: Thaw, parts: tuple[Any, ...]) -> Any:
    function, *arguments = thaw.all(parts)
    return function(*arguments)


def _function(thaw: Thaw, parts: tuple[Any, ...]) -> Any:
    code, module, defaults, closure, keyword_defaults = thaw.all(parts)
    function = FunctionType(code, module, None, defaults, closure)
    function.__kwdefaults__ = keyword_defaults
    return function


def _frame(thaw: Thaw, where: Any, names: Any, values: Any, stack: Any) -> Any:
    frame = thaw.numbered(Frame(where[0], thaw.outside[where[1]], thaw.runner))
    frame.place, frame.finished = where[2:]
    frame.locals, frame.stack = dict(zip(names, thaw.all(values), strict=True)), thaw.all(stack)
    return frame


def _plain_list(thaw: Thaw, items: tuple[Any, ...], kind: type) -> Any:
    return thaw.numbered(list(items))


def _set(thaw: Thaw, items: tuple[int, ...]) -> Any:
    return thaw.numbered(set(items))


def _list(thaw: Thaw, parts: tuple[Any, ...]) -> Any:
    items = thaw.numbered([])
    items += thaw.all(parts)
    return items


def _cell(thaw: Thaw, parts: tuple[Any, ...]) -> Any:
    cell = thaw.numbered(CellType())
    if parts:
        (cell.cell_contents,) = thaw.all(parts)
    return cell


def _throw(thaw: Thaw, ways: tuple[int, ...]) -> Any:
    return thaw.numbered(Throw(ways))


def _pending(thaw: Thaw, throw: Any, values: tuple[Any, ...], kinds: object) -> Any:
    return Pending(thaw.all((throw,))[0], values)


def _used_up(thaw: Thaw, site: Any) -> Any:
    return Pending(Throw((), site), ())


def _range_iterator(thaw: Thaw, numbers: range) -> Any:
    return thaw.numbered(iter(numbers))


def _iterator(thaw: Thaw, sequence: Any, start: int) -> Any:
    iterator = thaw.built_from((sequence,), iter)
    iterator.__setstate__(start)
    return iterator


def _object(thaw: Thaw, made: tuple[Any, ...], filling: tuple[Any, ...]) -> Any:
    value = thaw.built_from(made, lambda make, *arguments: make(*arguments))
    state, items, pairs = thaw.all(filling)
    if hasattr(value, "__setstate__") and state is not None:
        value.__setstate__(state)
    elif state:
        vars(value).update(state)
    for item in items:
        value.append(item)
    for key, item in pairs:
        value[key] = item
    return value
