"""Whether play could go on from a position that came from a file."""

from dogfight_nb import DogfightError
from dogfight_nb.kit import require

from . import flying, hexes
from .aircraft import STANDARD
from .house import SKILLS, House
from .state import NATIONS, Mission, War


def _allowed(house: House) -> bool:
    try:
        house.changed(house.as_dict())
    except DogfightError:
        return False
    return True


def check(war: War) -> None:
    """Refuse a position that the rules could not have reached."""
    houses = {war.house, *(record.house for record in war.ledger)}
    require(all(map(_allowed, houses)), "a house value is out of range")
    types = {aircraft.name: aircraft for aircraft in war.aircraft}
    require(all(standard.name in types for standard in STANDARD), "a standard aircraft is missing")
    for aircraft in war.aircraft:
        sound = (
            aircraft.seat in (0, 1)
            and aircraft.engines in (1, 2, 4)
            and 100 <= aircraft.mph <= 1000
        )
        require(sound, "an aircraft's figures are out of range")
    players = {player.name for player in war.players}
    numbers = {pilot.number for pilot in war.pilots}
    require(len(numbers) == len(war.pilots), "a pilot is doubled")
    for pilot in war.pilots:
        require(pilot.player in players and pilot.aircraft in types, "a pilot has no flight")
    for number, record in enumerate(war.ledger, 1):
        require(record.number == number, "the missions are out of order")
        for sortie in record.planes:
            require(sortie.pilot in numbers or not sortie.pilot, "a pilot is not on the roster")
            require(sortie.skill in SKILLS and sortie.engines in (1, 2, 4), "a record is damaged")
            for rolled in (sortie.kept.survival_dice, sortie.kept.bombing_dice):
                require(len(rolled) in (0, 2) and {*rolled} <= {*range(1, 7)}, "a die is damaged")
    last = war.length
    require(bool(war.outcome) == (0 < last <= len(war.ledger)), "it ends at the wrong mission")
    require((war.mission is None) == (war.step == "muster"), "the mission is missing")
    if war.mission:
        _check_mission(war, war.mission, numbers)


def _check_mission(war: War, mission: Mission, pilots: set[int]) -> None:
    flights = mission.flights
    planes = mission.planes
    require({flight.seat for flight in flights} == {0, 1}, "a side has no flight")
    require(mission.first in (0, 1) and 0 <= mission.turn <= war.house.fuel, "the turn is wrong")
    require((mission.kind == "bombing") == any(f.bombs for f in flights), "the raid has no bombs")
    for flight in flights:
        known = flight.aircraft in war.aircraft and flight.nation in NATIONS
        require(known and {*flight.pilots} <= pilots, "a flight is unknown")
        require(0 <= flight.size <= 6 and flight.spacing in (1, 2), "a flight is too large")
    require(all(0 <= index < len(flights) for index in mission.queue), "a flight is missing")
    present = [index for index, plane in enumerate(planes) if plane.where in ("waiting", "flying")]
    grouped = [index for members in mission.sections for index in members]
    require(len({*grouped}) == len(grouped) and {*present} <= {*grouped}, "a plane is doubled")
    require(all(0 <= index < len(planes) for index in grouped), "a plane is missing")
    require(all(0 < len(members) <= 6 for members in mission.sections), "a section is empty")
    require(
        all(0 <= section < len(mission.sections) for section in mission.waiting), "a bad section"
    )
    for plane in planes:
        require(0 <= plane.flight < len(flights), "a plane has no flight")
        require(plane.seat == flights[plane.flight].seat, "a plane is on the wrong side")
        require(plane.skill in SKILLS and plane.pilot in {0, *pilots}, "a pilot is unknown")
        require(plane.plot in ("", *flying.courses(mission, plane)), "a plot cannot be flown")
        if plane.where != "waiting":
            placed = plane.hex in war.house.map.sector and plane.level in hexes.LEVELS
            require(placed and 0 <= plane.facing < 6, "a plane is off the map")
    if war.step in ("command", "declare", "height"):
        order = [plane.flight for plane in planes]
        crews = [{order[index] for index in members} for members in mission.sections]
        in_order = order == sorted(order) and crews == [{index} for index in range(len(flights))]
        require(in_order, "a flight has no pilots of its own")
    else:
        require(mission.edges.keys() == {*"ABEF", "ACE", "BDF", "bottom"}, "an edge is missing")
