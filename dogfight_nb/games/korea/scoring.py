"""Victory points (K13, K28), counted in halves so that they stay exact."""

from collections.abc import Iterator

from .state import MissionRecord, War

_BOMB_FACTOR = {"": 0, "missed": 0, "hit": 1, "hit hard": 2}


def _items(record: MissionRecord, seat: int) -> Iterator[tuple[str, int]]:
    """What a side scored for, in half points."""
    house = record.house
    own = [plane for plane in record.planes if plane.seat == seat]
    enemy = [plane for plane in record.planes if plane.seat != seat]
    fighters = sum(not plane.bombs for plane in own)
    yield "Fighters brought", -2 * fighters
    for condition in ("destroyed", "damaged"):
        struck = (plane for plane in enemy if plane.condition == condition)
        yield f"Enemies {condition}", 2 * sum(house.worth(p.engines, condition) for p in struck)
    bombs = sum(house.worth(p.engines, "destroyed") * _BOMB_FACTOR[p.bombing] for p in own)
    yield "Bombing", bombs * (2 if record.load == "full" else 1)
    if not record.flown:
        return
    fled = (p for p in enemy if p.exit and not p.bombs and p.condition == "unharmed")
    yield "Enemies driven off", 2 * sum(house.worth(plane.engines, "damaged") for plane in fled)
    fought = any(plane.kills or plane.bombing for plane in own)
    saved = max(0, sum(not plane.bombs for plane in enemy) - fighters)
    yield "Fewer fighters, and no kill", 0 if fought else -2 * saved


def scores(record: MissionRecord) -> tuple[tuple[str, int, int], ...]:
    both = zip(_items(record, 0), _items(record, 1), strict=True)
    return tuple((what, un, other) for (what, un), (_, other) in both if un or other)


def totals(war: War) -> tuple[int, int]:
    un, communist = (sum(record.half_points[seat] for record in war.ledger) for seat in (0, 1))
    return un, communist
