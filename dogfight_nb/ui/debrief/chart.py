"""The chart of a game: the chance of winning over time, and under it the cause of each swing.

The plots stretch to any width. Words and markers are HTML, so that they keep their size.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum

from dogfight_nb.classroom.debrief import Review, Split
from dogfight_nb.drawing.markup import Markup, el, join, number, svg
from dogfight_nb.drawing.odds import percent

_MOST_COLUMNS = 120  # a longer game has several chapters to a column
_SIZE = 100


def points(change: float) -> str:
    """Percentage points, with their sign."""
    whole = round(100 * change)
    return f"{whole:+}".replace("-", "−") if whole else "0"


def _columns(review: Review) -> list[range]:
    count = len(review.chapters)
    size = -(-count // _MOST_COLUMNS)
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def _plot(*children: object, label: str) -> Markup:
    return svg(_SIZE, _SIZE, children, label=label, preserveAspectRatio="none")


def _curve(chances: Sequence[float]) -> Iterator[Markup]:
    """The line, shaded towards an even game in the colour of whoever leads."""
    step = _SIZE / (len(chances) - 1)
    line = [(index * step, _SIZE * (1 - chance)) for index, chance in enumerate(chances)]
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
    return " ".join(f"{number(x)},{number(y)}" for x, y in corners)


def _stack(split: Split, x: float, width: float, scale: float) -> Iterator[Markup]:
    """Gains pile up from the axis and losses hang below it, choices nearest."""
    top = bottom = _SIZE / 2
    for look in ("own", "other", "luck", "rest"):
        change = getattr(split, look)
        height = abs(change) * scale
        if change > 0:
            y = top = top - height
        else:
            y, bottom = bottom, bottom + height
        if height > 0.3:
            yield el(f"rect.df-{look}", x=x + 0.14 * width, y=y, width=0.72 * width, height=height)


def _reach(split: Split) -> float:
    return max(fsum(part for part in split if part > 0), -fsum(part for part in split if part < 0))


def _scale(*marks: str) -> Markup:
    return el("div.df-scale", (el("span", mark) for mark in marks), aria_hidden="true")


def chart(review: Review, seat: int, selected: int) -> Markup:
    chapters, columns = review.chapters, _columns(review)
    width = _SIZE / len(columns)
    chances = [chapters[0].span(seat)[0], *(chapters[each[-1]].span(seat)[1] for each in columns)]
    splits = [
        Split(*map(fsum, zip(*(chapters[index].split(seat) for index in column), strict=True)))
        for column in columns
    ]
    reach = -(-max(0.05, *map(_reach, splits)) // 0.05) * 0.05
    course = (
        f"Estimated chance of winning: {percent(chances[0])} at the start, "
        f"{percent(max(chances))} at best, {percent(min(chances))} at worst."
    )
    worst = review.worst(seat)
    flags = (
        el("b.df-flag", "?", style=f"left:{number((n + 0.5) * width)}%;bottom:{_mid(chances, n)}%")
        for n, column in enumerate(columns)
        if worst in column
    )
    picks = (
        el(
            "span",
            class_=selected in column and "df-picked",
            data_ui=f"chapter:{max(column, key=lambda n: _reach(chapters[n].split(seat)))}",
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
        _scale(points(reach), "0", points(-reach)),
        el(
            "div.df-plot",
            el("small", "What caused each swing", aria_hidden="true"),
            _plot(bars, el("path.df-axis", d="M0 50H100"), label="What caused each swing"),
        ),
        el("div.df-picks", picks, aria_hidden="true"),
        el("div.df-span", join(el("span", each.title) for each in (chapters[0], chapters[-1]))),
    )


def _mid(chances: Sequence[float], column: int) -> str:
    return number(50 * (chances[column] + chances[column + 1]))
