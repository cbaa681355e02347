"""Seeds: checking a user's, making up a new one, and deriving one from another."""

import hashlib
import operator
import os
from typing import Any

from dogfight_nb.common.errors import BadOption, quoted

SEED_LIMIT = 2**64


def read_seed(seed: Any) -> int:
    """Check a user's seed, or make one up for None."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    if not isinstance(seed, bool) and hasattr(seed, "__index__") and 0 <= seed < SEED_LIMIT:
        return operator.index(seed)
    raise BadOption(f"The seed cannot be {quoted(seed)}. Give a whole number from 0 to 2**64 - 1.")


def derive_seed(*parts: int | str) -> int:
    """Make a seed from some `parts`, such as a purpose and a number, alike in every process."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())
