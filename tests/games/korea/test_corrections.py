"""K18: a corrected result equals the right one entered first."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from tests.games.korea.club import (
    MIGS,
    SABRES,
    at_a_table,
    briefed_sweep,
    pilot,
    raid,
    script,
    told,
)
from tests.playing import Page

DOWN = {"condition": "destroyed"}
LOST = DOWN | {"fate": "KIA"}


def evening(club, result):
    briefed_sweep(club).enter_result(result)


@cache
def briefed_attack():
    """Named pilots on both sides, one of whom carries bombs."""
    club = df.Campaign(seed=3, missions=1)
    club.add_pilot("Tern", "Blue", "F-84")
    club.muster([SABRES, MIGS, raid("F-84", 2, "Blue")])
    club.set_up()
    assert not club.game.view()["mission"]["tardy"]
    return club.game


@st.composite
def results(draw):
    mission, result = briefed_attack().view()["mission"], {}
    planes = [plane for plane in mission["planes"] if plane["where"] == "flying"]
    for plane in planes:
        condition = draw(st.sampled_from(["unharmed", "damaged", "destroyed"]))
        down, laden = condition == "destroyed", mission["flights"][plane["flight"]]["bombs"]
        way = draw(st.sampled_from(["target"] * 3 * (laden and not down) + ["", "friendly"]))
        fates = ["", "", "returned", "POW", "KIA"] if down and plane["named"] else [""]
        result[plane["tag"]] = {
            "hits": draw(st.integers(0, 2)),
            "kills": 0,
            "condition": condition,
            "exit": way,
            "sector": draw(st.sampled_from(["", "C", "D"])) * down,
            "fate": draw(st.sampled_from(fates)),
            "bombing": draw(st.sampled_from(["", "", "hit", "missed"])) * (way == "target"),
        }
    for plane in planes:
        if result[plane["tag"]]["condition"] == "destroyed" and draw(st.booleans()):
            enemies = [each["tag"] for each in planes if each["seat"] != plane["seat"]]
            result[draw(st.sampled_from(enemies))]["kills"] += 1
    return result


def outcome_of(versions, luck):
    """Enter the first, and correct just what differs. Each roll has its own dice, in any order."""
    game = briefed_attack()
    club = df.Campaign(Game.at_position(game.rules, game.state, seed=0, table=True))
    asked = []
    for old, new in zip([None, *versions], versions, strict=False):
        if old:
            club.correct(1, {t: {k: v for k, v in new[t].items() if v != old[t][k]} for t in new})
        else:
            club.enter_result(new)
        while question := club.game.pending:
            asked.append(str(question))
            club.game.supply((sum(asked[-1].encode()) * luck) % 7 % 6 + 1)
    assert len(set(asked)) == len(asked), "A die was rolled twice."
    view = club.game.view()
    del view["missions"][0]["corrected"]
    return view


@pytest.mark.slow
@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(results(), min_size=2, max_size=3), st.integers(1, 6))
def test_any_corrections_of_any_fields_end_where_the_right_result_would_have(versions, luck):
    assert outcome_of(versions, luck) == outcome_of(versions[-1:], luck)


def test_a_new_sector_reads_the_same_dice_with_the_new_bonus():
    club = at_a_table()
    evening(club, {"Falcon": DOWN | {"sector": "D"}})
    script(club.game, (2, 3))
    assert pilot(club, "Falcon")["status"] == "POW"
    club.correct(1, {"Falcon": {"sector": "C"}})
    assert [each["status"] for each in club.pilots] == ["Active"] * 4


def test_a_replacement_whom_the_host_has_changed_stays_and_the_log_says_so():
    club = at_a_table()
    evening(club, {"Falcon": LOST})
    club.edit_pilot("Merlin", name="Wren")
    club.correct(1, {"Falcon": {"fate": "returned"}})
    assert pilot(club, "Wren")["status"] == pilot(club, "Falcon")["status"] == "Active"
    assert "Wren, who took his place, stays" in told(club.game, "kept")[0].text


def test_correcting_one_mission_leaves_the_debrief_of_the_next_alone():
    club = at_a_table()
    evening(club, {})
    evening(club, {"Comet": {"hits": 1}, "Berkut": DOWN})
    script(club.game, (6, 6))
    club.correct(1, {"Sokol": {"hits": 1}, "Falcon": DOWN})
    script(club.game, (6, 6))
    text = Page(df.Korea(game=club.game, pace="instant")).text
    assert re.findall(r"(\w+)\s+\+1 exp", text) == ["Comet"]
    assert re.findall(r"(\w+)'s fate", text) == ["Berkut"]


def test_k18_later_missions_stand_and_conflicts_come_and_go():
    club = at_a_table()
    evening(club, {})
    evening(club, {"Falcon": {"hits": 1}})
    roster, second = club.pilots, club.missions[1]["planes"]
    club.correct(1, {"Falcon": LOST})
    assert club.conflicts == ["Mission 2: Falcon flew, but was lost in mission 1."]
    assert (pilot(club, "Falcon")["status"], club.missions[1]["planes"]) == ("KIA", second)
    club.correct(1, {"Falcon": {"condition": "unharmed"}})
    assert (club.conflicts, club.pilots, club.points) == ([], roster, [-4, -4])


def test_k18_a_changed_level_and_a_needless_replacement_are_flagged():
    club = at_a_table()
    evening(club, {"Falcon": {"kills": 1}, "Berkut": LOST})
    evening(club, {})
    club.correct(1, {"Falcon": {"kills": 0, "hits": 0}, "Berkut": {"condition": "damaged"}})
    assert club.conflicts == [
        "Mission 2: Falcon flew as Veteran, but should have been Skilled.",
        "Mission 2: Yastreb flew in place of a pilot who was not lost in mission 1.",
    ]
    assert (pilot(club, "Falcon")["experience"], pilot(club, "Berkut")["status"]) == (10, "Active")


def test_k18_rolls_stand_and_an_old_mission_keeps_its_house_values():
    club = at_a_table()
    evening(club, {"Falcon": DOWN})
    script(club.game, (2, 3))
    club.set_house(destroyed_1=50)
    club.correct(1, {"Sokol": {"kills": 1}})
    assert (club.game.pending, pilot(club, "Falcon")["status"]) == (None, "POW")
    assert club.points == [-2, 2]


def test_the_log_says_what_a_correction_took_away():
    club = at_a_table()
    evening(club, {"Sokol": {"kills": 1}, "Falcon": LOST})
    club.correct(1, {"Sokol": {"kills": 0}, "Falcon": {"condition": "unharmed"}})
    assert [event.text for event in told(club.game, "amended")] == [
        "Falcon's result changes: condition from destroyed to unharmed and fate from KIA to none.",
        "Sokol's result changes: hits from 1 to 0 and kills from 1 to 0.",
        "Mission 1 had scored −2 to 2.",
        "Sokol goes from 12 experience and 4 kills to 10 experience and 3 kills.",
        "Merlin is no longer needed, and is taken off the roster.",
    ]


def test_an_accepted_conflict_is_no_longer_flagged_but_a_new_one_is():
    club = at_a_table()
    evening(club, {})
    evening(club, {})
    club.correct(1, {"Falcon": LOST})
    club.accept_conflicts(2)
    assert club.conflicts == []
    club.correct(1, {"Sokol": LOST})
    assert club.conflicts == ["Mission 2: Sokol flew, but was lost in mission 1."]


def test_a_pilot_who_is_back_never_makes_a_fifth():
    club = at_a_table()
    for name in ("Tern", "Skua"):
        club.add_pilot(name, "Blue", "F-84")
    evening(club, {"Falcon": LOST})
    club.edit_pilot("Merlin", name="Wren")
    club.correct(1, {"Falcon": {"fate": "returned"}})
    assert (pilot(club, "Falcon")["status"], pilot(club, "Wren")["status"]) == ("Active", "Retired")
    assert club.conflicts == []


def test_a_roster_that_goes_out_and_comes_back_unchanged_changes_nothing(tmp_path):
    club = at_a_table()
    evening(club, {"Falcon": LOST})
    before = club.game.state.copy()
    club.export_roster(tmp_path / "roster.csv")
    club.import_roster(tmp_path / "roster.csv")
    assert club.game.state == before
