"""Questions that check themselves, and name a typical mistake."""

from functools import cached_property

from dogfight_nb.classroom.answers import mark
from dogfight_nb.classroom.lessons import problems_for
from dogfight_nb.common.errors import DogfightError
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.kit.challenge import Verdict
from dogfight_nb.kit.lesson import Problem

from ..screen import Click
from .step import Step, number_in, panel, text_field, too_large


class QuizStep(Step):
    title, picture = "Quiz", "tick"
    _at = 0

    @cached_property
    def problems(self) -> list[Problem]:
        return problems_for(self.lab.plan, self.subject.exact, self.work.own_seed)

    def _verdict(self, number: int) -> Verdict | None:
        try:
            return mark(self.problems[number], self.work.answers.get(number, ""))
        except DogfightError:
            return None

    def draw(self) -> Markup:
        if not self.problems:
            return too_large("questions with exact answers")
        problem, verdict = self.problems[self._at], self._verdict(self._at)
        self.said = repr(verdict) if verdict else problem.text
        numbers = (
            button(
                number + 1,
                bool((done := self._verdict(number)) and done.right) and icon("tick"),
                data_ui=f"question:{number}",
                aria_label=f"Question {number + 1}" + ", right" * bool(done and done.right),
                aria_pressed=str(number == self._at).lower(),
            )
            for number in range(len(self.problems))
        )
        forms = "A fraction, a decimal or a percentage" if problem.is_chance else "A number"
        return panel(
            el("div.dfl-tabs", numbers),
            el("h2.dfl-ask", problem.text, data_subject=True),
            el(
                "div.df-row.dfl-ends.dfl-answer",
                text_field("answer", forms, self.work.answers.get(self._at, ""), data_focus=True),
                button("Check", look="primary", data_ui="answer", data_submit=True),
                data_form=True,
                data_key=self._at,
            ),
            el("div.dfl-reply", verdict and self._reply(verdict)),
            class_="dfl-centred",
        )

    def _reply(self, verdict: Verdict) -> Markup:
        more = verdict.right and self._at + 1 < len(self.problems)
        heading = (icon("tick"), "Right") if verdict.right else (icon("close"), "Not quite")
        return el(
            "div.df-verdict",
            el("strong", heading),
            el("p", verdict.why),
            more and button("Next question", data_ui=f"question:{self._at + 1}"),
            class_="df-right" if verdict.right else "df-wrong",
        )

    @command
    def on_question(self, click: Click) -> None:
        self._at = number_in(click.value, len(self.problems))

    @command
    def on_answer(self, click: Click) -> None:
        typed = click.fields.get("answer", "")
        if self.problems:
            mark(self.problems[self._at], typed)  # Refuses what is not a number.
            self.work.answers[self._at] = typed
