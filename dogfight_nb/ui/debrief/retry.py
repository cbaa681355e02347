"""A second try at one choice, in a copy of the game that can be played on to the end."""

from collections.abc import Sequence

from dogfight_nb.classroom.debrief import Choice, Debrief, is_in_mid_turn
from dogfight_nb.classroom.debrief_sums import whole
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
    """A game that starts just before `first_try`, when the seat's percentage was `before`."""

    def __init__(
        self, debrief: Debrief, first_try: Choice, before: int, players: Sequence[Player]
    ) -> None:
        parts: list[type[Part]] = [Hints, SecondTry, OddsSwitch, *ESSENTIAL_PARTS, Saving]
        super().__init__(debrief.game.retry(first_try.move), players, parts)
        self.debrief = debrief
        self.first_try = first_try
        self.before = before

    @property
    def asks_for_every_move(self) -> bool:
        """The move that is being tried again never plays itself, however obvious it is."""
        first = self.first_try
        has_tried = any(seat == first.seat for seat, _ in self.game.moves[first.move :])
        return not has_tried or super().asks_for_every_move

    def chance_after(self, choice: Choice) -> int:
        """Give the percentage that a try leaves the seat, as the debrief's sums have it."""
        return max(0, self.before - whole(choice.cost))


class SecondTry(Part):
    """Says how the new choice compares with the first, and offers another try."""

    screen: RetryScreen
    _judged: tuple[Sequence[tuple[int, str]], Choice] | None = None

    @command
    def on_retry(self, click: Click) -> None:
        self.screen.start(self.screen.debrief.game.retry(self.screen.first_try.move))

    def _turn(self) -> Sequence[tuple[int, str]] | None:
        """Give the moves up to the end of the new try, or None until it is complete."""
        first = self.screen.first_try
        moves = self.game.moves[first.move :]
        mine = [index for index, (mover, _) in enumerate(moves) if mover == first.seat]
        for index in mine[1:]:
            if not self.game.rules.continues_turn(moves[index][1]):
                return moves[:index]
        if not mine or self.game.pending or is_in_mid_turn(self.game, first.seat):
            return None
        return moves[: mine[-1] + 1]

    def second_try(self) -> Choice | None:
        """Rate the new try, once it is complete, against the turn that the debrief called best."""
        if not (turn := self._turn()):
            return None
        if not self._judged or self._judged[0] != turn:
            first = self.screen.first_try
            second = Choice(first.seat, first.move, first.best)
            for move, (seat, text) in enumerate(turn, first.move):
                if seat == first.seat:
                    game = self.game.after(move)
                    for action in game.rules.read(text):
                        second.add(self.screen.debrief.judge, game.seat(seat), action)
                        game.play(seat, action)
            self._judged = turn, second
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
        screen, first = self.screen, self.screen.first_try
        # Between two people, a verdict would give the secret card away.
        is_secret = screen.match.shares_secrets and first.seat not in self.game.to_act
        second = None if is_secret and not self.game.outcome else self.second_try()
        first_time = screen.chance_after(first)
        now = screen.chance_after(second) if second else None
        if now is None:
            played = screen.debrief.judge.describe(first.actions)
            heading = "Try again"
            words = (
                f"You played {played}, and your chance fell from {screen.before}% to "
                f"{first_time}%. Find a better move."
            )
        elif now == screen.before:
            heading = "The best move"
            words = f"It keeps your chance at {now}%, against {first_time}% the first time."
        else:
            heading = "Better" if now > first_time else "No better"
            words = (
                f"It takes your chance from {screen.before}% to {now}%, "
                f"against {first_time}% the first time."
            )
        return el(
            "div.df-hint.df-retry",
            el("strong", icon("tick" if now == screen.before else "again"), heading),
            el("p", words, second and " Play on, or retry."),
            role="status",
            data_key="retry",
        )
