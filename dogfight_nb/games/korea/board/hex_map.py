"""The hex map: its ground, grid and edges."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from math import sqrt
from typing import Any
from urllib.parse import quote

from dogfight_nb.kit.drawing import GOLD, Markup, coordinate, el, moved, polyline, text

from ..rules import hexes
from ..rules.hexes import SECTORS
from . import terrain
from .planes import LIVERIES
from .terrain import Palette

Point = tuple[float, float]

RADIUS = 20
ACROSS = 1.5 * RADIUS  # from one column to the next
HALF = RADIUS * sqrt(3) / 2  # half of a hex's height
_EDGE_GAP = 7


def at(place: int) -> Point:
    """Find the middle of a hex in the picture. North is up, and hex 0101 is at the origin."""
    x, y = hexes.point(place)
    return x * ACROSS, -y * HALF


def tiles(places: Iterable[int], **paint: Any) -> Markup:
    """Draw some hexes as one path, with an outline for each unbroken run up a column."""
    outlines = []
    # Hexes that follow one another up a column differ by 2, so this key is the same along a run.
    for _, run in groupby(enumerate(sorted(places)), lambda pair: pair[1] - 2 * pair[0]):
        column = [place for _, place in run]
        x, y = at(column[0])
        up = "-10-17.32 10-17.32" * len(column)
        down = " 10 17.32-10 17.32" * len(column)
        outlines.append(f"M{x - 10:.0f} {y + HALF:.1f}l{up}h20l{down}z")
    return el("path", d="".join(outlines), pointer_events="none", **paint)


def extent(columns: int, rows: int) -> tuple[float, float, float, float]:
    """Give the left, top, width and height of a map in the picture."""
    return -RADIUS, -2 * rows * HALF, (columns - 1) * ACROSS + 2 * RADIUS, (2 * rows + 1) * HALF


def _ruled_grid(columns: int, rows: int, ink: str) -> Markup:
    """Draw the grid as three families of dashed lines. It paints slowly, but prints sharply."""
    x, y = at(hexes.map_of(columns, rows).centre)
    reach = round(sqrt((columns * ACROSS) ** 2 + (2 * rows * HALF) ** 2) / 120) * 60 + 120
    count = round(reach / HALF)
    sides = "".join(
        f"M{-reach + (-10 if line % 2 else 20)} {line * HALF:.1f}h{2 * reach}"
        for line in range(-count, count + 1)
    )
    families = (el("path", d=sides, transform=f"rotate({angle})") for angle in (0, 60, 120))
    return moved(x, y, families, stroke=ink, stroke_opacity=0.26, stroke_dasharray="20 40")


def _tiled_grid(box: Mapping[str, float], ink: str) -> Markup:
    """Draw the grid as one repeated tile, which paints quickly.

    The tile is inside an image, so that its id cannot clash with another board's on the page.
    """
    rise = f"{HALF:.4f}"
    sides = f"M-10 0h20l10 {rise}h20l10-{rise}M-10 {2 * HALF:.4f}h20l10-{rise}m20 0l10 {rise}"
    lines = el("path", d=sides, fill="none", stroke=ink, stroke_opacity=0.17)
    size = {"width": 2 * ACROSS, "height": f"{2 * HALF:.4f}", "patternUnits": "userSpaceOnUse"}
    picture = el(
        "svg",
        el("pattern", moved(10, 0, lines), id="hex", x=-10, y=rise, **size),
        el("rect", fill="url(#hex)", **box),
        viewBox=" ".join(map(coordinate, box.values())),
        xmlns="http://www.w3.org/2000/svg",
    )
    return el("image", href="data:image/svg+xml," + quote(picture, safe=" =/:"), **box)


@cache
def ground(columns: int, rows: int, palette: Palette) -> Markup:
    """Draw the land, the hexes and the six sectors."""
    left, top, width, height = extent(columns, rows)
    box = {"x": left, "y": top, "width": width, "height": height}
    stretch = f"scale({coordinate(width / terrain.SIZE)} {coordinate(height / terrain.SIZE)})"
    land = el("g", terrain.land(palette), transform=f"translate({left} {coordinate(top)}){stretch}")
    letters = (
        text(
            left + width * (index // 2 + 0.5) / 3,
            top + height * (0.79 - index % 2 / 2),
            name,
            120,
            fill=palette.lines,
            fill_opacity=0.09,
        )
        for index, name in enumerate(SECTORS)
    )
    borders = f"M{left} {coordinate(top + height / 2)}h{coordinate(width)}" + "".join(
        f"M{coordinate(left + width * third / 3)} {coordinate(top)}v{coordinate(height)}"
        for third in (1, 2)
    )
    if palette is terrain.ON_PAPER:
        grid = _ruled_grid(columns, rows, palette.lines)
    else:
        grid = _tiled_grid(box, palette.lines)
    return el(
        "svg",
        land,
        grid,
        el("path", d=borders, stroke=palette.lines, stroke_opacity=0.28, stroke_width=2),
        letters,
        viewBox=" ".join(map(coordinate, box.values())),
        pointer_events="none",
        **box,
    )


@cache
def rulers(columns: int, rows: int, palette: Palette) -> Markup:
    """Number every fifth column and row, so that a hex can be found on a real table."""
    labels = {f"{column:02}01": column for column in range(5, columns + 1, 5)}
    labels |= {f"01{row:02}": row for row in range(5, rows + 1, 5)}
    numbers = []
    for name, number in labels.items():
        x, y = at(hexes.named(name))
        numbers.append(text(x, y + 8, f"{number:02}", 23, fill=palette.lines))
    return el("g", numbers, data_key="rulers", pointer_events="none")


def target_gate(columns: int, rows: int) -> tuple[Point, Point]:
    """Find the two ends of sector D's edge, by which bombers leave for their target."""
    left, top, width, _ = extent(columns, rows)
    return (left + width / 3, top - _EDGE_GAP), (left + 2 * width / 3, top - _EDGE_GAP)


def edges(
    columns: int, rows: int, owners: Mapping[str, int], has_target: bool, thickness: int
) -> Markup:
    """Paint each edge in the colour of the side to which it is friendly, and the target's in gold.

    The Communist edges are dashed, so that they differ in more than colour.
    """
    left, top, width, height = extent(columns, rows)
    west, east = left - _EDGE_GAP, left + width + _EDGE_GAP
    north, middle, south = top - _EDGE_GAP, top + height / 2, top + height + _EDGE_GAP
    ends = {
        "ACE": ((west, south), (east, south)),
        "BDF": ((west, north), (east, north)),
        "A": ((west, south), (west, middle)),
        "B": ((west, middle), (west, north)),
        "E": ((east, south), (east, middle)),
        "F": ((east, middle), (east, north)),
    }
    lines = []
    for seat, dashes in enumerate((None, f"{3 * thickness} {thickness}")):
        path = "".join(polyline(line) for edge, line in ends.items() if owners[edge] == seat)
        lines.append(el("path", d=path, stroke=LIVERIES[seat].wing, stroke_dasharray=dashes))
    if has_target:
        gate = polyline(target_gate(columns, rows))
        lines.append(el("path", d=gate, stroke=GOLD, stroke_width=thickness * 1.5))
    return el("g", lines, stroke_width=thickness)
