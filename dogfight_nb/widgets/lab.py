"""The widget for the probability lab."""

from collections.abc import Callable

from dogfight_nb.classroom.work import teachers_work
from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.errors import BadOption
from dogfight_nb.framework.lesson import Questions
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.ui.lab.lessons_screen import LessonsScreen
from dogfight_nb.ui.lab.screen import LabScreen
from dogfight_nb.ui.screen import Screen

from .surface import Surface


class Lab(Surface):
    """Predict, play, pool, simulate and explain an experiment.

    Args:
        experiment: A ready-made question such as "two dice", a game's such as "aces.duel", a
            builder's `experiment`, or a function of a chance source. With none, the lab lists
            its lessons and has a box for a code.
        seed: Fixes the dice on screen.
        start: The first step: "predict", "class", "play", "pool", "simulate", "explain",
            "change", "p-value", "quiz" or "marks". Only "predict" keeps the later steps shut
            until there is a prediction.
        questions: The quiz: a list of `Question`s, or a function of a chance source that returns
            one, so that each seat gets its own numbers.
        event: What is counted: an outcome, a collection of them, or a function that accepts some.
        statistic: What the class predicts and each pupil's dot shows: the "proportion" of trials
            with that event, or the "mean" or "total" of the outcomes.
        **params: The experiment's parameters.

    Examples:
        >>> lab = df.Lab("two dice")
        >>> means = df.Lab(lambda chance: chance.roll(6), statistic="mean")
        >>> df.Lab("aces.duel", distance=7)
        Lab(experiment('aces.duel', distance=7))
    """

    def __init__(
        self,
        experiment: str | Experiment | Callable[..., Outcome] | None = None,
        /,
        *,
        seed: int | None = None,
        start: str = "predict",
        questions: Questions | None = None,
        event: object = None,
        statistic: str | None = None,
        **params: OptionValue,
    ) -> None:
        screen: Screen
        if experiment is not None:
            work = teachers_work(experiment, params, event, questions, seed, statistic)
            self._experiment: Experiment | None = work.analysis.experiment
            screen = LabScreen(work, start)
        elif params or start != "predict" or (questions, event, statistic) != (None, None, None):
            raise BadOption('Name the experiment first, as in Lab("aces.duel", distance=7).')
        else:
            self._experiment = None
            screen = LessonsScreen()
        super().__init__(screen)

    def __repr__(self) -> str:
        return f"Lab({self._experiment!r})" if self._experiment else "Lab()"
