"""What a seat sees of ACES. Nothing is hidden, so a view holds the whole position."""

from typing import TypedDict, cast

from dogfight_nb.kit import View

from .state import AcesOptions, Plane, Sky, Step


class PlaneView(TypedDict):
    """One plane in a view."""

    seat: int
    square: str
    facing: str


class AcesView(TypedDict):
    """The keys that ACES adds to every game's view."""

    planes: list[PlaneView]
    numbers: dict[str, int]  # by square
    deploying: bool
    step: Step
    active: str | None
    dice: list[int]
    roll: int | None
    quiet: int


def view_of(sky: Sky) -> AcesView:
    """Write a position as plain data."""
    planes = sky.planes.items()
    return AcesView(
        planes=[
            PlaneView(seat=plane.seat, square=square, facing=plane.facing)
            for square, plane in planes
        ],
        numbers={square: plane.number for square, plane in planes},
        deploying=sky.deploying,
        step=sky.step,
        active=sky.active,
        dice=list(sky.dice),
        roll=sky.distance or None,
        quiet=sky.quiet,
    )


def sky_from(view: View) -> Sky:
    """Read a position back from a view, so that the board can ask the rules about it."""
    seen = cast(AcesView, view)
    planes = {}
    for plane in seen["planes"]:
        square = plane["square"]
        planes[square] = Plane(plane["seat"], seen["numbers"][square], plane["facing"])
    return Sky(
        options=AcesOptions(**view["options"]),
        to_act=tuple(view["to_act"]),
        planes=planes,
        deploying=seen["deploying"],
        step=seen["step"],
        active=seen["active"],
        dice=tuple(seen["dice"]),
        quiet=seen["quiet"],
    )
