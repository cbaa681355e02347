"""The rules of ACES, A2 to A9."""

from typing import NamedTuple

from dogfight_nb.kit import Chance, Log

from . import lines
from .moves import FlyTo
from .state import FORWARD, SIDES, Plane, Sky


class Sighting(NamedTuple):
    """A plane that lies straight ahead of another."""

    square: str
    range: int


def free_edge(sky: Sky, seat: int) -> list[str]:
    """A2: a side deploys on its own short edge, one plane to a square."""
    return [square for square in sky.options.grid.edges[seat] if square not in sky.planes]


def place(sky: Sky, seat: int, square: str) -> None:
    """A2: the sides place one plane each in turn."""
    sky.planes[square] = Plane(seat, len(sky.planes) // 2 + 1, FORWARD[seat])
    sky.active = square
    sky.step = "face"


def roll_off(chance: Chance, log: Log) -> int:
    """A3: the higher die moves first, and a tie is rolled again."""
    again = chance.loop()
    while True:
        again()
        red = chance.roll(6, "Red's roll-off")
        blue = chance.roll(6, "Blue's roll-off")
        if red != blue:
            first = 0 if red > blue else 1
            log.add(lines.ROLL_OFF, seat=first, red=red, blue=blue)
            return first
        log.add(lines.TIED, red=red, blue=blue)


def start_turn(sky: Sky, seat: int, chance: Chance, log: Log) -> None:
    """A4: two dice give the turn's distance."""
    sky.to_act = (seat,)
    sky.step = "choose"
    sky.dice = ()  # With real dice, the board is drawn while it waits for them.
    first = chance.roll(6, f"{SIDES[seat]}'s distance (first die)")
    second = chance.roll(6, f"{SIDES[seat]}'s distance (second die)")
    sky.dice = first, second
    log.add(lines.ROLLED, seat=seat, first=first, second=second, distance=first + second)


def flights(sky: Sky, start: str, distance: int) -> list[FlyTo]:
    """A5: a path takes no more steps than the distance, and goes round other planes."""
    return sky.options.grid.reachable(start, distance, sky.planes, FlyTo)


def steps_to(sky: Sky, start: str) -> dict[str, int]:
    """Count the steps to each square that a plane can reach this turn, nearest first."""
    fewest: dict[str, int] = {}
    for steps in range(sky.distance + 1):
        for flight in flights(sky, start, steps):
            fewest.setdefault(flight.square, steps)
    return fewest


def pick(sky: Sky, square: str) -> None:
    """A4: to move a plane is to give up the shot."""
    sky.active = square
    sky.step = "fly"


def fly(sky: Sky, seat: int, end: str, log: Log) -> None:
    """A5: the chosen plane moves, or stays where it is."""
    start = sky.active
    assert start
    sky.planes[end] = sky.planes.pop(start)
    sky.active = end
    sky.step = "face"
    log.add(lines.FLEW, seat=seat, start=start, end=end)


def face(sky: Sky, seat: int, facing: str, chance: Chance, log: Log) -> None:
    """A2, A5: a plane that was placed or moved faces any direction."""
    square = sky.active
    assert square
    sky.planes[square] = Plane(seat, sky.planes[square].number, facing)
    sky.active = None
    if sky.deploying:
        log.add(lines.PLACED, seat=seat, square=square, facing=facing)
        deploy_next(sky, 1 - seat, chance, log)
    else:
        log.add(lines.FACED, seat=seat, square=square, facing=facing)
        end_flight(sky, seat, chance, log)


def deploy_next(sky: Sky, seat: int, chance: Chance, log: Log) -> None:
    """A2: the other side places a plane. A3: once all are placed, the dice say who starts."""
    if len(sky.planes) < 2 * sky.options.planes:
        sky.to_act = (seat,)
        sky.step = "place"
    else:
        sky.deploying = False
        start_turn(sky, roll_off(chance, log), chance, log)


def first_in_line(sky: Sky, square: str, facing: str) -> Sighting | None:
    """A6: the first plane straight ahead, and its range."""
    line = sky.options.grid.ahead[square][facing]
    for ahead in line:
        if ahead in sky.planes:
            return Sighting(ahead, line.index(ahead) + 1)
    return None


def enemy_in_line(sky: Sky, seat: int, square: str, facing: str) -> Sighting | None:
    """A6: the enemy that lies straight ahead of a square, unless a friend is in the way."""
    sighted = first_in_line(sky, square, facing)
    return sighted if sighted and sky.planes[sighted.square].seat != seat else None


def in_sights(sky: Sky, square: str) -> Sighting | None:
    """A6: the enemy that the plane on a square points at."""
    plane = sky.planes[square]
    return enemy_in_line(sky, plane.seat, square, plane.facing)


def can_shoot(sky: Sky, square: str) -> bool:
    """A6: the target must be within the distance."""
    sighted = in_sights(sky, square)
    return sighted is not None and sighted.range <= sky.distance


def shoot(sky: Sky, seat: int, square: str, chance: Chance, log: Log) -> bool:
    """A7: one die decides a shot. Return whether it hit."""
    sighted = in_sights(sky, square)
    assert sighted
    target = sighted.square
    sky.quiet = 0
    log.add(lines.FIRED, seat=seat, square=square, target=target, range=sighted.range)
    die = chance.roll(6, f"{SIDES[seat]}'s shot")
    if die < sky.options.hit_on:
        log.add(lines.MISSED, seat=seat, square=square, target=target, die=die)
        return False
    fallen = sky.planes.pop(target)
    log.add(lines.SHOT_DOWN, seat=seat, square=square, target=target, die=die, facing=fallen.facing)
    return True


def end_shot(sky: Sky, seat: int, chance: Chance, log: Log) -> None:
    """A8: a side with no planes loses. Otherwise it takes its turn."""
    if sky.squares_of(1 - seat):
        start_turn(sky, 1 - seat, chance, log)
    else:
        reason = f"{SIDES[seat]} wins: {SIDES[1 - seat]} has no planes left."
        sky.end(seat, reason)
        log.add(lines.WIPED_OUT, reason=reason)


def end_flight(sky: Sky, seat: int, chance: Chance, log: Log) -> None:
    """A9: too many turns without a shot end the game. Otherwise the other side takes its turn."""
    sky.quiet += 1
    if sky.quiet == sky.options.quiet_turns:
        end_on_numbers(sky, log)
    else:
        start_turn(sky, 1 - seat, chance, log)


def end_on_numbers(sky: Sky, log: Log) -> None:
    """A9: the side with more planes wins, and equal numbers draw."""
    red = len(sky.squares_of(0))
    blue = len(sky.squares_of(1))
    if red == blue:
        winner = None
        verdict = "A draw"
    else:
        winner = 0 if red > blue else 1
        verdict = f"{SIDES[winner]} wins with more planes"
    reason = f"{verdict}: the limit of turns without a shot ({sky.quiet}) was reached."
    sky.end(winner, reason)
    log.add(lines.TIME_UP, reason=reason)
