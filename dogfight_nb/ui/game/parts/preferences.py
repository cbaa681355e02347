"""The switches for odds, sound, speed and forced moves."""

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ..part import Part
from ..settings import PACES


def _switch(
    part: Part, picture: str, caption: str, setting: str, handler: object, **more: object
) -> Markup:
    is_on = part.screen.settings[setting]
    return tool(picture, caption, str(handler), aria_pressed=str(is_on).lower(), **more)


class OddsSwitch(Part):
    """The Odds button."""

    def tools(self, scene: Scene) -> object:
        return _switch(self, "odds", "Odds", "show_odds", self.on_odds, data_hotkey="o")

    @command
    def on_odds(self, click: Click) -> None:
        self.screen.settings.toggle("show_odds")


class Preferences(Part):
    """The Sound button, and the settings under More."""

    def tools(self, scene: Scene) -> object:
        picture = "sound" if self.screen.settings["sound"] else "mute"
        return _switch(self, picture, "Sound", "sound", self.on_sound, data_hotkey="m")

    def more_tools(self, scene: Scene) -> object:
        speed = tool(
            "pace", f"Speed: {self.screen.pace}", self.on_pace, data_repeat=True, data_stay=True
        )
        if not (self.screen.match.humans and self.screen.driver.makes_moves):
            return speed
        picture = "ticked" if self.screen.settings["every_move"] else "unticked"
        caption = "Make every move myself"
        return speed, _switch(
            self, picture, caption, "every_move", self.on_every_move, data_stay=True
        )

    @command
    def on_sound(self, click: Click) -> None:
        self.screen.settings.toggle("sound")

    @command
    def on_pace(self, click: Click) -> None:
        order = list(PACES)
        following = order[(order.index(self.screen.pace) + 1) % len(order)]
        self.screen.settings.choose("pace", following)

    @command
    def on_every_move(self, click: Click) -> None:
        self.screen.settings.toggle("every_move")
