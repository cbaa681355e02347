"""Questions that check themselves, and name a typical mistake."""

from functools import cached_property

from dogfight_nb.classroom.lessons import questions_for
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.kit.question import Question

from ..question import answer_form, reply, typed_answer
from ..screen import Click
from .step import LabStep, number_in, panel, too_large


class QuizStep(LabStep):
    title, picture = "Quiz", "tick"
    _at = 0

    @cached_property
    def questions(self) -> list[Question]:
        return questions_for(self.lesson, self.work.own_seed)

    def draw(self) -> Markup:
        if not self.questions:
            return too_large("questions with exact answers")
        question, typed = self.questions[self._at], self.work.answers.get(self._at)
        self.said = question.text if typed is None else repr(question.check(typed))
        onward = None
        if self._at + 1 < len(self.questions):
            onward = button("Next question", data_ui=self.on_question.given(self._at + 1))
        return panel(
            el("div.dfl-tabs", map(self._tab, range(len(self.questions)))),
            el("h2.dfl-ask", question.text, data_subject=True),
            el(
                "div",
                answer_form(question, typed, self.on_answer, data_focus=True),
                data_key=self._at,
            ),
            el("div.dfl-reply", typed is not None and reply(question, typed, onward)),
            class_="dfl-centred",
        )

    def _tab(self, number: int) -> Markup:
        right = self.questions[number].check(self.work.answers.get(number, "")).right
        return button(
            number + 1,
            right and icon("tick"),
            data_ui=self.on_question.given(number),
            aria_label=f"Question {number + 1}" + ", right" * right,
            aria_pressed=str(number == self._at).lower(),
        )

    @command
    def on_question(self, click: Click) -> None:
        self._at = number_in(click.value, len(self.questions))

    @command
    def on_answer(self, click: Click) -> None:
        if self.questions:
            self.work.answers[self._at] = typed_answer(click)
