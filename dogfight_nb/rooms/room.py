"""A room: who belongs to it, who is there now, and what it saves.

A room writes first, and then shows. Every change goes to disk before anyone can see it, and a
change that cannot be written does not happen. docs/internals/rooms.md explains the whole.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import RLock
from typing import ClassVar, Self

from dogfight_nb.common.errors import listed
from dogfight_nb.ui.screen import Screen
from dogfight_nb.ui.session import Session

from .errors import CLOSED, ELSEWHERE, MOVED, REMOVED, NotSaved, Refused
from .lease import Lease
from .members import HOST as HOST
from .members import MemberList
from .parts import SavedParts
from .site import Site
from .storage import CODE_LENGTH, ProcessAddress, RoomFolder
from .tickets import Ticket
from .workers import Workers


class RoomActivity(ABC):
    """What a room is for: a game between friends, or a live class.

    It saves its work with `Room.save`, in parts that it names, and reads them in `reopen`.
    """

    kind: ClassVar[str]  # its name in the member list's file
    most_guests: ClassVar[int]
    title: str
    saved_kind = "lab"  # A widget that keeps such work offers the room back after a restart.
    kinds_to_resume: Collection[str] = ()  # Any others that such a room has been kept under.
    needs_hosts_code = False  # If so, no other process could reopen it, so it stays in memory.
    room: "Room"  # set before `opened`

    @classmethod
    @abstractmethod
    def of(cls, screen: Screen) -> Self | None:
        """Return what Invite would begin on that screen, or None if it is of another kind."""

    @classmethod
    @abstractmethod
    def reopen(cls, parts: SavedParts, like: Screen | None) -> Self:
        """Rebuild the activity from its saved parts.

        Args:
            parts: What the room has saved.
            like: The host's screen, if there is one. Code is never saved, so a teacher's own
                function and questions are taken from here.
        """

    @abstractmethod
    def opened(self) -> None:
        """Finish setting up, now that `room` is set. The room may be new or reopened."""

    @abstractmethod
    def screen_for(self, member: int) -> Screen:
        """Return a member's screen. It must have no command that they may not use."""

    def is_outdated_by(self, like: Screen | None) -> bool:
        """Say whether `reopen` would now take something else from the host's screen."""
        return False

    def results(self) -> dict[str, str]:
        """Return the parts that the host's browser keeps too. They hold no player's secret."""
        return {}

    def keeps_place_for(self, guest: int) -> bool:
        """Say whether a guest who is away still counts as being in the room."""
        return True

    def arriving(self, member: int) -> None:
        """Prepare for a member who is connecting, before their screen is made."""

    def seat_to_give(self, guest: int) -> str | None:
        """Name the side that the host could give to this guest, if they are only watching."""
        return None

    def give_seat(self, guest: int) -> None:
        """Give a guest the side that `seat_to_give` names."""

    def removed(self, member: int) -> None:
        """Follow the removal of a guest. The member list records it, so save nothing here."""

    def presence_changed(self, member: int) -> None:
        """Redraw whichever screens show that a member has come or gone."""
        self.room.redraw(HOST)


class Attendee:
    """A member's screen in one browser or widget.

    Args:
        room: The room that they are in.
        member: Their number.
        dismiss: Tells the browser or the widget why it is no longer in the room.
    """

    session: Session  # set before `Room.attend`

    def __init__(self, room: "Room", member: int, dismiss: Callable[[Refused], None]) -> None:
        self.room = room
        self.member = member
        self.dismiss = dismiss
        room.activity.arriving(member)
        self.screen = room.activity.screen_for(member)
        self.browsers = 1  # that show it; a widget can be in none, or in several
        self.must_reseat = False

    @property
    def seated(self) -> bool:
        """Whether the room's screen is still open. Back leaves the room."""
        return self.screen in self.session.stack

    def draw(self, instead: Screen | None = None, wait: bool = False) -> bool:
        """Send the member their screen as it now is.

        Args:
            instead: A screen to put in its place first.
            wait: Whether to wait for a click that is under way.

        Returns:
            False if such a click was in the way, so that nothing was drawn.
        """
        lock = self.session.top.lock
        if not lock.acquire(blocking=wait):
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
    """One open room, in the process that has its lease. `HeldRooms` makes these.

    Attributes:
        lock: Guards the members and attendees. Take no screen's lock while you hold it.
        ended: Why this process no longer holds the room, or None while it does.
        warning: What the host should know about the room's saved work, until they dismiss it.
        damaged: The parts that could not be read, and have not been written since.
        network: The address of this computer that the host chose for the link, if any.
    """

    def __init__(
        self,
        folder: RoomFolder,
        lease: Lease,
        members: MemberList,
        parts: SavedParts,
        activity: RoomActivity,
        site: Site,
        workers: Workers,
    ) -> None:
        self.lock = RLock()
        self.key = folder.key
        self.activity = activity
        self.site = site
        self.workers = workers
        self.ended: Refused | None = None
        self.warning = ""
        self.damaged = parts.damaged
        self.network = ""
        self._folder = folder
        self._lease = lease
        self._members = members
        self._attendees: dict[int, Attendee] = {}
        self._arriving: set[int] = set()
        self._saved = {name: hash(content) for name, content in parts.contents.items()}
        activity.room = self
        activity.opened()
        if parts.damaged:
            names = listed([name.replace("-", " ") for name in sorted(parts.damaged)], "and")
            self.warning = f"The saved work of {names} was damaged. Everything else is here."

    @property
    def code(self) -> str:
        """The short code, which people type."""
        return self.key[:CODE_LENGTH].upper()

    def address(self, origin: str) -> str:
        """Return where guests go to type the code, given the origin of the host's own page."""
        return self.site.address(origin, self.network)

    def link(self, origin: str) -> str:
        """Return the whole invitation link, given the origin of the host's own page."""
        return self.address(origin) + self.key

    # Who belongs

    @property
    def guests(self) -> list[int]:
        """The guests who are here, or whose place is kept for them."""
        return [guest for guest in self._members.guests if self._counts(guest)]

    def _counts(self, guest: int) -> bool:
        is_present = guest in self._attendees or guest in self._arriving
        return is_present or self.activity.keeps_place_for(guest)

    @property
    def removed_guests(self) -> list[int]:
        """The guests whom the host has removed, and could let back in."""
        return self._members.removed_guests

    @property
    def locked(self) -> bool:
        """Whether newcomers are refused."""
        return self._members.locked

    def token_of(self, member: int) -> str:
        """Return the secret that brings a member's browser back to their seat."""
        return self._members.tokens[member]

    @property
    def ticket(self) -> Ticket:
        """What the host's browser keeps, in order to open the room again."""
        return Ticket(self.key, self.token_of(HOST), self.activity.results())

    @property
    def beacon(self) -> str:
        """A secret that lets the page of a host's widget say that it is open, and do no more."""
        return hashlib.sha256(self.token_of(HOST).encode()).hexdigest()[:32]

    def admit(self, tokens: Sequence[str]) -> int:
        """Decide which member a browser is, and make it a new one if need be.

        Args:
            tokens: Its tab's own token first, then any others that the browser has.

        Returns:
            The member's number. Follow with `attend`, or else with `stop_expecting`.
        """
        with self.lock:
            self._refuse_if_ended()
            member = self._returning_member(tokens)
            if member is None:
                member = self._free_number()
                self._save_members(self._members.with_newcomer(member))
            self._arriving.add(member)
            return member

    def _returning_member(self, tokens: Sequence[str]) -> int | None:
        for place, token in enumerate(tokens):
            member = self._members.member_with(token)
            if member in self._members.removed:
                raise Refused(REMOVED)
            # A host who tries the invitation in a second tab is a guest there.
            is_hosts_second_tab = member == HOST and place > 0 and self.is_here(HOST)
            if member is not None and not is_hosts_second_tab:
                return member
        return None

    def _free_number(self) -> int:
        """Choose a newcomer's number. A full list reuses that of a watcher who has gone."""
        if self.locked:
            raise Refused("This room is locked. Ask the host to unlock it, then try again.")
        if len(self._members.guests) < self.activity.most_guests:
            return len(self._members.tokens)
        for guest in self._members.guests:
            if not self._counts(guest):
                return guest
        raise Refused(f"This room is full. It holds {self.activity.most_guests} guests.")

    def set_locked(self, locked: bool) -> None:
        """Refuse newcomers, or let them in again. Members can always come back."""
        with self.lock:
            self._save_members(replace(self._members, locked=locked))

    def remove(self, guest: int) -> None:
        """Send a guest away, and keep their browser out. Their work stays on disk."""
        with self.lock:
            self._save_members(self._members.with_removed(guest))
            attendee = self._attendees.pop(guest, None)
        if attendee:
            attendee.dismiss(Refused(REMOVED))
        self.activity.removed(guest)

    def readmit(self, guest: int) -> None:
        """Let a removed guest come back, with their number and their work."""
        with self.lock:
            if len(self.guests) >= self.activity.most_guests:
                raise Refused("The room is full. Remove someone else first.")
            self._save_members(self._members.with_readmitted(guest))

    # Who is there

    @property
    def empty(self) -> bool:
        """Whether no browser shows the room."""
        return not self._arriving and not any(map(self.is_here, list(self._attendees)))

    @property
    def unattended(self) -> bool:
        """Whether the room is on no screen at all, not even a widget whose page is shut."""
        return not self._arriving and not any(map(self.attendee, list(self._attendees)))

    def attendee(self, member: int) -> Attendee | None:
        """Return a member's attendee, or None if they have no screen in the room."""
        attendee = self._attendees.get(member)
        return attendee if attendee and attendee.seated else None

    def is_here(self, member: int) -> bool:
        """Say whether a browser is showing a member's screen."""
        attendee = self.attendee(member)
        if not attendee:
            return False
        # The page of an editor such as VS Code has no way to send its beacon.
        origin = attendee.session.origin
        return attendee.browsers > 0 or (bool(origin) and not origin.startswith("http"))

    def attend(self, attendee: Attendee) -> None:
        """Put a member's screen in the room, in the place of any other that they had."""
        with self.lock:
            self._refuse_if_ended()
            if attendee.member in self._members.removed:
                raise Refused(REMOVED)
            earlier = self._attendees.get(attendee.member)
            self._attendees[attendee.member] = attendee
            self._arriving.discard(attendee.member)
        if earlier:
            earlier.dismiss(Refused(ELSEWHERE))
        self.activity.presence_changed(attendee.member)

    def stop_expecting(self, member: int) -> None:
        """Stop expecting a member who was admitted."""
        self._arriving.discard(member)

    def leave(self, attendee: Attendee) -> None:
        """Take a screen out of the room. Its member can come back."""
        with self.lock:
            if self._attendees.get(attendee.member) is attendee:
                del self._attendees[attendee.member]
        self.activity.presence_changed(attendee.member)

    def redraw(self, *members: int) -> None:
        """Have these members' screens drawn soon. Requests that pile up are drawn once."""
        for attendee in filter(None, map(self._attendees.get, members)):
            self.workers.redraw(attendee.draw)

    def reseat(self, *members: int) -> None:
        """Give these members whatever screen the activity now has for them."""
        for attendee in filter(None, map(self._attendees.get, members)):
            attendee.must_reseat = True
        self.redraw(*members)

    # Saving

    def save(self, name: str, content: bytes, undo: Callable[[], None] | None = None) -> None:
        """Write a part to disk. Let nobody see the change until this returns.

        Args:
            name: The part's name, such as "game" or "seat-3".
            content: Its JSON. Nothing is written if that is as it was.
            undo: For a value that was changed in place, puts it back if the write fails.

        Raises:
            NotSaved: If the write fails. The host has been told.
        """
        if self._saved.get(name) == hash(content):
            return
        with self._writing(undo):
            if name in self.damaged:
                self._folder.set_aside(name)
            self._folder.write_part(name, content)
        self._saved[name] = hash(content)
        self.damaged.discard(name)

    def discard(self, name: str) -> None:
        """Delete a part to which no saved part refers any more."""
        with suppress(Refused), self._lease.writing():
            self._saved.pop(name, None)
            self._folder.delete_part(name)

    def _save_members(self, members: MemberList) -> None:
        with self._writing():
            self._folder.write_members(members)
        self._members = members

    @contextmanager
    def _writing(self, undo: Callable[[], None] | None = None) -> Iterator[None]:
        """Surround every write that someone's click or arrival causes."""
        try:
            self._refuse_if_ended()
            with self._lease.writing():
                yield
        except Refused as refusal:
            if undo:
                undo()
            if isinstance(refusal, NotSaved):
                self.warning = (
                    f"The room could not save a change ({refusal.cause}), so it was refused. "
                    "All earlier work is safe. Check the disk of the computer that runs the room."
                )
                self.redraw(HOST)
            raise

    def announce(self, process_address: ProcessAddress) -> None:
        """Record where the room can be reached, unless the record is already right."""
        with self.lock, self._lease.writing():
            if not self.ended and self._folder.read_address() != process_address:
                self._folder.write_address(process_address)

    # Ending

    def close(self) -> None:
        """Send everyone away. What was saved stays, for the host to reopen."""
        with self.lock:
            with self._writing():
                self._folder.write_address(None)
            self.ended = Refused(CLOSED, final=False)
        self.end(self.ended)

    def end(self, why: Refused) -> None:
        """Give up the lease, and tell everyone why."""
        with self.lock:
            self.ended = why
            attendees = self._attendees
            self._attendees = {}
        self._folder.mark_used()
        self._lease.release()
        for attendee in attendees.values():
            attendee.dismiss(why)

    def is_held(self) -> bool:
        """Say whether this process holds the room, after letting go if another has asked for it."""
        with self.lock:
            must_let_go = not self.ended and self._lease.is_wanted()
        if must_let_go:
            self.end(Refused(MOVED, final=False))
        return not self.ended

    def _refuse_if_ended(self) -> None:
        if self.ended:
            raise Refused(str(self.ended), self.ended.final)
