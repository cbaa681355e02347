"""Questions that check themselves, and name a typical mistake."""

from functools import cached_property

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from ..answer_box import AnswerBox, answer_form, verdict
from ..screen import Click
from .step import LabStep, centred, number_in


class QuizStep(LabStep):
    title, picture = "Quiz", "tick"
    _at = 0

    @cached_property
    def _box(self) -> AnswerBox:
        return AnswerBox(lambda typed: self.work.quiz[self._at].read(typed))

    @command
    def on_typing(self, click: Click) -> None:
        self._box.preview(click)

    def draw(self) -> Markup:
        questions = self.work.quiz
        if not questions and self.analysis.exact:
            return centred(el("h3", "This lesson has no questions."))
        if not questions:
            return self.too_large("questions with exact answers")
        question, typed = self.work.quiz[self._at], self.work.answers.get(self._at)
        marked = not self.work.withheld
        self.said = repr(question.check(typed)) if typed is not None and marked else question.text
        onward = None
        if self._at + 1 < len(self.work.quiz):
            onward = button("Next question", data_ui=self.on_question.given(self._at + 1))
        return centred(
            el("div.dfl-tabs", map(self._tab, range(len(self.work.quiz)))),
            el("h2.dfl-ask", question.text, data_subject=True),
            el(
                "div",
                answer_form(
                    question,
                    self._box,
                    typed or "",
                    self.on_answer,
                    self.on_typing,
                    "",
                    data_focus=True,
                ),
                data_key=self._at,
            ),
            el(
                "div.dfl-reply",
                typed is not None
                and not self._box.is_waiting
                and verdict(question, self._box, typed, onward, marked),
            ),
        )

    def _tab(self, number: int) -> Markup:
        right = not self.work.withheld and self.work.is_right(number)
        return button(
            number + 1,
            right and icon("tick"),
            data_ui=self.on_question.given(number),
            aria_label=f"Question {number + 1}" + ", right" * right,
            aria_pressed=str(number == self._at).lower(),
        )

    @command
    def on_question(self, click: Click) -> None:
        self._at = number_in(click.value, len(self.work.quiz))

    @command
    def on_answer(self, click: Click) -> None:
        if self.work.quiz and (typed := self._box.submit(click)):
            self.work.answer(self._at, typed)
