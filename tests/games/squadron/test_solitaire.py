"""S19 to S21."""

import pytest

import dogfight_nb as df
from tests.games.squadron.tables import rebuilt, roles, run, side, table


def solitaire(results, **options):
    return table(results, mode="solitaire", **{"planes": 1} | options)


def blue_cards(game, viewer=0):
    return [plane["cards"] for plane in game.view(viewer)["sides"][1]["planes"]]


def test_s19_blue_is_dealt_face_down_and_free_planes_turn_up_after_the_choice():
    game = solitaire("H T")
    assert game.to_act == (0,)
    assert blue_cards(game, 0) == blue_cards(game, 1) == ["??", "??"]
    assert blue_cards(run(game, "R cards 1 HD", "2C", "3S")) == ["??", "CS"]


def test_s19_the_deck_is_shuffled_each_round():
    game = run(solitaire("H T"), "R cards 1 HD", "2C", "3S", "R flip H")
    assert len(game.pending.outcomes) == 50
    assert len(run(game, "4S", "R cards 1 HD").pending.outcomes) == 52


def test_s20_a_face_up_match_takes_over_before_a_face_down_card_is_risked():
    game = run(solitaire("H T"), "R cards 1 HD", "2S", "3H", "R flip H")
    assert roles(game, 1) == {1: ("free", None), 2: ("tailing", 1)}
    run(game, "R flip D")  # Blue 2 must go on with its spade. Blue 1's cards stay unseen.
    assert roles(game, 0) == {1: ("tailing", 2)}


def test_s20_blue_takes_its_tailed_planes_in_number_order_and_flips_the_next_card():
    game = run(solitaire("T H H", planes=(2, 2)), "R cards 1 HD cards 2 HD")
    assert "card 1 of Blue 1" in str(game.pending)
    assert "card 2 of Blue 1" in str(run(game, "5H", "R follow 1 H").pending)


def test_s20_blue_always_chases_a_bomber():
    assert roles(solitaire("H H", bombers=(1, 0)), 0)[2] == ("tailed", 2)


def test_s20_blue_bombs_the_most_valuable_target():
    game = solitaire("H", planes=(1, 0), bombers=(0, 1), targets="JKQ", rounds=1)
    run(game, "R cards 1 HH", "5S", "R follow 1 H", "9H", "2H")
    assert (side(game, 0)["targets"], game.outcome.winner) == ("QJ", 1)


@pytest.mark.parametrize(("planes", "blue"), [(1, 2), (4, 5), ((3, 2), 2), (20, 12)])
def test_s21_blue_has_one_more_up_to_twelve(planes, blue):
    assert len(roles(df.new_game("squadron", mode="solitaire", planes=planes), 1)) == blue


def test_s21_a_deck_that_runs_out_is_followed_by_a_fresh_one():
    def reinforce(sky):
        sky.sides[1].due = 26

    game = run(rebuilt(solitaire("H T", planes=(1, 1)), reinforce), "R cards 1 HH flip H", "2S")
    run(game, "R cards 1 HH")
    sizes = []
    while game.view()["phase"] == "cards":
        sizes.append(len(game.pending.outcomes))
        game.supply(game.pending.outcomes[0])
    # Blue 1 keeps two of the first deck's cards face down.
    assert sizes == [*range(52, 2, -1), 52, 51]
