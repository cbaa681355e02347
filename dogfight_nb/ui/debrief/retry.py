"""A second try at one choice, in a copy of the game that can be played on to the end."""

from collections.abc import Sequence
from dataclasses import replace

from dogfight_nb.classroom.debrief import NOTICEABLE, Choice, Review, weigh
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.board import Scene

from ..game import page as game_page
from ..game.match import Player
from ..game.screen import GameScreen
from ..screen import Click
from ..shelf import Kept
from .chart import points


class RetryScreen(GameScreen):
    def __init__(self, review: Review, first_try: Choice, players: Sequence[Player]) -> None:
        self._review, self._first_try = review, first_try
        super().__init__(self._rewound(), players)
        self._judged: tuple[list[tuple[int, str]], Choice] | None = None

    def _rewound(self) -> Game:
        game = self._review.game.after(self._first_try.move)
        game.timeline.record.takebacks += 1  # The player has seen what came next.
        return game

    @command
    def on_retry(self, click: Click) -> None:
        self.start(self._rewound())

    def kept(self) -> Kept | None:
        kept = super().kept()
        title = f"A second try at {self.game.rules.title}"
        return kept and replace(kept, kind=f"{kept.kind}.retry", title=title, offer=False)

    def _turn(self) -> list[tuple[int, str]] | None:
        """The moves up to the end of the new try, once it is complete."""
        seat, rules = self._first_try.seat, self.game.rules
        moves = self.game.timeline.moves[self._first_try.move :]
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
                    weigh(self._review.judge, self.game.after(move), choice, action)
            self._judged = turn, choice
        return self._judged[1]

    def tools(self, scene: Scene) -> Markup:
        return join(
            self.hints.tool(scene),
            tool("again", "Retry", "retry"),
            game_page.odds_tool(self),
            tool("book", "Rules", "rule", data_hotkey="r"),
        )

    def cover(self, scene: Scene) -> Markup | None:
        if not self.game.outcome or self.review:
            return super().cover(scene)
        again = button(icon("again"), "Retry", look="primary", data_ui="retry", data_focus=True)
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
        cost = points(-max(first.cost, 0.01))
        if not second:
            played = self._review.judge.describe(first.actions)
            heading, words = "Try again", f"You played {played} ({cost}). Find a better move."
        elif second.cost < NOTICEABLE:
            heading, words = "The best move", f"It wins back an estimated {cost[1:]} points."
        else:
            heading = "Better" if second.cost < first.cost - NOTICEABLE else "No better"
            words = f"An estimated {points(-second.cost)}, against {cost} the first time."
        return el(
            "div.df-hint.df-retry",
            el("strong", icon("tick" if heading == "The best move" else "again"), heading),
            el("p", words, second and " Play on, or retry."),
            role="status",
            data_key="retry",
        )
