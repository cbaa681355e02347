"""What a game provides to the engine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from dogfight_nb.common.errors import BadFile, IllegalMove, listed, quoted
from dogfight_nb.common.options import Options
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from .events import Line, Log

View = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is a seat, or None for a draw."""

    winner: int | None
    reason: str


@dataclass(slots=True, kw_only=True)
class State:
    """Base of each game's position, secrets included. Rules change it in place.

    Saved files hold its fields by name, read back by their type annotations. Give a field
    that is added later a default.
    """

    options: Any
    to_act: tuple[int, ...] = ()
    outcome: Outcome | None = None

    def copy(self) -> Self:
        """A position that shares nothing changeable with this one."""
        raise NotImplementedError

    def end(self, winner: int | None, reason: str) -> None:
        self.outcome, self.to_act = Outcome(winner, reason), ()


S = TypeVar("S", bound=State)


class Rules(ABC, Generic[S]):
    """Connects one game's rule functions to the engine. An action is its own notation."""

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[tuple[str, str]]
    options: ClassVar[type[Options]]
    state: ClassVar[type[State]]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = MappingProxyType({})
    has_secrets: ClassVar[bool] = False
    # Raise this when a correction changes how old moves play out. Older saved games
    # then open at the position that they reached.
    revision: ClassVar[int] = 1

    @abstractmethod
    def setup(self, options: Any) -> S:
        """The table before any die is rolled or card dealt."""

    @abstractmethod
    def begin(self, state: S, chance: Chance, log: Log) -> None:
        """Run chance up to the first decision."""

    @abstractmethod
    def actions(self, state: S, seat: int) -> Sequence[str]:
        """What a seat in `to_act` may do. Never empty, and never changed afterwards."""

    @abstractmethod
    def apply(self, state: S, seat: int, action: str, chance: Chance, log: Log) -> None:
        """Carry out a legal action, then run chance up to the next decision."""

    @abstractmethod
    def read(self, text: str) -> Sequence[str]:
        """The actions that some text spells, in standard notation. Raises MalformedMove.

        Reading several actions joined by spaces must give them back.
        """

    @abstractmethod
    def view(self, state: S, seat: int | None) -> View:
        """What a seat may know, ready for JSON. Also called whenever a rule logs a pause."""

    @abstractmethod
    def check(self, state: S) -> None:
        """Raise BadFile, through `require`, if play could not go on from this position."""

    def objection(self, state: S, seat: int, action: str) -> str | None:
        """Why an action that `actions` does not list is refused.

        A game with typed-in actions, too many to list, gives None for those that it accepts.
        """
        return f"{quoted(action)} is not allowed now."

    def stake(self, state: S, seat: int, action: str) -> Experiment | None:
        """What rides on a legal action, built only from what the seat knows."""
        return None

    def redeal(self, state: S, seat: int, chance: Chance) -> None:
        """Replace all that the seat cannot know with a guess that owes nothing to the truth."""

    def is_secret(self, action: str) -> bool:
        """Whether the other seat is kept from seeing which action this was."""
        return False

    def continues_turn(self, action: str) -> bool:
        """Whether this is a later step of a turn that the same seat has begun."""
        return False

    def stops_for(self, state: S, line: Line) -> bool:
        """Whether a board stops for a line with a pause. A crowded position may skip some."""
        return True

    def vet(self, state: S, seat: int, action: str) -> None:
        """Raise IllegalMove unless the seat may take the action now."""
        if state.outcome:
            raise IllegalMove(
                f"The game is over. {state.outcome.reason} Undo, or start a new game."
            )
        if seat not in state.to_act:
            waiting = listed((f"{self.sides[s]} (seat {s})" for s in state.to_act), "and")
            raise IllegalMove(f"It is not {self.sides[seat]}'s turn. Play for {waiting}.")
        legal = self.actions(state, seat)
        if action not in legal and (why := self.objection(state, seat, action)):
            raise IllegalMove(f"{why} You can play {listed(legal, most=8)}.")


def require(condition: object, complaint: str) -> None:
    """For `Rules.check`."""
    if not condition:
        raise BadFile(f"That position is impossible: {complaint}. Open an unedited saved game.")


class Paragraph(NamedTuple):
    """One numbered rule. `ruling` says what we settled where the original is unclear, and why."""

    number: str
    title: str
    text: str
    ruling: str = ""


class Rulebook(NamedTuple):
    tagline: str
    credit: str
    paragraphs: tuple[Paragraph, ...]
