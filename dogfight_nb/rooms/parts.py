"""A room's work is saved in named parts, so that damage to one costs only that one."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from dogfight_nb.common.errors import BadFile

T = TypeVar("T")
PART_NAME = re.compile(r"[a-z]{1,20}(-[0-9]{1,9})?")


class SavedParts:
    """The parts that were read from a room's folder, or from its host's ticket.

    Args:
        contents: Each part's name, and its JSON.
        unreadable: The names of parts whose files could not be read at all.

    Attributes:
        contents: The parts that seem to be whole.
        damaged: The names of those that have proved not to be.
    """

    def __init__(self, contents: Mapping[str, bytes], unreadable: Collection[str] = ()) -> None:
        self.contents = {name: content for name, content in contents.items() if _is_json(content)}
        self.damaged = {*unreadable, *contents} - self.contents.keys()

    def names(self, prefix: str) -> list[str]:
        """List the whole parts whose names begin in this way."""
        return [name for name in self.contents if name.startswith(prefix)]

    def required(self, name: str, read: Callable[[bytes], T]) -> T:
        """Read a part without which the room cannot open.

        Args:
            name: The part's name.
            read: Turns its content into a value, or raises `BadFile`.

        Raises:
            BadFile: If the part is missing or damaged.
        """
        if name not in self.contents:
            raise BadFile(f"That room has lost its {name}: the file is missing or damaged.")
        return read(self.contents[name])

    def optional(self, name: str, read: Callable[[bytes], T]) -> T | None:
        """Read a part that the room can do without. The host is told of one that is damaged.

        Args:
            name: The part's name.
            read: Turns its content into a value, or raises `BadFile`.

        Returns:
            The value, or None if the part is missing or damaged.
        """
        try:
            return self.required(name, read)
        except BadFile:
            self.contents.pop(name, None)
            self.damaged.add(name)
            return None


def _is_json(content: bytes) -> bool:
    try:
        json.loads(content)
    except (ValueError, RecursionError):
        return False
    return True
