"""Starting a class or joining one, and the teacher's papers."""

import os

from dogfight_nb.classroom.class_codes import BATCHES, SEAT, TRIALS, Class, read_number
from dogfight_nb.classroom.paper import VERSIONS, paper, papers_of
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.kit.lesson import Lesson

from ..screen import Click
from .predict import scene
from .step import LabStep, code_display, panel

USUAL_TRIALS = 10


def start_panel(lesson: Lesson, game: str | None) -> Markup:
    noun = lesson.noun
    return panel(
        scene(game, with_cards="card" in lesson.by_hand),
        el("h2", "Teachers: start a class"),
        el("p", "You get a code to show. It gives every seat its own luck. No names are used."),
        el(
            "div.df-row.dfl-ends",
            text_field("trials", f"{noun.capitalize()}s each", USUAL_TRIALS, size=5),
            button(
                "Start a class", look="primary", data_ui="start", data_submit=True, data_focus=True
            ),
            data_form=True,
        ),
        el(
            "div.df-row.dfl-ends",
            text_field("code", "Or take up one that you began earlier", placeholder="Class code"),
            button("Take it up", data_ui="teach", data_submit=True),
            data_form=True,
        ),
        class_="dfl-centred",
    )


class ClassCommands(LabStep):
    @command
    def on_start(self, click: Click) -> None:
        trials = read_number(TRIALS, click.fields.get("trials", str(USUAL_TRIALS)))
        batch = int.from_bytes(os.urandom(2)) % BATCHES
        if self.work.group and self.work.group.batch == batch:
            batch = (batch + 1) % BATCHES
        group = Class(self.analysis, self.work.event, trials, batch)
        self.lab.move_on_to(self.work.in_class(group, None))

    @command
    def on_teach(self, click: Click) -> None:
        group = Class.read(click.fields.get("code", ""), self.analysis, self.work.event)
        self.lab.move_on_to(self.work.in_class(group, None))


class ClassStep(ClassCommands):
    title, picture, reveals = "Class", "people", False

    def draw(self) -> Markup:
        work, group = self.work, self.work.group
        if group and not work.seat:
            self.said = f"The class code is {group.code}."
            return el("div.dfl-two.dfl-wide-first", self._code(group), self._papers())
        if group:
            self.said = f"You are in class {group.code}, seat {work.seat}."
            return el("div.dfl-two", self._seat(group), self._join("Wrong code or seat?"))
        self.said = "Start a class, or join one."
        joining = el("div.dfl-stack", self._join("Pupils: join a class"), self._papers())
        return el("div.dfl-two", start_panel(self.lesson, self.analysis.game), joining)

    def _join(self, heading: str) -> Markup:
        code = self.work.group.code if self.work.group else ""
        return panel(
            el("h3", heading),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Class code", code, size=15),
                text_field("seat", "Seat", size=3, inputmode="numeric"),
                button("Join", look="primary", data_ui="join", data_submit=True),
                data_form=True,
            ),
        )

    def _seat(self, group: Class) -> Markup:
        return panel(
            el("p", "You are in class ", el("b", group.code)),
            el("p.dfl-big", f"Seat {self.work.seat}"),
            el("p", "On any computer, this code and seat give you the same results on screen."),
            class_="dfl-centred",
        )

    def _code(self, group: Class) -> Markup:
        lesson = self.lesson
        earlier = self.lab.earlier and self.lab.earlier.group
        where = "Open Lessons" if self.analysis.is_named else "Open this lab, choose Class,"
        return panel(
            el("h2", lesson.title),
            el("p.dfl-lead", f"{where} and enter this code with your seat number."),
            el("div.dfl-huge", code_display(group.code, "class")),
            el(
                "p",
                f"Then predict, play {group.trials} {lesson.noun}s, and hand in your result code.",
            ),
            el(
                "div.df-row.dfl-ends",
                text_field("trials", f"{lesson.noun.capitalize()}s each", group.trials, size=5),
                button("New code", data_ui="start", data_submit=True),
                earlier and button(f"Back to {earlier.code}", data_ui="earlier"),
                data_form=True,
            ),
            class_="dfl-centred",
        )

    def _papers(self) -> Markup:
        prints = (
            button(icon("print"), name.capitalize(), data_ui=f"print:{name}")
            for name in papers_of(self.analysis)
        )
        watch = bool(self.lab.can_demonstrate and self.lesson.show and self.work.pool) and join(
            el("h3", "On the projector"),
            button(icon("play"), "Watch one first", look="primary", data_ui="watch"),
        )
        about = el("p.df-muted", f"{len(VERSIONS)} versions of the worksheet, each with its key.")
        return panel(el("h3", "To print"), el("div.dfl-papers", prints), about, watch)

    @command
    def on_join(self, click: Click) -> None:
        group = Class.read(click.fields.get("code", ""), self.analysis, self.work.event)
        seat = read_number(SEAT, click.fields.get("seat", ""))
        self.lab.move_on_to(self.work.in_class(group, seat))

    @command
    def on_earlier(self, click: Click) -> None:
        if self.lab.earlier:
            self.lab.move_on_to(self.lab.earlier)

    @command
    def on_print(self, click: Click) -> None:
        trials = self.work.group.trials if self.work.group else USUAL_TRIALS
        self.lab.host.print_page(paper(click.value, self.work, trials))
