import re

import dogfight_nb as df
from dogfight_nb.games.aces.teaching.positions import position
from tests.playing import Page, at_table


def test_a_dot_is_green_only_where_the_odds_call_it_safe():
    board = df.Aces(seed=1)
    page = Page(board)
    assert "aces-dot" in page.html
    assert "aces-safe" not in page.html
    page.act("@auto:place")
    page.act(page.actions[-1])
    assert "aces-safe" in page.html
    board.show_odds = False
    assert "aces-safe" not in page.html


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
    assert "20 of 20" in page.text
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
    assert "aiming at" not in page.html


def test_chances_are_links_to_their_working_and_never_part_of_a_move():
    page = Page(df.Aces(game=at_table("aces", position("c3 W", "c7 S, f6 SW", (1, 1)))))
    for move, chance in (("move c3", "11/24"), ("to c3", "35/72")):
        page.act(move)
        assert chance in page.text
        moves = re.findall(r"<(?:button|g)[^>]*data-action.*?</(?:button|g)>", page.html)
        assert moves and not any(re.search(r"\d/\d", each) for each in moves)
