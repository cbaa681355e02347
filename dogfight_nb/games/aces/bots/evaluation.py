"""The chance of winning from who is aiming at whom, searched a few turns ahead.

The search forgets the squares. It assumes that a plane which moves can leave every line of fire
and take aim from close by, as it nearly always can.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from dogfight_nb.games.aces.rules import experiments
from dogfight_nb.games.aces.rules.state import Plane, Sky

CAREFUL = 0.9  # how often a player is expected to find the best turn, and not just shoot or chase
STAYS_QUIET = 0.97  # the chance that one more turn passes without a shot, late in a game
_CHOICES = 2  # shots, and escapes, followed from each position
_EXACT_CLOCK, _NO_CLOCK = 4, 200

# A plane is known by a number that is even for Red and odd for Blue.
Sighting = tuple[int, float]  # a plane ahead, and the chance of a roll that reaches it
Aim = tuple[int, tuple[Sighting, ...]]  # a plane, and the first two planes ahead of it


class Summary(NamedTuple):
    """A position without its squares."""

    planes: tuple[int, ...]
    aims: tuple[Aim, ...]
    clock: int  # turns left without a shot, roughly
    limit: int  # the clock after a shot
    hit: float


def plane_id(plane: Plane) -> int:
    return 2 * plane.number + plane.seat


@cache
def in_range(steps: int) -> float:
    return float(experiments.ROLL.exact().probability(lambda distance: distance >= steps))


@cache
def _hit_chance(hit_on: int) -> float:
    return float(experiments.hit_with(hit_on).exact()[experiments.SHOT_DOWN])


def aim_from(sky: Sky, square: str, seat: int, facing: str) -> tuple[Sighting, ...]:
    """The first two planes in a line, if either is an enemy."""
    line = enumerate(sky.options.grid.ahead[square][facing][:12], 1)
    ahead = [(plane_id(sky.planes[at]), in_range(steps)) for steps, at in line if at in sky.planes]
    return tuple(ahead[:2]) if any(other % 2 != seat for other, _ in ahead[:2]) else ()


def _rough(turns: int) -> int:
    """Few distinct clocks, so that searched positions come up again."""
    return turns if turns <= _EXACT_CLOCK else min(_NO_CLOCK, -(-turns // 8) * 8)


def summary_of(sky: Sky, quiet: int) -> Summary:
    options = sky.options
    aims = (
        (plane_id(plane), ahead)
        for square, plane in sky.planes.items()
        if (ahead := aim_from(sky, square, plane.seat, plane.facing))
    )
    planes = (
        range(2, 2 * options.planes + 2) if sky.deploying else map(plane_id, sky.planes.values())
    )
    limit = _rough(options.quiet_turns or _NO_CLOCK)
    clock = _rough(options.quiet_turns - quiet) if options.quiet_turns else limit
    hit = _hit_chance(options.hit_on)
    return Summary(tuple(sorted(planes)), tuple(sorted(aims)), clock, limit, hit)


@cache
def _by_numbers(mine: int, theirs: int) -> float:
    """In a fight to the end, where each kill is as likely to go either way."""
    if not (mine and theirs):
        return float(mine > 0)
    return (_by_numbers(mine - 1, theirs) + _by_numbers(mine, theirs - 1)) / 2


@cache
def _at_rest(planes: tuple[int, ...], seat: int, clock: int) -> tuple[float, bool]:
    """The chance of winning with no plane in danger (A8, A9), and whether the game is over."""
    mine = len([plane for plane in planes if plane % 2 == seat])
    theirs = len(planes) - mine
    if not (mine and theirs):
        return float(mine > 0), True
    time_runs_out = prod([STAYS_QUIET] * clock)  # `**` can differ from machine to machine.
    on_time = 0.5 if mine == theirs else float(mine > theirs)
    return time_runs_out * on_time + (1 - time_runs_out) * _by_numbers(mine, theirs), clock == 0


def _without(aims: tuple[Aim, ...], gone: int) -> list[Aim]:
    rest = []
    for shooter, ahead in aims:
        if gone in (ahead[0][0], ahead[-1][0]):
            ahead = ahead[1:] if ahead[0][0] == gone else ahead[:1]
        if ahead and shooter != gone:
            rest.append((shooter, ahead))
    return rest


def threats(aims: Sequence[Aim], seat: int) -> dict[int, float]:
    """The planes in a side's sights, nearest first, with the chance of a roll that reaches."""
    aimed = [ahead[0] for shooter, ahead in aims if shooter % 2 == seat != ahead[0][0] % 2]
    nearest: dict[int, float] = {}
    for target, reach in sorted(aimed, key=lambda sighting: -sighting[1]):
        nearest.setdefault(target, reach)
    return nearest


def after_shot(now: Summary, seat: int, target: int, depth: int) -> float:
    """The shooter's chance of winning, before the die is rolled."""
    planes, aims, _, limit, hit = now
    survivors = tuple([plane for plane in planes if plane != target])
    down = Summary(survivors, tuple(_without(aims, target)), limit, limit, hit)
    missed = Summary(planes, aims, limit, limit, hit)
    return (
        1
        - hit * win_chance(down, 1 - seat, depth)
        - (1 - hit) * win_chance(missed, 1 - seat, depth)
    )


def _after_flight(now: Summary, seat: int, flier: int, depth: int) -> float:
    planes, old_aims, clock, limit, hit = now
    aims = _without(old_aims, flier)
    covered = threats(aims, seat)
    enemies = [plane for plane in planes if plane % 2 != seat]
    target = next((plane for plane in enemies if plane not in covered), enemies[0])
    aims.append((flier, ((target, 1.0),)))
    moved = Summary(planes, tuple(sorted(aims)), clock - (clock <= _EXACT_CLOCK), limit, hit)
    return 1 - win_chance(moved, 1 - seat, depth)


@lru_cache(maxsize=2**14)
def win_chance(now: Summary, seat: int, depth: int) -> float:
    """The chance of winning, a draw counting half, for the side that is about to roll."""
    resting, over = _at_rest(now.planes, seat, now.clock)
    if over or not depth:
        return resting
    chance, higher = 0.0, 1.0
    for reach, worth in by_roll(now, seat, depth - 1):
        chance += (higher - reach) * worth
        higher = reach
    return chance


def by_roll(now: Summary, seat: int, depth: int) -> list[tuple[float, float]]:
    """A higher roll brings more targets into range.

    For each band of rolls, lowest first: the chance of rolling above it, and of winning within it.
    """
    busy = [shooter for shooter, _ in now.aims]
    mine = [plane for plane in now.planes if plane % 2 == seat]
    hasty = _after_flight(now, seat, min(mine, key=busy.__contains__), depth)
    escapes = list(threats(now.aims, 1 - seat))[:_CHOICES]
    careful = max([hasty] + [_after_flight(now, seat, plane, depth) for plane in escapes])
    bands = []
    for target, reach in list(threats(now.aims, seat).items())[:_CHOICES]:
        bands.append((reach, CAREFUL * careful + (1 - CAREFUL) * hasty))
        hasty = after_shot(now, seat, target, depth)
        careful = max(careful, hasty)
    bands.append((0.0, CAREFUL * careful + (1 - CAREFUL) * hasty))
    return bands
