"""Players and their named pilots (K1, K5)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from dogfight_nb import IllegalMove
from dogfight_nb.kit import listed, quoted

from .aircraft import Aircraft, type_named
from .state import Pilot, Player, War

MOST_ACTIVE = 4
Named = TypeVar("Named", Player, Pilot, Aircraft)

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


def same_name(one: str, other: str) -> bool:
    """Compare two names, in any letter case."""
    return one.casefold() == other.strip().casefold()


def find(among: Iterable[Named], name: str) -> Named | None:
    """Find the player, pilot or aircraft type with a name."""
    return next((item for item in among if same_name(item.name, name)), None)


def _needed(among: Sequence[Named], name: str, what: str) -> Named:
    if found := find(among, name):
        return found
    known = f"Choose {listed(item.name for item in among)}, or add" if among else "Add"
    raise IllegalMove(f"There is no {what} {quoted(name)}. {known} the {what} first.")


def player_named(war: War, name: str) -> Player:
    """Find a player, or refuse the name."""
    return _needed(war.players, name, "player")


def pilot_named(war: War, name: str) -> Pilot:
    """Find a pilot, or refuse the name."""
    return _needed(war.pilots, name, "pilot")


def numbered(war: War, number: int) -> Pilot:
    """Find the pilot with a number."""
    return next(pilot for pilot in war.pilots if pilot.number == number)


def successor(war: War, number: int) -> Pilot | None:
    """Find the pilot who most recently replaced the one with a number."""
    return next((pilot for pilot in reversed(war.pilots) if pilot.replaces == number), None)


def active_successor(war: War, pilot: Pilot) -> Pilot | None:
    """Find the active pilot who holds a pilot's place now, after any number of replacements."""
    holder = successor(war, pilot.number)
    for _ in war.pilots:  # A host can type in a circle of replacements.
        if holder is None or holder.status == "Active":
            break
        holder = successor(war, holder.number)
    if holder and holder.status == "Active" and holder.player == pilot.player:
        return holder
    return None


def active(war: War, player: str) -> list[Pilot]:
    """List a player's active pilots."""
    return [pilot for pilot in war.pilots if pilot.player == player and pilot.status == "Active"]


def has_flown(war: War) -> set[int]:
    """Give the numbers of the pilots who have flown a mission."""
    return {sortie.pilot for record in war.ledger for sortie in record.planes}


def put(war: War, pilot: Pilot) -> None:
    """Add a pilot, or replace the entry that has his number."""
    war.pilots = tuple(
        ({other.number: other for other in war.pilots} | {pilot.number: pilot}).values()
    )


def remove(war: War, pilot: Pilot) -> None:
    """Take a pilot off the roster altogether."""
    war.pilots = tuple(
        replace(other, replaces=0) if other.replaces == pilot.number else other
        for other in war.pilots
        if other.number != pilot.number
    )


def next_number(war: War) -> int:
    """Give a number that no pilot has."""
    return max((pilot.number for pilot in war.pilots), default=0) + 1


def replacement(war: War, lost: Pilot) -> Pilot:
    """K5: a new named pilot for the same player and type, under a call sign."""
    taken = {pilot.name.casefold() for pilot in war.pilots}
    signs = _CALL_SIGNS[type_named(war.aircraft, lost.aircraft).seat]
    names = (f"{sign} {lap}" if lap > 1 else sign for lap in count(1) for sign in signs)
    name = next(name for name in names if name.casefold() not in taken)
    return Pilot(
        next_number(war), name, lost.player, lost.aircraft, replaces=lost.number, automatic=True
    )


def players_over_limit(war: War) -> list[str]:
    """K1: list the players with too many active pilots, as an old correction could leave them."""
    counts = Counter(pilot.player for pilot in war.pilots if pilot.status == "Active")
    return [player for player, pilots in counts.items() if pilots > MOST_ACTIVE]
