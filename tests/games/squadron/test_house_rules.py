"""The board's odds follow the house rules of every preset.

An experiment sets up a position of its own, so it knows only the options that it is passed.
"""

import pytest

import dogfight_nb as df
from dogfight_nb.games.squadron.rules import cutting, experiments
from dogfight_nb.games.squadron.rules.game import RULES
from dogfight_nb.games.squadron.rules.moves import Bomb
from dogfight_nb.kit import NO_LOG, Experiment

ADVICE = "Pass the option to the experiment in rules/stakes.py: see docs/guides/house-rules.md."
every_preset = pytest.mark.parametrize("options", RULES.presets.values(), ids=RULES.presets)


def before_a_shot(options):
    """Give a position in which a match would bring a shot, and the odds shown for that match."""
    for seed in range(50):
        game = df.new_game("squadron", seed=seed, **options)
        rookie = df.bot("rookie", seed)
        while not game.outcome:
            me = game.seat(game.to_act[0])
            action = rookie(me)
            if action.startswith("follow") and me.stake(action).name == experiments.CUT.name:
                return game.state, me.odds(action)
            game.play(me.number, action)
    raise AssertionError("Nobody got a shot.")


@every_preset
def test_a_shot_has_the_odds_of_the_game_being_played(options):
    position, shown = before_a_shot(options)

    def shoot(chance):
        sky = position.copy()
        return cutting.shoot(sky, sky.chase, chance, NO_LOG)

    assert shown == Experiment(shoot).exact(), ADVICE


@every_preset
def test_a_bomb_has_the_odds_of_the_game_being_played(options):
    position = df.new_game("squadron", seed=0, **options).state
    played = Experiment(lambda chance: cutting.bomb(position.copy(), 0, "K", chance, NO_LOG))
    shown = RULES.stake(position, 0, Bomb("K")).exact()
    assert shown[experiments.DESTROYED] == played.exact()[True], ADVICE
