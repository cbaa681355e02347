"""The button that gives a link to this kind of game."""

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ...share import ShareScreen
from ..part import Part


class Share(Part):
    """The link starts a new game. To play this very game with someone, there is Invite."""

    def more_tools(self, scene: Scene) -> object:
        return tool("link", "Share a link", self.on_share)

    @command
    def on_share(self, click: Click) -> None:
        self.screen.session.open(ShareScreen(self.game.rules.title, f"play/{self.game.name}"))
