"""Finding an experiment or a challenge by name, or making an experiment of a teacher's function."""

import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import read_settings
from dogfight_nb.probability.experiment import Experiment

from .challenge import Challenge
from .registry import game_names, spec_named
from .spec import GameSpec


def experiments_of(game: str) -> dict[str, Experiment]:
    return {each.name: each for each in spec_named(game).experiments}


def game_of(experiment_name: str) -> str | None:
    """A name such as "aces.duel" is a game's. A teacher's function called `aces` is not."""
    game, dot, _ = experiment_name.partition(".")
    return game if dot and game in game_names() else None


def _games_to_search(name: object) -> Sequence[GameSpec]:
    """A name such as "aces.duel" begins with its game's, so the others need not be loaded."""
    game = name.partition(".")[0] if isinstance(name, str) else ""
    return [spec_named(each) for each in ([game] if game in game_names() else game_names())]


def _choose(known: Collection[str]) -> str:
    return f"Choose {listed(known, most=60)}, or give" if known else "That game has none, so give"


def challenge_named(name: object) -> Challenge:
    known = {each.name: each for spec in _games_to_search(name) for each in spec.challenges}
    if not isinstance(name, str) or name not in known:
        raise BadOption(
            f"There is no challenge {quoted(name)}. {_choose(known)} a Game, with a task."
        )
    return known[name]


def experiment(source: str | Experiment | Callable[..., Any], /, **params: Any) -> Experiment:
    """A named piece of a game's rules, such as "aces.duel", or a function of a chance source."""
    if isinstance(source, Experiment):
        return source.with_params(**params) if params else source
    if callable(source):
        return _own(source, params)
    known = {each.name: each for spec in _games_to_search(source) for each in spec.experiments}
    if not isinstance(source, str) or source not in known:
        cure = f"{_choose(known)} a function of a chance source."
        raise BadOption(f"There is no experiment {quoted(source)}. {cure}")
    return known[source].with_params(**params) if params else known[source]


def _own(rule: Callable[..., Any], params: dict[str, Any]) -> Experiment:
    """The first line of the function's docstring is the question."""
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
