"""Squares and directions (A1)."""

from functools import cache
from string import ascii_lowercase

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


def square_at(column: int, row: int) -> str:
    """Both count from 0."""
    return f"{ascii_lowercase[column]}{row + 1}"


@cache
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
        self.neighbours = {
            square: tuple(line[0] for line in lines.values() if line)
            for square, lines in self.ahead.items()
        }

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
