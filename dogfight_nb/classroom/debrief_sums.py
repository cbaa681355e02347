"""A debrief as one running total, in whole percentage points, which can be checked by hand.

Each row starts from the figure at which the row above it ended. Each estimate is rounded first,
and all the arithmetic is done on what is shown.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple, get_args

from dogfight_nb.framework.coach import Luck

from .debrief import Chapter, Choice, Debrief

# "own" and "other" are the two sides' mistakes. "rest" is whatever luck and mistakes leave over:
# how secret choices met, and the estimate's own error.
Cause = Literal["luck", "own", "other", "rest"]
CAUSES: tuple[Cause, ...] = get_args(Cause)
MOMENTS = 3
LEAST_SWING = 3  # points, for a change to have mattered


def whole(chance: float | Fraction) -> int:
    """Round a chance to a whole percentage."""
    return floor(100 * chance + 0.5)


def for_seat(seat: int, chance: float | Fraction) -> int:
    """Turn seat 0's chance into a seat's percentage. The two seats' percentages make 100."""
    return 100 - whole(chance) if seat else whole(chance)


def signed(points: int) -> str:
    """Write a change, such as "+4" or "−12"."""
    return f"{points:+}".replace("-", "−") if points else "0"


class Row(NamedTuple):
    """One change in a seat's percentage chance of winning."""

    chapter: Chapter
    cause: Cause
    source: Luck | Choice | None  # None for the rest
    before: int
    after: int

    @property
    def points(self) -> int:
        """The change."""
        return self.after - self.before


def _mean_for(seat: int, luck: Luck) -> int:
    """Give the percentage before a roll, worked out from the rounded ones that are shown."""
    if not luck.ways:
        return for_seat(seat, luck.mean)
    return for_seat(seat, sum(way.chance * whole(way.then) for way in luck.ways) / Fraction(100))


def _rows_of(chapter: Chapter, seat: int) -> list[Row]:
    rows: list[Row] = []
    now = for_seat(seat, chapter.before)

    def move_to(percentage: int, cause: Cause, source: Luck | Choice | None = None) -> None:
        nonlocal now
        if percentage != now:
            rows.append(Row(chapter, cause, source, now, percentage))
        now = percentage

    for source in chapter.causes:
        if isinstance(source, Luck):
            mean = _mean_for(seat, source)
            got = for_seat(seat, source.got)
            if got != mean:
                move_to(mean, "rest")
                move_to(got, "luck", source)
        elif source.seat == seat:
            move_to(max(0, now - whole(source.cost)), "own", source)
        else:
            move_to(min(100, now + whole(source.cost)), "other", source)
    move_to(for_seat(seat, chapter.after), "rest")
    return rows


def rows_of(chapters: Iterable[Chapter], seat: int) -> list[Row]:
    """List the changes that lead from a seat's chance before some chapters to its chance after."""
    return [row for chapter in chapters for row in _rows_of(chapter, seat)]


def totals(rows: Sequence[Row]) -> dict[Cause, int]:
    """Add up the points of each cause."""
    return {cause: sum(row.points for row in rows if row.cause == cause) for cause in CAUSES}


def _mattered(row: Row, seat: int) -> bool:
    """Say whether a change was large and, unless it was a mistake, outlasted its chapter."""
    if abs(row.points) < LEAST_SWING:
        return False
    net = for_seat(seat, row.chapter.after) - for_seat(seat, row.chapter.before)
    return row.cause == "own" or (net if row.points > 0 else -net) >= LEAST_SWING


def moments(debrief: Debrief, seat: int) -> list[Row]:
    """Pick the moments that mattered, in the order that they came.

    They are the seat's worst mistake, the largest other change towards the way that the game
    ended, and then the largest of the rest. No two come from one chapter, and none is merely the
    estimate correcting itself. A slip that hardly mattered is picked only for a place to spare.
    """
    rows = rows_of(debrief.chapters, seat)
    explained = [row for row in rows if row.source or debrief.judge.guesses]
    largest_first = sorted(explained, key=lambda row: -abs(row.points))
    worst_mistake = [row for row in largest_first if row.cause == "own"][:1]
    mattered = [row for row in largest_first if _mattered(row, seat)]
    ending = for_seat(seat, debrief.result) - 50
    taken = [row.chapter for row in worst_mistake]
    decisive = [row for row in mattered if row.points * ending > 0 and row.chapter not in taken][:1]
    serious_mistake = [row for row in worst_mistake if _mattered(row, seat)]
    picked: list[Row] = []
    for row in serious_mistake + decisive + mattered + worst_mistake:
        if len(picked) < MOMENTS and all(row.chapter is not moment.chapter for moment in picked):
            picked.append(row)
    return sorted(picked, key=lambda row: row.chapter.move)
