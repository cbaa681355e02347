"""The options and position of a game of ACES."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from dogfight_nb import BadOption
from dogfight_nb.kit import Number, Options, State, Switch

from .grid import Grid, grid_of

SIDES = ("Red", "Blue")
FORWARD = ("N", "S")  # the way to the other side's edge
Step = Literal["place", "choose", "fly", "face"]
HitOn = Annotated[int, Number("Lowest roll that hits", 2, 6)]


@dataclass(frozen=True)
class AcesOptions(Options):
    """What the players agree before a game. The annotations make the form under New."""

    width: Annotated[int, Number("Width of the sky", 3, 20)] = 6
    length: Annotated[int, Number("Length of the sky", 4, 30)] = 10
    planes: Annotated[int, Number("Planes a side", 1, 20)] = 3
    diagonals: Annotated[bool, Switch("Diagonals")] = True
    hit_on: HitOn = 4
    quiet_turns: Annotated[int, Number("Turns allowed without a shot (0: any)", 0, 10**6)] = 50

    def check(self) -> None:
        if self.length <= self.width:
            raise BadOption(
                f"The sky must be longer than it is wide. With a width of {self.width}, "
                f"give a length from {self.width + 1} to 30."
            )
        if self.planes > self.width:
            raise BadOption(
                f"{self.planes} planes do not fit on an edge of {self.width} squares. "
                f"Give 1 to {self.width} planes, or a greater width."
            )

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.width, self.length, self.diagonals)


class Plane(NamedTuple):
    """One plane. Its number, from 1 on each side, lets the board follow it as it flies."""

    seat: int
    number: int
    facing: str


@dataclass(slots=True, kw_only=True)
class Sky(State):
    """A position of ACES. `step` says which part of a turn the side to act has reached."""

    options: AcesOptions
    planes: dict[str, Plane] = field(default_factory=dict)  # by square
    deploying: bool = True
    step: Step = "place"
    active: str | None = None  # the square of the plane that is being placed or moved
    dice: tuple[int, ...] = ()
    quiet: int = 0  # turns since the last shot

    @property
    def distance(self) -> int:
        """How far a plane may fly or shoot this turn (A4)."""
        return sum(self.dice)

    def squares_of(self, seat: int) -> list[str]:
        """List the squares that hold a side's planes."""
        return [square for square, plane in self.planes.items() if plane.seat == seat]
