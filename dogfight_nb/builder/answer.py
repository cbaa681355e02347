"""A model's answer: exact where that can be worked out, and otherwise estimated from trials."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from dogfight_nb.common.errors import DogfightError, TooLarge
from dogfight_nb.common.time_limit import time_limit
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.sample import Sample
from dogfight_nb.probability.tails import tail_of
from dogfight_nb.probability.trials import Bounded

from .experiment import built_experiment
from .model import Model
from .problems import problem_with
from .vocabulary import RELATIONS

TRIALS = 2000
_SECONDS_TO_ESTIMATE = 1.0
_MOST_WAYS = 10**6  # in a question that pupils can work by hand


@dataclass(frozen=True)
class Answer:
    """The distribution of what a model records, and the event that it asks about."""

    distribution: Distribution | Sample
    event: Callable[[Outcome], bool]

    @property
    def weights(self) -> Mapping[Outcome, int]:
        """Whole numbers that are in proportion to the chances of the outcomes."""
        found = self.distribution
        return found.ways if isinstance(found, Distribution) else found

    @property
    def exact_chance(self) -> Fraction | None:
        """The event's chance, or None if there is only an estimate."""
        found = self.distribution
        return found.probability(self.event) if isinstance(found, Distribution) else None


def answer_to(model: Model) -> Answer | str:
    """Work out a model's answer, or else return a sentence that says why it has none."""
    if problem := problem_with(model):
        return problem
    found = _distribution(_cache_key(model))
    return found if isinstance(found, str) else Answer(found, built_experiment(model).event)


def usual_mistakes(model: Model) -> dict[Fraction, str]:
    """Return the answer of a pupil who mistakes whether things are put back, with a reply."""
    stage = model.stages[0]
    is_drawn = len(model.stages) == 1 and stage.apparatus.size() and not model.has_one_result
    if not is_drawn:
        return {}
    answer = answer_to(model)
    if isinstance(answer, str) or sum(answer.weights.values()) > _MOST_WAYS:
        return {}
    if answer.exact_chance is None:
        return {}
    other = answer_to(replace(model, stages=(replace(stage, put_back=not stage.put_back),)))
    mistake = None if isinstance(other, str) else other.exact_chance
    if mistake is None or tail_of(mistake) or mistake == answer.exact_chance:
        return {}
    if stage.put_back:
        return {mistake: "Each one is put back, so every draw has the same chances."}
    return {mistake: "Nothing is put back, so the chances change after each draw."}


def _cache_key(model: Model) -> Model:
    """Return the model without the parts that cannot change its distribution.

    Editing the quiz, the notes or (usually) the event then reuses the cached distribution.
    """
    ask = model.ask
    if not model.records_only_the_event:
        relation = next(name for name, one in RELATIONS.items() if model.shape(ask) in one.shapes)
        ask = replace(ask, relation=relation, value=str((model.values(ask) or [0])[0]))
    return Model(model.stages, ask, model.given)


@lru_cache(maxsize=32)
def _distribution(model: Model) -> Distribution | Sample | str:
    experiment = built_experiment(model)
    try:
        with suppress(TooLarge):
            return experiment.exact()
        return _estimate(experiment)
    except TooLarge:
        if model.given:
            return "The condition is met too rarely to estimate this. Choose a likelier one."
        return "One trial would go on too long. Give up after some number of tries."
    except DogfightError as error:
        return error.reason


def _estimate(experiment: Experiment) -> Sample:
    """Run `TRIALS` trials, or fewer if they are long or are mostly ruled out."""
    chance = Bounded(0)
    outcomes: list[Outcome] = []
    with time_limit(_SECONDS_TO_ESTIMATE), experiment.running() as trial:
        while len(outcomes) < TRIALS:
            outcomes.append(trial(chance))
            chance.results.clear()
    if not outcomes:
        raise TooLarge
    return Sample.of(Counter(outcomes))
