"""The squares and directions of the sky (A1)."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import TypeVar

T = TypeVar("T")

# Each direction is a step of so many columns east and so many rows north. They go clockwise.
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


def square_at(column: int, row: int) -> str:
    """Name a square, such as "a1" for column 0 and row 0."""
    return f"{ascii_lowercase[column]}{row + 1}"


def column_and_row(square: str) -> tuple[int, int]:
    """Find a square's column and row, both counted from 0."""
    return ascii_lowercase.index(square[0]), int(square[1:]) - 1


class Grid:
    """The geometry of one size of sky. It knows nothing of the planes.

    Attributes:
        facings: The directions in which a plane may step and face.
        squares: Every square, row by row from Red's edge.
        edges: Red's first row, and Blue's.
        ahead: For each square and facing, the squares in a straight line from it, nearest first.
    """

    def __init__(self, width: int, length: int, diagonals: bool) -> None:
        self.width = width
        self.length = length
        self.diagonals = diagonals
        self.facings = tuple(name for name in DIRECTIONS if diagonals or len(name) == 1)
        self.squares = tuple(
            square_at(column, row) for row in range(length) for column in range(width)
        )
        self.edges = (self.squares[:width], self.squares[-width:])
        self.ahead = {
            square: {facing: self._line(square, facing) for facing in self.facings}
            for square in self.squares
        }
        # For `reachable`. A spare bit ends each row, so that a step sideways cannot wrap round.
        self._bits = {
            square: 1 << (index + index // width) for index, square in enumerate(self.squares)
        }
        self._all_bits = sum(self._bits.values())
        first_row = (1 << width) - 1
        self._row_bits = [first_row << (row * (width + 1)) for row in range(length)]

    def reachable(
        self, start: str, steps: int, obstacles: Iterable[str], make: Callable[[str], T]
    ) -> list[T]:
        """List, row by row, the squares within so many steps of `start`, going round obstacles.

        A set of squares is held as a number with one bit for each, so that one shift moves them
        all a step. The same search with Python's sets makes whole games take twice as long.
        `make` turns each square into what is listed, such as the move that flies there.
        """
        free = self._all_bits
        for square in obstacles:
            if square != start:
                free -= self._bits[square]
        reached = self._bits[start]
        row = self.width + 1
        for _ in range(steps):
            sideways = reached | reached << 1 | reached >> 1
            lengthways = sideways if self.diagonals else reached
            reached = (sideways | lengthways << row | lengthways >> row) & free
        found: list[T] = []
        for row_bits in self._row_bits:
            found += self._listed(reached & row_bits, make)
        return found

    @lru_cache(maxsize=4096)  # noqa: B019 (grids are never thrown away)
    def _listed(self, bits: int, make: Callable[[str], T]) -> tuple[T, ...]:
        """List the squares of a set. It is asked one row at a time, since rows come up again."""
        return tuple(make(square) for square, bit in self._bits.items() if bit & bits)

    def _line(self, square: str, facing: str) -> tuple[str, ...]:
        column, row = column_and_row(square)
        east, north = DIRECTIONS[facing]
        line = []
        while 0 <= column + east < self.width and 0 <= row + north < self.length:
            column += east
            row += north
            line.append(square_at(column, row))
        return tuple(line)


@cache
def grid_of(width: int, length: int, diagonals: bool) -> Grid:
    """Give the grid of that size. Games share it, since it takes longer to make than to play."""
    return Grid(width, length, diagonals)
