"""For a question with nothing to change: the nearest named experiment that has something."""

from collections.abc import Mapping
from typing import Any

from dogfight_nb.engine.game import Game
from dogfight_nb.kit.catalogue import experiment
from dogfight_nb.probability.experiment import Experiment

from .analysis import Analysis
from .lessons import ready_lesson


def house_rules_of(game: Game) -> dict[str, Any]:
    """A game's options and house values, by the names that its experiments use."""
    house = game.view().get("house", {})
    return {**game.options, **house, **({"needs": house["crew_check"]} if house else {})}


def nearest_with_settings(analysis: Analysis, house_rules: Mapping[str, Any]) -> Experiment | None:
    """None for a teacher's own function, and for a game with no lesson."""
    if not (lesson := ready_lesson(analysis.game)):
        return None
    name = lesson.nearest.get(analysis.experiment.name)
    nearest = experiment(name) if name else lesson.experiment
    known = {**house_rules, **analysis.experiment.params}
    return nearest.with_params(**{each: known[each] for each in nearest.settings if each in known})
