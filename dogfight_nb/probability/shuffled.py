"""A shuffled sequence whose cards are drawn only when they are looked at."""

import dis
import sys
from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any, Self, TypeVar

T = TypeVar("T")


class FaceDown:
    """Marks a place that nobody has looked at."""


class Shuffled(MutableSequence[T]):
    """Behaves as a list. `SourceScan` finds the code that could tell, which is given a real one."""

    def __init__(self, items: Iterable[T], draw: Callable[[list[T]], T]) -> None:
        self._unseen, self._draw = list(items), draw
        self._places: list[Any] = [FaceDown] * len(self._unseen)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """What `isinstance` is told, so that code such as pandas's treats it as a list."""
        return list

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[index] for index in range(len(self))[place]]
        if self._places[place] is FaceDown:
            last = len(self._unseen) == 1
            self._places[place] = self._unseen.pop() if last else self._draw(self._unseen)
        return self._places[place]

    # A card that is thrown away unseen stays in `_unseen`: it could be any of them.

    def __setitem__(self, place: Any, item: Any) -> None:
        self._places[place] = item

    def __delitem__(self, place: Any) -> None:
        del self._places[place]

    def insert(self, index: int, value: T) -> None:
        self._places.insert(index, value)

    def __iter__(self) -> "Reader[T]":
        return Reader(self)

    def __reversed__(self) -> Iterator[T]:
        return self._backwards(len(self))

    def _backwards(self, length: int) -> Iterator[T]:
        for place in reversed(range(length)):
            if place >= len(self):  # As with a list, it ends if the items have been taken away.
                return
            yield self[place]

    @property
    def unordered(self) -> list[T] | None:
        """Its cards, while none that it still holds has been seen. It is then just a pile."""
        is_untouched = len(self._unseen) == len(self) and all(p is FaceDown for p in self._places)
        return self._unseen if is_untouched else None

    def copy(self) -> list[T]:
        return list(self)

    def sort(self, **how: Any) -> None:
        cards, self._places = list(self), []  # A list is empty while it is sorted.
        try:
            cards.sort(**how)
        finally:
            self._places = cards

    def __add__(self, other: "list[T] | Shuffled[T]") -> list[T]:
        return list(self) + _as_list(other)

    def __radd__(self, other: list[T]) -> list[T]:
        # Python asks this first for `pile += shuffled` too, where the pile must extend itself.
        caller = sys._getframe(1)
        if caller.f_lasti in _additions_in_place(caller.f_code):
            return NotImplemented
        return other + list(self)

    def __iadd__(self, other: Iterable[T]) -> Self:
        if hasattr(other, "__radd__") and not isinstance(other, Shuffled):
            return NotImplemented  # As with a list, an array does the adding.
        self.extend(other)
        return self

    def __mul__(self, times: int) -> list[T]:
        return list(self) * times

    __rmul__ = __mul__

    def __imul__(self, times: int) -> Self:
        product = self * times
        if not isinstance(product, list):
            return product  # An array has done the multiplying.
        self._places = product
        return self

    def __lt__(self, other: "list[Any] | Shuffled[Any]") -> bool:
        return list(self) < _as_list(other)

    def __le__(self, other: "list[Any] | Shuffled[Any]") -> bool:
        return list(self) <= _as_list(other)

    def __gt__(self, other: "list[Any] | Shuffled[Any]") -> bool:
        return list(self) > _as_list(other)

    def __ge__(self, other: "list[Any] | Shuffled[Any]") -> bool:
        return list(self) >= _as_list(other)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            pairs = zip(self, other, strict=True)
            return len(other) == len(self) and all(a is b or a == b for a, b in pairs)
        if type(other).__module__ == "builtins":  # No card need be drawn to say so.
            return False
        return list(self) == other

    def __ne__(self, other: object) -> bool:
        if isinstance(other, list) or type(other).__module__ == "builtins":
            return not self == other
        return list(self) != other

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # A copy must show the same cards.

    def __repr__(self) -> str:
        return repr(list(self))


@lru_cache(maxsize=256)
def _additions_in_place(code: CodeType) -> frozenset[int]:
    """Return the offset of each `+=` in some code."""
    return frozenset(step.offset for step in dis.get_instructions(code) if step.argrepr == "+=")


def _as_list(items: "list[Any] | Shuffled[Any]") -> list[Any]:
    return list(items) if isinstance(items, Shuffled) else items


class Reader(Iterator[T]):
    """Goes through a shuffled sequence. Unlike a generator, it can be copied halfway."""

    def __init__(self, cards: Shuffled[T]) -> None:
        self._cards: Sequence[T] = cards
        self._place = 0

    def __next__(self) -> T:
        if self._place >= len(self._cards):
            self._cards = []  # Once it has ended, it stays ended.
            raise StopIteration
        self._place += 1
        card: T = self._cards[self._place - 1]
        return card

    def __length_hint__(self) -> int:
        return max(0, len(self._cards) - self._place)

    def __reduce__(self) -> tuple[Any, ...]:
        return iter, (self._cards,), self._place

    def __setstate__(self, place: int) -> None:
        self._place = place
