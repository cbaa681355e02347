"""A campaign that is kept in a file."""

import json
import os
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import game_from_bytes
from dogfight_nb.games.korea.club import autosave
from tests.playing import everything

SAMPLES = Path(__file__).parents[2] / "samples"


def test_a_campaign_in_a_file_is_saved_after_every_change(tmp_path):
    path = tmp_path / "club.json"
    club = df.Campaign.open(path, seed=1)
    for change in (lambda: club.add_player("Gold"), club.set_up, club.fly, club.game.undo):
        change()
        assert everything(df.Campaign.open(path).game) == everything(club.game)
    assert df.Korea(file=path).game.view()["length"] == 0


def test_an_older_board_never_saves_over_a_newer_one(tmp_path):
    path = tmp_path / "club.json"
    older, newer = df.Campaign.open(path), df.Campaign.open(path)
    newer.add_player("Gold")
    with pytest.raises(df.BadFile, match="changed since it was opened"):
        older.add_player("Grey")
    assert df.Campaign.open(path).players == newer.players


def test_a_damaged_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "club.json"
    path.write_text('{"format": "dogf')
    with pytest.raises(df.BadFile):
        df.Campaign.open(path)
    assert path.read_text() == '{"format": "dogf'


def test_the_stored_sample_still_opens():
    club = df.Campaign(df.load(SAMPLES / "korea-v1.dogfight.json"))
    assert [each["flown"] for each in club.missions] == [False, True]
    assert club.conflicts == ["Mission 2: Falcon flew, but was lost in mission 1."]
    club.fly()
    assert len(club.missions) == 3


def opened_whole(name):
    saved, game = json.loads((SAMPLES / name).read_bytes()), df.load(SAMPLES / name)
    game = game_from_bytes(game.to_bytes())  # It must also outlast being saved again.
    assert len(game.moves) == len(saved["actions"])
    assert [(p["name"], p["experience"], p["status"]) for p in game.view()["pilots"]] == [
        (p["name"], p["experience"], p["status"]) for p in saved["position"]["pilots"]
    ]
    return df.Campaign(game)


def test_a_hit_that_revision_1_left_in_place_counts_as_typed():
    club = opened_whole("korea-corrected-v1.json")
    assert [p["hits"] for p in club.missions[0]["planes"] if p["name"] == "Sokol"] == [1]
    club.correct(1, {"Sokol": {"hits": 0}})
    assert club.pilots[2]["experience"] == 10


def test_old_corrections_keep_their_log_and_undo_and_new_ones_follow_the_new_rule():
    """Falcon and Comet each rolled 5 in sector D. The release then moved Falcon to C, removed
    Berkut's renamed replacement, shot Berkut down again, and rolled his fate twice."""
    club = opened_whole("korea-many-corrections-v1.json")
    assert len(club.game.log()) == 40
    club.correct(1, {"Comet": {"sector": "C"}, "Sokol": {"kills": 0}})
    falcon, comet, sokol, *_ = club.pilots
    assert (falcon["status"], comet["status"], sokol["experience"]) == ("POW", "Active", 10)
    for _ in range(3):
        club.game.undo()
    active = [each["name"] for each in club.pilots if each["status"] == "Active"]
    assert active == ["Sokol", "Berkut", "Merlin", "Osprey"]


def test_revision_2_replays_as_it_was_played_in_each_case_that_has_changed():
    """Its stragglers shared hexes, a tie was settled unasked, an import spoilt a correction,
    another left five pilots, and it was saved while fighter-bombers were moving unplotted."""
    club = opened_whole("korea-revision-2-v1.dogfight.json")
    assert len(club.game.log()) == 167
    assert club.conflicts == ["Blue has more than 4 active pilots. Retire one."]
    assert club.game.legal_actions(0)[0] == "move straight level"
    while club.game.moves[-1][1] != "place 2312 N 6" or club.missions:
        club.game.undo()
    places = [plane["hex"] for plane in club.game.view()["mission"]["planes"]]
    assert places.count("2311") == 2


def interrupt_a_save(club, path):
    def write_and_stop(path, content):
        path.write_bytes(content)
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(autosave, "write_whole", write_and_stop)
        club.add_player("Grey")


def save_in_mid_turn_and_undo(club, path):
    club.muster([{"player": p, "aircraft": a} for p, a in (("Blue", "F-86"), ("Red", "MiG-15"))])
    club.set_up()
    for seat, move in ((0, "fly"), (1, "fly"), (0, "plot slow level")):
        club.game.play(seat, move)
    club.game.save(path)
    club.game.undo()
    club.call_off()


@pytest.mark.parametrize(
    "event", [interrupt_a_save, save_in_mid_turn_and_undo, lambda _, path: os.utime(path, (1, 1))]
)
def test_saving_goes_on_while_the_file_holds_nobody_elses_work(tmp_path, event):
    club = df.Campaign.open(path := tmp_path / "club.json", seed=1)
    event(club, path)
    club.add_player("Gold")
    assert df.Campaign.open(path).players == club.players


def test_another_games_file_is_named_as_such(tmp_path):
    df.new_game("aces").save(tmp_path / "game.json")
    with pytest.raises(df.BadFile, match="holds a game of ACES"):
        df.Campaign.open(tmp_path / "game.json")
