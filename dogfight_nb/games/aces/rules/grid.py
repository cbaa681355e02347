"""Squares and directions (A1)."""

from collections import defaultdict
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

Region = int  # a set of squares, one bit each

_WINDOW = 12  # squares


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
        # A spare bit ends each row, so that a step sideways cannot wrap round.
        self.bit = {square: 1 << (n + n // width) for n, square in enumerate(self.squares)}
        self.everywhere: Region = sum(self.bit.values())
        self._row, self._diagonals = width + 1, diagonals
        # Regions are listed a few squares at a time, and each listing is kept.
        bits = list(self.bit.values())
        self._windows = [sum(bits[n : n + _WINDOW]) for n in range(0, len(bits), _WINDOW)]
        self._listings: dict[str, dict[Region, tuple[str, ...]]] = defaultdict(dict)

    def spread(self, region: Region) -> Region:
        """A region and all that is one step from it. Some of that may be outside the sky."""
        wide = region | region << 1 | region >> 1
        tall = wide if self._diagonals else region
        return wide | tall << self._row | tall >> self._row

    def listed(self, region: Region, prefix: str = "") -> tuple[str, ...]:
        """The names of a region's squares, row by row."""
        names: tuple[str, ...] = ()
        known = self._listings[prefix]
        for window in self._windows:
            part = region & window
            if part not in known:
                known[part] = tuple(prefix + name for name, bit in self.bit.items() if bit & part)
            names += known[part]
        return names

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
