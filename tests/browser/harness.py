"""Real JupyterLab in real Chromium, for tests, benchmarks and screenshots."""

import json
import os
import random
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

import dogfight_nb
from dogfight_nb.ui.session import FAULT

PATIENCE = int(
    os.environ.get("DOGFIGHT_PATIENCE", 120_000)
)  # milliseconds; generous, since nothing here measures speed
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 664}
ACTIONS = "[data-action]:visible:not([disabled])"
DOUBLE_TAP_SECONDS = 0.31

# A socket's path can be about 100 letters long, and Jupyter adds 70 to the temporary folder's.
_SOCKET_FILES_FIT = os.name != "nt" and len(tempfile.gettempdir()) <= 30
# Over TCP, a kernel's ports can be taken between being chosen and being opened.
TRANSPORT = f"--transport={'ipc' if _SOCKET_FILES_FIT else 'tcp'}"
LAB_OPTIONS = [
    TRANSPORT,
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The shell is the same engine, and opens JupyterLab in three quarters of the time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def find_chromium():
    names = (os.environ.get("DOGFIGHT_CHROMIUM"), *_BROWSERS)
    return next(filter(None, (name and shutil.which(name) for name in names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        yield browser
        browser.close()


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE / 1000
    while not is_so():
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.1)


def quiet_ports(count):
    """Below the ports that the system hands out, so that no kernel is given one meanwhile."""
    # Chromium refuses to visit 10080.
    return random.SystemRandom().sample(range(10100, 16000), count)


def server_options():
    """If the port is taken, Jupyter picks another."""
    return ["--ip=127.0.0.1", f"--port={quiet_ports(1)[0]}", *LAB_OPTIONS]


def announced_address(runtime_folder):
    """Where the server says that it listens, or None until it has said."""
    for note in runtime_folder.glob("jpserver-*.json"):
        with suppress(ValueError):  # Half written.
            return f"http://127.0.0.1:{json.loads(note.read_text())['port']}"
    return None


class Server:
    """A Jupyter server on loopback, with folders of its own."""

    def __init__(self, folder, python, app):
        self.root = folder / "notebooks"
        self.root.mkdir()
        self.token, self.url = secrets.token_hex(8), None
        self._runtime, self.ipython = folder / "runtime", folder / "ipython"
        self._settings = folder / "settings"
        self.log = folder / "server.log"
        self._count = 0
        folders = {"CONFIG_DIR": "config", "RUNTIME_DIR": "runtime", "DATA_DIR": "data"}
        env = os.environ | {f"JUPYTER_{name}": str(folder / to) for name, to in folders.items()}
        env |= {
            "PATH": f"{Path(python).parent}{os.pathsep}{env['PATH']}",
            "IPYTHONDIR": str(self.ipython),
            "JUPYTERLAB_SETTINGS_DIR": str(self._settings),
            "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
        }
        self.set("apputils-extension", "notification", fetchNews="false", checkForUpdates=False)
        # Installing the package enables its extensions, but the tests may run on a bare clone.
        enabled = folder / "config" / "jupyter_server_config.d"
        enabled.mkdir(parents=True)
        shutil.copy(Path(dogfight_nb.__file__).parent / "rooms" / "jupyter.json", enabled)
        arguments = [
            "--no-browser",
            "--allow-root",
            *server_options(),
            f"--IdentityProvider.token={self.token}",
            f"--ServerApp.root_dir={self.root}",
            "--JupyterNotebookApp.expose_app_in_browser=True",
        ]
        with self.log.open("w") as log:
            command = [python, "-m", app, *arguments]
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)

    def set(self, extension, plugin, **settings):
        """A user setting, for pages opened from now on."""
        path = self._settings / "@jupyterlab" / extension / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))

    def api(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}/api/{path}?token={self.token}", method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE / 1000) as reply:
            return json.loads(reply.read() or "null")

    def wait_until_up(self):
        deadline = time.monotonic() + PATIENCE / 1000
        while self.process.poll() is None and time.monotonic() < deadline:
            self.url = announced_address(self._runtime)
            if self.url:
                with suppress(OSError):
                    return self.api("status")
            time.sleep(0.2)
        raise RuntimeError(f"Jupyter did not start:\n{self.log.read_text()}")

    def write_notebook(self, cells):
        self._count += 1
        name = f"test{self._count}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.root / name)
        return name

    def end_kernels(self):
        for kernel in self.api("kernels"):
            self.api(f"kernels/{kernel['id']}", "DELETE")


@contextmanager
def jupyter_server(python=sys.executable, app="jupyterlab"):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        server = Server(Path(folder), str(python), app)
        try:
            server.wait_until_up()
            yield server
        finally:
            server.process.terminate()
            server.process.wait(60)


class Tab:
    """A browser tab that notes script errors and all that the kernel sends to it."""

    def __init__(self, browser, server, viewport=LAPTOP, **context):
        self.server = server
        self.page = browser.new_context(viewport=viewport, **context).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors, self.received = [], []
        self._last_tap = 0
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("websocket", self._listen)

    def _listen(self, websocket):
        def note(frame):
            self.received.append(frame if isinstance(frame, str) else frame.decode(errors="ignore"))

        websocket.on("framereceived", note)

    def open(self, name, dark=False, subshells=False, route="lab/tree"):
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        self.server.set("apputils-extension", "themes", theme=theme)
        mode = "perCommTarget" if subshells else "disabled"
        self.server.set("apputils-extension", "kernels-settings", commsOverSubshells=mode)
        self.page.goto(f"{self.server.url}/{route}/{name}?token={self.server.token}&reset")
        self.wait_for_kernel()
        if route.startswith("lab") and self.page.viewport_size["width"] < 600:
            # On a phone, JupyterLab's own side bars would fill the screen.
            self.page.evaluate(
                """() => {
                    const { shell } = jupyterapp;
                    shell.collapseLeft();
                    for (const side of ["left", "right"]) shell.toggleSideTabBarVisibility(side);
                }"""
            )
        return self

    def wait_for_kernel(self):
        ready = f"{KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"
        self.page.wait_for_function(ready)

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def run(self, *cells, **how):
        """Open a new notebook with `df` imported, run it, and return the first widget."""
        first = "import dogfight_nb as df; " + cells[0]
        self.open(self.server.write_notebook([first, *cells[1:]]), **how)
        self.command("notebook:run-all-cells")
        self.page.wait_for_selector(".dogfight, .jp-OutputArea [data-mime-type$='stderr']")
        assert self.board.count(), self.page.locator(".jp-OutputArea").all_inner_texts()
        self.await_answers()
        self.board.scroll_into_view_if_needed()
        return self.board

    def python(self, code):
        """Run code in the notebook's kernel, and return what it prints."""
        self.await_answers()  # With subshells, code could overtake a click.
        printed, error = self.page.evaluate(
            f"""async code => {{
                let printed = "";
                const future = {KERNEL}.requestExecute({{ code }});
                future.onIOPub = message => printed += message.content.text ?? "";
                const {{ content }} = await future.done;
                return [printed, content.status === "ok" ? null : content.traceback.join("\\n")];
            }}""",
            code,
        )
        assert error is None, error
        self.await_answers()
        return printed.strip()

    def await_answers(self):
        """Wait until Python has answered all that any widget on the page has sent to it."""
        self.page.locator(".df-widget[data-waiting]:not([inert])").first.wait_for(state="detached")

    @property
    def board(self):
        return self.page.locator(".dogfight").first

    def use(self, control, how="click"):
        """Click, tap or press Enter on a control, and wait until the kernel's answer is shown."""
        self.await_answers()
        if isinstance(control, str):
            control = self.board.locator(control).first
        widget = control.locator(
            "xpath=ancestor::*[contains(@class, 'df-widget')]"
        ).element_handle()
        for folded in control.locator("xpath=ancestor::details[@data-popup][not(@open)]").all():
            summary = folded.locator("summary")
            summary.press("Enter") if how == "key" else self._point(summary, how)
        before = widget.get_attribute("data-frame")
        control.press("Enter") if how == "key" else self._point(control, how)
        self.settle(widget, before)

    def open_log(self):
        """Unfold the game's log, and return it."""
        self.use("[data-ui=log]")
        return self.board.locator(".df-log")

    def _point(self, control, how):
        if how == "tap":
            # Any sooner, and a nearby tap is half of a double tap, which the widget ignores.
            time.sleep(max(0, self._last_tap + DOUBLE_TAP_SECONDS - time.monotonic()))
        getattr(control, how)()
        self._last_tap = time.monotonic()

    def settle(self, widget, before):
        """Wait for a frame other than `before`, with no answer owed and no animation to come."""
        self.page.wait_for_function(
            """([widget, before]) => {
                widget.querySelector("[data-skip]")?.click();
                const isStill = !widget.matches("[data-waiting], :has([data-skip])");
                return isStill && widget.dataset.frame !== before;
            }""",
            arg=[widget, before],
        )
        assert FAULT not in widget.inner_text()

    def finish(self, how="click", seed=0, most=3000, board=None):
        """Use `[data-action]` controls at random until the game is over. Returns how many."""
        board, luck = board or self.board, random.Random(seed)
        widget = board.locator("xpath=..").element_handle()
        self._focused = False
        for used in range(most):
            self.settle(widget, None)
            if board.get_attribute("data-over") == "true":
                return used
            before = widget.get_attribute("data-frame")
            if how == "key":
                self._press_some_keys(board, luck)
            else:
                controls = board.locator(ACTIONS)
                assert controls.count(), f"Nothing to click: {board.inner_text()}"
                self._point(controls.nth(luck.randrange(controls.count())), how)
            self.settle(widget, before)
        raise AssertionError(f"Not over after {most} moves")

    def _press_some_keys(self, board, luck):
        """Only the first focus is given: from then on the widget must keep it."""
        if not board.evaluate("board => board.parentNode.contains(document.activeElement)"):
            assert not self._focused, "The widget lost the keyboard focus"
            board.locator("xpath=..").focus()
        self._focused = True
        for _ in range(luck.randint(1, 3)):
            self.page.keyboard.press(f"Arrow{luck.choice(['Up', 'Down', 'Left', 'Right'])}")
        self.page.keyboard.press("Enter")

    def close(self):
        self.page.context.close()
        self.server.end_kernels()


@contextmanager
def tabs_of(browser, server):
    """Gives a function that opens tabs. They are closed after, and must have had no error."""
    tabs = []

    def make(**context):
        tabs.append(Tab(browser, server, **context))
        return tabs[-1]

    yield make
    for each in tabs:
        each.close()
    # A widget's script is loaded from a blob, which tells its errors from JupyterLab's own.
    assert [error for each in tabs for error in each.errors if "blob:" in error] == []
