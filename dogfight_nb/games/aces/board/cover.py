"""The menu's picture of ACES: a red biplane on the tail of a blue one, over the trenches."""

from dogfight_nb.kit.drawing import FLAME, GOLD, Markup, el, moved, svg

from . import terrain
from .sky_map import biplane


def _flying(seat: int, x: int, y: int, angle: int, span: int) -> Markup:
    turn = f"rotate({angle})"
    outline = "M-46-24h92v26h-40l-3 28l15 4v8h-36v-8l15-4l-3-28h-40zM-7-38h14v14h-14z"
    shadow = el("path", d=outline, transform=f"{turn} scale({span / 110})", opacity=0.16)
    return moved(x, y, moved(9, 15, shadow), el("g", biplane(seat, span), transform=turn))


def cover() -> Markup:
    """Draw the picture, 340 by 150."""
    grid = "".join(f"M{x} 0v150" for x in range(20, 340, 50)) + "M0 25h340M0 75h340M0 125h340"
    bullets = {"d": "M126 82L240 52M128 89L242 59", "stroke_dasharray": "11 9"}
    return svg(
        340,
        150,
        el("rect", width=340, height=150, fill=terrain.MAP_PAPER),
        el("g", terrain.scenery(204, 340), transform="translate(340 -27) rotate(90)"),
        el("path", d=grid, stroke=terrain.MAP_INK, stroke_width=0.6, opacity=0.45),
        el("path", stroke=FLAME, stroke_width=3.5, stroke_linecap="round", **bullets),
        el("path", stroke=GOLD, stroke_width=1.5, stroke_linecap="round", **bullets),
        _flying(1, 272, 52, 58, 74),
        _flying(0, 84, 96, 75, 96),
        label="A red biplane fires at a blue one, over a map of the trenches",
    )
