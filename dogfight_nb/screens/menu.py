"""The front door: every game, with a picture and a line."""

from functools import cache

from ..bots import bot
from ..drawing.controls import button
from ..drawing.icons import icon
from ..drawing.markup import Markup, el, join
from ..engine.game import Game
from ..games import NAMES, load_bytes, new_game, rules_named
from .game_screen import GameScreen
from .lab.lessons_screen import LessonsScreen
from .lesson_screen import LessonScreen, lessons_of
from .match import HUMAN
from .screen import Click, Screen

_MOVES_SHOWN = 24


@cache
def _picture(name: str) -> Markup:
    """A game caught in the middle."""
    game, player = new_game(name, seed=3), bot("rookie", seed=3)
    for _ in range(_MOVES_SHOWN):
        if game.to_act:
            game.play(game.to_act[0], player(game.seat(game.to_act[0])))
    picture: Markup = game._rules.part("board").BOARD.snapshot(game, 0)
    return picture


class MenuScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self._begun: dict[str, GameScreen] = {}
        self._lessons = LessonsScreen()
        self.keeps = (*NAMES, *self._lessons.keeps)

    def page(self) -> Markup:
        lessons = button(icon("lab"), "Lessons and class codes", data_ui="lessons")
        return self.frame(
            el("div.df-header", el("h2", "Choose a dogfight"), lessons),
            el("div.df-menu", map(self._tile, NAMES)),
            label="The games",
        )

    def _tile(self, name: str) -> Markup:
        rules = rules_named(name)
        verb = "Resume" if self._in_progress(name) else "Play"
        return el(
            "div.df-tile",
            el("div.df-tile-picture", _picture(name), data_ui=f"play:{name}"),
            el("h3", rules.title),
            el("p", rules.part("rulebook").RULEBOOK.tagline),
            el(
                "div.df-row",
                button(
                    icon("play"),
                    verb,
                    look="primary",
                    data_ui=f"play:{name}",
                    aria_label=f"{verb} {rules.title}",
                ),
                button("Learn", data_ui=f"learn:{name}", aria_label=f"Learn {rules.title}"),
            ),
        )

    def snapshot(self) -> Markup:
        return join(_picture(name) for name in NAMES[:1])

    def _in_progress(self, name: str) -> Game | None:
        game = self._begun[name].game if name in self._begun else None
        return game if game and not game.outcome else None

    def ui_play(self, click: Click) -> None:
        if not self._in_progress(click.value):
            self._begun[click.value] = GameScreen(new_game(click.value), (HUMAN, "rookie"))
        self.host.open(self._begun[click.value])
        self.host.top.ui_hello(click)

    def ui_lessons(self, click: Click) -> None:
        self.host.open(self._lessons)

    def ui_restore(self, click: Click) -> None:
        if click.value in self._lessons.keeps:
            self.ui_lessons(click)
            self._lessons.ui_restore(click)
            return
        screen = GameScreen(load_bytes(click.content), (HUMAN, "rookie"))
        self._begun[screen.game.name] = screen
        self.host.open(screen)
        screen.ui_restore(click)

    def ui_learn(self, click: Click) -> None:
        self.host.open(LessonScreen(lessons_of(click.value)[0], in_series=True))
