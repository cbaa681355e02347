"""Each class and each pupil's work has an identity, and none of it is lost."""

import io
from zipfile import ZipFile

import openpyxl
import pytest

import dogfight_nb as df
from dogfight_nb.classroom.class_codes import Class
from tests.classroom.classes import (
    QUIZ,
    clicks,
    duel_class,
    pupil,
    shown_code,
    thirty,
    volley,
    words,
)
from tests.playing import Browser, Visit

GROUP = duel_class()
CODES, HITS = thirty(GROUP)


def lessons(storage):
    return Visit(df.Lab(), storage)


def taking_up(storage):
    page = lessons(storage)
    clicks(page, "teach:aces")
    page.ui("teach", code=GROUP.code)
    return page


def test_the_same_code_and_seat_reopen_the_same_work():
    storage = {}
    page = lessons(storage)
    page.ui("enter", code=GROUP.code, seat="1")
    clicks(page, "guess:5", "lock", "step:play")
    page.ui("supply", result="4 1 5")
    clicks(page, "step:class")
    page.ui("join", code=GROUP.code, seat="7")
    clicks(page, "guess:2", "lock", "step:play", "source:real")
    assert "will be listed" in page.text  # The last pupil's dice are not inherited.
    page.ui("supply", result="1 4")
    clicks(page, "back")
    for page in (page, lessons(storage)):  # noqa: B020
        page.ui("enter", code=GROUP.code.lower(), seat=" 1")
        assert "Seat 1" in page.text and "1 of 2 duels" in words(page)
    page = Visit(df.Lab("aces.duel"), storage)
    clicks(page, "step:class")
    page.ui("join", code=GROUP.code, seat="7")
    assert "0 of 1 duel" in words(page) and len(storage) == 2


def test_no_pool_is_stranded_by_another_class_or_a_reload():
    storage = {}
    page = taking_up(storage)
    clicks(page, "step:pool")
    page.ui("add", codes=CODES[0])
    clicks(page, "step:class")
    assert not page.having("data-submit")
    for _ in range(2):
        clicks(page, "another", "start")
    assert "Saved earlier" in page.text and len(storage) == 3
    newest = shown_code(page, "class")
    assert "1 result counted" in taking_up(storage).text
    page = lessons(storage)
    clicks(page, "teach:aces", f"teach:{GROUP.code}")
    assert "1 result counted" in page.text and Class.read(newest).batch != GROUP.batch


def test_try_it_opens_its_own_question_and_can_start_afresh():
    page = lessons(storage := {})
    clicks(page, "try:aces", "guess:3", "lock", "step:change")
    page.ui("change:hit_on", hit_on="6")
    clicks(page, "adopt", "step:play", "play:one", "back", "back")
    page.ui("other", experiment="aces.hit")
    clicks(page, "guess:9", "lock", "back", "try:aces", "step:predict")
    assert "first shooter" in page.text and "30%" in page.text
    clicks(page, "afresh")
    assert "Saved earlier" in page.text and "lock" in page.having("data-ui") and len(storage) == 3


def test_a_live_class_code_typed_under_lessons_is_sent_to_the_right_place():
    (page := lessons({})).ui("enter", code="jtb smx", seat="4")
    assert "live class" in page.notice


def test_a_teachers_steps_are_open_before_a_class_starts():
    clicks(lessons({}), "teach:aces", "step:explain", "step:quiz")


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def plain(rows):
    return "\r\n".join(map(",".join, rows)).encode()


def zipped(rows):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("Form responses.csv", plain(rows))
    return content.getvalue()


@pytest.mark.parametrize("saved", [plain, zipped, workbook])
def test_a_sheet_of_results_opens_under_pool_or_on_the_menu(saved):
    sheet = saved([["Name", "Code"], *(["Łukasz", code] for code in CODES)])
    menu = Visit(df.play(), storage := {})
    menu.ui("open", sheet)
    assert "their class is not in Saved work" in menu.notice
    taking_up(storage)
    menu, pool = Visit(df.play(), storage), taking_up({})
    menu.ui("open", sheet)
    clicks(pool, "step:pool")
    pool.ui("sheet", sheet)
    for page in (menu, pool):
        assert f"30 pupils, {HITS} of 300 duels" in words(page) and "kasz" not in page.html


def test_work_on_a_teachers_material_opens_only_beside_that_material():
    def changed(chance, shots=3):
        return chance.roll(4) - 1

    changed.__name__ = volley.__name__
    page = Visit(df.Lab(volley, questions=QUIZ, start="quiz"), {})
    page.ui("answer", answer="1/8")
    clicks(page, "download")
    for lab, reply in (
        (df.Lab(), "notebook that it came from"),
        (df.Lab(volley), "own questions"),
        (df.Lab(changed, questions=QUIZ), "has been changed"),
    ):
        (other := Visit(lab, {})).ui("open", page.downloads[0])
        assert reply in other.notice
    (same := Visit(df.Lab(volley, questions=QUIZ), {})).ui("open", page.downloads[0])
    clicks(same, "step:quiz")
    assert "Right" in same.text


def test_the_odds_of_one_position_give_no_code_and_no_file_but_keep_their_trials():
    def at_the_odds(browser):
        page = Visit(df.Circuit(seed=1, pace="instant"), browser)
        while "lab:0" not in page.having("data-ui"):
            page.act(page.actions[0])
        clicks(page, "lab:0", "step:play")
        return page

    clicks(at_the_odds(browser := Browser()), "play:one")
    page = at_the_odds(browser)
    assert "of 1 trial" in page.text and "of 1 trial" not in at_the_odds(Browser()).text
    clicks(page, "step:class")
    assert not {"start", "download"} & set(page.having("data-ui"))
    clicks(page, "nearest:class", "start")
    assert pupil(Class.read(shown_code(page, "class")), 1).on_screen


def test_a_pupil_who_mistyped_their_seat_can_move_their_real_dice_and_they_count_once():
    page = lessons(storage := {})
    page.ui("enter", code=GROUP.code, seat="1")
    clicks(page, "guess:5", "lock", "step:play")
    page.ui("supply", result="4 1 5")
    clicks(page, "step:class")
    page.ui("join", code=GROUP.code, seat="11", mine="True")
    assert "Seat 11" in page.text and "1 of 2 duels" in words(page)
    (page := lessons(storage)).ui("enter", code=GROUP.code, seat="1")
    clicks(page, "source:real")
    assert "will be listed" in page.text


def test_half_typed_answers_are_kept_for_each_seat_and_question_until_they_count():
    def at_the_quiz(seat):
        (page := lessons(browser)).ui("enter", code=GROUP.code, seat=seat)
        page.ui("lock", guess="1/2")
        clicks(page, "step:quiz")
        return page, page.having("data-form")[0]

    browser = Browser()
    page, form = at_the_quiz("1")
    page.type(form, answer="2/3")
    assert at_the_quiz("2")[1] != form
    page, again = at_the_quiz("1")
    assert page.typed(again) == {"answer": "2/3"}
    page.submit(again, "answer")
    assert "df-right" in page.html and not page.typed(again)
