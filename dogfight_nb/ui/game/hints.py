"""The Hint tool: the best move lit on the board, and a sentence of why."""

from pathlib import Path

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.framework.coach import Advice
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.framework.scene import Scene

from .live import LiveGame

STYLE = Path(__file__).with_suffix(".css")


class Hints:
    """A hint lasts for the rest of the turn in which it was asked for."""

    def __init__(self, screen: LiveGame) -> None:
        self._screen = screen
        self._asked: tuple[object, int, int] | None = None  # the record, seat and move
        self._known: tuple[int, Advice] | None = None  # by the host's turn

    def toggle(self) -> None:
        screen = self._screen
        if screen.game.outcome:
            raise IllegalMove("The game is over, so there is no move to hint at.")
        if screen.actor is None:
            raise IllegalMove("Ask for a hint on your turn. Follow the line at the top.")
        record = screen.game.timeline.record
        self._known = None
        self._asked = None if self._wanted() else (record, screen.actor, len(record.moves))

    def _wanted(self) -> bool:
        game, actor = self._screen.game, self._screen.actor
        if not self._asked or actor is None:
            return False
        record, seat, move = self._asked
        if record is not game.timeline.record or seat != actor:
            return False
        since = game.moves[move:]
        later_steps = [*(action for _, action in since), game.legal_actions(seat)[0]][1:]
        return all(map(game.rules.continues_turn, later_steps))

    def advice(self, scene: Scene) -> Advice | None:
        """Only a scene with live controls gets one, so none shows through a hand-over."""
        if not (scene.me and self._wanted()):
            return None
        turn = self._screen.session.turn
        if not self._known or self._known[0] != turn:
            self._known = turn, self._next_step() or spec_of(scene.me.rules).coach.advise(scene.me)
            self._screen.board.prepare_hint(self._known[1].action, scene.draft)
        return self._known[1]

    def _next_step(self) -> Advice | None:
        """The rest of the last hint, if the player is following it."""
        if not (self._known and self._known[1].then):
            return None
        advice, moves = self._known[1], self._screen.game.moves
        if moves[-1:] != [(self._screen.actor, advice.action)]:
            return None
        return Advice(advice.then[0], advice.why, then=advice.then[1:])

    def tool(self, scene: Scene) -> Markup:
        pressed = str(bool(self.advice(scene))).lower()
        return tool("hint", "Hint", "hint", aria_pressed=pressed, data_hotkey="h")

    def card(self, scene: Scene) -> Markup | None:
        advice = self.advice(scene)
        return advice and el(
            "div.df-hint",
            el("strong", icon("hint"), "Hint"),
            el("p", advice.why),
            button("Do it", data_action=advice.control or advice.action),
            data_key="hint",
        )

    def spoken(self, scene: Scene) -> str | None:
        advice = self.advice(scene)
        return advice and f"Hint. {advice.why}"
