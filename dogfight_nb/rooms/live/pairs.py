"""The class paired off for games, and who won them."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from dogfight_nb.classroom.lessons import game_of_lesson
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.common.sheets import write_table
from dogfight_nb.framework.registry import new_game, rules_named

from ..room import HOST, Room
from ..table import Table

DRAW = "a draw"


@dataclass(frozen=True)
class GameChoice:
    """What the pairs play: a game from its start, or from its lesson's position."""

    game: str
    from_lesson: bool = False

    @property
    def title(self) -> str:
        return rules_named(self.game).title + " from the lesson's position" * self.from_lesson


@dataclass(frozen=True)
class GameResult:
    match: GameChoice
    players: tuple[int | None, int | None]  # None is the computer
    winner: int | None


@dataclass
class Rounds:
    """What is kept with the class. Each table keeps its own game."""

    match: GameChoice | None = None
    tables: int = 0
    is_on: bool = False
    earlier: list[GameResult] = field(default_factory=list)


class Pairs:
    def __init__(self, room: Room, rounds: Rounds, parts: Mapping[str, bytes]) -> None:
        self.room, self.rounds = room, rounds
        names = map(_part_name, range(rounds.tables))
        self.tables = [Table.reopen(room, name, parts[name], self._on_over) for name in names]

    def _on_over(self, table: Table) -> None:
        self.room.redraw(HOST)

    def table_of(self, seat: int) -> Table | None:
        tables = self.tables if self.rounds.is_on else []
        return next((table for table in tables if seat in table.players), None)

    def present(self) -> list[int]:
        if seats := [seat for seat in self.room.guests if self.room.is_here(seat)]:
            return seats
        raise IllegalMove("Nobody is here to pair off. Show the link under Class.")

    def clear(self) -> None:
        """End the round. Its results stay."""
        self.rounds.earlier, self.rounds.tables, self.rounds.is_on = self.results, 0, False
        tables, self.tables = self.tables, []
        for table in tables:
            table.close()

    def set_out(self, match: GameChoice, seats: list[int]) -> None:
        """At random. An odd one out plays the computer."""
        secrets.SystemRandom().shuffle(seats)
        start = game_of_lesson if match.from_lesson else new_game
        self.rounds.match = match
        self.tables = [
            Table(self.room, _part_name(number), start(match.game), players, self._on_over)
            for number, players in enumerate(zip_longest(seats[::2], seats[1::2]))
        ]
        self.rounds.tables, self.rounds.is_on = len(self.tables), True

    @property
    def results(self) -> list[GameResult]:
        match = self.rounds.match
        return self.rounds.earlier + [
            GameResult(match, table.players, outcome.winner)
            for table in self.tables
            if match and (outcome := table.game.outcome)
        ]

    def wins(self, match: GameChoice) -> dict[str, int]:
        sides = rules_named(match.game).sides
        won = Counter(each.winner for each in self.results if each.match == match)
        draws = {DRAW: won[None]} if won[None] else {}
        return {side: won[seat] for seat, side in enumerate(sides)} | draws

    def results_table(self) -> bytes:
        def row(result: GameResult) -> tuple[object, ...]:
            seats = [each or "computer" for each in result.players]
            if result.winner is None:
                return result.match.title, *seats, DRAW, ""
            side = rules_named(result.match.game).sides[result.winner]
            return result.match.title, *seats, side, seats[result.winner]

        headings = ("game", "first side's seat", "second side's seat", "winner", "winner's seat")
        return write_table([headings, *map(row, self.results)])


def _part_name(number: int) -> str:
    return f"table-{number}"
