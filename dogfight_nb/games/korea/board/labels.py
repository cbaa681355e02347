"""Name plates for the map, each put where it hides least."""

from collections.abc import Sequence
from math import cos, inf, radians, sin
from typing import NamedTuple

from dogfight_nb.drawing.markup import Markup, el, join, text

from .art import LIVERIES, Item

_HIGH = 27
_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)  # from astern, the best first
_GAPS = (20, 48, 80)
_CHOICES = [(2 * gap + abs(turn) / 10, gap, turn) for gap in _GAPS for turn in _TURNS]


class Box(NamedTuple):
    """By its middle, and half of its width and height."""

    x: float
    y: float
    across: float
    down: float

    def overlap(self, other: "Box") -> float:
        wide = self.across + other.across - abs(self.x - other.x)
        if wide <= 0:
            return 0
        tall = self.down + other.down - abs(self.y - other.y)
        wide = min(wide, 2 * self.across, 2 * other.across)
        return wide * max(0, min(tall, 2 * self.down, 2 * other.down))


def _words(leader: Item) -> tuple[str, float]:
    name = leader["name"] if len(leader["name"]) <= 16 else leader["name"][:15] + "…"
    return name, max(7.2 * len(name), 40) + 10


def plate(leader: Item) -> Markup:
    """A section's name and level."""
    name, wide = _words(leader)
    paint = LIVERIES[leader["seat"]].body
    back = el("rect", x=-wide / 2, y=-_HIGH / 2, width=wide, height=_HIGH, rx=7, fill=paint)
    level = text(0, 10, f"level {leader['level']}", 10, fill="#fff", font_weight=400)
    return join(back, text(0, -1.5, name, 11.5, fill="#fff"), level)


def place(leader: Item, own: Box, astern: int, size: float, busy: Sequence[Box], frame: Box) -> Box:
    """Where a plate goes: near its leader, inside the frame and off whatever is busy."""
    across, down = _words(leader)[1] * size / 2, _HIGH * size / 2
    reach = _GAPS[-1] + 2 * across
    near = [each for each in busy if each.overlap(Box(own.x, own.y, reach, reach))]

    least, best = inf, own
    for cost, gap, turn in _CHOICES:
        if cost >= least:
            break
        east, north = sin(radians(astern + turn)), cos(radians(astern + turn))
        box = Box(own.x + east * (gap + across), own.y - north * (gap + down), across, down)
        cost += 2 * (4 * across * down - box.overlap(frame))
        for each in near:
            if cost >= least:
                break
            cost += box.overlap(each)
        if cost < least:
            least, best = cost, box
    return best
