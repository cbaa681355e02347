"""The steps in which the projector shows the class's work as it arrives."""

from collections.abc import Callable
from functools import cached_property

from dogfight_nb.classroom.marks import Mark, marks_for_question, marks_table
from dogfight_nb.classroom.pool import Pool
from dogfight_nb.classroom.seats import SeatSummary, trials_table
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Attribute, Markup, el, join
from dogfight_nb.framework.question import Question
from dogfight_nb.ui.lab.class_charts import predictions_chart, results_chart
from dogfight_nb.ui.lab.class_step import OffersPapers, plan_fields, read_plan
from dogfight_nb.ui.lab.marks_view import meter, mistake_note, unmarked_note
from dogfight_nb.ui.lab.p_value import PValueStep
from dogfight_nb.ui.lab.step import LabStep, centred, panel, scrolling
from dogfight_nb.ui.lab.view import LabView
from dogfight_nb.ui.screen import Click

from ..invitation import RoomControls, guest_list, invitation, presence
from .state import ClassState


class TeachersLab(RoomControls, LabView):
    """What these steps ask of the teacher's screen."""

    state: ClassState

    def reveal_button(self, **attributes: Attribute) -> Markup:
        """Draw the button that reveals the answer, or hides it again."""
        revealed = self.state.revealed
        words = "Hide the answer" if revealed else "Reveal the answer"
        return button(
            icon("eye"), words, data_ui=self.on_reveal.given(int(not revealed)), **attributes
        )

    @command
    def on_reveal(self, click: Click) -> None:
        self.state.reveal(click.value == "1")


def plot_panel(heading: str, *below: object) -> Markup:
    """Draw a chart of the class under its question."""
    return panel(el("h2.dfl-ask", heading), below, class_="dfl-plots")


class TeacherStep(LabStep):
    """A step on the projector."""

    lab: TeachersLab
    needs_prediction = False

    @property
    def state(self) -> ClassState:
        return self.lab.state

    def register(self, done: Callable[[SeatSummary], int], out_of: int, *below: object) -> Markup:
        """Draw who has finished. It shows no pupil's answer.

        Args:
            done: Counts what one seat has done.
            out_of: How many make the whole task.
            below: Any buttons.
        """
        seats = self.state.seats
        finished = sum(done(summary) >= out_of for summary in seats)
        self.said = f"{finished} of {len(seats)} done."
        chips = (self._chip(summary.seat, done(summary), out_of) for summary in seats)
        return panel(
            el("p.dfl-tally", el("b", finished), f" of {len(seats)} done", data_done=finished),
            scrolling("The seats", el("ul.dfl-seats", chips)),
            el("div.df-row", below),
        )

    def _chip(self, seat: int, done: int, out_of: int) -> Markup:
        is_done = done >= out_of
        return el(
            "li",
            icon("tick") if is_done else presence(self.state.room.is_here(seat)),
            el("b", seat),
            class_=is_done and "dfl-done",
            style=f"--dfl-share:{min(100, 100 * done // out_of)}%",
            title=f"Seat {seat}: {done} of {out_of}",
            data_key=seat,
        )


class LobbyStep(TeacherStep, OffersPapers):
    """Shows how to join, and who has."""

    title = "Class"
    picture = "people"
    _shows_papers = False

    def draw(self) -> Markup:
        self.said = f"{counted(len(self.state.seats), 'pupil')} in the class."
        if self._shows_papers:
            done = button("Back to the link", look="primary", data_ui=self.on_prepare)
            trials = self.title_card(self._plan(), done)
            return el("div.dfl-two", trials, self.papers())
        room = self.state.room
        prepare = button(icon("sliders"), "Prepare", data_ui=self.on_prepare)
        return panel(
            scrolling("How to join", invitation(self.lab, room), class_="dfl-invitation"),
            el("div.dfl-arrivals", guest_list(self.lab, room), self.watch_button(), prepare),
        )

    def _plan(self) -> Markup:
        if self.state.has_begun:
            words = f"{self.lesson.noun.capitalize()}s each"
            return join(el("h3", words), el("p.dfl-big", self.work.trials_each))
        note = el("p.df-muted", "This can be changed until you open a step.")
        return join(el("div", plan_fields(self.work, self.on_trials), data_form=True), note)

    @command
    def on_prepare(self, click: Click) -> None:
        self._shows_papers = not self._shows_papers

    @command
    def on_trials(self, click: Click) -> None:
        self.state.set_plan(*read_plan(click, self.work))


class PredictionsStep(TeacherStep):
    """Plots the predictions as they are locked in."""

    title = "Predict"
    picture = "hint"

    def draw(self) -> Markup:
        made = [seat.prediction for seat in self.state.seats if seat.prediction is not None]
        return el(
            "div.dfl-two.dfl-with-seats",
            plot_panel(f"What is {self.work.to_predict}?", predictions_chart(self, made)),
            self.register(lambda seat: int(seat.prediction is not None), 1),
        )


class ResultsStep(TeacherStep):
    """Plots each pupil's proportion, mean or total as their trials are made."""

    title = "Play"
    picture = "dice"

    @property
    def _question(self) -> str:
        work = self.work
        if not work.statistic.is_of_numbers:
            return f"How often did you find that {self.lesson.event_words}?"
        if work.trials_each == 1:
            return "What was your result?"
        return f"What was the {work.statistic} of your {work.trials_each} {self.lesson.noun}s?"

    def draw(self) -> Markup:
        download = button(icon("download"), "Trials by seat", data_ui=self.on_trials_table)
        return el(
            "div.dfl-two.dfl-with-seats",
            plot_panel(self._question, results_chart(self, self.state.pool)),
            self.register(lambda seat: seat.played, self.work.trials_each, download),
        )

    @command
    def on_trials_table(self, click: Click) -> None:
        self.lab.session.download("trials.csv", trials_table(self.state.seats, self.work))


class LivePValueStep(PValueStep):
    """Tests the results that have arrived so far."""

    lab: TeachersLab

    @property
    def pool(self) -> Pool:
        return self.lab.state.pool


class LiveMarksStep(TeacherStep):
    """Shows how many have answered each question, and after Reveal how many are right."""

    title = "Quiz"
    picture = "tick"

    def draw(self) -> Markup:
        quiz = self.work.quiz
        if not quiz:
            return centred(el("h3", "This lesson has no questions."))
        seats = [summary.quiz for summary in self.state.seats]
        rows = (
            self._row(question, marks_for_question(seats, place), len(seats))
            for place, question in enumerate(quiz)
        )
        download = button(icon("download"), "Marks by seat", data_ui=self.on_marks_table)
        foot = el("small", "Answers are marked when you reveal the answer.")
        if self.state.revealed:
            pressed = str(self.state.shows_answers).lower()
            foot = el(
                "div.df-row",
                button("Go through the answers", data_ui=self.on_answers, aria_pressed=pressed),
            )
        questions = scrolling("The questions", el("ol.dfl-marks", rows))
        return el(
            "div.dfl-two.dfl-with-seats",
            panel(unmarked_note(seats), questions, foot),
            self.register(lambda seat: len(seat.quiz.marks), len(quiz), download),
        )

    @cached_property
    def _set_for_all(self) -> set[str]:
        """Find the questions that every pupil shares: those that a dozen seeds leave the same."""
        quizzes = (self.work.quiz_for(seed).values() for seed in range(12))
        return set.intersection(*({question.text for question in quiz} for quiz in quizzes))

    def _row(self, question: Question, marks: list[Mark], pupils: int) -> Markup:
        words = f"{len(marks)} answered"
        right = 0
        if self.state.revealed:
            right = sum(mark.is_right for mark in marks)
            words += f", {right} right"
        shares = {"dfl-right": right, "dfl-answered": len(marks) - right, "": pupils - len(marks)}
        varies = question.text not in self._set_for_all
        answer = el("small", "Answer: ", el("b", question.words()), ". ")
        return el(
            "li",
            el("p", question.text, varies and el("small", " Other seats have other numbers.")),
            meter(shares, words),
            self.state.shows_answers and join(answer, mistake_note(marks, question)),
        )

    @command
    def on_answers(self, click: Click) -> None:
        self.state.show_answers(not self.state.shows_answers)

    @command
    def on_marks_table(self, click: Click) -> None:
        seats = [summary.quiz for summary in self.state.seats]
        table = marks_table(seats, len(self.work.quiz), self.work.statistic)
        self.lab.session.download("marks.csv", table)


class CurtainStep(TeacherStep):
    """Stands in for a step that would put the answer on the projector."""

    def draw(self) -> Markup:
        self.said = "This step shows the exact answer."
        return self.title_card(
            el("h2.dfl-ask", f"So what is {self.work.to_predict}?"),
            el("p", self.said),
            self.lab.reveal_button(look="primary", data_focus=True),
        )
