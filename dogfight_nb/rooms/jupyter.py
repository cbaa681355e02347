"""The Jupyter Server extension. It relays each guest to the process that holds their room.

Its handlers are plain Tornado ones: a guest is nobody to Jupyter, and never gets its token.
"""

import asyncio
import json
import os
import re
import secrets
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_data_dir
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.httpclient import HTTPClientError
from tornado.web import HTTPError
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from .kernel import SITE_VARIABLE
from .limits import WRONG_CODES, Quota, Refused
from .pages import JoinPage, RoomPage
from .site import Site
from .sockets import LimitedSocket, is_from_a_person
from .storage import KEY, Holder


def _open_to_guests(handler: Any) -> Any:
    async def get(self: Any, *path: str) -> None:
        if answer := handler.get(self, *path):
            await answer

    return type(handler.__name__, (handler,), {"get": allow_unauthenticated(get)})


class Relay(LimitedSocket):
    _room: WebSocketClientConnection | None = None

    def initialize(self, site: Site) -> None:
        self._site = site

    def prepare(self) -> None:
        super().prepare()
        holder = self._site.holder_of(self._site.rooms[self.path_args[0]])
        if holder is None:
            raise HTTPError(404)
        self._holder = holder

    async def open(self, key: str) -> None:
        if not self.admitted():
            return
        try:
            if not self._holder.alive:
                self._holder = await asyncio.to_thread(self._take_over, key)
            address = f"ws://127.0.0.1:{self._holder.port}/{key}/socket"
            self._room = await websocket_connect(address, on_message_callback=self._pass_back)
            if self.ws_connection is None:  # The guest left meanwhile.
                self._room.close()
        except Refused as refusal:
            self.refuse(refusal)
        except (OSError, HTTPClientError, WebSocketError):
            self.close()

    def _take_over(self, key: str) -> Holder:
        """Voilà ends its kernel whenever the host reloads. The room goes on in this process."""
        from .listener import held_rooms

        rooms = held_rooms(self._site)
        rooms.find(key)
        return rooms.holder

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
        """Binder ends an idle server, and an idle kernel too."""
        now, kernels = datetime.now(UTC), self.settings["kernel_manager"]
        self.settings["dogfight_nb_last_activity"] = now
        for kernel in map(kernels.get_kernel, kernels.list_kernel_ids()):
            if getattr(kernel.provisioner, "pid", None) == self._holder.pid:
                kernel.last_activity = now

    def on_close(self) -> None:
        super().on_close()
        if self._room:
            self._room.close()


def _load_jupyter_server_extension(server: Any) -> None:
    folder = Path(jupyter_data_dir(), "dogfight_nb", "rooms")
    site = Site(str(folder), f"{server.base_url}dogfight/", server.ip, run=secrets.token_hex(8))
    os.environ[SITE_VARIABLE] = json.dumps(asdict(site))
    path = re.escape(site.path)
    routes = [
        (f"{path}(?:join)?", JoinPage, {"site": site, "wrong": Quota(*WRONG_CODES)}),
        (f"{path}({KEY})", RoomPage, {"site": site}),
        (f"{path}({KEY})/socket", Relay, {"site": site}),
    ]
    server.web_app.add_handlers(
        ".*$", [(path, _open_to_guests(handler), given) for path, handler, given in routes]
    )


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
