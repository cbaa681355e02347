"""A see-through bag of counters and a deck of cards, each in a space of 120 by 120."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from . import cards
from .colours import Paint
from .markup import Markup, coordinate, el, join, moved, text
from .palette import INK

_BAG = "M32 38C20 46 6 58 5 88C4 112 18 117 49 117S94 112 93 88C92 58 78 46 66 38"
_FRILL = "M32 38L22 20Q30 24 36 17Q43 23 49 16Q56 23 62 17Q68 24 76 20L66 38Z"
_STRING = "M31 38Q49 44 67 38M33 39q-13-5-13 1t13-1q-8 5-9 13"
_LEFT, _WIDTH, _FLOOR, _DEPTH = 12, 74, 112, 54  # of the room for counters
_MOST_COUNTERS = 400  # With more, each one drawn stands for several.
_SMALLEST_LETTERED = 11  # across
_DRAWN_AT = 97, 21


def counter(x: float, y: float, radius: float, paint: Paint) -> Markup:
    """Draw one counter with its letters."""
    size = min(1.15, 2.3 / max(1, len(paint.letters))) * radius
    edge = {"stroke": INK, "stroke_opacity": 0.55, "stroke_width": min(1.2, radius / 8)}
    return join(
        el("circle", cx=x, cy=y, r=radius, fill=paint.fill, **edge),
        text(x, y + 0.36 * size, paint.letters, size, fill=paint.ink, font_weight=700),
    )


def _packing(count: int) -> tuple[float, list[tuple[float, float]]]:
    """Return the width of a counter, and the places of that many, heaped from the bottom."""
    across = 4
    while ceil(count / (across - 0.5)) * 0.87 * _WIDTH / across > _DEPTH:
        across += 1
    pitch = _WIDTH / across
    places: list[tuple[float, float]] = []
    row = 0
    while len(places) < count:
        shift = 0.5 * (row % 2)
        y = _FLOOR - pitch * (0.5 + 0.87 * row)
        places += [(_LEFT + pitch * (at + 0.5 + shift), y) for at in range(across - row % 2)]
        row += 1
    return pitch, places[:count]


def bag(names: Sequence[str], paints: Mapping[str, Paint], result: str | None) -> Markup:
    """Draw the counters by kind. One that has been drawn is outside, and leaves a gap.

    Args:
        names: The name of each counter that was in the bag.
        paints: How each name looks.
        result: The name that was drawn, or None before the draw.
    """
    counts = Counter(names)
    inside = [name for name in paints for _ in range(counts[name])]
    inside = inside[:: ceil(len(inside) / _MOST_COUNTERS) or 1]
    pitch, places = _packing(len(inside))
    gap = max((at for at, name in enumerate(inside) if name == result), default=None)
    staying = [pair for at, pair in enumerate(zip(inside, places, strict=True)) if at != gap]
    cloth = {"stroke": "#a9793f", "stroke_width": 2.5, "stroke_linejoin": "round"}
    parts = [
        el("path", d=_BAG, fill="#e8c48f", fill_opacity=0.3, **cloth),
        el("path", d=_FRILL, fill="#e8c48f", **cloth),
        el("path", d=_STRING, fill="none", stroke="#b4432f", stroke_width=2.5),
        _heap(staying, pitch, paints),
    ]
    if result is not None:
        x, y = places[-1 if gap is None else gap]
        dashed = {"fill": "none", "stroke": "currentColor", "stroke_dasharray": "2 2"}
        origin = f"--dfp-x:{x - _DRAWN_AT[0]:.0f}px;--dfp-y:{y - _DRAWN_AT[1]:.0f}px"
        drawn = el("g.dfp-lift", counter(0, 0, 19, paints[result]), style=origin)
        parts += [el("circle", cx=x, cy=y, r=0.42 * pitch, **dashed), moved(*_DRAWN_AT, drawn)]
    return join(parts)


def _heap(
    counters: Sequence[tuple[str, tuple[float, float]]], pitch: float, paints: Mapping[str, Paint]
) -> Markup:
    if pitch >= _SMALLEST_LETTERED:
        return join(counter(x, y, 0.47 * pitch, paints[name]) for name, (x, y) in counters)
    # A line of no length with round ends is a dot, so one path holds all of a colour.
    dots: dict[str, str] = {}
    for name, (x, y) in counters:
        fill = paints[name].fill
        dots[fill] = dots.get(fill, "") + f"M{x:.1f} {y:.1f}h0"
    width = coordinate(0.92 * pitch)
    return join(
        el("path", d=path, stroke=fill, stroke_width=width, stroke_linecap="round")
        for fill, path in dots.items()
    )


def deck(size: int, result: str | None) -> Markup:
    """Draw a face-down pile as thick as the cards left in it, and the card turned from it.

    Args:
        size: How many cards there were.
        result: The card that was drawn, or None before the draw.
    """
    left = size - (result is not None)
    layers = min(13, ceil(left / 4))
    x = 30 if result is None else 2
    below = [moved(x, 36 - 2.2 * layer, cards.blank_card(), scale=0.9) for layer in range(layers)]
    top = cards.card_back() if left else cards.card_outline()
    pile = join(below[:-1], moved(x, 36 - 2.2 * max(0, layers - 1), top, scale=0.9))
    if result is None:
        return pile
    return join(pile, moved(59, 26, el("g.dfp-deal", cards.card_face(result))))
