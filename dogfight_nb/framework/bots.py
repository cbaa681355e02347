"""Opponents. A bot is any function from a seat to an action."""

from collections.abc import Callable
from dataclasses import dataclass

from dogfight_nb.common.errors import BadOption, IllegalMove, listed, quoted
from dogfight_nb.engine.game import Seat
from dogfight_nb.probability.chance import Seeded, derive_seed, read_seed

from .random_bot import random_pick
from .registry import spec_of

Bot = Callable[[Seat], object]

LEVELS = ("random", "rookie", "veteran", "ace")


@dataclass(frozen=True)
class Opponent:
    """One of the package's own bots. Each game's `tactics` has a function for each level."""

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
        # Luck is tied to the number of the decision, so that undo does not change its mind.
        if self.level == "random":
            return legal[random_pick(self.seed, me.number, me.decisions) % len(legal)]
        luck = Seeded(derive_seed("bot", self.seed, me.number, me.decisions))
        return spec_of(me.rules).tactics.of(self.level)(me, luck)


def bot(level: str, seed: int | None = None) -> Opponent:
    """A computer player for any game. The same seed makes the same moves."""
    if not isinstance(level, str) or level not in LEVELS:
        raise BadOption(f"There is no bot {quoted(level)}. Choose {listed(LEVELS)}.")
    return Opponent(level, read_seed(seed))
