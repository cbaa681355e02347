"""A debrief in whole percentage points, so that every sum on the screen can be checked by hand.

Each estimate is rounded first, and all the arithmetic is done on what is shown.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple, get_args

from dogfight_nb.framework.coach import Luck

from .debrief import Chapter, Choice

Cause = Literal["luck", "own", "other", "rest"]
CAUSES: tuple[Cause, ...] = get_args(Cause)


def whole(chance: float | Fraction) -> int:
    return floor(100 * chance + 0.5)


def for_seat(seat: int, chance: float, of_seat: int = 0) -> int:
    """One seat's chance as the other sees it, or as it sees it itself. The two make 100."""
    return whole(chance) if seat == of_seat else 100 - whole(chance)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


class Row(NamedTuple):
    """One reason that a seat's chance changed: where it left the seat, less where it might have."""

    cause: Cause
    source: Luck | Choice | None  # None for the rest
    got: int
    instead: int

    @property
    def points(self) -> int:
        return self.got - self.instead


def _luck(luck: Luck, seat: int) -> Row:
    mean = for_seat(seat, luck.mean)
    if luck.ways:
        mean = whole(sum(way.chance * for_seat(seat, way.then) for way in luck.ways) / 100)
    return Row("luck", luck, for_seat(seat, luck.got), mean)


def cost_of(choice: Choice) -> int:
    return min(whole(choice.cost), whole(choice.best))


def _choice(choice: Choice, seat: int) -> Row:
    best = for_seat(seat, choice.best, choice.seat)
    if choice.seat == seat:
        return Row("own", choice, best - cost_of(choice), best)
    return Row("other", choice, best + cost_of(choice), best)


def rows_of(chapter: Chapter, seat: int) -> list[Row]:
    """They lead from the seat's chance before the chapter to its chance after."""
    rows = [
        _luck(each, seat) if isinstance(each, Luck) else _choice(each, seat)
        for each in chapter.causes
    ]
    explained = for_seat(seat, chapter.before) + sum(row.points for row in rows)
    rows.append(Row("rest", None, for_seat(seat, chapter.after), explained))
    return [row for row in rows if row.points]


def totals(chapters: Iterable[Chapter], seat: int) -> dict[Cause, int]:
    points = dict.fromkeys(CAUSES, 0)
    for chapter in chapters:
        for row in rows_of(chapter, seat):
            points[row.cause] += row.points
    return points
