"""A turn of the house dogfight: plot, move, fire (K20 to K27). It is not Check Your 6!."""

from collections.abc import Sequence

from dogfight_nb.engine.events import Log
from dogfight_nb.probability.chance import Chance

from . import dice, flying, hexes, ledger, lines
from .state import SIDES, Exit, Mission, Plane, War


def start_turn(war: War, chance: Chance, log: Log) -> None:
    """K21: bombers are not plotted, nor on turn 1 is a flight that passed on doubles."""
    mission = war.current
    mission.turn += 1
    planes, flights, waiting = mission.planes, mission.flights, []
    for section, members in enumerate(mission.sections):
        flight = flights[planes[members[0]].flight]
        if not (flight.bombs or (mission.turn == 1 and flight.check == "passed on doubles")):
            waiting.append(section)
    war.step, mission.waiting = "plot", waiting
    _await_plots(war, mission, chance, log)


def section_to_act(mission: Mission, seat: int) -> int:
    planes, sections = mission.planes, mission.sections
    for section in mission.waiting:
        if planes[sections[section][0]].seat == seat:
            return section
    raise LookupError(seat)


def actions(war: War, mission: Mission, seat: int) -> Sequence[str]:
    planes, members = mission.planes, mission.sections[section_to_act(mission, seat)]
    leader = planes[members[0]]
    moves = flying.plots(mission, leader, war.step)
    if len(members) == 1 or mission.flights[leader.flight].aircraft.role == "bomber":
        return moves
    choices = [*moves, "split pair"] if len(members) > 3 else [*moves]
    for wingman in members[1:]:
        choices.append("split " + planes[wingman].tag)
    return choices


def split(war: War, seat: int, who: str, log: Log) -> None:
    """K21: one wingman, or the last two, fly on their own from now on."""
    mission = war.current
    section = section_to_act(mission, seat)
    members = mission.sections[section]
    leaving = members[-2:]
    for each in members:
        if mission.planes[each].tag == who:
            leaving = (each,)
    mission.sections[section] = tuple([each for each in members if each not in leaving])
    mission.sections.insert(section + 1, leaving)
    mission.waiting = [each + (each > section) for each in mission.waiting]
    mission.waiting.insert(mission.waiting.index(section) + 1, section + 1)
    log.add(lines.SPLIT, seat=seat, who=mission.leader(section + 1).name)


def plot(war: War, mission: Mission, seat: int, chosen: str, chance: Chance, log: Log) -> None:
    section = section_to_act(mission, seat)
    mission.waiting.remove(section)
    leader = mission.planes[mission.sections[section][0]]
    leader.plot = chosen
    log.add(lines.PLOTTED, seat=seat, who=leader.name, plot=chosen)
    _await_plots(war, mission, chance, log)


def _await_plots(war: War, mission: Mission, chance: Chance, log: Log) -> None:
    planes, sections = mission.planes, mission.sections
    owing: tuple[int, ...] = ()
    for section in mission.waiting:
        seat = planes[sections[section][0]].seat
        if seat not in owing:
            owing = (0, 1) if owing else (seat,)
    war.to_act = owing
    if owing:
        return
    later = []
    for section, members in enumerate(sections):
        leader = planes[members[0]]
        if chosen := leader.plot:
            leader.plot = ""
            _fly(war, mission, members, chosen, chance, log)
        else:
            later.append(section)
    if len(later) < len(sections):
        log.add(lines.MOVED, turn=mission.turn)
    if len(later) > 1:
        later.sort(key=lambda section: _lateness(mission, section))
    mission.waiting = later
    _await_moves(war, mission, chance, log)


def _lateness(mission: Mission, section: int) -> tuple[bool, bool]:
    flight = mission.flights[mission.leader(section).flight]
    return not flight.bombs, flight.seat == mission.first


def move(war: War, mission: Mission, chosen: str, chance: Chance, log: Log) -> None:
    war.to_act = ()
    _fly(war, mission, mission.sections[mission.waiting.pop(0)], chosen, chance, log)
    if not mission.waiting:
        log.add(lines.MOVED_LATE, turn=mission.turn)
    _await_moves(war, mission, chance, log)


def _await_moves(war: War, mission: Mission, chance: Chance, log: Log) -> None:
    if mission.waiting:
        war.step, war.to_act = "move", (mission.leader(mission.waiting[0]).seat,)
        return
    sides: tuple[list[Plane], list[Plane]] = [], []
    thinned = False
    for plane in mission.planes:
        if plane.where == "flying":
            sides[plane.seat].append(plane)
        elif plane.gone_on == mission.turn:
            thinned = True
    if flying.in_contact(war.house, *sides):
        thinned |= _fire(war, *sides, chance, log)
    why = ""
    if thinned:
        _close_up(mission)
        why = _why_over(mission)
    if not why and mission.turn < war.house.fuel:
        start_turn(war, chance, log)
        return
    log.add(lines.OVER, why=why or "fuel is low, and everyone turns for home")
    ledger.close(war, ledger.sorties(war), chance, log, flown=True)


def _fly(
    war: War, mission: Mission, members: Sequence[int], chosen: str, chance: Chance, log: Log
) -> None:
    planes = mission.planes
    leader = planes[members[0]]
    mission.flights[leader.flight].enters = False
    if flying.fly(mission, war.house, planes, members, chosen):
        place = hexes.name_of(leader.hex)
        log.add(lines.FLEW, who=leader.name, plot=chosen, hex=place, level=leader.level)
    else:
        _leave(war, [planes[each] for each in members], chance, log)


def exit_taken(war: War, leader: Plane) -> Exit:
    """K26: how a section that has flown off the map, or below level 1, has left."""
    mission, chart = war.current, war.house.map
    edge = "bottom" if leader.hex in chart.sector else chart.edge_crossed(leader.hex)
    laden = mission.flights[leader.flight].bombs and not mission.tardy
    if laden and edge == "BDF" and chart.sector[chart.clamp(leader.hex)] == "D":
        return "target"
    return "friendly" if mission.edges[edge] == leader.seat else "unfriendly"


_LEAVING = {
    "target": "for the target",
    "friendly": "by a friendly edge",
    "unfriendly": "by an unfriendly edge",
}


def _leave(war: War, planes: list[Plane], chance: Chance, log: Log) -> None:
    """K26: beyond an unfriendly edge, a plane that fails a crew check is lost."""
    house, way = war.house, exit_taken(war, planes[0])
    for plane in planes:
        plane.where, plane.exit, plane.gone_on = "gone", way, war.current.turn
        plane.hex, plane.level = house.map.clamp(plane.hex), max(plane.level, 1)
    for plane in planes:
        log.add(lines.LEFT, who=plane.name, how=_LEAVING[way])
        if way == "unfriendly":
            bonus = house.bonus[plane.skill]
            rolled, result = dice.crew_check(chance, bonus, house.crew_check, plane.name)
            if result.startswith("failed"):
                plane.condition = "destroyed"
            roll = ("crew_check", bonus, house.crew_check)
            line = lines.HOMEWARD
            log.add(line, who=plane.name, roll=roll, dice=rolled, bonus=bonus, result=result)


def _fire(war: War, un: list[Plane], communist: list[Plane], chance: Chance, log: Log) -> bool:
    """K25: all fire at once, so a falling plane still takes its shot. True if any falls."""
    mission, house, fallen = war.current, war.house, False
    volley = flying.shots(mission, house, un, communist)
    volley += flying.shots(mission, house, communist, un)
    for shooter, target, distance, bonus, reasons in volley:
        damaged = target.condition != "unharmed"
        rolled, result = dice.shot(chance, bonus, house, damaged, shooter.name + "'s")
        shooter.hits += result != "miss"
        if result == "damaged":
            target.condition = "damaged"
        elif result == "destroyed" and target.where == "flying":
            shooter.kills += 1
            fallen = True
            target.condition, target.where, target.gone_on = "destroyed", "gone", mission.turn
        log.add(
            lines.MISSED if result == "miss" else lines.SHOT,
            seat=shooter.seat,
            who=shooter.name,
            target=target.name,
            tags=(shooter.tag, target.tag),
            range=distance,
            roll=("shot", bonus, damaged, house.hit_on, house.destroy_on),
            dice=rolled,
            bonus=bonus,
            reasons=reasons,
            result=result,
        )
    return fallen


def _close_up(mission: Mission) -> None:
    """K3: when a leader falls, the next most experienced takes over."""
    planes = mission.planes
    sections = [
        tuple([each for each in members if planes[each].where == "flying"])
        for members in mission.sections
    ]
    mission.sections = [members for members in sections if members]


def _why_over(mission: Mission) -> str:
    """K27."""
    if mission.kind == "sweep":
        broken = [SIDES[seat] for seat in (0, 1) if losses_to_break(mission, seat) <= 0]
        if len(broken) == 2:
            return "both sides break off"
        return f"the {broken[0]} side breaks off" if broken else ""
    bombers = [p for p in mission.flying(mission.first) if mission.flights[p.flight].bombs]
    if not bombers:
        return "every bomber has left or been shot down"
    if mission.flying(1 - mission.first):
        return ""
    for plane in bombers:
        plane.exit = "friendly" if mission.tardy else "target"
    return "no interceptors are left, and the bombers fly on"


def losses_to_break(mission: Mission, seat: int) -> int:
    """K27: a side breaks off a sweep when half of the planes that it began with are gone."""
    states = [plane.where for plane in mission.planes if plane.seat == seat]
    gone = states.count("gone")
    return (gone + states.count("flying") + 1) // 2 - gone
