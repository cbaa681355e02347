"""The result of a tabletop fight, as the host types it (K17)."""

from dataclasses import replace

from dogfight_nb import DogfightError, IllegalMove
from dogfight_nb.kit import counted, listed, quoted

from .entries import REPORT, FieldValue
from .roster import same_name
from .state import SIDES, MissionRecord, PlaneReport, Sortie


def entered(record: MissionRecord, data: object) -> MissionRecord:
    """Return the record with its reports changed as `data` says. No dice are rolled yet.

    Planes are named by tag or by pilot.
    """
    if not isinstance(data, dict):
        raise IllegalMove('Give a result by plane, such as {"U1": {"kills": 1}, "C2": {...}}.')
    # Those with dice are read again, so that the log tells all of the rolls that stand.
    planes = {p.tag: _as_reported(p, p.sources.typed) if p.sources else p for p in record.planes}
    for name, changes in data.items():
        plane = planes[_plane_named(record, name).tag]
        try:
            planes[plane.tag] = _as_reported(plane, _amended(record, plane, REPORT.read(changes)))
        except DogfightError as error:
            raise IllegalMove(f"{plane.name}: {error}") from error
    for seat in (0, 1):
        kills = sum(plane.kills for plane in planes.values() if plane.seat == seat)
        downed = sum(
            plane.condition == "destroyed" for plane in planes.values() if plane.seat != seat
        )
        if kills > downed:
            raise IllegalMove(
                f"The {SIDES[seat]} side claims {counted(kills, 'kill')}, but the other lost "
                f"{counted(downed, 'plane')}. Mark each plane that was shot down as destroyed."
            )
    return replace(record, planes=tuple(planes.values()))


def _plane_named(record: MissionRecord, name: str) -> Sortie:
    by_tag = [plane for plane in record.planes if same_name(plane.tag, name)]
    if found := by_tag or [plane for plane in record.planes if same_name(plane.name, name)]:
        return found[0]
    known = listed((plane.tag for plane in record.planes), most=24)
    raise IllegalMove(f"No plane of that mission is called {quoted(name)}. Choose {known}.")


def _as_reported(plane: Sortie, report: PlaneReport) -> Sortie:
    """Complete a typed report, in which each kill also counts as a hit."""
    result: dict[str, FieldValue] = vars(report) | {"hits": max(report.hits, report.kills)}
    is_plain = not plane.sources and report.hits >= report.kills
    return replace(plane, sources=None if is_plain else replace(plane.kept, typed=report), **result)


def _amended(record: MissionRecord, plane: Sortie, changes: dict[str, FieldValue]) -> PlaneReport:
    """Apply changes to a report, keeping whatever was typed before and still applies."""
    old = plane.kept.typed
    down = changes.get("condition", old.condition) == "destroyed"
    way = changes.get("exit", "" if down and old.exit == "target" else old.exit)
    bombed = plane.bombs and (record.tardy or way == "target")
    standing = replace(
        old, exit=way, fate=old.fate if down else "", bombing=old.bombing if bombed else ""
    )
    new = replace(standing, **changes)
    if plane.aborted and new != old:
        raise IllegalMove("This jet went home before the fight (K12). Leave its result out.")
    if way == "target" and (down or not plane.bombs):
        raise IllegalMove("Only a surviving bomber leaves for the target (K13). Change its exit.")
    if new.bombing and not bombed:
        raise IllegalMove("Only a bomber that leaves for the target bombs (K13). Change its exit.")
    if record.tardy and new.bombing != old.bombing:
        raise IllegalMove("Its bombing was rolled before the fight (K10). Leave that out.")
    if new.fate and not (down and plane.pilot):
        raise IllegalMove("Only a named pilot who is shot down has a fate (K5). Leave it out.")
    return new if down else replace(new, sector="")
