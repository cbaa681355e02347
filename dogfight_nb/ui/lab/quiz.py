"""Questions that mark themselves and name a usual mistake, and the handing in of the answers."""

from dogfight_nb.classroom.class_codes import SEAT, read_number
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from ..answer_box import AnswerBox, answer_form, verdict
from ..screen import Click
from .hand_in_form import download_hand_in, hand_in_offer, seat_form
from .step import Lab, LabStep, centred, number_in


class QuizStep(LabStep):
    """Shows one question at a time. In a live class, answers reach the teacher by themselves."""

    title = "Quiz"
    picture = "tick"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._place = 0
        self._box = self._empty_box()

    def _empty_box(self) -> AnswerBox:
        return AnswerBox(lambda typed: self.work.quiz[self._place].read(typed))

    def draw(self) -> Markup:
        if self.work.quiz:
            return centred(self.question_tabs(self._place), self._question())
        if self.work.analysis.exact:
            return centred(el("h3", "This lesson has no questions."))
        return self.too_large("questions with exact answers")

    def _question(self) -> list[Markup]:
        work, box = self.work, self._box
        question = work.quiz[self._place]
        response = work.response(self._place)
        last = response.last if response else ""
        is_marked = not work.withheld
        self.said = question.text
        if response:
            self.said = repr(question.check(last)) if is_marked else "Handed in."
        self.said = box.spoken or self.said
        key = self.form_key(list(work.keyed_quiz)[self._place])
        form = answer_form(
            question, box, last, self.on_answer, self.on_typing, key, data_focus=True
        )
        reply = response and not box.is_waiting
        return [
            el("h2.dfl-ask", question.text, data_subject=True),
            el("div", form, data_key=self._place),
            el("div.dfl-reply", reply and verdict(question, box, last, self._next(), is_marked)),
        ]

    def _next(self) -> Markup | None:
        if self._place + 1 == len(self.work.quiz):
            return self.last_button()
        return button("Next question", data_ui=self.on_question.given(self._place + 1))

    def last_button(self) -> Markup | None:
        """Draw the button for whatever follows the last question."""
        return None

    def question_tabs(self, chosen: int | None) -> Markup:
        """Draw a button for each question, with a tick on those that are right."""
        tabs = []
        for place in range(len(self.work.quiz)):
            is_right = not self.work.withheld and self.work.is_right(place)
            tab = button(
                place + 1,
                is_right and icon("tick"),
                data_ui=self.on_question.given(place),
                aria_label=f"Question {place + 1}, right" if is_right else f"Question {place + 1}",
                aria_pressed=str(place == chosen).lower(),
            )
            tabs.append(tab)
        return el("div.dfl-tabs", tabs, self.last_button())

    def show_question(self, place: int) -> None:
        """Turn to another question."""
        self._place = place
        self._box = self._empty_box()

    @command
    def on_question(self, click: Click) -> None:
        self.show_question(number_in(click.value, len(self.work.quiz)))

    @command
    def on_typing(self, click: Click) -> None:
        self._box.preview(click)

    @command
    def on_answer(self, click: Click) -> None:
        if self.work.quiz and (typed := self._box.submit(click)):
            self.work.answer(self._place, typed)


class QuizToHandIn(QuizStep):
    """A quiz that ends in a code or a file for the teacher."""

    _is_handing_in = False
    _typed_seat: int | None = None  # for a pupil who is in no class

    @property
    def _seat(self) -> int | None:
        return self.work.seat or self._typed_seat

    def draw(self) -> Markup:
        if not self._is_handing_in:
            return super().draw()
        work, seat = self.work, self._seat
        self.said = "Your hand-in is ready." if seat else "Give your seat number."
        return centred(
            self.question_tabs(None),
            el("h2", "Hand in your answers"),
            not work.seat and seat_form(self.on_seat, seat, "Make my hand-in"),
            seat and hand_in_offer(work.hand_in(seat), len(work.quiz), self.on_save_hand_in),
        )

    def last_button(self) -> Markup | None:
        if self.analysis.is_of_one_position:
            return None
        pressed = str(self._is_handing_in).lower()
        return button("Hand in", data_ui=self.on_hand_in, aria_pressed=pressed)

    def show_question(self, place: int) -> None:
        super().show_question(place)
        self._is_handing_in = False

    @command
    def on_hand_in(self, click: Click) -> None:
        if not self.work.responses:
            raise IllegalMove("There is nothing to hand in yet. Answer a question first.")
        self._is_handing_in = True

    @command
    def on_seat(self, click: Click) -> None:
        self._typed_seat = read_number(SEAT, click.fields.get("seat", ""))

    @command
    def on_save_hand_in(self, click: Click) -> None:
        work = self.work
        results = [code for real in (False, True) if (code := work.result_code(real))]
        download_hand_in(self.lab.session, work.hand_in(read_number(SEAT, self._seat)), results)
