"""For a question with nothing to change: the nearest named experiment that has something."""

from collections.abc import Mapping
from typing import Any

from dogfight_nb.engine.game import Game
from dogfight_nb.kit.catalogue import experiment
from dogfight_nb.probability.experiment import Experiment

from .lessons import ready_plan
from .subject import Subject


def house_rules_of(game: Game) -> dict[str, Any]:
    """A game's options and house values, by the names that its experiments use."""
    house = game.view().get("house", {})
    return {**game.options, **house, **({"needs": house["crew_check"]} if house else {})}


def nearest_with_settings(subject: Subject, house_rules: Mapping[str, Any]) -> Experiment | None:
    """None for a teacher's own function."""
    if not subject.game:
        return None
    plan = ready_plan(subject.game)
    name = plan.nearest.get(subject.experiment.name)
    nearest = experiment(name) if name else plan.experiment
    known = {**house_rules, **subject.experiment.params}
    return nearest.with_params(**{each: known[each] for each in nearest.settings if each in known})
