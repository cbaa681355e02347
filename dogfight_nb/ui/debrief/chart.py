"""The chart of a seat's chance of winning, from the start of a game to its result.

The plot stretches to any width. Its words and markers are HTML, so that they keep their size.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from dogfight_nb.classroom.debrief import Chapter
from dogfight_nb.classroom.debrief_sums import Row, for_seat
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.markup import Markup, coordinate, el, svg

_MOST_COLUMNS = 120  # A longer game has several chapters to a column.
_SIZE = 100  # of the plot, both ways, so that its coordinates are also percentages
_EVEN = _SIZE / 2
_MARKER_WIDTH = 27  # pixels

Point = tuple[float, float]


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{coordinate(x)},{coordinate(y)}" for x, y in points)


def _spaced(places: Sequence[float], index: int) -> str:
    """Write in CSS where a marker goes: at its place, or further left to clear the later ones."""
    limits = (
        f"{coordinate(place)}% - {later * _MARKER_WIDTH}px"
        for later, place in enumerate(places[index:])
    )
    return f"max({index * _MARKER_WIDTH}px,min({','.join(limits)}))"


def _shading(line: Sequence[Point]) -> Iterator[Markup]:
    """Fill the space between the line and an even game, in the colour of whoever leads."""
    outline = [line[0]]
    for (x, y), (next_x, next_y) in pairwise(line):
        crosses_even = (y - _EVEN) * (next_y - _EVEN) < 0
        if crosses_even:
            outline.append((x + (next_x - x) * (_EVEN - y) / (next_y - y), _EVEN))
        outline.append((next_x, next_y))
    for look, keep_to_half in (("own", min), ("other", max)):
        edge = [(x, keep_to_half(y, _EVEN)) for x, y in outline]
        yield el(f"polygon.df-lead.df-{look}", points=_listed([(0, _EVEN), *edge, (_SIZE, _EVEN)]))


class Chart:
    """The chart of some chapters, as one seat sees them."""

    def __init__(self, chapters: Sequence[Chapter], seat: int) -> None:
        self._chapters = chapters
        self._seat = seat
        self._width = _SIZE / len(chapters)  # of one chapter
        size = ceil(len(chapters) / _MOST_COLUMNS)
        indices = range(len(chapters))
        self._columns = [indices[first : first + size] for first in indices[::size]]

    def with_moments(self, moments: Sequence[Row]) -> Markup:
        """Draw the chart with each moment's rise or fall picked out, and numbered."""
        strokes = [self._stroke_of(moment) for moment in moments]
        highlights = []
        numbers = []
        middles = [(left + right) / 2 for (left, _), (right, _) in strokes]
        for index, (moment, stroke) in enumerate(zip(moments, strokes, strict=True)):
            look = "df-rise" if moment.points > 0 else "df-fall"
            highlights.append(el("polyline.df-swing", class_=look, points=_listed(stroke)))
            top = min(y for _, y in stroke)
            place = f"left:{_spaced(middles, index)};top:{coordinate(top)}%"
            numbers.append(el("b.df-number", index + 1, class_=look, style=place))
        corners = [point for stroke in strokes for point in stroke]
        return self._draw(corners, highlights, el("div", numbers, aria_hidden="true"))

    def with_picker(self, selected: int, select: Command) -> Markup:
        """Draw the chart so that a click calls `select` with the index of a chapter."""

        def swing(index: int) -> float:
            return abs(self._chapters[index].after - self._chapters[index].before)

        picks = (
            el(
                "span",
                class_=selected in column and "df-picked",
                data_ui=select.given(max(column, key=swing)),
                title=self._chapters[column[0]].title,
                style=len(column) > 1 and f"flex:{len(column)}",
            )
            for column in self._columns
        )
        return self._draw([], [], el("div.df-picks", picks, aria_hidden="true"))

    def _height(self, chance: float) -> float:
        return _SIZE - for_seat(self._seat, chance)

    def _stroke_of(self, moment: Row) -> tuple[Point, Point]:
        """Place a moment in its chapter, with room for any other changes before and after it."""
        chapter = moment.chapter
        index = next(index for index, other in enumerate(self._chapters) if other is chapter)
        starts_it = moment.before == for_seat(self._seat, chapter.before)
        ends_it = moment.after == for_seat(self._seat, chapter.after)
        left = index + (0 if starts_it else 0.25)
        right = index + (1 if ends_it else 0.75)
        start = left * self._width, _SIZE - moment.before
        end = right * self._width, _SIZE - moment.after
        return start, end

    def _draw(self, corners: list[Point], highlights: list[Markup], overlay: Markup) -> Markup:
        first, last = self._chapters[0], self._chapters[-1]
        ends = [
            (column.stop * self._width, self._height(self._chapters[column[-1]].after))
            for column in self._columns
        ]
        line = sorted([(0, self._height(first.before)), *ends, *corners])
        percentages = [round(_SIZE - y) for _, y in line]
        label = (
            f"Estimated chance of winning: {percentages[0]}% at the start, "
            f"{max(percentages)}% at best, {min(percentages)}% at worst."
        )
        plot = svg(
            _SIZE,
            _SIZE,
            _shading(line),
            el("path.df-rules", d="M0 25H100M0 75H100"),
            el("path.df-axis", d="M0 50H100"),
            el("polyline.df-curve", points=_listed(line)),
            highlights,
            label=label,
            preserveAspectRatio="none",
        )
        scale = (el("span", mark) for mark in ("100%", "50%", "0%"))
        return el(
            "div.df-course",
            el("div.df-scale", scale, aria_hidden="true"),
            el("div.df-plot", plot, overlay),
            el("div.df-span", el("span", first.title), el("span", last.title)),
        )
