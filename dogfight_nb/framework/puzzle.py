"""Puzzles: what a game supplies for one kind, and how a seed is turned into a puzzle of that kind.

A puzzle is found by playing games from the seed until a position offers one exactly best move.
Only whole numbers and fractions are used, so a seed gives the same puzzle on every machine.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice
from typing import Any, ClassVar, NamedTuple

from dogfight_nb.common.errors import BadGame
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import Rules
from dogfight_nb.engine.seat import Seat
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed

from .scene import Scene

LETTERS = "ABCD"  # of the moves that a puzzle offers
_MOST_POSITIONS = 5_000  # looked at for one puzzle
_LONGEST_GAME = 200  # in moves, after which the search starts another


class PuzzleKind(ABC):
    """One question that can be asked of many positions, such as "Which card is safest?".

    Only `question` and `score` must be written. A move's value is the exact mean of `score` over
    its experiment. Every method is handed a seat, so a puzzle uses only what that seat knows.

    Attributes:
        question: What the player is asked.
        highest_wins: Whether the best move has the highest value, or else the lowest.
        unit: What `score` counts, such as "points". Leave it empty if the value is a chance.
        variants: The options of the games that are played. One set is picked for each game.
        longest_opening: The most moves that are played before a position is considered.
        fewest_values: How many different values the moves must have, from 2 to 4.

    Examples:
        >>> class MostDamage(kit.teaching.PuzzleKind):
        ...     question = "Which card deals the most damage, on average?"
        ...     unit = "damage"
        ...
        ...     def score(self, damage):
        ...         return damage.dealt
        >>> puzzle = MostDamage().pose(df.new_game("circuit").rules, seed=1)
        >>> [answer.value == puzzle.best.value for answer in puzzle.answers].count(True)
        1
    """

    question: ClassVar[str]
    highest_wins: ClassVar[bool] = True
    unit: ClassVar[str] = ""
    variants: ClassVar[Sequence[Mapping[str, Any]]] = ({},)
    longest_opening: ClassVar[int] = 20
    fewest_values: ClassVar[int] = 3

    # Finding a puzzle

    @abstractmethod
    def score(self, outcome: Any) -> int | Fraction:
        """Say what one outcome of a move counts for.

        Args:
            outcome: An outcome of the move's `experiment`.

        Returns:
            True or False if the question is about a chance, and otherwise an exact number.
        """

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        """List the moves that may be offered. By default, all that have something at stake.

        Args:
            me: A seat that owes a decision.
            rng: The source for any random choice.

        Returns:
            Some moves, or none if the position does not suit the question.
        """
        return [action for action in me.legal_actions if me.stake(action)]

    def experiment(self, me: Seat, move: str) -> Experiment:
        """Give the experiment that settles a move. By default it is the one behind its odds.

        Args:
            me: The seat to move.
            move: One of `moves`.
        """
        stake = me.stake(move)
        if not stake:
            name = type(self).__name__
            raise BadGame(f"Nothing is at stake in {move!r}. Write {name}.experiment.")
        return stake

    def play(self, me: Seat, rng: Chance) -> str:
        """Choose a move on the way to a puzzle. By default it is any legal one.

        Args:
            me: The seat to move.
            rng: The source for any random choice.
        """
        return rng.choose(me.legal_actions)

    # Showing it

    def picture(self, scene: Scene, moves: Sequence[str]) -> Markup | None:
        """Draw the position.

        Args:
            scene: What the seat knows. Its `show_odds` is False until the puzzle is answered.
            moves: The moves that are offered, which are lettered from A.

        Returns:
            An SVG, or None for the board's own picture.
        """
        return None

    def givens(self, me: Seat) -> object:
        """Give the rules and facts that the seat `me` needs, as words or markup."""
        return None

    def label(self, me: Seat, move: str) -> object:
        """Say what is on the button for a `move` of the seat `me`, as words or markup."""
        return move[:1].upper() + move[1:]

    def working(self, me: Seat, move: str) -> object:
        """Show where a move's value comes from, once the puzzle is answered.

        Args:
            me: The seat to move.
            move: One of the moves that were offered.

        Returns:
            Words or markup. By default, the sum over the outcomes that count.
        """
        terms = []
        for outcome, chance in self.experiment(me, move).exact().items():
            if score := self.score(outcome):
                times = f"{chance} × {score}".replace("-", "−")
                terms.append(times if self.unit else f"{chance} ({outcome})")
        return " + ".join(terms) or "No outcome counts."

    def pose(self, rules: Rules[Any], seed: int) -> "Puzzle":
        """Find a puzzle of this kind.

        Args:
            rules: The rules of the game.
            seed: Any whole number. The same one always gives the same puzzle.

        Raises:
            BadGame: No position among some thousands had a single best move.
        """
        rng = Seeded(derive_seed("puzzle", seed))
        for game in islice(_positions(self, rules, seed, rng), _MOST_POSITIONS):
            me = game.seat(game.to_act[0])
            if answers := _answers(self, me, rng):
                return Puzzle(self, game, me, answers)
        raise BadGame(
            f"{type(self).__name__} found no puzzle in {_MOST_POSITIONS:,} positions. It needs "
            f"moves with {self.fewest_values} different values. Check its moves and its score."
        )


class Answer(NamedTuple):
    """One of the moves that a puzzle offers, with its experiment and its exact value."""

    move: str
    experiment: Experiment
    value: Fraction


@dataclass(frozen=True)
class Puzzle:
    """A position, and some moves of which exactly one is best."""

    kind: PuzzleKind
    game: Game
    me: Seat
    answers: Sequence[Answer]

    @property
    def best(self) -> Answer:
        """The right answer."""
        return _best_of(self.kind, self.answers)


def _best_of(kind: PuzzleKind, answers: Sequence[Answer]) -> Answer:
    return (max if kind.highest_wins else min)(answers, key=lambda answer: answer.value)


def _positions(kind: PuzzleKind, rules: Rules[Any], seed: int, rng: Chance) -> Iterator[Game]:
    """Play one game after another, and give each position that comes after its opening."""
    for number in count():
        options = kind.variants[rng.choose(range(len(kind.variants)))]
        game = Game.start(rules, rules.options.read(options), derive_seed(seed, number))
        # Openings shorten as games go by, so that even a game of one move is looked at.
        opening = rng.choose(range(kind.longest_opening + 1)) >> (number // 20)
        for move in range(opening + _LONGEST_GAME):
            if game.outcome:
                break
            if move >= opening:
                yield game
            me = game.seat(game.to_act[0])
            game.play(me.number, kind.play(me, rng))


def _answers(kind: PuzzleKind, me: Seat, rng: Chance) -> list[Answer]:
    """Pick the best move and up to three worse ones, or none if the values are too much alike."""
    moves = kind.moves(me, rng)
    if len(moves) < kind.fewest_values:
        return []
    answers = []
    for move in moves:
        experiment = kind.experiment(me, move)
        odds = experiment.exact().items()
        value = sum((chance * kind.score(outcome) for outcome, chance in odds), Fraction(0))
        answers.append(Answer(move, experiment, value))
    shuffled = _shuffled(answers, rng)
    one_of_each = {answer.value: answer for answer in shuffled}
    if len(one_of_each) < kind.fewest_values:
        return []
    best = _best_of(kind, list(one_of_each.values()))
    worse = (
        answer.move for answer in (*one_of_each.values(), *shuffled) if answer.value != best.value
    )
    offered = [best.move, *dict.fromkeys(worse)][: len(LETTERS)]
    # They are shuffled again, so that a move's letter says nothing about its value.
    return _shuffled([answer for answer in answers if answer.move in offered], rng)


def _shuffled(answers: Sequence[Answer], rng: Chance) -> list[Answer]:
    places = list(range(len(answers)))
    return [answers[rng.draw(places)] for _ in answers]
