"""A class, with no server and no names: its code, and the dice of each seat."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from random import Random

from dogfight_nb.builder.experiment import NAME as BUILT
from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.common.options import Number, from_form
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeds import derive_seed, read_seed
from dogfight_nb.probability.trials import Bounded

from . import codes
from .analysis import Analysis
from .event import CountedEvent
from .first_version import FirstVersion, WatchedAsVersion1, possible_readings
from .lessons import event_of_places, usual_event
from .named import experiment, public_names
from .question_codes import pack_model, unpack_model
from .result_codes import CLASS_BITS, RULES_BITS
from .statistic import Statistic, read_statistic

USUAL_TRIALS = 10
MOST_EACH = 100
SEAT = Number("Seat number", 1, 120)
TRIALS = Number("Trials for each pupil", 1, MOST_EACH)
BATCHES = 1 << CLASS_BITS
CLASS_KINDS = "CK"  # C counts an event of a function. K has a built question, a mean or a total.

# The experiment's tag; for C the outcome's place and for K the statistic; the trials; the batch.
_HEADS = {"C": (18, 8, 7, CLASS_BITS), "K": (23, 3, 7, CLASS_BITS)}
_STATISTICS = (Statistic.PROPORTION, Statistic.MEAN, Statistic.TOTAL)  # as K numbers them
_EVENT = "@event"  # the name under which an event goes with the settings
_LONGEST_EVENT = 24  # characters
_LONGEST_NAME = 30  # characters of a code, beyond which only its start is shown
_NOT_HERE = (
    "That class uses an experiment that is not here. Enter the code under Class, "
    "in the lab of your teacher's notebook."
)


def read_number(kind: Number, value: object) -> int:
    """Read a seat number or a number of trials, as typed or as stored."""
    try:
        return kind.read(kind.from_text(value.strip()) if isinstance(value, str) else value)
    except ValueError:
        cause = "is missing" if value in ("", None) else f"cannot be {quoted(value)}"
        raise BadOption(f"{kind.label} {cause}. Give {kind.allowed}.") from None


def short_name(code: str) -> str:
    """Return a class code as a heading shows it. One that holds a whole question is cut short."""
    return code if len(code) <= _LONGEST_NAME else f"{code[:14]}…"


def trial_chance(seed: int, number: int) -> Bounded:
    """Return the screen dice for one of a person's trials."""
    return Bounded(derive_seed("trial", seed, number))


@dataclass(frozen=True)
class Class:
    """Every pupil runs `trials` trials, and reports their `statistic`.

    A class from a version 1 file has `first`, which keeps its code, its tags and its dice the same.
    """

    analysis: Analysis
    event: CountedEvent
    trials: int
    batch: int  # gives each class its own dice
    statistic: Statistic = Statistic.PROPORTION
    first: FirstVersion | None = None

    @staticmethod
    def new_batch(unlike: "Class | None") -> int:
        """Pick the batch for a new class, so that its code differs from the last one's."""
        taken = unlike.batch if unlike else None
        return Random(read_seed(None)).choice([batch for batch in range(BATCHES) if batch != taken])

    @property
    def _kind(self) -> str:
        return "K" if self.analysis.model or self.statistic.is_of_numbers else "C"

    @property
    def _counted(self) -> int | str:
        return _places_in_brief((self.first or self.event).places)

    @cached_property
    def code(self) -> str:
        """What pupils enter. It holds the whole question, if that is a teacher's built one."""
        analysis, kind = self.analysis, self._kind
        counted = self._counted
        settings = analysis.changed
        if kind == "K":
            second = _STATISTICS.index(self.statistic)
            if self.event.places != usual_event(analysis).places:
                settings[_EVENT] = f"{counted}-{counted}" if isinstance(counted, int) else counted
        elif isinstance(counted, int):
            second = counted
        else:
            second = 0
            settings[_EVENT] = counted
        head = _name_tag(kind, analysis, bool(self.first)), second, self.trials, self.batch
        question = pack_model(analysis.model) if analysis.model and not analysis.is_named else b""
        return codes.seal(kind, _HEADS[kind], head, question + codes.pack_settings(settings))

    def _has_code(self, typed: str) -> bool:
        return codes.plain(self.code) == codes.plain(typed)

    @property
    def name(self) -> str:
        """The code, as a heading shows it."""
        return short_name(self.code)

    @classmethod
    def read(
        cls,
        code: str,
        at_hand: Analysis | None = None,
        event: CountedEvent | None = None,
        first: FirstVersion | None = None,
    ) -> "Class":
        """Return the class that a code stands for, or raise `BadOption`.

        Args:
            code: The code, as typed.
            at_hand: The lab's experiment. A code cannot hold a teacher's own function.
            event: The lab's event. A code cannot hold a long list of outcomes either.
            first: The fingerprint and places of that event, if the code is from a version 1 file.
        """
        kind = "K" if codes.kind_of(code) == "K" else "C"
        (tag, second, trials, batch), tail = codes.unseal(code, kind, _HEADS[kind])
        if not 0 < trials <= MOST_EACH or (kind == "K" and second >= len(_STATISTICS)):
            raise codes.damaged()
        statistic = _STATISTICS[second] if kind == "K" else Statistic.PROPORTION
        if at_hand and event:
            same = cls(at_hand, event, trials, batch, statistic, first)
            if same._has_code(code):
                read_statistic(at_hand, statistic)
                return same
        own = at_hand if at_hand and not at_hand.is_data else None
        is_first = bool(own and kind == "C" and tag == _name_tag(kind, own, is_first=True))
        if own and tag != _name_tag(kind, own, is_first):
            own = None
        found, tail = (own.experiment, tail) if own else _experiment_in(kind, tag, tail)
        texts = codes.unpack_settings(tail, [*found.settings, _EVENT])
        counted = texts.pop(_EVENT, f"{second}-{second}" if kind == "C" else "")
        if own:
            analysis = own.with_changed(texts)
        else:
            analysis = Analysis(found.with_params(**from_form(found.settings, texts)))
        statistic = read_statistic(analysis, statistic)
        if is_first and event:
            for meant, listed in possible_readings(event.under(analysis), analysis):
                same = cls(analysis, meant, trials, batch, statistic, listed)
                if same._has_code(code):
                    return same
        event = _event_in(counted, analysis)
        first = FirstVersion(analysis.fingerprint, event.places) if is_first else None
        return cls(analysis, event, trials, batch, statistic, first)

    @cached_property
    def _topic(self) -> tuple[int | str, ...]:
        measured = self.statistic if self.statistic.is_of_numbers else self._counted
        fingerprint = (self.first or self.analysis).fingerprint
        return fingerprint, measured if isinstance(measured, int) else str(measured)

    @cached_property
    def tags(self) -> tuple[int, int]:
        """What a result carries to show its rules, and its class."""
        # Two classes that differ only in their batch always differ in the second.
        rest = codes.tag(CLASS_BITS, *self._topic, self.trials)
        return codes.tag(RULES_BITS, *self._topic), (rest + self.batch) % BATCHES

    @cached_property
    def other_readings(self) -> list["Class"]:
        """The other classes that a version 1 code can be read as, and that count the same event."""
        if not self.first:
            return []
        analysis = self.analysis
        fingerprints = {analysis.fingerprint, analysis.fingerprint_if_too_large}
        others = (self.first._replace(fingerprint=fingerprint) for fingerprint in fingerprints)
        return [
            replace(self, first=other)
            for other in others
            if other != self.first and other.counts(self.event, analysis)
        ]

    def seed(self, seat: int) -> int:
        """Return the seed of a seat's screen dice and quiz."""
        if self._kind == "C":
            return derive_seed("class", self.code, seat)
        # Not from the code, since two computers may compress the same question differently.
        return derive_seed("class", *self._topic, self.trials, self.batch, seat)

    def total_on_screen(self, seat: int, trials: int) -> Fraction:
        """Return the total that a seat's screen dice give in its first few trials."""
        chances: Iterable[Chance] = (trial_chance(self.seed(seat), n) for n in range(trials))
        if self.first:
            chances = map(WatchedAsVersion1, chances)
        return self.statistic.total(map(self.analysis.run, chances), self.event)


def _name_tag(kind: str, analysis: Analysis, is_first: bool) -> int:
    """Return the tag of an experiment's name.

    A teacher's function has another tag than in version 1, whose places may mean other outcomes.
    """
    version = () if is_first or analysis.is_data else (2,)
    return codes.tag(_HEADS[kind][0], analysis.name, *version)


def _experiment_in(kind: str, tag: int, tail: bytes) -> tuple[Experiment, bytes]:
    """Return the experiment that a code holds or names, and the settings that follow it."""
    bits = _HEADS[kind][0]
    if kind == "K" and tag == codes.tag(bits, BUILT):
        model, settings = unpack_model(tail)
        return built_experiment(model), settings
    for name in public_names():
        if codes.tag(bits, name) == tag:
            return experiment(name), tail
    raise BadOption(_NOT_HERE)


def _places_in_brief(places: tuple[int, ...]) -> int | str:
    """Return one outcome's place, or else runs of places such as "5-10,12-12", or else a tag."""
    if len(places) == 1 and places[0] < 1 << _HEADS["C"][1]:
        return places[0]
    # In a run, each place is the same distance ahead of its own position in the list.
    runs = (list(run) for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]))
    text = ",".join(f"{run[0][1]}-{run[-1][1]}" for run in runs)
    return text if 0 < len(text) <= _LONGEST_EVENT else f"#{codes.tag(20, text)}"


def _event_in(text: str, analysis: Analysis) -> CountedEvent:
    """Read what `_places_in_brief` wrote. No text stands for the lesson's own event."""
    usual = usual_event(analysis)
    if text in ("", _places_in_brief(usual.places)):
        return usual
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
    return event_of_places(analysis, places)
