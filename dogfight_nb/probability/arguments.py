"""Reading what a teacher hands to the chance source: weights, sets, arrays and the like."""

import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction
from functools import lru_cache
from math import lcm
from numbers import Real
from typing import Any

from dogfight_nb.common.errors import BadOption, DogfightError, quoted

from .cards import SUITS, Card
from .outcomes import as_fraction, as_outcome, as_weights, is_number
from .shuffled import Shuffled

MOST_CHOICES = 10_000_000
_SURELY_ONE = 1 - 1e-15  # Ten tenths add up to more than this.


def sort_key(item: Any) -> tuple[Any, ...]:
    """An order for any mixture of things, and the same one in every process."""
    if isinstance(item, Card):
        return 0, item.value, SUITS.index(item.suit)
    if isinstance(item, str):
        return 2, item
    if isinstance(item, (tuple, list)):
        return 3, list(map(sort_key, item))
    if isinstance(item, (int, Real)):
        return 1, item
    if isinstance(item, Set):
        return 4, sorted(map(sort_key, item))
    if " at 0x" in (shown := repr(item)):  # An address differs from process to process.
        fields = getattr(item, "__dict__", {}).values()
        return 5, [sort_key(field) for field in fields if isinstance(field, Real | str)]
    return 6, shown


def read_count(value: Any, least: int, most: int, complaint: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise BadOption(complaint)
    return operator.index(value)


def read_items(items: Any) -> Sequence[Any]:
    """A copy in a fixed order, so that a later change to the collection does not matter."""
    if isinstance(items, list | tuple):
        return tuple(items)
    if isinstance(items, range):
        if items[MOST_CHOICES:]:
            raise BadOption(f"That range is too long. Give at most {MOST_CHOICES:,} numbers.")
        return items
    if isinstance(items, Set) and not hasattr(items, "mapping"):  # A dict's keys have an order.
        return sorted(items, key=sort_key)
    if not isinstance(items, Iterable):
        raise BadOption(f"{quoted(items)} is not a collection. Give a list, such as [1, 2, 3].")
    return tuple(map(_as_python, items) if type(items).__module__ == "numpy" else items)


def _as_python(item: Any) -> Any:
    """Turn an array's item into Python's own number, unrounded, or its row into a tuple."""
    if type(item).__module__ != "numpy":
        return item
    if item.ndim:
        return tuple(map(_as_python, item))
    return float(item) if isinstance(item, float) else as_outcome(item)


def read_pile(pile: Any) -> Sequence[Any]:
    """What can be drawn from a list, a set, or a dict that counts each kind."""
    if type(pile) is list:
        return tuple(pile)
    if isinstance(pile, Mapping):
        complaint = "A dict to draw from counts each kind, as in {'red': 3, 'blue': 2}."
        counts = (read_count(count, 0, MOST_CHOICES, complaint) for count in pile.values())
        items: list[Any] = []
        for kind, count in zip(pile, counts, strict=True):
            items += [kind] * count
        return items
    if type(pile) is Shuffled and pile.unordered:
        return tuple(pile.unordered)
    if not hasattr(pile, "remove"):
        raise DogfightError(
            f"Nothing can be taken out of {quoted(pile)}. Draw from list(...) of it, "
            "or use chance.choose, which takes nothing out."
        )
    if isinstance(pile, Sequence):  # By index, since that is how `take_out` finds an item.
        return tuple(pile[place] for place in range(len(pile)))
    return read_items(pile)


def take_out(pile: Any, items: Sequence[Any], place: int) -> Any:
    """Remove what `read_pile` listed at a place."""
    if type(pile) is Shuffled and pile.unordered:
        del pile.unordered[place]
    if isinstance(pile, Sequence):
        del pile[place]  # type: ignore[attr-defined]
    elif isinstance(pile, Set):
        pile.remove(items[place])  # type: ignore[attr-defined]
    else:
        pile[items[place]] -= 1
    return items[place]


def read_chance(p: Any) -> Fraction:
    if not is_number(as_outcome(p)) or not 0 <= (exact := as_fraction(p)) <= 1:
        raise BadOption(f"A chance cannot be {quoted(p)}. Give a number from 0 to 1, such as 0.3.")
    return exact


def as_cache_key(number: Any) -> Any:
    """Return a number that a cache can hold. A Fraction of NumPy's integers has no hash."""
    return as_outcome(number) if type(number) is Fraction else number


@lru_cache(maxsize=256, typed=True)
def _in_whole_numbers(*weights: Any) -> tuple[int, ...]:
    exact = as_weights(weights)
    scale = lcm(*(weight.denominator for weight in exact))
    return tuple(int(weight * scale) for weight in exact)


def require_no_rounding_error(chances: Iterable[Any]) -> None:
    """Refuse a float that may be a true chance, or may be 0 or 1 with a rounding error."""
    for chance in chances:
        if not isinstance(chance, float) or not 0 < abs(chance) < _SURELY_ONE:
            continue
        if (meant := as_fraction(chance)) in (0, 1):
            shown = repr(chance) if meant else f"{chance:.2g}"
            raise BadOption(
                f"A chance of {shown} may be a rounding error, where {meant} was meant.",
                "Give round(p, 9) if it is, and a Fraction if it is not.",
            )


def read_weights(
    items: Sequence[Any], given: Any, is_exact: bool = False
) -> tuple[Sequence[Any], Sequence[int]]:
    """The items that can come up, and their weights as whole numbers in the same proportion."""
    if isinstance(given, Mapping):
        weights: tuple[Any, ...] = tuple(given.get(item) for item in items)
    else:
        weights = tuple(given) if isinstance(given, Iterable) and not isinstance(given, Set) else ()
    if len(weights) == len(items) and all(type(weight) is int and weight > 0 for weight in weights):
        return items, weights
    if len(weights) != len(items) or not all(
        is_number(weight) and weight >= 0 for weight in weights
    ):
        raise DogfightError("Give a list with one weight for each outcome, each 0 or more.")
    if is_exact:
        require_no_rounding_error(weights)
    if not any(weights):
        raise DogfightError("Every weight is 0, so nothing can come up. Make one of them larger.")
    whole = _in_whole_numbers(*map(as_cache_key, weights))
    possible = [item for item, weight in zip(items, whole, strict=True) if weight]
    return possible, [weight for weight in whole if weight]
