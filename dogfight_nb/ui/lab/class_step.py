"""Starting a class or joining one, and the teacher's papers."""

from typing import Protocol

from dogfight_nb.classroom.class_codes import SEAT, TRIALS, USUAL_TRIALS, Class, read_number
from dogfight_nb.classroom.paper import paper, papers_of
from dogfight_nb.classroom.work import class_taught
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from ..screen import Click, Screen
from .demonstration import Demonstration
from .step import Lab, LabStep, centred, code_display, panel

_ONE_POSITION = "This question belongs to one position in a game, so no code can hold it."


class ClassLab(Lab, Protocol):
    def enter(self, group: Class, seat: int | None) -> None: ...


class OffersPapers(LabStep):
    def papers(self) -> Markup:
        prints = (
            button(icon("print"), name.capitalize(), data_ui=self.on_print.given(name))
            for name in papers_of(self.analysis)
        )
        return panel(el("h3", "To print"), el("div.dfl-papers", prints))

    def watch_button(self) -> Markup | None:
        can_watch = self.analysis.game and self.lesson.show
        return button(icon("play"), "Watch one first", data_ui=self.on_watch) if can_watch else None

    @command
    def on_print(self, click: Click) -> None:
        trials = self.work.group.trials if self.work.group else USUAL_TRIALS
        self.lab.session.print_page(paper(click.value, self.work, trials))

    @command
    def on_watch(self, click: Click) -> None:
        if self.analysis.game:
            self.lab.session.open(Demonstration(self.analysis.game, self.lesson))


class StartsClasses(LabStep):
    lab: ClassLab

    def start_panel(self) -> Markup:
        lesson, group = self.lesson, self.work.group
        if self.analysis.is_of_one_position:
            return self.title_card(
                el("p", _ONE_POSITION), self.offer_nearest("class", "Teach this instead")
            )
        trials = group.trials if group else USUAL_TRIALS
        return self.title_card(
            el("h2", "Teachers: start a class"),
            el(
                "div.dfl-live",
                button(
                    icon("people"),
                    "Go live",
                    look="primary",
                    data_ui=Screen.on_invite,
                    data_invite=True,
                    data_focus=True,
                ),
                el("p", "Pupils open your link, and their results arrive by themselves."),
            ),
            self._way_back_to_room(),
            el("p", "Or show a class code, and have them hand in short result codes."),
            el(
                "div.df-row.dfl-ends",
                text_field("trials", f"{lesson.noun.capitalize()}s each", trials, size=5),
                button("Start a class", data_ui=self.on_start),
                self._way_back(),
                data_form=True,
            ),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Or take up one that you began", placeholder="Class code"),
                button("Take it up", data_ui=self.on_teach, data_submit=True),
                data_form=True,
            ),
        )

    def _way_back(self) -> Markup | None:
        """To the latest class on this question."""
        identities = (copy.identity for copy in self.lab.session.saved_work.slots([self.work.kind]))
        code = next(filter(None, map(class_taught, identities)), None)
        return button(f"Back to {code}", data_ui=self.on_teach.given(code)) if code else None

    def _way_back_to_room(self) -> Markup | None:
        rooms = self.lab.session.saved_work.slots([f"{self.work.kind}.room"])
        words = rooms and f"Back to your live class. {rooms[0].detail}"
        return button(words, data_ui=Screen.on_resume.given(rooms[0].id)) if rooms else None

    @command
    def on_start(self, click: Click) -> None:
        if self.analysis.is_of_one_position:
            raise IllegalMove(_ONE_POSITION)
        trials = read_number(TRIALS, click.fields.get("trials", str(USUAL_TRIALS)))
        self.lab.enter(Class.new(self.analysis, self.work.event, trials, self.work.group), None)

    def class_typed(self, click: Click) -> Class:
        return Class.read(
            click.value or click.fields.get("code", ""), self.analysis, self.work.event
        )

    @command
    def on_teach(self, click: Click) -> None:
        self.lab.enter(self.class_typed(click), None)


class ClassStep(StartsClasses, OffersPapers):
    title, picture, needs_prediction = "Class", "people", False
    _starting = False  # another class, while this one goes on

    def draw(self) -> Markup:
        work, group = self.work, self.work.group
        if group and work.seat:
            self.said = f"You are in class {group.code}, seat {work.seat}."
            return el("div.dfl-two", self._seat(group), self._join("Wrong code or seat?"))
        if group and self._starting:
            self.said = "Start another class."
            return self.start_panel()
        if group:
            self.said = f"The class code is {group.code}."
            return el("div.dfl-two.dfl-wide-first", self._code(group), self.papers())
        self.said = "Start a class, or join one."
        joining = el("div.dfl-stack", self._join("Pupils: join a class"), self.papers())
        return el("div.dfl-two", self.start_panel(), joining)

    def _join(self, heading: str) -> Markup:
        code = self.work.group.code if self.work.group else ""
        return panel(
            el("h3", heading),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Class code", code, size=15),
                text_field("seat", "Seat", size=3, inputmode="numeric"),
                button("Join", look="primary", data_ui=self.on_join, data_submit=True),
                data_form=True,
            ),
        )

    def _seat(self, group: Class) -> Markup:
        return centred(
            el("p", "You are in class ", el("b", group.code)),
            el("p.dfl-big", f"Seat {self.work.seat}"),
            el("p", "On any computer, this code and seat give you the same results on screen."),
        )

    def _code(self, group: Class) -> Markup:
        lesson = self.lesson
        return centred(
            el("h2", lesson.title),
            el("p.dfl-lead", f"Enter this code and your seat number {self.work.where_codes_go}."),
            el("div.dfl-huge", code_display(group.code, "class")),
            el(
                "p",
                f"Then predict, play {group.trials} {lesson.noun}s, and hand in your result code.",
            ),
            el(
                "div.df-row", self.watch_button(), button("Another class…", data_ui=self.on_another)
            ),
        )

    @command
    def on_another(self, click: Click) -> None:
        self._starting = True

    @command
    def on_join(self, click: Click) -> None:
        self.lab.enter(self.class_typed(click), read_number(SEAT, click.fields.get("seat", "")))
