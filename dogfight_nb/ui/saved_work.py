"""What a browser keeps: a copy of each game, club, class and pupil's work.

Every piece of work writes only to a slot of its own, so no tab, file or blank start can overwrite
another's. A slot goes only when a person deletes it, or when its work has moved whole to a new one.
static/shelf.js is the browser's half.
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
    when: str = "just now"  # in the browser's own words

    @classmethod
    def read(cls, stored: Any) -> "SaveSlot":
        """Storage may hold anything, so a field of the wrong type is passed over."""
        blank = asdict(cls(""))
        given = stored.items() if isinstance(stored, dict) else ()
        copy = cls(**blank | {k: v for k, v in given if k in blank and type(v) is type(blank[k])})
        if old := re.fullmatch(r"your game of (.*) at move (\d+)", copy.label):
            return replace(copy, label=old[1], detail=f"Move {old[2]}")
        return copy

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
        self._copies: dict[str, SaveSlot] = {}  # newest first
        self.offered: SaveSlot | None = None  # shown above the screen, until the next click

    def get(self, slot: str) -> SaveSlot | None:
        return self._copies.get(slot)

    def copies(self, kinds: Sequence[str] = ("*",)) -> list[SaveSlot]:
        """Newest first. `kinds` are patterns, such as "lab.*"."""
        return [
            copy
            for copy in self._copies.values()
            if any(fnmatchcase(copy.name, kind) for kind in kinds)
        ]

    def find(self, wanted: str) -> SaveSlot | None:
        """By its slot, or the newest with that identity."""
        alike = (copy for copy in self._copies.values() if wanted and copy.identity == wanted)
        return self.get(wanted) or next(alike, None)

    def learn(self, listed: Any) -> None:
        """Take in the browser's list, which other tabs and boards may have changed."""
        theirs = [SaveSlot.read(each) for each in listed] if isinstance(listed, list) else []
        moved = {copy.replaces for copy in theirs}
        ours = [c for c in self._copies.values() if c.data and c.version not in moved]
        self._copies = {copy.id: copy for copy in [*ours, *theirs, *ours] if copy.id}

    def keep(self, slot: str, kept: Autosave, resumed: SaveSlot | None = None) -> SaveSlot:
        checksum = sha256(kept.content).hexdigest()[:16]
        before = self.get(slot)
        if not before:  # A file that is opened twice is listed once.
            same = (copy for copy in self._copies.values() if copy.checksum == checksum)
            resumed = resumed if resumed and resumed.name == kept.kind else next(same, None)
            if resumed:
                self.remove(resumed.id)
        copy = SaveSlot(
            slot,
            kept.kind,
            kept.title,
            kept.file,
            # Packed, so that a glance at the page's messages or storage shows no hidden card.
            data=b64encode(zlib.compress(kept.content, 1)).decode(),
            detail=kept.detail,
            identity=kept.identity,
            offer=kept.offer,
            checksum=checksum,
            replaces=before.replaces if before else resumed.version if resumed else "",
        )
        self.remove(slot)
        self._copies = {slot: copy} | self._copies
        return copy

    def remove(self, slot: str) -> None:
        self._copies.pop(slot, None)
