"""The challenges show what their words say, and their boards give nothing away."""

import re

import pytest

import dogfight_nb as df
from dogfight_nb.games.squadron.teaching.challenges import CHALLENGES
from tests.playing import Page

TASKS = [each for each in CHALLENGES if each.right]
EXAMPLES = {each.name.removeprefix("squadron."): each for each in CHALLENGES if each.steps}


def played_out(example):
    game = example.new_game()
    for number in range(len(example.steps)):
        example.play_step(game, number)
    return game


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_task_has_right_and_wrong_answers_and_marks_neither(task):
    widget, legal = df.Challenge(task.name), task.new_game().legal_actions(0)
    page = Page(widget)
    assert not re.search(r"Match|let it go|\d takes over|Best|Choose for me|Fly ", page.text)
    assert "squadron-best" not in page.html and "df-odds" not in page.html
    verdicts = [widget.attempt(move) for move in (*task.solve(), *legal[:2], legal[-1])]
    assert verdicts[0].right and not all(verdict.right for verdict in verdicts)
    assert all(verdict.why and "not finished" not in verdict.why for verdict in verdicts)


@pytest.mark.parametrize(
    ("name", "kinds", "winner"),
    [
        ("swap", "followed strayed swapped round", None),
        ("miss", "cut round", None),
        ("pictures", "cut cut ended", 0),
        ("ace", "cut ace round joined", None),
        ("win", "cut ace ended", 0),
        ("pairing", "cut swapped round paired", None),
        ("round", "swapped swapped swapped round", None),
        ("deal", "turned_up followed took_over cut", None),
        ("bombing_run", "bombing bombed bombed bombed ended", 0),
        ("wave", "launched launched paired", None),
        ("penalty", "ace bombed bombed returned failed", None),
        ("war", "bombed ended", 0),
        ("count", "cut bombed ended", 0),
    ],
)
def test_an_example_shows_what_it_says(name, kinds, winner):
    game = played_out(EXAMPLES[name])
    happened = iter(event.kind for event in game.log())
    assert all(kind in happened for kind in kinds.split())
    assert (game.outcome and game.outcome.winner) == winner


@pytest.mark.parametrize(("name", "score"), [("penalty", -2), ("war", 17), ("count", 3)])
def test_the_rows_of_a_score_sheet_add_up_to_the_score(name, score):
    board = df.Squadron(pace="instant", opponent="human")
    board.game = played_out(EXAMPLES[name])
    page = Page(board)
    if "@look" in page.actions:
        page.act("@look")
    rows, total = page.html.replace("−", "-").split("<tbody>")[1].split("<tfoot>")
    cells = re.findall(r"<td>(\d+)</td><td>(-\d+|–)</td></tr>", rows)
    assert sum(int(cell) for row in cells for cell in row if cell != "–") == score
    assert f"= {score}</td>" in total
    assert board.game.view()["sides"][0]["score"] == score
