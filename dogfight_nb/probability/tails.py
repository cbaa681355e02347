"""Numbers that were worked out with a tail left off, and say so when they are shown."""

from fractions import Fraction
from typing import Any, TypeVar, cast

Figure = TypeVar("Figure", Fraction, float)

_LONGEST_BITS = 2000  # Python refuses to print a whole number of thousands of digits.
_LONGEST_BITS_WITH_A_TAIL = 32  # past this, most of a fraction's digits come from the cut


def tail_words(tail: Fraction) -> str:
    return f"leaves out a tail with chance {float(tail):.1e}"


def written(number: Fraction | float, tail: Fraction = Fraction(0)) -> str:
    """A fraction in full, or as a decimal where it is too long to read."""
    longest = _LONGEST_BITS_WITH_A_TAIL if tail else _LONGEST_BITS
    if isinstance(number, Fraction) and number.denominator.bit_length() <= longest:
        return str(Fraction(number))
    return f"≈{float(number):.6g}"


class _SaysItsTail:
    tail = Fraction(0)

    def __repr__(self) -> str:
        return f"{written(cast(Any, self), self.tail)} ({tail_words(self.tail)})"

    __str__ = __repr__

    def __reduce__(self) -> tuple[Any, ...]:
        return with_tail, (cast(Any, self) + 0, self.tail)


class _Fraction(_SaysItsTail, Fraction):
    pass


class _Float(_SaysItsTail, float):
    pass


def with_tail(number: Figure, tail: Fraction) -> Figure:
    if not tail:
        return number
    marked: Any = _Fraction(number) if isinstance(number, Fraction) else _Float(number)
    marked.tail = tail
    return cast(Figure, marked)
