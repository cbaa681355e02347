"""What a host's browser keeps of a room. The room itself stays on the server."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal, Self

from dogfight_nb.common.files import parse_json
from dogfight_nb.engine.codec import from_json


@dataclass(frozen=True)
class Ticket:
    key: str
    token: str  # the host's
    results: dict[str, str] = field(default_factory=dict)  # a class's parts, should the server go
    format: Literal["dogfight_nb.room"] = "dogfight_nb.room"
    version: Literal[1] = 1

    def write(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def read(cls, content: bytes) -> Self:
        return from_json(parse_json(content), cls, "That room's ticket")
