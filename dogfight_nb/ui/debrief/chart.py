"""The chart of a game: the chance of winning over time, and under it the cause of each swing.

The plots stretch to any width. Words and markers are HTML, so that they keep their size.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil

from dogfight_nb.classroom.debrief import Debrief
from dogfight_nb.classroom.debrief_sums import Cause, for_seat, signed, totals
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.markup import Markup, coordinate, el, join, svg

_MOST_COLUMNS = 120  # a longer game has several chapters to a column
_SIZE = 100
_NEAREST_FIRST: tuple[Cause, ...] = ("own", "other", "luck", "rest")


def _columns(debrief: Debrief) -> list[range]:
    count = len(debrief.chapters)
    size = -(-count // _MOST_COLUMNS)
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def _plot(*children: object, label: str) -> Markup:
    return svg(_SIZE, _SIZE, children, label=label, preserveAspectRatio="none")


def _curve(chances: Sequence[int]) -> Iterator[Markup]:
    """The line, shaded towards an even game in the colour of whoever leads."""
    step = _SIZE / (len(chances) - 1)
    line = [(index * step, 100.0 - chance) for index, chance in enumerate(chances)]
    half, outline = _SIZE / 2, [line[0]]
    for (x, y), (next_x, next_y) in pairwise(line):
        if (y - half) * (next_y - half) < 0:
            outline.append((x + step * (half - y) / (next_y - y), half))
        outline.append((next_x, next_y))
    for look, side in (("own", min), ("other", max)):
        shade = [(0, half), *((x, side(y, half)) for x, y in outline), (_SIZE, half)]
        yield el(f"polygon.df-lead.df-{look}", points=_listed(shade))
    yield el("path.df-rules", d="M0 25H100M0 75H100")
    yield el("path.df-axis", d="M0 50H100")
    yield el("polyline.df-curve", points=_listed(line))


def _listed(corners: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{coordinate(x)},{coordinate(y)}" for x, y in corners)


def _stack(split: Mapping[Cause, int], x: float, width: float, scale: float) -> Iterator[Markup]:
    """Gains pile up from the axis and losses hang below it, choices nearest."""
    top = bottom = _SIZE / 2
    for look in _NEAREST_FIRST:
        change = split[look]
        height = abs(change) * scale
        if change > 0:
            y = top = top - height
        else:
            y, bottom = bottom, bottom + height
        if height > 0.3:
            yield el(f"rect.df-{look}", x=x + 0.14 * width, y=y, width=0.72 * width, height=height)


def _reach(split: Mapping[Cause, int]) -> int:
    return max(sum(p for p in split.values() if p > 0), -sum(p for p in split.values() if p < 0))


def _scale(*marks: str) -> Markup:
    return el("div.df-scale", (el("span", mark) for mark in marks), aria_hidden="true")


def chart(debrief: Debrief, seat: int, selected: int, select: Command) -> Markup:
    chapters, columns = debrief.chapters, _columns(debrief)
    width = _SIZE / len(columns)
    ends = (chapters[0].before, *(chapters[column[-1]].after for column in columns))
    chances = [for_seat(seat, each) for each in ends]
    splits = [totals((chapters[index] for index in column), seat) for column in columns]
    reach = 5 * ceil(max(5, *map(_reach, splits)) / 5)
    course = (
        f"Estimated chance of winning: {chances[0]}% at the start, "
        f"{max(chances)}% at best, {min(chances)}% at worst."
    )
    worst = debrief.worst(seat)
    flags = (
        el(
            "b.df-flag",
            "?",
            style=f"left:{coordinate((n + 0.5) * width)}%;bottom:{_mid(chances, n)}%",
        )
        for n, column in enumerate(columns)
        if worst in column
    )
    picks = (
        el(
            "span",
            class_=selected in column and "df-picked",
            data_ui=select.given(max(column, key=lambda n: _reach(totals([chapters[n]], seat)))),
            title=chapters[column[0]].title,
        )
        for column in columns
    )
    bars = (_stack(split, n * width, width, _SIZE / 2 / reach) for n, split in enumerate(splits))
    return el(
        "div.df-story",
        _scale("100%", "50%", "0%"),
        el(
            "div.df-plot",
            _plot(_curve(chances), label=course),
            el("div", flags, aria_hidden="true"),
        ),
        _scale(signed(reach), "0", signed(-reach)),
        el(
            "div.df-plot",
            el("small", "What caused each swing", aria_hidden="true"),
            _plot(bars, el("path.df-axis", d="M0 50H100"), label="What caused each swing"),
        ),
        el("div.df-picks", picks, aria_hidden="true"),
        el("div.df-span", join(el("span", each.title) for each in (chapters[0], chapters[-1]))),
    )


def _mid(chances: Sequence[int], column: int) -> str:
    return coordinate((chances[column] + chances[column + 1]) / 2)
