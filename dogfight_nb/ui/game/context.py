"""What a board's own commands are given: the whole game, or in a room one seat of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.engine.game import Game

if TYPE_CHECKING:
    from .screen import GameScreen


class ScreenContext:
    """The `BoardContext` of a game screen. Its members are described there."""

    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self.notes = screen.notes
        self.shared = bool(screen.match.remote)
        self.confirm = screen.session.confirm
        self.download = screen.session.download
        self.print_page = screen.session.print_page

    @property
    def draft(self) -> dict[str, object]:
        return self._screen.draft

    @property
    def actor(self) -> int | None:
        return self._screen.actor

    @property
    def game(self) -> Game:
        screen = self._screen
        return screen.game.limited_to(screen.match.humans) if self.shared else screen.game

    def start(self, game: Game, players: Sequence[str] | None = None) -> None:
        if self.shared:
            raise IllegalMove("That needs the other player. Here you act for your own side only.")
        self._screen.start(game, players)
        self.notes = self._screen.notes
