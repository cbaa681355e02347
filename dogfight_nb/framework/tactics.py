"""How the computer plays a game."""

from collections.abc import Callable
from dataclasses import dataclass

from dogfight_nb.engine.game import Seat
from dogfight_nb.probability.chance import Chance

from .rollouts import ranked

Tactic = Callable[[Seat, Chance], str]


@dataclass(frozen=True)
class Rollouts:
    """The tactic that needs only the rules. It imagines about `steps` decisions before a move."""

    steps: int

    def __call__(self, me: Seat, luck: Chance) -> str:
        return ranked(me, luck, self.steps)[0].action


ROOKIE, VETERAN, ACE = Rollouts(600), Rollouts(15_000), Rollouts(80_000)


@dataclass(frozen=True)
class Tactics:
    """A function `(me, luck)` for each opponent but `random`."""

    rookie: Tactic = ROOKIE
    veteran: Tactic = VETERAN
    ace: Tactic = ACE

    def of(self, level: str) -> Tactic:
        return {"rookie": self.rookie, "veteran": self.veteran, "ace": self.ace}[level]
