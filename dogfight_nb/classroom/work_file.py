"""The file in which work from the lab is kept. docs/internals/formats/lab-work.md describes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field, replace
from fractions import Fraction
from typing import Any

from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.builder.file import from_data, to_data
from dogfight_nb.common.errors import BadFile, DogfightError, quoted
from dogfight_nb.common.files import check_version, parse_json
from dogfight_nb.common.options import from_form
from dogfight_nb.engine.codec import from_json
from dogfight_nb.framework.question import Response
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeds import read_seed

from .analysis import Analysis
from .class_codes import SEAT, TRIALS, USUAL_TRIALS, Class, read_number
from .first_version import FirstVersion
from .hand_ins import MOST_ANSWERS, MOST_HAND_INS, HandIn, is_storable
from .lessons import event_of_places
from .named import experiment, public_names
from .pool import Entry
from .statistic import Statistic, read_statistic
from .work import Work

FORMAT = "dogfight_nb.lab"
VERSION = 2
_AT_HOME = "Open it in the lab of the notebook that it came from."
_ANY_SEAT = replace(SEAT, high=100_000)  # A live class never uses a number twice.


@dataclass
class _File:
    version: int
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
    fingerprint: str = ""
    own_questions: bool = False
    # Since version 2
    question: Any = None
    statistic: str = Statistic.PROPORTION.value
    trials_each: int = USUAL_TRIALS
    responses: dict[str, tuple[str, str, int]] = field(default_factory=dict)
    has_first_numbers: bool = False
    first: tuple[str, list[int]] | None = None
    hand_ins: list[str] = field(default_factory=list)
    # Only in version 1, by the question's place in the quiz
    answers: list[tuple[int, str]] = field(default_factory=list)
    tries: list[tuple[int, int]] = field(default_factory=list)


def write_work(work: Work, stands_alone: bool = True) -> bytes:
    """Return the content of a file.

    Args:
        work: The work.
        stands_alone: False for a seat in a live class. Its question and its class code are then
            left out, since the room keeps them once for everyone.
    """
    analysis, guess, places = work.analysis, work.prediction, work.event.places
    model = analysis.model if stands_alone and not analysis.is_named else None
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "experiment": analysis.name,
        "question": model and to_data(model),
        "params": analysis.changed,
        "target": places[0] if len(places) == 1 else places,
        "statistic": work.statistic,
        "trials_each": work.trials_each,
        "seed": work.seed,
        "prediction": None if guess is None else [guess.numerator, guess.denominator],
        "revealed": work.unlocked,
        "class_code": work.group.code if work.group and stands_alone else None,
        "seat": work.seat,
        "on_screen": len(work.on_screen),
        "real": [*(trial.typed for trial in work.real), work.begun],
        "pool": work.pool.kept if work.pool else [],
        "responses": {key: astuple(response) for key, response in work.responses.items()},
        "has_first_numbers": work.has_first_numbers,
        "first": work.first and [f"{work.first.fingerprint:x}", work.first.places],
        "hand_ins": [hand_in.code for hand_in in work.hand_ins.values()],
        "fingerprint": f"{analysis.fingerprint:x}",
        "own_questions": work.questions is not None,
    }
    lines = (f'"{name}": {json.dumps(value)}' for name, value in fields.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_work(content: bytes, at_hand: Work | None = None) -> Work:
    """Return the work in a file, or raise `BadFile`.

    Args:
        content: The file's bytes.
        at_hand: The lab's own work. A file cannot hold a teacher's function or its questions.
    """
    with _opening(content) as file:
        return _filled_in(_blank_work(file, at_hand), file)


def read_seat(content: bytes, teachers: Work) -> Work:
    """Return a pupil's work in a live class, whose lesson is that of the teacher's work."""
    assert teachers.group
    with _opening(content) as file:
        seat = read_number(_ANY_SEAT, file.seat)
        return _filled_in(teachers.in_class(teachers.group, seat), file)


def refill(blank: Work, content: bytes) -> Work:
    """Do again in `blank` all that a file says was done, whatever lesson the file names."""
    with _opening(content) as file:
        blank.seed = read_seed(file.seed)
        blank.own_statistic = read_statistic(blank.analysis, file.statistic)
        return _filled_in(blank, file)


@contextmanager
def _opening(content: bytes) -> Iterator[_File]:
    """Parse a file, and word any refusal that follows as one of this file."""
    try:
        data = parse_json(content)
    except BadFile:
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadFile("That is not work from the lab, or is cut short. Choose what Save wrote.")
    check_version(data.get("version"), VERSION, "That work")
    if type(data.get("target")) is int:
        data["target"] = [data["target"]]
    file = from_json(data, _File, "That work")
    try:
        yield file
    except DogfightError as error:
        raise BadFile(f"That work cannot be opened. {error}") from error


def _analysis_for(file: _File, at_hand: Analysis | None) -> Analysis:
    base: Experiment
    if file.question is not None:
        base = built_experiment(from_data(file.question))
    elif at_hand and at_hand.name == file.experiment:
        return at_hand.with_changed(file.params)
    elif file.experiment in public_names():
        base = experiment(file.experiment)
    else:
        raise BadFile(f"It is about {quoted(file.experiment)}, which is not here. {_AT_HOME}")
    return Analysis(base.with_params(**from_form(base.settings, file.params)))


def _first_version(file: _File, analysis: Analysis) -> FirstVersion | None:
    """Return what version 1 made of a teacher's function, if the work was begun then."""
    then = (file.fingerprint, file.target) if file.version == 1 else file.first
    if analysis.is_data or not then:
        return None
    fingerprint, places = then
    try:
        return FirstVersion(int(fingerprint or f"{analysis.fingerprint:x}", 16), tuple(places))
    except ValueError:
        raise BadFile("Its fingerprint is impossible.") from None


def _counted_places(file: _File, analysis: Analysis, first: FirstVersion | None) -> list[int]:
    """Return the places of the counted outcomes, once the function is known to be the file's."""
    if first and file.version == 1:  # Its fingerprint may be of an answer that was wrong.
        return first.places_now(analysis)
    # The rules of a name or a model are the library's, and may be corrected by a later release.
    if analysis.is_data or file.fingerprint in ("", f"{analysis.fingerprint:x}"):
        return file.target
    # It may have been opened, and so saved again, beside an edited function.
    if first and first.fingerprint == analysis.fingerprint:
        return first.places_now(analysis)
    raise BadFile("Its function has been changed since. Put that back as it was.")


def _blank_work(file: _File, at_hand: Work | None) -> Work:
    """Return the lesson, the class and the seat that a file names, with nothing done yet."""
    analysis = _analysis_for(file, at_hand.analysis if at_hand else None)
    first = _first_version(file, analysis)
    places = _counted_places(file, analysis, first)
    if not all(0 <= place < len(analysis.outcomes) for place in places):
        raise BadFile("Its outcome is impossible.")
    work = Work(analysis, event_of_places(analysis, places), read_seed(file.seed), first=first)
    work.own_statistic = read_statistic(analysis, file.statistic)
    work.own_trials = read_number(TRIALS, file.trials_each)
    if at_hand and at_hand.analysis.fingerprint == analysis.fingerprint:
        work.questions = at_hand.questions
        if at_hand.topic == work.topic or (first and first.counts(at_hand.event, analysis)):
            work.event = at_hand.event
    if file.own_questions and work.questions is None and (file.answers or file.responses):
        raise BadFile(f"It answers a teacher's own questions. {_AT_HOME}")
    if not file.class_code:
        return work
    seat = None if file.seat is None else read_number(_ANY_SEAT, file.seat)
    return work.in_class(Class.read(file.class_code, analysis, work.event, first), seat)


def _filled_in(work: Work, file: _File) -> Work:
    """Do again all that was done. Trials are replayed, so an impossible one is refused."""
    work.prediction = _prediction(file, work.statistic)
    work.unlocked = file.revealed
    work.has_first_numbers = file.has_first_numbers or bool(file.answers)
    work.responses = _responses(file, work)
    for _ in range(file.on_screen):
        work.play()
    for answers in file.real:
        work.supply(answers)
    if work.pool:
        work.pool.add([Entry(code) for code in file.pool if code])
    if len(file.hand_ins) > MOST_HAND_INS:
        raise BadFile(f"It holds more than {MOST_HAND_INS:,} hand-ins.")
    work.hand_ins = {hand_in.seat: hand_in for hand_in in map(HandIn.read, file.hand_ins)}
    return work


def _prediction(file: _File, statistic: Statistic) -> Fraction | None:
    if file.prediction is None:
        return None
    over, under = file.prediction
    if under <= 0 or not statistic.can_be(Fraction(over, under)):
        raise BadFile("Its prediction is impossible.")
    return Fraction(over, under)


def _responses(file: _File, work: Work) -> dict[str, Response]:
    responses = {key: Response(*parts) for key, parts in file.responses.items()}
    if len(responses) > MOST_ANSWERS or not all(map(is_storable, responses.values())):
        raise BadFile("Its answers are impossible.")
    if not all(len(key) == 6 and set(key) <= set("0123456789abcdef") for key in responses):
        raise BadFile("Its answers belong to no question.")
    keys = dict(enumerate(work.keyed_quiz)) if file.answers else {}
    tries = dict(file.tries)
    for place, typed in file.answers:  # Version 1 kept only the last answer, even an empty one.
        typed = "".join(filter(str.isprintable, typed)).strip()
        response = Response(typed, typed, tries.get(place, 1))
        if place in keys and is_storable(response):
            responses[keys[place]] = response
    return responses
