import re

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.games.aces.teaching.positions import position
from dogfight_nb.kit import Scene
from tests.playing import Page, at_table, supply

BOARD = spec_named("aces").board


def flying():
    """Red's plane on c3 is about to fly 2, with Blue pointing at it from c7 and f6."""
    game = at_table("aces", position("c3 W, a1 N", "c7 S, f6 SW", (1, 1)))
    game.play(0, "move c3")
    return df.Aces(game=game)


def marked(page, kind):
    """The squares of a 6 by 8 sky that carry one kind of mark."""
    group = "".join(re.findall(rf'<g class="aces-{kind}".*?</g>', page.html.split("aces-tray")[0]))
    centres = re.findall(r"M(\d+) (\d+)", group)
    return {f"{'abcdef'[int(x) // 44]}{8 - int(y) // 44}" for x, y in centres}


def test_squares_are_marked_where_they_are_in_danger_and_where_they_give_a_shot():
    board = flying()
    page = Page(board)
    assert marked(page, "danger") == {"c1", "c2", "c3", "c4", "c5", "b2", "d4", "e5"}
    assert marked(page, "shots") == marked(page, "danger") | {"a5"}
    for action in board.game.legal_actions(0):
        risk = board.game.odds(0, action).probability("shot down")
        assert (action[3:] in marked(page, "danger")) == (risk > 0)
    assert "Fly to a5, shot 1/2" in page.having("aria-label")
    assert "Fly to c1, danger 13/36, shot 13/36" in page.having("aria-label")


def test_the_marks_go_when_odds_are_off():
    board = flying()
    board.show_odds = False
    page = Page(board)
    telling = re.compile(r"aces-danger|aces-shots|, shot \d|, danger \d")
    assert not telling.search(page.html)
    page.act("to a5")
    assert not telling.search(page.html)


def test_a_plane_on_the_edge_can_face_every_way():
    board = flying()
    page = Page(board)
    page.act("to a5")
    assert sorted(page.actions) == sorted(board.game.legal_actions(0))


def test_only_steps_that_cannot_matter_are_played_for_the_player():
    lone = at_table("aces", position("c3 W", "c7 S", (1, 1), quiet=48))
    assert BOARD.forced_action(lone.seat(0)) == "move c3"
    lone.play(0, "move c3 to d3")
    assert BOARD.forced_action(lone.seat(0)) is None
    last = at_table("aces", position("c3 N", "c5 S", (1, 1), quiet=49))
    assert BOARD.forced_action(last.seat(0)) is None
    last.play(0, "move c3 to d3")
    assert BOARD.forced_action(last.seat(0)) == "face N"


@pytest.mark.parametrize(
    ("turns", "story"),
    [
        ([(0, "c3", 6)], "Red cleared the sky without losing a plane, with 1 hit from 1 shot."),
        ([(0, "c3", 1), (1, "c5", 6), (0, "c2", 6)], "Red came back from 1 plane down"),
    ],
)
def test_the_story_tells_how_the_game_went(turns, story):
    game = at_table("aces", position("c3 N, c2 N", "c5 S", (6, 6)))
    for seat, square, die in turns:
        game.play(seat, f"shoot {square}")
        supply(game, die)
        if game.pending:
            supply(game, 6, 6)
    assert BOARD.story(Scene(game.view(), game.log())).startswith(story)


def test_the_reader_places_the_plane_in_a_challenge():
    page = Page(df.Challenge("aces.deploy"))
    assert "@auto:place" not in page.actions


def test_a_plane_being_placed_can_be_put_elsewhere():
    board = df.Aces(seed=1)
    page = Page(board)
    page.act("place a1")
    assert "instead" in page.having("data-ui")
    page.ui("instead")
    assert board.moves == 0


def test_a_big_sky_can_be_zoomed_and_its_planes_counted():
    assert "board:zoom" not in Page(df.Aces()).having("data-ui")
    page = Page(df.Aces(width=20, length=30, planes=20))
    assert BOARD.score(Scene(page.widget.game.view(), []), 0) == "20 of 20"
    assert "board:zoom" in page.having("data-ui")
    page.ui("board:zoom")
    assert "aces-zoomed" in page.html
    page.ui("board:zoom")
    assert "aces-zoomed" not in page.html


def test_a_challenge_does_not_point_out_the_shot_or_the_aim():
    page = Page(df.Challenge("aces.shoot"))
    assert re.findall(r"Shoot from (\w+)", page.text) == ["a1", "a3", "f1"]
    assert "Shoot at" not in page.html
    page = Page(df.Challenge("aces.move"))
    page.act("move b2 to e4")
    assert ", shot " not in page.html


def test_a_chance_in_the_key_opens_its_working():
    page = Page(flying())
    page.act("to c3")
    links = re.findall(r'data-ui="(lab:\d+)".*?<b>(\d+/\d+)</b>', page.html)
    assert [chance for _, chance in links] == ["35/72", "35/72"]
    page.ui(links[1][0])
    assert "35/72" in page.text
