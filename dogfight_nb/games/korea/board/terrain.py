"""The country under the fight: ridges drawn as contours, and a river. It has no effect on play."""

from collections.abc import Iterator
from functools import cache
from math import cos, sin, tau
from typing import NamedTuple

from dogfight_nb.kit.drawing import Markup, el

SIZE = 100  # The land is drawn in a square of this side, and stretched to fit.


class Palette(NamedTuple):
    """The colours of the map."""

    land: str
    hills: tuple[str, str, str]  # from the lowest contour up
    water: str
    lines: str


FROM_THE_AIR = Palette("#2b3a33", ("#344439", "#3e4d3e", "#4b5744"), "#2c5468", "#e9e4c8")
ON_PAPER = Palette("#f3edd7", ("#ebe2c3", "#e2d6b0", "#d8c99d"), "#a9cde2", "#4a4530")

_RIVER = "M-2 26C10 34 14 16 28 22S40 40 54 35S68 46 76 58S92 62 102 76"
_RIDGES = (  # the middle of each, and its radius
    (8, 8, 11), (44, 12, 11), (72, 18, 14), (95, 40, 12), (14, 52, 14), (38, 46, 8),
    (55, 57, 11), (33, 74, 12), (8, 88, 10), (60, 86, 12), (86, 84, 11),
)  # fmt: skip
_CORNERS = 11


def _contour(ridge: int, share: float) -> str:
    """Trace one closed curve round a ridge. The same ripples shape each of its contours."""
    middle_x, middle_y, radius = _RIDGES[ridge]

    def corners() -> Iterator[tuple[float, float]]:
        for step in range(_CORNERS):
            angle = tau * step / _CORNERS
            ripple = 1 + 0.3 * sin(3 * angle + 2 * ridge) + 0.2 * sin(5 * angle + ridge + share)
            reach = radius * share * ripple
            yield middle_x + 0.8 * reach * cos(angle), middle_y + 1.15 * reach * sin(angle)

    points = list(corners())
    following = points[1:] + points[:1]
    halfway = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in zip(points, following, strict=True)]
    curves = (
        f"{x:.1f} {y:.1f} {u:.1f} {v:.1f}" for (x, y), (u, v) in zip(points, halfway, strict=True)
    )
    return "M{:.1f} {:.1f}Q".format(*halfway[-1]) + " ".join(curves)


@cache
def land(palette: Palette) -> Markup:
    """Draw the ground, in a square of `SIZE`."""
    contours = (
        el("path", d="".join(_contour(ridge, share) for ridge in range(len(_RIDGES))), fill=paint)
        for share, paint in zip((1, 0.64, 0.3), palette.hills, strict=True)
    )
    return el(
        "g",
        el("rect", width=SIZE, height=SIZE, fill=palette.land),
        contours,
        el("path", d=_RIVER, fill="none", stroke=palette.water, stroke_width=1.7),
    )
