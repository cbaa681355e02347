"""How planes move and aim in the house dogfight (K22 to K24). No dice are rolled here."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from . import hexes
from .hexes import LEVELS, STEPS
from .house import House
from .placement import FORMATIONS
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


@cache
def _plots(turning: int, reversed_last: bool, level: int, verb: str) -> tuple[str, ...]:
    return tuple(
        f"{verb} {manoeuvre} {height}".lstrip()
        for height, climb in HEIGHTS.items()
        if level + climb <= LEVELS[-1]
        for manoeuvre, sides in MANOEUVRES.items()
        if abs(sides) <= turning and not (reversed_last and manoeuvre == "reverse")
    )


def plots(mission: Mission, leader: Plane, verb: str = "") -> tuple[str, ...]:
    """K22: each step of load costs a step of turning, and nobody reverses twice running."""
    flight = mission.flights[leader.flight]
    turning = flight.aircraft.turning
    if flight.bombs:
        turning -= burden(mission, flight)
    return _plots(turning, leader.manoeuvre == "reverse", leader.level, verb)


class Route(NamedTuple):
    steps: tuple[int, ...]  # from the start, to each hex on the way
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
    steps = tuple(accumulate((STEPS[heading % 6] for heading in headings), initial=0))
    return Route(steps, (facing + sides) % 6, climb, manoeuvre)


def fly(
    mission: Mission, house: House, planes: Sequence[Plane], members: Sequence[int], plot: str
) -> bool:
    """Move those members of `planes`, leader first. False if they leave the fight."""
    leader, on_map = planes[members[0]], house.map.sector
    flight = mission.flights[leader.flight]
    pace = flight.aircraft.speed
    if flight.bombs:  # K22: a full load costs a hex every turn, and a half load on odd turns.
        pace -= (burden(mission, flight) + mission.turn % 2) // 2
    steps, facing, climb, manoeuvre = route(plot, leader.facing, pace)
    leader.start, leader.steps = leader.hex, steps
    end, level = leader.hex + steps[-1], leader.level + climb
    places = FORMATIONS[flight.spacing][facing]
    for rank, index in enumerate(members):  # K21: wingmen keep their places beside the leader.
        plane, place = planes[index], end + places[rank]
        plane.hex = place if place in on_map else end
        plane.facing, plane.level, plane.manoeuvre = facing, level, manoeuvre
    return end in on_map and level > 0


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


@cache
def _all_round(reach: int) -> dict[int, int]:
    return {step: radius for radius in range(reach + 1) for step in hexes.ring(radius)}


def in_contact(house: House, these: Sequence[Plane], those: Sequence[Plane]) -> bool:
    """Whether any two are near enough for a gun. Mostly none are, and nobody need aim."""
    reach = max(house.gun_range, GUNNER_RANGE)
    near = _all_round(reach)
    for one in these:
        place = one.hex
        for other in those:
            step = other.hex - place
            if step in near and near[step] + abs(other.level - one.level) <= reach:
                return True
    return False


def field_of_fire(flight: Flight, facing: int, house: House) -> tuple[dict[int, int], int]:
    """K23: the steps to the hexes that a plane covers, and its greatest range."""
    if flight.aircraft.role == "bomber":
        return _all_round(GUNNER_RANGE), GUNNER_RANGE
    return _field_of_fire(facing, house.gun_range), house.gun_range


class Shot(NamedTuple):
    shooter: Plane
    target: Plane
    range: int
    bonus: int
    reasons: tuple[tuple[str, int], ...]


@cache
def _aim(
    skill: tuple[str, int],
    distance: int,
    gunner: bool,
    angle: int,
    above: bool,
    just_reversed: bool,
    engine_edge: int,
    damaged: bool,
) -> tuple[int, tuple[tuple[str, int], ...]]:
    """K24: all that is added to the dice, in sum and by reason."""
    reasons = [skill, (f"range {distance}", 2 - max(distance, 1))]
    if gunner:
        reasons += [("gunner", -1)]
    else:
        reasons += [
            ("on the tail", 2) if angle == 0 else ("from behind", int(angle in (1, 5))),
            ("head-on", -(angle == 3)),
            ("from above", int(above)),
            ("just reversed", -just_reversed),
            ("jet on propeller" if engine_edge > 0 else "propeller on jet", engine_edge),
        ]
    reasons += [("damaged", -damaged)]
    return sum(amount for _, amount in reasons), tuple(each for each in reasons if each[1])


def shots(
    mission: Mission, house: House, shooters: Sequence[Plane], targets: Sequence[Plane]
) -> list[Shot]:
    """K23: each plane that can takes its best shot, and between equals a damaged target."""
    taken, flights = [], mission.flights
    for shooter in shooters:
        flight = flights[shooter.flight]
        covered, reach = field_of_fire(flight, shooter.facing, house)
        best, best_rank, origin = None, (-99, False), shooter.hex
        for target in targets:
            if target.hex - origin not in covered:
                continue
            distance = covered[target.hex - origin] + abs(target.level - shooter.level)
            if distance > reach:
                continue
            mine, theirs = flight.aircraft, flights[target.flight].aircraft
            bonus, reasons = _aim(
                (shooter.skill, house.bonus[shooter.skill]),
                distance,
                mine.role == "bomber",
                (target.facing - shooter.facing) % 6,
                shooter.level > target.level,
                shooter.manoeuvre == "reverse",
                0 if theirs.role == "bomber" else mine.jet - theirs.jet,
                shooter.condition == "damaged",
            )
            if (rank := (bonus, target.condition == "damaged")) > best_rank:
                best, best_rank = (target, distance, bonus, reasons), rank
        if best:
            taken.append(Shot(shooter, *best))
    return taken
