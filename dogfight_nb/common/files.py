"""Reading users' files within limits, and writing them without ever leaving half a file."""

import json
import os
import re
import shutil
import time
import zlib
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from .aliases import Json
from .errors import BadFile, quoted

MOST_BYTES = 8 * 2**20
DEEPEST = 32  # levels of nesting in JSON

FileName = str | os.PathLike[str]

_ESCAPES = re.compile(r"\\.", re.DOTALL)
_BRACKETS = re.compile(r"[\[\]{}]")
_TEMPORARY_PREFIX = ".dogfight-"
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)  # seconds


def _path(path: FileName) -> Path:
    try:
        return Path(path).expanduser()
    except (TypeError, RuntimeError):
        raise BadFile(f'{quoted(path)} is not a file name. Give one like "game.json".') from None


def refuse_if_oversized(size: int) -> None:
    """Raise `BadFile` if a file of this many bytes is over the limit."""
    if size > MOST_BYTES:
        raise BadFile(f"That file is too large. Choose one of at most {MOST_BYTES >> 20} MiB.")


def read_bytes(path: FileName) -> bytes:
    """Read a whole file of at most 8 MiB.

    Args:
        path: The file's name. It may start with `~`.

    Returns:
        The file's content.

    Raises:
        BadFile: If the file cannot be read, or is too large.
    """
    source = _path(path)
    try:
        with source.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadFile(f"Cannot read {source}: {cause}. Check the name and the folder.") from error
    refuse_if_oversized(len(content))
    return content


def guess_encoding(content: bytes) -> str:
    """Name the likeliest encoding in use today. No guess is sure, so show people what was read."""
    import chardet

    guess = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MOST_BYTES,
        # These two spell other alphabets in plain ASCII, so ordinary text can pass for them.
        exclude_encodings=("hz", "utf-7"),
    )
    if guess["encoding"] is None:
        raise BadFile("That file is not text, so it is not one of ours or a sheet. Choose another.")
    return guess["encoding"]


def decode(content: bytes, encoding: str | None = None) -> str:
    """Turn a file's bytes into text, in the given encoding or else the likeliest."""
    refuse_if_oversized(len(content))
    if encoding is None:
        encoding = guess_encoding(content)
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (LookupError, ValueError, TypeError):
        raise BadFile(f"That file is not in {quoted(encoding)}. Save it as UTF-8.") from None


def parse_json(content: bytes) -> Json:
    """Parse JSON in any encoding, with or without a byte-order mark.

    Args:
        content: A file's bytes: at most 8 MiB, nested at most 32 levels deep.

    Returns:
        The lists, dictionaries and plain values that the file holds.

    Raises:
        BadFile: If it is not JSON, or is over a limit.
    """
    text = decode(content)
    outside_strings = "".join(_ESCAPES.sub("", text).split('"')[::2])
    steps = (1 if bracket in "[{" else -1 for bracket in _BRACKETS.findall(outside_strings))
    if any(depth > DEEPEST for depth in accumulate(steps)):
        raise BadFile(f"That file nests more than {DEEPEST} levels deep. It is not one of ours.")
    try:
        return json.loads(text)
    except ValueError as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise BadFile(
            f"That file is cut short or is not one of ours: it stops being JSON{where}. "
            "Choose a complete file that save() or Download wrote."
        ) from error


def format_of(content: bytes) -> str:
    """Return the format that one of our JSON files names, such as "dogfight_nb.game", or ""."""
    refuse_if_oversized(len(content))
    try:
        name = parse_json(content)["format"]
    except (BadFile, LookupError, TypeError):
        return ""
    return name if isinstance(name, str) and name.startswith("dogfight_nb.") else ""


def check_version(version: object, newest: int, subject: str) -> None:
    """Raise `BadFile` unless a file's version number is one that this release can read.

    Args:
        version: What the file gives as its version.
        newest: The version that this release writes.
        subject: How the error begins, such as "That question".
    """
    if type(version) is not int or version < 1:
        raise BadFile(f"{subject} has no version number. Open an unedited copy.")
    if version > newest:
        raise BadFile(f"{subject} was saved by a newer release. Upgrade dogfight_nb.")


def write_whole(path: FileName, content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole.

    The content goes to a temporary file, which then takes the file's place. If the process
    is killed in between, the next write of the same file removes what was left.

    Args:
        path: The file's name. It may start with `~`.
        content: All that the file is to hold.

    Raises:
        BadFile: If the file cannot be written. Its `__cause__` is the system's own error.
    """
    target = _path(path)
    try:
        target = target.resolve()  # Write through a link, not over it.
        if target.is_file() and not os.access(target, os.W_OK):
            target.open("ab").close()  # A read-only file is refused, though it could be replaced.
        _replace_with_retries(target, content)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadFile(
            f"Cannot write {target}: {cause}. "
            "Any earlier file is unharmed. Try another name or folder."
        ) from error
    _remove_matching(target.parent, _temporary_prefix(target))


def remove_temporary_files(folder: Path) -> None:
    """Remove all that killed writes have left in a folder."""
    _remove_matching(folder, _TEMPORARY_PREFIX)


def _temporary_prefix(target: Path) -> str:
    # A checksum stands for the name, which may already be as long as the system allows.
    return f"{_TEMPORARY_PREFIX}{zlib.crc32(os.fsencode(target.name)):08x}-"


def _remove_matching(folder: Path, prefix: str) -> None:
    with suppress(OSError):
        for leftover in folder.glob(f"{prefix}*.tmp"):
            leftover.unlink(missing_ok=True)


def _replace_with_retries(target: Path, content: bytes) -> None:
    """Write a temporary file and move it into place, trying for a second and a half.

    Windows refuses to replace a file while a virus scanner has it open, and another writer
    of the same file may have taken our temporary file for a leftover.
    """
    pauses = iter(_RETRY_PAUSES)
    while True:
        temporary = target.with_name(f"{_temporary_prefix(target)}{os.urandom(6).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            try:
                if target.is_file():
                    shutil.copymode(target, temporary)
                temporary.replace(target)
                return
            except (PermissionError, FileNotFoundError):
                if (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)
        finally:
            with suppress(OSError, ValueError):
                temporary.unlink()
