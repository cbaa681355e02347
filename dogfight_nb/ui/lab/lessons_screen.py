"""The classroom's front door: a box for any code, the ready-made lessons, and the games'."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial

from dogfight_nb.builder import file as question_file
from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.builder.model import Model
from dogfight_nb.builder.ready_made import READY_MADE
from dogfight_nb.classroom import codes
from dogfight_nb.classroom.any_code import RoomCode, read_code
from dogfight_nb.classroom.class_codes import SEAT, Class, read_number
from dogfight_nb.classroom.collecting import text_of_files
from dogfight_nb.classroom.hand_ins import EXPERIMENT_BITS, NOTEBOOK, HandIn, find_hand_ins
from dogfight_nb.classroom.lessons import ready_lesson
from dogfight_nb.classroom.named import experiment, public_names
from dogfight_nb.classroom.pool import Pool, find_codes, refuse_if_too_long
from dogfight_nb.classroom.work import Work, class_taught, new_work
from dogfight_nb.classroom.work_file import read_work
from dogfight_nb.common.errors import BadFile, BadOption, DogfightError
from dogfight_nb.common.files import format_of
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.catalogue import experiments_of
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.framework.registry import game_names, rules_named
from dogfight_nb.probability.seeds import read_seed

from ..game.match import HUMAN
from ..game.screen import GameScreen
from ..screen import Click, Screen, ScreenSession
from ..share import ShareScreen
from .screen import LabScreen
from .step import bench, centred, first_apparatus, panel
from .title_picture import title_picture
from .view import LabView


def _lessons_of_games() -> dict[str, Lesson]:
    return {game: lesson for game in game_names() if (lesson := ready_lesson(game))}


def lesson_work(name: str) -> Work:
    """Begin the lesson of a game such as "aces", or on an experiment such as "two dice"."""
    if name not in game_names():
        return new_work(experiment(name))
    if not (lesson := ready_lesson(name)):
        raise BadOption("That game has no ready lesson. Choose another.")
    return new_work(lesson.experiment, event=lesson.event)


def open_code(session: ScreenSession, code: str, seat: str = "") -> None:
    """Open whatever a code stands for, on top of the Lessons screen.

    A class code asks for the seat, if that is not given. A room's code is refused with advice,
    since only its server can open it: `read_code` tells those apart.
    """
    if isinstance(session.top, LessonsScreen):
        session.top.enter_code(code, seat)
        return
    session.open(lessons := LessonsScreen())
    try:
        lessons.enter_code(code, seat)
    except DogfightError:
        session.close_top()
        raise


@cache
def _ready_made_picture(name: str) -> Markup:
    return first_apparatus(experiment(name))


class LessonsScreen(Screen):
    """Lists the lessons, and opens any code or file that belongs to one."""

    styles = LabView.styles
    keeps = ("lab.*",)
    _collected = ""  # pupils' codes, while their class is fetched from the browser

    def page(self) -> Markup:
        joining = panel(
            el("div", el("h3", "Have a code?"), el("p", "Enter what your teacher gave you.")),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Code", size=14, data_focus=True),
                text_field("seat", "Seat", size=2, inputmode="numeric"),
                button("Go", look="primary", data_ui=self.on_enter, data_submit=True),
                data_form="lesson code",
            ),
            class_="dfl-joining",
        )
        ready_made = (
            self._tile(name, name.capitalize(), _ready_made_picture(name), model.notes.title)
            for name, model in READY_MADE.items()
        )
        of_games = (
            self._tile(
                game,
                rules_named(game).title,
                title_picture(game, with_cards="card" in lesson.by_hand),
                lesson.title,
            )
            for game, lesson in _lessons_of_games().items()
        )
        return self.frame(
            el("div.df-header", self.back_button(), el("h2", "Lessons")),
            el(
                "div.dfl-front",
                joining,
                el("div.dfl-lessons.dfl-ready-made", ready_made),
                panel(el("h3", "From the games"), self._others(), class_="dfl-divider"),
                el("div.dfl-lessons", of_games),
            ),
            label="Lessons",
        )

    def _others(self) -> Markup:
        groups = (
            el(
                "optgroup",
                (
                    el("option", experiment.question, value=name)
                    for name, experiment in experiments_of(game).items()
                ),
                label=rules_named(game).title,
            )
            for game in game_names()
            if experiments_of(game)
        )
        choice = el(
            "select",
            el("option", "Any other question…", value=""),
            groups,
            name="experiment",
            aria_label="Any other question",
        )
        opener = button("Open", data_ui=self.on_other, aria_label="Open that question in the lab")
        return el("div.dfl-pick", choice, opener, data_form=True)

    def _tile(self, name: str, caption: str, picture: Markup, title: str) -> Markup:
        try_it = button(
            "Try it",
            look="primary",
            data_ui=self.on_try.given(name),
            aria_label=f"Try it: {caption}",
        )
        teach_it = button(
            "Teach it", data_ui=self.on_teach.given(name), aria_label=f"Teach it: {caption}"
        )
        share = button(
            icon("link"),
            look="dfl-share",
            data_ui=self.on_share.given(name),
            aria_label=f"Share: {caption}",
        )
        return panel(
            picture,
            name not in READY_MADE and el("small", caption),
            el("h3", title),
            el("div.df-row", try_it, teach_it, share),
        )

    def announcement(self) -> str:
        return "Enter a code, or choose a lesson."

    def snapshot(self) -> Markup:
        titles = [model.notes.title for model in READY_MADE.values()]
        titles += [lesson.title for lesson in _lessons_of_games().values()]
        return el("div", el("b", "Lessons"), el("ul", (el("li", title) for title in titles)))

    def open_work(self, blank: Work) -> None:
        """Open a lab on this work, or on what the browser has kept of it."""
        if not self.session.resume(blank.identity):
            self.session.open(LabScreen(blank))

    @command
    def on_try(self, click: Click) -> None:
        self.open_work(lesson_work(click.value))

    @command
    def on_teach(self, click: Click) -> None:
        self.session.open(LabScreen(lesson_work(click.value), "class"))

    @command
    def on_share(self, click: Click) -> None:
        title = lesson_work(click.value).lesson.title
        self.session.open(ShareScreen(title, f"lesson/{click.value.replace(' ', '-')}"))

    @command
    def on_other(self, click: Click) -> None:
        if name := click.fields.get("experiment"):
            self.open_work(new_work(experiment(name)))

    @command
    def on_enter(self, click: Click) -> None:
        self.enter_code(click.fields.get("code", ""), click.fields.get("seat", ""))

    def enter_code(self, code: str, seat: str = "") -> None:
        """Open a class, a question or a game, or take in a pupil's result or hand-in."""
        match read_code(code):
            case Class() as group if seat.strip():
                self._join(group, read_number(SEAT, seat))
            case Class() as group:
                self.session.open(SeatScreen(group, partial(self._join, group)))
            case Model() as model:
                self.open_work(new_work(built_experiment(model)))
            case Game() as game:
                is_second = codes.kind_of(code) == "P" and game.to_act[0] == 1
                players = ("rookie", HUMAN) if is_second else (HUMAN, "rookie")
                self.session.open(GameScreen(game, players))
            case RoomCode():
                raise codes.for_a_room(code)
            case HandIn() as hand_in:
                self._collect(hand_in.code)
            case result:
                self._collect(result.code)

    def _join(self, group: Class, seat: int) -> None:
        self.open_work(_work_of(group).in_class(group, seat))

    def restore(self, content: bytes) -> None:
        """Open work from the lab, a built question, or a file of pupils' codes."""
        kind = format_of(content)
        if kind == question_file.FORMAT:
            self.open_work(new_work(built_experiment(question_file.read_model(content))))
        elif kind:
            collected, self._collected = self._collected, ""
            self.session.open(lab := LabScreen(read_work(content)))
            if collected:
                lab.take_in(collected)
        else:
            self._collect(text_of_files([content])[0])

    def _classes_taught(self) -> Iterator[tuple[str, Class]]:
        """Yield each class that this browser has taught, newest first, with its identity."""
        for slot in self.session.saved_work.slots(self.keeps):
            if code := class_taught(slot.identity):
                with suppress(DogfightError):  # It may need a teacher's own notebook.
                    yield slot.identity, Class.read(code)

    def _collect(self, text: str) -> None:
        """Find the class or the lesson that pupils' codes are from, and add them to it."""
        refuse_if_too_long(text)
        found = find_hand_ins(text)
        results = find_codes(found.rest).entries
        if not (results or found.hand_ins):
            raise BadFile("That is not work from the lab, and holds no result code or hand-in.")
        for identity, group in self._classes_taught():
            pool = Pool(group)
            pool.add(results)
            if pool.results or (not results and _is_from(found.hand_ins, _work_of(group), group)):
                self._collected = text
                self.session.resume(identity)
                return
        if not found.hand_ins:
            raise BadOption(
                "Those are result codes, but their class is not in Saved work. Choose Teach it, "
                "resume the class by its code, and add them under Pool."
            )
        work = _lesson_answered(found.hand_ins[0])
        self._collected = text
        if not self.session.resume(work.identity):
            self._collected = ""
            self.session.open(lab := LabScreen(work, "marks"))
            lab.take_in(text)


def _work_of(group: Class) -> Work:
    return Work(group.analysis, group.event, read_seed(None))


def _is_from(hand_ins: list[HandIn], work: Work, group: Class) -> bool:
    """Whether some hand-in is from a seat in this very class."""
    return any(one.source == work.source and one.seed == group.seed(one.seat) for one in hand_ins)


def _lesson_answered(hand_in: HandIn) -> Work:
    """Return the ready lesson that a hand-in answers, or say where else it can be marked."""
    if hand_in.source == NOTEBOOK:
        raise BadOption(
            "That is a hand-in from a notebook. Run your copy of that notebook, "
            "and press “Teachers: mark a class” at its end."
        )
    for name in public_names():
        if codes.tag(EXPERIMENT_BITS, name) == hand_in.source.experiment:
            work = new_work(experiment(name))
            if work.source == hand_in.source:
                return work
    raise BadOption("That is a pupil's hand-in. Open the lesson that you set, and go to Marks.")


class SeatScreen(Screen):
    """Asks for the seat number, where a class code came without one, as it does in a link."""

    styles = LabView.styles

    def __init__(self, group: Class, join: Callable[[int], object]) -> None:
        super().__init__()
        self._group = group
        self._join = join

    def page(self) -> Markup:
        card = centred(
            el("h2.dfl-ask", self._group.analysis.question),
            el("p.dfl-lead", "Which seat number did your teacher give you?"),
            el(
                "div.df-row.dfl-ends",
                text_field("seat", "Seat", size=5, inputmode="numeric", data_focus=True),
                button("Join", look="primary", data_ui=self.on_join, data_submit=True),
                data_form=True,
            ),
        )
        heading = f"Class {self._group.name}"
        return self.frame(bench(heading, self.back_button(), card), label=heading)

    def announcement(self) -> str:
        return "Give your seat number."

    def snapshot(self) -> Markup:
        return el("p", self._group.analysis.question)

    @command
    def on_join(self, click: Click) -> None:
        seat = read_number(SEAT, click.fields.get("seat", ""))
        self.session.close_top()
        self._join(seat)
