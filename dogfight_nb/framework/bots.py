"""Opponents. A bot is any function from a seat to an action."""

from collections.abc import Callable
from dataclasses import dataclass

from dogfight_nb.common.errors import BadOption, IllegalMove, listed, quoted
from dogfight_nb.engine.seat import Seat
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed, read_seed

from .random_bot import random_pick
from .registry import spec_of

Bot = Callable[[Seat], object]
"""A function that is given a `Seat`, and gives one of its legal actions."""

LEVELS = ("random", "rookie", "veteran", "ace")


@dataclass(frozen=True)
class Opponent:
    """One of the package's own bots. Call it with a `Seat`, and it gives an action."""

    level: str
    seed: int

    def __call__(self, me: Seat) -> str:
        if not isinstance(me, Seat):
            raise BadOption(f"A bot cannot play from {quoted(me)}. Give it game.seat(number).")
        legal = me.legal_actions
        if not legal:
            raise IllegalMove(f"Seat {me.number} owes no decision. Ask for a seat in to_act.")
        if len(legal) == 1:
            return legal[0]
        # Its random numbers follow from the number of the decision, so undo does not change them.
        if self.level == "random":
            return legal[random_pick(self.seed, me.number, me.decisions) % len(legal)]
        rng = Seeded(derive_seed("bot", self.seed, me.number, me.decisions))
        return spec_of(me.rules).tactics.of(self.level)(me, rng)


def bot(level: str, seed: int | None = None) -> Opponent:
    """Make a computer player for any game.

    Args:
        level: "random", "rookie", "veteran" or "ace".
        seed: Fixes its random choices. None gives new ones each time.

    Returns:
        A function that is given `game.seat(number)`, and gives an action.

    Examples:
        >>> game = df.new_game("circuit", seed=1)
        >>> veteran = df.bot("veteran", seed=1)
        >>> game.play(0, veteran(game.seat(0)))
        >>> game.to_act
        (1,)
    """
    if not isinstance(level, str) or level not in LEVELS:
        raise BadOption(f"There is no bot {quoted(level)}. Choose {listed(LEVELS)}.")
    return Opponent(level, read_seed(seed))
