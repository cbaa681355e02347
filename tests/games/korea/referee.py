"""Checks a set-up against the original's rules, from views alone. It shares no code with them."""

from itertools import combinations

BANDS = "Surface,Low,Low-Top,Medium,Medium-Top,High,High-Top,Very High,Very High-Top".split(",")  # noqa: SIM905


def column_and_row(plane):
    return int(plane["hex"][:2]), int(plane["hex"][2:])


def hexes_between(one, other):
    def cube(plane):
        column, row = column_and_row(plane)
        r = row - (column - 1) // 2
        return column, r, -column - r

    return max(abs(a - b) for a, b in zip(cube(one), cube(other), strict=True))


def distance(one, other):
    return hexes_between(one, other) + abs(one["level"] - other["level"])


def sector(plane):
    column, row = column_and_row(plane)
    assert 1 <= column <= 45 and 1 <= row <= 30
    return ("AB", "CD", "EF")[(column - 1) // 15][row > 15]


def northing(plane):
    column, row = column_and_row(plane)
    return row + (column % 2 == 0) / 2


def on_the_edge(plane):
    column, row = column_and_row(plane)
    return column in (1, 45) or row in (1, 30)


def flights_of(mission):
    return [
        flight | {"planes": [p for p in mission["planes"] if p["flight"] == index]}
        for index, flight in enumerate(mission["flights"])
    ]


def placed(flights):
    return [plane for flight in flights for plane in flight["planes"] if plane["hex"]]


def leader(flight):
    return next(plane for plane in flight["planes"] if plane["tag"] == flight["leader"])


def stage(mission, flight):
    if mission["kind"] == "bombing":
        return 1 if flight["bombs"] else 2 if flight["seat"] == mission["first"] else 3
    passed, jumped = flight["check"].startswith("passed"), flight["seat"] != mission["first"]
    return {(False, True): 1, (False, False): 2, (True, True): 3, (True, False): 4}[passed, jumped]


def check_placing(mission, index):
    """Just after one flight is placed, before any roll moves it."""
    flights = flights_of(mission)
    flight, others = flights[index], flights[:index] + flights[index + 1 :]
    planes, number = flight["planes"], stage(mission, flight)
    for other in others:
        assert (
            stage(mission, other) <= number if placed([other]) else stage(mission, other) >= number
        )
    assert all(sector(plane) and 1 <= plane["level"] <= 12 for plane in planes)
    assert len({(plane["facing"], plane["level"]) for plane in planes}) == 1
    enemies = placed(each for each in others if each["seat"] != flight["seat"])
    assert all(distance(plane, enemy) >= 8 for plane in planes for enemy in enemies)
    if number == 1:
        assert all((sector(p), p["level"], p["facing"]) == ("C", 6, "N") for p in planes)
    if flight["enters"]:
        free = (mission["kind"], number) == ("sweep", 4)
        assert free or flight["bombs"]  # Only the rear of a raid ever runs out of room.
        assert on_the_edge(planes[0]) or (free and planes[0]["level"] in (1, 12))
        return
    on_table = placed(each for each in others if not each["enters"])
    assert not {plane["hex"] for plane in planes} & {plane["hex"] for plane in on_table}
    _check_formation(flight)
    if mission["kind"] == "bombing":
        _check_raid_place(flight, number, [each for each in others if each["bombs"]])
    elif number == 2:
        assert all(sector(plane) in "BDF" for plane in planes)
    elif number == 3:
        assert planes[0]["facing"] == "N"


def _check_formation(flight):
    planes = flight["planes"]
    assert len({plane["hex"] for plane in planes}) == len(planes)
    joined = [leader(flight)]
    for plane in joined:
        joined += [p for p in planes if p not in joined and hexes_between(p, plane) <= 2]
    assert len(joined) == len(planes)
    if flight["bombs"]:
        front, *wings = joined
        assert all(northing(wing) < northing(front) for wing in wings)
        sides = {column_and_row(wing)[0] > column_and_row(front)[0] for wing in wings}
        assert len(sides) == min(2, len(wings))


def _check_raid_place(flight, number, raiders):
    if number == 1 and placed(raiders):
        chief = max(placed(raiders), key=northing)
        assert all(chief["experience"] >= p["experience"] for f in raiders for p in f["planes"])
        assert all(northing(chief) - northing(plane) >= 1 for plane in flight["planes"])
    elif number == 2:
        for plane in flight["planes"]:
            assert min(distance(plane, bomber) for bomber in placed(raiders)) <= 10
    elif number == 3:
        assert all(sector(plane) != "C" for plane in flight["planes"])


def check_briefing(view, log, as_placed):
    """`as_placed` holds each plane as it was put down."""
    mission = view["mission"]
    flights, types = flights_of(mission), {each["name"]: each for each in view["aircraft"]}
    low, high = map(BANDS.index, mission["bands"])
    assert high == low + 1
    assert all(high * 5000 < types[flight["aircraft"]]["ceiling"] for flight in flights)
    assert (mission["kind"] == "bombing") == any(flight["bombs"] for flight in flights)
    _check_order(mission, log)
    _check_guests(flights, log)
    engines = iter(event.facts for event in log if event.kind == "engines")
    for flight in flights:
        _check_crew(view, flight, types[flight["aircraft"]])
        rolls = types[flight["aircraft"]]["jet"] and not flight["bombs"]
        trouble = rolls and sum(next(engines)["dice"]) < len(flight["planes"])
        assert sum(plane["where"] == "aborted" for plane in flight["planes"]) == trouble
    declared = [event.facts["player"] for event in log if event.kind == "declared"]
    seats = [next(f["seat"] for f in flights if f["player"] == name) for name in declared]
    check = _check_sweep if mission["kind"] == "sweep" else _check_raid
    opener = check(mission, flights, log, as_placed)
    assert seats == sorted(seats, key=lambda seat: seat != opener)


def _check_order(mission, log):
    order = ["guest", "leads", "initiative", "declared", "height", "edges", "loaded", "placed"]
    order.remove("loaded" if mission["kind"] == "sweep" else "initiative")
    kinds = [event.kind for event in log]
    firsts = [kinds.index(kind) for kind in order if kind in kinds or kind != "guest"]
    assert firsts == sorted(firsts)
    declaring = kinds.index("declared")
    assert kinds[:declaring].count("leads") == len(mission["flights"])
    assert "guest" not in kinds[kinds.index("leads") :]


def _check_guests(flights, log):
    """Every plane that a player owns gets a pilot, and the first of them fly."""
    for seat, letter in enumerate("UC"):
        rolls = {e.facts["tag"]: e.facts for e in log if e.kind == "guest"}
        rolls = {tag: roll for tag, roll in rolls.items() if tag[0] == letter}
        aces = [at for at, roll in enumerate(rolls.values()) if sum(roll["dice"]) >= 15]
        assert all(len(roll["dice"]) == 2 for roll in [*rolls.values()][[*aces, 99][0] + 1 :])
        number = named = 0
        for flight in (each for each in flights if each["seat"] == seat):
            for place, plane in enumerate(flight["planes"], number + 1):
                assert plane["tag"] == f"{letter}{place}"
                assert plane["named"] or plane["experience"] == sum(rolls[plane["tag"]]["dice"])
                named += plane["named"]
            owned = 6 if flight["aircraft"] == "MiG-15" else 4
            number += len(flight["planes"]) if flight["bombs"] else owned
        assert len(rolls) == number - named


def _check_crew(view, flight, figures):
    planes = flight["planes"]
    sizes = (2, 4, 6) if figures["name"] == "MiG-15" and not flight["bombs"] else (2, 3, 4)
    assert len(planes) in ((3,) if figures["role"] == "bomber" else sizes)
    own = (flight["player"], flight["aircraft"], "Active")
    named = {p["name"] for p in view["pilots"] if (p["player"], p["aircraft"], p["status"]) == own}
    assert {plane["name"] for plane in planes if plane["named"]} == named
    flying = [plane for plane in planes if plane["where"] == "flying"]
    assert leader(flight)["experience"] == max(plane["experience"] for plane in flying)
    if flight["nation"] in ("chinese", "korean"):
        assert all(plane["experience"] <= 8 for plane in planes if not plane["named"])


def _check_sweep(mission, flights, log, as_placed):
    un, communist = next(event.facts["totals"] for event in log if event.kind == "initiative")
    players = [len({f["player"] for f in flights if f["seat"] == seat}) for seat in (0, 1)]
    assert players[0] <= un <= 6 * players[0] and players[1] <= communist <= 6 * players[1]
    jump, jumped = (0, 1) if un > communist else (1, 0)
    assert mission["first"] == jump
    planes = [sum(plane["seat"] == seat for plane in mission["planes"]) for seat in (0, 1)]
    rest = jump if planes[jump] < planes[jumped] else jumped
    assert mission["edges"] == {"ACE": jumped, "BDF": jump} | dict.fromkeys(
        [*"ABEF", "bottom"], rest
    )
    assert all(plane["hex"] == as_placed[plane["tag"]]["hex"] for plane in mission["planes"])
    return jumped if players[0] == players[1] else players.index(max(players))


def _check_raid(mission, flights, log, as_placed):
    raiders = [flight for flight in flights if flight["bombs"]]
    (seat,) = {flight["seat"] for flight in raiders}
    if any(flight["aircraft"] == "B-29" for flight in raiders):
        assert mission["bands"] == ["High", "High-Top"]
    else:
        assert BANDS.index(mission["bands"][1]) <= BANDS.index("Medium-Top")
    hunters = [flight for flight in flights if flight["seat"] != seat]
    tardy = all(flight["check"].startswith("failed") for flight in hunters)
    assert mission["tardy"] == tardy
    friendly = {edge for edge, owner in mission["edges"].items() if owner == seat}
    assert friendly == ({"BDF", "B", "F"} if tardy else {"ACE"})
    assert all(bool(plane["bombing"]) == tardy for plane in placed(raiders))
    _check_straggling(raiders, log, as_placed)
    for flight in hunters:
        _check_push(flight, placed(f for f in flights if f["seat"] == seat), as_placed)
    on_table = placed(flight for flight in hunters if not flight["enters"])
    assert all(one["hex"] != other["hex"] for one, other in combinations(on_table, 2))
    return seat


def _check_straggling(raiders, log, as_placed):
    first, second = next(event.facts["dice"] for event in log if event.kind == "straggle")
    chief = max(placed(raiders), key=lambda plane: plane["experience"])
    total = first + second + ["Green", "Skilled", "Veteran", "Ace"].index(chief["skill"])
    count = 0 if total >= len(placed(raiders)) else 1 + (first == second)
    drops = iter(event.facts["result"] for event in log if event.kind == "dropped")
    for rank, flight in enumerate(sorted(raiders, key=lambda f: northing(as_placed[f["leader"]]))):
        steps, before = (
            next(drops) if rank < count else 0,
            [as_placed[p["tag"]] for p in flight["planes"]],
        )
        if min(column_and_row(plane)[1] for plane in before) <= steps:
            assert flight["enters"] and column_and_row(leader(flight))[1] == 1
            continue
        others = {p["hex"] for p in placed(f for f in raiders if f is not flight)}
        others |= {
            as_placed[p["tag"]]["hex"] for f in raiders if f is not flight for p in f["planes"]
        }
        landing = {f"{c:02}{r - steps:02}" for c, r in map(column_and_row, before)}
        if not (steps and landing & others):  # Otherwise it goes on until it is clear.
            assert all(
                northing(as_placed[p["tag"]]) - northing(p) == steps for p in flight["planes"]
            )
    on_table = placed(flight for flight in raiders if not flight["enters"])
    assert len({plane["hex"] for plane in on_table}) == len(on_table)


def _check_push(flight, enemies, as_placed):
    for plane in flight["planes"]:
        before = as_placed[plane["tag"]]
        assert sector(plane) != "C"
        assert all(distance(plane, enemy) >= 8 for enemy in enemies)
        if flight["check"].startswith("passed"):
            assert (plane["hex"], plane["level"]) == (before["hex"], before["level"])
        elif flight["enters"]:
            assert on_the_edge(plane)
        else:
            assert 2 <= hexes_between(plane, before) <= 12
        if flight["check"] == "failed on doubles":
            assert plane["level"] <= min(6, before["level"])
        else:
            assert plane["level"] == before["level"]
    if flight["check"].startswith("failed") and not flight["enters"]:
        assert any(
            all(
                hexes_between(p, enemy) > hexes_between(as_placed[p["tag"]], enemy)
                for enemy in enemies
            )
            for p in flight["planes"]
        )
