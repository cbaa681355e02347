"""The hex map: its ground, grid and edges."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from math import sqrt
from typing import Any
from urllib.parse import quote

from dogfight_nb.kit.drawing import Markup, coordinate, el, moved, polyline, text

from ..rules import hexes
from ..rules.hexes import SECTORS
from .parts import LIVERIES

Point = tuple[float, float]

RADIUS = 20
ACROSS, HALF = 1.5 * RADIUS, RADIUS * sqrt(3) / 2
_RIVER = "M0 .2C.12 .28 .16 .1 .3 .2S.42 .42 .56 .36S.7 .5 .78 .62S.92 .66 1 .78"
_HILLS = ((0.1, 0.55), (0.2, 0.84), (0.38, 0.64), (0.5, 0.1), (0.6, 0.8), (0.72, 0.24), (0.9, 0.4))
LAND = "#dde8cf"


def at(place: int) -> Point:
    """North is up, and the first hex is at the origin."""
    x, y = hexes.point(place)
    return x * ACROSS, -y * HALF


def tiles(places: Iterable[int], **paint: Any) -> Markup:
    """Hexes, as an outline for each unbroken run of them up a column."""
    outlines = []
    for _, run in groupby(enumerate(sorted(places)), lambda each: each[1] - 2 * each[0]):
        column = [place for _, place in run]
        x, y = at(column[0])
        up, down = "-10-17.32 10-17.32" * len(column), " 10 17.32-10 17.32" * len(column)
        outlines.append(f"M{x - 10:.0f} {y + HALF:.1f}l{up}h20l{down}z")
    return el("path", d="".join(outlines), pointer_events="none", **paint)


def extent(columns: int, rows: int) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    return -RADIUS, -2 * rows * HALF, (columns - 1) * ACROSS + 2 * RADIUS, (2 * rows + 1) * HALF


def _ruled_grid(columns: int, rows: int) -> Markup:
    """Three families of dashed lines: slow to paint, but sharp on paper, where a tile is not."""
    x, y = at(hexes.map_of(columns, rows).centre)
    reach = round(sqrt((columns * ACROSS) ** 2 + (2 * rows * HALF) ** 2) / 120) * 60 + 120
    count = round(reach / HALF)
    sides = "".join(
        f"M{-reach + (-10 if line % 2 else 20)} {line * HALF:.1f}h{2 * reach}"
        for line in range(-count, count + 1)
    )
    families = (el("path", d=sides, transform=f"rotate({angle})") for angle in (0, 60, 120))
    return moved(x, y, families, stroke="#3f5a48", stroke_opacity=0.26, stroke_dasharray="20 40")


def _tiled_grid(left: float, top: float, width: float, height: float) -> Markup:
    """One tile, repeated, paints far faster than lines. In an image, its id can clash with none."""
    rise, box = f"{HALF:.4f}", {"x": left, "y": top, "width": width, "height": height}
    sides = f"M-10 0h20l10 {rise}h20l10-{rise}M-10 {2 * HALF:.4f}h20l10-{rise}m20 0l10 {rise}"
    lines = el("path", d=sides, fill="none", stroke="#3f5a48", stroke_opacity=0.32)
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
def ground(columns: int, rows: int, paper: bool) -> Markup:
    left, top, width, height = extent(columns, rows)
    hills = (
        el("ellipse", cx=x, cy=y, rx=0.085 * size, ry=0.075 * size)
        for x, y in _HILLS
        for size in (1, 0.6)
    )
    land = el(
        "g",
        el("rect", width=1, height=1, fill=LAND),
        el("g", hills, fill="#a9c298", fill_opacity=0.3),
        el("path", d=_RIVER, fill="none", stroke="#a5cdea", stroke_width=0.016),
        transform=f"translate({left} {coordinate(top)}) "
        f"scale({coordinate(width)} {coordinate(height)})",
    )
    letters = (
        text(
            left + width * (index // 2 + 0.5) / 3,
            top + height * (0.81 - index % 2 / 2),
            name,
            190,
            fill="#3f5a48",
            fill_opacity=0.13,
        )
        for index, name in enumerate(SECTORS)
    )
    borders = f"M{left} {coordinate(top + height / 2)}h{coordinate(width)}" + "".join(
        f"M{coordinate(left + width * third / 3)} {coordinate(top)}v{coordinate(height)}"
        for third in (1, 2)
    )
    box = {"x": left, "y": top, "width": width, "height": height}
    return el(
        "svg",
        land,
        _ruled_grid(columns, rows) if paper else _tiled_grid(left, top, width, height),
        el("path", d=borders, stroke="#3f5a48", stroke_opacity=0.4, stroke_width=2.5),
        letters,
        viewBox=" ".join(map(coordinate, box.values())),
        class_="korea-ground",
        pointer_events="none",
        **box,
    )


@cache
def rulers(columns: int, rows: int) -> Markup:
    """Every fifth column and row, by which to find a hex on the table."""
    places = [(f"{column:02}", f"{column:02}01") for column in range(5, columns + 1, 5)]
    places += [(f"{row:02}", f"01{row:02}") for row in range(5, rows + 1, 5)]
    numbers = (
        text(x, y + 8, words, 23, fill="#2c4435")
        for words, name in places
        for x, y in [at(hexes.named(name))]
    )
    return el("g.korea-rulers", numbers, data_key="rulers", pointer_events="none")


def edges(columns: int, rows: int, owners: Mapping[str, int], target: bool, thick: int) -> Markup:
    """Each in the colour of the side to which it is friendly, and sector D's in gold."""
    left, top, wide, tall = extent(columns, rows)
    right, bottom, middle, centre = left + wide + 7, top + tall + 7, top + tall / 2, left + wide / 2
    left, top = left - 7, top - 7
    ends = {
        "ACE": ((left, bottom), (right, bottom)),
        "BDF": ((left, top), (right, top)),
        "A": ((left, bottom), (left, middle)),
        "B": ((left, middle), (left, top)),
        "E": ((right, bottom), (right, middle)),
        "F": ((right, middle), (right, top)),
    }
    lines = (
        el("path", d=polyline(line), stroke=LIVERIES[seat].wing, stroke_dasharray=dashes)
        for edge, line in ends.items()
        for seat in [owners[edge]]
        for dashes in [f"{3 * thick} {thick}" if seat else None]
    )
    run = polyline(((centre - wide / 6, top), (centre + wide / 6, top)))
    gold = target and el("path", d=run, stroke="#e09b00", stroke_width=thick * 1.5)
    return el("g", lines, gold, stroke_width=thick)
