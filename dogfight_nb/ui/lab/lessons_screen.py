"""The classroom's front door: a place for a code, and a ready lesson for each game."""

from functools import cache

from dogfight_nb.classroom import codes, handouts
from dogfight_nb.classroom.classroom import SEAT, Class, read_number
from dogfight_nb.classroom.lessons import ready_plan
from dogfight_nb.classroom.work import Work, new_work, read_work
from dogfight_nb.drawing.charts import on_paper
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.kit.catalogue import experiment, experiments_of
from dogfight_nb.kit.registry import game_names, rules_named
from dogfight_nb.probability.chance import read_seed

from ..game.match import HUMAN
from ..game.screen import GameScreen
from ..screen import Click, Screen
from .lab_screen import LabScreen
from .predict import scene
from .step import STYLE, panel


@cache
def kinds_of_work() -> tuple[str, ...]:
    return tuple(f"lab.{name}" for game in game_names() for name in experiments_of(game))


def screen_for_code(code: str, seat: object, seed: int | None = None) -> Screen:
    """What any code that a teacher hands out opens."""
    if codes.kind_of(code) in "HP":
        game = handouts.game_from(code, seed)
        mine = game.to_act[0] if codes.kind_of(code) == "P" else 0
        return GameScreen(game, ("rookie", HUMAN) if mine else (HUMAN, "rookie"))
    group = Class.read(code)
    work = Work(group.subject, group.target, read_seed(seed))
    return LabScreen(work.in_class(group, read_number(SEAT, seat)))


class LessonsScreen(Screen):
    styles = (STYLE,)

    def __init__(self) -> None:
        super().__init__()
        self.keeps = kinds_of_work()
        self._begun: dict[str, LabScreen] = {}  # so that Back loses nothing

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
            el("div.dfl-lessons", joining, map(self._tile, game_names())),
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

    def _tile(self, game: str) -> Markup:
        plan, title = ready_plan(game), rules_named(game).title
        return panel(
            scene(game, with_cards="card" in plan.by_hand),
            el("small", title),
            el("h3", plan.title),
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
        titles = (el("li", ready_plan(game).title) for game in game_names())
        return el(
            "div", on_paper(scene(game_names()[0]), "Two planes, nose to nose"), el("ul", titles)
        )

    def _open(self, name: str, fresh: LabScreen) -> None:
        self.host.open(self._begun.setdefault(name, fresh))

    @command
    def on_try(self, click: Click) -> None:
        self._open(f"try {click.value}", LabScreen(new_work(ready_plan(click.value).experiment)))

    @command
    def on_teach(self, click: Click) -> None:
        work = new_work(ready_plan(click.value).experiment)
        self._open(f"teach {click.value}", LabScreen(work, "class"))

    @command
    def on_other(self, click: Click) -> None:
        if name := click.fields.get("experiment"):
            self._open(name, LabScreen(new_work(experiment(name))))

    @command
    def on_enter(self, click: Click) -> None:
        screen = screen_for_code(click.fields.get("code", ""), click.fields.get("seat", ""))
        if isinstance(screen, LabScreen):
            self._open(_name(screen.work), screen)
        else:
            self.host.open(screen)
            screen.on_hello(click)

    def restore(self, content: bytes) -> None:
        work = read_work(content)
        self._begun[_name(work)] = LabScreen(work)
        self.host.open(self._begun[_name(work)])


def _name(work: Work) -> str:
    if work.group and work.seat:
        return f"{work.group.code} {work.seat}"
    return f"{'teach' if work.group else 'try'} {work.subject.game}"
