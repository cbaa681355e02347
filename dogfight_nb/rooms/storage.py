"""Rooms on disk: a folder each, named by the secret in its link."""

import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from time import time
from typing import Literal, Self

import psutil

from dogfight_nb.common.errors import BadFile
from dogfight_nb.common.files import parse_json, read_bytes, write_whole
from dogfight_nb.engine.codec import from_json

from .limits import KEPT_DAYS, MOST_KEPT_ROOMS, Refused

# A key begins with the room's short code. These letters cannot be misread, and spell no words.
_LETTERS = "23456789bcdfghjkmnpqrstvwxz"
CODE_LENGTH, _KEY_LENGTH = 6, 28
KEY = f"[{_LETTERS}]{{{_KEY_LENGTH}}}"


@dataclass
class Roll:
    """Who belongs to a room."""

    kind: str
    tokens: list[str]  # by member's number: the secret that brings a browser back to its seat
    removed: list[int] = field(default_factory=list)
    locked: bool = False
    format: Literal["dogfight_nb.roll"] = "dogfight_nb.roll"
    version: Literal[1] = 1


@dataclass(frozen=True)
class Holder:
    """The process that has a room open."""

    run: str  # of the server that it was opened on
    port: int  # on loopback, for that server's relay
    pid: int
    started: float  # tells the process from a later one with its number

    @classmethod
    def this_process(cls, run: str, port: int) -> Self:
        return cls(run, port, os.getpid(), psutil.Process().create_time())

    @property
    def alive(self) -> bool:
        try:
            process = psutil.Process(self.pid)
            same = abs(process.create_time() - self.started) < 2
            return same and process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False


class RoomFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.key = path, path.name

    @property
    def exists(self) -> bool:
        return (self.path / "roll.json").is_file()

    def read_roll(self) -> Roll:
        if not self.exists:
            raise BadFile(
                "That room is not kept on this server. A room stays where it was opened, "
                f"for {KEPT_DAYS} days after it was last used."
            )
        return from_json(parse_json(read_bytes(self.path / "roll.json")), Roll, "That room")

    def write_roll(self, roll: Roll) -> None:
        write_whole(self.path / "roll.json", json.dumps(asdict(roll)).encode())

    def read_parts(self) -> dict[str, bytes]:
        return {path.stem: read_bytes(path) for path in sorted(self.path.glob("*.part"))}

    def write_part(self, name: str, content: bytes) -> None:
        write_whole(self.path / f"{name}.part", content)

    def read_holder(self) -> Holder | None:
        """None while the room is closed."""
        try:
            return from_json(parse_json(read_bytes(self.path / "holder.json")), Holder, "")
        except BadFile:
            return None

    def write_holder(self, holder: Holder | None) -> None:
        write_whole(self.path / "holder.json", json.dumps(holder and asdict(holder)).encode())


class KeptRooms:
    def __init__(self, path: Path) -> None:
        self.path = path

    def __getitem__(self, key: str) -> RoomFolder:
        if not re.fullmatch(KEY, key):
            raise BadFile("No such room is kept here. Give its whole link, or its short code.")
        return RoomFolder(self.path / key)

    def __iter__(self) -> Iterator[RoomFolder]:
        return (RoomFolder(each) for each in self.path.glob("*") if re.fullmatch(KEY, each.name))

    def with_code(self, typed: str) -> RoomFolder | None:
        code = re.sub(r"[\s-]", "", typed).lower()
        return next((folder for folder in self if folder.key[:CODE_LENGTH] == code), None)

    def named(self, code_or_link: object) -> RoomFolder:
        typed = str(code_or_link).strip().rpartition("/")[2]
        return self.with_code(typed) or self[typed]

    def create(self) -> RoomFolder:
        self._delete_old()
        if len(list(self)) >= MOST_KEPT_ROOMS:
            raise Refused(f"This server keeps {MOST_KEPT_ROOMS:,} rooms already, and no more.")
        key = "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))
        if self.with_code(key[:CODE_LENGTH]):
            return self.create()
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            (self.path / key).mkdir(0o700)
        except OSError as error:
            raise BadFile(f"Cannot keep a room in {self.path}: {error.strerror}.") from error
        return self[key]

    def _delete_old(self) -> None:
        for folder in self:
            with suppress(OSError):
                if time() - folder.path.stat().st_mtime > KEPT_DAYS * 24 * 3600:
                    shutil.rmtree(folder.path)
