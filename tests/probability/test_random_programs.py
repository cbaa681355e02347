"""Random programs: an exact answer is right, or refused. CI runs this on several Pythons."""

import os
from collections import Counter
from math import sqrt

import pytest

import dogfight_nb as df
from dogfight_nb.probability import user_function
from dogfight_nb.probability.isolation import NotIsolated
from tests.probability.brute_force import brute_force
from tests.probability.programs import compiled, program

# For a longer search: PROGRAMS=1000-9000 pytest tests/probability/test_random_programs.py
SEEDS = range(*map(int, os.environ.get("PROGRAMS", "0-150").split("-")))
TRIALS = 100
OUTSIDE = "SCRATCH", "ARRAY", "Noted"
pytestmark = [pytest.mark.filterwarnings("ignore::SyntaxWarning"), pytest.mark.slow]


def agrees(law, found, unknown):
    """Whether each chance is within the bounds that brute force has reached."""
    kept = sum(found.values()) + unknown
    return all(
        found[each] / kept - law.tail <= law.get(each, 0) <= (found[each] + unknown) / kept
        for each in {*found, *law}
    )


def check(source):
    try:
        rule, spelt_out = compiled(source)
        found, unknown = brute_force(spelt_out, 2000)
    except (SyntaxError, ZeroDivisionError, TypeError, ValueError, NameError, RuntimeError):
        return "raises"
    if unknown > 0.5 or not found:
        return "unchecked"
    rule, _ = compiled(source)  # Brute force may have changed its globals.
    try:
        try:
            weights = user_function.UserFunction(rule).interpreted()
            law, method = user_function.distribution_of(weights), "interpreted"
        except user_function._Obstacle:
            law, method = df.experiment(rule).exact(), "replayed"
    except NotIsolated:
        assert any(name in source for name in OUTSIDE)
        return "refused"
    except df.TooLarge:
        return "refused"
    except (ZeroDivisionError, TypeError, ValueError):
        assert unknown
        return "refused"
    assert agrees(law, found, unknown) and law.tail <= 1e-12 and (unknown or not law.tail)
    if sum(found.values()) > 0.1:
        sample = df.experiment(rule).sample(TRIALS, seed=1)
        for each in {*sample, *law}:
            expected = TRIALS * float(law.get(each, 0))
            assert expected and abs(sample[each] - expected) <= 5 * sqrt(expected) + 3
    return method


def test_exact_answers_agree_with_brute_force_and_with_samples(monkeypatch):
    monkeypatch.setattr(user_function, "STEPS_TO_INTERPRET", 3_000_000)
    monkeypatch.setattr(user_function, "STEPS_TO_REPLAY", 3_000_000)
    verdicts = Counter()
    for seed in SEEDS:
        try:
            verdicts[check(program(seed))] += 1
        except BaseException as error:
            error.add_note(f"Program {seed}:\n{program(seed)}")
            raise
    assert verdicts["interpreted"] > 0.4 * len(SEEDS), verdicts
