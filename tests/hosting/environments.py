"""Clean environments, and Jupyter started in them the way a user starts it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
import pytest

from tests.browser.harness import ACTIONS, PATIENCE, Tab, announced_address, server_options
from tests.browser.wall import wall
from tests.steady import make_kernels_steady

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = [each.split()[-1] for each in PROJECT["classifiers"] if "Python :: 3." in each]
NOTEBOOKS = sorted(
    path.relative_to(ROOT / "notebooks").as_posix()
    for path in (ROOT / "notebooks").rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)

_NOT_INHERITED = ("PYTHONPATH", "VIRTUAL_ENV", "PYTEST_", "JUPYTER", "COV")
_NOTE_THE_ADDRESS = "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(sys.argv[2] + '\\n')"


def clean_environment(**more):
    kept = {key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)}
    return kept | {key: str(value) for key, value in more.items()}


def run(*command, cwd=None, **variables):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=clean_environment(**variables),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-6000:]
    return done.stdout


def need(program):
    return shutil.which(program) or pytest.skip(f"This check needs {program} on PATH.")


def find_python(version, scratch):
    """From PATH or pyenv, or else from conda-forge."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    installed = pyenv.glob(f"versions/{version}.*/bin/python")
    for python in filter(None, [shutil.which(f"python{version}"), *installed]):
        if subprocess.run([python, "-c", "import ensurepip"], capture_output=True).returncode == 0:
            return python
    prefix = scratch / "conda"
    run(need("micromamba"), "create", "-y", "-p", prefix, "-c", "conda-forge", f"python={version}")
    return prefix / "bin" / "python"


def make_venv(folder, *requirements, python=sys.executable):
    run(python, "-m", "venv", folder)
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", "--no-compile", *requirements, cwd=folder)
    return scripts


def check_stored_outputs(scripts, folder):
    """Strict nbval: every output is the one that is stored."""
    report = run(
        *(scripts / "python", "-m", "pytest", "--nbval", "--nbval-current-env", "-v"),
        *("-c", os.devnull, "--rootdir=.", "-p", "no:cacheprovider", "."),
        cwd=folder,
        PATH=os.pathsep.join([str(scripts), *os.get_exec_path()]),
    )
    for notebook in NOTEBOOKS:
        assert re.search(rf"\b{Path(notebook).stem}\W+ipynb::Cell 0 PASSED", report), notebook


@contextmanager
def launched(scratch, *command, cwd=None):
    """Run a command that starts Jupyter. Gives the address that it asks a browser to open."""
    note, log = scratch / "opened.txt", scratch / "jupyter.log"
    note.write_text("")
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    runtime = Path(tempfile.mkdtemp())  # Short, since a socket's path has a length limit.
    environment = clean_environment(
        BROWSER=shlex.join([sys.executable, "-c", _NOTE_THE_ADDRESS, str(note)]) + " %s",
        JUPYTER_RUNTIME_DIR=runtime,
        **{name: scratch / name for name in own},
    )
    make_kernels_steady(scratch / "IPYTHONDIR")
    with log.open("w") as output:
        process = psutil.Popen(
            [*map(str, command), *server_options()],
            cwd=cwd or scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 5 * PATIENCE / 1000  # The command may have to install first.
        while not note.read_text().endswith("\n"):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield note.read_text().strip(), announced_address(runtime)
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            process.wait(60)
        shutil.rmtree(runtime, ignore_errors=True)


@contextmanager
def visiting(browser, address, **context):
    """A tab with no way out of this machine. `tab.refused` lists what it tried."""
    with wall() as (proxy, refused):
        tab = Tab(browser, None, proxy=proxy, **context)
        tab.refused = refused
        try:
            tab.page.goto(address)
            yield tab
        except Exception as error:
            error.add_note(f"{tab.page.url} shows: {tab.page.locator('body').inner_text()[:1500]}")
            error.add_note(f"Script errors: {tab.errors}")
            raise
        finally:
            tab.page.context.close()
    assert [error for error in tab.errors if "blob:" in error] == []


def run_the_start_notebook(tab):
    tab.wait_for_kernel()
    assert tab.page.evaluate("jupyterapp.shell.currentWidget.context.path").endswith("start.ipynb")
    tab.command("notebook:run-all-cells")
    play_from_the_menu(tab)


def play_from_the_menu(tab, how="click"):
    """Two clicks make a move in the first widget, which must be the menu."""
    tab.use('button[data-ui="play:circuit"]', how)
    assert tab.board.get_attribute("data-game") == "circuit"
    before = tab.board.inner_text()
    tab.use(ACTIONS, how)
    assert tab.board.inner_text() != before


def shown(notebook):
    """The text and the pictures that each code cell gives."""
    return [
        (
            "".join(output.get("text", "") for output in cell.outputs),
            [output.evalue for output in cell.outputs if output.output_type == "error"],
            [
                (output.data.get("text/plain"), output.data.get("text/html"))
                for output in cell.outputs
                # A slow run's progress bar leaves an empty output behind.
                if any(output.get("data", {}).values())
            ],
        )
        for cell in nbformat.v4.reads(notebook).cells
        if cell.cell_type == "code" and cell.source
    ]
