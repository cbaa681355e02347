"""The first screen: every game, the other things to do, and what this browser keeps."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from dogfight_nb.builder import file as question_file
from dogfight_nb.common.errors import BadFile
from dogfight_nb.common.files import format_of
from dogfight_nb.drawing.commands import Command, command
from dogfight_nb.drawing.controls import button, tool, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import game_from_bytes, game_names, new_game, spec_named
from dogfight_nb.framework.spec import GameSpec

from . import learn, links
from .builder.screen import BuilderScreen
from .game import ladder
from .game.first_game import open_first_game
from .game.match import HUMAN, USUAL_PLAYERS, Player, players_named
from .game.screen import GameScreen
from .lab.lessons_screen import LessonsScreen
from .menu_pictures import builder_picture, game_picture, lessons_picture, puzzles_picture
from .puzzles.records import today_so_far
from .puzzles.screen import open_puzzles
from .saved_work_screen import ShowsSavedWork
from .screen import Click, Link

START_HERE = "circuit"  # the game that a newcomer should try first


@dataclass(frozen=True)
class Activity:
    """Something to do that is not a game. Each has a card at the foot of the menu."""

    title: str
    line: str  # what it is, in about 60 characters
    picture: Markup  # made with `menu_pictures.badge`
    opens: Command | str
    note: str = ""  # how far this browser's user has got, such as "2 of 5 today"


def _games() -> dict[str, GameSpec | Exception]:
    """Find each game, or else why it cannot be shown, since anyone may have written it."""
    games: dict[str, GameSpec | Exception] = {}
    for name in sorted(game_names(), key=lambda name: name != START_HERE):
        try:
            games[name] = spec = spec_named(name)
            game_picture(spec)
        except Exception as error:
            logging.getLogger("dogfight_nb").debug("Cannot show %s", name, exc_info=True)
            games[name] = error
    return games


def _working_games() -> list[GameSpec]:
    return [spec for spec in _games().values() if isinstance(spec, GameSpec)]


def _activity_card(activity: Activity) -> Markup:
    heading = el("b", activity.title, bool(activity.note) and el("i", activity.note))
    return el(
        "button.df-activity",
        activity.picture,
        el("span", heading, " ", el("small", activity.line)),
        icon("forward"),
        type="button",
        data_ui=activity.opens,
        data_key=activity.title,
    )


class MenuScreen(ShowsSavedWork):
    """To add to it, write a `@command`, and list it in `activities` or `header_tools`."""

    keeps = ("*",)

    def activities(self) -> list[Activity]:
        """List the things to do that are not games."""
        return [
            Activity(
                "Puzzles",
                "Find the one best move. Five a day, and no end of practice.",
                puzzles_picture(),
                self.on_puzzles,
                today_so_far(self.session.progress),
            ),
            Activity(
                "Probability lessons",
                "Predict, try it, then see the exact answer. Alone, or with a class.",
                lessons_picture(),
                self.on_lessons,
            ),
            Activity(
                "Build a question",
                "Your own dice, spinner or bag, with its exact answer. No code.",
                builder_picture(),
                self.on_build,
            ),
        ]

    def header_tools(self) -> list[object]:
        """List the controls at the right of the header."""
        count = len(self.session.saved_work.slots())
        code_box = el(
            "div.df-code-box",
            el(
                "input",
                type="text",
                name="code",
                placeholder="Have a code?",
                aria_label="A code or a link",
                autocomplete="off",
                autocapitalize="characters",
                spellcheck="false",
            ),
            button("Go", data_ui=self.on_follow_link, data_submit=True),
            data_form=True,
        )
        return [
            code_box,
            count > 0 and tool("folder", f"Saved work ({count})", Link.SAVED_WORK),
            upload(join(icon("upload"), el("span", "Open")), self.on_open, ""),
        ]

    def page(self) -> Markup:
        title = el("h2", "Choose a dogfight")
        tiles = (self._game_tile(name, spec) for name, spec in _games().items())
        body = el(
            "div.df-menu",
            el("div.df-tiles", tiles),
            el("div.df-activities", map(_activity_card, self.activities())),
        )
        header = el("div.df-header.df-menu-header", title, self._newest(), self.header_tools())
        return self.frame(header, body, label="The games")

    def _newest(self) -> Markup | None:
        """Draw the way back to the latest work, unless a game's own tile has it."""
        newest = next(iter(self.session.saved_work.slots()), None)
        if not newest or not newest.offer or newest.name in game_names():
            return None
        return el("div.df-newest", self.resume_button(newest))

    def _game_tile(self, name: str, spec: GameSpec | Exception) -> Markup:
        if isinstance(spec, Exception):
            return el("div.df-tile.df-broken", el("h3", name), el("p", f"It cannot start: {spec}"))
        title, minutes = spec.rules.title, spec.board.minutes
        beaten = ladder.beaten(self.session.progress, name)
        newest = next(iter(self.session.saved_work.slots([name])), None)
        resume = self.on_resume.given(newest.id) if newest and newest.offer else None
        length = minutes and el("b.df-minutes", icon("clock"), f"{minutes} min")
        first_sentence, stop, rest = spec.rulebook.tagline.partition(". ")
        picture = el(
            "div.df-tile-picture",
            game_picture(spec),
            name == START_HERE and not beaten and el("span.df-start-here", "Start here"),
            data_ui=resume or self.on_play.given(name),
        )
        return el(
            "div.df-tile",
            picture,
            el("div.df-tile-title", el("h3", title), ladder.draw(beaten)),
            el("p", length, " ", first_sentence, stop, el("span.df-if-roomy", rest)),
            el("div.df-row", self._play_buttons(spec, resume), self._learn_button(spec)),
            class_=name == START_HERE and "df-featured",
            data_key=name,
        )

    def _play_buttons(self, spec: GameSpec, resume: str | None) -> Markup:
        name, title = spec.rules.name, spec.rules.title
        play = self.on_play.given(name)
        if resume:
            return join(
                button("Resume", look="primary", data_ui=resume, aria_label=f"Resume {title}"),
                button(
                    icon("new"), look="df-spare", data_ui=play, aria_label=f"New game of {title}"
                ),
            )
        level = ladder.next_opponent(self.session.progress, name)
        words = el("span", "Play", el("span.df-if-roomy", f" the {level}"))
        label = f"Play the {level} at {title}"
        return button(icon("play"), words, look="primary", data_ui=play, aria_label=label)

    def _learn_button(self, spec: GameSpec) -> Markup | None:
        if not (total := len(spec.challenges)):
            return None
        done = learn.count_solved(self.session.progress, spec.challenges)
        return button(
            "Learn",
            done > 0 and el("small", f"{done}/{total}"),
            look="df-learn",
            data_ui=self.on_learn.given(spec.rules.name),
            aria_label=f"Learn {spec.rules.title}: {done} of {total} done",
            style=f"--df-done:{done / total:.0%}",
        )

    def snapshot(self) -> Markup:
        return join((game_picture(spec), " ") for spec in _working_games())

    def _play(self, game: Game, players: Sequence[Player] | None) -> GameScreen:
        screen = GameScreen(game, players)
        self.session.open(screen)
        return screen

    @command
    def on_play(self, click: Click) -> None:
        open_first_game(self.session, click.value)

    @command
    def on_learn(self, click: Click) -> None:
        links.open_learn(self.session, click.value)

    @command
    def on_build(self, click: Click) -> None:
        self.session.open(BuilderScreen())

    @command
    def on_follow_link(self, click: Click) -> None:
        """Open what was typed in the box, or what the page's own address names."""
        links.open_target(self.session, click.value or click.fields.get("code", ""))

    @command
    def on_puzzles(self, click: Click) -> None:
        open_puzzles(self.session)

    @command
    def on_lessons(self, click: Click) -> None:
        self.session.open(LessonsScreen())

    def restore(self, content: bytes) -> None:
        """Open any of our files: a saved game, a sheet such as a roster, or work from the lab."""
        kind = format_of(content)
        if kind == "dogfight_nb.game":
            game = game_from_bytes(content)
            players = players_named(game.players, USUAL_PLAYERS)
            self._play(game, players).keep_from_now()
            return
        if kind == question_file.FORMAT:
            question_file.read_model(content)  # A damaged one is refused here, on the menu.
            self.session.open(builder := BuilderScreen())
            builder.restore(content)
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
