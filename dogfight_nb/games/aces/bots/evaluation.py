"""The chance of winning from who is aiming at whom, searched a few turns ahead.

The search forgets the squares. It assumes that a plane which moves can leave every line of fire
and take aim from close by, as it nearly always can.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil, prod
from typing import NamedTuple

from dogfight_nb.games.aces.rules import experiments
from dogfight_nb.games.aces.rules.state import Plane, Sky

CAREFUL = 0.9  # how often a player is expected to find the best turn, and not just shoot or chase
STAYS_QUIET = 0.97  # the chance that one more turn passes without a shot, late in a game
_CHOICES = 2  # shots, and escapes, followed from each position
_EXACT_CLOCK = 4  # With more turns left than this, the search does not count them down.
_NO_CLOCK = 200  # stands for no limit on quiet turns
_LONGEST_SHOT = 12


class Target(NamedTuple):
    """A plane that lies ahead of another, and the chance of a roll that reaches it."""

    plane: int
    reach: float


class Aim(NamedTuple):
    """A plane, and the first two ahead of it. The second matters if the first leaves."""

    shooter: int
    ahead: tuple[Target, ...]


class Summary(NamedTuple):
    """A position without its squares. Planes are known by `plane_id`."""

    planes: tuple[int, ...]
    aims: tuple[Aim, ...]
    clock: int  # roughly how many turns are left without a shot
    limit: int  # what a shot sets the clock back to
    hit: float  # the chance that a shot hits


class Band(NamedTuple):
    """Some rolls that all bring the same targets into range."""

    above: float  # the chance of rolling higher than these
    chance: float  # the chance of winning after one of them


def plane_id(plane: Plane) -> int:
    """Give a plane a number that is even for Red and odd for Blue."""
    return 2 * plane.number + plane.seat


@cache
def in_range(steps: int) -> float:
    """Give the chance of rolling at least that distance."""
    return float(experiments.ROLL.exact().probability(lambda distance: distance >= steps))


@cache
def _hit_chance(hit_on: int) -> float:
    return float(experiments.hit_with(hit_on).exact()[experiments.SHOT_DOWN])


def aim_from(sky: Sky, square: str, seat: int, facing: str) -> tuple[Target, ...]:
    """Find the first two planes in a line, if either is an enemy."""
    line = sky.options.grid.ahead[square][facing][:_LONGEST_SHOT]
    ahead = [
        Target(plane_id(sky.planes[at]), in_range(steps))
        for steps, at in enumerate(line, 1)
        if at in sky.planes
    ][:2]
    return tuple(ahead) if any(target.plane % 2 != seat for target in ahead) else ()


def _rough(turns: int) -> int:
    """Round a long wait up to a multiple of 8, so that searched positions come up again."""
    return turns if turns <= _EXACT_CLOCK else min(_NO_CLOCK, 8 * ceil(turns / 8))


def summary_of(sky: Sky, quiet: int) -> Summary:
    """Summarise a position, as if so many turns had passed without a shot."""
    options = sky.options
    aims = [
        Aim(plane_id(plane), ahead)
        for square, plane in sky.planes.items()
        if (ahead := aim_from(sky, square, plane.seat, plane.facing))
    ]
    if sky.deploying:  # The planes that are still to be placed count too.
        planes = list(range(2, 2 * options.planes + 2))
    else:
        planes = sorted(map(plane_id, sky.planes.values()))
    limit = _rough(options.quiet_turns or _NO_CLOCK)
    clock = _rough(options.quiet_turns - quiet) if options.quiet_turns else limit
    return Summary(tuple(planes), tuple(sorted(aims)), clock, limit, _hit_chance(options.hit_on))


@cache
def _by_numbers(mine: int, theirs: int) -> float:
    """Give the chance of winning a fight to the end, if each kill may go either way."""
    if not (mine and theirs):
        return float(mine > 0)
    return (_by_numbers(mine - 1, theirs) + _by_numbers(mine, theirs - 1)) / 2


@cache
def _at_rest(planes: tuple[int, ...], seat: int, clock: int) -> tuple[float, bool]:
    """Give the chance of winning with no plane in danger (A8, A9), and whether the game is over."""
    mine = len([plane for plane in planes if plane % 2 == seat])
    theirs = len(planes) - mine
    if not (mine and theirs):
        return float(mine > 0), True
    time_runs_out = prod([STAYS_QUIET] * clock)  # `**` can differ from machine to machine.
    on_time = 0.5 if mine == theirs else float(mine > theirs)
    return time_runs_out * on_time + (1 - time_runs_out) * _by_numbers(mine, theirs), clock == 0


def _without(aims: tuple[Aim, ...], gone: int) -> list[Aim]:
    """Give the aims that are left once a plane has flown off or fallen."""
    rest = []
    for aim in aims:
        if aim.shooter == gone:
            continue
        if gone not in (aim.ahead[0].plane, aim.ahead[-1].plane):
            rest.append(aim)
        elif ahead := tuple(target for target in aim.ahead if target.plane != gone):
            rest.append(Aim(aim.shooter, ahead))
    return rest


def threats(aims: Sequence[Aim], seat: int) -> dict[int, float]:
    """Find the enemies in a side's sights, nearest first, with the chance of reaching each."""
    aimed_at = [ahead[0] for shooter, ahead in aims if shooter % 2 == seat]
    nearest: dict[int, float] = {}
    for plane, reach in sorted(aimed_at, key=lambda target: -target.reach):
        if plane % 2 != seat:
            nearest.setdefault(plane, reach)
    return nearest


def after_shot(now: Summary, seat: int, target: int, depth: int) -> float:
    """Estimate the shooter's chance of winning, before the die is rolled."""
    planes, aims, _, limit, hit = now
    survivors = tuple(plane for plane in planes if plane != target)
    down = Summary(survivors, tuple(_without(aims, target)), limit, limit, hit)
    missed = Summary(planes, aims, limit, limit, hit)
    enemy_if_hit = win_chance(down, 1 - seat, depth)
    enemy_if_missed = win_chance(missed, 1 - seat, depth)
    return 1 - hit * enemy_if_hit - (1 - hit) * enemy_if_missed


def _after_flight(now: Summary, seat: int, flier: int, depth: int) -> float:
    """Estimate a side's chance once a plane has got clear, and aimed at a fresh target."""
    planes, old_aims, clock, limit, hit = now
    aims = _without(old_aims, flier)
    covered = threats(aims, seat)
    enemies = [plane for plane in planes if plane % 2 != seat]
    target = next((plane for plane in enemies if plane not in covered), enemies[0])
    aims.append(Aim(flier, (Target(target, 1.0),)))
    if clock <= _EXACT_CLOCK:
        clock -= 1
    return 1 - win_chance(Summary(planes, tuple(sorted(aims)), clock, limit, hit), 1 - seat, depth)


@lru_cache(maxsize=2**14)
def win_chance(now: Summary, seat: int, depth: int) -> float:
    """Estimate the chance that the side about to roll wins. A draw counts half."""
    resting, is_over = _at_rest(now.planes, seat, now.clock)
    if is_over or not depth:
        return resting
    chance = 0.0
    at_least = 1.0  # the chance of a roll in this band or above it
    for band in by_roll(now, seat, depth - 1):
        chance += (at_least - band.above) * band.chance
        at_least = band.above
    return chance


def by_roll(now: Summary, seat: int, depth: int) -> list[Band]:
    """Part the rolls into bands, lowest first. Each band brings one more target into range."""
    aiming = [aim.shooter for aim in now.aims]
    mine = [plane for plane in now.planes if plane % 2 == seat]
    idle = next((plane for plane in mine if plane not in aiming), mine[0])
    hasty = _after_flight(now, seat, idle, depth)
    in_danger = list(threats(now.aims, 1 - seat))[:_CHOICES]
    careful = max([hasty] + [_after_flight(now, seat, plane, depth) for plane in in_danger])
    bands = []
    for target, reach in list(threats(now.aims, seat).items())[:_CHOICES]:
        bands.append(Band(reach, CAREFUL * careful + (1 - CAREFUL) * hasty))
        hasty = after_shot(now, seat, target, depth)
        careful = max(careful, hasty)
    bands.append(Band(0.0, CAREFUL * careful + (1 - CAREFUL) * hasty))
    return bands
