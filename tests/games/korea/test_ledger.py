"""Results, the roster that follows from them, and corrections."""

import pytest

import dogfight_nb as df
from tests.games.korea.club import (
    FAIL,
    PASS,
    at_a_table,
    briefed_raid,
    briefed_sweep,
    pilot,
    script,
)
from tests.playing import everything

DOWN = {"condition": "destroyed"}
LOST = DOWN | {"fate": "KIA"}


def evening(club, result):
    briefed_sweep(club).enter_result(result)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda club: club.add_pilot("Fifth", "Blue", "MiG-15"), "4 active pilots"),
        (lambda club: club.add_pilot("New", "Guest", "F-86"), "Guests have no named pilots"),
        (lambda club: club.add_pilot("New", "Red", "Tu-2"), "never flies a bomber"),
        (lambda club: club.add_pilot("FALCON", "Red", "MiG-15"), "already"),
        (lambda club: club.add_pilot("New", "Red", "Spitfire"), "no aircraft 'Spitfire'"),
        (lambda club: club.add_pilot("x" * 41, "Red", "MiG-15"), "at most 40"),
        (lambda club: club.add_pilot(object(), "Red", "MiG-15"), "cannot be used"),
        (lambda club: club.edit_pilot("Falcon", aircraft="F-80"), "for life"),
        (lambda club: club.edit_pilot("Falcon", kills=-1), "from 0 to"),
        (lambda club: club.edit_pilot("Falcon", rank=1), "has no 'rank'"),
        (lambda club: club.edit_player("Blue", kind="guest"), "Retire"),
        (lambda club: club.remove_pilot("Falcon"), "stays in the records"),
        (lambda club: club.remove_player("Blue"), "stays in the records"),
        (lambda club: club.set_house(crew_check=99), "from 2 to 18"),
        (lambda club: club.set_house(pow_on=9), "rolls that fall"),
        (lambda club: club.set_aircraft("Sea Fury", seat=0), "Role is missing"),
        (lambda club: club.enter_result({}), "follows the briefing"),
        (lambda club: club.correct(2, {}), "from 1 to 1"),
        (lambda club: club.correct(1, {"U9": {}}), "No plane"),
        (lambda club: club.correct(1, {"U1": {"kills": 1}}), "claims 1 kill"),
        (lambda club: club.correct(1, {"U1": {"exit": "target"}}), "Only a surviving bomber"),
        (lambda club: club.correct(1, {"U1": {"fate": "POW"}}), "who is shot down"),
        (lambda club: club.game.play(0, "pilot " + "[" * 9000), "levels deep"),
        (lambda club: club.game.play(0, "roster [1]"), "Row 1"),
    ],
)
def test_k1_a_bad_change_says_what_would_work_and_changes_nothing(change, complaint):
    club = at_a_table()
    club.add_pilot("Third", "Blue", "F-80")
    club.add_pilot("Fourth", "Blue", "Yak-9")
    evening(club, {})
    before = everything(club.game)
    with pytest.raises(df.DogfightError, match=complaint):
        change(club)
    assert everything(club.game) == before


def test_k1_players_pilots_and_types_are_added_renamed_and_removed():
    club = df.Campaign(roster="empty")
    club.set_aircraft(
        "Sea Fury", seat=0, role="fighter", jet=False, engines=1, mph=460, ceiling=35_800
    )
    club.add_player("Green")
    club.add_pilot("Tern", "green", "sea fury")
    club.edit_player("Green", name="Gold")
    club.edit_pilot("Tern", name="Skua")
    assert (
        pilot(club, "Skua").items()
        >= {"player": "Gold", "aircraft": "Sea Fury", "experience": 6}.items()
    )
    club.remove_player("Gold")
    assert club.pilots == club.players == []
    club.fly()
    assert len(club.missions) == 1


@pytest.mark.parametrize(
    ("experience", "level", "skill"),
    [
        (5, "Green", "Green"),
        (6, "Skilled", "Skilled"),
        (11, "Skilled", "Skilled"),
        (12, "Veteran", "Veteran"),
        (23, "Veteran", "Veteran"),
        (24, "Expert", "Ace"),
    ],
)
def test_k2_levels(experience, level, skill):
    club = at_a_table()
    club.edit_pilot("Falcon", experience=experience, kills=9)
    evening(club, {})
    assert (pilot(club, "Falcon")["level"], club.missions[0]["planes"][0]["skill"]) == (
        level,
        skill,
    )


def test_k2_a_mission_with_hits_counts_once_and_each_kill_once_more():
    club = at_a_table()
    evening(club, {"Falcon": {"hits": 5, "kills": 2}, "Comet": {"hits": 3}, "C1": LOST, "C2": LOST})
    falcon = pilot(club, "Falcon")
    assert (falcon["experience"], falcon["kills"], falcon["ace"]) == (13, 5, True)
    assert pilot(club, "Comet")["experience"] == 7


@pytest.mark.parametrize(
    ("dice", "sector", "status"),
    [
        ((3, 3), "", "Active"),
        ((2, 3), "B", "POW"),
        ((2, 3), "A", "Active"),
        ((2, 2), "D", "MIA"),
        ((1, 2), "F", "KIA"),
    ],
)
def test_k5_survival_and_replacement(dice, sector, status):
    club = at_a_table()
    evening(club, {"Falcon": DOWN | {"sector": sector}})
    script(club.game, dice)
    assert pilot(club, "Falcon")["status"] == status
    new = [
        (p["player"], p["aircraft"], p["experience"])
        for p in club.pilots
        if p["replaces"] == "Falcon"
    ]
    assert new == [("Blue", "F-86 Sabre", 6)] * (status != "Active")


@pytest.mark.parametrize(("load", "bombs"), [("full", 3 * 7), ("half", 10.5)])
def test_k13_k16_points_follow_the_house_values_and_keep_halves(load, bombs):
    club = at_a_table()
    club.set_house(destroyed_2=7, damaged_2=3)
    briefed_raid(club, load)
    to_target = {"exit": "target"}
    club.enter_result(
        {"U5": to_target, "U6": to_target, "U7": to_target | {"condition": "damaged"}, "C2": LOST}
    )
    script(club.game, (4, 4), PASS, FAIL)
    assert club.points == [-2 + 4 + bombs, -2 + 3]


def test_k14_the_default_campaign_is_a_sweep_and_an_equal_raid_each_and_can_be_lengthened():
    club = df.Campaign(seed=2)
    for _ in range(3):
        club.set_up()
        club.enter_result({})
    raids = [{(p["seat"], p["engines"]) for p in m["planes"] if p["bombs"]} for m in club.missions]
    assert raids == [set(), {(0, 2)}, {(1, 2)}]
    club.correct(1, {"U4": DOWN})
    club.correct(1, {"U4": {"condition": "unharmed"}})
    un, communist = club.points
    assert club.game.outcome.winner == (None if un == communist else int(communist > un))
    club.set_length(0)
    assert club.game.to_act == (0, 1)


def test_k14_k18_correcting_a_finished_campaign_changes_its_winner():
    club = at_a_table(missions=1)
    evening(club, {})
    assert club.game.outcome.winner is None
    club.correct(1, {"U1": {"condition": "damaged"}})
    assert club.game.outcome.winner == 1


def test_k17_a_mission_can_be_called_off():
    club = briefed_sweep(at_a_table())
    with pytest.raises(df.IllegalMove, match="between missions"):
        club.add_player("Late")
    club.call_off()
    assert (club.missions, club.game.legal_actions(0)) == ([], ("start",))
