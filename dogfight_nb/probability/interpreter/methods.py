"""The methods of lists, sets, dicts, texts and this package's own objects."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ..distribution import Distribution
from ..libraries import is_experiment
from ..sizes import require_room
from . import chance_calls, features, prelude
from .boundary import Crossing, require_a_steady_hash
from .machine import Machine, is_set
from .objects import Cursor, DictView, Foreign, Frame, Function, Method, Table
from .operators import are_letters, change_in_python, extend, is_value, key_of, measured
from .pending import Pending, apply, decided, forgotten, possible, simplest
from .sequences import Seq, spread
from .sites import Detail, Unsupported
from .values import Value, is_plain, strict

Intrinsic = Callable[..., Any]  # It takes the machine and the owner, and may give NotImplemented.

_METHODS: dict[tuple[type, str], Intrinsic] = {}
_CHANGES = {
    *("append", "extend", "insert", "remove", "pop", "clear", "reverse", "sort", "add", "discard"),
    *("update", "subtract", "setdefault", "popitem", "difference_update", "intersection_update"),
    "symmetric_difference_update",
}
# Each gives an iterator, depends on a set's order, or looks up attributes by name.
_NOT_FOLLOWED = {(Counter, "elements"), (set, "pop"), (str, "format_map")}
_OF_OUR_OWN = {"exact", "with_params", "probability", "given", "mean", "count", "repeated", "cdf"}


def on_values(
    machine: Machine,
    function: Callable[..., Any],
    arguments: list[Value],
    keywords: dict[str, Value],
) -> Value:
    """Call a pure function: case by case if it can be, and otherwise on real copies."""
    if not keywords and Pending in map(type, arguments) and all(map(is_value, arguments)):
        arguments = list(map(simplest, arguments))
        if Pending in map(type, arguments):
            return apply(machine.site(), function, *arguments)
    return machine.call_python(function, arguments, keywords)


def remembered(
    machine: Machine,
    function: Callable[..., Any],
    arguments: list[Value],
    keywords: dict[str, Value],
) -> Value:
    """Make an experiment or a distribution once for each set of arguments, or ask about one."""
    crossing = Crossing(machine.site())

    def real(value: Value) -> Any:
        if type(value) is Function and function.__name__ == "experiment":
            return machine.boundary.original(value)
        return crossing.reveal(value)

    reals = list(map(real, arguments))
    named = {name: real(value) for name, value in keywords.items()}
    if crossing.has_passed_objects:
        raise Unsupported(f"`{function.__name__}` with a function or an object")
    if any(callable(argument) for argument in reals) and any(
        isinstance(argument, list | dict) for argument in named.values()
    ):
        raise Unsupported("an inner experiment that is given a list")
    owner = id(getattr(function, "__self__", None))
    key = function.__name__, owner, chance_calls.key_for([reals, named])
    if key not in machine.results:
        machine.budget.spend(20_000)
        machine.results[key] = function(*reals, **named), function
    return machine.boundary.load(machine.results[key][0])


@lru_cache(maxsize=256)
def _caller(name: str) -> Callable[..., Any]:
    def call(owner: Value, /, *arguments: Value, **keywords: Value) -> Value:
        return getattr(owner, name)(*arguments, **keywords)

    return call


def call_method(
    machine: Machine, method: Method, arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    """Return the result of calling a method, or `ENTERED`."""
    owner, name = method.owner, method.name
    if type(owner) is Foreign:
        return _call_ours(machine, owner.real, name, arguments, keywords)
    kind = owner.kind if type(owner) in (Seq, Table) else type(owner)
    intrinsic = _METHODS.get((Table if type(owner) is Table else kind, name))
    if (
        intrinsic
        and (result := intrinsic(machine, owner, *arguments, **keywords)) is not NotImplemented
    ):
        return result
    if name.startswith("_") or (kind, name) in _NOT_FOLLOWED:
        raise Unsupported(f"`{name}`")
    if name == "format" and not all(map(is_value, [*arguments, *keywords.values()])):
        raise Unsupported("`format` on a collection")
    if name in _CHANGES and type(owner) in (Seq, Table):
        return change_in_python(machine, _caller(name), owner, arguments, keywords)
    if is_set(owner):
        return machine.call_python(_caller(name), [owner, *arguments], keywords, with_sets=True)
    return on_values(machine, _caller(name), [owner, *arguments], keywords)


def _call_ours(
    machine: Machine, real: Any, name: str, arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    if is_experiment(real) and name == "run" and not keywords:
        return chance_calls.run_inside(machine, real, *arguments)
    if (is_experiment(real) or type(real) is Distribution) and name in _OF_OUR_OWN:
        return remembered(machine, getattr(real, name), arguments, keywords)
    raise Unsupported(f"`{name}`")


def _method(name: str, *kinds: type) -> Callable[[Intrinsic], Intrinsic]:
    def register(intrinsic: Intrinsic) -> Intrinsic:
        _METHODS.update({(kind, name): intrinsic for kind in kinds})
        return intrinsic

    return register


# Lists and sets


@_method("append", list)
def _append(machine: Machine, items: Seq, item: Value, /) -> None:
    machine.changing(items)
    items.append(item)


@_method("add", set)
def _add(machine: Machine, items: Seq, item: Value, /) -> None:
    require_a_steady_hash(item)
    item = item if is_value(item) else key_of(machine, item)
    machine.changing(items)
    items.append(item)


@_method("discard", set)
def _discard(machine: Machine, items: Seq, item: Value, /) -> None:
    item = key_of(machine, item)
    members = decided(items.measure(features.SET))
    machine.changing(items)
    items.become_the_set(members - {item})


@_method("remove", set)
def _remove_member(machine: Machine, items: Seq, item: Value, /) -> None:
    if key_of(machine, item) not in decided(items.measure(features.SET)):
        raise KeyError(key_of(machine, item))
    _discard(machine, items, item)


@_method("extend", list)
def _extend(machine: Machine, items: Seq, more: Value, /) -> Value:
    if type(more) in (Frame, Cursor):
        return machine.run_prelude(prelude.extend, items, more)
    return extend(machine, items, more)


@_method("pop", list)
def _pop(machine: Machine, items: Seq, place: Value = -1, /) -> Value:
    place, listed = decided(place), items.in_order()
    machine.changing(items)
    return listed.pop(place)


@_method("insert", list)
def _insert(machine: Machine, items: Seq, place: Value, item: Value, /) -> None:
    place, listed = decided(place), items.in_order()
    machine.changing(items)
    listed.insert(place, item)


@_method("clear", list, set)
def _clear(machine: Machine, items: Seq, /) -> None:
    machine.changing(items)
    items.replace(())


@_method("copy", list, set)
def _copy(machine: Machine, items: Seq, /) -> Seq:
    return items.copy(items.kind, machine.site())


@_method("sort", list)
def _sort(machine: Machine, items: Seq, /, **how: Any) -> Value:
    return machine.start(machine.boundary.load(prelude.sort), [items], how)


@_method("index", list, tuple)
def _index(machine: Machine, items: Value, wanted: Value, /, *limits: Value) -> Value:
    if limits or type(items) is not Seq or all(map(is_plain, [wanted, *items.in_order()])):
        return NotImplemented
    return machine.run_prelude(prelude.index, items, wanted)


@_method("remove", list)
def _remove(machine: Machine, items: Seq, wanted: Value, /) -> Value:
    wanted, bag = decided(wanted), items.in_any_order()
    if not all(map(is_value, [wanted, *bag.items])):
        return machine.run_prelude(prelude.remove, items, wanted)
    left = list(map(decided, bag.items))
    machine.budget.spend(3 * len(left))
    if len({strict(item) for item in left if item == wanted}) > 1:
        bag.require_order()
    machine.changing(items)
    left.remove(wanted)
    items.replace(left, bag.unordered)
    return None


@_method("count", list, tuple, str)
def _count(machine: Machine, items: Value, wanted: Value, /, *limits: Value) -> Value:
    if type(items) is not Seq or limits or not is_value(wanted):
        return NotImplemented
    is_known = not items.forgotten and not items.deck and all(map(is_plain, items.items))
    if type(wanted) is Pending and is_known and items.kind is not str:
        return apply(machine.site(), tuple.count, tuple(items.items), wanted)
    if type(wanted) is Pending and (row := items.sorted_items()) is not None:
        return apply(machine.site(), tuple.count, row, wanted)
    wanted = decided(wanted)
    if items.kind is str and not are_letters([wanted]):
        return NotImplemented
    return measured(items, features.count_of(wanted))


# Texts


def _check_width(machine: Machine, text: Value, width: Value, /, *filler: Value) -> Value:
    require_room(max(possible(width)))
    return NotImplemented


for _name in ("center", "ljust", "rjust", "zfill"):
    _METHODS[str, _name] = _check_width


@_method("endswith", str)
def _endswith(machine: Machine, text: Value, ends: Value, /, *limits: Value) -> Value:
    if type(text) is not Seq or limits or not is_plain(ends := decided(ends)):
        return NotImplemented
    longest = max(map(len, ends if type(ends) is tuple else [ends]), default=0)
    return "".join(map(decided, text.last(max(1, longest)))).endswith(ends)


@_method("join", str)
def _join(machine: Machine, separator: Value, items: Value, /) -> Value:
    if type(items) in (Frame, Cursor):
        return machine.drain_then_call(Method(separator, "join"), [items], {})
    site = machine.site()
    if type(separator) is not str or separator or type(items) is not Seq:
        return NotImplemented
    letters = list(map(simplest, machine.sequence(items).in_order()))
    if site.detail is Detail.SUMMARY and Pending in map(type, letters) and are_letters(letters):
        return Seq(str, site, letters)
    return NotImplemented


# A Counter of items that are pending or forgotten


def _unordered(counter: Seq, machine: Machine, items: list[Value]) -> Seq:
    """Return a list that stands for a view. Anything that would change the Counter restarts."""
    found = Seq(ViewOfCounter, machine.site(), items)
    found.unordered = counter.unordered | {counter.site}
    return found


class ViewOfCounter:
    """The kind of a sequence that can be looped over and measured, but is no list."""

    def __init__(self, items: object) -> None:
        raise Unsupported("a Counter's values in a way that cannot be followed")


@_method("values", Counter)
def _counts(machine: Machine, counter: Seq, /) -> Seq:
    if counter.site.detail is Detail.ORDERED:
        counter.site.learn(counts_lazily=False)
    return _unordered(counter, machine, spread(machine.site(), counter.measure(features.PATTERN)))


@_method("items", Counter)
def _counted_items(machine: Machine, counter: Seq, /) -> Seq:
    if counter.site.detail is Detail.ORDERED:
        counter.site.learn(counts_lazily=False)
    items = decided(counter.measure(features.SORTED))
    return _unordered(counter, machine, list(Counter(items).items()))


@_method("keys", Counter)
def _counted_keys(machine: Machine, counter: Seq, /) -> None:
    counter.site.learn(counts_lazily=False)


def _commonest(tally: tuple[tuple[Any, int], ...], count: int | None) -> tuple[Any, ...]:
    if count is not None and count < 0:
        return ()
    return tuple(sorted(tally, key=lambda pair: -pair[1])[:count])


def _largest(rising: tuple[int, ...], count: int | None) -> tuple[int, ...]:
    return rising[::-1][: None if count is None else max(0, count)]


@_method("most_common", Counter)
def _most_common(machine: Machine, counter: Seq, /, n: Value = None) -> Seq:
    site, n = machine.site(), decided(n)
    if site.hides_the_commonest and not machine.script:
        counts = spread(site, apply(site, _largest, counter.measure(features.PATTERN), n))
        pairs = [[forgotten(site, "hides_the_commonest"), count] for count in counts]
        return Seq(list, site, map(machine.tuple_of, pairs))
    return Seq(
        list, site, spread(site, apply(site, _commonest, counter.measure(features.TALLY), n))
    )


# Dicts


for _part in ("keys", "values", "items"):
    _METHODS[Table, _part] = lambda machine, table, /, *, _part=_part: DictView(table, _part)


@_method("get", Table)
def _get(machine: Machine, table: Table, key: Value, default: Value = None, /) -> Value:
    key = simplest(key)
    if type(key) is Pending and is_value(default):
        found = map(table.entries.get, key.column.values)
        if all(map(is_plain, found)):
            return apply(machine.site(), table.entries.copy().get, key, default)
    return table.entries.get(key_of(machine, key), default)


@_method("copy", Table)
def _copy_table(machine: Machine, table: Table, /) -> Table:
    return Table(table.kind, dict(table.entries), table.factory)
