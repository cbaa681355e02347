"""The link, the QR code and the short code, and the host's controls over who comes in."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import segno

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, svg
from dogfight_nb.ui.saved_work import Autosave
from dogfight_nb.ui.screen import Click, Screen

from .room import Room
from .site import is_loopback

STYLE = Path(__file__).parent / "static" / "room.css"
_QUIET_ZONE = 3


class RoomControls(Screen):
    """For the host's screen alone."""

    room: Room
    picked_guest: int | None = None

    def frame(self, *children: Any, label: str, **attributes: Any) -> Markup:
        beacon = f"{self.room.site.path}{self.room.key}/socket#{self.room.beacon}"
        return super().frame(*children, label=label, data_beacon=beacon, **attributes)

    def autosave(self) -> Autosave | None:
        room, activity = self.room, self.room.activity
        return Autosave(
            f"{activity.saved_kind}.room",
            f"Your room: {activity.title}",
            f"Code {room.code}",
            "room.dogfight.json",
            room.ticket.write(),
        )

    def appeared(self) -> None:
        """A cell that is run again opens a new room, where its owner may want the old one."""
        super().appeared()
        if not (self.session.clicks or self.room.guests):
            kept = self.session.saved_work.copies([f"{self.room.activity.saved_kind}.room"])
            others = (copy for copy in kept if self.room.code not in copy.detail)
            self.session.saved_work.offered = next(others, None)

    @command
    def on_lock_room(self, click: Click) -> None:
        self.room.set_locked(not self.room.locked)

    @command
    def on_pick_guest(self, click: Click) -> None:
        self.picked_guest = self._guest(click)

    @command
    def on_remove_guest(self, click: Click) -> None:
        self.picked_guest = None
        if guest := self._guest(click):
            self.room.remove(guest)

    @command
    def on_close_room(self, click: Click) -> None:
        self.room.close()

    def _guest(self, click: Click) -> int | None:
        return next((guest for guest in self.room.guests if str(guest) == click.value), None)

    def name_of(self, guest: int) -> str:
        return f"Seat {guest}"


@lru_cache(128)
def qr_code(link: str) -> Markup:
    rows = segno.make_qr(link).matrix
    squares = "".join(
        f"M{run.start() + _QUIET_ZONE} {y + _QUIET_ZONE}.5h{len(run[0])}"
        for y, row in enumerate(rows)
        for run in re.finditer(b"\x01+", row)
    )
    size = len(rows) + 2 * _QUIET_ZONE
    path = el("path", d=squares, stroke="#0b1a33", shape_rendering="crispEdges")
    return svg(size, size, path, label="A QR code of the link", class_="dfr-qr")


def _unreachable(room: Room) -> Markup:
    cure = "dogfight --serve --ip=0.0.0.0" if room.site.path == "/" else "dogfight --ip=0.0.0.0"
    return el(
        "p.dfr-warning",
        el("b", "This link works only on this computer. "),
        "To reach others on your network, start with ",
        el("code", cure),
        ". To reach anyone, use Binder or a JupyterHub.",
    )


def invitation(screen: RoomControls, room: Room) -> Markup:
    if not screen.session.origin:
        return el("div.dfr-invitation", el("p.df-muted", "Making the link…"))
    address, link = room.site.address(screen.session.origin), room.link(screen.session.origin)
    typed = address.partition("//")[2] + "join"
    return el(
        "div.dfr-invitation",
        el("div.dfr-scan", qr_code(link), el("span", "Scan to join")),
        el(
            "div.dfr-ways",
            el("h3", "Send this link"),
            el(
                "div.dfr-link",
                el("a", link, href=link, target="_blank", rel="noreferrer", data_invitation=True),
                button(icon("copy"), "Copy", look="primary", data_copy=True, data_focus=True),
            ),
            el("h3", "Or go to ", el("u", typed), " and type"),
            el("output.dfr-code", el("span", room.code[:3]), room.code[3:], data_code="room"),
            is_loopback(link) and _unreachable(room),
        ),
        class_=room.locked and "dfr-locked",
    )


def presence(here: bool) -> Markup:
    """A filled dot or an empty ring."""
    return el("i.dfr-dot", class_=here and "dfr-here", role="img", aria_label=_WORDS[here])


_WORDS = {True: "here", False: "away"}


def guest_list(screen: RoomControls, room: Room) -> Markup:
    picked = screen.picked_guest
    chips = [
        button(
            presence(room.is_here(guest)),
            screen.name_of(guest),
            look="dfr-guest",
            data_ui=screen.on_pick_guest.given("" if guest == picked else guest),
            aria_pressed=str(guest == picked).lower(),
            data_key=f"guest-{guest}",
        )
        for guest in room.guests
    ]
    removal = picked is not None and button(
        icon("close"),
        f"Remove {screen.name_of(picked)}",
        look="dfr-remove",
        data_ui=screen.on_remove_guest.given(picked),
    )
    lock = button(
        icon("lock"),
        "Locked: let people in again" if room.locked else "Lock the room",
        data_ui=screen.on_lock_room,
        aria_pressed=str(room.locked).lower(),
    )
    return el(
        "div.dfr-guests",
        el("div.dfr-chips", chips or el("p.dfr-waiting", "Nobody has joined yet")),
        el("div.df-row", removal, lock, button("Close the room", data_ui=screen.on_close_room)),
    )
