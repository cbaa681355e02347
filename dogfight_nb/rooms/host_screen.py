"""The host's view of a game with a friend: the table, and the invitation over it."""

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.framework.scene import Scene
from dogfight_nb.ui.game.part import Sheet
from dogfight_nb.ui.game.parts.invite import Invite
from dogfight_nb.ui.screen import Click

from .invitation import RoomControls, guest_list, invitation
from .room import HOST
from .table import Table
from .table_screen import TABLE_PARTS, TableScreen


class HostScreen(RoomControls, TableScreen):
    """The host's game screen. It opens on the invitation, which closes when the friend arrives."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, HOST, (*TABLE_PARTS, Invite))
        self._awaits_friend = self._has_free_seat
        if self._awaits_friend:
            self.on_invite(Click())

    @property
    def _has_free_seat(self) -> bool:
        return None in self.table.players

    def page(self) -> Markup:
        if self._awaits_friend and not self._has_free_seat:
            self._awaits_friend = False
            self.dialog = None
        return super().page()

    def name_of(self, guest: int) -> str:
        seat = self.table.seat_of(guest)
        return f"Watcher {guest}" if seat is None else self.game.sides[seat]

    @command
    def on_invite(self, click: Click) -> None:
        """Show the invitation and the host's controls."""
        title = "Invite others to watch"
        if self._has_free_seat:
            title = f"Invite a friend to play {self.game.rules.title}"
        self.dialog = Sheet(title, self._lobby)

    def _lobby(self, scene: Scene) -> Markup:
        note = None
        if self._has_free_seat and self._leaves_a_game_behind():
            note = el("p", "You and your friend start a new game. Yours stays in Saved work.")
        card = el("div", invitation(self, self.room), note, guest_list(self, self.room))
        return el("div.dfr-lobby", CLOUD_LAYER, card)

    def _leaves_a_game_behind(self) -> bool:
        slots = (self.session.saved_work.get(screen.work_id) for screen in self.session.stack[:-1])
        return not self.game.moves and any(slot and slot.offer for slot in slots)
