"""Rooms on disk: a folder each, named by the secret in its link.

The files are described in docs/internals/formats/rooms.md.
"""

import errno
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from dogfight_nb.common.errors import BadFile
from dogfight_nb.common.files import MOST_BYTES, parse_json, write_whole
from dogfight_nb.engine.codec import from_json

from .errors import NotRead, NotSaved, Refused, TooLargeToSave
from .lease import Lease
from .limits import KEPT_DAYS, MOST_KEPT_ROOMS
from .members import MemberList
from .parts import SavedParts

# A key begins with the room's short code. These letters cannot be misread, and spell no words.
_LETTERS = "23456789bcdfghjkmnpqrstvwxz"
CODE_LENGTH = 6
_KEY_LENGTH = 28
KEY = f"[{_LETTERS}]{{{_KEY_LENGTH}}}"

_MEMBERS = "roll.json"
_SPARE_MEMBERS = "roll.spare.json"
_ADDRESS = "holder.json"
# A part may hold a whole saved game as a JSON string, and escaping can double its size.
_MOST_PART_BYTES = 3 * MOST_BYTES
_READ_PAUSES = (0.02, 0.1, 0.3)  # seconds; on Windows a virus scanner has a file for a moment
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM)  # These say nothing about the file.
_SECONDS_UNTIL_DAMAGED = 10  # for which a part must stay unreadable
_unreadable_since: dict[Path, float] = {}


@dataclass(frozen=True)
class ProcessAddress:
    """How to reach the process that last opened a room. Only its `Lease` says if it still lives.

    Attributes:
        run: The `Site.run` of the server that the room was opened on.
        port: Where the process listens on loopback, for that server's relay.
        kernel: The name of its connection file, if the process is a Jupyter kernel.
    """

    run: str
    port: int
    kernel: str = ""
    version: int = 2


class RoomFolder:
    """One room's files. Only the process with the room's lease may write them.

    A read that fails raises `NotRead`, and a write that fails raises `NotSaved`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.key = path.name

    def lease(self) -> Lease:
        """Return a lease on this room, not yet acquired."""
        # The lock lies outside the folder, which can then be deleted while the lock is held.
        return Lease(self.path.with_name("locks") / self.key)

    def read_members(self) -> MemberList:
        """Read the member list, or its spare copy if the list itself is lost."""
        failure: Exception = BadFile(
            "That room is not kept on this server. A room stays where it was opened, "
            f"for {KEPT_DAYS} days after it was last used."
        )
        for name in (_MEMBERS, _SPARE_MEMBERS):
            try:
                if (content := self._read(name)) is not None:
                    return from_json(parse_json(content), MemberList, "That room")
            except OSError as error:
                failure = NotRead(error)
            except BadFile:
                if not isinstance(failure, NotRead):
                    failure = BadFile("That room's list of members is damaged. Open a new room.")
        raise failure

    def write_members(self, members: MemberList) -> None:
        """Write the member list. It has a spare copy, since without it nobody can return."""
        content = json.dumps(asdict(members)).encode()
        self._write(_MEMBERS, content)
        try:
            self._write(_SPARE_MEMBERS, content)
        except NotSaved:
            self._delete(_SPARE_MEMBERS)  # An old copy would bring back a removed guest.

    def read_parts(self) -> SavedParts:
        """Read every part.

        A damaged part is soon replaced, perhaps by an older copy. So one that cannot be read
        first raises `NotRead`, and is reported as damaged only if the failure lasts.
        """
        contents: dict[str, bytes] = {}
        unreadable = []
        for path in _listed(self.path):
            try:
                if path.suffix == ".part":
                    contents[path.stem] = self._read(path.name) or b""
                    _unreadable_since.pop(path, None)
            except OSError as error:
                now = time.monotonic()
                has_lasted = now - _unreadable_since.setdefault(path, now) >= _SECONDS_UNTIL_DAMAGED
                if error.errno in _SHORTAGES or not has_lasted:
                    raise NotRead(error) from error
                unreadable.append(path.stem)
        return SavedParts(contents, unreadable)

    def write_part(self, name: str, content: bytes) -> None:
        """Replace one part, in one step."""
        if len(content) > _MOST_PART_BYTES:
            raise NotSaved(TooLargeToSave())
        self._write(f"{name}.part", content)

    def set_aside(self, name: str) -> None:
        """Rename a damaged part before it is replaced, in case someone can still rescue it."""
        path = self.path / f"{name}.part"
        with suppress(OSError):
            path.replace(path.with_suffix(".damaged"))

    def delete_part(self, name: str) -> None:
        """Delete a part that nothing refers to. If that fails, it only wastes space."""
        self._delete(f"{name}.part")

    def read_address(self) -> ProcessAddress | None:
        """Say which process has the room, or give None if it is closed or the record is damaged."""
        try:
            record = json.loads(self._read(_ADDRESS) or b"null")
            return ProcessAddress(
                str(record["run"]), int(record["port"]), str(record.get("kernel", ""))
            )
        except OSError as error:
            raise NotRead(error) from error
        except (ValueError, TypeError, KeyError):
            return None

    def write_address(self, process_address: ProcessAddress | None) -> None:
        """Record which process has the room, or None to close the room."""
        self._write(
            _ADDRESS, json.dumps(asdict(process_address) if process_address else None).encode()
        )

    def mark_used(self) -> None:
        """Start again the count of days for which the room is kept."""
        with suppress(OSError):
            os.utime(self.path)

    def delete(self, lease: Lease) -> None:
        """Delete the room, and give up its lease."""
        shutil.rmtree(self.path, ignore_errors=True)
        lease.release()
        lease.delete_files()

    def _read(self, name: str) -> bytes | None:
        """Return a file's content, or None if there is no such file."""
        pauses = iter(_READ_PAUSES)
        while True:
            try:
                with (self.path / name).open("rb") as file:
                    return file.read()
            except FileNotFoundError:
                return None
            except OSError:
                if (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)

    def _write(self, name: str, content: bytes) -> None:
        try:
            write_whole(self.path / name, content)
        except BadFile as error:
            raise NotSaved(error) from error

    def _delete(self, name: str) -> None:
        with suppress(OSError):
            (self.path / name).unlink()


class SavedRooms:
    """All the rooms that a server keeps on disk, open or not."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __getitem__(self, key: str) -> RoomFolder:
        if not re.fullmatch(KEY, key):
            raise BadFile("No such room is kept here. Give its whole link, or its short code.")
        return RoomFolder(self.path / key)

    def __iter__(self) -> Iterator[RoomFolder]:
        return (RoomFolder(path) for path in _listed(self.path) if re.fullmatch(KEY, path.name))

    def with_code(self, typed: str) -> RoomFolder | None:
        """Find the room that has a short code, typed in either case and with any spacing."""
        code = re.sub(r"[\s-]", "", typed).lower()
        return next((folder for folder in self if folder.key[:CODE_LENGTH] == code), None)

    def named(self, code_or_link: object) -> RoomFolder:
        """Find a room by its short code, its key or its whole link."""
        typed = str(code_or_link).strip().rstrip("/").rpartition("/")[2]
        return self.with_code(typed) or self[typed]

    def create(self) -> RoomFolder:
        """Make an empty folder for a new room, with a short code that no other room has."""
        self._delete_old()
        codes = {folder.key[:CODE_LENGTH] for folder in self}
        if len(codes) >= MOST_KEPT_ROOMS:
            raise Refused(f"This server keeps {MOST_KEPT_ROOMS:,} rooms already, and no more.")
        key = _new_key()
        while key[:CODE_LENGTH] in codes:
            key = _new_key()
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            (self.path / key).mkdir(0o700)
        except OSError as error:
            raise NotSaved(error) from error
        return self[key]

    def _delete_old(self) -> None:
        """Delete rooms that are long unused. One that a process holds stays, however old."""
        for folder in self:
            with suppress(OSError, NotRead):
                if time.time() - folder.path.stat().st_mtime > KEPT_DAYS * 24 * 3600:
                    lease = folder.lease()
                    if not lease.is_taken() and lease.acquire():
                        folder.delete(lease)


def _new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))


def _listed(folder: Path) -> list[Path]:
    """List a folder. Unlike `glob`, this never passes a failure off as an empty folder."""
    try:
        return sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise NotRead(error) from error
