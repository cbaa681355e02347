"""The bit-set search for A5 against a plain one, square by square."""

import random

import pytest

from dogfight_nb.framework.registry import rules_named
from dogfight_nb.games.aces.rules.rules import steps_to
from dogfight_nb.games.aces.rules.state import AcesOptions, Plane, Sky


def plain_search(sky, start, distance):
    steps, frontier = {start: 0}, [start]
    for step in range(1, distance + 1):
        onward = (
            line[0] for at in frontier for line in sky.options.grid.ahead[at].values() if line
        )
        frontier = [near for near in onward if near not in steps and near not in sky.planes]
        frontier = list(dict.fromkeys(frontier))
        steps |= dict.fromkeys(frontier, step)
    return steps


@pytest.mark.parametrize("diagonals", [True, False])
@pytest.mark.parametrize(("width", "length"), [(3, 4), (6, 10), (20, 30)])
def test_reach_agrees_with_a_plain_search(width, length, diagonals):
    options, rng = AcesOptions(width, length, diagonals=diagonals), random.Random(1)
    for _ in range(60):
        taken = rng.sample(options.grid.squares, rng.randint(1, width * length // 2))
        dice = rng.randint(1, 6), rng.randint(1, 6)
        planes = dict.fromkeys(taken, Plane(0, 1, "N"))
        sky = Sky(options=options, planes=planes, step="fly", active=taken[0], dice=dice)
        expected = plain_search(sky, taken[0], sum(dice))
        assert steps_to(sky, taken[0]) == expected
        assert sorted(rules_named("aces").actions(sky, 0)) == sorted(f"to {s}" for s in expected)
