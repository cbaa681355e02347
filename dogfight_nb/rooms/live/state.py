"""What the teacher and the pupils share: the open steps, the answer's release, and all the work.

Every change is kept in the room before anyone is shown it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, Self

from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.pool import Pool
from dogfight_nb.classroom.seats import SeatSummary
from dogfight_nb.classroom.statistic import Statistic
from dogfight_nb.classroom.work import Work
from dogfight_nb.classroom.work_file import read_seat, read_work, write_work
from dogfight_nb.common.aliases import Json
from dogfight_nb.common.errors import BadFile, IllegalMove
from dogfight_nb.common.files import parse_json
from dogfight_nb.engine.codec import from_json, to_json
from dogfight_nb.framework.registry import BUILT_IN

from ..parts import SavedParts
from ..room import HOST, Room
from .pairs import GameChoice, Pairs, Rounds

PUPILS_STEPS = ("predict", "play", "simulate", "explain", "change", "quiz")
SHOW_THE_ANSWER = ("explain", "change", "p-value")
_CLASS = "class"
_SEAT = "seat-"


@dataclass(frozen=True)
class _Part:
    """All that the room keeps of the class, apart from each seat's work and each game."""

    work: str = ""  # the teacher's, as the lab saves it
    own_questions: bool = False
    opened: list[str] = field(default_factory=list)  # the class was last called to the last
    revealed: bool = False
    shows_answers: bool = False  # of the quiz, on the projector
    rounds: Rounds = field(default_factory=Rounds)
    version: Literal[1] = 1


def _quiz_in_full(work: Work) -> list[object]:
    """Return all that a teacher could correct in a quiz."""
    return [(key, one.answer, one.why, one.wrong) for key, one in work.quiz_for(0).items()]


def _with_corrected_quiz(work: Work, at_hand: Work | None) -> Work:
    """Return a class's work on a built question, with the quiz that the teacher has now."""
    if not (at_hand and work.group and work.analysis.model and at_hand.topic == work.topic):
        return work
    group = replace(work.group, analysis=at_hand.analysis)
    return replace(work, analysis=at_hand.analysis, group=group, pool=Pool(group))


class ClassState:
    """One live class. `work` is the teacher's, and holds the lesson that every seat shares."""

    room: Room
    pairs: Pairs

    def __init__(self, work: Work, part: _Part, parts: SavedParts) -> None:
        self.work = work
        self._part = part
        self._games = Pairs.read(part.rounds, parts)
        self.calls = 0  # Each overrides the step that a pupil had chosen.
        kept = [parts.optional(name, self._read_seat) for name in parts.names(_SEAT)]
        self._works = {pupils.seat or 0: pupils for pupils in kept if pupils}
        self._summaries = {seat: SeatSummary.of(own) for seat, own in self._works.items()}
        self._files = {
            seat: write_work(own, stands_alone=False) for seat, own in self._works.items()
        }
        self._withhold()

    def _read_seat(self, content: bytes) -> Work:
        work = read_seat(content, self.work)
        work.withheld = not self.revealed
        return work

    @property
    def needs_hosts_code(self) -> bool:
        """Whether the lesson has a function or questions that only the teacher's cell holds."""
        analysis = self.work.analysis
        is_data = analysis.model is not None or analysis.game in BUILT_IN
        return self._part.own_questions or not is_data

    def is_outdated_by(self, lab: Work) -> bool:
        """Whether the teacher's cell now has a corrected quiz, or another function."""
        ours = self.work
        theirs = lab
        if ours.topic != theirs.topic:
            is_same_name = ours.analysis.name == theirs.analysis.name
            return is_same_name and not ours.analysis.is_data
        if ours.analysis.model != theirs.analysis.model:
            return True
        return theirs.questions is not None and _quiz_in_full(ours) != _quiz_in_full(theirs)

    @classmethod
    def begin(cls, lab: Work) -> Self:
        """Start a class on the lesson in a lab."""
        if lab.analysis.is_of_one_position:
            raise IllegalMove("This question belongs to one position in a game. Teach another.")
        work = lab.afresh(lab.seed).in_class(lab.new_class(), None)
        return cls(work, _Part(own_questions=lab.questions is not None), SavedParts({}))

    @classmethod
    def read(cls, parts: SavedParts, at_hand: Work | None) -> Self:
        """Rebuild a class from its room's parts. A teacher's own code comes from `at_hand`."""
        part = from_json(parts.required(_CLASS, parse_json), _Part, "That class")
        work = read_work(part.work.encode(), at_hand)
        if not work.pool or not set(part.opened) <= set(PUPILS_STEPS):
            raise BadFile("That class is damaged. Open an unedited copy.")
        if part.own_questions and work.questions is None:
            raise BadFile("That class has its teacher's own questions. Run its cell again.")
        part = replace(part, own_questions=work.questions is not None)
        return cls(_with_corrected_quiz(work, at_hand), part, parts)

    def open_in(self, room: Room) -> None:
        """Begin to save in a room, which may be new."""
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
        """Return the parts for the teacher's ticket: all but the games, which have hidden cards."""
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
        """Return a seat's work, which is blank until they do something."""
        if seat not in self._works:
            with self.room.lock:
                self._works[seat] = work = self.work.in_class(self.group, seat)
                work.withheld = self.work.withheld
                self._summaries[seat] = SeatSummary.of(work)
        return self._works[seat]

    def hand_in(self, work: Work) -> None:
        """Save a pupil's work. If that fails, `work_of` gives it again as it was last saved."""
        summary = SeatSummary.of(work)
        file = write_work(work, stands_alone=False)
        self.room.save(f"{_SEAT}{work.seat}", file, undo=partial(self._revert, summary.seat))
        self._files[summary.seat] = file
        if summary != self._summaries[summary.seat]:
            self._summaries[summary.seat] = summary
            self.room.redraw(HOST)

    def _revert(self, seat: int) -> None:
        with self.room.lock:
            if file := self._files.get(seat):
                self._works[seat] = self._read_seat(file)
            else:
                del self._works[seat]

    @property
    def seats_with_work(self) -> set[int]:
        """The seats that have saved anything."""
        return set(self._files)

    @property
    def seats(self) -> list[SeatSummary]:
        """How far each pupil has got, but for those who were removed."""
        return [self._summaries.get(seat) or SeatSummary.blank(seat) for seat in self.room.guests]

    @property
    def pool(self) -> Pool:
        """Everyone's results so far."""
        results = (result for summary in self.seats for result in summary.results)
        return Pool(self.group, results={(result.seat, result.real): result for result in results})

    # What the teacher has decided

    @property
    def revealed(self) -> bool:
        """Whether the exact answer may be shown."""
        return self._part.revealed

    @property
    def shows_answers(self) -> bool:
        """Whether the quiz's answers are on the projector, so that no more are taken."""
        return self._part.shows_answers

    @property
    def open_steps(self) -> list[str]:
        """The steps that pupils may use. The last is the one that they were last called to."""
        return [name for name in self._part.opened if self.revealed or name not in SHOW_THE_ANSWER]

    @property
    def has_begun(self) -> bool:
        """Whether a step is open, or any pupil has done anything."""
        made = (one.prediction is not None or one.played or one.quiz.marks for one in self.seats)
        return bool(self._part.opened) or any(made)

    def set_plan(self, trials: int, statistic: Statistic) -> None:
        """Set how many trials each pupil makes, and what the class predicts."""
        if self.has_begun:
            raise IllegalMove("The class has begun, so its trials stay as they are.")
        before = self.group
        self.work.group = replace(before, trials=trials, statistic=statistic)
        self._save(self._part, undo=partial(setattr, self.work, "group", before))
        with self.room.lock:
            for work in self._works.values():
                work.move_to(self.group)
        self._tell_the_class()

    def call_to(self, step: str) -> None:
        """Open a step, and bring everyone to it."""
        opened = [*(name for name in self._part.opened if name != step), step]
        self._commit(opened=opened, rounds=replace(self._part.rounds, is_on=False))
        self.calls += 1
        self._tell_the_class()

    def shut(self, step: str) -> None:
        """Close a step to the pupils."""
        self._commit(opened=[name for name in self._part.opened if name != step])
        self._tell_the_class()

    def show_answers(self, are_shown: bool) -> None:
        """Put the quiz's answers on the projector, or take them off. They wait for Reveal."""
        self._commit(shows_answers=are_shown and self.revealed)

    def reveal(self, revealed: bool) -> None:
        """Show the exact answer on every screen, or hide it again."""
        with self.room.lock:
            self._commit(revealed=revealed, shows_answers=False)
            self._withhold()
        self._tell_the_class()

    def _withhold(self) -> None:
        for work in (self.work, *self._works.values()):
            work.withheld = not self.revealed

    def pair_off(self, match: GameChoice) -> None:
        """End this round of games, and begin another with new pairs."""
        finished = self.pairs
        pairs = finished.next_round(match)
        self._save(replace(self._part, rounds=pairs.rounds))
        self.pairs = pairs
        finished.close()
        self._tell_the_class()

    def send_to_games(self, is_on: bool) -> None:
        """Send the pairs to their boards, or call them back to the lesson."""
        self._commit(rounds=replace(self._part.rounds, is_on=is_on and bool(self.pairs.tables)))
        self._tell_the_class()

    def _commit(self, **changes: Json) -> None:
        """Save a decision of the teacher's. If that fails, it has not been made."""
        self._save(replace(self._part, **changes))
        self.pairs.rounds = self._part.rounds

    def _tell_the_class(self) -> None:
        self.room.reseat(*self.room.guests)
