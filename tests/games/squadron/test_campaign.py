"""S22 to S27."""

import pytest

import dogfight_nb as df
from dogfight_nb.games.squadron.rules.state import Report
from tests.games.squadron.tables import rebuilt, run, shot, side, table

HIT, MISS = ("9H", "2H"), ("2H", "9H")


def campaign(red="1 1", blue="1 1", **options):
    return run(table(mode="campaign", **options), f"R buy {red}", f"B buy {blue}")


def raid(game, red, blue):
    """One round between two bombers, which both survive. Red bombs first."""
    run(game, f"R send 0 1 name {red}", f"B send 0 1 name {blue}", "H", "H")
    return run(game, "R cards 1 HHH", "B cards 1 SSS flip S", "R follow 1 H")


def one_target_left(game, *seats, failures=0):
    def flatten(sky):
        for seat in seats:
            sky.sides[seat].targets = "J"
            done = [Report((0, 1), each, each, 0) for each in ("KKQQ", "QJJJ", "J")]
            sky.sides[1 - seat].sheet = (*done, *[Report((0, 1), "J", "", 0)] * failures)

    return rebuilt(game, flatten)


def test_s22_any_force_within_the_budget():
    game = table(mode="campaign")
    forces = {tuple(map(int, action.split()[1:])) for action in game.legal_actions(0)}
    assert forces == {(f, b) for f in range(26) for b in range(9) if 0 < f + 3 * b <= 25}
    assert side(game, 0)["targets"] == "KKQQQJJJJJ"


def test_s22_and_s23_choices_are_secret_until_both_are_made():
    game = run(table(mode="campaign"), "R buy 13 4")
    assert game.view(1)["sides"][0]["reserve"] is None and "13" not in str(game.log(1))
    run(game, "B buy 25 0", "R send 7 3 name KQ")
    seen = game.view(1)["sides"][0]
    assert (seen["reserve"], seen["sent"], seen["named"]) == ([13, 4], None, None)
    seen = run(game, "B send 1 0 name none").view(1)["sides"][0]
    assert (seen["reserve"], seen["sent"], seen["named"]) == ([6, 1], [7, 3], "KQ")


def test_s23_wave_size_and_target_lists():
    game = campaign("10 5", wave_size=2)
    assert len(game.legal_actions(0)) == 5
    lists = [action[5:] for action in run(game, "R send 1 1").legal_actions(0)]
    assert len(lists) == 30 and "KKQQ" in lists and "KKK" not in lists


def test_s24_only_named_targets_can_be_bombed_and_survivors_return():
    game = raid(campaign(wave_rounds=1), "QJ", "none")
    assert game.legal_actions(0) == ("bomb Q", "bomb J")
    run(game, "R bomb J", *HIT)
    assert (side(game, 0)["reserve"], side(game, 1)["targets"]) == ([1, 1], "KKQQQJJJJ")
    assert side(game, 0)["sheet"] == [{"sent": [0, 1], "named": "QJ", "destroyed": "J", "kills": 0}]


def test_s24_a_fighter_still_due_goes_home_though_its_wave_was_wiped_out():
    game = run(campaign("1 0", "1 0"), "R send 1 0 name none", "B send 1 0 name none", "H", "H")
    shot(game, "KH", "AS")
    assert not game.outcome and side(game, 1)["reserve"] == [1, 0]


def test_s25_all_ten_targets_win_the_war_and_no_penalty_counts():
    game = one_target_left(campaign(wave_rounds=1), 1, failures=4)
    assert side(game, 0)["score"] == 16 - 20
    run(raid(game, "J", "none"), "R bomb J", *HIT)
    assert (game.outcome.winner, game.log()[-1].rule, side(game, 0)["score"]) == (0, "S25", 17)


def test_s25_if_both_finish_in_one_wave_the_score_decides():
    game = one_target_left(one_target_left(campaign(wave_rounds=1), 1, failures=1), 0)
    run(raid(game, "J", "J"), "R bomb J", *HIT, "B bomb J", *HIT)
    assert (game.outcome.winner, game.log()[-1].rule) == (1, "S26")


@pytest.mark.parametrize(
    ("named", "cut", "winner"),
    [("none", HIT, 0), ("none", ("KH", "KS"), None), ("J", HIT, 1)],
    ids=["planes left", "draw", "score before planes"],
)
def test_s26_the_campaign_ends_when_a_side_has_no_planes(named, cut, winner):
    game = run(campaign("1 0", "1 0"), f"R send 1 0 name {named}", "B send 1 0 name none", "H", "H")
    assert shot(game, *cut).outcome.winner == winner


def test_s27_the_penalty_counts_once_for_each_failed_wave():
    game = campaign(wave_rounds=1, penalty=4)
    run(raid(game, "KKQQ", "none"), "R bomb K", *HIT)
    run(raid(game, "J", "none"), "R bomb J", *MISS)
    assert [side(game, seat)["score"] for seat in (0, 1)] == [3 - 4 - 4, 0]


def test_a_campaign_can_be_saved_and_resumed_in_each_phase(tmp_path):
    game = df.new_game("squadron", seed=2, mode="campaign", budget=14, wave_size=6, wave_rounds=2)
    player, verbs = df.bot("random", seed=3), set()
    while not game.outcome:
        seat = game.to_act[0]
        action = player(game.seat(seat))
        if (verb := action.split()[0]) not in verbs:
            verbs.add(verb)
            game.save(tmp_path / "war.json")
            before, game = game, df.load(tmp_path / "war.json")
            assert (game.view(seat), game.log(seat)) == (before.view(seat), before.log(seat))
        game.play(seat, action)
    assert verbs >= {"buy", "send", "name", "cards", "evade", "flip", "follow", "bomb"}
