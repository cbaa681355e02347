"""When two results are the same outcome, and the order in which outcomes are listed."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from numbers import Rational, Real
from typing import Any, TypeVar

from dogfight_nb.common.errors import BadOption, quoted

Weight = TypeVar("Weight", int, Fraction)

_TYPED_DIGITS = 11
_SIMPLE_DENOMINATOR = 10_000
_ROUNDING = 1e-14  # how far a few dozen steps of float arithmetic stray, as a share of the result


@lru_cache(maxsize=4096)
def _meant(number: float) -> Fraction:
    decimal = Fraction(f"{number:.{_TYPED_DIGITS}g}")
    if float(decimal) == number:
        return decimal
    exact, simple = Fraction(number), Fraction(number).limit_denominator(_SIMPLE_DENOMINATOR)
    # What 0.1 + 0.2 - 0.3 leaves has only a few binary digits. A truly tiny number has them all.
    if abs(simple - exact) <= _ROUNDING * max(10, abs(number)) and (
        simple or exact.denominator <= 2**60
    ):
        return simple
    return decimal if abs(decimal - exact) <= _ROUNDING * abs(number) else Fraction(repr(number))


def as_fraction(number: Any) -> Fraction:
    """The fraction that a number stands for: 0.3 and 0.1 + 0.2 are 3/10, and 1 / 3 is a third."""
    plain = as_outcome(number)
    if not is_number(plain):
        raise BadOption(f"{quoted(number)} is not a number. Give one such as 2, 0.3 or 1 / 3.")
    return _meant(float(plain)) if isinstance(plain, float) else Fraction(plain)


def is_number(value: object) -> bool:
    return isinstance(value, Rational) or (isinstance(value, Real) and isfinite(value))


def require_numbers(outcomes: Iterable[Any], wanted: str, advice: str = "") -> None:
    for outcome in outcomes:
        if not is_number(outcome):
            raise BadOption(
                f"{wanted} needs numbers, and {quoted(outcome)} is not one. "
                f"Turn the outcomes into numbers with .map(){advice}."
            )


def as_outcome(value: Any) -> Any:
    """A result as Python's own value, with a float's rounding error taken out."""
    kind = type(value)
    if kind is int or kind is str:
        return value
    if kind is float:
        return float(_meant(value)) if isfinite(value) else value
    if kind is tuple:
        return tuple(map(as_outcome, value))
    if kind.__module__ == "numpy":
        if value.ndim:
            return tuple(map(as_outcome, value))
        # A short float is widened through its digits, so that float32(0.1) is 0.1.
        return as_outcome(float(str(value)) if value.dtype.kind == "f" else value.item())
    return value


def spelt_as(value: Any, outcomes: Collection[Any]) -> Any:
    """The outcome that a value stands for: 0.1 finds Fraction(1, 10), and the other way round."""
    value = as_outcome(value)
    if isinstance(value, float | Fraction) and is_number(value) and value not in outcomes:
        twin = as_fraction(value) if isinstance(value, float) else float(value)
        if twin in outcomes and as_fraction(twin) == as_fraction(value):
            return twin
    return value


def in_natural_order(outcomes: Sequence[Any], order: Sequence[Any] = ()) -> list[Any]:
    """Outcomes as `order` lists them, or else numbers rising and words as they first came up."""
    if order:
        places = {each: place for place, each in enumerate(order)}
        return sorted(outcomes, key=lambda each: places.get(each, len(order)))
    if any(isinstance(each, str) for each in outcomes):
        return list(outcomes)
    try:
        return sorted(outcomes)
    except TypeError:
        return list(outcomes)


def tally(weighted: Iterable[tuple[Any, Weight]], order: Sequence[Any] = ()) -> dict[Any, Weight]:
    """The summed weight of each outcome that has any, in order."""
    sums: dict[Any, Any] = {}
    for result, weight in weighted:
        if weight:
            outcome = as_outcome(result)
            try:
                sums[outcome] = sums.get(outcome, 0) + weight
            except TypeError:
                raise BadOption(
                    f"{quoted(result)} cannot be counted. "
                    "Give a number, a word, True or False, or a tuple of them."
                ) from None
    return {each: sums[each] for each in in_natural_order(list(sums), order)}
