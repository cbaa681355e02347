"""The Jupyter Server extension. It relays each guest to the process that holds their room.

Its handlers are plain Tornado ones: a guest is nobody to Jupyter, and never gets its token.
"""

import asyncio
import json
import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from jupyter_core.paths import jupyter_data_dir
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import APIHandler
from tornado.httpclient import HTTPClientError
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from .errors import NotRead, Refused
from .kernel import SITE_VARIABLE
from .limits import WRONG_CODES, Quota
from .pages import UNTIDY_LINK, JoinPage, RoomPage, TidyLink
from .site import Site, local_origin
from .sockets import LimitedSocket, is_from_a_person
from .storage import KEY, ProcessAddress

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp


def _open_to_guests(handler: type[RequestHandler]) -> type[RequestHandler]:
    """Mark a handler's GET as needing no sign-in, which Jupyter can be set to insist on."""

    async def get(self: RequestHandler, *path: str) -> None:
        if answer := handler.get(self, *path):
            await answer

    return type(handler.__name__, (handler,), {"get": allow_unauthenticated(get)})


class Relay(LimitedSocket):
    """Carries messages between one guest and the process that holds their room."""

    _room: WebSocketClientConnection | None = None

    def initialize(self, site: Site) -> None:
        self._site = site

    def prepare(self) -> None:
        super().prepare()
        try:
            process_address = self._site.address_of(self._site.rooms[self.path_args[0]])
        except NotRead:
            raise HTTPError(503) from None
        if process_address is None:
            raise HTTPError(404)
        self._process = process_address

    async def open(self, key: str) -> None:
        if not self.admitted():
            return
        try:
            if not self._site.rooms[key].lease().is_taken():
                self._process = await asyncio.to_thread(self._take_over, key)
            address = f"ws://127.0.0.1:{self._process.port}/{key}/socket"
            self._room = await websocket_connect(address, on_message_callback=self._pass_back)
            if self.ws_connection is None:  # The guest left meanwhile.
                self._room.close()
        except Refused as refusal:
            self.refuse(refusal)
        except (OSError, HTTPClientError, WebSocketError):
            self.close()

    def _take_over(self, key: str) -> ProcessAddress:
        """Carry on a room whose kernel has ended, as Voilà's does whenever the host reloads."""
        from .listener import held_rooms

        rooms = held_rooms(self._site)
        rooms.find(key)
        return rooms.process_address

    def _pass_back(self, message: str | bytes | None) -> None:
        if isinstance(message, str):
            self.say(message)
        else:
            self.close()

    async def on_message(self, message: str | bytes) -> None:
        if is_from_a_person(message):
            self._count_as_activity()
        try:
            if self._room:
                await self._room.write_message(message)
        except WebSocketError:
            self.close()

    def _count_as_activity(self) -> None:
        """Mark the server and the room's kernel as in use, since Binder ends idle ones."""
        now = datetime.now(UTC)
        kernels = self.settings["kernel_manager"]
        self.settings["dogfight_nb_last_activity"] = now
        for kernel in map(kernels.get_kernel, kernels.list_kernel_ids()):
            if self._process.kernel and Path(kernel.connection_file).name == self._process.kernel:
                kernel.last_activity = now

    def on_close(self) -> None:
        super().on_close()
        if self._room:
            self._room.close()


def _tell_kernels_about(site: Site, server: "ServerApp") -> None:
    """Describe the site in the environment, which each new kernel inherits.

    Behind a proxy, as on Binder, only a browser knows the server's public address. So it is
    noted from the requests of the signed-in owner, which come before any kernel starts.
    """
    settings = server.web_app.settings
    log: Callable[[RequestHandler], None] = settings["log_function"]
    owners_origin = ""

    def publish() -> None:
        own_origin = local_origin(server.ip, server.port, "https" if server.certfile else "http")
        described = replace(site, origin=owners_origin or own_origin)
        os.environ[SITE_VARIABLE] = json.dumps(asdict(described))

    def log_and_note_origin(handler: RequestHandler) -> None:
        nonlocal owners_origin
        log(handler)
        if isinstance(handler, APIHandler) and handler.get_status() == 200 and handler.current_user:
            with suppress(ValueError):
                page = urlsplit(handler.request.headers.get("Referer", ""))
                if page.scheme in ("http", "https") and page.path.startswith(server.base_url):
                    owners_origin = f"{page.scheme}://{page.netloc}"
                    publish()

    settings["log_function"] = log_and_note_origin
    publish()
    server.io_loop.add_callback(publish)  # By then it has found a free port.


def _load_jupyter_server_extension(server: "ServerApp") -> None:
    folder = Path(jupyter_data_dir(), "dogfight_nb", "rooms")
    site = Site(str(folder), f"{server.base_url}dogfight/", server.ip, run=secrets.token_hex(8))
    _tell_kernels_about(site, server)
    path = re.escape(site.path)
    routes = [
        (f"{path}(?:join)?", JoinPage, {"site": site, "wrong": Quota(*WRONG_CODES)}),
        (f"{path}({KEY})", RoomPage, {"site": site}),
        (f"{path}{UNTIDY_LINK}", TidyLink, {"site": site}),
        (f"{path}({KEY})/socket", Relay, {"site": site}),
    ]
    server.web_app.add_handlers(  # type: ignore[no-untyped-call]
        ".*$", [(path, _open_to_guests(handler), given) for path, handler, given in routes]
    )


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
