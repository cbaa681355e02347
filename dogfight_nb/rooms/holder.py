"""The rooms that this process holds: opening them, reopening them and letting them go."""

import asyncio
import secrets
from collections.abc import Collection
from threading import RLock

from dogfight_nb.common.errors import BadFile, BadOption, DogfightError
from dogfight_nb.ui.screen import Screen

from .friend_game import FriendGame
from .limits import MOST_ROOMS, Refused
from .live.activity import LiveClass
from .room import CLOSED, HOST, Activity, Room
from .site import Site
from .storage import Holder, Roll, RoomFolder
from .workers import Workers

KINDS: tuple[type[Activity], ...] = (FriendGame, LiveClass)
_WATCH_SECONDS = 1
NO_SUCH_ROOM = "There is no open room at this address."
HOST_AWAY = "The room is waiting for its host to open it again."


def activity_of(screen: Screen) -> Activity:
    for kind in KINDS:
        if activity := kind.of(screen):
            return activity
    raise BadOption("A room holds a game, or a lab with an experiment. Choose one first.")


class HeldRooms:
    def __init__(self, site: Site, workers: Workers, port: int) -> None:
        self.site, self.workers = site, workers
        self.holder = Holder.this_process(site.run, port)
        self._rooms: dict[str, Room] = {}
        self._lock = RLock()

    def open(self, activity: Activity, guests: Collection[int] = ()) -> Room:
        """`guests` are the seats of an earlier room, whose results it has."""
        members = range(max(guests, default=HOST) + 1)
        tokens = [secrets.token_urlsafe(16) for _ in members]
        roll = Roll(activity.kind, tokens, [each for each in members[1:] if each not in guests])
        with self._lock:
            self._make_space()
            folder = self.site.rooms.create()
            folder.write_roll(roll)
            folder.write_holder(self.holder)
            return self._hold(folder, roll, activity)

    def reopen(self, folder: RoomFolder, like: Screen | None = None) -> Room:
        """For its owner: whether it is closed, or held by another process."""
        with self._lock:
            if (room := self._rooms.get(folder.key)) and room.is_held():
                return room
            self._make_space()
            name, before = folder.read_roll().kind, folder.read_holder()
            kind = next((kind for kind in KINDS if kind.kind == name), None)
            if kind is None:
                raise BadFile("That room was opened by a newer release. Upgrade dogfight_nb.")
            kind.reopen(folder.read_parts(), like)  # Take it from nobody unless it can be opened.
            folder.write_holder(self.holder)
            try:
                activity = kind.reopen(folder.read_parts(), like)
                return self._hold(folder, folder.read_roll(), activity)
            except DogfightError:
                folder.write_holder(before)
                raise

    def find(self, key: str) -> Room:
        """For a guest: a room that is open here, taken over if its process has died."""
        if (room := self._rooms.get(key)) and room.is_held():
            return room
        folder = self.site.rooms[key]
        holder = self.site.holder_of(folder)
        if holder is None:
            raise Refused(CLOSED if room else NO_SUCH_ROOM)
        if holder != self.holder and holder.alive:
            raise Refused("This room is held by another server on that computer.", final=False)
        try:
            return self.reopen(folder)
        except (BadFile, BadOption) as error:  # It needs code that only the host's cell has.
            raise Refused(HOST_AWAY, final=False) from error

    async def watch_folders(self) -> None:
        """For ever. Guests of a room that has moved are sent on even if nobody is playing."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            await self.workers.run(self._forget_ended)

    def _forget_ended(self) -> None:
        with self._lock:
            self._rooms = {key: room for key, room in self._rooms.items() if room.is_held()}

    def _hold(self, folder: RoomFolder, roll: Roll, activity: Activity) -> Room:
        self._rooms[folder.key] = Room(folder, roll, activity, self.site, self.workers)
        return self._rooms[folder.key]

    def _make_space(self) -> None:
        """An empty room is all on disk, and is read again when someone comes."""
        if len(self._rooms) < MOST_ROOMS:
            return
        empty = next((room for room in self._rooms.values() if room.empty), None)
        if empty is None:
            raise Refused(f"This server has {MOST_ROOMS} rooms in use. Try again later.", False)
        self._rooms.pop(empty.key).end(Refused(HOST_AWAY, final=False))
