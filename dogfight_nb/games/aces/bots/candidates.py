"""The turns worth considering in a position, each with its chance of winning."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dogfight_nb.games.aces.rules import rules
from dogfight_nb.games.aces.rules.grid import OPPOSITE
from dogfight_nb.games.aces.rules.moves import AcesMove, Face, FlyTo, Pick, Place, Shoot
from dogfight_nb.games.aces.rules.state import FORWARD, Plane, Sky

from .evaluation import after_shot, aim_from, plane_id, summary_of, threats, win_chance

DEPTH = 3
# The budget, which only a big sky reaches.
MOST_FLIERS = 4
MOST_FLIGHTS = 16  # searched for each plane
_OUT_OF_RANGE = 13


class Candidate(NamedTuple):
    steps: tuple[AcesMove, ...]  # what is left of the turn
    chance: float


def candidates(sky: Sky) -> list[Candidate]:
    """Ways to finish the turn, the best among them."""
    seat = sky.to_act[0]
    if sky.step == "place":
        return _placings(sky, rules.free_edge(sky, seat))
    if not sky.active:
        shots = [Shoot(each) for each in sky.squares_of(seat) if rules.can_shoot(sky, each)]
        firsts: list[AcesMove] = [*shots, *map(Pick, _fliers(sky))]
        return [each for first in firsts for each in beginning_with(sky, first)]
    if sky.step == "fly":
        return _flights(*lift(sky, sky.active), rules.steps_to(sky, sky.active), FlyTo)
    staying = beginning_with(sky, FlyTo(sky.active))
    return [Candidate(steps[1:], chance) for steps, chance in staying]


def beginning_with(sky: Sky, move: AcesMove) -> list[Candidate]:
    """Only the ways that start with this move."""
    match move:
        case Place(square):
            return _placings(sky, [square])
        case Shoot(square):
            sighted = rules.in_sights(sky, square)
            assert sighted
            target = plane_id(sky.planes[sighted[0]])
            chance = after_shot(summary_of(sky, quiet=0), sky.to_act[0], target, DEPTH)
            return [Candidate((move,), chance)]
        case Pick(square):
            flights = _flights(*lift(sky, square), rules.steps_to(sky, square), FlyTo)
            return [Candidate((move, *steps), chance) for steps, chance in flights]
    assert sky.active
    lifted, plane = lift(sky, sky.active)
    if isinstance(move, FlyTo):
        return _flights(lifted, plane, [move.square], FlyTo)
    return [Candidate((move,), _worth(lifted, plane._replace(facing=move.facing), sky.active))]


def lift(sky: Sky, square: str) -> tuple[Sky, Plane]:
    """The sky without one plane, and that plane."""
    lifted = sky.copy()
    return lifted, lifted.planes.pop(square)


def _placings(sky: Sky, squares: Sequence[str]) -> list[Candidate]:
    return _flights(sky, Plane(sky.to_act[0], len(sky.planes) // 2 + 1, ""), squares, Place)


def _fliers(sky: Sky) -> list[str]:
    """Planes in danger come first, then those that aim at nothing."""
    seat = sky.to_act[0]
    danger = threats(summary_of(sky, sky.quiet).aims, 1 - seat)

    def urgency(square: str) -> tuple[float, bool]:
        return -danger.get(plane_id(sky.planes[square]), 0), bool(rules.in_sights(sky, square))

    return sorted(sky.squares_of(seat), key=urgency)[:MOST_FLIERS]


def _open_squares(sky: Sky, square: str, facing: str) -> Iterator[str]:
    for each in sky.options.grid.ahead[square][facing]:
        if each in sky.planes:
            return
        yield each


def _flights(
    lifted: Sky, plane: Plane, ends: Iterable[str], kind: type[Place | FlyTo]
) -> list[Candidate]:
    """Of the flights that cross the same lines of fire and aim at the same planes, the keenest."""
    watchers: dict[str, tuple[int, ...]] = defaultdict(tuple)  # the planes that point at a square
    threat_range: dict[str, int] = defaultdict(lambda: _OUT_OF_RANGE)
    towards_enemy: dict[str, list[str]] = defaultdict(list)  # the facings that aim from a square
    for square, other in lifted.planes.items():
        hostile = other.seat != plane.seat
        for steps, seen in enumerate(_open_squares(lifted, square, other.facing), 1):
            watchers[seen] += (plane_id(other),)
            if hostile:
                threat_range[seen] = min(threat_range[seen], steps)
        for direction in lifted.options.grid.facings if hostile else ():
            for seen in _open_squares(lifted, square, direction):
                towards_enemy[seen].append(OPPOSITE[direction])

    keenest: dict[object, tuple[tuple[int, float], str, str]] = {}
    for end in ends:
        for facing in towards_enemy[end] or [FORWARD[plane.seat]]:
            ahead = aim_from(lifted, end, plane.seat, facing)
            alike = watchers[end], tuple(other for other, _ in ahead)
            cost = -threat_range[end], -ahead[0][1] if ahead else 0
            if alike not in keenest or cost < keenest[alike][0]:
                keenest[alike] = cost, end, facing
    return [
        Candidate((kind(end), Face(facing)), _worth(lifted, plane._replace(facing=facing), end))
        for _, end, facing in sorted(keenest.values(), key=lambda each: each[0])[:MOST_FLIGHTS]
    ]


def _worth(lifted: Sky, plane: Plane, end: str) -> float:
    """The side's chance of winning once the plane is put down on a square."""
    sky = lifted.copy()
    sky.planes[end] = plane
    after = summary_of(sky, sky.quiet + (not sky.deploying))
    chance = 1 - win_chance(after, 1 - plane.seat, DEPTH)
    if sky.deploying:  # Either side may move first (A3).
        return (chance + win_chance(after, plane.seat, DEPTH)) / 2
    return chance
