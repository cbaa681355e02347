"""One person's work in the lab."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from dogfight_nb.common.errors import BadOption, IllegalMove, listed, quoted
from dogfight_nb.framework.catalogue import experiment
from dogfight_nb.framework.lesson import Lesson, Questions
from dogfight_nb.framework.question import Question
from dogfight_nb.probability.chance import Asked, ChanceNode, Unanswered, derive_seed, read_seed
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.trials import ChanceResult, Watched

from .analysis import Analysis
from .class_codes import MOST_EACH, SEAT, Class, Result, trial_chance
from .event import CountedEvent, read_event
from .lessons import lesson_for, questions_for, read_questions, usual_event
from .pool import Pool

MOST_THROWS = 500  # in one trial with real dice
_TAUGHT = "class "


class Trial(NamedTuple):
    throws: list[ChanceResult]
    outcome: Any = None
    pending: ChanceNode | None = None  # what an unfinished real trial waits for
    fresh_starts: Sequence[int] = ()  # how many throws there were, each time `given` ruled it out

    @property
    def kept(self) -> list[ChanceResult]:
        return self.throws[max(self.fresh_starts, default=0) :]

    @property
    def typed(self) -> list[str]:
        """Its rolls and cards, as they would be entered."""
        return [str(throw.result) for throw in self.throws]


def watched_trial(analysis: Analysis, chance: Watched) -> Trial:
    try:
        return Trial(chance.throws, analysis.run(chance), None, chance.fresh_starts)
    except Unanswered as stop:
        return Trial(chance.throws, None, stop.node, chance.fresh_starts)


@dataclass
class Work:
    analysis: Analysis
    event: CountedEvent
    seed: int
    questions: Questions | None = None  # a teacher's own
    prediction: Fraction | None = None
    unlocked: bool = False  # The steps after the prediction are open.
    withheld: bool = False  # A live class has not been told the answer yet.
    group: Class | None = None
    seat: int | None = None  # None in a class is its teacher
    pool: Pool | None = None
    on_screen: list[Trial] = field(default_factory=list)
    real: list[Trial] = field(default_factory=list)
    begun: list[str] = field(default_factory=list)  # the answers of the unfinished real trial
    answers: dict[int, str] = field(default_factory=dict)  # the latest to each question
    tries: dict[int, int] = field(default_factory=dict)

    @cached_property
    def lesson(self) -> Lesson:
        return lesson_for(self.analysis, self.event, self.questions)

    @cached_property
    def quiz(self) -> list[Question]:
        return questions_for(self.lesson, self.own_seed)

    @property
    def shown_analysis(self) -> Analysis:
        """All that a screen may draw from."""
        return self.analysis.without_answer if self.withheld else self.analysis

    @property
    def chance(self) -> Fraction | None:
        """The event's, where it can be worked out and may be shown."""
        exact = self.shown_analysis.exact
        return self.event.chance(exact) if exact else None

    @property
    def most_trials(self) -> int:
        return self.group.trials if self.group and self.seat else MOST_EACH

    @property
    def own_seed(self) -> int:
        return self.group.seed(self.seat) if self.group and self.seat else self.seed

    @property
    def topic(self) -> tuple[int, tuple[int, ...]]:
        """The same for the same rules and event."""
        return self.analysis.fingerprint, self.event.places

    @property
    def where_codes_go(self) -> str:
        """A class code cannot carry a teacher's own function or questions."""
        is_ours = self.analysis.is_named and self.questions is None
        return "under Lessons" if is_ours else "under Class, in a copy of this notebook"

    def in_class(self, group: Class, seat: int | None) -> "Work":
        """This work, carried into a class as far as it fits."""
        if self.group and (self.group.code, self.seat) == (group.code, seat):
            return self
        joined = Work(group.analysis, group.event, self.seed, group=group, seat=seat)
        if group.analysis.fingerprint == self.analysis.fingerprint:
            joined.questions = self.questions
        if joined.topic == self.topic:
            joined.prediction, joined.unlocked = self.prediction, self.prediction is not None
            if len(self.real) <= joined.most_trials:
                joined.real = self.real[:]
        if seat is None:
            joined.pool, joined.unlocked = Pool(group), True
        return joined

    # Trials

    def _room_for_one(self, trials: Sequence[Trial]) -> None:
        if len(trials) >= self.most_trials:
            raise IllegalMove(f"You have all {self.most_trials}. For more, go on to Simulate.")

    def play(self) -> None:
        """One trial with screen dice. The same seat always gets the same ones."""
        self._room_for_one(self.on_screen)
        chance = Watched(trial_chance(self.own_seed, len(self.on_screen)))
        self.on_screen.append(watched_trial(self.analysis, chance))

    def _replayed(self, answers: Sequence[str]) -> Trial:
        return watched_trial(self.analysis, Watched(Asked(answers), self.analysis.idle))

    @property
    def current(self) -> Trial:
        """The real trial that is under way."""
        return self._replayed(self.begun)

    @cached_property
    def first_throw(self) -> ChanceNode | None:
        return self._replayed([]).pending

    def supply(self, answers: Sequence[str]) -> None:
        """Real rolls or cards, in order. If one is impossible, none is taken."""
        real, begun = self.real[:], self.begun
        for answer in answers:
            self._room_for_one(real)
            if len(begun) >= MOST_THROWS:
                raise IllegalMove(f"A real trial takes at most {MOST_THROWS} rolls and cards.")
            trial = self._replayed([*begun, answer])
            begun = trial.typed if trial.pending else []
            if not trial.pending:
                real.append(trial)
        self.real, self.begun = real, begun

    def retract(self) -> None:
        if not self.begun and not self.real:
            raise IllegalMove("There is no real roll or card to take back. Enter one first.")
        self.begun = (self.begun or self.real.pop().typed)[:-1]

    def estimate(self, real: bool) -> Estimate:
        trials = self.real if real else self.on_screen
        return Estimate(sum(trial.outcome in self.event for trial in trials), len(trials))

    def result(self, real: bool) -> Result | None:
        hits, trials = self.estimate(real)
        if not (self.group and self.seat and trials):
            return None
        guess = None if self.prediction is None else round(100 * self.prediction)
        return Result(*self.group.tags, self.seat, real, trials, hits, guess)

    def result_code(self, real: bool) -> str | None:
        result = self.result(real)
        return result.code if result and result.seat <= SEAT.high else None

    # The quiz

    def answer(self, number: int, typed: str) -> None:
        if self.answers.get(number) != typed:
            self.answers[number], self.tries[number] = typed, self.tries.get(number, 0) + 1

    def is_right(self, number: int) -> bool:
        return number in self.answers and self.quiz[number].check(self.answers[number]).right

    # Keeping it

    @property
    def kind(self) -> str:
        name, rules = self.analysis.experiment.name, self.analysis.fingerprint
        return f"lab.{name}" if self.analysis.is_named else f"lab.{derive_seed(rules):x}"

    @property
    def identity(self) -> str:
        """The same code and seat, or outside a class the same question, find the same work."""
        if self.group:
            return (
                f"seat {self.seat} of {self.group.code}" if self.seat else _TAUGHT + self.group.code
            )
        return f"{self.kind} {derive_seed(str(self.topic)):x}"

    @property
    def is_blank(self) -> bool:
        made = self.on_screen or self.real or self.begun or self.answers
        return not (made or self.group) and self.prediction is None


def class_taught(identity: str) -> str | None:
    """The class code, if that is a teacher's work."""
    return identity.removeprefix(_TAUGHT) if identity.startswith(_TAUGHT) else None


def new_work(
    experiment: Experiment, seed: int | None = None, event: Any = None, questions: object = None
) -> Work:
    """`event` and `questions` are as a teacher gives them."""
    analysis = Analysis(experiment)
    counted = usual_event(analysis) if event is None else read_event(analysis, event)
    own = None if questions is None else read_questions(questions)
    return Work(analysis, counted, read_seed(seed), own)


def teachers_work(
    source: Any, params: dict[str, Any], event: Any, questions: Any, seed: int | None = None
) -> Work:
    """A function's own parameter comes first, where it has the name of one of these keywords."""
    ours = {"event": event, "questions": questions}
    if inspect.isfunction(source):
        taken = ours.keys() & inspect.signature(source).parameters
        params = params | {name: ours.pop(name) for name in taken if ours[name] is not None}
    work = new_work(experiment(source, **params), seed, **ours)
    if work.chance == 0:
        choices = listed(map(quoted, work.analysis.outcomes), most=8)
        raise BadOption(f"That event never happens. Give {choices}, or a list of them.")
    return work
