"""How far each seat in a live class has got, and the table of its trials."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, Self

from dogfight_nb.common.display import label
from dogfight_nb.common.sheets import write_table
from dogfight_nb.probability.outcomes import Outcome

from .marks import SeatMarks
from .result_codes import Result
from .work import Trial, Work

DICE = {False: "screen", True: "real"}


class SeatSummary(NamedTuple):
    """A seat's work at one moment. It never changes, so any thread may read it."""

    seat: int
    trials: dict[bool, list[Trial]]  # by whether the dice were real
    results: list[Result]
    quiz: SeatMarks

    @classmethod
    def of(cls, work: Work) -> Self:
        """Sum up a pupil's work as it now stands."""
        seat = work.seat or 0
        results = [result for real in DICE if (result := work.result(real))]
        questions = work.keyed_quiz if work.responses else {}
        quiz = SeatMarks.of(seat, questions, work.responses, work.prediction)
        return cls(seat, {False: work.on_screen[:], True: work.real[:]}, results, quiz)

    @classmethod
    def blank(cls, seat: int) -> Self:
        """Sum up a seat that has done nothing yet."""
        return cls(seat, {False: [], True: []}, [], SeatMarks(seat, {}))

    @property
    def prediction(self) -> Fraction | None:
        """What the pupil locked in, if anything."""
        return self.quiz.prediction

    @property
    def played(self) -> int:
        """The number of trials made, with whichever kind of dice has more."""
        return max(map(len, self.trials.values()))


def _cell(outcome: Outcome) -> object:
    """Keep a number a number, so that a spreadsheet can add it up."""
    if isinstance(outcome, Fraction):
        return float(outcome)
    return outcome if type(outcome) in (int, float) else label(outcome)


def trials_table(seats: Iterable[SeatSummary], work: Work) -> bytes:
    """Return CSV with a row for each trial, and the rolls and cards that its pupil was shown."""
    idle = work.analysis.idle
    rows = (
        (
            summary.seat,
            DICE[real],
            number,
            _cell(trial.outcome),
            int(trial.outcome in work.event),
            " ".join(str(use.result) for use in trial.kept if use.node.why not in idle),
        )
        for summary in seats
        for real, trials in summary.trials.items()
        for number, trial in enumerate(trials, 1)
    )
    return write_table([("seat", "dice", "trial", "outcome", "counts", "rolls and cards"), *rows])
