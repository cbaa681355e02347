"""Random programs: an exact answer is right, or refused."""

import os
from collections import Counter
from contextlib import suppress
from math import sqrt

import pytest

import dogfight_nb as df
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.interpreter.pending import Unsupported
from dogfight_nb.probability.interpreter.search import find_steps
from dogfight_nb.probability.own import distribution_of
from dogfight_nb.probability.solving import weights_of
from tests.probability.brute_force import brute_force
from tests.probability.programs import compiled, program

# For a longer search: PROGRAMS=1000-9000 pytest tests/probability/test_random_programs.py
SEEDS = range(*map(int, os.environ.get("PROGRAMS", "0-120").split("-")))
TRIALS = 300
pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def agrees(law, found, unknown):
    """Whether each chance is within the bounds that brute force has reached."""
    kept = sum(found.values()) + unknown
    return all(
        found[each] / kept - law.tail <= law.get(each, 0) <= (found[each] + unknown) / kept
        for each in {*found, *law}
    )


def interpreted(rule):
    """Small questions would never reach the interpreter by themselves."""
    with suppress(df.TooLarge, Unsupported):
        steps = find_steps(rule, Budget(5_000_000), lambda spent: spent)
        return distribution_of(weights_of(steps, Budget(), forward=True))


def check(source):
    rule = compiled(source)
    try:
        found, unknown = brute_force(rule, 1500)
    except (ZeroDivisionError, TypeError, ValueError, NameError, SyntaxError):
        with pytest.raises(Exception):  # noqa: B017
            df.experiment(rule).exact()
        return "raises"
    if unknown > 0.5 or not found:
        return "unchecked"
    try:
        law = df.experiment(rule).exact()
    except df.DogfightError as error:
        assert unknown or ("at(x)" in source and "leaves something out" in str(error))
        return "refused"
    assert agrees(law, found, unknown) and law.tail <= 1e-12 and (unknown or not law.tail)
    if sum(found.values()) > 0.1:
        sample = df.experiment(rule).sample(TRIALS, seed=1)
        for each in {*sample, *law}:
            expected = TRIALS * float(law.get(each, 0))
            assert expected and abs(sample[each] - expected) <= 5 * sqrt(expected) + 3
    # Alike cards are a promise, which only exact() as a whole checks.
    if "pile" in source.partition("{0: 0, 1: 0}")[2] and "pile[0]" in source:
        return "answered"
    if not (law := interpreted(rule)):
        return "answered"
    assert agrees(law, found, unknown)
    return "interpreted too"


def test_exact_answers_agree_with_brute_force_and_with_samples():
    verdicts = Counter()
    for seed in SEEDS:
        try:
            verdicts[check(program(seed))] += 1
        except BaseException as error:
            error.add_note(f"Program {seed}:\n{program(seed)}")
            raise
    assert verdicts["interpreted too"] > 0.5 * len(SEEDS), verdicts
