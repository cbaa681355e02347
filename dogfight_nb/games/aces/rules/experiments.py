"""Questions about ACES, answered by running its rules."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Annotated

from dogfight_nb.kit import NO_LOG, Chance, Experiment, Log, Number
from dogfight_nb.kit.teaching import Replay

from . import lines, rules
from .state import SIDES, AcesOptions, HitOn, Plane, Sky

SHOT_DOWN = "shot down"
MISS = "miss"
OUT_OF_RANGE = "out of range"
SAFE = "safe"

_SHORTEST_ROLL = 2
_LONGEST_ROLL = 12


@cache
def _corridor(distance: int, hit_on: int) -> AcesOptions:
    """Give a narrow sky, with room for two planes at that range."""
    return AcesOptions(width=3, length=min(30, max(6, distance + 1)), planes=1, hit_on=hit_on)


def _face_to_face(distance: int, hit_on: int) -> Sky:
    """Set a red and a blue plane in the middle of a corridor, each pointing at the other."""
    options = _corridor(distance, hit_on)
    row = (options.length - distance + 1) // 2
    planes = {f"b{row}": Plane(0, 1, "N"), f"b{row + distance}": Plane(1, 1, "S")}
    return Sky(options=options, to_act=(0,), planes=planes, deploying=False, step="choose")


def _fire(sky: Sky, seat: int, chance: Chance, log: Log) -> str:
    (square,) = sky.squares_of(seat)
    return SHOT_DOWN if rules.shoot(sky, seat, square, chance, log) else MISS


def _shoot_if_able(
    sky: Sky, seat: int, distance: int, chance: Chance, log: Log, loop: Callable[..., None]
) -> str:
    """Roll for the turn's distance, and fire if it is enough. `loop` is from `chance.loop()`."""
    always_in_range = distance <= _SHORTEST_ROLL
    rules.start_turn(sky, seat, chance, NO_LOG if always_in_range else log)
    (square,) = sky.squares_of(seat)
    if not rules.can_shoot(sky, square):
        log.add(lines.TOO_FAR, seat=seat, range=distance)
        return OUT_OF_RANGE
    loop((seat, "in range"))  # Whatever the roll was, the same shot follows.
    return _fire(sky, seat, chance, log)


def _one_turn(sky: Sky, seat: int, distance: int, chance: Chance, log: Log) -> str:
    return _shoot_if_able(sky, seat, distance, chance, log, chance.loop())


def _take_turns(sky: Sky, distance: int, handicap: int, chance: Chance, log: Log) -> str:
    """Let the planes shoot in turn until one falls, and return which shooter won."""
    hit_on = sky.options.hit_on
    seat = 0
    turn_of = chance.loop()
    while True:
        turn_of(seat)
        sky.options = _corridor(distance, hit_on if seat else hit_on + handicap)
        if _shoot_if_able(sky, seat, distance, chance, log, turn_of) == SHOT_DOWN:
            return ("first", "second")[seat]
        seat = 1 - seat


def roll(chance: Chance) -> int:
    """Roll for a turn's distance."""
    sky = _face_to_face(1, 4)
    rules.start_turn(sky, 0, chance, NO_LOG)
    return sky.distance


def hit(chance: Chance, hit_on: HitOn = 4) -> str:
    """Fire one shot that is in range."""
    return _fire(_face_to_face(1, hit_on), 0, chance, NO_LOG)


def shot(
    chance: Chance, distance: Annotated[int, Number("Range", 1, 29)] = 7, hit_on: HitOn = 4
) -> str:
    """Play one turn of a plane that points at an enemy."""
    return _one_turn(_face_to_face(distance, hit_on), 0, distance, chance, NO_LOG)


def duel(
    chance: Chance,
    distance: Annotated[int, Number("Range", 1, 12)] = 1,
    hit_on: HitOn = 4,
    handicap: Annotated[int, Number("First shooter's handicap", 0, 4)] = 0,
) -> str:
    """Play a duel between two planes that face each other."""
    return _take_turns(_face_to_face(distance, hit_on), distance, handicap, chance, NO_LOG)


# Each replay shows a trial on the board, by running the same rules with a log that is watched.


def _replay_roll(chance: Chance, log: Replay) -> int:
    options = _corridor(_LONGEST_ROLL, 4)
    sky = Sky(options=options, to_act=(0,), planes={"b1": Plane(0, 1, "N")}, deploying=False)
    log.show(sky, "Red rolls two dice, and flies as far as they allow.")
    rules.start_turn(sky, 0, chance, log)
    rules.pick(sky, "b1")
    rules.fly(sky, 0, f"b{1 + sky.distance}", log)
    return sky.distance


def _replay_hit(chance: Chance, log: Replay, hit_on: int = 4) -> str:
    sky = _face_to_face(3, hit_on)
    log.show(sky, f"Blue is in range. Red needs {hit_on} or more to hit.")
    return _fire(sky, 0, chance, log)


def _replay_shot(
    chance: Chance, log: Replay, distance: int = 7, hit_on: int = 4, seat: int = 0
) -> str:
    sky = _face_to_face(distance, hit_on)
    log.show(sky, f"{SIDES[seat]} must roll {distance} or more to reach, then {hit_on} or more.")
    return _one_turn(sky, seat, distance, chance, log)


def _replay_duel(
    chance: Chance, log: Replay, distance: int = 1, hit_on: int = 4, handicap: int = 0
) -> str:
    sky = _face_to_face(distance, hit_on)
    log.show(sky, "Red shoots first, and Blue second.")
    return _take_turns(sky, distance, handicap, chance, log)


ROLL = Experiment(
    roll, "aces.roll", "How far can a plane move or shoot this turn?", replay=_replay_roll
)
HIT = Experiment(
    hit, "aces.hit", "Does a shot in range hit?", (SHOT_DOWN, MISS), replay=_replay_hit
)
SHOT = Experiment(
    shot,
    "aces.shot",
    "A plane points at an enemy and has not rolled yet. What happens?",
    (SHOT_DOWN, MISS, OUT_OF_RANGE),
    replay=_replay_shot,
)
DUEL = Experiment(
    duel,
    "aces.duel",
    "Two planes face each other and take turns to shoot. Which shooter wins?",
    ("first", "second"),
    "Red shoots first, and Blue second.",
    replay=_replay_duel,
)
EXPERIMENTS = (ROLL, HIT, SHOT, DUEL)


@cache
def hit_with(hit_on: int) -> Experiment:
    """Give the experiment of one shot that is in range."""
    return replace(HIT.with_params(hit_on=hit_on), assumption="The die is fair.")


@cache
def shot_at(distance: int, hit_on: int) -> Experiment:
    """Give the experiment of a turn that begins with an enemy at that range."""
    return SHOT.with_params(distance=distance, hit_on=hit_on)


def threat_range(sky: Sky, square: str) -> int | None:
    """Find the range from the nearest enemy that points at the plane on a square."""
    enemies = sky.squares_of(1 - sky.planes[square].seat)
    sightings = (rules.in_sights(sky, enemy) for enemy in enemies)
    ranges = (sighted.range for sighted in sightings if sighted and sighted.square == square)
    return min(ranges, default=None)


def after_flight(sky: Sky, end: str) -> Sky:
    """Give the position after the chosen plane has flown to a square."""
    flown = sky.copy()
    rules.fly(flown, sky.to_act[0], end, NO_LOG)
    return flown


def danger(sky: Sky, square: str) -> Experiment:
    """Give the experiment of whether the plane on a square falls on the enemy's next turn."""
    return danger_at(1 - sky.planes[square].seat, threat_range(sky, square), sky.options.hit_on)


def risk(sky: Sky, square: str) -> Fraction:
    """Give the chance that the plane on a square falls on the enemy's next turn."""
    return danger(sky, square).exact().probability(SHOT_DOWN)


@cache
def danger_at(enemy: int, distance: int | None, hit_on: int) -> Experiment:
    """Give the experiment of an enemy's turn, from the range at which it aims, if it does."""

    def next_turn(chance: Chance, hit_on: HitOn = hit_on) -> str:
        assert distance
        fate = _one_turn(_face_to_face(distance, hit_on), enemy, distance, chance, NO_LOG)
        return SHOT_DOWN if fate == SHOT_DOWN else SAFE

    def replay(chance: Chance, log: Replay, hit_on: int = hit_on) -> str:
        assert distance
        fate = _replay_shot(chance, log, distance, hit_on, enemy)
        return SHOT_DOWN if fate == SHOT_DOWN else SAFE

    aim = "No enemy points at it." if distance is None else f"The range is {distance}."
    return Experiment(
        next_turn if distance else lambda chance: SAFE,
        "aces.danger",
        f"Is this plane shot down next turn? {aim}",
        (SHOT_DOWN, SAFE),
        f"{SIDES[enemy]} shoots at this plane if the roll allows.",
        replay=replay if distance else None,
    )
