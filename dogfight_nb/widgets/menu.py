"""The widget for the menu of games."""

from dogfight_nb.common.errors import BadOption
from dogfight_nb.ui.menu import MenuScreen

from .surface import Surface


class Menu(Surface):
    """Every game, one click away."""


def play(*unwanted: object, **options: object) -> Menu:
    """A menu of the games."""
    if unwanted or options:
        raise BadOption(
            'play() takes no arguments. For one game, use its class, as in Aces(opponent="ace").'
        )
    return Menu(MenuScreen())
