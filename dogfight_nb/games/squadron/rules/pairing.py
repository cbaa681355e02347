"""Who gets on whose tail: S2 and S16."""

from dogfight_nb.engine.events import Log
from dogfight_nb.probability.chance import Chance

from . import lines
from .state import Plane, Sky


def put_on_tail(pursuer: Plane, tailed: Plane) -> None:
    pursuer.role, pursuer.foe = "tailing", tailed.number
    tailed.role, tailed.foe = "tailed", pursuer.number


def set_free(plane: Plane) -> None:
    plane.role, plane.foe = "free", 0


def pair_off(sky: Sky, bombers: bool, chance: Chance, log: Log) -> None:
    """S2 and S16: free planes of one kind pair off, lowest numbers first. A coin says who tails."""
    reds = sky.sides[0].free(bombers)
    if not reds:
        return
    for pair in zip(reds, sky.sides[1].free(bombers), strict=False):
        seat = 0 if chance.toss("who tails in a new pair (heads: Red)") else 1
        pursuer, tailed = pair[seat], pair[1 - seat]
        put_on_tail(pursuer, tailed)
        line = lines.BOMBERS_PAIRED if bombers else lines.PAIRED
        log.add(line, seat=seat, plane=pursuer.number, foe=tailed.number)


def prey(sky: Sky, seat: int) -> list[tuple[Plane, Plane]]:
    """S16: a side's free fighters, each with the free enemy bomber that it could tail."""
    return list(zip(sky.sides[seat].free(False), sky.sides[1 - seat].free(True), strict=False))


def must_pounce(sky: Sky, seat: int) -> bool:
    """S16: there is no choice when the enemy has no fighters. S20: Blue always pounces."""
    return sky.automatic(seat) or not sky.sides[1 - seat].force()[0]


def pounce(sky: Sky, seat: int, count: int, log: Log) -> None:
    for fighter, bomber in prey(sky, seat)[:count]:
        put_on_tail(fighter, bomber)
        log.add(lines.POUNCED, seat=seat, plane=fighter.number, foe=bomber.number)
    if not count:
        log.add(lines.HELD_BACK, seat=seat)
