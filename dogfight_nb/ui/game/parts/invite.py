"""The button that opens a room for a friend."""

from dogfight_nb.drawing.controls import tool
from dogfight_nb.framework.scene import Scene

from ..part import Part


class Invite(Part):
    """Draws Invite, where this session can open rooms."""

    def tools(self, scene: Scene) -> object:
        return self.screen.session.rooms and tool(
            "people",
            "Invite",
            self.screen.on_invite,
            data_invite=True,
            aria_label="Invite a friend",
        )
