"""What a seat sees of Dogfight Circuit."""

from collections.abc import Mapping
from typing import Any, TypedDict

from .state import Space


class CircuitView(TypedDict):
    """`hand` and `chosen` are the viewer's own. The other lists have an entry for each seat."""

    round: int
    spaces: list[Space]
    damage: list[int]
    hand: list[str]
    chosen: str | None
    ready: list[bool]
    hand_sizes: list[int]
    pile_sizes: list[int]
    discards: list[list[str]]
    last: list[str | None]


def view_of(masked: Mapping[str, Any], seat: int | None) -> CircuitView:
    """Arrange the kit's view under Circuit's own keys. The secrets in it are already masked."""
    pilots = masked["pilots"]
    return CircuitView(
        round=masked["round"],
        spaces=[pilot["space"] for pilot in pilots],
        damage=[pilot["damage"] for pilot in pilots],
        hand=[] if seat is None else masked["hands"][seat],
        chosen=None if seat is None else masked["sealed"][seat],
        ready=[choice is not None for choice in masked["sealed"]],
        hand_sizes=[len(hand) for hand in masked["hands"]],
        pile_sizes=[len(pile) for pile in masked["piles"]],
        discards=[pilot["discards"] for pilot in pilots],
        last=[pilot["last"] for pilot in pilots],
    )
