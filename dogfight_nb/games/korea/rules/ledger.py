"""Closing a mission, and correcting one: survival, bombing, experience, the winner (K5, K18)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dogfight_nb.engine.events import Log
from dogfight_nb.probability.chance import Chance

from . import dice, lines, roster, scoring
from .state import SIDES, MissionRecord, Pilot, Sortie, Status, War, level_of, skill_of


def sorties(war: War) -> tuple[Sortie, ...]:
    """The planes of the mission in hand, as a result record lists them."""
    mission, result = war.current, []
    for plane in mission.planes:
        flight, down = mission.flights[plane.flight], plane.condition == "destroyed"
        result.append(
            Sortie(
                tag=plane.tag,
                seat=plane.seat,
                flight=plane.flight,
                player=flight.player,
                aircraft=flight.aircraft.name,
                engines=flight.aircraft.engines,
                bombs=flight.bombs,
                pilot=plane.pilot,
                name=plane.name,
                experience=plane.experience,
                skill=plane.skill,
                leader=plane.tag == flight.leader,
                aborted=plane.where == "aborted",
                hits=plane.hits,
                kills=plane.kills,
                condition=plane.condition,
                exit=plane.exit,
                sector=war.house.map.sector[plane.hex] if down else "",
                bombing=plane.bombing,
            )
        )
    return tuple(result)


def blank_record(war: War, planes: tuple[Sortie, ...], flown: bool = False) -> MissionRecord:
    mission = war.current
    return MissionRecord(
        number=len(war.ledger) + 1,
        kind=mission.kind,
        load=mission.load,
        tardy=mission.tardy,
        south=mission.edges["ACE"],
        flown=flown,
        turns=mission.turn,
        house=war.house,
        planes=planes,
    )


def close(
    war: War, planes: tuple[Sortie, ...], chance: Chance, log: Log, flown: bool = False
) -> None:
    record = _settled(blank_record(war, planes, flown), chance, log)
    war.ledger += (record,)
    war.mission, war.step, war.to_act = None, "muster", (0, 1)
    for sortie in record.planes:
        if sortie.pilot and (sortie.hits or sortie.lost):
            _credit(war, sortie, sortie.earned, sortie.kills, log)
            if sortie.lost:
                _lose(war, sortie, log)
    _report(war, record, log)


def _settled(record: MissionRecord, chance: Chance, log: Log) -> MissionRecord:
    """Finish a new record: make the rolls that are still owed, and count the points."""
    record.planes = tuple([_rolled(record, sortie, chance, log) for sortie in record.planes])
    record.scores = scoring.scores(record)
    return record


def _rolled(record: MissionRecord, sortie: Sortie, chance: Chance, log: Log) -> Sortie:
    if sortie.exit != "target" and sortie.condition != "destroyed":
        return sortie
    house, who = record.house, sortie.name
    bonus = house.bonus[sortie.skill]
    if sortie.exit == "target" and not sortie.bombing:
        rolled, bombing = dice.bombing(chance, bonus, house.crew_check, who)
        roll = ("bombing", bonus, house.crew_check)
        log.add(lines.BOMBING, who=who, roll=roll, dice=rolled, bonus=bonus, result=bombing)
        return replace(sortie, bombing=bombing)
    if sortie.pilot and sortie.condition == "destroyed" and not sortie.fate:
        if sortie.sector and (sortie.sector in "ACE") == (sortie.seat == record.south):
            bonus += house.friendly_bonus
        rolled, fate = dice.survival(chance, bonus, house, who)
        odds = ("survival", bonus, house.returns_on, house.pow_on, house.mia_on)
        log.add(lines.SURVIVAL, who=who, roll=odds, dice=rolled, bonus=bonus, result=fate)
        return replace(sortie, fate=fate)
    return sortie


def _pilot(war: War, number: int) -> Pilot:
    return next(pilot for pilot in war.pilots if pilot.number == number)


def _credit(war: War, sortie: Sortie, earned: int, kills: int, log: Log) -> None:
    """K2."""
    old = _pilot(war, sortie.pilot)
    new = replace(old, experience=max(0, old.experience + earned), kills=max(0, old.kills + kills))
    roster.put(war, new)
    if earned > 0:
        log.add(
            lines.EARNED, who=new.name, earned=earned, experience=new.experience, kills=new.kills
        )
    if level_of(new.experience) != level_of(old.experience):
        log.add(lines.PROMOTED, who=new.name, title=level_of(new.experience))
    if new.ace and not old.ace:
        log.add(lines.PROMOTED, who=new.name, title="an ace on paper")


def _status(sortie: Sortie) -> Status:
    return "Active" if sortie.fate == "" or sortie.fate == "returned" else sortie.fate


def _successor(war: War, number: int) -> Pilot | None:
    return next((pilot for pilot in reversed(war.pilots) if pilot.replaces == number), None)


def _lose(war: War, sortie: Sortie, log: Log) -> None:
    """K5: he stays in the records, and a new pilot takes his place."""
    lost = _pilot(war, sortie.pilot)
    roster.put(war, replace(lost, status=_status(sortie)))
    successor = _successor(war, lost.number)
    taken = successor is not None and successor.status == "Active"
    room = len(roster.active(war, lost.player)) < roster.MOST_ACTIVE
    if lost.status == "Active" and room and not taken:
        new = roster.replacement(war, lost)
        roster.put(war, new)
        log.add(lines.REPLACED, who=new.name, player=new.player, lost=lost.name)


def _report(war: War, record: MissionRecord, log: Log) -> None:
    log.add(lines.SCORED, number=record.number, halves=record.half_points)
    end_if_due(war, log)


def end_if_due(war: War, log: Log) -> None:
    """K14: after the last mission, more points win."""
    if not 0 < war.length <= len(war.ledger):
        return
    un, communist = scoring.totals(war)
    high, low = lines.points(max(un, communist)), lines.points(min(un, communist))
    if un == communist:
        war.end(None, f"A draw: each side has {high} victory points.")
    else:
        winner = int(communist > un)
        war.end(winner, f"The {SIDES[winner]} side wins by {high} victory points to {low}.")
    assert war.outcome
    log.add(lines.ENDED, reason=war.outcome.reason)


def correct(war: War, number: int, planes: tuple[Sortie, ...], chance: Chance, log: Log) -> None:
    """K18: the roster follows the new result. Later missions stand, and are marked."""
    log.add(lines.CORRECTED, number=number)
    old = war.ledger[number - 1]
    new = _settled(replace(old, planes=planes, corrected=True), chance, log)
    war.ledger = (*war.ledger[: number - 1], new, *war.ledger[number:])
    for was, now in zip(old.planes, new.planes, strict=True):
        if now.pilot and now != was:
            _credit(war, now, now.earned - was.earned, now.kills - was.kills, log)
            _mark_later(war, number, now.pilot, drift=now.earned - was.earned)
            if _status(now) != _status(was):
                _change_fate(war, number, was, now, log)
    _report(war, new, log)


def _change_fate(war: War, number: int, was: Sortie, now: Sortie, log: Log) -> None:
    successor = _successor(war, now.pilot)
    lost_later = [
        sortie
        for record in war.ledger[number:]
        for sortie in record.planes
        if sortie.pilot == now.pilot and sortie.lost
    ]
    if now.lost:
        _lose(war, now, log)
    else:
        status = _status(lost_later[0]) if lost_later else "Active"
        roster.put(war, replace(_pilot(war, now.pilot), status=status))
    if now.lost == was.lost:
        return
    _mark_later(war, number, now.pilot, doubted=now.lost)
    if successor and not lost_later:
        if now.lost or successor.number in roster.has_flown(war):
            _mark_later(war, number, successor.number, doubted=not now.lost)
        else:
            roster.strike(war, successor)


def _mark_later(
    war: War, number: int, pilot: int, drift: int = 0, doubted: bool | None = None
) -> None:
    def marked(sortie: Sortie) -> Sortie:
        if sortie.pilot != pilot:
            return sortie
        by = sortie.doubted_by
        if doubted is not None and by in (0, number):
            by = number if doubted else 0
        return replace(sortie, drift=sortie.drift + drift, doubted_by=by)

    later = (replace(each, planes=tuple(map(marked, each.planes))) for each in war.ledger[number:])
    war.ledger = (*war.ledger[:number], *later)


def conflicts(record: MissionRecord, ledger: Sequence[MissionRecord]) -> Iterator[str]:
    """K18: what corrections to earlier missions have made impossible in this one."""
    if not any(sortie.drift or sortie.doubted_by for sortie in record.planes):
        return
    for sortie in record.planes:
        due, by = sortie.experience + sortie.drift, sortie.doubted_by
        if by and any(each.pilot == sortie.pilot for each in ledger[by - 1].planes):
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
