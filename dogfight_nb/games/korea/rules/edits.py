"""The host's changes to players, pilots, aircraft types and house values (K1, K14, K16)."""

from collections.abc import Mapping
from dataclasses import replace

from dogfight_nb import IllegalMove
from dogfight_nb.kit import Log

from . import entries, ledger, lines, roster
from .aircraft import STANDARD, Aircraft, type_named
from .entries import FieldValue
from .roster import MOST_ACTIVE
from .state import Pilot, Player, War

MOST_PLAYERS = 100
MOST_TYPES = 100


def edit_player(war: War, data: object, log: Log) -> None:
    """Add a player, or change the one that `was` names."""
    given = entries.PLAYER.read(data)
    old = roster.player_named(war, given.pop("was")) if "was" in given else None
    new = replace(old, **given) if old else Player(**entries.PLAYER.read(data, needed=["name"]))
    if roster.find(war.players, new.name) not in (None, old):
        raise IllegalMove(f"There is a player called {new.name} already. Give another name.")
    if old is None:
        if len(war.players) == MOST_PLAYERS:
            raise IllegalMove(f"A campaign has at most {MOST_PLAYERS} players. Remove one first.")
        war.players += (new,)
        log.add(lines.PLAYER_ADDED, who=new.name, kind=new.kind)
        return
    if new.kind == "guest" and roster.active(war, old.name):
        raise IllegalMove(f"Guests have no named pilots (K1). Retire {old.name}'s pilots first.")
    war.players = tuple(new if player == old else player for player in war.players)
    war.pilots = tuple(
        replace(pilot, player=new.name) if pilot.player == old.name else pilot
        for pilot in war.pilots
    )
    log.add(lines.PLAYER_CHANGED, was=old.name, who=new.name, kind=new.kind)


def edit_pilot(war: War, data: object, log: Log) -> None:
    """Add a named pilot, or change the one that `was` names."""
    given = entries.PILOT.read(data)
    if is_new := "was" not in given:
        entries.PILOT.read(data, needed=["name", "player", "aircraft"])
        if len(war.pilots) >= entries.MOST_ROWS:
            raise IllegalMove(f"A roster has at most {entries.MOST_ROWS} pilots. Remove one first.")
        old = Pilot(roster.next_number(war), "", "", "")
    else:
        old = roster.pilot_named(war, given.pop("was"))
    new = changed_pilot(war, old, given)
    roster.put(war, replace(new, automatic=old.automatic and new == old))
    log.add(lines.PILOT_ADDED if is_new else lines.PILOT_CHANGED, who=new.name)


def changed_pilot(war: War, old: Pilot, changes: Mapping[str, FieldValue]) -> Pilot:
    """K1: apply changes to a pilot, refusing any that break the rules of the roster."""
    player = roster.player_named(war, changes.get("player", old.player))
    aircraft = type_named(war.aircraft, changes.get("aircraft", old.aircraft))
    found = {"player": player.name, "aircraft": aircraft.name}
    new = replace(old, **{**changes, **found, "replaces": old.replaces})
    if "replaces" in changes:
        lost = changes["replaces"]
        new = replace(new, replaces=roster.pilot_named(war, lost).number if lost else 0)
    others = [other for other in war.pilots if other.number != old.number]
    if roster.find(others, new.name):
        raise IllegalMove(f"There is a pilot called {new.name} already. Give another name.")
    if aircraft.role == "bomber":
        raise IllegalMove(f"A named pilot never flies a bomber (K1). Give {new.name} a fighter.")
    if new.aircraft != old.aircraft and old.number in roster.has_flown(war):
        raise IllegalMove(
            f"{new.name} has flown the {old.aircraft}, and keeps that type for life (K1). "
            "Add another pilot for the new type."
        )
    if new.status == "Active" and player.kind == "guest":
        raise IllegalMove(
            f"Guests have no named pilots (K1). Make {player.name} a campaign player first."
        )
    comrades = [other for other in roster.active(war, player.name) if other.number != old.number]
    if new.status == "Active" and len(comrades) >= MOST_ACTIVE:
        raise IllegalMove(
            f"{player.name} has {MOST_ACTIVE} active pilots already (K1). Retire one first."
        )
    return new


def edit_aircraft(war: War, data: object, log: Log) -> None:
    """Add an aircraft type, or change the figures of the one with that name."""
    given = entries.AIRCRAFT.read(data, needed=["name"])
    old = roster.find(war.aircraft, given["name"])
    if old is None:
        if len(war.aircraft) == MOST_TYPES:
            raise IllegalMove(f"A campaign has at most {MOST_TYPES} types. Remove one first.")
        war.aircraft += (Aircraft(**entries.AIRCRAFT.read(data, [*entries.AIRCRAFT.kinds])),)
        log.add(lines.TYPE_ADDED, aircraft=given["name"])
        return
    new = replace(replace(old, **given), name=old.name)
    if (new.seat, new.role) != (old.seat, old.role):
        raise IllegalMove(f"The {old.name} keeps its side and role. Add a type with another name.")
    war.aircraft = tuple(new if aircraft == old else aircraft for aircraft in war.aircraft)
    log.add(lines.TYPE_CHANGED, aircraft=old.name)


def remove(war: War, data: object, log: Log) -> None:
    """Remove a player, a pilot or an aircraft type that has no history in the campaign."""
    given = entries.REMOVAL.read(data)
    if len(given) != 1:
        raise IllegalMove("Name one player, pilot or aircraft to remove.")
    if "aircraft" in given:
        aircraft = type_named(war.aircraft, given["aircraft"])
        kept = {standard.name for standard in STANDARD} | {pilot.aircraft for pilot in war.pilots}
        if aircraft.name in kept:
            raise IllegalMove("Only an added type that no named pilot flies can be removed.")
        war.aircraft = tuple(other for other in war.aircraft if other != aircraft)
        log.add(lines.TYPE_REMOVED, aircraft=aircraft.name)
        return
    if "pilot" in given:
        leaving = [roster.pilot_named(war, given["pilot"])]
        name = leaving[0].name
    else:
        name = roster.player_named(war, given["player"]).name
        leaving = [pilot for pilot in war.pilots if pilot.player == name]
        war.players = tuple(player for player in war.players if player.name != name)
    for pilot in leaving:
        if pilot.number in roster.has_flown(war):
            raise IllegalMove(
                f"{pilot.name} has flown, so he stays in the records (K5). Retire him instead."
            )
        roster.remove(war, pilot)
    log.add(lines.REMOVED, who=name)


def edit_house(war: War, data: object, log: Log) -> None:
    """Change some of the house values."""
    if not isinstance(data, dict):
        raise IllegalMove('Give house values by name, such as {"crew_check": 8}.')
    war.house = war.house.changed(data)
    log.add(lines.HOUSE_CHANGED)


def edit_length(war: War, data: object, log: Log) -> None:
    """K14: a finished campaign can be lengthened, and goes on."""
    length = entries.checked(entries.LENGTH, data)
    if 0 < length < len(war.ledger):
        raise IllegalMove(f"{len(war.ledger)} missions are flown. Give that many or more, or 0.")
    war.length = length
    war.outcome = None
    war.to_act = war.to_act or (0, 1)
    log.add(lines.LENGTH, missions=length)
    ledger.end_if_due(war, log)
