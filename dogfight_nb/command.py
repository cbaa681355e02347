"""The `dogfight` command: open a working copy of the notebooks, or serve the games."""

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
CHECKSUMS_FILE = ".dogfight-copies.json"


class CopyResult(Enum):
    """What became of one notebook, in the words that the report uses."""

    COPIED = "Copied"
    UPDATED = "Updated"
    KEPT = "Kept your own"
    CURRENT = "Already up to date:"


def shipped_notebooks() -> Path:
    """Find the original notebooks: inside the package in a wheel, and beside it in a clone."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def _digest(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_checksums(folder: Path) -> dict[str, str | None]:
    """Read the folder's checksums. Without them, every file that differs counts as the user's."""
    try:
        checksums = parse_json(read_bytes(folder / CHECKSUMS_FILE))
    except BadFile:
        return {}
    return checksums if isinstance(checksums, dict) else {}


def _result_for(original: Path, copy: Path, as_copied: str | None) -> CopyResult:
    if not os.path.lexists(copy):
        return CopyResult.COPIED
    found = _digest(copy)
    if found == _digest(original):
        return CopyResult.CURRENT
    return CopyResult.UPDATED if found and found == as_copied else CopyResult.KEPT


def copy_notebooks(source: Path, folder: Path) -> dict[CopyResult, list[str]]:
    """Add what is missing and update what is untouched. A changed file is never replaced."""
    results: dict[CopyResult, list[str]] = defaultdict(list)
    before = _read_checksums(folder)
    checksums = dict(before)
    if folder.is_file():
        raise BadFile(f"{folder} is a file. Name a folder that you may write to.")
    try:
        for original in sorted(filter(Path.is_file, source.rglob("*"))):
            name = original.relative_to(source)
            if any(part.startswith((".", "__")) for part in name.parts):
                continue
            key, copy = name.as_posix(), folder / name
            result = _result_for(original, copy, checksums.get(key))
            if result in (CopyResult.COPIED, CopyResult.UPDATED):
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_whole(copy, original.read_bytes())
            if result is not CopyResult.KEPT:
                checksums[key] = _digest(original)
            results[result].append(key)
    except OSError as error:
        raise BadFile(
            f"Cannot copy the notebooks to {folder}: {error.strerror}. "
            "Name a folder that you may write to."
        ) from error
    if checksums != before:
        write_whole(folder / CHECKSUMS_FILE, json.dumps(checksums, indent=1).encode())
    return dict(results)


def _report(folder: Path, results: dict[CopyResult, list[str]]) -> None:
    print(f"The notebooks are in {folder}")
    for result, names in results.items():
        print(f"  {result.value} {listed(names, 'and', most=len(names))}")
    if CopyResult.KEPT in results:
        print("  For a fresh copy of one, rename yours and run this again.")
    sys.stdout.flush()


def lab_options(folder: Path, play: bool) -> list[str]:
    """Return JupyterLab's options for opening the start notebook, or the menu if `play` is set."""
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


def _likely_mistake(given: list[str], asked: argparse.Namespace, for_lab: list[str]) -> str | None:
    """Describe a mistake that would make a stray folder or print JupyterLab's usage, if any."""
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
    """Run the command with these arguments, or else with those of the command line."""
    parser = _parser()
    given = list(sys.argv[1:] if arguments is None else arguments)
    if "--serve" in given:
        _serve(given)
        return
    asked, for_lab = parser.parse_known_args(given)
    if advice := _likely_mistake(given, asked, for_lab):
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
