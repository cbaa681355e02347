"""A turn of the house dogfight: plot, move, fire (K20 to K27). It is not Check Your 6!."""

from collections.abc import Sequence
from functools import cache, partial

from dogfight_nb.kit import NO_LOG, Chance, Line, Log, Move

from . import dice, flying, gunnery, hexes, ledger, lines
from .gunnery import Shot
from .moves import Course, MoveNow, Plot, Split
from .state import Check, Exit, Mission, Plane, War

# Choosing (K21)


def start_turn(war: War, chance: Chance, log: Log) -> None:
    """Begin the next turn, and wait for the plots."""
    mission = war.current
    mission.turn += 1
    war.step = "plot"
    mission.waiting = [
        section for section in range(len(mission.sections)) if is_plotted(mission, section)
    ]
    war.to_act = tuple(sorted({mission.leader(section).seat for section in mission.waiting}))
    if not war.to_act:
        _reveal_plots(war, mission, chance, log)


def is_plotted(mission: Mission, section: int) -> bool:
    """Say whether a section plots its move in secret.

    Bombers do not, and nor on turn 1 does a flight that passed its crew check on doubles.
    """
    flight = mission.flights[mission.leader(section).flight]
    if flight.aircraft.role == "bomber" or (flight.bombs and mission.revision < 3):
        return False
    return mission.turn > 1 or flight.check is not Check.PASSED_ON_DOUBLES


def section_to_act(mission: Mission, seat: int) -> int:
    """Find the seat's first section that is waiting for orders, or -1 if none is."""
    for section in mission.waiting:
        if mission.planes[mission.sections[section][0]].seat == seat:
            return section
    return -1


def actions(mission: Mission, seat: int, plotted: bool) -> Sequence[Move]:
    """List the orders open to the seat's next section."""
    leader, *wingmen = mission.members(section_to_act(mission, seat))
    is_bomber = mission.flights[leader.flight].aircraft.role == "bomber"
    may_split = [] if is_bomber else [plane.tag for plane in wingmen]
    return _actions(plotted, flying.agility(mission, leader), *may_split)


@cache
def _actions(plotted: bool, agility: tuple[int, bool], *wingmen: str) -> tuple[Move, ...]:
    """List the courses that the leader can fly, and the ways to split the section."""
    orders = map(Plot if plotted else MoveNow, flying.courses_within(*agility))
    return *orders, *map(Split, ("pair", *wingmen) if len(wingmen) > 2 else wingmen)


def split(mission: Mission, seat: int, who: str, log: Log) -> None:
    """Split off a wingman or a pair, as a new section that is the next to be given orders."""
    section = section_to_act(mission, seat)
    members = mission.sections[section]
    named = tuple([member for member in members if mission.planes[member].tag == who])
    leaving = named or members[-2:]
    staying = tuple([member for member in members if member not in leaving])
    mission.sections[section : section + 1] = staying, leaving
    mission.waiting = [waiting + 1 if waiting > section else waiting for waiting in mission.waiting]
    mission.waiting.insert(mission.waiting.index(section) + 1, section + 1)
    log.add(lines.SPLIT, seat=seat, who=mission.leader(section + 1).name)


def plot(war: War, seat: int, course: Course, chance: Chance, log: Log) -> None:
    """Record a secret plot. The last plot of the turn sets every plane moving."""
    mission = war.current
    section = section_to_act(mission, seat)
    mission.waiting.remove(section)
    leader = mission.leader(section)
    leader.plot = course
    log.add(lines.PLOTTED, seat=seat, who=leader.name, plot=course)
    if section_to_act(mission, seat) >= 0:
        return
    war.has_acted(seat)
    if not war.to_act:
        _reveal_plots(war, mission, chance, log)


def take_back_plots(war: War, seat: int) -> None:
    """Leave a seat with all of this turn's plots still to make."""
    mission = war.current
    for section in range(len(mission.sections)):
        leader = mission.leader(section)
        if leader.seat == seat and leader.plot:
            leader.plot = ""
            mission.waiting = sorted([*mission.waiting, section])
            war.to_act = tuple(sorted({*war.to_act, seat}))


# Moving (K22, K26)


def _reveal_plots(war: War, mission: Mission, chance: Chance, log: Log) -> None:
    """Fly all the plots at once. Bombers move next, and last those who passed on doubles."""
    for section, members in enumerate(mission.sections):
        leader = mission.planes[members[0]]
        if course := leader.plot:
            leader.plot = ""
            _fly(war, mission, mission.members(section), course, chance, log)
        else:
            mission.waiting.append(section)
    if len(mission.waiting) < len(mission.sections):
        log.add(lines.MOVED, turn=mission.turn)
    if len(mission.waiting) > 1:
        mission.waiting.sort(key=partial(_lateness, mission))
    _await_moves(war, mission, chance, log)


def _lateness(mission: Mission, section: int) -> tuple[bool, bool]:
    """Give the sort key that moves bombers first, and then those who passed on doubles."""
    flight = mission.flights[mission.leader(section).flight]
    return not flight.bombs, flight.seat == mission.first


def move(war: War, course: Course, chance: Chance, log: Log) -> None:
    """Fly a section that is not plotted. The last to move ends the turn."""
    mission = war.current
    war.to_act = ()
    _fly(war, mission, mission.members(mission.waiting.pop(0)), course, chance, log)
    if not mission.waiting:
        log.add(lines.MOVED_LATE, turn=mission.turn)
    _await_moves(war, mission, chance, log)


def _await_moves(war: War, mission: Mission, chance: Chance, log: Log) -> None:
    if mission.waiting:
        war.step = "move"
        war.to_act = (mission.leader(mission.waiting[0]).seat,)
    else:
        _end_turn(war, mission, chance, log)


def _fly(
    war: War, mission: Mission, planes: list[Plane], course: str, chance: Chance, log: Log
) -> None:
    leader = planes[0]
    mission.flights[leader.flight].enters = False
    if not flying.fly(mission, war.house.map, planes, course):
        _leave(war, planes, chance, log)
    elif log is not NO_LOG:  # The commonest line, so a simulation is spared its making.
        place = hexes.name_of(leader.hex)
        log.add(lines.FLEW, who=leader.name, plot=course, hex=place, level=leader.level)


def exit_taken(war: War, leader: Plane) -> Exit:
    """K26: how a section that has flown off the map, or below level 1, has left."""
    mission = war.current
    chart = war.house.map
    edge = "bottom" if leader.hex in chart.sector else chart.edge_crossed(leader.hex)
    laden = mission.flights[leader.flight].bombs and not mission.tardy
    if laden and edge == "BDF" and chart.sector[chart.clamp(leader.hex)] == "D":
        return "target"
    return "friendly" if mission.edges[edge] == leader.seat else "unfriendly"


def _leave(war: War, planes: list[Plane], chance: Chance, log: Log) -> None:
    """K26: beyond an unfriendly edge, a plane that fails a crew check is lost."""
    house = war.house
    way = exit_taken(war, planes[0])
    for plane in planes:
        plane.where = "gone"
        plane.exit = way
        plane.gone_on = war.current.turn
        plane.hex = house.map.clamp(plane.hex)
        plane.level = max(plane.level, 1)
    for plane in planes:
        log.add(lines.LEFT, who=plane.name, exit=way)
        if way == "unfriendly":
            check = dice.crew_check(chance, house.bonus[plane.skill], house.crew_check, plane.name)
            if not check.result.passed:
                plane.condition = "destroyed"
            log.add(lines.HOMEWARD, who=plane.name, **check.facts)


# Firing, and the end (K25, K27)


def _end_turn(war: War, mission: Mission, chance: Chance, log: Log) -> None:
    """K25: all aim before any fires, so a falling plane still takes its shot."""
    sides: tuple[list[Plane], list[Plane]] = [], []
    has_losses = False
    ending = None
    for plane in mission.planes:
        if plane.where == "flying":
            sides[plane.seat].append(plane)
        elif plane.gone_on == mission.turn:
            has_losses = True
    un, communist = sides
    if gunnery.in_contact(war.house, un, communist):
        volley = gunnery.shots(mission, war.house, un, communist)
        volley += gunnery.shots(mission, war.house, communist, un)
        for shot in volley:
            _shoot(war, shot, chance, log)
            has_losses |= shot.target.where == "gone"
    if has_losses:
        _close_up(mission)
        ending = _sweep_ending(mission) if mission.kind == "sweep" else _raid_ending(mission)
    if ending or mission.turn >= war.house.fuel:
        log.add(ending or lines.OUT_OF_FUEL)
        ledger.close(war, ledger.record_of(war, flown=True), chance, log)
    else:
        start_turn(war, chance, log)


def _shoot(war: War, shot: Shot, chance: Chance, log: Log) -> None:
    """K25: a hit damages or destroys. The kill goes to the first who brings a plane down."""
    shooter = shot.shooter
    target = shot.target
    falling = target.where == "gone"
    damaged = target.condition != "unharmed"
    roll = dice.shot(chance, shot.bonus, war.house, damaged, shooter.name + "'s")
    if roll.result != "miss":
        shooter.hits += 1
    if roll.result == "damaged":
        target.condition = "damaged"
    elif roll.result == "destroyed" and not falling:
        shooter.kills += 1
        target.condition = "destroyed"
        target.where = "gone"
        target.gone_on = war.current.turn
    log.add(
        lines.MISSED if roll.result == "miss" else lines.SHOT,
        seat=shooter.seat,
        who=shooter.name,
        skill=shooter.skill,
        target=target.name,
        tags=(shooter.tag, target.tag),
        range=shot.range,
        modifiers=shot.modifiers,
        falling=falling,
        **roll.facts,
    )


def _close_up(mission: Mission) -> None:
    """K3: when a leader falls, the next most experienced takes over."""
    sections = [
        tuple([member for member in members if mission.planes[member].where == "flying"])
        for members in mission.sections
    ]
    mission.sections = [members for members in sections if members]


def losses_to_break(mission: Mission, seat: int) -> int:
    """K27: a side breaks off a sweep when half of the planes that it began with are gone."""
    states = [plane.where for plane in mission.planes if plane.seat == seat]
    gone = states.count("gone")
    return (gone + states.count("flying") + 1) // 2 - gone


def _sweep_ending(mission: Mission) -> Line | None:
    un, communist = (losses_to_break(mission, seat) <= 0 for seat in (0, 1))
    if un and communist:
        return lines.BOTH_BREAK_OFF
    if un or communist:
        return lines.BREAKS_OFF[0 if un else 1]
    return None


def _raid_ending(mission: Mission) -> Line | None:
    """K27: it ends with the last bomber, or the last interceptor. Then the bombers fly on."""
    if not mission.bombers():
        return lines.NO_BOMBERS
    if mission.flying(1 - mission.first):
        return None
    for plane in mission.bombers():
        plane.exit = "friendly" if mission.tardy else "target"
    return lines.NO_INTERCEPTORS
