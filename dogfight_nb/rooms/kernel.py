"""Rooms for a widget. Only a kernel that a Jupyter server of ours has started can hold them."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from dogfight_nb.ui.session import Session

from .notices import NoServerScreen

if TYPE_CHECKING:
    from .hosting import Hosting

SITE_VARIABLE = "DOGFIGHT_NB_SITE"


def hosting() -> "Hosting | None":
    """Return the way to open rooms in this kernel, or None if no server of ours started it."""
    if SITE_VARIABLE not in os.environ:
        return None
    # These need threads and Tornado, which JupyterLite lacks.
    from .hosting import Hosting
    from .listener import held_rooms
    from .site import Site

    site = Site(**json.loads(os.environ[SITE_VARIABLE]))
    return Hosting(held_rooms(site, _connection_file()))


def _connection_file() -> str:
    """Name this kernel to its server. A process number would not do: a launcher has its own."""
    try:
        from ipykernel.connect import get_connection_file

        return Path(get_connection_file()).name
    except (ImportError, RuntimeError, OSError):  # It is a script, or another kind of kernel.
        return ""


class KernelRooms:
    """Serves as a widget's `Session.rooms`, and starts nothing until someone is invited."""

    def invite(self, session: Session) -> None:
        """Open a room, or say why there can be none here."""
        if found := hosting():
            found.invite(session)
        else:
            session.open(NoServerScreen())

    def reopen(self, session: Session, ticket: bytes, even_if_closed: bool = False) -> None:
        """Return to a room by its ticket, or say why there can be none here."""
        if found := hosting():
            found.reopen(session, ticket, even_if_closed)
        else:
            session.open(NoServerScreen())
