"""The `dogfight` command: copy the notebooks to a working folder, and open them. Or serve."""

import argparse
import hashlib
import json
import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from enum import Enum
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from .common.errors import BadFile, DogfightError, listed
from .common.files import parse_json, read_bytes, write_whole

DEFAULT_FOLDER = "~/dogfight-notebooks"
# The hash of each file as it was copied, which tells a user's changes from an older release.
LEDGER = ".dogfight-copies.json"


class Fate(Enum):
    COPIED = "Copied"
    UPDATED = "Updated"
    KEPT = "Kept your own"
    CURRENT = "Already up to date:"


def shipped_notebooks() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def _digest(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_ledger(folder: Path) -> dict[str, str | None]:
    """Without a readable ledger, every file that differs counts as the user's."""
    try:
        ledger = parse_json(read_bytes(folder / LEDGER))
    except BadFile:
        return {}
    return ledger if isinstance(ledger, dict) else {}


def _fate(original: Path, copy: Path, as_copied: str | None) -> Fate:
    if not os.path.lexists(copy):
        return Fate.COPIED
    found = _digest(copy)
    if found == _digest(original):
        return Fate.CURRENT
    return Fate.UPDATED if found and found == as_copied else Fate.KEPT


def copy_notebooks(source: Path, folder: Path) -> dict[Fate, list[str]]:
    """Add what is missing and update what is untouched. A changed file is never replaced."""
    fates: dict[Fate, list[str]] = defaultdict(list)
    before = _read_ledger(folder)
    ledger = dict(before)
    if folder.is_file():
        raise BadFile(f"{folder} is a file. Name a folder that you may write to.")
    try:
        for original in sorted(filter(Path.is_file, source.rglob("*"))):
            name = original.relative_to(source)
            if any(part.startswith((".", "__")) for part in name.parts):
                continue
            key, copy = name.as_posix(), folder / name
            fate = _fate(original, copy, ledger.get(key))
            if fate in (Fate.COPIED, Fate.UPDATED):
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_whole(copy, original.read_bytes())
            if fate is not Fate.KEPT:
                ledger[key] = _digest(original)
            fates[fate].append(key)
    except OSError as error:
        raise BadFile(
            f"Cannot copy the notebooks to {folder}: {error.strerror}. "
            "Name a folder that you may write to."
        ) from error
    if ledger != before:
        write_whole(folder / LEDGER, json.dumps(ledger, indent=1).encode())
    return dict(fates)


def _report(folder: Path, fates: dict[Fate, list[str]]) -> None:
    print(f"The notebooks are in {folder}")
    for fate, names in fates.items():
        print(f"  {fate.value} {listed(names, 'and', most=len(names))}")
    if Fate.KEPT in fates:
        print("  For a fresh copy of one, rename yours and run this again.")
    sys.stdout.flush()


def lab_options(folder: Path, play: bool) -> list[str]:
    page = "/voila/render/play.ipynb" if play else "/lab/tree/start.ipynb"
    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={page}"]
    # In a container root is often the only user, and Jupyter would refuse to start.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    return options


def _open(folder: Path, play: bool, options: list[str]) -> None:
    needed = ["jupyterlab", "voila"] if play else ["jupyterlab"]
    if missing := [name for name in needed if not find_spec(name)]:
        raise DogfightError(
            f"Opening the notebooks needs {listed(missing, 'and')}. Run this, then try again:\n"
            f'  "{sys.executable}" -m pip install {" ".join(missing)}'
        )
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([*lab_options(folder, play), *options])  # type: ignore[no-untyped-call]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dogfight",
        description="Copy the notebooks to a folder, keeping your changes, and open them.",
        epilog="Other options go to JupyterLab. Write them like --port=8890 or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, help="default: %(default)s")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--play", action="store_true", help="open the menu of games, with no code")
    how.add_argument("--copy-only", action="store_true", help="open nothing")
    how.add_argument(
        "--serve", action="store_true", help="serve games and rooms without Jupyter; see its --help"
    )
    parser.add_argument("--version", action="version", version=version("dogfight-nb"))
    return parser


def _serve(given: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="dogfight --serve",
        description="Serve the games and rooms to any browser, with no way to run code.",
        allow_abbrev=False,
    )
    parser.add_argument("--port", type=int, help="default: the first that is free from 8800")
    parser.add_argument("--ip", default="127.0.0.1", help="0.0.0.0 lets in your whole network")
    parser.add_argument("--no-browser", action="store_true", help="open no page on this computer")
    parser.add_argument(
        "--allow-origin", default="", metavar="URL", help="the public address of a proxy in front"
    )
    asked = parser.parse_args([word for word in given if word != "--serve"])
    from .rooms.server import serve

    try:
        serve(asked.ip, asked.port, not asked.no_browser, asked.allow_origin)
    except DogfightError as error:
        sys.exit(str(error))


def _slip(given: list[str], asked: argparse.Namespace, for_lab: list[str]) -> str | None:
    """Advice on a slip that would make a stray folder, or draw a page of JupyterLab's usage."""
    for option in for_lab:
        meant = get_close_matches(option.lstrip("-"), ["play", "copy-only", "serve"], n=1)
        if meant and option.startswith("-"):
            return f"there is no option {option}. Did you mean --{meant[0]}?"
    if asked.folder == "play":  # As in `python run.py play`.
        return "write --play for the menu of games, or ./play for a folder of that name"
    if asked.folder == "serve":
        return "write --serve to serve the games, or ./serve for a folder of that name"
    if asked.folder in given[1:]:
        previous = given[given.index(asked.folder, 1) - 1]
        if previous in for_lab and "=" not in previous:
            return (
                f"is {asked.folder} the folder, or the value of {previous}? "
                f"Put the folder first, or write {previous}={asked.folder}"
            )
    if for_lab and not for_lab[0].startswith("-"):
        return f'name one folder, in quotes if it has spaces: "{asked.folder} {for_lab[0]}"'
    if for_lab and asked.copy_only:
        return f"--copy-only takes a folder and nothing else, not {for_lab[0]}"
    return None


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    given = list(sys.argv[1:] if arguments is None else arguments)
    if "--serve" in given:
        _serve(given)
        return
    asked, for_lab = parser.parse_known_args(given)
    if advice := _slip(given, asked, for_lab):
        parser.error(advice)
    try:
        source, folder = shipped_notebooks(), Path(asked.folder).expanduser().resolve()
    except RuntimeError:
        parser.error(f"cannot find {asked.folder}. Give the folder's full path")
    try:
        if folder != source:
            _report(folder, copy_notebooks(source, folder))
        if not asked.copy_only:
            _open(folder, asked.play, for_lab)
    except DogfightError as error:
        sys.exit(str(error))
