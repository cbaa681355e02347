"""Predict a chance or a number, and lock the prediction in before anything is revealed."""

from dataclasses import replace

from dogfight_nb.classroom.statistic import read_statistic
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.probability.seeds import read_seed

from ..answer_box import AnswerBox
from ..screen import Click
from .step import Lab, LabStep, event_picker, number_in, picked_event, statistic_picker


class PredictStep(LabStep):
    """Takes one prediction, which cannot then be changed."""

    title = "Predict"
    picture = "hint"
    needs_prediction = False

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._box = AnswerBox(lambda typed: self.work.statistic.read_prediction(typed), "guess")
        self._on_scale = ""  # the percentage that was last clicked
        self._clicks_on_scale = 0  # Each gets a fresh box, whatever was typed in the old one.

    def draw(self) -> Markup:
        work = self.work
        asked = f"What is {work.to_predict}?"
        question = el("h2.dfl-ask", asked, data_subject=True)
        if work.prediction is None:
            self.said = self._box.spoken or asked
            return self.title_card(question, self._form())
        predicted = work.statistic.words(work.prediction)
        self.said = f"Your prediction of {predicted} is locked in."
        return self.title_card(
            question,
            el("p.dfl-big", icon("lock"), predicted),
            el("p", "Your prediction is locked in. ", self.lab.why_shut("play") or "Now find out."),
            el(
                "div.df-row",
                self.onward("play", "Play", icon("forward")),
                not work.group and button("Start afresh", data_ui=self.on_afresh),
            ),
        )

    def _scale(self) -> Markup:
        tenths = (
            button(
                f"{10 * tenth}%",
                data_ui=self.on_guess.given(tenth),
                aria_pressed=str(self._on_scale == f"{10 * tenth}%").lower(),
                style=f"--dfl-share:{tenth / 10}",
            )
            for tenth in range(11)
        )
        ends = (el("span", words) for words in ("impossible", "even chance", "certain"))
        return join(
            el("div.dfl-scale", tenths, role="group", aria_label="Your prediction"),
            el("div.dfl-scale-words", ends),
        )

    def _form(self) -> Markup:
        work = self.work
        is_number = work.statistic.is_of_numbers
        box = text_field(
            "guess",
            "Type a number" if is_number else "Or type it, like 3/5 or 0.6",
            self._on_scale,
            size=10,
            data_key=self._clicks_on_scale,
            data_input=self.on_guessing,
            data_focus=True,
        )
        words = "Yes, lock it in" if self._box.needs_confirming else "Lock it in"
        lock = button(icon("lock"), words, look="primary", data_ui=self.on_lock, data_submit=True)
        # After a click on the scale, what was typed earlier must not be put back.
        key = "" if self._on_scale else self.form_key(f"prediction {work.statistic}")
        pickers = (
            el("div", statistic_picker("Predict", work, self.on_statistic), data_form=True),
            not is_number and event_picker("Event", work, work.event, self.on_target),
        )
        return el(
            "div.dfl-guess",
            el("p", self.lesson.by_hand),
            not is_number and self._scale(),
            el(
                "div.df-row.dfl-ends",
                el("div.df-row.dfl-ends", box, lock, data_form=key),
                not work.group and pickers,
            ),
            self._box.note(self.on_lock),
        )

    def _refuse_if_locked(self) -> None:
        if self.work.prediction is not None:
            raise IllegalMove("Your prediction is locked in. See how it fares under Play.")

    @command
    def on_guess(self, click: Click) -> None:
        self._on_scale = f"{10 * number_in(click.value, 11)}%"
        self._clicks_on_scale += 1
        self._box.preview(Click())

    @command
    def on_guessing(self, click: Click) -> None:
        self._box.preview(click)

    @command
    def on_target(self, click: Click) -> None:
        self._refuse_if_locked()
        work = self.work
        if not work.group:
            event = picked_event(click, work)
            self.lab.take_up(replace(work, event=event, responses={}, hand_ins={}))

    @command
    def on_statistic(self, click: Click) -> None:
        self._refuse_if_locked()
        if not self.work.group:
            self.work.own_statistic = read_statistic(self.analysis, click.fields.get("statistic"))
            self._on_scale = ""
            self._clicks_on_scale += 1
            self._box.preview(Click())

    @command
    def on_afresh(self, click: Click) -> None:
        if not self.work.group:
            self.lab.take_up(self.work.afresh(read_seed(None)))

    @command
    def on_lock(self, click: Click) -> None:
        self._refuse_if_locked()
        fields = {"guess": click.fields.get("guess") or self._on_scale}
        if typed := self._box.submit(replace(click, fields=fields)):
            self.work.prediction = self.work.statistic.read_prediction(typed).value
            self.work.unlocked = True
