"""Set positions of ACES."""

from dataclasses import replace
from typing import Any

from dogfight_nb.games.aces.rules.state import AcesOptions, Plane, Sky

_SMALL = AcesOptions(width=6, length=8)


def position(red: str, blue: str, dice: tuple[int, ...] = (), **fields: Any) -> Sky:
    """Red to play. A side is written like "c1 N, d2 NE". Without dice, planes are being placed."""
    planes = {
        square: Plane(seat, number, facing)
        for seat, side in enumerate((red, blue))
        for number, (square, facing) in enumerate(map(str.split, side.split(",")), 1)
    }
    sky = Sky(options=_SMALL, to_act=(0,), planes=planes, dice=dice, deploying=not dice)
    return replace(sky, step="choose" if dice else "place", **fields)
