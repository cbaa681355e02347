"""Each experiment acted out on the map, so that the lab can show one trial of it.

Every function here makes the same roll from dice.py as the experiment of the same name, and returns
the same outcome. It only adds the positions that are shown before and after the roll.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dogfight_nb.kit import Chance, counted
from dogfight_nb.kit.teaching import Replay

from . import dice, hexes, lines, placement
from .aircraft import STANDARD, type_named
from .hexes import NORTH, SOUTH
from .house import STANDARD_HOUSE as HOUSE
from .muster import VEE, usual_nation
from .state import SIDES, Flight, KoreaOptions, Mission, Plane, Spot, War

_NORTH_EAST, _SOUTH_WEST = 1, 4  # The picture is wide, so most planes fly across it.


class _Group(NamedTuple):
    """A flight to put on the map."""

    aircraft: str
    size: int
    column: int
    row: int
    facing: int = _NORTH_EAST
    name: str = ""  # of its leader


def _position(groups: Sequence[_Group]) -> War:
    """Make a mission in its first turn. A side that is not given has a flight but no planes."""
    mission = Mission("sweep", [], turn=1)
    for index, group in enumerate(groups):
        aircraft = type_named(STANDARD, group.aircraft)
        has_bombs = aircraft.role == "bomber"
        nation = usual_nation(aircraft)
        mission.flights.append(
            Flight(SIDES[aircraft.seat], aircraft, nation, has_bombs, group.size)
        )
        first = len(mission.planes)
        for number in range(first + 1, first + group.size + 1):
            name = group.name or f"{aircraft.nickname} #{number}"
            tag = f"{'UC'[aircraft.seat]}{number}"
            mission.planes.append(Plane(tag, aircraft.seat, index, 0, name, 6, "Skilled"))
        mission.sections.append(tuple(range(first, first + group.size)))
        spot = Spot(hexes.hex_at(group.column, group.row), group.facing, placement.START_LEVEL)
        placement.put(mission, index, spot)
        if has_bombs:
            mission.kind = "bombing"
            mission.load = "full"
    for seat, aircraft in enumerate(STANDARD[:2]):
        if all(flight.seat != seat for flight in mission.flights):
            mission.flights.append(Flight(SIDES[seat], aircraft, usual_nation(aircraft)))
    mission.edges = dict.fromkeys(("BDF", "A", "B", "E", "F", "bottom"), 1) | {"ACE": 0}
    return War(options=KoreaOptions(), length=0, step="plot", mission=mission, to_act=(0, 1))


def _move(planes: Sequence[Plane], facing: int, steps: int) -> None:
    for plane in planes:
        plane.hex += steps * hexes.STEPS[facing]


def _sum_of(roll: Sequence[int], bonus: int = 0) -> str:
    """Write a roll as a sum, such as "3 + 4 + 1 = 8"."""
    written = " + ".join(map(str, roll))
    if bonus:
        written += f" {'+' if bonus > 0 else '−'} {abs(bonus)}"
    return f"{written} = {sum(roll) + bonus}".replace("-", "−")


# Pilots


def _guest(chance: Chance, log: Replay, nation: str, ace_taken: bool) -> dice.Roll[str]:
    war = _position([_Group("F-86" if nation == "un" else "MiG-15", 1, 20, 12, name="Guest")])
    log.show(war, "A guest pilot rolls for his experience.")
    roll = dice.guest_pilot(chance, nation, ace_taken)
    war.current.planes[0].name = roll.result
    log.show(war, f"{_sum_of(roll.dice)}, so his skill is {roll.result}.")
    return roll


def guest_pilot(chance: Chance, log: Replay, nation: str, ace_taken: bool) -> str:
    """Show a guest pilot getting his skill."""
    return _guest(chance, log, nation, ace_taken).result


def guest_experience(chance: Chance, log: Replay, nation: str, ace_taken: bool) -> int:
    """Show a guest pilot getting his experience."""
    return sum(_guest(chance, log, nation, ace_taken).dice)


def doubles_and_skill(chance: Chance, log: Replay, nation: str) -> tuple[str, str]:
    """Show a guest pilot's roll, and note whether it began with doubles."""
    roll = _guest(chance, log, nation, ace_taken=False)
    return "doubles" if roll.is_doubles else "no doubles", roll.result


def crew_check(chance: Chance, log: Replay, bonus: int, needs: int) -> str:
    """Show a MiG leader looking for some bombers. If he fails, he is pushed away from them."""
    war = _position([_Group("A-26", VEE, 18, 12, NORTH), _Group("MiG-15", 2, 25, 13, _SOUTH_WEST)])
    log.show(war, f"The MiG leader needs {needs} or more to find the bombers.")
    roll = dice.crew_check(chance, bonus, needs)
    _move(war.current.members(1), _SOUTH_WEST if roll.result.passed else _NORTH_EAST, 3)
    log.show(war, f"{_sum_of(roll.dice, bonus)}: he {roll.result.value}.")
    return roll.result.value


def survival(
    chance: Chance, log: Replay, bonus: int, returns_on: int, pow_on: int, mia_on: int
) -> str:
    """Show a named pilot being shot down, and what becomes of him."""
    war = _position([_Group("F-86", 1, 21, 13, name="Falcon"), _Group("MiG-15", 1, 18, 11)])
    falcon = war.current.planes[0]
    falcon.condition = "damaged"
    log.show(war, f"Falcon must bail out. He needs {returns_on} or more to get back.")
    house = HOUSE.changed({"returns_on": returns_on, "pow_on": pow_on, "mia_on": mia_on})
    roll = dice.survival(chance, bonus, house)
    falcon.condition = "destroyed"
    falcon.where = "gone"
    falcon.gone_on = 1
    log.show(war, f"{_sum_of(roll.dice, bonus)}: Falcon {lines.FATES[roll.result]}.")
    return roll.result


# Setting up a mission


def unreliable(chance: Chance, log: Replay, planes: int) -> str:
    """Show a flight testing its engines. With trouble, its last jet turns for home."""
    war = _position([_Group("MiG-15", planes, 22, 13, name="Leader")])
    log.show(war, f"{planes} jets take off. One goes home if the dice total less than {planes}.")
    roll = dice.unreliable(chance, planes)
    jets = war.current.planes
    if roll.result == "abort":
        _move(jets[:-1], _NORTH_EAST, 2)
        _move(jets[-1:], _SOUTH_WEST, 2)
        jets[-1].facing = _SOUTH_WEST
        jets[-1].condition = "damaged"
        log.show(war, f"{_sum_of(roll.dice)}: one jet has engine trouble, and turns for home.")
    else:
        _move(jets, _NORTH_EAST, 2)
        log.show(war, f"{_sum_of(roll.dice)}: all {planes} jets fly on.")
    return roll.result


def jets_flying(chance: Chance, log: Replay, planes: int) -> int:
    """Show a flight testing its engines, and count the jets that fly on."""
    return planes - 1 if unreliable(chance, log, planes) == "abort" else planes


def straggle(chance: Chance, log: Replay, bombers: int, bonus: int, flights: int) -> int:
    """Show a raid forming up. The rearmost flights may drop back."""
    flights = flights or dice.flights_of(bombers)
    sizes = [len(range(index, bombers, flights)) for index in range(min(flights, bombers))]
    # The last flights are the ones that drop back. No more than six planes fit in a formation.
    groups = [_Group("B-29", min(n, 6), 13 + 4 * i, 12, NORTH) for i, n in enumerate(sizes)]
    war = _position(groups)
    war.current.tardy = True  # This keeps the distant target out of the picture.
    log.show(war, f"The leader needs {bombers} or more to keep {bombers} bombers together.")
    roll = dice.straggle(chance, bombers, flights, bonus)
    for index in range(len(groups) - roll.result, len(groups)):
        _move(war.current.members(index), SOUTH, 3)
    behind = f"{counted(roll.result, 'flight')} behind" if roll.result else "nobody behind"
    log.show(war, f"{_sum_of(roll.dice, bonus)}: the raid leaves {behind}.")
    return roll.result


def initiative(chance: Chance, log: Replay, un: int, communist: int) -> str:
    """Show two flights looking for each other. The one that gets the jump ends up behind."""
    war = _position([_Group("F-86", 2, 18, 12, NORTH), _Group("MiG-15", 2, 26, 12, NORTH)])
    log.show(war, "Each player rolls a die. The side with the higher total sees the other first.")
    roll = dice.initiative(chance, un, communist)
    winner = 1 if roll.result == "communist" else 0
    placement.put(war.current, winner, Spot(hexes.hex_at(20, 11), _NORTH_EAST, 7))
    placement.put(war.current, 1 - winner, Spot(hexes.hex_at(24, 13), _NORTH_EAST, 6))
    totals = "{} to {}".format(*roll.dice)
    log.show(war, f"{totals}: the {SIDES[winner]} side gets the jump.")
    return roll.result


def tardy(chance: Chance, log: Replay, flights: int, bonus: int, needs: int) -> str:
    """Show interceptors looking for the bombers in turn, until one flight finds them."""
    hunters = [_Group("MiG-15", 1, 23 - flights + 2 * i, 27, SOUTH) for i in range(flights)]
    war = _position([_Group("A-26", VEE, 22, 23, NORTH), *hunters])
    log.show(war, f"A flight finds the bombers if its leader rolls {needs} or more.")
    for index in range(1, flights + 1):
        roll = dice.crew_check(chance, bonus, needs)
        hunter = war.current.leader(index)
        if roll.result.passed:
            _move([hunter], SOUTH, 2)
            log.show(war, f"{_sum_of(roll.dice, bonus)}: flight {index} finds them in time.")
            return "in time"
        hunter.facing = NORTH
        log.show(war, f"{_sum_of(roll.dice, bonus)}: flight {index} cannot find them.")
    log.show(war, "Every flight failed, so the interceptors are too late.")
    return "tardy"


# Fighting


def bombing(chance: Chance, log: Replay, bonus: int, needs: int) -> str:
    """Show a bomber's run at the bridge beyond the gold edge."""
    war = _position([_Group("B-29", 1, 23, 28, NORTH)])
    log.show(war, f"The bomber needs {needs} or more to hit its target.")
    roll = dice.bombing(chance, bonus, needs)
    _move(war.current.planes, NORTH, 2)
    war.current.planes[0].bombing = roll.result
    log.show(war, f"{_sum_of(roll.dice, bonus)}: the bombs {roll.result}.")
    return roll.result


def shot(
    chance: Chance, log: Replay, bonus: int, damaged: bool, hit_on: int, destroy_on: int
) -> str:
    """Show a Sabre firing at a MiG."""
    war = _position(
        [_Group("F-86", 1, 19, 12, name="Falcon"), _Group("MiG-15", 1, 22, 13, name="Sokol")]
    )
    falcon, sokol = war.current.planes
    sokol.condition = "damaged" if damaged else "unharmed"
    log.show(war, f"Falcon needs {hit_on} or more to hit Sokol.")
    house = HOUSE.changed({"hit_on": hit_on, "destroy_on": destroy_on})
    roll = dice.shot(chance, bonus, house, damaged)
    if roll.result == "damaged":
        sokol.condition = "damaged"
    elif roll.result == "destroyed":
        sokol.condition = "destroyed"
        sokol.where = "gone"
        sokol.gone_on = 1
    aim = {"who": falcon.name, "target": sokol.name, "tags": (falcon.tag, sokol.tag), "range": 3}
    log.add(lines.SHOT, seat=0, falling=False, **aim, **roll.facts)
    return roll.result
