"""The class paired off for games, and who won them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random

from dogfight_nb.classroom.lessons import game_of_lesson
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.common.sheets import write_table
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import new_game, rules_named
from dogfight_nb.probability.seeds import read_seed

from ..parts import SavedParts
from ..room import HOST, Room
from ..table import Players, Table, with_new_secrets

DRAW = "a draw"
SavedGames = dict[str, tuple[Game, Players]]  # by the name of each table's part


@dataclass(frozen=True)
class GameChoice:
    """What the pairs play: a game from its start, or from its lesson's position."""

    game: str
    from_lesson: bool = False

    @property
    def title(self) -> str:
        title = rules_named(self.game).title
        return f"{title} from the lesson's position" if self.from_lesson else title

    def new_game(self) -> Game:
        """Start one pair's game. Any hidden cards in the lesson's position are dealt afresh."""
        if self.from_lesson:
            return with_new_secrets(game_of_lesson(self.game))
        return new_game(self.game)


@dataclass(frozen=True)
class GameResult:
    """Who played one finished game, and which side won it."""

    match: GameChoice
    players: tuple[int | None, int | None]  # None is the computer
    winner: int | None


@dataclass(frozen=True)
class Rounds:
    """What is kept with the class. Each table keeps its own game."""

    match: GameChoice | None = None
    tables: int = 0
    is_on: bool = False
    earlier: list[GameResult] = field(default_factory=list)
    first_table: int = 0  # Each round's tables have new names, so writing them harms no old one.

    @property
    def table_names(self) -> list[str]:
        """The names of the parts that hold this round's games."""
        return [f"table-{self.first_table + number}" for number in range(self.tables)]


class Pairs:
    """The tables of the current round, and the results of every round."""

    def __init__(self, room: Room, rounds: Rounds, games: SavedGames) -> None:
        self.room = room
        self.rounds = rounds
        self.tables = [Table(room, name, *saved, self._on_over) for name, saved in games.items()]
        for guest in room.removed_guests:
            self.vacate(guest)

    @staticmethod
    def read(rounds: Rounds, parts: SavedParts) -> SavedGames:
        """Read a round's games. A damaged one costs only that pair their game."""
        if rounds.match and rounds.tables:
            rules_named(rounds.match.game)  # A game that is not registered here is not damaged.
        games = {name: parts.optional(name, Table.read) for name in rounds.table_names}
        return {name: saved for name, saved in games.items() if saved}

    def vacate(self, guest: int) -> None:
        """Give the computer a removed pupil's side of a game. A finished game stays theirs."""
        for table in self.tables:
            with table.game.lock:
                if guest in table.players and not table.game.outcome:
                    table.vacate(guest)
                    self.room.reseat(*filter(None, table.players))

    def _on_over(self, table: Table) -> None:
        self.room.redraw(HOST)

    def table_of(self, seat: int) -> Table | None:
        """Return the table at which a pupil is playing, while the games are on."""
        tables = self.tables if self.rounds.is_on else []
        return next((table for table in tables if seat in table.players), None)

    def present(self) -> list[int]:
        """Return the seats that are connected now, or refuse if there are none."""
        if seats := [seat for seat in self.room.guests if self.room.is_here(seat)]:
            return seats
        raise IllegalMove("Nobody is here to pair off. Show the link under Class.")

    def next_round(self, match: GameChoice) -> "Pairs":
        """Pair off those who are here at random, and save their games.

        An odd one out plays the computer. Nothing changes until the class saves the new `rounds`.
        """
        seats = self.present()
        Random(read_seed(None)).shuffle(seats)
        pairs = list(zip_longest(seats[::2], seats[1::2]))
        first_table = self.rounds.first_table + self.rounds.tables
        rounds = Rounds(match, len(pairs), True, self.results, first_table)
        games = {
            name: (match.new_game(), players)
            for name, players in zip(rounds.table_names, pairs, strict=True)
        }
        return Pairs(self.room, rounds, games)

    def close(self) -> None:
        """Stop saving this round's games, and delete them. Its results are in the next round."""
        for table in self.tables:
            with table.game.lock:
                table.close()
            self.room.discard(table.name)

    @property
    def results(self) -> list[GameResult]:
        """Every game that has finished, in this round or an earlier one."""
        match = self.rounds.match
        return self.rounds.earlier + [
            GameResult(match, table.players, outcome.winner)
            for table in self.tables
            if match and (outcome := table.game.outcome)
        ]

    def wins(self, match: GameChoice) -> dict[str, int]:
        """Count the wins of each side in one kind of game, and any draws."""
        sides = rules_named(match.game).sides
        won = Counter(result.winner for result in self.results if result.match == match)
        draws = {DRAW: won[None]} if won[None] else {}
        return {side: won[seat] for seat, side in enumerate(sides)} | draws

    def results_table(self) -> bytes:
        """Return CSV with a row for each finished game."""

        def row(result: GameResult) -> tuple[object, ...]:
            seats = [seat or "computer" for seat in result.players]
            if result.winner is None:
                return result.match.title, *seats, DRAW, ""
            side = rules_named(result.match.game).sides[result.winner]
            return result.match.title, *seats, side, seats[result.winner]

        headings = ("game", "first side's seat", "second side's seat", "winner", "winner's seat")
        return write_table([headings, *map(row, self.results)])
