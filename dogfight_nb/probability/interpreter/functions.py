"""Calls. This is the whole list of real functions that a program may use, and how each is run."""

import functools
import itertools
import math
import operator
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any

from ..cards import card, cards, deck
from ..distribution import Distribution
from ..libraries import PACKAGE, root_of
from ..sizes import power, require_room, size_of
from . import chance_calls, features, prelude
from .boundary import (
    Crossing,
    is_record,
    is_simple_class,
    require_a_steady_hash,
    writes_its_own_text,
)
from .machine import Machine, is_set
from .methods import call_method, on_values, remembered
from .objects import Cursor, DictView, Foreign, Frame, Function, Instance, Method, Partial, Table
from .operators import CHANCE, is_value, measured, set_attribute, truth
from .pending import Pending, apply, decided, possible
from .sequences import SETS, Seq, spread
from .sites import Unsupported
from .values import Value, is_plain

Builtin = Callable[..., Any]  # It takes the machine first, and may return NotImplemented.

_BUILTINS: dict[Any, Builtin] = {}
_IN_THE_PRELUDE: dict[Any, Any] = {
    next: prelude._next,
    enumerate: prelude._enumerate,
    zip: prelude._zip,
    map: prelude._map,
    filter: prelude._filter,
    reversed: prelude._reversed,
    functools.reduce: prelude._reduce,
    itertools.cycle: prelude._cycle,
    itertools.chain: prelude._chain,
    itertools.pairwise: prelude._pairwise,
    itertools.accumulate: prelude._accumulate,
}
# These read the whole of their first argument before they do anything else.
_READ_EVERYTHING = {
    *(sum, max, min, sorted, list, tuple, set, frozenset, dict, Counter, math.prod, math.fsum),
    *(statistics.mean, statistics.fmean, statistics.median, statistics.mode, statistics.stdev),
    *(statistics.pstdev, statistics.variance, statistics.pvariance),
}
_ARRANGEMENTS = {
    itertools.combinations,
    itertools.permutations,
    itertools.combinations_with_replacement,
    itertools.product,
}
_OPERATOR_NAMES = "add sub truediv floordiv mod neg eq ne lt le gt ge not_ and_ or_ xor"
# These change nothing, call nothing back, and give the same result every time.
_PURE = {
    *(abs, bool, int, float, str, repr, format, round, divmod, ord, chr, bin, hex, range, len),
    *(Fraction, card, cards, deck, any, all, *_READ_EVERYTHING),
    *(function for function in vars(math).values() if type(function) is type(abs)),
    *(getattr(operator, name) for name in _OPERATOR_NAMES.split()),
}
_BEYOND_ANY_BUDGET = 10**9
_DRAINED_FOR = {max: features.MAX, min: features.MIN, sorted: features.SORTED}


def call(
    machine: Machine, function: Value, arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    """Return a call's result, or `ENTERED` if it has begun a frame that will give it."""
    kind = type(function)
    if kind is Method:
        if function.owner is CHANCE:
            return chance_calls.ask(machine, function.name, arguments, keywords)
        return call_method(machine, function, arguments, keywords)
    if kind is Function:
        return machine.start(function, arguments, keywords)
    if kind is Partial:
        arguments, keywords = function.arguments + arguments, function.keywords | keywords
        return call(machine, function.function, arguments, keywords)
    if function is chance_calls.AT:
        return chance_calls.arrive(machine, arguments, keywords)
    if kind is not Foreign:
        raise Unsupported("a call of something that is not a function")
    return _call_real(machine, function, arguments, keywords)


def _call_real(
    machine: Machine, function: Foreign, arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    real = function.real
    if not isinstance(real, type) and not _is_from_a_library(real):
        raise Unsupported(_name_of(real))
    if real in _IN_THE_PRELUDE:
        _check_for_the_prelude(real, arguments)
        return machine.start(machine.boundary.load(_IN_THE_PRELUDE[real]), arguments, keywords)
    reads_an_iterator = arguments and type(arguments[0]) in (Frame, Cursor)
    if (
        reads_an_iterator
        and real in _READ_EVERYTHING
        and not _calls_back(real, arguments, keywords)
    ):
        is_sum = real is sum and len(arguments) == 1 and not keywords
        feature = _sum_for(machine.site()) if is_sum else _DRAINED_FOR.get(real)
        feature = None if "key" in keywords else feature
        machine.site().is_read_item_by_item |= real not in (list, tuple, sorted)
        return machine.drain_then_call(function, arguments, keywords, feature)
    if real in _BUILTINS:
        result = _BUILTINS[real](machine, *arguments, **keywords)
        if result is not NotImplemented:
            return result
    if real in _PURE or _makes_a_plain_value(real, [*arguments, *keywords.values()]):
        return on_values(machine, real, arguments, keywords)
    if real in _ARRANGEMENTS:
        if reads_an_iterator:
            return machine.drain_then_call(function, arguments, keywords)
        return _arrangements(machine, real, arguments, keywords)
    if real is Distribution or _is_experiment_maker(real):
        return remembered(machine, real, arguments, keywords)
    if is_simple_class(real):
        return _construct(machine, function, arguments, keywords)
    raise Unsupported(_name_of(real))


def _makes_a_plain_value(real: Any, arguments: list[Value]) -> bool:
    return is_record(real) and (not is_dataclass(real) or all(map(is_value, arguments)))


def _is_from_a_library(real: Any) -> bool:
    """Return whether something can be looked up in a set without running a user's code."""
    return type(real).__module__ == "builtins" and callable(real)


def _name_of(real: Any) -> str:
    return f"`{getattr(real, '__name__', type(real).__name__)}`"


def _is_experiment_maker(real: Any) -> bool:
    module = getattr(real, "__module__", None)
    return root_of(module) == PACKAGE and real.__name__ == "experiment"


def _calls_back(real: Any, arguments: list[Value], keywords: dict[str, Value]) -> bool:
    """Return whether `max` or `min` has a key to call between items, or is given several values."""
    return real in (max, min) and (len(arguments) > 1 or keywords.get("key") is not None)


def _check_for_the_prelude(real: Any, arguments: list[Value]) -> None:
    if real is next and type(arguments[0]) not in (Frame, Cursor):
        raise TypeError("next() needs an iterator")
    if real is reversed:
        kind = arguments[0].kind if type(arguments[0]) is Seq else type(decided(arguments[0]))
        if kind not in (list, tuple, str, range):
            raise Unsupported("`reversed` on something other than a list")


def _construct(
    machine: Machine, kind: Foreign, arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    instance = Instance(kind)
    if kind.real.__init__ is object.__init__ and not arguments and not keywords:
        return instance
    initialise = machine.boundary.load(kind.real.__init__)
    begun = Partial(initialise, [instance, *arguments], keywords)
    return machine.run_prelude(prelude.construct, instance, begun)


def _arrangements(
    machine: Machine, real: Any, arguments: list[Value], keywords: dict[str, Value]
) -> Cursor:
    """Run `combinations` or the like, which copy their items at once and never look at them."""
    pools = len(arguments) if real is itertools.product else 1
    given: list[Value] = [machine.sequence(pool).in_order() for pool in arguments[:pools]]
    given += map(decided, arguments[pools:])
    named = {name: decided(value) for name, value in keywords.items()}
    rows: list[Value] = []
    for row in real(*given, **named):
        machine.budget.spend(60 + 10 * len(row))
        require_room(len(rows) * len(row))
        rows.append(machine.tuple_of(list(row)))
    cursor = Cursor(None, machine.innermost_unordered_loop())
    cursor.rest = rows[::-1]
    return cursor


def _stands_for(*reals: Any) -> Callable[[Builtin], Builtin]:
    def register(builtin: Builtin) -> Builtin:
        for real in reals:
            _BUILTINS[real] = functools.partial(builtin, real) if len(reals) > 1 else builtin
        return builtin

    return register


def _is_collection(value: Value) -> bool:
    return type(value) in (Seq, Table, DictView)


@_stands_for(len)
def _len(machine: Machine, items: Value, /) -> Value:
    if type(items) is Seq:
        if items.kind in (*SETS, Counter) and not items.deck:
            return items.measure(features.DISTINCT)
        return items.length()
    if type(items) in (Table, DictView):
        return len((items if type(items) is Table else items.table).entries)
    return len(items) if type(items) is range else NotImplemented


@_stands_for(bool)
def _bool(machine: Machine, value: Value = False, /) -> Value:
    return truth(machine, value)


@_stands_for(range)
def _range(machine: Machine, /, *limits: Value) -> range:
    return range(*map(decided, limits))


@_stands_for(itertools.count)
def _count(machine: Machine, /, start: Value = 0, step: Value = 1) -> Value:
    start, step = decided(start), decided(step)
    if type(start) is int and type(step) is int and step:
        return machine.iterator(range(start, start + step * _BEYOND_ANY_BUDGET, step))
    return machine.run_prelude(prelude._count, start, step)


@_stands_for(pow)
def _pow(machine: Machine, /, *numbers: Value) -> Value:
    return on_values(machine, power if len(numbers) == 2 else pow, list(numbers), {})


@_stands_for(math.factorial, math.comb, math.perm)
def _counting(real: Any, machine: Machine, /, *numbers: Value) -> Value:
    things, chosen = max(possible(numbers[0])), max(possible(numbers[-1]))
    require_room(min(things, chosen) * size_of(things))
    return NotImplemented


@_stands_for(round)
def _round(machine: Machine, /, number: Value, ndigits: Value = None) -> Value:
    require_room(max(abs(digits or 0) for digits in possible(ndigits)))
    return NotImplemented


def _sum_for(site: Any) -> features.Feature:
    return features.SUM if site.sums_in_any_order else features.SUM_IN_ORDER


@_stands_for(sum)
def _sum(machine: Machine, items: Value, /, start: Value = 0) -> Value:
    if not _is_collection(items) or type(start) is not int or start:
        return NotImplemented
    items = machine.sequence(items)
    items = items.members() if is_set(items) else items
    return measured(items, _sum_for(items.site))


def _mean_of(total: Any, count: int) -> Value:
    return total // count if total % count == 0 else total / count


@_stands_for(statistics.mean, statistics.fmean)
def _mean(real: Any, machine: Machine, items: Value, /, *weights: Value, **more: Value) -> Value:
    if type(items) is not Seq or items.kind not in (list, tuple) or weights or more:
        return NotImplemented
    count = items.length()
    if not count or (total := measured(items, features.WHOLE_SUM)) is NotImplemented:
        return NotImplemented
    return apply(
        machine.site(), _mean_of if real is statistics.mean else operator.truediv, total, count
    )


@_stands_for(statistics.median)
def _median(machine: Machine, items: Value, /) -> Value:
    if type(items) is not Seq or items.kind not in (list, tuple):
        return NotImplemented
    row = measured(items, features.SORTED)
    return row if row is NotImplemented else apply(machine.site(), statistics.median, row)


@_stands_for(math.prod)
def _prod(machine: Machine, items: Value, /, **start: Value) -> Value:
    if type(items) is not Seq or start or (not items.forgotten and all(map(is_plain, items.items))):
        return NotImplemented
    return measured(machine.sequence(items), features.PRODUCT)


@_stands_for(max, min)
def _extreme(
    real: Any, machine: Machine, /, *given: Value, key: Value = None, **rest: Value
) -> Value:
    if set(rest) - {"default"} or not given or (rest and len(given) > 1):
        raise TypeError(f"{real.__name__}() cannot take those arguments")
    items = given[0] if len(given) == 1 else machine.tuple_of(list(given))
    if key is not None:
        is_better = machine.boundary.load(operator.gt if real is max else operator.lt)
        return machine.run_prelude(prelude.best, is_better, items, key, *rest.values())
    if len(given) == 2 or not _is_collection(items):
        return NotImplemented
    items = machine.sequence(items)
    if items.is_empty() and rest:
        return rest["default"]
    return measured(items, features.MAX if real is max else features.MIN)


@_stands_for(any, all)
def _any_or_all(real: Any, machine: Machine, items: Value, /) -> Value:
    feature = features.ANY if real is any else features.ALL
    if type(items) is Frame and _is_over_unordered_items(items):
        # No pass can affect another, so going on past the first answer changes nothing.
        entered = machine.drain_then_call(machine.boundary.load(real), [items], {}, feature)
        items.status = "overrun"
        return entered
    if type(items) is Seq and all(map(is_value, items.items)):
        found = measured(machine.sequence(items), feature)
        if found is not NotImplemented:
            return found
    return machine.run_prelude(prelude._any if real is any else prelude._all, items)


def _is_over_unordered_items(generator: Frame) -> bool:
    if generator.place or generator.program.code.co_name != "<genexpr>":
        return False
    items = generator.variables[0]
    if type(items) is Cursor:
        if items.rest is not None or items.place:
            return bool(items.unordered)
        items = items.source
    if type(items) is not Seq or items.kind is Counter:
        return False
    items = items.in_any_order()
    return bool(items.unordered) and len(items.items) > 1


def _descending(row: Iterable[Value]) -> tuple[Any, ...]:
    return tuple(sorted(row, reverse=True))


@_stands_for(sorted)
def _sorted(
    machine: Machine, items: Value, /, *, key: Value = None, reverse: Value = False
) -> Value:
    reverse, site = bool(operator.index(decided(reverse))), machine.site()
    if key is not None:
        return machine.run_prelude(prelude.sorted_by, items, key, reverse)
    row = measured(machine.sequence(items), features.SORTED)
    if row is NotImplemented:
        return row
    return Seq(list, site, spread(site, apply(site, _descending, row) if reverse else row))


@_stands_for(list, tuple, set, frozenset)
def _collection(kind: type, machine: Machine, items: Value = (), /) -> Value:
    items = machine.sequence(items)
    if kind in SETS and not all(map(is_value, items.items)):
        for item in items.items:
            require_a_steady_hash(item)
        return NotImplemented if items.forgotten else machine.call_python(kind, [items], {})
    made = items.copy(kind, machine.site())
    is_known = not made.forgotten and not made.unordered
    return machine.tuple_of(made.items) if kind is tuple and is_known else made


@_stands_for(Counter)
def _counter(machine: Machine, items: Value = (), /, **counts: Any) -> Value:
    if type(items) is not Seq or items.kind not in (list, tuple, str) or counts:
        return NotImplemented
    is_known = not items.forgotten and not items.unordered and all(map(is_plain, items.items))
    if is_known or not all(map(is_value, items.items)):
        return NotImplemented
    site = machine.site()
    if site.counts_lazily and items.site.counts_lazily:
        return items.copy(Counter, site)
    return Table(Counter, dict(decided(items.measure(features.TALLY))))


@_stands_for(defaultdict)
def _defaultdict(machine: Machine, factory: Value = None, /) -> Table:
    return Table(defaultdict, {}, factory)


@_stands_for(iter)
def _iter(machine: Machine, items: Value, /) -> Value:
    if type(items) is Seq and items.kind is not Counter:
        items.in_order()
    return machine.iterator(items)


@_stands_for(functools.partial)
def _partial(machine: Machine, function: Value, /, *arguments: Value, **keywords: Value) -> Partial:
    return Partial(function, list(arguments), keywords)


def _class_of(value: Value) -> type:
    if type(value) in (Seq, Table):
        kind: type = value.kind
    elif type(value) is Instance:
        kind = value.kind.real
    elif is_plain(value):
        kind = type(value)
    else:
        raise Unsupported("the type of a function or an iterator")
    return kind


@_stands_for(type)
def _type(machine: Machine, value: Value, /) -> Value:
    return machine.boundary.load(_class_of(decided(value)))


@_stands_for(isinstance)
def _isinstance(machine: Machine, value: Value, kinds: Value, /) -> Value:
    listed = kinds.in_order() if type(kinds) is Seq and kinds.kind is tuple else [kinds]
    if not all(type(kind) is Foreign and type(kind.real) is type for kind in listed):
        raise Unsupported("`isinstance` with something other than a plain class")
    reals = tuple(kind.real for kind in listed)
    if type(value) is Pending:
        return apply(machine.site(), lambda result: isinstance(result, reals), value)
    return issubclass(_class_of(value), reals)


@_stands_for(object.__setattr__)
def _set_attribute(machine: Machine, owner: Value, name: Any, value: Value, /) -> None:
    set_attribute(machine, owner, Crossing(machine.site()).reveal(name), value, is_raw=True)


@_stands_for(print)
def _print(machine: Machine, /, *values: Value, sep: Value = " ", end: Any = "") -> None:
    """Print nothing, since no one trial is being run."""
    if not all(text is None or _class_of(decided(text)) is str for text in (sep, end)):
        raise TypeError("`sep` and `end` must be text")
    _require_no_users_repr(values)


def _require_no_users_repr(values: Iterable[Value]) -> None:
    """Refuse values that hold an object whose own `__repr__` or `__str__` printing would run."""
    waiting, seen = list(values), set()
    while waiting:
        value = waiting.pop()
        if is_value(value) or value in seen:
            continue
        seen.add(value)
        if type(value) is Seq:
            if value.forgotten and value.site.holds_objects:
                value.site.keep_order()
            waiting += value.items
        elif type(value) is Table:
            waiting += value.entries.values()
        elif type(value) is DictView:
            waiting.append(value.table)
        elif type(value) is Instance and not writes_its_own_text(value.kind.real):
            waiting += value.attributes.values()
        elif type(value) is not Function:
            raise Unsupported("`print` with an object that writes its own text")
