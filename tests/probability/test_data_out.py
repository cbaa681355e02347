"""Trials and events as data frames, and charts as files and on matplotlib's axes."""

import sys
from collections import Counter
from fractions import Fraction as F
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

import dogfight_nb as df

ROLL, DUEL = df.experiment("aces.roll"), df.experiment("aces.duel")
WAIT = df.Distribution({n: F(1, 2**n) for n in range(1, 41)}, tail=F(1, 2**40))


def bonus(chance):
    first = chance.roll()
    return first + (chance.roll() if first == 6 else 0) + chance.draw([0, 10, 20], "outcome")


def test_trials_are_those_of_the_sample_with_their_rolls_and_cards():
    trials = df.experiment(bonus).trials(200, seed=1)
    assert Counter(trials) == df.experiment(bonus).sample(200, seed=1)
    frame = trials.to_frame()
    assert set(frame) == {"outcome", "roll 1", "roll 2", "outcome′"} and len(frame) == 200
    assert (frame["roll 2"].notna() == (frame["roll 1"] == 6)).all()
    assert frame["roll 2"].dtype.kind == "i"
    assert (frame.drop(columns="outcome").sum(axis=1) == frame["outcome"]).all()
    assert "The start of 200 trials" in trials._repr_html_()
    assert list(ROLL.trials(0).to_frame()) == ["outcome"]


def test_a_games_frame_holds_only_what_that_seat_saw():
    game = df.new_game("circuit", seed=1)
    hand = next(event.facts["cards"] for event in game.log(0) if "cards" in event.facts)
    assert list(game.to_frame(0)["text"]) == [event.text for event in game.log(0)]
    assert repr(hand) in game.to_frame(0).to_csv()
    assert repr(hand) not in game.to_frame(1).to_csv() + game.to_frame().to_csv()


def test_every_picture_saves_as_an_svg_that_stands_alone(tmp_path):
    odd = df.Distribution({"<b>&\x01": 1, "$x": 2})
    law, sample = ROLL.exact(), ROLL.sample(50, seed=1)
    for shown in (
        law,
        sample,
        odd,
        law.chart(sample, normal=True),
        DUEL.tree(),
        DUEL.chain(),
        WAIT,
    ):
        shown.save(tmp_path / "picture.svg")
        text = (tmp_path / "picture.svg").read_text(encoding="utf-8")
        root = ElementTree.fromstring(text)
        assert root.tag == "{http://www.w3.org/2000/svg}svg" and "var(" not in text
    height = float(root.get("viewBox").split()[3])
    assert "rare results" in root[-1].text and float(root[-1].get("y")) < height
    with pytest.raises(df.BadFile, match="savefig"):
        law.save(tmp_path / "law.png")


def test_a_sample_is_plotted_over_its_law():
    ax, sample = Figure().subplots(), ROLL.sample(500, seed=1)
    assert ROLL.exact().plot(ax=ax) is ax is sample.plot(ax)
    bars = [(bar.get_center()[0], bar.get_height()) for bar in ax.patches]
    expected = [*ROLL.exact().items(), *((each, n / 500) for each, n in sample.items())]
    assert bars == [pytest.approx(each) for each in expected]
    words = DUEL.exact().plot(Figure().subplots())
    assert [bar.get_height() for bar in words.patches] == pytest.approx([2 / 3, 1 / 3])
    assert "leaves out a tail" in WAIT.plot(Figure().subplots()).get_legend().texts[0].get_text()


def test_a_missing_library_gets_one_line(monkeypatch):
    for name in ("pandas", "matplotlib.ticker", "matplotlib.pyplot"):
        monkeypatch.setitem(sys.modules, name, None)
    tables = ROLL.exact(), ROLL.sample(1), ROLL.trials(1), DUEL.chain(), df.new_game("aces")
    asks = [(each.to_frame, "pandas") for each in tables] + [(tables[0].plot, "matplotlib")]
    for ask, library in asks:
        with pytest.raises(df.DogfightError) as refusal:
            ask()
        (line,) = refusal.value._render_traceback_()
        assert line.endswith(f"Run: pip install {library}")
