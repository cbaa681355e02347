"""How far this browser has got with the puzzles. Storage may hold anything, so all is checked.

docs/internals/formats/browser-storage.md has the format.
"""

from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta

from dogfight_nb.classroom import puzzles
from dogfight_nb.classroom.puzzles import DAILY_GAMES
from dogfight_nb.framework.puzzle import LETTERS

from ..progress import Progress, Record

_DAY = "puzzles:day:"
_PRACTICE = "puzzles:practice"
_LARGEST_COUNT = 10**9
_DAYS_KEPT = 7


def _count(record: Record, field: str) -> int:
    value = record.get(field)
    return value if type(value) is int and 0 <= value <= _LARGEST_COUNT else 0


@dataclass(frozen=True)
class Mark:
    """The answer that was given to one puzzle, counting from 0, and whether it was right."""

    chosen: int
    is_right: bool


class Day:
    """The answers to one day's puzzles. Each can be answered once."""

    def __init__(self, progress: Progress, day: date) -> None:
        self._progress = progress
        self.date = day
        self._key = _DAY + day.isoformat()

    @property
    def marks(self) -> list[Mark | None]:
        """The mark for each puzzle, or None where it has not been answered."""
        record = self._progress.get(self._key)
        marks: list[Mark | None] = []
        for game in DAILY_GAMES:
            match record.get(game):
                case [int(chosen), bool(is_right)] if 0 <= chosen < len(LETTERS):
                    marks.append(Mark(chosen, is_right))
                case _:
                    marks.append(None)
        return marks

    @property
    def score(self) -> int:
        """How many were right."""
        return sum(mark.is_right for mark in self.marks if mark)

    @property
    def streak(self) -> int:
        """How many days in a row were finished, up to this one, or 0 if it is unfinished."""
        return _count(self._progress.get(self._key), "streak")

    def answer(self, index: int, mark: Mark) -> None:
        """Keep the first answer to a puzzle, and forget days long gone."""
        if self.marks[index]:
            return
        self._progress.update(self._key, **{DAILY_GAMES[index]: [mark.chosen, mark.is_right]})
        if all(self.marks):
            yesterday = Day(self._progress, self.date - timedelta(days=1))
            self._progress.update(self._key, streak=yesterday.streak + 1)
        for day in sorted(self._progress.starting_with(_DAY))[:-_DAYS_KEPT]:
            if day < self.date.isoformat():
                self._progress.remove(_DAY + day)


def today_so_far(progress: Progress) -> str:
    """Say how far today's puzzles have got, for the menu."""
    day = Day(progress, puzzles.today())
    done = len([mark for mark in day.marks if mark])
    if done == len(DAILY_GAMES):
        return f"{day.score} of {done} right today"
    return f"{done} of {len(DAILY_GAMES)} today" if done else "New today"


@dataclass(frozen=True)
class Practice:
    """The totals of all practice."""

    tried: int
    right: int
    run: int  # right answers in a row
    best_run: int

    @classmethod
    def kept_in(cls, progress: Progress) -> "Practice":
        """Read the totals."""
        record = progress.get(_PRACTICE)
        return cls(*(_count(record, field) for field in ("tried", "right", "run", "best_run")))

    def add(self, progress: Progress, is_right: bool) -> None:
        """Keep these totals with one more answer."""
        run = self.run + 1 if is_right else 0
        after = replace(self, tried=self.tried + 1, right=self.right + is_right, run=run)
        progress.set(_PRACTICE, asdict(after) | {"best_run": max(self.best_run, run)})
