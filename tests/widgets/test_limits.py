import dogfight_nb as df
from tests.playing import Page


def test_odds_too_large_to_work_out_leave_the_board_playable(monkeypatch):
    def refuse(*_):
        raise df.TooLarge("too many branches")

    monkeypatch.setattr("dogfight_nb.probability.experiment.Experiment.exact", refuse)
    page = Page(df.Circuit(seed=1))
    assert "too much in the air" in page.text
    assert len(page.actions) == 6
