"""Planes, manoeuvre cards and ground targets."""

from collections.abc import Iterator
from functools import cache

from dogfight_nb.kit import drawing
from dogfight_nb.kit.drawing import (
    BLUE,
    FLAME,
    GOLD,
    INK,
    PAPER,
    RED,
    Markup,
    aircraft,
    el,
    join,
    moved,
    reticle,
    svg,
    text,
)

from ..rules.lines import MANOEUVRES
from ..rules.options import POINTS, by_value
from ..rules.state import UNSEEN

LIVERIES = (RED, BLUE)
PLOT_WIDTH, PLOT_HEIGHT = 62, 56

_KINDS = ("fighter", "bomber")
_ARROWS = {
    "H": "M0 8V-8M-6-2L0-8L6-2",
    "D": "M0-8V8M-6 2L0 8L6 2",
    "C": "M7 8V3Q7-3 1-3H-8M-3-8L-8-3L-3 2",
    "S": "M-7 8V3Q-7-3-1-3H8M3-8L8-3L3 2",
}
_BUILDINGS = {  # a factory, a bridge and a lorry
    "K": "M-22 0V-16L-12-23V-16L-2-23V-16L8-23V-16H11L12-34H18L19-16H22V0Z"
    "M-17-5H-11V-11H-17ZM-6-5H0V-11H-6ZM5-5H11V-11H5Z",
    "Q": "M-25 0V-15H-22V-25H-17V-21Q0-9 17-21V-25H22V-15H25V0H16Q14-9 8.5-9Q3-9 2 0H-2"
    "Q-3-9-8.5-9Q-14-9-16 0Z",
    "J": "M-19-4V-20H5V-16H13L19-10V-4H16A4 4 0 1 1 8-4H-6A4 4 0 1 1-14-4ZM8-10H15L12-14H8Z",
}
_RUBBLE = "M-22 0L-17-8L-12-4L-7-12L-1-5L5-10L10-4L16-7L22 0Z"
_FIRE = "M-5-8Q-10-16-3-22Q-2-17 1-18Q3-22 2-27Q12-17 6-8Z"


@cache
def plane(seat: int, bomber: bool, span: float) -> Markup:
    """Draw a plane, nose up, round the origin. The page must hold the `HANGAR`."""
    scale = f"scale({span * (1.16 if bomber else 1) / 100:.3g})"
    return el("use.df-aircraft", href=f"#squadron-{_KINDS[bomber]}-{seat}", transform=scale)


def plane_icon(seat: int, bomber: bool) -> Markup:
    return svg(60, 60, moved(30, 30, plane(seat, bomber, 48)), class_="squadron-icon")


def manoeuvre(suit: str, worded: bool = True) -> Markup:
    """Draw a full-size card that shows its suit and what the plane does."""
    arrow = el(
        "path",
        d=_ARROWS[suit],
        fill="none",
        stroke=INK,
        stroke_width=2.6,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    if not worded:
        return join(
            drawing.blank_card(),
            drawing.suit_symbol(suit, 30, 27, 3.7),
            moved(30, 66, arrow, scale=1.3),
        )
    word = text(30, 77, MANOEUVRES[suit], 9.5, fill=INK)
    return join(
        drawing.blank_card(), drawing.suit_symbol(suit, 30, 23, 2.9), moved(30, 54, arrow), word
    )


# A frame can hold fifty planes and sixty cards, so each kind is drawn once and then referred to.
HANGAR = el(
    "defs",
    (
        el("g", aircraft(kind, livery), id=f"squadron-{kind}-{seat}")
        for kind in _KINDS
        for seat, livery in enumerate(LIVERIES)
    ),
    (el("g", manoeuvre(suit, worded=False), id=f"squadron-card-{suit}") for suit in MANOEUVRES),
)
SUIT_KEY = el(
    "div.squadron-key", (svg(60, 84, manoeuvre(suit), class_="df-card") for suit in MANOEUVRES)
)


@cache
def hand_picture(suits: str) -> Markup:
    """Draw some manoeuvre cards in a row. The page must hold the `HANGAR`."""
    held = (el("use", href=f"#squadron-card-{suit}", x=62 * n) for n, suit in enumerate(suits))
    return svg(62 * len(suits) - 2, drawing.CARD_HEIGHT, held, class_="squadron-hand")


@cache
def small_card(seat: int, suit: str, flipped: bool = False) -> Markup:
    """Draw a card of 14 by 18. One that has been flipped is gold."""
    fill = LIVERIES[seat].body if suit == UNSEEN else "#ffe9a8" if flipped else PAPER
    edge = "#fff" if suit == UNSEEN else "#a06a00" if flipped else "#5b6b7d"
    card = el("rect", width=14, height=18, rx=2.2, fill=fill, stroke=edge, stroke_width=0.8)
    if suit == UNSEEN:
        return join(card, text(7, 13, UNSEEN, 11, fill="#fff", opacity=0.75))
    return join(card, drawing.suit_symbol(suit, 7, 9, 1.05))


@cache
def target(rank: str, standing: bool = True) -> Markup:
    """Draw one plot of ground, with its origin at the top left."""
    ground = el(
        "rect", x=1, y=1, width=60, height=54, rx=7, fill="#cfe3b4" if standing else "#4a4642"
    )
    if standing:
        building = el("path", d=_BUILDINGS[rank], fill="#46536a", fill_rule="evenodd")
    else:
        building = join(el("path", d=_FIRE, fill=FLAME), el("path", d=_RUBBLE, fill="#1d1b1a"))
    label = text(31, 51, f"{rank} · {POINTS[rank]}", 12, fill=INK if standing else GOLD)
    return join(ground, moved(31, 38, building), label)


def target_icon(rank: str) -> Markup:
    return svg(PLOT_WIDTH, PLOT_HEIGHT, target(rank), class_="squadron-icon")


def plots(all_targets: str, standing: str, across: int) -> Iterator[tuple[str, bool, int, int]]:
    """Give each target's rank, whether it stands, and its top left corner."""
    ranks = by_value(all_targets)
    for index, rank in enumerate(ranks):
        stands = ranks[index:].count(rank) <= standing.count(rank)
        yield rank, stands, PLOT_WIDTH * (index % across), PLOT_HEIGHT * (index // across)


def sights(all_targets: str, standing: str, aims: str, across: int) -> Iterator[Markup]:
    """Draw a gunsight on each target that is aimed at."""
    for rank, stands, x, y in plots(all_targets, standing, across):
        if stands and rank in aims:
            aims = aims.replace(rank, "", 1)
            yield reticle(x + 31, y + 22, 15)


def ground(all_targets: str, standing: str, aims: str, across: int) -> Markup:
    """Draw a side's targets, standing or ruined, `across` to a row."""
    laid = plots(all_targets, standing, across)
    return join(
        (moved(x, y, target(rank, stands)) for rank, stands, x, y in laid),
        sights(all_targets, standing, aims, across),
    )
