"""The mission generator, from the list of flights to the briefing (K3, K4, K7 to K12).

Each step queues the flights that owe a decision, and hands on to the next when none is left.
"""

from dogfight_nb.kit import NO_LOG, Chance, Line, Log

from . import dice, hexes, lines, placement
from .house import BANDS
from .state import Check, Load, Mission, Plane, Spot, Step, War, skill_of

SHORT_EDGES = ("A", "B", "E", "F")


def _ask(war: War, step: Step) -> bool:
    """Wait for the next flight in the queue, if there is one."""
    mission = war.current
    if mission.queue:
        war.step = step
        war.to_act = (mission.flights[mission.queue[0]].seat,)
    return bool(mission.queue)


def begin(war: War, mission: Mission, chance: Chance, log: Log) -> None:
    """Start a mission: give every plane its pilot, and every flight its leader."""
    war.mission = mission
    war.step = "command"
    war.to_act = ()
    raider = mission.first if mission.kind == "bombing" else None
    log.add(lines.BEGUN, number=len(war.ledger) + 1, raider=raider)
    _crew(war, chance, log)
    _find_leaders(war, chance, log)


def _crew(war: War, chance: Chance, log: Log) -> None:
    """K4: named pilots take their seats, and guests fill the rest. K3: experience ranks them."""
    mission = war.current
    numbers = [0, 0]  # the planes that each seat has so far
    ace_taken = [False, False]
    pilots = {pilot.number: pilot for pilot in war.pilots}
    for index, flight in enumerate(mission.flights):
        seat = flight.seat
        first = len(mission.planes)
        for place in range(flight.planes_brought):
            numbers[seat] += 1
            tag = f"{'UC'[seat]}{numbers[seat]}"
            if place < len(flight.pilots):
                pilot = pilots[flight.pilots[place]]
                skill = skill_of(pilot.experience)
                plane = Plane(tag, seat, index, pilot.number, pilot.name, pilot.experience, skill)
            else:
                name = f"{flight.aircraft.nickname} #{numbers[seat]}"
                roll = dice.guest_pilot(chance, flight.nation, ace_taken[seat], name)
                ace_taken[seat] |= roll.result == "Ace"
                if log is not NO_LOG:
                    log.add(lines.GUEST, seat=seat, who=name, tag=tag, **roll.facts)
                plane = Plane(tag, seat, index, 0, name, sum(roll.dice), roll.result)
            mission.planes.append(plane)
        members = range(first, len(mission.planes))
        ranked = sorted(members, key=lambda member: -mission.planes[member].experience)
        mission.sections.append(tuple(ranked))
    log.add(lines.CREWED)


def _find_leaders(war: War, chance: Chance, log: Log) -> None:
    """K3: experience gives command of each flight that has no leader."""
    mission = war.current
    for index, flight in enumerate(mission.flights):
        if flight.leader:
            continue
        if len(candidates(mission, index)) > 1:
            mission.queue.append(index)
        else:
            _put_in_command(mission, index, log)
    _ask_command(war, chance, log)


def candidates(mission: Mission, index: int) -> list[Plane]:
    """K3: those who tie for command. Equal guests are alike, so one stands for them all."""
    members = mission.members(index)
    tied = [plane for plane in members if plane.experience == members[0].experience]
    return [plane for plane in tied if plane.pilot] + [p for p in tied if not p.pilot][:1]


def _put_in_command(mission: Mission, index: int, log: Log) -> None:
    leader = mission.leader(index)
    player = mission.flights[index].player
    mission.flights[index].leader = leader.tag
    log.add(lines.LEADS, who=leader.name, player=player, experience=leader.experience)


def give_command(war: War, tag: str, chance: Chance, log: Log) -> None:
    """K3: settle a tie for command."""
    mission = war.current
    index = mission.queue.pop(0)
    ranked = sorted(mission.sections[index], key=lambda member: mission.planes[member].tag != tag)
    mission.sections[index] = tuple(ranked)
    _put_in_command(mission, index, log)
    _ask_command(war, chance, log)


def _ask_command(war: War, chance: Chance, log: Log) -> None:
    if _ask(war, "command"):
        return
    if war.current.band >= 0:  # The tie came from a leader's engine trouble, after the set-up.
        _ask_abort(war)
    elif all(flight.size for flight in war.current.flights):
        _ask_height(war)
    else:
        _open_declarations(war, chance, log)


def _open_declarations(war: War, chance: Chance, log: Log) -> None:
    """K7: escorts declare first. K11: the side with more players does, or else the jumped side."""
    war.to_act = ()
    mission = war.current
    flights = mission.flights
    opener = mission.first
    if mission.kind == "sweep":
        communist = sum(flight.seat for flight in flights)
        un = len(flights) - communist
        roll = dice.initiative(chance, un, communist)
        war.step = "declare"
        mission.first = 1 if roll.result == "communist" else 0
        log.add(
            lines.INITIATIVE, seat=mission.first, **roll.facts | {"dice": (), "totals": roll.dice}
        )
        opener = 1 - mission.first if un == communist else int(communist > un)
    fighters = (index for index, flight in enumerate(flights) if not flight.bombs)
    mission.queue = sorted(fighters, key=lambda index: flights[index].seat != opener)
    _ask(war, "declare")


def sizes(mission: Mission) -> list[int]:
    """K3, K6: list the sizes that the next flight may have. Each named pilot needs a plane."""
    flight = mission.flights[mission.queue[0]]
    return [size for size in flight.aircraft.flight_sizes if size >= len(flight.pilots)]


def declare(war: War, planes: int, chance: Chance, log: Log) -> None:
    """K6: the planes with the highest numbers stay behind, whoever is in them."""
    mission = war.current
    index = mission.queue.pop(0)
    flight = mission.flights[index]
    spare = sorted(mission.sections[index])[planes:]
    flight.size = planes
    if mission.sections[index][0] in spare:
        flight.leader = ""
    behind = _stand_down(mission, spare[0], len(spare)) if spare else ()
    aircraft = flight.aircraft.name
    log.add(lines.DECLARED, player=flight.player, planes=planes, aircraft=aircraft, behind=behind)
    if not _ask(war, "declare"):
        _find_leaders(war, chance, log)


def _stand_down(mission: Mission, first: int, count: int) -> tuple[str, ...]:
    """Take a run of planes out of the mission, and give their names. The rest keep their tags."""
    end = first + count
    names = tuple([plane.name for plane in mission.planes[first:end]])
    del mission.planes[first:end]
    mission.sections = [
        tuple([i if i < first else i - count for i in members if not first <= i < end])
        for members in mission.sections
    ]
    return names


def _ask_height(war: War) -> None:
    """K7: the raider picks the height. K11: the jumped side does."""
    mission = war.current
    war.step = "height"
    war.to_act = (1 - mission.first if mission.kind == "sweep" else mission.first,)


def choose_height(war: War, band: int, chance: Chance, log: Log) -> None:
    """Set the height bands and the friendly edges. In a sweep, the crew checks follow."""
    mission = war.current
    mission.band = band
    first = mission.first
    other = 1 - mission.first
    if mission.kind == "bombing":
        log.add(lines.RAID_HEIGHT, lower=BANDS[band], upper=BANDS[band + 1])
        mission.edges = {"ACE": first} | dict.fromkeys(("BDF", *SHORT_EDGES, "bottom"), other)
        log.add(lines.RAID_EDGES, edges=tuple(mission.edges.items()))
        war.step = "load"
        return
    log.add(lines.SWEEP_HEIGHT, lower=BANDS[band], upper=BANDS[band + 1])
    jumpers = sum(plane.seat == first for plane in mission.planes)
    flanks = first if 2 * jumpers < len(mission.planes) else other
    mission.edges = {"ACE": other, "BDF": first} | dict.fromkeys((*SHORT_EDGES, "bottom"), flanks)
    log.add(lines.SWEEP_EDGES, edges=tuple(mission.edges.items()))
    for index in range(len(mission.flights)):
        _check_leader(war, index, lines.SWEEP_CHECK, chance, log)
    _queue_for_placing(war)


def _check_leader(war: War, index: int, line: Line, chance: Chance, log: Log) -> None:
    leader = war.current.leader(index)
    house = war.house
    check = dice.crew_check(chance, house.bonus[leader.skill], house.crew_check, leader.name)
    war.current.flights[index].check = check.result
    log.add(line, seat=leader.seat, who=leader.name, **check.facts)


def choose_load(war: War, load: Load, log: Log) -> None:
    """K7: set the bomb load."""
    war.current.load = load
    log.add(lines.LOADED, load=load)
    _queue_for_placing(war)


def _queue_for_placing(war: War) -> None:
    mission = war.current
    lead = placement.lead_flight(mission) if mission.kind == "bombing" else None
    mission.queue = sorted(
        range(len(mission.flights)),
        key=lambda index: (placement.stage_of(mission, index), index != lead),
    )
    _ask(war, "place")


def place(war: War, spot: Spot, chance: Chance, log: Log) -> None:
    """Place the next flight, and make the rolls that follow the bombers and the last flight."""
    mission = war.current
    index = mission.queue.pop(0)
    placement.put(mission, index, spot)
    log.add(
        lines.SWEEP_PLACED if mission.kind == "sweep" else lines.RAID_PLACED,
        who=mission.leader(index).name,
        enters=spot.enters,
        hex=hexes.name_of(spot.hex),
        facing=hexes.FACINGS[spot.facing],
        level=spot.level,
    )
    if mission.flights[index].bombs and not mission.flights[mission.queue[0]].bombs:
        _straggle(war, chance, log)
    if _ask(war, "place"):
        return
    if mission.kind == "bombing":
        _intercept(war, chance, log)
    _test_engines(war, chance, log)


def _entry(spot: Spot) -> str | None:
    return hexes.name_of(spot.hex) if spot.enters else None


def _straggle(war: War, chance: Chance, log: Log) -> None:
    """K8: the rearmost flight may drop back, and on doubles the next one too."""
    mission = war.current
    bombers = len(mission.bombers())
    raiders = [index for index, flight in enumerate(mission.flights) if flight.bombs]
    bonus = war.house.bonus[mission.leader(placement.lead_flight(mission)).skill]
    roll = dice.straggle(chance, bombers, len(raiders), bonus)
    log.add(lines.STRAGGLE, bombers=bombers, **roll.facts)
    raiders.sort(key=lambda index: hexes.point(mission.leader(index).hex)[1])
    for index in raiders[: roll.result]:
        steps = dice.drop_back(chance)
        spot = placement.dropped_back(mission, war.house.map, index, steps)
        placement.put(mission, index, spot)
        facts = dice.Roll((steps,), steps, ("drop_back",)).facts
        log.add(lines.DROPPED, who=mission.leader(index).name, entry=_entry(spot), **facts)


def _intercept(war: War, chance: Chance, log: Log) -> None:
    """K9: each interceptor leader's crew check. K10: if all fail, they are tardy."""
    mission = war.current
    house = war.house
    hunters = [
        index for index, flight in enumerate(mission.flights) if flight.seat != mission.first
    ]
    for index in hunters:
        _check_leader(war, index, lines.RAID_CHECK, chance, log)
        if not mission.flights[index].check.passed:
            _push_back(war, index, chance, log)
    mission.tardy = not any(mission.flights[index].check.passed for index in hunters)
    bonuses = tuple(house.bonus[mission.leader(index).skill] for index in hunters)
    roll = ("interception", bonuses, house.crew_check)
    log.add(lines.TARDY, roll=roll, result="tardy" if mission.tardy else "in time")
    if mission.tardy:
        mission.edges |= dict.fromkeys(("BDF", "B", "F"), mission.first)
        mission.edges |= dict.fromkeys(("ACE", "A", "E"), 1 - mission.first)
        log.add(lines.TARDY_EDGES, edges=tuple(mission.edges.items()))
        _bomb_early(war, chance, log)


def _push_back(war: War, index: int, chance: Chance, log: Log) -> None:
    """K9: move a flight away from every enemy by a roll of two dice.

    On doubles, a roll of two four-sided dice also limits its level.
    """
    mission = war.current
    leader = mission.leader(index)
    steps = dice.push_back(chance)
    level = leader.level
    if mission.flights[index].check is Check.FAILED_ON_DOUBLES:
        limit = dice.height_limit(chance)
        level = min(level, limit)
        log.add(lines.LIMITED, who=leader.name, roll=("height_limit",), result=limit)
    spot = placement.pushed_back(mission, war.house.map, index, steps, level)
    placement.put(mission, index, spot)
    log.add(lines.PUSHED, who=leader.name, roll=("push_back",), result=steps, entry=_entry(spot))


def _bomb_early(war: War, chance: Chance, log: Log) -> None:
    """K10: when the interceptors are tardy, each bomber rolls for its target before the fight."""
    for plane in war.current.bombers():
        roll = dice.bombing(chance, war.house.bonus[plane.skill], war.house.crew_check, plane.name)
        plane.bombing = roll.result
        log.add(lines.TARDY_BOMBING, who=plane.name, **roll.facts)


def _test_engines(war: War, chance: Chance, log: Log) -> None:
    """K12: each flight of jet fighters may lose one."""
    mission = war.current
    for index, flight in enumerate(mission.flights):
        if flight.aircraft.jet and not flight.bombs:
            roll = dice.unreliable(chance, flight.size, flight.player)
            log.add(lines.ENGINES, player=flight.player, planes=flight.size, **roll.facts)
            if roll.result == "abort":
                mission.queue.append(index)
    _ask_abort(war)


def _ask_abort(war: War) -> None:
    """Ask for each jet that goes home, and then about each tie for command that it leaves."""
    if _ask(war, "abort"):
        return
    mission = war.current
    mission.queue = [index for index, flight in enumerate(mission.flights) if not flight.leader]
    if not _ask(war, "command"):
        war.step = "briefing"
        war.to_act = (0, 1)


def abort(war: War, tag: str, log: Log, asks_about_tie: bool = True) -> None:
    """K12: send a jet home. K3: if it was the leader's, the most experienced pilot takes over."""
    mission = war.current
    index = mission.queue.pop(0)
    flight = mission.flights[index]
    unlucky = next(plane for plane in mission.members(index) if plane.tag == tag)
    unlucky.where = "aborted"
    mission.sections[index] = tuple(
        member for member in mission.sections[index] if mission.planes[member] is not unlucky
    )
    is_tied = flight.leader == tag and len(candidates(mission, index)) > 1
    flight.leader = "" if is_tied and asks_about_tie else mission.leader(index).tag
    log.add(lines.ABORTED, who=unlucky.name)
    _ask_abort(war)
