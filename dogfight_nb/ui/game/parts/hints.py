"""The Hint button: a good move lit on the board, and a sentence of why."""

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import el
from dogfight_nb.framework.coach import Advice
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ..part import Part


class Hints(Part):
    """A hint lasts for the rest of the turn in which it was asked for."""

    _asked: tuple[int, int] | None = None  # by which seat, and after how many moves
    _known: tuple[int, Advice] | None = None  # the session's turn, and the advice for it

    def tools(self, scene: Scene) -> object:
        if not self.screen.match.humans:
            return None
        is_on = str(bool(self.advice(scene))).lower()
        return tool("hint", "Hint", self.on_hint, aria_pressed=is_on, data_hotkey="h")

    def strip(self, scene: Scene) -> object:
        if not (advice := self.advice(scene)):
            return None
        control = advice.control or advice.action
        return el(
            "div.df-hint",
            el("strong", icon("hint"), "Hint"),
            el("p", advice.why),
            button("Do it", data_action=control),
            data_hint=control,
            data_key="hint",
        )

    def game_changed(self, change: str) -> None:
        if change == "undo":
            self._asked = None

    def game_replaced(self) -> None:
        self._asked = None

    @command
    def on_hint(self, click: Click) -> None:
        actor = self.screen.actor
        if self.game.outcome:
            raise IllegalMove("The game is over, so there is no move to hint at.")
        if actor is None:
            raise IllegalMove("Ask for a hint on your turn. Follow the line at the top.")
        self._known = None
        self._asked = None if self._is_wanted() else (actor, len(self.game.moves))

    def advice(self, scene: Scene) -> Advice | None:
        """Find the hint to show. A scene with no live controls gets none, as in a hand-over."""
        if not (scene.me and self._is_wanted()):
            return None
        turn = self.screen.session.turn
        if not self._known or self._known[0] != turn:
            advice = self._next_step() or spec_of(scene.me.rules).coach.advise(scene.me)
            self._known = turn, advice
            self.screen.board.prepare_hint(advice.action, scene.draft)
        return self._known[1]

    def _is_wanted(self) -> bool:
        if not self._asked or self._asked[0] != self.screen.actor:
            return False
        seat, moves = self._asked
        steps = [action for _, action in self.game.moves[moves:]]
        steps.append(self.game.legal_actions(seat)[0])
        return all(map(self.game.rules.continues_turn, steps[1:]))

    def _next_step(self) -> Advice | None:
        """Return the rest of the last hint, if the player is following it."""
        if not self._known or not self._asked:
            return None
        advice, since_asked = self._known[1], self.game.moves[self._asked[1] :]
        plan = [advice.action, *advice.then]
        made = [action for _, action in since_asked]
        # Forced moves may have carried the turn on by more than one step.
        for steps in range(1, len(plan)):
            if made[-steps:] == plan[:steps]:
                return Advice(plan[steps], advice.why, then=advice.then[steps:])
        return None
