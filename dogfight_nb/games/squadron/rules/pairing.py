"""Who gets on whose tail: S2 and S16."""

from dogfight_nb.kit import Chance, Log

from . import lines
from .state import Plane, Sky


def put_on_tail(pursuer: Plane, tailed: Plane) -> None:
    pursuer.role = "tailing"
    pursuer.foe = tailed.number
    tailed.role = "tailed"
    tailed.foe = pursuer.number


def set_free(plane: Plane) -> None:
    plane.role = "free"
    plane.foe = 0


def pair_off(sky: Sky, chance: Chance, log: Log, bombers: bool) -> None:
    """S2 and S16: free planes of one kind pair off, lowest numbers first. A coin says who tails."""
    red, blue = sky.sides
    if reds := red.free(bombers):
        for pair in zip(reds, blue.free(bombers), strict=False):
            seat = 0 if chance.toss(why="who tails in a new pair (heads: Red)") else 1
            pursuer = pair[seat]
            tailed = pair[1 - seat]
            put_on_tail(pursuer, tailed)
            line = lines.BOMBERS_PAIRED if bombers else lines.PAIRED
            log.add(line, seat=seat, plane=pursuer.number, foe=tailed.number)


def prey(sky: Sky, seat: int) -> list[tuple[Plane, Plane]]:
    """S16: a side's free fighters, each with the free enemy bomber that it could tail."""
    fighters = sky.sides[seat].free(bombers=False)
    bombers = sky.sides[1 - seat].free(bombers=True)
    return list(zip(fighters, bombers, strict=False))


def pounce(sky: Sky, seat: int, count: int, log: Log) -> None:
    """S16: a fighter gets on a bomber's tail with no coin."""
    for fighter, bomber in prey(sky, seat)[:count]:
        put_on_tail(fighter, bomber)
        log.add(lines.POUNCED, seat=seat, plane=fighter.number, foe=bomber.number)
    if not count:
        log.add(lines.HELD_BACK, seat=seat)
