"""Numbers that were worked out with a tail left off, and say so when they are shown."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Self, TypeVar, cast

Figure = TypeVar("Figure", Fraction, float)

_FIGURES = Fraction, float
_LONGEST_BITS = 2000  # Python refuses to print a whole number of thousands of digits.
_LONGEST_BITS_WITH_A_TAIL = 32  # past this, most of a fraction's digits come from the cut


def tail_words(tail: Fraction) -> str:
    return f"leaves out a tail with chance {float(tail):.1e}"


def tail_of(number: object) -> Fraction:
    return number.tail if isinstance(number, _SaysItsTail) else Fraction(0)


def written(number: Fraction | float, longest: int = _LONGEST_BITS) -> str:
    """A fraction in full, or as a decimal where it is too long to read."""
    longest = min(longest, _LONGEST_BITS_WITH_A_TAIL) if tail_of(number) else longest
    if isinstance(number, Fraction) and number.denominator.bit_length() <= longest:
        return str(_plain(number))
    return f"≈{float(number):.{3 if longest < _LONGEST_BITS_WITH_A_TAIL else 6}g}"


def _plain(number: Any) -> Any:
    return Fraction(number) if isinstance(number, Fraction) else float(number)


def _keeping_the_tail(name: str) -> Callable[..., Any]:
    def method(self: Any, *others: Any) -> Any:
        result = getattr(_plain(self), name)(*others)
        tails = {tail_of(each) for each in (self, *others)}
        return with_tail(result, sum(tails, Fraction(0))) if type(result) in _FIGURES else result

    return method


class _SaysItsTail:
    tail = Fraction(0)

    def __repr__(self) -> str:
        return f"{written(cast(Any, self))} ({tail_words(self.tail)})"

    __str__ = __repr__

    def __reduce__(self) -> tuple[Any, ...]:
        return with_tail, (_plain(self), self.tail)

    def __deepcopy__(self, _: object = None) -> Self:
        return self

    __copy__ = __deepcopy__


for _name in "add radd sub rsub mul rmul truediv rtruediv pow neg abs".split():  # noqa: SIM905
    setattr(_SaysItsTail, f"__{_name}__", _keeping_the_tail(f"__{_name}__"))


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
