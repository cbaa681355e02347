"""Before and after on the same axes: outcome by outcome, or as two distributions of numbers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from dogfight_nb.probability.outcomes import Outcome

from .bins import round_up, ticks
from .charts import (
    ACCENT,
    WARM,
    WASH,
    WIDTH,
    Bar,
    axis_end,
    chart,
    clipped,
    grid_line,
    key,
    line,
    small_text,
    tail_note,
    tenths,
)
from .markup import Markup, coordinate, el, join, text
from .number_line import Columns, NumberLine
from .numbers import number_words

_TOP = 26
_ROOM = 230
_RIGHT = WIDTH - 54
_AXIS_LEFT = 42
_CEILING = 32
_FLOOR = 176
_PAINTS = (f"fill:{WASH};stroke:{WARM}", f"fill:{ACCENT};stroke:{ACCENT}")  # hollow, then solid


def comparison_chart(before: Sequence[Bar], after: Sequence[Bar]) -> Markup:
    """Draw a pair of bars for each outcome. `before` and `after` have the same rows."""
    thick = max(6.0, min(24.0, _ROOM / len(before) / 2.6))
    pitch = 2.6 * thick
    top = axis_end([*before, *after], None)
    left = min(140, 16 + 8 * max(len(bar.name) for bar in before))
    bottom = _TOP + pitch * len(before)

    def drawn(bar: Bar, y: float, paint: str) -> Markup:
        length = (_RIGHT - left) * _share(bar) / top
        sized = f"{paint};width:{coordinate(length)}px"
        figure = small_text(left + length + 5, y + thick / 2 + 4, tenths(_share(bar)), "start")
        box = el("rect.dfl-bar", x=left, y=y, width=length, height=thick - 1, rx=2, style=sized)
        return join(box, thick >= 10 and figure)

    rows = (
        el(
            "g",
            text(left - 8, y + thick + 4, clipped(pair[0].name, 17), 12.5, text_anchor="end"),
            (drawn(bar, y + thick * n, _PAINTS[n]) for n, bar in enumerate(pair)),
            data_key=pair[0].name,
        )
        for row, pair in enumerate(zip(before, after, strict=True))
        for y in [_TOP + pitch * (row + 0.1)]
    )
    axis = (
        (line(x, _TOP, x, bottom), small_text(x, bottom + 14, tenths(top * part)))
        for part in (0, 0.5, 1)
        for x in [left + (_RIGHT - left) * part]
    )
    keys = [
        (
            el("rect", y=6, width=18, height=12, rx=2, style=paint),
            f"{when}, {_kind(bars[0].exact is not None)}",
        )
        for paint, when, bars in zip(_PAINTS, ("before", "after"), (before, after), strict=True)
    ]
    spoken = "; ".join(
        f"{was.name}: {tenths(_share(was))}, then {tenths(_share(now))}"
        for was, now in zip(before, after, strict=True)
    )
    notes = [tail_note(max(before[0].tail, after[0].tail))]
    return chart(bottom + 20, key(keys), axis, rows, label=spoken, notes=notes)


def _share(bar: Bar) -> float:
    return float(bar.estimate.value if bar.estimate else bar.exact or 0)


def _kind(is_exact: bool) -> str:
    return "exact" if is_exact else "estimated"


class Numbers(NamedTuple):
    """One side of a comparison of numbers: their exact ways, or their counts in many trials."""

    weights: Mapping[Outcome, int]
    mean: Fraction | float
    sd: float
    is_exact: bool


def number_comparison(before: Numbers, after: Numbers) -> Markup:
    """Draw two distributions of numbers on the same axes: before as an outline, and after solid.

    Where their columns differ in width, area stands for chance, so the shapes can be compared.
    Under the axis, each has a bar that reaches one standard deviation each way from its mean.
    """
    sides = before, after
    old, new = (Columns.of(side.weights) for side in sides)
    reach = [side.mean + way * side.sd for side in sides for way in (-1, 1)]
    axis = NumberLine.covering([*old.ends, *new.ends, *reach], _AXIS_LEFT, WIDTH - 10)
    narrowing = float(old.bins.width / new.bins.width)
    tallest = max(*old.shares, narrowing * max(new.shares))
    gap = round_up(tallest / 4)
    top = gap * ceil(tallest / gap)
    scale = (_FLOOR - _CEILING) / float(top)
    grid = (
        grid_line(axis.left, axis.right, _FLOOR - scale * float(share), f"{float(100 * share):g}%")
        for share in ticks(0, top, 5)
    )
    solid = f"fill:{ACCENT};fill-opacity:.6;stroke:{ACCENT}"
    hollow = f"fill:none;stroke:{WARM};stroke-width:2.2;stroke-linejoin:round"
    keys = [
        (el("rect", y=6, width=18, height=12, style=paint), f"{when}, {_kind(side.is_exact)}")
        for paint, when, side in ((hollow, "before", before), (solid, "after", after))
    ]
    spoken = " ".join(
        f"{when}, {_kind(side.is_exact)}: mean {number_words(side.mean)}, "
        f"standard deviation {number_words(side.sd)}."
        for when, side in (("Before", before), ("After", after))
    )
    notes = ["Under the axis: the mean, and one standard deviation each way."]
    if narrowing != 1 or old.bins.width != old.bins.step:
        notes.append(f"Heights give the chance in a width of {number_words(old.bins.width, 3)}.")
    are_whole = all(number == int(number) for side in sides for number in side.weights)
    return chart(
        _FLOOR + 46,
        key(keys),
        grid,
        el("path", d=new.outline(axis, _FLOOR, scale * narrowing), style=solid),
        el("path", d=old.outline(axis, _FLOOR, scale), style=hollow),
        axis.draw(_FLOOR, are_whole),
        _spread(before, axis, _FLOOR + 27, WARM),
        _spread(after, axis, _FLOOR + 39, ACCENT),
        label=spoken,
        notes=notes,
    )


def _spread(side: Numbers, axis: NumberLine, y: float, paint: str) -> Markup:
    low, high = axis.x(side.mean - side.sd), axis.x(side.mean + side.sd)
    return join(
        line(low, y, high, y, paint, stroke_width=3, stroke_linecap="round"),
        el("circle", cx=axis.x(side.mean), cy=y, r=4.5, style=f"fill:{paint}"),
    )
