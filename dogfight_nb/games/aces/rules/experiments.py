"""Questions about ACES, answered by running its rules."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Annotated

from dogfight_nb.kit import NO_LOG, Chance, Experiment, Number

from . import rules
from .state import SIDES, AcesOptions, HitOn, Plane, Sky

SHOT_DOWN, MISS, OUT_OF_RANGE, SAFE = "shot down", "miss", "out of range", "safe"


@cache
def _corridor(hit_on: int) -> AcesOptions:
    return AcesOptions(width=3, length=30, planes=1, hit_on=hit_on)


def _face_to_face(distance: int, hit_on: int) -> Sky:
    planes = {"a1": Plane(0, 1, "N"), f"a{distance + 1}": Plane(1, 1, "S")}
    return Sky(options=_corridor(hit_on), planes=planes, deploying=False)


def _shoot_if_able(sky: Sky, seat: int, chance: Chance, at: Callable[..., None]) -> str:
    rules.start_turn(sky, seat, chance, NO_LOG)
    square = [*sky.planes][seat]
    if not rules.can_shoot(sky, square):
        return OUT_OF_RANGE
    at((seat, "in range"))  # Whatever the roll was, the same shot follows.
    return SHOT_DOWN if rules.shoot(sky, seat, square, chance, NO_LOG) else MISS


def roll(chance: Chance) -> int:
    sky = _face_to_face(1, 4)
    rules.start_turn(sky, 0, chance, NO_LOG)
    return sky.distance


def hit(chance: Chance, hit_on: HitOn = 4) -> str:
    return SHOT_DOWN if rules.shoot(_face_to_face(1, hit_on), 0, "a1", chance, NO_LOG) else MISS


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
        if _shoot_if_able(sky, seat, chance, turn_of) == SHOT_DOWN:
            return ("first", "second")[seat]
        seat = 1 - seat


ROLL = Experiment(roll, "aces.roll", "How far can a plane move or shoot this turn?")
HIT = Experiment(hit, "aces.hit", "Does a shot in range hit?", (SHOT_DOWN, MISS))
SHOT = Experiment(
    shot,
    "aces.shot",
    "A plane points at an enemy and has not rolled yet. What happens?",
    (SHOT_DOWN, MISS, OUT_OF_RANGE),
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


def threat_range(sky: Sky, square: str) -> int | None:
    """The range from the nearest enemy that points at the plane on a square."""
    sightings = (rules.in_sights(sky, each) for each in sky.squares_of(1 - sky.planes[square].seat))
    return min((each[1] for each in sightings if each and each[0] == square), default=None)


def after_flight(sky: Sky, end: str) -> Sky:
    flown = sky.copy()
    rules.fly(flown, sky.to_act[0], end, NO_LOG)
    return flown


def danger(sky: Sky, square: str) -> Experiment:
    """Whether the plane on a square is shot down on the enemy's next turn."""
    return danger_at(1 - sky.planes[square].seat, threat_range(sky, square), sky.options.hit_on)


def risk(sky: Sky, square: str) -> Fraction:
    return danger(sky, square).exact().probability(SHOT_DOWN)


@cache
def danger_at(enemy: int, distance: int | None, hit_on: int) -> Experiment:
    def next_turn(chance: Chance, hit_on: HitOn = hit_on) -> str:
        assert distance
        return SHOT_DOWN if shot(chance, distance, hit_on) == SHOT_DOWN else SAFE

    aim = "No enemy points at it." if distance is None else f"The range is {distance}."
    return Experiment(
        next_turn if distance else lambda chance: SAFE,
        "aces.danger",
        f"Is this plane shot down next turn? {aim}",
        (SHOT_DOWN, SAFE),
        f"{SIDES[enemy]} shoots at this plane if the roll allows.",
    )
