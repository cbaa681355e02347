"""A game takes no notes until its log is first read, and nobody can tell."""

import random

import pytest

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN
from tests.playing import everything, step


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_log_first_read_late_is_the_log_that_was_kept_all_along(name):
    early, late = df.new_game(name, seed=1), df.new_game(name, seed=1)
    early.log()
    for game in (early, late):
        luck = random.Random(1)
        for _ in range(200):
            if not game.outcome:
                step(game, luck)
    assert everything(late.copy()) == everything(late) == everything(early)
