"""The hex map (K15).

A hex is one integer, so that a step is an addition. A set of hexes is an integer too, an
"area" with one bit for each hex, so that the legal area of a whole flight is a few operations.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

# A column has _STRIDE numbers. The margins leave room round the largest map, for moves off it.
_STRIDE = 160
_WEST = 24
_SOUTH = 40

FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
STEPS = tuple(x * _STRIDE + y for x, y in ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)))
NORTH, SOUTH = 0, 3
SECTORS = ("A", "B", "C", "D", "E", "F")
LEVELS = range(1, 13)


def hex_at(column: int, row: int) -> int:
    """Find a hex, counting from 1 at the south-west. Even columns sit half a hex to the north."""
    return (column - 1 + _WEST) * _STRIDE + 2 * (row - 1) + (column - 1) % 2 + _SOUTH


def point(place: int) -> tuple[int, int]:
    """Give a hex's position, in columns east and half-hexes north of the first hex."""
    x, y = divmod(place, _STRIDE)
    return x - _WEST, y - _SOUTH


def column_and_row(place: int) -> tuple[int, int]:
    """Give a hex's column and row, both counted from 1."""
    x, y = point(place)
    return x + 1, y // 2 + 1


@cache
def name_of(place: int) -> str:
    """Name a hex, with two digits for its column and two for its row."""
    return "{:02}{:02}".format(*column_and_row(place))


def named(name: str) -> int:
    """Find the hex with a name such as "2312"."""
    return hex_at(int(name[:2]), int(name[2:]))


def distance(one: int, other: int) -> int:
    """Count the steps from one hex to another."""
    across = abs(one // _STRIDE - other // _STRIDE)
    along = abs(one % _STRIDE - other % _STRIDE)
    return across if along <= across else (across + along) // 2


def clockwise(facing: int, sides: int) -> int:
    """Turn a facing by some hex sides."""
    return (facing + sides) % 6


def alignment(start: int, facing: int, end: int) -> float:
    """The cosine of the angle between a facing and the line to another hex."""
    east = end // _STRIDE - start // _STRIDE
    north = end % _STRIDE - start % _STRIDE
    step_east = (0, 1, 1, 0, -1, -1)[facing]
    step_north = (2, 1, -1, -2, -1, 1)[facing]
    length: float = (3 * east * east + north * north) ** 0.5
    return (3 * east * step_east + north * step_north) / (2 * length) if length else 1.0


@lru_cache(maxsize=4096)
def towards(start: int, end: int) -> int:
    """The facing that points most nearly at another hex."""
    return max(range(6), key=lambda facing: alignment(start, facing, end))


@cache
def ring(radius: int) -> tuple[int, ...]:
    """The steps to each hex at that distance."""
    if not radius:
        return (0,)
    return tuple(
        radius * STEPS[side] + along * STEPS[(side + 2) % 6]
        for side in range(6)
        for along in range(radius)
    )


def area_of(places: Iterable[int]) -> int:
    """Make an area from some hexes."""
    area = 0
    for place in places:
        area |= 1 << place
    return area


def contains(area: int, place: int) -> bool:
    """Say whether a hex is in an area."""
    return bool(area >> place & 1)


def hexes_in(area: int) -> Iterator[int]:
    """List the hexes of an area."""
    bits = f"{area:b}"[::-1]
    place = -1
    while (place := bits.find("1", place + 1)) >= 0:
        yield place


_FIRST = hex_at(1, 1)


@cache
def _disc(radius: int) -> int:
    return area_of(_FIRST + step for steps in range(radius + 1) for step in ring(steps))


@lru_cache(maxsize=1024)
def within(radius: int, centre: int) -> int:
    """The area no farther than `radius` from a hex of the map. Empty for a negative radius."""
    return _disc(radius) << (centre - _FIRST)


def nearest(area: int, goal: int) -> int:
    """The hex of a non-empty area that is closest to a hex of the map."""
    if contains(area, goal):
        return goal
    for radius in range(1, _SOUTH // 2):
        if found := area & within(radius, goal):
            return found.bit_length() - 1
    return min(hexes_in(area), key=lambda place: distance(place, goal))


class Map:
    """One size of map, worked out once. A, C and E lie along its south edge."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.sector = {
            hex_at(column + 1, row + 1): SECTORS[column * 3 // columns * 2 + row * 2 // rows]
            for column in range(columns)
            for row in range(rows)
        }
        self.whole = area_of(self.sector)
        self.centre = hex_at((columns + 1) // 2, rows // 2)
        self.rim = area_of(p for p in self.sector if any(p + s not in self.sector for s in STEPS))
        self._areas = {
            name: area_of(place for place, sector in self.sector.items() if sector == name)
            for name in SECTORS
        }
        self._rows = [
            area_of(place for place in self.sector if point(place)[1] == y) for y in range(2 * rows)
        ]

    def area(self, sectors: str) -> int:
        """Give the area of some sectors, such as "BDF"."""
        if sectors not in self._areas:
            self._areas[sectors] = sum(self._areas[name] for name in sectors)
        return self._areas[sectors]

    def behind(self, place: int) -> int:
        """The area at least one hex south of a hex."""
        return sum(self._rows[: max(0, point(place)[1] - 1)])

    def clamp(self, place: int) -> int:
        """Return a hex that is on the map, or else the edge hex nearest to it."""
        if place in self.sector:
            return place
        column, row = column_and_row(place)
        return hex_at(min(max(column, 1), self.columns), min(max(row, 1), self.rows))

    def edge_crossed(self, outside: int) -> str:
        """Name the edge by which a plane left: "ACE" or "BDF", or a sector for a short edge."""
        row = column_and_row(outside)[1]
        if 1 <= row <= self.rows:
            return self.sector[self.clamp(outside)]
        return "ACE" if row < 1 else "BDF"


@cache
def map_of(columns: int, rows: int) -> Map:
    """Give the one shared map of a size."""
    return Map(columns, rows)
