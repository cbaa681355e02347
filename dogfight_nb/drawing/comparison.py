"""Two sets of chances on one axis, outcome by outcome."""

from collections.abc import Sequence

from .charts import (
    ACCENT,
    WARM,
    WASH,
    WIDTH,
    Bar,
    axis_end,
    chart,
    clipped,
    key,
    line,
    small_text,
    tail_note,
    tenths,
)
from .markup import Markup, coordinate, el, join, text

_TOP, _ROOM, _RIGHT = 26, 230, WIDTH - 54
_PAINTS = (f"fill:{WASH};stroke:{WARM}", f"fill:{ACCENT};stroke:{ACCENT}")  # hollow, then solid


def comparison_chart(before: Sequence[Bar], after: Sequence[Bar]) -> Markup:
    """Both have the same rows."""
    thick = max(6.0, min(24.0, _ROOM / len(before) / 2.6))
    pitch, top = 2.6 * thick, axis_end([*before, *after], None)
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
        (el("rect", y=6, width=18, height=12, rx=2, style=paint), f"{when}, {_kind(bars)}")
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


def _kind(bars: Sequence[Bar]) -> str:
    return "estimated" if bars[0].exact is None else "exact"
