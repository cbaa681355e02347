"""For a question with nothing to change: the nearest named experiment that has something."""

from collections.abc import Mapping
from typing import Any

from ..engine.experiment import Experiment
from ..engine.game import Game
from .catalogue import experiment
from .plans import ready_plan
from .subject import Subject

# Any other leads to its game's lesson.
_NEAREST = {
    "aces.danger": "aces.shot",
    "aces.roll": "aces.shot",
    "korea.drop_back": "korea.straggle",
    "korea.exchange": "korea.shot",
    "korea.height_limit": "korea.crew_check",
    "korea.interception": "korea.tardy",
    "korea.push_back": "korea.crew_check",
    "squadron.bombers": "squadron.raid",
    "squadron.bombing": "squadron.raid",
    "squadron.evasion": "squadron.chase",
    "squadron.fighters": "squadron.chase",
    "squadron.pursuit": "squadron.chase",
    "ww2.scramble": "ww2.wait",
}


def house_rules_of(game: Game) -> dict[str, Any]:
    """A game's options and house values, by the names that its experiments use."""
    house = game.view().get("house", {})
    return {**game.options, **house, **({"needs": house["crew_check"]} if house else {})}


def nearest_with_settings(subject: Subject, house_rules: Mapping[str, Any]) -> Experiment | None:
    """None for a teacher's own function."""
    if not subject.game:
        return None
    name = _NEAREST.get(subject.experiment.name)
    nearest = experiment(name) if name else ready_plan(subject.game).experiment
    known = {**house_rules, **subject.experiment.params}
    return nearest.with_params(**{each: known[each] for each in nearest.settings if each in known})
