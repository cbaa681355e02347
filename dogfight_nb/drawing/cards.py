"""Playing cards, 60 by 84, with the origin at the top left."""

from collections.abc import Iterable
from functools import cache

from dogfight_nb.probability.cards import CARDS

from .markup import Markup, el, join, moved, repeated, svg, text
from .palette import CARD_RED, GOLD, INK, PAPER

CARD_WIDTH, CARD_HEIGHT = 60, 84

# In relative steps, so that one path can hold many.
_PIPS = {
    "H": "m0 5c-7-5.5-5.5-10-2.6-10q1.9 0 2.6 2.2q.7-2.2 2.6-2.2c2.9 0 4.4 4.5-2.6 10z",
    "D": "m0-5.5q2 3.1 4.4 5.5q-2.4 2.4-4.4 5.5q-2-3.1-4.4-5.5q2.4-2.4 4.4-5.5z",
    "S": "m0-5.5c7 5.5 5.4 8.9 2.7 8.9q-1.4 0-2.1-1.1l1.2 3.2h-3.6l1.2-3.2"
    "q-.7 1.1-2.1 1.1c-2.7 0-4.3-3.4 2.7-8.9z",
    "C": "m-1.7-1a2.5 2.5 0 1 1 3.4 0a2.5 2.5 0 1 1-1.1 3l1.2 3.5h-3.6l1.2-3.5"
    "a2.5 2.5 0 1 1-1.1-3z",
}
_CORNERS = ((-1, -3), (1, -3), (-1, 3), (1, 3))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT_ROWS = (*_CORNERS, (-1, -1), (1, -1), (-1, 1), (1, 1))
_LAYOUTS: dict[int, tuple[tuple[float, float], ...]] = {
    2: ((0, -3), (0, 3)),
    3: ((0, -3), (0, 0), (0, 3)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -1.5)),
    8: (*_SIX, (0, -1.5), (0, 1.5)),
    9: (*_EIGHT_ROWS, (0, 0)),
    10: (*_EIGHT_ROWS, (0, -2), (0, 2)),
}
_HEADWEAR = {
    "J": "M-12 6Q-13-7 0-7Q9-7 11-1L17-10Q17 1 12 6Z",
    "Q": "M-11 6L-15-5Q-8-1-6-8Q-2-3 0-12Q2-3 6-8Q8-1 15-5L11 6Z",
    "K": "M-13 6L-15-10L-7-2L0-13L7-2L15-10L13 6Z",
}


def suit_colour(suit: str) -> str:
    return CARD_RED if suit in "HD" else INK


def suit_symbols(suit: str, places: Iterable[tuple[float, float]], scale: float) -> Markup:
    """A suit's symbol at each place, about 11 across at scale 1."""
    outline = repeated(_PIPS[suit], ((x / scale, y / scale) for x, y in places))
    return el("path", d=outline, transform=f"scale({scale})", fill=suit_colour(suit))


def suit_symbol(suit: str, x: float, y: float, scale: float) -> Markup:
    """Draw the symbol of a suit.

    Args:
        suit: "H", "D", "C" or "S".
        x: How far it is from the picture's left edge.
        y: How far it is from the picture's top edge.
        scale: Its size. At 1 it is about 11 across.
    """
    return suit_symbols(suit, [(x, y)], scale)


def blank_card(fill: str = PAPER) -> Markup:
    """Draw an empty card of the colour `fill`, 60 by 84 from the top left."""
    return el("rect", x=0.5, y=0.5, width=59, height=83, rx=6, fill=fill, stroke="#5b6b7d")


def card_outline() -> Markup:
    """Draw a dashed outline where a card would lie."""
    look = {"fill": "none", "stroke": "currentColor", "stroke_dasharray": "4 4", "opacity": 0.4}
    return el("rect", width=CARD_WIDTH, height=CARD_HEIGHT, rx=6, **look)


@cache
def card_face(notation: str) -> Markup:
    """Draw the card with a `notation` such as "10H", 60 by 84 from the top left."""
    card = CARDS[notation]
    colour = suit_colour(card.suit)
    if card.picture:
        hat = el("path", d=_HEADWEAR[card.rank], fill=GOLD, stroke=colour, stroke_linejoin="round")
        middle = join(moved(33, 42, hat), suit_symbol(card.suit, 33, 63, 1.9))
    elif card.value == 1:
        middle = suit_symbol(card.suit, 31, 50, 2.9)
    else:
        places = ((30 + 13 * x, 51 + 7.3 * y) for x, y in _LAYOUTS[card.value])
        middle = suit_symbols(card.suit, places, 1.15)
    rank = text(5, 18, card.rank, 18, fill=colour, text_anchor="start", font_weight=700)
    return join(
        blank_card(),
        rank,
        suit_symbol(card.suit, 33 if card.rank == "10" else 25, 12, 0.85),
        middle,
    )


def card_back(colour: str = "#2453b3") -> Markup:
    """Draw a face-down card of some `colour`, 60 by 84 from the top left."""
    lattice = "M30 14L46 42L30 70L14 42ZM30 27L38.5 42L30 57L21.5 42Z"
    return join(
        blank_card(),
        el("rect", x=4, y=4, width=52, height=76, rx=4, fill=colour),
        el("path", d=lattice, fill="none", stroke="#fff", stroke_opacity=0.6, stroke_width=2),
    )


@cache
def card_chip(notation: str) -> Markup:
    """Draw the card with a `notation` such as "10H", only 24 by 30, so that many fit."""
    card = CARDS[notation]
    return join(
        el("rect", width=24, height=30, rx=3, fill=PAPER, stroke="#5b6b7d"),
        text(12, 14, card.rank, 14, fill=suit_colour(card.suit), font_weight=700),
        suit_symbol(card.suit, 12, 22, 0.9),
    )


def card_picture(notation: str | None) -> Markup:
    """Draw the card with a `notation` such as "10H", to put in HTML. None shows a back."""
    drawn = card_face(notation) if notation else card_back()
    label = CARDS[notation].name if notation else "a face-down card"
    return svg(CARD_WIDTH, CARD_HEIGHT, drawn, label=label, class_="df-card")


def card_row(notations: Iterable[str]) -> Markup:
    """Draw small cards with these `notations`, such as "10H", to put in a line of text."""
    chips = (svg(24, 30, card_chip(card), label=CARDS[card].name) for card in notations)
    return el("span.df-card-row", chips)
