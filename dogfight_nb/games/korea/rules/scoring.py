"""Victory points (K13, K28), counted in halves so that they stay exact."""

from .state import MissionRecord, War

_BOMB_FACTOR = {"missed": 0, "hit": 1, "hit hard": 2}
_FOR = (
    *("Fighters brought", "Enemies destroyed", "Enemies damaged", "Bombing"),
    *("Enemies driven off", "Fewer fighters, and no kill"),
)


def _items(record: MissionRecord, seat: int) -> tuple[int, ...]:
    """What a side scored for each of those, in half points."""
    worth = record.house.worth
    fighters = destroyed = damaged = bombs = fled = enemy_fighters = 0
    fought = False
    for plane in record.planes:
        if plane.seat == seat:
            fighters += not plane.bombs
            fought = fought or bool(plane.kills or plane.bombing)
            if plane.bombing:
                bombs += worth(plane.engines, "destroyed") * _BOMB_FACTOR[plane.bombing]
            continue
        enemy_fighters += not plane.bombs
        if plane.condition == "destroyed":
            destroyed += worth(plane.engines, "destroyed")
        elif plane.condition == "damaged":
            damaged += worth(plane.engines, "damaged")
        elif plane.exit and not plane.bombs:
            fled += worth(plane.engines, "damaged")
    basic = -2 * fighters, 2 * destroyed, 2 * damaged, bombs * (2 if record.load == "full" else 1)
    if not record.flown:
        return basic
    return *basic, 2 * fled, 0 if fought else -2 * max(0, enemy_fighters - fighters)


def scores(record: MissionRecord) -> tuple[tuple[str, int, int], ...]:
    rows = zip(_FOR, _items(record, 0), _items(record, 1), strict=False)
    return tuple([row for row in rows if row[1] or row[2]])


def totals(war: War) -> tuple[int, int]:
    un, communist = (sum(record.half_points[seat] for record in war.ledger) for seat in (0, 1))
    return un, communist
