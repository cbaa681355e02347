"""Operators, subscripts and attributes, on the interpreter's values."""

import operator
from collections import Counter, defaultdict
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from types import FunctionType, MethodDescriptorType, ModuleType
from typing import Any

from ..cards import Card
from ..chance import Chance
from ..distribution import Distribution
from ..sizes import LONGEST, Oversized, require_room, size_of
from . import features, prelude
from .boundary import Crossing, in_class, is_record, is_simple_class, is_slot, special_methods
from .features import DoesNotApply
from .machine import Machine, is_set
from .objects import (
    NULL,
    Cursor,
    DictView,
    Foreign,
    Frame,
    Function,
    Instance,
    Marker,
    Method,
    Object,
    Partial,
    Table,
)
from .pending import Pending, Undecided, apply, decided, not_nan, possible, simplest
from .sequences import Seq, settled_tuple
from .sites import ChangesOutside, Detail, Unsupported
from .values import OPERATORS, Value, is_a_dataclass, is_plain

CHANCE = Marker()  # the chance source that the function is given
_IN_PLACE = {"+": operator.iadd, "-": operator.isub, "*": operator.imul, "|": operator.ior}
_IN_PLACE |= {"&": operator.iand, "^": operator.ixor}
_FIELDS = {*Card.__slots__, "numerator", "denominator", "real", "imag", "start", "stop", "step"}
_getter = lru_cache(maxsize=256)(operator.attrgetter)


def is_value(thing: Value) -> bool:
    """Return whether something is plain or pending."""
    return type(thing) is Pending or is_plain(thing)


def _is_a(value: Value, *kinds: type) -> bool:
    return type(value) is Seq and value.kind in kinds


def truth(machine: Machine, value: Value) -> Value:
    """Return `bool(value)`, which may be pending."""
    kind = type(value)
    if kind is Pending:
        return apply(machine.any_site, bool, value)
    if kind is Seq:
        return not value.is_empty()
    if kind is Table or kind is DictView:
        return bool((value if kind is Table else value.table).entries)
    if is_plain(value):
        return bool(value)
    if kind in (Function, Partial, Method, Frame, Cursor) or value is CHANCE:
        return True
    if kind is Foreign and callable(value.real) and type(value.real).__module__ == "builtins":
        return True
    if kind is Instance and not special_methods(value.kind.real) & {"__bool__", "__len__"}:
        return True
    raise Unsupported("an object's own truth")


def _is_same(one: Value, other: Value) -> bool:
    """Return `one is other` for plain values, where that does not depend on Python's caching."""
    if one is None or type(one) in (bool, Card) or isinstance(one, Enum):
        return one is other
    if type(one) is not type(other) or one != other:
        return False
    raise Unsupported("`is` on numbers or words, where `==` is meant")


def identical(machine: Machine, one: Value, other: Value) -> Value:
    """Return `one is other`."""
    if is_value(one) and is_value(other):
        return apply(machine.site(), _is_same, one, other)
    for this, that in ((one, other), (other, one)):
        is_immutable = _is_a(this, tuple, str, frozenset) or type(this) in (Method, Partial)
        if is_immutable and that is not None and type(that) is not bool:
            raise Unsupported("`is` on tuples or words, where `==` is meant")
    return one is other


def binary(machine: Machine, sign: str, one: Value, other: Value, in_place: bool) -> Value:
    """Return the result of an arithmetic operator or a comparison."""
    function = OPERATORS[sign]
    if in_place and sign == "+" and (type(one) is str or _is_a(one, str)):
        if (text := _longer_text(machine, one, other)) is not None:
            return text
    elif sign == "+" and _is_a(one, list, tuple):
        return _concatenated(machine, one, other, in_place)
    if is_value(one) and is_value(other):
        if type(one) is Pending or type(other) is Pending:
            return apply(machine.site(), function, one, other)
        result = not_nan(function(one, other))
        if (size := size_of(result)) > 64:
            require_room(size)
            machine.budget.spend(size / 16 + (size / 200) ** 2 * (type(result) is Fraction))
        return result if is_plain(result) else Crossing(machine.site()).adopt(result)
    special = _on_collections(machine, sign, one, other, in_place)
    if special is not NotImplemented:
        return special
    if in_place and (_is_a(one, list, set, Counter) or type(one) is Table):
        return change_in_python(machine, _IN_PLACE[sign], one, [other], {})
    return machine.call_python(function, [one, other], {}, with_sets=sign != "%")


def _longer_text(machine: Machine, text: Value, letter: Value) -> Seq | None:
    """Add one letter to a text that is kept as a sequence, so that its start can be forgotten."""
    site, letter = machine.site(), simplest(letter)
    if not are_letters([letter]) or (type(text) is str and site.detail is not Detail.SUMMARY):
        return None
    longer = Seq(str, site, text) if type(text) is str else text.copy(str, text.site)
    longer.append(letter)
    return longer


def are_letters(items: list[Value]) -> bool:
    """Return whether each of some values is sure to be one letter."""
    return all(type(value) is str and len(value) == 1 for item in items for value in possible(item))


def _concatenated(machine: Machine, one: Seq, other: Value, in_place: bool) -> Value:
    if in_place and one.kind is list:
        if type(other) in (Frame, Cursor):
            return machine.run_prelude(prelude.extended, one, other)
        extend(machine, one, other)
        return one
    other = other if type(other) is Seq else decided(other)
    if not (_is_a(other, one.kind) or (one.kind is tuple and isinstance(other, tuple))):
        raise TypeError("only a list can be added to a list, and a tuple to a tuple")
    more = machine.sequence(other)
    both = one.copy(one.kind, machine.site())
    both.extend(more)
    return both


def extend(machine: Machine, items: Seq, more: Value) -> None:
    """Add a collection's items to the end of a list."""
    more = machine.sequence(more)
    machine.changing(items)
    items.extend(more.members() if is_set(more) else more)


def _on_collections(machine: Machine, sign: str, one: Value, other: Value, in_place: bool) -> Value:
    """Work out what needs no more than a part of a collection, or return NotImplemented."""
    if sign == "*" and _is_a(one, list) and not in_place and type(decided(other)) is int:
        require_room(len(items := one.in_order()) * decided(other))
        machine.budget.spend(len(items) * max(0, decided(other)))
        return Seq(list, machine.site(), items * decided(other))
    if sign == "+" and type(one) is tuple and _is_a(other, tuple):
        return Seq(tuple, machine.site(), [*one, *other.in_order()])
    if sign in ("==", "!="):
        kinds = [
            tuple if type(operand) is tuple else getattr(operand, "kind", 0)
            for operand in (one, other)
        ]
        if kinds[0] is kinds[1] and kinds[0] in (list, tuple):
            ones, others = machine.sequence(one), machine.sequence(other)
            if ones.is_empty() or others.is_empty():
                return (ones.is_empty() == others.is_empty()) == (sign == "==")
            if ones.length() != others.length():
                return sign == "!="
            if not all(map(is_plain, ones.in_order() + others.in_order())):
                return machine.run_prelude(prelude.equal, one, other, sign == "!=")
    if is_set(one) and is_set(other) and sign in ("&", "==", "!=") and not in_place:
        for unknown, known in ((one, other), (other, one)):
            if _is_known(known) and not _is_known(unknown):
                return _against_a_known_set(machine, sign, unknown, known, one.kind)
    return NotImplemented


def _is_known(items: Seq) -> bool:
    return not items.forgotten and not items.deck and all(map(is_plain, items.items))


def _against_a_known_set(
    machine: Machine, sign: str, unknown: Seq, known: Seq, kind: type
) -> Value:
    """Ask of each pending item only whether it is in the other set."""
    site = unknown.site
    if unknown.forgotten or unknown.deck:
        if site.recipe and site.recipe.source_of(features.SET):
            return NotImplemented
        site.learn(detail=Detail.UNORDERED)
    values = [value for item in (*unknown.items, *known.items) for value in possible(item)]
    if not {int, str, Card}.issuperset(map(type, values)) or (
        sign == "&" and {str, Card} <= set(map(type, values))
    ):
        return NotImplemented  # It could matter which of two equal items is kept.
    items = Seq(list, machine.site(), unknown.items)
    if sign == "&":
        made = machine.boundary.load(kind)
        return machine.run_prelude(prelude.shared_members, items, known, made)
    return machine.run_prelude(prelude.same_members, items, known, sign == "!=")


def change_in_python(
    machine: Machine, change: Any, thing: Value, arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    """Let real code change a real copy of a collection, and then copy that back."""
    if _is_a(thing, Counter):
        thing.site.learn(counts_lazily=False)
    machine.changing(thing)
    crossing, with_sets = Crossing(machine.site()), is_set(thing)
    real, *reals = (crossing.reveal(argument, with_sets) for argument in (thing, *arguments))
    named = {name: crossing.reveal(argument) for name, argument in keywords.items()}
    if change is operator.imul:
        OPERATORS["*"](real, *reals)  # This checks the size.
    if any(type(argument) is range and argument[LONGEST:] for argument in reals):
        raise Oversized
    if type(thing) is Table and thing.readers:
        raise Unsupported("a dict that changes while it is looped over")
    result = change(real, *reals, **named)
    crossing.write_back(thing)
    return crossing.adopt(result)


def _lacks(container: Value, item: Value) -> bool:
    return item not in container


def contains(machine: Machine, container: Value, item: Value, is_negated: bool) -> Value:
    """Return `item in container`, or its opposite."""
    site, test = machine.site(), _lacks if is_negated else operator.contains
    if type(container) is Foreign:
        raise Unsupported("an object's own `in`")
    if _is_a(item, str):
        item = Crossing(site).reveal(item)
    if type(container) is DictView and container.part == "keys":
        container = container.table
    if type(container) is Table or is_set(container) or _is_a(container, Counter):
        item = key_of(machine, item) if type(item) is not Pending else item
    if type(container) is Table:
        if type(item) is not Pending:
            return test(container.entries, item)
        container = tuple(container.entries)
    if is_value(container) and is_value(item):
        return apply(site, test, container, item)
    container = decided(container)
    if _is_a(container, str) or isinstance(container, str):
        if type(container) is not Seq or type(text := decided(item)) is not str or not text:
            return machine.call_python(test, [container, item], {})
        found = container.measure(features.has_text(text))
    elif type(container) is Seq and is_value(item) and _holds_values(container):
        found = container.holds(item)
    else:
        return machine.run_prelude(prelude.contains, container, item, is_negated)
    return apply(site, operator.not_, found) if is_negated else found


def _holds_values(items: Seq) -> bool:
    return all(map(is_value, items.items))


def key_of(machine: Machine, key: Value) -> Value:
    """Return a dict's key or a set's member as a plain value."""
    key = settled_tuple(decided(key))
    if _is_a(key, str):
        key = Crossing(machine.site()).reveal(key)
    if not is_plain(key):
        raise Unsupported("a key that is not a number, a word or a tuple")
    return key


def get_item(machine: Machine, container: Value, key: Value) -> Value:
    """Return `container[key]`."""
    kind = type(container)
    if kind is Seq and container.kind in (list, tuple, str):
        return _item_of_sequence(machine, container, simplest(key))
    if kind is Table:
        return _item_of_table(machine, container, simplest(key))
    if _is_a(container, Counter):
        return container.measure(features.count_of(key_of(machine, key)))
    if kind is Foreign and type(container.real) is Distribution:
        if container.real.tail:
            raise Unsupported("a chance that leaves out a tail")
        return Fraction(container.real[key_of(machine, key)])
    if is_value(container) and (is_value(key) or type(key) is slice):
        return apply(machine.site(), operator.getitem, container, key)
    raise Unsupported("an object's own subscripts")


def _item_of_sequence(machine: Machine, items: Seq, key: Value) -> Value:
    if type(key) is slice:
        if key.step is None and key.stop is None and type(key.start) is int and key.start < 0:
            part = items.last(-key.start)
        elif key == slice(None) and items.kind is list:
            return items.copy(list, machine.site())
        else:
            part = items.in_order()[key]
        machine.budget.spent += len(part)
        if items.kind is str:
            return "".join(map(decided, part))
        return Seq(list, machine.site(), part) if items.kind is list else machine.tuple_of(part)
    if type(key) is Pending:
        if not all(map(is_plain, items.in_order())):
            raise Undecided(key)
        return apply(machine.site(), operator.getitem, tuple(items.items), key)
    if type(key) is int and items.forgotten and key <= 0:
        return items.last(-key)[key] if key else items.first(1)[0]
    return items.in_order()[key]


def _item_of_table(machine: Machine, table: Table, key: Value) -> Value:
    entries = table.entries
    if type(key) is Pending and all(
        is_plain(entries.get(case, table)) for case in key.column.values
    ):
        return apply(machine.site(), entries.copy().__getitem__, key)
    key = key_of(machine, key)
    if key in entries:
        return entries[key]
    if table.kind is Counter:
        return 0
    if table.kind is defaultdict and table.factory is not None:
        return machine.run_prelude(prelude.store_default, table, key, table.factory)
    raise KeyError(key)


def set_item(machine: Machine, container: Value, key: Value, *value: Value) -> None:
    """Do `container[key] = value`, or with no value, `del container[key]`."""
    change = operator.setitem if value else operator.delitem
    target: Any
    if type(container) is Table:
        key, target = key_of(machine, key), container.entries
        if container.readers and not (value and key in target):
            raise Unsupported("a dict that changes while it is looped over")
    elif _is_a(container, list):
        key, target = decided(key), container.in_order()
        if type(key) is slice and value:
            value = (machine.sequence(*value).in_order()[:],)
    elif _is_a(container, Counter):
        container.site.learn(counts_lazily=False)
    else:
        raise Unsupported("an object's own subscripts")
    machine.changing(container)
    change(target, key, *value)


def _is_field(value: Value, name: str) -> bool:
    """Return whether reading an attribute of a plain value runs none of a user's code."""
    found = in_class(type(value), name)
    if isinstance(value, Enum):
        return name in ("name", "value") and found is vars(Enum)[name]
    if isinstance(value, tuple):
        return type(found).__name__ == "_tuplegetter"
    if is_a_dataclass(value):
        return name in value.__dataclass_fields__
    return name in _FIELDS and is_plain(value)


def get_attribute(machine: Machine, owner: Value, name: str) -> Value:
    """Return `owner.name`."""
    kind = type(owner)
    if owner is CHANCE or kind is Seq or kind is Table or kind is DictView:
        return Method(owner, name)
    if kind is Instance:
        return _attribute_of_instance(machine, owner, name)
    if kind is Foreign:
        real = owner.real
        if (
            type(real) is ModuleType
            or is_record(real)
            or type(real) is type
            or is_simple_class(real)
        ):
            return machine.boundary.load(_attribute_of_class(real, name))
        return Method(owner, name)
    if isinstance(owner, Object):
        raise Unsupported("a function's attributes")
    owner = simplest(owner)
    values = owner.column.values if type(owner) is Pending else [owner]
    samples = {type(value): value for value in values}.values()
    if all(_is_field(value, name) for value in samples):
        return apply(machine.site(), _getter(name), owner)
    if all(
        type(value).__module__ in ("builtins", "fractions", Card.__module__) for value in samples
    ):
        return Method(owner, name)
    owner = decided(owner)
    found = in_class(type(owner), name)
    if type(found) is FunctionType or type(found) is property:
        return _bound_to(machine, found, owner)
    if name.startswith("__") or found is NULL or name in getattr(owner, "__dict__", ()):
        raise Unsupported(f"`.{name}`")
    if is_a_dataclass(owner):
        return machine.boundary.load(_attribute_of_class(type(owner), name))
    if type(found) is not MethodDescriptorType:
        raise Unsupported(f"`.{name}`")
    return Method(owner, name)


def has_method(method: Method) -> bool:
    """Return whether an attribute that is not being called is really a method."""
    owner = method.owner
    if owner is CHANCE:
        return callable(getattr(Chance, method.name, None))
    if type(owner) is Foreign:
        return type(in_class(type(owner.real), method.name)) is FunctionType
    kind = owner.kind if type(owner) in (Seq, Table) else type(decided(owner))
    return not method.name.startswith("_") and callable(getattr(kind, method.name, None))


def _attribute_of_class(real: Any, name: str) -> Any:
    if is_simple_class(real):
        found = in_class(real, name)
        is_known = type(found) in (FunctionType, staticmethod, classmethod, property)
        if hasattr(type(found), "__get__") and not is_known:
            raise Unsupported("a descriptor")
    return getattr(real, name)


def _bound_to(machine: Machine, found: Any, owner: Value) -> Value:
    function = machine.boundary.load(found.fget if type(found) is property else found)
    if type(function) is not Function:
        raise Unsupported("a library's method")
    if type(found) is property:
        return machine.start(function, [owner], {})
    return Partial(function, [owner], {})


def _attribute_of_instance(machine: Machine, owner: Instance, name: str) -> Value:
    found = in_class(owner.kind.real, name)
    if type(found) is property:
        return _bound_to(machine, found, owner)
    if name in owner.attributes and (is_slot(found, name) or not hasattr(type(found), "__set__")):
        return owner.attributes[name]
    if type(found) is FunctionType:
        return _bound_to(machine, found, owner)
    if found is NULL or name.startswith("__"):  # The class's own attributes are not the instance's.
        raise Unsupported(f"`.{name}`")
    return machine.boundary.load(_attribute_of_class(owner.kind.real, name))


def set_attribute(
    machine: Machine, owner: Value, name: str, value: Value, is_raw: bool = False
) -> None:
    """Do `owner.name = value`. With `is_raw`, do it as `object.__setattr__` would."""
    if type(owner) is Foreign or (type(owner) is Function and owner.is_outside):
        raise ChangesOutside
    if type(owner) is not Instance:
        raise Unsupported("an attribute of something other than an instance")
    kind = owner.kind.real
    has_hook = not is_raw and kind.__setattr__ is not object.__setattr__
    found = in_class(kind, name)
    goes_in_a_dict = kind.__dictoffset__ and not hasattr(type(found), "__set__")
    if has_hook or not (goes_in_a_dict or is_slot(found, name)):
        raise Unsupported("an object's own way of setting attributes")
    machine.changing(owner)
    owner.attributes[name] = value


def measured(items: Seq, feature: features.Feature) -> Value:
    """Return a feature of a collection, or NotImplemented if its items are not of that kind."""
    if is_set(items) and feature.needs_repeats:
        items = items.members()
    try:
        return items.measure(feature)
    except DoesNotApply:
        return NotImplemented
