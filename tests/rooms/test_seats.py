"""Who gets which seat, and the ordinary accidents of a school day."""

import os
import socket
from time import time
from types import SimpleNamespace

import pytest

from dogfight_nb.rooms import limits
from dogfight_nb.rooms.site import Site
from tests.rooms.local import LocalServer


def invited(server):
    host = server.visit(game="circuit")
    host.ui("invite")
    return host


def test_a_friend_takes_the_seat_that_a_chat_apps_browser_left(tmp_path):
    with LocalServer(tmp_path) as server:
        host = invited(server)
        preview = server.join(host)
        friend = server.join(host)
        assert not friend.actions and not friend.commands("take_seat")
        preview.close()
        friend.ui("take_seat")
        assert friend.actions and "You are watching" in preview.again().text


def test_only_the_host_can_give_away_the_seat_of_someone_who_has_played(tmp_path):
    with LocalServer(tmp_path) as server:
        host = invited(server)
        friend, watcher = server.join(host), server.join(host)
        friend.act(friend.actions[0])
        friend.close()
        watcher.ui("take_seat")
        assert "Ask the host" in watcher.notice
        for command in ("invite", "pick_guest:2", "seat_guest:2"):
            assert command in host.having("data-ui")
            host.ui(command)
        assert "You are watching" not in watcher.text


def test_a_removed_guest_can_be_let_back_and_a_departed_watcher_does_not_count(tmp_path):
    with LocalServer(tmp_path) as server:
        host = invited(server)
        friend = server.join(host)
        hand = friend.actions
        server.join(host).close()
        assert server.room_of(host).guests == [1]
        host.confirm("remove_guest:1")
        assert "removed you" in friend.again().refused
        host.ui("readmit_guest:1")
        assert friend.again().actions == hand


def test_a_room_in_use_is_never_deleted_for_its_age(tmp_path):
    with LocalServer(tmp_path) as server:
        host = invited(server)
        long_ago = time() - 2 * limits.KEPT_DAYS * 24 * 3600
        os.utime(tmp_path / host.seat["key"], (long_ago, long_ago))
        invited(server)
        assert server.join(host).actions


@pytest.mark.slow
def test_empty_rooms_leave_memory_and_come_back(tmp_path):
    with LocalServer(tmp_path) as server:
        hosts = [invited(server) for _ in range(limits.MOST_IDLE_ROOMS + 2)]
        for host in hosts:
            host.close()
        server.rooms.tidy()
        server.rooms.tidy()
        assert len(server.rooms._rooms) == limits.MOST_IDLE_ROOMS
        assert all(server.join(host).actions for host in hosts)


def test_a_link_names_a_real_network_before_a_virtual_one(monkeypatch):
    adapters = {"VirtualBox Host-Only": "192.0.2.1", "tun0": "192.0.2.2", "Wi-Fi": "192.0.2.3"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()
    }
    states = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    site = Site("", "/", "0.0.0.0", "")
    assert site.address("http://127.0.0.1:8800") == "http://192.0.2.3:8800/"
    assert site.address("http://127.0.0.1:8800", "192.0.2.2") == "http://192.0.2.2:8800/"


def test_a_link_from_an_editors_panel_names_the_server():
    site = Site("", "/user/ada/dogfight/", "127.0.0.1", "", origin="https://hub.example")
    assert site.address("vscode-webview://0abc") == "https://hub.example/user/ada/dogfight/"
