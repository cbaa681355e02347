"""A server of our own on loopback, and browsers without the browser."""

import json
import os
import random
import re
import secrets
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from dogfight_nb.ui.session import FAULT
from tests.browser.harness import TRANSPORT, quiet_ports
from tests.steady import MAKE_STEADY, make_kernels_steady

PATIENCE = int(os.environ.get("DOGFIGHT_PATIENCE", 120_000)) / 1000


class Served:
    """`dogfight --serve`, with its rooms in a folder of its own."""

    def __init__(self, folder, port=0):
        self.folder = folder
        self.start(port)

    def start(self, port):
        program = f"{MAKE_STEADY}; from dogfight_nb.command import main; main()"
        command = [sys.executable, "-c", program, "--serve", "--no-browser", f"--port={port}"]
        environment = os.environ | {"JUPYTER_DATA_DIR": str(self.folder)}
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        self.url, self.port = re.search(r"(http.*:(\d+)/)", self.process.stdout.readline()).groups()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.kill()
        self.start(self.port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class Jupyter:
    """A bare Jupyter server under a base URL, which wants a token for all of its own."""

    def __init__(self, folder):
        self.folder, self.token, self.port = folder, secrets.token_hex(8), quiet_ports(1)[0]
        self.url = f"http://127.0.0.1:{self.port}/user/ada/"
        self._runtime = tempfile.TemporaryDirectory()  # A socket's path must be short.
        make_kernels_steady(folder / "ipython")
        self.start()

    def start(self):
        folders = {
            "JUPYTER_DATA_DIR": str(self.folder),
            "JUPYTER_CONFIG_DIR": str(self.folder),
            "JUPYTER_RUNTIME_DIR": self._runtime.name,
            "IPYTHONDIR": str(self.folder / "ipython"),
        }
        options = {
            "ip": "127.0.0.1",
            "port": self.port,
            "port_retries": 0,
            "base_url": "/user/ada/",
            "root_dir": self.folder,
            "allow_root": True,
            "allow_unauthenticated_access": False,
        }
        self.process = psutil.Popen(
            [sys.executable, "-m", "jupyter_server", TRANSPORT]
            + [f"--IdentityProvider.token={self.token}"]
            + [f"--ServerApp.{name}={value}" for name, value in options.items()],
            env=os.environ | folders,
            stderr=subprocess.DEVNULL,
        )
        while True:
            with suppress(OSError):
                return self.api("status")
            assert self.process.poll() is None, "Jupyter did not start"
            time.sleep(0.1)

    def api(self, path, method="GET"):
        address = f"{self.url}api/{path}?token={self.token}"
        return json.loads(fetch(urllib.request.Request(address, method=method))[2] or "null")

    def run(self, code):
        """In a new kernel. Gives the kernel's id, and what the code prints."""
        kernel, printed = self.api("kernels", "POST")["id"], ""
        address = (
            f"{self.url.replace('http', 'ws')}api/kernels/{kernel}/channels?token={self.token}"
        )
        header = {"msg_id": "run", "msg_type": "execute_request", "version": "5.3", "session": ""}
        content = {"code": f"import dogfight_nb as df\n{code}", "silent": False}
        request = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        with connect(address, proxy=None, max_size=None, open_timeout=PATIENCE) as channels:
            channels.send(json.dumps(request | {"channel": "shell"}))
            while True:
                message = channels.recv(PATIENCE)
                reply = json.loads(message) if isinstance(message, str) else {"parent_header": {}}
                if reply["parent_header"].get("msg_id") == "run":
                    assert "traceback" not in reply["content"], reply["content"]["traceback"]
                    printed += reply["content"].get("text", "")
                    if reply["content"].get("execution_state") == "idle":
                        return kernel, printed.strip()

    def open_room(self, arguments, before=""):
        """Gives the kernel's id, the link, and the token with which a client can be the host."""
        show = "print(room.link, room._room.token_of(0))"
        kernel, printed = self.run(f"{before}\nroom = df.Room({arguments})\n{show}")
        return kernel, *printed.split()

    def kill(self):
        for process in [*self.process.children(recursive=True), self.process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._runtime.cleanup()


def fetch(url):
    """The status, the final address and the text."""
    try:
        reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, reply.url, reply.read().decode()


def edited(before, edits):
    old = before.split("<")
    return "<".join(
        tag for part in edits for tag in ([part] if isinstance(part, str) else old[slice(*part)])
    )


class _Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.usable, self._inert = [], [False]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self._inert.append(self._inert[-1] or "inert" in attributes)
        if not (self._inert[-1] or "disabled" in attributes):
            self.usable.append(attributes)

    def handle_endtag(self, tag):
        self._inert.pop()


@lru_cache(16)
def _usable(html):
    return _Controls(html).usable


def having(html, attribute):
    """The values of an attribute, on the elements that can be used."""
    return [each[attribute] for each in _usable(html) if attribute in each]


class Client:
    """Speaks as static/page.js does, at the address of a front page or a room."""

    def __init__(self, url, token="", sock=None, **first):
        self.url, self.html, self.turn = url, "", 0
        self.seat = self.refused = None
        self.heard, self.kept, self.downloads = [], [], []
        self._answered = self._asked = 0
        self.socket = self._connect(sock)
        self._send({"tokens": [token], **first})
        self.send(ui="hello", origin=re.match("https?://[^/]*", url)[0])

    def _connect(self, sock):
        address = self.url.replace("http", "ws", 1).rstrip("/") + "/socket"
        return connect(
            address, sock=sock, proxy=None, max_size=None, max_queue=None, open_timeout=PATIENCE
        ).__enter__()

    def _send(self, message):
        try:
            self.socket.send(json.dumps(message))
        except ConnectionClosed:
            self.wait_until(lambda: self.refused)

    def _read(self, timeout):
        try:
            text = self.socket.recv(timeout)
        except ConnectionClosed as closed:
            assert not self.refused, self.refused
            self.refused = str(closed)
            return
        self.heard.append(text)
        message = json.loads(text)
        if "edits" in message:
            self.html, self.turn = edited(self.html, message["edits"]), message["frame"]["turn"]
            self.heard.append(self.html)
        if "download" in message.get("order", ()):
            self.downloads.append(b64decode(message["content"]))
        if "_keep" in message.get("set", ()):
            self.kept.append(message["set"]["_keep"])
        self.seat = message.get("seat", self.seat)
        self.refused = message.get("refused", self.refused)
        self._answered = message.get("order", {}).get("handled", self._answered)
        assert FAULT not in self.html + (self.refused or ""), self.text

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self._read(max(0, deadline - time.monotonic()))

    def wait_for(self, words):
        self.wait_until(lambda: words in self.text or words in (self.refused or ""))

    def send(self, file=None, **message):
        """Returns once the server has handled it."""
        self._asked += 1
        files = {"file": b64encode(file).decode()} if file else {}
        self._send({"turn": self.turn, "view": "test", "number": self._asked, **files, **message})
        self.wait_until(lambda: self._answered == self._asked or self.refused)

    def ui(self, command, file=None, **fields):
        self.send(file, ui=command, fields=fields)

    def confirm(self, command):
        """Give a command that asks first, and agree."""
        self.ui(command)
        assert "confirm:yes" in self.having("data-ui"), self.text
        self.ui("confirm:yes")

    def act(self, action, **fields):
        self.send(action=action, fields=fields)

    def click_at_random(self, luck):
        """Make a move, or aim one where the board asks for that first. False if there is none."""
        aims = [each for each in self.having("data-ui") if each.startswith("board:consider")]
        if actions := self.actions:
            self.act(luck.choice(actions))
        elif aims:
            self.ui(luck.choice(aims))
        return bool(actions or aims)

    def having(self, attribute):
        return having(self.html, attribute)

    def commands(self, name):
        """The page's different controls for one command."""
        found = (control for control in self.having("data-ui") if control.split(":")[0] == name)
        return list(dict.fromkeys(found))

    @property
    def actions(self):
        return self.having("data-action")

    @property
    def over(self):
        return 'data-over="true"' in self.html

    @property
    def text(self):
        return " ".join(unescape(re.sub("<.*?>", " ", self.html)).split())

    @property
    def notice(self):
        found = re.search('class="df-notice".*?>(.*?)<', self.html)
        return unescape(found[1]) if found else ""

    @property
    def link(self):
        return re.search('href="([^"]*)"[^>]*data-invitation', self.html)[1]

    def close(self):
        self.socket.close()

    def again(self):
        """As after a reload."""
        self.close()
        site = self.url.removesuffix(self.seat["key"])
        return Client(site + self.seat["key"], self.seat["token"])


def friends(url, game, **options):
    """A host who came by the front page, the guest whom they invited, and the link."""
    host = Client(url, game=game)
    if options:
        host.ui("new", **options)
    host.ui("invite")
    link = host.link
    guest = Client(link)
    host.wait_until(lambda: "data-invitation" not in host.html)
    return host, guest, link


def play(players, clicks=5000, seed=0):
    """Take turns to click at random, until that many are made or the game is over."""
    luck = random.Random(seed)
    for _ in range(clicks):
        for player in luck.sample(players, len(players)):
            player.ui("refresh")
            if player.click_at_random(luck):
                break
        else:
            assert all(player.over for player in players), [player.text for player in players]
            return
