"""A room writes first, and then shows. Each read and each write is made to fail in turn."""

import errno
import json
import re
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest

from dogfight_nb.rooms import storage
from dogfight_nb.ui.saved_work import SaveSlot
from tests.rooms.local import LocalServer


class Disk:
    """Counts the uses of files in a folder, and can make one of them fail.

    Args:
        folder: Where the rooms are kept.
        writes: Whether it is writes that are counted, or reads.
        failing: The number of the use that fails. Any retry of it fails too.
    """

    def __init__(self, folder, writes, failing=None):
        self.folder, self.writes, self.failing = folder, writes, failing
        self.uses, self.failed = 0, None

    @contextmanager
    def in_use(self):
        operations = ["replace"] if self.writes else ["open", "iterdir"]
        replacements = {name: self._wrap(getattr(Path, name)) for name in operations}
        with patch.multiple(Path, **replacements):
            yield

    def _wrap(self, operation):
        def use(path, *arguments, **options):
            target = arguments[0] if self.writes else path
            if self.folder in (target, *target.parents) and target.suffix != ".tmp":
                self.uses += 1
                if self.uses == self.failing or target == self.failed:
                    self.failed = target
                    raise OSError(errno.EIO, "Input/output error", str(target))
            return operation(path, *arguments, **options)

        return use


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(storage, "_READ_PAUSES", (0, 0))
    monkeypatch.setattr("os.fsync", lambda _: None)


class Story:
    """Some people in one room. Each step is one arrival or one click that changes it."""

    def __init__(self, server):
        self.server, self.people = server, {}

    @property
    def host(self):
        return self.people["host"]

    @property
    def room(self):
        return self.server.room_of(self.host)

    def joins(self, name):
        def step():
            self.people[name] = self.server.join(self.host)

        return step

    def presses(self, name, *commands, **fields):
        def step():
            for command in commands:
                self.people[name].ui(command, **fields)

        return step

    def moves(self, name):
        return lambda: self.people[name].act(self.people[name].actions[0])

    def state(self):
        """What the room believes, and so shows."""
        room = self.room
        members = room.locked, room.removed_guests, len(room._members.tokens)
        return members, self.activity_state(room.activity)

    def files(self):
        return {path.name: path.read_bytes() for path in self.server.folder.glob("*/*.part")}


def table_state(table):
    return table.players, table.game.seed, list(table.game.moves)


class Friends(Story):
    def begin(self):
        self.people["host"] = self.server.visit(game="circuit")

    def steps(self):
        return [
            self.presses("host", "invite"),
            self.joins("friend"),
            self.joins("watcher"),
            self.moves("host"),
            self.moves("friend"),
            self.presses("friend", "undo"),
            self.presses("host", "answer:yes"),
            self.presses("host", "lock_room"),
            self.presses("host", "seat_guest:2"),
            self.presses("host", "remove_guest:1", "confirm:yes"),
            self.presses("host", "readmit_guest:1"),
        ]

    def activity_state(self, activity):
        return table_state(activity.table)


class Lesson(Story):
    def begin(self):
        self.people["host"] = self.server.visit()
        self.presses("host", "lessons", "teach:aces")()

    def steps(self):
        return [
            self.presses("host", "invite"),
            self.joins("first"),
            self.joins("second"),
            self.presses("host", "call:predict"),
            self.presses("first", "guess:5", "lock"),
            self.presses("second", "guess:9", "lock"),
            self.presses("host", "call:play"),
            self.presses("first", "play:more"),
            self.presses("host", "call:quiz"),
            self.presses("second", "answer", answer="1/2"),
            self.presses("host", "reveal:1"),
            self.presses("host", "step:games", "pair"),
        ]

    def activity_state(self, activity):
        state = activity.state
        tables = [table_state(table) for table in state.pairs.tables]
        return state.open_steps, state.revealed, repr(state.seats), tables  # Questions have no ==.


def heard_by_all(story):
    return "".join(text for person in story.people.values() for text in person.heard)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Friends, Lesson])
def test_a_write_that_fails_changes_nothing_and_tells_the_host(kind, tmp_path):
    for failing in count(1):
        folder = tmp_path / str(failing)
        disk = Disk(folder, writes=True, failing=failing)
        with LocalServer(folder) as server:
            story = kind(server)
            story.begin()
            for step in story.steps():
                before = story.host.seat and story.state()
                with disk.in_use():
                    step()
                if disk.failed:
                    break
            else:
                break  # Every write has had its turn.

            assert str(folder) not in heard_by_all(story)
            if disk.failed.name == "roll.spare.json":
                assert not disk.failed.exists()  # The change stands, with no stale copy.
            elif not before:
                assert "could not be saved" in story.host.notice
                assert not story.host.seat and not list(server.rooms.site.rooms)
                continue
            else:
                assert "could not save a change (Input/output error)" in story.host.text
                is_seating = disk.failed.name == "game.part" and before[0] != story.state()[0]
                # A newcomer whose seat cannot be saved is a member all the same, and watches.
                assert story.state()[is_seating:] == before[is_seating:], disk.failed
            shown = story.state()
            server.restart()
            assert story.state() == shown, disk.failed
            assert not list(folder.glob("*/*.tmp"))
    assert failing > len(story.steps())


def played_out(kind, server):
    story = kind(server)
    story.begin()
    for step in story.steps():
        step()
    return story


def resume(story):
    """The host opens the ticket that their browser has kept."""
    ticket = SaveSlot.read(story.host.kept[-1]).content
    story.people["returned"] = story.server.visit()
    story.people["returned"].ui("open", file=ticket)
    return story.people["returned"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Friends, Lesson])
def test_a_read_that_fails_loses_nothing(kind, tmp_path):
    with LocalServer(tmp_path) as server:
        story = played_out(kind, server)
        shown, files = story.state(), story.files()
        guest = list(story.people.values())[-1]
        for failing in count(1):
            server.restart()
            disk = Disk(tmp_path, writes=False, failing=failing)
            with disk.in_use():
                story.people["guest"] = server.join(story.host, guest.seat["token"])
                resume(story)
                server.rooms.tidy()
            if not disk.failed:
                break
            assert str(tmp_path) not in heard_by_all(story)
            refusals = [text for text in story.people["guest"].heard if '"refused"' in text]
            assert not any(json.loads(text)["final"] for text in refusals), refusals

            server.restart()
            assert resume(story).seat and story.state() == shown, disk.failed
            assert story.files().keys() == files.keys() and not list(tmp_path.glob("*/*.damaged"))
        assert failing > len(files) + 2


def test_a_part_that_stays_unreadable_costs_only_that_part(tmp_path, monkeypatch):
    with LocalServer(tmp_path) as server:
        story = played_out(Lesson, server)
        server.restart()
        disk = Disk(tmp_path, writes=False)
        disk.failed = tmp_path / story.host.seat["key"] / "seat-2.part"
        token = story.people["first"].seat["token"]
        with disk.in_use():
            assert "Try again in a moment" in server.join(story.host, token).refused
            monkeypatch.setattr(storage, "_SECONDS_UNTIL_DAMAGED", 0)
            assert server.join(story.host, token).seat
        assert story.room.damaged == {"seat-2"}


@pytest.mark.slow
def test_any_one_file_of_a_class_can_be_cut_short(tmp_path):
    with LocalServer(tmp_path) as server:
        story = played_out(Lesson, server)
        members, (*results, _) = story.state()
        folder = tmp_path / story.host.seat["key"]
        whole = {path: path.read_bytes() for path in folder.iterdir()}
        for cut in whole:
            server.stop()
            for path, content in whole.items():
                path.write_bytes(content[:20] if path == cut else content)
            server.start()
            teacher = resume(story)
            if cut.name == "holder.json":  # Nothing now says that the room was open.
                teacher.ui("again")
            members_now, (*results_now, _) = story.state()
            assert teacher.seat and (members_now, results_now) == (members, results), cut.name
            # Only a pair's game is not in the teacher's ticket.
            is_told = bool(re.search("saved work of .* was damaged", teacher.text))
            assert is_told == cut.name.startswith("table"), cut.name
            assert server.join(story.host, story.people["first"].seat["token"]).seat
