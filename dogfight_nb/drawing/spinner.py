"""A spinner whose sectors are in proportion to their chances, in a space of 120 by 120."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import cos, sin, tau

from .colours import Paint, named_colour
from .markup import Markup, coordinate, el, join, text
from .palette import INK, PAPER

_CENTRE = 60
_RADIUS = 54
_MOST_SECTORS = 24  # With more, equal results are joined, and then neighbours share a band.
_BANDS = 12
_NARROWEST_LETTERED = 1 / 26  # of a turn


def _point(turns: float, radius: float) -> tuple[float, float]:
    return _CENTRE + radius * sin(tau * turns), _CENTRE - radius * cos(tau * turns)


def _at(turns: float, radius: float) -> str:
    return " ".join(map(coordinate, _point(turns, radius)))


def sector(start: float, end: float, radius: float = _RADIUS) -> str:
    """Return the path of a slice between two fractions of a turn, clockwise from the top."""
    arcs = (f"A{radius} {radius} 0 0 1 {_at(to, radius)}" for to in ((start + end) / 2, end))
    return f"M{_CENTRE} {_CENTRE}L{_at(start, radius)}{''.join(arcs)}Z"


def spinner(
    names: Sequence[str],
    weights: Sequence[int],
    paints: Mapping[str, Paint],
    result: str | None,
    seed: int = 0,
) -> Markup:
    """Draw the wheel, with the arrow at rest or in the result's sector.

    Args:
        names: What each sector says.
        weights: The sizes of the sectors.
        paints: How each name looks.
        result: The name that came up, or None before the spin.
        seed: Varies where in its sector the arrow stops.
    """
    if len(names) > _MOST_SECTORS:
        joined: Counter[str] = Counter()
        for name, weight in zip(names, weights, strict=True):
            joined[name] += weight
        names = list(joined)
        weights = list(joined.values())
    total = sum(weights)
    edges = [so_far / total for so_far in accumulate(weights, initial=0)]
    is_fine = len(names) > _MOST_SECTORS
    wheel = _fine_wheel(names, edges, paints) if is_fine else _wheel(names, edges, paints)
    pointing = 0.0
    lit = None
    if result is not None:
        places = [place for place, name in enumerate(names) if name == result]
        place = places[seed % len(places)]
        start, end = edges[place], edges[place + 1]
        # Off the middle, so that the arrow leaves the sector's letters in view.
        pointing = start + (end - start) * (0.22, 0.78, 0.3, 0.7)[seed % 4]
        outline = {"fill": "none", "stroke": INK, "stroke_width": 2, "stroke_linejoin": "round"}
        lit = el("path.dfp-after", d=sector(start, end), **outline)
    rim = el("circle", cx=_CENTRE, cy=_CENTRE, r=_RADIUS + 4, fill=PAPER, stroke="#5b6b7d")
    return join(rim, wheel, lit, _arrow(pointing, 50 if is_fine else 31))


def _wheel(names: Sequence[str], edges: Sequence[float], paints: Mapping[str, Paint]) -> Markup:
    sectors = []
    lettering = []
    for name, start, end in zip(names, edges, edges[1:], strict=False):
        paint = paints[name]
        gap = 1 if end - start > 0.01 and len(names) > 1 else 0
        slice_ = sector(start, end)
        sectors.append(el("path", d=slice_, fill=paint.fill, stroke=PAPER, stroke_width=gap))
        if end - start >= _NARROWEST_LETTERED:
            x, y = _point((start + end) / 2, 41)
            room = min(25, tau * 41 * (end - start))
            size = min(15.0, 1.45 * room / max(1.6, len(paint.letters)))
            lettering.append(text(x, y + 0.36 * size, paint.letters, size, fill=paint.ink))
    return join(sectors, lettering)


def _fine_wheel(
    names: Sequence[str], edges: Sequence[float], paints: Mapping[str, Paint]
) -> Markup:
    """Draw many sectors as a dial: bands of colour, a tick for each, and a few of their names."""
    starts = [len(names) * band // _BANDS for band in range(_BANDS + 1)]
    parts = []
    for band, (first, following) in enumerate(pairwise(starts)):
        fill = named_colour(names[first]) or f"hsl({(210 + 30 * band) % 360},80%,80%)"
        parts.append(el("path", d=sector(edges[first], edges[following]), fill=fill))
    ticked = edges[: -1 : 1 + len(names) // 120]
    ticks = "".join(f"M{_at(edge, 48)}L{_at(edge, _RADIUS)}" for edge in ticked)
    parts.append(el("path", d=ticks, stroke=INK, stroke_width=0.5, stroke_opacity=0.6))
    for first in starts[:-1:2]:
        x, y = _point((edges[first] + edges[first + 1]) / 2, 37)
        parts.append(text(x, y + 3.5, paints[names[first]].letters, 10, fill=INK))
    return join(parts)


def _arrow(turns: float, length: int) -> Markup:
    shape = f"M0 {-length}l7 13h-4.5V12l3 6h-11l3-6V{13 - length}H-7Z"
    arrow = el("path", d=shape, fill=INK, stroke=PAPER, stroke_width=1.3, stroke_linejoin="round")
    # The animation turns the inner group, so the outer one can hold where it stops.
    placed = f"translate({_CENTRE} {_CENTRE}) rotate({360 * turns:.2f})"
    pin = el("circle", cx=_CENTRE, cy=_CENTRE, r=4, fill=PAPER, stroke=INK, stroke_width=2)
    return join(el("g", el("g.dfp-spin", arrow), transform=placed), pin)
