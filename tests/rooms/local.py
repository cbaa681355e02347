"""A server with no sockets and no threads. The same clicks give the same messages, in order.

All above the socket is the product's own: connections, sessions, rooms and files.
"""

import json
from collections import deque
from types import SimpleNamespace

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.rooms.connections import RoomSocket, VisitorSocket
from dogfight_nb.rooms.errors import Refused
from dogfight_nb.rooms.held_rooms import HeldRooms
from dogfight_nb.rooms.limits import NEW_ROOMS, Quota
from dogfight_nb.rooms.site import Site
from tests.rooms.helpers import Client


class _Workers:
    """Runs each job at once, and the redraws when they are asked for."""

    def __init__(self):
        self.loop, self._due = self, {}

    def call_soon_threadsafe(self, function, *arguments):
        function(*arguments)

    async def run(self, job):
        return job()

    def redraw(self, draw):
        self._due[draw] = None

    def settle(self):
        while self._due:
            draw = next(iter(self._due))
            del self._due[draw]
            assert draw()


class _Wire:
    """Stands in for both ends of one WebSocket."""

    def __init__(self, server, key):
        self._server, self._inbox, self._is_new, self.is_open = server, deque(), True, True
        kind = RoomSocket if key else VisitorSocket
        self._connection = connection = kind.__new__(kind)
        connection.initialize(server.rooms, *([] if key else [Quota(*NEW_ROOMS)]))
        connection.path_args, connection.request = [key], SimpleNamespace(remote_ip="")
        connection.say, connection.close = self._inbox.append, self._hang_up

    @property
    def session(self):
        return self._connection.session

    def _hang_up(self):
        self.is_open = False

    def send(self, text):
        try:
            if self._is_new:
                self._is_new = False
                next(self._connection.begin(json.loads(text)).__await__(), None)
            elif self.is_open:
                self._connection.receive(json.loads(text))
        except DogfightError as error:
            self._connection.refuse(error if isinstance(error, Refused) else Refused(str(error)))
        self._server.settle()

    def recv(self, timeout=None):
        assert self._inbox, "The server has nothing more to say."
        return self._inbox.popleft()

    def close(self):
        self._hang_up()
        self._server.settle()


class LocalClient(Client):
    def __init__(self, server, key="", token="", **first):
        self.server, self.key = server, key
        super().__init__(server.url + key, token, **first)

    def _connect(self, sock):
        self.server.clients.append(self)
        return _Wire(self.server, self.key)

    def again(self):
        self.close()
        return LocalClient(self.server, self.seat["key"], self.seat["token"])


class LocalServer:
    """Every client has read all that it was sent by the time that a click returns."""

    url = "http://school.example/"

    def __init__(self, folder):
        self.folder, self.clients = folder, []
        self.start()

    def start(self):
        self.rooms = HeldRooms(Site(str(self.folder), "/", "127.0.0.1", "served"), _Workers(), 0)

    def stop(self):
        """As if killed: the locks go, and nothing more is written or said."""
        for client in self.clients:
            client.socket.is_open = False
        self.clients = []
        for room in self.rooms._rooms.values():
            room._lease.release()

    def restart(self):
        self.stop()
        self.start()

    def visit(self, **first):
        return LocalClient(self, **first)

    def join(self, host, token=""):
        return LocalClient(self, host.seat["key"], token)

    def room_of(self, client):
        return self.rooms.find(client.seat["key"])

    def settle(self):
        self.rooms.workers.settle()
        for client in self.clients[:]:
            while client.socket._inbox:
                client._read(0)
            if not client.socket.is_open and client in self.clients:
                self.clients.remove(client)
                client.socket._connection._end()
                self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
