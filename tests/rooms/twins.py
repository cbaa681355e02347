"""Two servers that differ only in a secret. Whoever may not know it must be sent the same bytes.

Build the same scene in both worlds with `Twins.each`, press controls with `Twins.press_at_random`,
and call `Twins.assert_same` for each person who may not know. DOGFIGHT_DEPTH=10 makes the tests
that use this ten times as long.
"""

import os
import random
import re
import sys
from functools import partial
from itertools import count, zip_longest
from unittest.mock import patch

from dogfight_nb.classroom import running
from dogfight_nb.probability import seeds
from dogfight_nb.ui.debrief import screen as debrief_screen
from tests.rooms.local import LocalServer

DEPTH = int(os.environ.get("DOGFIGHT_DEPTH", 1))


class Leak(AssertionError):
    """Someone was sent something that depends on what they may not know."""


class World:
    """One of the two servers, and its people by name."""

    def __init__(self, number, folder):
        self.number, self.server, self.people = number, LocalServer(folder), {}

    def show(self, name, opening):
        """Bring in a visitor, and let `opening` put something on their session."""
        visitor = self.people[name] = self.server.visit()
        opening(visitor.socket.session)
        visitor.ui("refresh")
        return visitor

    def host(self, activity, *guests):
        host = self.show("host", lambda session: session.rooms.begin(session, activity))
        for name in guests:
            self.people[name] = self.server.join(host)

    @property
    def room(self):
        return self.server.room_of(self.people["host"])


class Twins:
    def __init__(self, folder, seed):
        self.worlds = [World(number, folder / f"{seed}-{number}") for number in (0, 1)]
        self.rng = random.Random(seed)
        self.story = []  # what has been pressed, for a failure's message

    def each(self, step):
        """Call `step(world)` in both. Keys, tokens and new seeds come out the same in each."""
        entropy, results = self.rng.random(), []
        for world in self.worlds:
            urandom = _repeatable_urandom(entropy)
            clock = partial(next, count(step=0.004))
            with (
                patch("os.urandom", urandom),
                patch("random._urandom", urandom),
                patch.object(seeds.os, "urandom", urandom),  # tests/steady.py has replaced it.
                # Or a pause in one world would leave it with work for another tick.
                patch.object(running, "monotonic", clock),
                patch.object(debrief_screen, "monotonic", clock),
            ):
                results.append(step(world))
        return results

    def press(self, name, *controls, kind="ui", **fields):
        """Press one control in both worlds, or one in each."""
        self.story.append(f"{name}: {' | '.join(dict.fromkeys(controls))}")

        def step(world):
            control = controls[world.number % len(controls)]
            world.people[name].send(**{kind: control}, fields=fields)

        self.each(step)

    def press_at_random(self, name, never=(), also=(), typing=("1",)):
        """Press any control of a person's that makes no move.

        Args:
            name: Who presses.
            never: Commands to leave alone, because they rightly tell the secret.
            also: Commands to try even where there is no control for them.
            typing: What may be typed in each box.
        """
        pages = [world.people[name] for world in self.worlds]
        offered = [self._by_command([*page.having("data-ui"), *also]) for page in pages]
        # Commands are equally likely, so that a hundred hexes do not crowd out one Undo.
        command = self.rng.choice(sorted(offered[0].keys() & offered[1].keys() - set(never)))
        place = self.rng.random()
        controls = [controls[command][int(place * len(controls[command]))] for controls in offered]
        if controls[0] in offered[1][command]:
            controls = controls[:1]
        boxes = re.findall(r'<(?:input|textarea)[^>]* name="([^"]*)"', pages[0].html)
        self.press(name, *controls, **{box: self.rng.choice(typing) for box in boxes})

    @staticmethod
    def _by_command(controls):
        grouped = {}
        for control in controls:
            grouped.setdefault(control.partition(":")[0], []).append(control)
        return grouped

    def reload(self, name):
        self.story.append(f"{name} reloads")
        self.each(lambda world: world.people.update({name: world.people[name].again()}))

    def assert_same(self, name, counts=lambda message: True):
        """Compare all that a person has been sent since the last comparison, and return it."""
        first, second = (
            [message for message in world.people[name].heard if counts(message)]
            for world in self.worlds
        )
        if first != second:
            raise Leak(f"{name} was sent {_difference(first, second)} after {self.story[-12:]}")
        for world in self.worlds:
            world.people[name].heard.clear()
        return first

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for world in self.worlds:
            world.server.stop()


def _repeatable_urandom(entropy):
    """Give each caller a stream of its own, since the first world also fills shared caches."""
    streams = {}

    def urandom(size):
        callers = tuple(sys._getframe(depth).f_code.co_qualname for depth in range(1, 7))
        if callers not in streams:
            streams[callers] = random.Random(repr((entropy, callers)))
        return streams[callers].randbytes(size)

    return urandom


def _difference(first, second):
    pair = next(pair for pair in zip_longest(first, second, fillvalue="") if pair[0] != pair[1])
    alike = next((at for at, (a, b) in enumerate(zip_longest(*pair)) if a != b), 0)
    return [message[max(0, alike - 200) : alike + 200] for message in pair]
