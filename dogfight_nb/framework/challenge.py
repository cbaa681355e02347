"""Guided challenges: a position, and either a task to try or a worked example to step through."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import Self

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.common.errors import BadOption, DogfightError, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.seat import read_seat

_MOST_TRIES = 2000  # in the search for a solution that the author did not give
_MOST_FIRST_MOVES = 100  # on which the chosen dice are tried

# A move, or "" for none, and the words that explain it. The seat is needed only if both could.
ExampleStep = tuple[str, str] | tuple[int, str, str]


@dataclass(frozen=True)
class Verdict:
    """The marking of a move or an answer.

    Attributes:
        right: Whether it was right.
        why: What to tell the reader.
    """

    right: bool
    why: str

    def __repr__(self) -> str:
        return f"{'Right' if self.right else 'Not quite'}. {self.why}".strip()


class Attempt(str):
    """The reader's moves in a challenge. It is a string: their notation, joined by spaces.

    Attributes:
        actions: The moves, one by one.
        before: The game before them.
        after: The game after them.
    """

    actions: tuple[str, ...]
    before: Game
    after: Game

    @classmethod
    def between(cls, before: Game, after: Game) -> Self:
        """Make the attempt that leads from the game `before` to the game `after`."""
        moves = after.moves[len(before.moves) :]
        actions = tuple(step for _, text in moves for step in after.read(text))
        attempt = cls(" ".join(actions))
        attempt.actions = actions
        attempt.before = before
        attempt.after = after
        return attempt


@dataclass(frozen=True, eq=False)
class Challenge:
    """A position with either a task to try, or a worked example to step through.

    Nobody replies in a challenge. So where both sides choose at once, play the other's move first.

    Attributes:
        start: A game with a move to make, or a function that makes one.
        task: What the reader is to do.
        intro: What the reader needs to know first. A blank line parts paragraphs.
        right: For a task, the right moves. Or a function of the `Attempt`, which gives True,
            False, a `Verdict`, or None to wait for more moves. Judge the choice, never the dice.
        why: What is said after a right move, or at the end of an example.
        hint: What is said after a wrong move.
        wrong: Replies to particular wrong moves, such as `{"4H": "Too slow."}`.
        steps: For a worked example, a list of `(move, words)` or `(seat, move, words)`.
            A move may be "".
        dice: The rolls and cards to come. Any others fall by the game's seed, and so does one
            that cannot come up after the move that was made.
        solution: The moves for Show me. By default, it plays the first right one.
        rules: The numbers of the rules that it shows.
        name: Its name within the game, such as "shoot" for "aces.shoot".
        title: Its heading.
        seat: The reader's seat. By default, it is the first that owes a decision.
        show_odds: Whether the board shows odds.

    Examples:
        >>> start = df.new_game("circuit", seed=7)
        >>> fire = kit.Challenge(start, task="Fire.", right=lambda move: move[-1] in "HD")
        >>> fire.solve()[0].red
        True
    """

    start: Game | Callable[[], Game]
    _: KW_ONLY
    task: str
    intro: str = ""
    right: Sequence[str] | Callable[[Attempt], Verdict | bool | None] = ()
    why: str = ""
    hint: str = "Look at the position again."
    wrong: Mapping[str, str] = field(default_factory=dict)
    steps: Sequence[ExampleStep] = ()
    dice: Sequence[ChanceResult] = ()
    solution: Sequence[str] = ()
    rules: tuple[str, ...] = ()
    name: str = ""
    title: str = ""
    seat: int | None = None
    show_odds: bool = False

    def __post_init__(self) -> None:
        for part in ("right", "solution", "rules", "dice"):
            if isinstance(given := getattr(self, part), str | int):  # One needs no list.
                object.__setattr__(self, part, (given,))
        object.__setattr__(self, "rules", tuple(self.rules))

    def new_game(self) -> Game:
        """Make a fresh game at the starting position, with screen dice from there on."""
        game = self.start if isinstance(self.start, Game) else self.start()
        if game.pending or game.outcome:
            raise BadOption(
                f"A challenge needs a position with a move to make, not {game!r}. "
                + ("supply() that first." if game.pending else "undo() a move first.")
            )
        return game.with_dice(game.seed, first=self.dice)

    def seat_in(self, start: Game) -> int:
        """Give the reader's seat in `start`, a game from `new_game`."""
        return start.to_act[0] if self.seat is None else read_seat(self.seat)

    def judge(self, before: Game, after: Game) -> Verdict | None:
        """Mark the moves from game `before` to game `after`, or give None to wait for more."""
        attempt = Attempt.between(before, after)
        seat = self.seat_in(before)
        if not attempt.actions:
            return None
        unfinished = any(map(after.rules.continues_turn, after.legal_actions(seat)[:1]))
        if callable(self.right):
            is_right = self.right(attempt)
        else:
            answers = [tuple(before.read(answer)) for answer in self.right]
            made = attempt.actions
            if made in answers:
                return Verdict(True, self.why)
            is_on_the_way = any(answer[: len(made)] == made for answer in answers)
            is_right = None if is_on_the_way else False
        if isinstance(is_right, Verdict):
            return is_right
        if unfinished or (is_right is None and seat in after.to_act):
            return None
        replies = {" ".join(before.read(move)): reply for move, reply in self.wrong.items()}
        return Verdict(bool(is_right), self.why if is_right else replies.get(attempt, self.hint))

    def play_step(self, game: Game, number: int) -> None:
        """Carry out step `number` of a worked example, in `game`."""
        step = self.steps[number]
        if move := step[-2]:
            game.play(step[0] if len(step) == 3 else _seat_for(game, move), move)

    def solve(self) -> Sequence[str]:
        """Give moves that earn a right verdict, or none if a short search finds none."""
        if self.solution:
            return self.solution
        if not callable(self.right):
            return self.right[:1]
        start = self.new_game()
        tries = islice(self._tries(start, start), _MOST_TRIES)
        return next((moves for moves, verdict in tries if verdict and verdict.right), ())

    def _tries(self, start: Game, game: Game) -> Iterator[tuple[Sequence[str], Verdict | None]]:
        seat = self.seat_in(start)
        for action in game.legal_actions(seat):
            after = game.copy()
            after.play(seat, action)
            verdict = self.judge(start, after)
            yield Attempt.between(start, after).actions, verdict
            if not verdict:
                yield from self._tries(start, after)

    def check(self) -> None:
        """Raise BadOption, naming the mistake, unless a reader could finish this."""
        if bool(self.right) == bool(self.steps):
            raise BadOption('Give right=["a move"] for a task, or steps=[...] for an example.')
        start = self.new_game()
        if self.seat_in(start) not in start.to_act and self.right:
            raise BadOption(f"Seat {self.seat} has no move here. Give seat={start.to_act[0]}.")
        listed = () if callable(self.right) else self.right
        try:
            for move in (*listed, *self.wrong):
                start.copy().play(self.seat_in(start), move)
            for number, step in enumerate(self.steps):
                if not isinstance(step, tuple | list) or len(step) not in (2, 3):
                    raise BadOption(f'Write a step as ("move", "words"), not {quoted(step)}.')
                self.play_step(start, number)
            if self.dice:
                self._check_dice([start] if self.steps else self._first_moves(start))
        except DogfightError as error:
            raise BadOption(f"That challenge cannot be played. {error}") from None

    def _first_moves(self, start: Game) -> Iterator[Game]:
        seat = self.seat_in(start)
        for action in start.legal_actions(seat)[:_MOST_FIRST_MOVES]:
            after = start.copy()
            after.play(seat, action)
            yield after

    def _check_dice(self, games: Iterable[Game]) -> None:
        """Require `dice` to suit at least one of the moves that roll or draw."""
        before = len(self.new_game().chance_results)
        misfit = ""
        for game in games:
            if len(game.chance_results) > before:
                misfit = game.dice_misfit
                if not misfit:
                    return
        if misfit:
            raise BadOption(f"Among its dice, {misfit}")


def _seat_for(game: Game, move: str) -> int:
    """Find the seat that can make a move. If none can, give one whose refusal will say why."""
    for seat in game.to_act:
        if game.read(move)[0] in game.legal_actions(seat):
            return seat
    return game.to_act[0] if game.to_act else 0
