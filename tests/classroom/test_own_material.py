"""A teacher's own experiment, event and questions, on screen and on paper."""

from fractions import Fraction
from itertools import count
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.work import new_work
from dogfight_nb.classroom.work_file import read_work, write_work
from tests.classroom.classes import QUIZ, lab, shown_code, volley, words


def test_the_quiz_is_the_teachers_and_reads_answers_as_pupils_type_them():
    page = lab(volley, questions=QUIZ, event=0, start="quiz")
    assert [ui for ui in page.having("data-ui") if "question:" in ui] == [
        "question:0",
        "question:1",
    ]
    for typed, reply in (("0,5", "That is for one shot."), ("12½%", "Right"), ("?", "number")):
        page.ui("typing", answer=typed)
        page.ui("answer", answer=typed)
        assert reply in page.text and ("Right" in page.text) == (reply == "Right")
    page.ui("step:explain")
    assert "“0”: 1/8" in words(page)


def test_a_teachers_text_stays_text(tmp_path):
    markup = "<script>alert(1)</script>"

    def own(chance):
        return chance.choose([markup, "plain"], why=markup)

    def event(outcome):
        return outcome == markup

    own.__doc__, event.__doc__ = f"{markup}\n\n{markup}", markup
    material = {"questions": [df.Question(markup, 0.5, markup, {0.25: markup})], "event": event}
    page, plan = lab(own, start="play", **material), df.lesson_plan(own, **material)
    shown = [plan._repr_html_()]
    for command in ("play:one", "step:class", "start", "step:predict", "step:explain", "step:quiz"):
        page.ui(command)
        shown.append(page.html)
    for typed in ("0.25", "0.5", markup):
        page.ui("answer", answer=typed)
        shown.append(page.html)
    for name in ("plan", "worksheets", "keys"):
        plan.save(name, tmp_path / "page.html")
        shown.append((tmp_path / "page.html").read_text("utf-8"))
    assert all("&lt;script&gt;" in each and "<script>" not in each for each in shown)


def test_the_papers_hold_the_teachers_questions_and_no_others(tmp_path):
    plan = df.lesson_plan(volley, questions=QUIZ, event=0)
    for name in ("worksheets", "keys"):
        plan.save(name, tmp_path / name)
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("worksheets", "keys"))
    assert sheet.count("<section") == 1 and sheet.count("<li>") == len(QUIZ)
    assert "Each 4, 5 or 6" in sheet and "1/8" not in sheet
    assert "<b>1/8 = 12.5%</b>" in key and "That is for one shot." in key


def test_the_plan_says_how_to_play_and_where_its_code_goes():
    own, ready = (df.lesson_plan(each)._repr_html_() for each in (volley, "aces"))
    assert "Roll three dice" in own and "copy of this notebook" in own
    assert "under Lessons" in ready and "under Lessons" not in own


def test_a_function_varies_the_questions_from_sheet_to_sheet(tmp_path):
    def questions(chance):
        shots = chance.roll(1000)
        return [df.Question(f"How many of {2 * shots} shots hit, on average?", shots)]

    df.lesson_plan("aces", questions=questions).save("keys", tmp_path / "keys")
    assert "Key to sheet D" in (tmp_path / "keys").read_text("utf-8")


@pytest.mark.parametrize("event", [range(7, 13), [7, 8, 9, 10, 11, 12], lambda total: total >= 7])
def test_an_event_of_several_outcomes_goes_by_code_and_by_file(event):
    teacher, pupil = lab("aces.roll", event=event, start="class"), lab()
    teacher.ui("start")
    pupil.ui("enter", code=shown_code(teacher, "class"), seat="2")
    assert "the result is “7–12”" in pupil.text
    for command in ("guess:5", "lock", "step:play", "play:more"):
        pupil.ui(command)
    work = pupil.widget._session.top.work
    hits = sum(trial.outcome >= 7 for trial in work.on_screen)
    teacher.ui("step:pool")
    teacher.ui("add", codes=shown_code(pupil, "result"))
    assert f"1 pupil, {hits} of 10" in words(teacher) and "exact 7/12" in teacher.text
    assert read_work(write_work(work)).chance == Fraction(7, 12)


def test_an_event_too_long_for_a_code_needs_the_teachers_lab():
    def die(chance):
        return chance.roll(100)

    teacher, pupil = (lab(die, event=range(0, 101, 2), start="class") for _ in range(2))
    teacher.ui("start")
    pupil.ui("join", code=shown_code(teacher, "class"), seat="1")
    assert pupil.widget._session.top.work.chance == Fraction(1, 2)
    with pytest.raises(df.BadOption, match="teacher's notebook"):
        Class.read(shown_code(teacher, "class"), pupil.widget._session.top.work.analysis)


@pytest.mark.parametrize("make", [df.Lab, df.lesson_plan])
@pytest.mark.parametrize(
    ("material", "cause"),
    [
        ({"event": 9}, "never happens. Give 0, 1, 2 or 3"),
        ({"event": "none"}, "No outcome looks like"),
        ({"event": lambda hits: hits[0]}, "event's function failed"),
        ({"questions": ["What is 1 + 1?"]}, "not a question"),
        ({"questions": QUIZ * 21}, "at most 40"),
        ({"questions": lambda: QUIZ}, "questions' function failed"),
    ],
)
def test_mistaken_material_is_refused_at_once(make, material, cause):
    with pytest.raises(df.BadOption, match=cause):
        make(volley, **material)


def test_a_function_may_have_a_parameter_called_event():
    plan = df.lesson_plan(lambda chance, event=2: chance.roll(6) <= event, event=3)
    assert plan.experiment.exact()[True] == Fraction(1, 2)


def test_an_event_with_no_end_is_named_so():
    def wait(chance):
        return next(toss for toss in count(1) if chance.toss())

    assert "the result is “4 or more”" in lab(wait, event=lambda tosses: tosses > 3).text


def spins(chance, n=3, p=0.25):
    return sum(chance.choose((1, 0), weights=(p, 1 - p)) for _ in range(n))


def test_first_release_work_keeps_its_decimal_argument_its_dice_and_its_marks():
    at_hand = new_work(df.experiment(spins, n=2, p=0.4), event=2)
    sample = Path(__file__).parents[1] / "samples" / "own-decimal-v1.lab.json"
    opened = read_work(sample.read_bytes(), at_hand)
    for work in (opened, read_work(write_work(opened), at_hand)):
        assert (work.group.code, work.result_code(False)) == (
            "C00W-C118-054K-RG2C-GS6",
            "RR4B-GC50-1J1Y",
        )
        assert [work.is_right(place) for place in range(len(work.quiz))] == [True] * 5


def test_a_decimal_that_was_moved_under_change_goes_with_the_class_code():
    at_hand = new_work(df.experiment(spins, n=2, p=0.4), event=2)
    for p in (0.25, 0.5):
        moved = at_hand.analysis.with_values({"p": p})
        code = Class(moved, at_hand.event, 10, 0).code
        assert Class.read(code, at_hand.analysis, at_hand.event).analysis.values == {"n": 2, "p": p}
