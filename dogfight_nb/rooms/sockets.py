"""The limits on a browser's WebSocket, whether it ends here or is relayed."""

import json
from asyncio import Future
from contextlib import suppress
from typing import Any, ClassVar

from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from dogfight_nb.ui.session import AUTOMATIC

from .limits import GUEST_MESSAGE_BYTES, MOST_SOCKETS, MOST_UNREAD_BYTES, PING_SECONDS, Refused


def read_message(text: str | bytes) -> dict[str, Any]:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not (isinstance(message, dict) and isinstance(message.get("fields", {}), dict)):
        raise Refused("The server could not read a message from this page. Reload it.")
    return message


def is_from_a_person(text: str | bytes) -> bool:
    """A page that is merely open joins, says hello and ticks."""
    with suppress(Refused):
        message = read_message(text)
        return "action" in message or message.get("ui", "hello") not in AUTOMATIC
    return False


class LimitedSocket(WebSocketHandler):
    max_message_size = GUEST_MESSAGE_BYTES
    ping_interval = PING_SECONDS
    ping_timeout = PING_SECONDS
    most_open = MOST_SOCKETS
    _admitted: ClassVar[set["LimitedSocket"]] = set()

    def prepare(self) -> None:
        self._unread = 0
        # A page cannot see pings, and needs to notice a connection that has gone quiet.
        self._pulse = PeriodicCallback(lambda: self.say("{}"), PING_SECONDS * 1000)

    def get_compression_options(self) -> dict[str, Any] | None:
        return {"mem_level": 6}

    def admitted(self) -> bool:
        """Call first in `open`."""
        if sum(type(each) is type(self) for each in self._admitted) >= self.most_open:
            self.refuse(Refused(f"This server has its {self.most_open} connections in use.", False))
            return False
        self._admitted.add(self)
        self._pulse.start()
        self.set_nodelay(True)
        return True

    def say(self, text: str) -> None:
        if self._unread > MOST_UNREAD_BYTES:
            self.close()  # It has stopped reading. When it comes back it gets a whole page.
            return

        def written(result: "Future[None]") -> None:
            self._unread -= len(text)
            _ = result.cancelled() or result.exception()

        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(written)
            self._unread += len(text)

    def refuse(self, refusal: Refused) -> None:
        self.say(json.dumps({"refused": str(refusal), "final": refusal.final}))
        self.close()

    def on_close(self) -> None:
        self._admitted.discard(self)
        self._pulse.stop()
