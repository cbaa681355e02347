"""How far each seat has got, and the tables that a teacher takes away."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from dogfight_nb.common.display import label
from dogfight_nb.common.sheets import write_table

from .class_codes import Result
from .work import Trial, Work

_DICE = {False: "screen", True: "real"}


class Mark(NamedTuple):
    question: str
    typed: str
    right: bool
    tries: int


class Progress(NamedTuple):
    """A seat's work at one moment. It never changes, so any thread may read it."""

    seat: int
    prediction: Fraction | None
    trials: dict[bool, list[Trial]]  # by whether the dice were real
    results: list[Result]
    marks: dict[int, Mark]  # by question

    @classmethod
    def of(cls, work: Work) -> Self:
        marks = {
            number: Mark(
                work.quiz[number].text, typed, work.is_right(number), work.tries.get(number, 1)
            )
            for number, typed in work.answers.items()
            if number < len(work.quiz)
        }
        results = [result for real in _DICE if (result := work.result(real))]
        trials = {False: work.on_screen[:], True: work.real[:]}
        return cls(work.seat or 0, work.prediction, trials, results, marks)

    @property
    def played(self) -> int:
        return max(map(len, self.trials.values()))


def trials_table(seats: Iterable[Progress], work: Work) -> bytes:
    """A row for each trial, with the rolls and cards that its pupil was shown."""
    event, idle = work.event, work.analysis.idle
    rows = (
        (
            each.seat,
            _DICE[real],
            number,
            trial.outcome if type(trial.outcome) in (int, float) else label(trial.outcome),
            int(trial.outcome in event),
            " ".join(str(each.result) for each in trial.kept if each.node.why not in idle),
        )
        for each in seats
        for real, trials in each.trials.items()
        for number, trial in enumerate(trials, 1)
    )
    return write_table([("seat", "dice", "trial", "outcome", "counts", "rolls and cards"), *rows])


def marks_table(seats: Sequence[Progress], questions: int) -> bytes:
    """A row for each seat."""

    def answers(each: Progress) -> Iterator[object]:
        for mark in map(each.marks.get, range(questions)):
            yield from (mark.typed, int(mark.right), mark.tries) if mark else ("", 0, 0)

    rows = (
        (
            each.seat,
            "" if each.prediction is None else round(100 * float(each.prediction), 1),
            sum(mark.right for mark in each.marks.values()),
            questions,
            *answers(each),
        )
        for each in seats
    )
    parts = (f"q{n + 1} {part}" for n in range(questions) for part in ("answer", "right", "tries"))
    return write_table([("seat", "predicted percent", "mark", "out of", *parts), *rows])
