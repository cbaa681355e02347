"""A second try at one choice, in a copy of the game that can be played on to the end."""

from collections.abc import Sequence
from dataclasses import replace

from dogfight_nb.classroom.debrief import Choice, Debrief, add_action
from dogfight_nb.classroom.debrief_sums import cost_of, whole
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.scene import Scene

from ..game import page as game_page
from ..game.match import Player
from ..game.screen import GameScreen
from ..saved_work import Autosave
from ..screen import Click


class RetryScreen(GameScreen):
    def __init__(self, debrief: Debrief, first_try: Choice, players: Sequence[Player]) -> None:
        self._debrief, self._first_try = debrief, first_try
        super().__init__(self._rewound(), players)
        self._judged: tuple[Sequence[tuple[int, str]], Choice] | None = None

    def _rewound(self) -> Game:
        game = self._debrief.game.after(self._first_try.move)
        game.timeline.record.takebacks += 1  # The player has seen what came next.
        return game

    @command
    def on_retry(self, click: Click) -> None:
        self.start(self._rewound())

    def autosave(self) -> Autosave | None:
        kept = super().autosave()
        title = f"A second try at {self.game.rules.title}"
        return kept and replace(kept, kind=f"{kept.kind}.retry", title=title, offer=False)

    def _turn(self) -> Sequence[tuple[int, str]] | None:
        """The moves up to the end of the new try, once it is complete."""
        seat, rules = self._first_try.seat, self.game.rules
        moves = self.game.moves[self._first_try.move :]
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
            choice = Choice(self._first_try.seat, self._first_try.move)
            for move, (seat, action) in enumerate(turn, choice.move):
                if seat == choice.seat:
                    add_action(self._debrief.judge, self.game.after(move), choice, action)
            self._judged = turn, choice
        return self._judged[1]

    def tools(self, scene: Scene) -> Markup:
        return join(
            self.hints.tool(scene),
            tool("again", "Retry", self.on_retry),
            game_page.odds_tool(self),
            game_page.rules_tool(self),
        )

    def cover(self, scene: Scene) -> Markup | None:
        if not self.game.outcome or self.review:
            return super().cover(scene)
        again = button(
            icon("again"), "Retry", look="primary", data_ui=self.on_retry, data_focus=True
        )
        return join(
            el("strong", self.game.outcome.reason),
            el("div.df-row", again, button("Back to the chart", data_ui="back")),
        )

    def aside(self, scene: Scene) -> Markup:
        return join(not self.hints.advice(scene) and self._report(), super().aside(scene))

    def _report(self) -> Markup:
        first = self._first_try
        # Between two people, a verdict would give the secret card away.
        hidden = self.match.shares_secrets and first.seat not in self.game.to_act
        second = None if hidden and not self.game.outcome else self.second_try()
        lost, now = cost_of(first), cost_of(second) if second else None
        if now is None:
            played, best = self._debrief.judge.describe(first.actions), whole(first.best)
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
