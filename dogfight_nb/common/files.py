"""Reading users' files within limits, and writing them without ever leaving half a file."""

import json
import os
import re
import shutil
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from .errors import BadFile, quoted

MOST_BYTES = 8 * 2**20
DEEPEST = 32

_ESCAPES = re.compile(r"\\.", re.DOTALL)
_BRACKETS = re.compile(r"[\[\]{}]")


def _path(path: Any) -> Path:
    try:
        return Path(path).expanduser()
    except (TypeError, RuntimeError):
        raise BadFile(f'{quoted(path)} is not a file name. Give one like "game.json".') from None


def refuse_if_oversized(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(f"That file is too large. Choose one of at most {MOST_BYTES >> 20} MiB.")


def read_bytes(path: Any) -> bytes:
    source = _path(path)
    try:
        with source.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadFile(f"Cannot read {source}: {cause}. Check the name and the folder.") from error
    refuse_if_oversized(len(content))
    return content


def parse_json(content: bytes) -> Any:
    """JSON in any Unicode encoding, with or without a byte-order mark, or in Windows-1252."""
    refuse_if_oversized(len(content))
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    outside_strings = "".join(_ESCAPES.sub("", text).split('"')[::2])
    depths = accumulate(1 if each in "[{" else -1 for each in _BRACKETS.findall(outside_strings))
    if any(depth > DEEPEST for depth in depths):
        raise BadFile(f"That file nests more than {DEEPEST} levels deep. Choose a saved game.")
    try:
        return json.loads(text)
    except ValueError as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise BadFile(
            f"That file is cut short or is not a saved game: it stops being JSON{where}. "
            "Choose a complete file that save() or Download wrote."
        ) from error


def write_whole(path: Any, content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    target = _path(path)
    draft = None
    try:
        target = target.resolve()  # Write through a link, not over it.
        draft = target.parent / f".dogfight-{os.urandom(6).hex()}.tmp"
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadFile(
            f"Cannot write {target}: {cause}. Nothing was changed. Try another name or folder."
        ) from error
    finally:
        if draft:
            with suppress(OSError, ValueError):
                draft.unlink()
