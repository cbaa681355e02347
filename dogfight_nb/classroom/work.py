"""One person's work in the lab, and the format in which it is kept."""

import inspect
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from dogfight_nb.common.errors import BadFile, BadOption, DogfightError, IllegalMove, listed, quoted
from dogfight_nb.common.files import parse_json
from dogfight_nb.common.options import from_form
from dogfight_nb.kit.catalogue import experiment
from dogfight_nb.kit.lesson import Lesson, Questions
from dogfight_nb.kit.question import Question as QuizQuestion
from dogfight_nb.kit.registry import game_names
from dogfight_nb.probability.chance import Asked, Question, Unanswered, derive_seed, read_seed
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.trials import Throw, Watched

from .analysis import Analysis
from .class_codes import MOST_EACH, SEAT, Class, Result, read_number, trial_chance
from .event import CountedEvent, event_at, read_event
from .lessons import lesson_for, questions_for, read_questions, usual_event
from .pool import Entry, Pool

FORMAT = "dogfight_nb.lab"
VERSION = 1
MOST_THROWS = 500  # in one trial with real dice
_ANY_SEAT = replace(SEAT, high=100_000)  # A live class never uses a number twice.


class Trial(NamedTuple):
    throws: list[Throw]
    outcome: Any = None
    pending: Question | None = None  # what an unfinished real trial waits for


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
    def quiz(self) -> list[QuizQuestion]:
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
        self.on_screen.append(Trial(chance.throws, self.analysis.run(chance)))

    def _replayed(self, answers: Sequence[str]) -> Trial:
        chance = Watched(Asked(answers), self.analysis.idle)
        try:
            return Trial(chance.throws, self.analysis.run(chance))
        except Unanswered as stop:
            return Trial(chance.throws, pending=stop.question)

    @property
    def current(self) -> Trial:
        """The real trial that is under way."""
        return self._replayed(self.begun)

    def supply(self, answers: Sequence[str]) -> None:
        """Real rolls or cards, in order. If one is impossible, none is taken."""
        real, begun = self.real[:], self.begun
        for answer in answers:
            self._room_for_one(real)
            if len(begun) >= MOST_THROWS:
                raise IllegalMove(f"A real trial takes at most {MOST_THROWS} rolls and cards.")
            trial = self._replayed([*begun, answer])
            begun = _answers(trial) if trial.pending else []
            if not trial.pending:
                real.append(trial)
        self.real, self.begun = real, begun

    def retract(self) -> None:
        if not self.begun and not self.real:
            raise IllegalMove("There is no real roll or card to take back. Enter one first.")
        self.begun = (self.begun or _answers(self.real.pop()))[:-1]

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
        return kind_of_work(self.analysis)

    def write(self) -> bytes:
        guess, places = self.prediction, self.event.places
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "experiment": self.analysis.experiment.name,
            "params": self.analysis.changed,
            "target": places[0] if len(places) == 1 else places,
            "seed": self.seed,
            "prediction": None if guess is None else [guess.numerator, guess.denominator],
            "revealed": self.unlocked,
            "class_code": self.group and self.group.code,
            "seat": self.seat,
            "on_screen": len(self.on_screen),
            "real": [*map(_answers, self.real), self.begun],
            "pool": self.pool.kept if self.pool else [],
            "answers": list(self.answers.items()),
            "tries": list(self.tries.items()),
        }
        lines = (f'"{name}": {json.dumps(value)}' for name, value in fields.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def kind_of_work(analysis: Analysis) -> str:
    name = analysis.experiment.name
    return f"lab.{name}" if analysis.is_named else f"lab.{derive_seed(analysis.fingerprint):x}"


def _answers(trial: Trial) -> list[str]:
    return [str(throw.result) for throw in trial.throws]


@dataclass
class _File:
    experiment: str
    params: dict[str, str]
    target: list[int]
    seed: int
    prediction: tuple[int, int] | None
    revealed: bool
    class_code: str | None
    seat: int | None
    on_screen: int
    real: list[list[str]]
    pool: list[str]
    answers: list[tuple[int, str]]
    tries: list[tuple[int, int]]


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


def read_work(content: bytes, at_hand: Work | None = None) -> Work:
    """A file cannot hold a teacher's own function, so that must be `at_hand`."""
    from dogfight_nb.engine.codec import from_json

    try:
        data = parse_json(content)
    except BadFile:
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadFile("That is not work from the lab, or is cut short. Choose what Save wrote.")
    if type(data.get("version")) is not int:
        raise BadFile("That work has no version number. Open an unedited copy.")
    if data["version"] != VERSION:
        raise BadFile("That work was saved by a newer release. Upgrade dogfight_nb.")
    data.setdefault("tries", [])
    if type(data.get("target")) is int:
        data["target"] = [data["target"]]
    try:
        return _taken_up(from_json(data, _File, "That work"), at_hand)
    except DogfightError as error:
        raise BadFile(f"That work cannot be opened. {error}") from error


def _analysis_for(file: _File, at_hand: Analysis | None) -> Analysis:
    if at_hand and at_hand.experiment.name == file.experiment:
        if at_hand.changed == file.params:
            return at_hand
        base = at_hand.with_defaults
    elif file.experiment.partition(".")[0] in game_names():
        base = experiment(file.experiment)
    else:
        raise BadFile(
            f"It is about {quoted(file.experiment)}, which is not here. "
            "Open it in the lab of the notebook that it came from."
        )
    return Analysis(base.with_params(**from_form(base.settings, file.params)))


def _taken_up(file: _File, at_hand: Work | None) -> Work:
    analysis = _analysis_for(file, at_hand.analysis if at_hand else None)
    over, under = file.prediction or (0, 1)
    known = all(0 <= place < len(analysis.outcomes) for place in file.target)
    if not (known and 0 <= over <= under and under):
        raise BadFile("Its outcome or its prediction is impossible.")
    work = Work(analysis, event_at(analysis, file.target), read_seed(file.seed))
    if at_hand and at_hand.analysis.fingerprint == analysis.fingerprint:
        work.questions = at_hand.questions
        work.event = at_hand.event if at_hand.topic == work.topic else work.event
    if file.class_code:
        seat = None if file.seat is None else read_number(_ANY_SEAT, file.seat)
        work = work.in_class(Class.read(file.class_code, analysis, work.event), seat)
    work.prediction = Fraction(over, under) if file.prediction else None
    work.unlocked, work.answers = file.revealed, dict(file.answers)
    work.tries = dict(file.tries)
    for _ in range(file.on_screen):
        work.play()
    for answers in file.real:
        work.supply(answers)
    if work.pool:
        work.pool.add([Entry(each) for each in file.pool if each])
    return work
