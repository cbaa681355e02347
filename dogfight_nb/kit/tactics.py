"""How the computer plays a game."""

from collections.abc import Callable
from dataclasses import dataclass

from dogfight_nb.engine.game import Seat
from dogfight_nb.probability.chance import Chance

Tactic = Callable[[Seat, Chance], str]


def best_by_rollouts(me: Seat, luck: Chance) -> str:
    return luck.choose(me.legal_actions)


@dataclass(frozen=True)
class Tactics:
    """A function `(me, luck)` for each opponent but `random`."""

    rookie: Tactic = best_by_rollouts
    veteran: Tactic = best_by_rollouts
    ace: Tactic = best_by_rollouts

    def of(self, level: str) -> Tactic:
        return {"rookie": self.rookie, "veteran": self.veteran, "ace": self.ace}[level]
