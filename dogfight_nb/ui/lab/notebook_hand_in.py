"""Handing in the answers to a notebook's questions, and marking a whole class's."""

from collections.abc import Callable, Mapping, Sequence

from dogfight_nb.classroom.class_codes import SEAT, read_number
from dogfight_nb.classroom.collecting import NO_CODES, add_hand_ins, text_of_files
from dogfight_nb.classroom.hand_ins import MOST_ANSWERS, NOTEBOOK, HandIn, find_hand_ins
from dogfight_nb.classroom.pool import refuse_if_too_long
from dogfight_nb.common.errors import BadFile, IllegalMove, counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.question import Question, keyed
from dogfight_nb.probability.seeds import derive_seed

from ..question import stored_response
from ..saved_work import Autosave
from ..screen import Click, Screen, ScreenSession
from .hand_in_form import download_hand_in, hand_in_offer, seat_form
from .marks_view import MarksView
from .step import STYLE, bench

_KIND = "marks"


class HandInScreen(Screen):
    """The last cell of a notebook that is set as homework.

    Args:
        questions: Gives the notebook's questions. It is asked at each click, since the cells
            above may be run at any time.
    """

    styles = (STYLE,)
    keeps = (_KIND,)
    offers_to_resume = False

    def __init__(self, questions: Callable[[], Sequence[Question]]) -> None:
        super().__init__()
        self._questions = questions
        self._seat: int | None = None
        self._made: HandIn | None = None

    def _quiz(self) -> dict[str, Question]:
        """Return the questions by key. One that is shown twice is asked once."""
        distinct = {(asked.text, asked.choices, asked.answer): asked for asked in self._questions()}
        if not distinct:
            raise IllegalMove("No question has been shown yet. Run the cells above first.")
        if len(distinct) > MOST_ANSWERS:
            raise IllegalMove(f"A hand-in holds at most {MOST_ANSWERS} questions.")
        return keyed(distinct.values())

    def page(self) -> Markup:
        made = self._made
        card = el(
            "div.dfl-panel.dfl-centred",
            el("h3", "Hand in your answers"),
            not made and el("p", "Do this last, when you have answered the questions above."),
            seat_form(self.on_make, self._seat, "Make it again" if made else "Make my hand-in"),
            made and hand_in_offer(made, len(self._quiz()), self.on_save),
            button("Teachers: mark a class", look="quiet dfl-aside", data_ui=self.on_mark),
        )
        return self.frame(card, label="Hand in your answers", class_="dfl-small")

    def announcement(self) -> str:
        if not self._made:
            return ""
        return f"Your hand-in is ready, with {counted(len(self._made.responses), 'answer')}."

    def snapshot(self) -> Markup:
        hint = el("small", "Run this cell to hand in your answers, or to mark a class's.")
        return el("blockquote", el("b", "Hand in your answers"), el("br"), hint)

    def _make(self, seat: int) -> HandIn:
        progress = self.session.progress
        stored = {key: stored_response(progress, asked) for key, asked in self._quiz().items()}
        responses = {key: response for key, response in stored.items() if response}
        if not responses:
            raise IllegalMove("You have not answered a question yet. Answer those above first.")
        self._seat = seat
        self._made = HandIn(NOTEBOOK, seat, 0, responses)
        return self._made

    @command
    def on_make(self, click: Click) -> None:
        self._make(read_number(SEAT, click.fields.get("seat", "")))

    @command
    def on_save(self, click: Click) -> None:
        download_hand_in(self.session, self._make(read_number(SEAT, self._seat)))

    @command
    def on_mark(self, click: Click) -> None:
        marking = MarkingScreen(self._quiz())
        if not self.session.resume(marking.identity):
            self.session.open(marking)

    def restore(self, content: bytes) -> None:
        """Return to marks that the browser has kept."""
        marking = MarkingScreen(self._quiz())
        marking.restore(content)
        self.session.open(marking)


class MarkingScreen(MarksView, Screen):
    """Marks hand-ins against the questions in the teacher's own copy of the notebook."""

    styles = (STYLE,)

    def __init__(self, quiz: Mapping[str, Question]) -> None:
        super().__init__()
        self._quiz = quiz
        self._hand_ins: dict[int, HandIn] = {}
        self._is_worth_keeping = False
        self.identity = f"{_KIND} {derive_seed(*sorted(quiz)):x}"

    @property
    def marking_session(self) -> ScreenSession:
        return self.session

    @property
    def hand_ins(self) -> dict[int, HandIn]:
        return self._hand_ins

    def quiz_of(self, hand_in: HandIn) -> Mapping[str, Question]:
        return self._quiz

    def collect(self, text: str) -> list[str]:
        refuse_if_too_long(text)
        found = find_hand_ins(text)
        if not (found.hand_ins or found.damaged):
            raise BadFile(NO_CODES)
        self._is_worth_keeping = True
        return add_hand_ins(self._hand_ins, found, NOTEBOOK, self.quiz_of)

    def page(self) -> Markup:
        return self.frame(bench("Marks", self.back_button(), self.draw_marks()), label="Marks")

    def announcement(self) -> str:
        return self.marks_summary

    def snapshot(self) -> Markup:
        return el("p", self.marks_summary)

    def autosave(self) -> Autosave | None:
        if not self._is_worth_keeping:
            return None
        content = "".join(f"{hand_in.code}\n" for hand_in in self._hand_ins.values()) or "\n"
        first = next(iter(self._quiz.values())).text
        detail = f"{counted(len(self._hand_ins), 'hand-in')} · {first}"
        file = "hand-ins.txt"
        title = "Marks for a notebook"
        return Autosave(_KIND, title, detail, file, content.encode(), self.identity, offer=False)

    def restore(self, content: bytes) -> None:
        self._is_worth_keeping = True
        if content.strip():
            self.take_in(*text_of_files([content]))
