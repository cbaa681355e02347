"""Where a flight may set up (K7, K9, K11), and a good place to do so."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from . import hexes
from .hexes import LEVELS, NORTH, STEPS, Map, apart, area_of, contains, within
from .state import Mission, Plane, Spot

START_LEVEL = 6
ESCORT_REACH = 10
STAND_OFF = 8

# Each wingman's steps from the leader, as turns from the way he faces: a vee, then pairs.
_SLOTS = ((), (4,), (2,), (2, 2), (3,), (3, 4))


class Orders(NamedTuple):
    """What a flight's stage of the set-up allows."""

    rule: str
    words: str
    sectors: str = "ABCDEF"
    levels: Sequence[int] = LEVELS
    facings: Sequence[int] = range(6)
    stands_off: bool = False
    may_enter: bool = False


_AWAY = f"at least {STAND_OFF} away from every enemy"
BOMBERS = Orders(
    "K7", "in sector C at level 6, flying north (up the map)", "C", (START_LEVEL,), (NORTH,)
)
ESCORTS = Orders("K7", f"at most {ESCORT_REACH} away from a bomber")
INTERCEPTORS = Orders("K7", f"outside sector C, {_AWAY}", "ABDEF", stands_off=True)
SWEEP_STAGES = (
    BOMBERS._replace(rule="K11"),
    Orders("K11", f"in sector B, D or F, {_AWAY}", "BDF", stands_off=True),
    Orders("K11", f"flying north, {_AWAY}", facings=(NORTH,), stands_off=True),
    Orders("K11", f"anywhere {_AWAY}", stands_off=True, may_enter=True),
)


def _steps(facing: int, spacing: int) -> tuple[int, ...]:
    return tuple(spacing * sum(STEPS[(facing + turn) % 6] for turn in slot) for slot in _SLOTS)


FORMATIONS = {spacing: [_steps(facing, spacing) for facing in range(6)] for spacing in (1, 2)}


def formation(planes: int, facing: int, spacing: int) -> tuple[int, ...]:
    """The step from the leader to each plane."""
    return FORMATIONS[spacing][facing][:planes]


def stage_of(mission: Mission, index: int) -> int:
    """K7: bombers, escorts, interceptors. K11: those who failed, then passed, the jumped first."""
    flight = mission.flights[index]
    if mission.kind == "sweep":
        return 2 * flight.check.passed + (flight.seat == mission.first)
    return 0 if flight.bombs else 1 if flight.seat == mission.first else 2


def orders_for(mission: Mission, index: int) -> Orders:
    stages = SWEEP_STAGES if mission.kind == "sweep" else (BOMBERS, ESCORTS, INTERCEPTORS)
    return stages[stage_of(mission, index)]


def chief(mission: Mission) -> int:
    """K7: the flight of the most experienced bomber crew leads the raid."""
    raiders = [index for index, flight in enumerate(mission.flights) if flight.bombs]
    if len(raiders) == 1:
        return raiders[0]
    return max(raiders, key=lambda index: mission.leader(index).experience)


def _near(planes: Sequence[Plane], reach: int, level: int) -> int:
    """K15: distance is hexes plus levels."""
    area = 0
    for plane in planes:
        area |= within(reach - abs(plane.level - level), plane.hex)
    return area


def _taken(mission: Mission, but: int) -> int:
    return area_of(
        plane.hex
        for plane in mission.planes
        if plane.where == "flying" and plane.flight != but
        if not mission.flights[plane.flight].enters
    )


def _limits(mission: Mission, chart: Map, index: int, level: int) -> Iterator[tuple[int, str]]:
    """Each area that every plane of the flight must be in, and what to say if one is not."""
    orders, flight = orders_for(mission, index), mission.flights[index]
    yield chart.whole, "Part of the flight would be off the map"
    yield chart.area(orders.sectors), "Part of the flight would be in the wrong sector"
    yield chart.whole ^ _taken(mission, index), "Another plane is in the way"
    if orders.stands_off:
        enemies = mission.flying(1 - flight.seat)
        too_close = chart.whole & _near(enemies, STAND_OFF - 1, level)
        yield chart.whole ^ too_close, "That is too close to the enemy"
    elif orders is ESCORTS:
        yield _near(mission.bombers(), ESCORT_REACH, level), "That is too far from the bombers"
    elif flight.bombs and index != chief(mission):
        ahead = mission.leader(chief(mission)).hex
        yield chart.behind(ahead), "The lead bomber must be at least a hex farther forward"


def _fitting(area: int, steps: Sequence[int]) -> int:
    """Where the leader can be, for the whole formation to be in an area."""
    fits = area
    for step in steps[1:]:
        fits &= area >> step if step > 0 else area << -step
    return fits


def legal_area(
    mission: Mission, chart: Map, index: int, facing: int, level: int, spacing: int = 1
) -> int:
    """The hexes on which the leader may be placed."""
    orders = orders_for(mission, index)
    if facing not in orders.facings or level not in orders.levels:
        return 0
    area = chart.whole
    for limit, _ in _limits(mission, chart, index, level):
        area &= limit
    return _fitting(area, formation(len(mission.sections[index]), facing, spacing))


def _finds_no_hex(mission: Mission, chart: Map, index: int) -> bool:
    orders = orders_for(mission, index)
    return not any(
        legal_area(mission, chart, index, facing, level)
        for level in orders.levels
        for facing in orders.facings
    )


def entry_area(mission: Mission, chart: Map, index: int, facing: int, level: int) -> int:
    """K9, K11: the hexes at which the flight may enter on turn 1."""
    orders = orders_for(mission, index)
    if facing not in orders.facings or level not in orders.levels:
        return 0
    clear = ~_near(mission.flying(1 - mission.flights[index].seat), STAND_OFF - 1, level)
    edge = chart.whole if level in (LEVELS[0], LEVELS[-1]) else chart.rim
    if orders.may_enter and edge & clear:
        return edge & clear
    if not _finds_no_hex(mission, chart, index):
        return 0
    rim = chart.rim & chart.area(orders.sectors)
    return rim & clear or rim


def objection(mission: Mission, chart: Map, index: int, spot: Spot) -> str | None:
    orders = orders_for(mission, index)
    advice = f"This flight sets up {orders.words} ({orders.rule})."
    if spot.facing not in orders.facings or spot.level not in orders.levels:
        return advice
    if spot.hex not in chart.sector:
        return f"The map runs from 0101 to {chart.columns}{chart.rows} (K15)."
    if spot.enters:
        if contains(entry_area(mission, chart, index, spot.facing, spot.level), spot.hex):
            return None
        if orders.may_enter:
            return f"Enter at an edge of the map, or at level 1 or 12, {_AWAY} (K11)."
        return f"There is room on the table. {advice}"
    steps = formation(len(mission.sections[index]), spot.facing, spot.spacing)
    for limit, complaint in _limits(mission, chart, index, spot.level):
        if not contains(_fitting(limit & chart.whole, steps), spot.hex):
            return f"{complaint}. {advice}"
    return None


def put(mission: Mission, index: int, spot: Spot) -> None:
    flight, planes = mission.flights[index], mission.members(index)
    flight.spacing, flight.enters = spot.spacing, spot.enters
    for plane, step in zip(planes, formation(len(planes), spot.facing, spot.spacing), strict=True):
        plane.where, plane.facing, plane.level = "flying", spot.facing, spot.level
        plane.hex = spot.hex if spot.enters else spot.hex + step


def spot_of(mission: Mission, index: int) -> Spot:
    flight, leader = mission.flights[index], mission.leader(index)
    return Spot(leader.hex, leader.facing, leader.level, flight.spacing, flight.enters)


def shifted(mission: Mission, chart: Map, index: int, way: int, steps: int) -> Spot:
    """K8, K9: a flight moved in a straight line. If a plane leaves the table, it enters there."""
    spot, places = spot_of(mission, index), [plane.hex for plane in mission.members(index)]
    for _ in range(steps):
        for place in places:
            if place + STEPS[way] not in chart.sector:
                return spot._replace(hex=place, facing=hexes.clockwise(way, 3), enters=True)
        places = [place + STEPS[way] for place in places]
    return spot._replace(hex=places[0])


def dropped_back(mission: Mission, chart: Map, index: int, steps: int) -> Spot:
    """K8: move a flight south, and on past any plane on which it would land."""
    spot = shifted(mission, chart, index, hexes.SOUTH, steps)
    if spot.enters or mission.revision < 3:
        return spot
    offsets = formation(len(mission.sections[index]), spot.facing, spot.spacing)
    if _taken(mission, index) & area_of(spot.hex + offset for offset in offsets):
        return dropped_back(mission, chart, index, steps + 1)
    return spot


def pushed_back(mission: Mission, chart: Map, index: int, steps: int, level: int) -> Spot:
    """K9: straight back, whichever way ends farthest off and farther from every enemy."""
    leader = mission.leader(index)
    enemies = mission.flying(1 - leader.seat)
    gaps = [(enemy.hex, apart(leader.hex, enemy.hex)) for enemy in enemies]
    best, farthest = None, 0
    for way in range(6):
        end = leader.hex + steps * STEPS[way]
        if any(apart(end, place) <= gap for place, gap in gaps):
            continue
        if (gap := min([apart(end, place) for place, _ in gaps])) <= farthest:
            continue
        spot = shifted(mission, chart, index, way, steps)._replace(level=level)
        if _may_end_at(mission, chart, index, spot):
            best, farthest = spot, gap
    if best:
        return best
    rim = chart.rim & chart.area(INTERCEPTORS.sectors)
    entry = hexes.nearest(rim & ~_near(enemies, STAND_OFF - 1, level) or rim, leader.hex)
    return Spot(entry, hexes.towards(entry, chart.centre), level, enters=True)


def _may_end_at(mission: Mission, chart: Map, index: int, spot: Spot) -> bool:
    if not spot.enters:
        return objection(mission, chart, index, spot) is None
    return all(contains(limit, spot.hex) for limit, _ in _limits(mission, chart, index, spot.level))


def suggestion(mission: Mission, chart: Map, index: int) -> Spot:
    """ "Place for me": the legal spot nearest to where a sensible player would go."""
    orders = orders_for(mission, index)
    goal, facing, level = _ideal(mission, chart, index)
    facings, heights = _closest_first(orders, facing, level)
    for height in heights:
        for way in facings:
            if area := legal_area(mission, chart, index, way, height):
                return Spot(hexes.nearest(area, goal), way, height)
    height = level if level in orders.levels else orders.levels[0]
    entry = hexes.nearest(entry_area(mission, chart, index, facings[0], height), goal)
    return Spot(entry, facings[0], height, enters=True)


@cache
def _closest_first(orders: Orders, facing: int, level: int) -> tuple[list[int], list[int]]:
    facings = sorted(orders.facings, key=lambda each: each != facing)
    return facings, sorted(orders.levels, key=lambda each: abs(each - level))


def _ideal(mission: Mission, chart: Map, index: int) -> tuple[int, int, int]:
    """A hex, a facing and a level, which may not be legal."""
    flight = mission.flights[index]
    friends = 0
    for other, each in enumerate(mission.flights):
        if each.bombs == flight.bombs and each.aircraft.seat == flight.aircraft.seat:
            friends += mission.leader(other).where == "flying"
    # Later flights line up abreast, to the right and left in turn.
    abreast = (friends + 1) // 2 * (1 if friends % 2 else -1) * 2 * (STEPS[1] + STEPS[2])
    if flight.bombs:
        return chart.centre + abreast - (friends + 1) // 2 * 2 * STEPS[NORTH], NORTH, START_LEVEL
    if mission.kind == "bombing" and flight.seat == mission.first:
        ahead = mission.leader(chief(mission)).hex
        return chart.clamp(ahead + abreast + 3 * STEPS[NORTH]), NORTH, START_LEVEL + 1
    if not (enemies := mission.flying(1 - flight.seat)):
        return chart.clamp(chart.centre + abreast - 3 * STEPS[NORTH]), NORTH, START_LEVEL
    prey = enemies[0]
    variety = (sum([plane.experience for plane in mission.planes]) + friends) % 3 - 1
    orders = orders_for(mission, index)
    if len(orders.facings) == 1:
        bearing = hexes.SOUTH
    else:  # Head for the enemy's tail if this stage allows it, and otherwise meet him.
        bearing = prey.facing + variety + 3 * orders.may_enter
    goal = chart.clamp(prey.hex + (STAND_OFF + 2) * STEPS[bearing % 6])
    return goal, hexes.towards(goal, prey.hex), min(prey.level + 1, LEVELS[-1])
