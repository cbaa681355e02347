"""Name plates for the map, each put where it hides nothing."""

from collections.abc import Sequence
from itertools import product
from math import cos, radians, sin
from typing import NamedTuple

from dogfight_nb.kit.drawing import GOLD, INK, Markup, el, join, moved, polyline, text

from .planes import LIVERIES

_HEIGHT = 25
_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)  # from astern, the best first
_GAPS = (21, 40, 64, 92, 125)


class Box(NamedTuple):
    """A rectangle, given by its middle and by half of its width and height."""

    x: float
    y: float
    across: float
    down: float

    def overlaps(self, other: "Box") -> bool:
        """Say whether two boxes share any area."""
        is_level = abs(self.y - other.y) < self.down + other.down
        return is_level and abs(self.x - other.x) < self.across + other.across

    def pushed_into(self, frame: "Box") -> "Box":
        """Move the box as little as will bring it wholly inside another."""
        across, down = frame.across - self.across, frame.down - self.down
        x = min(max(self.x, frame.x - across), frame.x + across)
        y = min(max(self.y, frame.y - down), frame.y + down)
        return Box(x, y, self.across, self.down)


class Plate(NamedTuple):
    """A label with a name, and a note such as the plane's level under it."""

    name: str
    note: str
    seat: int

    @property
    def _short_name(self) -> str:
        return self.name if len(self.name) <= 16 else self.name[:15] + "…"

    @property
    def _width(self) -> float:
        return max(7.3 * len(self._short_name), 5.4 * len(self.note)) + 9

    def draw(self, to: tuple[float, float], size: float, is_lit: bool = False) -> Markup:
        """Draw the plate at `to`, with a line back to its plane at the origin."""
        paint, ink = (GOLD, INK) if is_lit else (LIVERIES[self.seat].body, "#fff")
        box = {"x": -self._width / 2, "y": -_HEIGHT / 2, "width": self._width, "height": _HEIGHT}
        face = join(
            el("rect", rx=3, fill=paint, **box),
            text(0, -1.5, self._short_name, 11, fill=ink),
            text(0, 9, self.note, 9.5, fill=ink, font_weight=400),
        )
        line = el("path", d=polyline(((0, 0), to)), stroke=paint, stroke_width=1.2 * size)
        return join(line, moved(*to, face, scale=size))

    def place(
        self, plane: Box, astern: int, size: float, busy: Sequence[Box], frame: Box
    ) -> Box | None:
        """Find the nearest place inside the frame that covers nothing `busy`, if there is one."""
        across, down = self._width * size / 2, _HEIGHT * size / 2
        for gap, turn in product(_GAPS, _TURNS):
            east, north = sin(radians(astern + turn)), cos(radians(astern + turn))
            box = Box(plane.x + east * (gap + across), plane.y - north * (gap + down), across, down)
            box = box.pushed_into(frame)
            if not any(map(box.overlaps, busy)):
                return box
        return None
