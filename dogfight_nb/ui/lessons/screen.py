"""The classroom's front door: a place for a code, and a ready lesson for each game."""

from itertools import starmap

from dogfight_nb.classroom import codes, game_codes
from dogfight_nb.classroom.class_codes import SEAT, Class, read_number
from dogfight_nb.classroom.lessons import ready_lesson
from dogfight_nb.classroom.work import Work, new_work, read_work
from dogfight_nb.common.errors import BadOption
from dogfight_nb.drawing.charts import on_paper
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.kit.catalogue import experiment, experiments_of
from dogfight_nb.kit.lesson import Lesson
from dogfight_nb.kit.registry import game_names, rules_named
from dogfight_nb.probability.chance import read_seed
from dogfight_nb.ui.game.match import HUMAN
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.lab.predict import scene
from dogfight_nb.ui.lab.step import STYLE, panel
from dogfight_nb.ui.screen import Click, Screen

from .demonstration import LessonScreen


def _lessons() -> dict[str, Lesson]:
    return {game: lesson for game in game_names() if (lesson := ready_lesson(game))}


def _lesson_work(game: str) -> Work:
    if not (lesson := ready_lesson(game)):
        raise BadOption("That game has no ready lesson. Choose another.")
    return new_work(lesson.experiment, event=lesson.event)


def screen_for_code(code: str, seat: object, seed: int | None = None) -> Screen:
    """What any code that a teacher hands out opens."""
    if codes.kind_of(code) in "HP":
        game = game_codes.game_from(code, seed)
        mine = game.to_act[0] if codes.kind_of(code) == "P" else 0
        return GameScreen(game, ("rookie", HUMAN) if mine else (HUMAN, "rookie"))
    group = Class.read(code)
    work = Work(group.analysis, group.event, read_seed(seed))
    return LessonScreen(work.in_class(group, read_number(SEAT, seat)))


class LessonsScreen(Screen):
    styles = (STYLE,)

    def __init__(self) -> None:
        super().__init__()
        self.keeps = ("lab.*",)
        self._begun: dict[str, LessonScreen] = {}  # so that Back loses nothing

    def page(self) -> Markup:
        joining = panel(
            el("h3", "Have a code?"),
            el("p", "Enter what your teacher gave you. A class code needs your seat number too."),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Code", size=14, data_focus=True),
                text_field("seat", "Seat", size=2, inputmode="numeric"),
                button("Go", look="primary", data_ui="enter", data_submit=True),
                data_form=True,
            ),
            class_="dfl-joining",
        )
        return self.frame(
            el("div.df-header", self.back_button(), el("h2", "Lessons"), self._others()),
            el("div.dfl-lessons", joining, starmap(self._tile, _lessons().items())),
            label="Lessons",
        )

    def _others(self) -> Markup:
        groups = (
            el(
                "optgroup",
                (
                    el("option", each.question, value=name)
                    for name, each in experiments_of(game).items()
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
        opener = button("Open", data_ui="other", aria_label="Open that question in the lab")
        return el("div.dfl-pick", choice, opener, data_form=True)

    def _tile(self, game: str, lesson: Lesson) -> Markup:
        title = rules_named(game).title
        return panel(
            scene(game, with_cards="card" in lesson.by_hand),
            el("small", title),
            el("h3", lesson.title),
            el(
                "div.df-row",
                button(
                    "Try it", look="primary", data_ui=f"try:{game}", aria_label=f"Try it: {title}"
                ),
                button("Teach it", data_ui=f"teach:{game}", aria_label=f"Teach it: {title}"),
            ),
        )

    def announcement(self) -> str:
        return "Enter a code, or choose a lesson."

    def snapshot(self) -> Markup:
        titles = (el("li", lesson.title) for lesson in _lessons().values())
        return el(
            "div", on_paper(scene(game_names()[0]), "Two planes, nose to nose"), el("ul", titles)
        )

    def _open(self, name: str, fresh: LessonScreen) -> None:
        self.host.open(self._begun.setdefault(name, fresh))

    @command
    def on_try(self, click: Click) -> None:
        self._open(f"try {click.value}", LessonScreen(_lesson_work(click.value)))

    @command
    def on_teach(self, click: Click) -> None:
        work = _lesson_work(click.value)
        self._open(f"teach {click.value}", LessonScreen(work, "class"))

    @command
    def on_other(self, click: Click) -> None:
        if name := click.fields.get("experiment"):
            self._open(name, LessonScreen(new_work(experiment(name))))

    @command
    def on_enter(self, click: Click) -> None:
        screen = screen_for_code(click.fields.get("code", ""), click.fields.get("seat", ""))
        if isinstance(screen, LessonScreen):
            self._open(_name(screen.work), screen)
        else:
            self.host.open(screen)

    def restore(self, content: bytes) -> None:
        work = read_work(content)
        self._begun[_name(work)] = LessonScreen(work)
        self.host.open(self._begun[_name(work)])


def _name(work: Work) -> str:
    if work.group and work.seat:
        return f"{work.group.code} {work.seat}"
    return f"{'teach' if work.group else 'try'} {work.analysis.game}"
