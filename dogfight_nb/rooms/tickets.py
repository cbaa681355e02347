"""What a host's browser keeps of a room. The room itself stays on the server."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal, Self

from dogfight_nb.common.errors import BadFile
from dogfight_nb.common.files import parse_json
from dogfight_nb.engine.codec import from_json

from .parts import PART_NAME

_MOST_RESULTS = 256


@dataclass(frozen=True)
class Ticket:
    """Proves who a room's host is, and holds a copy of a class's results."""

    key: str
    token: str  # the host's
    results: dict[str, str] = field(default_factory=dict)  # a class's parts, should the server go
    format: Literal["dogfight_nb.room"] = "dogfight_nb.room"
    version: Literal[1] = 1

    @property
    def copies(self) -> dict[str, bytes]:
        """The results, as parts of a room."""
        return {name: text.encode(errors="replace") for name, text in self.results.items()}

    def write(self) -> bytes:
        """Return the ticket as a JSON file."""
        return json.dumps(asdict(self)).encode()

    @classmethod
    def read(cls, content: bytes) -> Self:
        """Read a ticket's file, or raise `BadFile`."""
        ticket = from_json(parse_json(content), cls, "That room's ticket")
        # Each name may become a file's.
        if len(ticket.results) > _MOST_RESULTS or not all(map(PART_NAME.fullmatch, ticket.results)):
            raise BadFile("That room's ticket has impossible results. Open an unedited copy.")
        return ticket
