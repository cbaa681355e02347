"""The look of Circuit: an air-show poster of the 1910s, with a rising sun and flat inks."""

from functools import cache
from math import cos, pi, sin

from dogfight_nb.kit import drawing
from dogfight_nb.kit.drawing import FLAME, GOLD, Livery, Markup, el, join, moved, svg

NAVY = "#1b2f4a"
CREAM = "#fff6df"
LIVERIES = (
    Livery("#dc3b2a", "#a8231a", "#450d08", "ring"),
    Livery("#2f78c4", "#1d5294", "#0c2447", "diamond"),
)
_RAYS = 11


def biplane(seat: int, span: float) -> Markup:
    """Draw a side's plane, nose up."""
    return drawing.plane("biplane", LIVERIES[seat], span)


@cache
def sunrise(width: int, height: int) -> Markup:
    """Draw the sky, for pictures that have no style sheet to do it."""
    reach = width + height
    edges = [
        f"{width / 2 + reach * cos(turn):.0f} {height - reach * sin(turn):.0f}"
        for turn in (pi * (n + 0.5) / (2 * _RAYS) for n in range(2 * _RAYS))
    ]
    wedges = zip(edges[::2], edges[1::2], strict=True)
    rays = "".join(f"M{width / 2} {height}L{start}L{end}z" for start, end in wedges)
    stops = (
        el("stop", offset=offset, stop_color=colour)
        for offset, colour in ((0, "#7fb5b5"), (0.55, "#f3d9a4"), (1, "#f6b06a"))
    )
    return el(
        "svg",
        el("linearGradient", stops, id="circuit-dawn", x2=0, y2=1),
        el("rect", width=width, height=height, fill="url(#circuit-dawn)"),
        el("path", d=rays, fill="#fff", opacity=0.22),
        width=width,
        height=height,
    )


def cover() -> Markup:
    """Draw the menu's picture, 340 by 150: a chase round the loop, and the cards that fly it."""
    loop = {"cx": 170, "cy": 78, "rx": 122, "ry": 46, "fill": "none"}
    bullets = {"d": "M132 117L236 103M132 123L236 109", "stroke_dasharray": "11 9"}
    fan = (
        el("g", drawing.card_face(card), transform=f"rotate({turn}) translate(-30 -112)")
        for card, turn in (("3C", -22), ("8S", 0), ("6H", 22))
    )
    return svg(
        340,
        150,
        sunrise(340, 150),
        el("ellipse", stroke=NAVY, stroke_width=21, **loop),
        el("ellipse", stroke=CREAM, stroke_width=17, **loop),
        el("ellipse", stroke=NAVY, stroke_width=17, stroke_dasharray="1.5 68", **loop),
        moved(170, 104, fan, scale=0.75),
        join(
            el("path", stroke=FLAME, stroke_width=4, stroke_linecap="round", **bullets),
            el("path", stroke=GOLD, stroke_width=1.5, stroke_linecap="round", **bullets),
        ),
        moved(270, 96, el("g", biplane(1, 68), transform="rotate(58)")),
        moved(94, 110, el("g", biplane(0, 74), transform="rotate(96)")),
        label="A red biplane chases a blue one round a loop, under a fan of playing cards",
    )
