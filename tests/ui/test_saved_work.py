"""No work is lost: not by Back, New, Open, a reload or a second tab."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, game_from_bytes
from tests.classroom.classes import duel_class
from tests.playing import Visit, played, unpacked

SAMPLES = Path(__file__).parents[1] / "samples"
CODE = duel_class().code
ANY = st.integers(0, 99)


def commands(page, name):
    return [each for each in dict.fromkeys(page.having("data-ui")) if each.split(":")[0] == name]


def story(content):
    """What a piece of work is, and the steps that a person has put into it."""
    saved = json.loads(content)
    if "game" in saved:
        return (saved["game"], saved["seed"]), saved["actions"]
    return (saved["class_code"], saved["seat"]), ["trial"] * saved["on_screen"]


def goes_on_from(later, earlier):
    return later[0] == earlier[0] and later[1][: len(earlier[1])] == earlier[1]


class Browsing(RuleBasedStateMachine):
    """Two tabs on one browser's storage. All that was done must be kept until deleted."""

    def __init__(self):
        super().__init__()
        self.storage, self.done, self.files = {}, [], [played("ww2", 1, moves=4).to_bytes()]
        self.page, self.other = Visit(df.play(), self.storage), Visit(df.play(), self.storage)

    def teardown(self):
        for page in (self.page, self.other):
            page.widget.close()

    @property
    def screen(self):
        return self.page.widget._session.top

    def to_menu(self):
        self.page.ui("back:0")

    def note_work(self):
        self.page.ui("download")
        self.files.append(self.page.downloads.pop())
        self.done.append(story(self.files[-1]))

    @rule(name=st.sampled_from(["circuit", "aces"]), choice=ANY)
    def play_a_new_game(self, name, choice):
        self.to_menu()
        self.page.ui(f"play:{name}")
        self.screen.pace = "instant"
        self.move(choice)

    @precondition(lambda self: self.page.having("data-game") and self.page.actions)
    @rule(choice=ANY)
    def move(self, choice):
        self.page.act(self.page.actions[choice % len(self.page.actions)])
        self.note_work()

    @precondition(lambda self: self.page.having("data-game"))
    @rule(how=st.sampled_from(["new", "rematch"]))
    def begin_another(self, how):
        self.page.ui(how)

    @rule(seat=st.sampled_from("12"))
    def work_as_a_pupil(self, seat):
        self.to_menu()
        self.page.ui("lessons")
        self.page.ui("enter", code=CODE, seat=seat)
        if any(what == (CODE, int(seat)) for what, _ in self.done):
            assert self.screen.work.on_screen, "The same code and seat gave blank work"
        for click in ("guess:6", "lock", "step:play", "play:one"):
            self.page.ui(click)
        assert self.screen.work.seat == int(seat)
        self.note_work()

    @rule()
    def back(self):
        self.page.ui("back")

    @rule(choice=ANY, on_the_menu=st.booleans())
    def open_a_file(self, choice, on_the_menu):
        if on_the_menu:
            self.to_menu()
        self.page.ui("open", self.files[choice % len(self.files)])
        assert not (on_the_menu and self.page.notice)

    @rule()
    def reload(self):
        self.page.widget.close()
        self.page = Visit(df.play(), self.storage)

    @rule()
    def change_tabs(self):
        self.page, self.other = self.other, self.page

    def in_saved_work(self, name, choice):
        self.to_menu()
        self.page.ui("saved_work")
        listed = {each.partition(":")[2] for each in commands(self.page, name)}
        assert listed >= self.storage.keys()
        return list(self.storage)[choice % len(self.storage)]

    @precondition(lambda self: self.storage)
    @rule(choice=ANY)
    def resume(self, choice):
        slot = self.in_saved_work("resume", choice)
        wanted = story(unpacked(self.storage[slot]))
        self.page.ui(f"resume:{slot}")
        assert story(self.screen.autosave().content) == wanted

    @precondition(lambda self: self.storage)
    @rule(choice=ANY, agree=st.booleans())
    def delete(self, choice, agree):
        slot = self.in_saved_work("delete", choice)
        doomed = story(unpacked(self.storage[slot]))
        self.page.ui(f"delete:{slot}")
        self.page.ui("confirm:yes" if agree else "confirm:no")
        assert (slot in self.storage) != agree
        if agree:
            self.done = [each for each in self.done if not goes_on_from(doomed, each)]

    @invariant()
    def all_work_can_be_reached(self):
        kept = [story(unpacked(copy)) for copy in self.storage.values()]
        for work in self.done:
            assert any(goes_on_from(each, work) for each in kept), work


TestBrowsing = pytest.mark.slow(Browsing.TestCase)
TestBrowsing.settings = settings(
    max_examples=15,
    stateful_step_count=25,
    deadline=None,
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # Shrinking a failure would take minutes.
    suppress_health_check=list(HealthCheck),
)


def test_a_finished_game_comes_back_with_its_debrief_and_is_not_offered():
    page = Visit(df.Circuit(seed=1, damage_limit=1, pace="instant"), storage := {})
    page.finish()
    assert "Saved earlier" not in Visit(df.Circuit(), storage).text
    menu = Visit(df.play(), storage)
    assert "Resume" not in menu.text
    menu.ui("saved_work")
    assert "against rookie" in menu.text
    menu.ui(*commands(menu, "resume"))
    assert "coach" in menu.having("data-ui")
    assert len(storage) == 1


def test_the_game_that_open_replaces_is_one_click_away_even_if_code_played_it():
    board = df.Circuit(game=played("circuit", 1, moves=6))
    page, first = Visit(board, {}), board.game.view(0)
    page.ui("open", df.Circuit(seed=2).game.to_bytes())
    assert board.game.view(0) != first
    page.ui(*commands(page, "resume"))
    assert board.game.view(0) == first


def test_a_board_offers_only_the_newest_game_and_only_until_a_click():
    page = Visit(df.Circuit(seed=1), storage := {})
    page.act(page.actions[0])
    assert "Saved earlier" not in Visit(df.Aces(), storage).text
    later = Visit(df.Circuit(seed=2, damage_limit=1, pace="instant"), storage)
    assert "Saved earlier" in later.text
    later.finish()
    assert "Saved earlier" not in later.text + Visit(df.Circuit(), storage).text
    later.ui("saved_work")
    assert len(commands(later, "resume")) == 2


@pytest.mark.parametrize("visits_before", [0, 1])
def test_a_second_tab_finds_a_game_that_the_first_has_resumed(visits_before):
    page = Visit(df.Circuit(seed=1), storage := {})
    page.act(page.actions[0])

    def resume_and_move():
        tab = Visit(df.play(), storage)
        tab.ui(*commands(tab, "resume"))
        tab.act(tab.actions[0])
        return tab.widget._session.top.game

    for _ in range(visits_before):
        resume_and_move()
    waiting = Visit(df.play(), storage)
    resume_and_move()
    latest = resume_and_move()
    waiting.ui(*commands(waiting, "resume"))
    assert waiting.widget._session.top.game.moves == latest.moves
    assert len(storage) == 1


def test_a_game_of_two_bots_is_kept():
    page = Visit(df.Circuit(seed=1, player="rookie"), storage := {})
    page.ui("tick")
    assert [slot["detail"] for slot in storage.values()] == ["Move 1 · two bots"]


def test_a_game_of_two_people_is_kept_before_the_first_look():
    page = Visit(df.Circuit(seed=1), storage := {})
    page.ui("new", **{"@seat1": "human"})
    assert page.actions == ["@look"]
    assert [slot["detail"] for slot in storage.values()] == ["Move 0 · two people"]


@pytest.mark.slow
def test_the_game_that_follows_the_challenges_survives_back():
    page = Visit(df.play(), {})
    page.ui("learn:circuit")
    while "setup" not in page.having("data-ui"):
        page.ui("next")
    page.act(page.actions[0])
    page.ui("back")
    page.ui(*commands(page, "resume"))
    assert "Richthofen shows" in page.log


def test_the_browsers_back_closes_a_sheet_before_the_game_beneath_it():
    page = Visit(df.play(), {})
    page.ui("play:circuit")
    page.ui("rule")
    assert page.frames[-1]["depth"] == 2
    page.ui("back:1")
    assert page.actions
    page.ui("setup")
    page.ui("back:0")
    assert "Choose a dogfight" in page.text


def test_a_reload_is_told_of_every_open_screens_work_from_the_top():
    page = Visit(df.play(), storage := {})
    page.ui("play:circuit")
    page.act(page.actions[0])
    (game,) = storage
    page.ui("lab:0")
    assert page.frames[-1]["work"][:2] == [page.widget._session.top.work_id, game]


def test_copies_kept_by_the_first_release_are_listed_with_their_seats():
    copies = map(json.loads, json.loads((SAMPLES / "browser-v1.json").read_text()).values())
    page = Visit(df.play(), storage := {copy["id"]: copy for copy in copies})
    shown = []
    for slot in list(storage):
        page.ui("back:0")
        page.ui(f"resume:{slot}")
        shown.append(page.text)
    assert "Hand the screen to Coppens" in shown[0]
    assert "Red veteran Blue you" in shown[1]
    assert page.widget._session.top.work.on_screen
    assert len(storage) == 3


@pytest.mark.parametrize("data", ["not base64!", "AAAA", "eJyrBgAAfAB8"])
def test_a_damaged_copy_is_refused_and_stays(data):
    page = Visit(df.play(), storage := {"a": {"id": "a", "label": 7, "data": data}})
    page.ui("resume:a")
    assert page.notice and "a" in storage
    assert page.having("data-game") == []


@pytest.mark.parametrize(
    ("file", "shows"),
    [
        ("circuit-two-people-v1.dogfight.json", "Hand the screen to Coppens"),
        ("korea-v1.dogfight.json", "Who is playing"),
        ("aces.duel-v1.lab.json", "Simulate"),
        ("korea-roster.csv", "Korea"),
        ("dogfight-copies.json", "not a saved game"),
    ],
)
def test_the_menu_opens_any_of_our_files(file, shows):
    page = Visit(df.play(), {})
    page.ui("open", (SAMPLES / file).read_bytes())
    assert shows in page.text
    assert ("Choose a dogfight" in page.text) == bool(page.notice) == ("copies" in file)


def test_a_download_from_saved_work_is_the_saved_game():
    page = Visit(board := df.Aces(seed=1), storage := {})
    page.act("place c1")
    menu = Visit(df.play(), storage)
    menu.ui("saved_work")
    menu.ui(*commands(menu, "download_slot"))
    assert game_from_bytes(*menu.downloads).view(0) == board.game.view(0)


def test_a_game_that_fails_spoils_only_its_own_tile(monkeypatch):
    monkeypatch.setattr("dogfight_nb.ui.menu.game_names", lambda: ("unfinished", *BUILT_IN))
    page = Visit(df.play(), {})
    assert "unfinished It cannot start" in page.text
    assert len(commands(page, "play")) == len(BUILT_IN)
