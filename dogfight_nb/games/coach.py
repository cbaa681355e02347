"""What a game provides for hints, and for judging a finished game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

from ..bots import bot
from ..engine.game import Seat
from ..engine.rules import Rules


class Advice(NamedTuple):
    action: str
    why: str  # one sentence, which names the move and gives the numbers
    reveal: tuple[str, ...] = ()  # the board's own commands that bring its control into view
    control: str = ""  # that control's `data-action`, if it is not the action itself
    then: tuple[str, ...] = ()  # later steps of the turn, which the sentence also covers


class Coach:
    """Gives hints. Like a bot, it is handed a seat, so it cannot see the other's secrets."""

    def advise(self, me: Seat) -> Advice:
        """The best move for a seat that owes a decision."""
        action = bot("ace", seed=0)(me)
        return Advice(action, f"The ace would play {action}.")


class Judge(Coach, ABC):
    """A coach that can also estimate the chance of winning. A draw counts half throughout."""

    luck = "the dice"  # what chance is made of, in this game

    @abstractmethod
    def chance(self, state: Any) -> float:
        """Seat 0's chance at the start of a chapter, between evenly matched players."""

    @abstractmethod
    def chapter(self, state: Any) -> str | None:
        """A word such as "Round" where the chart of the game starts a new step, or else None."""

    @abstractmethod
    def worth(self, me: Seat, action: str) -> float:
        """The seat's chance after a legal action, before any die or secret is known."""

    def describe(self, actions: Sequence[str]) -> str:
        """A turn in words, to follow "played"."""
        return " ".join(actions)


def coach_of(rules: Rules[Any]) -> Coach:
    """A game without a `coaching` module has the ace's moves as its hints."""
    if not find_spec("..coaching", type(rules).__module__):
        return Coach()
    coach: Coach = rules.part("coaching").COACH
    return coach
