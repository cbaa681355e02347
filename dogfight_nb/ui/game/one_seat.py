"""What a board's own commands are given when someone else sits at another screen."""

from collections.abc import Sequence
from typing import Any, NoReturn

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.board_commands import BoardContext


def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise IllegalMove("That needs the other player. Here you act for your own side only.")


class _OneSeatGame(Game):
    undo = retract = supply = _refuse

    def __init__(self, game: Game, seats: Sequence[int]) -> None:
        super().__init__(game.timeline)
        self._seats = seats

    def play(self, seat: int, action: object) -> None:
        if seat not in self._seats:
            _refuse()
        super().play(seat, action)


class OneSeatContext:
    start = _refuse
    shared = True

    def __init__(self, whole: BoardContext, seats: Sequence[int]) -> None:
        self.game = _OneSeatGame(whole.game, seats)
        self.notes, self.draft, self.actor = whole.notes, whole.draft, whole.actor
        self.confirm = whole.confirm
        self.download, self.print_page = whole.download, whole.print_page
