"""A guided challenge, on the same screen as a whole game."""

from collections.abc import Sequence
from pathlib import Path

from dogfight_nb.common.errors import BadOption, IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.challenge import Challenge, Verdict
from dogfight_nb.framework.scene import Scene

from . import learn
from .challenge_guide import ChallengeGuide, introduction
from .game.first_game import open_first_game
from .game.match import HUMAN
from .game.parts.preferences import OddsSwitch, Preferences
from .game.parts.rules import RuleSheet
from .game.parts.undo import ChangeOfMind
from .game.screen import GameScreen
from .screen import Click

_STYLE = Path(__file__).with_suffix(".css")


class ChallengeScreen(GameScreen):
    """A task to try or an example to step through. Nobody replies to the reader's moves.

    Args:
        challenge: The challenge to show.
        series: The challenges that it is one of, if the reader may go on to the others.
    """

    is_challenge = True

    def __init__(self, challenge: Challenge, series: Sequence[Challenge] = ()) -> None:
        self._start = challenge.new_game()
        self._seat = challenge.seat_in(self._start)
        players = [HUMAN if seat == self._seat else "rookie" for seat in (0, 1)]
        parts = (ChallengeGuide, OddsSwitch, ChangeOfMind, Preferences, RuleSheet)
        super().__init__(self._start.copy(), players, parts)
        self.driver.makes_moves = False
        self.styles = (*self.styles, _STYLE)
        self.show_odds = challenge.show_odds
        self.challenge = challenge
        self.series = series
        self.verdict: Verdict | None = None
        self.steps_shown = 0
        self.is_answer_shown = False
        if series:
            self.reopened_by = f"learn:{self.game.name}"

    @property
    def is_solved(self) -> bool:
        """Whether the reader's own latest attempt was right."""
        return bool(self.verdict and self.verdict.right and not self.is_answer_shown)

    @property
    def actor(self) -> int | None:
        return None if self.verdict or self.challenge.steps else super().actor

    @property
    def step_words(self) -> str:
        """What the example says about the step that is on show."""
        return self.challenge.steps[self.steps_shown - 1][-1] if self.steps_shown else ""

    def appeared(self) -> None:
        super().appeared()
        if self.series:
            learn.record_place(self.session.progress, self.series, self.challenge)

    def judge(self) -> None:
        """Bring the verdict up to date with the moves on the board."""
        if not self.challenge.steps:
            self._give(self.challenge.judge(self._start, self.game))

    def _give(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        # A notebook's own cells may show the answer, and that is not the reader's doing.
        if self.is_solved and self.session.is_handling_message:
            learn.record_solved(self.session.progress, self.challenge)

    def attempt(self, *actions: object, is_answer: bool = False) -> Verdict:
        """Start again, and make these moves. `is_answer` says that they are not the reader's."""
        if self.challenge.steps:
            raise BadOption("This is a worked example, with no move to try. Step through it.")
        for action in actions:
            self.game.read(action)  # Nonsense is refused before anything is lost.
        self.on_retry(Click())
        self.is_answer_shown = is_answer
        try:
            for action in actions:
                self.game.play(self._seat, action)
        except IllegalMove as refusal:
            return Verdict(False, refusal.reason)  # Its advice would list the legal moves.
        return self.verdict or Verdict(False, "The move is not finished yet.")

    # Commands

    def act(self, action: str, click: Click) -> None:
        if action == "@next":
            self._show_next_step()
        else:
            super().act(action, click)

    def _show_next_step(self) -> None:
        steps = len(self.challenge.steps)
        if self.steps_shown == steps:
            raise IllegalMove("There are no more steps to show.")
        self.steps_shown += 1
        self.challenge.play_step(self.game, self.steps_shown - 1)
        self.session.turn += 1
        if self.steps_shown == steps:
            self._give(Verdict(True, self.challenge.why))

    @command
    def on_retry(self, click: Click) -> None:
        self._start_at_step(0)

    @command
    def on_earlier(self, click: Click) -> None:
        self._start_at_step(max(0, self.steps_shown - 1))

    def _start_at_step(self, steps: int) -> None:
        self.verdict = None
        self.is_answer_shown = False
        self.steps_shown = steps
        game = self._start.copy()
        for number in range(steps):
            self.challenge.play_step(game, number)
        self.start(game)

    @command
    def on_solve(self, click: Click) -> None:
        if not (solution := self.challenge.solve()):
            raise IllegalMove("This challenge comes with no answer to show. Try again.")
        self.attempt(*solution, is_answer=True)

    @command
    def on_next(self, click: Click) -> None:
        """Go to the challenge that the click names, or else to what follows this one."""
        if not self.series:
            return
        named = [challenge for challenge in self.series if challenge.name == click.value]
        if following := named or self.series[self.series.index(self.challenge) + 1 :]:
            self.session.replace_top(ChallengeScreen(following[0], self.series))
        else:
            self.session.close_top()
            open_first_game(self.session, self.game.name)

    # Drawing

    def snapshot(self) -> Markup:
        """Draw it with its words, so that a notebook still teaches where there is no kernel."""
        challenge = self.challenge
        return join(
            challenge.title and el("h4", challenge.title),
            introduction(challenge),
            el("p", el("b", challenge.task)),
            super().snapshot(),
            bool(challenge.steps) and el("ol", (el("li", step[-1]) for step in challenge.steps)),
            bool(challenge.steps) and challenge.why and el("p", challenge.why),
        )

    def status(self, scene: Scene) -> str:
        if self.challenge.steps:
            return "That is the whole example." if self.verdict else "Watch, one step at a time."
        if not self.verdict:
            return super().status(scene)
        if self.is_answer_shown:
            return "That is one way to do it. Try it yourself, or go on."
        return "Right!" if self.is_solved else "Not quite. Read why, and try again."

    def describe(self, seat: int) -> str:
        return "you" if seat == self._seat else ""

    def announcement(self) -> str:
        words = (super().announcement(), self.step_words, self.verdict.why if self.verdict else "")
        return " ".join(filter(None, words))
