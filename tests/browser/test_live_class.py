"""A live lesson on a teacher's own function, from a cell, with pupils in browsers of their own."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.browser.test_lab import check, fill, press

pytestmark = pytest.mark.browser
LESSON = """
def volley(chance):
    "How many of three shots hit?"
    return sum(chance.roll(6, "a shot") >= 4 for _ in range(3))

quiz = [df.Question("No hit in three shots?", "1/8", wrong={0.5: "That is for one shot."})]
df.Room(df.Lab(volley, questions=quiz, event=0))
"""


def test_a_whole_lesson(new_tab):
    teacher = new_tab()
    teacher.run("pass" + LESSON)
    link = teacher.board.locator("[data-invitation]").get_attribute("href")
    laptop, phone = new_tab(), new_tab(viewport=PHONE, color_scheme="dark")
    for seat, pupil in enumerate((laptop, phone), 1):
        pupil.page.goto(link)
        expect(pupil.board.locator(".dfl-big")).to_have_text(f"Seat {seat}")
    expect(teacher.board.locator(".dfr-guest")).to_have_count(2)
    check(teacher)

    press(teacher, "step:predict", "call:predict")
    for pupil in (laptop, phone):
        press(pupil, "guess:3", "lock")
    expect(teacher.board.locator(".dfl-dot")).to_have_count(2)

    press(teacher, "step:play", "call:play")
    press(laptop, "play:more")
    press(phone, "source:real")
    phone.page.keyboard.type("123456")
    expect(teacher.board).to_contain_text("1 pupil, 1 of 2 trials")
    expect(teacher.board.locator("[data-done]")).to_contain_text("1 of 2 done")
    check(teacher)
    phone.page.reload()
    expect(phone.board).to_contain_text("1 of 2 trials")
    check(phone, tall=True)

    press(teacher, "step:quiz", "call:quiz")
    for pupil, typed in ((laptop, "12.5%"), (phone, "a half")):
        fill(pupil, answer=typed)
        expect(pupil.board.locator(".df-reading")).to_contain_text("Read as")
        press(pupil, "answer")
        assert not any("1/8" in frame for frame in pupil.received) and pupil.received
    press(teacher, "step:explain", "reveal:1")
    expect(phone.board.locator(".df-verdict")).to_contain_text("That is for one shot.")
    press(teacher, "call:explain", "step:quiz", "answers")
    expect(laptop.board).to_contain_text("1/8 = 12.5% · ")
    check(teacher)
    with teacher.page.expect_download() as download:
        press(teacher, "marks_table")
    rows = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [row.split(",")[:3] for row in rows[1:]] == [["1", "30.0", "1"], ["2", "30.0", "0"]]

    press(teacher, "step:games", "pair")
    for pupil in (laptop, phone):
        expect(pupil.board).to_have_attribute("data-game", "aces")
    check(teacher)
    press(teacher, "games:0")
    expect(phone.board).to_have_attribute("data-lab", "volley")
