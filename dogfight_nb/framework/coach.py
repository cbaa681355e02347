"""What a game provides for hints, and for judging a finished game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import fsum
from typing import Any, NamedTuple

from dogfight_nb.drawing.odds import percent
from dogfight_nb.engine.events import Entry
from dogfight_nb.engine.game import Seat
from dogfight_nb.engine.rules import Outcome
from dogfight_nb.probability.chance import Seeded

from .rollouts import ranked
from .tactics import ACE


class Advice(NamedTuple):
    action: str
    why: str  # one sentence, which names the move and gives the numbers
    control: str = ""  # the `data-action` that plays it, if that is not the action itself
    then: tuple[str, ...] = ()  # later steps of the turn, which the sentence also covers


class PlayedMove(NamedTuple):
    """One action of a finished game, with all that chance did before the next."""

    seat: int
    action: str
    before: Any
    after: Any
    events: Sequence[Entry]


class Possibility(NamedTuple):
    """One way that a roll or draw could have gone."""

    words: str
    chance: Fraction
    then: float  # seat 0's chance of winning after it


def mean_win_chance(ways: Iterable[Possibility]) -> float:
    return fsum(way.chance * way.then for way in ways)


class Luck(NamedTuple):
    """A roll or draw: seat 0's chance after it, and the mean of that over all that could come up.

    So `got - mean` averages exactly nothing, whoever plays and however rough the estimate.
    """

    what: str
    got: float
    mean: float
    ways: Sequence[Possibility] = ()  # where they are few enough to work the mean out by hand
    opens_next: bool = False  # whether it belongs to the chapter that comes next

    @classmethod
    def among(cls, what: str, got: float, ways: Sequence[Possibility]) -> "Luck":
        return cls(what, got, mean_win_chance(ways), ways)


class Coach:
    """Gives hints. Like a bot, it is handed a seat, so it cannot see the other's secrets."""

    def advise(self, me: Seat) -> Advice:
        """The best move for a seat that owes a decision."""
        if len(me.legal_actions) == 1:
            return Advice(me.legal_actions[0], f"Play {me.legal_actions[0]}: there is no other.")
        best, second, *_ = ranked(me, Seeded(me.decisions), ACE.steps)
        return Advice(
            best.action,
            f"Try {best.action}. In {best.games:,} games played on from here at random, it won "
            f"{roughly(best.share)}, against {roughly(second.share)} for {second.action}."
            + (" It wins sooner, or loses later." if best.share <= second.share else ""),
        )


class Judge(Coach, ABC):
    """A coach that can also estimate the chance of winning. A draw counts half throughout."""

    about_luck = "Luck is the dice."  # what the debrief says that it is made of, in this game
    opens = ""  # the kind of event that tells of the roll or draw which opens a chapter
    lasting = 1.0  # the share of a gap in `worth` that shows in the result
    guesses = ""  # what the sides choose in secret, if that is what decides a round

    @abstractmethod
    def chance(self, state: Any) -> float:
        """Seat 0's chance at the start of a chapter, between evenly matched players."""

    @abstractmethod
    def chapter(self, state: Any) -> str | None:
        """A word such as "Round" where the chart of the game starts a new step, or else None."""

    @abstractmethod
    def worth(self, me: Seat, action: str) -> float:
        """The seat's chance after a legal action, before any die or secret is known."""

    @abstractmethod
    def luck(self, played: PlayedMove) -> Iterable[Luck]:
        """What each roll or draw after one action did for seat 0."""

    def instead(self, me: Seat, action: str, advice: Advice) -> str:
        """Why the hint was better than the action played. The debrief gives the chances."""
        return advice.why

    def describe(self, actions: Sequence[str]) -> str:
        """A turn in words, to follow "played"."""
        return " ".join(actions)


def roughly(chance: float) -> str:
    """An estimate in words: "about 70%", or "over 99%"."""
    shown = percent(chance)
    return {"<": f"under {shown[1:]}", ">": f"over {shown[1:]}"}.get(shown[0], f"about {shown}")


def result_of(outcome: Outcome) -> float:
    """Seat 0's share of a finished game."""
    return 0.5 if outcome.winner is None else 1.0 - outcome.winner
