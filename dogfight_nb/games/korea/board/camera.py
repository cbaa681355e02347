"""Which part of the map is in the picture."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from .hex_map import Point
from .name_plates import Box

_CLOSEST = 1.3
_MARGIN = 34  # round each point that must be in the picture


class Camera(NamedTuple):
    """A picture's size, its zoom, and the point of the map that is in its middle."""

    width: int
    height: int
    zoom: float
    middle: Point

    @classmethod
    def showing(cls, width: int, height: int, points: Sequence[Point]) -> Self:
        """Go as close as possible while all of the points stay in the picture."""
        xs, ys = zip(*points, strict=True)
        across = max(xs) - min(xs) + 2 * _MARGIN
        down = max(ys) - min(ys) + 2 * _MARGIN
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return cls(width, height, min(width / across, height / down, _CLOSEST), middle)

    @classmethod
    def widened(
        cls,
        width: int,
        height: int,
        needed: Sequence[Point],
        wanted: Iterable[Sequence[Point]],
        least_zoom: float,
    ) -> Self:
        """Show the `needed` points, and each `wanted` group that fits whole at `least_zoom`."""
        points = list(needed)
        for group in wanted:
            if cls.showing(width, height, [*points, *group]).zoom >= least_zoom:
                points += group
        return cls.showing(width, height, points)

    @property
    def frame(self) -> Box:
        """The part of the map that is in the picture."""
        return Box(*self.middle, self.width / self.zoom / 2, self.height / self.zoom / 2)

    def holds(self, point: Point, radius: float) -> bool:
        """Say whether a circle round a point of the map is wholly in the picture."""
        frame = self.frame
        is_within_sides = abs(point[0] - frame.x) + radius <= frame.across
        return is_within_sides and abs(point[1] - frame.y) + radius <= frame.down

    @property
    def style(self) -> str:
        """The CSS that moves the map under the picture."""
        x = self.width / 2 - self.middle[0] * self.zoom
        y = self.height / 2 - self.middle[1] * self.zoom
        return f"transform:translate({x:.1f}px,{y:.1f}px) scale({self.zoom:.3f})"
