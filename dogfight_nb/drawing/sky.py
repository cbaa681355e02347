"""The sky, and what gunfire does to it."""

from collections.abc import Sequence
from math import cos, sin, tau

from .markup import Markup, coordinate, el, join, moved, svg
from .palette import FLAME, GOLD

_CLOUD = (
    "M-60 14a16 16 0 0 1 6-31a22 22 0 0 1 38-14a26 26 0 0 1 48 6a19 19 0 0 1 26 14"
    "a13 13 0 0 1-2 25z"
)
_CLOUDS = ((0.07, 0.16, 1.1), (0.52, 0.07, 0.6), (0.93, 0.3, 0.9), (0.2, 0.9, 1.4), (0.8, 0.8, 1.0))


def clouds(width: float, height: float) -> Markup:
    puffs = (moved(x * width, y * height, el("path", d=_CLOUD), scale=s) for x, y, s in _CLOUDS)
    return el("g", puffs, fill="#fff", opacity=0.45)


CLOUD_LAYER = svg(
    720, 480, clouds(720, 480), class_="df-clouds", preserveAspectRatio="xMidYMid slice"
)


def in_the_sky(width: float, height: float, *children: object, label: str) -> Markup:
    """Make a picture with a sky of its own, for a page that has no style sheet.

    Args:
        width: Its width, in its own coordinates.
        height: Its height.
        *children: Its parts.
        label: What a screen reader says for it.
    """
    stops = el("stop", stop_color="#93c9f5"), el("stop", offset=1, stop_color="#e0f1fd")
    return svg(
        width,
        height,
        el("linearGradient", stops, id="df-sky", x2=0, y2=1),
        el("rect", width=width, height=height, rx=12, fill="url(#df-sky)"),
        clouds(width, height),
        children,
        label=label,
    )


def polyline(points: Sequence[Sequence[float]]) -> str:
    """Give the `d` of an SVG path that runs through some `points`."""
    return "M" + "L".join(f"{coordinate(point[0])} {coordinate(point[1])}" for point in points)


def tracer(start: Sequence[float], end: Sequence[float], key: object) -> Markup:
    """Draw a stream of gunfire.

    Args:
        start: The point that it comes from.
        end: The point that it goes to.
        key: The animation plays again whenever this is a new value. Give `scene.beat`.
    """
    line = polyline((start, end))
    return el(
        "g.df-tracer",
        el("path", d=line, stroke=FLAME, stroke_width=6),
        el("path", d=line, stroke="#fff6c2", stroke_width=2.5),
        stroke_dasharray="9 13",
        stroke_linecap="round",
        data_key=f"tracer-{key}",
        data_sound="guns",
        pointer_events="none",
    )


def _star(points: int, outer: float, inner: float) -> str:
    corners = [
        (radius * sin(step * tau / points / 2), -radius * cos(step * tau / points / 2))
        for step, radius in enumerate([outer, inner] * points)
    ]
    return polyline(corners) + "Z"


_BURST = join(el("path", d=_star(9, 26, 13), fill=FLAME), el("path", d=_star(7, 15, 8), fill=GOLD))
_SMOKE = join(
    el("circle", cx=x, cy=y, r=r, style=f"animation-delay:{index * 0.12:.2f}s")
    for index, (x, y, r) in enumerate(((0, 0, 10), (9, -9, 8), (-8, -12, 9), (3, -22, 7)))
)


def burst(x: float, y: float, key: object, scale: float = 1) -> Markup:
    """Draw the flash of a hit.

    Args:
        x: How far it is from the picture's left edge.
        y: How far it is from the picture's top edge.
        key: The animation plays again whenever this is a new value. Give `scene.beat`.
        scale: How many times larger to draw it.
    """
    flash = el("g.df-burst", _BURST)
    return moved(
        x, y, flash, scale=scale, data_key=f"burst-{key}", data_sound="hit", pointer_events="none"
    )


def smoke(x: float, y: float, key: object, scale: float = 1) -> Markup:
    """Draw rising puffs of smoke.

    Args:
        x: How far it is from the picture's left edge.
        y: How far it is from the picture's top edge.
        key: The animation plays again whenever this is a new value. Give `scene.beat`.
        scale: How many times larger to draw it.
    """
    puffs = el("g.df-smoke", _SMOKE, fill="#58616e", fill_opacity=0.5)
    return moved(x, y, puffs, scale=scale, data_key=f"smoke-{key}", pointer_events="none")


def falling(x: float, y: float, angle: float, plane: Markup, key: object) -> Markup:
    """Draw a plane that spirals away under a flash and smoke.

    Args:
        x: How far it is from the picture's left edge.
        y: How far it is from the picture's top edge.
        angle: Its heading, in degrees clockwise from up.
        plane: Its picture.
        key: The animation plays again whenever this is a new value. Give `scene.beat`.
    """
    turned = el("g", el("g.df-falling", plane), transform=f"rotate({coordinate(angle)})")
    return join(
        moved(x, y, turned, data_key=f"falling-{key}", data_sound="down", pointer_events="none"),
        smoke(x, y, key),
        burst(x, y, key),
    )


def reticle(x: float, y: float, radius: float) -> Markup:
    """Draw a gunsight of some `radius`, centred on the point `x`, `y`."""
    ticks = "M0-1.25V-.6M0 1.25V.6M-1.25 0H-.6M1.25 0H.6"
    sight = join(el("circle", r=1), el("path", d=ticks))
    return moved(
        x,
        y,
        el("g", sight, stroke="#fff", stroke_width=5 / radius),
        el("g", sight, stroke="#d93a00", stroke_width=2.5 / radius),
        scale=radius,
        fill="none",
        pointer_events="none",
    )
