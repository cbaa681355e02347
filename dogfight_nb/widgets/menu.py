"""The widget for the menu of games."""

from dogfight_nb.ui.menu import MenuScreen

from .surface import Surface


class Menu(Surface):
    """The widget that `play` returns."""


def play() -> Menu:
    """Show the menu: every game, its tutorial, the lessons, and this browser's saved work.

    Returns:
        The widget. To go straight to one game, use its class, as in `Aces(opponent="ace")`.

    Examples:
        >>> df.play()
        Menu()
    """
    return Menu(MenuScreen())
