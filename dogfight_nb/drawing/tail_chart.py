"""A distribution with one tail shaded, from a result outwards: the picture of a p-value."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from .charts import ACCENT, PALE, WARM, WIDTH, chart, diamond, key, line
from .markup import Markup, el, text
from .number_line import Columns, NumberLine

_LEFT = 14
_RIGHT = WIDTH - 14
_TOP = 52
_BOTTOM = 206
_ROOM_FOR_A_GAP = 5


def tail_chart(
    chances: Mapping[Fraction, float], seen: Fraction, is_upper: bool, words: str, axis_title: str
) -> Markup:
    """Draw the chance of every result, and shade those that are at least as far out as one.

    Args:
        chances: The chance of each possible result.
        seen: The result to mark.
        is_upper: Whether the tail is of results that large or larger, or else that small.
        words: What to write over the mark.
        axis_title: What the results are.
    """
    columns = Columns.of(chances)
    bins = columns.bins
    axis = NumberLine.covering([*columns.ends, seen], _LEFT, _RIGHT)
    in_tail: dict[Fraction, Any] = {
        result: chance
        for result, chance in chances.items()
        if (result >= seen if is_upper else result <= seen)
    }
    shaded = bins.totals(in_tail)
    scale = (_BOTTOM - _TOP) / max(columns.shares)
    pitch = axis.x(bins.width) - axis.x(0)
    gap = min(2.0, pitch / 8) if pitch > _ROOM_FOR_A_GAP else 0.0

    def bars(shares: list[float], paint: str) -> Markup:
        shape = "".join(
            f"M{axis.x(bins.edge(place)) + gap / 2:.1f} {_BOTTOM}"
            f"v{-max(0.8, scale * share):.1f}h{pitch - gap:.2f}V{_BOTTOM}"
            for place, share in enumerate(shares)
            if share
        )
        return el("path", d=shape, style=f"fill:{paint}")

    def swatch(paint: str) -> Markup:
        return el("rect", y=6, width=18, height=12, rx=2, style=f"fill:{paint}")

    x = axis.x(seen)
    tail = "this much or more" if is_upper else "this much or less"
    return chart(
        _BOTTOM + 38,
        key([(swatch(WARM), f"the tail: {tail}"), (swatch(PALE), "other results")]),
        bars(columns.shares, PALE),
        bars([shaded[place] for place in range(bins.count)], WARM),
        axis.draw(_BOTTOM, whole=all(result.denominator == 1 for result in chances)),
        line(x, _TOP - 8, x, _BOTTOM, ACCENT, stroke_width=2, stroke_dasharray="4 3"),
        diamond(x, _TOP - 8),
        text(min(max(x, 80), WIDTH - 80), _TOP - 17, words, 12.5),
        text(WIDTH / 2, _BOTTOM + 32, axis_title, 11.5, font_weight=400),
        label=f"The chance of each result. {axis_title}. {words}. The tail of {tail} is shaded.",
    )
