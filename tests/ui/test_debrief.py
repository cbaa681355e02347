"""The screen of "Luck or skill?", and a second try at a choice."""

import re
from collections import Counter
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.classroom.debrief import Debrief
from dogfight_nb.classroom.debrief_sums import CAUSES, moments
from dogfight_nb.ui.debrief import screen as debrief_screen
from dogfight_nb.ui.debrief.retry import SecondTry
from dogfight_nb.ui.debrief.wording import Wording
from tests.bots.matches import QUICK, finished, play_out
from tests.kit.toys import Climb
from tests.playing import Page, everything, played

every_judged = pytest.mark.parametrize("name", QUICK)


@pytest.mark.parametrize(
    ("name", "parts", "won", "lost"),
    [
        ("ww2", (70, -20, 0, 0), "good luck, despite weaker", "bad luck, despite better"),
        ("ww2", (-20, 0, 30, 40), "better play, despite bad", "weaker play, despite good"),
        ("ww2", (-10, 0, 0, 60), "no clear turning point", "no clear turning point"),
        ("circuit", (0, 0, 10, 40), "by lucky guesses.", "by unlucky guesses."),
        ("squadron", (60, 0, 40, -50), "of good luck and better", "of bad luck and weaker"),
    ],
)
def test_the_verdict_names_the_larger_cause(name, parts, won, lost):
    debrief = Debrief(finished(name, ("veteran", "random"), 1, **QUICK[name]))
    winner, (luck, own, other, rest) = debrief.game.outcome.winner, parts
    for seat, points, words in (
        (winner, parts, won),
        (1 - winner, (-luck, -other, -own, -rest), lost),
    ):
        assert words in Wording(debrief, seat, [seat]).verdict(
            dict(zip(CAUSES, points, strict=True))
        )


@pytest.mark.usefixtures("own_registry")
@pytest.mark.parametrize(("name", "options"), [("climb", {}), ("korea", {"missions": 1})])
def test_a_game_whose_coach_is_no_judge_ends_with_its_result_and_no_debrief(name, options):
    df.register(kit.GameSpec(rules=Climb()))
    board = df.Board(played(name, 1, **options))
    page = Page(board)
    assert board.game.outcome.reason in page.text and "Luck or skill" not in page.text
    page.ui("coach")
    assert page.notice and board.game.outcome.reason in page.text


def reviewed(name, **seating):
    game = finished(name, ("random", "rookie"), 4, **QUICK[name])
    board = df.Board(game, pace="instant", **seating)
    page = Page(board)
    assert "coach" in page.having("data-ui")
    page.ui("coach")
    while board._frame["tick"]:
        page.ui("tick")
    return board, page


def test_the_work_is_done_in_slices_and_can_be_left(monkeypatch):
    monkeypatch.setattr(debrief_screen, "_SLICE_SECONDS", -1)
    board = df.Circuit(game=played("circuit", 2))
    page = Page(board)
    page.ui("coach")
    for _ in range(10):
        page.ui("tick")
    assert board._frame["tick"]
    assert 0 < int(page.having("value")[0]) < 100
    page.ui("retry")
    assert page.notice
    page.ui("back")
    assert "Rematch" in page.text


def numbers(text, pattern=r"[−+]?\d+"):
    return [int(each.replace("−", "-")) for each in re.findall(pattern, text)]


def column_of(page):
    """Redo each sum in a step's table, as a pupil would. Give its ends, and each cause's points."""
    table = page.html.partition('class="df-sum"')[2].partition("</table>")[0]
    first, *rows = table.split("<tr>")[1:]
    start = above = numbers(first)[-1]
    points = Counter()
    for row in rows:
        if "Nothing changed it" in row:
            continue
        change, total = numbers(row, r">([−+]?\d+)%?</td>")
        assert above + change == total
        if terms := re.findall(r"([\d/]+) × (\d+)%", row):
            assert f"The {above}% above" in row and total in numbers(row, r"× (\d+)%")
            assert sum(Fraction(share) for share, _ in terms) == 1
            assert abs(sum(Fraction(share) * int(then) for share, then in terms) - above) <= 0.5
        heading = re.search(r"<b>(.*?)\. </b>", row)[1]
        if "mistake" in heading:
            points["own" if change < 0 else "other"] += change
        else:
            points["luck" if heading.endswith("luck") else "rest"] += change
        above = total
    return start, above, points


@pytest.mark.slow
@every_judged
def test_a_pupil_can_redo_every_sum_from_what_is_on_the_screen(name):
    board, page = reviewed(name)
    assert "estimate" in page.text and "df-sum" not in page.html.replace("df-summary", "")
    page.ui("sums")
    for seat in (0, 1):
        page.ui(f"side:{seat}")
        ledger = page.html.partition("df-ledger")[2]
        start, *causes, result = numbers(ledger, r"<b>(?:= )?([−+]?\d+)%?</b>")[:6]
        assert start + sum(causes) == result == {seat: 100, None: 50}.get(board.winner, 0)
    added_up, above = Counter(), start
    for index, chapter in enumerate(board._session.top.debrief.chapters):
        page.ui(f"chapter:{index}")
        assert f"<h3>{chapter.title}" in page.html
        first, last, points = column_of(page)
        assert first == above
        above = last
        added_up.update(points)
    assert [added_up[cause] for cause in CAUSES] == causes
    for nonsense in ("chapter:999999", "chapter:-1", "chapter:x", "side:7"):
        page.ui(nonsense)
        assert "df-review" in page.html


def test_a_very_long_game_has_a_chart_of_bounded_size():
    board = df.WW2(game=played("ww2", 1, points=9))
    page = Page(board)
    page.ui("coach")
    while board._frame["tick"]:
        page.ui("tick")
    assert len(board._session.top.debrief.chapters) > 150
    page.ui("sums")
    assert len(page.having("data-ui")) < 130


@pytest.mark.slow
@every_judged
def test_the_worst_choice_can_be_retried_without_touching_the_game(name):
    board, page = reviewed(name)
    before, debrief = everything(board.game), board._session.top.debrief
    row = next(row for row in moments(debrief, 0) if row.cause == "own")
    worst = row.source
    assert debrief.better(worst) in page.text and f"{row.before}% →" in page.text
    page.ui(f"retry:{worst.move}")
    retry = board._session.top
    assert f"fell from {row.before}% to {row.after}%" in page.text
    for turn, verdict in ((worst.actions, "No better"), (worst.best, "The best move")):
        page.ui("retry")
        for action in turn:
            if action in retry.game.legal_actions(0):  # A forced step has played itself.
                page.act(action)
        assert retry.part(SecondTry).second_try().actions == turn
        assert verdict in page.text
    play_out(retry.game, ("rookie", "rookie"))
    assert "Back to the chart" in page.text
    page.ui("back")
    page.ui("back")
    assert "Rematch" in page.text
    assert everything(board.game) == before


def test_a_retry_between_two_people_keeps_the_new_card_secret():
    board, page = reviewed("circuit", opponent="human")
    page.ui(next(command for command in page.having("data-ui") if command.startswith("retry:")))
    pages = set()
    for card in board._session.top.game.legal_actions(0):
        page.ui("retry")
        page.act("@look")
        page.act(card)
        assert "Hand the screen to Coppens" in page.text
        pages.add(page.text)
    assert len(pages) == 1
