"""Finding an experiment by name."""

from collections.abc import Callable
from typing import Any

from ..engine.errors import BadOption, listed, quoted
from ..engine.experiment import Experiment
from ..games import NAMES, rules_named


def experiments_of(game: str) -> dict[str, Experiment]:
    return {each.name: each for each in rules_named(game).part("experiments").EXPERIMENTS}


def experiment(source: str | Callable[..., Any], /, **params: Any) -> Experiment:
    """A named piece of a game's rules, such as "aces.duel", or a function of a chance source."""
    if callable(source):
        return Experiment(source, getattr(source, "__name__", "own"), params=params)
    game = source.partition(".")[0] if isinstance(source, str) else None
    known = {
        name: each
        for owner in ([game] if game and game in NAMES else NAMES)
        for name, each in experiments_of(owner).items()
    }
    if not isinstance(source, str) or source not in known:
        raise BadOption(
            f"There is no experiment {quoted(source)}. Choose {listed(known, most=60)}, "
            "or give a function of a chance source."
        )
    return known[source].with_params(**params)
