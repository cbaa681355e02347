"""A room for one game: the host, the first guest to come, and anyone else as watchers."""

from contextlib import suppress
from typing import Any, Self

from dogfight_nb.common.errors import BadOption
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import BUILT_IN
from dogfight_nb.framework.scene import Scene
from dogfight_nb.ui.game import page as parts
from dogfight_nb.ui.game.live import Dialog
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.screen import Click, Screen

from .errors import NotSaved
from .invitation import RoomControls, guest_list, invitation
from .limits import MOST_WATCHERS
from .parts import SavedParts
from .room import HOST, Activity
from .table import Players, Table, with_new_secrets
from .table_screen import TableScreen

_PART = "game"


def _leaves_a_game_behind(screen: "HostScreen") -> bool:
    begun = (screen.session.saved_work.get(each.work_id) for each in screen.session.stack[:-1])
    return not screen.game.moves and any(copy and copy.offer for copy in begun)


def _lobby(screen: "HostScreen", values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    room, title = screen.room, screen.game.rules.title
    is_free = None in screen.table.players
    note = (
        is_free
        and _leaves_a_game_behind(screen)
        and el("p", "You and your friend start a new game. The one you began is on your shelf.")
    )
    card = el("div", invitation(screen, room), note, guest_list(screen, room))
    heading = f"Invite a friend to play {title}" if is_free else "Invite others to watch"
    return heading, el("div.dfr-lobby", CLOUD_LAYER, card)


class HostScreen(RoomControls, TableScreen):
    sheets = {**GameScreen.sheets, "invite": _lobby}  # noqa: RUF012
    shared_commands = frozenset(
        {*TableScreen.shared_commands, "invite", "resume"}
        | {"close_room", "lock_room", "pick_guest", "remove_guest"}
    )

    def __init__(self, table: Table) -> None:
        super().__init__(table, HOST)
        self._awaits_friend = None in table.players
        if self._awaits_friend:
            self.dialog = Dialog("invite")

    def page(self) -> Markup:
        if self._awaits_friend and None not in self.table.players:
            self._awaits_friend, self.dialog = False, None
        return super().page()

    def tools(self, scene: Scene) -> Markup:
        return join(parts.invite_tool(self), super().tools(scene))

    def name_of(self, guest: int) -> str:
        seat = self.table.seat_of(guest)
        return f"Watcher {guest}" if seat is None else self.game.sides[seat]

    @command
    def on_invite(self, click: Click) -> None:
        self.dialog = Dialog("invite")


class FriendGame(Activity):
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
        """The friend takes over the other side, unless the host's saves hold its secrets."""
        if not isinstance(screen, GameScreen):
            return None
        game, humans = screen.game, screen.match.humans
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
                screen.pace, screen.show_odds = before.pace, before.show_odds
            self._screens[member] = screen
            return screen

    def removed(self, member: int) -> None:
        with self.table.game.lock:
            self.table.vacate(member)

    def presence_changed(self, member: int) -> None:
        if member in self.table.players:
            self.table.redraw()
        self.room.redraw(HOST)
