"""What a game provides for hints, and for the debrief of a finished game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import fsum
from statistics import fmean
from typing import NamedTuple

from dogfight_nb.common.errors import TooLarge
from dogfight_nb.drawing.odds import percent
from dogfight_nb.engine.events import NO_LOG, Entry
from dogfight_nb.engine.rules import AnyRules, GameState, Outcome, State
from dogfight_nb.engine.seat import Seat
from dogfight_nb.engine.state import SimultaneousState
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeded import Seeded

from .rollouts import ranked
from .tactics import ACE

_GUESSES = 6  # ways in which the secrets are dealt when a judge rates a move
_MOST_STEPS = 200_000  # for one exact mean; a debrief needs several for each move
_TRIALS = 200  # in place of an exact mean that would take more


class Advice(NamedTuple):
    """A hint.

    Attributes:
        action: The move to play.
        why: One sentence, which names the move and gives the numbers.
        control: The `data-action` that plays it, if that is not the action itself.
        then: Later steps of the turn, which the sentence also covers.
    """

    action: str
    why: str
    control: str = ""
    then: tuple[str, ...] = ()


class PlayedMove(NamedTuple):
    """One action of a finished game, with all that chance did before the next.

    Attributes:
        seat: The seat that acted.
        action: What it did.
        before: The whole position before, secrets included.
        after: The whole position at the next decision.
        events: The `Line` and the facts of each event in between.
        rules: The game's rules.
    """

    seat: int
    action: str
    before: GameState
    after: GameState
    events: Sequence[Entry]
    rules: AnyRules


class Possibility(NamedTuple):
    """One way that a roll or draw could have gone.

    Attributes:
        words: What would have happened, such as "a hit".
        chance: Its probability.
        then: Seat 0's chance of winning after it.
    """

    words: str
    chance: Fraction
    then: float


def mean_win_chance(ways: Iterable[Possibility]) -> float:
    """Give seat 0's chance of winning before a roll or draw, from all the `ways` it can go."""
    return fsum(way.chance * way.then for way in ways)


class Luck(NamedTuple):
    """What one roll or draw did for seat 0, which is `got - mean`.

    That difference averages exactly 0, whoever plays and however rough the estimates are.

    Attributes:
        what: The roll or draw in words, such as "the cards drawn".
        got: Seat 0's chance of winning after it.
        mean: The mean of that chance, over all that could have come up.
        ways: All that could have come up, if it is little enough to check the mean by hand.
        opens_next: Whether it belongs to the next chapter of the debrief.
    """

    what: str
    got: float
    mean: float
    ways: Sequence[Possibility] = ()
    opens_next: bool = False

    @classmethod
    def among(cls, what: str, came_up: str, ways: Sequence[Possibility]) -> "Luck":
        """Make one for a roll or draw with few outcomes.

        Args:
            what: The roll or draw in words, such as "Red's shot".
            came_up: The `words` of the way that it went.
            ways: Every way that it could have gone.
        """
        (taken,) = (way for way in ways if way.words == came_up)
        told = f"{what}: {came_up} (chance {taken.chance})"
        return cls(told, taken.then, mean_win_chance(ways), ways)


class Coach:
    """Gives hints. Like a bot it is handed a seat, so it cannot see the other side's secrets.

    Examples:
        >>> class Eager(kit.Coach):
        ...     def advise(self, me):
        ...         return kit.Advice(me.legal_actions[0], "The first move is as good as any.")
        >>> Eager().advise(df.new_game("ww2").seat(0)).action
        'scramble'
    """

    def advise(self, me: Seat) -> Advice:
        """Recommend a move. The default plays each one out at random many times.

        Args:
            me: A seat that owes a decision.

        Returns:
            The move, and why.
        """
        if len(me.legal_actions) == 1:
            return Advice(me.legal_actions[0], f"Play {me.legal_actions[0]}: there is no other.")
        best, second, *_ = ranked(me, Seeded(me.decisions), ACE.steps)
        why = (
            f"Try {best.action}. In {best.games:,} games played on from here at random, it won "
            f"{roughly(best.share)}, against {roughly(second.share)} for {second.action}."
        )
        if best.share <= second.share:
            why += " It wins sooner, or loses later."
        return Advice(best.action, why)


class Judge(Coach, ABC):
    """A coach that can estimate the chance of winning, which gives its game a debrief.

    Only `win_chance` must be written. The other methods run the rules one move ahead, and ask it
    about each position that can follow. A draw counts as half a win throughout.

    Attributes:
        about_luck: A sentence for the debrief, on what luck is made of in this game.
        opens: The kind of event that tells of the roll or draw with which a chapter opens.
        lasting: The share of a gap in `worth` that shows in the result of the game.
        guesses: What the sides choose in secret, such as "cards", if that decides a round.

    Examples:
        >>> class LessDamage(kit.teaching.Judge):
        ...     def win_chance(self, race):
        ...         mine, theirs = (pilot.damage for pilot in race.pilots)
        ...         return 0.5 + (theirs - mine) / 20
        >>> me = df.new_game("circuit", seed=7).seat(0)
        >>> LessDamage().advise(me).action in me.legal_actions
        True
    """

    about_luck = "Luck is the dice."
    opens = ""
    lasting = 1.0
    guesses = ""

    @abstractmethod
    def win_chance(self, state: GameState) -> float:
        """Estimate seat 0's chance of winning, between evenly matched players.

        Args:
            state: The whole position of an unfinished game, secrets included.

        Returns:
            A number from 0 to 1.
        """

    def chapter(self, state: GameState) -> str | None:
        """Say where the debrief's chart starts a new step. By default, each move or round is one.

        Args:
            state: The position before a move.

        Returns:
            A word such as "Turn" to start a step here, or None to carry the last one on.
        """
        if _is_half_chosen(state):
            return None
        return "Round" if len(state.to_act) == 2 else "Move"

    def worth(self, me: Seat, action: str) -> float:
        """Estimate a seat's chance of winning after an action, before any die or secret is known.

        Args:
            me: A seat that owes a decision.
            action: One of its legal actions.

        Returns:
            A number from 0 to 1. The default takes the other seat's sealed choice to be random.
        """
        rules = me.rules
        other = 1 - me.number

        def mean_after(guess: State) -> float:
            move = _as_listed(rules, guess, me.number, action)

            def trial(chance: Chance) -> float:
                state = guess.copy()
                rules.apply(state, me.number, move, chance, NO_LOG)
                if _is_half_chosen(state):
                    reply = chance.choose(rules.actions(state, other))
                    rules.apply(state, other, reply, chance, NO_LOG)
                return self._value(state)

            return _mean(trial)

        seeds = range(_GUESSES if rules.has_secrets else 1)
        for_seat_0 = fmean(mean_after(me.guess(Seeded(seed))) for seed in seeds)
        return for_seat_0 if me.number == 0 else 1 - for_seat_0

    def luck(self, played: PlayedMove) -> Iterable[Luck]:
        """Say what the rolls and draws after one action did. The default counts them as one.

        Args:
            played: The action, with the positions before and after it.

        Returns:
            A `Luck` for each roll or draw that mattered.
        """
        action = _as_listed(played.rules, played.before, played.seat, played.action)

        def trial(chance: Chance) -> float:
            state = played.before.copy()
            played.rules.apply(state, played.seat, action, chance, NO_LOG)
            return self._value(state)

        got = self._value(played.after)
        mean = _mean(trial)
        return [] if got == mean else [Luck("what came up", got, mean)]

    def advise(self, me: Seat) -> Advice:
        """Recommend the move with the highest `worth` to the seat `me`."""
        if len(me.legal_actions) == 1:
            return super().advise(me)
        worth = {action: self.worth(me, action) for action in me.legal_actions}
        best, second, *_ = sorted(worth, key=lambda action: -worth[action])
        return Advice(
            best,
            f"Try {best}. It leaves you {roughly(worth[best])} to win, "
            f"against {roughly(worth[second])} for {second}.",
        )

    def instead(self, me: Seat, played: Sequence[str], best: Sequence[str]) -> str:
        """Tell the player, in the debrief, which turn was best and why.

        Leave out any chance of winning, since the debrief shows its own.

        Args:
            me: The seat, as it was before the turn.
            played: The actions of the turn that it played.
            best: The actions of the turn that `advise` gives.

        Returns:
            One sentence, which names the whole of the best turn.
        """
        return f"Play {self.describe(best)}."

    def describe(self, actions: Sequence[str]) -> str:
        """Put the `actions` of one turn into words, to follow "played"."""
        return " ".join(actions)

    def _value(self, state: State) -> float:
        return result_of(state.outcome) if state.outcome else self.win_chance(state)


def _as_listed(rules: AnyRules, state: State, seat: int, action: str) -> str:
    """Turn an action's text into the `Card` or `Move` that `apply` expects."""
    legal = rules.actions(state, seat)
    return legal[legal.index(action)] if action in legal else rules.read(action)[0]


def _is_half_chosen(state: State) -> bool:
    return isinstance(state, SimultaneousState) and any(state.sealed)


def _mean(trial: Callable[[Chance], float]) -> float:
    """Give the mean of a trial: exactly if it has few branches, and otherwise from a sample."""
    try:
        odds = Experiment(trial, most_steps=_MOST_STEPS).exact()
    except TooLarge:
        return fmean(trial(Seeded(seed)) for seed in range(_TRIALS))
    return fsum(value * float(chance) for value, chance in odds.items())


def roughly(chance: float) -> str:
    """Put an estimated `chance` into words, such as "about 70%" or "over 99%"."""
    shown = percent(chance)
    if shown.startswith("<"):
        return f"under {shown[1:]}"
    if shown.startswith(">"):
        return f"over {shown[1:]}"
    return f"about {shown}"


def result_of(outcome: Outcome) -> float:
    """Give seat 0's score for an `outcome`: 1 for a win, 0 for a loss and 0.5 for a draw."""
    return 0.5 if outcome.winner is None else 1.0 - outcome.winner
