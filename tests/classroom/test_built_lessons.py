"""A question from the builder goes wherever a game's experiment does, as data."""

import json
import zlib
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.builder.apparatus import Column
from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.builder.file import write_model
from dogfight_nb.builder.model import Model, Stage, Statement
from dogfight_nb.builder.ready_made import READY_MADE
from dogfight_nb.classroom import analysis, codes, question_codes
from dogfight_nb.classroom.any_code import RoomCode, read_code
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.hand_ins import HandIn
from dogfight_nb.classroom.paper import paper
from dogfight_nb.classroom.question_codes import question_code
from dogfight_nb.classroom.result_codes import Result
from dogfight_nb.classroom.work import new_work
from dogfight_nb.classroom.work_file import read_work, write_work
from dogfight_nb.ui.lab.lessons_screen import open_code
from tests.classroom.classes import MARBLES, clicks, lab, marbles, pupil, shown_code, words
from tests.playing import Page, Visit

SAMPLES = Path(__file__).parents[1] / "samples"


def test_the_ready_made_lessons_come_first_and_open_by_name():
    page = lab()
    tiles = [ui for ui in page.having("data-ui") if ui.startswith("try:")]
    assert tiles[0] == "try:two dice" and tiles.index("try:sample mean") < tiles.index("try:aces")
    clicks(page, "try:two sweets", "guess:5", "lock", "step:explain")
    assert "7/15" in page.text
    assert "5/18" in df.lesson_plan("two dice")._repr_html_()
    with pytest.raises(df.BadOption, match="'two dice'"):
        df.Lab("two die")


def test_a_ready_made_lesson_has_a_short_class_code_and_its_own_quiz():
    teacher, child = lab("two dice", start="class"), lab()
    clicks(teacher, "start")
    code = shown_code(teacher, "class")
    child.ui("enter", code=code, seat="3")
    clicks(child, "guess:3", "lock", "step:quiz")
    child.ui("answer", answer="4/11")
    assert len(code) == 14 and "Count pairs of dice" in child.text


def test_a_teachers_own_question_travels_whole_in_its_class_code():
    teacher, child = lab(built_experiment(MARBLES), start="class"), lab()
    clicks(teacher, "start", "print:worksheets")
    child.ui("enter", code=shown_code(teacher, "class"))
    child.ui("join", seat="3")
    clicks(child, "guess:3", "lock", "step:play", "play:more")
    clicks(teacher, "step:pool")
    teacher.ui("add", codes=shown_code(child, "result"))
    assert "1 result counted" in teacher.text and "exact 2/5" in teacher.text
    clicks(child, "step:quiz")
    assert "<b>Both</b> red?" in child.text and "question:1" in child.having("data-ui")
    assert "question:2" not in child.having("data-ui")
    assert "<b>Both" not in child.html + teacher.orders[0][0]["print"]


def test_a_seats_dice_do_not_depend_on_how_the_question_was_compressed(monkeypatch):
    def played():
        group = Class.read(code)
        return group.code, pupil(group, 5).outcomes(False)

    code = new_work(built_experiment(MARBLES)).new_class().code
    here = played()
    compress = zlib.compress
    monkeypatch.setattr(question_codes.zlib, "compress", lambda content, _: compress(content, 0))
    elsewhere = played()
    assert here[0] != elsewhere[0] and here[1] == elsewhere[1]


def test_changed_numbers_go_with_the_code_and_drop_the_words_for_the_old_ones():
    experiment = built_experiment(MARBLES)
    red = next(name for name, setting in experiment.settings.items() if setting.default == 3)
    group = Class.read(new_work(experiment.with_params(**{red: 8})).new_class().code)
    work = pupil(group, 1)
    assert str(work.chance) == "29/45" and "marbles match" not in work.lesson.title
    assert not any("Both" in question.text for question in work.quiz)


def test_work_on_a_built_question_opens_anywhere():
    page = Visit(df.Lab(built_experiment(MARBLES), start="quiz"), {})
    page.ui("answer", answer="3/10")
    clicks(page, "step:play", "play:more", "download")
    fresh = Page(df.play())
    fresh.ui("open", page.downloads[0])
    assert words(fresh).count("of 10 trials") == 1
    clicks(fresh, "step:quiz")
    assert "df-right" in fresh.html


def test_the_same_question_with_another_quiz_is_other_work():
    works = [new_work(built_experiment(model)) for model in (MARBLES, marbles(answer="1/2"))]
    assert works[0].identity != works[1].identity


def test_one_function_reads_every_kind_of_code():
    work = pupil(new_work(built_experiment(MARBLES)).new_class(), 2)
    work.answer(0, "3/10")
    kinds = {
        work.group.code: Class,
        work.result_code(False): Result,
        work.hand_in(2).code: HandIn,
        question_code(MARBLES): Model,
        json.loads((SAMPLES / "lab-codes-v1.json").read_text())["rules"]: df.Game,
        "jtb smx": RoomCode,
    }
    assert [type(read_code(code)) for code in kinds] == list(kinds.values())
    menu = Page(df.play())
    session = menu.widget._session
    with pytest.raises(df.BadOption, match="typo"):
        open_code(session, "Q123-4567")
    assert len(session.stack) == 1
    open_code(session, question_code(MARBLES))
    assert session.top.work.analysis.model == MARBLES


def test_a_built_questions_file_opens_under_lessons():
    (page := lab()).ui("open", write_model(MARBLES))
    assert "Do the marbles match?" in page.text


@pytest.mark.parametrize(
    ("tail", "reply"),
    [
        (b"", "typo"),
        (zlib.compress(write_model(MARBLES))[:-9], "typo"),
        (zlib.compress(b"[]"), "not a question"),
        (zlib.compress(b" " * 10**7), "too large"),
        (zlib.compress(write_model(replace(MARBLES, stages=(Stage(count=10**6),)))), "1 to 100"),
        (zlib.compress(write_model(replace(MARBLES, ask=Statement("total")))), "number"),
    ],
    ids=["empty", "cut", "other", "bomb", "huge", "senseless"],
)
def test_a_damaged_or_oversized_question_is_refused(tail, reply):
    in_a_class = codes.seal("K", (23, 3, 7, 12), (codes.tag(23, "built"), 0, 10, 0), tail)
    for code in (codes.seal("Q", (), (), tail), in_a_class):
        (page := lab()).ui("enter", code=code, seat="1")
        assert reply in page.notice and "try:two dice" in page.having("data-ui")


def test_the_second_formats_still_open():
    sample = json.loads((SAMPLES / "lab-codes-v2.json").read_text())
    assert read_code(sample["question"]).notes.title == "Do the marbles match?"
    group = Class.read(sample["class on two dice, by mean"])
    assert pupil(group, 12).result_code(False) == sample["result of seat 12"]
    work = read_work((SAMPLES / "built-v2.lab.json").read_bytes())
    assert (work.seat, len(work.on_screen), work.is_right(0)) == (4, 10, True)
    assert work.group.tags == Class.read(sample["class on a built question"]).tags
    assert HandIn.read(sample["hand-in of seat 4"]) == work.hand_in(4)
    assert read_work(write_work(work)).responses == work.responses


def test_a_slider_cannot_take_away_the_face_that_a_die_waits_for():
    page = lab("first six", start="change")
    assert 'name="sides slider" min="6"' in page.html
    page.ui("change:sides", sides="5")
    assert "from 6 to" in page.notice


def test_a_trial_that_never_ends_is_given_up_quickly(monkeypatch):
    def waits(chance):
        rolls = []
        while rolls.count(7) < 1:
            rolls.append(chance.roll(6))

    def too_large(_):
        raise df.TooLarge

    monkeypatch.setattr(analysis.Experiment, "exact", too_large)
    monkeypatch.setattr(analysis, "_PILOT_SECONDS", 0)
    with pytest.raises(df.DogfightError, match="went on too long"):
        df.Lab(waits)


@pytest.mark.slow
@pytest.mark.parametrize("name", READY_MADE)
def test_every_ready_made_lesson_runs_through_a_class(name):
    teacher, child = lab(name, start="class"), lab()
    clicks(teacher, "start")
    child.ui("enter", code=shown_code(teacher, "class"), seat="1")
    child.ui("lock", guess="1/2")
    clicks(child, "step:play", "play:one")
    clicks(teacher, "step:pool")
    teacher.ui("add", codes=shown_code(child, "result"))
    assert "1 result counted" in teacher.text and "exact" in teacher.text
    clicks(teacher, "step:p-value", "step:change", "step:quiz")
    assert READY_MADE[name].quiz[0].text in teacher.text


@pytest.mark.parametrize(
    ("put_back", "mistake", "reply"),
    [(False, "13/25", "Nothing is put back"), (True, "7/15", "Each one is put back")],
)
def test_a_question_with_no_quiz_still_knows_the_usual_mistake(put_back, mistake, reply):
    sweets = READY_MADE["two sweets"]
    model = Model((replace(sweets.stages[0], put_back=put_back),), sweets.ask)
    assert reply in new_work(built_experiment(model)).quiz[0].check(mistake).why


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, 200])
def test_a_worksheet_on_data_lists_it_and_says_what_to_record(size):
    values = tuple(map(str, range(size)))
    model = Model((Stage(Column(values=values), count=2),), Statement("mean", "", "at least", "3"))
    sheet = paper("worksheets", new_work(built_experiment(model)))
    assert ", ".join(values) in sheet and "Record the mean." in sheet


def test_ready_made_questions_have_one_name_everywhere():
    assert df.experiment("two dice", sides=4).exact()[5] == Fraction(1, 4)
    with pytest.raises(df.BadOption, match="'two dice'"):
        df.experiment("too dice")


def test_a_count_and_its_key_are_in_plain_words():
    key = paper("keys", new_work(df.experiment("guessing")))
    assert "right comes up at least 6 times" in key and "5/2 = 2.5" in key
