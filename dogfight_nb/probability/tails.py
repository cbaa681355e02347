"""Numbers that say, when they are shown, that some very rare outcomes were not worked out.

A loop that may go on for ever is followed until almost no chance is left. That remainder is the
answer's tail.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, Self, TypeVar, cast

Figure = TypeVar("Figure", Fraction, float)

_LONGEST_BITS = 2000  # Python refuses to print a whole number of thousands of digits.
_LONGEST_BITS_WITH_A_TAIL = 32  # Past this, most of a fraction's digits come from the cut.


class Bound(NamedTuple):
    """How a figure limits the true value, where the tail could move that value a long way."""

    side: str  # "at least" or "at most"
    proviso: str = ""  # what must be true of the tail for the limit to hold


def tail_words(tail: Fraction) -> str:
    """Return the end of a sentence that says how much was not worked out."""
    return f"leaves out a tail with chance {float(tail):.1e}"


def tail_of(number: object) -> Fraction:
    """Return the chance that was left out in working out a number, or 0."""
    return number.tail if isinstance(number, _WithTail) else Fraction(0)


def written(number: Fraction | float, longest: int = _LONGEST_BITS) -> str:
    """Write a fraction in full, or as a decimal if it is too long. A bound says that it is one.

    Args:
        number: The number to write.
        longest: The most binary digits that a fraction's denominator may have.
    """
    if tail_of(number):
        longest = min(longest, _LONGEST_BITS_WITH_A_TAIL)
    if isinstance(number, Fraction) and number.denominator.bit_length() <= longest:
        digits = str(_plain(number))
    else:
        figures = 3 if longest < _LONGEST_BITS_WITH_A_TAIL else 6
        digits = f"≈{float(number):.{figures}g}"
    if isinstance(number, _WithTail) and number.bound:
        return f"{number.bound.side} {digits}"
    return digits


def _plain(number: Any) -> Any:
    return Fraction(number) if isinstance(number, Fraction) else float(number)


def _keeping_the_tail(name: str) -> Callable[..., Any]:
    """Make an arithmetic method whose result still says what was left out."""

    def method(self: Any, *others: Any) -> Any:
        result = getattr(_plain(self), name)(*others)
        if type(result) not in (Fraction, float):
            return result
        tails = {tail_of(operand) for operand in (self, *others)}
        return with_tail(result, sum(tails, Fraction(0)))

    return method


class _WithTail:
    tail = Fraction(0)
    bound: Bound | None = None

    def __repr__(self) -> str:
        notes = tail_words(self.tail)
        if self.bound:
            proviso = f", if {self.bound.proviso}" if self.bound.proviso else ""
            notes = f"a bound{proviso}: it {notes}"
        return f"{written(cast(Any, self))} ({notes})"

    __str__ = __repr__

    def __reduce__(self) -> tuple[Any, ...]:
        return with_tail, (_plain(self), self.tail, self.bound)

    def __deepcopy__(self, memo: object = None) -> Self:
        return self

    __copy__ = __deepcopy__
    __add__ = _keeping_the_tail("__add__")
    __radd__ = _keeping_the_tail("__radd__")
    __sub__ = _keeping_the_tail("__sub__")
    __rsub__ = _keeping_the_tail("__rsub__")
    __mul__ = _keeping_the_tail("__mul__")
    __rmul__ = _keeping_the_tail("__rmul__")
    __truediv__ = _keeping_the_tail("__truediv__")
    __rtruediv__ = _keeping_the_tail("__rtruediv__")
    __pow__ = _keeping_the_tail("__pow__")
    __neg__ = _keeping_the_tail("__neg__")
    __abs__ = _keeping_the_tail("__abs__")


class _FractionWithTail(_WithTail, Fraction):
    pass


class _FloatWithTail(_WithTail, float):
    pass


def with_tail(number: Figure, tail: Fraction, bound: Bound | None = None) -> Figure:
    """Return an equal number that states its tail when it is shown. With no tail, it is plain."""
    if not tail:
        return number
    marked: Any = (
        _FractionWithTail(number) if isinstance(number, Fraction) else _FloatWithTail(number)
    )
    marked.tail = tail
    marked.bound = bound
    return cast(Figure, marked)
