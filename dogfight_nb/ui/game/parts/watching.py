"""Watching two bots play, and telling the computer to move after an undo."""

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ..layout import panel
from ..match import Phase
from ..part import Part
from ..settings import PACES

_SECONDS_BETWEEN_MOVES = 0.25
_LEAST_SECONDS = 0.02


class Watching(Part):
    """Pause and Next move for two bots, and the button that lets one move."""

    is_paused = False

    @property
    def is_running(self) -> bool:
        """Whether the browser should ask for the next move as soon as it has shown this one."""
        return not self.is_paused and self.screen.phase is Phase.WATCHING_BOTS

    def _pause_words(self) -> tuple[str, str]:
        return ("play", "Play") if self.is_paused else ("pause", "Pause")

    def tools(self, scene: Scene) -> object:
        """The panel's Pause is hidden while a move is shown, so there is one here too."""
        return len(self.screen.match.bots) == 2 and tool(*self._pause_words(), self.on_pause)

    def panel(self, scene: Scene) -> object:
        if self.screen.phase is Phase.WATCHING_BOTS:
            picture, caption = self._pause_words()
            pause = button(icon(picture), caption, look="primary", data_ui=self.on_pause)
            return panel("Watching", "", pause, button("Next move", data_action="@step"))
        if self.screen.phase is Phase.AWAITING_BOT:
            return panel(
                "", "", button("Let the computer move", look="primary", data_action="@step")
            )
        return None

    def game_changed(self, change: str) -> None:
        if change == "undo":
            self.is_paused = True

    def game_replaced(self) -> None:
        self.is_paused = False

    @command
    def on_pause(self, click: Click) -> None:
        self.is_paused = not self.is_paused

    @command
    def on_step(self, click: Click) -> None:
        screen = self.screen
        if (seat := screen.match.waiting_bot) is None:
            return
        screen.keep_from_now()
        screen.match.play_for_bot(seat)
        if not screen.match.humans:
            pause = _SECONDS_BETWEEN_MOVES * PACES[screen.pace] + _LEAST_SECONDS
            screen.session.show(screen.page, pause)

    @command
    def on_tick(self, click: Click) -> None:
        self.on_step(click)
