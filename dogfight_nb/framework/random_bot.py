"""The random bot's luck: one large number for each decision of each seat."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import shake_128
from itertools import chain, count
from struct import Struct

_AT_ONCE = 20
_NUMBERS = Struct(f"<{_AT_ONCE}Q")


@lru_cache(maxsize=16)
def _batch(seed: int, seat: int, batch: int) -> tuple[int, ...]:
    return _NUMBERS.unpack(shake_128(b"%d %d %d" % (seed, seat, batch)).digest(_NUMBERS.size))


def random_pick(seed: int, seat: int, decision: int) -> int:
    return _batch(seed, seat, decision // _AT_ONCE)[decision % _AT_ONCE]


def random_picks(seed: int, seat: int) -> Iterator[int]:
    """The same numbers, in order from the first decision."""
    return chain.from_iterable(_batch(seed, seat, batch) for batch in count())
