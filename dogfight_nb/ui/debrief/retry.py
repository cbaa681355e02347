"""A second try at one choice, in a copy of the game that can be played on to the end."""

from collections.abc import Sequence

from dogfight_nb.classroom.debrief import Choice, Debrief, add_action
from dogfight_nb.classroom.debrief_sums import cost_of, whole
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.scene import Scene

from ..game.match import Player
from ..game.part import Part
from ..game.parts.hints import Hints
from ..game.parts.preferences import OddsSwitch
from ..game.parts.saving import Saving
from ..game.screen import ESSENTIAL_PARTS, GameScreen
from ..screen import Click


class RetryScreen(GameScreen):
    def __init__(self, debrief: Debrief, first_try: Choice, players: Sequence[Player]) -> None:
        parts: list[type[Part]] = [Hints, SecondTry, OddsSwitch, *ESSENTIAL_PARTS, Saving]
        super().__init__(debrief.game.retry(first_try.move), players, parts)
        self.debrief = debrief
        self.first_try = first_try


class SecondTry(Part):
    """Says how the new choice compares with the first, and offers another try."""

    screen: RetryScreen
    _judged: tuple[Sequence[tuple[int, str]], Choice] | None = None

    @command
    def on_retry(self, click: Click) -> None:
        self.screen.start(self.screen.debrief.game.retry(self.screen.first_try.move))

    def _turn(self) -> Sequence[tuple[int, str]] | None:
        """The moves up to the end of the new try, once it is complete."""
        seat, rules = self.screen.first_try.seat, self.game.rules
        moves = self.game.moves[self.screen.first_try.move :]
        mine = [index for index, (mover, _) in enumerate(moves) if mover == seat]
        for index in mine[1:]:
            if not rules.continues_turn(moves[index][1]):
                return moves[:index]
        unfinished = any(map(rules.continues_turn, self.game.legal_actions(seat)[:1]))
        return None if unfinished or not mine or self.game.pending else moves[: mine[-1] + 1]

    def second_try(self) -> Choice | None:
        if not (turn := self._turn()):
            return None
        if not self._judged or self._judged[0] != turn:
            choice = Choice(self.screen.first_try.seat, self.screen.first_try.move)
            for move, (seat, action) in enumerate(turn, choice.move):
                if seat == choice.seat:
                    add_action(self.screen.debrief.judge, self.game.after(move), choice, action)
            self._judged = turn, choice
        return self._judged[1]

    def tools(self, scene: Scene) -> object:
        return tool("again", "Retry", self.on_retry)

    def ending_buttons(self, scene: Scene) -> object:
        again = button(
            icon("again"), "Retry", look="primary", data_ui=self.on_retry, data_focus=True
        )
        return again, button("Back to the chart", data_ui=self.screen.on_back)

    def strip(self, scene: Scene) -> object:
        hints = self.screen.part(Hints)
        return None if hints and hints.advice(scene) else self._report()

    def _report(self) -> Markup:
        first = self.screen.first_try
        # Between two people, a verdict would give the secret card away.
        hidden = self.screen.match.shares_secrets and first.seat not in self.game.to_act
        second = None if hidden and not self.game.outcome else self.second_try()
        lost, now = cost_of(first), cost_of(second) if second else None
        if now is None:
            played, best = self.screen.debrief.judge.describe(first.actions), whole(first.best)
            chances = f"That left you about {best - lost}% to win, and the best move {best}%."
            heading, words = "Try again", f"You played {played}. {chances} Find a better move."
        elif now == 0:
            heading, words = "The best move", f"It wins back about {counted(lost, 'point')}."
        else:
            heading = "Better" if now < lost else "No better"
            words = f"It gives away about {counted(now, 'point')}, against {lost} the first time."
        return el(
            "div.df-hint.df-retry",
            el("strong", icon("tick" if now == 0 else "again"), heading),
            el("p", words, second and " Play on, or retry."),
            role="status",
            data_key="retry",
        )
