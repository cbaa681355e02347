"""A frequency tree: a number of trials, split by A and then by B."""

from textwrap import wrap

from ..charts import EDGE, GROUND, line
from ..markup import Markup, el, join, text
from .frame import HEIGHT, WIDTH, faded_unless, framed, paint
from .regions import A_ONLY, B_ONLY, BOTH, CONDITIONS, NEITHER, Query, TwoEvents, count_words

_COLUMNS = (42, WIDTH / 2 - 4, WIDTH - 46)
_HALF_WIDTH, _HALF_HEIGHT = 36, 20
_ROW = HEIGHT / 4
_LEAVES = {"A": (BOTH, A_ONLY), "not A": (B_ONLY, NEITHER)}
_LETTERS_IN_A_LINE = 17


def frequency_tree(two: TwoEvents, query: Query) -> Markup:
    """Draw the tree, with how many of the trials go down each branch."""
    root = (_COLUMNS[0], HEIGHT / 2)
    parts = []
    for half, (side, leaves) in enumerate(_LEAVES.items()):
        fork = (_COLUMNS[1], _ROW * (2 * half + 1))
        for row, region in enumerate(leaves):
            leaf = (_COLUMNS[2], _ROW * (2 * half + row + 0.5))
            words = "" if query.blank else count_words(two.counts[region])
            is_ringed = bool(query.given) and region in query.kept
            branch = _branch(fork, leaf, _name(two, "B" if region.b else "not B"))
            oval = _oval(*leaf, words, is_ringed, paint(region, query))
            parts.append(faded_unless(region in query.kept, branch, oval))
        words = "" if query.blank else count_words(two.count(CONDITIONS[side]))
        is_kept = any(region in query.kept for region in leaves)
        branch = _branch(root, fork, _name(two, side))
        parts.append(faded_unless(is_kept, branch, _oval(*fork, words, query.given == side)))
    parts.append(faded_unless(not query.given, _oval(*root, count_words(two.count()))))
    return framed("Frequency tree", two, query, parts)


def _name(two: TwoEvents, letters: str) -> list[str]:
    """Name a branch by its letters, and in words as well where both sides' words fit."""
    event = letters[-1]
    sides = {event: two.names[event], f"not {event}": two.names.get(f"not {event}", "")}
    wrapped = {side: wrap(words, _LETTERS_IN_A_LINE) for side, words in sides.items()}
    fits = all(len(lines) <= 2 for lines in wrapped.values())
    return [letters, *wrapped[letters]] if fits else [letters]


def _branch(start: tuple[float, float], end: tuple[float, float], name: list[str]) -> Markup:
    """A branch bends early, so that its name has a level line to stand on."""
    (left, from_y) = start
    (right, y) = end
    bend = left + _HALF_WIDTH + 14
    middle = (bend + right - _HALF_WIDTH) / 2
    letters, *lines = name
    return join(
        line(left + _HALF_WIDTH, from_y, bend, y, EDGE, stroke_width=2.5, stroke_linecap="round"),
        line(bend, y, right - _HALF_WIDTH, y, EDGE, stroke_width=2.5),
        text(middle, y - 6, letters, 14, font_weight=750),
        (
            text(middle, y + 14 + 12 * row, words, 11, font_weight=400)
            for row, words in enumerate(lines)
        ),
    )


def _oval(
    x: float, y: float, words: str, is_ringed: bool = False, fill: dict[str, object] | None = None
) -> Markup:
    shape = {"cx": float(x), "cy": y, "rx": _HALF_WIDTH, "ry": _HALF_HEIGHT}
    size = min(18, 104 / max(1, len(words)))
    edge = {"stroke": "currentColor", "stroke_width": 3 if is_ringed else 1.2}
    return join(
        el("ellipse", **shape, style=f"fill:{GROUND}"),
        el("ellipse", **shape, **edge, **(fill or {"fill": "none"})),
        text(x, y + 0.36 * size, words, size, font_weight=750),
    )
