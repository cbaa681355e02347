"""A class's hand-ins, marked: a table by seat, and the commonest mistake in each question."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from dogfight_nb.classroom.collecting import text_of_files
from dogfight_nb.classroom.hand_ins import HandIn
from dogfight_nb.classroom.marks import (
    Mark,
    SeatMarks,
    commonest_mistake,
    marks_for_question,
    marks_table,
    mistakes_table,
)
from dogfight_nb.common.errors import counted
from dogfight_nb.common.sheets import ACCEPTED
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.question import Question

from ..screen import Click, ScreenSession
from .step import centred, panel, scrolling


def meter(shares: Mapping[str, int], words: str) -> Markup:
    """Draw a bar in parts, each with its class and its share, beside the figures in words."""
    parts = (el("span", class_=look, style=f"flex:{share}") for look, share in shares.items())
    return el("div.dfl-progress", el("span.dfl-meter", parts), el("b", words))


def mistake_note(marks: Sequence[Mark], question: Question) -> Markup | None:
    """Say which mistake most pupils made in one question."""
    mistake = commonest_mistake(marks, question)
    return el("small.dfl-mistake", "Commonest mistake: ", mistake.words) if mistake else None


def unmarked_note(seats: Sequence[SeatMarks]) -> Markup | None:
    """Say that some answers were to questions that have since been reworded or removed."""
    if not (unmarked := sum(seat.unmarked for seat in seats)):
        return None
    words = f"Not marked, because the question has changed: {counted(unmarked, 'answer')}."
    return el("p.dfl-finding", words)


def _cell(mark: Mark | None) -> Markup:
    if not mark:
        return el("td", el("span", "–", role="img", aria_label="not answered"))
    if not mark.is_right:
        sign, look, words = "✗", "dfl-wrong", "wrong"
    elif mark.was_right_first:
        sign, look, words = "✓", "dfl-first", "right"
    else:
        sign, look, words = "(✓)", "dfl-later", "right after another try"
    words += f": {mark.response.last}"
    return el("td", el("span", sign, role="img", aria_label=words, title=words), class_=look)


def _seat_table(seats: Sequence[SeatMarks], questions: int) -> Markup:
    headings = ("Seat", *range(1, questions + 1), "First try", "In the end")
    rows = (
        el(
            "tr",
            el("th", seat.seat, scope="row"),
            (_cell(seat.marks.get(place)) for place in range(questions)),
            el("td", el("b", seat.right_first)),
            el("td", el("b", seat.right)),
        )
        for seat in seats
    )
    head = el("thead", el("tr", (el("th", heading, scope="col") for heading in headings)))
    return el("table.dfl-mark-table", head, el("tbody", rows))


def _question_row(question: Question, marks: Sequence[Mark], pupils: int) -> Markup:
    first = sum(mark.was_right_first for mark in marks)
    shares = {"dfl-right": first, "dfl-answered": len(marks) - first, "": pupils - len(marks)}
    words = f"{first} of {len(marks)} at first try"
    return el("li", el("p", question.text), meter(shares, words), mistake_note(marks, question))


class MarksView(ABC):
    """The drawing and the commands that the lab's Marks step and a notebook's marking share."""

    _notes: Sequence[str] = ()  # on what was last added
    _additions = 0  # Each gets an empty box.
    _is_pasting = False

    @property
    @abstractmethod
    def marking_session(self) -> ScreenSession:
        """The session of the screen that this is part of."""

    @property
    @abstractmethod
    def hand_ins(self) -> dict[int, HandIn]:
        """What has been collected, by seat."""

    @abstractmethod
    def quiz_of(self, hand_in: HandIn) -> Mapping[str, Question]:
        """Return the questions that a hand-in's pupil was asked, by key."""

    @abstractmethod
    def collect(self, text: str) -> list[str]:
        """Add the hand-ins in some text, and return notes on what was found."""

    def take_in(self, text: str, notes: Sequence[str] = ()) -> None:
        """Add hand-ins, and show the table with a report on them."""
        self._notes = [*self.collect(text), *notes]
        self._additions += 1
        self._is_pasting = False

    def _marked(self) -> tuple[list[SeatMarks], list[Question]]:
        """Return each seat's marks, and the questions as the first seat had them."""
        hand_ins = [hand_in for _, hand_in in sorted(self.hand_ins.items())]
        quizzes = [self.quiz_of(hand_in) for hand_in in hand_ins]
        seats = [
            SeatMarks.of(hand_in.seat, quiz, hand_in.responses)
            for hand_in, quiz in zip(hand_ins, quizzes, strict=True)
        ]
        return seats, list(max(quizzes, key=len, default={}).values())

    @property
    def marks_summary(self) -> str:
        """What a screen reader says."""
        return " ".join([*self._notes, f"{counted(len(self.hand_ins), 'seat')} marked."])

    def draw_marks(self) -> Markup:
        """Draw the table, or until there is one the ways to add hand-ins."""
        notes = bool(self._notes) and el("p.df-muted", " ".join(self._notes))
        if self._is_pasting or not self.hand_ins:
            return self._intake(notes)
        seats, quiz = self._marked()
        rows = (
            _question_row(question, marks_for_question(seats, place), len(seats))
            for place, question in enumerate(quiz)
        )
        by_seat = panel(
            el("h3", f"{counted(len(seats), 'seat')} marked on {counted(len(quiz), 'question')}"),
            scrolling("Marks by seat", _seat_table(seats, len(quiz))),
            el("small", "✓ right · (✓) right after another try · ✗ wrong · – not answered"),
            notes,
            el(
                "div.df-row",
                button(icon("download"), "Marks", data_ui=self.on_marks_table, data_focus=True),
                button("Add more", data_ui=self.on_more_hand_ins),
                button("Clear", data_ui=self.on_clear_marks),
            ),
        )
        by_question = panel(
            unmarked_note(seats),
            scrolling("The questions", el("ol.dfl-marks", rows)),
            el("div.df-row", button(icon("download"), "Mistakes", data_ui=self.on_mistakes_table)),
        )
        return el("div.dfl-two", by_seat, by_question)

    def _intake(self, notes: object) -> Markup:
        words = join(icon("upload"), "Open files")
        box = el("textarea", name="codes", rows=4, spellcheck="false", data_key=self._additions)
        return centred(
            el("h2", "Mark a class's hand-ins"),
            el("p", "Choose all their files at once, a zip of them, or a form's spreadsheet."),
            upload(words, self.on_hand_in_files, ACCEPTED, "df-button df-primary", multiple=True),
            el(
                "div.dfl-paste",
                el("label.df-field", el("span", "Or paste their codes, or a whole chat"), box),
                el(
                    "div.df-row",
                    button(
                        "Mark them",
                        data_ui=self.on_hand_in_codes,
                        data_discard=True,
                        data_focus=True,
                    ),
                    self._is_pasting and button("Back to the marks", data_ui=self.on_more_hand_ins),
                ),
                data_form="hand-ins",
            ),
            notes,
        )

    @command
    def on_hand_in_codes(self, click: Click) -> None:
        self.take_in(click.fields.get("codes", ""))

    @command
    def on_hand_in_files(self, click: Click) -> None:
        self.take_in(*text_of_files(click.files))

    @command
    def on_more_hand_ins(self, click: Click) -> None:
        self._is_pasting = not self._is_pasting

    @command
    def on_marks_table(self, click: Click) -> None:
        seats, quiz = self._marked()
        self.marking_session.download("marks.csv", marks_table(seats, len(quiz)))

    @command
    def on_mistakes_table(self, click: Click) -> None:
        self.marking_session.download("mistakes.csv", mistakes_table(*self._marked()))

    @command
    def on_clear_marks(self, click: Click) -> None:
        def clear() -> None:
            self.hand_ins.clear()
            self._notes = ()

        detail = f"This removes {counted(len(self.hand_ins), 'hand-in')} from the table."
        self.marking_session.confirm("Clear the marks?", clear, yes="Clear them", detail=detail)
