"""Rules for games in which both seats choose at once."""

from abc import abstractmethod
from typing import TypeVar

from dogfight_nb.probability.chance import Chance

from .events import NO_LOG, Log
from .rules import GameAction, Rules
from .state import SimultaneousState

S = TypeVar("S", bound=SimultaneousState)

_OTHERS_CHOICE = "the other's choice"


class SimultaneousRules(Rules[S]):
    """Rules whose seats choose in secret and at once. Write `resolve` in place of `apply`.

    The first choice stays in the position's `sealed` until the second is in. Odds treat the other
    seat's choice as a random one.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass
        ... class Table(kit.SimultaneousState):
        ...     pass
        >>> class Pennies(kit.SimultaneousRules[Table]):
        ...     def actions(self, table, seat):
        ...         return ["heads", "tails"]
        ...
        ...     def resolve(self, table, choices, chance, log):
        ...         table.end(0 if choices[0] == choices[1] else 1, "Red wanted a match.")
        >>> game = df.Game.start(Pennies())
        >>> game.play(0, "heads")
        >>> game.view(1)["sealed"]
        ['?', None]
    """

    @abstractmethod
    def resolve(
        self, state: S, choices: tuple[GameAction, GameAction], chance: Chance, log: Log
    ) -> None:
        """Carry out both seats' actions. Both then choose again, unless this sets `to_act`.

        Args:
            state: The position, to be changed in place.
            choices: The actions of seats 0 and 1. A seat that was not in `to_act` has None.
            chance: The source of every die and card.
            log: Where to report what happens.
        """

    def begin(self, state: S, chance: Chance, log: Log) -> None:
        state.to_act = (0, 1)

    def apply(self, state: S, seat: int, action: GameAction, chance: Chance, log: Log) -> None:
        state.sealed[seat] = action
        state.has_acted(seat)
        if not state.to_act:
            first, second = state.sealed
            state.sealed = [None, None]
            state.to_act = (0, 1)
            self.resolve(state, (first, second), chance, log)

    def is_secret(self, action: str) -> bool:
        return True

    def guess_sealed(self, state: S, seat: int, chance: Chance) -> None:
        other = 1 - seat
        if state.sealed[other]:
            state.sealed[other] = chance.choose(self.actions(state, other), why=_OTHERS_CHOICE)

    def unseal(self, state: S, seat: int) -> None:
        if state.sealed[seat]:
            state.sealed[seat] = None
            state.to_act = (0, 1)

    def _play_trial(
        self, before: S, after: S, seat: int, action: GameAction, chance: Chance
    ) -> None:
        """Play the whole round, whether the other seat chooses before this one or after it."""
        self.guess_sealed(before, seat, chance)
        after.sealed = before.sealed[:]
        self.apply(after, seat, action, chance, NO_LOG)
        if after.sealed[seat]:
            reply = chance.choose(self.actions(after, 1 - seat), why=_OTHERS_CHOICE)
            self.apply(after, 1 - seat, reply, chance, NO_LOG)
