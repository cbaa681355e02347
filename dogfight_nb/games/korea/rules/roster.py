"""Players, named pilots and aircraft types, and the host's changes to them (K1, K2, K5)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, Literal, get_args

from dogfight_nb.common.errors import DogfightError, IllegalMove, listed, quoted

from .aircraft import ROLES, STANDARD, Aircraft, type_named
from .fields import fields_of, list_of, name_from, number_from, one_from, same_name
from .state import Pilot, Player, Status, War

MOST_ACTIVE = 4
MOST_PLAYERS = 100
MOST_ROWS = 500
MOST_TYPES = 100
STATUSES: tuple[Status, ...] = get_args(Status)
KINDS: tuple[Literal["campaign", "guest"], ...] = ("campaign", "guest")
PILOT_FIELDS = ("name", "player", "aircraft", "experience", "kills", "status", "replaces")

READY_PLAYERS = (Player("Blue"), Player("Red"), Player("Guest", "guest"))
READY_PILOTS = (
    Pilot(1, "Falcon", "Blue", "F-86 Sabre", 10, 3),
    Pilot(2, "Comet", "Blue", "F-86 Sabre"),
    Pilot(3, "Sokol", "Red", "MiG-15", 10, 3),
    Pilot(4, "Berkut", "Red", "MiG-15"),
)
_CALL_SIGNS = (
    ("Merlin", "Osprey", "Kestrel", "Harrier", "Condor", "Raven", "Heron", "Swift"),
    ("Yastreb", "Oryol", "Krechet", "Strizh", "Voron", "Chaika", "Filin", "Korshun"),
)


def player_named(war: War, name: object) -> Player:
    for player in war.players:
        if same_name(player.name, name):
            return player
    known = f"Choose {listed(each.name for each in war.players)}, or add" if war.players else "Add"
    raise IllegalMove(f"There is no player {quoted(name)}. {known} the player first.")


def pilot_named(war: War, name: object) -> Pilot:
    for pilot in war.pilots:
        if same_name(pilot.name, name):
            return pilot
    known = f"Choose {listed(each.name for each in war.pilots)}, or add" if war.pilots else "Add"
    raise IllegalMove(f"There is no pilot {quoted(name)}. {known} the pilot first.")


def active(war: War, player: str) -> list[Pilot]:
    return [pilot for pilot in war.pilots if pilot.player == player and pilot.status == "Active"]


def has_flown(war: War) -> set[int]:
    return {sortie.pilot for record in war.ledger for sortie in record.planes}


def put(war: War, pilot: Pilot) -> None:
    """Add a pilot, or stand in for the one with the same number."""
    war.pilots = tuple(
        ({each.number: each for each in war.pilots} | {pilot.number: pilot}).values()
    )


def strike(war: War, pilot: Pilot) -> None:
    war.pilots = tuple(
        replace(each, replaces=0) if each.replaces == pilot.number else each
        for each in war.pilots
        if each.number != pilot.number
    )


def _next_number(pilots: Iterable[Pilot]) -> int:
    return max((pilot.number for pilot in pilots), default=0) + 1


def replacement(war: War, lost: Pilot) -> Pilot:
    """K5: a new named pilot for the same player and type, under a call sign."""
    taken = {pilot.name.casefold() for pilot in war.pilots}
    signs = _CALL_SIGNS[type_named(war.aircraft, lost.aircraft).seat]
    names = (f"{sign} {lap}" if lap > 1 else sign for lap in count(1) for sign in signs)
    name = next(name for name in names if name.casefold() not in taken)
    return Pilot(_next_number(war.pilots), name, lost.player, lost.aircraft, replaces=lost.number)


def crowded(war: War) -> list[str]:
    """K1: players with too many active pilots, as a correction can leave them."""
    counts = Counter(pilot.player for pilot in war.pilots if pilot.status == "Active")
    return [player for player, pilots in counts.items() if pilots > MOST_ACTIVE]


def edit_player(war: War, data: object) -> str:
    """Adds a player, or changes the one that `was` names."""
    given = fields_of(data, "A player", ("name", "kind", "was"))
    old = player_named(war, given["was"]) if "was" in given else None
    name = name_from(given.get("name", old and old.name), "player")
    new = Player(name, one_from(given.get("kind", old.kind if old else "campaign"), "Kind", KINDS))
    if any(each != old and same_name(each.name, name) for each in war.players):
        raise IllegalMove(f"There is a player called {name} already. Give another name.")
    if old is None:
        if len(war.players) == MOST_PLAYERS:
            raise IllegalMove(f"A campaign has at most {MOST_PLAYERS} players. Remove one first.")
        war.players += (new,)
        return f"{name} joins as a {new.kind} player."
    if new.kind == "guest" and active(war, old.name):
        raise IllegalMove(f"Guests have no named pilots (K1). Retire {old.name}'s pilots first.")
    war.players = tuple(new if each == old else each for each in war.players)
    war.pilots = tuple(replace(p, player=name) if p.player == old.name else p for p in war.pilots)
    return f"{old.name} is now {name}, a {new.kind} player."


def edit_pilot(war: War, data: object) -> str:
    """Adds a named pilot, or changes the one that `was` names."""
    given = fields_of(data, "A pilot", (*PILOT_FIELDS, "was"))
    old = pilot_named(war, given["was"]) if "was" in given else None
    if old is None and len(war.pilots) >= MOST_ROWS:
        raise IllegalMove(f"A roster has at most {MOST_ROWS} pilots. Remove one first.")
    pilot = _read_pilot(war, given, old or Pilot(_next_number(war.pilots), "", "", ""))
    put(war, _with_predecessor(war, pilot, given))
    return f"{pilot.name}'s entry is changed." if old else f"{pilot.name} joins the roster."


def _read_pilot(war: War, given: Mapping[str, Any], old: Pilot) -> Pilot:
    name = name_from(given.get("name", old.name), "pilot")
    player = player_named(war, given.get("player", old.player))
    aircraft = type_named(war.aircraft, given.get("aircraft", old.aircraft))
    status = one_from(given.get("status", old.status), "Status", STATUSES)
    if any(each.number != old.number and same_name(each.name, name) for each in war.pilots):
        raise IllegalMove(f"There is a pilot called {name} already. Give another name.")
    if aircraft.role == "bomber":
        raise IllegalMove(f"A named pilot never flies a bomber (K1). Give {name} a fighter.")
    if old.aircraft not in ("", aircraft.name) and old.number in has_flown(war):
        raise IllegalMove(
            f"{name} has flown the {old.aircraft}, and keeps that type for life (K1). "
            "Add another pilot for the new type."
        )
    if status == "Active":
        if player.kind == "guest":
            raise IllegalMove(
                f"Guests have no named pilots (K1). Make {player.name} a campaign player first."
            )
        if sum(each.number != old.number for each in active(war, player.name)) >= MOST_ACTIVE:
            raise IllegalMove(
                f"{player.name} has {MOST_ACTIVE} active pilots already (K1). Retire one first."
            )
    experience = number_from(given.get("experience", old.experience), "Experience", 0, 99_999)
    kills = number_from(given.get("kills", old.kills), "Kills", 0, 99_999)
    return Pilot(
        old.number, name, player.name, aircraft.name, experience, kills, status, old.replaces
    )


def _with_predecessor(war: War, pilot: Pilot, given: Mapping[str, Any]) -> Pilot:
    if "replaces" not in given:
        return pilot
    name = given["replaces"]
    return replace(pilot, replaces=pilot_named(war, name).number if name else 0)


def edit_aircraft(war: War, data: object) -> str:
    """Adds a type, or changes the figures of the one with that name."""
    known = ("name", "seat", "role", "jet", "engines", "mph", "ceiling")
    given = fields_of(data, "An aircraft", known)
    name = name_from(given.get("name"), "aircraft")
    old = next((each for each in war.aircraft if same_name(each.name, name)), None)
    value = {field: given.get(field, getattr(old, field, None)) for field in known}
    new = Aircraft(
        old.name if old else name,
        one_from(value["seat"], "The seat (0 United Nations, 1 Communist)", (0, 1)),
        one_from(value["role"], "The role", ROLES),
        one_from(value["jet"], "Jet", (True, False)),
        one_from(value["engines"], "The number of engines", (1, 2, 4)),
        number_from(value["mph"], "The speed in mph", 100, 1000),
        number_from(value["ceiling"], "The ceiling in feet", 10_000, 80_000),
    )
    if old is None:
        if len(war.aircraft) == MOST_TYPES:
            raise IllegalMove(f"A campaign has at most {MOST_TYPES} types. Remove one first.")
        war.aircraft += (new,)
        return f"The {name} is added."
    if (new.seat, new.role) != (old.seat, old.role):
        raise IllegalMove(f"The {old.name} keeps its side and role. Add a type with another name.")
    war.aircraft = tuple(new if each == old else each for each in war.aircraft)
    return f"The figures of the {old.name} are changed."


def remove(war: War, data: object) -> str:
    given = fields_of(data, "A removal", ("player", "pilot", "aircraft"))
    if len(given) != 1:
        raise IllegalMove("Name one player, pilot or aircraft to remove.")
    if "aircraft" in given:
        aircraft = type_named(war.aircraft, given["aircraft"])
        kept = {each.name for each in STANDARD} | {pilot.aircraft for pilot in war.pilots}
        if aircraft.name in kept:
            raise IllegalMove("Only an added type that no named pilot flies can be removed.")
        war.aircraft = tuple(each for each in war.aircraft if each != aircraft)
        return f"The {aircraft.name} is removed."
    if "pilot" in given:
        leaving = [pilot_named(war, given["pilot"])]
        name = leaving[0].name
    else:
        name = player_named(war, given["player"]).name
        leaving = [pilot for pilot in war.pilots if pilot.player == name]
        war.players = tuple(each for each in war.players if each.name != name)
    flown = has_flown(war)
    for pilot in leaving:
        if pilot.number in flown:
            raise IllegalMove(
                f"{pilot.name} has flown, so he stays in the records (K5). Retire him instead."
            )
        strike(war, pilot)
    return f"{name} is removed from the roster."


class BadRow(IllegalMove):
    """One row of a whole roster is refused."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(f"Row {row + 1}: {cause}")
        self.row, self.cause = row, cause


def replace_roster(war: War, data: object) -> str:
    """A whole roster, a row for each pilot and for each player who has none.

    Pilots who have flown and are not in it stay in the records, retired.
    """
    rows = list_of(data, "rows of the roster", MOST_ROWS)
    before, flown = war.copy(), has_flown(war)
    numbers = count(_next_number(war.pilots))
    _clear(war)
    at = 0
    try:
        for at, row in enumerate(rows):  # noqa: B007
            given = fields_of(row, "A row", (*PILOT_FIELDS, "kind"))
            _add_row(war, before, flown, given, next(numbers))
        for pilot in before.pilots:
            if pilot.number in flown and all(p.number != pilot.number for p in war.pilots):
                _keep_retired(war, pilot)
        for at, row in enumerate(rows):  # noqa: B007
            if row.get("replaces") and row.get("name"):
                put(war, _with_predecessor(war, pilot_named(war, name_from(row["name"], "")), row))
    except DogfightError as error:
        raise BadRow(at, str(error)) from error
    return f"A roster of {len(war.players)} players and {len(war.pilots)} pilots is brought in."


def _clear(war: War) -> None:
    war.players, war.pilots = (), ()


def _add_row(war: War, before: War, flown: set[int], row: Mapping[str, Any], number: int) -> None:
    owner = name_from(row.get("player"), "player")
    known = next((each for each in war.players if same_name(each.name, owner)), None)
    if known is None:
        usual = "campaign" if row.get("name") else "guest"
        edit_player(war, {"name": owner, "kind": row.get("kind", usual)})
    elif one_from(row.get("kind", known.kind), "Kind", KINDS) != known.kind:
        raise IllegalMove(f"{owner} is a {known.kind} player in an earlier row. Make them agree.")
    if row.keys() <= {"player", "kind"}:
        return
    name = name_from(row.get("name"), "pilot")
    if any(same_name(each.name, name) for each in war.pilots):
        raise IllegalMove(f"{name} is in an earlier row too. Give each pilot his own name.")
    old = next((each for each in before.pilots if same_name(each.name, name)), None)
    blank = Pilot(old.number, "", "", old.aircraft) if old else Pilot(number, "", "", "")
    if old and old.number in flown:  # What he has earned stands, unless the row says otherwise.
        blank = replace(old, replaces=0)
    put(war, _read_pilot(war, {**row, "player": owner}, blank))


def _keep_retired(war: War, pilot: Pilot) -> None:
    if not any(same_name(each.name, pilot.player) for each in war.players):
        war.players += (Player(pilot.player),)
    status: Status = "Retired" if pilot.status == "Active" else pilot.status
    owner = player_named(war, pilot.player).name
    put(war, replace(pilot, player=owner, status=status, replaces=0))
