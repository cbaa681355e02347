"""`dogfight --serve`: the front page and rooms, with no Jupyter and no way to run code."""

import asyncio
import sys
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
from .held_rooms import HeldRooms
from .limits import JOINING_SECONDS, NEW_ROOMS, OPEN_FILES, WRONG_CODES, Quota
from .pages import UNTIDY_LINK, JoinPage, MenuPage, RoomPage, TidyLink
from .site import Site, is_loopback, local_origin
from .storage import KEY
from .workers import Workers

USUAL_PORTS = range(8800, 8850)


def application(rooms: HeldRooms, allow_origin: str = "") -> Application:
    """Route every address that the server has. `allow_origin` is as for `serve`."""
    page = {"site": rooms.site, "front": True}
    return Application(
        [
            ("/", MenuPage, page),
            ("/socket", VisitorSocket, {"rooms": rooms, "new_rooms": Quota(*NEW_ROOMS)}),
            ("/join", JoinPage, {**page, "wrong": Quota(*WRONG_CODES)}),
            (f"/({KEY})", RoomPage, page),
            (f"/{UNTIDY_LINK}", TidyLink, page),
            (f"/({KEY})/socket", RoomSocket, {"rooms": rooms}),
        ],
        allow_origin=allow_origin.rstrip("/"),
        log_function=lambda _: None,  # A room's address is its key.
    )


def _bind(ip: str, port: int | None) -> list[socket]:
    for tried in USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(tried, ip, backlog=512)
        except (OSError, OverflowError) as error:
            cause = getattr(error, "strerror", None) or error
    raise BadOption(f"Cannot listen on {ip}, port {tried}: {cause}. Try another --port or --ip.")


def _allow_more_open_files() -> None:
    """Ask the system for enough. Each browser's socket counts as an open file."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def _serve(ip: str, port: int | None, open_browser: bool, allow_origin: str) -> None:
    _allow_more_open_files()
    sockets = _bind(ip, port)
    port = sockets[0].getsockname()[1]
    folder = Path(jupyter_data_dir(), "dogfight_nb", "served-rooms")
    site = Site(str(folder), "/", ip, run="served", origin=local_origin(ip, port))
    rooms = HeldRooms(site, Workers(asyncio.get_running_loop()), port)
    address = site.address(site.origin)
    server = HTTPServer(
        application(rooms, allow_origin),
        max_body_size=0,
        idle_connection_timeout=JOINING_SECONDS,
        # Others reach a loopback only through a proxy, which says what address each came from.
        xheaders=is_loopback(site.origin) and not site.networks(site.origin),
    )
    server.add_sockets(sockets)
    reach = (
        "Only this computer can reach it. To let others on your network in, add --ip=0.0.0.0"
        if is_loopback(address)
        else "Anyone who can reach that address can play and open rooms."
    )
    print(f"The games are at {address}\n{reach}\nPress Ctrl+C to stop.", flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    await rooms.watch_folders()


def serve(
    ip: str = "127.0.0.1",
    port: int | None = None,
    open_browser: bool = True,
    allow_origin: str = "",
) -> None:
    """Serve the games and rooms until Ctrl+C is pressed.

    Args:
        ip: The address to listen on. "0.0.0.0" lets in the whole network.
        port: The port, or None for the first that is free from 8800.
        open_browser: Whether to open the front page on this computer.
        allow_origin: The public address of a proxy in front, such as "https://games.example".
    """
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(ip, port, open_browser, allow_origin))
