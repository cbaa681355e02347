import dogfight_nb as df
from tests.playing import Page


def test_odds_too_large_to_work_out_leave_the_board_playable(monkeypatch):
    def refuse(*_):
        raise df.TooLarge("too many branches")

    game = df.new_game("circuit", seed=1)  # Importing a game works out some odds of its own.
    monkeypatch.setattr("dogfight_nb.probability.experiment.Experiment.exact", refuse)
    page = Page(df.Circuit(game=game))
    assert "too much in the air" in page.text
    assert len(page.actions) == 6
