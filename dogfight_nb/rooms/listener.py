"""Holds rooms on a thread beside a kernel's cells, and listens on loopback for the relay."""

import asyncio
from functools import cache
from threading import Thread

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from .connections import RoomSocket
from .held_rooms import HeldRooms
from .site import Site
from .storage import KEY
from .workers import Workers


@cache
def held_rooms(site: Site, kernel: str = "") -> HeldRooms:
    """Return this process's rooms. The first call starts their thread.

    Args:
        site: The Jupyter server that relays guests here.
        kernel: The name of this process's connection file, if it is a kernel.
    """
    loop = asyncio.new_event_loop()
    [socket] = bind_sockets(0, "127.0.0.1")
    rooms = HeldRooms(site, Workers(loop), socket.getsockname()[1], kernel)

    async def listen() -> None:
        routes = [(f"/({KEY})/socket", RoomSocket, {"rooms": rooms})]
        application = Application(routes, log_function=lambda _: None)
        HTTPServer(application, max_body_size=0).add_socket(socket)
        await rooms.watch_folders()

    Thread(target=loop.run_until_complete, args=[listen()], name="dogfight", daemon=True).start()
    return rooms
