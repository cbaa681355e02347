"""The look of Squadron: a page from a flying comic of the 1940s, in dots of cheap ink."""

from functools import cache

from dogfight_nb.kit import drawing
from dogfight_nb.kit.drawing import FLAME, GOLD, INK, Markup, el, join, moved, svg, text

from . import pieces

NEWSPRINT = "#f7ecd0"
_SKY = "#bfe3f2"
_LETTERING = "Impact, 'Arial Black', sans-serif"

DOTS = el(
    "pattern",
    el("rect", width=6, height=6, fill=_SKY),
    el("circle", cx=3, cy=3, r=1.3, fill="#7dbfe0"),
    id="squadron-dots",
    width=6,
    height=6,
    patternUnits="userSpaceOnUse",
)


def panel(x: float, y: float, width: float, height: float, border: float = 1.5) -> Markup:
    """Draw a frame of dotted sky, for a picture that holds `DOTS` and has no style sheet."""
    look = {"fill": "url(#squadron-dots)", "stroke": INK, "stroke_width": border}
    return el("rect", x=x, y=y, width=width, height=height, **look)


def noise(x: float, y: float, word: str, key: object) -> Markup:
    """Letter a sound effect, which bursts out whenever `key` is new."""
    lettering = text(
        0,
        0,
        word,
        15,
        fill=GOLD,
        stroke=INK,
        stroke_width=2.5,
        stroke_linejoin="round",
        paint_order="stroke",
        font_family=_LETTERING,
        font_weight=900,
        transform="rotate(-7)",
    )
    return moved(x, y, el("g.squadron-noise", lettering), data_key=f"noise-{key}")


@cache
def cover() -> Markup:
    """Draw the menu's picture: one panel of a chase, and one of the cards that match."""

    def flying(x: int, y: int, seat: int, span: int, angle: int) -> Markup:
        plane = drawing.plane("fighter", pieces.LIVERIES[seat], span)
        return moved(x, y, el("g", plane, transform=f"rotate({angle})"))

    bullets = {"d": "M92 78L160 62M94 88L163 70", "stroke_dasharray": "10 8"}
    streaks = "M4 78l26-6M4 108l30-7M8 124l44-10M104 46l30-7M128 100l34-8"
    cards = join(
        el("g", pieces.manoeuvre("H", worded=False), transform="rotate(-9 30 84)"),
        el("g", pieces.manoeuvre("S", worded=False), transform="translate(42 8) rotate(9 30 84)"),
    )
    return svg(
        340,
        150,
        DOTS,
        el("rect", width=340, height=150, fill=NEWSPRINT),
        panel(-4, -4, 236, 158, border=3),
        el("rect", x=239, y=-4, width=105, height=158, fill=GOLD, stroke=INK, stroke_width=3),
        el("path", d=streaks, stroke="#fff", stroke_width=3, stroke_linecap="round"),
        el("path", stroke=FLAME, stroke_width=4, stroke_linecap="round", **bullets),
        flying(64, 90, 0, 84, 77),
        flying(186, 60, 1, 74, 62),
        moved(253, 42, cards, scale=0.72),
        label="A comic strip: a red fighter fires at a blue one, beside two manoeuvre cards",
    )
