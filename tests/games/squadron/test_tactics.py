"""The computer's play."""

from fractions import Fraction as F
from itertools import product

import pytest

import dogfight_nb as df
from dogfight_nb.games.squadron.bots import equilibrium, flying, tactics
from dogfight_nb.games.squadron.rules.experiments import gets_shot
from dogfight_nb.kit import Experiment
from tests.games.squadron.tables import run, table

HANDS = ["".join(suits) for suits in product("HDCS", repeat=2)]


def cards_of(style, game, seat=0):
    """The exact distribution of the hands that a style gives a side's planes."""

    def choose(chance):
        sky = game.state.copy()
        for plane in sky.sides[seat].planes:
            plane.cards = plane.hand = style.choose(sky, seat, chance).split()[-1]
            sky.sides[seat].waiting.pop(0)
        return tuple(plane.cards for plane in sky.sides[seat].planes)

    return Experiment(choose).exact()


@pytest.mark.parametrize(("order", "value"), [("any", F(1, 10)), ("fixed", F(1, 16))])
def test_one_against_one_the_ace_plays_the_equilibrium(order, value):
    tailed = cards_of(tactics.ace, table("H T", planes=1, card_order=order))
    tailing = cards_of(tactics.ace, table("H H", planes=1, card_order=order))
    for other in HANDS:
        assert tailed.probability(lambda mine, o=other: gets_shot(mine[0], (o,), order)) == value
        assert tailing.probability(lambda mine, o=other: gets_shot(o, mine, order)) == value


@pytest.mark.parametrize(("planes", "value"), [(2, F(3, 8)), (3, F(2, 3))])
def test_with_helpers_no_choice_of_suits_does_better_against_the_ace(planes, value):
    assert equilibrium.solve(2 * planes).value == value
    team = cards_of(tactics.ace, table("H H", planes=(planes, 1)))
    for flips in HANDS:
        assert team.probability(lambda mine, f=flips: gets_shot(f, mine)) == value


def test_against_a_helper_no_team_does_better_than_the_value():
    tailed = cards_of(tactics.ace, table("H T", planes=(1, 2)))
    teams = product(HANDS, repeat=2)
    assert max(tailed.probability(lambda m, t=t: gets_shot(m[0], t)) for t in teams) == F(3, 8)


def test_the_veteran_picks_what_the_odds_favour():
    tailed = cards_of(tactics.veteran, table("H T", planes=1))
    assert tailed.probability(lambda mine: mine[0][0] == mine[0][1]) == F(3, 4)
    teams = cards_of(tactics.veteran, table("H H", planes=(2, 1)))
    assert all(len({*"".join(team)}) == 4 for team in teams)


@pytest.mark.parametrize(("planes", "punished"), [(2, True), (1, False)])
def test_the_ace_punishes_a_habit_of_doubles_but_not_one_against_one(planes, punished):
    game = table("H H", planes=(planes, 1))
    for _ in range(2):
        assert flying.habit(game.log(0), 1) is None
        run(game, " ".join(["R", *(f"cards {n + 1} HH" for n in range(planes))]), "B cards 1 HH")
        run(game, *("B flip H", "R follow 1 H") * 2, "2H", "9H")
    assert flying.habit(game.log(0), 0) is None
    hands = [df.bot("ace", seed)(game.seat(0))[-2:] for seed in range(20)]
    assert all(hand[0] == hand[1] for hand in hands) == punished


def test_a_match_is_never_passed_up_and_helpers_are_spared():
    game = run(table("H H", planes=(2, 1)), "R cards 1 HD cards 2 HS", "B cards 1 HS flip H")
    assert flying.follow(game.state, 0) == "follow 1 H"
    assert flying.follow(run(game, "R follow 1 H", "B flip S").state, 0) == "follow 2 S"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "games", "least"), [({}, 200, 0.5), ({"mode": "campaign", "budget": 8}, 12, 0.8)]
)
def test_the_ace_beats_random(options, games, least):
    result = df.simulate("squadron", bots=("ace", "random"), games=games, seed=1, **options)
    assert result.wins[0] / sum(result.wins) > least


@pytest.mark.parametrize("level", ["rookie", "veteran", "ace"])
@pytest.mark.parametrize("options", [{}, {"planes": 0, "bombers": 1}, {"card_order": "fixed"}])
def test_two_bots_of_one_level_finish_their_battle(level, options):
    result = df.simulate("squadron", bots=(level, level), games=2, seed=1, **options)
    assert sum(result.wins) + result.draws == 2
