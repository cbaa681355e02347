"""Work that version 1 saved on a teacher's own function, which is now worked out differently."""

import json
from functools import cache
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.first_version import FirstVersion
from dogfight_nb.classroom.marks import SeatMarks
from dogfight_nb.classroom.pool import Entry
from dogfight_nb.classroom.work import new_work
from dogfight_nb.classroom.work_file import read_seat, read_work, write_work
from tests.classroom import own_functions as own
from tests.classroom.classes import lab
from tests.classroom.test_own_material import spins

SAMPLES = Path(__file__).parents[1] / "samples"
SAVED = json.loads((SAMPLES / "own-functions-v1.json").read_text())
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


def from_its_code(rule, seat):
    work, code = at_hand(rule), SAVED[rule.__name__]["teacher"]["class_code"]
    return work.in_class(Class.read(code, work.analysis, work.event), seat)


@pytest.mark.parametrize("rule", [rule for rule in own.LESSONS if rule is not own.ace_after_red])
def test_a_class_is_pooled_from_its_codes_alone(rule):
    pool = from_its_code(rule, None).pool
    pool.add([Entry(code) for code in SAVED[rule.__name__]["teacher"]["pool"]])
    assert (len(pool.results), pool.flagged) == (2, {})


@every_function
def test_a_pupil_who_joins_an_old_class_today_is_counted(rule):
    teacher, pupil = read_work(file_of(rule, "teacher"), at_hand(rule)), from_its_code(rule, 7)
    for _ in range(10):
        pupil.play()
    teacher.pool.add([Entry(pupil.result_code(False))])
    assert (len(teacher.pool.results), teacher.pool.flagged) == (3, {})
    assert pupil.event.places == at_hand(rule).event.places


def test_a_new_code_is_never_read_as_an_old_one():
    """The first place was "few" in version 1, and is "many" today."""
    many = new_work(df.experiment(own.most_alike), event="many")
    few = at_hand(own.most_alike)
    code = Class(many.analysis, many.event, 10, 3).code
    assert Class.read(code, few.analysis, few.event).event.name == "many"


def test_an_old_code_may_count_what_was_chosen_when_there_was_no_answer():
    """The pilot trials met 2 to 6, so the middle one, in place 2, was 4."""
    work = at_hand(own.middle_of_ten)
    first = FirstVersion(work.analysis.fingerprint_if_too_large, (2,))
    code = Class(work.analysis, work.event, 10, 3, first=first).code
    assert Class.read(code, work.analysis, work.event).event.name == "4"


def test_work_that_was_opened_beside_an_edited_function_still_opens_beside_its_own():
    def higher(chance):
        return chance.choose(["tie", "second", "first"])

    astray = read_work(file_of(own.higher, "pupil", real=[[]]), new_work(df.experiment(higher)))
    back = read_work(write_work(astray), at_hand(own.higher))
    assert astray.warning and not back.warning
    assert back.outcomes(False) == SAVED["higher"]["on_screen"]


def test_a_quiz_that_was_begun_then_is_marked_in_full():
    content = (SAMPLES / "own-decimal-v1.lab.json").read_bytes()
    teacher = new_work(df.experiment(spins, n=2, p=0.4), event=2)
    hand_in = read_work(content, teacher).hand_in(1)
    assert hand_in.responses.keys() - teacher.quiz_for(hand_in.seed).keys()
    assert SeatMarks.of(1, teacher.quiz_of(hand_in), hand_in.responses).right == 5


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
