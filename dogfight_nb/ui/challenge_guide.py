"""The words beside a challenge's board: the task, the verdict, and the contents of Learn."""

from typing import TYPE_CHECKING

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.challenge import Challenge, Verdict
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.framework.scene import Scene

from . import learn
from .game.part import Part
from .game.parts.rules import RuleSheet, paragraph
from .screen import Click

if TYPE_CHECKING:
    from .challenge import ChallengeScreen


def introduction(challenge: Challenge) -> Markup:
    """Draw what the reader needs to know first."""
    return join(el("p", words) for words in challenge.intro.split("\n\n") if words)


def _main_button(words: str, handler: object) -> Markup:
    return button(words, look="primary", data_ui=handler, data_focus=True)


class ChallengeGuide(Part):
    screen: "ChallengeScreen"
    _shows_contents = False

    def game_changed(self, change: str) -> None:
        self.screen.judge()

    @command
    def on_contents(self, click: Click) -> None:
        self._shows_contents = not self._shows_contents

    def tools(self, scene: Scene) -> object:
        screen = self.screen
        is_open = str(self._shows_contents).lower()
        first_rule = next(iter(screen.challenge.rules), "")
        return (
            bool(screen.series)
            and tool("list", "Contents", self.on_contents, aria_pressed=is_open),
            tool("again", "Retry", screen.on_retry),
            tool("book", "Rule", RuleSheet.on_rule.given(first_rule), data_hotkey="r"),
        )

    def sidebar(self, scene: Scene) -> object:
        challenge, verdict = self.screen.challenge, self.screen.verdict
        buttons = None
        if self._shows_contents:
            words = self._contents()
        elif challenge.steps:
            words = self._example()
            buttons = self._example_buttons(is_busy=bool(scene.event))
        elif verdict and not scene.event:
            words = self._reply(verdict)
            buttons = self._reply_buttons(verdict)
        else:
            words = self._task()
        kind = "Example" if challenge.steps else "Challenge"
        lesson = el(
            "div.df-lesson",
            self._place(kind),
            challenge.title and el("h2", challenge.title, data_subject=True),
            words,
            tabindex=0,
            role="group",
            aria_label=f"The {kind.lower()}",
        )
        return el("div.df-challenge", lesson, el("div.df-row", buttons))

    def _done_mark(self, challenge: Challenge) -> Markup | None:
        if not learn.is_solved(self.screen.session.progress, challenge):
            return None
        return el("span.df-done", icon("tick"), "Seen" if challenge.steps else "Solved")

    def _place(self, kind: str) -> Markup:
        challenge, series = self.screen.challenge, self.screen.series
        place = f"{kind} · {series.index(challenge) + 1} of {len(series)}" if series else kind
        return el("div.df-place", el("small", place), self._done_mark(challenge))

    def _contents(self) -> Markup:
        return join(
            button(
                el("b", number),
                el("span", challenge.title),
                self._done_mark(challenge),
                look="df-entry",
                data_ui=self.screen.on_next.given(challenge.name),
                aria_pressed=str(challenge is self.screen.challenge).lower(),
            )
            for number, challenge in enumerate(self.screen.series, 1)
        )

    def _task(self) -> Markup:
        """Without an introduction of its own, a task is followed by the rules that it shows."""
        challenge, book = self.screen.challenge, spec_of(self.game.rules).rulebook
        shown = [rule for rule in book.paragraphs if rule.number in challenge.rules]
        quoted = () if challenge.intro or challenge.steps else shown
        return join(
            introduction(challenge),
            el("p.df-task", challenge.task),
            (paragraph(rule._replace(ruling="")) for rule in quoted),
        )

    def _example(self) -> Markup:
        screen = self.screen
        if not screen.steps_shown:
            return self._task()
        return el(
            "div.df-step",
            el("small", f"Step {screen.steps_shown} of {len(screen.challenge.steps)}"),
            el("p", screen.step_words),
            screen.verdict and screen.verdict.why and el("p.df-task", screen.verdict.why),
            data_key=screen.steps_shown,
            data_reveal=True,
        )

    def _example_buttons(self, is_busy: bool) -> Markup:
        screen = self.screen
        earlier = button(
            icon("back"),
            data_ui=screen.on_earlier,
            aria_label="The step before",
            disabled=not screen.steps_shown,
        )
        if screen.verdict and not is_busy:
            return join(earlier, self._onward() or button("Watch again", data_ui=screen.on_retry))
        words = "Next step" if screen.steps_shown else "Show me"
        return join(earlier, button(words, look="primary", data_action="@next", disabled=is_busy))

    def _reply(self, verdict: Verdict) -> Markup:
        heading = "Right" if verdict.right else "Not quite"
        if self.screen.is_answer_shown:
            heading = "Like this"
        return join(
            el("p.df-muted", self.screen.challenge.task),
            el(
                "div.df-verdict",
                el("strong", icon("tick" if verdict.right else "close"), heading),
                verdict.why and el("p", verdict.why),
                class_="df-right" if verdict.right else "df-wrong",
                data_reveal=True,
                data_sound=self.screen.is_solved and "win",
                data_key="verdict",
            ),
        )

    def _reply_buttons(self, verdict: Verdict) -> Markup:
        retry = self.screen.on_retry
        if verdict.right:
            return join(button("Try again", data_ui=retry), self._onward())
        return join(
            _main_button("Try again", retry), button("Show me", data_ui=self.screen.on_solve)
        )

    def _onward(self) -> Markup | None:
        screen = self.screen
        if not screen.series:
            return None
        is_last = screen.challenge is screen.series[-1]
        return _main_button("Play a whole game" if is_last else "Next", screen.on_next)
