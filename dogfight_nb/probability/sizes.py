"""The limit on the size of one value, and the arithmetic that could pass it in one step."""

import operator
from fractions import Fraction
from typing import Any

from dogfight_nb.common.errors import TooLarge

LONGEST = 200_000  # items in a collection, letters in a text, or binary digits in a number


class Oversized(TooLarge):
    """One value is larger than `LONGEST`. Python could take any time or memory to go on with it."""

    def __init__(self) -> None:
        super().__init__("This question makes a value that is too large to work with exactly.")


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
        inner = [part for part in value if type(part) is tuple]
        while inner and size <= LONGEST:
            size += len(items := inner.pop())
            inner += [part for part in items if type(part) is tuple]
    return size


def require_room(size: float | Fraction) -> None:
    """Refuse to make a value of a size that is over `LONGEST`."""
    if size > LONGEST:
        raise Oversized


def product(one: Any, other: Any) -> Any:
    """Return `one * other`, unless that would fill the memory."""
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
        require_room((size_of(base) - 1) * abs(Fraction(exponent)))
    return base**exponent


def shifted_left(number: Any, places: Any) -> Any:
    """Return `number << places`, unless that would fill the memory."""
    require_room(size_of(number) + places)
    return number << places
