"""A class's dot plot: one dot for each pupil's prediction, proportion, mean or total."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import fmean

from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.tails import tail_of

from .charts import (
    ACCENT,
    GROUND,
    WARM,
    WIDTH,
    chart,
    diamond,
    estimate_words,
    exact_words,
    line,
    small_text,
    tail_note,
    tenths,
    whisker,
)
from .markup import Markup, el, join, text
from .number_line import Columns, NumberLine
from .numbers import exact_number_words, number_words

_LEFT = 24
_RIGHT = WIDTH - 24
_TOP = 26
_RADIUS = 7
_APART = 2 * _RADIUS + 1
_MOST_COLUMNS = 40
_LOWEST_OUTLINE = 4  # dots, so that it has a shape even for a small class


def _piles(values: Sequence[Fraction], axis: NumberLine) -> list[list[Fraction]]:
    """Gather values whose dots would overlap. A pile then stands at the mean of its values."""
    piles: list[list[Fraction]] = []
    for value in sorted(values):
        if piles and axis.x(value) - axis.x(piles[-1][0]) < 0.85 * _APART:
            piles[-1].append(value)
        else:
            piles.append([value])
    return piles


def _dots(
    piles: Sequence[Sequence[Fraction]], axis: NumberLine, bottom: float, pitch: float, hollow: bool
) -> Markup:
    paint = f"fill:{GROUND if hollow else ACCENT};stroke:{ACCENT if hollow else GROUND}"
    return join(
        el(
            "circle.dfl-dot",
            cx=axis.x(fmean(pile)),
            cy=bottom - _RADIUS - 1 - pitch * row,
            r=_RADIUS,
            style=paint,
            stroke_width=1.5,
            data_key=f"{float(pile[0]):.6g}-{row}",
        )
        for pile in piles
        for row in range(len(pile))
    )


def _pitch(tallest: float, bottom: float) -> float:
    """Return how far apart a pile's dots are. In a tall pile they overlap."""
    return min(_APART + 1, (bottom - _TOP - _RADIUS) / max(tallest, 1))


def _exact_line(x: float, bottom: float, words: str) -> Markup:
    margin = 4 * len(words)  # half of their width, so that they stay inside the picture
    return join(
        line(x, _TOP - 4, x, bottom, WARM, stroke_width=2),
        diamond(x, _TOP - 4),
        text(min(max(x, margin), WIDTH - margin), 13, words, 12.5),
    )


def dot_plot(
    values: Sequence[Fraction],
    pooled: Estimate | None = None,
    exact: Fraction | None = None,
    height: int = 220,
    hollow: bool = False,
) -> Markup:
    """Draw a dot for each chance or proportion, on an axis from 0 to 1.

    Args:
        values: One for each pupil.
        pooled: The whole class's estimate, which goes under the axis with its interval.
        exact: The true chance, if it may be shown.
        height: Of the picture.
        hollow: Whether the dots are rings, which stand for real dice.
    """
    axis = NumberLine(0, 1, _LEFT, _RIGHT)
    bottom = height - (62 if pooled else 24)
    piles = _piles(values, axis)
    parts = [line(_LEFT, bottom, _RIGHT, bottom, "currentColor")]
    for tenth in range(11):
        x = axis.x(tenth / 10)
        parts.append(line(x, bottom, x, bottom + 4, "currentColor"))
        if tenth % 2 == 0:
            parts.append(small_text(x, bottom + 17, f"{10 * tenth}%"))
    counts = "; ".join(f"{len(pile)} at {tenths(fmean(pile))}" for pile in piles)
    spoken = f"A dot plot. {counts or 'No dots yet'}."
    if exact is not None:
        words = f"exact {exact_words(Fraction(exact))}"
        spoken += f" {words}."
        parts.append(_exact_line(axis.x(exact), bottom + (34 if pooled else 0), words))
    pitch = _pitch(max(map(len, piles), default=1), bottom)
    parts.append(_dots(piles, axis, bottom, pitch, hollow))
    if pooled:
        spoken += f" Pooled: {pooled!r}."
        x = axis.x(pooled.value)
        low, high = pooled.interval
        words = f"pooled: estimated {estimate_words(pooled)}"
        parts += [
            whisker(axis.x(low), axis.x(high), bottom + 30),
            el("rect", x=x - 4, y=bottom + 26, width=8, height=8, fill="currentColor"),
            text(min(max(x, 155), WIDTH - 155), bottom + 53, words, 12.5),
        ]
    return chart(height, parts, label=spoken, notes=[tail_note(tail_of(exact))])


def number_dot_plot(
    values: Sequence[Fraction],
    exact: Fraction | None = None,
    expected: Mapping[Fraction, float] | None = None,
    height: int = 220,
    hollow: bool = False,
) -> Markup:
    """Draw a dot for each number, on an axis that fits them.

    Args:
        values: One for each pupil.
        exact: Their true mean, if it may be shown.
        expected: The chance of each value, which is outlined behind the dots.
        height: Of the picture.
        hollow: Whether the dots are rings, which stand for real dice.
    """
    bottom = height - 24
    columns = Columns.of(expected, _MOST_COLUMNS) if expected and values else None
    marked = [] if exact is None else [exact]
    axis = NumberLine.covering(
        [*values, *marked, *(columns.ends if columns else ())], _LEFT, _RIGHT
    )
    piles = _piles(values, axis)
    tallest: float = max(map(len, piles), default=1)
    parts = []
    notes = []
    if columns:
        # A pile gathers the values within a dot's width, which may span several columns.
        width = axis.x(columns.bins.width) - axis.x(0)
        dots_for_all = len(values) * max(1, _APART / width)
        dots_for_all = max(dots_for_all, _LOWEST_OUTLINE / max(columns.shares))
        tallest = max(tallest, dots_for_all * max(columns.shares))
        shape = columns.outline(axis, bottom, dots_for_all * _pitch(tallest, bottom))
        paint = {"fill": WARM, "fill_opacity": 0.13, "stroke": WARM, "stroke_width": 1.5}
        parts.append(el("path", d=shape, **paint))
        notes.append("The outline is the exact shape that many more dots would make.")
    counts = "; ".join(f"{len(pile)} at {number_words(fmean(pile), 3)}" for pile in piles)
    spoken = f"A dot plot. {counts or 'No dots yet'}."
    if exact is not None:
        words = f"exact mean {exact_number_words(exact)}"
        spoken += f" {words}."
        parts.append(_exact_line(axis.x(exact), bottom, words))
    parts += [axis.draw(bottom), _dots(piles, axis, bottom, _pitch(tallest, bottom), hollow)]
    return chart(height, parts, label=spoken, notes=[*notes, tail_note(tail_of(exact))])
