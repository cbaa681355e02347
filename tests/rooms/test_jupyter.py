"""Rooms that a kernel holds, behind a Jupyter server with a base URL and a token."""

import sys
from datetime import datetime

import pytest
from websockets.exceptions import InvalidStatus

import dogfight_nb as df
from dogfight_nb.rooms.kernel import SITE_VARIABLE
from tests.browser.harness import wait_until
from tests.playing import Page
from tests.rooms.helpers import Client, Jupyter, fetch, play

VOLLEY = "def volley(chance): return sum(chance.roll(6) >= 4 for _ in range(3))"


@pytest.mark.slow
def test_only_an_open_room_is_reachable_and_it_survives_its_kernel_and_its_server(tmp_path):
    with Jupyter(tmp_path) as jupyter:
        door = f"{jupyter.url}dogfight/"
        assert {fetch(door + path)[0] for path in ("", "join", "b" * 28)} == {404}

        kernel, link, token = jupyter.open_room('"circuit", track=10, seed=424242')
        code = link.removeprefix(door)[:6]
        assert fetch(f"{door}join?code={code}")[:2] == (200, link)
        assert fetch(f"{jupyter.url}api/kernels")[0] == 403
        with pytest.raises(InvalidStatus, match="404"):
            Client(door + "b" * 28)

        def last_activity(path):
            return datetime.fromisoformat(jupyter.api(path)["last_activity"])

        host, guest = Client(link, token), Client(link)
        host.ui("close")

        def reconnecting_is_idle():
            nonlocal guest
            before = last_activity("status")
            guest = guest.again()
            return last_activity("status") == before

        wait_until(reconnecting_is_idle)  # The kernel's own last messages may still be arriving.
        kernel_idle, server_idle = last_activity(f"kernels/{kernel}"), last_activity("status")
        guest.act(guest.actions[0])
        assert last_activity("status") > server_idle
        assert last_activity(f"kernels/{kernel}") > kernel_idle
        assert "424242" not in "".join(guest.heard)

        jupyter.api(f"kernels/{kernel}", "DELETE")
        host, guest = host.again(), guest.again()
        assert host.actions and not guest.actions
        play([host, guest], clicks=1)
        guest.ui("refresh")
        hand = guest.actions

        lesson = jupyter.open_room("df.Lab(volley)", before=VOLLEY)
        pupil = Client(lesson[1])
        jupyter.api(f"kernels/{lesson[0]}", "DELETE")
        assert "waiting for its host" in pupil.again().refused

        jupyter.kill()
        jupyter.start()
        assert fetch(link)[0] == fetch(f"{door}join")[0] == 404
        lab = f"df.Room(df.Lab(volley), reopen={lesson[1]!r})"
        jupyter.open_room(f"reopen={code.upper()!r}", before=f"{VOLLEY}\n{lab}")
        assert guest.again().actions == hand
        assert "Seat 1" in pupil.again().text


@pytest.mark.parametrize(
    ("platform", "why"), [("emscripten", "reach nobody"), ("linux", "No Jupyter server")]
)
def test_without_a_server_the_page_says_what_would_work(monkeypatch, platform, why):
    monkeypatch.delenv(SITE_VARIABLE, raising=False)
    room, board = df.Room("circuit"), Page(df.Circuit())
    monkeypatch.setattr(sys, "platform", platform)
    board.ui("invite")
    assert why in board.text and "dogfight --serve" in board.text and "class codes" in board.text
    board.ui("back")
    assert board.actions
    assert room.link is None and "needs a server" in Page(room).text


def test_back_shows_another_deal_and_a_lab_can_be_given_twice(monkeypatch):
    monkeypatch.delenv(SITE_VARIABLE, raising=False)
    lab = df.Lab("aces.duel")
    assert df.Room(lab)._session.stack[0] is df.Room(lab)._session.stack[0]
    for name in df.game_names():
        assert df.Room(name, seed=7)._session.stack[0].game.seed != 7


@pytest.mark.parametrize("arguments", [(), (3,), ("chess",), (print,)])
def test_a_room_holds_a_game_or_a_lab(arguments):
    with pytest.raises(df.BadOption):
        df.Room(*arguments)
