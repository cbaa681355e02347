"""Rooms, with real WebSocket clients: a class's load, bytes on the wire, and the first board.

Usage: python -m benchmarks.rooms [class] [jupyter] [breaking] [bytes] [first]

With no name it runs them all. `class` is on `dogfight --serve`, and `jupyter` is the same class
held by a kernel behind the relay.
"""

import asyncio
import json
import random
import socket
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil
from websockets.asyncio.client import connect

from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.harness import ACTIONS, chromium, jupyter_server
from tests.browser.wall import wall
from tests.rooms.helpers import Client, Jupyter, Served

PUPILS = 120
SECONDS_A_CLICK = 4
SECONDS = 20
# What each pupil clicks, round and round, once they have predicted.
LESSON = ["step:play", "play:one", "play:one", "play:one", "step:simulate", "run:10", "run:100"]
CLICKS_A_GAME = 60


@contextmanager
def started(kind):
    with tempfile.TemporaryDirectory() as folder, kind(Path(folder)) as server:
        yield server


class Pupil:
    """A client that puts no page together, and so leaves the processor to the server."""

    async def join(self, url, token="", **first):
        address = url.replace("http", "ws").rstrip("/") + "/socket"
        self.socket = await connect(address, proxy=None, max_size=None, ping_interval=None)
        self.turn = 0
        self.ticking = False
        self._handled = asyncio.Event()
        self._reading = asyncio.create_task(self._read())
        await self.socket.send(json.dumps({"tokens": [token], **first}))
        await self.click("hello", origin="")
        return self

    async def _read(self):
        async for text in self.socket:
            message = json.loads(text)
            assert "refused" not in message, message
            if frame := message.get("frame"):
                self.turn = frame["turn"]
                self.ticking = frame["tick"]
                assert "df-notice" not in text, text
            if "handled" in message.get("order", ()):
                self._handled.set()

    async def click(self, command, **fields):
        """Seconds until the whole answer has arrived."""
        self._handled.clear()
        began = time.perf_counter()
        message = {"ui": command, "fields": fields, "turn": self.turn}
        await self.socket.send(json.dumps(message))
        await asyncio.wait_for(self._handled.wait(), 120)
        return time.perf_counter() - began

    async def sit_down(self, link):
        await self.join(link)
        for command in ("step:predict", "guess:5", "lock", "step:play"):
            await self.click(command)
        self.lesson = (LESSON[n % len(LESSON)] for n in count(1))
        return self


async def simulate_for_ever(pupil):
    await pupil.click("step:simulate")
    while True:
        await pupil.click("again")
        await pupil.click("run:10000")
        assert pupil.ticking
        while pupil.ticking:
            await pupil.click("tick")


async def think_for_ever(front_page):
    visitor = await Pupil().join(front_page, game="squadron")
    while True:
        await visitor.click("new", **{"@seat0": "ace", "@seat1": "ace"})
        assert visitor.ticking
        while visitor.ticking:
            await visitor.click("tick")


async def waits_of(pupils, every, seconds):
    """Have the pupils click to a timetable, and list their waits. A late click is a wait too."""
    start = time.perf_counter()
    luck = random.Random(1)
    waits = []

    async def work(pupil, due):
        while due < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            late = max(0, time.perf_counter() - due - 0.005)
            waits.append(late + await pupil.click(next(pupil.lesson)))
            due += every

    await asyncio.gather(*(work(pupil, start + luck.random() * every) for pupil in pupils))
    return 1000 * median(waits), 1000 * quantiles(waits, n=20)[-1]


def processes_of(server):
    process = psutil.Process(server.process.pid)
    return [process, *process.children(recursive=True)]


async def report(server, name, pupils, every, seconds, alone):
    def spent():
        return sum(sum(process.cpu_times()[:2]) for process in processes_of(server))

    before = spent()
    began = time.perf_counter()
    middle, slow = await waits_of(pupils, every, seconds)
    busy = (spent() - before) / (time.perf_counter() - began)
    memory = sum(process.memory_info().rss for process in processes_of(server)) / 2**20
    verdict = "" if not alone else "within" if slow <= max(3 * alone, 100) else "OVER"
    figures = (
        f"median {middle:5.0f} ms  19 in 20 {slow:5.0f} ms  {memory:4.0f} MiB  {busy:4.0%} busy"
    )
    print(f"  {name:46}{figures}  {verdict}", flush=True)
    return slow


async def run_class(server, link, token, breaking):
    teacher = await Pupil().join(link, token)
    await teacher.click("trials", trials="100")
    for step in ("predict", "simulate", "play"):  # The teacher watches the results come in.
        await teacher.click(f"step:{step}")
        await teacher.click(f"call:{step}")
    pupils = [await Pupil().sit_down(link)]
    alone = await report(server, "one pupil alone", pupils, 0.1, 6, None)
    for _ in range(PUPILS - 1):
        pupils.append(await Pupil().sit_down(link))
    load = [asyncio.create_task(simulate_for_ever(await Pupil().sit_down(link)))]
    name = f"{PUPILS} pupils, with 10,000 trials"
    if isinstance(server, Served):
        load.append(asyncio.create_task(think_for_ever(server.url)))
        name += " and an ace"
    await report(server, name, pupils, SECONDS_A_CLICK, SECONDS, alone)
    for every in (2, 1, 0.5, 0.25) if breaking else ():
        name = f"the same at {PUPILS / every:.0f} clicks a second"
        if await report(server, name, pupils, every, 6, alone) > max(3 * alone, 100):
            break
    for task in load:
        assert not task.done(), task.result()


def served_class(breaking):
    print("A live class on dogfight --serve")
    with started(Served) as server:
        teacher = Client(server.url)
        for command in ("lessons", "teach:aces", "invite"):
            teacher.ui(command)
        teacher.close()
        asyncio.run(run_class(server, teacher.link, teacher.seat["token"], breaking))


def jupyter_class():
    print("A live class in a kernel, with the memory of the Jupyter server and the kernel")
    with started(Jupyter) as server:
        _, link, token = server.open_room('df.Lab("aces.duel")')
        asyncio.run(run_class(server, link, token, breaking=False))


class CountingSocket(socket.socket):
    carried = 0

    @classmethod
    def to(cls, url):
        made = cls()
        parts = urlsplit(url)
        made.connect((parts.hostname, parts.port))
        return made

    def recv(self, size):
        self.carried += len(data := super().recv(size))
        return data

    def sendall(self, data):
        self.carried += len(data)
        super().sendall(data)


def page_bytes(link):
    with CountingSocket.to(link) as wire:
        request = f"GET {urlsplit(link).path} HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n"
        wire.sendall(request.encode())
        while wire.recv(2**16):
            pass
        return wire.carried


def game_bytes(server, name):
    """Count a game's bytes in both directions, with headers and WebSocket framing.

    The bytes for a click are those of the player who clicks.
    """
    visitor = Client(server.url, game=name)
    visitor.ui("invite")
    link = visitor.link
    wires = [CountingSocket.to(server.url) for _ in range(2)]
    guest = Client(link, sock=wires[0])
    joining = page_bytes(link) + wires[0].carried
    players = [guest, Client(link, visitor.seat["token"], wires[1])]
    luck = random.Random(1)
    own = []
    before = sum(wire.carried for wire in wires)
    while len(own) < CLICKS_A_GAME:
        for player, wire in zip(players, wires, strict=True):
            player.send(action="", turn=None)  # Dropped, so it only catches up.
            carried = wire.carried
            if player.over:  # A short game can end with hardly a click.
                player.ui("rematch")
            elif player.click_at_random(luck):
                own.append(wire.carried - carried)
    both = (sum(wire.carried for wire in wires) - before) / len(own)
    figures = (
        f"a click {sum(own) / len(own) / 1000:.1f} KB, and {both / 1000:.1f} KB with the friend's"
    )
    print(f"  {name:10}joining {joining / 1000:.0f} KB  {figures}", flush=True)


def wire_bytes():
    print("Bytes on the wire")
    with started(Served) as server:
        for name in BUILT_IN:
            game_bytes(server, name)


def first_board():
    print("From asking for the page to a board, in a new browser profile")

    def seconds(address):
        page = browser.new_context(proxy=proxy).new_page()
        began = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_selector(".dogfight[data-game]", timeout=120_000)
        took = time.perf_counter() - began
        page.wait_for_selector(ACTIONS, timeout=120_000)
        page.context.close()
        return took

    with (
        started(Served) as ours,
        jupyter_server() as lab,
        chromium() as browser,
        wall() as (proxy, _),
    ):
        notebook = lab.write_notebook(["import dogfight_nb as df; df.Circuit()"])
        addresses = (
            f"{ours.url}?game=circuit",
            f"{lab.url}/voila/render/{notebook}?token={lab.token}",
        )
        served, voila = zip(
            *([seconds(address) for address in addresses] for _ in range(3)), strict=True
        )
    for name, pick in (("first visit", lambda times: times[0]), ("median of 3", median)):
        mine = pick(served)
        theirs = pick(voila)
        print(f"  {name}: --serve {mine:.2f} s, Voilà {theirs:.2f} s, ratio {mine / theirs:.2f}")


def main(names):
    if "class" in names or "breaking" in names:
        served_class("breaking" in names)
    for name, run in (("jupyter", jupyter_class), ("bytes", wire_bytes), ("first", first_board)):
        if name in names:
            run()


if __name__ == "__main__":
    main(sys.argv[1:] or ["breaking", "jupyter", "bytes", "first"])
