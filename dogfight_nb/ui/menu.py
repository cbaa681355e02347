"""The front door: every game, with a picture and a line."""

from functools import cache

from dogfight_nb.drawing import dice
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, image, join, moved, text
from dogfight_nb.drawing.palette import BLUE
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.board import Scene
from dogfight_nb.kit.bots import bot
from dogfight_nb.kit.catalogue import experiment
from dogfight_nb.kit.registry import (
    game_names,
    load_bytes,
    new_game,
    rules_named,
    spec_named,
    spec_of,
)

from .challenge import ChallengeScreen
from .game.match import HUMAN
from .game.screen import GameScreen
from .lessons.screen import LessonsScreen
from .screen import Click, Screen

_MOVES_SHOWN = {"ww2": 12, "korea": 16}
_USUAL_MOVES_SHOWN = 24
_PICTURE_WIDTH = 240


@cache
def _picture(name: str) -> Markup:
    """A game caught in the middle."""
    game, player = new_game(name, seed=3), bot("rookie", seed=3)
    for _ in range(_MOVES_SHOWN.get(name, _USUAL_MOVES_SHOWN)):
        if game.to_act:
            game.play(game.to_act[0], player(game.seat(game.to_act[0])))
    picture = spec_of(game.rules).board.picture(Scene(game.view(0), game.log(0)))
    return image(picture, f"A game of {game.rules.title}", _PICTURE_WIDTH)


@cache
def _lessons_picture() -> Markup:
    """The chances of each sum of two dice."""
    bars = []
    for total, chance in experiment("aces.roll").exact().items():
        x, tall = 84 + 19 * total, 480 * float(chance)
        bar = el("rect", x=x - 8, y=124 - tall, width=16, height=tall, rx=3, fill=BLUE.wing)
        bars += [bar, text(x, 138, total, 11)]
    pair = moved(16, 56, dice.die(3)), moved(52, 90, dice.die(4))
    label = "The chance of each sum of two dice"
    return image(in_the_sky(340, 150, pair, bars, label=label), label, _PICTURE_WIDTH)


def _tile(title: str, picture: Markup, line: str, command: str, *buttons: Markup) -> Markup:
    return el(
        "div.df-tile",
        el("div.df-tile-picture", el("h3", title), picture, data_ui=command),
        el("p", line),
        el("div.df-row", buttons),
    )


class MenuScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self._begun: dict[str, GameScreen] = {}
        self._lessons = LessonsScreen()
        self.keeps = (*game_names(), *self._lessons.keeps)

    def page(self) -> Markup:
        lessons = _tile(
            "Probability",
            _lessons_picture(),
            "Predict, try it, then see the exact answer. Alone, or with a whole class.",
            "lessons",
            button(icon("lab"), "Lessons and class codes", data_ui="lessons"),
        )
        guide = el("p.df-muted", "Play the computer at once, or learn one rule at a time.")
        return self.frame(
            el("div.df-header", el("h2", "Choose a dogfight"), guide),
            el("div.df-menu", map(self._game_tile, game_names()), lessons),
            label="The games",
        )

    def _game_tile(self, name: str) -> Markup:
        rules = rules_named(name)
        verb = "Resume" if self._in_progress(name) else "Play"
        return _tile(
            rules.title,
            _picture(name),
            spec_of(rules).rulebook.tagline,
            f"play:{name}",
            button(
                icon("play"),
                verb,
                look="primary",
                data_ui=f"play:{name}",
                aria_label=f"{verb} {rules.title}",
            ),
            button("Learn", data_ui=f"learn:{name}", aria_label=f"Learn {rules.title}"),
        )

    def snapshot(self) -> Markup:
        return join((_picture(name), " ") for name in game_names())

    def _in_progress(self, name: str) -> Game | None:
        game = self._begun[name].game if name in self._begun else None
        return game if game and not game.outcome else None

    @command
    def on_play(self, click: Click) -> None:
        if not self._in_progress(click.value):
            self._begun[click.value] = GameScreen(new_game(click.value), (HUMAN, "rookie"))
        self.host.open(self._begun[click.value])
        self.host.top.on_hello(click)

    @command
    def on_lessons(self, click: Click) -> None:
        self.host.open(self._lessons)

    @command
    def on_restore(self, click: Click) -> None:
        if click.value in self._lessons.keeps:
            self.on_lessons(click)
            self._lessons.on_restore(click)
            return
        screen = GameScreen(load_bytes(click.content), (HUMAN, "rookie"))
        self._begun[screen.game.name] = screen
        self.host.open(screen)
        screen.on_restore(click)

    @command
    def on_learn(self, click: Click) -> None:
        series = spec_named(click.value).challenges
        self.host.open(ChallengeScreen(series[0], series))
