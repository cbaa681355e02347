"""Where links and rooms' codes lead from this page, as static/links.js reports it."""

from typing import NamedTuple, Self


class FrontPage(NamedTuple):
    """The addresses that open with no notebook. Each is empty where there is none."""

    link_start: str = ""  # all of a link to the menu but its target
    join_page: str = ""  # the page that takes a room's short code
    may_be_framed: bool = False

    @classmethod
    def read(cls, reported: object) -> Self:
        """Take what a browser reports, passing over anything that is not a web address."""
        told = reported if isinstance(reported, dict) else {}

        def address(name: str) -> str:
            text = str(told.get(name))
            return text if text.startswith(("http://", "https://")) else ""

        return cls(address("link_start"), address("join_page"), told.get("may_be_framed") is True)
