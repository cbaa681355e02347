"""The second page of a debrief: the sums, in which each figure follows from the one above it."""

from collections.abc import Iterator

from dogfight_nb.classroom.debrief import Chapter
from dogfight_nb.classroom.debrief_sums import Row, for_seat, rows_of, signed, totals
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.coach import Luck

from .moments import best_instead, retry_button
from .wording import Wording


def ledger(words: Wording) -> Markup:
    """Draw the sum of the whole game: the start, the total of each cause, and the result."""
    debrief, seat = words.debrief, words.seat
    start = for_seat(seat, debrief.chapters[0].before)
    result = for_seat(seat, debrief.result)
    causes = (
        el("div", el("b", signed(points)), el("span", words.total_name(cause)))
        for cause, points in totals(rows_of(debrief.chapters, seat)).items()
    )
    return el(
        "div.df-ledger",
        el("div.df-ends", el("b", f"{start}%"), el("span", "Start")),
        causes,
        el("div.df-ends", el("b", f"= {result}%"), el("span", "Result")),
    )


def _average(luck: Luck, seat: int, mean: int) -> Iterator[Markup]:
    """Show that the figure before a roll is the average of the figures that could follow it."""
    terms = [(way.chance, for_seat(seat, way.then), way.words) for way in luck.ways]
    is_exact = sum(chance * then for chance, then, _ in terms) == mean
    yield el("span", f"The {mean}% above {'=' if is_exact else '≈'} ")
    for index, (chance, then, what) in enumerate(terms):
        yield el("span", "+ " if index else "", f"{chance} × {then}% ({what}) ")


def _line(words: Wording, row: Row, retry: Command) -> Markup:
    working: object = best_instead(words, row)
    if isinstance(row.source, Luck) and row.source.ways:
        working = _average(row.source, words.seat, row.before)
    reason = el(
        "th",
        el("b", words.heading(row), ". "),
        words.what_happened(row),
        el("small", working),
        retry_button(row, retry),
        scope="row",
    )
    change = el("td", signed(row.points), class_="df-gain" if row.points > 0 else "df-risk")
    return el("tr", reason, change, el("td", f"{row.after}%"))


def running_total(words: Wording, chapter: Chapter, retry: Command) -> Markup:
    """Draw the way from the seat's chance before a chapter to its chance after."""
    start = el(
        "tr",
        el("th", f"{words.whose(words.seat)} chance before", scope="row"),
        el("td"),
        el("td", f"{for_seat(words.seat, chapter.before)}%"),
    )
    lines = [_line(words, row, retry) for row in rows_of([chapter], words.seat)]
    unchanged = not lines and el("tr", el("td.df-muted", "Nothing changed it.", colspan=3))
    return el("table.df-sum", el("tbody", start, lines, unchanged))
