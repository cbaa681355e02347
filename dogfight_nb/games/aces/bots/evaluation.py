"""The chance of winning from who is aiming at whom, searched a few turns ahead.

The search forgets the squares. It assumes that a plane which moves can leave every line of fire
and take aim from close by, as it nearly always can.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from dogfight_nb.games.aces.rules import experiments
from dogfight_nb.games.aces.rules.state import Plane, Sky

CAREFUL = 0.9  # how often a player is expected to find the best turn, and not just shoot or chase
STAYS_QUIET = 0.97  # the chance that one more turn passes without a shot, late in a game
_CHOICES = 2  # shots, and escapes, followed from each position
_EXACT_CLOCK, _NO_CLOCK = 4, 200

# A plane is known by a number whose lowest bit is its seat.
Sighting = tuple[int, float]  # a plane ahead, and the chance of a roll that reaches it
Line = tuple[int, tuple[Sighting, ...]]  # a plane, and the first two planes ahead of it


class Standoff(NamedTuple):
    planes: tuple[int, ...]
    lines: tuple[Line, ...]
    clock: int  # turns left without a shot, roughly
    limit: int  # the clock after a shot
    hit: float


def tag(plane: Plane) -> int:
    return 2 * plane.number + plane.seat


@cache
def in_range(steps: int) -> float:
    return float(experiments.ROLL.exact().probability(lambda distance: distance >= steps))


@cache
def hit_chance(hit_on: int) -> float:
    return float(experiments.hit_with(hit_on).exact().probability("shot down"))


def line_from(sky: Sky, square: str, plane: Plane) -> Line | None:
    """What lies ahead of a plane, if an enemy is first or second in line."""
    ahead = []
    for steps, each in enumerate(sky.options.grid.ahead[square][plane.facing][:12], 1):
        if each in sky.planes:
            ahead.append((tag(sky.planes[each]), in_range(steps)))
    del ahead[2:]
    if any(other & 1 != plane.seat for other, _ in ahead):
        return tag(plane), tuple(ahead)
    return None


def lines_of(sky: Sky) -> list[Line]:
    return [line for each in sky.planes.items() if (line := line_from(sky, *each))]


def _rough(turns: int) -> int:
    """Few distinct clocks, so that searched positions come up again."""
    return turns if turns <= _EXACT_CLOCK else min(_NO_CLOCK, -(-turns // 8) * 8)


def standoff_of(sky: Sky, lines: list[Line], quiet: int) -> Standoff:
    options = sky.options
    planes = range(2, 2 * options.planes + 2) if sky.deploying else map(tag, sky.planes.values())
    limit = _rough(options.quiet_turns or _NO_CLOCK)
    clock = _rough(options.quiet_turns - quiet) if options.quiet_turns else limit
    hit = hit_chance(options.hit_on)
    return Standoff(tuple(sorted(planes)), tuple(sorted(lines)), clock, limit, hit)


@cache
def _by_numbers(mine: int, theirs: int) -> float:
    """In a fight to the end, where each kill is as likely to go either way."""
    if not (mine and theirs):
        return float(mine > 0)
    return (_by_numbers(mine - 1, theirs) + _by_numbers(mine, theirs - 1)) / 2


@cache
def _at_rest(planes: tuple[int, ...], seat: int, clock: int) -> tuple[float, bool]:
    """The chance of winning with no plane in danger (A8, A9), and whether the game is over."""
    mine = len([plane for plane in planes if plane & 1 == seat])
    theirs = len(planes) - mine
    if not (mine and theirs):
        return float(mine > 0), True
    time_runs_out = 1.0
    for _ in range(clock):
        time_runs_out *= STAYS_QUIET
    on_time = 0.5 if mine == theirs else float(mine > theirs)
    return time_runs_out * on_time + (1 - time_runs_out) * _by_numbers(mine, theirs), clock == 0


def _without(lines: tuple[Line, ...], gone: int) -> list[Line]:
    rest = []
    for shooter, ahead in lines:
        if shooter != gone:
            if ahead[0][0] == gone:
                ahead = ahead[1:]
            elif ahead[-1][0] == gone:
                ahead = ahead[:1]
            if ahead:
                rest.append((shooter, ahead))
    return rest


def threats(lines: tuple[Line, ...] | list[Line], seat: int) -> dict[int, float]:
    """The planes in a side's sights, nearest first, with the chance of a roll that reaches."""
    aimed = [ahead[0] for shooter, ahead in lines if shooter & 1 == seat != ahead[0][0] & 1]
    nearest: dict[int, float] = {}
    for target, reach in sorted(aimed, key=lambda sighting: -sighting[1]):
        nearest.setdefault(target, reach)
    return nearest


def after_shot(now: Standoff, seat: int, target: int, depth: int) -> float:
    """The shooter's chance of winning, before the die is rolled."""
    planes, lines, _, limit, hit = now
    survivors = tuple([plane for plane in planes if plane != target])
    down = Standoff(survivors, tuple(_without(lines, target)), limit, limit, hit)
    missed = Standoff(planes, lines, limit, limit, hit)
    return 1 - hit * outlook(down, 1 - seat, depth) - (1 - hit) * outlook(missed, 1 - seat, depth)


def _after_flight(now: Standoff, seat: int, flier: int, depth: int) -> float:
    planes, old_lines, clock, limit, hit = now
    lines = _without(old_lines, flier)
    covered = threats(lines, seat)
    enemies = [plane for plane in planes if plane & 1 != seat]
    target = next((plane for plane in enemies if plane not in covered), enemies[0])
    lines.append((flier, ((target, 1.0),)))
    moved = Standoff(planes, tuple(sorted(lines)), clock - (clock <= _EXACT_CLOCK), limit, hit)
    return 1 - outlook(moved, 1 - seat, depth)


@lru_cache(maxsize=2**14)
def outlook(now: Standoff, seat: int, depth: int) -> float:
    """The chance of winning, a draw counting half, for the side that is about to roll."""
    resting, over = _at_rest(now.planes, seat, now.clock)
    if over or not depth:
        return resting
    chance, higher = 0.0, 1.0
    for reach, worth in by_roll(now, seat, depth - 1):
        chance += (higher - reach) * worth
        higher = reach
    return chance


def by_roll(now: Standoff, seat: int, depth: int) -> list[tuple[float, float]]:
    """A higher roll brings more targets into range.

    For each band of rolls, lowest first: the chance of rolling above it, and of winning within it.
    """
    busy = [shooter for shooter, _ in now.lines]
    mine = [plane for plane in now.planes if plane & 1 == seat]
    hasty = _after_flight(now, seat, min(mine, key=busy.__contains__), depth)
    escapes = list(threats(now.lines, 1 - seat))[:_CHOICES]
    careful = max([hasty] + [_after_flight(now, seat, plane, depth) for plane in escapes])
    bands = []
    for target, reach in list(threats(now.lines, seat).items())[:_CHOICES]:
        bands.append((reach, CAREFUL * careful + (1 - CAREFUL) * hasty))
        hasty = after_shot(now, seat, target, depth)
        careful = max(careful, hasty)
    bands.append((0.0, CAREFUL * careful + (1 - CAREFUL) * hasty))
    return bands
