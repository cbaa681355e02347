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


def guess_encoding(content: bytes) -> str:
    """The likeliest. No guess is sure, so show people what was read."""
    import chardet

    # These two spell other alphabets in plain ASCII, so ordinary text can pass for them.
    guess = chardet.detect(content, max_bytes=MOST_BYTES, exclude_encodings=("hz", "utf-7"))
    if guess["encoding"] is None:
        raise BadFile(
            "That file is not text, so it is not a saved game or a sheet. Choose another."
        )
    return guess["encoding"]


def decode(content: bytes, encoding: str | None = None) -> str:
    refuse_if_oversized(len(content))
    encoding = guess_encoding(content) if encoding is None else encoding
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (LookupError, ValueError, TypeError):
        raise BadFile(f"That file is not in {quoted(encoding)}. Save it as UTF-8.") from None


def parse_json(content: bytes) -> Any:
    """JSON in any encoding, with or without a byte-order mark."""
    text = decode(content)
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


def format_of(content: bytes) -> str:
    """What one of our JSON files says that it is, such as "dogfight_nb.game". Otherwise ""."""
    refuse_if_oversized(len(content))
    try:
        said = parse_json(content)["format"]
    except (BadFile, LookupError, TypeError):
        return ""
    return said if isinstance(said, str) and said.startswith("dogfight_nb.") else ""


def write_whole(path: Any, content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    target = _path(path)
    draft = None
    try:
        target = target.resolve()  # Write through a link, not over it.
        if target.is_file():
            target.open("ab").close()  # A read-only file is refused, though it could be replaced.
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
            f"Cannot write {target}: {cause}. "
            "Any earlier file is unharmed. Try another name or folder."
        ) from error
    finally:
        if draft:
            with suppress(OSError, ValueError):
                draft.unlink()
