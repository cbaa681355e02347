"""The look of WW2 Dogfight: the map table of a 1940 operations room, with wooden markers."""

from fractions import Fraction
from functools import cache
from math import cos, sin, tau

from dogfight_nb.games.ww2.rules.state import PLANE_KINDS
from dogfight_nb.kit import CARDS, Card, drawing
from dogfight_nb.kit.drawing import BLACK, FLAME, GOLD, Livery, Markup, el, join, moved, svg, text

WIDTH, HEIGHT = 440, 400
LIVERIES = (Livery("#cf3f35", "#a3261f", "#40100c", "ring"), BLACK)
CREAM = "#f6edd3"
WOOD = "#4a3220"
DARK = "#22251c"
GREEN = "#17693c"

_SEA = "#a9c7c0"
# Both shores run far past the picture's edges, to fill a wider screen.
_SHORES = (
    "M-500-60H940V70L700 96 610 72 520 104 452 88 410 116 350 104 300 120 236 98 170 118 "
    "120 100 60 122 10 96-60 110-140 78-260 100-500 60Z"
    "M-500 460H940V310L690 290 600 318 510 284 460 300 396 280 330 298 270 282 200 304 "
    "140 284 84 296 30 278-50 304-150 288-270 322-500 300Z"
)
_GRID = "".join(f"M{x}-60V460" for x in range(-500, 940, 80)) + "".join(
    f"M-500 {y}H940" for y in range(-40, 460, 80)
)
MAP = join(
    el("path.ww2-land", d=_SHORES, fill="#ddd0a0", stroke="#6f7d62", stroke_linejoin="round"),
    el("path.ww2-grid", d=_GRID, stroke="#33463f", stroke_opacity=0.2),
)
SEA = el("rect", x=-500, y=-60, width=1440, height=520, fill=_SEA)


def airframe(card: Card, seat: int, span: float) -> Markup:
    """Draw the kind of plane that a picture card stands for, nose up."""
    return drawing.plane(PLANE_KINDS[card.rank], LIVERIES[seat], span)


def tag(x: float, y: float, words: object, width: float, fill: str, ink: str = "#fff") -> Markup:
    """Draw a small label, centred on a point."""
    strip = el("rect", x=-width / 2, y=-10, width=width, height=20, rx=2, fill=fill, stroke=CREAM)
    return moved(x, y, strip, text(0, 4.5, words, 13, fill=ink, font_weight=800))


def dial(chance: Fraction, radius: int) -> Markup:
    """Draw a clock face round the origin, with a red sector in proportion to a chance."""
    face = el("circle", r=radius, fill=CREAM, stroke="#c9a44c", stroke_width=2)
    if chance == 1:
        return join(face, el("circle", r=radius, fill="#d42a1e"))
    x, y = radius * sin(tau * chance), -radius * cos(tau * chance)
    sector = f"M0 0V{-radius}A{radius} {radius} 0 {int(chance > 0.5)} 1 {x:.1f} {y:.1f}Z"
    return join(face, el("path", d=sector, fill="#d42a1e"))


@cache
def cover() -> Markup:
    """Draw the menu's picture: a fighter catches a bomber over the coast, beside their cards."""

    def crew(x: int, y: int, pilot: str, gunner: str) -> Markup:
        marker = el("rect", x=-6, y=-6, width=136, height=96, rx=6, fill=WOOD)
        pair = drawing.card_face(pilot), moved(64, 0, drawing.card_face(gunner))
        return moved(x, y, marker, pair, scale=0.56)

    def flying(x: int, y: int, card: str, seat: int, span: int) -> Markup:
        return moved(x, y, el("g", airframe(CARDS[card], seat, span), transform="rotate(72)"))

    bullets = {"d": "M138 82L208 59M141 90L211 67", "stroke_dasharray": "10 8"}
    return svg(
        340,
        150,
        moved(0, -46, SEA, MAP, scale=0.6),
        el("path", stroke=FLAME, stroke_width=4, stroke_linecap="round", **bullets),
        el("path", stroke=GOLD, stroke_width=1.5, stroke_linecap="round", **bullets),
        flying(226, 60, "QS", 1, 88),
        flying(116, 94, "KH", 0, 70),
        crew(14, 30, "AH", "9D"),
        crew(260, 78, "10S", "4C"),
        label="A red fighter attacks a black bomber over a map, each beside two playing cards",
    )
