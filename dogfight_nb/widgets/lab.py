"""The widget for the probability lab."""

from collections.abc import Callable
from typing import Any

from dogfight_nb.classroom.work import teachers_work
from dogfight_nb.common.errors import BadOption
from dogfight_nb.framework.lesson import Questions
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.ui.lab.lessons_screen import LessonsScreen
from dogfight_nb.ui.lab.screen import LabScreen
from dogfight_nb.ui.screen import Screen

from .surface import Surface


class Lab(Surface):
    """A lab in which to predict, play, pool, simulate and explain an experiment.

    Args:
        experiment: A name such as "aces.duel", an `Experiment`, or a function of a `kit.Chance`.
            None shows the ready lessons.
        seed: Fixes the rolls and cards of its trials.
        start: The name of the first step. Any but "predict" and "class" skips the prediction.
        questions: The quiz, as a list of `Question`.
        event: What is predicted and counted: an outcome, a collection of outcomes, or a function
            that accepts some.
        **params: Values for the experiment's parameters.

    Example:
        >>> df.Lab("aces.duel", distance=7, seed=1)
        Lab(experiment('aces.duel', distance=7))
    """

    def __init__(
        self,
        experiment: str | Experiment | Callable[..., Any] | None = None,
        /,
        *,
        seed: int | None = None,
        start: str = "predict",
        questions: Questions | None = None,
        event: Any = None,
        **params: Any,
    ) -> None:
        screen: Screen
        if experiment is not None:
            work = teachers_work(experiment, params, event, questions, seed)
            self._experiment: Experiment | None = work.analysis.experiment
            screen = LabScreen(work, start)
        elif params or start != "predict" or (questions, event) != (None, None):
            raise BadOption('Name the experiment first, as in Lab("aces.duel", distance=7).')
        else:
            self._experiment, screen = None, LessonsScreen()
        super().__init__(screen)

    def __repr__(self) -> str:
        return f"Lab({self._experiment!r})" if self._experiment else "Lab()"
