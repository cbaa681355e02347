"""The pages that a guest's browser asks for. Each is one request, and asks for nothing else."""

import gzip
import hashlib
from base64 import b64encode
from functools import cache
from pathlib import Path
from urllib.parse import quote

from tornado.web import RequestHandler

from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.markup import Attribute, Markup, el, moved, svg
from dogfight_nb.drawing.palette import RED, Livery
from dogfight_nb.ui import assets

from . import notices
from .errors import NOT_OPEN, NotRead
from .limits import Quota
from .site import Site
from .storage import KEY

_STATIC = Path(__file__).parent / "static"
# A link as a person or a chat app may pass it on: with a slash or a full stop after it.
UNTIDY_LINK = f"({KEY}|join)[/.,)]+"


@cache
def _script(with_view: bool) -> Markup:
    own = [_STATIC / "theme.js", *([_STATIC / "page.js"] if with_view else [])]
    return Markup((assets.script() if with_view else "") + assets.as_one_module(own))


def _style() -> Markup:
    """Return the page's styles. What surrounds a screen is given the screen's own theme."""
    shared = assets.base_style().replace(".dogfight", ":is(.dogfight, .dfr-page)")
    return Markup(shared + assets.style(notices.STYLE) + assets.style(_STATIC / "page.css"))


def _plane(livery: Livery, heading: int = 0, **attributes: Attribute) -> Markup:
    plane = el("g", aircraft("fighter", livery), transform=f"rotate({heading})")
    return svg(104, 104, moved(52, 52, plane), **attributes)


def _document(title: str, *body: object, with_view: bool = False) -> Markup:
    favicon = _plane(RED, 45, xmlns="http://www.w3.org/2000/svg")
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("title", title),
        el("link", rel="icon", href=f"data:image/svg+xml,{quote(favicon)}"),
        el("style", _style()),
    )
    script = el("script", _script(with_view), type="module")
    return Markup(
        "<!doctype html>"
        + el("html", head, el("body", body, script, data_dogfight_page=True), lang="en")
    )


def _door(heading: str, *content: object, **attributes: Attribute) -> Markup:
    return el("div.dfr-page.dfr-door", notices.card(heading, content), **attributes)


def _code_box(**attributes: Attribute) -> Markup:
    return el(
        "input",
        name="code",
        required=True,
        maxlength=12,
        autocomplete="off",
        autocapitalize="characters",
        spellcheck="false",
        aria_label="Room code",
        **attributes,
    )


def join_page(typed: str = "", complaint: str = "") -> Markup:
    """Draw the page that asks for a short code."""
    form = el(
        "form",
        _code_box(placeholder="Room code", value=typed, autofocus=True),
        el("button.df-button.df-primary", "Join"),
    )
    words = el("p.df-risk", complaint, role="alert") if complaint else el("p", _JOINING)
    return _document("Join a room", el("main", _door("Join a room", form, words)))


_OFFLINE = "The connection is lost. Trying again…"
_JOINING = "Type the six characters on your teacher's or friend's screen."


@cache
def screen_page(front: bool, in_room: bool, is_open: bool = True) -> Markup:
    """Draw the page that shows whatever screen its socket sends.

    Args:
        front: Whether the server has a front page to link to.
        in_room: Whether this is a room's page, and not that front page.
        is_open: False for a room that is not open. Its page waits, and joins when it can.
    """
    words = el("noscript", "This page needs JavaScript.") if is_open else NOT_OPEN
    door = _door(
        "Joining…" if is_open else "Waiting for the host",
        el("p", words, role="status"),
        el("button.df-button.df-primary", "Try again", hidden=True),
        front and el("a", "All the games", href="./", hidden=True, data_front_page=True),
        id="door",
    )
    bar = not in_room and el(
        "nav.dfr-page.dfr-bar",
        el("a", _plane(RED, 45, class_="df-emblem"), "Dogfight", href="./"),
    )
    main = el(
        "main",
        bar,
        el("div.df-banner", el("span", _OFFLINE), id="offline", role="status", hidden=True),
        el("div", id="screen"),
        door,
        data_projector=True,
    )
    return _document("Dogfight", main, with_view=True)


@cache
def closed_page() -> Markup:
    """Draw the page that stands in for the short-code page while no room is open."""
    words = el("p", "Ask its host to open it again, or for a new link.")
    return _document("No room here", el("main", _door("This room is not open", words)))


@cache
def _policy() -> str:
    """Return a Content-Security-Policy that lets only our scripts run on Jupyter's origin."""
    digests = (hashlib.sha256(_script(view).encode()).digest() for view in (True, False))
    scripts = " ".join(f"'sha256-{b64encode(digest).decode()}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {scripts}; style-src 'unsafe-inline'; "
        "img-src data: blob:; "
        "connect-src 'self' ws: wss:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


class SitePage(RequestHandler):
    """A page of ours. `front` says whether the server has a front page."""

    def initialize(self, site: Site, front: bool = False) -> None:
        self.site = site
        self.front = front

    def send(self, page: Markup, status: int = 200) -> None:
        """Answer with a whole page, compressed if the browser can take that."""
        self.set_status(status)
        self.set_header("Content-Security-Policy", _policy())
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        content = page.encode()
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            content = gzip.compress(content, 6, mtime=0)
        self.finish(content)


class MenuPage(SitePage):
    """The menu of games, on `dogfight --serve`."""

    def get(self) -> None:
        self.send(screen_page(front=True, in_room=False))


class RoomPage(SitePage):
    """What a room's link opens. A closed room and one that never existed look the same."""

    def get(self, key: str) -> None:
        try:
            status = 200 if self.site.address_of(self.site.rooms[key]) else 404
        except NotRead:
            status = 503
        self.send(screen_page(self.front, in_room=True, is_open=status != 404), status)


class TidyLink(SitePage):
    """Sends a link with something stray at its end on to the right address."""

    def get(self, name: str) -> None:
        self.redirect(self.site.path + name)


_NO_SUCH_CODE = (
    "No open room has that code. Check each character. "
    "A longer code, for a class or a game, goes in the box on the menu."
)


class JoinPage(SitePage):
    """Takes a short code, and leads to its room.

    Once too many codes are wrong, right ones wait too. Otherwise the limit would stop nobody.
    """

    def initialize(self, wrong: Quota, site: Site, front: bool = False) -> None:  # type: ignore[override]
        super().initialize(site, front)
        self._wrong = wrong

    def get(self) -> None:
        typed = self.get_argument("code", "")[:20]
        try:
            self._answer(typed)
        except NotRead as refusal:
            self.send(join_page(typed, str(refusal)), 503)

    def _answer(self, typed: str) -> None:
        site = self.site
        address = str(self.request.remote_ip)
        if not (self.front or any(map(site.address_of, site.rooms))):
            self.send(closed_page(), 404)
        elif not typed:
            self.send(join_page())
        elif not self._wrong.allows(address):
            self.send(join_page(typed, "Too many wrong codes. Wait a moment, then try again."), 429)
        elif (folder := site.rooms.with_code(typed)) and site.address_of(folder):
            self.redirect(folder.key)
        else:
            self._wrong.count(address)
            self.send(join_page(typed, _NO_SUCH_CODE), 404)
