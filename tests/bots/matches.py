"""Games for the tests of opponents and the coach."""

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.registry import rules_named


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
