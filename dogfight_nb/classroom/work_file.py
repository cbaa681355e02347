"""The file in which work from the lab is kept. The format is in docs/guides/lab.md."""

import json
from dataclasses import dataclass, field, replace
from fractions import Fraction

from dogfight_nb.common.errors import BadFile, DogfightError, quoted
from dogfight_nb.common.files import parse_json
from dogfight_nb.common.options import from_form
from dogfight_nb.engine.codec import from_json
from dogfight_nb.framework.catalogue import experiment, game_of
from dogfight_nb.probability.chance import read_seed

from .analysis import Analysis
from .class_codes import SEAT, Class, read_number
from .event import event_at
from .pool import Entry
from .work import Work

FORMAT = "dogfight_nb.lab"
VERSION = 1
_AT_HOME = "Open it in the lab of the notebook that it came from."
_ANY_SEAT = replace(SEAT, high=100_000)  # A live class never uses a number twice.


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
    tries: list[tuple[int, int]] = field(default_factory=list)
    fingerprint: str = ""
    own_questions: bool = False


def write_work(work: Work) -> bytes:
    guess, places = work.prediction, work.event.places
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "experiment": work.analysis.experiment.name,
        "params": work.analysis.changed,
        "target": places[0] if len(places) == 1 else places,
        "seed": work.seed,
        "prediction": None if guess is None else [guess.numerator, guess.denominator],
        "revealed": work.unlocked,
        "class_code": work.group and work.group.code,
        "seat": work.seat,
        "on_screen": len(work.on_screen),
        "real": [*(trial.typed for trial in work.real), work.begun],
        "pool": work.pool.kept if work.pool else [],
        "answers": list(work.answers.items()),
        "tries": list(work.tries.items()),
        "fingerprint": f"{work.analysis.fingerprint:x}",
        "own_questions": work.questions is not None,
    }
    lines = (f'"{name}": {json.dumps(value)}' for name, value in fields.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_work(content: bytes, at_hand: Work | None = None) -> Work:
    """A file cannot hold a teacher's own function, so that must be `at_hand`."""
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
    elif game_of(file.experiment):
        base = experiment(file.experiment)
    else:
        raise BadFile(f"It is about {quoted(file.experiment)}, which is not here. {_AT_HOME}")
    return Analysis(base.with_params(**from_form(base.settings, file.params)))


def _taken_up(file: _File, at_hand: Work | None) -> Work:
    analysis = _analysis_for(file, at_hand.analysis if at_hand else None)
    if file.fingerprint not in ("", f"{analysis.fingerprint:x}"):
        raise BadFile("Its function has been changed since. Put that back as it was.")
    over, under = file.prediction or (0, 1)
    known = all(0 <= place < len(analysis.outcomes) for place in file.target)
    if not (known and 0 <= over <= under and under):
        raise BadFile("Its outcome or its prediction is impossible.")
    work = Work(analysis, event_at(analysis, file.target), read_seed(file.seed))
    if at_hand and at_hand.analysis.fingerprint == analysis.fingerprint:
        work.questions = at_hand.questions
        work.event = at_hand.event if at_hand.topic == work.topic else work.event
    if file.own_questions and file.answers and work.questions is None:
        raise BadFile(f"It answers a teacher's own questions. {_AT_HOME}")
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
