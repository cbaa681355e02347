"""Finding an experiment or a challenge by name, or making an experiment of a teacher's function."""

import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import read_settings
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome

from .challenge import Challenge
from .registry import game_names, spec_named
from .spec import GameSpec


def experiments_of(game: str) -> dict[str, Experiment]:
    """Give a game's experiments, by name."""
    return {found.name: found for found in spec_named(game).experiments}


def game_of(experiment_name: str) -> str | None:
    """Give the game that an experiment belongs to: "aces" for "aces.duel", but None for "aces"."""
    game, dot, _ = experiment_name.partition(".")
    return game if dot and game in game_names() else None


def _games_to_search(name: object) -> Sequence[GameSpec]:
    """Give only the game that a name begins with, if it has one, so that no other is loaded."""
    game = name.partition(".")[0] if isinstance(name, str) else ""
    if game in game_names():
        return [spec_named(game)]
    return [spec_named(other) for other in game_names()]


def _not_found(kind: str, name: object, known: Collection[str], alternative: str) -> BadOption:
    choice = f"Choose {listed(known, most=60)}, or" if known else "That game has none, so"
    return BadOption(f"There is no {kind} {quoted(name)}. {choice} give {alternative}.")


def challenge_named(name: object) -> Challenge:
    """Find a challenge such as "aces.shoot", or raise BadOption."""
    known = {found.name: found for spec in _games_to_search(name) for found in spec.challenges}
    if not isinstance(name, str) or name not in known:
        raise _not_found("challenge", name, known, "a Game, with a task")
    return known[name]


def experiment(
    source: str | Experiment | Callable[..., Outcome], /, **params: OptionValue
) -> Experiment:
    """Make an experiment of a function, or find a game's by its name, such as "aces.duel"."""
    if isinstance(source, Experiment):
        return source.with_params(**params) if params else source
    if callable(source):
        return _from_function(source, params)
    known = {found.name: found for spec in _games_to_search(source) for found in spec.experiments}
    if not isinstance(source, str) or source not in known:
        raise _not_found("experiment", source, known, "a function of a chance source")
    return known[source].with_params(**params) if params else known[source]


def _from_function(rule: Callable[..., Outcome], params: dict[str, OptionValue]) -> Experiment:
    """Make an experiment of a user's function, which may hold any mistake."""
    try:
        inspect.signature(rule).bind(None, **params)
    except (TypeError, ValueError) as error:
        raise BadOption(
            f"That function cannot be run as an experiment: {error}. Its first argument is the "
            "chance source, as in `lambda chance: chance.roll(6)`, and any others need values."
        ) from None
    name = getattr(rule, "__name__", "own")
    question = (inspect.getdoc(rule) or "") if inspect.isfunction(rule) else ""
    made = Experiment(rule, "own" if name == "<lambda>" else name, question.partition("\n")[0])
    declared = {name: value for name, value in params.items() if name in made.settings}
    return replace(made, _own=True, params=params | read_settings(made.settings, declared))
