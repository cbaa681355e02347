"""Questions about ACES, answered by running its rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Annotated

from dogfight_nb.common.options import Number
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from . import rules
from .state import SIDES, AcesOptions, HitOn, Plane, Sky


@cache
def _corridor(hit_on: int) -> AcesOptions:
    return AcesOptions(width=3, length=30, planes=1, hit_on=hit_on)


@cache
def _pair(distance: int) -> dict[str, Plane]:
    return {"a1": Plane(0, 1, "N"), f"a{distance + 1}": Plane(1, 1, "S")}


def _face_to_face(distance: int, hit_on: int) -> Sky:
    return Sky(options=_corridor(hit_on), planes=_pair(distance).copy(), deploying=False)


def _shoot_if_able(sky: Sky, seat: int, chance: Chance, at: Callable[..., None]) -> str:
    rules.start_turn(sky, seat, chance, NO_LOG)
    square = [*sky.planes][seat]
    if not rules.can_shoot(sky, square):
        return "out of range"
    at((seat, "in range"))  # Whatever the roll was, the same shot follows.
    return "shot down" if rules.shoot(sky, seat, square, chance, NO_LOG) else "miss"


def roll(chance: Chance) -> int:
    sky = _face_to_face(1, 4)
    rules.start_turn(sky, 0, chance, NO_LOG)
    return sky.distance


def hit(chance: Chance, hit_on: HitOn = 4) -> str:
    return "shot down" if rules.shoot(_face_to_face(1, hit_on), 0, "a1", chance, NO_LOG) else "miss"


def shot(
    chance: Chance, distance: Annotated[int, Number("Range", 1, 29)] = 7, hit_on: HitOn = 4
) -> str:
    return _shoot_if_able(_face_to_face(distance, hit_on), 0, chance, chance.loop())


def duel(
    chance: Chance,
    distance: Annotated[int, Number("Range", 1, 12)] = 1,
    hit_on: HitOn = 4,
    handicap: Annotated[int, Number("First shooter's handicap", 0, 4)] = 0,
) -> str:
    sky, seat, turn_of = _face_to_face(distance, hit_on), 0, chance.loop()
    while True:
        turn_of(seat)
        if handicap:
            sky.options = _corridor(hit_on if seat else hit_on + handicap)
        if _shoot_if_able(sky, seat, chance, turn_of) == "shot down":
            return ("first", "second")[seat]
        seat = 1 - seat


ROLL = Experiment(roll, "aces.roll", "How far can a plane move or shoot this turn?")
HIT = Experiment(hit, "aces.hit", "Does a shot in range hit?", ("shot down", "miss"))
SHOT = Experiment(
    shot,
    "aces.shot",
    "A plane points at an enemy and has not rolled yet. What happens?",
    ("shot down", "miss", "out of range"),
)
DUEL = Experiment(
    duel,
    "aces.duel",
    "Two planes face each other and take turns to shoot. Which shooter wins?",
    ("first", "second"),
    "Red shoots first, and Blue second.",
)
EXPERIMENTS = (ROLL, HIT, SHOT, DUEL)


@cache
def hit_with(hit_on: int) -> Experiment:
    return replace(HIT.with_params(hit_on=hit_on), assumption="The die is fair.")


@cache
def shot_at(distance: int, hit_on: int) -> Experiment:
    return SHOT.with_params(distance=distance, hit_on=hit_on)


def danger(sky: Sky, square: str) -> Experiment:
    """Whether the plane on a square is shot down on the enemy's next turn."""
    enemy = 1 - sky.planes[square].seat
    sightings = (rules.in_sights(sky, each) for each in sky.squares_of(enemy))
    ranges = [sighted[1] for sighted in sightings if sighted and sighted[0] == square]
    return _danger(enemy, min(ranges, default=None), sky.options.hit_on)


@cache
def _danger(enemy: int, distance: int | None, hit_on: int) -> Experiment:
    def next_turn(chance: Chance, hit_on: HitOn = hit_on) -> str:
        assert distance
        return "shot down" if shot(chance, distance, hit_on) == "shot down" else "safe"

    aim = "No enemy points at it." if distance is None else f"The range is {distance}."
    return Experiment(
        next_turn if distance else lambda chance: "safe",
        "aces.danger",
        f"Is this plane shot down next turn? {aim}",
        ("shot down", "safe"),
        f"{SIDES[enemy]} shoots at this plane if the roll allows.",
    )
