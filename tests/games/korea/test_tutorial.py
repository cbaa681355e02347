"""The worked examples show what their words say."""

from itertools import pairwise
from math import ceil

import pytest

from dogfight_nb.games.korea.rules.aircraft import STANDARD
from dogfight_nb.games.korea.rules.flying import route
from dogfight_nb.games.korea.rules.hexes import NORTH, STEPS
from dogfight_nb.games.korea.rules.house import BANDS
from dogfight_nb.games.korea.teaching.challenges import CHALLENGES

HAPPENS = {
    "moves": ["hex 2312, level 7", "slowly on to hex 3311", "back the other way"],
    "shot": ["3+3 with +4: damaged", "4+3 with +3: shot down"],
    "together": [
        "at Sokol, range 2, and rolls 6+6: shot down",
        "Falcon, range 2, and rolls 5+4: dam",
    ],
    "score": ["breaks off", "scores 3 for the United Nations and −2"],
    "run": ["4+3 with +1 to get home from there: passed", "scores −4 for the United Nations and 1"],
    "pilots": ["5+5+6: Ace", "Sabre #4 leads"],
    "aircraft": [],
    "jump": ["7 to 7: the Communist side", "United Nations side: the south edge, the bottom"],
    "stages": ["will enter at", "2+3 for 6 jets: one has engine trouble"],
    "raid": ["2+2 with +1 for 9 planes: two flights straggle"],
    "late": ["failed on doubles", "no higher than level 3", "already fallen"],
    "bombs": ["Bomber #5 fires at Sokol", "hit hard", "scores 16 for the United Nations and −2"],
    "experience": ["Falcon gains 3 experience: 13", "ace on paper", "Comet gains 1"],
    "survive": ["2+3 with +2 to survive, and gets back", "2+3 with +1 to survive, and is taken"],
    "roster": ["Grach joins", "Mission 1 is a fighter sweep"],
    "winner": ["United Nations side wins by −3 victory points to −4"],
}


@pytest.mark.parametrize("example", [c for c in CHALLENGES if c.steps], ids=lambda c: c.name)
def test_an_example_plays_out_as_told(example):
    game = example.new_game()
    start = len(game.log())
    for number in range(len(example.steps)):
        example.play_step(game, number)
    log = " ".join(event.text for event in game.log()[start:])
    assert [
        words for words in HAPPENS[example.name.removeprefix("korea.")] if words not in log
    ] == []


def test_every_type_and_band_is_taught():
    (example,) = [each for each in CHALLENGES if each.name == "korea.aircraft"]
    words = " ".join(step[-1] for step in example.steps)
    wanted = [*BANDS, *(f"{each.name} ({each.speed})" for each in STANDARD)]
    assert [each for each in wanted if each not in words] == []


@pytest.mark.parametrize("speed", range(2, 7))
@pytest.mark.parametrize(("turn", "shares"), [("right", [1 / 2]), ("hard-right", [1 / 3, 2 / 3])])
def test_planes_turn_where_the_tutorial_says(speed, turn, shares):
    steps = [b - a for a, b in pairwise(route(f"{turn} level", NORTH, speed).steps)]
    turns = [ceil(share * len(steps)) for share in shares]
    assert steps == [STEPS[sum(flown >= at for at in turns)] for flown in range(len(steps))]
