"""A distribution with one tail shaded, from a result outwards: the picture of a p-value."""

from collections.abc import Mapping, Sequence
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
_CRITICAL = "fill:#e5484d;fill-opacity:.2"


def tail_chart(
    chances: Mapping[Fraction, float],
    seen: Fraction,
    is_upper: bool,
    words: str,
    axis_title: str,
    critical_region: Sequence[tuple[Fraction, bool]],
    critical_words: str,
) -> Markup:
    """Draw the chance of every result, and shade those that are at least as far out as one.

    Args:
        chances: The chance of each possible result.
        seen: The result to mark.
        is_upper: Whether the tail is of results that large or larger, or else that small.
        words: What to write over the mark.
        axis_title: What the results are.
        critical_region: Where each of its tails begins, and whether that is the upper one.
        critical_words: What to write about it, under the chart.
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

    def swatch(style: str) -> Markup:
        return el("rect", y=6, width=18, height=12, rx=2, style=style)

    def band(start: Fraction, runs_upwards: bool) -> Markup:
        edge = axis.x(start + (-bins.step if runs_upwards else bins.step) / 2)
        edge = min(max(edge, _LEFT + 2), _RIGHT - 2)
        left, right = (edge, _RIGHT) if runs_upwards else (_LEFT, edge)
        return el(
            "rect", x=left, y=_TOP, width=right - left, height=_BOTTOM - _TOP, style=_CRITICAL
        )

    x = axis.x(seen)
    tail = "this much or more" if is_upper else "this much or less"
    keys = [(swatch(f"fill:{WARM}"), tail)]
    if critical_region:
        keys.append((swatch(_CRITICAL), "critical region"))
    return chart(
        _BOTTOM + 38,
        key(keys),
        (band(*bound) for bound in critical_region),
        bars(columns.shares, PALE),
        bars([shaded[place] for place in range(bins.count)], WARM),
        axis.draw(_BOTTOM, whole=all(result.denominator == 1 for result in chances)),
        line(x, _TOP - 8, x, _BOTTOM, ACCENT, stroke_width=2, stroke_dasharray="4 3"),
        diamond(x, _TOP - 8),
        text(min(max(x, 80), WIDTH - 80), _TOP - 17, words, 12.5),
        text(WIDTH / 2, _BOTTOM + 32, axis_title, 11.5, font_weight=400),
        label=f"The chance of each result. {axis_title}. {words}. The tail of {tail} is shaded.",
        notes=[critical_words],
    )
