"""A guided challenge, in the same shell as a whole game."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from dogfight_nb.common.errors import BadOption, IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.challenge import Challenge, Verdict
from dogfight_nb.framework.registry import new_game, spec_of
from dogfight_nb.framework.scene import Scene

from .game import dialogs
from .game import page as game_page
from .game.match import HUMAN, Match
from .game.screen import GameScreen
from .screen import Click

_STYLE = Path(__file__).with_suffix(".css")


class _Solo(Match):
    """The reader alone: nobody replies, and nothing is played unasked."""

    def play_unasked(self) -> bool:
        return False


class ChallengeScreen(GameScreen):
    """With a `series`, which holds the challenge, the reader can go on to the others."""

    seating = _Solo

    def __init__(self, challenge: Challenge, series: Sequence[Challenge] = ()) -> None:
        self._start = challenge.new_game()
        self._seat = challenge.seat_in(self._start)
        players = [HUMAN if seat == self._seat else "rookie" for seat in (0, 1)]
        super().__init__(self._start.copy(), players)
        self.challenge, self.show_odds, self._series = challenge, challenge.show_odds, series
        self.styles = (*self.styles, _STYLE)
        self.verdict: Verdict | None = None
        self._steps_shown = 0
        self._was_shown = self._lists_series = False
        self.keeps = ()

    @property
    def is_solved(self) -> bool:
        return bool(self.verdict and self.verdict.right and not self._was_shown)

    @property
    def actor(self) -> int | None:
        return None if self.verdict or self.challenge.steps else super().actor

    def _on_change(self, change: str) -> None:
        if not self.challenge.steps:
            self.verdict = self.challenge.judge(self._start, self.game)
        super()._on_change(change)

    def attempt(self, *actions: object) -> Verdict:
        """Start again, and make these moves."""
        if self.challenge.steps:
            raise BadOption("This is a worked example, with no move to try. Step through it.")
        for action in actions:
            self.game.read(action)  # Nonsense is refused before anything is lost.
        self.on_retry(Click())
        try:
            for action in actions:
                self.game.play(self._seat, action)
        except IllegalMove as refusal:
            return Verdict(False, str(refusal))
        return self.verdict or Verdict(False, "The move is not finished yet.")

    def act(self, action: str, click: Click) -> None:
        if action == "@next" and self._steps_shown < len(self.challenge.steps):
            self._show_step(self._steps_shown)
        else:
            super().act(action, click)

    def _show_step(self, number: int) -> None:
        self._steps_shown = number + 1
        self.challenge.play_step(self.game, number)
        self.session.turn += 1
        if self._steps_shown == len(self.challenge.steps):
            self.verdict = Verdict(True, self.challenge.why)

    @command
    def on_retry(self, click: Click) -> None:
        self.verdict, self._was_shown, self._steps_shown = None, False, 0
        self.start(self._start.copy())

    @command
    def on_earlier(self, click: Click) -> None:
        game, self.verdict = self._start.copy(), None
        self._steps_shown = max(0, self._steps_shown - 1)
        for number in range(self._steps_shown):
            self.challenge.play_step(game, number)
        self.start(game)

    @command
    def on_solve(self, click: Click) -> None:
        if not (solution := self.challenge.solve()):
            raise IllegalMove("This challenge comes with no answer to show. Try again.")
        self.attempt(*solution)
        self._was_shown = True

    @command
    def on_contents(self, click: Click) -> None:
        self._lists_series = not self._lists_series

    @command
    def on_next(self, click: Click) -> None:
        """Go to the challenge that the click names, or else to what follows this one."""
        if self._series:
            chosen = [each for each in self._series if each.name == click.value]
            following = chosen or self._series[self._series.index(self.challenge) + 1 :]
            self.session.replace_top(
                ChallengeScreen(following[0], self._series)
                if following
                else GameScreen(new_game(self.game.name), (HUMAN, "rookie"))
            )

    def autosave(self) -> None:
        return None

    # Drawing

    def scene(self) -> Scene:
        return replace(super().scene(), in_challenge=True)

    def _draw(self, scene: Scene) -> Markup:
        """Animated frames are a challenge's too."""
        return super()._draw(replace(scene, in_challenge=True) if scene.event else scene)

    def snapshot(self) -> Markup:
        """With its words, so that a notebook still teaches where there is no kernel."""
        challenge = self.challenge
        return join(
            challenge.title and el("h4", challenge.title),
            self._intro(),
            el("p", el("b", challenge.task)),
            super().snapshot(),
            bool(challenge.steps) and el("ol", (el("li", step[-1]) for step in challenge.steps)),
            bool(challenge.steps) and challenge.why and el("p", challenge.why),
        )

    def status(self, scene: Scene) -> str:
        if scene.event or not (self.verdict or self.challenge.steps):
            return super().status(scene)
        if self.challenge.steps:
            return "That is the whole example." if self.verdict else "Watch, one step at a time."
        if self._was_shown:
            return "That is one way to do it. Try it yourself, or go on."
        return "Right!" if self.is_solved else "Not quite. Read why, and try again."

    def announcement(self) -> str:
        words = (super().announcement(), self._step_words, self.verdict.why if self.verdict else "")
        return " ".join(filter(None, words))

    @property
    def _step_words(self) -> str:
        return self.challenge.steps[self._steps_shown - 1][-1] if self._steps_shown else ""

    def tools(self, scene: Scene) -> Markup:
        first_rule = next(iter(self.challenge.rules), "")
        listing = str(self._lists_series).lower()
        return join(
            bool(self._series) and tool("list", "Contents", self.on_contents, aria_pressed=listing),
            tool("again", "Retry", self.on_retry),
            game_page.odds_tool(self),
            tool("book", "Rules", self.on_rule.given(first_rule), data_hotkey="r"),
        )

    def cover(self, scene: Scene) -> Markup | None:
        return None

    def aside(self, scene: Scene) -> Markup:
        challenge = self.challenge
        if self._lists_series:
            words, buttons = self._contents(), Markup()
        elif challenge.steps:
            words, buttons = self._example(), self._example_buttons(is_busy=bool(scene.event))
        elif self.verdict and not scene.event:
            words, buttons = self._reply(self.verdict), self._reply_buttons(self.verdict)
        else:
            words, buttons = self._task(), Markup()
        kind = "Example" if challenge.steps else "Challenge"
        place = self._series and f" · {self._series.index(challenge) + 1} of {len(self._series)}"
        return el(
            "div.df-challenge",
            el(
                "div.df-lesson",
                el("small", kind, place or ""),
                challenge.title and el("h2", challenge.title),
                words,
                tabindex=0,
                role="group",
                aria_label=f"The {kind.lower()}",
            ),
            el("div.df-row", buttons),
        )

    def _contents(self) -> Markup:
        return join(
            button(
                el("b", number),
                each.title,
                look="df-entry",
                data_ui=self.on_next.given(each.name),
                aria_pressed=str(each is self.challenge).lower(),
            )
            for number, each in enumerate(self._series, 1)
        )

    def _intro(self) -> Markup:
        return join(el("p", each) for each in self.challenge.intro.split("\n\n") if each)

    def _task(self) -> Markup:
        """Without an introduction of its own, a task is followed by the rules that it shows."""
        challenge, book = self.challenge, spec_of(self.game.rules).rulebook
        shown = [each for each in book.paragraphs if each.number in challenge.rules]
        quoted = () if challenge.intro or challenge.steps else shown
        return join(
            self._intro(),
            el("p.df-task", challenge.task),
            (dialogs.paragraph(rule._replace(ruling="")) for rule in quoted),
        )

    def _example(self) -> Markup:
        if not self._steps_shown:
            return self._task()
        return el(
            "div.df-step",
            el("small", f"Step {self._steps_shown} of {len(self.challenge.steps)}"),
            el("p", self._step_words),
            self.verdict and self.verdict.why and el("p.df-task", self.verdict.why),
            data_key=self._steps_shown,
            data_reveal=True,
        )

    def _example_buttons(self, is_busy: bool) -> Markup:
        earlier = button(
            icon("back"),
            data_ui=self.on_earlier,
            aria_label="The step before",
            disabled=not self._steps_shown,
        )
        if self.verdict and not is_busy:
            return join(earlier, self._onward() or button("Watch again", data_ui=self.on_retry))
        words = "Next step" if self._steps_shown else "Show me"
        onward = button(words, look="primary", data_action="@next", disabled=is_busy)
        return join(earlier, onward)

    def _reply(self, verdict: Verdict) -> Markup:
        heading = "Like this" if self._was_shown else "Right" if verdict.right else "Not quite"
        return join(
            el("p.df-muted", self.challenge.task),
            el(
                "div.df-verdict",
                el("strong", icon("tick" if verdict.right else "close"), heading),
                verdict.why and el("p", verdict.why),
                class_="df-right" if verdict.right else "df-wrong",
                data_reveal=True,
            ),
        )

    def _reply_buttons(self, verdict: Verdict) -> Markup:
        if verdict.right:
            return join(button("Try again", data_ui=self.on_retry), self._onward())
        return join(_main("Try again", self.on_retry), button("Show me", data_ui=self.on_solve))

    def _onward(self) -> Markup | None:
        if not self._series:
            return None
        is_last = self.challenge is self._series[-1]
        return _main("Play a whole game" if is_last else "Next", self.on_next)


def _main(words: str, handler: Any) -> Markup:
    return button(words, look="primary", data_ui=handler, data_focus=True)
