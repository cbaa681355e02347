"""Exact answers, worked out apart from this package."""

from fractions import Fraction

import pytest

import dogfight_nb as df

CASES = [
    (
        "guest_pilot",
        {"nation": "un"},
        {"Ace": "1/36", "Green": "13/54", "Skilled": "149/216", "Veteran": "1/24"},
    ),
    (
        "guest_pilot",
        {"nation": "un", "ace_taken": True},
        {"Green": "5/18", "Skilled": "25/36", "Veteran": "1/36"},
    ),
    ("guest_pilot", {"nation": "chinese"}, {"Green": "5/8", "Skilled": "3/8"}),
    ("unreliable", {"planes": 4}, {"abort": "1/12", "all fly": "11/12"}),
    ("unreliable", {"planes": 6}, {"abort": "5/18", "all fly": "13/18"}),
    ("straggle", {"bombers": 9, "bonus": 1}, {0: "5/12", 1: "1/2", 2: "1/12"}),
    ("straggle", {"bombers": 3, "bonus": 0}, {0: "35/36", 1: "1/36"}),
    ("initiative", {"un": 1, "communist": 1}, {"communist": "7/12", "un": "5/12"}),
    ("initiative", {"un": 3, "communist": 2}, {"communist": "287/1296", "un": "1009/1296"}),
    ("jets_flying", {"planes": 6}, {5: "5/18", 6: "13/18"}),
    ("tardy", {"flights": 2, "bonus": 1}, {"tardy": "25/324", "in time": "299/324"}),
    ("bombing", {"bonus": 0}, {"hit hard": "1/12", "hit": "1/2", "missed": "5/12"}),
    ("survival", {"bonus": 0}, {"returned": "7/12", "POW": "5/36", "MIA": "1/9", "KIA": "1/6"}),
    ("shot", {"bonus": 0}, {"destroyed": "1/36", "damaged": "1/4", "miss": "13/18"}),
]


@pytest.mark.parametrize(("name", "params", "expected"), CASES)
def test_exact_figures(name, params, expected):
    exact = df.experiment(f"korea.{name}", **params).exact()
    assert dict(exact) == {outcome: Fraction(chance) for outcome, chance in expected.items()}


def test_a_condition_cannot_be_reversed():
    joint = df.experiment("korea.doubles_and_skill").exact()
    both = joint["doubles", "Ace"]
    assert both / joint.probability(lambda each: each[0] == "doubles") == Fraction(1, 6)
    assert both / joint.probability(lambda each: each[1] == "Ace") == 1
