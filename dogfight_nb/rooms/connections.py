"""A browser at the other end of a WebSocket, with a session of its own."""

import asyncio
import logging
from base64 import b64decode
from collections.abc import Collection
from functools import partial
from time import monotonic
from typing import ClassVar

from dogfight_nb.common.aliases import JsonObject
from dogfight_nb.common.errors import DogfightError
from dogfight_nb.common.time_limit import time_limit
from dogfight_nb.common.token_bucket import TokenBucket
from dogfight_nb.ui.menu import MenuScreen
from dogfight_nb.ui.screen import Click, Screen
from dogfight_nb.ui.session import FAULT, Session

from . import limits
from .errors import Refused
from .held_rooms import HeldRooms
from .hosting import Hosting
from .limits import Quota
from .room import HOST, Attendee, Room, RoomActivity
from .sockets import LimitedSocket, read_message
from .transport import SocketTransport

_BEACON_SECONDS = 1
_IDLE = "Nothing has happened for a long time, so this page has disconnected. Your seat is kept."


class Connection(LimitedSocket):
    """Handles one message at a time, on a worker. The first says who is there."""

    most_file_bytes: ClassVar[int] = 0

    def initialize(self, rooms: HeldRooms) -> None:
        self.rooms = rooms
        self.workers = rooms.workers
        self.session: Session | None = None
        self.attendee: Attendee | None = None
        self._waiting: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._work = TokenBucket(limits.WORK_SECONDS, limits.WORK_SECONDS_A_SECOND)
        self._last_used = monotonic()

    def open(self, *path: str, **_: str) -> None:
        if self.admitted():
            self._serving = asyncio.create_task(self._serve())

    def on_message(self, message: str | bytes) -> None:
        if self._waiting.qsize() < limits.MOST_WAITING_MESSAGES:
            self._waiting.put_nowait(message)
        else:
            self.refuse(Refused("This page sent too many messages at once. Reload it."))

    def on_close(self) -> None:
        super().on_close()
        while not self._waiting.empty():
            self._waiting.get_nowait()
        self._waiting.put_nowait(None)

    async def _serve(self) -> None:
        try:
            if first := await asyncio.wait_for(self._waiting.get(), limits.JOINING_SECONDS):
                await self.begin(read_message(first))
            while self.session and (text := await self._waiting.get()) is not None:
                await self._handle(read_message(text))
        except Refused as refusal:
            self.refuse(refusal)
        except DogfightError as error:
            self.refuse(Refused(str(error)))
        except TimeoutError:
            pass
        except Exception:
            logging.getLogger("dogfight_nb").exception(FAULT)
            self.refuse(Refused(f"{FAULT}."))
        finally:
            self.close()
            await self.workers.run(self._end)

    async def begin(self, message: JsonObject) -> None:
        """Handle the first message. The connection goes on only if this calls `show`."""
        raise NotImplementedError

    async def _handle(self, message: JsonObject) -> None:
        """Run a message on a worker. A browser that has used too much time waits, and no other."""
        await asyncio.sleep(self._work.seconds_in_debt)
        run = self.workers.run_slice if message.get("ui") == "tick" else self.workers.run_click
        spent = await run(partial(self.receive, message))
        self._work.spend(max(spent, limits.LEAST_COST_SECONDS))

    def receive(self, message: JsonObject) -> None:
        """Pass a message to the session. This runs on a worker."""
        assert self.session
        try:
            file = b64decode(message.pop("file", ""))
        except (TypeError, ValueError):
            raise Refused("The server could not read a file from this page. Reload it.") from None
        if "too_large" in message or len(file) > self.most_file_bytes:
            most = self.most_file_bytes // 2**20
            self.session.top.notice = (
                f"This server opens files of up to {most} MiB."
                if most
                else "A room opens no files."
            )
            message = {key: message.get(key) for key in ("view", "number")} | {"ui": "catch_up"}
            file = b""
        if self.attendee and self.attendee.must_reseat:
            self.attendee.draw(wait=True)  # No click may reach a screen that is no longer theirs.
        with time_limit(limits.LONGEST_CLICK_SECONDS) as limit:
            self.session.receive(message, [file] if file else [])
        if limit.ran_out:
            seconds = limits.LONGEST_CLICK_SECONDS
            self.session.top.notice = f"This server stops a click after {seconds} seconds of work."
            self.session.receive({"ui": "catch_up"})
        self.session.acknowledge(message)

    def show(self, screen: Screen, keeps: bool) -> Session:
        """Give the browser a session. Nothing is drawn until its page says hello.

        Args:
            screen: The first screen.
            keeps: Whether the browser is sent copies of work to keep.
        """

        def say(text: str) -> None:
            self._last_used = monotonic()
            self.workers.loop.call_soon_threadsafe(self.say, text)

        self.transport = SocketTransport(
            say, keeps, lambda: (self.session.top if self.session else screen).styles
        )
        with screen.lock:
            self.session = Session(self.transport, screen)
        self.transport.send(set={"_most_bytes": self.most_file_bytes})
        return self.session

    def take_seat(self, attendee: Attendee) -> None:
        """Tell the browser the token that will bring it back to its seat."""
        self.attendee = attendee
        room = attendee.room
        self.transport.send(
            seat={
                "key": room.key,
                "token": room.token_of(attendee.member),
                "role": "host" if attendee.member == HOST else "guest",
                "title": room.activity.title,
            }
        )

    def leave_seat(self) -> None:
        """Leave whichever room this browser is in."""
        attendee = self.attendee
        self.attendee = None
        if attendee:
            attendee.room.leave(attendee)

    def dismiss(self, why: Refused) -> None:
        """Turn the browser away, from any thread."""
        self.workers.loop.call_soon_threadsafe(self.refuse, why)

    def _end(self) -> None:
        self.leave_seat()
        for screen in self.session.stack[:] if self.session else ():
            with screen.lock:
                if screen.session is self.session:  # A newer connection may have taken it up.
                    screen.closed()


class RoomSocket(Connection):
    """Someone who has a room's link."""

    async def begin(self, message: JsonObject) -> None:
        room = await self.workers.run(partial(self.rooms.find, self.path_args[0]))
        tokens = message.get("tokens", [])
        if "beacon" in message:
            await self._count_as_host(room, message["beacon"])
        elif isinstance(tokens, list):
            await self.workers.run(partial(self._join, room, [str(token) for token in tokens[:3]]))

    def receive(self, message: JsonObject) -> None:
        """Ignore a guest's saved work. A room opens no files, by whatever way they come."""
        message.pop("saved_work", None)
        message.pop("copy", None)
        super().receive(message)

    def _join(self, room: Room, tokens: list[str]) -> None:
        member = room.admit(tokens)
        try:
            attendee = Attendee(room, member, self.dismiss)
            attendee.session = self.show(attendee.screen, keeps=False)
            room.attend(attendee)
        finally:
            room.stop_expecting(member)
        self.take_seat(attendee)

    def on_pulse(self) -> None:
        """Let go of a forgotten tab, since a JupyterHub takes even its pings for activity."""
        if self.session and monotonic() - self._last_used > limits.IDLE_MINUTES * 60:
            self.refuse(Refused(_IDLE))
        else:
            super().on_pulse()

    async def _count_as_host(self, room: Room, beacon: object) -> None:
        """Count the host as present for as long as their widget keeps this socket open.

        A kernel has no other way to learn that its page has gone.
        """
        if beacon != room.beacon or not (attendee := room.attendee(HOST)):
            return
        attendee.browsers += 1
        room.activity.presence_changed(HOST)
        while self._waiting.empty() and room.attendee(HOST) is attendee:
            await asyncio.sleep(_BEACON_SECONDS)
        attendee.browsers -= 1
        room.activity.presence_changed(HOST)


class _VisitorHosting(Hosting):
    """Hosting for a visitor, who may open only so many rooms and is plainly present in them."""

    def __init__(self, visitor: "VisitorSocket") -> None:
        super().__init__(visitor.rooms)
        self._visitor = visitor

    def begin(self, session: Session, activity: RoomActivity, guests: Collection[int] = ()) -> None:
        quota = self._visitor.new_rooms
        address = str(self._visitor.request.remote_ip)
        if not quota.allows(address):
            raise Refused("Too many rooms have been opened just now. Try again in a minute.")
        quota.count(address)
        super().begin(session, activity, guests)

    def enter(self, session: Session, room: Room) -> Attendee:
        attendee = super().enter(session, room)
        attendee.browsers = 1
        room.activity.presence_changed(HOST)
        self._visitor.leave_seat()
        self._visitor.take_seat(attendee)
        return attendee


class VisitorSocket(Connection):
    """Someone on the front page of `dogfight --serve`."""

    most_file_bytes = limits.VISITOR_FILE_BYTES
    max_message_size = 2 * limits.VISITOR_FILE_BYTES
    most_open = limits.MOST_VISITORS

    def initialize(self, rooms: HeldRooms, new_rooms: Quota) -> None:  # type: ignore[override]
        super().initialize(rooms)
        self.new_rooms = new_rooms

    async def begin(self, message: JsonObject) -> None:
        await self.workers.run(partial(self._open_menu, str(message.get("game") or "")))

    def _open_menu(self, game: str) -> None:
        menu = MenuScreen()
        self.show(menu, keeps=True).rooms = _VisitorHosting(self)
        try:
            if game:
                menu.on_play(Click(game.lower()))
        except DogfightError as error:
            menu.notice = str(error)

    def receive(self, message: JsonObject) -> None:
        super().receive(message)
        if self.attendee and not self.attendee.seated:
            self.leave_seat()
