"""The turns worth considering in a position, each with its chance of winning."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dogfight_nb.games.aces.rules import rules
from dogfight_nb.games.aces.rules.grid import DIRECTIONS
from dogfight_nb.games.aces.rules.state import Plane, Sky

from .evaluation import (
    Line,
    Standoff,
    after_shot,
    line_from,
    lines_of,
    outlook,
    standoff_of,
    tag,
    threats,
)

DEPTH = 3
# The budget, which only a big sky reaches.
MOST_FLIERS = 4
MOST_FLIGHTS = 16  # searched for each plane

_BACK = {
    name: next(other for other, step in DIRECTIONS.items() if step == (-east, -north))
    for name, (east, north) in DIRECTIONS.items()
}


class Plan(NamedTuple):
    steps: tuple[str, ...]  # what is left of the turn
    chance: float
    after: Standoff  # for a shot, as things stand if it misses


def shortlist(sky: Sky, step: str | None = None) -> list[Plan]:
    """Ways to finish the turn, the best among them. With `step`, only those that begin so."""
    seat = sky.to_act[0]
    verb, what = step.split() if step else ("", "")
    only = [what] if step else None
    if sky.step == "place":
        plane = Plane(seat, len(sky.planes) // 2 + 1, "")
        return _flights(sky, plane, only or rules.free_edge(sky, seat), "place")
    if sky.active:
        lifted, plane = _lift(sky, sky.active)
        if sky.step == "fly":
            ends = only or list(rules.reach(sky, sky.active, sky.distance))
            return _flights(lifted, plane, ends, "to")
        if step:
            return [_settle(lifted, plane._replace(facing=what), sky.active, (step,))]
        plans = _flights(lifted, plane, [sky.active], "to")
        return [plan._replace(steps=plan.steps[1:]) for plan in plans]
    plans = [] if verb == "move" else list(_shots(sky, only or sky.squares_of(seat)))
    for start in [] if verb == "shoot" else only or _fliers(sky):
        flights = _flights(*_lift(sky, start), list(rules.reach(sky, start, sky.distance)), "to")
        plans += [plan._replace(steps=(f"move {start}", *plan.steps)) for plan in flights]
    return plans


def _shots(sky: Sky, squares: Sequence[str]) -> Iterator[Plan]:
    now = standoff_of(sky, lines_of(sky), 0)
    for square in squares:
        if (sighted := rules.in_sights(sky, square)) and rules.can_shoot(sky, square):
            chance = after_shot(now, sky.to_act[0], tag(sky.planes[sighted[0]]), DEPTH)
            yield Plan((f"shoot {square}",), chance, now)


def _fliers(sky: Sky) -> list[str]:
    """Planes in danger come first, then those that aim at nothing."""
    seat = sky.to_act[0]
    danger = threats(lines_of(sky), 1 - seat)

    def urgency(square: str) -> tuple[float, bool]:
        return -danger.get(tag(sky.planes[square]), 0), bool(rules.in_sights(sky, square))

    return sorted(sky.squares_of(seat), key=urgency)[:MOST_FLIERS]


def _lift(sky: Sky, square: str) -> tuple[Sky, Plane]:
    lifted = sky.copy()
    return lifted, lifted.planes.pop(square)


def _flights(lifted: Sky, plane: Plane, ends: Sequence[str], verb: str) -> list[Plan]:
    """Of the flights that cross the same lines of fire and aim at the same planes, the keenest."""
    ahead, forward = lifted.options.grid.ahead, "NS"[plane.seat]
    watchers: dict[str, tuple[int, ...]] = {}
    exposure: dict[str, int] = {}
    aims: dict[str, list[str]] = {}
    for square, other in lifted.planes.items():
        hostile = other.seat != plane.seat
        for steps, seen in enumerate(ahead[square][other.facing], 1):
            watchers[seen] = (*watchers.get(seen, ()), tag(other))
            if hostile:
                exposure[seen] = max(exposure.get(seen, 0), 13 - steps)
            if seen in lifted.planes:
                break
        for direction, line in ahead[square].items() if hostile else ():
            for seen in line:
                if seen in lifted.planes:
                    break
                aims.setdefault(seen, []).append(_BACK[direction])

    kinds: dict[object, tuple[tuple[int, float], str, str]] = {}
    for end in ends:
        for facing in aims.get(end) or (forward,):
            own = line_from(lifted, end, Plane(plane.seat, plane.number, facing))
            kind = watchers.get(end), own and tuple([other for other, _ in own[1]])
            cost = exposure.get(end, 0), -own[1][0][1] if own else 0
            if kind not in kinds or cost < kinds[kind][0]:
                kinds[kind] = cost, end, facing
    return [
        _settle(lifted, plane._replace(facing=facing), end, (f"{verb} {end}", f"face {facing}"))
        for _, end, facing in sorted(kinds.values(), key=lambda each: each[0])[:MOST_FLIGHTS]
    ]


def _settle(lifted: Sky, plane: Plane, end: str, steps: tuple[str, ...]) -> Plan:
    lifted.planes[end] = plane
    lines: list[Line] = lines_of(lifted)
    after = standoff_of(lifted, lines, lifted.quiet + (not lifted.deploying))
    del lifted.planes[end]
    chance = 1 - outlook(after, 1 - plane.seat, DEPTH)
    if lifted.deploying:  # Either side may move first (A3).
        chance = (chance + outlook(after, plane.seat, DEPTH)) / 2
    return Plan(steps, chance, after)
