"""A room: who belongs to it, who is there now, and what it keeps."""

import hashlib
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from threading import RLock
from typing import ClassVar, Self

from dogfight_nb.ui.screen import Screen
from dogfight_nb.ui.session import Session

from .limits import Refused
from .site import Site
from .storage import CODE_LENGTH, Roll, RoomFolder
from .tickets import Ticket
from .workers import Workers

HOST = 0  # Guests are numbered from 1, in order of joining.
CLOSED = "The host has closed this room."
REMOVED = "The host has removed you from this room."
MOVED = "The room has been opened in another place."
ELSEWHERE = "This seat is now open in another window."


class Activity(ABC):
    """What a room is for: a game or a class."""

    kind: ClassVar[str]
    most_guests: ClassVar[int]
    title: str
    saved_kind = "lab"  # A widget that keeps such work offers the room back after a restart.
    room: "Room"  # set before `opened`

    @classmethod
    @abstractmethod
    def of(cls, screen: Screen) -> Self | None:
        """What inviting people to that screen would begin, if it is of this kind."""

    @classmethod
    @abstractmethod
    def reopen(cls, parts: Mapping[str, bytes], like: Screen | None) -> Self:
        """From what was kept. No code is kept, so a teacher's own comes from `like`."""

    @abstractmethod
    def opened(self) -> None:
        """Called once `room` is set, in a new room or a reopened one."""

    @abstractmethod
    def screen_for(self, member: int) -> Screen:
        """Asked whenever a member connects. It must have no command that they may not use."""

    def results(self) -> dict[str, str]:
        """Parts for the host's browser to keep too. They must hold no player's secret."""
        return {}

    def removed(self, member: int) -> None:
        """The host has removed a guest."""

    def presence_changed(self, member: int) -> None:
        self.room.redraw(HOST)


class Attendee:
    """A member's screen in one browser or widget."""

    session: Session

    def __init__(self, room: "Room", member: int, dismiss: Callable[[Refused], None]) -> None:
        self.room, self.member, self.dismiss = room, member, dismiss
        self.screen = room.activity.screen_for(member)
        self.browsers = 1  # that show it; a widget can be in none, or in several
        self.must_reseat = False

    @property
    def seated(self) -> bool:
        """False once Back has been used to leave the room."""
        return self.screen in self.session.stack

    def draw(self, instead: Screen | None = None) -> bool:
        """False if it must wait for a click that is under way."""
        lock = self.session.top.lock
        if not lock.acquire(blocking=False):
            return False
        try:
            if self.seated:
                self._draw(instead)
        finally:
            lock.release()
        return True

    def _draw(self, instead: Screen | None) -> None:
        session = self.session
        if self.must_reseat and not instead:
            self.must_reseat = False
            instead = self.room.activity.screen_for(self.member)
        while instead and session.top is not self.screen:
            session.close_top()
        if instead and instead is not self.screen:
            with instead.lock:
                session.replace_top(instead)
                self.screen = instead
        with session.top.lock:
            if session.top is self.screen:
                self.screen.appeared()
                session.changed()


class Room:
    def __init__(
        self, folder: RoomFolder, roll: Roll, activity: Activity, site: Site, workers: Workers
    ) -> None:
        self.lock = RLock()  # Hold it briefly, and take no screen's lock meanwhile.
        self.key, self.activity, self.site = folder.key, activity, site
        self.ended: Refused | None = None  # why this process no longer holds the room
        self._folder, self._roll, self.workers = folder, roll, workers
        self._attendees: dict[int, Attendee] = {}
        self._kept: dict[str, int] = {}
        self._holder = folder.read_holder()
        activity.room = self
        activity.opened()

    @property
    def code(self) -> str:
        return self.key[:CODE_LENGTH].upper()

    def link(self, origin: str) -> str:
        return self.site.address(origin) + self.key

    # Who belongs

    @property
    def guests(self) -> list[int]:
        return [n for n in range(1, len(self._roll.tokens)) if n not in self._roll.removed]

    @property
    def locked(self) -> bool:
        return self._roll.locked

    def token_of(self, member: int) -> str:
        return self._roll.tokens[member]

    @property
    def ticket(self) -> Ticket:
        return Ticket(self.key, self.token_of(HOST), self.activity.results())

    @property
    def beacon(self) -> str:
        """Lets the page of a host's widget say that it is open, and do nothing else."""
        return hashlib.sha256(self.token_of(HOST).encode()).hexdigest()[:32]

    def member_with(self, token: str) -> int | None:
        given = token.encode(errors="replace")
        tokens = enumerate(self._roll.tokens)
        return next((n for n, each in tokens if secrets.compare_digest(each.encode(), given)), None)

    def admit(self, tokens: Sequence[str]) -> int:
        """The member that a browser is. Its tab's own token comes first, then any others it has."""
        with self.lock:
            self._refuse_if_ended()
            for place, member in enumerate(map(self.member_with, tokens)):
                if member in self._roll.removed:
                    raise Refused(REMOVED)
                # A host who tries the invitation in a second tab is a guest there.
                if member is not None and not (member == HOST and place and self.is_here(HOST)):
                    return member
            if self.locked:
                raise Refused("This room is locked. Ask the host to unlock it, then try again.")
            if len(self.guests) >= self.activity.most_guests:
                raise Refused(f"This room is full. It holds {self.activity.most_guests} guests.")
            self._roll.tokens.append(secrets.token_urlsafe(16))
            self._folder.write_roll(self._roll)
            return len(self._roll.tokens) - 1

    def set_locked(self, locked: bool) -> None:
        with self.lock:
            self._refuse_if_ended()
            self._roll.locked = locked
            self._folder.write_roll(self._roll)

    def remove(self, guest: int) -> None:
        with self.lock:
            self._refuse_if_ended()
            self._roll.removed.append(guest)
            self._folder.write_roll(self._roll)
            attendee = self._attendees.pop(guest, None)
        if attendee:
            attendee.dismiss(Refused(REMOVED))
        self.activity.removed(guest)

    # Who is there

    @property
    def empty(self) -> bool:
        return not any(map(self.is_here, list(self._attendees)))

    def attendee(self, member: int) -> Attendee | None:
        attendee = self._attendees.get(member)
        return attendee if attendee and attendee.seated else None

    def is_here(self, member: int) -> bool:
        attendee = self.attendee(member)
        return bool(attendee and attendee.browsers)

    def attend(self, attendee: Attendee) -> None:
        with self.lock:
            self._refuse_if_ended()
            if attendee.member in self._roll.removed:
                raise Refused(REMOVED)
            earlier = self._attendees.get(attendee.member)
            self._attendees[attendee.member] = attendee
        if earlier:
            earlier.dismiss(Refused(ELSEWHERE))
        self.activity.presence_changed(attendee.member)

    def leave(self, attendee: Attendee) -> None:
        with self.lock:
            if self._attendees.get(attendee.member) is attendee:
                del self._attendees[attendee.member]
        self.activity.presence_changed(attendee.member)

    def redraw(self, *members: int) -> None:
        """Returns at once. Requests that pile up are drawn once."""
        for attendee in filter(None, map(self._attendees.get, members)):
            self.workers.redraw(attendee.draw)

    def reseat(self, *members: int) -> None:
        """Give these members whatever screen the activity now has for them."""
        for attendee in filter(None, map(self._attendees.get, members)):
            attendee.must_reseat = True
        self.redraw(*members)

    # Keeping and ending

    def keep(self, name: str, content: bytes) -> None:
        """It is on disk when this returns, so keep a move or result before confirming it."""
        if self._kept.get(name) != hash(content):
            self._refuse_if_ended()
            self._folder.write_part(name, content)
            self._kept[name] = hash(content)
            self._refuse_if_ended()  # The next holder may have read the folder meanwhile.

    def close(self) -> None:
        """What was kept stays, for the host to reopen."""
        self._refuse_if_ended()
        self._folder.write_holder(None)
        self.end(Refused(CLOSED))

    def end(self, why: Refused) -> None:
        with self.lock:
            self.ended = why
            attendees, self._attendees = self._attendees, {}
        for attendee in attendees.values():
            attendee.dismiss(why)

    def is_held(self) -> bool:
        """The last process to open a room holds it, and the one before lets go."""
        if not self.ended and self._folder.read_holder() != self._holder:
            self.end(Refused(MOVED, final=False))
        return not self.ended

    def _refuse_if_ended(self) -> None:
        if not self.is_held():
            raise Refused(str(self.ended), str(self.ended) != MOVED)
