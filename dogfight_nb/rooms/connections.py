"""A browser at the other end of a WebSocket, with a Host of its own."""

import asyncio
import logging
from base64 import b64decode
from collections.abc import Collection
from functools import partial
from typing import Any, ClassVar

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.common.token_bucket import TokenBucket
from dogfight_nb.ui.menu import MenuScreen
from dogfight_nb.ui.screen import Click, Screen
from dogfight_nb.ui.session import FAULT, Session

from . import limits
from .holder import HeldRooms
from .hosting import Hosting
from .limits import Quota, Refused
from .room import HOST, Activity, Attendee, Room
from .sockets import LimitedSocket, read_message
from .transport import SocketTransport
from .workers import Lane

_BEACON_SECONDS = 1


class Connection(LimitedSocket):
    """Handles one message at a time, on a worker. The first says who is there."""

    most_file_bytes: ClassVar[int] = 0

    def initialize(self, rooms: HeldRooms) -> None:
        self.rooms, self.workers = rooms, rooms.workers
        self.session: Session | None = None
        self.attendee: Attendee | None = None
        self._waiting: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._work = TokenBucket(limits.WORK_SECONDS, limits.WORK_SECONDS_A_SECOND)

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

    async def begin(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    async def _handle(self, message: dict[str, Any]) -> None:
        await asyncio.sleep(self._work.seconds_in_debt)
        lane: Lane = "long work" if message.get("ui") == "tick" else "click"
        if self._work.left < self._work.most / 2:
            lane = "over allowance"
        spent = await self.workers.run_limited(partial(self.receive, message), lane)
        self._work.spend(max(spent, limits.LEAST_COST_SECONDS))

    def receive(self, message: dict[str, Any]) -> None:
        assert self.session
        receipt = message.get("receipt")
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
            message, file = {"ui": "catch_up"}, b""
        self.session.receive(message, [file] if file else [])
        if receipt:  # A program cannot tell an answer from another player's move.
            self.transport.send(handled=receipt)

    def show(self, screen: Screen, keeps: bool) -> Session:
        """Nothing is drawn until the page says hello."""

        def say(text: str) -> None:
            self.workers.loop.call_soon_threadsafe(self.say, text)

        self.transport = SocketTransport(
            say, keeps, lambda: (self.session.top if self.session else screen).styles
        )
        with screen.lock:
            self.session = Session(self.transport, screen)
        self.transport.send(set={"_most_bytes": self.most_file_bytes})
        return self.session

    def take_seat(self, attendee: Attendee) -> None:
        room, self.attendee = attendee.room, attendee
        self.transport.send(
            seat={
                "key": room.key,
                "token": room.token_of(attendee.member),
                "role": "host" if attendee.member == HOST else "guest",
                "title": room.activity.title,
            }
        )

    def leave_seat(self) -> None:
        attendee, self.attendee = self.attendee, None
        if attendee:
            attendee.room.leave(attendee)

    def dismiss(self, why: Refused) -> None:
        self.workers.loop.call_soon_threadsafe(self.refuse, why)

    def _end(self) -> None:
        self.leave_seat()
        for screen in self.session.stack[:] if self.session else ():
            with screen.lock:
                if screen.session is self.session:  # A newer connection may have taken it up.
                    screen.closed()


class RoomSocket(Connection):
    """Someone who has a room's link."""

    async def begin(self, message: dict[str, Any]) -> None:
        room = await self.workers.run(partial(self.rooms.find, self.path_args[0]))
        tokens = message.get("tokens", [])
        if "beacon" in message:
            await self._count_as_host(room, message["beacon"])
        elif isinstance(tokens, list):
            await self.workers.run(partial(self._join, room, [str(each) for each in tokens[:3]]))

    def receive(self, message: dict[str, Any]) -> None:
        """A copy from a guest's shelf would be a file by another road."""
        super().receive({k: v for k, v in message.items() if k not in ("shelf", "copy")})

    def _join(self, room: Room, tokens: list[str]) -> None:
        attendee = Attendee(room, room.admit(tokens), self.dismiss)
        attendee.session = self.show(attendee.screen, keeps=False)
        room.attend(attendee)
        self.take_seat(attendee)

    async def _count_as_host(self, room: Room, beacon: object) -> None:
        """A kernel is never told that its page has gone, so a host's widget holds this open."""
        if beacon != room.beacon or not (attendee := room.attendee(HOST)):
            return
        attendee.browsers += 1
        room.activity.presence_changed(HOST)
        while self._waiting.empty() and room.attendee(HOST) is attendee:
            await asyncio.sleep(_BEACON_SECONDS)
        attendee.browsers -= 1
        room.activity.presence_changed(HOST)


class _VisitorHosting(Hosting):
    def __init__(self, visitor: "VisitorSocket") -> None:
        super().__init__(visitor.rooms)
        self._visitor = visitor

    def begin(self, session: Session, activity: Activity, guests: Collection[int] = ()) -> None:
        quota, address = self._visitor.new_rooms, str(self._visitor.request.remote_ip)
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

    async def begin(self, message: dict[str, Any]) -> None:
        await self.workers.run(partial(self._open_menu, str(message.get("game") or "")))

    def _open_menu(self, game: str) -> None:
        menu = MenuScreen()
        self.show(menu, keeps=True).rooms = _VisitorHosting(self)
        try:
            if game:
                menu.on_play(Click(game.lower()))
        except DogfightError as error:
            menu.notice = str(error)

    def receive(self, message: dict[str, Any]) -> None:
        super().receive(message)
        if self.attendee and not self.attendee.seated:
            self.leave_seat()
