"""The ace of ACES and Circuit. benchmarks/strength.py measures it properly."""

import os
import subprocess
import sys
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.games.aces.rules.state import AcesOptions, Plane, Sky
from dogfight_nb.games.circuit.bots import evaluation
from dogfight_nb.games.circuit.bots.tactics import rehearse
from dogfight_nb.games.circuit.rules.state import FLYING_CARDS, CircuitOptions, Pilot, Race
from dogfight_nb.probability.cards import CARDS, cards
from tests.bots.matches import QUICK, at, finished, positions


def sky(red, blue, dice=(3, 4), **more):
    planes = {
        square: Plane(seat, number, facing)
        for seat, side in enumerate((red, blue))
        for number, (square, facing) in enumerate(side.items(), 1)
    }
    setting = {"options": AcesOptions(), "deploying": False, "step": "choose", "to_act": (0,)}
    return at("aces", Sky(planes=planes, dice=dice, **setting | more))


def take_turn(game, seed):
    actions = []
    while game.to_act == (0,):
        actions.append(df.bot("ace", seed)(game.seat(0)))
        game.play(0, actions[-1])
    return actions


@pytest.mark.parametrize("seed", range(3))
class TestAces:
    def test_takes_a_free_shot(self, seed):
        assert take_turn(sky({"c3": "N"}, {"c6": "E"}), seed) == ["shoot c3"]

    def test_leaves_the_line_of_fire(self, seed):
        game = sky({"c3": "S", "f1": "S"}, {"c5": "S"})
        assert take_turn(game, seed)[0] == "move c3"
        red = {plane["square"] for plane in game.view()["planes"] if plane["seat"] == 0}
        assert not red & {"c1", "c2", "c3", "c4"}

    def test_lets_the_clock_run_out_when_ahead(self, seed):
        game = sky({"c3": "N", "f1": "S"}, {"c5": "S"}, quiet=49)
        take_turn(game, seed)
        assert game.outcome.winner == 0

    def test_shoots_to_stop_the_clock_when_behind(self, seed):
        game = sky({"c3": "N"}, {"c5": "S", "a3": "E"}, quiet=49)
        assert take_turn(game, seed) == ["shoot c3"]


def race(hand, theirs):
    """Just after a reshuffle, so that each pilot knows the other's hand."""
    hands = cards(hand), cards(theirs)
    rest = [card for card in FLYING_CARDS if card not in hands[0] + hands[1]]
    return Race(
        options=CircuitOptions(hand=len(hands[0])),
        pilots=(Pilot(0), Pilot(4)),
        hands=list(hands),
        piles=[rest[::2], rest[1::2]],
        kept=[*map(tuple, hands)],
        to_act=(0, 1),
    )


def test_circuit_aims_at_the_hand_that_it_has_worked_out():
    # Coppens can only fly 4 spaces, from 4 to 0, so 7♥ lands right behind him.
    position = race("5H 7H", "4S 4H")
    assert df.bot("ace", 1)(at("circuit", position).seat(0)) == "7H"


def test_the_mix_for_matching_pennies_is_even():
    chances = {"heads": {"heads": 1, "tails": 0}, "tails": {"heads": 0, "tails": 1}}
    mix = rehearse(chances, [["heads", "tails"]]).mix
    assert 0.35 < mix["heads"] / mix.total() < 0.65


def test_the_circuit_ace_varies_its_card_in_one_position():
    games = list(positions("circuit", {}, seeds=1, each=8))
    choices = [{df.bot("ace", seed)(g.seat(g.to_act[0])) for seed in range(6)} for g in games]
    assert sum(len(chosen) > 1 for chosen in choices) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("remember", [False, True])
def test_the_circuit_coach_agrees_with_the_board_and_with_its_own_chart(remember):
    coach = spec_named("circuit").coach
    for game in positions("circuit", {"remember": remember}, seeds=3, each=6):
        me = game.seat(game.to_act[0])
        advice = coach.advise(me)
        hit = me.odds(advice.action).probability(lambda damage: damage.dealt > 0)
        assert (f"it hits with chance {hit} " if hit else "it cannot hit") in advice.why
        best = coach.worth(me, advice.action)
        assert best == max(coach.worth(me, card) for card in me.legal_actions)
        assert best == pytest.approx(abs(me.number - coach.win_chance(game.state)))


def test_circuit_counts_the_risk_of_a_stall():
    position = race("3S 2H", "8S 8C")
    pile = position.piles[0]
    too_slow = Fraction(sum(card.value <= 3 for card in pile), len(pile))
    assert evaluation.stall_chance(position, 0, CARDS["3S"]) == pytest.approx(float(too_slow))
    assert too_slow > 0
    assert evaluation.stall_chance(position, 0, CARDS["2H"]) == 0
    assert df.bot("ace", 1)(at("circuit", position).seat(0)) == "2H"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "against", "games", "wins"),
    [("circuit", "random", 10, 8), ("circuit", "veteran", 10, 6), ("aces", "rookie", 8, 7)],
)
def test_wins_most_games(name, against, games, wins):
    winners = [
        finished(name, ("ace", against)[:: -1 if seed % 2 else 1], seed).outcome.winner == seed % 2
        for seed in range(games)
    ]
    assert sum(winners) >= wins


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("aces", {"width": 3, "length": 4, "planes": 3, "quiet_turns": 10}),
        ("aces", {"diagonals": False, "hit_on": 6, "planes": 1, "quiet_turns": 0}),
        ("aces", {"width": 14, "length": 30, "planes": 8, "quiet_turns": 3}),
        ("circuit", {"hand": 2, "swap_piles": False}),
        ("circuit", {"hand": 10, "track": 12, "damage_limit": 20}),
    ],
)
def test_finishes_games_at_the_limits_of_the_options(name, options):
    assert finished(name, ("ace", "veteran"), 1, **options).outcome


def test_makes_the_same_moves_in_any_process():
    """A bot must not depend on the order of a set, which changes from one process to the next."""
    code = (
        "from tests.bots.matches import QUICK, finished\n"
        "for name in ('aces', 'circuit'):\n"
        "    print(finished(name, ('ace', 'ace'), 3, **QUICK[name]).moves)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        for seed in "12"
    )
    assert "face" in first
    assert first == second


def test_the_aces_coach_rates_its_own_turn_best_at_every_step():
    coach = spec_named("aces").coach
    for game in positions("aces", QUICK["aces"], seeds=4, each=5):
        me = game.seat(game.to_act[0])
        advice = coach.advise(me)
        best = coach.worth(me, advice.action)
        for step in (advice.action, *advice.then):
            assert coach.worth(me, step) == best
            assert max(coach.worth(me, action) for action in me.legal_actions) == best
            game.play(me.number, step)
