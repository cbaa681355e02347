"""Weighing the moves of any game by playing it out at random from guesses at the secrets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, log2
from random import Random
from typing import Any

from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.game import Seat
from dogfight_nb.engine.rules import Rules, State
from dogfight_nb.probability.chance import Chance, Seeded, derive_seed

_LONGEST = 1000  # decisions; a longer rollout counts as a draw
_MOST_CANDIDATES = 64
_HURRY = 0.99  # A result is worth this much less for each decision that it is away.


@dataclass
class Prospect:
    """How one action has done in its rollouts."""

    action: str
    games: int = 0
    points: float = 0  # a draw counts half
    worth: float = 0  # which also prefers quick wins and slow losses

    @property
    def share(self) -> float:
        return self.points / self.games


def ranked(me: Seat, luck: Chance, steps: int) -> list[Prospect]:
    """The seat's actions, best first, after about that many imagined decisions.

    Each round drops the worse half, so that the effort goes to the close contest at the top.
    """
    untried = list(me.legal_actions)
    running = [Prospect(luck.draw(untried)) for _ in range(min(len(untried), _MOST_CANDIDATES))]
    seeds = count(luck.roll(1000) * 1_000_000)
    dropped: list[Prospect] = []
    rounds = max(1, ceil(log2(len(running))))
    for _ in range(rounds):
        _try_out(me, running, seeds, steps // rounds)
        running.sort(key=lambda each: -each.worth)
        half = ceil(len(running) / 2)
        running, dropped = running[:half], running[half:] + dropped
    return running + dropped


def _try_out(me: Seat, running: Sequence[Prospect], seeds: Iterator[int], steps: int) -> None:
    """Every action meets the same guesses and the same luck, so that less is left to noise."""
    rules, seat = me.rules, me.number
    while steps > 0:
        seed = next(seeds)
        guess = me.guess(Seeded(derive_seed("guess", seed)))
        for each in running:
            state = guess.copy()
            length = _play_out(rules, state, seat, each.action, seed)
            winner = state.outcome.winner if state.outcome else None
            points = 0.5 if winner is None else float(winner == seat)
            each.games, each.points = each.games + 1, each.points + points
            each.worth += (points - 0.5) * _HURRY**length
            steps -= length + 10  # Setting up costs about as much as ten decisions.


def _play_out(rules: Rules[Any], state: State, seat: int, action: str, seed: int) -> int:
    """Gives the number of decisions that it took."""
    chance, pick = Seeded(seed), Random(derive_seed("moves", seed)).random
    for length in range(1, _LONGEST):
        rules.apply(state, seat, action, chance, NO_LOG)
        if not state.to_act:
            return length
        seat = state.to_act[0]
        legal = rules.actions(state, seat)
        action = legal[int(pick() * len(legal))]
    return _LONGEST
