"""Squares and directions (A1)."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from string import ascii_lowercase
from typing import Any, TypeVar

DIRECTIONS = {
    "N": (0, 1),
    "NE": (1, 1),
    "E": (1, 0),
    "SE": (1, -1),
    "S": (0, -1),
    "SW": (-1, -1),
    "W": (-1, 0),
    "NW": (-1, 1),
}
OPPOSITE = dict(zip(DIRECTIONS, ("S", "SW", "W", "NW", "N", "NE", "E", "SE"), strict=True))

T = TypeVar("T")

# Listing flights is most of the work of a game. So a set of squares is a number with one bit for
# each, and is listed in parts that are small enough to come up again.
Region = int
_PART = 12  # squares


def square_at(column: int, row: int) -> str:
    """Both count from 0."""
    return f"{ascii_lowercase[column]}{row + 1}"


def column_and_row(square: str) -> tuple[int, int]:
    return ascii_lowercase.index(square[0]), int(square[1:]) - 1


class Grid:
    """The geometry of one size of sky, worked out once."""

    def __init__(self, width: int, length: int, diagonals: bool) -> None:
        self.width, self.length = width, length
        self.facings = tuple(name for name in DIRECTIONS if diagonals or len(name) == 1)
        self.squares = tuple(square_at(c, r) for r in range(length) for c in range(width))
        self.edges = (self.squares[:width], self.squares[-width:])
        self.ahead = {
            square: {facing: self._line(square, facing) for facing in self.facings}
            for square in self.squares
        }
        # A spare bit ends each row, so that a step sideways cannot wrap round.
        self._bit = {square: 1 << (n + n // width) for n, square in enumerate(self.squares)}
        bits = list(self._bit.values())
        self._everywhere, self._diagonals = sum(bits), diagonals
        self._parts = [sum(bits[n : n + _PART]) for n in range(0, len(bits), _PART)]
        self._lister = cache(lambda make: cache(partial(self._list, make)))

    def flood(self, start: str, steps: int, obstacles: Iterable[str]) -> Region:
        """All that can be reached in so many steps."""
        region, free, row = self._bit[start], self._everywhere, self.width + 1
        for square in obstacles:
            if square != start:
                free ^= self._bit[square]
        for _ in range(steps):
            wide = region | region << 1 | region >> 1
            tall = wide if self._diagonals else region
            region = (wide | tall << row | tall >> row) & free
        return region

    def listed(self, region: Region, make: Callable[[str], T]) -> tuple[T, ...]:
        """Something for each square of a region, row by row."""
        made: tuple[Any, ...] = ()
        list_part = self._lister(make)
        for part in self._parts:
            made += list_part(region & part)
        return made

    def _list(self, make: Callable[[str], object], region: Region) -> tuple[object, ...]:
        return tuple(make(square) for square, bit in self._bit.items() if bit & region)

    def _line(self, square: str, facing: str) -> tuple[str, ...]:
        (column, row), (east, north) = column_and_row(square), DIRECTIONS[facing]
        line = []
        while (
            0 <= (column := column + east) < self.width and 0 <= (row := row + north) < self.length
        ):
            line.append(square_at(column, row))
        return tuple(line)


@cache
def grid_of(width: int, length: int, diagonals: bool) -> Grid:
    return Grid(width, length, diagonals)
