"""Results that drop into columns, one dot each, under the outline of the exact distribution.

When the dots would be too small to see, the columns turn solid.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import floor
from statistics import NormalDist
from textwrap import wrap
from typing import NamedTuple

from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.outcomes import Outcome, in_natural_order
from dogfight_nb.probability.sample import Sample

from .bins import Bins, are_numbers, ticks
from .charts import (
    ACCENT,
    PALE,
    WARM,
    WIDTH,
    chart,
    clipped,
    grid_line,
    key,
    line,
    named_groups,
    polyline,
    small_text,
    tail_note,
    tenths,
)
from .colours import named_colour
from .distribution_chart import number_axis
from .markup import Attribute, Markup, coordinate, el, join, text

MOST_DOTS = 600
MOST_FALLING = 100  # at one press
_MOST_NAMED = 13
_MOST_BINS = 64
_MOST_WITH_FIGURES = 6
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, WIDTH - 6, 28, 208
_LARGEST_DOT = 20
_SMALLEST_DOT = 3
_ROUND_TRIALS = (10, 20, 30, 50, 100)


class Results(NamedTuple):
    """What a simulation has found so far."""

    counts: Mapping[Outcome, int]
    first: Sequence[Outcome]  # the first MOST_DOTS outcomes, in order
    falling: Sequence[Outcome]  # the first MOST_FALLING of those that the last press asked for
    landed: int  # how many there were before that press


@dataclass
class _Columns:
    """Where each outcome goes: named columns, or bins on a number line."""

    names: list[str]
    places: dict[Outcome, int]
    bins: Bins | None = None

    @property
    def pitch(self) -> float:
        return (_RIGHT - _LEFT) / len(self.names)

    def middle(self, place: float) -> float:
        return _LEFT + self.pitch * (place + 0.5)

    def totals(self, weights: Mapping[Outcome, int]) -> list[int]:
        totals = [0] * len(self.names)
        for outcome, weight in weights.items():
            if outcome in self.places:
                totals[self.places[outcome]] += weight
        return totals


def _columns(outcomes: Sequence[Outcome], exact: Distribution | None) -> _Columns:
    weights = exact.ways if exact else dict.fromkeys(outcomes, 1)
    if len(outcomes) > _MOST_NAMED and are_numbers(outcomes):
        bins = Bins.of(weights, _MOST_BINS)
        places = {outcome: bins.place(outcome) for outcome in outcomes}
        on_axis = {outcome: at for outcome, at in places.items() if 0 <= at < bins.count}
        return _Columns([bins.name(at) for at in range(bins.count)], on_axis, bins)
    groups = named_groups(outcomes, weights, _MOST_NAMED)
    places = {outcome: at for at, (_, members) in enumerate(groups) for outcome in members}
    return _Columns([name for name, _ in groups], places)


class _Scale(NamedTuple):
    """`across` dots make a row, and a row is as tall as a dot."""

    across: int
    dot: float

    def y(self, count: float) -> float:
        return _BOTTOM - count * self.dot / self.across

    @property
    def top(self) -> float:
        return (_BOTTOM - _TOP) * self.across / self.dot


def _scale(pitch: float, tallest: float) -> _Scale:
    """Choose the largest dots with which the tallest column fits."""
    room = (0.84 if pitch > 40 else 0.96) * pitch
    height = _BOTTOM - _TOP
    scales = (
        _Scale(across, min(_LARGEST_DOT, room / across, across * height / (tallest + across - 1)))
        for across in range(1, 40)
    )
    return max(scales, key=lambda scale: (scale.dot, scale.across if scale.across <= 5 else 0))


def drop_plot(
    outcomes: Sequence[Outcome],
    exact: Distribution | None,
    results: Results,
    counted: Container[Outcome],
    normal: bool = False,
    wait: float = 0,
) -> Markup:
    """Draw a simulation's results.

    Args:
        outcomes: Those known to be possible, which get a column before they come up.
        exact: The distribution to outline, if it may be shown.
        results: The trials so far.
        counted: The outcomes that are drawn strongly. The others are paler.
        normal: Whether to lay the normal curve over numbers.
        wait: Seconds before the first new dot falls.
    """
    known = list(dict.fromkeys([*outcomes, *results.counts]))
    columns = _columns(in_natural_order(known, outcomes), exact)
    seen = columns.totals(results.counts)
    trials = sum(results.counts.values())
    shares = [ways / exact.total for ways in columns.totals(exact.ways)] if exact else []
    # Until there are trials enough to fill it, the outline is that of a round number of them.
    room = 0.8 * _scale(columns.pitch, 1).top / max(shares, default=1)
    outlined = max(trials, *(n for n in _ROUND_TRIALS if n <= max(room, _ROUND_TRIALS[0])))
    tallest = 1.04 * max(*seen, *(outlined * share for share in shares), 1)
    scale = _scale(columns.pitch, tallest)
    has_dots = trials <= len(results.first) and scale.dot >= _SMALLEST_DOT
    if not has_dots:
        scale = _Scale(1, (_BOTTOM - _TOP) / tallest)
    paints = _paints(columns, counted)
    marks = (mark for mark in ticks(0, scale.top, 5) if mark.denominator == 1)
    parts = [grid_line(_LEFT, _RIGHT, scale.y(float(mark)), _brief(int(mark))) for mark in marks]
    if has_dots:
        parts.append(_dots(columns, scale, results, paints, wait))
        keys = [(el("circle", cx=11, cy=12, r=6, style=f"fill:{ACCENT}"), "one trial")]
    else:
        parts.append(_solid(columns, scale, seen, results, paints, wait))
        keys = [(el("rect", y=6, width=18, height=12, rx=2, style=f"fill:{ACCENT}"), "trials")]
    if exact:
        parts.append(_outline(columns, [scale.y(outlined * share) for share in shares]))
        keys.append((line(0, 12, 18, 12, WARM, stroke_width=2.5), f"exact, for {outlined:,}"))
    if normal and (curve := _normal_curve(columns, exact or Sample(results.counts))):
        dashed: dict[str, Attribute] = {"stroke_width": 2, "stroke_dasharray": "5 3"}
        points = [(x, max(_TOP - 6, scale.y(outlined * share))) for x, share in curve]
        parts.append(polyline(points, "currentColor", **dashed))
        keys.append((line(0, 12, 18, 12, "currentColor", **dashed), "normal"))
    foot, height = _foot(columns, seen, trials, shares)
    beyond = trials - sum(seen)
    notes = [f"{beyond:,} fell beyond the axis." if beyond else ""]
    notes.append(tail_note(exact.tail) if exact else "")
    axis = line(_LEFT, _BOTTOM, _RIGHT, _BOTTOM, "currentColor")
    spoken = _spoken(columns, seen, trials, shares)
    return chart(height, key(keys), parts, axis, foot, label=spoken, notes=notes)


def _brief(count: int) -> str:
    return f"{count:,}" if count < 10_000 else f"{count / 1000:g}k"


def _paints(columns: _Columns, counted: Container[Outcome]) -> list[str]:
    """A column that is named after a colour has it. Others are strong if they are counted."""
    strong = {place for outcome, place in columns.places.items() if outcome in counted}
    return [
        named_colour(name) or (ACCENT if place in strong else PALE)
        for place, name in enumerate(columns.names)
    ]


def _start_times(count: int, wait: float) -> list[float]:
    """The first few fall one at a time, and each gap is shorter than the last."""
    gaps = (max(0.012, 0.34 * 0.84**place) for place in range(count))
    return list(accumulate(gaps, initial=wait))


def _falling_dot(
    x: float, y: float, radius: float, paint: str, start: float, stays: bool = True
) -> Markup:
    motion = f"--dfp-wait:{start:.2f}s;--dfp-y:{_TOP - 14 - y:.0f}px"
    style = f"fill:{paint};{motion}"
    opacity = None if stays else 0
    return el("circle.dfp-drop", cx=x, cy=y, r=radius, style=style, opacity=opacity)


def _dots(
    columns: _Columns, scale: _Scale, results: Results, paints: Sequence[str], wait: float
) -> Markup:
    heights: Counter[int] = Counter()
    starts = _start_times(len(results.first) - results.landed, wait)
    landed: dict[str, str] = {}
    falling = []
    for number, outcome in enumerate(results.first):
        if (place := columns.places.get(outcome)) is None:
            continue
        row, along = divmod(heights[place], scale.across)
        heights[place] += 1
        x = columns.middle(place) + scale.dot * (along - (scale.across - 1) / 2)
        y = _BOTTOM - scale.dot * (row + 0.5)
        if number < results.landed:
            # A line of no length with round ends is a dot, so one path holds all of a colour.
            landed[paints[place]] = landed.get(paints[place], "") + f"M{x:.1f} {y:.1f}h0"
        else:
            start = starts[number - results.landed]
            falling.append(_falling_dot(x, y, 0.46 * scale.dot, paints[place], start))
    round_ends = {"stroke_width": 0.92 * scale.dot, "stroke_linecap": "round"}
    return el(
        "g.dfp-results",
        (el("path", d=d, style=f"stroke:{paint}", **round_ends) for paint, d in landed.items()),
        el("g", falling, data_key=results.landed),
        data_key="dots",
    )


def _solid(
    columns: _Columns,
    scale: _Scale,
    seen: Sequence[int],
    results: Results,
    paints: Sequence[str],
    wait: float,
) -> Markup:
    """The columns grow under a shower of the new results, each of which vanishes as it lands."""
    width = (0.84 if columns.pitch > 12 else 0.94) * columns.pitch
    bars = (
        el(
            "rect.dfp-column",
            x=columns.middle(place) - width / 2,
            y=scale.y(count),
            width=width,
            height=_BOTTOM - scale.y(count),
            style=f"fill:{paints[place]}",
        )
        for place, count in enumerate(seen)
    )
    shower = []
    starts = _start_times(len(results.falling), wait)
    for number, outcome in enumerate(results.falling):
        if (place := columns.places.get(outcome)) is not None:
            # Steps of the golden ratio spread the drops evenly across a column.
            x = columns.middle(place) + 0.8 * width * ((0.618 * number + 0.5) % 1 - 0.5)
            y = max(_TOP + 10, scale.y(seen[place]))
            shower.append(_falling_dot(x, y, 3.5, paints[place], starts[number], stays=False))
    return el(
        "g.dfp-results", bars, el("g.dfp-shower", shower, data_key=results.landed), data_key="solid"
    )


def _outline(columns: _Columns, tops: Sequence[float]) -> Markup:
    steps = "".join(f"V{top:.1f}h{coordinate(columns.pitch)}" for top in tops)
    paint = {"stroke": WARM, "stroke_width": 2, "stroke_linejoin": "round", "fill_opacity": 0.07}
    return el("path.dfp-outline", d=f"M{_LEFT} {_BOTTOM}{steps}V{_BOTTOM}", fill=WARM, **paint)


def _normal_curve(columns: _Columns, numbers: Distribution | Sample) -> list[tuple[float, float]]:
    """Return places along the axis, each with the share that a column there would hold."""
    if len(numbers) < 2:
        return []
    if bins := columns.bins:
        low = float(bins.edge(0))
        width = float(bins.width)
    else:
        values = sorted(map(float, columns.places))
        width = (values[-1] - values[0]) / (len(values) - 1)
        if any(abs(value - values[0] - width * at) > 1e-9 for at, value in enumerate(values)):
            return []  # Unevenly spaced numbers are not on a number line here.
        low = values[0] - width / 2
    bell = NormalDist(float(numbers.mean()), float(numbers.sd()))
    count = len(columns.names)
    along = (count * step / 80 for step in range(81))
    return [(columns.middle(at - 0.5), width * bell.pdf(low + width * at)) for at in along]


def _foot(
    columns: _Columns, seen: Sequence[int], trials: int, shares: Sequence[float]
) -> tuple[Markup, float]:
    """Return what goes under the columns, and how far down the picture it reaches."""
    if columns.bins:
        return number_axis(columns.bins, _LEFT, _RIGHT, _BOTTOM), _BOTTOM + 22
    letters = floor(columns.pitch / 6.8)
    wrapped = [wrap(name, max(letters, 1), break_long_words=False) for name in columns.names]
    if any(len(lines) > 2 or max(map(len, lines), default=0) > letters for lines in wrapped):
        slanted = (
            el(
                "g",
                small_text(0, 0, clipped(name, 14), "end"),
                transform=f"translate({columns.middle(place) + 6:.1f} {_BOTTOM + 11}) rotate(-35)",
            )
            for place, name in enumerate(columns.names)
        )
        return join(slanted), _BOTTOM + 64
    parts = [
        text(columns.middle(place), _BOTTOM + 15 + 13 * row, words, 12)
        for place, lines in enumerate(wrapped)
        for row, words in enumerate(lines)
    ]
    y = _BOTTOM + 2 + 13 * max(map(len, wrapped))
    rows = {"so far": [count / trials for count in seen] if trials else [], "exact": shares}
    for heading, figures in rows.items():
        if figures and len(columns.names) <= _MOST_WITH_FIGURES:
            y += 15
            parts.append(small_text(_LEFT - 4, y, heading, "end"))
            parts += [small_text(columns.middle(at), y, tenths(p)) for at, p in enumerate(figures)]
    return join(parts), max(y + 6, _BOTTOM + 51 if len(columns.names) <= _MOST_WITH_FIGURES else 0)


def _spoken(columns: _Columns, seen: Sequence[int], trials: int, shares: Sequence[float]) -> str:
    figures = (
        f"{name}: {seen[place]:,}" + (f", exact chance {tenths(shares[place])}" if shares else "")
        for place, name in enumerate(columns.names)
    )
    return f"How often each outcome came up, out of {trials:,}. {'; '.join(figures)}."
