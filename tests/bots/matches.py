"""Games for the tests of opponents and the coach."""

import random

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import rules_named
from tests.playing import played


def at(name, position):
    return Game.at_position(rules_named(name), position, seed=0)


def play_out(game, players):
    """`players` are levels or functions."""
    bots = [df.bot(each, seed=5) if isinstance(each, str) else each for each in players]
    while not game.outcome:
        seat = game.to_act[0]
        game.play(seat, bots[seat](game.seat(seat)))
    return game


def finished(name, players, seed, **options):
    return play_out(df.new_game(name, seed=seed, **options), players)


def positions(name, options, seeds, each):
    """Unfinished games, spread from the first move to the last."""
    for seed in range(seeds):
        whole = played(name, seed, **options)
        length = len(whole.moves)
        for moves in sorted(random.Random(seed).sample(range(length), min(each, length))):
            yield whole.after(moves)


# Short games of each kind that has a debrief.
QUICK = {
    "aces": {"width": 4, "length": 6, "planes": 2, "quiet_turns": 10},
    "circuit": {"damage_limit": 3},
    "squadron": {"planes": (2, 3), "kills": 2},
    "ww2": {"points": 2},
}
