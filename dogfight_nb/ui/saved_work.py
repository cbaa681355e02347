"""What a browser keeps: a copy of each game, club, class and pupil's work.

Every piece of work writes only to a slot of its own, so no tab, file or blank start can overwrite
another's. A slot goes only when a person deletes it, or when its work has moved whole to a new one.
static/saved_work.js is the browser's half.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from fnmatch import fnmatchcase
from hashlib import sha256
from typing import Any

from dogfight_nb.common.errors import BadFile
from dogfight_nb.common.files import MOST_BYTES, parse_json, refuse_if_oversized


@dataclass(frozen=True)
class Autosave:
    """Work for the browser to keep, in the form that Save would download."""

    kind: str  # a game's name, or "lab." and an experiment's
    title: str
    detail: str  # how far it has got
    file: str
    content: bytes
    identity: str = ""  # such as a class code and seat, by which `resume` finds it
    offer: bool = True  # False once it is finished: still listed, but not offered unasked


@dataclass(frozen=True)
class SaveSlot:
    """One slot, as the browser stores it. The first release had no field after `data`."""

    id: str
    name: str = ""  # its kind
    label: str = ""
    file: str = "kept.json"
    note: str = ""  # who sat where, before saved games said so
    data: str = ""  # left out of the browser's list, and fetched when it is wanted
    detail: str = ""
    identity: str = ""
    offer: bool = True
    checksum: str = ""
    replaces: str = ""  # the slot that this work came from, as "id checksum"
    origin: str = ""  # the first slot that this work was in, if it has moved
    when: str = "just now"  # in the browser's own words

    @classmethod
    def read(cls, stored: Any) -> "SaveSlot":
        """Read a slot from the browser. Storage may hold anything, so bad fields are skipped."""
        blank = asdict(cls(""))
        given = stored.items() if isinstance(stored, dict) else ()
        usable = {
            name: value
            for name, value in given
            if name in blank and type(value) is type(blank[name])
        }
        slot = cls(**blank | usable)
        if old := re.fullmatch(r"your game of (.*) at move (\d+)", slot.label):
            return replace(slot, label=old[1], detail=f"Move {old[2]}")
        return slot

    @property
    def title(self) -> str:
        return self.label[:1].upper() + self.label[1:]

    @property
    def version(self) -> str:
        return f"{self.id} {self.checksum}"

    @property
    def content(self) -> bytes:
        try:
            content = zlib.decompressobj().decompress(b64decode(self.data), MOST_BYTES + 1)
        except (ValueError, zlib.error):
            raise BadFile("The browser's copy of that is damaged. Open a saved file.") from None
        refuse_if_oversized(len(content))
        if self.note and isinstance(game := parse_json(content), dict):
            return json.dumps({"players": self.note.split(), **game}).encode()
        return content


class SavedWork:
    """The browser's list, and all that was kept in this visit in case the browser refuses it."""

    def __init__(self) -> None:
        self._slots: dict[str, SaveSlot] = {}  # newest first
        self._origins: dict[str, str] = {}  # of every slot that has been listed, by its id
        self.offered: SaveSlot | None = None  # shown above the screen, until the next click

    def get(self, slot_id: str) -> SaveSlot | None:
        """Return the slot with this id, if there is one."""
        return self._slots.get(slot_id)

    def slots(self, kinds: Sequence[str] = ("*",)) -> list[SaveSlot]:
        """List the slots of some kinds, newest first. A kind is a pattern, such as "lab.*"."""
        return [
            slot
            for slot in self._slots.values()
            if any(fnmatchcase(slot.name, kind) for kind in kinds)
        ]

    def find(self, wanted: str) -> SaveSlot | None:
        """Find work by its identity or its slot's id, even if another tab has since moved it."""
        origin = self._origins.get(wanted, wanted)
        alike = (slot for slot in self._slots.values() if origin in (slot.identity, slot.origin))
        return (self.get(wanted) or next(alike, None)) if wanted else None

    def receive(self, listed: object) -> None:
        """Take in the browser's list, which other tabs and boards may have changed."""
        theirs = [SaveSlot.read(entry) for entry in listed] if isinstance(listed, list) else []
        self._origins |= {slot.id: slot.origin for slot in [*self.slots(), *theirs] if slot.origin}
        moved = {slot.replaces for slot in theirs}
        ours = {
            slot.id: slot
            for slot in self._slots.values()
            if slot.data and slot.version not in moved
        }
        self._slots = ours | {slot.id: slot for slot in theirs if slot.id and slot.id not in ours}

    def keep(self, slot_id: str, work: Autosave, resumed: SaveSlot | None = None) -> SaveSlot:
        """Put work in its slot. A new slot takes the place of the one that it was resumed from."""
        checksum = sha256(work.content).hexdigest()[:16]
        if before := self.get(slot_id):
            replaces, origin = before.replaces, before.origin
        elif source := self._source_of(work, checksum, resumed):
            replaces, origin = source.version, source.origin or source.id
            self.remove(source.id)
        else:
            replaces = origin = ""
        slot = SaveSlot(
            slot_id,
            work.kind,
            work.title,
            work.file,
            # Packed, so that a glance at the page's messages or storage shows no hidden card.
            data=b64encode(zlib.compress(work.content, 1)).decode(),
            detail=work.detail,
            identity=work.identity,
            offer=work.offer,
            checksum=checksum,
            replaces=replaces,
            origin=origin,
        )
        self.remove(slot_id)
        self._slots = {slot_id: slot} | self._slots
        return slot

    def _source_of(
        self, work: Autosave, checksum: str, resumed: SaveSlot | None
    ) -> SaveSlot | None:
        if resumed and resumed.name == work.kind:
            return resumed
        # A file that is opened twice is listed once.
        return next((slot for slot in self._slots.values() if slot.checksum == checksum), None)

    def remove(self, slot_id: str) -> None:
        """Drop a slot from this session's list. The browser must be told as well."""
        self._slots.pop(slot_id, None)
