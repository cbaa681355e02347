"""The classroom's front door: a place for a code, and a ready lesson for each game."""

from contextlib import suppress
from itertools import starmap

from dogfight_nb.classroom import codes, game_codes
from dogfight_nb.classroom.class_codes import SEAT, Class, read_number
from dogfight_nb.classroom.lessons import ready_lesson
from dogfight_nb.classroom.pool import Pool, find_codes
from dogfight_nb.classroom.work import Work, class_taught, new_work
from dogfight_nb.classroom.work_file import read_work
from dogfight_nb.common.errors import BadFile, BadOption, DogfightError
from dogfight_nb.common.files import format_of
from dogfight_nb.common.sheets import read_sheet
from dogfight_nb.drawing.charts import on_paper
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.catalogue import experiment, experiments_of
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.framework.registry import game_names, rules_named
from dogfight_nb.probability.chance import read_seed

from ..game.match import HUMAN
from ..game.screen import GameScreen
from ..lab.step import STYLE, panel
from ..lab.title_picture import title_picture
from ..screen import Click, Screen
from .screen import LabScreen


def _lessons() -> dict[str, Lesson]:
    return {game: lesson for game in game_names() if (lesson := ready_lesson(game))}


def _lesson_work(game: str) -> Work:
    if not (lesson := ready_lesson(game)):
        raise BadOption("That game has no ready lesson. Choose another.")
    return new_work(lesson.experiment, event=lesson.event)


class LessonsScreen(Screen):
    styles = (STYLE,)
    keeps = ("lab.*",)
    _results = ""  # a sheet of them, while its class is fetched from Saved work

    def page(self) -> Markup:
        joining = panel(
            el("h3", "Have a code?"),
            el("p", "Enter what your teacher gave you. A class code needs your seat number too."),
            el(
                "div.df-row.dfl-ends",
                text_field("code", "Code", size=14, data_focus=True),
                text_field("seat", "Seat", size=2, inputmode="numeric"),
                button("Go", look="primary", data_ui=self.on_enter, data_submit=True),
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
        opener = button("Open", data_ui=self.on_other, aria_label="Open that question in the lab")
        return el("div.dfl-pick", choice, opener, data_form=True)

    def _tile(self, game: str, lesson: Lesson) -> Markup:
        title = rules_named(game).title
        return panel(
            title_picture(game, with_cards="card" in lesson.by_hand),
            el("small", title),
            el("h3", lesson.title),
            el(
                "div.df-row",
                button(
                    "Try it",
                    look="primary",
                    data_ui=self.on_try.given(game),
                    aria_label=f"Try it: {title}",
                ),
                button(
                    "Teach it", data_ui=self.on_teach.given(game), aria_label=f"Teach it: {title}"
                ),
            ),
        )

    def announcement(self) -> str:
        return "Enter a code, or choose a lesson."

    def snapshot(self) -> Markup:
        titles = (el("li", lesson.title) for lesson in _lessons().values())
        return el(
            "div",
            on_paper(title_picture(game_names()[0]), "Two planes, nose to nose"),
            el("ul", titles),
        )

    def _open(self, blank: Work) -> None:
        if not self.session.resume(blank.identity):
            self.session.open(LabScreen(blank))

    @command
    def on_try(self, click: Click) -> None:
        self._open(_lesson_work(click.value))

    @command
    def on_teach(self, click: Click) -> None:
        self.session.open(LabScreen(_lesson_work(click.value), "class"))

    @command
    def on_other(self, click: Click) -> None:
        if name := click.fields.get("experiment"):
            self._open(new_work(experiment(name)))

    @command
    def on_enter(self, click: Click) -> None:
        """Any code that a teacher hands out."""
        code = click.fields.get("code", "")
        if codes.kind_of(code) in "HP":
            game = game_codes.game_from(code)
            mine = game.to_act[0] if codes.kind_of(code) == "P" else 0
            self.session.open(GameScreen(game, ("rookie", HUMAN) if mine else (HUMAN, "rookie")))
        else:
            group, seat = Class.read(code), read_number(SEAT, click.fields.get("seat", ""))
            self._open(Work(group.analysis, group.event, read_seed(None)).in_class(group, seat))

    def restore(self, content: bytes) -> None:
        """Work from the lab, or a sheet of result codes."""
        if not format_of(content):
            self._pool(read_sheet(content).text)
            return
        results, self._results = self._results, ""
        self.session.open(lab := LabScreen(read_work(content)))
        if results and lab.work.pool:
            lab.pool_codes(results)

    def _pool(self, text: str) -> None:
        if not (entries := find_codes(text).entries):
            raise BadFile("That is not work from the lab, and holds no result codes.")
        for copy in self.session.saved_work.slots(self.keeps):
            with suppress(DogfightError):  # Not a class, or not one that can be opened here.
                pool = Pool(Class.read(class_taught(copy.identity) or ""))
                pool.add(entries)
                if pool.results:
                    self._results = text
                    self.session.resume(copy.id)
                    return
        raise BadOption(
            "Those are result codes, but their class is not in Saved work. Choose Teach it, "
            "take up the class by its code, and open the file under Pool."
        )
