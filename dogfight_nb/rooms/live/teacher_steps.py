"""The steps in which the projector shows the class's work as it arrives."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

from dogfight_nb.classroom.class_codes import TRIALS, read_number
from dogfight_nb.classroom.lessons import questions_for
from dogfight_nb.classroom.progress import Mark, Progress, marks_table, trials_table
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.question import Question
from dogfight_nb.ui.lab.class_charts import predictions_chart, results_chart
from dogfight_nb.ui.lab.class_step import OffersPapers
from dogfight_nb.ui.lab.step import LabStep, centred, panel, scrolling
from dogfight_nb.ui.lab.view import LabView
from dogfight_nb.ui.screen import Click

from ..invitation import RoomControls, guest_list, invitation, presence
from .state import ClassState


class TeachersLab(RoomControls, LabView):
    """What these steps ask of the teacher's screen."""

    state: ClassState

    def reveal_button(self, **attributes: Any) -> Markup:
        revealed = self.state.revealed
        words = "Hide the answer" if revealed else "Reveal the answer"
        return button(
            icon("eye"), words, data_ui=self.on_reveal.given(int(not revealed)), **attributes
        )

    @command
    def on_reveal(self, click: Click) -> None:
        self.state.reveal(click.value == "1")


def plot_panel(heading: str, *below: Any) -> Markup:
    return panel(el("h2.dfl-ask", heading), below, class_="dfl-plots")


class TeacherStep(LabStep):
    lab: TeachersLab
    needs_prediction = False

    @property
    def state(self) -> ClassState:
        return self.lab.state

    def register(self, done: Callable[[Progress], int], out_of: int, *below: Any) -> Markup:
        """Who has finished. It shows no pupil's answer."""
        seats = self.state.seats
        finished = sum(done(each) >= out_of for each in seats)
        self.said = f"{finished} of {len(seats)} done."
        chips = (
            el(
                "li",
                icon("tick")
                if done(each) >= out_of
                else presence(self.state.room.is_here(each.seat)),
                el("b", each.seat),
                class_=done(each) >= out_of and "dfl-done",
                style=f"--dfl-share:{min(100, 100 * done(each) // out_of)}%",
                title=f"Seat {each.seat}: {done(each)} of {out_of}",
                data_key=each.seat,
            )
            for each in seats
        )
        return panel(
            el("p.dfl-tally", el("b", finished), f" of {len(seats)} done", data_done=finished),
            scrolling("The seats", el("ul.dfl-seats", chips)),
            el("div.df-row", below),
        )


class LobbyStep(TeacherStep, OffersPapers):
    title, picture = "Class", "people"
    _shows_papers = False

    def draw(self) -> Markup:
        self.said = f"{counted(len(self.state.seats), 'pupil')} in the class."
        if self._shows_papers:
            done = button("Back to the link", look="primary", data_ui=self.on_prepare)
            trials = self.title_card(self._trials_field(), done)
            return el("div.dfl-two", trials, self.papers())
        room = self.state.room
        prepare = button(icon("sliders"), "Prepare", data_ui=self.on_prepare)
        return panel(
            scrolling("How to join", invitation(self.lab, room), class_="dfl-invitation"),
            el("div.dfl-arrivals", guest_list(self.lab, room), self.watch_button(), prepare),
        )

    def _trials_field(self) -> Markup:
        words, trials = f"{self.lesson.noun.capitalize()}s each", self.state.group.trials
        if self.state.has_begun:
            return join(el("h3", words), el("p.dfl-big", trials))
        note = el("p.df-muted", "This can be changed until you open a step.")
        box = text_field("trials", words, trials, size=5, data_change=self.on_trials)
        return join(el("div.dfl-ends", box, data_form=True), note)

    @command
    def on_prepare(self, click: Click) -> None:
        self._shows_papers = not self._shows_papers

    @command
    def on_trials(self, click: Click) -> None:
        self.state.set_trials(read_number(TRIALS, click.fields.get("trials", "")))


class PredictionsStep(TeacherStep):
    title, picture = "Predict", "hint"

    def draw(self) -> Markup:
        guesses = [each.prediction for each in self.state.seats if each.prediction is not None]
        chart = scrolling("The class", predictions_chart(self, guesses))
        return el(
            "div.dfl-two.dfl-with-seats",
            plot_panel(f"What is the chance that {self.lesson.event_words}?", chart),
            self.register(lambda each: each.prediction is not None, 1),
        )


class ResultsStep(TeacherStep):
    title, picture = "Play", "dice"

    def draw(self) -> Markup:
        chart = scrolling("The class", results_chart(self, self.state.pool))
        download = button(icon("download"), "Trials by seat", data_ui=self.on_trials_table)
        return el(
            "div.dfl-two.dfl-with-seats",
            plot_panel(f"How often did you find that {self.lesson.event_words}?", chart),
            self.register(lambda each: each.played, self.state.group.trials, download),
        )

    @command
    def on_trials_table(self, click: Click) -> None:
        self.lab.session.download("trials.csv", trials_table(self.state.seats, self.work))


class MarksStep(TeacherStep):
    title, picture = "Quiz", "tick"

    def draw(self) -> Markup:
        quiz, seats = self.work.quiz, self.state.seats
        if not quiz:
            return centred(el("h3", "This lesson has no questions."))
        rows = (
            self._row(question, [each.marks[n] for each in seats if n in each.marks], len(seats))
            for n, question in enumerate(quiz)
        )
        download = button(icon("download"), "Marks by seat", data_ui=self.on_marks_table)
        foot = el("small", "Answers are marked when you reveal the answer.")
        if self.state.revealed:
            pressed = str(self.state.shows_answers).lower()
            foot = el(
                "div.df-row",
                button("Go through the answers", data_ui=self.on_answers, aria_pressed=pressed),
            )
        return el(
            "div.dfl-two.dfl-with-seats",
            panel(scrolling("The questions", el("ol.dfl-marks", rows)), foot),
            self.register(lambda each: len(each.marks), len(quiz), download),
        )

    @cached_property
    def _set_for_all(self) -> set[str]:
        quizzes = (questions_for(self.lesson, seed) for seed in range(12))
        return set.intersection(*({each.text for each in quiz} for quiz in quizzes))

    def _row(self, question: Question, marks: list[Mark], pupils: int) -> Markup:
        right = sum(mark.right for mark in marks) if self.state.revealed else 0
        varies = question.text not in self._set_for_all
        words = f"{len(marks)} answered" + f", {right} right" * self.state.revealed
        shares = {"dfl-right": right, "dfl-answered": len(marks) - right, "": pupils - len(marks)}
        bar = (el("span", class_=look, style=f"flex:{share}") for look, share in shares.items())
        return el(
            "li",
            el("p", question.text, varies and el("small", " Other seats have other numbers.")),
            el("div.dfl-progress", el("span.dfl-meter", bar), el("b", words)),
            self.state.shows_answers and self._lesson_learnt(question, marks),
        )

    def _lesson_learnt(self, question: Question, marks: list[Mark]) -> Markup:
        wrong = (mark for mark in marks if not mark.right and mark.question == question.text)
        replies = Counter(question.check(mark.typed).why for mark in wrong)
        slips = [each for each in replies.most_common() if each[0] in question.wrong.values()]
        usual = slips and f" The usual mistake, made by {slips[0][1]}: “{slips[0][0]}”"
        return el("small", "Answer: ", el("b", question.words()), ".", usual)

    @command
    def on_answers(self, click: Click) -> None:
        self.state.shows_answers = self.state.revealed and not self.state.shows_answers

    @command
    def on_marks_table(self, click: Click) -> None:
        self.lab.session.download("marks.csv", marks_table(self.state.seats, len(self.work.quiz)))


class CurtainStep(TeacherStep):
    """Stands in for a step that would put the answer on the projector."""

    def draw(self) -> Markup:
        self.said = "This step shows the exact answer."
        return self.title_card(
            el("h2.dfl-ask", f"So what is the chance that {self.lesson.event_words}?"),
            el("p", self.said),
            self.lab.reveal_button(look="primary", data_focus=True),
        )
