"""Checking a game by playing it at random, and holding its positions to the promises."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from dogfight_nb.common.errors import BadGame, DogfightError, counted, culprit
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.position import write_position

from .promises import PROMISES, agrees_with_sampling, position_is_all_in_its_fields, require
from .registry import new_game, spec_named
from .scene import Scene
from .spec import GameSpec

_MOST_MOVES = 20_000
_POSITIONS_A_GAME = 3
_FIRST_MOVES = 60  # of each game, for the checks that are slow


class _Trail:
    """How to reach the position being checked."""

    def __init__(self, name: str, seed: int, options: Mapping[str, Any]) -> None:
        self.name, self.seed, self.options = name, seed, options
        self.moves: Sequence[tuple[int, str]] = ()

    def start(self, chance: str = "seeded") -> Game:
        return new_game(self.name, seed=self.seed, chance=chance, **self.options)

    def __str__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        moves = [(seat, str(action)) for seat, action in self.moves]
        return (
            f'To see it:\n    game = df.new_game("{self.name}", seed={self.seed}{options})'
            + f"\n    for seat, move in {moves}:\n        game.play(seat, move)" * bool(moves)
        )


@contextmanager
def _reported(where: object) -> Iterator[None]:
    try:
        yield
    except BadGame as error:
        raise BadGame(f"{error}\n{where}") from None
    except Exception as error:
        raise BadGame(f"{culprit(error) or error}\n{where}") from error


def check_game(name: str, games: int = 3) -> str:
    """Play random games of each preset. Raises BadGame, with the seed and moves that fail."""
    spec, played = spec_named(name), 0
    for options in ({}, *spec.rules.presets.values()):
        for seed in range(games):
            trail = _Trail(spec.rules.name, seed, options)
            with _reported(trail):
                _check_one_game(spec, trail)
            played += 1
    _check_teaching(spec)
    return f"{spec.rules.title} passed every check in {counted(played, 'random game')}."


def _check_one_game(spec: GameSpec, trail: _Trail) -> None:
    game = _played_to_the_end(trail)
    moves = trail.moves
    _check_ending(spec, game)
    _check_real_dice(game, trail)
    stops = Random(trail.seed).sample(range(len(moves)), min(_POSITIONS_A_GAME, len(moves)))
    for stop in sorted(stops):
        trail.moves, position = moves[:stop], game.after(stop)
        for promise in PROMISES:
            promise(position.copy())


def _played_to_the_end(trail: _Trail) -> Game:
    game, luck = trail.start(), Random(trail.seed)
    game.log()  # Asked for early, the log is written as the game goes.
    moves: list[tuple[int, str]] = []
    trail.moves = moves
    while game.to_act and len(moves) < _MOST_MOVES:
        game.rules.check(game.state)  # This is where a lost or doubled card shows.
        seat = luck.choice(game.to_act)
        action = luck.choice(game.legal_actions(seat))
        if len(moves) < _FIRST_MOVES:
            position_is_all_in_its_fields(game)  # Any other check would blame the wrong thing.
        moves.append((seat, action))
        game.play(*moves[-1])
    if not game.outcome:
        trail.moves = moves[:10]
    never = f"has not ended the game after {_MOST_MOVES:,} random moves. Change the position that"
    require(game.outcome, game, "apply", f"{never} it is given, and call state.end() at the end.")
    return game


def _check_ending(spec: GameSpec, game: Game) -> None:
    outcome = game.outcome
    sound = outcome and outcome.winner in (0, 1, None) and outcome.reason and not game.to_act
    cure = 'Call state.end(winner, "a sentence") last, with winner 0, 1, or None for a draw.'
    require(sound, game, "apply", f"ended the game with {outcome}. {cure}")
    numbers = {"", *(each.number for each in spec.rulebook.paragraphs)}
    for viewer in (0, 1, None):
        for event in game.log(viewer):
            cure = "Give each line words, and a number from the rulebook or none."
            require(event.text and event.rule in numbers, game, "apply", f"logs {event!r}. {cure}")
        spec.board.stage(Scene(game.view(viewer), game.log(viewer)))


def _check_real_dice(game: Game, trail: _Trail) -> None:
    """With the same results supplied by hand, a game goes the same way."""
    table, results = trail.start("table"), iter(game.chance_results)
    moves = list(trail.moves[:_FIRST_MOVES])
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
    cure = "Take every die and card from `chance`, and keep all that changes in the position."
    require(same, game, "apply", f"does not repeat itself with the same dice. {cure}")


def _check_teaching(spec: GameSpec) -> None:
    for experiment in spec.experiments:
        with _reported(f"That is in the experiment {experiment.name}."):
            if not (experiment.question and agrees_with_sampling(experiment)):
                raise BadGame("An experiment needs a question, and trials that bear out its odds.")
    for challenge in spec.challenges:
        with _reported(f"That is in the challenge {challenge.name or challenge.task}."):
            challenge.check()
