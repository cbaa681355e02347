"""Opening a room from a screen, and taking the host's place in it."""

import secrets
from collections.abc import Collection
from functools import partial

from dogfight_nb.common.errors import BadFile, BadOption
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.screen import Screen
from dogfight_nb.ui.session import Session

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

    def invite(self, session: Session) -> None:
        self.begin(session, activity_of(session.top))

    def begin(self, session: Session, activity: Activity, guests: Collection[int] = ()) -> None:
        self.enter(session, self.rooms.open(activity, guests))

    def room_for(self, screen: Screen, reopen: str, seat: int) -> Room:
        """For the server's owner, in a cell. A game keeps the seed that they gave it."""
        if reopen:
            return self.rooms.reopen(self.rooms.site.rooms.named(reopen), like=screen)
        if isinstance(screen, GameScreen) and not screen.match.bots:
            if screen.game.uses_real_dice:
                raise BadOption('A room rolls its own dice. Leave out chance="table".')
            return self.rooms.open(FriendGame.against(screen, screen.game.copy(), seat))
        return self.rooms.open(activity_of(screen))

    def reopen(self, session: Session, ticket: bytes, even_if_closed: bool = False) -> None:
        shown = Ticket.read(ticket)
        folder = self.rooms.site.rooms[shown.key]
        if shown.results and not folder.exists:
            activity = LiveClass.from_results(shown.results, like=session.stack[0])
            self.begin(session, activity, activity.state.seats_with_work)
            return
        token = folder.read_roll().tokens[HOST]
        if not secrets.compare_digest(token.encode(), shown.token.encode(errors="replace")):
            raise BadFile("That ticket is not this room's. Only its host can open it again.")
        if even_if_closed or folder.read_holder():
            self.enter(session, self.rooms.reopen(folder, like=session.stack[0]))
        else:
            session.open(EndedScreen(CLOSED, ticket))

    def enter(self, session: Session, room: Room) -> Attendee:
        def dismiss(why: Refused) -> None:
            ended = EndedScreen(str(why), room.ticket.write())
            self.rooms.workers.redraw(partial(attendee.draw, ended))

        attendee = Attendee(room, HOST, dismiss)
        attendee.session, attendee.browsers = session, 0
        with attendee.screen.lock:
            session.open(attendee.screen)
        room.attend(attendee)
        return attendee
