"""Checking a game by playing it at random, and testing the invariants at some of its positions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from random import Random

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.errors import BadGame, DogfightError, counted, culprit, listed, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.position import read_position, write_position
from dogfight_nb.probability.events import matching
from dogfight_nb.probability.seeded import Seeded

from .coach import Judge
from .invariants import (
    INVARIANTS,
    agrees_with_sampling,
    blame_unless,
    play_at_random,
    position_is_all_in_its_fields,
)
from .lesson import Lesson
from .puzzle import PuzzleKind
from .question import Question
from .registry import new_game, spec_named
from .scene import Scene
from .spec import GameSpec

_MOST_MOVES = 20_000
_POSITIONS_A_GAME = 3
_FIRST_MOVES = 60  # of each game, for the checks that are slow

# A judge is tried until it has backed this many more winners than losers, or losers than winners.
_LEAD_TO_PASS = 3
_LEAD_TO_FAIL = 8
_MOST_JUDGED_GAMES = 30


class _Reproduction:
    """The steps that reach the position being checked. As a string, it is code to paste."""

    def __init__(self, name: str, seed: int, options: Mapping[str, OptionValue]) -> None:
        self.name = name
        self.seed = seed
        self.options = options
        self.moves: Sequence[tuple[int, str]] = ()

    def start(self, chance: str = "seeded") -> Game:
        return new_game(self.name, seed=self.seed, chance=chance, **self.options)

    def __str__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        moves = [(seat, str(action)) for seat, action in self.moves]
        code = f'To see it:\n    game = df.new_game("{self.name}", seed={self.seed}{options})'
        if moves:
            code += f"\n    for seat, move in {moves}:\n        game.play(seat, move)"
        return code


@contextmanager
def _reported(where: object) -> Iterator[None]:
    """Turn any error into a BadGame that ends by saying where it arose."""
    try:
        yield
    except BadGame as error:
        raise BadGame(f"{error}\n{where}") from None
    except Exception as error:
        raise BadGame(f"{culprit(error) or error}\n{where}") from error


def check_game(name: str, games: int = 3) -> str:
    """Check a game by playing it at random, with its default options and with each preset.

    It checks that games end; that saves, undo and real dice repeat them; that no view, odds or
    opponent depends on a secret; that odds agree with trials; and that the board draws. It also
    checks the game's experiments, challenges, puzzles, lesson and judge.

    It notices a hidden card that the log names, but not a hidden number. It cannot know that a
    field which you left unmarked was meant to be secret.

    Args:
        name: A registered or installed game.
        games: How many games to play with each set of options.

    Returns:
        A sentence to say that it passed.

    Raises:
        BadGame: With the method at fault, how to mend it, and the seed and moves that show it.

    Examples:
        >>> kit.check_game("ww2", games=1)
        'WW2 Dogfight passed every check in 4 random games.'
    """
    spec = spec_named(name)
    played = 0
    for options in ({}, *spec.rules.presets.values()):
        for seed in range(games):
            steps = _Reproduction(spec.rules.name, seed, options)
            with _reported(steps):
                _check_one_game(spec, steps)
            played += 1
    _check_teaching(spec)
    return f"{spec.rules.title} passed every check in {counted(played, 'random game')}."


def _check_one_game(spec: GameSpec, steps: _Reproduction) -> None:
    game = _played_to_the_end(steps)
    moves = steps.moves
    _check_ending(spec, game)
    _check_real_dice(game, steps)
    stops = Random(steps.seed).sample(range(len(moves)), min(_POSITIONS_A_GAME, len(moves)))
    for stop in sorted(stops):
        steps.moves = moves[:stop]
        position = game.after(stop)
        for invariant in INVARIANTS:
            invariant(position.copy())


def _played_to_the_end(steps: _Reproduction) -> Game:
    game = steps.start()
    rng = Random(steps.seed)
    game.log()  # Asked for early, the log is written as the game goes.
    moves: list[tuple[int, str]] = []
    steps.moves = moves
    while game.to_act and len(moves) < _MOST_MOVES:
        game.rules.check(game.state)  # This is where a lost or doubled card shows.
        seat = rng.choice(game.to_act)
        action = rng.choice(game.legal_actions(seat))
        if len(moves) < _FIRST_MOVES:
            position_is_all_in_its_fields(game)  # Any other check would blame the wrong thing.
        moves.append((seat, action))
        game.play(*moves[-1])
    if not game.outcome:
        steps.moves = moves[:10]
    never = f"has not ended the game after {_MOST_MOVES:,} random moves. Change the position that"
    blame_unless(
        game.outcome, game, "apply", f"{never} it is given, and call state.end() at the end."
    )
    return game


def _check_ending(spec: GameSpec, game: Game) -> None:
    outcome = game.outcome
    sound = outcome and outcome.winner in (0, 1, None) and outcome.reason and not game.to_act
    advice = 'Call state.end(winner, "a sentence") last, with winner 0, 1, or None for a draw.'
    blame_unless(sound, game, "apply", f"ended the game with {outcome}. {advice}")
    numbers = {"", *(paragraph.number for paragraph in spec.rulebook.paragraphs)}
    for viewer in (0, 1, None):
        for event in game.log(viewer):
            advice = "Give each line words, and a number from the rulebook or none."
            blame_unless(
                event.text and event.rule in numbers, game, "apply", f"logs {event!r}. {advice}"
            )
        spec.board.stage(Scene(game.view(viewer), game.log(viewer)))


def _check_real_dice(game: Game, steps: _Reproduction) -> None:
    """Require that a game goes the same way when its results are supplied by hand."""
    table = steps.start("table")
    results = iter(game.chance_results)
    moves = list(steps.moves[:_FIRST_MOVES])
    try:
        while table.pending or moves:
            if table.pending:
                table.view(0)
                table.supply(next(results))
            else:
                table.play(*moves.pop(0))
        seeded = game.after(len(table.moves))
        same = write_position(table.state) == write_position(seeded.state)
    except (DogfightError, StopIteration):
        same = False
    advice = "Take every die and card from `chance`, and keep all that changes in the position."
    blame_unless(same, game, "apply", f"does not repeat itself with the same dice. {advice}")


def _check_teaching(spec: GameSpec) -> None:
    for experiment in spec.experiments:
        with _reported(f"That is in the experiment {experiment.name}."):
            if not experiment.question:
                raise BadGame(
                    "An experiment needs a question. Write one as its function's docstring."
                )
            if not agrees_with_sampling(experiment):
                raise BadGame(
                    "An experiment's trials do not bear out its exact odds. "
                    "Take every die and card from `chance`."
                )
    for challenge in spec.challenges:
        with _reported(f"That is in the challenge {challenge.name or challenge.task}."):
            challenge.check()
    for kind in spec.puzzles:
        with _reported(f"That is in the puzzle {type(kind).__name__}."):
            _check_puzzle(spec, kind)
    if spec.lesson:
        with _reported("That is in the lesson."):
            _check_lesson(spec, spec.lesson)
    if isinstance(spec.coach, Judge):
        with _reported("That is in the judge."):
            _check_judges_side(spec, spec.coach)


def _check_judges_side(spec: GameSpec, judge: Judge) -> None:
    """Refuse a judge that keeps backing the loser at the last step of a random game."""
    lead = 0
    for seed in range(_MOST_JUDGED_GAMES):
        game, rng = new_game(spec.rules.name, seed=seed), Random(seed)
        last_step = game.state.copy()
        for _ in range(_MOST_MOVES):
            if game.outcome:
                break
            if judge.chapter(game.state):
                last_step = game.state.copy()
            play_at_random(game, rng)
        chance = judge.win_chance(last_step)
        if game.outcome and game.outcome.winner is not None and chance != 0.5:
            favourite = 0 if chance > 0.5 else 1
            lead += 1 if favourite == game.outcome.winner else -1
        if lead == _LEAD_TO_PASS:
            return
        if lead == -_LEAD_TO_FAIL:
            raise BadGame(
                f"{type(judge).__name__}.win_chance keeps favouring the side that then loses. "
                "Give the chance that seat 0 wins, whoever is to move."
            )


def _check_puzzle(spec: GameSpec, kind: PuzzleKind) -> None:
    puzzle = kind.pose(spec.rules, seed=0)
    again = kind.pose(spec.rules, seed=0)
    moves = [answer.move for answer in puzzle.answers]
    if puzzle.me.view != again.me.view or moves != [answer.move for answer in again.answers]:
        raise BadGame("One seed gave two puzzles. Take every random choice from `rng`.")
    kind.givens(puzzle.me)
    for answer in puzzle.answers:
        if not isinstance(answer.value, Fraction):
            raise BadGame("Its score is not exact. Give a whole number, or a Fraction.")
        puzzle.game.copy().play(puzzle.me.number, answer.move)
        kind.label(puzzle.me, answer.move)
        kind.working(puzzle.me, answer.move)


def _check_lesson(spec: GameSpec, lesson: Lesson) -> None:
    outcomes = list(lesson.experiment.exact())
    counted_in = matching(lesson.event, outcomes, all_known=True)
    if len(counted_in) in (0, len(outcomes)):
        raise BadGame(
            "Its event leaves nothing to predict. "
            f"Choose some of the experiment's outcomes, but not all: {listed(outcomes)}."
        )
    lesson.experiment.with_params(**lesson.solution).exact()
    questions = lesson.questions(Seeded(0)) if callable(lesson.questions) else lesson.questions
    if isinstance(questions, Question):
        raise BadGame("Its questions must be a list. Write questions=[df.Question(...)].")
    for question in questions:
        if not isinstance(question, Question):
            raise BadGame(f"{quoted(question)} is no question. Give df.Question(text, answer).")
    numbers = {paragraph.number for paragraph in spec.rulebook.paragraphs}
    if unknown := [number for number in lesson.rules if number not in numbers]:
        raise BadGame(f"The rulebook has no rule {listed(unknown)}. Give its paragraphs' numbers.")
    if lesson.position:
        state = lesson.position()
        read_position(spec.rules, state.options, json.loads(json.dumps(write_position(state))))
