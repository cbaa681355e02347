"""`dogfight --serve`: the front page and rooms, with no Jupyter and no way to run code."""

import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from socket import socket
from threading import Thread

from jupyter_core.paths import jupyter_data_dir
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from dogfight_nb.common.errors import BadOption

from .connections import RoomSocket, VisitorSocket
from .holder import HeldRooms
from .limits import JOINING_SECONDS, NEW_ROOMS, WRONG_CODES, Quota
from .pages import FrontPage, JoinPage, RoomPage
from .site import Site, is_loopback, local_origin
from .storage import KEY
from .workers import Workers

USUAL_PORTS = range(8800, 8850)


def application(rooms: HeldRooms) -> Application:
    page = {"site": rooms.site, "front": True}
    return Application(
        [
            ("/", FrontPage, page),
            ("/socket", VisitorSocket, {"rooms": rooms, "new_rooms": Quota(*NEW_ROOMS)}),
            ("/join", JoinPage, {**page, "wrong": Quota(*WRONG_CODES)}),
            (f"/({KEY})", RoomPage, page),
            (f"/({KEY})/socket", RoomSocket, {"rooms": rooms}),
        ],
        log_function=lambda _: None,  # A room's address is its key.
    )


def _bind(ip: str, port: int | None) -> list[socket]:
    for each in USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(each, ip, backlog=512)
        except (OSError, OverflowError) as error:
            cause = getattr(error, "strerror", None) or error
    raise BadOption(f"Cannot listen on {ip}, port {each}: {cause}. Try another --port or --ip.")


async def _serve(ip: str, port: int | None, open_browser: bool) -> None:
    sockets = _bind(ip, port)
    port = sockets[0].getsockname()[1]
    site = Site(str(Path(jupyter_data_dir(), "dogfight_nb", "served-rooms")), "/", ip, "served")
    rooms = HeldRooms(site, Workers(asyncio.get_running_loop()), port)
    server = HTTPServer(
        application(rooms), max_body_size=0, idle_connection_timeout=JOINING_SECONDS
    )
    server.add_sockets(sockets)
    address = site.address(local_origin(ip, port))
    reach = (
        "Only this computer can reach it. To let others on your network in, add --ip=0.0.0.0"
        if is_loopback(address)
        else "Anyone who can reach that address can play and open rooms."
    )
    print(f"The games are at {address}\n{reach}\nPress Ctrl+C to stop.", flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    await rooms.watch_folders()


def serve(ip: str = "127.0.0.1", port: int | None = None, open_browser: bool = True) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(ip, port, open_browser))
