"""The link, the QR code and the short code, and the host's controls over who comes in."""

import re
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import urlsplit

import segno

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Attribute, Markup, el, join, svg
from dogfight_nb.ui.saved_work import Autosave
from dogfight_nb.ui.screen import Click, Screen

from .room import Room
from .site import is_loopback

STYLE = Path(__file__).parent / "static" / "room.css"
_QUIET_ZONE = 3


class RoomControls(Screen):
    """The commands that only a room's host has, as a base for their screen."""

    room: Room
    picked_guest: int | None = None

    def frame(self, *children: object, label: str, **attributes: Attribute) -> Markup:
        """Add the room's warning, and the address at which the page says that it is open."""
        beacon = f"{self.room.site.path}{self.room.key}/socket#{self.room.beacon}"
        return super().frame(
            *children, self._warning(), label=label, data_beacon=beacon, **attributes
        )

    def _warning(self) -> Markup | None:
        if not self.room.warning:
            return None
        dismiss = button("OK", data_ui=self.on_dismiss_warning)
        words = el("p", self.room.warning)
        return el("div.dfr-trouble", words, dismiss, role="alert", data_key="trouble")

    def autosave(self) -> Autosave | None:
        """Have the browser keep the room's ticket."""
        room = self.room
        activity = room.activity
        return Autosave(
            f"{activity.saved_kind}.room",
            f"Your room: {activity.title}",
            f"Code {room.code}",
            "room.dogfight.json",
            room.ticket.write(),
        )

    def appeared(self) -> None:
        """Offer the previous room, since a cell that is run again opens a new one."""
        super().appeared()
        if not (self.session.clicks or self.room.guests):
            activity = self.room.activity
            kinds = (activity.saved_kind, *activity.kinds_to_resume)
            kept = self.session.saved_work.slots([f"{kind}.room" for kind in kinds])
            others = (copy for copy in kept if self.room.code not in copy.detail)
            self.session.saved_work.offered = next(others, None)

    @command
    def on_dismiss_warning(self, click: Click) -> None:
        """Take the room's warning off the screen."""
        self.room.warning = ""

    @command
    def on_network(self, click: Click) -> None:
        """Make the link name another of this computer's addresses."""
        self.room.network = click.value

    @command
    def on_lock_room(self, click: Click) -> None:
        """Lock the room, or unlock it."""
        self.room.set_locked(not self.room.locked)

    @command
    def on_pick_guest(self, click: Click) -> None:
        """Show what can be done with one guest."""
        self.picked_guest = _chosen(click, self.room.guests)

    @command
    def on_seat_guest(self, click: Click) -> None:
        """Give a watcher the friend's seat."""
        guest = _chosen(click, self.room.guests)
        if guest and self.room.activity.seat_to_give(guest):
            self.room.activity.give_seat(guest)
        self.picked_guest = None

    @command
    def on_remove_guest(self, click: Click) -> None:
        """Remove a guest, after asking."""
        self.picked_guest = None
        if guest := _chosen(click, self.room.guests):
            self.session.confirm(
                f"Remove {self.full_name_of(guest)}?",
                partial(self.room.remove, guest),
                yes="Remove",
                detail="They are sent away at once. You can let them back in.",
            )

    @command
    def on_readmit_guest(self, click: Click) -> None:
        """Let a removed guest back in."""
        if guest := _chosen(click, self.room.removed_guests):
            self.room.readmit(guest)

    @command
    def on_close_room(self, click: Click) -> None:
        """Close the room, after asking."""
        self.session.confirm(
            "Close the room?",
            self.room.close,
            yes="Close it",
            detail="Everyone is sent away. The work is kept, and you can open the room again.",
        )

    def name_of(self, guest: int) -> str:
        """Return the short name on a guest's button."""
        return f"Seat {guest}"

    def full_name_of(self, guest: int) -> str:
        """Return a guest's name as it stands in a sentence."""
        name = self.name_of(guest)
        return f"seat {name}" if name.isdecimal() else name


def _chosen(click: Click, guests: list[int]) -> int | None:
    return next((guest for guest in guests if str(guest) == click.value), None)


@lru_cache(128)
def qr_code(link: str) -> Markup:
    """Draw a link as a QR code. That is slow, and a lobby is drawn again at each arrival."""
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


def _other_networks(screen: RoomControls, room: Room, link: str) -> Markup | None:
    """Offer this computer's other addresses, since only the host knows which the guests share."""
    others = [
        button(f"{name} ({address})", data_ui=screen.on_network.given(address))
        for name, address in room.site.networks(screen.session.origin)
        if address != urlsplit(link).hostname
    ]
    if not others:
        return None
    summary = el("summary", "The link does not open? Try another network")
    return el("details.dfr-networks", summary, el("div.df-row", others))


def invitation(screen: RoomControls, room: Room) -> Markup:
    """Draw the three ways to join: the QR code, the link and the short code."""
    if not screen.session.origin:
        return el("div.dfr-invitation", el("p.df-muted", "Making the link…"))
    link = room.link(screen.session.origin)
    typed = room.address(screen.session.origin).partition("//")[2] + "join"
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
            _other_networks(screen, room, link),
        ),
        class_=room.locked and "dfr-locked",
    )


def presence(here: bool) -> Markup:
    """Draw a filled dot for someone who is here, or an empty ring for someone who is away."""
    return el("i.dfr-dot", class_=here and "dfr-here", role="img", aria_label=_WORDS[here])


_WORDS = {True: "here", False: "away"}


def guest_list(screen: RoomControls, room: Room) -> Markup:
    """Draw who has joined, and the host's controls over them and over the room."""
    guests = room.guests
    picked = screen.picked_guest if screen.picked_guest in guests else None
    chips = [
        button(
            presence(room.is_here(guest)),
            screen.name_of(guest),
            look="dfr-guest",
            data_ui=screen.on_pick_guest.given("" if guest == picked else guest),
            aria_pressed=str(guest == picked).lower(),
            data_key=f"guest-{guest}",
        )
        for guest in guests
    ]
    removed = [
        button(
            f"Let {screen.full_name_of(guest)} back in",
            look="dfr-guest dfr-removed",
            data_ui=screen.on_readmit_guest.given(guest),
            data_key=f"removed-{guest}",
        )
        for guest in room.removed_guests
    ]
    lock = button(
        icon("lock"),
        "Locked: let people in again" if room.locked else "Lock the room",
        data_ui=screen.on_lock_room,
        aria_pressed=str(room.locked).lower(),
    )
    close = button("Close the room", data_ui=screen.on_close_room)
    return el(
        "div.dfr-guests",
        el("div.dfr-chips", chips or el("p.dfr-waiting", "Nobody has joined yet"), removed),
        el("div.df-row", picked is not None and _choices_for(screen, picked), lock, close),
    )


def _choices_for(screen: RoomControls, guest: int) -> Markup:
    side = screen.room.activity.seat_to_give(guest)
    seat = side and button(
        f"Let them play {side}", look="primary", data_ui=screen.on_seat_guest.given(guest)
    )
    remove = button(
        icon("close"),
        f"Remove {screen.full_name_of(guest)}",
        look="dfr-remove",
        data_ui=screen.on_remove_guest.given(guest),
    )
    return join(seat, remove)
