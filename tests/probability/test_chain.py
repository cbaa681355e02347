"""A loop as a Markov chain, against linear algebra."""

from fractions import Fraction as F

import numpy as np
import pytest

import dogfight_nb as df
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.chain import Chain
from dogfight_nb.probability.solving import LoopState


def walk(chance, wall=5):
    place, at = 2, chance.loop()
    while 0 < place < wall:
        at(place)
        place += (-1, -1, 0, 1, 1, 1)[chance.roll() - 1]
    return place // wall  # 1 is both a state and an outcome


WALK = df.experiment(walk)


def test_a_chain_holds_each_states_exact_steps():
    chain = WALK.chain()
    assert list(chain) == [1, 2, 3, 4] and chain.start == {2: 1}
    assert chain[2] == {1: F(1, 3), 2: F(1, 6), 3: F(1, 2)}
    assert repr(chain[1]) == "{1: 1/6, 2: 1/2, end: 0: 1/3}"
    assert chain.outcomes() == WALK.exact()
    duel = df.experiment("aces.duel", distance=7)
    assert duel.chain().outcomes() == duel.exact()


def test_steps_and_absorption_are_numpys():
    chain = WALK.chain()
    frame = chain.to_frame()
    assert list(frame.index) == list(frame.columns) == [1, 2, 3, 4, "end: 0", "end: 1"]
    assert set(frame.sum(axis=1)) == {1} and frame.loc[4, "end: 1"] == F(1, 2)
    matrix = frame.to_numpy(float)
    visits = np.linalg.inv(np.eye(4) - matrix[:4, :4])
    for row, state in enumerate(chain):
        assert chain.mean_steps(state) == pytest.approx(visits[row].sum())
        assert list(chain.outcomes(state).values()) == pytest.approx(visits[row] @ matrix[:4, 4:])
        later = np.linalg.matrix_power(matrix, 7)[row]
        assert list(chain.after(7, state).values()) == pytest.approx(later)


def test_two_loops_with_the_same_states_stay_apart():
    def twice(chance):
        return walk(chance, 3) + walk(chance, 4)

    both = df.experiment(twice)
    assert len(both.chain()) == 2 + 2 * 3 and both.chain().outcomes() == both.exact()


def test_a_chain_is_drawn_if_it_is_small_and_listed_if_not(tmp_path):
    assert "<img" in WALK.chain()._repr_html_()
    long = df.experiment(walk, wall=40).chain()
    assert "first of 39 states" in long._repr_html_()
    with pytest.raises(df.TooLarge, match="to_frame"):
        long.save(tmp_path / "long.svg")


def test_slips_are_told_what_would_work():
    with pytest.raises(df.DogfightError, match=r"chance\.loop"):
        df.experiment("aces.roll").chain()
    with pytest.raises(df.BadOption, match="Give 1, 2, 3 or 4"):
        WALK.chain().after(1, start=9)


def test_given_conditions_every_step():
    def walk_that_wins(chance):
        place, at = 1, chance.loop()
        while 0 < place < 4:
            at(place)
            place += 1 if chance.toss() else -1
        chance.given(place == 4)
        return place

    chain = df.experiment(walk_that_wins).chain()
    assert chain[1] == {2: 1} and chain[2] == {1: F(1, 4), 3: F(3, 4)}
    assert chain.mean_steps() == 5 and chain.outcomes() == {4: 1}


def chain_of(rows):
    states = [LoopState(number) for number in range(len(rows))]
    steps = {
        state: {to: ways for to, ways in zip(states, row, strict=True) if ways}
        for state, row in zip(states, rows, strict=True)
    }
    return Chain({None: {states[0]: 1}, **steps})


@pytest.mark.parametrize("seed", range(20))
def test_the_stationary_distribution_is_numpys_or_is_not_unique(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(1, 5, (6, 6)) * (rng.random((6, 6)) < 0.2)
    rows[range(6), rng.integers(0, 6, 6)] += 1
    values, vectors = np.linalg.eig((rows / rows.sum(axis=1, keepdims=True)).T)
    fixed = vectors[:, np.isclose(values, 1)].real
    chain = chain_of(rows.tolist())
    if fixed.shape[1] > 1:
        with pytest.raises(df.DogfightError, match="more than one"):
            chain.stationary()
    else:
        found = [chain.stationary().probability(state) for state in range(6)]
        assert found == pytest.approx(fixed[:, 0] / fixed.sum())


def test_a_loop_has_a_long_run_or_an_end():
    with pytest.raises(df.DogfightError, match="while True"):
        WALK.chain().stationary()
    with pytest.raises(df.DogfightError, match="stationary"):
        chain_of([[0, 1], [1, 0]]).mean_steps()


def test_a_chain_whose_fractions_grow_too_long_is_refused(monkeypatch):
    def ring(chance):
        square, at = 0, chance.loop()
        while True:
            at(square)
            square = (square + chance.roll()) % 20

    chain = df.experiment(ring).chain()
    assert sum(chain.after(1000).values()) == 1
    monkeypatch.setattr("dogfight_nb.probability.markov.Budget", lambda: Budget(1000))
    for ask in (chain.stationary, lambda: chain.after(1000)):
        with pytest.raises(df.TooLarge, match="fewer states"):
            ask()
