"""The turns worth considering in a position, each with its chance of winning."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dogfight_nb.games.aces.rules import rules
from dogfight_nb.games.aces.rules.grid import OPPOSITE
from dogfight_nb.games.aces.rules.moves import AcesMove, Face, FlyTo, Pick, Place, Shoot
from dogfight_nb.games.aces.rules.state import FORWARD, Plane, Sky

from .evaluation import after_shot, aim_from, plane_id, summary_of, threats, win_chance

DEPTH = 3  # turns that the search looks ahead
# These limit the work of one decision.
MOST_FLIERS = 4  # planes whose flights are searched
MOST_FLIGHTS = 16  # flights searched for each of them
_OUT_OF_RANGE = 13


class Candidate(NamedTuple):
    """What is left of a turn, and the side's chance of winning after it."""

    steps: tuple[AcesMove, ...]
    chance: float


class _Flight(NamedTuple):
    """A way to put a plane down, which sorts before the ones that look worse."""

    safety: int  # minus the range from the nearest enemy that points at the square
    aim: float  # minus the chance of a roll that reaches the plane ahead
    end: str
    facing: str


def best_of(turns: Iterable[Candidate]) -> Candidate:
    """Pick the first of the turns with the highest chance."""
    return max(turns, key=lambda turn: turn.chance)


def candidates(sky: Sky) -> list[Candidate]:
    """List the ways to finish the turn that are worth considering."""
    seat = sky.to_act[0]
    if sky.step == "place":
        return _placings(sky, rules.free_edge(sky, seat))
    if not sky.active:
        shots = [Shoot(square) for square in sky.squares_of(seat) if rules.can_shoot(sky, square)]
        firsts: list[AcesMove] = [*shots, *map(Pick, _fliers(sky))]
        return [turn for first in firsts for turn in beginning_with(sky, first)]
    if sky.step == "fly":
        return _flights(*lift(sky, sky.active), rules.steps_to(sky, sky.active), FlyTo)
    staying = beginning_with(sky, FlyTo(sky.active))
    return [Candidate(steps[1:], chance) for steps, chance in staying]


def beginning_with(sky: Sky, move: AcesMove) -> list[Candidate]:
    """List the ways to finish the turn that start with this move."""
    match move:
        case Place(square):
            return _placings(sky, [square])
        case Shoot(square):
            sighted = rules.in_sights(sky, square)
            assert sighted
            target = plane_id(sky.planes[sighted.square])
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
    """Give a copy of the sky without the plane on a square, and that plane."""
    lifted = sky.copy()
    return lifted, lifted.planes.pop(square)


def _placings(sky: Sky, squares: Sequence[str]) -> list[Candidate]:
    plane = Plane(sky.to_act[0], len(sky.planes) // 2 + 1, facing="")
    return _flights(sky, plane, squares, Place)


def _fliers(sky: Sky) -> list[str]:
    """Choose the planes to search: first those in danger, then those that aim at nothing."""
    seat = sky.to_act[0]
    danger = threats(summary_of(sky, sky.quiet).aims, 1 - seat)

    def urgency(square: str) -> tuple[float, bool]:
        return -danger.get(plane_id(sky.planes[square]), 0), bool(rules.in_sights(sky, square))

    return sorted(sky.squares_of(seat), key=urgency)[:MOST_FLIERS]


def _flights(
    lifted: Sky, plane: Plane, ends: Iterable[str], kind: type[Place | FlyTo]
) -> list[Candidate]:
    """Rate a shortlist of flights, and then every facing on the square that came out best.

    So the best turn that is found stays the best at each of its later steps.
    """

    def rated(end: str, facing: str) -> Candidate:
        chance = _worth(lifted, plane._replace(facing=facing), end)
        return Candidate((kind(end), Face(facing)), chance)

    turns = {
        (flight.end, flight.facing): rated(flight.end, flight.facing)
        for flight in _shortlist(lifted, plane, ends)
    }
    best_end, _ = max(turns, key=lambda flight: turns[flight].chance)
    for facing in lifted.options.grid.facings:
        turns[best_end, facing] = rated(best_end, facing)
    return list(turns.values())


def _open_squares(sky: Sky, square: str, facing: str) -> Iterator[str]:
    for ahead in sky.options.grid.ahead[square][facing]:
        if ahead in sky.planes:
            return
        yield ahead


def _shortlist(lifted: Sky, plane: Plane, ends: Iterable[str]) -> list[_Flight]:
    """Keep one flight of all that end in the same lines of fire and aim at the same planes."""
    watchers: dict[str, tuple[int, ...]] = defaultdict(tuple)  # the planes that point at a square
    threat_range: dict[str, int] = defaultdict(lambda: _OUT_OF_RANGE)
    towards_enemy: dict[str, list[str]] = defaultdict(list)  # the facings that aim from a square
    for square, other in lifted.planes.items():
        is_enemy = other.seat != plane.seat
        for steps, seen in enumerate(_open_squares(lifted, square, other.facing), 1):
            watchers[seen] += (plane_id(other),)
            if is_enemy:
                threat_range[seen] = min(threat_range[seen], steps)
        if is_enemy:
            for direction in lifted.options.grid.facings:
                for seen in _open_squares(lifted, square, direction):
                    towards_enemy[seen].append(OPPOSITE[direction])

    def promise(flight: _Flight) -> tuple[int, float]:
        return flight.safety, flight.aim

    alike: dict[object, list[_Flight]] = defaultdict(list)
    for end in ends:
        for facing in towards_enemy[end] or [FORWARD[plane.seat]]:
            ahead = aim_from(lifted, end, plane.seat, facing)
            aim = -ahead[0].reach if ahead else 0
            targets = tuple(target.plane for target in ahead)
            alike[watchers[end], targets].append(_Flight(-threat_range[end], aim, end, facing))
    kept = [min(flights, key=promise) for flights in alike.values()]
    return sorted(kept, key=promise)[:MOST_FLIGHTS]


def _worth(lifted: Sky, plane: Plane, end: str) -> float:
    """Estimate the side's chance of winning once the plane is put down on a square."""
    sky = lifted.copy()
    sky.planes[end] = plane
    after = summary_of(sky, sky.quiet if sky.deploying else sky.quiet + 1)
    chance = 1 - win_chance(after, 1 - plane.seat, DEPTH)
    if sky.deploying:  # Either side may move first (A3).
        return (chance + win_chance(after, plane.seat, DEPTH)) / 2
    return chance
