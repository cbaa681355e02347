"""The base of every game's position."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self, TypeAlias, TypeVar

from dogfight_nb.common.options import Options

from .copying import deep_copy

T = TypeVar("T")

OWN, HIDDEN = "own", "hidden"

# Marks for a position's secret fields. From them come a seat's view and its guesses.
Own: TypeAlias = Annotated[list[T], OWN]  # one value for each seat, which it alone sees
Hidden: TypeAlias = Annotated[T, HIDDEN]  # seen by nobody, as a face-down deck is


@dataclass(frozen=True)
class Rolled:
    """Marks a secret that came from dice, so that a guess rolls it again instead of dealing it."""

    sides: int = 6


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is a seat, or None for a draw."""

    winner: int | None
    reason: str


@dataclass(slots=True, kw_only=True)
class State:
    """A position, secrets included. Rules change it in place.

    It is copied, saved and checked by its fields' annotations. Give a field that is added later
    a default, and freeze any dataclass that copies may share.
    """

    options: Options = field(default_factory=Options)
    to_act: tuple[int, ...] = ()
    outcome: Outcome | None = None

    def copy(self) -> Self:
        """A position that shares nothing changeable with this one."""
        return deep_copy(self)

    def has_acted(self, seat: int) -> None:
        """Stop waiting for a seat. Where both choose at once, go on when `to_act` is empty."""
        self.to_act = (1 - seat,) if 1 - seat in self.to_act else ()

    def end(self, winner: int | None, reason: str) -> None:
        self.outcome, self.to_act = Outcome(winner, reason), ()


@dataclass(slots=True, kw_only=True)
class SimultaneousState(State):
    """A position in which both seats choose in secret, and then show their choices together."""

    sealed: Own[str | None] = field(default_factory=lambda: [None, None])

    def seal(self, seat: int, action: str) -> tuple[Any, Any] | None:
        """Keep a choice secret. Once both are in, gives them and waits for the next two."""
        self.sealed[seat] = action
        self.has_acted(seat)
        if self.to_act:
            return None
        (first, second), self.sealed, self.to_act = self.sealed, [None, None], (0, 1)
        return first, second
