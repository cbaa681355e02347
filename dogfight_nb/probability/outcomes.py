"""When two results are the same outcome, and the order in which outcomes are listed."""

import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import isclose, isfinite
from numbers import Rational, Real
from typing import Any, TypeAlias, TypeVar

from dogfight_nb.common.errors import BadOption, quoted

Outcome: TypeAlias = Any  # a number, a word, True or False, or a tuple of them
Weight = TypeVar("Weight", int, Fraction)

_TYPED_DIGITS = 11
_LARGEST_TYPED_RATIO = 10**12  # the numerator times the denominator, as in 1 / 13983816
_SAME_OUTCOME = 1e-13  # Two floats that differ by less than this share are one outcome.
_CLEARLY_APART = 1e-11  # Floats are joined only if no other outcome is within this share of them.
_CLEARLY_NOT_ZERO = 1e-9
_SIMPLE_DENOMINATOR = 10_000
_ROUNDING = 1e-14  # how far a few dozen steps of float arithmetic stray, as a share of the result


def _is_in_quarters(number: float) -> bool:
    """Return whether a float is one that rounding almost never gives, such as 10**15 + 0.5."""
    return number % 0.25 == 0


@lru_cache(maxsize=4096)
def _meant(number: float) -> Fraction:
    decimal = Fraction(f"{number:.{_TYPED_DIGITS}g}")
    if float(decimal) == number:
        return decimal
    exact = Fraction(number)
    if _is_in_quarters(number):
        return exact
    ratio = exact.limit_denominator(_LARGEST_TYPED_RATIO)
    if float(ratio) == number and abs(ratio.numerator) * ratio.denominator <= _LARGEST_TYPED_RATIO:
        return ratio
    simple = exact.limit_denominator(_SIMPLE_DENOMINATOR)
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


def as_weights(numbers: Sequence[Any]) -> list[int | Fraction]:
    """Return what some weights stand for. Tiny ones are 0 only if all others are far larger."""
    meant = [number if type(number) is int else as_fraction(number) for number in numbers]
    if all(meant) or min(filter(None, meant), default=0) > _CLEARLY_NOT_ZERO:
        return meant
    pairs = zip(meant, numbers, strict=True)
    return [weight or Fraction(max(0.0, float(number))) for weight, number in pairs]


def is_number(value: object) -> bool:
    return isinstance(value, Rational) or (isinstance(value, Real) and isfinite(value))


def require_numbers(outcomes: Iterable[Outcome], wanted: str, advice: str = "") -> None:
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
    if kind is Fraction and not (type(value.numerator) is type(value.denominator) is int):
        return Fraction(int(value.numerator), int(value.denominator))  # NumPy's would overflow.
    if kind.__module__ == "numpy":
        if value.ndim:
            return tuple(map(as_outcome, value))
        # A short float is widened through its digits, so that float32(0.1) is 0.1.
        return as_outcome(float(str(value)) if value.dtype.kind == "f" else value.item())
    return value


def spelt_as(value: Any, outcomes: Collection[Outcome]) -> Any:
    """The outcome that a value stands for: 0.1 finds Fraction(1, 10), and the other way round."""
    value = as_outcome(value)
    if isinstance(value, float | Fraction) and is_number(value) and value not in outcomes:
        twin = as_fraction(value) if isinstance(value, float) else float(value)
        if twin in outcomes and as_fraction(twin) == as_fraction(value):
            return twin
    if any(_inexact_numbers(value)) and value not in outcomes:
        return next((outcome for outcome in outcomes if _differ_by_rounding(outcome, value)), value)
    return value


def _differ_by_rounding(one: Any, other: Any) -> bool:
    """Return whether two outcomes are one number, worked out in floats in two ways."""
    if type(one) is tuple and type(other) is tuple and len(one) == len(other):
        return all(a == b or _differ_by_rounding(a, b) for a, b in zip(one, other, strict=True))
    if type(one) is not float or type(other) is not float:
        return False
    if _is_in_quarters(one) and _is_in_quarters(other):
        return False
    return isclose(one, other, rel_tol=_SAME_OUTCOME)


def _inexact_numbers(outcome: Outcome) -> Iterator[float | Fraction]:
    if type(outcome) is tuple:
        for part in outcome:
            yield from _inexact_numbers(part)
    elif isinstance(outcome, float | Fraction) and is_number(outcome):
        yield outcome


def require_floats_apart(results: Iterable[Any], expects_zero: bool = False) -> None:
    """Refuse floats that crowd so closely that rounding errors cannot be told from true steps.

    Args:
        results: Outcomes, before any rounding error is taken out.
        expects_zero: Whether one tiny result among larger ones is taken for 0, as in `die - 0.3`.
    """
    numbers = [number for result in results for number in _inexact_numbers(result)]
    groups: dict[float, list[float]] = {}
    first = None
    for number in sorted({number for number in numbers if type(number) is float}):
        if (rounded := as_outcome(number)) != first and not _differ_by_rounding(first, rounded):
            first = rounded
        groups.setdefault(first, []).append(number)  # type: ignore[arg-type]
    _require_no_doubtful_zero(groups, expects_zero)
    _require_no_crowding(groups)


def _require_no_doubtful_zero(groups: dict[float, list[float]], expects_zero: bool) -> None:
    """Refuse a tiny float that may be a true result, or may be 0 with a rounding error."""
    # What rounding leaves of 0 is believed only beside a true 0, or beside other such remains.
    # With no larger number to set the scale, it may as well be a true result.
    remains = [number for number in groups.get(0, ()) if number]
    if remains and (len(groups) == 1 or (len(groups[0]) == 1 and not expects_zero)):
        raise _may_be_rounding(f"The result {remains[0]:.3g} is so small that")
    sizes = [] if expects_zero else sorted(abs(number) for number in groups if number)
    for small, large in pairwise(sizes):  # What math.cos leaves of 0 has all its digits.
        if _ROUNDING / 10_000 < small < _ROUNDING and large > _CLEARLY_NOT_ZERO:
            raise _may_be_rounding(f"The result {small:.3g} is so small that")


def _require_no_crowding(groups: dict[float, list[float]]) -> None:
    """Refuse two outcomes that are so close that they may be one, with a rounding error."""
    joined = {at for at, group in groups.items() if len(group) > 1 or (group[0] and not at)}
    for low, high in pairwise(groups):
        scale = min(abs(low), abs(high)) or 1
        may_be_rounded = low in joined or high in joined or not _is_in_quarters(low)
        is_crowded = high - low < _CLEARLY_APART * scale and may_be_rounded
        if is_crowded or isclose(low, high, rel_tol=_SAME_OUTCOME):  # The second is for huge ones.
            raise _may_be_rounding(f"The results near {low:.3g} differ by so little that")


def require_no_outcome_near(number: Any, outcomes: Iterable[Outcome]) -> None:
    """Refuse a number that is not an outcome, if an outcome differs from it only by rounding."""
    floats = [outcome for outcome in outcomes if type(outcome) is float]
    if not floats or abs(number) > sys.float_info.max:
        return
    scale = abs(number) or min(1, max(map(abs, floats)))
    near = [outcome for outcome in floats if abs(outcome - number) < _CLEARLY_NOT_ZERO * scale]
    if near:
        raise _may_be_rounding(f"The outcome {near[0]!r} is so near to {quoted(number)} that")


def _may_be_rounding(start: str) -> BadOption:
    return BadOption(
        f"{start} it may be a rounding error.",
        "Work in Fractions, as in Fraction(1, 2), or return round(result, 9).",
    )


def _respelt(outcome: Outcome, spellings: dict[float, Any]) -> Any:
    if type(outcome) is tuple:
        return tuple(_respelt(part, spellings) for part in outcome)
    return spellings.get(outcome, outcome) if type(outcome) is float else outcome


def _with_floats_joined(sums: dict[Outcome, Any]) -> dict[Any, Any]:
    """Join floats that differ only by rounding, and a float with the Fraction that it means."""
    numbers = [number for outcome in sums for number in _inexact_numbers(outcome)]
    floats = sorted({number for number in numbers if isinstance(number, float)})
    fractions = {number for number in numbers if isinstance(number, Fraction)}
    spellings: dict[float, Any] = {}
    first = None
    for number in floats:
        if fractions and as_fraction(number) in fractions:
            spellings[number] = as_fraction(number)
        elif _differ_by_rounding(first, number):
            spellings[number] = first
        else:
            first = number
    if not spellings:
        return sums
    joined: dict[Outcome, Any] = {}
    for outcome, weight in sums.items():
        outcome = _respelt(outcome, spellings)
        joined[outcome] = joined.get(outcome, 0) + weight
    return joined


def in_natural_order(outcomes: Sequence[Outcome], order: Sequence[Outcome] = ()) -> list[Any]:
    """Outcomes as `order` lists them, or else numbers rising and words as they first came up."""
    if order:
        places = {outcome: place for place, outcome in enumerate(order)}
        return sorted(outcomes, key=lambda outcome: places.get(outcome, len(order)))
    return _sorted(outcomes) or list(outcomes)


def has_natural_order(outcomes: Sequence[Outcome]) -> bool:
    """Return whether `in_natural_order` sorts these outcomes, whatever order they come in."""
    return _sorted(outcomes) is not None


def _sorted(outcomes: Sequence[Outcome]) -> list[Any] | None:
    if any(isinstance(outcome, str) for outcome in outcomes):
        return None
    try:
        return sorted(outcomes)
    except TypeError:
        return None


def tally(
    weighted: Iterable[tuple[Any, Weight]], order: Sequence[Outcome] = ()
) -> dict[Any, Weight]:
    """The summed weight of each outcome that has any, in order."""
    sums: dict[Outcome, Any] = {}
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
    if not {int, str, bool}.issuperset(map(type, sums)):
        sums = _with_floats_joined(sums)
    return {outcome: sums[outcome] for outcome in in_natural_order(list(sums), order)}
