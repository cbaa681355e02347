"""The rooms that this process holds: opening them, reopening them and letting them go."""

import asyncio
import gc
from collections.abc import Collection, Mapping
from contextlib import suppress
from threading import RLock
from weakref import WeakValueDictionary

from dogfight_nb.common.errors import BadFile, BadOption
from dogfight_nb.common.files import remove_temporary_files
from dogfight_nb.ui.screen import Screen

from .errors import HOST_AWAY, NOT_OPEN, Refused
from .friend_game import FriendGame
from .lease import Lease
from .limits import MOST_IDLE_ROOMS, MOST_ROOMS
from .live.activity import LiveClass
from .members import MemberList
from .parts import SavedParts
from .room import Room, RoomActivity
from .site import Site
from .storage import ProcessAddress, RoomFolder
from .workers import Workers

KINDS: tuple[type[RoomActivity], ...] = (FriendGame, LiveClass)
_WATCH_SECONDS = 1
_HELD_ELSEWHERE = "Another program on that computer has this room open. Stop it, then try again."


def activity_of(screen: Screen) -> RoomActivity:
    """Return the activity that Invite begins on a screen."""
    for kind in KINDS:
        if activity := kind.of(screen):
            return activity
    raise BadOption("A room holds a game, or a lab with an experiment. Choose one first.")


class HeldRooms:
    """The rooms in this process's memory. It has the lease of each.

    Args:
        site: The server that guests come through.
        workers: The threads that screens run on.
        port: Where this process listens.
        kernel: The name of its connection file, if it is a Jupyter kernel.
    """

    def __init__(self, site: Site, workers: Workers, port: int, kernel: str = "") -> None:
        self.site = site
        self.workers = workers
        self.process_address = ProcessAddress(site.run, port, kernel)
        self._rooms: dict[str, Room] = {}
        self._idle: list[Room] = []  # longest idle first
        self._lock = RLock()  # for the three collections here; never held while a room is read
        self._opening: WeakValueDictionary[str, RLock] = WeakValueDictionary()

    def open(self, activity: RoomActivity, guests: Collection[int] = ()) -> Room:
        """Open a new room. If that fails, nothing of it is left.

        Args:
            activity: What the room is for.
            guests: The seats of an earlier room, whose results the activity has.
        """
        self._make_space()
        members = MemberList.new(activity.kind, guests)
        folder = self.site.rooms.create()
        lease = folder.lease()
        try:
            if not lease.acquire():
                raise Refused(_HELD_ELSEWHERE, final=False)
            folder.write_members(members)
            with self._opening_lock(folder):
                return self._hold(folder, lease, members, SavedParts({}), activity)
        except BaseException:
            folder.delete(lease)
            raise

    def reopen(
        self,
        folder: RoomFolder,
        like: Screen | None = None,
        copies: Mapping[str, bytes] | None = None,
    ) -> Room:
        """Open a kept room for its host, even if it is closed or another process holds it.

        Args:
            folder: The room's files.
            like: The host's screen, which supplies any code of their own.
            copies: The parts in the host's ticket. They replace any that are lost or damaged.
        """
        copies = copies or {}
        with self._opening_lock(folder):
            if room := self._held(folder.key):
                if room.activity.is_outdated_by(like):
                    _read(folder, like, copies)  # It goes on as it is, if the new code is refused.
                elif not room.damaged & copies.keys():
                    return room
                room.end(Refused("The room is being opened again.", final=False))
            elif folder.lease().is_taken():
                _read(folder, like, copies)  # Take it from nobody unless it can be opened here.
            return self._load(folder, like, copies, ask_holder=True)

    def find(self, key: str) -> Room:
        """Find an open room for a guest, and take it over if no process holds it."""
        folder = self.site.rooms[key]
        with self._opening_lock(folder):
            if room := self._held(key):
                return room
            if self.site.address_of(folder) is None:
                raise Refused(NOT_OPEN, final=False)
            try:
                return self._load(folder, None, {}, ask_holder=False)
            except (BadFile, BadOption) as error:  # It needs the host's code, or their ticket.
                raise Refused(HOST_AWAY, final=False) from error

    def _opening_lock(self, folder: RoomFolder) -> RLock:
        """Return the lock that lets one thread at a time open this room, and holds up no other."""
        with self._lock:
            return self._opening.setdefault(folder.key, RLock())

    def _held(self, key: str) -> Room | None:
        with self._lock:
            room = self._rooms.get(key)
            if room in self._idle:
                self._idle.remove(room)
        return room if room and not room.ended else None

    def _load(
        self, folder: RoomFolder, like: Screen | None, copies: Mapping[str, bytes], ask_holder: bool
    ) -> Room:
        self._make_space()
        folder.read_members()  # A room that does not exist gets no lock file.
        lease = folder.lease()
        if not lease.acquire(ask_holder):
            raise Refused(_HELD_ELSEWHERE, final=False)
        try:
            remove_temporary_files(folder.path)
            members, parts, activity, repaired = _read(folder, like, copies)
            for name in repaired:
                folder.set_aside(name)
                folder.write_part(name, copies[name])
            folder.mark_used()
            return self._hold(folder, lease, members, parts, activity)
        except BaseException:
            lease.release()
            raise

    def _hold(
        self,
        folder: RoomFolder,
        lease: Lease,
        members: MemberList,
        parts: SavedParts,
        activity: RoomActivity,
    ) -> Room:
        room = Room(folder, lease, members, parts, activity, self.site, self.workers)
        room.announce(
            self.process_address
        )  # Last, so that no guest finds a room that is half written.
        with self._lock:
            self._rooms[folder.key] = room
        return room

    async def watch_folders(self) -> None:
        """Call `tidy` every second, for ever."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            await self.workers.run(self.tidy)

    def tidy(self) -> None:
        """Hand over the rooms that other processes want, and unload those that nobody is in."""
        for room in list(self._rooms.values()):
            if room.is_held():
                with suppress(Refused):  # This only mends a damaged record, and can wait.
                    room.announce(self.process_address)
        with self._lock:
            self._rooms = {key: room for key, room in self._rooms.items() if not room.ended}
            idle = [room for room in self._rooms.values() if _can_be_unloaded(room)]
            # Only a room that was idle last time too is unloaded, so a reload keeps its room.
            still_idle = [room for room in self._idle if room in idle]
            self._idle = still_idle + [room for room in idle if room not in still_idle]
            surplus = [room.key for room in still_idle[: max(0, len(idle) - MOST_IDLE_ROOMS)]]
        for key in surplus:
            self._unload(key)
        if surplus:
            del idle, still_idle
            gc.collect()  # A room is full of cycles, and a quiet server seldom collects them.

    def _unload(self, key: str) -> None:
        """Drop a room from memory. It is all on disk, and is read again when someone comes."""
        with self._lock:
            room = self._rooms.pop(key, None)
            if room in self._idle:
                self._idle.remove(room)
        if room:
            room.end(Refused(HOST_AWAY, final=False))

    def _make_space(self) -> None:
        rooms = [room for room in list(self._rooms.values()) if not room.ended]
        if len(rooms) < MOST_ROOMS:
            return
        empty = next((room for room in rooms if room.empty), None)
        if empty is None:
            busy = f"This server has {MOST_ROOMS} rooms in use. Try again later."
            raise Refused(busy, final=False)
        self._unload(empty.key)


def _can_be_unloaded(room: Room) -> bool:
    return room.unattended and not room.activity.needs_hosts_code


def _read(
    folder: RoomFolder, like: Screen | None, copies: Mapping[str, bytes]
) -> tuple[MemberList, SavedParts, RoomActivity, set[str]]:
    """Read a room, with the host's copy in the place of each part that is lost or damaged.

    Returns:
        Its members, its parts, its activity, and the names of the copies that were used.
    """
    members = folder.read_members()
    kind = next((kind for kind in KINDS if kind.kind == members.kind), None)
    if kind is None:
        raise BadFile("That room was opened by a newer release. Upgrade dogfight_nb.")
    parts = folder.read_parts()
    repaired: set[str] = set()
    while True:
        wanted = copies.keys() - parts.contents.keys() - repaired
        repaired |= wanted
        mended = parts.contents | {name: copies[name] for name in wanted}
        parts = SavedParts(mended, parts.damaged)
        activity = kind.reopen(parts, like)  # This may find that more parts are damaged.
        if not (parts.damaged & copies.keys()) - repaired:
            return members, parts, activity, repaired - parts.damaged
