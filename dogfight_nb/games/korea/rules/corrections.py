"""K18: a corrected result comes out as if it had been entered first. Later missions stand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from dogfight_nb import IllegalMove
from dogfight_nb.kit import Chance, Log

from . import entries, ledger, lines, results, roster, scoring
from .state import MissionRecord, Sortie, War, skill_of


def correct(war: War, data: object, chance: Chance, log: Log) -> None:
    """Correct a result, keep each player within four active pilots, and say what has changed."""
    before = war.copy()
    old, new = _replace_record(war, data, chance, log)
    _retire_extra_pilots(war, before, log)
    _tell_changes(old, new, log)
    _tell_roster_changes(before, war, log)
    ledger.announce(war, new, log)


def replace_result(war: War, data: object, chance: Chance, log: Log) -> None:
    """Correct a result and do no more, as revision 2 of the rules did."""
    _, new = _replace_record(war, data, chance, log)
    ledger.announce(war, new, log)


def _replace_record(
    war: War, data: object, chance: Chance, log: Log
) -> tuple[MissionRecord, MissionRecord]:
    old, changes = begin(war, data, log)
    new = ledger.settled(results.entered(old, changes), chance, log)
    named = store(war, old, new)
    for was, now in named:
        change_experience(war, new.number, was, now, log)
    _change_fates(war, new.number, named, log)
    return old, new


def _retire_extra_pilots(war: War, before: War, log: Log) -> None:
    """K1: where a pilot is back and there is no room for both, his replacement retires."""
    was_active = {pilot.number for pilot in before.pilots if pilot.status == "Active"}
    for pilot in war.pilots:
        if pilot.status != "Active" or pilot.number in was_active:
            continue
        is_guest = roster.player_named(war, pilot.player).kind == "guest"
        if is_guest or len(roster.active(war, pilot.player)) > roster.MOST_ACTIVE:
            extra = roster.active_successor(war, pilot) or pilot
            roster.put(war, replace(extra, status="Retired"))
            log.add(lines.RETIRED, who=extra.name, player=extra.player)


def _tell_changes(old: MissionRecord, new: MissionRecord, log: Log) -> None:
    for was, now in zip(old.planes, new.planes, strict=True):
        changes = tuple(
            (field, getattr(was, field), getattr(now, field))
            for field in entries.REPORT.kinds
            if getattr(was, field) != getattr(now, field)
        )
        if changes:
            log.add(lines.AMENDED, who=now.name, changes=changes)
    if scoring.half_points(old) != scoring.half_points(new):
        log.add(lines.HAD_SCORED, number=old.number, halves=scoring.half_points(old))


def _tell_roster_changes(before: War, after: War, log: Log) -> None:
    """Say what was taken away. What is gained is told as it would be after any mission."""
    pilots = {pilot.name: pilot for pilot in after.pilots}
    for old in before.pilots:
        new = pilots.get(old.name)
        if new is None:
            log.add(lines.NOT_NEEDED, who=old.name)
        elif new.experience < old.experience or new.kills < old.kills:
            log.add(
                lines.TAKEN_BACK,
                who=new.name,
                was=(old.experience, old.kills),
                now=(new.experience, new.kills),
            )


def accept(war: War, data: object, log: Log) -> None:
    """Let a mission stand as it was flown, and stop flagging the conflicts that it has now."""
    number = entries.checked(entries.CountField("The mission", 1, max(1, len(war.ledger))), data)
    found = tuple(conflicts(war.ledger[number - 1], war.ledger)) if war.ledger else ()
    if not found:
        raise IllegalMove(f"Mission {number} has no conflict to accept.")
    old = war.ledger[number - 1]
    store(war, old, replace(old, accepted=old.accepted + found))
    log.add(lines.ACCEPTED, number=number, conflicts=" ".join(found))


def begin(war: War, data: object, log: Log) -> tuple[MissionRecord, object]:
    """Check a correction, and return the record to correct with the changes to its planes."""
    given = entries.CORRECTION.read(data, needed=["mission", "planes"])
    if not war.ledger:
        raise IllegalMove("No mission has a result to correct yet. Finish one first.")
    number = entries.checked(
        entries.CountField("The mission", 1, len(war.ledger)), given["mission"]
    )
    log.add(lines.CORRECTED, number=number)
    return replace(war.ledger[number - 1], corrected=True), given["planes"]


def store(war: War, old: MissionRecord, new: MissionRecord) -> list[tuple[Sortie, Sortie]]:
    """Put the new record in the ledger. Gives each named pilot's sortie, before and after."""
    war.ledger = (*war.ledger[: new.number - 1], new, *war.ledger[new.number :])
    return [(was, now) for was, now in zip(old.planes, new.planes, strict=True) if now.pilot]


def change_experience(war: War, number: int, was: Sortie, now: Sortie, log: Log) -> None:
    """Give a pilot the difference in what he earned, and note it on his later missions."""
    gain = now.earned - was.earned
    ledger.credit(war, now.pilot, gain, now.kills - was.kills, log)
    if gain:
        _mark_later(war, number, now.pilot, lambda later: replace(later, drift=later.drift + gain))


def _change_fates(war: War, number: int, named: list[tuple[Sortie, Sortie]], log: Log) -> None:
    """Undo the old losses and then make the new ones, so that call signs go out in order."""
    losses_differ = any(was.lost != now.lost for was, now in named)
    recalled = [was for was, _ in named if losses_differ and _recall(war, number, was)]
    for was, now in named:
        if was.lost != now.lost:
            change_of_fate(war, number, now, log)
    for was, now in named:
        if now.lost and (now.status != was.status or was in recalled):
            ledger.lose(war, now, log)


def _recall(war: War, number: int, was: Sortie) -> bool:
    """Undo a loss, if the replacement has not flown and the host has changed neither pilot."""
    pilot = roster.numbered(war, was.pilot)
    successor = roster.successor(war, was.pilot)
    if not was.lost or pilot.status != was.status or lost_later(war, number, was.pilot):
        return False
    if not successor or not successor.automatic or successor.number in roster.has_flown(war):
        return False
    roster.remove(war, successor)
    roster.put(war, replace(pilot, status="Active"))
    return True


def change_of_fate(war: War, number: int, now: Sortie, log: Log) -> None:
    """Handle a pilot who is lost after all, or back after all, and flag later missions."""
    pilot = roster.numbered(war, now.pilot)
    later = lost_later(war, number, now.pilot)
    _doubt(war, number, pilot.number, now.lost)
    if not now.lost:
        roster.put(war, replace(pilot, status=later.status if later else "Active"))
    if not later and (successor := roster.successor(war, pilot.number)):
        _doubt(war, number, successor.number, not now.lost)
        if not now.lost:
            log.add(lines.KEPT, who=successor.name, back=pilot.name)


def lost_later(war: War, number: int, pilot: int) -> Sortie | None:
    """Find the sortie, after mission `number`, in which a pilot was lost."""
    sorties = (sortie for record in war.ledger[number:] for sortie in record.planes)
    return next((sortie for sortie in sorties if sortie.pilot == pilot and sortie.lost), None)


def _doubt(war: War, number: int, pilot: int, doubted: bool) -> None:
    """Record whether this mission's result means that a pilot should not have flown later."""

    def marked(later: Sortie) -> Sortie:
        if later.doubted_by not in (0, number):
            return later
        return replace(later, doubted_by=number if doubted else 0)

    _mark_later(war, number, pilot, marked)


def _mark_later(war: War, number: int, pilot: int, mark: Callable[[Sortie], Sortie]) -> None:
    later = (
        replace(record, planes=tuple(mark(s) if s.pilot == pilot else s for s in record.planes))
        for record in war.ledger[number:]
    )
    war.ledger = (*war.ledger[:number], *later)


def conflicts(record: MissionRecord, records: Sequence[MissionRecord]) -> list[str]:
    """List what earlier corrections have made impossible in a mission, unless it is accepted."""
    return [text for text in _all_conflicts(record, records) if text not in record.accepted]


def _all_conflicts(record: MissionRecord, records: Sequence[MissionRecord]) -> Iterator[str]:
    if not any(sortie.drift or sortie.doubted_by for sortie in record.planes):
        return
    for sortie in record.planes:
        due = sortie.experience + sortie.drift
        by = sortie.doubted_by
        if by and any(later.pilot == sortie.pilot for later in records[by - 1].planes):
            yield f"{sortie.name} flew, but was lost in mission {by}."
        elif by:
            yield f"{sortie.name} flew in place of a pilot who was not lost in mission {by}."
        if sortie.drift and skill_of(due) != sortie.skill:
            yield f"{sortie.name} flew as {sortie.skill}, but should have been {skill_of(due)}."
        if sortie.leader and any(
            other.flight == sortie.flight
            and not other.aborted
            and other.experience + other.drift > due
            for other in record.planes
        ):
            yield f"{sortie.name} led, but was not the most experienced of his flight."
