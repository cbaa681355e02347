"""The script and style sheets that a browser needs, for a widget and a room alike."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

STATIC = Path(__file__).parent / "static"


@cache
def style(path: Path) -> str:
    without_comments = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
    return " ".join(without_comments.split())


def base_style() -> str:
    """What every screen needs. A screen lists any more in its `styles`."""
    return style(STATIC / "shell.css") + style(STATIC / "controls.css")


def styles(paths: Iterable[Path]) -> dict[str, str]:
    """By the names that a page knows them by. Many files are called board/board.css."""
    return {f"{path.stem}-{crc32(style(path).encode()):x}": style(path) for path in paths}


@cache
def script() -> str:
    return as_one_module(sorted(STATIC.glob("*.js")))


def as_one_module(paths: Iterable[Path]) -> str:
    """A widget's script cannot import its neighbours."""
    joined = "\n".join(path.read_text("utf-8") for path in paths)
    return re.sub(
        r"^\s*(?:import |//|/\*\*.*\*/$).*\n|^export (?!default)| {2,}", "", joined, flags=re.M
    )
