"""Name plates for the map, each put where it hides least."""

from collections.abc import Sequence
from math import cos, inf, radians, sin
from typing import NamedTuple

from dogfight_nb.kit.drawing import GOLD, INK, Markup, el, join, moved, polyline, text

from .parts import LIVERIES

_HIGH = 27
_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)  # from astern, the best first
_GAPS = (22, 50, 82, 120, 165)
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

    def pushed_into(self, frame: "Box") -> "Box":
        across, down = frame.across - self.across, frame.down - self.down
        x = min(max(self.x, frame.x - across), frame.x + across)
        y = min(max(self.y, frame.y - down), frame.y + down)
        return Box(x, y, self.across, self.down)


class Plate(NamedTuple):
    name: str
    note: str
    seat: int

    @property
    def _shown(self) -> str:
        return self.name if len(self.name) <= 16 else self.name[:15] + "…"

    @property
    def _wide(self) -> float:
        return max(7.2 * len(self._shown), 5.6 * len(self.note)) + 10

    def on_a_line(self, to: tuple[float, float], size: float, lit: bool = False) -> Markup:
        """Tied to the origin, where its plane is."""
        body, wide = LIVERIES[self.seat].body, self._wide
        paint, ink = (GOLD, INK) if lit else (body, "#fff")
        box = {"x": -wide / 2, "y": -_HIGH / 2, "width": wide, "height": _HIGH}
        line = el("path", d=polyline(((0, 0), to)), stroke=body, stroke_width=1.2 * size)
        face = join(
            el("rect", rx=7, fill=paint, stroke=body, stroke_width=2, **box),
            text(0, -1.5, self._shown, 11.5, fill=ink),
            text(0, 10, self.note, 10, fill=ink, font_weight=400),
        )
        return join(line, moved(*to, face, scale=size))

    def place(self, own: Box, astern: int, size: float, busy: Sequence[Box], frame: Box) -> Box:
        """Near its plane, inside the frame and off whatever is busy."""
        across, down = self._wide * size / 2, _HIGH * size / 2
        least, best = inf, own
        for cost, gap, turn in _CHOICES:
            if cost >= least:
                break
            east, north = sin(radians(astern + turn)), cos(radians(astern + turn))
            box = Box(own.x + east * (gap + across), own.y - north * (gap + down), across, down)
            box = box.pushed_into(frame)
            cost += sum(map(box.overlap, busy))
            if cost < least:
                least, best = cost, box
        return best
