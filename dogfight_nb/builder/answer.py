"""A model's answer: exact where that can be worked out, and otherwise estimated from trials."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from dogfight_nb.common.errors import TooLarge
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.sample import Sample

from .experiment import built_experiment
from .model import Model, Stage, Statement
from .vocabulary import RELATIONS

TRIALS = 2000


@dataclass(frozen=True)
class Answer:
    """The distribution of what a model records, and the event that it asks about."""

    distribution: Distribution | Sample
    event: Callable[[Any], bool]

    @property
    def weights(self) -> Mapping[Any, int]:
        """Whole numbers that are in proportion to the chances of the outcomes."""
        found = self.distribution
        return found.ways if isinstance(found, Distribution) else found

    @property
    def exact_chance(self) -> Fraction | None:
        """The event's chance, or None if there is only an estimate."""
        found = self.distribution
        return found.probability(self.event) if isinstance(found, Distribution) else None


def answer_to(model: Model) -> Answer:
    """Work out a model's answer, or raise a DogfightError that says why it has none."""
    event = built_experiment(model).event
    ask = model.ask
    return Answer(_distribution(model.stages, ask.measure, ask.counted, model.given), event)


@lru_cache(maxsize=32)
def _distribution(
    stages: tuple[Stage, ...], measure: str, counted: str, given: Statement | None
) -> Distribution | Sample:
    """It does not depend on the event, the notes or the quiz, so editing those costs nothing."""
    bare = Model(stages, Statement(measure, counted), given)
    relation = next(name for name, one in RELATIONS.items() if bare.shape(bare.ask) in one.shapes)
    value = str((bare.values(bare.ask) or [0])[0])
    experiment = built_experiment(
        Model(stages, Statement(measure, counted, relation, value), given)
    )
    try:
        return experiment.exact()
    except TooLarge:
        return experiment.sample(TRIALS, seed=0)
