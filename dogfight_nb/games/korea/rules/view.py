"""What a seat may know of the campaign. The keys are listed in docs/korea.md."""

from typing import Any

from dogfight_nb.engine.rules import View

from . import hexes, ledger, roster, scoring
from .house import BANDS
from .state import Mission, MissionRecord, Plane, War, level_of

_PRIVATE = ("pilot", "drift", "doubted_by")


def view(war: War, seat: int | None) -> View:
    names = {pilot.number: pilot.name for pilot in war.pilots}
    missions = [_record(record, war) for record in war.ledger]
    crowded = [
        f"{player} has more than {roster.MOST_ACTIVE} active pilots. Retire one."
        for player in roster.crowded(war)
    ]
    return {
        "step": war.step,
        "length": war.length,
        "points": [halves / 2 for halves in scoring.totals(war)],
        "house": war.house.as_dict(),
        "aircraft": [
            {name: getattr(each, name) for name in each.__dataclass_fields__}
            for each in war.aircraft
        ],
        "players": [{"name": player.name, "kind": player.kind} for player in war.players],
        "pilots": [
            {
                "name": pilot.name,
                "player": pilot.player,
                "aircraft": pilot.aircraft,
                "experience": pilot.experience,
                "level": level_of(pilot.experience),
                "kills": pilot.kills,
                "ace": pilot.ace,
                "status": pilot.status,
                "replaces": names.get(pilot.replaces),
            }
            for pilot in war.pilots
        ],
        "missions": missions,
        "conflicts": [
            *(f"Mission {m['number']}: {text}" for m in missions for text in m["conflicts"]),
            *crowded,
        ],
        "mission": war.mission and _mission(war.mission, war, seat),
    }


def _record(record: MissionRecord, war: War) -> dict[str, Any]:
    planes = [vars(sortie).copy() for sortie in record.planes]
    for plane in planes:
        plane["named"] = plane["pilot"] > 0
        for name in _PRIVATE:
            del plane[name]
    return {
        "number": record.number,
        "kind": record.kind,
        "load": record.load,
        "tardy": record.tardy,
        "flown": record.flown,
        "turns": record.turns,
        "corrected": record.corrected,
        "points": [halves / 2 for halves in record.half_points],
        "scores": [[what, un / 2, communist / 2] for what, un, communist in record.scores],
        "conflicts": list(ledger.conflicts(record, war.ledger)),
        "planes": planes,
    }


def _before_initiative(mission: Mission) -> bool:
    return mission.kind == "sweep" and not any(flight.size for flight in mission.flights)


def _mission(mission: Mission, war: War, seat: int | None) -> dict[str, Any]:
    planes = mission.planes
    return {
        "number": len(war.ledger) + 1,
        "kind": mission.kind,
        "first": None if war.step == "command" and _before_initiative(mission) else mission.first,
        "bands": list(BANDS[mission.band : mission.band + 2]) if mission.band >= 0 else [],
        "load": mission.load,
        "tardy": mission.tardy,
        "edges": dict(mission.edges),
        "turn": mission.turn,
        "flights": [
            {
                "player": flight.player,
                "seat": flight.seat,
                "aircraft": flight.aircraft.name,
                "nation": flight.nation,
                "bombs": flight.bombs,
                "size": flight.size,
                "leader": flight.leader,
                "check": flight.check,
                "enters": flight.enters,
            }
            for flight in mission.flights
        ],
        "queue": mission.queue[:],
        "sections": [[planes[each].tag for each in members] for members in mission.sections],
        "waiting": mission.waiting[:],
        "planes": [_plane(plane, war.house.map, seat) for plane in planes],
    }


def _plane(plane: Plane, chart: hexes.Map, seat: int | None) -> dict[str, Any]:
    placed = plane.where != "waiting"
    return {
        "tag": plane.tag,
        "seat": plane.seat,
        "flight": plane.flight,
        "name": plane.name,
        "named": plane.pilot > 0,
        "experience": plane.experience,
        "skill": plane.skill,
        "where": plane.where,
        "hex": hexes.name_of(plane.hex) if placed else None,
        "facing": hexes.FACINGS[plane.facing] if placed else None,
        "level": plane.level if placed else None,
        "plot": plane.plot if plane.seat == seat else "",
        "trail": [hexes.name_of(each) for each in plane.trail if each in chart.sector],
        "gone_on": plane.gone_on,
        "hits": plane.hits,
        "kills": plane.kills,
        "condition": plane.condition,
        "exit": plane.exit,
        "bombing": plane.bombing,
    }
