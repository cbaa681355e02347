"""The game's pictures: jets meeting high over the mountains, for the menu and between missions."""

from functools import cache

from dogfight_nb.kit.drawing import GOLD, Markup, el, join, moved, svg

from . import effects, planes, terrain


def mountains(width: int, height: int) -> Markup:
    """Draw the ground from high above, cut to a picture's size."""
    side = terrain.SIZE
    return el(
        "svg",
        terrain.land(terrain.FROM_THE_AIR),
        width=width,
        height=height,
        viewBox=f"0 0 {side} {side}",
        preserveAspectRatio="xMidYMid slice",
    )


def jet(seat: int, x: float, y: float, bearing: int, span: int, bend: int = 0) -> Markup:
    """Draw a Sabre or a MiG at the head of its contrail, which curves by `bend`."""
    tail = span / 2
    contrail = f"M-1.5 {tail}Q-3 120 {bend - 8} 340h16Q3 120 1.5 {tail}Z"
    trail = el("path", d=contrail, fill="#fff", fill_opacity=0.42)
    plane = planes.painted("swept jet", seat, span)
    return moved(x, y, el("g", trail, plane, transform=f"rotate({bearing})"))


@cache
def picture() -> Markup:
    """Draw a pair of Sabres closing on a pair of MiGs."""
    fire = el("g", effects.FIRE, transform="translate(216 63) rotate(66) scale(.8)")
    scene = join(
        mountains(340, 150),
        jet(1, 286, 104, 112, 44, bend=190),
        jet(1, 232, 56, 66, 62, bend=-50),
        fire,
        jet(0, 62, 50, 84, 48, bend=50),
        el(
            "path",
            d="M155 81L204 55M159 91L210 78",
            stroke=GOLD,
            stroke_width=2,
            stroke_dasharray=7,
        ),
        jet(0, 122, 99, 69, 78, bend=30),
    )
    return svg(340, 150, scene)
