"""Victory points (K13, K28), counted in halves so that they stay exact."""

from collections.abc import Sequence
from typing import NamedTuple

from .state import MissionRecord

_BOMB_FACTOR = {"missed": 0, "hit": 1, "hit hard": 2}


class Score(NamedTuple):
    """One side's half points from one mission."""

    fighters: int
    destroyed: int
    damaged: int
    bombing: int
    driven_off: int
    outnumbered: int


def score(record: MissionRecord, seat: int) -> Score:
    """Score a finished mission for one seat."""
    worth = record.house.worth
    fighters = enemy_fighters = destroyed = damaged = driven_off = bombing = 0
    idle = record.flown  # K28: in the house dogfight, the side has no kill and dropped no bomb.
    for plane in record.planes:
        if plane.seat == seat:
            fighters += not plane.bombs
            if plane.bombing:
                bombing += worth[plane.engines, "destroyed"] * _BOMB_FACTOR[plane.bombing]
            if plane.kills or plane.bombing:
                idle = False
            continue
        enemy_fighters += not plane.bombs
        if plane.condition == "destroyed":
            destroyed += worth[plane.engines, "destroyed"]
        elif plane.condition == "damaged":
            damaged += worth[plane.engines, "damaged"]
        elif record.flown and plane.exit and not plane.bombs:
            driven_off += worth[plane.engines, "damaged"]
    return Score(
        fighters=-2 * fighters,
        destroyed=2 * destroyed,
        damaged=2 * damaged,
        bombing=2 * bombing if record.load == "full" else bombing,
        driven_off=2 * driven_off,
        outnumbered=-2 * max(0, enemy_fighters - fighters) if idle else 0,
    )


def half_points(record: MissionRecord) -> tuple[int, int]:
    """Give each seat's half points from one mission."""
    return sum(score(record, 0)), sum(score(record, 1))


def totals(records: Sequence[MissionRecord]) -> tuple[int, int]:
    """Give each seat's half points from all of the missions."""
    un, communist = (sum(sum(score(record, seat)) for record in records) for seat in (0, 1))
    return un, communist
