"""What a game provides to the engine."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import (
    Any,
    ClassVar,
    Generic,
    NamedTuple,
    TypeAlias,
    TypeVar,
    cast,
    get_args,
    get_type_hints,
)

from dogfight_nb.common.aliases import Json, JsonObject
from dogfight_nb.common.errors import BadFile, IllegalMove, listed, quoted
from dogfight_nb.common.options import Options
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeded import Seeded

from . import secrets, stakes
from .events import NO_LOG, Line, Log
from .notation import Notation
from .state import Outcome, State

__all__ = [
    "AnyRules",
    "GameAction",
    "GameState",
    "Outcome",
    "Paragraph",
    "Rulebook",
    "Rules",
    "State",
    "View",
    "require",
]

View = JsonObject
"""What one seat may know of a position, as JSON values."""

GameState: TypeAlias = Any
"""A game's own subclass of `State`, in code that serves every game."""

GameOptions: TypeAlias = Any
"""A game's own subclass of `Options`."""

GameAction: TypeAlias = Any
"""A string of whichever class a game's `actions` lists: a plain one, a `Card` or a `Move`."""

S = TypeVar("S", bound=State)


class Rules(ABC, Generic[S]):
    """The rules of a game for two seats. Only `actions` and `apply` must be written.

    Play, odds, undo, real dice and the opponents all run this one copy. So keep nothing on `self`,
    and take every die and card from `chance`. Throughout, `state` is the position, `seat` is 0 or
    1, and an action is a string: a plain one, a `Card` or a `Move`.

    Attributes:
        name: The name for `new_game`. By default it is the class's name in small letters.
        title: The name that people read. By default it is the class's name, parted into words.
        sides: The names of seats 0 and 1.
        state: The class of the position, which is taken from `Rules[...]`.
        options: The class of the options, which is taken from the position's `options` field.
        presets: Named sets of options, for the set-up screen.
        notation: The game's kinds of `Move`, if it has any.
        has_secrets: Whether there is a secret field or kind of move. This is worked out for you.
        keeps_own_log: Set this if the log is wholly in your words. Otherwise each move is told
            for you, and so is each die and card in a game with no secrets.
        revision: Raise this when a change makes old moves play out differently. Old saves then
            open at their last position, or whole if `migrated` rewrites their moves.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass
        ... class Pile(kit.State):
        ...     stones: int = 2
        >>> class Nim(kit.Rules[Pile]):
        ...     def actions(self, pile, seat):
        ...         return ["1", "2"][: pile.stones]
        ...
        ...     def apply(self, pile, seat, action, chance, log):
        ...         pile.stones -= int(action)
        ...         pile.to_act = (1 - seat,)
        ...         if pile.stones == 0:
        ...             pile.end(seat, "That was the last stone.")
        >>> game = df.Game.start(Nim())
        >>> game.play(0, "2")
        >>> game.outcome.winner
        0
    """

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[tuple[str, str]] = ("Red", "Blue")
    state: ClassVar[type[State]]
    options: ClassVar[type[Options]]
    presets: ClassVar[Mapping[str, Mapping[str, Json]]] = MappingProxyType({})
    notation: ClassVar[Notation | None] = None
    has_secrets: ClassVar[bool] = False
    keeps_own_log: ClassVar[bool] = False
    revision: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name = vars(cls).get("name", cls.__name__.lower())
        cls.title = vars(cls).get("title", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__))
        for base in vars(cls).get("__orig_bases__", ()):
            for kind in get_args(base):
                if isinstance(kind, type) and issubclass(kind, State):
                    cls.state = kind
                    cls.options = get_type_hints(kind)["options"]
                    cls.has_secrets |= bool(secrets.secret_fields(cast(type, kind)))
        if cls.notation and any(kind.secret for kind in cls.notation.kinds):
            cls.has_secrets = True

    # Playing

    def setup(self, options: GameOptions) -> S:
        """Lay out the table, before any die is rolled or card dealt.

        Args:
            options: The game's options, already checked.

        Returns:
            A new position. By default, each of its fields has its default value.
        """
        return cast(S, self.state(options=options))

    def begin(self, state: S, chance: Chance, log: Log) -> None:
        """Deal or roll up to the first decision, and set `to_act`. By default seat 0 starts.

        Args:
            state: The position from `setup`, to be changed in place.
            chance: The source of every die and card.
            log: Where to report what happens.
        """
        state.to_act = (0,)

    @abstractmethod
    def actions(self, state: S, seat: int) -> Sequence[str]:
        """List what a seat may do.

        Args:
            state: The position, which must not be changed.
            seat: A seat in `to_act`.

        Returns:
            A list or tuple of at least one action.
        """

    @abstractmethod
    def apply(self, state: S, seat: int, action: GameAction, chance: Chance, log: Log) -> None:
        """Carry out an action, run chance up to the next decision, and set `to_act`.

        Args:
            state: The position, to be changed in place.
            seat: The seat that acts. It acts again if `to_act` is left alone.
            action: One of `actions`.
            chance: The source of every die and card.
            log: Where to report what happens.
        """

    def stops_for(self, state: S, line: Line) -> bool:
        """Say whether a board stops for an event. A crowded position may skip some.

        Args:
            state: The position at the event.
            line: The kind of event, which has a `pause`.
        """
        return True

    # Reading and refusing moves

    def read(self, text: str) -> Sequence[str]:
        """Read what someone typed, or raise `MalformedMove`. The default uses `notation`.

        Args:
            text: One action, or several that are joined by spaces.

        Returns:
            The actions, spelt as `actions` spells them.
        """
        return self.notation.read(text) if self.notation else (" ".join(text.split()),)

    def objection(self, state: S, seat: int, action: GameAction) -> str | None:
        """Say why an action that `actions` does not list is refused.

        Args:
            state: The position.
            seat: The seat that tried it.
            action: What it tried.

        Returns:
            A sentence. A game with too many actions to list gives None for one that it accepts.
        """
        return f"{quoted(action)} is not allowed now."

    def validate(self, state: S, seat: int, action: str) -> None:
        """Raise `IllegalMove` unless an action may be taken. Override it for moves out of turn.

        Args:
            state: The position.
            seat: Either seat, whether or not it is in `to_act`.
            action: What it tries.
        """
        if state.outcome:
            raise IllegalMove(
                f"The game is over. {state.outcome.reason}", "Undo, or start a new game."
            )
        if seat not in state.to_act:
            names = (f"{self.sides[waiting]} (seat {waiting})" for waiting in state.to_act)
            side = self.sides[seat]
            owner = f"{side}'" if side.endswith("s") else f"{side}'s"
            raise IllegalMove(f"It is not {owner} turn.", f"Play for {listed(names, 'and')}.")
        legal = self.actions(state, seat)
        if action not in legal and (reason := self.objection(state, seat, action)):
            raise IllegalMove(reason, f"You can play {listed(legal, most=8)}.")

    def continues_turn(self, action: str) -> bool:
        """Say whether `action` is a later step of a turn. The default asks its kind of `Move`."""
        return bool(self.notation and self.notation.read(action)[0].continues_turn)

    # Secrets

    def is_secret(self, action: str) -> bool:
        """Say whether `action` is kept from the other seat. The default asks its kind of `Move`."""
        return bool(self.notation and self.notation.read(action)[0].secret)

    def view(self, state: S, seat: int | None) -> Mapping[str, Json]:
        """Give what a seat may know. This is also called in mid-rule, at each pause in the log.

        Args:
            state: The position, which must not be changed.
            seat: The viewer, or None for a spectator.

        Returns:
            JSON values. The default has every field, with "?" for each secret that is unseen.
        """
        return secrets.masked_view(state, seat)

    def redeal(self, state: S, seat: int, chance: Chance) -> None:
        """Replace all that a seat cannot know with a guess that owes nothing to the truth.

        The default shuffles the unseen items of each type together, and deals them back. Write
        your own if a seat can learn something about them as the game goes on.

        Args:
            state: A copy of the position, to be changed in place.
            seat: The seat that is guessing.
            chance: The source of the guess.
        """
        secrets.deal_again(state, seat, chance)

    def guess_sealed(self, state: S, seat: int, chance: Chance) -> None:
        """Guess the other seat's sealed choice, after `redeal`. `SimultaneousRules` does this.

        Args:
            state: The position from `redeal`, to be changed in place.
            seat: The seat that is guessing.
            chance: The source of the guess.
        """

    def unseal(self, state: S, seat: int) -> None:
        """Take back the choices that a seat has made in secret while both sides choose at once.

        This serves `imagine(sealed=False)`. `SimultaneousRules` provides it.

        Args:
            state: A guessed position, to be changed in place.
            seat: The seat that is to choose again. Put it back in `to_act`.
        """

    # Odds

    def at_stake(self, before: S, after: S, seat: int, action: GameAction) -> Hashable:
        """Name what came of an action. Write this, and every action has exact odds.

        Args:
            before: The position before the action.
            after: One position that it can lead to.
            seat: The seat that acted.
            action: What it did.

        Returns:
            A word or number, such as "bust", or None if nothing was at stake.
        """
        return None

    def stake(self, state: S, seat: int, action: GameAction) -> Experiment | None:
        """Give the experiment behind an action's odds. The default runs `apply` and `at_stake`.

        Args:
            state: The position. Use only what the seat knows of it.
            seat: The seat that may act.
            action: A legal action.

        Returns:
            The experiment, or None if nothing is at stake.
        """
        if not self._overrides("at_stake"):
            return None
        known = self.guess(state, seat, Seeded(0))
        assumption = "The dice and cards are fair."
        if self.has_secrets:
            assumption = "All that you cannot see is taken to be equally likely."
        trial = partial(self._trial, known, seat, action)
        question = f"What comes of playing {action}?"
        return stakes.stake_of(trial, f"{self.name}.stake", question, assumption)

    # Stored games

    def check(self, state: S) -> None:
        """Call `require` for each thing that must be true of a position that a file holds.

        Args:
            state: The position. Its fields' types have been checked already.
        """

    def migrated(self, action: str, revision: int) -> str:
        """Rewrite a move from an old saved game.

        Args:
            action: The move, as it was saved.
            revision: The `revision` of the rules that saved it.

        Returns:
            The move that does the same today.
        """
        return action

    def migrated_position(self, position: JsonObject) -> JsonObject:
        """Rearrange a stored position. Write this when you move or rename a position's field.

        Args:
            position: Its fields as JSON values, in today's layout or any earlier one.

        Returns:
            The fields in today's layout.
        """
        return position

    # The engine calls these. A game has no need to write them.

    def guess(self, state: S, seat: int, chance: Chance) -> S:
        """Copy `state`, with all that `seat` cannot know guessed afresh from `chance`."""
        guessed = state.copy()
        self.redeal(guessed, seat, chance)
        self.guess_sealed(guessed, seat, chance)
        return guessed

    def _overrides(self, method: str) -> bool:
        return getattr(type(self), method) is not getattr(Rules, method)

    def _trial(self, known: S, seat: int, action: GameAction, chance: Chance) -> Hashable:
        """Guess the secrets, play the action, and name what came of it."""
        before = known.copy()
        if self._overrides("redeal"):
            self.redeal(before, seat, chance)
            after = before.copy()
        else:  # The same guess as `redeal` makes, but each card is drawn only if it is looked at.
            after = known.copy()
            stakes.turn_face_down(before, after, seat, chance)
            chance = stakes.FaceDownDealer(chance)
        self._play_trial(before, after, seat, action, chance)
        return self.at_stake(before, after, seat, action)

    def _play_trial(
        self, before: S, after: S, seat: int, action: GameAction, chance: Chance
    ) -> None:
        self.apply(after, seat, action, chance, NO_LOG)


AnyRules: TypeAlias = Rules[GameState]
"""The rules of any game, whatever its position."""


def require(condition: object, complaint: str) -> None:
    """Refuse an impossible position with `BadFile`. Call this from `Rules.check`.

    Args:
        condition: What must be true.
        complaint: What is wrong if it is not, such as "a card is lost".
    """
    if not condition:
        raise BadFile(f"That position is impossible: {complaint}. Open an unedited saved game.")


class Paragraph(NamedTuple):
    """One numbered rule.

    Attributes:
        number: How the log cites it, such as "C5".
        title: A few words to head it.
        text: The rule.
        ruling: What was settled where the original game is unclear, and why.
    """

    number: str
    title: str
    text: str
    ruling: str = ""


class Rulebook(NamedTuple):
    """A game's rules in words.

    Attributes:
        tagline: A sentence or two for the menu.
        credit: Who designed the game.
        paragraphs: The numbered rules.
    """

    tagline: str
    credit: str = ""
    paragraphs: Sequence[Paragraph] = ()
