"""Counters that a step changes without reading, so that the step need be worked out only once.

A count of turns, the length of a list and the place in a `range` are saved apart from the rest of
a snapshot. A run notes which of them it reads. Its result then holds for every value of the others.
"""

from typing import Any


class Reads:
    """What one run has learnt about the counts that it began with, which are numbered."""

    __slots__ = ("below", "slots")

    def __init__(self) -> None:
        self.slots: set[int] = set()  # those whose values it has read
        self.below: dict[int, int] = {}  # those that it only knows to be less than something


class Count:
    """A whole number that is one of the run's first counts, plus an offset."""

    __slots__ = ("_reads", "offset", "slot", "value")

    def __init__(self, value: int, slot: int, offset: int, reads: Reads) -> None:
        self.value = value
        self.slot = slot
        self.offset = offset
        self._reads = reads

    def __add__(self, more: int) -> "Count":
        return Count(self.value + more, self.slot, self.offset + more, self._reads)

    def __int__(self) -> int:
        self._reads.slots.add(self.slot)
        return self.value

    def is_below(self, limit: int) -> bool:
        """Compare it with a limit. If it is below, that is all that the run learns."""
        if self.value >= limit:
            return int(self) < limit
        below, most = self._reads.below, limit - self.offset
        below[self.slot] = min(most, below.get(self.slot, most))
        return True

    def __eq__(self, other: Any) -> bool:
        raise TypeError("a count must be read with int()")


class NewCount:
    """Marks a whole number that is to be saved as a count."""

    __slots__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = value


def as_count(value: Any) -> Any:
    """Mark a value as a count, if it is a whole number."""
    return NewCount(value) if type(value) is int else value
