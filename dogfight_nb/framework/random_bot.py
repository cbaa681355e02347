"""The random bot's numbers: one for each decision of each seat, fixed by its seed.

One hash gives a batch of them, because a hash for each would be much of a random game's work.
"""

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
    """Give the number for one decision."""
    return _batch(seed, seat, decision // _AT_ONCE)[decision % _AT_ONCE]


def random_picks(seed: int, seat: int) -> Iterator[int]:
    """Give the same numbers, in order from the first decision."""
    return chain.from_iterable(_batch(seed, seat, batch) for batch in count())
