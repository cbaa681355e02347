"""Set up the games in .venv, then run them. Needs nothing but Python.

python run.py [JupyterLab options]    open the start notebook in JupyterLab
python run.py play                    open the menu of games, with no code in sight
python run.py test [pytest options]   run the tests
python run.py quick [pytest options]  run only the quick tests
python run.py site [FOLDER]           build a web site that needs no server
python run.py manual [MkDocs options] build the manual in build/manual
"""

# The syntax here stays within Python 3.6, so that an old Python gets as far as the advice.
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
QUICK_TESTS = ["tests", "-m", "not slow and not browser and not hosting"]


def check_version():
    """Stop with advice if this Python is too old."""
    if sys.version_info < OLDEST:
        needed = "{}.{}".format(*OLDEST)
        found = "{}.{}".format(*sys.version_info)
        sys.exit(
            f"The games need Python {needed} or newer, and this is Python {found}. "
            f"Install a newer one and run this file with it, such as: python{needed} run.py"
        )


def works(*command):
    """Say whether a command runs and succeeds."""
    quiet = subprocess.DEVNULL
    try:
        return subprocess.call([str(part) for part in command], stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def make_venv():
    """Make .venv, or mend one that was cut short or has lost its Python."""
    if works(PYTHON, "-c", f"import pip, sys; sys.exit(sys.version_info < {OLDEST})"):
        return
    if not works(sys.executable, "-c", "import venv, ensurepip"):
        sys.exit(
            "This Python has no venv module. On Debian or Ubuntu, add it with: "
            "sudo apt install python{}.{}-venv".format(*sys.version_info)
        )
    if works(PYTHON, "-c", f"import sys; assert sys.version_info < {OLDEST}"):
        sys.exit(f"{VENV} was made by an older Python. Delete that folder and try again.")
    print(f"Making {VENV}", flush=True)
    for stamp in VENV.glob("installed-*"):
        stamp.unlink()
    for link in VENV.glob("bin/python*"):
        if not link.exists():
            link.unlink()
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit(f"Could not make {VENV}. Check that you may write to {ROOT}.")


def install(extra):
    """Run pip only when the requirements, the folder or its Python have changed."""
    make_venv()
    settings = (ROOT / "pyproject.toml").read_bytes() + (VENV / "pyvenv.cfg").read_bytes()
    wanted = hashlib.sha256(settings + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing. The first time takes a minute or two.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]"], cwd=ROOT):
        sys.exit("Installing failed: pip says why above. Check the connection and try again.")
    stamp.write_text(wanted)


def pytest_options(given):
    """Put our usual options before those that were given."""
    options = ["-n", "2", "--dist", "loadfile"]  # A notebook's cells must share one worker.
    if any("hosting" in option for option in given):
        options += ["-m", ""]  # Naming tests/hosting asks for it. A later -m still wins.
    return options + given


def plan(arguments):
    """Return the extra to install, the arguments for its Python, and the folder to run in."""
    verb, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    lab = ["-m", "dogfight_nb", str(ROOT / "notebooks")]
    if verb in ("-h", "--help", "help"):
        print(__doc__)
        sys.exit()
    if verb == "test":
        return "test", ["-m", "pytest", *pytest_options(rest)], ROOT
    if verb == "quick":
        return "test", ["-m", "pytest", *pytest_options(QUICK_TESTS + rest)], ROOT
    if verb == "manual":
        return "docs", ["-m", "mkdocs", "build", *rest], ROOT
    if verb == "site":
        return "site", [str(ROOT / "tools" / "build_site.py"), *rest], Path.cwd()
    if verb == "play":
        return "lab", [*lab, "--play", *rest], ROOT
    if not verb or verb.startswith("-"):
        return "lab", [*lab, *arguments], ROOT
    sys.exit(f"There is no command {verb!r}. {__doc__}")


def hand_over(arguments, folder):
    """Become the environment's Python, so that Ctrl+C and exit codes are its own."""
    os.chdir(folder)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec. There the child gets Ctrl+C from the console.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main():
    """Install what the command needs, and run it."""
    check_version()
    extra, arguments, folder = plan(sys.argv[1:])
    try:
        install(extra)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish setting up.")
    hand_over(arguments, folder)


if __name__ == "__main__":
    main()
