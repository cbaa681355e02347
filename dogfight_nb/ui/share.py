"""The screen that gives a link to a game, a lesson, a class or a built question."""

from pathlib import Path
from urllib.parse import quote, urlsplit

from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from .screen import Screen

_LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")


def _to_copy(heading: str, advice: str, text: str, kind: str) -> Markup:
    copy = button(
        icon("copy"), "Copy", look="primary", data_copy=True, aria_label=f"Copy: {heading}"
    )
    return el(
        "section.df-shared",
        el("h3", heading),
        el("p", advice),
        el("div", el("output", text, aria_label=heading, data_shared=kind), copy),
    )


class ShareScreen(Screen):
    """Offers each way of passing something on that works from where the page is served.

    Args:
        title: What is being shared, such as "ACES".
        target: What the menu is to open, such as "play/aces", or a code. See `links.py`.
        to_edit: The target that opens it in the builder, if there is one.
    """

    styles = (Path(__file__).with_name("share.css"),)

    def __init__(self, title: str, target: str, to_edit: str = "") -> None:
        super().__init__()
        self._title = title
        self._target = target
        self._to_edit = to_edit

    def _link_to(self, target: str) -> str:
        start = self.session.front_page.link_start
        return start and start + quote(target)

    def page(self) -> Markup:
        header = el("div.df-header", self.back_button(), el("h2", f"Share: {self._title}"))
        return self.frame(header, el("div.df-sharing", self._ways()), label="Share")

    def _ways(self) -> list[Markup]:
        ways = []
        if link := self._link_to(self._target):
            reach = "It opens in a browser, with nothing to install and no account."
            if urlsplit(link).hostname in _LOCAL_HOSTS:
                reach = "This address works only on this computer. Send anyone else the code."
            ways.append(_to_copy("Link", reach, link, "link"))
        pasting = "Anyone can paste this into the box on the menu, wherever they play."
        ways.append(_to_copy("Code", pasting, self._target, "code"))
        if self.session.front_page.may_be_framed:
            size = {"width": "100%", "height": 600}
            frame = el("iframe", src=link, title=self._title, allow="fullscreen", **size)
            embedding = "Paste this into slides, a web page or a learning platform that takes HTML."
            source = frame[:]  # A slice of markup is plain text, so its tags are shown.
            ways.append(_to_copy("In a page", embedding, source, "frame"))
        if self._to_edit:
            editing = "This opens it in the builder, with the answers on show."
            text = self._link_to(self._to_edit) or self._to_edit
            ways.append(_to_copy("For another teacher", editing, text, "edit"))
        return ways

    def announcement(self) -> str:
        return f"Ways to share {self._title}."

    def snapshot(self) -> Markup:
        return el("p", self._title)
