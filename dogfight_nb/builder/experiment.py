"""A model as an experiment and a lesson, which go wherever any other does."""

import linecache
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from dogfight_nb.common.errors import BadOption
from dogfight_nb.common.options import Number, RealNumber, Setting
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome

from . import python, wording
from .model import Model
from .problems import problem_with

NAME = "built"


@dataclass(frozen=True, eq=False, repr=False)
class BuiltExperiment(Experiment):
    """An experiment from the builder. It carries its model, so it can be saved and sent as data."""

    model: Model = field(default_factory=Model)

    @cached_property
    def settings(self) -> Mapping[str, Setting]:
        settings = {}
        for name, (label, value, low, high) in python.write(self.model).parameters.items():
            kind = Number if isinstance(value, int) else RealNumber
            settings[name] = Setting(kind(label, low, high), value)
        return settings

    @property
    def event(self) -> Callable[[Outcome], bool]:
        """The function that accepts the outcomes that the question asks about."""
        return _compiled(self.model)[1]

    @cached_property
    def lesson(self) -> Lesson:
        """The lesson on this question, with the teacher's own quiz and notes."""
        model, notes = self.model, self.model.current_notes
        return Lesson(
            title=wording.title(model),
            experiment=built_experiment(model),
            event=self.event,
            event_words=wording.event_words(model),
            by_hand=f"{notes.story} {wording.instructions(model)}".strip(),
            misconception=notes.misconception,
            explanation=notes.explanation,
            challenge="Change one number. Guess which way the chance will move before you look.",
            questions=[item.question() for item in model.current_quiz],
        )


def source_of(model: Model) -> python.Source:
    """Return a model as Python, or raise BadOption if its parts do not fit together."""
    if problem := problem_with(model):
        raise BadOption(problem)
    return python.write(model)


def _compiled(model: Model) -> tuple[Callable[..., Outcome], Callable[[Outcome], bool]]:
    source = source_of(model)
    return _run(f"{source.function}\n\nevent = {source.event}\n")


@lru_cache(maxsize=64)
def _run(text: str) -> tuple[Callable[..., Outcome], Callable[[Outcome], bool]]:
    """Define the trial and its event. The text is ours: `python.py` says why that is safe."""
    filename = f"<built question {hash(text):x}>"
    # So that an error can quote the line that it came from.
    linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
    names: dict[str, Any] = {"__name__": NAME}
    exec(compile(text, filename, "exec"), names)
    return names[python.FUNCTION_NAME], names["event"]


@lru_cache(maxsize=64)
def built_experiment(model: Model) -> BuiltExperiment:
    """Return a model's experiment. A whole class shares one, and so its exact answer."""
    trial, _ = _compiled(model)
    return BuiltExperiment(trial, NAME, wording.title(model), _own=True, model=model)
