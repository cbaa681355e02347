"""How the computer plays a game."""

from collections.abc import Callable
from dataclasses import dataclass

from dogfight_nb.engine.seat import Seat
from dogfight_nb.probability.chance import Chance

from .rollouts import ranked

Tactic = Callable[[Seat, Chance], str]


@dataclass(frozen=True)
class Rollouts:
    """The tactic that needs only the rules. It imagines about `steps` decisions before a move."""

    steps: int

    def __call__(self, me: Seat, rng: Chance) -> str:
        return ranked(me, rng, self.steps)[0].action


ROOKIE = Rollouts(600)
VETERAN = Rollouts(15_000)
ACE = Rollouts(80_000)


@dataclass(frozen=True)
class Tactics:
    """How each of the computer's levels plays a game.

    Each is a function `(me, rng)` that gives an action. `me` is a `Seat`, and `rng` is a `Chance`
    for its random choices. A level that you leave out plays each move out at random many times.

    Attributes:
        rookie: The weakest opponent but for "random".
        veteran: The middle one.
        ace: The strongest.

    Examples:
        >>> def first_action(me, rng):
        ...     return me.legal_actions[0]
        >>> kit.Tactics(rookie=first_action).of("rookie") is first_action
        True
    """

    rookie: Tactic = ROOKIE
    veteran: Tactic = VETERAN
    ace: Tactic = ACE

    def of(self, level: str) -> Tactic:
        """Give the function for a `level`, such as "ace"."""
        return {"rookie": self.rookie, "veteran": self.veteran, "ace": self.ace}[level]
