"""Who turned up and what they brought (K1, K3, K6)."""

from operator import attrgetter

from dogfight_nb import IllegalMove
from dogfight_nb.kit import quoted

from . import roster
from .aircraft import Aircraft, type_named
from .entries import FLIGHT, MUSTER
from .house import BANDS, House
from .state import SIDES, Flight, Mission, War

MOST_FIGHTER_FLIGHTS = 8  # a side
MOST_BOMBERS = 12
VEE = 3

_USUAL_FIGHTERS = ("F-86 Sabre", "MiG-15")
_USUAL_BOMBERS = ("A-26", "Tu-2")  # worth the same


def usual_nation(aircraft: Aircraft) -> str:
    """Give the nation of a type's pilots, where the host has not said."""
    if aircraft.seat == 0:
        return "un"
    return "soviet" if aircraft.jet else "korean"


def usual_raider(missions_flown: int) -> int | None:
    """K14: give the seat that raids next, or None. The round is a sweep, then a raid by each."""
    return (None, 0, 1)[missions_flown % 3]


def usual(war: War) -> Mission:
    """The next mission of the round, flown by each side's first campaign player."""
    flights: list[Flight] = []
    types = {aircraft.name: aircraft for aircraft in war.aircraft}
    for seat in (0, 1):
        taken = [flight.player for flight in flights]
        player, name = next(
            (
                (pilot.player, pilot.aircraft)
                for pilot in war.pilots
                if pilot.status == "Active"
                and types[pilot.aircraft].seat == seat
                and pilot.player not in taken
            ),
            (f"{SIDES[seat]} guest", _USUAL_FIGHTERS[seat]),
        )
        flights.append(Flight(player, types[name], usual_nation(types[name])))
    raider = usual_raider(len(war.ledger))
    if raider is not None:
        escort = flights[raider]
        flights.append(
            Flight(escort.player, types[_USUAL_BOMBERS[raider]], escort.nation, True, VEE)
        )
    _seat_named_pilots(war, flights)
    return Mission("sweep" if raider is None else "bombing", flights, raider or 0)


def read(war: War, data: object) -> Mission:
    """Make a mission from the host's list of flights, or refuse a list that breaks K6."""
    given = MUSTER.read(data, needed=["flights"])
    kind = given.get("kind")
    flights = [flight for entry in given["flights"] for flight in _flights_of(war, entry)]
    if kind == "sweep":  # K6: the host has the last word.
        flights = [flight for flight in flights if flight.aircraft.role != "bomber"]
        for flight in flights:
            if flight.bombs:
                flight.bombs = False
                flight.size = 0
    raiders = [flight for flight in flights if flight.bombs]
    if kind == "bombing" and not raiders:
        raise IllegalMove("A bombing mission needs bombers, or fighter-bombers with bombs (K6).")
    _seat_named_pilots(war, flights)
    _check_players(war, flights)
    if not raiders:
        return Mission("sweep", flights)
    _check_raid(raiders)
    mission = Mission("bombing", flights, raiders[0].seat)
    if not usable_bands(mission, war.house):
        lowest = min((flight.aircraft for flight in flights), key=lambda aircraft: aircraft.ceiling)
        raise IllegalMove(
            f"B-29s fly in the High and High-Top bands, above the ceiling of the {lowest.name} "
            "(K7). Bring another type."
        )
    return mission


def _flights_of(war: War, entry: object) -> list[Flight]:
    given = FLIGHT.read(entry, needed=["player", "aircraft"])
    player = roster.player_named(war, given["player"]).name
    aircraft = type_named(war.aircraft, given["aircraft"])
    nation = given.get("nation", usual_nation(aircraft))
    if (nation == "un") != (aircraft.seat == 0):
        allowed = "'soviet', 'chinese' or 'korean'" if aircraft.seat else "'un'"
        raise IllegalMove(
            f"The nation of the {aircraft.name} cannot be {quoted(nation)}. Give {allowed}."
        )
    if aircraft.role == "bomber":
        vees, odd = divmod(given.get("planes", VEE), VEE)
        if odd:
            raise IllegalMove("Bombers fly in threes (K6). Give 3, 6, 9 or 12 planes.")
        return [Flight(player, aircraft, nation, True, VEE) for _ in range(vees)]
    if not given.get("bombs"):
        if "planes" in given:
            raise IllegalMove(
                "Fighters declare their numbers in turn, once the mission has begun (K7, K11). "
                f"Leave out the planes of {player}'s flight."
            )
        return [Flight(player, aircraft, nation)]
    if aircraft.role == "fighter":
        raise IllegalMove(f"The {aircraft.name} carries no bombs (K6). Choose a fighter-bomber.")
    if (planes := given.get("planes", 4)) > 4:
        raise IllegalMove("A ground-attack flight has from 2 to 4 planes (K6). Bring fewer.")
    return [Flight(player, aircraft, nation, True, planes)]


def _seat_named_pilots(war: War, flights: list[Flight]) -> None:
    """K3: a named pilot flies whenever his type does."""
    seated: set[int] = set()
    for flight in sorted(flights, key=attrgetter("bombs")):
        flight.pilots = tuple(
            pilot.number
            for pilot in roster.active(war, flight.player)
            if pilot.aircraft == flight.aircraft.name and pilot.number not in seated
        )[: max(flight.aircraft.flight_sizes)]
        seated.update(flight.pilots)


def _check_players(war: War, flights: list[Flight]) -> None:
    for seat in (0, 1):
        own = [flight for flight in flights if flight.seat == seat]
        if not own:
            raise IllegalMove(f"Each side needs a flight (K6). Add one for the {SIDES[seat]} side.")
        if sum(not flight.bombs for flight in own) > MOST_FIGHTER_FLIGHTS:
            raise IllegalMove(f"Bring at most {MOST_FIGHTER_FLIGHTS} flights of fighters a side.")
    for flight in flights:
        name = flight.player
        theirs = [other for other in flights if other.player == name]
        if any(other.seat != flight.seat for other in theirs):
            raise IllegalMove(f"{name} cannot fly for both sides in one mission (K6). Choose one.")
        if sum(not other.bombs for other in theirs) > 1:
            raise IllegalMove(f"A player has a single flight of fighters (K6). Give {name} one.")
        if flight.bombs and flight.size < len(flight.pilots):
            raise IllegalMove(f"{name} needs a plane for each named pilot (K3). Bring more planes.")
        if not (flight.bombs or flight.pilots) and roster.player_named(war, name).kind != "guest":
            raise IllegalMove(
                f"{name} has no active named pilot for the {flight.aircraft.name} (K1). "
                "Choose a type that one of their pilots flies, or add a pilot."
            )


def _check_raid(raiders: list[Flight]) -> None:
    if len({flight.seat for flight in raiders}) > 1:
        raise IllegalMove("Only one side raids (K6). Leave the other side's bombs behind.")
    if len({flight.aircraft.role for flight in raiders}) > 1:
        raise IllegalMove("A raid is of bombers or of ground-attack planes (K6). Choose one.")
    if sum(flight.size for flight in raiders) > MOST_BOMBERS:
        raise IllegalMove(f"A raid has at most {MOST_BOMBERS} planes with bombs (K6). Bring fewer.")


def usable_bands(mission: Mission, house: House) -> list[int]:
    """K7, K11: the lower band of each pair that may be chosen."""
    ceiling = min(flight.aircraft.ceiling for flight in mission.flights)
    pairs = [low for low in range(len(BANDS) - 1) if (low + 1) * house.band_feet < ceiling]
    if mission.kind == "sweep":
        return pairs
    if any(flight.aircraft.bombs_from_high for flight in mission.flights):
        return [low for low in pairs if BANDS[low] == "High"]
    return [low for low in pairs if low < BANDS.index("Medium-Top")]
