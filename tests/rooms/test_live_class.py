"""A live class, over real sockets."""

import csv
import io
import json
import re
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.classroom.named import experiment
from dogfight_nb.classroom.work import new_work
from dogfight_nb.rooms.live.activity import LiveClass
from dogfight_nb.rooms.live.state import ClassState
from dogfight_nb.rooms.parts import SavedParts
from dogfight_nb.rooms.tickets import Ticket
from dogfight_nb.ui.lab.screen import LabScreen
from dogfight_nb.ui.saved_work import SaveSlot
from tests.classroom.classes import MARBLES, QUIZ, marbles, volley
from tests.rooms.helpers import Client, Served
from tests.rooms.local import LocalServer

ANSWER = re.compile(r"\b2/3\b|18/27")  # A rounded 66.7% could be somebody's own estimate.
TEACHERS = ("call:quiz", "shut:predict", "reveal:1", "pair", "marks_table", "trials_table")
TEACHERS += ("print:keys", "watch", "start", "teach", "download", "invite", "remove_guest:2")
TEACHERS += ("close_room", "lock_room", "step:class", "step:games", "step:explain", "step:change")
TEACHERS += ("view:counts", "change", "adopt", "nearest:class", "save_figure:tree", "lab:0", "back")


def clicks(client, *commands):
    for command in commands:
        client.wait_until(lambda: command in client.having("data-ui"))  # noqa: B023
        client.ui(command)
        assert not client.notice


@pytest.fixture
def join():
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(closing(Client(url)))


def live_class(url, pupils=3, join=Client):
    teacher = join(url)
    clicks(teacher, "lessons", "teach:aces", "invite")
    return teacher, [join(teacher.link) for _ in range(pupils)]


def shoot_it_out(pupils):
    for _ in range(100):
        for pupil in pupils:
            pupil.ui("refresh")
            if actions := pupil.actions:
                pupil.act(max(actions, key=lambda action: action.startswith("shoot")))
        if all(pupil.over for pupil in pupils):
            return
    raise AssertionError([pupil.text for pupil in pupils])


def table(teacher, command):
    clicks(teacher, command)
    return list(csv.DictReader(io.StringIO(teacher.downloads[-1].decode("utf-8-sig"))))


def test_a_whole_lesson_and_nobody_is_sent_the_answer_before_it_is_revealed(served, join):
    teacher, (first, second, third) = live_class(served.url, join=join)
    assert "Seat 2" in second.text
    clicks(teacher, "prepare")
    teacher.ui("trials", trials="4")
    first.ui("step:predict")
    assert "not opened Predict" in first.notice

    clicks(teacher, "step:predict", "call:predict")
    clicks(first, "guess:5", "lock")
    clicks(second, "guess:9", "lock")
    teacher.wait_for("2 of 3 done")
    assert teacher.html.count("dfl-dot") == 2

    clicks(teacher, "step:play", "call:play")
    third.ui("step:play")
    assert "prediction first" in third.notice
    clicks(third, "guess:1", "lock", "play:one")
    clicks(first, "play:more", "fair", "back")
    clicks(second, "source:real")
    second.ui("supply", result="4 1 5 1 6 2 4")
    teacher.wait_for("2 of 3 done")
    teacher.wait_for("On screen: 2 pupils")
    assert "1 pupil, 1 of 4 duels" in teacher.text and "result code" not in first.text

    clicks(teacher, "step:simulate", "call:simulate", "step:explain", "step:quiz", "call:quiz")
    for pupil, typed in ((first, "0.6667"), (second, "1/2"), (third, "1/2")):
        pupil.wait_for("A fraction")
        pupil.ui("answer", answer=typed)
        assert "Handed in" in pupil.text and "df-right" not in pupil.html
    clicks(first, "step:simulate", "run:1")
    assert "exact" not in first.html
    for command in TEACHERS:
        second.ui(command, hit_on="5")
        assert second.having("data-step") == ["quiz"], command
    assert not second.downloads and not any("data" in copy for copy in second.kept)
    for client in (teacher, first, second, third):
        # A kept copy is packed, and the answer's digits could turn up in it by accident.
        heard = re.sub(r'"data":"[^"]*"', "", "\n".join(client.heard))
        assert heard and not ANSWER.findall(heard)

    clicks(teacher, "reveal:1")
    second.wait_for("The die is fair, but the duel is not")
    assert "3 answered, 1 right" in teacher.text and not ANSWER.search(teacher.html)
    clicks(teacher, "answers")
    assert "Answer: 2/3" in teacher.text and "“1/2” (2 pupils)" in teacher.text
    third.ui("answer", answer="2/3")
    assert "on the projector" in third.notice
    clicks(teacher, "answers")
    second.ui("answer", answer="2/3")
    marks = table(teacher, "marks_table")
    assert [(row["mark"], row["q1 tries"]) for row in marks] == [("1", "1"), ("1", "2"), ("0", "1")]
    assert [(row["first mark"], row["q1 first answer"]) for row in marks][1] == ("0", "'1/2")
    assert [row["predicted percent"] for row in marks] == ["50.0", "90.0", "10.0"]

    clicks(teacher, "step:explain", "call:explain", "step:change", "call:change", "step:play")
    assert "exact 2/3" in teacher.text
    first.wait_for("Make it fair")
    assert ANSWER.search(first.html)
    third.wait_for("Make it fair")
    third.ui("change:handicap", handicap="1")
    assert "1/2 = 50%" in third.text and "adopt" not in third.having("data-ui")
    third.ui("adopt")
    assert third.having("data-step") == ["change"]
    trials = table(teacher, "trials_table")
    assert [row["seat"] for row in trials] == [*"1111", *"2222", "3"]
    assert [row["outcome"] for row in trials[4:8]] == ["first", "second", "second", "second"]


def test_one_button_pairs_the_class_off_and_pools_who_wins(served, join):
    teacher, pupils = live_class(served.url, join=join)
    clicks(teacher, "step:games", "pair")
    for pupil in pupils:
        pupil.wait_until(lambda: pupil.having("data-game"))  # noqa: B023
        pupil.ui("odds")
        pupil.ui("lab:0")
        assert pupil.having("data-game") == ["aces"] and "df-odds" not in pupil.html
    clicks(teacher, "games:0")
    pupils[0].wait_for("You are in.")
    clicks(teacher, "games:1")
    for pupil in pupils:
        pupil.wait_until(lambda: pupil.having("data-game"))  # noqa: B023
    shoot_it_out(pupils)
    assert not any("coach" in pupil.having("data-ui") for pupil in pupils)
    teacher.wait_for("2 games finished, 0 unfinished")
    clicks(teacher, "pair")
    assert "2 games finished" in teacher.text or "3 games finished" in teacher.text
    games = table(teacher, "games_table")[:2]
    seats = {row[f"{side} side's seat"] for row in games for side in ("first", "second")}
    assert seats == {"1", "2", "3", "computer"}


@pytest.mark.slow
def test_a_killed_server_has_every_confirmed_result_and_game(tmp_path):
    with Served(tmp_path) as served:
        teacher, (first, second) = live_class(served.url, 2)
        clicks(teacher, "step:play", "call:play")
        clicks(first, "play:more")
        clicks(second, "source:real")
        second.ui("supply", result="5 1")
        trials = table(teacher, "trials_table")
        clicks(teacher, "step:games", "pair")
        served.restart()
        first, second, teacher = first.again(), second.again(), teacher.again()
        shoot_it_out([first, second])
        teacher.wait_for("1 game finished")
        clicks(teacher, "step:play", "call:play")
        assert table(teacher, "trials_table") == trials and len(trials) == 11
        second.wait_for("for Blue's shot")


def test_the_teachers_browser_keeps_the_results_for_when_the_server_has_gone(served, join):
    teacher, (first, second, third) = live_class(served.url, join=join)
    clicks(teacher, "step:games", "pair")
    shoot_it_out([first, second, third])
    clicks(teacher, "step:quiz", "call:quiz", "step:play", "call:play")
    teacher.confirm("remove_guest:2")
    clicks(first, "play:more")
    clicks(third, "step:quiz")
    third.ui("answer", answer="2/3")

    def tables(client):
        steps = {"play": "trials_table", "quiz": "marks_table", "games": "games_table"}
        return [clicks(client, f"step:{step}") or table(client, steps[step]) for step in steps]

    trials, marks, games = tables(teacher)
    assert (len(trials), [row["mark"] for row in marks], len(games)) == (10, ["0", "1"], 2)
    for row in trials:  # The dice for range were not shown, so are not listed.
        *misses, hit = map(int, row["rolls and cards"].lstrip("'").split())
        assert max(misses, default=0) < 4 <= hit
    ticket = json.loads(SaveSlot.read(teacher.kept[-1]).content)
    assert sorted(ticket["results"]) == ["class", "seat-1", "seat-3"]
    ticket["key"] = ticket["key"][::-1]  # A room that this server never had.
    (again := join(served.url)).ui("open", json.dumps(ticket).encode())
    assert tables(again) == [trials, marks, games]
    clicks(again, "step:class")
    assert "Seat 4" in join(again.link).text
    ticket["results"]["seat-1"] = ticket["results"]["seat-1"].replace('"seat": 1', '"seat": 99999')
    (edited := join(served.url)).ui("open", json.dumps(ticket).encode())
    assert "impossible seats" in edited.notice


def test_a_removed_pupils_results_leave_the_projector(served, join):
    teacher, (first, _) = live_class(served.url, 2, join)
    clicks(teacher, "step:predict", "call:predict")
    clicks(first, "guess:5", "lock")
    teacher.wait_for("1 of 2 done")
    teacher.confirm("remove_guest:1")
    assert "0 of 1 done" in teacher.text and "dfl-dot" not in teacher.html
    teacher.ui("step:class")
    clicks(teacher, "prepare")
    teacher.ui("trials", trials="3")
    assert "has begun" in teacher.notice
    clicks(teacher, "prepare")
    link = teacher.link
    clicks(teacher, "back")
    clicks(teacher, next(ui for ui in teacher.having("data-ui") if ui.startswith("resume")))
    assert teacher.link == link


def test_a_class_kept_in_the_first_format_opens_beside_its_teachers_questions():
    sample = Path(__file__).parents[1] / "samples" / "live-class-v1.json"
    parts = {
        name: json.dumps(part).encode() for name, part in json.loads(sample.read_text()).items()
    }
    with pytest.raises(df.BadFile, match="Run its cell again"):
        ClassState.read(SavedParts(parts), None)
    state = ClassState.read(SavedParts(parts), new_work(df.experiment("aces.roll"), questions=QUIZ))
    seat = state.work_of(1)
    assert (state.open_steps, seat.event.name, len(seat.on_screen)) == (["play"], "7–12", 3)
    assert seat.is_right(0) and seat.withheld
    ticket = Ticket.read(sample.with_name("live-class-ticket-v1.json").read_bytes())
    assert ticket.results == {name: part.decode() for name, part in parts.items()}


def hosted(server, work):
    """Open a class on some work, as Go live does, and give the teacher's page."""
    teacher = server.visit()
    session = teacher.socket.session
    session.rooms.begin(session, LiveClass(ClassState.begin(work)))
    teacher.ui("refresh")
    return teacher


def test_a_restart_does_not_reopen_a_quiz_whose_answers_are_shown(tmp_path):
    with LocalServer(tmp_path) as server:
        teacher = hosted(server, new_work(df.experiment("aces.duel")))
        pupil = server.join(teacher)
        clicks(teacher, "step:quiz", "call:quiz", "reveal:1", "answers")
        server.restart()
        (pupil := pupil.again()).ui("answer", answer="2/3")
        assert "on the projector" in pupil.notice


def test_a_lesson_with_no_war_in_it_has_no_step_for_games(tmp_path):
    with LocalServer(tmp_path) as server:
        assert "step:games" in hosted(server, new_work(experiment("aces.duel"))).html
        assert "step:games" not in hosted(server, new_work(experiment("two sweets"))).html


def test_an_unreadable_answer_is_neither_counted_nor_stored(tmp_path):
    with LocalServer(tmp_path) as server:
        teacher = hosted(server, new_work(built_experiment(MARBLES)))
        first, second = server.join(teacher), server.join(teacher)
        clicks(teacher, "step:quiz", "call:quiz")
        first.ui("answer", answer="3/10")
        for typed in ("", "dunno", "\ud83d", "0 or 3/10") * 2:
            first.ui("answer", answer=typed)
            second.ui("answer", answer=typed)
        clicks(first, "question:1")
        assert 'type="radio"' in first.html
        first.ui("answer", answer="yes")
        clicks(teacher, "reveal:1", "answers")
        assert "1 answered, 1 right" in teacher.text and "“yes” (1 pupil)" in teacher.text
        rows = table(teacher, "marks_table")
        assert [(row["q1 tries"], row["q2 answer"]) for row in rows] == [("1", "yes"), ("0", "")]


def test_a_class_on_a_built_question_outlives_its_kernel_and_then_its_server(tmp_path):
    with LocalServer(tmp_path / "first") as server:
        teacher = hosted(server, new_work(built_experiment(MARBLES)))
        pupil = server.join(teacher)
        clicks(teacher, "step:play", "call:play")
        clicks(pupil, "play:more")
        trials = table(teacher, "trials_table")
        ticket = SaveSlot.read(teacher.kept[-1]).content
        server.restart()
        pupil, teacher = pupil.again(), teacher.again()
        assert table(teacher, "trials_table") == trials and len(trials) == 10
        clicks(teacher, "step:quiz", "call:quiz")
        assert "Both" in pupil.text
    assert ticket.count(b"Are the draws independent?") == 1
    with LocalServer(tmp_path / "second") as server:
        (teacher := server.visit()).ui("open", ticket)
        assert table(teacher, "trials_table") == trials


def test_each_pupils_mean_lands_on_the_projector(tmp_path):
    with LocalServer(tmp_path) as server:
        teacher = hosted(server, new_work(experiment("two dice")))
        first, second = server.join(teacher), server.join(teacher)
        clicks(teacher, "prepare")
        teacher.ui("trials", trials="2", statistic="mean")
        clicks(teacher, "step:predict", "call:predict")
        for pupil, guess, rolls in ((first, "6", "6 6 5 4"), (second, "7.5", "1 1 2 1")):
            pupil.ui("lock", guess=guess)
            clicks(teacher, "step:play", "call:play")
            pupil.ui("supply", result=rolls)
            clicks(teacher, "step:predict", "call:predict")
        assert "1 at 6; 1 at 7.5." in teacher.html
        clicks(teacher, "step:play")
        assert "1 at 2.5; 1 at 10.5." in teacher.html and "exact" not in teacher.html
        clicks(teacher, "reveal:1")
        assert "exact mean 7" in teacher.text
        clicks(teacher, "step:p-value")
        assert "the class: 6.5" in teacher.text


@pytest.mark.parametrize("is_built", [False, True])
def test_a_corrected_quiz_is_taken_up_while_the_room_is_open(tmp_path, is_built):
    def lesson(**changes):
        model = marbles(**changes)
        if is_built:
            return new_work(built_experiment(model))
        return new_work(df.experiment(volley), questions=[one.question() for one in model.quiz])

    def reopened(**changes):
        folder = server.rooms.site.rooms[teacher.seat["key"]]
        server.rooms.reopen(folder, LabScreen(lesson(**changes)))
        server.settle()
        return teacher.again()

    with LocalServer(tmp_path) as server:
        teacher = hosted(server, lesson(answer="1/2"))
        pupil = server.join(teacher)
        clicks(teacher, "step:quiz", "call:quiz", "reveal:1")
        pupil.ui("answer", answer="3/10")
        assert "1 answered, 0 right" in teacher.text
        teacher = reopened(answer="3/10")
        assert "1 answered, 1 right" in teacher.text
        teacher = reopened(asked="Both blue?")
        assert "1 answered" not in teacher.text and "changed: 1 answer" in teacher.text
        assert "Both blue?" in pupil.again().text
