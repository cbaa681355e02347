"""The base of every game's position, and the marks for its secret fields."""

from dataclasses import dataclass, field
from typing import Annotated, Self, TypeAlias, TypeVar

from dogfight_nb.common.options import Options

from .copying import deep_copy

T = TypeVar("T")

OWN = "own"
HIDDEN = "hidden"

Own: TypeAlias = Annotated[list[T], OWN]
"""Marks a field that is a list of two values, one for each seat, which that seat alone sees."""

Hidden: TypeAlias = Annotated[T, HIDDEN]
"""Marks a field that nobody sees, such as a face-down deck."""


@dataclass(frozen=True)
class Rolled:
    """Marks a secret that came from dice, so that a guess rolls it again instead of dealing it.

    Write it as `Annotated[kit.Own[list[int]], kit.Rolled(6)]`.

    Attributes:
        sides: How many sides each die has.
    """

    sides: int = 6


@dataclass(frozen=True)
class Outcome:
    """How a game ended.

    Attributes:
        winner: The seat that won, or None for a draw.
        reason: A sentence that says why.
    """

    winner: int | None
    reason: str


@dataclass(slots=True, kw_only=True)
class State:
    """A position, secrets included. Subclass it as a dataclass that holds all that changes.

    The rules change it in place. It is copied, saved and checked by its fields' annotations, so
    they must be true. Give a default to any field that you add later, and old saves still open.

    Attributes:
        options: The game's options. Declare this again, with your own subclass of `Options`.
        to_act: The seats that owe a decision.
        outcome: How the game ended, or None while it goes on.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass
        ... class Pile(kit.State):
        ...     stones: int = 7
        >>> pile = Pile()
        >>> pile.end(0, "Red takes the last stone.")
        >>> pile.outcome.winner, pile.to_act
        (0, ())
    """

    options: Options = field(default_factory=Options)
    to_act: tuple[int, ...] = ()
    outcome: Outcome | None = None

    def copy(self) -> Self:
        """Make a position that shares nothing changeable with this one."""
        return deep_copy(self)

    def has_acted(self, seat: int) -> None:
        """Stop waiting for a seat. Where both choose at once, go on when `to_act` is empty.

        Args:
            seat: The seat that has finished choosing.
        """
        other = 1 - seat
        self.to_act = (other,) if other in self.to_act else ()

    def end(self, winner: int | None, reason: str) -> None:
        """End the game. Call this last, since it empties `to_act`.

        Args:
            winner: The seat that won, or None for a draw.
            reason: A sentence that says why, for the players to read.
        """
        self.outcome = Outcome(winner, reason)
        self.to_act = ()


@dataclass(slots=True, kw_only=True)
class SimultaneousState(State):
    """The position of a game with `SimultaneousRules`.

    Attributes:
        sealed: Each seat's choice while it waits for the other's, or else None.
    """

    sealed: Own[str | None] = field(default_factory=lambda: [None, None])
