"""One person's work in the lab, and the format in which it is kept."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from dogfight_nb.common.errors import BadFile, DogfightError, IllegalMove
from dogfight_nb.common.files import parse_json
from dogfight_nb.common.options import from_form
from dogfight_nb.kit.catalogue import experiment
from dogfight_nb.probability.chance import Asked, Question, Unanswered, derive_seed, read_seed
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.trials import Throw, Watched

from .classroom import MOST_EACH, SEAT, Class, Result, read_number, trial_chance
from .lessons import first_target
from .pool import Pool
from .subject import Subject

FORMAT = "dogfight_nb.lab"
VERSION = 1
MOST_THROWS = 500  # in one trial with real dice


class Trial(NamedTuple):
    throws: list[Throw]
    outcome: Any = None
    pending: Question | None = None  # what an unfinished real trial waits for


@dataclass
class Work:
    subject: Subject
    target: int  # the outcome that is predicted and counted
    seed: int
    prediction: Fraction | None = None
    revealed: bool = False
    group: Class | None = None
    seat: int | None = None  # None in a class is its teacher
    pool: Pool | None = None
    on_screen: list[Trial] = field(default_factory=list)
    real: list[Trial] = field(default_factory=list)
    begun: list[str] = field(default_factory=list)  # the answers of the unfinished real trial
    answers: dict[int, str] = field(default_factory=dict)

    @property
    def outcome(self) -> Any:
        return self.subject.outcomes[self.target]

    @property
    def most_trials(self) -> int:
        return self.group.trials if self.group and self.seat else MOST_EACH

    @property
    def own_seed(self) -> int:
        return self.group.seed(self.seat) if self.group and self.seat else self.seed

    def in_class(self, group: Class, seat: int | None) -> "Work":
        """This work, carried into a class as far as it fits."""
        if self.group and (self.group.code, self.seat) == (group.code, seat):
            return self
        joined = Work(group.subject, group.target, self.seed, group=group, seat=seat)
        if (group.subject.fingerprint, group.target) == (self.subject.fingerprint, self.target):
            joined.prediction, joined.revealed = self.prediction, self.prediction is not None
            if len(self.real) <= joined.most_trials:
                joined.real = self.real[:]
        if seat is None:
            joined.pool, joined.revealed = Pool(group), True
        return joined

    # Trials

    def _room_for_one(self, trials: Sequence[Trial]) -> None:
        if len(trials) >= self.most_trials:
            raise IllegalMove(f"You have all {self.most_trials}. For more, go on to Simulate.")

    def play(self) -> None:
        """One trial with screen dice. The same seat always gets the same ones."""
        self._room_for_one(self.on_screen)
        chance = Watched(trial_chance(self.own_seed, len(self.on_screen)))
        self.on_screen.append(Trial(chance.throws, self.subject.run(chance)))

    def _replayed(self, answers: Sequence[str]) -> Trial:
        chance = Watched(Asked(answers), self.subject.idle)
        try:
            return Trial(chance.throws, self.subject.run(chance))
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
        return Estimate(sum(trial.outcome == self.outcome for trial in trials), len(trials))

    def result_code(self, real: bool) -> str | None:
        hits, trials = self.estimate(real)
        if not (self.group and self.seat and trials):
            return None
        guess = None if self.prediction is None else round(100 * self.prediction)
        return Result(*self.group.tags, self.seat, real, trials, hits, guess).code

    # Keeping it

    @property
    def kind(self) -> str:
        return kind_of_work(self.subject)

    def write(self) -> bytes:
        guess = self.prediction
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "experiment": self.subject.experiment.name,
            "params": self.subject.changed,
            "target": self.target,
            "seed": self.seed,
            "prediction": None if guess is None else [guess.numerator, guess.denominator],
            "revealed": self.revealed,
            "class_code": self.group and self.group.code,
            "seat": self.seat,
            "on_screen": len(self.on_screen),
            "real": [*map(_answers, self.real), self.begun],
            "pool": self.pool.entries if self.pool else [],
            "answers": list(self.answers.items()),
        }
        lines = (f'"{name}": {json.dumps(value)}' for name, value in fields.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def kind_of_work(subject: Subject) -> str:
    name = subject.experiment.name
    return f"lab.{name}" if subject.is_named else f"lab.{derive_seed(subject.fingerprint):x}"


def _answers(trial: Trial) -> list[str]:
    return [str(throw.result) for throw in trial.throws]


@dataclass
class _File:
    experiment: str
    params: dict[str, str]
    target: int
    seed: int
    prediction: tuple[int, int] | None
    revealed: bool
    class_code: str | None
    seat: int | None
    on_screen: int
    real: list[list[str]]
    pool: list[str]
    answers: list[tuple[int, str]]


def new_work(experiment: Experiment, seed: int | None = None, outcome: Any = None) -> Work:
    subject = Subject(experiment)
    named = outcome is not None and outcome in subject.outcomes
    target = subject.outcomes.index(outcome) if named else first_target(subject)
    return Work(subject, target, read_seed(seed))


def read_work(content: bytes, at_hand: Subject | None = None) -> Work:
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
    try:
        return _taken_up(from_json(data, _File, "That work"), at_hand)
    except DogfightError as error:
        raise BadFile(f"That work cannot be opened. {error}") from error


def _taken_up(file: _File, at_hand: Subject | None) -> Work:
    own = at_hand and at_hand.experiment.name == file.experiment and not at_hand.is_named
    base = at_hand.experiment if at_hand and own else experiment(file.experiment)
    subject = Subject(base.with_params(**from_form(base.settings, file.params)))
    over, under = file.prediction or (0, 1)
    if not (0 <= file.target < len(subject.outcomes) and 0 <= over <= under and under):
        raise BadFile("Its outcome or its prediction is impossible.")
    work = Work(subject, file.target, read_seed(file.seed))
    if file.class_code:
        seat = None if file.seat is None else read_number(SEAT, file.seat)
        work = work.in_class(Class.read(file.class_code, subject), seat)
    work.prediction = Fraction(over, under) if file.prediction else None
    work.revealed, work.answers = file.revealed, dict(file.answers)
    for _ in range(file.on_screen):
        work.play()
    for answers in file.real:
        work.supply(answers)
    if work.pool:
        work.pool.add([entry[:60] for entry in file.pool if entry])
    return work
