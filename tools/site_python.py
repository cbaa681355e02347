"""Gather the Python that runs in the browser: Pyodide, and a wheel of everything it imports."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zipfile
from importlib import metadata
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

PROJECT = "dogfight-nb"
LOCK = "pyodide-lock.json"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)
KERNEL_NEEDS = ("micropip", "ipython", "jedi", "typing-extensions")
# Scripts for a Jupyter server's pages. The site has its own copies.
NOT_IMPORTED = {"widgetsnbextension", "jupyterlab-widgets"}


def run(doing: str, *command: object, cwd: Path | None = None) -> None:
    """Run a tool, and show what it said only if it fails."""
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\n{doing} failed, as told above.")


def runtime_from_npm(npm: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run("Fetching Pyodide", npm, "pack", f"pyodide@{PYODIDE_VERSION}", cwd=Path(scratch))
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for name in RUNTIME:
                (folder / name).write_bytes(archive.extractfile(f"package/{name}").read())


def runtime_from_web(address: str, folder: Path) -> None:
    for name in RUNTIME:
        try:
            with urllib.request.urlopen(f"{address.rstrip('/')}/{name}", timeout=60) as reply:
                (folder / name).write_bytes(reply.read())
        except (OSError, ValueError) as error:
            sys.exit(
                f"Cannot fetch {name} from {address}: {error}. Check the connection, "
                f"install npm, or give --pyodide a mirror of Pyodide {PYODIDE_VERSION}."
            )


def fetch_runtime(folder: Path, mirror: str | None) -> None:
    npm = shutil.which("npm")
    if npm and not mirror:
        runtime_from_npm(npm, folder)
    else:
        runtime_from_web(mirror or PYODIDE_CDN_URL, folder)


def _pyodide_entries(lock: dict) -> dict[str, dict]:
    """What the kernel needs, in the versions that Pyodide was released with."""
    entries = {}
    waiting = list(KERNEL_NEEDS)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in entries:
            entries[name] = lock["packages"][name]
            waiting += entries[name]["depends"]
    return entries


def _own_entries(kernel: dict[str, dict], python: str) -> dict[str, dict]:
    """What the games need, in the versions installed here, whose scripts the site gets."""
    browser = {
        "extra": "",
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
    }
    entries = {}
    waiting = [PROJECT]
    while waiting:
        name = waiting.pop()
        if name in entries or name in kernel:
            continue
        needs = map(Requirement, metadata.requires(name) or ())
        names = {
            canonicalize_name(n.name) for n in needs if not n.marker or n.marker.evaluate(browser)
        }
        depends = sorted(names - NOT_IMPORTED)
        entries[name] = {
            "name": name,
            "version": metadata.version(name),
            "depends": depends,
            "install_dir": "site",
            "package_type": "package",
        }
        waiting += depends
    return entries


def _describe(wheel: Path) -> dict:
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0].removesuffix(".py") for name in archive.namelist()}
    return {
        "file_name": wheel.name,
        "imports": sorted(filter(str.isidentifier, tops)),
        # Pyodide repacks wheels, so its own hashes do not fit the published ones.
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "unvendored_tests": False,
    }


def add_wheels(folder: Path, checkout: Path) -> None:
    """Put the wheels beside Pyodide and list them in its lock file, so no notebook installs."""
    lock = json.loads((folder / LOCK).read_text("utf-8"))
    python = lock["info"]["python"]
    kernel = _pyodide_entries(lock)
    entries = kernel | _own_entries(kernel, python)
    pins = [f"{name}=={entry['version']}" for name, entry in entries.items() if name != PROJECT]
    pip = [sys.executable, "-m", "pip"]
    pure = ["--only-binary=:all:", "--platform=any", f"--python-version={python}"]
    run("Fetching wheels", *pip, "download", "--no-deps", *pure, "--dest", folder, *pins)
    run("Packing the games", *pip, "wheel", "--no-deps", "--wheel-dir", folder, checkout)
    for wheel in folder.glob("*.whl"):
        entries[parse_wheel_filename(wheel.name)[0]] |= _describe(wheel)
    (folder / LOCK).write_text(json.dumps(lock | {"packages": entries}), "utf-8")
