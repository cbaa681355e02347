"""Where a pupil takes their answers away, as a code to paste or a file to send."""

from collections.abc import Sequence

from dogfight_nb.classroom.hand_ins import HandIn
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join

from ..screen import ScreenSession
from .step import code_display


def seat_form(on_make: Command, seat: int | None, words: str) -> Markup:
    """Draw a box for the seat number, and the button that makes the hand-in."""
    return el(
        "div.df-row.dfl-ends",
        text_field("seat", "Your seat number", seat or "", size=6, inputmode="numeric"),
        button(words, look="primary", data_ui=on_make, data_submit=True),
        data_form=True,
    )


def hand_in_offer(hand_in: HandIn, questions: int, on_download: Command) -> Markup:
    """Draw a hand-in's code, with buttons to copy it and to save it."""
    answered = f"{len(hand_in.responses)} of {counted(questions, 'question')}"
    return join(
        el("p.dfl-lead", f"Seat {hand_in.seat}: your answers to {answered}."),
        el("div.dfl-hand-in", code_display(hand_in.code, "hand-in")),
        button(icon("download"), "Save it as a file", data_ui=on_download),
        el("p.df-muted", "Send your teacher the code or the file. Neither holds your name."),
    )


def download_hand_in(session: ScreenSession, hand_in: HandIn, results: Sequence[str] = ()) -> None:
    """Save a hand-in as a text file. Any result codes go with it, so that one file is enough."""
    lines = "".join(f"{code}\n" for code in (hand_in.code, *results))
    session.download(f"hand-in-seat-{hand_in.seat}.txt", lines.encode())
