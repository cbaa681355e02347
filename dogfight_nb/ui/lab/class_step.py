"""Starting a class or joining one, and the teacher's papers."""

from dataclasses import replace
from typing import Protocol

from dogfight_nb.classroom.class_codes import SEAT, TRIALS, Class, read_number, short_name
from dogfight_nb.classroom.paper import paper, papers_of
from dogfight_nb.classroom.statistic import Statistic, read_statistic
from dogfight_nb.classroom.work import Work, class_taught
from dogfight_nb.common.errors import IllegalMove, counted
from dogfight_nb.common.options import Switch
from dogfight_nb.drawing.commands import Command, command
from dogfight_nb.drawing.controls import button, field, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from ..screen import Click, Screen
from ..share import ShareScreen
from .demonstration import Demonstration
from .step import Lab, LabStep, centred, code_display, panel, statistic_picker

_ONE_POSITION = "This question belongs to one position in a game, so no code can hold it."


class ClassLab(Lab, Protocol):
    """A lab that can join a class or teach one."""

    def enter(self, group: Class, seat: int | None, is_same_pupil: bool = False) -> None: ...


def plan_fields(work: Work, on_change: Command) -> Markup:
    """Draw the controls for how many trials each pupil makes, and what the class predicts."""
    words = f"{work.lesson.noun.capitalize()}s each"
    return el(
        "div.df-row.dfl-ends.dfl-plan",
        text_field("trials", words, work.trials_each, size=4, data_change=on_change),
        statistic_picker("They predict", work, on_change),
    )


def read_plan(click: Click, work: Work) -> tuple[int, Statistic]:
    """Read what `plan_fields` sent."""
    trials = read_number(TRIALS, click.fields.get("trials", work.trials_each))
    return trials, read_statistic(work.analysis, click.fields.get("statistic", work.statistic))


class OffersPapers(LabStep):
    """A step with buttons for the teacher's papers, and for a game to watch."""

    def papers(self) -> Markup:
        """Draw a button for each page that can be printed."""
        prints = (
            button(icon("print"), name.capitalize(), data_ui=self.on_print.given(name))
            for name in papers_of(self.analysis)
        )
        return panel(el("h3", "To print"), el("div.dfl-papers", prints))

    def watch_button(self) -> Markup | None:
        """Draw the button that puts the lesson's game on the projector, if it has one."""
        can_watch = self.analysis.game and self.lesson.show
        return button(icon("play"), "Watch one first", data_ui=self.on_watch) if can_watch else None

    @command
    def on_print(self, click: Click) -> None:
        self.lab.session.print_page(paper(click.value, self.work))

    @command
    def on_watch(self, click: Click) -> None:
        if self.analysis.game:
            self.lab.session.open(Demonstration(self.analysis.game, self.lesson))


class StartsClasses(LabStep):
    """A step from which a teacher can start a class, or go back to one."""

    lab: ClassLab

    def start_panel(self) -> Markup:
        """Draw the two ways to start a class."""
        if self.analysis.is_of_one_position:
            return self.title_card(
                el("p", _ONE_POSITION), self.offer_nearest("class", "Teach this instead")
            )
        go_live = button(
            icon("people"),
            "Go live",
            look="primary",
            data_ui=Screen.on_invite,
            data_invite=True,
            data_focus=True,
        )
        return centred(
            el("h2", "Teachers: start a class"),
            el(
                "div.dfl-ways",
                plan_fields(self.work, self.on_plan),
                el(
                    "div.dfl-live",
                    go_live,
                    el("p", "Pupils open your link, and their results arrive by themselves."),
                ),
                el(
                    "div.dfl-live",
                    button("Start a class", data_ui=self.on_start),
                    el("p", "Pupils enter a class code, and hand in codes of their own."),
                ),
                data_form=True,
            ),
            el("div.df-row.dfl-middle", self._back_to_room(), self._back_to_class()),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Or resume one that you began", placeholder="Class code"),
                button("Resume", data_ui=self.on_teach, data_submit=True),
                data_form=self.form_key("resume"),
            ),
        )

    def _back_to_class(self) -> Markup | None:
        """Offer the latest class by code on this question."""
        slots = self.lab.session.saved_work.slots(list(self.work.kinds_to_resume))
        code = next(filter(None, (class_taught(slot.identity) for slot in slots)), None)
        if not code:
            return None
        return button(f"Back to {short_name(code)}", data_ui=self.on_teach.given(code))

    def _back_to_room(self) -> Markup | None:
        kinds = [f"{kind}.room" for kind in self.work.kinds_to_resume]
        rooms = self.lab.session.saved_work.slots(kinds)
        if not rooms:
            return None
        words = f"Back to your live class. {rooms[0].detail}"
        return button(words, data_ui=Screen.on_resume.given(rooms[0].id))

    @command
    def on_plan(self, click: Click) -> None:
        """Note the choices for the next class, which the papers follow too."""
        work = self.work
        trials, statistic = read_plan(click, work)
        planned = replace(work.afresh(work.seed), own_trials=trials, own_statistic=statistic)
        if work.group or (work.prediction is not None and planned.to_predict != work.to_predict):
            planned.unlocked = True
            self.lab.take_up(planned)  # The class or the prediction so far stays in Saved work.
        else:
            work.own_trials, work.own_statistic = trials, statistic

    @command
    def on_start(self, click: Click) -> None:
        if self.analysis.is_of_one_position:
            raise IllegalMove(_ONE_POSITION)
        trials, statistic = read_plan(click, self.work)
        self.lab.enter(replace(self.work.new_class(), trials=trials, statistic=statistic), None)

    def class_typed(self, click: Click) -> Class:
        """Return the class whose code is on the button, or else in the form."""
        code = click.value or click.fields.get("code", "")
        return Class.read(code, self.analysis, self.work.event)

    @command
    def on_teach(self, click: Click) -> None:
        self.lab.enter(self.class_typed(click), None)


class ClassStep(StartsClasses, OffersPapers):
    """Shows a teacher the class code and a pupil their seat, or the ways to get either."""

    title = "Class"
    picture = "people"
    needs_prediction = False
    _is_starting_another = False

    def draw(self) -> Markup:
        work, group = self.work, self.work.group
        if group and work.seat:
            self.said = f"You are in class {group.name}, seat {work.seat}."
            return el("div.dfl-two", self._seat(group), self._join("Wrong code or seat?"))
        if group and self._is_starting_another:
            self.said = "Start another class."
            return self.start_panel()
        if group:
            self.said = f"The class code is {group.name}."
            return el("div.dfl-two.dfl-wide-first", self._code(group), self.papers())
        self.said = "Start a class, or join one."
        joining = el("div.dfl-stack", self._join("Pupils: join a class"), self.papers())
        return el("div.dfl-two", self.start_panel(), joining)

    def _join(self, heading: str) -> Markup:
        work = self.work
        mine = work.seat and work.real
        words = f"The {counted(len(work.real), 'real result')} here are mine. Move them with me."
        return panel(
            el("h3", heading),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Class code", work.group.code if work.group else "", size=15),
                text_field("seat", "Seat", size=3, inputmode="numeric"),
                button("Join", look="primary", data_ui=self.on_join, data_submit=True),
                bool(mine) and field("mine", Switch(words), False),
                data_form=self.form_key("join"),
            ),
        )

    def _seat(self, group: Class) -> Markup:
        return centred(
            el("p", "You are in class ", el("b", group.name)),
            el("p.dfl-big", f"Seat {self.work.seat}"),
            el("p", "On any computer, this code and seat give you the same results on screen."),
        )

    def _code(self, group: Class) -> Markup:
        lesson = self.lesson
        verb = "Enter" if group.name == group.code else "Paste"
        trials = counted(group.trials, lesson.noun)
        share = self.work.analysis.is_data and button("Share a link", data_ui=self.on_share)
        another = button("Another class…", data_ui=self.on_another)
        return centred(
            el("h2", lesson.title),
            el("p.dfl-lead", f"{verb} this code and your seat number {self.work.where_codes_go}."),
            el("div.dfl-huge", code_display(group.code, "class")),
            el("p", f"Then predict, play {trials}, and hand in your result code."),
            el("div.df-row", self.watch_button(), share, another),
        )

    @command
    def on_share(self, click: Click) -> None:
        if group := self.work.group:
            self.lab.session.open(ShareScreen(self.lesson.title, group.code))

    @command
    def on_another(self, click: Click) -> None:
        self._is_starting_another = True

    @command
    def on_join(self, click: Click) -> None:
        group = self.class_typed(click)
        seat = read_number(SEAT, click.fields.get("seat", ""))
        self.lab.enter(group, seat, is_same_pupil=click.fields.get("mine") == "True")
