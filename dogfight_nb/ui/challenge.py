"""A guided challenge, in the same shell as a whole game."""

from dataclasses import replace

from dogfight_nb.common.errors import BadOption, IllegalMove, listed, quoted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.board import Scene
from dogfight_nb.kit.challenge import Attempt, Challenge, Verdict
from dogfight_nb.kit.registry import game_names, new_game, rules_named, spec_named, spec_of

from .game import dialogs
from .game import page as game_page
from .game.match import HUMAN, Match
from .game.screen import GameScreen
from .screen import Click


def challenges_of(game: str) -> tuple[Challenge, ...]:
    return tuple(spec_named(game).challenges)


def challenge_named(name: object) -> Challenge:
    game = name.partition(".")[0] if isinstance(name, str) else ""
    known = [
        each
        for owner in ([game] if game in game_names() else game_names())
        for each in challenges_of(owner)
    ]
    for lesson in known:
        if lesson.name == name:
            return lesson
    names = listed((lesson.name for lesson in known), most=60)
    raise BadOption(f"There is no challenge {quoted(name)}. Choose {names}.")


def _set_position(lesson: Challenge) -> Game:
    rules = rules_named(lesson.name.partition(".")[0])
    return Game.at_position(rules, lesson.position(), lesson.seed)


class _Solo(Match):
    """The reader alone: nobody replies, and nothing is played unasked."""

    def play_unasked(self) -> bool:
        return False


class ChallengeScreen(GameScreen):
    seating = _Solo

    def __init__(self, lesson: Challenge, in_series: bool = False) -> None:
        players = [HUMAN if seat == lesson.seat else "rookie" for seat in (0, 1)]
        super().__init__(_set_position(lesson), players)
        self.lesson, self.show_odds = lesson, lesson.show_odds
        self.verdict: Verdict | None = None
        self.was_shown = False
        self.keeps = ()
        series = challenges_of(self.game.name)
        self._place = series.index(lesson) + 1, len(series)
        self._following = series[self._place[0] :] if in_series else None

    @property
    def actor(self) -> int | None:
        return None if self.verdict else super().actor

    def scene(self) -> Scene:
        return replace(super().scene(), in_challenge=True)

    def _on_change(self, change: str) -> None:
        moves = self.game.timeline.moves
        actions = tuple(step for _, text in moves for step in self.game.rules.read(text))
        attempt = Attempt(actions, self.game.after(0), self.game)
        self.verdict = self.lesson.judge(attempt) if actions else None
        super()._on_change(change)

    def attempt(self, *actions: object) -> Verdict:
        """Start again, and make these moves."""
        for action in actions:
            self.game.read(action)  # Nonsense is refused before anything is lost.
        self.on_retry(Click())
        try:
            for action in actions:
                self.game.play(self.lesson.seat, action)
        except IllegalMove as refusal:
            return Verdict(False, str(refusal))
        return self.verdict or Verdict(False, "The move is not finished yet.")

    @command
    def on_retry(self, click: Click) -> None:
        self.verdict, self.was_shown = None, False
        self.start(_set_position(self.lesson))

    @command
    def on_solve(self, click: Click) -> None:
        self.attempt(*self.lesson.solution)
        self.was_shown = True

    @command
    def on_next(self, click: Click) -> None:
        if self._following:
            self.host.replace_top(ChallengeScreen(self._following[0], in_series=True))
        elif self._following is not None:
            self.host.replace_top(GameScreen(new_game(self.game.name), (HUMAN, "rookie")))

    def keepsake(self) -> None:
        return None

    def status(self, scene: Scene) -> str:
        if self.verdict and not scene.event:
            if self.was_shown:
                return "That is one way to do it. Try it yourself, or go on."
            return "Right!" if self.verdict.right else "Not quite. Read why, and try again."
        return super().status(scene)

    def page(self) -> Markup:
        page = super().page()
        if self.verdict:
            self._to_say += f" {self.verdict.why}"
        return page

    def tools(self, scene: Scene) -> Markup:
        return join(
            tool("again", "Retry", "retry"),
            game_page.odds_tool(self),
            tool("book", "Rules", f"rule:{self.lesson.rule}", data_hotkey="r"),
        )

    def cover(self, scene: Scene) -> Markup | None:
        return None

    def aside(self, scene: Scene) -> Markup:
        book = spec_of(self.game.rules).rulebook
        rule = next(each for each in book.paragraphs if each.number == self.lesson.rule)
        verdict = None if scene.event else self.verdict
        return el(
            "div.df-lesson",
            el("small", "Challenge {} of {}".format(*self._place)),
            el("h2", self.lesson.title),
            el("p.df-task", self.lesson.task),
            self._reply(verdict) if verdict else dialogs.paragraph(rule._replace(ruling="")),
            tabindex=0,
            role="group",
            aria_label="The challenge",
        )

    def _reply(self, verdict: Verdict) -> Markup:
        again = button(
            "Try again",
            look="" if verdict.right else "primary",
            data_ui="retry",
            data_focus=not verdict.right,
        )
        if not verdict.right:
            onward = button("Show me", data_ui="solve")
        elif self._following is not None:
            words = "Next" if self._following else "Play a whole game"
            onward = button(words, look="primary", data_ui="next", data_focus=True)
        else:
            onward = Markup()
        return el(
            "div.df-verdict",
            el(
                "strong",
                icon("tick" if verdict.right else "close"),
                "Like this" if self.was_shown else "Right" if verdict.right else "Not quite",
            ),
            el("p", verdict.why),
            el("div.df-row", again, onward),
            class_="df-right" if verdict.right else "df-wrong",
            data_reveal=True,
        )
