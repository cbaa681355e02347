"""The shape of the track: where each space lies, and the lanes that join them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import cos, radians, sin

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.state import Space
from dogfight_nb.kit.drawing import Markup, el, heading, join, moved, polyline, text

from .poster import CREAM, NAVY

WIDTH = 500
HEIGHT = 330
HALF_LANE = 26
INNER_RADIUS = 23  # of spaces A and B
_ACROSS = 192  # the half width of the loop, along the middle of its lane
_DOWN = 108

Point = tuple[float, float]


def on_loop(track: int, place: float, outward: float = 0) -> Point:
    """Find a point of the loop. A whole `place` is the middle of that space."""
    angle = radians(-90 + (place + 0.5) * 360 / track)
    x = WIDTH / 2 + (_ACROSS + outward) * cos(angle)
    y = HEIGHT / 2 - (_DOWN + outward) * sin(angle)
    return round(x), round(y)


def centre(track: int, space: Space) -> Point:
    """Find the middle of an outer or an inner space."""
    if isinstance(space, int):
        return on_loop(track, space)
    side = 1 if space == "A" else -1
    x, y = on_loop(track, (1 + track / 2) / 2)
    return WIDTH / 2 + side * 0.33 * (x - WIDTH / 2), HEIGHT / 2 + side * 0.33 * (y - HEIGHT / 2)


def angle(track: int, space: Space) -> float:
    """Give the way that a plane on a space points."""
    if isinstance(space, int):
        return heading(on_loop(track, space - 0.3), on_loop(track, space + 0.3))
    return heading(centre(track, space), centre(track, rules.inner_exits(track)[space]))


def curve(track: int, spaces: Sequence[Space]) -> list[Point]:
    """List points along a flight, following the bend of the loop."""
    points = [centre(track, spaces[0])]
    for start, end in pairwise(spaces):
        if isinstance(start, int) and isinstance(end, int):
            points += [on_loop(track, start + third / 3) for third in (1, 2, 3)]
        else:
            x, y = centre(track, start)
            to_x, to_y = centre(track, end)
            points += [(x + (to_x - x) * n / 3, y + (to_y - y) * n / 3) for n in (1, 2, 3)]
    return points


def arc(track: int, start: float, end: float, outward: int) -> str:
    """Give path data that runs along the loop, for less than half of it."""
    x, y = on_loop(track, start, outward)
    to_x, to_y = on_loop(track, end, outward)
    backwards = int(end < start)
    return f"M{x} {y}A{_ACROSS + outward} {_DOWN + outward} 0 0 {backwards} {to_x} {to_y}"


@cache
def outline(track: int, space: Space) -> str:
    """Give path data for the whole of a space."""
    if isinstance(space, str):
        x, y = centre(track, space)
        return f"M{x:.0f} {y - INNER_RADIUS:.0f}a{INNER_RADIUS} {INNER_RADIUS} 0 1 0 .1 0z"
    outer = arc(track, space - 0.5, space + 0.5, HALF_LANE)
    inner = arc(track, space + 0.5, space - 0.5, -HALF_LANE)
    return f"{outer}L{inner[1:]}z"


def spaces(track: int) -> list[Space]:
    """List the outer spaces, and then the inner ones."""
    return [*range(track), *rules.inner_exits(track)]


def _chevron(start: Point, end: Point, share: float) -> Markup:
    x = start[0] + share * (end[0] - start[0])
    y = start[1] + share * (end[1] - start[1])
    turn = f"translate({x:.0f} {y:.0f}) rotate({heading(start, end):.0f})"
    return el("path", d="M-5 3L0-3L5 3", transform=turn)


@cache
def lanes(track: int) -> Markup:
    """Draw the loop and the two short cuts, with no names."""
    cuts = [
        [centre(track, space) for space in (entry, inner, rules.inner_exits(track)[inner])]
        for entry, inner in rules.junctions(track).items()
    ]
    short_cuts = "".join(map(polyline, cuts))
    loop = {"cx": WIDTH / 2, "cy": HEIGHT / 2, "rx": _ACROSS, "ry": _DOWN}
    chevrons = [_chevron(entry, inner, 0.52) for entry, inner, _ in cuts]
    chevrons += [_chevron(inner, leaving, 0.52) for _, inner, leaving in cuts]
    every_space = "".join(outline(track, space) for space in spaces(track))
    return el(
        "g",
        el("ellipse", stroke_width=2 * HALF_LANE + 5, opacity=0.9, **loop),
        el("path", d=short_cuts, stroke_width=17),
        el("path.circuit-cut", d=short_cuts, stroke=CREAM, stroke_width=14),
        el("g", chevrons, stroke_width=2),
        el("path.circuit-lane", d=every_space, fill=CREAM, stroke_width=1.2),
        fill="none",
        stroke=NAVY,
    )


def _arrows(track: int) -> Iterator[Markup]:
    for space in range(track):
        x, y = on_loop(track, space + 0.5)
        way = heading(on_loop(track, space + 0.2), on_loop(track, space + 0.8))
        yield el("path", d="M-6 0L0-8L6 0z", transform=f"translate({x} {y}) rotate({way:.0f})")


def _name_point(track: int, space: Space) -> Point:
    if isinstance(space, int):
        return on_loop(track, space, -HALF_LANE - 4)
    x, y = centre(track, space)
    return round(x - 26 if space == "A" else x + 26), round(y + 6 if space == "A" else y - 6)


@cache
def names(track: int) -> Markup:
    """Draw each space's name on its inner edge, and arrows for the way round."""
    points = {space: _name_point(track, space) for space in spaces(track)}
    discs = "".join(f"M{x} {y}h0" for x, y in points.values())
    return join(
        el("g", _arrows(track), fill=NAVY),
        el("path", d=discs, stroke=NAVY, stroke_width=22, stroke_linecap="round"),
        moved(0, 5, (text(x, y, space, 14, fill=CREAM) for space, (x, y) in points.items())),
    )
