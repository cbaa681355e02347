"""The limits on a browser's WebSocket, whether it ends here or is relayed."""

import json
import re
from asyncio import Future
from contextlib import suppress
from typing import ClassVar
from urllib.parse import urlsplit

from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from dogfight_nb.common.aliases import JsonObject
from dogfight_nb.ui.session import AUTOMATIC

from .errors import Refused
from .limits import GUEST_MESSAGE_BYTES, MOST_SOCKETS, MOST_UNREAD_BYTES, PING_SECONDS


def read_message(text: str | bytes) -> JsonObject:
    """Parse a message from a page, or raise `Refused`."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not (isinstance(message, dict) and isinstance(message.get("fields", {}), dict)):
        raise Refused("The server could not read a message from this page. Reload it.")
    return message


def is_from_a_person(text: str | bytes) -> bool:
    """Say whether a message is a click. A page that is merely open joins, greets and ticks."""
    with suppress(Refused):
        message = read_message(text)
        return "action" in message or message.get("ui", "hello") not in AUTOMATIC
    return False


class LimitedSocket(WebSocketHandler):
    """A socket that limits its messages, its unread output, and how many of its kind are open."""

    max_message_size = GUEST_MESSAGE_BYTES
    ping_interval = PING_SECONDS
    ping_timeout = PING_SECONDS
    most_open = MOST_SOCKETS
    _admitted: ClassVar[set["LimitedSocket"]] = set()

    def prepare(self) -> None:
        self._unread = 0
        # A page cannot see pings, and needs to notice a connection that has gone quiet.
        self._pulse = PeriodicCallback(self.on_pulse, PING_SECONDS * 1000)

    def on_pulse(self) -> None:
        """Tell the page that the server is still there."""
        self.say("{}")

    def check_origin(self, origin: str) -> bool:
        """Accept our own pages, also behind a proxy that rewrites the Host header.

        The two settings are Jupyter's own. Another site's page cannot forge the header.
        """
        pattern = self.settings.get("allow_origin_pat")
        return (
            super().check_origin(origin)
            or self.settings.get("allow_origin") in ("*", origin)
            or bool(pattern and re.fullmatch(pattern, origin))
            or urlsplit(origin).netloc == self.request.headers.get("X-Forwarded-Host")
        )

    def get_compression_options(self) -> JsonObject | None:
        return {"mem_level": 6}

    def admitted(self) -> bool:
        """Count this socket, or refuse it and return False. Call this first in `open`."""
        if sum(type(other) is type(self) for other in self._admitted) >= self.most_open:
            self.refuse(Refused(f"This server has its {self.most_open} connections in use.", False))
            return False
        self._admitted.add(self)
        self._pulse.start()
        self.set_nodelay(True)
        return True

    def say(self, text: str) -> None:
        """Send a message. Call this only on the event loop."""
        if self._unread > MOST_UNREAD_BYTES:
            self.close()  # It has stopped reading. When it comes back it gets a whole page.
            return

        def written(result: "Future[None]") -> None:
            self._unread -= len(text)
            if not result.cancelled():
                result.exception()  # Fetched, so that asyncio does not log a closed socket.

        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(written)
            self._unread += len(text)

    def refuse(self, refusal: Refused) -> None:
        """Tell the page why it is turned away, and close."""
        self.say(json.dumps({"refused": str(refusal), "final": refusal.final}))
        self.close()

    def on_close(self) -> None:
        self._admitted.discard(self)
        self._pulse.stop()
