"""The first screen: every game, the lessons, and what this browser keeps."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache

from dogfight_nb.common.errors import BadFile, BadOption
from dogfight_nb.common.files import format_of
from dogfight_nb.drawing import dice
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, image, join, moved, text
from dogfight_nb.drawing.palette import BLUE
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.bots import bot
from dogfight_nb.framework.catalogue import experiment
from dogfight_nb.framework.registry import game_from_bytes, game_names, new_game, spec_named
from dogfight_nb.framework.scene import Scene
from dogfight_nb.framework.spec import GameSpec

from . import learn
from .challenge import ChallengeScreen
from .game.first_game import open_first_game
from .game.match import HUMAN, USUAL_PLAYERS, Player, players_named
from .game.screen import GameScreen
from .lab.lessons_screen import LessonsScreen
from .saved_work_screen import ShowsSavedWork
from .screen import Click, Link

_PICTURE_WIDTH = 240
_COPIES_SHOWN = 3


@lru_cache(maxsize=32)
def _picture(spec: GameSpec) -> Markup:
    """A game caught in the middle."""
    game, player = new_game(spec.rules.name, seed=3), bot("rookie", seed=3)
    for _ in range(spec.board.preview_moves):
        if game.to_act:
            game.play(game.to_act[0], player(game.seat(game.to_act[0])))
    picture = spec.board.picture(Scene(game.view(0), game.log(0)))
    return image(picture, f"A game of {game.rules.title}", _PICTURE_WIDTH)


def _games() -> dict[str, GameSpec | Exception]:
    """Each game, or why it cannot be shown. Anyone may have written it."""
    games: dict[str, GameSpec | Exception] = {}
    for name in game_names():
        try:
            games[name] = spec = spec_named(name)
            _picture(spec)
        except Exception as error:
            logging.getLogger("dogfight_nb").debug("Cannot show %s", name, exc_info=True)
            games[name] = error
    return games


def _working_games() -> list[GameSpec]:
    return [spec for spec in _games().values() if isinstance(spec, GameSpec)]


@cache
def _lessons_picture() -> Markup:
    """The chances of each sum of two dice."""
    bars = []
    for total, chance in experiment(lambda chance: chance.total(2, 6)).exact().items():
        x, tall = 84 + 19 * total, 480 * float(chance)
        bar = el("rect", x=x - 8, y=116 - tall, width=16, height=tall, rx=3, fill=BLUE.wing)
        bars += [bar, text(x, 127, total, 11)]
    pair = moved(16, 56, dice.die(3)), moved(52, 90, dice.die(4))
    label = "The chance of each sum of two dice"
    return image(in_the_sky(340, 150, pair, bars, label=label), label, _PICTURE_WIDTH)


def _tile(title: str, picture: Markup, line: str, opens: str, *buttons: object) -> Markup:
    return el(
        "div.df-tile",
        el("div.df-tile-picture", el("h3", title), picture, data_ui=opens),
        el("p", line),
        el("div.df-row", buttons),
        data_key=title,
    )


class MenuScreen(ShowsSavedWork):
    keeps = ("*",)

    def page(self) -> Markup:
        copies = self.session.saved_work.copies()
        header = el(
            "div.df-header",
            el("h2", "Choose a dogfight"),
            el("p.df-muted.df-guide", "Play the computer at once, or learn one rule at a time."),
            bool(copies) and tool("shelf", f"Shelf ({len(copies)})", Link.SHELF),
            upload(join(icon("upload"), el("span", "Open")), self.on_open, ""),
        )
        lessons = _tile(
            "Probability",
            _lessons_picture(),
            "Predict, try it, then see the exact answer. Alone, or with a whole class.",
            str(self.on_lessons),
            button(icon("lab"), "Lessons and class codes", data_ui=self.on_lessons),
        )
        tiles = (self._game_tile(name, spec) for name, spec in _games().items())
        return self.frame(
            header,
            el(
                "div.df-menu",
                bool(copies) and self.cards(copies[:_COPIES_SHOWN]),
                el("div.df-tiles", tiles, lessons),
            ),
            label="The games",
        )

    def _game_tile(self, name: str, spec: GameSpec | Exception) -> Markup:
        if isinstance(spec, Exception):
            return el("div.df-tile.df-broken", el("h3", name), el("p", f"It cannot start: {spec}"))
        title, play, learn = spec.rules.title, self.on_play.given(name), self.on_learn.given(name)
        newest = next(iter(self.session.saved_work.copies([name])), None)
        resume = self.on_resume.given(newest.id) if newest and newest.offer else None
        verb, opens = "Resume" if resume else "Play", resume or play
        return _tile(
            title,
            _picture(spec),
            spec.rulebook.tagline,
            opens,
            button(icon("play"), verb, look="primary", data_ui=opens, aria_label=f"{verb} {title}"),
            resume and button("New", data_ui=play, aria_label=f"New game of {title}"),
            bool(spec.challenges) and button("Learn", data_ui=learn, aria_label=f"Learn {title}"),
        )

    def snapshot(self) -> Markup:
        return join((_picture(spec), " ") for spec in _working_games())

    def _play(self, game: Game, players: Sequence[Player] | None) -> GameScreen:
        screen = GameScreen(game, players)
        self.session.open(screen)
        return screen

    @command
    def on_play(self, click: Click) -> None:
        open_first_game(self.session, click.value)

    @command
    def on_learn(self, click: Click) -> None:
        if not (series := spec_named(click.value).challenges):
            raise BadOption("That game has no challenges. Play it, and open its Rules.")
        self.session.open(ChallengeScreen(learn.place_in(self.session.progress, series), series))

    @command
    def on_lessons(self, click: Click) -> None:
        self.session.open(LessonsScreen())

    def restore(self, content: bytes) -> None:
        """Any of our files: a saved game, a game's own sheet such as a roster, or the lab's."""
        kind = format_of(content)
        if kind == "dogfight_nb.game":
            game = game_from_bytes(content)
            players = players_named(game.players, USUAL_PLAYERS)
            self._play(game, players).keep_from_now()
            return
        for spec in [] if kind else _working_games():
            if handler := spec.board.command_for_file(content):
                screen = self._play(new_game(spec.rules.name), (HUMAN, HUMAN))
                screen.on_board(Click(handler.name.removeprefix("board:"), content=content))
                return
        self.session.open(lessons := LessonsScreen())
        try:
            lessons.restore(content)
        except BadFile:
            self.session.close_top()
            if kind:
                raise
            raise BadFile(
                "That is not a saved game, a roster or work from the lab, or it is cut short. "
                "Choose a file that Save or Download wrote."
            ) from None
