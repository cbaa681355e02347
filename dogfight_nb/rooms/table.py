"""One game in a room: who sits where, and what one player has asked of the other."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from dogfight_nb.common.errors import BadFile, IllegalMove
from dogfight_nb.common.files import MOST_BYTES
from dogfight_nb.engine.codec import from_json, to_json
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import game_from_bytes

from .errors import NotSaved, Refused, TooLargeToSave
from .room import HOST, Room

Players = tuple[int | None, int | None]  # members, by seat

# One new deal for each seat leaves traces, since a hand is dealt around the other, old one.
_ROUNDS_OF_DEALING = 20


@dataclass(frozen=True)
class Request:
    """Something that one player asks for, and that the other must agree to."""

    what: Literal["undo", "rematch"]
    seat: int  # that asks
    keep: int = 0  # how many moves an undo would leave
    declined: bool = False


@dataclass
class _TableFile:
    players: Players
    game: str  # a saved game
    version: Literal[1] = 1


def with_new_secrets(game: Game, carry_on: bool = False) -> Game:
    """Copy a game, with a seed that no browser has seen.

    Args:
        game: The game, whose seed and hands its owner may know.
        carry_on: Whether to keep the moves so far. Otherwise the copy begins again, and the
            hidden cards of a set position are dealt afresh.
    """
    if carry_on:
        return game.with_dice()
    for _ in range(_ROUNDS_OF_DEALING if game.rules.has_secrets else 1):
        game = game.restarted(table=False, redeal=True)
    return game


class Table:
    """A game, the members who play it, and the part in which it is saved.

    Its state is guarded by its game's lock, which every screen at it holds during a click.

    Args:
        room: The room that it is in.
        name: The name of its part.
        game: The game.
        players: The member in each seat, or None.
        on_over: Called when the game ends.
    """

    is_between_friends = False  # In a class, a bot takes an empty seat, and a pair plays once.

    def __init__(
        self,
        room: Room,
        name: str,
        game: Game,
        players: Players,
        on_over: Callable[["Table"], None] | None = None,
    ) -> None:
        self.room = room
        self.name = name
        self.on_over = on_over
        self.request: Request | None = None
        self.viewers: set[int] = set()
        self._start(game, players)
        self._have_played = {players[seat] for seat, _ in game.moves}

    @staticmethod
    def read(content: bytes) -> tuple[Game, Players]:
        """Read a table's part, or raise `BadFile`."""
        part = from_json(json.loads(content), _TableFile, "That room")
        return game_from_bytes(part.game.encode(errors="replace")), part.players

    # Saving

    def _start(self, game: Game, players: Players) -> None:
        self._save(game, players)
        self.game = game
        self.players = players
        game.watch(self._on_change)  # First, so that a move is saved before any screen hears of it.

    def _save(self, game: Game, players: Players) -> None:
        saved = game.to_bytes()
        if len(saved) > MOST_BYTES:
            raise NotSaved(TooLargeToSave())
        part = _TableFile(players, saved.decode())
        self.room.save(self.name, json.dumps(to_json(part)).encode())
        self._as_saved = game.copy()

    def _on_change(self, change: str) -> None:
        try:
            self._save(self.game, self.players)
        except (Refused, BadFile):
            self.game.restore(self._as_saved)
            raise
        self.request = None
        if change == "play":
            mover, _ = self.game.moves[-1]
            self._have_played.add(self.players[mover])
        if self.game.outcome and self.on_over:
            self.on_over(self)

    def close(self) -> None:
        """Stop saving the game."""
        self.game.unwatch(self._on_change)

    # Who sits where

    def seat_of(self, member: int) -> int | None:
        """Return a member's seat, or None for a watcher."""
        return self.players.index(member) if member in self.players else None

    def is_bot(self, seat: int) -> bool:
        """Say whether the computer plays a seat."""
        return self.players[seat] is None and not self.is_between_friends

    def seat_for_taking(self) -> int | None:
        """Return the seat that a watcher may take without asking the host, if there is one.

        It is either empty, or belongs to a guest who has left without ever making a move, as a
        chat app's own browser does.
        """
        if not self.is_between_friends:
            return None
        for seat, member in enumerate(self.players):
            if member is None:
                return seat
            has_claim = member == HOST or member in self._have_played or self.room.locked
            if not (has_claim or self.room.is_here(member)):
                return seat
        return None

    def take_seat(self, member: int) -> None:
        """Give a watcher the seat that `seat_for_taking` names."""
        seat = self.seat_for_taking()
        if seat is None or member in self.players:
            raise IllegalMove("That seat is taken. Ask the host to give it to you.")
        self.give_seat(seat, member)

    def give_seat(self, seat: int, member: int) -> None:
        """Put a member in a seat. Whoever had it becomes a watcher."""
        first, second = self.players
        players = (member, second) if seat == 0 else (first, member)
        self._save(self.game, players)
        changed = {self.players[seat], member}
        self.players = players
        self.room.reseat(*(viewer for viewer in self.viewers if viewer in changed))
        self.set_request(None)

    def vacate(self, guest: int) -> None:
        """Empty a removed guest's seat. The member list records that, so nothing is written."""
        first, second = (None if member == guest else member for member in self.players)
        self.players = first, second
        self.set_request(None)

    def redraw(self) -> None:
        """Have every screen at the table drawn soon."""
        self.room.redraw(*self.viewers.copy())

    # Asking the other player

    def set_request(self, request: Request | None) -> None:
        """Show a request to both players, or take it away."""
        self.request = request
        self.redraw()

    def grant(self, request: Request) -> None:
        """Do what was asked. In a rematch the players change sides."""
        if request.what == "undo":
            self.game.rewind(request.keep)
            return
        finished = self.game
        self._start(with_new_secrets(finished), (self.players[1], self.players[0]))
        finished.unwatch(self._on_change)
        self.request = None
        self.room.reseat(*self.viewers)
