"""A Venn diagram of two events. Where there is room, it holds every equally likely outcome."""

from collections.abc import Mapping
from functools import cache
from math import hypot, sqrt

from ..markup import Markup, coordinate, el, join, text
from .frame import A_COLOUR, B_COLOUR, COLOURS, HEIGHT, WIDTH, box, faded_unless, framed, paint
from .regions import A_ONLY, B_ONLY, BOTH, NEITHER, REGIONS, Query, Region, TwoEvents, count_words

Point = tuple[float, float]

_LEFT, _TOP, _RIGHT, _BOTTOM = 8, 4, WIDTH - 8, HEIGHT - 2
_MIDDLE = WIDTH / 2
_LEVEL = (_TOP + _BOTTOM) / 2
_RADIUS = 104  # of each circle
_OFFSET = 54  # of its centre from the middle
_CENTRES = {"A": _MIDDLE - _OFFSET, "B": _MIDDLE + _OFFSET}
_FIGURES_AT = {
    A_ONLY: (_MIDDLE - 104, _LEVEL),
    BOTH: (_MIDDLE, _LEVEL),
    B_ONLY: (_MIDDLE + 104, _LEVEL),
    NEITHER: (_RIGHT - 42, _BOTTOM - 20),
}
_LETTERS_AT = {"A": (_MIDDLE - 142, _TOP + 38), "B": (_MIDDLE + 142, _TOP + 38)}
_SET_SIGN_AT = (_LEFT + 14, _TOP + 20)
_LONGEST_MEMBER = 3
_MOST_DOTS = 220
_MEMBER_PITCHES = (32, 26, 23)
_DOT_PITCHES = (20, 16, 13, 11)


def venn(two: TwoEvents, query: Query) -> Markup:
    """Draw two overlapping circles, with each region's count."""
    members = {} if query.blank else _members(two)
    marks = {} if query.blank else members or _dots(two)

    def count(region: Region) -> Markup:
        words = "" if query.blank else count_words(two.counts[region])
        if members:  # A bare number would look like one more outcome.
            return box(*_FIGURES_AT[region], f"n={words}", 11.5)
        return box(*_FIGURES_AT[region], words, 17 if len(words) <= 4 else 12.5)

    regions = (
        el("path", d=_outline(region), fill_rule="evenodd", **paint(region, query))
        for region in REGIONS
    )
    contents = (
        faded_unless(region in query.kept, marks.get(region), count(region)) for region in REGIONS
    )
    total = query.blank and text(
        _SET_SIGN_AT[0] - 6, _BOTTOM - 9, f"{count_words(two.count())} in all", text_anchor="start"
    )
    return framed("Venn diagram", two, query, regions, _edges(query), contents, total)


def _outline(region: Region) -> str:
    """Each region is bounded by arcs between the two points where the circles cross."""
    reach = sqrt(_RADIUS**2 - _OFFSET**2)
    top, bottom = (f"{_MIDDLE:g} {coordinate(_LEVEL + way * reach)}" for way in (-1, 1))
    down, up = {A_ONLY: ("1 0", "0 1"), BOTH: ("0 0", "0 0"), B_ONLY: ("1 1", "0 0")}.get(
        region, ("1 0", "1 0")
    )
    arc = f"A{_RADIUS} {_RADIUS} 0"
    shape = f"M{top}{arc} {down} {bottom}{arc} {up} {top}Z"
    return f"M{_LEFT} {_TOP}H{_RIGHT}V{_BOTTOM}H{_LEFT}Z{shape}" if region == NEITHER else shape


def _edges(query: Query) -> Markup:
    """The heavy line goes round the sample space. It closes in on a circle that is given."""
    whole = {"x": _LEFT, "y": _TOP, "width": _RIGHT - _LEFT, "height": _BOTTOM - _TOP, "rx": 2.0}
    space = whole
    if query.given in _CENTRES:
        corner = {"x": _CENTRES[query.given] - _RADIUS, "y": _LEVEL - _RADIUS}
        space = corner | {"width": 2 * _RADIUS, "height": 2 * _RADIUS, "rx": _RADIUS}
    shape = ";".join(f"{name}:{coordinate(size)}px" for name, size in space.items())
    parts = [el("rect", **whole, fill="none", stroke="currentColor", stroke_opacity=0.2)]
    for letter, colour in (("A", A_COLOUR), ("B", B_COLOUR)):
        is_a_hole = query.given == f"not {letter}"
        edge = {"fill": "none", "stroke": "currentColor" if is_a_hole else colour}
        circle = el("circle", cx=_CENTRES[letter], cy=_LEVEL, r=_RADIUS, stroke_width=2.5, **edge)
        parts += [circle, text(*_LETTERS_AT[letter], letter, 20, font_weight=800)]
    heavy = {"fill": "none", "stroke": "currentColor", "stroke_width": 3 if query.given else 2}
    parts.append(el("rect.dfp-glides", **space, **heavy, style=shape))
    return join(parts, text(*_SET_SIGN_AT, "ξ", 16, font_weight=400))


@cache
def _places(region: Region, pitch: int) -> list[Point]:
    """Return the points of a honeycomb that lie well inside a region, nearest its count first."""
    margin = 0.46 * pitch + 2
    at_x, at_y = _FIGURES_AT[region]

    def is_clear(x: float, y: float) -> bool:
        gaps = [hypot(x - centre, y - _LEVEL) - _RADIUS for centre in _CENTRES.values()]
        letters = (*_LETTERS_AT.values(), _SET_SIGN_AT)
        return (
            Region(gaps[0] < 0, gaps[1] < 0) == region
            and min(*map(abs, gaps), x - _LEFT, _RIGHT - x, y - _TOP, _BOTTOM - y) > margin
            and (abs(x - at_x) > 18 + margin or abs(y - at_y) > 9 + margin)
            and all(hypot(x - left, y + 6 - base) > 8 + margin for left, base in letters)
        )

    steps = range(-WIDTH // pitch, WIDTH // pitch)
    honeycomb = (
        (at_x + pitch * (column + row % 2 / 2), at_y + 0.87 * pitch * row)
        for row in steps
        for column in steps
    )
    clear = (point for point in honeycomb if is_clear(*point))
    return sorted(clear, key=lambda point: round(hypot(point[0] - at_x, point[1] - at_y), 3))


def _widest_pitch(two: TwoEvents, pitches: tuple[int, ...]) -> int | None:
    def fits(pitch: int) -> bool:
        return all(len(_places(region, pitch)) >= two.counts[region] for region in REGIONS)

    return next(filter(fits, pitches), None)


def _members(two: TwoEvents) -> Mapping[Region, Markup]:
    """Write the outcomes themselves in their regions, if they are short and few."""
    members = {
        region: [name.replace(", ", ",") for name in names] for region, names in two.members.items()
    }
    longest = max((len(name) for names in members.values() for name in names), default=0)
    pitch = _widest_pitch(two, _MEMBER_PITCHES) if 0 < longest <= _LONGEST_MEMBER else None
    if not pitch:
        return {}
    size = pitch * (0.46 if longest > 2 else 0.5)
    written = {}
    for region, names in members.items():
        places = sorted(_places(region, pitch)[: len(names)], key=lambda point: point[::-1])
        written[region] = join(
            text(x, y + 0.36 * size, name, size, font_weight=500)
            for name, (x, y) in zip(names, places, strict=True)
        )
    return written


def _dots(two: TwoEvents) -> Mapping[Region, Markup]:
    """Draw a dot for each trial, if there are few enough."""
    are_few = two.are_whole and two.count() <= _MOST_DOTS
    pitch = _widest_pitch(two, _DOT_PITCHES) if are_few else None
    if not pitch:
        return {}
    drawn = {}
    for region in REGIONS:
        places = _places(region, pitch)[: int(two.counts[region])]
        dots = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in places)
        drawn[region] = join(
            el("path", d=dots, stroke=colour, stroke_width=width, stroke_linecap="round")
            for colour, width in (("currentColor", 0.6 * pitch), (COLOURS[region], 0.6 * pitch - 2))
        )
    return drawn
