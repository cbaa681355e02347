"""A unit square: cut across by A, and then down by B, so that each area is a probability."""

from fractions import Fraction

from ..markup import Markup, coordinate, el, join, text
from .frame import HEIGHT, WIDTH, box, faded_unless, framed, paint
from .regions import (
    A_ONLY,
    B_ONLY,
    BOTH,
    CONDITIONS,
    NEITHER,
    Query,
    Region,
    TwoEvents,
    share_words,
)

_SIDE = HEIGHT - 34
_LEFT, _TOP = (WIDTH - _SIDE) / 2, 32
_RIGHT, _BOTTOM = _LEFT + _SIDE, _TOP + _SIDE
_COLUMNS = {"A": (BOTH, A_ONLY), "not A": (B_ONLY, NEITHER)}


def unit_square(two: TwoEvents, query: Query) -> Markup:
    """Draw the square to scale, with the length of each side and the area of each piece."""
    pieces = []
    labels = []
    left = _LEFT
    for side, regions in _COLUMNS.items():
        in_column = two.count(CONDITIONS[side])
        across = in_column / two.count()
        is_kept = any(region in query.kept for region in regions)
        labels.append(faded_unless(is_kept, _column_label(side, across, query.blank)))
        top = float(_TOP)
        for region in regions:
            down = two.counts[region] / in_column if in_column else Fraction(0)
            width, height = float(_SIDE * across), float(_SIDE * down)
            pieces.append(_piece(region, query, x=left, y=top, width=width, height=height))
            area = "" if query.blank else share_words(across * down)
            has_room = width > max(50, 9 * len(area) + 16) and height > 30
            inside = has_room and box(left + width / 2, top + height / 2, area, 14)
            beside = in_column > 0 and _row_label(region, down, area, has_room)
            labels.append(faded_unless(region in query.kept, inside, beside))
            top += height
        left += float(_SIDE * across)
    return framed("Unit square", two, query, pieces, labels)


def _piece(region: Region, query: Query, **place: float) -> Markup:
    is_kept = region in query.kept
    return el(
        "rect",
        **place,
        **paint(region, query),
        style=";".join(f"{name}:{coordinate(size)}px" for name, size in place.items()),
        stroke="currentColor",
        stroke_width=2.5 if query.given and is_kept else 1.2,
        stroke_opacity=1 if is_kept else 0.2,
    )


def _column_label(side: str, share: Fraction, blank: bool) -> Markup:
    x, anchor = (_LEFT, "start") if side == "A" else (_RIGHT, "end")
    if not blank:
        return text(x, _TOP - 8, f"{side}: {share_words(share)}", 14, text_anchor=anchor)
    middle = x + 44 if side == "A" else x - 23
    return join(text(middle - 28, _TOP - 12, side, 14, text_anchor="end"), box(middle, 14, ""))


def _row_label(region: Region, share: Fraction, area: str, is_area_inside: bool) -> Markup:
    """Labels stay at the corners, so that even the thinnest piece has room for one."""
    x, anchor = (_LEFT - 8, "end") if region.a else (_RIGHT + 8, "start")
    y = _TOP + 12 if region.b else _BOTTOM - 52
    name = region.name.split(" and ")
    heading = text(x, y, f"{name[1]} given {name[0]}", 11.5, text_anchor=anchor, font_weight=500)
    if not area:
        return join(heading, box(x + (-23 if region.a else 23), y + 22, ""))
    note = not is_area_inside and text(
        x, y + 36, f"area {area}", 11.5, text_anchor=anchor, font_weight=500
    )
    figure = text(x, y + 19, share_words(share), 15, text_anchor=anchor, font_weight=750)
    return join(heading, figure, note)
