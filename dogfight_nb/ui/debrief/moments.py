"""The first page of a debrief: a card for each of the moments that mattered."""

from dogfight_nb.classroom.debrief import Choice
from dogfight_nb.classroom.debrief_sums import Row
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, image, join
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.scene import Scene

from .wording import Wording


def best_instead(words: Wording, row: Row) -> Markup | None:
    """Say what the seat should have played, if the row is a mistake of its own."""
    if row.cause != "own" or not isinstance(row.source, Choice):
        return None
    return join(el("b", "Best: "), words.debrief.better(row.source))


def retry_button(row: Row, retry: Command) -> Markup | None:
    """Offer another try, if the row is one of the seat's own mistakes."""
    if row.cause != "own" or not isinstance(row.source, Choice):
        return None
    command = retry.given(row.source.move)
    label = f"Retry this choice in {row.chapter.title}"
    return button(icon("again"), "Retry", look="primary", data_ui=command, aria_label=label)


def _story(words: Wording, row: Row) -> str:
    """Tell a moment. A guess, or luck with too many ways to list, is told by what came of it."""
    if isinstance(row.source, Choice) or (row.source and row.source.ways):
        return words.what_happened(row)
    is_last = row.chapter is words.debrief.chapters[-1]
    what_came = words.debrief.story(row.chapter, most=2 if is_last else 1)
    return " ".join([words.what_happened(row), *what_came] if row.source else what_came)


def position_before(words: Wording, board: Board, move: int) -> Markup:
    """Draw a position without its log, so that an earlier roll is not taken for this step's."""
    game = words.debrief.game.after(move)
    drawn = board.picture(Scene(game.view(words.seat), []))
    return image(drawn, "The position before it", board.snapshot_width)


def moment_card(words: Wording, board: Board, number: int, row: Row, retry: Command) -> Markup:
    """Draw one moment: the position, the change in the chance of winning, and why."""
    move = row.source.move if isinstance(row.source, Choice) else row.chapter.move
    position = position_before(words, board, move)
    heading = el(
        "h3",
        el("b.df-number", number),
        el("span", words.heading(row), el("small", row.chapter.title)),
        el("span.df-from-to", f"{row.before}% → ", el("b", f"{row.after}%")),
    )
    told = el("div.df-told", el("p", _story(words, row)), el("p", best_instead(words, row)))
    return el(
        "div.df-moment",
        heading,
        el("div.df-position", position),
        told,
        retry_button(row, retry),
        class_="df-rise" if row.points > 0 else "df-fall",
    )
