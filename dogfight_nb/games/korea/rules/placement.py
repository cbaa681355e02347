"""Where a flight may set up (K7, K9, K11), and a good place to do so."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from . import hexes
from .hexes import LEVELS, NORTH, STEPS, Map, area_of, contains, distance, within
from .state import Mission, Plane, Spot

START_LEVEL = 6
ESCORT_REACH = 10
STAND_OFF = 8

# Each wingman's steps from the leader, as turns from the way he faces: a vee, then pairs.
_SLOTS = ((), (4,), (2,), (2, 2), (3,), (3, 4))


class SetUpRules(NamedTuple):
    """What a flight's stage of the set-up allows."""

    rule: str
    words: str
    sectors: str = "ABCDEF"
    levels: Sequence[int] = LEVELS
    facings: Sequence[int] = range(6)
    stands_off: bool = False
    may_enter: bool = False


_AWAY = f"at least {STAND_OFF} away from every enemy"
BOMBERS = SetUpRules(
    "K7", "in sector C at level 6, flying north (up the map)", "C", (START_LEVEL,), (NORTH,)
)
ESCORTS = SetUpRules("K7", f"at most {ESCORT_REACH} away from a bomber")
INTERCEPTORS = SetUpRules("K7", f"outside sector C, {_AWAY}", "ABDEF", stands_off=True)
SWEEP_STAGES = (
    BOMBERS._replace(rule="K11"),
    SetUpRules("K11", f"in sector B, D or F, {_AWAY}", "BDF", stands_off=True),
    SetUpRules("K11", f"flying north, {_AWAY}", facings=(NORTH,), stands_off=True),
    SetUpRules("K11", f"anywhere {_AWAY}", stands_off=True, may_enter=True),
)


def _steps(facing: int, spacing: int) -> tuple[int, ...]:
    return tuple(spacing * sum(STEPS[(facing + turn) % 6] for turn in slot) for slot in _SLOTS)


FORMATIONS = {spacing: [_steps(facing, spacing) for facing in range(6)] for spacing in (1, 2)}


def formation(planes: int, facing: int, spacing: int) -> tuple[int, ...]:
    """The step from the leader to each plane."""
    return FORMATIONS[spacing][facing][:planes]


def stage_of(mission: Mission, index: int) -> int:
    """Give a flight's place in the order of setting up.

    K7: bombers go first, then escorts, then interceptors. K11: flights that failed their check go
    before those that passed, and the jumped side goes first.
    """
    flight = mission.flights[index]
    if mission.kind == "sweep":
        return 2 * flight.check.passed + (flight.seat == mission.first)
    if flight.bombs:
        return 0
    return 1 if flight.seat == mission.first else 2


def set_up_rules(mission: Mission, index: int) -> SetUpRules:
    """Give the limits on where a flight may start."""
    stages = SWEEP_STAGES if mission.kind == "sweep" else (BOMBERS, ESCORTS, INTERCEPTORS)
    return stages[stage_of(mission, index)]


def lead_flight(mission: Mission) -> int:
    """K7: find the flight that leads the raid, which has the most experienced bomber crew."""
    raiders = [index for index, flight in enumerate(mission.flights) if flight.bombs]
    if len(raiders) == 1:
        return raiders[0]
    return max(raiders, key=lambda index: mission.leader(index).experience)


def _near(planes: Sequence[Plane], reach: int, level: int) -> int:
    """Give the area within reach of any of some planes. Distance is hexes plus levels (K15)."""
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
    """List each area that the whole flight must be in, with the refusal if it is not."""
    rules = set_up_rules(mission, index)
    flight = mission.flights[index]
    yield chart.whole, "Part of the flight would be off the map"
    yield chart.area(rules.sectors), "Part of the flight would be in the wrong sector"
    yield chart.whole ^ _taken(mission, index), "Another plane is in the way"
    if rules.stands_off:
        enemies = mission.flying(1 - flight.seat)
        too_close = chart.whole & _near(enemies, STAND_OFF - 1, level)
        yield chart.whole ^ too_close, "That is too close to the enemy"
    elif rules is ESCORTS:
        yield _near(mission.bombers(), ESCORT_REACH, level), "That is too far from the bombers"
    elif flight.bombs and index != lead_flight(mission):
        ahead = mission.leader(lead_flight(mission)).hex
        yield chart.behind(ahead), "The lead bomber must be at least a hex farther forward"


def _fitting(area: int, steps: Sequence[int]) -> int:
    """Find where the leader can be, so that the whole formation is inside an area."""
    fits = area
    for step in steps[1:]:
        fits &= area >> step if step > 0 else area << -step
    return fits


def legal_area(
    mission: Mission, chart: Map, index: int, facing: int, level: int, spacing: int = 1
) -> int:
    """The hexes on which the leader may be placed."""
    rules = set_up_rules(mission, index)
    if facing not in rules.facings or level not in rules.levels:
        return 0
    area = chart.whole
    for limit, _ in _limits(mission, chart, index, level):
        area &= limit
    return _fitting(area, formation(len(mission.sections[index]), facing, spacing))


def _finds_no_hex(mission: Mission, chart: Map, index: int) -> bool:
    rules = set_up_rules(mission, index)
    return not any(
        legal_area(mission, chart, index, facing, level)
        for level in rules.levels
        for facing in rules.facings
    )


def entry_area(mission: Mission, chart: Map, index: int, facing: int, level: int) -> int:
    """K9, K11: the hexes at which the flight may enter on turn 1."""
    rules = set_up_rules(mission, index)
    if facing not in rules.facings or level not in rules.levels:
        return 0
    clear = ~_near(mission.flying(1 - mission.flights[index].seat), STAND_OFF - 1, level)
    edge = chart.whole if level in (LEVELS[0], LEVELS[-1]) else chart.rim
    if rules.may_enter and edge & clear:
        return edge & clear
    if not _finds_no_hex(mission, chart, index):
        return 0
    rim = chart.rim & chart.area(rules.sectors)
    return rim & clear or rim


def objection(mission: Mission, chart: Map, index: int, spot: Spot) -> str | None:
    """Say why a flight may not start at a spot, or return None if it may."""
    rules = set_up_rules(mission, index)
    advice = f"This flight sets up {rules.words} ({rules.rule})."
    if spot.facing not in rules.facings or spot.level not in rules.levels:
        return advice
    if spot.hex not in chart.sector:
        return f"The map runs from 0101 to {chart.columns}{chart.rows} (K15)."
    if spot.enters:
        if contains(entry_area(mission, chart, index, spot.facing, spot.level), spot.hex):
            return None
        if rules.may_enter:
            return f"Enter at an edge of the map, or at level 1 or 12, {_AWAY} (K11)."
        return f"There is room on the table. {advice}"
    steps = formation(len(mission.sections[index]), spot.facing, spot.spacing)
    for limit, complaint in _limits(mission, chart, index, spot.level):
        if not contains(_fitting(limit & chart.whole, steps), spot.hex):
            return f"{complaint}. {advice}"
    return None


def put(mission: Mission, index: int, spot: Spot) -> None:
    """Place a flight's planes in formation, without checking the spot."""
    flight = mission.flights[index]
    planes = mission.members(index)
    flight.spacing = spot.spacing
    flight.enters = spot.enters
    for plane, step in zip(planes, formation(len(planes), spot.facing, spot.spacing), strict=True):
        plane.where = "flying"
        plane.facing = spot.facing
        plane.level = spot.level
        plane.hex = spot.hex if spot.enters else spot.hex + step


def spot_of(mission: Mission, index: int) -> Spot:
    """Give the spot that a flight is at now."""
    flight = mission.flights[index]
    leader = mission.leader(index)
    return Spot(leader.hex, leader.facing, leader.level, flight.spacing, flight.enters)


def shifted(mission: Mission, chart: Map, index: int, way: int, steps: int) -> Spot:
    """K8, K9: a flight moved in a straight line. If a plane leaves the table, it enters there."""
    spot = spot_of(mission, index)
    places = [plane.hex for plane in mission.members(index)]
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
    """K9: move a flight in a straight line that ends farther from every enemy.

    It takes the line that ends farthest off. If there is none, it enters at the edge instead.
    """
    leader = mission.leader(index)
    enemies = mission.flying(1 - leader.seat)
    gaps = [(enemy.hex, distance(leader.hex, enemy.hex)) for enemy in enemies]
    best = None
    farthest = 0
    for way in range(6):
        end = leader.hex + steps * STEPS[way]
        if any(distance(end, place) <= gap for place, gap in gaps):
            continue
        if (gap := min([distance(end, place) for place, _ in gaps])) <= farthest:
            continue
        spot = shifted(mission, chart, index, way, steps)._replace(level=level)
        if _may_end_at(mission, chart, index, spot):
            best = spot
            farthest = gap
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
    """Choose the legal spot that is nearest to where a sensible player would go."""
    rules = set_up_rules(mission, index)
    goal, facing, level = _ideal(mission, chart, index)
    facings, heights = _closest_first(rules, facing, level)
    for height in heights:
        for way in facings:
            if area := legal_area(mission, chart, index, way, height):
                return Spot(hexes.nearest(area, goal), way, height)
    height = level if level in rules.levels else rules.levels[0]
    entry = hexes.nearest(entry_area(mission, chart, index, facings[0], height), goal)
    return Spot(entry, facings[0], height, enters=True)


@cache
def _closest_first(rules: SetUpRules, facing: int, level: int) -> tuple[list[int], list[int]]:
    facings = sorted(rules.facings, key=lambda option: option != facing)
    return facings, sorted(rules.levels, key=lambda option: abs(option - level))


def _ideal(mission: Mission, chart: Map, index: int) -> tuple[int, int, int]:
    """Choose the hex, facing and level that a sensible player would want, legal or not."""
    flight = mission.flights[index]
    friends = 0
    for other, other_flight in enumerate(mission.flights):
        if (
            other_flight.bombs == flight.bombs
            and other_flight.aircraft.seat == flight.aircraft.seat
        ):
            friends += mission.leader(other).where == "flying"
    # Later flights line up abreast, to the right and left in turn.
    rank = (friends + 1) // 2
    four_columns_east = 2 * (STEPS[1] + STEPS[2])
    abreast = (rank if friends % 2 else -rank) * four_columns_east
    if flight.bombs:
        return chart.centre + abreast - 2 * rank * STEPS[NORTH], NORTH, START_LEVEL
    if mission.kind == "bombing" and flight.seat == mission.first:
        ahead = mission.leader(lead_flight(mission)).hex
        return chart.clamp(ahead + abreast + 3 * STEPS[NORTH]), NORTH, START_LEVEL + 1
    if not (enemies := mission.flying(1 - flight.seat)):
        return chart.clamp(chart.centre + abreast - 3 * STEPS[NORTH]), NORTH, START_LEVEL
    prey = enemies[0]
    # This is -1, 0 or 1. It varies the approach from mission to mission without using a die.
    variety = (sum([plane.experience for plane in mission.planes]) + friends) % 3 - 1
    rules = set_up_rules(mission, index)
    if len(rules.facings) == 1:
        bearing = hexes.SOUTH
    else:  # Head for the enemy's tail if this stage allows it, and otherwise meet him.
        bearing = prey.facing + variety + (3 if rules.may_enter else 0)
    goal = chart.clamp(prey.hex + (STAND_OFF + 2) * STEPS[bearing % 6])
    return goal, hexes.towards(goal, prey.hex), min(prey.level + 1, LEVELS[-1])
