"""Predict, and lock the prediction before anything is revealed."""

from dataclasses import replace
from fractions import Fraction

from dogfight_nb.classroom.work import Work
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.charts import tenths
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.answers import read_prediction
from dogfight_nb.probability.chance import read_seed

from ..screen import Click
from .step import LabStep, event_picker, number_in, picked_event


class PredictStep(LabStep):
    title, picture, needs_prediction = "Predict", "hint", False
    _draft, _drafts = "", 0  # Each click on the scale gets a fresh box, whatever was typed.

    def draw(self) -> Markup:
        work = self.work
        self.said = f"What is the chance that {self.lesson.event_words}?"
        question = el("h2.dfl-ask", self.said, data_subject=True)
        if work.prediction is None:
            return self.title_card(question, self._form())
        self.said = f"Your prediction of {tenths(work.prediction)} is locked in."
        return self.title_card(
            question,
            el("p.dfl-big", icon("lock"), tenths(work.prediction)),
            el("p", "Your prediction is locked in. ", self.lab.why_shut("play") or "Now find out."),
            el(
                "div.df-row",
                self.onward("play", "Play", icon("forward")),
                not work.group and button("Start afresh", data_ui=self.on_afresh),
            ),
        )

    def _form(self) -> Markup:
        work = self.work
        scale = (
            button(
                f"{10 * tenth}%",
                data_ui=self.on_guess.given(tenth),
                aria_pressed=str(self._draft == f"{10 * tenth}%").lower(),
                style=f"--dfl-share:{tenth / 10}",
            )
            for tenth in range(11)
        )
        return el(
            "div.dfl-guess",
            el("p", self.lesson.by_hand),
            el("div.dfl-scale", scale, role="group", aria_label="Your prediction"),
            el("div.dfl-scale-words", (el("span", w) for w in ("impossible", "evens", "certain"))),
            el(
                "div.df-row.dfl-ends",
                el(
                    "div.df-row.dfl-ends",
                    text_field(
                        "guess",
                        "Or type it, like 3/5 or 0.6",
                        self._draft,
                        size=10,
                        data_key=self._drafts,
                        data_focus=True,
                    ),
                    button(
                        icon("lock"),
                        "Lock it in",
                        look="primary",
                        data_ui=self.on_lock,
                        data_submit=True,
                    ),
                    data_form=True,
                ),
                not work.group and event_picker("Predict", work, work.event, self.on_target),
            ),
        )

    @command
    def on_guess(self, click: Click) -> None:
        self._draft = f"{10 * number_in(click.value, 11)}%"
        self._drafts += 1

    def _refuse_if_locked(self) -> None:
        if self.work.prediction is not None:
            raise IllegalMove("Your prediction is locked in. See how it fares under Play.")

    @command
    def on_target(self, click: Click) -> None:
        self._refuse_if_locked()
        if not self.work.group:
            self.lab.take_up(
                replace(self.work, event=picked_event(click, self.work), answers={}, tries={})
            )

    @command
    def on_afresh(self, click: Click) -> None:
        work = self.work
        if not work.group:
            self.lab.take_up(Work(work.analysis, work.event, read_seed(None), work.questions))

    @command
    def on_lock(self, click: Click) -> None:
        self._refuse_if_locked()
        guess: Fraction = read_prediction(click.fields.get("guess") or self._draft).value
        self.work.prediction, self.work.unlocked = guess, True
