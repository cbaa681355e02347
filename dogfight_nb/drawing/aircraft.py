"""Aircraft seen from above, nose up, in a box 100 wide round the origin."""

from collections.abc import Sequence
from functools import cache
from math import atan2, degrees
from typing import NamedTuple

from dogfight_nb.common.errors import BadOption, listed, quoted

from .markup import Markup, coordinate, el, join
from .palette import Livery


class Airframe(NamedTuple):
    """Surfaces are the right half only, and are mirrored."""

    wings: str
    fuselage: str
    canopy: tuple[float, float, float]  # y, half width, half length
    badge: tuple[float, float, float]  # x, y, radius
    propellers: tuple[tuple[float, float, float], ...] = ()  # x, y, radius
    upper_wing: str = ""


_TAIL = "M0 29L13 32Q19 34 18 38Q17 41 12 41L0 40"
AIRFRAMES = {
    "biplane": Airframe(
        "M0-12H37Q43-12 43-4Q43 4 36 4H0M0 27L12 30Q19 32 18 38Q17 42 10 41L0 39",
        "M0-39Q7.5-39 7.5-31L7-2L2 40L0 46L-2 40L-7-2L-7.5-31Q-7.5-39 0-39Z",
        (1, 4, 5),
        (35, -16.5, 6),
        ((0, -41, 16),),
        "M0-26H41Q49-26 49-17Q49-7 41-7H9Q7-11 0-11",
    ),
    "fighter": Airframe(
        f"M0-20Q32-20 44-14Q51-10 45-5Q32 6 8 7L0 12{_TAIL}",
        "M0-45Q5.5-40 6-24L6 2L2 38L0 46L-2 38L-6 2L-6-24Q-5.5-40 0-45Z",
        (-2, 3.6, 8),
        (30, -8, 6),
        ((0, -41, 14),),
    ),
    "fighter-bomber": Airframe(
        f"M0-18L44-16Q50-14 48-9Q47-6 42-5L0 8{_TAIL}",
        "M0-37Q5.5-35 6-22L5.5 4L2 38L0 46L-2 38L-5.5 4L-6-22Q-5.5-35 0-37Z",
        (-17, 3.6, 7),
        (35, -9.5, 5),
        ((17, -33, 10),),
    ),
    "bomber": Airframe(
        "M0-17L46-9Q51-7 50-4Q49-1 45-1L0 3M0 26L17 33Q21 35 20 38L0 39",
        "M0-41Q5.5-40 5.5-28V12L2 38L0 45L-2 38L-5.5 12V-28Q-5.5-40 0-41Z",
        (-32, 3.5, 5),
        (41, -5.5, 3.5),
        ((14, -26, 6.5), (29, -22, 6.5)),
    ),
    "swept jet": Airframe(
        "M0-20L43 12L44 22L0 4M0 25L18 39L18 45L0 38",
        "M-3.5-43H3.5Q7.5-32 7.5-12L3.5 42H-3.5L-7.5-12Q-7.5-32-3.5-43Z",
        (-22, 3.8, 9),
        (27, 7.5, 4.8),
    ),
    "straight jet": Airframe(
        "M0-14L42-7V-15Q45-23 48-15V6Q45 14 42 6V3L0 9M0 28L18 34V39L0 40",
        "M0-46Q7-38 7.5-10L3 43H-3L-7.5-10Q-7-38 0-46Z",
        (-21, 3.8, 9),
        (29, -2.5, 5),
    ),
}

Pose = tuple[float, float, float]  # x, y, and degrees clockwise from up


def badge(livery: Livery, x: float, y: float, radius: float) -> Markup:
    if livery.badge == "ring":
        ring = el("circle", cx=x, cy=y, r=radius, fill="#fff", stroke="none")
        return join(ring, el("circle", cx=x, cy=y, r=radius / 2, fill=livery.body, stroke="none"))
    side = coordinate(radius * 1.2)
    top = f"{coordinate(x)} {coordinate(y - radius * 1.2)}"
    outline = f"M{top}l{side} {side}l-{side} {side}l-{side}-{side}z"
    return el("path", d=outline, fill="#fff", stroke="none")


def _mirrored(*half: object) -> Markup:
    return join(half, el("g", half, transform="scale(-1 1)"))


@cache
def aircraft(kind: str, livery: Livery) -> Markup:
    """Draw an aircraft of one `kind` in a `livery`, 100 across. `plane` gives any size."""
    if kind not in AIRFRAMES:
        raise BadOption(f"There is no aircraft {quoted(kind)}. Choose {listed(AIRFRAMES)}.")
    frame = AIRFRAMES[kind]
    discs = [
        el("ellipse", cx=x, cy=y, rx=r, ry=1.8, fill="#3a4350", fill_opacity=0.55, stroke="none")
        for x, y, r in frame.propellers
    ]
    engines = [
        el("rect", x=x - r / 2.4, y=y, width=r / 1.2, height=r * 3, rx=r / 2.4, fill=livery.body)
        for x, y, r in frame.propellers
        if x
    ]
    y, across, along = frame.canopy
    mark = badge(livery, *frame.badge)
    return el(
        "g",
        _mirrored(el("path", d=frame.wings), engines, discs, not frame.upper_wing and mark),
        el("path", d=frame.fuselage, fill=livery.body),
        el("ellipse", cy=y, rx=across, ry=along, fill="#d6f1ff", stroke_width=1.2),
        frame.upper_wing and _mirrored(el("path", d=frame.upper_wing), mark),
        fill=livery.wing,
        stroke=livery.outline,
        stroke_width=2,
        stroke_linejoin="round",
        class_="df-aircraft",
    )


def heading(start: Sequence[float], end: Sequence[float]) -> float:
    """Give the angle from the point `start` to `end`, in degrees clockwise from up."""
    return degrees(atan2(end[0] - start[0], start[1] - end[1]))


def posed(key: str, pose: Pose, *children: object, via: Sequence[Pose] = ()) -> Markup:
    """Draw a piece that glides to its new place whenever that changes.

    Args:
        key: A name that no other piece has, and that stays the same from frame to frame.
        pose: Its x, its y, and its angle in degrees clockwise from up.
        *children: The piece, drawn round the origin.
        via: Poses to pass through on the way.
    """
    x, y, angle = map(coordinate, pose)
    return el(
        "g",
        children,
        transform=f"translate({x} {y}) rotate({angle})",
        data_key=key,
        data_pose=f"{x} {y} {angle}",
        data_via=";".join(" ".join(map(coordinate, waypoint)) for waypoint in via) or None,
        pointer_events="none",
    )


def plane(kind: str, livery: Livery, span: float) -> Markup:
    """Draw an aircraft from above, centred on the origin and flying up.

    Args:
        kind: "biplane", "fighter", "fighter-bomber", "bomber", "swept jet" or "straight jet".
        livery: Its colours, such as one of a board's `liveries`.
        span: Its wingspan.
    """
    return el("g", aircraft(kind, livery), transform=f"scale({span / 100:.3g})")
