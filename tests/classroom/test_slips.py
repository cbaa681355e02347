"""What goes wrong in a real classroom."""

import dogfight_nb as df
from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.event import event_at
from dogfight_nb.classroom.pool import UNFINISHED, Pool, find_codes
from tests.classroom.classes import duel_class, lab, mistyped, pupil, shown_code, words


def test_an_unfinished_result_never_replaces_a_finished_one():
    work = pupil(duel_class(), 4)
    finished, estimate = work.result_code(False), work.estimate(False)
    del work.on_screen[3:]
    pool = Pool(work.group)
    pool.add([finished, work.result_code(False)])
    assert pool.estimate(False) == estimate
    assert list(pool.flagged) == [UNFINISHED]


def test_a_user_name_beside_a_code_is_not_kept_as_a_typo():
    good, other = (pupil(duel_class(), seat).result_code(False) for seat in (1, 2))
    found = find_codes(f"rsmith2012,Year-9-Maths,{good},{mistyped(other)}")
    assert found.codes == [good.replace("-", ""), mistyped(other)]


def test_joining_a_class_does_not_work_a_teachers_function_out_again():
    own = df.experiment(lambda chance, sides=6: chance.roll(sides))
    six, eight = Analysis(own), Analysis(own.with_params(sides=8))
    code = Class(eight, event_at(eight, [0]), 10, 1).code
    assert Class.read(code, eight).analysis is eight
    assert Class.read(code, six).analysis.fingerprint == eight.fingerprint


def test_a_new_code_by_mistake_loses_neither_the_class_nor_its_pool():
    page = lab("aces.duel", start="class")
    page.ui("start")
    code = shown_code(page, "class")
    page.ui("step:pool")
    page.ui("add", codes=pupil(Class.read(code), 1).result_code(False))
    page.ui("step:class")
    page.ui("start")
    assert shown_code(page, "class") != code
    assert f"Back to {code}" in words(page)
    page.ui("earlier")
    assert code in words(page) and "1 result counted" in words(page)
