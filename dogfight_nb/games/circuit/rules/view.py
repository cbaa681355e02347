"""What a seat sees of Dogfight Circuit."""

from typing import TypedDict

from .state import Race, Space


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


def view_of(race: Race, seat: int | None) -> CircuitView:
    pilots = race.pilots
    me = None if seat is None else pilots[seat]
    return CircuitView(
        round=race.round,
        spaces=[pilot.space for pilot in pilots],
        damage=[pilot.damage for pilot in pilots],
        hand=[*map(str, me.hand)] if me else [],
        chosen=str(me.chosen) if me and me.chosen else None,
        ready=[pilot.chosen is not None for pilot in pilots],
        hand_sizes=[len(pilot.hand) for pilot in pilots],
        pile_sizes=[len(pilot.pile) for pilot in pilots],
        discards=[[*map(str, pilot.discards)] for pilot in pilots],
        last=[str(pilot.last) if pilot.last else None for pilot in pilots],
    )
