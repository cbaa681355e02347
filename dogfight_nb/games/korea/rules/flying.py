"""How planes move in the house dogfight (K22). No dice are rolled here."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from .hexes import LEVELS, STEPS, Map, clockwise
from .moves import Climb, Course, Manoeuvre
from .placement import FORMATIONS
from .state import Flight, Mission, Plane

SIDES_TURNED: dict[Manoeuvre, int] = {
    "straight": 0,
    "slow": 0,
    "left": -1,
    "right": 1,
    "hard-left": -2,
    "hard-right": 2,
    "reverse": 3,
}
LEVELS_GAINED: dict[Climb, int] = {"level": 0, "climb": 1, "dive": -1}
_ALL = [Course(manoeuvre, climb) for climb in LEVELS_GAINED for manoeuvre in SIDES_TURNED]
COURSES: dict[str, Course] = {course: course for course in _ALL}  # A saved plot is plain text.
STEADY = Course("straight", "level")

_TOP = LEVELS[-1]
_BURDEN = {"": 0, "half": 1, "full": 2}


def burden(mission: Mission, flight: Flight) -> int:
    """Count a flight's load: 0 for none, 1 for half and 2 for full. A tardy raid has none (K10)."""
    return _BURDEN[mission.load] if flight.bombs and not mission.tardy else 0


def agility(mission: Mission, leader: Plane) -> tuple[int, bool]:
    """Give the most hex sides that a leader can turn, and whether he can climb.

    Each step of load costs a step of turning, and nobody reverses twice running.
    """
    flight = mission.flights[leader.flight]
    sides = flight.aircraft.turning
    if flight.bombs:
        sides -= burden(mission, flight)
    if sides == 3 and leader.manoeuvre == "reverse":
        sides = 2
    return sides, leader.level < _TOP


@cache
def courses_within(sides: int, can_climb: bool) -> tuple[Course, ...]:
    """List the courses that turn by at most so many hex sides."""
    return tuple(
        course
        for course in _ALL
        if abs(SIDES_TURNED[course.manoeuvre]) <= sides and (can_climb or course.climb != "climb")
    )


def courses(mission: Mission, leader: Plane) -> tuple[Course, ...]:
    """List the courses that a leader can fly this turn."""
    return courses_within(*agility(mission, leader))


class FlightPath(NamedTuple):
    """The path of one move, and how it leaves the plane."""

    steps: tuple[int, ...]  # from the start, to each hex on the way
    facing: int
    climb: int
    manoeuvre: Manoeuvre


@cache
def route(plot: str, facing: int, pace: int) -> FlightPath:
    """Trace a course. A climb costs a hex, a dive gains one, and turns are spread on the way."""
    manoeuvre = COURSES[plot].manoeuvre
    climb = LEVELS_GAINED[COURSES[plot].climb]
    sides = SIDES_TURNED[manoeuvre]
    hexes_lost = 2 if manoeuvre in ("slow", "reverse") else abs(sides) // 2  # 1 in a hard turn
    length = max(1, pace - climb - hexes_lost)
    if manoeuvre == "reverse":
        headings = [facing] * ((length + 1) // 2)
    else:
        way = 1 if sides > 0 else -1
        turns = (way * ((abs(sides) + 1) * step // length) for step in range(length))
        headings = [clockwise(facing, turn) for turn in turns]
    steps = tuple(accumulate((STEPS[heading] for heading in headings), initial=0))
    return FlightPath(steps, clockwise(facing, sides), climb, manoeuvre)


def fly(mission: Mission, chart: Map, section: Sequence[Plane], plot: str) -> bool:
    """Move a section's planes, given leader first. False if they leave the fight."""
    leader = section[0]
    flight = mission.flights[leader.flight]
    pace = flight.aircraft.speed
    if flight.bombs:  # A full load costs a hex every turn, and a half load on odd turns.
        pace -= (burden(mission, flight) + mission.turn % 2) // 2
    steps, facing, climb, manoeuvre = route(plot, leader.facing, pace)
    leader.start = leader.hex
    leader.steps = steps
    end = leader.hex + steps[-1]
    level = leader.level + climb
    # K21: wingmen keep their places beside the leader, as far as the map allows.
    on_map = chart.sector
    offsets = FORMATIONS[flight.spacing][facing]
    for rank, plane in enumerate(section):
        place = end + offsets[rank]
        plane.hex = place if place in on_map else end
        plane.facing = facing
        plane.level = level
        plane.manoeuvre = manoeuvre
    return end in on_map and level > 0
