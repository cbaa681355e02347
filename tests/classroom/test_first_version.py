"""Work that version 1 saved on a teacher's own function, which is now worked out differently."""

import json
from functools import cache
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.pool import Entry
from dogfight_nb.classroom.work import new_work
from dogfight_nb.classroom.work_file import read_seat, read_work, write_work
from tests.classroom import own_functions as own
from tests.classroom.classes import lab

SAVED = json.loads((Path(__file__).parents[1] / "samples" / "own-functions-v1.json").read_text())
pytestmark = pytest.mark.slow
every_function = pytest.mark.parametrize("rule", own.LESSONS, ids=lambda rule: rule.__name__)


@cache
def at_hand(rule):
    return new_work(df.experiment(rule), 1, own.LESSONS[rule])


def file_of(rule, whose, **changes):
    return json.dumps(SAVED[rule.__name__][whose] | changes).encode()


def opened_and_saved_again(rule, whose):
    work = read_work(file_of(rule, whose), at_hand(rule))
    return work, read_work(write_work(work), at_hand(rule))


@every_function
def test_a_pupil_keeps_their_trials_and_their_codes(rule):
    saved = SAVED[rule.__name__]
    teachers = read_work(file_of(rule, "teacher"), at_hand(rule))
    in_a_live_class = read_seat(file_of(rule, "pupil"), teachers)
    for work in (*opened_and_saved_again(rule, "pupil"), in_a_live_class):
        assert (work.outcomes(False), work.outcomes(True)) == (saved["on_screen"], saved["real"])
        assert work.begun == saved["pupil"]["real"][-1]
        assert work.group.code == saved["pupil"]["class_code"]
        assert [work.result_code(False), work.result_code(True)] == saved["teacher"]["pool"]
        assert work.event.chance(work.analysis.exact) == at_hand(rule).chance


@every_function
def test_a_teacher_keeps_their_pool(rule):
    for work in opened_and_saved_again(rule, "teacher"):
        assert (len(work.pool.results), work.pool.flagged) == (2, {})


@pytest.mark.parametrize(
    ("rule", "counted"), [(own.middle_of_ten, [5, 6]), (own.most_alike, ["few"])]
)
def test_the_counted_outcomes_are_found_when_the_cell_names_no_event(rule, counted):
    work = read_work(file_of(rule, "pupil"), new_work(df.experiment(rule)))
    assert [outcome for outcome in work.analysis.outcomes if outcome in work.event] == counted


def test_words_that_were_in_another_order_are_found_by_their_chances():
    analysis = at_hand(own.most_alike).analysis
    reverse = analysis.fingerprint_with(reversed(list(analysis.exact.values())))
    content = file_of(own.most_alike, "pupil", fingerprint=f"{reverse:x}")
    assert read_work(content, new_work(analysis.experiment)).event.name == "few"


@pytest.mark.parametrize("rule", [own.higher, own.numbers_on_top, own.six_in_ten])
def test_a_class_is_pooled_from_its_codes_alone(rule):
    saved, work = SAVED[rule.__name__]["teacher"], at_hand(rule)
    pool = work.in_class(Class.read(saved["class_code"], work.analysis, work.event), None).pool
    pool.add([Entry(code) for code in saved["pool"]])
    assert (len(pool.results), pool.flagged) == (2, {})


def test_a_pupil_who_joins_an_old_class_today_is_counted():
    rule = own.numbers_on_top
    teacher, work = read_work(file_of(rule, "teacher"), at_hand(rule)), at_hand(rule)
    pupil = work.in_class(Class.read(teacher.group.code, work.analysis, work.event), 7)
    for _ in range(10):
        pupil.play()
    teacher.pool.add([Entry(pupil.result_code(False))])
    assert (len(teacher.pool.results), teacher.pool.flagged) == (3, {})


@pytest.mark.parametrize(("rule", "brought"), [(own.higher, 2), (own.numbers_on_top, 0)])
def test_real_trials_come_into_a_new_class_only_if_they_mean_the_same(rule, brought):
    alone = read_work(file_of(rule, "pupil", class_code=None, seat=None), at_hand(rule))
    joined = alone.in_class(alone.new_class(), 1)
    assert len(read_work(write_work(joined), at_hand(rule)).real) == brought


@pytest.mark.parametrize("rule", [own.flush, own.higher])
def test_the_browsers_copy_is_offered(rule):
    assert SAVED[rule.__name__]["kind"] in lab(rule).widget._session.top.keeps


@pytest.mark.parametrize(("rule", "is_told"), [(own.ace_after_red, True), (own.flush, False)])
def test_the_lab_says_when_the_chances_are_not_those_that_were_saved(rule, is_told):
    page = lab(rule)
    page.ui("open", file_of(rule, "pupil"))
    assert "Seat 2" in page.text
    assert ("other chances" in page.notice) == is_told
