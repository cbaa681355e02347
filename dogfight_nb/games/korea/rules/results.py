"""Reading the result of a tabletop fight (K17)."""

from dataclasses import replace
from typing import get_args

from dogfight_nb.common.errors import DogfightError, IllegalMove, counted, listed, quoted

from .fields import fields_of, number_from, one_from, same_name
from .hexes import SECTORS
from .state import SIDES, Bombing, Condition, Exit, Fate, MissionRecord, Sortie

FIELDS = ("hits", "kills", "condition", "exit", "sector", "fate", "bombing")
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
EXITS: tuple[Exit, ...] = get_args(Exit)
FATES: tuple[Fate, ...] = get_args(Fate)
BOMBINGS: tuple[Bombing, ...] = get_args(Bombing)
MOST_HITS = 99


def read(record: MissionRecord, data: object) -> tuple[Sortie, ...]:
    """The record's planes, changed as `data` says. It names planes by tag or by pilot."""
    if not isinstance(data, dict):
        raise IllegalMove('Give a result by plane, such as {"U1": {"kills": 1}, "C2": {...}}.')
    planes = list(record.planes)
    for name, report in data.items():
        index = _index_of(planes, name)
        try:
            planes[index] = _reported(record, planes[index], report)
        except DogfightError as error:
            raise IllegalMove(f"{planes[index].name}: {error}") from error
    for seat in (0, 1):
        kills = sum(plane.kills for plane in planes if plane.seat == seat)
        downed = sum(plane.condition == "destroyed" for plane in planes if plane.seat != seat)
        if kills > downed:
            raise IllegalMove(
                f"The {SIDES[seat]} side claims {counted(kills, 'kill')}, but the other lost "
                f"{counted(downed, 'plane')}. Mark each plane that was shot down as destroyed."
            )
    return tuple(planes)


def _index_of(planes: list[Sortie], name: str) -> int:
    for field in ("tag", "name"):
        for index, plane in enumerate(planes):
            if same_name(getattr(plane, field), name):
                return index
    known = listed((plane.tag for plane in planes), most=24)
    raise IllegalMove(f"No plane of that mission is called {quoted(name)}. Choose {known}.")


def _reported(record: MissionRecord, old: Sortie, report: object) -> Sortie:
    given = fields_of(report, "A plane's result", FIELDS)
    kills = number_from(given.get("kills", old.kills), "Kills", 0, MOST_HITS)
    hits = number_from(given.get("hits", old.hits), "Hits", 0, MOST_HITS)
    condition = one_from(given.get("condition", old.condition), "The condition", CONDITIONS)
    down = condition == "destroyed"
    left = "" if down and old.exit == "target" else old.exit
    way = one_from(given.get("exit", left), "The exit", EXITS)
    bombed = old.bombs and (record.tardy or way == "target")
    # Rolls that were made stand for as long as they still apply.
    new = replace(
        old,
        hits=max(hits, kills),
        kills=kills,
        condition=condition,
        exit=way,
        sector=one_from(given.get("sector", old.sector * down), "The sector", ("", *SECTORS)),
        fate=one_from(given.get("fate", old.fate * down), "The fate", FATES),
        bombing=one_from(given.get("bombing", old.bombing * bombed), "The bombing", BOMBINGS),
    )
    if old.aborted and new != old:
        raise IllegalMove("This jet went home before the fight (K12). Leave its result out.")
    if way == "target" and (down or not old.bombs):
        raise IllegalMove("Only a surviving bomber leaves for the target (K13). Change its exit.")
    if new.bombing and not bombed:
        raise IllegalMove("Only a bomber that leaves for the target bombs (K13). Change its exit.")
    if record.tardy and new.bombing != old.bombing:
        raise IllegalMove("Its bombing was rolled before the fight (K10). Leave that out.")
    if new.fate and not (down and old.pilot):
        raise IllegalMove("Only a named pilot who is shot down has a fate (K5). Leave it out.")
    return new if down else replace(new, sector="")
