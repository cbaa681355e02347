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
    worth = record.house.worth
    own = [plane for plane in record.planes if plane.seat == seat]
    fighters = sum([not plane.bombs for plane in own])
    bombing = sum(
        [worth(p.engines, "destroyed") * _BOMB_FACTOR[p.bombing] for p in own if p.bombing]
    )
    destroyed = damaged = driven_off = enemy_fighters = 0
    for enemy in record.planes:
        if enemy.seat == seat:
            continue
        enemy_fighters += not enemy.bombs
        if enemy.condition == "destroyed":
            destroyed += worth(enemy.engines, "destroyed")
        elif enemy.condition == "damaged":
            damaged += worth(enemy.engines, "damaged")
        elif record.flown and enemy.exit and not enemy.bombs:
            driven_off += worth(enemy.engines, "damaged")
    idle = record.flown and not any(plane.kills or plane.bombing for plane in own)
    return Score(
        fighters=-2 * fighters,
        destroyed=2 * destroyed,
        damaged=2 * damaged,
        bombing=2 * bombing if record.load == "full" else bombing,
        driven_off=2 * driven_off,
        outnumbered=-2 * max(0, enemy_fighters - fighters) if idle else 0,
    )


def half_points(record: MissionRecord) -> tuple[int, int]:
    return sum(score(record, 0)), sum(score(record, 1))


def totals(records: Sequence[MissionRecord]) -> tuple[int, int]:
    un, communist = (sum(sum(score(record, seat)) for record in records) for seat in (0, 1))
    return un, communist
