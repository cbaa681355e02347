"""A class, with no server and no names: its code, each seat's dice, and each seat's result."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.common.options import Number
from dogfight_nb.kit.catalogue import experiments_of
from dogfight_nb.kit.registry import game_names
from dogfight_nb.probability.chance import derive_seed
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.trials import Bounded

from . import codes
from .subject import Subject

MOST_EACH = 100
SEAT = Number("Seat number", 1, 120)
TRIALS = Number("Trials for each pupil", 1, MOST_EACH)

_CLASS = (18, 8, 7, 12)  # experiment, outcome, trials, batch
_RESULT = (4, 12, 7, 1, 7, 7, 7)  # rules, class, seat, real, trials, hits, prediction
_NO_PREDICTION = 127
BATCHES = 1 << _CLASS[3]


def read_number(kind: Number, value: Any) -> int:
    try:
        return kind.read(kind.from_text(value.strip()) if isinstance(value, str) else value)
    except ValueError:
        cause = "is missing" if value in ("", None) else f"cannot be {quoted(value)}"
        raise BadOption(f"{kind.label} {cause}. Give {kind.allowed}.") from None


def experiment_tag(experiment: Experiment) -> int:
    return codes.tag(_CLASS[0], experiment.name)


class Result(NamedTuple):
    """What one seat hands in. `prediction` is in whole percent."""

    rules: int
    group: int
    seat: int
    real: bool
    trials: int
    hits: int
    prediction: int | None

    @property
    def code(self) -> str:
        prediction = _NO_PREDICTION if self.prediction is None else self.prediction
        return codes.seal("R", _RESULT, (*self[:-1], prediction))

    @classmethod
    def read(cls, code: str) -> "Result":
        (rules, group, seat, real, trials, hits, guess), tail = codes.unseal(code, "R", _RESULT)
        if tail or not (seat and trials and hits <= trials) or 100 < guess < _NO_PREDICTION:
            raise codes.damaged()
        return cls(rules, group, seat, bool(real), trials, hits, guess if guess <= 100 else None)


@dataclass(frozen=True)
class Class:
    """Every pupil runs `trials` trials and counts outcome number `target`."""

    subject: Subject
    target: int
    trials: int
    batch: int  # gives each class its own dice

    def __post_init__(self) -> None:
        if self.target >= 1 << _CLASS[1]:
            raise BadOption(f"A class can count one of the first {1 << _CLASS[1]} outcomes only.")

    @cached_property
    def code(self) -> str:
        head = experiment_tag(self.subject.experiment), self.target, self.trials, self.batch
        return codes.seal("C", _CLASS, head, codes.pack_settings(self.subject.changed))

    @classmethod
    def read(cls, code: str, at_hand: Subject | None = None) -> "Class":
        """A code cannot hold a teacher's own function, so that must be `at_hand`."""
        (wanted, target, trials, batch), tail = codes.unseal(code, "C", _CLASS)
        known = [each for game in game_names() for each in experiments_of(game).values()]
        if at_hand and not at_hand.is_named:
            own = at_hand.experiment
            fixed = {name: value for name, value in own.params.items() if name not in own.settings}
            known.insert(0, replace(own, params=fixed))
        found = next((each for each in known if experiment_tag(each) == wanted), None)
        if found is None:
            raise BadOption(
                "That class uses an experiment that is not here. Enter the code under Class, "
                "in the lab of your teacher's notebook."
            )
        changed = codes.unpack_settings(tail, found.settings)
        same_rule = at_hand and at_hand.experiment.rule is found.rule and not at_hand.is_named
        if at_hand and same_rule and tail == codes.pack_settings(at_hand.changed):
            subject = at_hand  # Worked out again, it might run out of time and seem other rules.
        else:
            subject = Subject(found.with_params(**changed))
        if target >= len(subject.outcomes) or not 0 < trials <= MOST_EACH:
            raise codes.damaged()
        return cls(subject, target, trials, batch)

    @property
    def tags(self) -> tuple[int, int]:
        """What a result carries to show its rules, and its class."""
        rules = codes.tag(_RESULT[0], self.subject.fingerprint, self.target)
        # Two classes that differ only in their batch always differ here.
        rest = codes.tag(_RESULT[1], self.subject.fingerprint, self.target, self.trials)
        return rules, (rest + self.batch) % BATCHES

    def seed(self, seat: int) -> int:
        return derive_seed("class", self.code, seat)

    def hits_on_screen(self, seat: int, trials: int) -> int:
        """What a seat's screen dice give."""
        counted = self.subject.outcomes[self.target]
        chances = (trial_chance(self.seed(seat), number) for number in range(trials))
        return sum(self.subject.run(chance) == counted for chance in chances)


def trial_chance(seed: int, number: int) -> Bounded:
    return Bounded(derive_seed("trial", seed, number))
