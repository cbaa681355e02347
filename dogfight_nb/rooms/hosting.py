"""Opening a room from a screen, and taking the host's place in it."""

from collections.abc import Collection
from functools import partial

from dogfight_nb.common.errors import BadFile, BadOption
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.screen import Screen
from dogfight_nb.ui.session import Session

from .errors import CLOSED, Refused
from .friend_game import FriendGame
from .held_rooms import HeldRooms, activity_of
from .live.activity import LiveClass
from .notices import EndedScreen
from .parts import SavedParts
from .room import HOST, Attendee, Room, RoomActivity
from .tickets import Ticket


class Hosting:
    """What a session's Invite and Resume do. It serves as `Session.rooms`."""

    def __init__(self, rooms: HeldRooms) -> None:
        self.rooms = rooms

    def invite(self, session: Session) -> None:
        """Open a room for the game or the lab that is on show."""
        self.begin(session, activity_of(session.top))

    def begin(self, session: Session, activity: RoomActivity, guests: Collection[int] = ()) -> None:
        """Open a room for an activity, and enter it. `guests` is as for `HeldRooms.open`."""
        self.enter(session, self.rooms.open(activity, guests))

    def room_for(self, screen: Screen, reopen: str, seat: int) -> Room:
        """Open a room for the server's owner, in a cell. A game keeps the seed that they gave it.

        Args:
            screen: The game or the lab.
            reopen: The short code or the link of a kept room, or "" for a new one.
            seat: The host's seat in a new game.
        """
        if reopen:
            return self.rooms.reopen(self.rooms.site.rooms.named(reopen), like=screen)
        if isinstance(screen, GameScreen) and not screen.match.bots:
            if screen.game.uses_real_dice:
                raise BadOption('A room rolls its own dice. Leave out chance="table".')
            return self.rooms.open(FriendGame.against(screen, screen.game.copy(), seat))
        return self.rooms.open(activity_of(screen))

    def reopen(self, session: Session, ticket: bytes, even_if_closed: bool = False) -> None:
        """Return a host to their room. A class whose room has gone gets a new one.

        Args:
            session: The host's session.
            ticket: What their browser kept.
            even_if_closed: Whether to open a room that they closed, without asking first.
        """
        shown = Ticket.read(ticket)
        folder = self.rooms.site.rooms[shown.key]
        like = session.stack[0]
        try:
            members = folder.read_members()
        except BadFile:
            if not shown.results:
                raise
            activity = LiveClass.from_results(SavedParts(shown.copies), like)
            self.begin(session, activity, activity.state.seats_with_work)
            return
        if members.member_with(shown.token) != HOST:
            raise BadFile("That ticket is not this room's. Only its host can open it again.")
        if even_if_closed or folder.read_address():
            self.enter(session, self.rooms.reopen(folder, like, shown.copies))
        else:
            session.open(EndedScreen(CLOSED, ticket))

    def enter(self, session: Session, room: Room) -> Attendee:
        """Open the host's screen of a room, on top of what the session shows."""

        def dismiss(why: Refused) -> None:
            ended = EndedScreen(str(why), room.ticket.write())
            self.rooms.workers.redraw(partial(attendee.draw, ended))

        attendee = Attendee(room, HOST, dismiss)
        attendee.session = session
        attendee.browsers = 0  # until a page's beacon says otherwise
        with attendee.screen.lock:
            session.open(attendee.screen)
        room.attend(attendee)
        return attendee
