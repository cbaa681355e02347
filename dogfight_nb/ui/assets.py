"""The script and style sheets that a browser needs, for a widget and a room alike."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

STATIC = Path(__file__).parent / "static"


@cache
def style(path: Path) -> str:
    """Read a style sheet."""
    return path.read_text("utf-8")


def base_style() -> str:
    """Return the styles that every screen needs. A screen lists any more in its `styles`."""
    return style(STATIC / "shell.css") + style(STATIC / "controls.css")


def styles(paths: Iterable[Path]) -> dict[str, str]:
    """Read style sheets, by names that end in a checksum, since many files are called board.css."""
    return {_name_of(path): style(path) for path in paths}


@cache
def _name_of(path: Path) -> str:
    return f"{path.stem}-{crc32(style(path).encode()):x}"


@cache
def script() -> str:
    """Return the whole of the browser's script."""
    return as_one_module(sorted(STATIC.glob("*.js")))


def as_one_module(paths: Iterable[Path]) -> str:
    """Join script files, since a widget's script cannot import its neighbours.

    Only their imports are dropped. So each import must be one line, and no two files may define
    the same name.
    """
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines(keepends=True))
    return "".join(line for line in lines if not line.startswith("import "))
