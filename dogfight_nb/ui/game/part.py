"""The base of every part of the game screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.scene import Scene

if TYPE_CHECKING:
    from .screen import GameScreen


@dataclass(frozen=True)
class Sheet:
    """A page that covers the game, such as the rules. Assign one to `screen.dialog`."""

    title: str
    draw: Callable[[Scene], Markup]


class Part:
    """One feature of the game screen: what it draws, and the `@command` methods behind that.

    A screen obeys only the commands of the parts that it has. So leaving a part out removes both
    its buttons and its powers. Each drawing method returns anything that `el` takes as a child.
    """

    def __init__(self, screen: "GameScreen") -> None:
        self.screen = screen

    @property
    def game(self) -> Game:
        """The game on the board now."""
        return self.screen.game

    def tools(self, scene: Scene) -> object:
        """Draw buttons for the toolbar, which has room for six."""
        return None

    def more_tools(self, scene: Scene) -> object:
        """Draw buttons for the list that More opens."""
        return None

    def strip(self, scene: Scene) -> object:
        """Draw a message above the board, such as a hint."""
        return None

    def sidebar(self, scene: Scene) -> object:
        """Draw a column beside the board, such as the log."""
        return None

    def panel(self, scene: Scene) -> object:
        """Draw something in the tray's place. The first part that has one is shown."""
        return None

    def header_button(self, scene: Scene) -> object:
        """Draw a button in the scores' place, where no control of a board can be."""
        return None

    def ending_buttons(self, scene: Scene) -> object:
        """Draw buttons for the card that ends a game."""
        return None

    def game_changed(self, change: str) -> None:
        """Respond to "play", "supply" or "undo", before anything is drawn."""

    def game_replaced(self) -> None:
        """Respond to another game, or other players, being put on the board."""
