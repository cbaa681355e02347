"""What a game provides to the engine."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_args, get_type_hints

from dogfight_nb.common.errors import BadFile, IllegalMove, listed, quoted
from dogfight_nb.common.options import Options
from dogfight_nb.probability.chance import Chance, Seeded
from dogfight_nb.probability.experiment import Experiment

from . import secrets, stakes
from .events import NO_LOG, Line, Log
from .notation import Notation
from .state import Outcome, SimultaneousState, State

__all__ = ["Outcome", "Paragraph", "Rulebook", "Rules", "State", "View", "require"]

View = dict[str, Any]
S = TypeVar("S", bound=State)
Sealing = TypeVar("Sealing", bound=SimultaneousState)


class Rules(ABC, Generic[S]):
    """A game for two seats. Only `actions` and `apply` must be written.

    An action is text, and is its own notation: a plain string, a `Card` or a `Move`.
    """

    name: ClassVar[str]  # by default the class's name, in small letters
    title: ClassVar[str]
    sides: ClassVar[tuple[str, str]] = ("Red", "Blue")
    state: ClassVar[type[State]]  # from `Rules[...]`
    options: ClassVar[type[Options]]  # from the state's field of that name
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = MappingProxyType({})
    notation: ClassVar[Notation | None] = None
    has_secrets: ClassVar[bool] = False  # true by itself where the state has marked secrets
    keeps_own_log: ClassVar[bool] = False  # Otherwise each move, roll and card is told for it.
    # Raise this when a correction changes how old moves play out. Older saved games
    # then open at the position that they reached, unless their moves are `migrated`.
    revision: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name = vars(cls).get("name", cls.__name__.lower())
        cls.title = vars(cls).get("title", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__))
        for base in vars(cls).get("__orig_bases__", ()):
            for kind in get_args(base):
                if isinstance(kind, type) and issubclass(kind, State):
                    cls.state, cls.options = kind, get_type_hints(kind)["options"]
                    cls.has_secrets |= bool(secrets.marked_secrets(kind))

    def setup(self, options: Any) -> S:
        """The table before any die is rolled or card dealt. By default, the state's defaults."""
        state: Any = self.state(options=options)
        return state  # type: ignore[no-any-return]

    def begin(self, state: S, chance: Chance, log: Log) -> None:
        """Run chance up to the first decision, and set `to_act`."""
        state.to_act = (0, 1) if isinstance(state, SimultaneousState) else (0,)

    @abstractmethod
    def actions(self, state: S, seat: int) -> Sequence[str]:
        """What a seat in `to_act` may do. Never empty, and never changed afterwards."""

    @abstractmethod
    def apply(self, state: S, seat: int, action: Any, chance: Chance, log: Log) -> None:
        """Carry out one of `actions`, run chance up to the next decision, and set `to_act`."""

    def read(self, text: str) -> Sequence[str]:
        """The actions that some text spells, in standard notation. Raises MalformedMove.

        Reading several actions joined by spaces must give them back.
        """
        return self.notation.read(text) if self.notation else (" ".join(text.split()),)

    def migrated(self, action: str, revision: int) -> str:
        """The action that does today what this one did under an earlier `revision`."""
        return action

    def view(self, state: S, seat: int | None) -> Mapping[str, Any]:
        """What a seat may know, ready for JSON. Also called whenever a rule logs a pause."""
        return secrets.seen_by(state, seat)

    def check(self, state: S) -> None:
        """Raise BadFile, through `require`, if play could not go on from this position.

        The fields' types are checked already.
        """

    def objection(self, state: S, seat: int, action: Any) -> str | None:
        """Why an action that `actions` does not list is refused.

        A game with typed-in actions, too many to list, gives None for those that it accepts.
        """
        return f"{quoted(action)} is not allowed now."

    def at_stake(self, before: S, after: S, seat: int, action: Any) -> Hashable:
        """What came of an action, such as "bust". Naming it gives the action exact odds."""
        return None

    def stake(self, state: S, seat: int, action: Any) -> Experiment | None:
        """What rides on a legal action, built only from what the seat knows."""
        if type(self).at_stake is Rules.at_stake:
            return None
        known = state.copy()
        self.redeal(known, seat, Seeded(0))
        unknown = "All that you cannot see is taken to be equally likely."
        return stakes.stake_of(
            partial(self._trial, known, seat, action),
            f"{self.name}.stake",
            f"What comes of playing {action}?",
            unknown if self.has_secrets else "The dice and cards are fair.",
        )

    def _trial(self, known: S, seat: int, action: Any, chance: Chance) -> Hashable:
        before = known.copy()
        if type(self).redeal is Rules.redeal:
            after = known.copy()
            stakes.turn_face_down((before, after), seat, chance)
            if isinstance(before, SimultaneousState) and isinstance(after, SimultaneousState):
                self._guess_sealed(before, seat, chance)
                after.sealed = before.sealed[:]
            chance = stakes.Dealer(chance) if self.has_secrets else chance
        else:
            self.redeal(before, seat, chance)
            after = before.copy()
        self.apply(after, seat, action, chance, NO_LOG)
        if isinstance(after, SimultaneousState) and after.sealed[seat]:
            reply = chance.choose(self.actions(after, 1 - seat), why="the other's choice")
            self.apply(after, 1 - seat, reply, chance, NO_LOG)
        return self.at_stake(before, after, seat, action)

    def redeal(self, state: S, seat: int, chance: Chance) -> None:
        """Replace all that the seat cannot know with a guess that owes nothing to the truth."""
        secrets.deal_again(state, seat, chance)
        self._guess_sealed(state, seat, chance)

    def _guess_sealed(self, state: S, seat: int, chance: Chance) -> None:
        if isinstance(state, SimultaneousState) and state.sealed[1 - seat]:
            choices = self.actions(state, 1 - seat)
            state.sealed[1 - seat] = chance.choose(choices, why="the other's choice")

    def is_secret(self, action: str) -> bool:
        """Whether the other seat is kept from seeing which action this was."""
        if issubclass(self.state, SimultaneousState):
            return True
        return bool(self.notation and self.notation.read(action)[0].secret)

    def continues_turn(self, action: str) -> bool:
        """Whether this is a later step of a turn that the same seat has begun."""
        return bool(self.notation and self.notation.read(action)[0].continues_turn)

    def stops_for(self, state: S, line: Line) -> bool:
        """Whether a board stops for a line with a pause. A crowded position may skip some."""
        return True

    def vet(self, state: S, seat: int, action: str) -> None:
        """Raise IllegalMove unless the seat may take the action now."""
        if state.outcome:
            raise IllegalMove(
                f"The game is over. {state.outcome.reason}", "Undo, or start a new game."
            )
        if seat not in state.to_act:
            waiting = listed((f"{self.sides[s]} (seat {s})" for s in state.to_act), "and")
            raise IllegalMove(f"It is not {self.sides[seat]}'s turn.", f"Play for {waiting}.")
        legal = self.actions(state, seat)
        if action not in legal and (why := self.objection(state, seat, action)):
            raise IllegalMove(why, f"You can play {listed(legal, most=8)}.")


class SimultaneousRules(Rules[Sealing]):
    """A game whose seats choose in secret and at once. Write `resolve` in place of `apply`."""

    def apply(self, state: Sealing, seat: int, action: Any, chance: Chance, log: Log) -> None:
        if choices := state.seal(seat, action):
            self.resolve(state, choices, chance, log)

    @abstractmethod
    def resolve(self, state: Sealing, choices: tuple[Any, Any], chance: Chance, log: Log) -> None:
        """Carry out both seats' actions. Both then choose again, unless this sets `to_act`.

        Where only one seat was to act, the other's choice is None.
        """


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
    credit: str = ""
    paragraphs: Sequence[Paragraph] = ()
