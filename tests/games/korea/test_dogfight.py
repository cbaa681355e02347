"""The house dogfight, K20 to K28."""

from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.games.korea.rules.gunnery import Modifiers
from dogfight_nb.games.korea.rules.state import Check
from tests.games.korea.club import FAIL, MIGS, PASS, SABRES, fight, planes_of, raid, script, told
from tests.playing import played

FAR = "0520 N 6"
MISS = (1, 2)


def turn(game, un, communist="slow"):
    game.play(0, f"plot {un}")
    game.play(1, f"plot {communist}")


def place(game, tag):
    return "{hex} {facing} {level}".format(**planes_of(game)[tag])


def misses(game):
    while game.pending:
        script(game, MISS)
    return told(game, "shot")


def test_k20_k21_plots_are_secret_until_both_are_in():
    game = fight("2310 N 6", FAR)
    game.play(0, "plot left dive")
    assert [planes_of(game, seat)["U1"]["plot"] for seat in (0, 1, None)] == ["left dive", "", ""]
    assert game.log(0)[-1].text == "Falcon will fly left and down."
    assert game.log(1)[-1].text == "Falcon has a secret move ready."
    assert place(game, "U1") == "2310 N 6"


def test_k21_wingmen_follow_until_they_are_split_off():
    game = fight("2310 N 6", FAR)
    turn(game, "straight")
    assert (place(game, "U1"), place(game, "U2")) == ("2315 N 6", "2214 N 6")
    script(game, "split U2", "plot slow")
    turn(game, "straight climb")
    assert (place(game, "U1"), place(game, "U2")) == ("2318 N 6", "2218 N 7")


def test_k21_bombers_move_after_the_plots_and_a_keen_flight_after_them():
    def keen(war):
        war.current.flights[1].check = Check.PASSED_ON_DOUBLES

    game = fight("2010 N 6", FAR, "2610 N 6", flights=(SABRES, MIGS, raid()), change=keen)
    assert game.to_act == (0,)
    script(game, "plot slow")
    assert (game.to_act, game.view()["step"], place(game, "U1")) == ((0,), "move", "2013 N 6")
    script(game, "move straight")
    assert (game.to_act, game.view()["step"]) == ((1,), "move")
    script(game, "move slow")
    assert game.to_act == (0, 1)


@pytest.mark.parametrize(
    ("plot", "end"),
    [
        ("straight", "2315 N 6"),
        ("straight climb", "2314 N 7"),
        ("straight dive", "2316 N 5"),
        ("slow", "2313 N 6"),
        ("left", "2114 NW 6"),
        ("right", "2514 NE 6"),
        ("hard-right", "2512 SE 6"),
        ("reverse", "2312 S 6"),
    ],
)
def test_k22_manoeuvres(plot, end):
    game = fight("2310 N 6", FAR)
    turn(game, plot)
    assert place(game, "U1") == end
    assert ("plot reverse level" in game.legal_actions(0)) == (plot != "reverse")


@pytest.mark.parametrize(("load", "rows", "turns"), [("half", 5, True), ("full", 4, False)])
def test_k22_a_heavier_load_costs_speed_and_turning(load, rows, turns):
    game = fight("0305 N 6", "2310 N 6", flights=(MIGS, raid()), load=load)
    for _ in range(2):
        script(game, "plot slow")
        assert ("move left level" in game.legal_actions(0)) == turns
        assert "move hard-left level" not in game.legal_actions(0)
        script(game, "move straight")
    leader = game.view()["mission"]["flights"][1]["leader"]
    assert place(game, leader) == f"23{10 + rows} N 6"


@pytest.mark.parametrize(
    ("migs", "reasons"),
    [
        ("2311 N 6", {"skill": 1, "range": 1, "tail": 2}),
        ("2312 N 5", {"skill": 1, "range": -1, "tail": 2, "above": 1}),
        ("2318 S 6", {"skill": 1, "head_on": -1}),
        ("2316 N 6", None),
        ("2312 N 4", None),
        ("2308 N 6", None),
    ],
)
def test_k23_k24_range_arc_and_what_helps(migs, reasons):
    def lone(war):
        war.current.planes[3].where = "aborted"
        war.current.sections[1] = (2,)

    game = fight("2310 N 6", migs, change=lone)
    turn(game, "slow")
    shots = [each.facts for each in misses(game) if each.facts["who"] == "Falcon"]
    assert [each["modifiers"] for each in shots] == (
        [Modifiers(**{"range": 0} | reasons)] if reasons else []
    )


def test_k23_k24_bombers_shoot_back_and_jets_have_the_edge_on_propellers():
    game = fight("2309 N 6", "2312 N 6", flights=(MIGS, raid()))
    script(game, "plot slow", "move straight")
    assert any(each.facts["modifiers"].gunner == -1 for each in misses(game))
    game = fight("2310 N 6", "2315 S 6", flights=(SABRES, {"player": "Guest", "aircraft": "La-11"}))
    turn(game, "slow")
    edges = {(each.facts["seat"], each.facts["modifiers"].engines) for each in misses(game)}
    assert edges == {(0, 1), (1, -1)}


def test_k25_the_odds_shown_are_those_of_the_shots_taken():
    game = fight("2310 N 6", "2320 S 6")
    odds = game.odds(0, "plot slow level")
    turn(game, "slow", "straight")
    none = [Fraction(1), Fraction(1)]
    for shot in misses(game):
        none[shot.facts["seat"]] *= df.experiment("korea.shot", bonus=shot.facts["bonus"]).exact()[
            "miss"
        ]
    assert (odds["no hits"], odds["you hit"]) == (none[0] * none[1], (1 - none[0]) * none[1])
    assert 0 < odds["both hit"] < 1


def test_k25_k27_a_falling_plane_fires_a_second_hit_destroys_and_the_record_is_a_clubs():
    game = fight("2310 N 6", "2318 S 6")
    turn(game, "slow")
    script(game, (5, 4), (6, 4), (6, 6), MISS, (6, 6), (6, 6))
    shots = [(*each.facts["tags"], each.facts["result"]) for each in told(game, "shot")]
    assert shots[:3] == [
        ("U1", "C1", "damaged"),
        ("U2", "C1", "destroyed"),
        ("C1", "U1", "destroyed"),
    ]
    (record,) = game.view()["missions"]
    assert [(p["hits"], p["kills"], p["condition"], p["sector"]) for p in record["planes"]] == [
        (1, 0, "destroyed", "C"),
        (1, 1, "unharmed", ""),
        (1, 1, "destroyed", "C"),
        (0, 0, "unharmed", ""),
    ]
    assert "both sides break off" in told(game, "over")[0].text


def test_k26_beyond_an_unfriendly_edge_a_failed_check_loses_the_plane():
    game = fight("2329 N 6", FAR)
    assert game.odds(0, "plot straight level").probability(lambda c: "failed" in c) == Fraction(
        5, 18
    )
    turn(game, "straight")
    script(game, PASS, FAIL, PASS)
    planes = game.view()["missions"][0]["planes"][:2]
    assert [(p["exit"], p["condition"]) for p in planes] == [
        ("unfriendly", "unharmed"),
        ("unfriendly", "destroyed"),
    ]


def test_k26_k27_a_raid_ends_when_the_bombers_leave_for_the_target():
    game = fight(FAR, "2330 N 6", flights=(MIGS, raid()))
    script(game, "plot slow", "move straight", PASS, PASS, FAIL)
    assert game.view()["points"] == [12, -2]


def test_k27_fuel_runs_out():
    game = fight("2310 N 6", FAR, fuel=2)
    turn(game, "slow")
    turn(game, "slow")
    assert game.view()["missions"][0]["turns"] == 2


@pytest.mark.parametrize(("plot", "points"), [("straight", [-4, -2]), ("reverse", [-4, -4])])
def test_k28_two_planes_that_run_or_hide_do_not_win(plot, points):
    def only_two(war):
        mission = war.current
        del mission.planes[2:4]
        mission.sections = [(0, 1), (2, 3, 4, 5)]

    game = fight("2304 S 6", FAR, planes=4, change=only_two, fuel=1)
    turn(game, plot)
    assert game.view()["points"] == points


def test_each_bot_beats_the_one_below_it():
    for better, worse in (("rookie", "random"), ("ace", "veteran")):
        wins = 0
        for seed in range(12):
            club = df.Campaign(seed=seed, missions=1)
            club.fly(*(worse, better) if seed % 2 else (better, worse))
            wins += club.game.outcome.winner == seed % 2
        assert wins >= 8


def test_a_bot_that_is_handed_a_mission_also_sets_it_up():
    club = df.Campaign(seed=1)
    club.fly(communist=lambda me: me.legal_actions[0])
    assert [plane["seat"] for plane in club.missions[0]["planes"]] == [0, 0, 0, 0, 1, 1]


def test_there_is_a_hint_for_every_kind_of_decision():
    whole, verbs = played("korea", 4), set()
    for moves, (seat, action) in enumerate(whole.moves):
        if (verb := action.split()[0]) not in verbs:
            verbs.add(verb)
            me = whole.after(moves).seat(seat)
            advice = spec_of(whole.rules).coach.advise(me)
            assert advice.action in me.legal_actions and advice.why.endswith(".")
    assert verbs >= {"start", "bring", "height", "load", "place", "fly", "plot", "move"}


def test_k25_of_two_pilots_who_hit_a_falling_plane_only_the_first_is_told_of_a_kill():
    game = fight("2310 N 6", "2411 N 6", planes=4)
    turn(game, "straight")
    while game.pending:
        game.supply(6)
    kills = sum(plane["condition"] == "destroyed" for plane in game.view()["missions"][0]["planes"])
    shots = [each.text for each in told(game, "shot")]
    assert sum("shot down" in text for text in shots) == kills < len(shots)
