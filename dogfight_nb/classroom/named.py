"""The experiments that every copy of the library has: the ready-made ones, and the games'."""

from collections.abc import Callable
from typing import Any

from dogfight_nb.builder.experiment import BuiltExperiment, built_experiment
from dogfight_nb.builder.ready_made import READY_MADE
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.framework import catalogue
from dogfight_nb.framework.catalogue import experiments_of, game_of
from dogfight_nb.framework.registry import game_names
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome


def public_names() -> list[str]:
    """Return every name that `experiment` takes."""
    return [*READY_MADE, *(name for game in game_names() for name in experiments_of(game))]


def experiment(source: str | Experiment | Callable[..., Outcome], /, **params: Any) -> Experiment:
    """Make a question about chance, which can be answered exactly or by trials.

    Args:
        source: The name of a ready-made question, such as "two dice", or of a piece of a game's
            rules, such as "aces.duel". Or your own function, which takes a `kit.Chance` and gives
            one outcome. The first line of its docstring is the question.
        **params: Values for the experiment's parameters, or for the function's other arguments.

    Returns:
        An `Experiment`, with methods such as `exact`, `sample` and `tree`.

    Examples:
        >>> df.experiment("aces.duel", distance=7).exact()["first"]
        Fraction(24, 41)
        >>> def best_of_two(chance):
        ...     return max(chance.roll(6), chance.roll(6))
        >>> df.experiment(best_of_two).exact()[6]
        Fraction(11, 36)
    """
    if isinstance(source, str) and source in READY_MADE:
        source = built_experiment(READY_MADE[source])
    elif isinstance(source, str) and source.partition(".")[0] not in game_names():
        choices = listed(map(quoted, READY_MADE), most=len(READY_MADE))
        raise BadOption(
            f"There is no experiment {quoted(source)}. Choose {choices}, "
            "or a game's such as 'aces.duel', or give a function of a chance source."
        )
    return catalogue.experiment(source, **params)


def public_name(wanted: Experiment) -> str | None:
    """Return the name by which a code or a file can refer to an experiment, if it has one."""
    if isinstance(wanted, BuiltExperiment):
        return next((name for name, model in READY_MADE.items() if model == wanted.model), None)
    game = game_of(wanted.name)
    known = experiments_of(game).get(wanted.name) if game else None
    if known and known.rule is wanted.rule and wanted.params.keys() <= wanted.settings.keys():
        return wanted.name
    return None
