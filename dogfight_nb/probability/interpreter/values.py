"""Plain values: those that never change, and that Python's own operators can be trusted with."""

import operator
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, TypeAlias

from ..cards import Card
from ..sizes import power, product, shifted_left

# What the interpreted program can hold: a plain value, a `Pending`, an `Object` or a `Token`.
# Its class is told by `type(value) is ...`, which a type checker cannot follow through a variable.
Value: TypeAlias = Any

SCALARS = frozenset({type(None), bool, int, float, str, Card, Fraction, range})
_OWN_KEYS = frozenset({type(None), int, str})
_EQUAL_MEANS_SAME = frozenset({type(None), bool, int, str, Card, Fraction})


class Token:
    """Something that is not plain but never changes, which a snapshot holds as it is."""

    __slots__ = ()


def is_plain(value: Value) -> bool:
    """Return whether one of the interpreter's values is plain.

    Its real tuples, enum members and dataclasses always are: `Boundary` lets no others in.
    """
    return type(value) in SCALARS or isinstance(value, tuple | Enum) or is_a_dataclass(value)


def is_a_dataclass(value: Value) -> bool:
    """Return whether a value is a real instance of a dataclass."""
    return "__dataclass_params__" in type(value).__dict__


def fields_of(record: Any) -> tuple[Any, ...]:
    """Return the values that an instance of a dataclass holds."""
    return tuple([getattr(record, name) for name in record.__dataclass_fields__])


def is_plain_throughout(value: Value) -> bool:
    """Return whether something that Python has worked out from plain values is plain too."""
    if is_a_dataclass(value):  # Python can have made it only by calling a class that is a record.
        value = fields_of(value)
    if isinstance(value, tuple | frozenset):
        return SCALARS.issuperset(map(type, value)) or all(map(is_plain_throughout, value))
    return type(value) in SCALARS or isinstance(value, Enum)


def strict(value: Value) -> Any:
    """Return a key that is equal only for values which behave the same, unlike 1, 1.0 and True."""
    kind = type(value)
    if kind in _OWN_KEYS:
        return value
    if kind in _EQUAL_MEANS_SAME:
        return kind, value
    if isinstance(value, tuple):
        kinds = tuple(map(type, value))
        if _EQUAL_MEANS_SAME.issuperset(kinds):
            return kind, value, kinds
        return kind, tuple(map(strict, value))
    if kind is frozenset:
        is_simple = _OWN_KEYS.issuperset(map(type, value))
        return kind, value if is_simple else frozenset(map(strict, value))
    if kind is float or kind is range or kind is slice:
        return kind, repr(value)
    if is_a_dataclass(value):
        return kind, strict(fields_of(value))
    return kind, id(value)


def strict_keys(values: Sequence[Value]) -> Sequence[Hashable]:
    """Return keys that tell some values from each other as `strict` does, but more quickly."""
    kinds = set(map(type, values))
    if kinds == {float} and 0 not in values:  # 0.0 equals -0.0.
        return values
    if kinds == {tuple} or kinds == {frozenset}:
        kinds = {type(item) for value in values for item in value}
    if kinds <= _OWN_KEYS or (len(kinds) == 1 and kinds <= _EQUAL_MEANS_SAME):
        return values
    return list(map(strict, values))


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": product,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": power,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": shifted_left,
    ">>": operator.rshift,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
}
