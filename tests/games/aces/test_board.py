import dogfight_nb as df
from tests.playing import Page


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
