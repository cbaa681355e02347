"""The mission generator, K3 to K12."""

import random
from collections import Counter
from contextlib import suppress

import pytest

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.games.korea.rules import view as views
from tests.games.korea import referee
from tests.games.korea.club import (
    FAIL,
    MIGS,
    PASS,
    SABRES,
    SKILLED,
    WINGMEN,
    at_a_table,
    briefed_raid,
    planes_of,
    raid,
    script,
    told,
)

TYPES = df.new_game("korea").view()["aircraft"]
FACINGS = ("N", "NE", "SE", "S", "SW", "NW")


def of_side(seat, *roles):
    return [each["name"] for each in TYPES if each["seat"] == seat and each["role"] in roles]


def big_club():
    luck, club = random.Random(0), df.Campaign(roster="empty", missions=0)
    for number in range(9):
        name = f"Player {number}"
        club.add_player(name, "campaign" if number < 5 else "guest")
        for place in range(4 * (number < 5)):
            aircraft = luck.choice(of_side(place % 2, "fighter", "fighter-bomber")[:3])
            club.add_pilot(f"Pilot {number}{place}", name, aircraft, experience=luck.randrange(30))
    return club


def attendance(luck, club, kind):
    *names, spare = luck.sample([each["name"] for each in club["players"]], luck.randint(3, 9))
    split, flights = luck.randint(max(1, len(names) - 4), min(4, len(names) - 1)), []
    for place, name in enumerate(names):
        seat = int(place >= split)
        types = of_side(seat, "fighter", "fighter-bomber")
        own = [p["aircraft"] for p in club["pilots"] if p["player"] == name]
        aircraft = luck.choice([each for each in own if each in types] or types)
        nation = luck.choice(["soviet", "chinese", "korean"]) if seat else "un"
        flights.append({"player": name, "aircraft": aircraft, "nation": nation})
    if kind == "bombing":
        seat = luck.randrange(2)
        if luck.random() < 0.7:
            flights.append(
                raid(luck.choice(of_side(seat, "bomber")), luck.choice((3, 6, 9, 12)), spare)
            )
        else:
            unnamed = set(of_side(seat, "fighter-bomber")) - {
                p["aircraft"] for p in club["pilots"] if p["player"] == spare
            }
            for _ in range(luck.randint(1, 3) if unnamed else 0):
                flights.append(raid(luck.choice(sorted(unnamed)), luck.randint(2, 4), spare))
    return flights


def place_anywhere(game, luck):
    """Try wild spots, which the rules must refuse or the referee accept, then the suggested one."""
    for _ in range(luck.choice((0, 3))):
        verb = "enter" if luck.random() < 0.15 else "place"
        column, row = luck.choice((luck.randint(1, 46), luck.randint(15, 31))), luck.randint(1, 31)
        facing, level = luck.choice([("N", 6), (luck.choice(FACINGS), luck.randint(1, 12))])
        with suppress(df.IllegalMove):
            spot = f"{column:02}{row:02} {facing} {level}{luck.choice(('', ' open'))}"
            return game.play(game.to_act[0], f"{verb} {spot}")
    return script(game, "ok")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sweep", "bombing"])
def test_hundreds_of_missions_obey_every_constraint(kind):
    opening = big_club().game
    club, seen, seed = opening.view(), Counter(), 0
    while seen[kind] < 400:
        seed += 1
        luck, game = (
            random.Random(seed),
            Game.at_position(opening.rules, opening.state, seed),
        )
        state, as_placed, add = game.state, {}, game._timeline.log.add

        def watch(line, state=state, as_placed=as_placed, add=add, **facts):
            add(line, **facts)
            if line.kind == "placed":
                mission = views._mission(state.mission, state, None)
                new = [p for p in mission["planes"] if p["hex"] and p["tag"] not in as_placed]
                referee.check_placing(mission, new[0]["flight"])
                as_placed.update({plane["tag"]: plane for plane in new})

        game._timeline.log.add = watch
        df.Campaign(game).muster(attendance(luck, club, kind))
        while state.step != "briefing":
            if state.step == "place":
                place_anywhere(game, luck)
            else:
                game.play(game.to_act[0], luck.choice(game.legal_actions(game.to_act[0])))
        view = game.view()
        referee.check_briefing(view, game.log(), as_placed)
        mission = view["mission"]
        seen.update([mission["kind"], *{flight["check"] for flight in mission["flights"]}])
        seen.update(tardy=mission["tardy"], enters=any(f["enters"] for f in mission["flights"]))
    assert min(seen["enters"], seen["failed on doubles"], seen["passed on doubles"]) > 20
    assert (seen["tardy"] > 20) == (kind == "bombing")


def test_k3_the_owner_settles_a_tie_and_named_pilots_need_planes():
    club = at_a_table()
    club.edit_pilot("Comet", experience=10)
    club.add_pilot("Third", "Blue", "F-86")
    club.muster([SABRES, MIGS])
    script(club.game, SKILLED * 5)
    assert club.game.legal_actions(0) == ("lead U1", "lead U2")
    assert club.game.view()["mission"]["first"] is None
    script(club.game, "lead u2", 1, 6)
    assert club.game.view()["mission"]["flights"][0]["leader"] == "U2"
    assert club.game.legal_actions(0) == ("bring 3", "bring 4")


def test_k3_k6_the_last_planes_stay_behind_and_command_passes_on():
    club = at_a_table()
    club.edit_pilot("Comet", experience=10)
    club.muster([SABRES, MIGS])
    script(club.game, SKILLED, (6, 5), SKILLED * 4, 1, 6)
    assert club.game.view()["mission"]["flights"][0]["leader"] == "U4"
    script(club.game, "bring 3", "bring 2")
    assert [event.text for event in told(club.game, "declared")] == [
        "Blue brings 3 × F-86 Sabre, and leaves Sabre #4 behind.",
        "Red brings 2 × MiG-15, and leaves MiG #3, MiG #4, MiG #5 and MiG #6 behind.",
    ]
    assert club.game.legal_actions(0) == ("lead U1", "lead U2")
    script(club.game, "lead U2")
    assert club.game.view()["step"] == "height"
    assert club.game.view()["mission"]["sections"] == [["U2", "U1", "U3"], ["C1", "C2"]]


def test_k4_after_the_first_guest_ace_nobody_rolls_a_third_die():
    club = at_a_table()
    club.muster([SABRES, MIGS])
    script(club.game, (6, 6, 3), (6, 6), (5, 5, 5), (2, 3), SKILLED * 2)
    skills = [planes_of(club.game)[tag]["skill"] for tag in ("U3", "U4", "C3", "C4")]
    assert skills == ["Ace", "Veteran", "Ace", "Green"]
    line = told(club.game, "guest")[0].text
    assert line == "Sabre #3's guest pilot rolls 6+6+3: Ace."


def test_k4_an_ace_who_is_left_behind_was_still_the_sides_one_ace():
    club = at_a_table()
    club.muster([SABRES, MIGS, raid()])
    script(club.game, SKILLED, (6, 6, 6), SKILLED * 4, (6, 6), SKILLED * 2, "bring 2", "bring 2")
    skills = {tag: plane["skill"] for tag, plane in planes_of(club.game).items() if tag[0] == "U"}
    assert list(skills) == ["U1", "U2", "U5", "U6", "U7"]
    assert skills["U5"] == "Veteran"


@pytest.mark.parametrize(
    ("flights", "complaint"),
    [
        ([SABRES], "Each side needs a flight"),
        ([SABRES, MIGS, raid("B-29", 4)], "3, 6, 9 or 12"),
        ([SABRES, MIGS, raid("B-29", 12), raid("B-29")], "at most 12"),
        ([SABRES, MIGS, raid("F-80", 5)], "from 2 to 4"),
        ([SABRES, MIGS, raid(), raid("Tu-2", player="Red")], "Only one side raids"),
        ([SABRES, MIGS, raid(), raid("F-80")], "bombers or of ground-attack"),
        ([SABRES, MIGS, raid("B-29"), raid("A-26")], "ceiling of the A-26"),
        ([SABRES, MIGS, raid("F-86")], "carries no bombs"),
        ([SABRES, MIGS, raid(player="Red")], "both sides"),
        ([SABRES, SABRES, MIGS], "single flight"),
        ([{"player": "Blue", "aircraft": "F-80"}, MIGS], "no active named pilot"),
        ([SABRES, MIGS | {"nation": "un"}], "'soviet', 'chinese' or 'korean'"),
        ([SABRES, MIGS | {"player": "Nobody"}], "no player 'Nobody'"),
        ([SABRES, MIGS, 7], "A flight cannot be 7"),
    ],
)
def test_k6_a_muster_that_breaks_a_rule_is_refused(flights, complaint):
    club = df.Campaign(seed=1)
    with pytest.raises(df.IllegalMove, match=complaint):
        club.muster(flights)
    assert club.game.view()["step"] == "muster"


def test_k6_the_host_can_overrule_a_raid():
    club = df.Campaign(seed=1)
    club.muster([SABRES, MIGS, raid("F-80"), raid("B-29", player="Blue")], kind="sweep")
    mission = club.game.view()["mission"]
    assert mission["kind"] == "sweep"
    assert [(each["aircraft"][:4], each["bombs"]) for each in mission["flights"]] == [
        ("F-86", False),
        ("MiG-", False),
        ("F-80", False),
    ]


@pytest.mark.parametrize(
    ("spot", "complaint"),
    [
        ("place 2320 N 6", "wrong sector"),
        ("place 2310 S 6", "flying north"),
        ("place 2301 N 6", "off the map"),
        ("place 9910 N 6", "0101 to 4530"),
        ("enter 2301 N 6", "There is room"),
    ],
)
def test_k7_a_refused_spot_says_why(spot, complaint):
    club = at_a_table()
    club.muster([SABRES, MIGS, raid()])
    script(club.game, WINGMEN, SKILLED * 3, "bring 2", "bring 2", "ok", "load full")
    with pytest.raises(df.IllegalMove, match=complaint):
        club.game.play(0, spot)


def test_k8_on_doubles_two_flights_straggle_each_by_its_own_die():
    club = at_a_table()
    club.muster([MIGS, raid("B-29", 9)])
    script(club.game, SKILLED * 13, "bring 2", "height high", "load half")
    script(club.game, "place 2312 N 6", "place 1908 N 6", "place 2703 N 6", (2, 2), 5, 3)
    planes, flights = planes_of(club.game), club.game.view()["mission"]["flights"]
    assert (planes["U1"]["hex"], planes["U4"]["hex"]) == ("2312", "1905")
    assert [flight["enters"] for flight in flights] == [False, False, False, True]


def test_k9_k10_a_failure_on_doubles_is_pushed_back_low_and_makes_the_raid_tardy():
    club = briefed_raid(at_a_table(), "half", check=(1, 1))
    before = planes_of(club.game)["C1"]
    script(club.game, 2, 3, (6, 6), PASS, FAIL, PASS, PASS)
    after = planes_of(club.game)["C1"]
    assert (referee.hexes_between(before, after), after["level"]) == (2, 3)
    assert club.game.view()["mission"]["tardy"]
    club.enter_result({"U5": {"condition": "destroyed"}, "U6": {"exit": "target"}})
    assert not club.game.pending
    assert ["Bombing", 6 + 3, 0] in club.missions[0]["scores"]


def test_k11_the_communists_win_a_tie_and_the_jumped_side_declares_first():
    club = at_a_table()
    club.muster([SABRES, MIGS])
    script(club.game, WINGMEN, 4, 4)
    assert (club.game.view()["mission"]["first"], club.game.to_act) == (1, (0,))
    assert told(club.game, "initiative")[0].text.endswith("on the tie.")


def test_k12_the_owner_sends_a_jet_home_and_it_still_costs_its_point():
    club = at_a_table()
    club.muster([SABRES, MIGS])
    script(club.game, WINGMEN, 1, 6, "bring 3", "bring 2", "height high", PASS, PASS)
    script(club.game, "ok", "ok", (1, 1), (1, 1), "abort U1")
    assert club.game.view()["mission"]["flights"][0]["leader"] == "U3"
    with pytest.raises(df.IllegalMove, match="went home"):
        club.enter_result({"U1": {"hits": 1}})
    club.enter_result({})
    assert club.points == [-3, -2]


def test_k3_the_owner_settles_a_tie_that_engine_trouble_leaves():
    club = at_a_table()
    club.add_pilot("Tern", "Blue", "F-86")
    club.muster([SABRES, MIGS])
    script(club.game, FAIL * 5, 1, 6, "bring 3", "bring 2", "height high", PASS, PASS)
    script(club.game, "ok", "ok", (1, 1), PASS, "abort U1")
    assert club.game.legal_actions(0) == ("lead U2", "lead U3")
    script(club.game, "lead U3")
    view = club.game.view()
    assert (view["step"], view["mission"]["sections"][0]) == ("briefing", ["U3", "U2"])


def test_k8_two_straggling_flights_never_share_a_hex():
    club = at_a_table()
    club.muster([MIGS, raid("B-29", 6)])
    script(club.game, FAIL * 10, "bring 2", "height high", "load full")
    script(club.game, "place 2315 N 6", "place 2312 N 6", (1, 1), 1, 4)
    places = [plane["hex"] for tag, plane in planes_of(club.game).items() if tag[0] == "U"]
    assert len(set(places)) == 6 and (places[0], places[3]) == ("2310", "2311")


def test_k21_fighter_bombers_are_plotted_with_their_bombs():
    club = df.Campaign(seed=1)
    club.muster([MIGS, raid("F-84", 2)])
    club.set_up()
    script(club.game, "fly", "fly")
    assert club.game.legal_actions(0)[0] == "plot straight level"
