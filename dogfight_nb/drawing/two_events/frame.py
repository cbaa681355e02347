"""What the three pictures share: the key above, and the bar and the working below.

The bar is the sample space laid out in a line. Under a condition, the regions that do not fit
shrink to nothing and the others stretch to fill it.
"""

from fractions import Fraction

from ..charts import EDGE, GROUND, clipped, tail_note
from ..markup import Attribute, Markup, coordinate, el, join, moved, svg, text
from .regions import (
    A_ONLY,
    B_ONLY,
    BOTH,
    NEITHER,
    REGIONS,
    Query,
    Region,
    TwoEvents,
    count_words,
)

WIDTH, HEIGHT = 440, 244  # of the part that each picture draws
A_COLOUR, B_COLOUR = "#2f7bea", "#ee8a12"
COLOURS = {A_ONLY: A_COLOUR, BOTH: "#1fa56b", B_ONLY: B_COLOUR, NEITHER: "#8593a5"}
FADED = 0.22
_KEY_HEIGHT = 44
_BAR_LEFT = 8
_BAR_WIDTH = WIDTH - 16
_BAR_HEIGHT = 22
_LONGEST_NAME = 54


def paint(region: Region, query: Query) -> dict[str, Attribute]:
    """Return a region's fill: strong if it is asked for, and all but gone if it is ruled out."""
    if query.blank:
        strength = 0.0
    elif region not in query.kept:
        strength = 0.02
    elif query.find:
        strength = 0.62 if region in query.shaded else 0.15
    else:
        strength = 0.28
    return {"fill": COLOURS[region], "fill_opacity": strength, "class_": "dfp-glides"}


def faded_unless(is_kept: bool, *children: object) -> Markup:
    """Group the parts of a picture that fade when a condition rules them out."""
    return el("g.dfp-glides", children, opacity=1 if is_kept else FADED)


def box(x: float, y: float, words: str, size: float = 15) -> Markup:
    """Draw a figure on a plain ground. With no words it is an empty box to write in."""
    width = max(30, 14 + 0.62 * size * len(words)) if words else 46
    height = size + 9 if words else 28
    ground = el(
        "rect",
        x=x - width / 2,
        y=y - height / 2,
        width=float(width),
        height=float(height),
        rx=height / 2 if words else 3,
        style=f"fill:{GROUND};stroke:{EDGE if words else 'currentColor'}",
    )
    return join(ground, words and text(x, y + 0.36 * size, words, size, font_weight=750))


def framed(title: str, two: TwoEvents, query: Query, *picture: object) -> Markup:
    """Put a picture between its key and its working, and describe it for a screen reader."""
    foot = _KEY_HEIGHT + HEIGHT + 8
    parts = [_key(two), moved(0, _KEY_HEIGHT, picture, data_key=title)]
    spoken = [f"{title}.", f"A is {two.names['A']}.", f"B is {two.names['B']}."]
    spoken.append(f"Out of {count_words(two.count())}.")
    if not query.blank:
        parts.append(moved(0, foot, _bar(two, query), data_key="bar"))
        foot += _BAR_HEIGHT + 22
        spoken += [f"{region.name}: {count_words(two.counts[region])}." for region in REGIONS]
    if query.find:
        working = f"{query.symbols} = ____________" if query.blank else two.working(query)
        size = min(17, 1.72 * WIDTH / len(working))
        parts.append(text(WIDTH / 2, foot + 19, working, size, font_weight=750))
        foot += 28
        spoken.append(working)
    if two.tail:
        parts.append(text(WIDTH / 2, foot + 10, tail_note(two.tail), 11, font_weight=400))
        foot += 16
    return svg(WIDTH, foot, parts, label=" ".join(spoken), class_="dfp-diagram")


def _key(two: TwoEvents) -> Markup:
    return join(
        moved(
            8,
            11 + 21 * row,
            el("circle", cx=9, r=9, fill=colour, fill_opacity=0.3, stroke=colour, stroke_width=2),
            text(9, 4.5, letter, 12, font_weight=800),
            text(25, 5, clipped(two.names[letter], _LONGEST_NAME), 13.5, text_anchor="start"),
        )
        for row, (letter, colour) in enumerate((("A", A_COLOUR), ("B", B_COLOUR)))
    )


def _bar(two: TwoEvents, query: Query) -> Markup:
    whole = two.count(query.kept)
    in_words = f"the whole sample space: {count_words(whole)}"
    if query.given:
        left_over = f"{count_words(whole)} of the {count_words(two.count())}"
        in_words = f"given {query.given}, the sample space shrinks to {left_over}"
    pieces = []
    figures = []
    left = float(_BAR_LEFT)
    for region in REGIONS:
        count = two.counts[region] if region in query.kept else Fraction(0)
        width = float(_BAR_WIDTH * count / whole) if whole else 0.0
        size = f"x:{coordinate(left)}px;width:{coordinate(width)}px"  # A style can be animated.
        place = {"x": left, "width": width, "y": 18, "height": _BAR_HEIGHT, "style": size}
        pieces.append(el("rect", **place, **paint(region, query)))
        if width > 8 * len(words := count_words(count)) + 4:
            figures.append(text(left + width / 2, 33.5, words, 13, font_weight=700))
        left += width
    edge = {"fill": "none", "stroke": "currentColor", "stroke_width": 1.5}
    return join(
        text(WIDTH / 2, 11, in_words[0].upper() + in_words[1:], 12.5, font_weight=500),
        pieces,
        el("rect", x=_BAR_LEFT, y=18, width=_BAR_WIDTH, height=_BAR_HEIGHT, **edge),
        el("g.dfp-settles", figures, data_key=query.given or "all"),
    )
