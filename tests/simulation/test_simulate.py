"""df.simulate in one process."""

import asyncio
import tracemalloc
from collections import Counter
from xml.etree import ElementTree

import pytest
from scipy.stats import binomtest

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, rules_named
from dogfight_nb.simulation import series as simulation_series
from dogfight_nb.simulation.results import Comparison, Tally
from dogfight_nb.simulation.series import pack


def first_legal(me):
    return me.legal_actions[0]


def results(run):
    return run.to_frame().to_dict("list")


def interrupting_after(decisions):
    calls = iter(range(10**9))

    def first_legal(me):
        if next(calls) == decisions:
            raise KeyboardInterrupt
        return me.legal_actions[0]

    return first_legal


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("swap_seats", [False, True])
def test_the_fast_path_plays_the_very_games_that_the_public_api_does(name, swap_seats):
    options = next(iter(rules_named(name).presets.values()))
    run = df.simulate(name, games=6, seed=1, swap_seats=swap_seats, **options)
    games = [run.game(number) for number in range(6)]
    winners = Counter(game.outcome.winner for game in games)
    assert (run.wins, run.draws) == ((winners[0], winners[1]), winners[None])
    assert list(run.lengths) == [len(game.moves) for game in games]
    assert games[0].options == df.new_game(name, **options).options


def test_a_seed_fixes_the_results_and_more_games_extend_them():
    short, long, other = (
        df.simulate("circuit", games=games, seed=seed)
        for games, seed in ((20, 1), (40, 1), (20, 2))
    )
    assert short.lengths == long.lengths[:20] != other.lengths
    unseeded = df.simulate("circuit", games=20)
    assert results(df.simulate("circuit", games=20, seed=unseeded.seed)) == results(unseeded)


def test_a_seeded_bot_does_not_open_every_game_alike():
    run = df.simulate("aces", (df.bot("random", seed=1), "random"), 12, 1, quiet_turns=1)
    assert len({run.game(number).moves[0] for number in range(12)}) > 2


def test_swapping_seats_tells_the_bots_from_the_seats():
    run = df.simulate("circuit", ("veteran", "random"), 30, seed=1, swap_seats=True, damage_limit=3)
    frame = run.to_frame()
    assert list(frame.seat_0[:3]) == ["veteran", "random", "veteran"]
    won = frame[frame.winner.notna()]
    assert run.bot_wins[0] == sum((won.winner == 0) == (won.seat_0 == "veteran")) > max(run.wins)
    assert run.score.value == (run.bot_wins[0] + run.draws / 2) / 30


def test_win_rates_have_wilson_intervals_and_draws_are_counted():
    run = df.simulate("aces", games=80, seed=1, quiet_turns=8)
    assert run.draws == run.to_frame().winner.isna().sum() > 0
    for wins, rate in zip(run.wins, run.win_rates, strict=True):
        expected = binomtest(wins, 80).proportion_ci(method="wilson")
        assert rate.interval == pytest.approx(tuple(expected))


def test_the_charts_account_for_every_game_and_a_name_stays_text(tmp_path):
    def nasty(me):
        return me.legal_actions[0]

    nasty.__name__ = "<script>"
    run = df.simulate("ww2", (nasty, "random"), 120, seed=1, points=1)
    bars = run._length_bars()
    assert sum(bar.estimate.hits for bar in bars) == 120
    assert bars[-1].name.endswith("or more")
    run.chart().save(tmp_path / "run.svg")
    words = set(ElementTree.parse(tmp_path / "run.svg").getroot().itertext())
    assert {"Wins", "Red (<script>)", "Decisions in a game", bars[-1].name} <= words
    assert "<script>" not in run._repr_html_()
    assert "Red (<script>)" in repr(run)


def test_the_difference_of_two_scores_matches_newcombes_published_example():
    series = df.simulate("ww2", games=1)._series
    first, second = (
        Tally(series, [pack(1, 0, 0)] * wins + [pack(1, 0, 1)] * (games - wins))
        for wins, games in ((48, 80), (56, 70))
    )
    comparison = Comparison(first, second, ("a", "b"))
    assert comparison.difference.value == pytest.approx(0.2)
    assert comparison.difference.interval == pytest.approx((0.0524, 0.3339), abs=1e-4)
    assert comparison.clear


def test_compare_changes_only_what_it_is_told_to():
    run = df.simulate("circuit", games=60, seed=1, track=10)
    comparison = run.compare(damage_limit=1)
    assert comparison.second.options == run.options | {"damage_limit": 1}
    frame = comparison.to_frame()
    assert list(frame.label) == ["damage_limit=7", "damage_limit=1"]
    assert frame.mean_length[1] < frame.mean_length[0] / 2
    assert "could be luck" in repr(comparison)
    stronger = run.compare(bots=("veteran", "random"))
    assert stronger.clear
    assert "veteran v random" in stronger._repr_html_()


def test_compare_sets_two_runs_side_by_side():
    run = df.simulate("circuit", games=30, seed=1, track=10)
    other = df.simulate("circuit", (first_legal, "random"), games=20, seed=2)
    comparison = run.compare(other)
    assert (comparison.first, comparison.second) == (run, other)
    assert comparison.labels == ("track=10, random v random", "track=8, first_legal v random")
    assert comparison.difference.value == other.score.value - run.score.value
    assert run.compare(df.simulate("ww2", games=2, seed=1)).labels == ("circuit", "ww2")
    with pytest.raises(df.DogfightError, match=r"'ace'\. Give another run .*bots="):
        run.compare("ace")
    with pytest.raises(df.DogfightError, match="not both"):
        run.compare(other, hand=4)
    with pytest.raises(df.DogfightError, match="no games yet"):
        run.compare(df.simulate("circuit", (interrupting_after(0), "random"), seed=1))


@pytest.mark.slow
def test_split_shows_that_flipping_first_helps():
    def red_flips_first(game):
        return next(event.facts["seat"] for event in game.log() if event.kind == "tossed") == 0

    comparison = df.simulate("ww2", games=1500, seed=1, points=1).split(red_flips_first)
    assert comparison.first.games + comparison.second.games == 1500
    assert comparison.labels == ("not red_flips_first", "red_flips_first")
    assert comparison.difference.interval[0] > 0


def test_split_refuses_a_bot_that_does_not_repeat_itself():
    pick = [0]
    run = df.simulate("circuit", (lambda me: me.legal_actions[pick[0]], "random"), 10, seed=1)
    pick[0] = -1
    with pytest.raises(df.BadOption, match="went differently"):
        run.split(bool)


@pytest.mark.parametrize("decisions", [0, 150])
def test_an_interrupted_run_keeps_what_it_has_and_can_be_resumed(decisions):
    whole = df.simulate("circuit", (first_legal, "random"), 20, seed=1)
    run = df.simulate("circuit", (interrupting_after(decisions), "random"), 20, seed=1)
    assert not run.finished
    assert (run.games > 0) == (decisions > 0)
    assert run.lengths == whole.lengths[: run.games]
    assert "stopped: 20 planned" in repr(run)
    assert "stopped: 20 planned" in run._repr_html_()
    assert results(run.resume()) == results(whole)


def test_a_run_does_not_keep_its_games():
    def peak(games):
        tracemalloc.start()
        df.simulate("circuit", games=games, seed=1, damage_limit=1, hand=2)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    df.simulate("circuit", games=2200, seed=1, damage_limit=1, hand=2)  # Fills the caches.
    assert peak(2200) - peak(200) < 2000 * 100  # One game takes thousands of bytes.


def test_a_background_run_takes_turns_with_other_work_and_can_be_stopped():
    async def meanwhile():
        run = df.simulate("circuit", games=10**7, seed=1, wait=False, progress=False)
        seen = set()
        while len(seen) < 4:
            seen.add(run.games)
            await asyncio.sleep(0.001)
        assert "running" in repr(run)
        run.stop()
        kept = run.games
        await asyncio.sleep(0.05)
        assert run.games == kept
        return run

    run = asyncio.run(meanwhile())
    assert run.lengths == df.simulate("circuit", games=run.games, seed=1).lengths


def test_the_progress_bar_shows_outside_a_notebook_only_when_wanted(capsys):
    df.simulate("circuit", games=7)
    assert capsys.readouterr().err == ""
    df.simulate("circuit", games=7, progress=True)
    assert "0/7" in capsys.readouterr().err


def test_a_bot_that_goes_wrong_is_named_with_its_game():
    def cheat(me):
        return "KS"

    with pytest.raises(df.IllegalMove, match=r"cheat went wrong in seat 1 of game 0.*You can play"):
        df.simulate("circuit", ("random", cheat))
    with pytest.raises(ZeroDivisionError) as caught:
        df.simulate("circuit", (lambda me: 1 / 0, "random"), seed=5)
    assert "seed=5" in caught.value.__notes__[0]


@pytest.mark.parametrize("bots", [("random", "random"), (first_legal, first_legal)])
def test_a_game_that_never_ends_is_refused(bots, monkeypatch):
    monkeypatch.setattr(simulation_series, "MOST_DECISIONS", 30)
    with pytest.raises(df.TooLarge, match="not over after 30"):
        df.simulate("aces", bots, seed=1, quiet_turns=0)


@pytest.mark.parametrize(
    "bad",
    [
        {"games": 0},
        {"games": 1.5},
        {"games": 10**12},
        {"bots": "ace"},
        {"bots": ("ace",)},
        {"bots": ("ace", "human")},
        {"seed": -1},
        {"executor": 4},
        {"swap_seats": "yes"},
        {"progress": 1},
        {"wait": False},
        {"track": 9},
        {"colour": "red"},
    ],
    ids=str,
)
def test_bad_input_is_refused(bad):
    with pytest.raises(df.BadOption):
        df.simulate("circuit", **bad)


def test_in_solitaire_no_bot_is_credited_with_the_decks_wins():
    run = df.simulate("squadron", games=2, seed=1, mode="solitaire", rounds=1)
    assert "Blue (the deck)" in repr(run) and results(run)["seat_1"] == ["the deck"] * 2
    with pytest.raises(df.DogfightError, match="the deck plays one side"):
        df.simulate("squadron", games=2, mode="solitaire", swap_seats=True)
    swapped = df.simulate("squadron", games=2, seed=1, rounds=1, swap_seats=True)
    with pytest.raises(df.DogfightError, match="the deck plays one side"):
        swapped.compare(mode="solitaire")


@pytest.mark.parametrize(("answer", "verb"), [(True, "fails"), (None, "passes")])
def test_a_split_with_an_empty_side_reports_no_difference(answer, verb):
    with pytest.raises(df.DogfightError, match=f"No game {verb} the test"):
        df.simulate("ww2", games=3, seed=1, points=1).split(lambda game: answer)


def test_a_wrong_keyword_is_answered_with_both_kinds_of_right_one():
    with pytest.raises(df.DogfightError, match=r"'n'\. simulate takes bots, games, .* points"):
        df.simulate("ww2", n=10)
    with pytest.raises(df.DogfightError, match=r"'games'\. compare takes bots, .* points"):
        df.simulate("ww2", games=1, seed=1).compare(games=10)
