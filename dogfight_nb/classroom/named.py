"""The experiments that every copy of the library has: the ready-made ones, and the games'."""

from typing import Any

from dogfight_nb.builder.experiment import BuiltExperiment, built_experiment
from dogfight_nb.builder.ready_made import READY_MADE
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.framework.catalogue import experiment, experiments_of, game_of
from dogfight_nb.framework.registry import game_names
from dogfight_nb.probability.experiment import Experiment


def public_names() -> list[str]:
    """Return every name that `experiment_named` takes."""
    return [*READY_MADE, *(name for game in game_names() for name in experiments_of(game))]


def experiment_named(name: str, /, **params: Any) -> Experiment:
    """Return a ready-made experiment such as "two dice", or a game's such as "aces.duel"."""
    if name in READY_MADE:
        return experiment(built_experiment(READY_MADE[name]), **params)
    if name.partition(".")[0] not in game_names():
        choices = listed(map(quoted, READY_MADE), most=len(READY_MADE))
        raise BadOption(
            f"There is no experiment {quoted(name)}. Choose {choices}, "
            "or a game's such as 'aces.duel', or give a function of a chance source."
        )
    return experiment(name, **params)


def public_name(wanted: Experiment) -> str | None:
    """Return the name by which a code or a file can refer to an experiment, if it has one."""
    if isinstance(wanted, BuiltExperiment):
        return next((name for name, model in READY_MADE.items() if model == wanted.model), None)
    game = game_of(wanted.name)
    known = experiments_of(game).get(wanted.name) if game else None
    if known and known.rule is wanted.rule and wanted.params.keys() <= wanted.settings.keys():
        return wanted.name
    return None
