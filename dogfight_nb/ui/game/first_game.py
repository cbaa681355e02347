"""The game that the menu starts: a short one, already set up, against the next opponent."""

from dogfight_nb.framework.registry import new_game, spec_named

from ..screen import ScreenSession
from . import ladder
from .match import HUMAN
from .parts.rematch import Rematch, with_good_opening
from .screen import GameScreen


def open_first_game(session: ScreenSession, name: str) -> None:
    """Open a game's short form, against the level above the best that has been beaten."""
    board = spec_named(name).board
    game = with_good_opening(new_game(name, **board.first_game), board)
    screen = GameScreen(game, (HUMAN, ladder.next_opponent(session.progress, game.name)))
    session.open(screen)
    if rematch := screen.part(Rematch):
        rematch.sets_up_for_player = True
        rematch.set_up()
