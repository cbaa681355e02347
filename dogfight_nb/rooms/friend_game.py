"""A room for one game: the host, the first guest to come, and anyone else as watchers."""

from contextlib import suppress
from typing import Self

from dogfight_nb.common.errors import BadOption
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import BUILT_IN
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.screen import Screen

from .errors import NotSaved
from .host_screen import HostScreen
from .limits import MOST_WATCHERS
from .parts import SavedParts
from .room import HOST, RoomActivity
from .table import Players, Table, with_new_secrets
from .table_screen import TableScreen

_PART = "game"


class FriendGame(RoomActivity):
    """One game between the host and a friend, with anyone else as a watcher."""

    kind = "game"
    most_guests = 1 + MOST_WATCHERS

    def __init__(self, game: Game, players: Players) -> None:
        self.title = game.rules.title
        self.saved_kind = game.name
        self.needs_hosts_code = game.name not in BUILT_IN
        self._first = game, players
        self._screens: dict[int, GameScreen] = {}

    @classmethod
    def of(cls, screen: Screen) -> Self | None:
        """Begin a game with the rules of the one on the screen.

        That game itself carries on, unless the host's saves hold the other side's secrets.
        """
        if not isinstance(screen, GameScreen):
            return None
        game = screen.game
        humans = screen.match.humans
        seat = humans[0] if humans else 0
        is_begun = any(mover in humans for mover, _ in game.moves) and not game.outcome
        is_open = {**game.view(1 - seat), "seat": None} == game.view(None)
        game = with_new_secrets(game, carry_on=is_begun and is_open and not game.pending)
        return cls.against(screen, game, seat)

    @classmethod
    def against(cls, screen: GameScreen, game: Game, seat: int) -> Self:
        """Seat the host in a game. They keep the pace and odds that they have on that screen."""
        for side, name in enumerate(game.sides):
            if automatic := screen.board.automatic_player(game.options, side):
                raise BadOption(
                    f"In this game {automatic} plays {name}, so there is no seat for a friend. "
                    "Start a game for two players, and then press Invite."
                )
        activity = cls(game, (None, HOST) if seat else (HOST, None))
        activity._screens[HOST] = screen
        return activity

    @classmethod
    def reopen(cls, parts: SavedParts, like: Screen | None) -> Self:
        return cls(*parts.required(_PART, Table.read))

    def opened(self) -> None:
        self.table = Table(self.room, _PART, *self._first)
        self.table.is_between_friends = True
        for guest in self.room.removed_guests:
            self.table.vacate(guest)

    def keeps_place_for(self, guest: int) -> bool:
        return guest in self.table.players

    def arriving(self, member: int) -> None:
        """Give an empty seat to whoever comes. If that cannot be saved, they watch for now."""
        table = self.table
        with table.game.lock, suppress(NotSaved):
            if None in table.players and member not in table.players:
                table.give_seat(table.players.index(None), member)

    def seat_to_give(self, guest: int) -> str | None:
        table = self.table
        return None if guest in table.players else table.game.sides[self._guests_seat]

    def give_seat(self, guest: int) -> None:
        with self.table.game.lock:
            self.table.give_seat(self._guests_seat, guest)

    @property
    def _guests_seat(self) -> int:
        return 1 - self.table.players.index(HOST)

    def screen_for(self, member: int) -> Screen:
        table = self.table
        with table.game.lock:
            screen = HostScreen(table) if member == HOST else TableScreen(table, member)
            if before := self._screens.get(member):
                screen.settings.overrides |= before.settings.overrides
            self._screens[member] = screen
            return screen

    def removed(self, member: int) -> None:
        with self.table.game.lock:
            self.table.vacate(member)

    def presence_changed(self, member: int) -> None:
        if member in self.table.players:
            self.table.redraw()
        self.room.redraw(HOST)
