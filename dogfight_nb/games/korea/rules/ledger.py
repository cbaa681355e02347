"""Closing a mission: bombing, survival, experience and the winner (K2, K5, K13, K14)."""

from dataclasses import replace

from dogfight_nb.kit import Chance, Log, Recorded

from . import dice, lines, roster, scoring
from .state import MissionRecord, Plane, Sortie, War, level_of


def record_of(war: War, flown: bool = False) -> MissionRecord:
    """Make a record of the mission in progress, as it stands."""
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
        planes=tuple([_sortie(war, plane) for plane in mission.planes]),
    )


def _sortie(war: War, plane: Plane) -> Sortie:
    flight = war.current.flights[plane.flight]
    return Sortie(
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
        sector=war.house.map.sector[plane.hex] if plane.condition == "destroyed" else "",
        bombing=plane.bombing,
    )


def close(war: War, record: MissionRecord, chance: Chance, log: Log) -> None:
    """Finish a mission: make its last rolls, record it, and bring the roster up to date."""
    record = settled(record, chance, log)
    war.ledger += (record,)
    war.mission = None
    war.step = "muster"
    war.to_act = (0, 1)
    for sortie in record.planes:
        if sortie.pilot and sortie.earned:
            credit(war, sortie.pilot, sortie.earned, sortie.kills, log)
        if sortie.lost:
            lose(war, sortie, log)
    announce(war, record, log)


def settled(record: MissionRecord, chance: Chance, log: Log) -> MissionRecord:
    """Roll for whatever the reports leave open. K18: a plane's dice are rolled once, and kept."""
    planes = tuple([_with_rolls(record, sortie, chance, log) for sortie in record.planes])
    return record if planes == record.planes else replace(record, planes=planes)


def _with_rolls(record: MissionRecord, sortie: Sortie, chance: Chance, log: Log) -> Sortie:
    if sortie.exit == "target" and not sortie.bombing:
        return _bomb(record, sortie, chance, log)
    if sortie.pilot and sortie.condition == "destroyed" and not sortie.fate:
        return _bail_out(record, sortie, chance, log)
    return sortie


def _bomb(record: MissionRecord, sortie: Sortie, chance: Chance, log: Log) -> Sortie:
    """K13: a bomber that leaves for the target makes a crew check."""
    house = record.house
    kept = sortie.kept
    source = Recorded(kept.bombing_dice) if kept.bombing_dice else chance
    roll = dice.bombing(source, house.bonus[sortie.skill], house.crew_check, sortie.name)
    log.add(lines.BOMBING, who=sortie.name, **roll.facts)
    return replace(sortie, bombing=roll.result, sources=replace(kept, bombing_dice=roll.dice))


def _bail_out(record: MissionRecord, sortie: Sortie, chance: Chance, log: Log) -> Sortie:
    """K5: a named pilot rolls to survive, with a bonus in a sector beside his own long edge."""
    house = record.house
    kept = sortie.kept
    source = Recorded(kept.survival_dice) if kept.survival_dice else chance
    near_home = sortie.sector in (
        ("A", "C", "E") if sortie.seat == record.south else ("B", "D", "F")
    )
    bonus = house.bonus[sortie.skill] + (house.friendly_bonus if near_home else 0)
    roll = dice.survival(source, bonus, house, sortie.name)
    log.add(lines.SURVIVAL, who=sortie.name, **roll.facts)
    return replace(sortie, fate=roll.result, sources=replace(kept, survival_dice=roll.dice))


def credit(war: War, number: int, earned: int, kills: int, log: Log) -> None:
    """K2: add experience and kills to a pilot, and log any promotion."""
    old = roster.numbered(war, number)
    new = replace(old, experience=max(0, old.experience + earned), kills=max(0, old.kills + kills))
    roster.put(war, new)
    if earned > 0:
        log.add(
            lines.EARNED, who=new.name, earned=earned, experience=new.experience, kills=new.kills
        )
    if level_of(new.experience) != level_of(old.experience):
        log.add(lines.PROMOTED, who=new.name, level=level_of(new.experience))
    if new.ace and not old.ace:
        log.add(lines.ACE, who=new.name)


def lose(war: War, sortie: Sortie, log: Log) -> None:
    """K5: mark a pilot as lost. He stays in the records, and a new pilot takes his place."""
    lost = roster.numbered(war, sortie.pilot)
    roster.put(war, replace(lost, status=sortie.status))
    successor = roster.successor(war, lost.number)
    taken = successor is not None and successor.status == "Active"
    room = len(roster.active(war, lost.player)) < roster.MOST_ACTIVE
    if lost.status == "Active" and room and not taken:
        new = roster.replacement(war, lost)
        roster.put(war, new)
        log.add(lines.REPLACED, who=new.name, player=new.player, lost=lost.name)


def announce(war: War, record: MissionRecord, log: Log) -> None:
    """Log a mission's score, and end the campaign if that was its last mission."""
    log.add(lines.SCORED, number=record.number, halves=scoring.half_points(record))
    end_if_due(war, log)


def end_if_due(war: War, log: Log) -> None:
    """K14: after the last mission, more points win."""
    if 0 < war.length <= len(war.ledger):
        un, communist = scoring.totals(war.ledger)
        winner = None if un == communist else int(communist > un)
        reason = lines.verdict(winner, max(un, communist), min(un, communist))
        war.end(winner, reason)
        log.add(lines.ENDED, reason=reason)
