"""Two players and their watchers, through `dogfight --serve`."""

import json
import re

import pytest

from dogfight_nb.framework.registry import BUILT_IN
from dogfight_nb.rooms.table import Table
from tests.rooms.helpers import Client, Served, friends, play


def kept_game(served, client):
    [part] = served.folder.rglob(f"{client.seat['key']}/game.part")
    return Table.read(part.read_bytes())[0]


def table_of(client):
    client.ui("refresh")
    return re.search('class="df-table.*class="df-tools', client.html)[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_nobody_is_sent_the_seed_or_a_copy_of_the_game(served, name):
    long_enough = {"points": "5"} if name == "ww2" else {}  # One battle can end in four clicks.
    host, guest, link = friends(served.url, name, **long_enough)
    watcher = Client(link)
    play([host, guest], clicks=4)
    game = kept_game(served, guest)
    assert {seat for seat, _ in game.moves} and not game.outcome
    for client in (host, guest, watcher):
        for command in ("download", "coach", "handout", "log", "close", "review:first"):
            client.ui(command)
        assert not client.downloads
        assert str(game.seed) not in "".join(client.heard)
    assert not guest.kept and not watcher.kept
    assert host.seat["token"] not in "".join(guest.heard + watcher.heard)


def test_each_sees_only_their_own_hand(served):
    host, guest, link = friends(served.url, "circuit")
    watcher, game = Client(link), kept_game(served, guest)
    host.heard.clear()  # It had a game of its own before the room's.
    host = host.again()
    for client, seat in ((host, 0), (guest, 1)):
        assert set(client.actions) == set(game.legal_actions(seat))
        for other in {host, guest, watcher} - {client}:
            heard = "".join(other.heard)
            assert not [card for card in game.legal_actions(seat) if f'"{card}"' in heard]
    assert not watcher.actions


def test_secret_choices_made_at_once_both_count(served):
    host, guest, _ = friends(served.url, "circuit")
    first, second, turn = host.actions[0], guest.actions[0], guest.turn
    host.act(first)
    guest.send(action=second, turn=turn)
    assert kept_game(served, guest).moves == [(0, first), (1, second)]


def test_nobody_acts_for_another_seat_or_uses_the_hosts_controls(served):
    host, guest, link = friends(served.url, "circuit")
    watcher, card = Client(link), host.actions[0]
    for client in (guest, watcher):
        for action in (card, "@step", "@look", "@supply:3", "@auto:all"):
            client.act(action)
        for command in ("new", "lock_room", "close_room", "remove_guest:1", "retract"):
            client.ui(command)
            assert "no command" in client.notice
        client.ui("invite")
        assert "Only the host" in client.notice
        client.ui("open", file=b"{}")
        assert client.notice == "A room opens no files."
    assert not kept_game(served, guest).moves


@pytest.mark.slow
def test_undo_and_rematch_ask_the_other_player(served):
    host, guest, link = friends(served.url, "circuit", damage_limit="4")
    watcher = Client(link)
    host.act(host.actions[0])
    guest.act(guest.actions[0])
    host.ui("undo")
    for impostor in (host, watcher):
        impostor.ui("answer:yes")
    guest.wait_for("asks to take back")
    guest.ui("answer:no")
    host.wait_for("would rather play on")
    assert len(kept_game(served, guest).moves) == 2
    host.ui("undo")
    guest.ui("answer:yes")
    assert not kept_game(served, guest).moves

    play([host, guest])
    guest.ui("download")
    seed = json.loads(guest.downloads[0])["seed"]
    guest.ui("undo")
    assert "over" in guest.notice
    guest.ui("rematch")
    host.wait_for("asks for a rematch")
    assert kept_game(served, guest).outcome
    host.ui("answer:yes")
    for client in (host, guest, watcher):
        client.wait_until(lambda client=client: not client.over)
    game = kept_game(served, guest)
    assert game.seed != seed
    assert set(guest.actions) == set(game.legal_actions(0))


def test_the_host_is_told_when_a_begun_game_cannot_carry_on(served):
    host = Client(served.url)
    host.ui("play:circuit")
    host.ui("invite")
    assert "start a new game" not in host.text
    host.ui("back")
    host.act(host.actions[0])
    host.ui("invite")
    assert "start a new game" in host.text


def test_either_can_leave_and_come_back_to_the_same_seat(served):
    host, guest, link = friends(served.url, "circuit")
    for leaver, stayer in ((0, 1), (1, 0)):
        players = [host, guest]
        before = table_of(players[leaver])
        players[leaver].close()
        players[stayer].wait_for("is away")
        assert not Client(link).actions
        players[leaver] = players[leaver].again()
        players[stayer].wait_until(lambda each=players[stayer]: "is away" not in each.text)
        assert table_of(players[leaver]) == before
        host, guest = players
    assert Client(link, guest.seat["token"]).actions == guest.actions
    guest.wait_for("open in another window")


@pytest.mark.slow
def test_a_killed_server_has_every_confirmed_move(tmp_path):
    with Served(tmp_path) as server:
        host, guest, _ = friends(server.url, "circuit", damage_limit="20")
        play([host, guest], clicks=5)
        assert not host.over
        before = table_of(host), table_of(guest)
        server.restart()
        host, guest = host.again(), guest.again()
        assert (table_of(host), table_of(guest)) == before
        play([host, guest], clicks=2)
        assert table_of(host) != before[0]


def test_the_host_can_lock_remove_and_close(served):
    host, guest, link = friends(served.url, "aces")
    host.ui("lock_room")
    assert "locked" in Client(link).refused
    guest = guest.again()
    assert not guest.refused
    host.confirm("remove_guest:1")
    guest.wait_for("removed you")
    assert "removed you" in guest.again().refused
    host.ui("lock_room")
    newcomer = Client(link)
    play([host, newcomer], clicks=4)
    host.confirm("close_room")
    newcomer.wait_for("closed this room")
    assert newcomer.again().refused


@pytest.mark.slow
def test_the_tests_own_servers_deal_the_same_cards_on_every_run(tmp_path):
    seeds = []
    for run in ("first", "second"):
        with Served(tmp_path / run) as server:
            _, guest, _ = friends(server.url, "circuit")
            seeds.append(kept_game(server, guest).seed)
    assert seeds[0] == seeds[1]
