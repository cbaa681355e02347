"""The curtain that hides one person's secrets from the other, at a shared screen."""

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ..layout import panel
from ..match import Phase
from ..part import Part


class Curtain(Part):
    """Asks the next person to take the screen, and shows their secrets once they have."""

    def panel(self, scene: Scene) -> object:
        if self.screen.phase is not Phase.HANDING_OVER:
            return None
        coming, leaving = self._names()
        return panel((icon("eye"), f"Your turn, {coming}"), f"{leaving}, look away.")

    def header_button(self, scene: Scene) -> object:
        """It is kept off the board, so that a second tap on a card cannot lift the curtain."""
        if self.screen.phase is not Phase.HANDING_OVER:
            return None
        return button(
            icon("eye"),
            f"I am {self._names()[0]}: show me",
            look="df-primary df-look",
            data_action="@look",
            data_deliberate=True,
        )

    def _names(self) -> tuple[str, str]:
        first, second = self.game.sides
        return (second, first) if self.screen.match.curtain_for else (first, second)

    @command
    def on_look(self, click: Click) -> None:
        match = self.screen.match
        match.looking = match.curtain_for
        self.screen.session.turn += 1
