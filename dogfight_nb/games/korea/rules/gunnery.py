"""Who can fire at whom, and what helps the shot (K23, K24). No dice are rolled here."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from . import hexes
from .house import House
from .state import Mission, Plane

GUNNER_RANGE = 2


class Modifiers(NamedTuple):
    """K24: all that is added to the dice."""

    skill: int
    range: int
    gunner: int = 0
    tail: int = 0
    behind: int = 0
    head_on: int = 0
    above: int = 0
    reversed: int = 0
    engines: int = 0
    damaged: int = 0


class Shot(NamedTuple):
    """One plane's aim at another, before the dice are rolled."""

    shooter: Plane
    target: Plane
    range: int
    modifiers: Modifiers

    @property
    def bonus(self) -> int:
        """The total that is added to the dice."""
        return sum(self.modifiers)


@cache
def _all_round(reach: int) -> dict[int, int]:
    """List the step to each hex within range in any direction, with its distance."""
    return {step: radius for radius in range(reach + 1) for step in hexes.ring(radius)}


@cache
def _ahead(facing: int, reach: int) -> dict[int, int]:
    """List the steps to the hexes in range that lie within 60 degrees of the nose."""
    middle = hexes.hex_at(20, 15)
    return {
        step: radius
        for step, radius in _all_round(reach).items()
        if radius and hexes.alignment(middle, facing, middle + step) > 0.49
    }


def steps_in_range(mission: Mission, house: House, shooter: Plane, level: int) -> dict[int, int]:
    """K23: find the steps to the hexes that a plane can fire at on one level, with each range."""
    is_bomber = mission.flights[shooter.flight].aircraft.role == "bomber"
    return _steps_in_range(is_bomber, shooter.facing, house.gun_range, abs(level - shooter.level))


@cache
def _steps_in_range(is_bomber: bool, facing: int, gun_range: int, levels: int) -> dict[int, int]:
    """Find the hexes in range, counting hexes plus levels. A bomber's gunners fire all round."""
    reach = GUNNER_RANGE if is_bomber else gun_range
    covered = _all_round(reach) if is_bomber else _ahead(facing, reach)
    return {step: away + levels for step, away in covered.items() if away + levels <= reach}


def in_contact(house: House, these: Sequence[Plane], those: Sequence[Plane]) -> bool:
    """Say whether any two enemies may be in range. Usually none are, and aiming is skipped."""
    reach = max(house.gun_range, GUNNER_RANGE)
    near = _all_round(reach)
    for one in these:
        for other in those:
            step = other.hex - one.hex
            if step in near and near[step] + abs(other.level - one.level) <= reach:
                return True
    return False


def _modifiers(
    mission: Mission, house: House, shooter: Plane, target: Plane, distance: int
) -> Modifiers:
    """K24: list what helps and hinders one shot."""
    mine = mission.flights[shooter.flight].aircraft
    theirs = mission.flights[target.flight].aircraft
    skill = house.bonus[shooter.skill]
    closeness = 2 - max(distance, 1)  # +1 at range 1 or less, and -1 at range 3
    damaged = -1 if shooter.condition == "damaged" else 0
    if mine.role == "bomber":
        return Modifiers(skill, closeness, gunner=-1, damaged=damaged)
    sides_apart = (target.facing - shooter.facing) % 6
    return Modifiers(
        skill,
        closeness,
        tail=2 if sides_apart == 0 else 0,
        behind=1 if sides_apart in (1, 5) else 0,
        head_on=-1 if sides_apart == 3 else 0,
        above=1 if shooter.level > target.level else 0,
        reversed=-1 if shooter.manoeuvre == "reverse" else 0,
        engines=0 if theirs.role == "bomber" else mine.jet - theirs.jet,
        damaged=damaged,
    )


def _shots_open(
    mission: Mission, house: House, shooter: Plane, targets: Sequence[Plane]
) -> Iterator[Shot]:
    """List every shot that a plane could take."""
    for target in targets:
        ranges = steps_in_range(mission, house, shooter, target.level)
        if (distance := ranges.get(target.hex - shooter.hex)) is not None:
            modifiers = _modifiers(mission, house, shooter, target, distance)
            yield Shot(shooter, target, distance, modifiers)


def shots(
    mission: Mission, house: House, shooters: Sequence[Plane], targets: Sequence[Plane]
) -> list[Shot]:
    """K23: each plane that can takes its best shot, and between equals a damaged target."""
    return [
        max(choice, key=lambda shot: (shot.bonus, shot.target.condition == "damaged"))
        for shooter in shooters
        if (choice := [*_shots_open(mission, house, shooter, targets)])
    ]
