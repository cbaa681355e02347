"""How planes move and aim in the house dogfight (K22 to K24). No dice are rolled here."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from . import hexes
from .hexes import LEVELS, STEPS
from .house import House
from .placement import formation
from .state import Flight, Mission, Plane

# Hex sides turned, clockwise.
MANOEUVRES = {
    "straight": 0,
    "slow": 0,
    "left": -1,
    "right": 1,
    "hard-left": -2,
    "hard-right": 2,
    "reverse": 3,
}
HEIGHTS = {"level": 0, "climb": 1, "dive": -1}
STEADY = "straight level"
GUNNER_RANGE = 2

_BURDEN = {"": 0, "half": 1, "full": 2}


def burden(mission: Mission, flight: Flight) -> int:
    """K10: after a tardy interception the bombers fly light."""
    return _BURDEN[mission.load] if flight.bombs and not mission.tardy else 0


def speed(mission: Mission, flight: Flight) -> int:
    """K22: a full load costs a hex every turn, and a half load on odd turns."""
    return flight.aircraft.speed - (burden(mission, flight) + mission.turn % 2) // 2


@cache
def _plots(turning: int, may_climb: bool) -> tuple[str, ...]:
    return tuple(
        f"{manoeuvre} {height}"
        for height in HEIGHTS
        if may_climb or height != "climb"
        for manoeuvre, sides in MANOEUVRES.items()
        if abs(sides) <= turning
    )


def plots(mission: Mission, leader: Plane) -> tuple[str, ...]:
    """K22: each step of load costs a step of turning, and nobody reverses twice running."""
    flight = mission.flights[leader.flight]
    turning = flight.aircraft.turning - burden(mission, flight)
    if leader.manoeuvre == "reverse":
        turning = min(turning, 2)
    return _plots(turning, leader.level < LEVELS[-1])


class Route(NamedTuple):
    steps: tuple[int, ...]  # from the start, to each hex passed
    facing: int
    climb: int
    manoeuvre: str


@cache
def route(plot: str, facing: int, pace: int) -> Route:
    """K22: a climb costs a hex and a dive gains one. Turns are spread along the way."""
    manoeuvre, height = plot.split()
    sides, climb = MANOEUVRES[manoeuvre], HEIGHTS[height]
    length = max(1, pace - climb - (2 if manoeuvre in ("slow", "reverse") else abs(sides) // 2))
    if manoeuvre == "reverse":
        headings = [facing] * ((length + 1) // 2)
    else:
        way = 1 if sides > 0 else -1
        headings = [facing + way * ((abs(sides) + 1) * step // length) for step in range(length)]
    steps = tuple(accumulate(STEPS[heading % 6] for heading in headings))
    return Route(steps, (facing + sides) % 6, climb, manoeuvre)


def fly(mission: Mission, house: House, planes: Sequence[Plane], plot: str) -> bool:
    """K21: wingmen keep their places beside the leader. False if the section leaves the fight."""
    leader, on_map = planes[0], house.map.sector
    flight = mission.flights[leader.flight]
    steps, facing, climb, manoeuvre = route(plot, leader.facing, speed(mission, flight))
    start, level = leader.hex, leader.level + climb
    end = start + steps[-1]
    leader.trail = (start, *[start + step for step in steps])
    for plane, step in zip(planes, formation(len(planes), facing, flight.spacing), strict=True):
        plane.hex = end + step if end + step in on_map else end
        plane.facing, plane.level, plane.manoeuvre = facing, level, manoeuvre
    return end in on_map and level in LEVELS


@cache
def _field_of_fire(facing: int, reach: int) -> dict[int, int]:
    """K23: the hexes within 60 degrees of the nose, with their distances."""
    middle = hexes.hex_at(20, 15)
    return {
        step: radius
        for radius in range(1, reach + 1)
        for step in hexes.ring(radius)
        if hexes.alignment(middle, facing, middle + step) > 0.49
    }


_ALL_ROUND = {step: radius for radius in range(GUNNER_RANGE + 1) for step in hexes.ring(radius)}


def field_of_fire(flight: Flight, facing: int, house: House) -> tuple[dict[int, int], int]:
    """K23: the steps to the hexes that a plane covers, and its greatest range."""
    if flight.aircraft.role == "bomber":
        return _ALL_ROUND, GUNNER_RANGE
    return _field_of_fire(facing, house.gun_range), house.gun_range


class Shot(NamedTuple):
    shooter: Plane
    target: Plane
    range: int
    bonus: int
    reasons: tuple[tuple[str, int], ...]


def _reasons(
    mission: Mission, house: House, shooter: Plane, target: Plane, distance: int
) -> Iterator[tuple[str, int]]:
    """K24: all that is added to the dice."""
    mine = mission.flights[shooter.flight].aircraft
    theirs = mission.flights[target.flight].aircraft
    yield shooter.skill, house.bonus[shooter.skill]
    yield f"range {distance}", 2 - max(distance, 1)
    if mine.role == "bomber":
        yield "gunner", -1
    else:
        angle = (target.facing - shooter.facing) % 6
        yield ("on the tail", 2) if angle == 0 else ("from behind", int(angle in (1, 5)))
        yield "head-on", -(angle == 3)
        yield "from above", int(shooter.level > target.level)
        yield "just reversed", -(shooter.manoeuvre == "reverse")
    if theirs.role != "bomber" and mine.role != "bomber":
        yield ("jet on propeller" if mine.jet else "propeller on jet"), mine.jet - theirs.jet
    yield "damaged", -(shooter.condition == "damaged")


def shots(
    mission: Mission, house: House, shooters: Sequence[Plane], targets: Sequence[Plane]
) -> list[Shot]:
    """K23: each plane that can takes its best shot, and between equals a damaged target."""
    taken = []
    for shooter in shooters:
        covered, reach = field_of_fire(mission.flights[shooter.flight], shooter.facing, house)
        best, best_rank, origin = None, (-99, False), shooter.hex
        for target in targets:
            if target.hex - origin not in covered:
                continue
            distance = covered[target.hex - origin] + abs(target.level - shooter.level)
            if distance > reach:
                continue
            reasons = tuple(r for r in _reasons(mission, house, shooter, target, distance) if r[1])
            bonus = sum([amount for _, amount in reasons])
            if (rank := (bonus, target.condition == "damaged")) > best_rank:
                best, best_rank = Shot(shooter, target, distance, bonus, reasons), rank
        if best:
            taken.append(best)
    return taken
