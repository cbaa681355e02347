"""The sample-space grid: one step down, the next across, and the outcome in each square."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from dogfight_nb.common.display import label
from dogfight_nb.probability.solving import NoOutcome

from .charts import ACCENT, EDGE, GROUND, clipped, exact_words
from .colours import Paint, paints
from .markup import Markup, el, join, moved, svg, text
from .sample_space import UNFINISHED, Cell, Grid

_WIDTH = 440
_TALLEST = 290
_WIDEST_CELL = 92
_TALLEST_CELL = 48
_MOST_IN_A_KEY = 8
_LONGEST_HEADING = 14
_MOST_SPOKEN = 64
_TILES_ACROSS = 13
_RULED_OUT = label(NoOutcome.RULED_OUT)
_NOT_OUTCOMES = {label(end) for end in NoOutcome}


class Shading(NamedTuple):
    """Which squares stand out. Outcomes go by their labels."""

    counted: Collection[str] | None = None  # to shade. By default each outcome has its own colour.
    dropped: Collection[str] = ()  # by a condition
    blank: bool = False

    def is_dropped(self, end: str) -> bool:
        """Tell whether a condition rules an outcome out."""
        return end == _RULED_OUT or end in self.dropped


def grid_picture(grid: Grid, shading: Shading) -> Markup:
    """Draw a grid, over its key and the count of its shaded squares."""
    if any(end.startswith(UNFINISHED) for end in grid.ways):
        shading = shading._replace(counted=None)  # Two steps do not settle the event.
    looks = _looks(grid)
    lay_out = _squares if grid.column_title else _tiles
    squares, foot = lay_out(grid, looks, shading)
    key, foot = _key(grid, looks, foot, shading)
    notes = _notes(grid, shading)
    lines = []
    for row, words in enumerate(notes):
        size = min(15, 1.66 * _WIDTH / len(words)) if row else 12
        weight = 700 if row else 400
        lines.append(text(_WIDTH / 2, foot + 18 + 20 * row, words, size, font_weight=weight))
    spoken = " ".join([_spoken(grid, shading.blank), *notes])
    height = foot + 6 + 20 * len(notes)
    return svg(_WIDTH, height, squares, key, lines, label=spoken, class_="dfp-diagram")


def _looks(grid: Grid) -> dict[str, Paint]:
    """Outcomes are written in full where they fit in a square, or else as letters with a key."""
    ends = list(grid.ways)
    across = len(grid.columns) if grid.column_title else min(len(grid.cells), _TILES_ACROSS)
    room = min(_WIDEST_CELL, (_WIDTH - 60) / across) / 6.6
    bare = {end: end.removeprefix(UNFINISHED) for end in ends}
    painted = paints(bare.values())
    looks = {end: painted[bare[end]] for end in ends}
    tight = {end: end.replace(", ", ",") for end in ends}
    if max(map(len, tight.values())) <= room:
        return {end: look._replace(letters=tight[end]) for end, look in looks.items()}
    return looks


def _square(
    cell: Cell | None,
    looks: Mapping[str, Paint],
    shading: Shading,
    shows_ways: bool,
    size: tuple[float, float],
) -> Markup:
    width, height = size
    shape = {"x": 1, "y": 1, "width": width - 2, "height": height - 2, "rx": 3}
    if not cell:  # The same thing cannot be drawn twice.
        cross = f"M4 4L{width - 4:.1f} {height - 4:.1f}M4 {height - 4:.1f}L{width - 4:.1f} 4"
        return el("path", d=cross, style=f"stroke:{EDGE}")
    if shading.blank:
        return el("rect", **shape, fill="none", stroke="currentColor", stroke_width=0.8)
    ink = "currentColor"
    if shading.counted is None:
        colour = looks[next(iter(cell))].fill if len(cell) == 1 else "#8593a5"
        fill = f"fill:{colour};fill-opacity:{0.45 if len(looks) <= 13 else 0.12}"
    else:
        counted = sum(ways for end, ways in cell.items() if end in shading.counted)
        fill = f"fill:{ACCENT};fill-opacity:{1 if counted == sum(cell.values()) else 0.08}"
        if counted == sum(cell.values()):
            ink = GROUND
        elif counted:
            fill = f"fill:{ACCENT};fill-opacity:0.35"
    words = "/".join(looks[end].letters for end in cell)
    font = min(16, 0.56 * height - 3 * shows_ways, 1.5 * (width - 4) / max(1, len(words)))
    middle = height * (0.38 if shows_ways else 0.5) + 0.36 * font
    ways = shows_ways and text(
        width / 2, height - 3.5, f"×{sum(cell.values()):,}", min(11, 0.36 * height), fill=None
    )
    return el(
        "g",
        el("rect", **shape, style=fill),
        el("g", text(width / 2, middle, words, font, fill=None), ways, style=f"fill:{ink}"),
        opacity=0.16 if all(map(shading.is_dropped, cell)) else None,
    )


def _squares(grid: Grid, looks: Mapping[str, Paint], shading: Shading) -> tuple[Markup, float]:
    rows, columns = grid.rows, grid.columns
    row_names = [clipped(row, _LONGEST_HEADING) for row in rows]
    column_names = [clipped(column, _LONGEST_HEADING) for column in columns]
    margin = 30 + 7.2 * max(map(len, row_names))
    width = min(_WIDEST_CELL, (_WIDTH - 4 - margin) / len(columns))
    height = min(_TALLEST_CELL, _TALLEST / len(rows))
    if max(len(look.letters) for look in looks.values()) <= 3 and grid.is_even:
        width = min(width, 1.15 * height)
    left = (_WIDTH + margin - width * len(columns)) / 2
    longest = max(map(len, column_names))
    is_slanted = 5.6 * longest > width
    top = 26 + 4.6 * longest if is_slanted else 40.0
    size = min(13, 0.62 * height)
    parts = [text(left + width * len(columns) / 2, 14, clipped(grid.column_title, 44), 13)]
    turned = f"translate({left - margin + 14:.1f} {top + height * len(rows) / 2:.1f}) rotate(-90)"
    row_title = clipped(grid.row_title, int((2 * top + height * len(rows)) / 7.6))
    parts.append(el("g", text(0, 0, row_title, 13), transform=turned))
    for place, name in enumerate(column_names):
        x = left + width * (place + 0.5)
        if is_slanted:
            heading = text(0, 0, name, 10.5, text_anchor="start")
            parts.append(
                el("g", heading, transform=f"translate({x:.1f} {top - 3:.1f}) rotate(-50)")
            )
        else:
            parts.append(text(x, top - 6, name, min(size, 1.7 * width / longest)))
    shows_ways = not grid.is_even
    for down, (row, name) in enumerate(zip(rows, row_names, strict=True)):
        y = top + height * down
        parts.append(text(left - 6, y + height / 2 + 0.36 * size, name, size, text_anchor="end"))
        for across, column in enumerate(columns):
            cell = grid.cells.get((row, column))
            square = _square(cell, looks, shading, shows_ways, (width, height))
            parts.append(moved(left + width * across, y, square))
    tall = height * len(rows)
    title_length = 7.6 * len(row_title)  # It is centred, and may overhang.
    return join(parts), top + max(tall, (tall + title_length) / 2)


def _tiles(grid: Grid, looks: Mapping[str, Paint], shading: Shading) -> tuple[Markup, float]:
    """With only one step, each result stands over its outcome."""
    longest = min(_LONGEST_HEADING, max(map(len, grid.rows)))
    across = min(len(grid.cells), _TILES_ACROSS, int((_WIDTH - 8) / (6.4 * longest + 6)))
    width = min(_WIDEST_CELL, (_WIDTH - 8) / across)
    left = (_WIDTH - width * across) / 2
    shows_ways = not grid.is_even
    parts = [text(_WIDTH / 2, 14, clipped(grid.row_title, 54), 13)]
    for place, ((name, _), cell) in enumerate(grid.cells.items()):
        row, column = divmod(place, across)
        heading = text(width / 2, -4, clipped(name, _LONGEST_HEADING), 11.5)
        square = _square(cell, looks, shading, shows_ways, (width, 36))
        parts.append(moved(left + width * column, 38 + 56 * row, heading, square))
    return join(parts), 20 + 56 * ceil(len(grid.cells) / across)


def _key(
    grid: Grid, looks: Mapping[str, Paint], top: float, shading: Shading
) -> tuple[Markup, float]:
    """Say what the letters stand for. Return the key, and how far down it reaches."""
    shows_ways = shading.counted is None and not shading.blank and len(looks) <= _MOST_IN_A_KEY
    entries = []
    for end, ways in grid.ways.items():
        letters = looks[end].letters
        meaning = "" if letters == end.replace(", ", ",") else f" = {clipped(end, 28)}"
        share = f": {ways:,}/{grid.total:,}" if shows_ways else ""
        if meaning or share:
            entries.append(letters + meaning + share)
    if len(entries) > _MOST_IN_A_KEY:
        entries[_MOST_IN_A_KEY:] = ["and so on"]
    lines: list[str] = []
    for entry in entries:
        if lines and len(lines[-1]) + len(entry) < 58:
            lines[-1] += f"  ·  {entry}"
        else:
            lines.append(entry)
    written = (text(_WIDTH / 2, top + 17 + 16 * row, line, 12) for row, line in enumerate(lines))
    return join(written), top + 16 * len(lines)


def _notes(grid: Grid, shading: Shading) -> list[str]:
    note = (
        "Every square is equally likely." if grid.is_even else "× counts the ways to each square."
    )
    left = {end: ways for end, ways in grid.ways.items() if not shading.is_dropped(end)}
    is_unfinished = any(end in _NOT_OUTCOMES for end in left)
    if shading.blank or shading.counted is None or not left:
        return [note]
    hits = sum(ways for end, ways in left.items() if end in shading.counted)
    whole = sum(left.values())
    shaded = f"Shaded: {hits:,} of the {whole:,}"
    if is_unfinished:
        return [note, f"{shaded}, and {sum(left.get(end, 0) for end in _NOT_OUTCOMES):,} go on"]
    remaining = " that are left" if len(left) < len(grid.ways) else ""
    return [note, f"{shaded}{remaining}, which is {exact_words(Fraction(hits, whole))}"]


def _spoken(grid: Grid, blank: bool) -> str:
    across = f" Across: {grid.column_title}." if grid.column_title else ""
    heading = f"Sample space. Down: {grid.row_title}.{across}"
    if blank:
        return heading
    counts = list(grid.ways.items())[:_MOST_SPOKEN]
    return f"{heading} Out of {grid.total:,}: {'; '.join(f'{end}: {n:,}' for end, n in counts)}."
