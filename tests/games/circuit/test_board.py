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
