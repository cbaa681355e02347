"""Helpers for driving games and widgets without a browser."""

import json
import random
import zlib
from base64 import b64decode
from html.parser import HTMLParser

import dogfight_nb as df
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import rules_named
from dogfight_nb.ui.session import FAULT


def step(game, luck):
    """Make one random move, or supply one random roll or card."""
    if game.pending:
        game.supply(luck.choice(game.pending.outcomes))
    else:
        seat = luck.choice(game.to_act)
        game.play(seat, luck.choice(game.legal_actions(seat)))


def played(name, seed, moves=100_000, **options):
    """A game after that many random moves, or at its end."""
    game, luck = df.new_game(name, seed=seed, **options), random.Random(seed)
    for _ in range(moves):
        if game.outcome:
            break
        step(game, luck)
    return game


def everything(game):
    """All that can be seen of a game, from every seat."""
    seen = [(game.view(seat), game.log(seat)) for seat in (0, 1, None)]
    return seen, [game.legal_actions(seat) for seat in (0, 1)], str(game.pending)


def at_table(name, position):
    """A game at a set position, whose dice and cards the test supplies."""
    return Game.at_position(rules_named(name), position, seed=0, table=True)


def supply(game, *results):
    for result in results:
        game.supply(result)


class Page(HTMLParser):
    """A widget's current frame, with a way to use its controls."""

    def __init__(self, widget):
        super().__init__()
        self.widget = widget
        self.frames, self.orders, self._parsed = [], [], None
        self.receipts = []
        self._latest = widget._frame
        widget.observe(lambda change: self._receive(change.new), "_frame")
        widget.send = self._on_message

    def _receive(self, frame):
        self._latest = frame
        self.frames.append(frame)

    def _on_message(self, message, buffers=()):
        if "handled" in message:
            self.receipts.append(message)
            return
        if "progress" in message:
            self._store_progress(message["progress"])
            return
        if "passing" not in message:
            self.orders.append((message, bytes(buffers[0])))
            return
        assert message["after"] == self._latest["number"]
        old, tags = self._latest["html"].split("<"), []
        for part in message["edits"]:
            tags += [part] if isinstance(part, str) else old[slice(*part)]
        self._receive(message["passing"] | {"html": "<".join(tags)})

    def _store_progress(self, changes):
        """A bare page has no storage."""

    def _parse(self):
        if self._parsed == self.html:
            return
        self._parsed = self.html
        self._elements, self._text, self._inert = [], [], [False]
        self.reset()
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self._inert.append(self._inert[-1] or "inert" in dict(attributes))
        if not self._inert[-1]:
            self._elements.append({"tag": tag, **dict(attributes)})

    def handle_endtag(self, tag):
        self._inert.pop()

    def handle_data(self, data):
        self._text.append(data)

    @property
    def html(self):
        if "behind" in self.widget._frame:
            self.ui("catch_up")
        return self.widget._frame["html"]

    @property
    def text(self):
        self._parse()
        return " ".join(self._text)

    @property
    def log(self):
        """The latest lines of the log, which is opened for the purpose."""
        if 'class="df-logbook"' not in self.html:
            self.ui("log")
        return self.html.partition('class="df-logbook"')[2]

    def having(self, attribute):
        """The values of an attribute, on the elements that can be used."""
        self._parse()
        return [e[attribute] for e in self._elements if attribute in e and "disabled" not in e]

    @property
    def actions(self):
        return self.having("data-action")

    @property
    def notice(self):
        return self.widget._session.top.notice

    def send(self, buffers=(), **message):
        self.widget._handle_custom_msg(
            {"turn": self.widget._session.turn, **message}, list(buffers)
        )
        assert FAULT not in self.notice, self.notice

    def act(self, action, **fields):
        self.send(action=action, fields=fields)

    def ui(self, command, content=None, **fields):
        self.send([] if content is None else [content], ui=command, fields=fields)

    def confirm(self):
        """Agree to the question that is asked before work is thrown away."""
        assert "confirm:yes" in self.having("data-ui"), "Nothing is being asked."
        self.ui("confirm:yes")

    def finish(self, seed=0, most=5000):
        luck = random.Random(seed)
        for _ in range(most):
            if self.having("data-over") == ["true"]:
                return
            self.act(luck.choice(self.actions))
            assert not self.notice
        raise AssertionError(f"Not over after {most} clicks")


class Browser(dict):
    """A browser's storage: saved work by slot, and in `progress` the JSON of each record by key."""

    def __init__(self):
        super().__init__()
        self.progress = {}


class Visit(Page):
    """A page with a browser's storage behind it, which does as ui/static/saved_work.js does.

    Give a second visit the same `storage` for a reload, or for another tab. A plain dict holds
    only saved work, and a `Browser` holds progress as well.
    """

    def __init__(self, widget, storage):
        super().__init__(widget)
        self.storage, self.downloads = storage, []
        self.progress, self._told = getattr(storage, "progress", {}), {}
        widget.observe(lambda change: self._store(change.new), "_keep")
        self.ui("hello")

    def _store_progress(self, changes):
        for records in (self.progress, self._told):
            records.update(changes)
            for key in [key for key, text in changes.items() if text is None]:
                del records[key]

    def type(self, form, **fields):
        """Type in the form whose key is `form`, and send nothing."""
        assert form in self.having("data-form")
        self.progress[f"form:{form}"] = json.dumps(self.typed(form) | fields)

    def typed(self, form):
        """What the browser would put back in that form."""
        return json.loads(self.progress.get(f"form:{form}", "{}"))

    def submit(self, form, command):
        """Press a `data-submit` or `data-discard` button in that form."""
        self.send(ui=command, fields=self.typed(form), finished_form=form)

    def _store(self, copy):
        if copy.get("data"):
            self.storage.pop(copy["id"], None)
            self.storage[copy["id"]] = copy
            slot, _, checksum = copy["replaces"].partition(" ")
            if self.storage.get(slot, {}).get("checksum", "") == checksum:
                self.storage.pop(slot, None)

    def send(self, buffers=(), **message):
        listed = [copy | {"data": ""} for copy in reversed(self.storage.values())]
        changes = {
            key: self.progress.get(key)
            for key in self.progress | self._told
            if self.progress.get(key) != self._told.get(key)
        }
        self._told = dict(self.progress)
        super().send(buffers, saved_work=listed, progress=changes, **message)
        while self.orders:
            order, content = self.orders.pop(0)
            if "fetch" in order:
                self.send(ui="fetched", copy=self.storage.get(order["fetch"]))
            elif "forget" in order:
                self.storage.pop(order["forget"], None)
            elif "download_copy" in order:
                self.downloads.append(unpacked(self.storage[order["download_copy"]]))
            elif "download" in order:
                self.downloads.append(content)


def unpacked(copy):
    return zlib.decompress(b64decode(copy["data"]))
