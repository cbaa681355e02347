"""What the teacher and the pupils share: the open steps, the answer's release, and all the work.

Every change is kept in the room before anyone is shown it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, Self

from dogfight_nb.classroom.class_codes import USUAL_TRIALS, Class
from dogfight_nb.classroom.pool import Pool
from dogfight_nb.classroom.progress import Progress
from dogfight_nb.classroom.work import Work
from dogfight_nb.classroom.work_file import read_work, write_work
from dogfight_nb.common.errors import BadFile, IllegalMove
from dogfight_nb.common.files import parse_json
from dogfight_nb.engine.codec import from_json, to_json
from dogfight_nb.framework.catalogue import game_of
from dogfight_nb.framework.registry import BUILT_IN

from ..parts import SavedParts
from ..room import HOST, Room
from .pairs import GameChoice, Pairs, Rounds

PUPILS_STEPS = ("predict", "play", "simulate", "explain", "change", "quiz")
SHOW_THE_ANSWER = ("explain", "change")
_CLASS, _SEAT = "class", "seat-"


@dataclass(frozen=True)
class _Part:
    work: str = ""  # the teacher's, as the lab saves it
    own_questions: bool = False
    opened: list[str] = field(default_factory=list)  # the class was last called to the last
    revealed: bool = False
    rounds: Rounds = field(default_factory=Rounds)
    version: Literal[1] = 1


class ClassState:
    room: Room
    pairs: Pairs
    shows_answers = False  # of the quiz, on the projector

    def __init__(self, work: Work, part: _Part, parts: SavedParts) -> None:
        self.work = work
        self._part = part
        self._games = Pairs.read(part.rounds, parts)
        self.calls = 0  # Each overrides the step that a pupil had chosen.
        kept = [parts.optional(name, self._read_seat) for name in parts.names(_SEAT)]
        self._works = {pupils.seat or 0: pupils for pupils in kept if pupils}
        self._progress = {seat: Progress.of(each) for seat, each in self._works.items()}
        self._files = {seat: write_work(each) for seat, each in self._works.items()}
        self._withhold()

    def _read_seat(self, content: bytes) -> Work:
        work = read_work(content, self.work)
        work.group = self.work.group  # The number of trials may have been set since.
        work.questions = self.work.questions
        work.withheld = not self.revealed
        return work

    @property
    def needs_hosts_code(self) -> bool:
        """Whether the lesson has a function or questions that only the teacher's cell holds."""
        is_ours = game_of(self.work.analysis.experiment.name) in BUILT_IN
        return self._part.own_questions or not is_ours

    @classmethod
    def begin(cls, lab: Work) -> Self:
        trials = lab.group.trials if lab.group else USUAL_TRIALS
        group = Class.new(lab.analysis, lab.event, trials, unlike=lab.group)
        work = Work(lab.analysis, lab.event, lab.seed, lab.questions).in_class(group, None)
        return cls(work, _Part(own_questions=lab.questions is not None), SavedParts({}))

    @classmethod
    def read(cls, parts: SavedParts, at_hand: Work | None) -> Self:
        part = from_json(parts.required(_CLASS, parse_json), _Part, "That class")
        work = read_work(part.work.encode(), at_hand)
        if not work.pool or not set(part.opened) <= set(PUPILS_STEPS):
            raise BadFile("That class is damaged. Open an unedited copy.")
        if part.own_questions and work.questions is None:
            raise BadFile("That class has its teacher's own questions. Run its cell again.")
        work.questions = work.questions if part.own_questions else None
        return cls(work, part, parts)

    def open_in(self, room: Room) -> None:
        self.room = room
        self.pairs = Pairs(room, self._part.rounds, self._games)
        self._save(self._part)
        for work in self._works.values():
            self.hand_in(work)

    def _save(self, part: _Part, undo: Callable[[], None] | None = None) -> None:
        """Write the class's part, and only then make it the one in use."""
        part = replace(part, work=write_work(self.work).decode())
        self.room.save(_CLASS, json.dumps(to_json(part)).encode(), undo)
        self._part = part

    def results(self) -> dict[str, str]:
        """All but the games themselves, which hold the pupils' hidden cards."""
        part = replace(
            self._part, rounds=Rounds(self._part.rounds.match, earlier=self.pairs.results)
        )
        files = ((seat, self._files.get(seat)) for seat in self.room.guests)
        seats = {f"{_SEAT}{seat}": file.decode() for seat, file in files if file}
        return {_CLASS: json.dumps(to_json(part))} | seats

    # What the pupils have done

    @property
    def group(self) -> Class:
        assert self.work.group
        return self.work.group

    def work_of(self, seat: int) -> Work:
        if seat not in self._works:
            with self.room.lock:
                self._works[seat] = work = self.work.in_class(self.group, seat)
                work.withheld = self.work.withheld
                self._progress[seat] = Progress.of(work)
        return self._works[seat]

    def hand_in(self, work: Work) -> None:
        """Save a pupil's work. If that fails, `work_of` gives it again as it was last saved."""
        progress, file = Progress.of(work), write_work(work)
        self.room.save(f"{_SEAT}{work.seat}", file, undo=partial(self._revert, progress.seat))
        self._files[progress.seat] = file
        if progress != self._progress[progress.seat]:
            self._progress[progress.seat] = progress
            self.room.redraw(HOST)

    def _revert(self, seat: int) -> None:
        with self.room.lock:
            if file := self._files.get(seat):
                self._works[seat] = self._read_seat(file)
            else:
                del self._works[seat]

    @property
    def seats_with_work(self) -> set[int]:
        return set(self._files)

    @property
    def seats(self) -> list[Progress]:
        """Of every pupil but those who were removed."""
        nothing = Progress(0, None, {False: [], True: []}, [], {})
        return [self._progress.get(n) or nothing._replace(seat=n) for n in self.room.guests]

    @property
    def pool(self) -> Pool:
        results = (result for each in self.seats for result in each.results)
        return Pool(self.group, results={(each.seat, each.real): each for each in results})

    # What the teacher has decided

    @property
    def revealed(self) -> bool:
        return self._part.revealed

    @property
    def open_steps(self) -> list[str]:
        return [name for name in self._part.opened if self.revealed or name not in SHOW_THE_ANSWER]

    @property
    def has_begun(self) -> bool:
        made = (each.prediction is not None or each.played or each.marks for each in self.seats)
        return bool(self._part.opened) or any(made)

    def set_trials(self, trials: int) -> None:
        if self.has_begun:
            raise IllegalMove("The class has begun, so the number of trials stays as it is.")
        before = self.group
        self.work.group = replace(before, trials=trials)
        self._save(self._part, undo=partial(setattr, self.work, "group", before))
        with self.room.lock:
            for work in self._works.values():
                work.group = self.group
        self._tell_the_class()

    def call_to(self, step: str) -> None:
        """Open a step, and bring everyone to it."""
        opened = [*(name for name in self._part.opened if name != step), step]
        self._commit(opened=opened, rounds=replace(self._part.rounds, is_on=False))
        self.calls += 1
        self._tell_the_class()

    def shut(self, step: str) -> None:
        self._commit(opened=[name for name in self._part.opened if name != step])
        self._tell_the_class()

    def reveal(self, revealed: bool) -> None:
        with self.room.lock:
            self._commit(revealed=revealed)
            self.shows_answers = False
            self._withhold()
        self._tell_the_class()

    def _withhold(self) -> None:
        for work in (self.work, *self._works.values()):
            work.withheld = not self.revealed

    def pair_off(self, match: GameChoice) -> None:
        finished, pairs = self.pairs, self.pairs.next_round(match)
        self._save(replace(self._part, rounds=pairs.rounds))
        self.pairs = pairs
        finished.close()
        self._tell_the_class()

    def send_to_games(self, is_on: bool) -> None:
        self._commit(rounds=replace(self._part.rounds, is_on=is_on and bool(self.pairs.tables)))
        self._tell_the_class()

    def _commit(self, **changes: Any) -> None:
        """Save a decision of the teacher's. If that fails, it has not been made."""
        self._save(replace(self._part, **changes))
        self.pairs.rounds = self._part.rounds

    def _tell_the_class(self) -> None:
        self.room.reseat(*self.room.guests)
