"""Weighing the moves of any game by playing it out at random from guesses at the secrets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, log2
from random import Random

from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.rules import AnyRules, State
from dogfight_nb.engine.seat import Seat
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed

_LONGEST = 1000  # decisions; a longer rollout counts as a draw
_MOST_CANDIDATES = 64
_DISCOUNT = 0.99  # A result is worth this much less for each decision that it is away.


@dataclass
class ActionScore:
    """How one action has done in its rollouts."""

    action: str
    games: int = 0
    points: float = 0  # a draw counts half
    worth: float = 0  # like points, but it also prefers quick wins and slow losses

    @property
    def share(self) -> float:
        return self.points / self.games


def ranked(me: Seat, rng: Chance, steps: int) -> list[ActionScore]:
    """Rank the seat's actions, best first, by about `steps` imagined decisions.

    This is sequential halving. Each round drops the worse half, so that the effort goes to the
    close contest at the top.
    """
    untried = list(me.legal_actions)
    running = [ActionScore(rng.draw(untried)) for _ in range(min(len(untried), _MOST_CANDIDATES))]
    seeds = count(rng.roll(1000) * 1_000_000)
    dropped: list[ActionScore] = []
    rounds = max(1, ceil(log2(len(running))))
    for _ in range(rounds):
        _try_out(me, running, seeds, steps // rounds)
        running.sort(key=lambda candidate: -candidate.worth)
        half = ceil(len(running) / 2)
        dropped = running[half:] + dropped
        running = running[:half]
    return running + dropped


def _try_out(me: Seat, running: Sequence[ActionScore], seeds: Iterator[int], steps: int) -> None:
    """Play out each action on the same guesses and dice, so that luck affects them alike."""
    seat = me.number
    while steps > 0:
        seed = next(seeds)
        guess = me.guess(Seeded(derive_seed("guess", seed)))
        for candidate in running:
            state = guess.copy()
            length = _play_out(me.rules, state, seat, candidate.action, seed)
            winner = state.outcome.winner if state.outcome else None
            points = 0.5 if winner is None else float(winner == seat)
            candidate.games += 1
            candidate.points += points
            candidate.worth += (points - 0.5) * _DISCOUNT**length
            steps -= length + 10  # Setting up costs about as much as ten decisions.


def _play_out(rules: AnyRules, state: State, seat: int, action: str, seed: int) -> int:
    """Play the action, and then at random to the end. Give the number of decisions made."""
    chance = Seeded(seed)
    pick = Random(derive_seed("moves", seed)).random
    for length in range(1, _LONGEST):
        rules.apply(state, seat, action, chance, NO_LOG)
        if not state.to_act:
            return length
        seat = state.to_act[0]
        legal = rules.actions(state, seat)
        action = legal[int(pick() * len(legal))]
    return _LONGEST
