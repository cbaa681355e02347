"""The computer's play."""

from fractions import Fraction as F
from itertools import product

import pytest

import dogfight_nb as df
from dogfight_nb.games.squadron import flying, matching, tactics
from dogfight_nb.games.squadron.experiments import gets_shot
from tests.squadron.tables import run, table

HANDS = ["".join(suits) for suits in product("HDCS", repeat=2)]


def cards_of(style, game, seat=0):
    """The exact distribution of the hands that a style gives a side's planes."""

    def choose(chance):
        sky = game._run.state.copy()
        for plane in sky.sides[seat].planes:
            plane.cards = plane.hand = style.choose(sky, seat, chance).split()[-1]
            sky.sides[seat].waiting.pop(0)
        return tuple(plane.cards for plane in sky.sides[seat].planes)

    return df.experiment(choose).exact()


@pytest.mark.parametrize(("order", "value"), [("any", F(1, 10)), ("fixed", F(1, 16))])
def test_one_against_one_the_ace_plays_the_equilibrium(order, value):
    tailed = cards_of(tactics.ace, table("H T", planes=1, card_order=order))
    tailing = cards_of(tactics.ace, table("H H", planes=1, card_order=order))
    for other in HANDS:
        assert tailed.probability(lambda mine, o=other: gets_shot(mine[0], (o,), order)) == value
        assert tailing.probability(lambda mine, o=other: gets_shot(o, mine, order)) == value


@pytest.mark.parametrize(("planes", "value"), [(2, F(3, 8)), (3, F(2, 3))])
def test_with_helpers_no_choice_of_suits_does_better_against_the_ace(planes, value):
    assert matching.solve(2 * planes).value == value
    team = cards_of(tactics.ace, table("H H", planes=(planes, 1)))
    for flips in HANDS:
        assert team.probability(lambda mine, f=flips: gets_shot(f, mine)) == value


def test_against_a_helper_no_team_does_better_than_the_value():
    tailed = cards_of(tactics.ace, table("H T", planes=(1, 2)))
    teams = product(HANDS, repeat=2)
    assert max(tailed.probability(lambda m, t=t: gets_shot(m[0], t)) for t in teams) == F(3, 8)


def test_the_veteran_picks_what_the_odds_favour():
    assert {*cards_of(tactics.veteran, table("H T", planes=1))} == {(s * 2,) for s in "HDCS"}
    teams = cards_of(tactics.veteran, table("H H", planes=(2, 1)))
    assert all(len({*"".join(team)}) == 4 for team in teams)


def test_a_match_is_never_passed_up_and_helpers_are_spared():
    game = run(table("H H", planes=(2, 1)), "R cards 1 HD cards 2 HS", "B cards 1 HS flip H")
    assert flying.follow(game._run.state, 0) == "follow 1 H"
    assert flying.follow(run(game, "R follow 1 H", "B flip S")._run.state, 0) == "follow 2 S"


@pytest.mark.parametrize(
    ("options", "games", "least"), [({}, 200, 0.5), ({"mode": "campaign", "budget": 8}, 20, 0.8)]
)
def test_the_ace_beats_random(options, games, least):
    score = 0
    for seed in range(games):
        game, ace = df.new_game("squadron", seed=seed, **options), seed % 2
        while game.to_act:
            seat = game.to_act[0]
            game.play(seat, df.bot("ace" if seat == ace else "random", seed)(game.seat(seat)))
        score += {ace: 1, None: 0.5}.get(game.outcome.winner, 0)
    assert score / games >= least
