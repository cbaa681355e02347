"""The widget for a room's host."""

from typing import TYPE_CHECKING

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import new_game
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.rooms.kernel import hosting
from dogfight_nb.rooms.notices import NoServerScreen
from dogfight_nb.ui.game.match import HUMAN, USUAL_PLAYERS
from dogfight_nb.ui.game.screen import GameScreen

from .boards import Board
from .lab import Lab
from .menu import play
from .surface import Surface

if TYPE_CHECKING:
    from dogfight_nb.rooms import room


class Room(Surface):
    """A game or a lesson that other people join by a link, with no account and no kernel.

    The widget shows the invitation, and then your own side of the game or the teacher's screen.
    It needs a Jupyter server. Where there is none, it says what would work instead.

    Args:
        what: A game's name, a `Game`, a board, an experiment or a `Lab`.
            With `reopen` it can be left out,
            unless the room holds a function or questions of your own.
        reopen: The short code or the link of a room that was opened on this server before.
        **options: For a game, the options of `Board`, except those that say who plays.
            For an experiment, those of `Lab`.

    Examples:
        >>> room = df.Room("circuit", track=10)
        >>> message = f"Play me at {room.link}"
        >>> live_class = df.Room(df.Lab("aces.duel"))
    """

    def __init__(
        self,
        what: str | Game | Experiment | Surface | None = None,
        /,
        *,
        reopen: str = "",
        **options: OptionValue,
    ) -> None:
        if isinstance(what, str | Game):
            options |= {"opponent": HUMAN, "player": HUMAN}
            what = Board(what, **options)
        elif isinstance(what, Experiment):
            what = Lab(what, **options)
        elif what is None and reopen and not options:
            what = play()
        elif not isinstance(what, Surface) or options:
            raise BadOption(
                f"A room cannot hold {quoted(what)}. "
                'Give it a game or a lab, as in Room("circuit", track=10) or Room(Lab(volley)).'
            )
        seat = what.seat if isinstance(what, Board) else 0
        self._room: room.Room | None = None
        behind = screen = what.hand_over()
        if isinstance(screen, GameScreen):  # Back must not lead to the friend's cards.
            behind = GameScreen(new_game(screen.game.name, **screen.game.options), USUAL_PLAYERS)
        super().__init__(behind)
        assert self._session
        if not (found := hosting()):
            self._session.open(NoServerScreen())
        else:
            self._room = found.enter(self._session, found.room_for(screen, reopen, seat)).room
        self._session.changed()

    @property
    def code(self) -> str | None:
        """The six characters that guests can type, or None where there is no server."""
        return self._room.code if self._room else None

    @property
    def link(self) -> str | None:
        """The whole address that guests open, or None where there is no server."""
        return self._room.link(self._session.origin) if self._room and self._session else None
