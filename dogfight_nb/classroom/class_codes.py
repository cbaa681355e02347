"""A class, with no server and no names: its code, each seat's dice, and each seat's result."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.common.options import Number, from_form
from dogfight_nb.framework.catalogue import experiments_of
from dogfight_nb.framework.registry import game_names
from dogfight_nb.probability.chance import derive_seed
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.trials import Bounded

from . import codes
from .analysis import Analysis
from .event import CountedEvent, event_at

USUAL_TRIALS, MOST_EACH = 10, 100
SEAT = Number("Seat number", 1, 120)
TRIALS = Number("Trials for each pupil", 1, MOST_EACH)

_CLASS = (18, 8, 7, 12)  # experiment, outcome, trials, batch
_RESULT = (4, 12, 7, 1, 7, 7, 7)  # rules, class, seat, real, trials, hits, prediction
_NO_PREDICTION = 127
BATCHES = 1 << _CLASS[3]
_EVENT, _LONGEST_EVENT = "@event", 24  # goes with the settings
_NOT_HERE = (
    "That class uses an experiment that is not here. Enter the code under Class, "
    "in the lab of your teacher's notebook."
)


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
    """Every pupil runs `trials` trials and counts the event."""

    analysis: Analysis
    event: CountedEvent
    trials: int
    batch: int  # gives each class its own dice

    @classmethod
    def new(
        cls, analysis: Analysis, event: CountedEvent, trials: int, unlike: "Class | None"
    ) -> "Class":
        batches = [each for each in range(BATCHES) if not unlike or each != unlike.batch]
        return cls(analysis, event, trials, secrets.choice(batches))

    @property
    def _counted(self) -> int | str:
        """One outcome's place, or for any other event its places as text, such as "5-10,12"."""
        places = self.event.places
        if len(places) == 1 and places[0] < 1 << _CLASS[1]:
            return places[0]
        runs = (list(run) for _, run in groupby(enumerate(places), lambda at: at[1] - at[0]))
        text = ",".join(f"{run[0][1]}-{run[-1][1]}" for run in runs)
        return text if 0 < len(text) <= _LONGEST_EVENT else f"#{codes.tag(20, text)}"

    @cached_property
    def code(self) -> str:
        settings, place = self.analysis.changed, self._counted
        if isinstance(place, str):
            settings, place = settings | {_EVENT: place}, 0
        head = experiment_tag(self.analysis.experiment), place, self.trials, self.batch
        return codes.seal("C", _CLASS, head, codes.pack_settings(settings))

    @classmethod
    def read(
        cls, code: str, at_hand: Analysis | None = None, event: CountedEvent | None = None
    ) -> "Class":
        """A code cannot hold a teacher's own function, so that must be `at_hand`."""
        (wanted, place, trials, batch), tail = codes.unseal(code, "C", _CLASS)
        if not 0 < trials <= MOST_EACH:
            raise codes.damaged()
        if at_hand and event:
            same = cls(at_hand, event, trials, batch)
            if codes.plain(same.code) == codes.plain(code):
                return same
        known = [each for game in game_names() for each in experiments_of(game).values()]
        if at_hand and not at_hand.is_named:
            known.insert(0, at_hand.with_defaults)
        found = next((each for each in known if experiment_tag(each) == wanted), None)
        if found is None:
            raise BadOption(_NOT_HERE)
        texts = codes.unpack_settings(tail, [*found.settings, _EVENT])
        counted = texts.pop(_EVENT, f"{place}-{place}")
        analysis = Analysis(found.with_params(**from_form(found.settings, texts)))
        if at_hand and at_hand.experiment.rule is found.rule and at_hand.changed == texts:
            analysis = at_hand
        return cls(analysis, event_at(analysis, _places(counted, analysis)), trials, batch)

    @cached_property
    def tags(self) -> tuple[int, int]:
        """What a result carries to show its rules, and its class."""
        rules = codes.tag(_RESULT[0], self.analysis.fingerprint, self._counted)
        # Two classes that differ only in their batch always differ here.
        rest = codes.tag(_RESULT[1], self.analysis.fingerprint, self._counted, self.trials)
        return rules, (rest + self.batch) % BATCHES

    def seed(self, seat: int) -> int:
        return derive_seed("class", self.code, seat)

    def hits_on_screen(self, seat: int, trials: int) -> int:
        """What a seat's screen dice give."""
        chances = (trial_chance(self.seed(seat), number) for number in range(trials))
        return sum(self.analysis.run(chance) in self.event for chance in chances)


def _places(text: str, analysis: Analysis) -> list[int]:
    if text.startswith("#"):
        raise BadOption(_NOT_HERE)
    places: list[int] = []
    for run in text.split(","):
        first, _, last = run.partition("-")
        if not (first.isdecimal() and last.isdecimal()):
            raise codes.damaged()
        if not int(first) <= int(last) < len(analysis.outcomes):
            raise codes.damaged()
        places += range(int(first), int(last) + 1)
    return places


def trial_chance(seed: int, number: int) -> Bounded:
    return Bounded(derive_seed("trial", seed, number))
