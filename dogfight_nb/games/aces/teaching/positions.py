"""Set positions of ACES."""

from dataclasses import replace
from typing import Any

from dogfight_nb.games.aces.rules.state import AcesOptions, Plane, Sky

_SMALL = AcesOptions(width=6, length=8)


def position(red: str, blue: str, dice: tuple[int, ...] = (), **fields: Any) -> Sky:
    """Set up a position with Red to play.

    Args:
        red: Red's planes, written like "c1 N, d2 NE".
        blue: Blue's planes.
        dice: The turn's two dice. Without them, planes are still being placed.
        **fields: Any other fields of `Sky`.
    """
    planes = {}
    for seat, side in enumerate((red, blue)):
        for number, plane in enumerate(side.split(","), 1):
            square, facing = plane.split()
            planes[square] = Plane(seat, number, facing)
    sky = Sky(options=_SMALL, to_act=(0,), planes=planes, dice=dice, deploying=not dice)
    return replace(sky, step="choose" if dice else "place", **fields)
