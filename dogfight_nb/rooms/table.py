"""One game in a room: who sits where, and what one player has asked of the other."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Self

from dogfight_nb.common.files import parse_json
from dogfight_nb.engine.codec import from_json, to_json
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.timeline import Timeline
from dogfight_nb.framework.registry import game_from_bytes
from dogfight_nb.probability.chance import read_seed

from .room import Room

Players = tuple[int | None, int | None]  # members, by seat


@dataclass(frozen=True)
class Request:
    what: Literal["undo", "rematch"]
    seat: int  # that asks
    keep: int = 0  # how many moves an undo would leave
    declined: bool = False


@dataclass
class _Part:
    players: Players
    game: str  # a saved game
    version: Literal[1] = 1


def with_secret_dice(game: Game, carry_on: bool = False) -> Game:
    """The same game from its start or from here, with a seed that no browser has seen."""
    record = game.timeline.record
    kept = record.cut() if carry_on else replace(record.cut(0, 0), takebacks=0)
    again = replace(kept, seed=read_seed(None), at_table=False, chosen=())
    return Game(Timeline(again, fresh=not carry_on))


class Table:
    """Its state is guarded by its game's lock, which every screen at it holds during a click."""

    is_between_friends = False  # In a class, a bot takes an empty seat, and a pair plays once.

    def __init__(
        self,
        room: Room,
        name: str,
        game: Game,
        players: Players,
        on_over: Callable[["Table"], None] | None = None,
    ) -> None:
        self.room, self.name, self.on_over = room, name, on_over
        self.request: Request | None = None
        self.viewers: set[int] = set()
        self._set_out(game, players)

    @staticmethod
    def read(content: bytes) -> tuple[Game, Players]:
        part = from_json(parse_json(content), _Part, "That room")
        return game_from_bytes(part.game.encode()), part.players

    @classmethod
    def reopen(
        cls, room: Room, name: str, content: bytes, on_over: Callable[["Table"], None] | None = None
    ) -> Self:
        return cls(room, name, *cls.read(content), on_over)

    def _set_out(self, game: Game, players: Players) -> None:
        self.game, self.players = game, players
        self._keep()
        game.watch(self._on_change)  # First, so that a move is kept before it is shown.

    def _keep(self) -> None:
        part = _Part(self.players, self.game.to_bytes().decode())
        self.room.keep(self.name, json.dumps(to_json(part)).encode())

    def _on_change(self, change: str) -> None:
        self.request = None
        self._keep()
        if self.game.outcome and self.on_over:
            self.on_over(self)

    def close(self) -> None:
        self.game.unwatch(self._on_change)

    def seat_of(self, member: int) -> int | None:
        return self.players.index(member) if member in self.players else None

    def is_bot(self, seat: int) -> bool:
        return self.players[seat] is None and not self.is_between_friends

    def redraw(self) -> None:
        self.room.redraw(*self.viewers.copy())

    def replace(self, leaver: int | None, newcomer: int | None) -> None:
        first, second = (newcomer if each == leaver else each for each in self.players)
        self.players = first, second
        self._keep()
        self.put(None)

    def put(self, request: Request | None) -> None:
        self.request = request
        self.redraw()

    def grant(self, request: Request) -> None:
        """In a rematch the players change sides."""
        if request.what == "undo":
            self.game.rewind(request.keep)
            return
        self.close()
        self.request = None
        self._set_out(with_secret_dice(self.game), (self.players[1], self.players[0]))
        self.room.reseat(*self.viewers)
