"""What a seat sees of ACES. Nothing is hidden, so a view holds the whole position."""

from typing import TypedDict, cast

from dogfight_nb.kit import View

from .state import AcesOptions, Plane, Sky, Step


class PlaneView(TypedDict):
    seat: int
    square: str
    facing: str


class AcesView(TypedDict):
    planes: list[PlaneView]
    numbers: dict[str, int]  # by square
    deploying: bool
    step: Step
    active: str | None
    dice: list[int]
    roll: int | None
    quiet: int


def view_of(sky: Sky) -> AcesView:
    planes = sky.planes.items()
    return AcesView(
        planes=[PlaneView(seat=each.seat, square=at, facing=each.facing) for at, each in planes],
        numbers={square: plane.number for square, plane in planes},
        deploying=sky.deploying,
        step=sky.step,
        active=sky.active,
        dice=list(sky.dice),
        roll=sky.distance or None,
        quiet=sky.quiet,
    )


def sky_from(view: View) -> Sky:
    seen = cast(AcesView, view)
    return Sky(
        options=AcesOptions(**view["options"]),
        to_act=tuple(view["to_act"]),
        planes={
            each["square"]: Plane(each["seat"], seen["numbers"][each["square"]], each["facing"])
            for each in seen["planes"]
        },
        deploying=seen["deploying"],
        step=seen["step"],
        active=seen["active"],
        dice=tuple(seen["dice"]),
        quiet=seen["quiet"],
    )
