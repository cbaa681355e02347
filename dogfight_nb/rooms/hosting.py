"""Opening a room from a screen, and taking the host's place in it."""

import secrets
from collections.abc import Collection
from functools import partial

from dogfight_nb.common.errors import BadFile, BadOption
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.host import Host
from dogfight_nb.ui.screen import Screen

from .friend_game import FriendGame
from .holder import HeldRooms, activity_of
from .limits import Refused
from .live.activity import LiveClass
from .notices import EndedScreen
from .room import CLOSED, HOST, Activity, Attendee, Room
from .tickets import Ticket


class Hosting:
    """Serves as a Host's `rooms`."""

    def __init__(self, rooms: HeldRooms) -> None:
        self.rooms = rooms

    def invite(self, host: Host) -> None:
        self.begin(host, activity_of(host.top))

    def begin(self, host: Host, activity: Activity, guests: Collection[int] = ()) -> None:
        self.enter(host, self.rooms.open(activity, guests))

    def room_for(self, screen: Screen, reopen: str, seat: int) -> Room:
        """For the server's owner, in a cell. A game keeps the seed that they gave it."""
        if reopen:
            return self.rooms.reopen(self.rooms.site.rooms.named(reopen), like=screen)
        if isinstance(screen, GameScreen) and not screen.match.bots:
            if screen.game.timeline.record.at_table:
                raise BadOption('A room rolls its own dice. Leave out chance="table".')
            return self.rooms.open(FriendGame.against(screen, screen.game.copy(), seat))
        return self.rooms.open(activity_of(screen))

    def reopen(self, host: Host, ticket: bytes, even_if_closed: bool = False) -> None:
        shown = Ticket.read(ticket)
        folder = self.rooms.site.rooms[shown.key]
        if shown.results and not folder.exists:
            activity = LiveClass.from_results(shown.results, like=host.stack[0])
            self.begin(host, activity, activity.state.seats_with_work)
            return
        token = folder.read_roll().tokens[HOST]
        if not secrets.compare_digest(token.encode(), shown.token.encode(errors="replace")):
            raise BadFile("That ticket is not this room's. Only its host can open it again.")
        if even_if_closed or folder.read_holder():
            self.enter(host, self.rooms.reopen(folder, like=host.stack[0]))
        else:
            host.open(EndedScreen(CLOSED, ticket))

    def enter(self, host: Host, room: Room) -> Attendee:
        def dismiss(why: Refused) -> None:
            ended = EndedScreen(str(why), room.ticket.write())
            self.rooms.workers.redraw(partial(attendee.draw, ended))

        attendee = Attendee(room, HOST, dismiss)
        attendee.host, attendee.browsers = host, 0
        with attendee.screen.lock:
            host.open(attendee.screen)
        room.attend(attendee)
        return attendee
