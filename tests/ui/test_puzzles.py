"""The screen of puzzles."""

import json
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.classroom import puzzles
from dogfight_nb.ui.puzzles import screen as puzzle_screen
from tests.playing import Browser, Visit

DAY = date(2027, 1, 1)


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_day(day):
        monkeypatch.setattr(puzzles, "today", lambda: day)

    set_day(DAY)
    return set_day


def visit(browser):
    page = Visit(df.play(), browser)
    page.ui("puzzles")
    return page


def answer(page, rightly):
    puzzle = page.widget._session.top.puzzle
    best = puzzle.answers.index(puzzle.best)
    page.ui(f"answer:{best if rightly else int(not best)}")
    assert ("The best move!" in page.text) == rightly


def test_a_day_survives_a_reload_ends_with_a_line_to_share_and_builds_a_streak(set_day):
    browser = Browser()
    for rightly in (True, False, True, True, False):
        answer(visit(browser), rightly)
    page = visit(browser)
    assert "Dogfight puzzles 2027-01-01 ✓✗✓✓✗ 3/5" in page.text
    page.ui("back")
    assert "3 of 5 right today" in page.text
    for days_later, is_a_streak in ((1, True), (3, False)):
        set_day(DAY + timedelta(days_later))
        page = visit(browser)
        for _ in range(5):
            answer(page, True)
            page.ui("next")
        assert ("2 days in a row" in page.text) == is_a_streak


def test_only_the_first_answer_counts_even_from_another_tab():
    browser = Browser()
    one, other = visit(browser), visit(browser)
    answer(one, False)
    kept = dict(browser.progress)
    puzzle = puzzles.daily_puzzle(DAY, 0)
    for page in (one, other):
        page.ui(f"answer:{puzzle.answers.index(puzzle.best)}")
        assert "was the best move" in page.text
    assert browser.progress == kept


@pytest.mark.parametrize("index", range(5))
def test_nothing_that_is_sent_before_the_answer_depends_on_the_values(index, monkeypatch):
    def sent():
        page = visit(Browser())
        page.ui(f"today:{index}")
        page.ui("explain:0")
        assert "Choose your move first" in page.notice
        return (
            page.html,
            page.widget._session.top.announcement(),
            page.widget._session.top.snapshot(),
        )

    def with_other_values(day, index):
        puzzle = puzzles.daily_puzzle(day, index)
        flipped = [each._replace(value=Fraction(1, 7) - each.value) for each in puzzle.answers]
        return replace(puzzle, answers=flipped)

    real = sent()
    assert "%<" not in real[0] and "df-working" not in real[0]
    monkeypatch.setattr(puzzle_screen, "daily_puzzle", with_other_values)
    assert sent() == real


@pytest.mark.parametrize("game", puzzles.DAILY_GAMES)
def test_practice_goes_on_keeps_its_totals_and_opens_each_working_in_the_lab(game):
    browser = Browser()
    page = visit(browser)
    page.ui("practice", game=game)
    for rightly in (True, True, False):
        answer(page, rightly)
        page.ui("explain:1")
        assert "Explain" in page.text
        page.ui("back")
        assert page.widget._session.top.puzzle.game.name == game
        shown = page.text
        page.ui("next")
    assert "2 of 3 right · 0 in a row, best 2" in shown
    page = visit(browser)
    page.ui("practice")
    assert "Puzzle 4" in page.text


@pytest.mark.parametrize("junk", [None, "x", -1, 10**30, [9, True], [3, True], [1], {"a": 1}])
def test_damaged_storage_and_odd_clicks_lose_nothing(junk):
    browser = Browser()
    fields = (*puzzles.DAILY_GAMES, "streak", "tried", "right", "run", "best_run")
    for key in ("puzzles:day:2027-01-01", "puzzles:day:x", "puzzles:practice"):
        browser.progress[key] = json.dumps(dict.fromkeys(fields, junk))
    page = visit(browser)
    for command in ("today:3", "answer:9", "answer:x", "today:5", "explain:-1", "practice"):
        page.ui(command)
    page.ui("practice", game="chess")
    assert page.notice
    answer(page, True)
    assert "1 of 1 right" in page.text
