"""The widget for the menu of games."""

from ..screens.menu import MenuScreen
from .surface import Surface


class Menu(Surface):
    """Every game, one click away."""


def play() -> Menu:
    """A menu of the games."""
    return Menu(MenuScreen())
