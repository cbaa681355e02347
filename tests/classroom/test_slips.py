"""What goes wrong in a real classroom."""

import dogfight_nb as df
from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.event import event_at
from dogfight_nb.classroom.pool import TYPO, UNFINISHED, Entry, Pool
from dogfight_nb.classroom.work_file import read_work, write_work
from tests.classroom.classes import duel_class, lab, mistyped, pupil, words


def test_an_unfinished_result_never_replaces_a_finished_one():
    work = pupil(duel_class(), 4)
    finished, estimate = work.result_code(False), work.estimate(False)
    del work.on_screen[3:]
    pool = Pool(work.group)
    pool.add([Entry(finished), Entry(work.result_code(False))])
    assert pool.estimate(False) == estimate
    assert list(pool.flagged) == [UNFINISHED]


def test_the_pool_shows_and_keeps_nothing_but_its_own_codes():
    group = duel_class()
    good, other = (pupil(group, seat).result_code(False) for seat in (1, 2))
    page = lab("aces.duel", start="class")
    page.ui("teach", code=group.code)
    page.ui("step:pool")
    lines = ["rsmith2012", f"anna-maria-2011,rjohnson2012,{good}", "rjohnson2012", mistyped(other)]
    page.ui("add", codes="\n".join(lines))
    saved = write_work(page.widget._session.top.work)
    for name in ("smith", "maria", "johnson", mistyped(other)):
        assert name not in page.html and name.encode() not in saved
    assert "1 result counted" in words(page) and "No code on line 1." in words(page)
    assert read_work(saved).pool.flagged == {TYPO: ["line 3", "line 4"]}
    earlier_release = saved.replace(b"typo:3", b"rsmith2012")
    assert b"smith" not in write_work(read_work(earlier_release))


def test_joining_a_class_does_not_work_a_teachers_function_out_again():
    own = df.experiment(lambda chance, sides=6: chance.roll(sides))
    six, eight = Analysis(own), Analysis(own.with_params(sides=8))
    code = Class(eight, event_at(eight, [0]), 10, 1).code
    assert Class.read(code, eight).analysis is eight
    assert Class.read(code, six).analysis.fingerprint == eight.fingerprint
