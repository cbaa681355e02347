"""A distribution, a sample or both: a row for each of a few outcomes, or a histogram of numbers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from statistics import NormalDist
from typing import Any

from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.sample import Sample

from .bins import Bins, are_numbers, round_up, short, ticks
from .charts import (
    ACCENT,
    WARM,
    WIDTH,
    bar_chart,
    bars_of,
    chart,
    grid_line,
    key,
    line,
    polyline,
    small_text,
    swatch,
    tail_note,
    tenths,
)
from .markup import Markup, coordinate, el, join

MOST_ROWS = 13
MOST_COLUMNS = 130
_FEWEST_COLUMNS = 25
_MOST_SPOKEN = 12
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, WIDTH - 14, 34, 214
_ROOM_FOR_A_GAP, _ROOM_FOR_A_WHISKER = 5, 7


def is_histogram(
    exact: Distribution | None, counts: Mapping[Any, int] | None = None, rows: int = MOST_ROWS
) -> bool:
    """Tell whether the outcomes are numbers, and too many to have a row each."""
    outcomes = {*(exact or ()), *(counts or ())}
    return len(outcomes) > rows and are_numbers(outcomes)


def columns_for(exact: Distribution | None, counts: Mapping[Any, int]) -> Bins:
    """Choose a histogram's bins. Few trials get wide ones, or they would show only noise."""
    trials = sum(counts.values())
    most = min(MOST_COLUMNS, max(_FEWEST_COLUMNS, ceil(trials**0.5))) if trials else MOST_COLUMNS
    return Bins.of(exact.ways if exact else counts, most)


def distribution_chart(
    exact: Distribution | None,
    counts: Mapping[Any, int] | None = None,
    also: Sequence[Any] = (),
    normal: bool = False,
) -> Markup:
    """Draw a distribution, a sample, or one over the other.

    Args:
        exact: The exact chances.
        counts: How often each outcome came up in a sample.
        also: Outcomes that get a row even if neither has them.
        normal: Whether to add the normal curve with the same mean and standard deviation.
    """
    has_spread = len(exact or counts or ()) > 1
    if is_histogram(exact, counts, 1 if normal and has_spread else MOST_ROWS):
        return _histogram(exact, Sample(counts or {}), normal)
    return bar_chart(bars_of(exact, counts, also))


def _histogram(exact: Distribution | None, counts: Sample, normal: bool) -> Markup:
    bins = columns_for(exact, counts)
    summarised = exact or counts
    places = range(bins.count)
    trials = counts.trials
    true = {at: n / exact.total for at, n in bins.totals(exact.ways).items()} if exact else {}
    seen = {at: Estimate(n, trials) for at, n in bins.totals(counts).items()} if trials else {}
    shown = {at: estimate.value for at, estimate in seen.items()} or true
    low, high = float(bins.edge(0)), float(bins.edge(bins.count))
    mean, sd = float(summarised.mean()), float(summarised.sd())
    curve = []
    if normal and sd:
        along = (low + (high - low) * step / 80 for step in range(81))
        curve = [(at, NormalDist(mean, sd).pdf(at) * bins.width) for at in along]
    heights = [shares[at] for shares in (shown, true) if shares for at in places]
    pitch = (_RIGHT - _LEFT) / bins.count
    has_whiskers = bool(seen) and pitch >= _ROOM_FOR_A_WHISKER
    heights += [seen[at].interval[1] for at in places if has_whiskers]
    tallest = 1.02 * max(*heights, *(share for _, share in curve), 1e-9)
    gap = round_up(tallest / 5)
    top = gap * ceil(tallest / gap)

    def x(value: Fraction | float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (float(value) - low) / (high - low)

    def y(share: Fraction | float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * min(1.0, float(share / top))

    inset = min(1.0, pitch / 10) if pitch > _ROOM_FOR_A_GAP else 0.0
    columns = "".join(
        f"M{_LEFT + pitch * at + inset:.1f} {_BOTTOM}V{y(shown[at]):.1f}"
        f"h{coordinate(pitch - 2 * inset)}V{_BOTTOM}"
        for at in places
        if shown[at]
    )
    parts = [grid_line(_LEFT, _RIGHT, y(p), f"{float(100 * p):g}%") for p in ticks(0, top, 6)]
    parts.append(el("path", d=columns, style=f"fill:{ACCENT}", fill_opacity=0.5 if seen else None))
    keys = [(swatch(pale=bool(seen)), "estimated" if seen else "exact")]
    if has_whiskers:
        whiskers = "".join(
            "M{:.1f} {:.1f}V{:.1f}".format(_LEFT + pitch * (at + 0.5), *map(y, seen[at].interval))
            for at in places
        )
        parts.append(el("path", d=whiskers, stroke="currentColor", stroke_opacity=0.55))
        keys.append((line(14, 5, 14, 19, "currentColor"), "95% interval"))
    elif seen:
        keys = [(swatch(pale=True), f"estimated from {trials:,}")]
    if seen and true:
        steps = [(_LEFT + pitch * (at + side), y(true[at])) for at in places for side in (0, 1)]
        parts.append(polyline(steps, WARM))
        keys.append((line(0, 12, 18, 12, WARM, stroke_width=2), "exact"))
    if curve:
        dashed = {"stroke_width": 2, "stroke_dasharray": "5 3"}
        parts.append(polyline([(x(at), y(share)) for at, share in curve], "currentColor", **dashed))
        keys.append((line(0, 12, 18, 12, "currentColor", **dashed), "normal"))
    parts += [
        line(_LEFT, _BOTTOM, _RIGHT, _BOTTOM, "currentColor"),
        number_axis(bins, _LEFT, _RIGHT, _BOTTOM),
    ]
    whose = "Estimated" if not exact else "Without rare results:" if exact.tail else "Exact"
    figures = f"{whose} mean {mean:.4g}, standard deviation {sd:.3g}."
    notes = [figures, _bin_note(bins, shown), tail_note(exact.tail) if exact else ""]
    tallest_bars = sorted(sorted(places, key=lambda at: -shown[at])[:_MOST_SPOKEN])
    spoken = "; ".join(f"{bins.name(at)}: {tenths(shown[at])}" for at in tallest_bars)
    label = f"Histogram. Its tallest bars are {spoken}."
    return chart(_BOTTOM + 22, key(keys), parts, label=label, notes=notes)


def number_axis(bins: Bins, left: float, right: float, y: float) -> Markup:
    """Draw round numbers under a row of bins that runs from `left` to `right`."""
    low, high = bins.edge(0), bins.edge(bins.count)
    most = 10 if max(abs(low), abs(high)) < 1000 else 5
    if bins.step == bins.width and bins.count <= MOST_ROWS and most == 10:
        marks = [bins.low + bins.step * at for at in range(bins.count)]
    else:
        marks = ticks(low, high, most)
    along = (left + (right - left) * float((mark - low) / (high - low)) for mark in marks)
    apart = marks[1] - marks[0] if marks[1:] else bins.width
    return join(
        (line(x, y, x, y + 4, "currentColor"), small_text(x, y + 16, short(mark, apart)))
        for x, mark in zip(along, marks, strict=True)
    )


def _bin_note(bins: Bins, shares: Mapping[int, float]) -> str:
    notes = []
    if bins.width != bins.step:
        notes.append(f"Each bar is {short(bins.width, bins.width / 10)} wide.")
    if beyond := shares[-1] + shares[bins.count]:
        notes.append(f"Beyond the axis: {tenths(beyond)}.")
    return " ".join(notes)
