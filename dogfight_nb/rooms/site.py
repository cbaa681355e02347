"""The server that guests come through, and how far a link to it reaches."""

import re
import socket
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from .storage import ProcessAddress, RoomFolder, SavedRooms

_EVERY_ADDRESS = ("", "*", "0.0.0.0", "::")

# What virtual machines, containers and VPNs call their adapters on Windows, macOS and Linux.
_VIRTUAL_NAME = re.compile(
    r"virtual|vethernet|vmware|vmnet|vbox|docker|podman|vpn|tailscale|zerotier|wireguard|hamachi"
    r"|^(br-|bridge|virbr|veth|lx[cd]br|cni|u?tun|tap|wg|zt|ppp|ipsec)",
    re.IGNORECASE,
)
# Windows may call one just "Ethernet 2". These begin the hardware addresses of VirtualBox's
# host-only network, VMware's, and Cisco's VPN.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:05:9a")


class Network(NamedTuple):
    """One of this computer's network adapters."""

    name: str
    address: str


@dataclass(frozen=True)
class Site:
    """A server that has rooms: Jupyter with our extension, or `dogfight --serve`.

    Attributes:
        folder: Where its rooms are kept.
        path: What every address of ours begins with, such as "/user/ada/dogfight/".
        ip: The address that it listens on.
        run: Names this run of the server. A room from another run waits for its host.
        origin: How its owner's browser reaches it, for when the host's own page cannot say.
    """

    folder: str
    path: str
    ip: str
    run: str
    origin: str = field(default="http://127.0.0.1", compare=False)

    @property
    def rooms(self) -> SavedRooms:
        """The rooms that it keeps on disk."""
        return SavedRooms(Path(self.folder))

    def address_of(self, folder: RoomFolder) -> ProcessAddress | None:
        """Say which process has a room, or give None unless the room is open on this server."""
        address = folder.read_address()
        return address if address and address.run == self.run else None

    def networks(self, origin: str) -> list[Network]:
        """List the addresses that a link could name in the place of a loopback, likeliest first."""
        if not is_loopback(self._web_origin(origin)):
            return []
        if self.ip in _EVERY_ADDRESS:
            return _networks()
        return [] if is_loopback(f"//{_bracketed(self.ip)}") else [Network("", self.ip)]

    def address(self, origin: str, network: str = "") -> str:
        """Return the whole address that guests should go to.

        Args:
            origin: Where the host's own browser went, if that is known.
            network: The address that the host chose from `networks`, if any.
        """
        origin = self._web_origin(origin)
        if addresses := [adapter.address for adapter in self.networks(origin)]:
            host = network if network in addresses else addresses[0]
            parts = urlsplit(origin)
            port = f":{parts.port}" if parts.port else ""
            origin = f"{parts.scheme}://{_bracketed(host)}{port}"
        return origin + self.path

    def _web_origin(self, origin: str) -> str:
        """Use the server's origin for a widget that has none: one not yet shown, or in VS Code."""
        return origin if origin.startswith(("http://", "https://")) else self.origin


def is_loopback(address: str) -> bool:
    """Say whether a web address leads only to the computer that it is used on."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def local_origin(ip: str, port: int, scheme: str = "http") -> str:
    """Return how a browser on this computer reaches a server that listens there."""
    host = "127.0.0.1" if ip in _EVERY_ADDRESS else _bracketed(ip)
    return f"{scheme}://{host}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _networks() -> list[Network]:
    """List this computer's working networks, with the real ones before the virtual."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    real: list[Network] = []
    virtual: list[Network] = []
    for name, entries in psutil.net_if_addrs().items():
        texts = [entry.address.lower().replace("-", ":") for entry in entries]
        has_virtual_hardware = any(text.startswith(_VIRTUAL_HARDWARE) for text in texts)
        found = virtual if has_virtual_hardware or _VIRTUAL_NAME.search(name) else real
        for entry in entries:
            if name in working and entry.family == socket.AF_INET:
                ip = ip_address(entry.address)
                if not (ip.is_loopback or ip.is_link_local):
                    found.append(Network(name, entry.address))
    return real + virtual
