"""Replacing the whole roster with the rows of a sheet, and saying what that changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from dogfight_nb import DogfightError, IllegalMove
from dogfight_nb.kit import NO_LOG, Log

from . import edits, entries, lines, roster
from .state import Pilot, Player, Status, War

_COMPARED = ("name", "player", "aircraft", "experience", "kills", "status")


class BadRow(IllegalMove):
    """A row cannot be imported. `row` counts from 0, and `cause` says why."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(f"Row {row + 1}: {cause}")
        self.row = row
        self.cause = cause


@contextmanager
def _blaming(row: int) -> Iterator[None]:
    """Turn any refusal inside the block into a BadRow."""
    try:
        yield
    except DogfightError as error:
        raise BadRow(row, str(error)) from error


def replace_roster(war: War, data: object, log: Log, keeps_history: bool = True) -> None:
    """Replace the roster with a row for each pilot, and for each player who has none.

    Pilots who have flown and have no row stay in the records, retired.
    """
    sheet = entries.SHEET.read(data if isinstance(data, dict) else {"rows": data}, ["rows"])
    rows = sheet.pop("rows")
    before = war.copy()
    war.players = ()
    war.pilots = ()
    for at, row in enumerate(rows):
        with _blaming(at):
            _add_row(war, before, row, roster.next_number(before) + at)
    for pilot in _missing(before.pilots, war.pilots):
        if pilot.number in roster.has_flown(war):
            _keep_retired(war, pilot)
    for at, row in enumerate(rows):
        with _blaming(at):
            if lost := (given := entries.ROW.read(row)).get("replaces"):
                pilot = roster.pilot_named(war, given["name"])
                roster.put(war, replace(pilot, replaces=roster.pilot_named(war, lost).number))
    if keeps_history:
        _keep_history(war, before)
    log.add(lines.IMPORTED, **sheet, **_changes(before, war))


def _add_row(war: War, before: War, row: object, number: int) -> None:
    given = entries.ROW.read(row, needed=["player"])
    owner = given["player"]
    kind = given.pop("kind", None)
    known = roster.find(war.players, owner)
    if known is None:
        usual = "campaign" if "name" in given else "guest"
        edits.edit_player(war, {"name": owner, "kind": kind or usual}, NO_LOG)
    elif kind not in (None, known.kind):
        raise IllegalMove(f"{owner} is a {known.kind} player in an earlier row. Make them agree.")
    if given.keys() == {"player"}:
        return
    name = entries.ROW.read(row, needed=["name"])["name"]
    if roster.find(war.pilots, name):
        raise IllegalMove(f"{name} is in an earlier row too. Give each pilot his own name.")
    old = roster.find(before.pilots, name)
    if old is None:
        entries.ROW.read(row, needed=["aircraft"])
        old = Pilot(number, "", "", "")
    elif old.number not in roster.has_flown(war):  # Only what he has earned outlasts a new sheet.
        old = Pilot(old.number, "", "", old.aircraft)
    roster.put(war, edits.changed_pilot(war, old, {**given, "replaces": ""}))


def _keep_history(war: War, before: War) -> None:
    """Keep what a sheet cannot say and a correction needs: who was added to replace whom."""
    earlier = {pilot.number: pilot for pilot in before.pilots}
    numbers = {pilot.number for pilot in war.pilots}
    for pilot in war.pilots:
        if (old := earlier.get(pilot.number)) is None:
            continue
        replaces = pilot.replaces or (old.replaces if old.replaces in numbers else 0)
        new = replace(pilot, replaces=replaces, automatic=old.automatic)
        roster.put(war, new if new == old else replace(new, automatic=False))
    if set(war.pilots) == set(before.pilots):  # An export groups them by player: no real change.
        war.pilots = before.pilots


def _missing(pilots: tuple[Pilot, ...], among: tuple[Pilot, ...]) -> list[Pilot]:
    numbers = {pilot.number for pilot in among}
    return [pilot for pilot in pilots if pilot.number not in numbers]


def _keep_retired(war: War, pilot: Pilot) -> None:
    if not roster.find(war.players, pilot.player):
        war.players += (Player(pilot.player),)
    status: Status = "Retired" if pilot.status == "Active" else pilot.status
    owner = roster.player_named(war, pilot.player).name
    roster.put(war, replace(pilot, player=owner, status=status, replaces=0))


def _changes(before: War, after: War) -> dict[str, object]:
    was = {pilot.number: pilot for pilot in before.pilots}
    return {
        "players": len(after.players),
        "pilots": len(after.pilots),
        "new_players": tuple((p.name, p.kind) for p in after.players if p not in before.players),
        "gone_players": tuple(
            p.name for p in before.players if all(p.name != player.name for player in after.players)
        ),
        "new_pilots": tuple(pilot.name for pilot in _missing(after.pilots, before.pilots)),
        "gone_pilots": tuple(pilot.name for pilot in _missing(before.pilots, after.pilots)),
        "changed": tuple(
            (old.name, field, getattr(old, field), getattr(new, field))
            for new in after.pilots
            if (old := was.get(new.number))
            for field in _COMPARED
            if getattr(old, field) != getattr(new, field)
        ),
    }
