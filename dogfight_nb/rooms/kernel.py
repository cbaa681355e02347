"""Rooms for a widget. Only a kernel that a Jupyter server of ours has started can hold them."""

import json
import os
from typing import TYPE_CHECKING

from dogfight_nb.ui.session import Session

from .notices import NoServerScreen

if TYPE_CHECKING:
    from .hosting import Hosting

SITE_VARIABLE = "DOGFIGHT_NB_SITE"


def hosting() -> "Hosting | None":
    if SITE_VARIABLE not in os.environ:
        return None
    # These need threads and Tornado, which JupyterLite lacks.
    from .hosting import Hosting
    from .listener import held_rooms
    from .site import Site

    return Hosting(held_rooms(Site(**json.loads(os.environ[SITE_VARIABLE]))))


class KernelRooms:
    """Serves as a Host's `rooms`, and starts nothing until someone is invited."""

    def invite(self, session: Session) -> None:
        if found := hosting():
            found.invite(session)
        else:
            session.open(NoServerScreen())

    def reopen(self, session: Session, ticket: bytes, even_if_closed: bool = False) -> None:
        if found := hosting():
            found.reopen(session, ticket, even_if_closed)
        else:
            session.open(NoServerScreen())
