"""The trench map under the squares. It is only scenery: no rule depends on it."""

from functools import cache
from math import sin

from dogfight_nb.kit.drawing import Markup, el, join, moved, polyline, text

MAP_PAPER = "#ecdfbc"
MAP_INK = "#4a3a22"

# The scenery is drawn once, at this size, and is then cropped to fit any sky.
_WIDTH = 264
_LENGTH = 440

_PASTURE = (
    "M0 318l58-10 9 44-67 15zM150 372l62-9 8 44-64 12z"
    "M18 30l54 8-8 46-52-10zM196 104l68-12v50l-60 9z"
)
_CORN = (
    "M67 352l50-12 10 50-52 12zM212 363l52-8v46l-44 6zM72 38l48 8-6 44-50-6zM0 108l46 8-6 40-40-6z"
)
_CONTOURS = (
    "M264 250c-40 6-84 22-88 52s46 44 88 34M264 266c-30 4-66 16-68 36s34 28 68 19"
    "M264 283c-20 0-44 8-44 19s22 10 44 4M0 196c34-2 78-18 84-46s-40-52-84-48"
    "M0 180c26-2 60-12 64-31s-32-34-64-31M0 163c16 0 42-4 42-15s-22-15-42-13"
    "M120 0c4 26 30 44 66 40s54-18 60-40M144 0c4 16 20 25 42 22s32-10 36-22"
)
_RIVER = "M176-6c-6 50-42 66-34 112s38 58 22 104-70 50-76 102-48 60-62 134"
_ROADS = "M96 0l8 110 14 100 24 130-8 100M0 404l142-64 122 2M104 110l160-44"
_HOUSES = (
    "M146 328h7v6h-7zM156 331h9v5h-9zM146 346h6v8h-6zM129 331h7v7h-7zM156 346h8v5h-8z"
    "M92 100h7v6h-7zM109 97h8v6h-8zM110 113h6v7h-6zM93 113h6v5h-6zM120 110h7v5h-7z"
)
_WOODS = ((222, 52), (36, 282), (92, 418), (208, 160))
_TREES = ((0, 0), (11, -4), (-10, 5), (4, 10), (-4, -10), (15, 7), (-15, -5), (-7, 15))


def _dots(points: list[tuple[float, float]], size: int, colour: str) -> Markup:
    """Draw many discs as one path, whose strokes are all round end and no length."""
    dots = "".join(f"M{x:.0f} {y:.0f}h0" for x, y in points)
    return el("path", d=dots, stroke=colour, stroke_width=size, stroke_linecap="round")


def _front(x: float) -> float:
    """Give the middle of no man's land, at some distance across the map."""
    return _LENGTH / 2 + 12 * sin(x / 48) - 6


def _trench(offset: int, colour: str) -> Markup:
    """Draw a trench beside the front, with the square bays that maps of 1917 show."""
    bays = "".join(
        f"M{x} {_front(x) + offset:.0f}h6v4h6V{_front(x + 12) + offset:.0f}"
        for x in range(0, _WIDTH, 12)
    )
    return el("path", d=bays, stroke=colour, stroke_width=1.2)


@cache
def scenery(width: float, length: float) -> Markup:
    """Draw fields, woods, a river and the trenches, to fill a map of that size."""
    trees: list[tuple[float, float]] = [(x + dx, y + dy) for x, y in _WOODS for dx, dy in _TREES]
    craters: list[tuple[float, float]] = [
        (x, _front(x) + 2 + 9 * sin(x * x)) for x in range(7, _WIDTH, 13)
    ]
    supports = [
        polyline([(x + 5 * (n % 2), round(_front(x) + side * (22 + 7 * n))) for n in range(6)])
        for x, side in ((48, 1), (196, 1), (70, -1), (232, -1))
    ]
    return el(
        "svg.aces-scenery",
        el("path", d=_PASTURE, fill="#c3c88f"),
        el("path", d=_CORN, fill="#e2c98b"),
        el("path", d=_CONTOURS, stroke="#b5834a", stroke_width=0.7),
        el("path", d=_RIVER, stroke="#8fb5b8", stroke_width=6),
        el("path", d=_ROADS, stroke="#8a7148", stroke_width=3.4),
        el("path", d=_ROADS, stroke=MAP_PAPER, stroke_width=2),
        el("path", d=_HOUSES, fill="#6b5535"),
        _dots(trees, 13, "#7f9460"),
        _dots(trees, 10, "#aab97f"),
        _dots(craters, 5, "#a58e62"),
        _dots(craters, 3, MAP_PAPER),
        el("path", d="".join(supports), stroke="#8a7148", stroke_width=0.9),
        _trench(20, "#b23a2e"),
        _trench(-20, "#2f5596"),
        viewBox=f"0 0 {_WIDTH} {_LENGTH}",
        preserveAspectRatio="xMidYMid slice",
        width=width,
        height=length,
        fill="none",
        opacity=0.6,
    )


def compass(x: float, y: float) -> Markup:
    """Draw an arrow that points north, since a wide screen shows the map on its side."""
    needle = join(
        el("circle", cy=5, r=9, fill="none", stroke="currentColor", stroke_width=0.6),
        el("path", d="M0-8L4 13L0 10L-4 13Z", fill="currentColor"),
    )
    return moved(x, y, needle, text(0, -10, "N", 9, class_="aces-upright"), opacity=0.6)
