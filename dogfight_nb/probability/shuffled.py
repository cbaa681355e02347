"""A shuffled sequence whose cards are drawn only when they are looked at."""

from collections.abc import Callable, Iterable, Iterator, MutableSequence
from typing import Any, Self, TypeVar

T = TypeVar("T")


class FaceDown:
    """Marks a place that nobody has looked at."""


class Shuffled(MutableSequence[T]):
    """Behaves as a list."""

    def __init__(self, items: Iterable[T], draw: Callable[[list[T]], T]) -> None:
        self._unseen, self._draw = list(items), draw
        self._places: list[Any] = [FaceDown] * len(self._unseen)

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
        for place in reversed(range(len(self))):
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
        self._places = sorted(cards, **how)

    def __add__(self, other: "list[T] | Shuffled[T]") -> list[T]:
        return list(self) + _as_list(other)

    def __radd__(self, other: list[T]) -> list[T]:
        return other + list(self)

    def __mul__(self, times: int) -> list[T]:
        return list(self) * times

    __rmul__ = __mul__

    def __imul__(self, times: int) -> Self:
        self._places = self * times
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
        if not isinstance(other, list | Shuffled) or len(other) != len(self):
            return False
        return all(mine == theirs for mine, theirs in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # A copy must show the same cards.

    def __repr__(self) -> str:
        return repr(list(self))


def _as_list(items: "list[Any] | Shuffled[Any]") -> list[Any]:
    return list(items) if isinstance(items, Shuffled) else items


class Reader(Iterator[T]):
    """Goes through a shuffled sequence. Unlike a generator, it can be copied halfway."""

    def __init__(self, cards: Shuffled[T]) -> None:
        self._cards, self._place = cards, 0

    def __next__(self) -> T:
        if self._place >= len(self._cards):
            raise StopIteration
        self._place += 1
        card: T = self._cards[self._place - 1]
        return card

    def __reduce__(self) -> tuple[Any, ...]:
        return iter, (self._cards,), self._place

    def __setstate__(self, place: int) -> None:
        self._place = place
