"""One person's work in the lab."""

import inspect
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from dogfight_nb.builder.file import to_data
from dogfight_nb.common.errors import BadOption, DogfightError, IllegalMove, counted, listed, quoted
from dogfight_nb.framework.lesson import Lesson, Questions
from dogfight_nb.framework.question import Question, Response, keyed
from dogfight_nb.probability.chance import ChanceNode
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.events import Event
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.recorded import Asked, Unanswered
from dogfight_nb.probability.seeds import derive_seed, read_seed
from dogfight_nb.probability.trials import ChanceResult, Watched

from . import codes
from .analysis import Analysis
from .class_codes import MOST_EACH, SEAT, USUAL_TRIALS, Class, trial_chance
from .event import CountedEvent, read_event
from .first_version import OTHER_CHANCES, FirstVersion, WatchedAsVersion1
from .hand_ins import EXPERIMENT_BITS, TOPIC_BITS, HandIn, Source
from .lessons import lesson_for, questions_for, read_questions, usual_event
from .named import experiment
from .pool import Pool
from .result_codes import Result
from .statistic import Statistic, read_statistic, statistics_for

MOST_THROWS = 500  # in one trial with real dice
_TAUGHT = "class "


class Trial(NamedTuple):
    """One trial, with each roll and card that came up in it."""

    throws: list[ChanceResult]
    outcome: Outcome = None
    pending: ChanceNode | None = None  # what an unfinished real trial waits for
    fresh_starts: Sequence[int] = ()  # how many throws there were, each time `given` ruled it out

    @property
    def kept(self) -> list[ChanceResult]:
        """The rolls and cards since the trial last started afresh."""
        return self.throws[max(self.fresh_starts, default=0) :]

    @property
    def typed(self) -> list[str]:
        """Its rolls and cards, as they would be entered."""
        return [str(throw.result) for throw in self.throws]


def watched_trial(analysis: Analysis, chance: Watched) -> Trial:
    """Run a trial, as far as its source of chance has results."""
    try:
        return Trial(chance.throws, analysis.run(chance), None, chance.fresh_starts)
    except Unanswered as stop:
        return Trial(chance.throws, None, stop.node, chance.fresh_starts)


@dataclass
class Work:
    """A lesson, and all that one person has done in it.

    Attributes:
        questions: A teacher's own quiz, in place of the lesson's.
        own_statistic: What is predicted, until a class decides that. See `statistic`.
        own_trials: Likewise for `trials_each`.
        unlocked: Whether the steps after the prediction are open.
        withheld: Whether this is a live class that has not been told the answer yet.
        group: The class that this work is part of.
        seat: The pupil's number. In a class, None is its teacher.
        pool: The result codes that a teacher has collected.
        begun: What has come up so far in the unfinished trial with real dice.
        responses: The answers to the quiz, by the key of each question.
        has_first_numbers: Whether the quiz was begun in a version 1 file, whose questions
            were made to fit with other numbers.
        first: The function's fingerprint and the event's places, if a version 1 file gave them.
        hand_ins: The answers that a teacher has collected, by seat.
    """

    analysis: Analysis
    event: CountedEvent
    seed: int
    questions: Questions | None = None
    own_statistic: Statistic = Statistic.PROPORTION
    own_trials: int = USUAL_TRIALS
    prediction: Fraction | None = None
    unlocked: bool = False
    withheld: bool = False
    group: Class | None = None
    seat: int | None = None
    pool: Pool | None = None
    on_screen: list[Trial] = field(default_factory=list)
    real: list[Trial] = field(default_factory=list)
    begun: list[str] = field(default_factory=list)
    responses: dict[str, Response] = field(default_factory=dict)
    has_first_numbers: bool = False
    first: FirstVersion | None = None
    hand_ins: dict[int, HandIn] = field(default_factory=dict)

    @cached_property
    def lesson(self) -> Lesson:
        """The words and the questions for this experiment and event."""
        return lesson_for(self.analysis, self.event, self.questions)

    @property
    def shown_analysis(self) -> Analysis:
        """All that a screen may draw from."""
        return self.analysis.without_answer if self.withheld else self.analysis

    @property
    def chance(self) -> Fraction | None:
        """The event's chance, where it can be worked out and may be shown."""
        exact = self.shown_analysis.exact
        return self.event.chance(exact) if exact else None

    @property
    def own_seed(self) -> int:
        """The seed of this person's screen dice and quiz."""
        return self.group.seed(self.seat) if self.group and self.seat else self.seed

    @property
    def topic(self) -> tuple[int, tuple[int, ...]]:
        """A value that is the same for the same rules and event."""
        return self.analysis.fingerprint, self.event.places

    @property
    def warning(self) -> str:
        """What to say on opening it, if its function may not be the one that it began with."""
        return OTHER_CHANCES if self.first and self.first.outcomes(self.analysis) is None else ""

    def afresh(self, seed: int) -> "Work":
        """Return the same lesson, with nothing done yet and in no class."""
        lesson = self.analysis, self.event, seed, self.questions
        return Work(*lesson, self.statistic, self.trials_each)

    # What is predicted

    @property
    def statistic(self) -> Statistic:
        """What each pupil makes of their trials."""
        return self.group.statistic if self.group else self.own_statistic

    @property
    def trials_each(self) -> int:
        """How many trials each pupil is to make."""
        return self.group.trials if self.group else self.own_trials

    @property
    def to_predict(self) -> str:
        """What is predicted, in words that can follow "What is"."""
        if self.statistic is Statistic.MEAN:
            return "the mean result, in the long run"
        if self.statistic is Statistic.TOTAL:
            return f"the total of {counted(self.trials_each, self.lesson.noun)}, on average"
        return f"the chance that {self.lesson.event_words}"

    @property
    def exact_answer(self) -> Fraction | None:
        """The true value of what is predicted, where it can be worked out and may be shown."""
        exact = self.shown_analysis.exact
        if not exact or not self.statistic.is_of_numbers:
            return self.chance
        is_total = self.statistic is Statistic.TOTAL
        return exact.mean() * self.trials_each if is_total else exact.mean()

    @property
    def predicted_chance(self) -> Fraction | None:
        """The prediction, if it was of the event's chance."""
        return None if self.statistic.is_of_numbers else self.prediction

    # A class

    @property
    def where_codes_go(self) -> str:
        """Where pupils enter the class code. It cannot carry a function or its questions."""
        is_data = self.analysis.is_data and self.questions is None
        return "under Lessons" if is_data else "under Class, in a copy of this notebook"

    def new_class(self) -> Class:
        """Return a class on this lesson, with dice of its own."""
        batch = Class.new_batch(unlike=self.group)
        return Class(self.analysis, self.event, self.trials_each, batch, self.statistic)

    def in_class(self, group: Class, seat: int | None) -> "Work":
        """Return the work for a seat in a class, or with no seat for its teacher.

        What was done before joining any class comes along, as far as it fits. Nothing comes from
        another seat, since that may have been another pupil.
        """
        if self.group and (self.group.code, self.seat) == (group.code, seat):
            return self
        joined = Work(group.analysis, group.event, self.seed, group=group, seat=seat)
        joined.first = group.first
        if group.analysis.fingerprint == self.analysis.fingerprint:
            joined.questions = self.questions
        if not self.group:
            joined.bring_along(self)
        if seat is None:
            joined.pool = Pool(group)
            joined.unlocked = True
        return joined

    def move_to(self, group: Class) -> None:
        """Follow a change to a class that has not begun. Its seats then have other seeds."""
        self.group = group
        vars(self).pop("keyed_quiz", None)

    def bring_along(self, earlier: "Work") -> None:
        """Copy the same person's prediction and real trials, if they are about the same thing."""
        if earlier.topic != self.topic:
            return
        if earlier.to_predict == self.to_predict and earlier.prediction is not None:
            self.prediction = earlier.prediction
            self.unlocked = True
        if len(earlier.real) <= self.most_trials and all(map(self._fits, earlier.real)):
            self.real = earlier.real[:]

    def _fits(self, trial: Trial) -> bool:
        """Return whether a real trial means the same here. Version 1 may have drawn other cards."""
        with suppress(DogfightError):
            here = self._replayed(trial.typed)
            return not here.pending and (here.typed, here.outcome) == (trial.typed, trial.outcome)
        return False

    # Trials

    @property
    def most_trials(self) -> int:
        """How many trials this person may make with each kind of dice."""
        return self.trials_each if self.seat else MOST_EACH

    def _room_for_one(self, trials: Sequence[Trial]) -> None:
        if len(trials) >= self.most_trials:
            raise IllegalMove(f"You have all {self.most_trials}. For more, go on to Simulate.")

    def play(self) -> None:
        """Make one trial with screen dice. The same seat always gets the same ones."""
        self._room_for_one(self.on_screen)
        chance = self._watched(trial_chance(self.own_seed, len(self.on_screen)))
        self.on_screen.append(watched_trial(self.analysis, chance))

    @property
    def _watched(self) -> type[Watched]:
        return WatchedAsVersion1 if self.first else Watched

    def _replayed(self, answers: Sequence[str]) -> Trial:
        asks_for_all = self.first and self.first.had_no_answer(self.analysis)
        idle = () if asks_for_all else self.analysis.idle
        return watched_trial(self.analysis, self._watched(Asked(answers), idle))

    @property
    def current(self) -> Trial:
        """The real trial that is under way."""
        return self._replayed(self.begun)

    @cached_property
    def first_throw(self) -> ChanceNode | None:
        """The use of chance with which every trial begins."""
        return self._replayed([]).pending

    def supply(self, answers: Sequence[str]) -> None:
        """Take real rolls or cards, in order. If one is impossible, none is taken."""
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
        """Take back the last real roll or card."""
        if not self.begun and not self.real:
            raise IllegalMove("There is no real roll or card to take back. Enter one first.")
        self.begun = (self.begun or self.real.pop().typed)[:-1]

    def outcomes(self, real: bool) -> list[Outcome]:
        """Return the outcomes with real dice, or those with screen dice."""
        return [trial.outcome for trial in (self.real if real else self.on_screen)]

    def estimate(self, real: bool) -> Estimate:
        """Return how often the event happened with one kind of dice."""
        outcomes = self.outcomes(real)
        return Estimate(sum(outcome in self.event for outcome in outcomes), len(outcomes))

    def result(self, real: bool) -> Result | None:
        """Return what a pupil reports to the class, once they have made a trial."""
        outcomes = self.outcomes(real)
        if not (self.group and self.seat and outcomes):
            return None
        total = self.statistic.total(outcomes, self.event)
        rules, group = self.group.tags
        is_of_numbers = self.statistic.is_of_numbers
        return Result(
            rules, group, self.seat, real, len(outcomes), total, self.prediction, is_of_numbers
        )

    def result_code(self, real: bool) -> str | None:
        """Return that result as a code."""
        result = self.result(real)
        return result.code if result and result.seat <= SEAT.high else None

    # The quiz

    @cached_property
    def keyed_quiz(self) -> dict[str, Question]:
        """This person's questions in order, each under the key that its answers have."""
        if self.has_first_numbers:
            return self._first_quiz_for(self.own_seed)
        return self.quiz_for(self.own_seed)

    def _first_quiz_for(self, seed: int) -> dict[str, Question]:
        lesson = lesson_for(self.analysis, self.event, self.questions, first_numbers=True)
        return keyed(questions_for(lesson, seed))

    def quiz_of(self, hand_in: HandIn) -> dict[str, Question]:
        """Return the questions that a hand-in answers. They may be those of version 1."""
        quiz, answered = self.quiz_for(hand_in.seed), hand_in.responses.keys()
        if answered <= quiz.keys():
            return quiz
        return max(quiz, self._first_quiz_for(hand_in.seed), key=lambda one: len(answered & one))

    @property
    def quiz(self) -> list[Question]:
        """This person's questions."""
        return list(self.keyed_quiz.values())

    def quiz_for(self, seed: int) -> dict[str, Question]:
        """Return the questions that someone with another seed is asked, by key."""
        return keyed(questions_for(self.lesson, seed))

    def response(self, place: int) -> Response | None:
        """Return the answers to one question, if there are any."""
        return self.responses.get(list(self.keyed_quiz)[place])

    def answer(self, place: int, typed: str) -> None:
        """Record an answer to one question. The first that was given is kept as well."""
        key = list(self.keyed_quiz)[place]
        self.responses[key] = Response.after(self.responses.get(key), typed)

    def is_right(self, place: int) -> bool:
        """Whether the last answer to one question is right."""
        response = self.response(place)
        return response is not None and self.quiz[place].check(response.last).right

    @property
    def source(self) -> Source:
        """The tags by which a hand-in is known to be from this lesson."""
        name = codes.tag(EXPERIMENT_BITS, self.analysis.name)
        return Source(name, codes.tag(TOPIC_BITS, str(self.topic)))

    def hand_in(self, seat: int) -> HandIn:
        """Return this person's answers, for their teacher to mark."""
        return HandIn(self.source, seat, self.own_seed, dict(self.responses))

    # Keeping it

    @property
    def kind(self) -> str:
        """The kind of saved work that this is. Labs on the same experiment share it."""
        analysis = self.analysis
        if analysis.is_named:
            return f"lab.{analysis.name}"
        if analysis.model:  # The same question with another quiz is another lesson.
            return f"lab.{derive_seed(json.dumps(to_data(analysis.model))):x}"
        return _kind_for_function(analysis.fingerprint)

    @property
    def kinds_to_resume(self) -> set[str]:
        """Its own kind, and the one that it had in version 1 if it had no exact answer then."""
        if self.analysis.is_data:
            return {self.kind}
        return {self.kind, _kind_for_function(self.analysis.fingerprint_if_too_large)}

    @property
    def identity(self) -> str:
        """What finds this work again: its code and seat, or outside a class its question."""
        if self.group and self.seat:
            return f"seat {self.seat} of {self.group.code}"
        if self.group:
            return _TAUGHT + self.group.code
        return f"{self.kind} {derive_seed(str(self.topic)):x}"

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing to keep."""
        made = self.on_screen or self.real or self.begun or self.responses or self.hand_ins
        return not (made or self.group) and self.prediction is None


def _kind_for_function(fingerprint: int) -> str:
    """Return the kind of saved work for a lab on a teacher's own function."""
    return f"lab.{derive_seed(fingerprint):x}"


def class_taught(identity: str) -> str | None:
    """Return the class code in the identity of a teacher's work, or None for anyone else's."""
    return identity.removeprefix(_TAUGHT) if identity.startswith(_TAUGHT) else None


def new_work(
    experiment: Experiment,
    seed: int | None = None,
    event: Event = None,
    questions: object = None,
    statistic: object = None,
) -> Work:
    """Begin a lesson. The last three arguments are as a teacher gives them to `Lab`."""
    analysis = Analysis(experiment)
    chosen = usual_event(analysis) if event is None else read_event(analysis, event)
    own = None if questions is None else read_questions(questions)
    work = Work(analysis, chosen, read_seed(seed), own)
    records_a_mean = analysis.model and analysis.model.ask.measure == "mean"
    if records_a_mean and event is None and Statistic.MEAN in statistics_for(analysis):
        # One trial is a whole sample, so each pupil's dot is the mean of one sample.
        work = replace(work, own_statistic=Statistic.MEAN, own_trials=1)
    if statistic is not None and statistic != work.statistic:
        work = replace(
            work, own_statistic=read_statistic(analysis, statistic), own_trials=USUAL_TRIALS
        )
    return work


def teachers_work(
    source: Any,
    params: dict[str, Any],
    event: Event,
    questions: Any,
    seed: int | None = None,
    statistic: object = None,
) -> Work:
    """Begin a lesson from the arguments of `Lab` or `lesson_plan`.

    If a function has a parameter with the name of one of our keywords, the value goes to that.
    """
    ours = {"event": event, "questions": questions, "statistic": statistic}
    if inspect.isfunction(source):
        taken = ours.keys() & inspect.signature(source).parameters
        params = params | {name: ours.pop(name) for name in taken if ours[name] is not None}
    work = new_work(experiment(source, **params), seed, **ours)
    if work.chance == 0 and ours.get("event") is not None:
        choices = listed(map(quoted, work.analysis.outcomes), most=8)
        raise BadOption(f"That event never happens. Give {choices}, or a list of them.")
    return work
