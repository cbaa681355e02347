"""The words of these examples name their dice and results, so the board must really show them."""

import pytest

from dogfight_nb.framework.catalogue import challenge_named

TOLD = {
    "aces.start": "Red rolls 4 and 2: distance 6.",
    "aces.detour": "Blue keeps the plane on d4.",
    "aces.hit": "Red wins: Blue has no planes left.",
    "circuit.deal": "Richthofen draws 3♥.",
    "circuit.cuts": "Richthofen makes a tight turn through A, from 1 to 6.",
    "circuit.guns": "Richthofen hits Coppens at range 2, for 1 damage.",
    "circuit.crash": "Coppens wins: Richthofen had no higher card, and stalled.",
    "circuit.reshuffle": "Coppens makes a tight turn through A, from 1 to 5.",
    "ww2.grounded": "Black scores 2 points",
    "ww2.attackers": "Red's K♥ fighter is shot down.",
    "ww2.deck": "The discards are reshuffled.",
    "ww2.four_aces": "All four aces are seated",
    "ww2.deadlock": "No plane can be beaten",
}


@pytest.mark.parametrize(("name", "told"), TOLD.items(), ids=TOLD)
def test_an_example_plays_out_as_its_words_say(name, told):
    example = challenge_named(name)
    game = example.new_game()
    for step in range(len(example.steps)):
        example.play_step(game, step)
    assert game.chance_results[: len(example.dice)] == list(example.dice)
    assert any(told in event.text for event in game.log(0))
