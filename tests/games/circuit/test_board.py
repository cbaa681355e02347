import re

import pytest

import dogfight_nb as df
from tests.playing import Page


def test_odds_for_an_unknown_card_are_not_shown_when_his_card_is_told():
    for name in ("circuit.fire", "circuit.stall"):
        assert "Odds assume" not in Page(df.Challenge(name)).text
    assert "Odds assume" in Page(df.Challenge("circuit.odds")).text


def test_a_finished_game_sets_no_limit_on_the_next_card():
    board = df.Circuit(seed=1, damage_limit=1, pace="instant")
    page = Page(board)
    page.finish()
    assert any(card[0] in "23678" for card in board.game.view()["last"])
    assert "Must beat" not in page.text
    assert "Too fast to turn" not in page.text


def test_the_best_card_in_the_odds_challenge_stands_out():
    game = df.Challenge("circuit.odds")._screen.game
    worth = sorted(
        game.odds(0, card).map(lambda damage: damage.dealt - damage.taken).mean()
        for card in game.legal_actions(0)
    )
    assert worth[-1] - worth[-2] > 0.2


@pytest.mark.parametrize("name", ["fly", "turn", "fast", "fire", "stall"])
def test_a_challenge_does_not_say_where_a_card_goes(name):
    telling = re.compile(r"data-shown-by|(?:>|hearts |diamonds |clubs |spades )to [0-9AB]")
    assert telling.search(Page(df.Circuit(seed=1)).html)
    assert not telling.search(Page(df.Challenge(f"circuit.{name}")).html)


def test_hit_and_be_hit_each_open_the_lab_at_their_own_chance():
    board = df.Circuit(seed=1)
    links = re.findall(
        r'data-ui="(lab:\d+)"[^>]*><span>(Hit|Be hit)</span><b[^>]*>(\d+/\d+)', Page(board).html
    )
    assert {words for _, words, _ in links} == {"Hit", "Be hit"}
    for link, words, chance in links:
        page = Page(df.Circuit(seed=1))
        page.ui(link)
        assert chance in page.text and words.lower() in page.text.lower()
