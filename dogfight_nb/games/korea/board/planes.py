"""The aircraft of 1950 to 1953, in bare metal, seen from above with the nose up.

Each is drawn in a box 100 wide round the origin. United Nations planes wear the yellow wing bands
of the time, and Communist planes have red wing tips, so the sides differ in more than colour.
"""

import re
from functools import cache
from typing import NamedTuple

from dogfight_nb.kit.drawing import AIRFRAMES, BLUE, RED, Markup, el

from ..rules.view import AircraftView, CampaignView

LIVERIES = (BLUE, RED)
BRIGHT = ("#7db8ff", "#ff8078")  # each side's colour, for lines over the dark ground

_METAL = "#e6ebf0"
_OUTLINE = "#10161d"
_GLASS = "#bfe9ff"
_MARKING_PAINT = ("#ffd21f", "#e0262d")
_FUSELAGE_PAINT = ("#3f86f5", "#e0262d")


class Silhouette(NamedTuple):
    """An aircraft's outline as path data. Wings and markings are the right half only."""

    wings: str
    fuselage: str
    marking: str
    canopy: float  # how far down the box the cockpit is


_SABRE = Silhouette(
    "M0-19L47 15L48 25L0 3M0 28L18 41L18 47L0 40",
    "M-3-48H3Q8.5-36 8.5-12L4 46H-4L-8.5-12Q-8.5-36-3-48Z",
    "M24-1.6L36 7L36 19.5L24 14Z",
    -25,
)
_MIG = Silhouette(
    "M0-22L45 9Q49 15 46 22L0 6M0 30L20 44L19 49L0 42",
    "M-6-42H6Q10.5-30 10-10L4 42H-4L-10-10Q-10.5-30-6-42Z",
    "M31-.6L45 9Q49 15 46 22L31 16.8Z",
    -23,
)
# For the kit's other airframes: a band across the wing, and the wing's tip.
_MARKINGS = {
    "straight jet": ("M20-10.7L31-8.8V4.6L20 6.1Z", "M42-15Q45-23 48-15V6Q45 14 42 6Z"),
    "fighter": ("M22-19L33-17V1L22 5Z", "M34-17L44-14Q51-10 45-5L34 1Z"),
    "fighter-bomber": ("M26-17L36-16.4V-3L26 0Z", "M35-16.4L44-16Q52-12 42-5L35-2.8Z"),
    "bomber": ("M35-11L42-9.7V-.7L35 0Z", "M37-10.6L46-9Q53-5 45-1L37-.3Z"),
}


def figures_of(view: CampaignView, name: str) -> AircraftView:
    """Look up an aircraft type. One that was removed after it flew is drawn as the first type."""
    return next(
        (aircraft for aircraft in view["aircraft"] if aircraft["name"] == name), view["aircraft"][0]
    )


def airframe(view: CampaignView, name: str) -> str:
    """Choose the outline that stands for an aircraft type."""
    figures = figures_of(view, name)
    if figures["jet"]:
        return "swept jet" if figures["role"] == "fighter" else "straight jet"
    return {1: "fighter", 2: "fighter-bomber", 4: "bomber"}[figures["engines"]]


def _shape(kind: str, seat: int) -> Silhouette:
    if kind == "swept jet":
        return (_SABRE, _MIG)[seat]
    frame = AIRFRAMES[kind]
    engines = "".join(f"M{x - 3} {y}H{x + 3}V-12H{x - 3}Z" for x, y, _ in frame.propellers if x)
    return Silhouette(engines + frame.wings, frame.fuselage, _MARKINGS[kind][seat], frame.canopy[0])


def _both_halves(right: str) -> str:
    """Add the mirror image to some path data, which must use absolute commands."""

    def mirrored(step: re.Match[str]) -> str:
        command = step[1]
        numbers = re.findall(r"-?[\d.]+", step[2])
        signs = (1, 1) if command == "V" else (-1, 1)
        flipped = (signs[place % 2] * float(number) for place, number in enumerate(numbers))
        return command + " ".join(f"{number:g}" for number in flipped)

    return right + re.sub(r"([A-Z])([^A-Z]*)", mirrored, right)


@cache
def painted(kind: str, seat: int, span: float) -> Markup:
    """Draw an aircraft in its side's markings, with a wingspan of `span`."""
    shape = _shape(kind, seat)
    return el(
        "g",
        el("path", d=_both_halves(shape.wings), fill=_METAL),
        el("path", d=_both_halves(shape.marking), fill=_MARKING_PAINT[seat]),
        el("path", d=shape.fuselage, fill=_FUSELAGE_PAINT[seat]),
        el("ellipse", cy=shape.canopy, rx=3.6, ry=9, fill=_GLASS),
        stroke=_OUTLINE,
        stroke_width=2,
        transform=f"scale({span / 100:.3g})",
    )


@cache
def outline(kind: str, seat: int) -> str:
    """Give the path data of a whole aircraft, for where it is drawn small or pale."""
    shape = _shape(kind, seat)
    return _both_halves(shape.wings) + shape.fuselage


@cache
def _icon(kind: str, seat: int) -> Markup:
    plane = painted(kind, seat, 100)
    return el("svg.korea-plane", plane, viewBox="-53 -53 106 106", aria_hidden="true")


def icon_of(view: CampaignView, name: str) -> Markup:
    """Draw an aircraft type as a small picture, to go beside words."""
    return _icon(airframe(view, name), figures_of(view, name)["seat"])
