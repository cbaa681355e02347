"""The stated limits, on servers of our own on loopback."""

import asyncio
import json
import os
import random
import re
import shutil
import socket
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from threading import Event, Thread
from time import monotonic, time
from urllib.parse import urlsplit

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from dogfight_nb.command import main
from dogfight_nb.common.time_limit import check_time
from dogfight_nb.rooms import connections, held_rooms, limits, server, storage
from dogfight_nb.rooms.friend_game import FriendGame
from dogfight_nb.rooms.site import Site, is_loopback
from dogfight_nb.rooms.tickets import Ticket
from dogfight_nb.rooms.workers import Workers
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.saved_work import SaveSlot
from tests.browser.harness import wait_until
from tests.rooms.helpers import PATIENCE, Client, fetch, friends

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def url(tmp_path, monkeypatch):
    """A server in this process, so that a test can lower its limits."""
    loop, [listening], stop = (
        asyncio.new_event_loop(),
        bind_sockets(0, "127.0.0.1"),
        asyncio.Event(),
    )
    port = listening.getsockname()[1]
    rooms = held_rooms.HeldRooms(
        Site(str(tmp_path), "/", "127.0.0.1", "served"), Workers(loop), port
    )

    async def run():
        (http := HTTPServer(server.application(rooms))).add_socket(listening)
        await stop.wait()
        http.stop()
        for each in list(connections.Connection._admitted):
            each.close()
            each.on_close()
            await each._serving

    (thread := Thread(target=loop.run_until_complete, args=[run()])).start()
    yield f"http://127.0.0.1:{port}/"
    loop.call_soon_threadsafe(stop.set)
    thread.join()


def status_of(address):
    """With no redirect followed."""
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc)) as asking:
        asking.request("GET", f"{parts.path}?{parts.query}")
        return asking.getresponse().status


def test_the_server_has_no_files_and_no_kernels(url):
    for path in ("api/kernels", "lab", "files/", "static/page.js", "b" * 28, "b" * 6):
        assert fetch(url + path)[0] == 404


@pytest.mark.slow
def test_a_class_of_120_behind_one_address_gets_in_though_a_quarter_mistype(url):
    teacher = Client(url)
    for command in ("lessons", "teach:aces", "invite"):
        teacher.ui(command)
    code = teacher.seat["key"][:6].upper()
    pupils = []
    for number in range(120):
        if number % 4 == 0:
            assert status_of(f"{url}join?code={code[:5]}A") == 404
        status, link, _ = fetch(f"{url}join?code={code}")
        assert status == 200
        pupils.append(Client(link))
    assert len({pupil.seat["token"] for pupil in pupils}) == 120
    teacher.wait_for("120 pupils")
    for pupil in pupils:
        pupil.close()


def test_an_untidy_code_or_link_works_but_guessing_codes_is_limited(url):
    host, _, link = friends(url, "circuit")
    assert re.fullmatch("[0-9a-z]{28}", host.seat["key"])
    spaced = f"{url}join?code={host.seat['key'][:3].upper()}+{host.seat['key'][3:6]}"
    for address in (spaced, f"{link}/", f"{link}."):
        assert fetch(address)[:2] == (200, link)
    assert 429 in (status_of(f"{url}join?code=BCDFGH") for _ in range(400))
    assert fetch(link)[0] == 200
    assert "<b>" not in fetch(f"{url}join?code=%22%3E%3Cb%3E")[2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("not JSON", "could not read"),
        ("[" * 50_000, "could not read"),
        ('{"ui": "odds", "fields": 3}', "could not read"),
        ('{"ui": "odds", "file": 3}', "could not read"),
        (json.dumps({"ui": "x" * limits.GUEST_MESSAGE_BYTES}), "message too big"),
    ],
    ids=range(5),
)
def test_a_bad_message_ends_only_that_connection(url, text, why):
    host, guest, _ = friends(url, "circuit")
    guest.socket.send(text)
    guest.wait_for(why)
    host.wait_for("is away")
    assert guest.again().actions


def test_odd_values_in_a_message_are_no_fault(url):
    _, guest, _ = friends(url, "circuit")
    for odd in (None, 3, [], {"a": []}, "\ud800", "²"):
        guest.send(ui=odd, saved_work=odd, origin=odd)
        guest.send(ui="hello", origin=odd, copy=odd, in_use=odd)
        guest.send(action=odd, fields={"a": odd})
        for command in ("rule", "review", "lab", "back", "board", "instead", "answer"):
            guest.ui(f"{command}:{odd}")
    guest.ui("close")
    assert guest.actions


def test_a_slow_click_holds_up_nobody_and_is_stopped(url, monkeypatch):
    began, (host, guest, _), slow = Event(), friends(url, "circuit"), Client(url, game="aces")
    usual = GameScreen.act

    def endless(screen, action, click):
        deadline = monotonic() + PATIENCE
        while action == "think" and monotonic() < deadline:
            began.set()
            check_time()
        usual(screen, action, click)

    monkeypatch.setattr(GameScreen, "act", endless)
    monkeypatch.setattr(limits, "LONGEST_CLICK_SECONDS", 0.3)
    slow.socket.send(json.dumps({"action": "think", "turn": slow.turn}))
    began.wait(PATIENCE)
    guest.act(guest.actions[0])
    assert "Waiting for" in guest.text and not host.refused
    slow.wait_for("stops a click after 0.3 seconds")
    assert slow.actions


def test_a_flood_is_refused(url):
    _, guest, _ = friends(url, "circuit")
    for _ in range(1000):
        if not guest.refused:
            guest._send({"ui": "log"})
    guest.wait_for("too many messages")


def test_guests_visitors_and_rooms_are_limited(url, monkeypatch):
    monkeypatch.setattr(FriendGame, "most_guests", 1)
    monkeypatch.setattr(held_rooms, "MOST_ROOMS", 1)
    monkeypatch.setattr(connections.VisitorSocket, "most_open", 2)
    host, guest, link = friends(url, "circuit")
    assert "full" in Client(link).refused
    other = Client(url, game="aces")
    assert "2 connections in use" in Client(url).refused
    other.ui("invite")
    assert "1 rooms in use" in other.notice

    hand = guest.actions
    guest.close()
    host.wait_for("is away")
    host.ui("back")
    other.ui("invite")  # The empty room makes way, and comes back when it is wanted.
    other.ui("close")
    other.ui("back")
    assert guest.again().actions == hand


@pytest.fixture
def one_new_room(monkeypatch):
    monkeypatch.setattr(server, "NEW_ROOMS", ((1, 1e-6), (300, 1)))


def test_a_visitor_cannot_open_room_after_room(one_new_room, url):
    _, guest, _ = friends(url, "circuit")
    other = Client(url, game="aces")
    other.ui("invite")
    assert "Too many rooms have been opened" in other.notice
    assert other.actions and guest.again().actions


def test_kept_rooms_are_limited_and_only_old_ones_make_way(url, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "MOST_KEPT_ROOMS", 1)
    kept = tmp_path / ("b" * 28)
    kept.mkdir()
    visitor = Client(url, game="aces")
    for days, is_refused in ((limits.KEPT_DAYS - 1, True), (limits.KEPT_DAYS + 1, False)):
        os.utime(kept, (time() - days * 24 * 3600,) * 2)
        visitor.ui("invite")
        assert ("keeps 1 rooms already" in visitor.notice) == kept.exists() == is_refused
    assert Client(visitor.link).seat["role"] == "guest"


def bare_socket(url):
    return connect(f"{url.replace('http', 'ws')}socket", proxy=None, max_queue=1, max_size=None)


def test_a_browser_that_never_says_who_it_is_is_let_go(url, monkeypatch):
    monkeypatch.setattr(limits, "JOINING_SECONDS", 0.1)
    with bare_socket(url) as silent, pytest.raises(ConnectionClosed):
        silent.recv(limits.PING_SECONDS - 1)


@pytest.mark.slow
def test_a_browser_that_stops_reading_is_let_go(url):
    pages, page = 64, json.dumps(random.Random(0).randbytes(2**19).hex())
    with bare_socket(url) as deaf:
        wait_until(lambda: connections.Connection._admitted)
        [served] = connections.Connection._admitted

        async def say_page_after_page():
            for _ in range(pages):
                served.say(page)
                await asyncio.sleep(0)
            return served._unread

        held = asyncio.run_coroutine_threadsafe(say_page_after_page(), served.workers.loop).result()
        assert held <= limits.MOST_UNREAD_BYTES + len(page)
        with pytest.raises(ConnectionClosed):
            for _ in range(pages):
                deaf.recv(PATIENCE)


def test_a_visitors_file_is_limited(url):
    visitor = Client(url)
    visitor.ui("open", file=b" " * (limits.VISITOR_FILE_BYTES + 1))
    assert "up to 1 MiB" in visitor.notice


def test_only_its_ticket_makes_a_visitor_a_rooms_host(url):
    host, guest, link = friends(url, "circuit")
    visitor = Client(url)
    for key, why in ((guest.seat["key"], "Only its host"), ("..", "No such room")):
        visitor.ui("open", file=Ticket(key, guest.seat["token"]).write())
        assert why in visitor.notice
    visitor.ui("open", file=SaveSlot.read(host.kept[-1]).content)
    assert visitor.actions == host.actions
    host.wait_for("open in another window")

    visitor.confirm("close_room")
    visitor.wait_for("closed this room")
    assert fetch(link)[0] == 404
    visitor.ui("again")
    assert guest.again().actions


def test_a_kept_room_of_version_1_opens(url, tmp_path):
    key = "b" * 28
    shutil.copytree(SAMPLES / "room-v1", tmp_path / key, copy_function=shutil.copy)
    (tmp_path / key).touch()
    host = Client(url)
    host.ui("open", file=(tmp_path / key / "ticket.json").read_bytes())
    host.ui("again")
    guest = Client(url + key, "guest")
    host.wait_for("Waiting for")
    assert guest.actions


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_class_of_version_1_opens_from_its_folder_or_its_ticket_alone(url, tmp_path, is_kept):
    sample = SAMPLES / "class-room-v1"
    ticket = (sample / "ticket.json").read_bytes()
    key = Ticket.read(ticket).key
    if is_kept:
        shutil.copytree(sample, tmp_path / key, copy_function=shutil.copy)
        (tmp_path / key).touch()
        _, first, _, removed = json.loads((sample / "roll.json").read_text())["tokens"]
        assert 'data-game="aces"' in Client(url + key, first).html
        assert "removed you" in Client(url + key, removed).refused
    teacher = Client(url)
    teacher.ui("open", file=ticket)
    assert (teacher.seat["key"] == key) == is_kept and "damaged" not in teacher.text
    teacher.ui("step:play")
    teacher.ui("trials_table")
    assert teacher.downloads[-1].count(b"\n") == 1 + 2 * 10
    teacher.ui("step:quiz")
    teacher.ui("reveal:1")
    assert "2 answered, 1 right" in teacher.text


@pytest.mark.parametrize(
    ("ip", "origin", "address"),
    [
        ("127.0.0.1", "http://localhost:8888", "http://localhost:8888/"),
        ("127.0.0.1", "https://hub.example", "https://hub.example/"),
        ("192.0.2.7", "http://127.0.0.1:8800", "http://192.0.2.7:8800/"),
        ("::1", "http://[::1]:8800", "http://[::1]:8800/"),
    ],
)
def test_a_link_uses_an_address_that_guests_can_reach_if_there_is_one(ip, origin, address):
    assert Site("", "/", ip, "").address(origin) == address
    assert is_loopback(address) == ("local" in address or "::1" in address)


def test_a_page_behind_a_proxy_is_let_in_and_another_sites_is_not(url):
    address, origin = f"{url.replace('http', 'ws')}socket", "https://games.example"
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin=origin, proxy=None).__enter__()
    forwarded = {"X-Forwarded-Host": "games.example"}
    with connect(address, origin=origin, additional_headers=forwarded, proxy=None) as accepted:
        assert accepted.response.status_code == 101


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="--port"):
        main(["--serve", "--no-browser", "--port", str(taken.getsockname()[1])])
