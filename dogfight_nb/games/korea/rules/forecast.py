"""What a plot would lead to, from what a seat can know. The odds, board and bots all use it."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from dogfight_nb import Distribution
from dogfight_nb.kit import Experiment, deep_copy

from . import dogfight, experiments, flying, gunnery
from .flying import STEADY
from .gunnery import Shot
from .state import Exit, Mission, Plane, War

HIT = ["you hit", "both hit"]
WAS_HIT = ["they hit", "both hit"]
_ASSUMPTION = "Every plane whose move you do not know flies straight and level."


class Prospect(NamedTuple):
    """Where a move leaves a section, and the shots that it would fire and face there."""

    planes: list[Plane]  # the section, after the move
    exit: Exit
    fired: list[Shot]
    faced: list[Shot]


def flown(war: War, section: int, plot: str) -> tuple[list[Plane], bool]:
    """Fly copies of a section's planes, and say whether they are still in the fight."""
    planes = [deep_copy(plane) for plane in war.current.members(section)]
    return planes, flying.fly(war.current, war.house.map, planes, plot)


def hit_chances(exchange: Distribution) -> tuple[Fraction, Fraction]:
    """Give the chance of scoring at least one hit, and the chance of taking one."""
    return exchange.probability(HIT.__contains__), exchange.probability(WAS_HIT.__contains__)


def _bonuses(shots: list[Shot]) -> tuple[int, ...]:
    return tuple(sorted(shot.bonus for shot in shots))


class Forecast:
    """The sky after everyone else has moved, as the seat that is to act expects it."""

    def __init__(self, war: War, seat: int, guesses: Mapping[int, str] | None = None) -> None:
        mission = war.current
        self.war = war
        self.section = dogfight.section_to_act(mission, seat)
        self.friends: list[Plane] = []
        self.enemies: list[Plane] = []
        self._enemy_sections: list[list[Plane]] = []
        for section in range(len(mission.sections)):
            planes = mission.members(section)
            leader = planes[0]
            if section == self.section or leader.where != "flying":
                continue
            stays = True
            if war.step == "plot" or section in mission.waiting:
                known = leader.plot if leader.seat == seat else (guesses or {}).get(section)
                planes, stays = flown(war, section, known or STEADY)
            if stays and leader.seat == seat:
                self.friends += planes
            elif stays:
                self.enemies += planes
                self._enemy_sections.append(planes)

    def after(self, plot: str) -> Prospect:
        """Work out the prospect of one course."""
        return self.meeting(*flown(self.war, self.section, plot))

    def meeting(self, planes: list[Plane], stays: bool) -> Prospect:
        """Work out the prospect of planes that have been flown already."""
        mission = self.war.current
        house = self.war.house
        if not stays:
            return Prospect(planes, dogfight.exit_taken(self.war, planes[0]), [], [])
        if not gunnery.in_contact(house, planes, self.enemies):
            return Prospect(planes, "", [], [])
        fired = gunnery.shots(mission, house, planes, self.enemies)
        side = sorted(planes + self.friends, key=lambda plane: int(plane.tag[1:]))
        tags = {plane.tag for plane in planes}
        replies = gunnery.shots(mission, house, self.enemies, side)
        return Prospect(planes, "", fired, [shot for shot in replies if shot.target.tag in tags])

    @cached_property
    def _next_turn(self) -> tuple[Mission, list[Plane]]:
        """The mission a turn later, and the enemies who are left if they fly straight on again."""
        mission = replace(self.war.current, turn=self.war.current.turn + 1)
        enemies = []
        for planes in self._enemy_sections:
            copies = [deep_copy(plane) for plane in planes]
            if flying.fly(mission, self.war.house.map, copies, STEADY):
                enemies += copies
        return mission, enemies

    def best_hit_next_turn(self, prospect: Prospect) -> Fraction:
        """Find the best chance of a hit that a move sets up for the turn after it.

        It assumes that the enemy flies straight on twice, and that nobody is hit meanwhile.
        """
        (mission, enemies) = self._next_turn
        house = self.war.house
        if prospect.exit or mission.turn > house.fuel:
            return Fraction(0)
        volleys = set()
        planes = [deep_copy(plane) for plane in prospect.planes]
        start = prospect.planes[0]
        leader = planes[0]
        for course in flying.courses(mission, start):
            # Flying puts every wingman in his place, so only the leader need be put back.
            leader.hex = start.hex
            leader.facing = start.facing
            leader.level = start.level
            stays = flying.fly(mission, house.map, planes, course)
            if stays and gunnery.in_contact(house, planes, enemies):
                volleys.add(_bonuses(gunnery.shots(mission, house, planes, enemies)))
        exchanges = (experiments.exchange(fired, (), house, _ASSUMPTION) for fired in volleys)
        return max(
            (hit_chances(experiment.exact())[0] for experiment in exchanges), default=Fraction(0)
        )

    def stake(self, prospect: Prospect) -> Experiment:
        """Choose the experiment that settles a prospect: the guns, or a roll on leaving the map."""
        house = self.war.house
        bonus = house.bonus[prospect.planes[0].skill]
        if prospect.exit == "unfriendly":
            return experiments.asked("crew_check", bonus, house.crew_check)
        if prospect.exit == "target":
            return experiments.asked("bombing", bonus, house.crew_check)
        fired = _bonuses(prospect.fired)
        faced = _bonuses(prospect.faced)
        return experiments.exchange(fired, faced, house, _ASSUMPTION)
