"""The server that guests come through, and how far a link to it reaches."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from .storage import Holder, KeptRooms, RoomFolder

_EVERY_ADDRESS = ("", "*", "0.0.0.0", "::")


@dataclass(frozen=True)
class Site:
    folder: str  # where its rooms are kept
    path: str  # what every address of ours begins with, such as "/user/ada/dogfight/"
    ip: str  # that it listens on
    run: str  # A room that was opened in another run stays closed until its owner opens it.

    @property
    def rooms(self) -> KeptRooms:
        return KeptRooms(Path(self.folder))

    def holder_of(self, folder: RoomFolder) -> Holder | None:
        """None unless the room is open here."""
        holder = folder.read_holder()
        return holder if holder and holder.run == self.run else None

    def address(self, origin: str) -> str:
        """Where guests should go, given where the host's own browser went."""
        parts = urlsplit(origin)
        if is_loopback(origin):
            host = _network_address() if self.ip in _EVERY_ADDRESS else self.ip
            if host and not is_loopback(f"//{_bracketed(host)}"):
                port = f":{parts.port}" if parts.port else ""
                origin = f"{parts.scheme}://{_bracketed(host)}{port}"
        return origin + self.path


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def local_origin(ip: str, port: int) -> str:
    """How a browser on this computer reaches a server that listens there."""
    return f"http://{'127.0.0.1' if ip in _EVERY_ADDRESS else _bracketed(ip)}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _network_address() -> str | None:
    """This computer's address on its first working network."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    )
    return next((str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)), None)
