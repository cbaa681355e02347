"""Plain values: those that never change, and that Python's own operators can be trusted with."""

import operator
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

from dogfight_nb.common.errors import TooLarge

from ..cards import Card

LONGEST = 200_000  # items in a collection, letters in a text, or binary digits in a number
SCALARS = frozenset({type(None), bool, int, float, str, Card, Fraction, range})
_OWN_KEYS = frozenset({type(None), int, str})
_EQUAL_MEANS_SAME = frozenset({type(None), bool, int, str, Card, Fraction})


class Oversized(TooLarge):
    """One value is larger than `LONGEST`. Python could take any time or memory to go on with it."""

    def __init__(self) -> None:
        super().__init__("This question makes a value that is too large to work with exactly.")


class Token:
    """Something that is not plain but never changes, which a snapshot holds as it is."""

    __slots__ = ()


def is_plain(value: Any) -> bool:
    """Return whether one of the interpreter's values is plain. Its real tuples always are."""
    return type(value) in SCALARS or isinstance(value, tuple | Enum)


def is_plain_throughout(value: Any) -> bool:
    """Return whether something that Python has worked out from plain values is plain too."""
    if isinstance(value, tuple | frozenset):
        return SCALARS.issuperset(map(type, value)) or all(map(is_plain_throughout, value))
    return type(value) in SCALARS or isinstance(value, Enum)


def strict(value: Any) -> Any:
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
    return kind, id(value)


def strict_keys(values: Sequence[Any]) -> Sequence[Hashable]:
    """Return keys that tell some values from each other as `strict` does, but more quickly."""
    kinds = set(map(type, values))
    if kinds == {float} and 0 not in values:  # 0.0 equals -0.0.
        return values
    if kinds == {tuple} or kinds == {frozenset}:
        kinds = {type(item) for value in values for item in value}
    if kinds <= _OWN_KEYS or (len(kinds) == 1 and kinds <= _EQUAL_MEANS_SAME):
        return values
    return list(map(strict, values))


def size_of(value: Any) -> int:
    """Return roughly how much room a plain value takes, in the units of `LONGEST`."""
    if isinstance(value, int):
        return value.bit_length()
    if type(value) is Fraction:
        return value.numerator.bit_length() + value.denominator.bit_length()
    if not isinstance(value, str | tuple | list):
        return 0
    size = len(value)
    if type(value) is tuple and tuple in map(type, value):
        # One tuple may be held many times over, and hashing it pays for each.
        inner = [each for each in value if type(each) is tuple]
        while inner and size <= LONGEST:
            size += len(items := inner.pop())
            inner += [each for each in items if type(each) is tuple]
    return size


def require_room(size: float) -> None:
    """Refuse to make a value of a size that is over `LONGEST`."""
    if size > LONGEST:
        raise Oversized


def _multiply(one: Any, other: Any) -> Any:
    if type(one) is float:
        return one * other
    size = size_of(one) + size_of(other)
    for items, times in ((one, other), (other, one)):
        if isinstance(items, str | tuple | list) and isinstance(times, int):
            size = len(items) * times
    require_room(size)
    return operator.mul(one, other)


def power(base: Any, exponent: Any) -> Any:
    """Return `base ** exponent`, unless that would fill the memory."""
    if isinstance(exponent, int | Fraction) and base not in (0, 1, -1):
        require_room((size_of(base) - 1) * abs(exponent))
    return base**exponent


def _shift_left(number: Any, places: Any) -> Any:
    require_room(size_of(number) + places)
    return number << places


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": power,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": _shift_left,
    ">>": operator.rshift,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
}
