"""Playing the numbered games of a tournament, in which a bot that goes wrong forfeits."""

from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

from dogfight_nb.common.errors import culprit
from dogfight_nb.common.options import Options
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.seat import Seat
from dogfight_nb.framework.bots import Bot, Opponent
from dogfight_nb.framework.spec import GameSpec

from .series import Foul, GameSeries, Player
from .workers import Batches

LONGEST_GAME = 20_000  # decisions; a longer game is a draw


class FixtureResult(NamedTuple):
    """How one game of a tournament ended."""

    winner: int | None  # a seat
    foul: str = ""  # why the loser forfeited
    moves: tuple[tuple[int, str], ...] = ()  # up to that foul


def _refereed(bot: Player) -> Player:
    """Wrap a user's bot, so that an error in it is a foul and does not stop the tournament."""
    if isinstance(bot, str | Opponent):
        return bot
    own: Bot = bot

    def ask(me: Seat) -> object:
        try:
            return own(me)
        except (Exception, SystemExit) as error:
            raise Foul.because(culprit(error) or f"It raised {error!r}") from None

    return ask


@dataclass(frozen=True)
class RoundRobin:
    """Every pair meets the same dice, once in each seat. Pairs take turns, two games at a time."""

    spec: GameSpec
    options: Options
    bots: tuple[Player, ...]
    seed: int

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.bots)), 2))

    def fixture(self, number: int) -> tuple[tuple[int, int], int]:
        """Give a game's bots, in the order of their seats, and the number of its deal."""
        pairs = self.pairs
        deal, pair = divmod(number // 2, len(pairs))
        first, second = pairs[pair]
        return (second, first) if number % 2 else (first, second), deal

    def series(self, seated: tuple[int, int]) -> GameSeries:
        first, second = (_refereed(self.bots[entrant]) for entrant in seated)
        return GameSeries(self.spec, self.options, (first, second), self.seed)

    def play(self, numbers: range) -> Batches:
        for number in numbers:
            yield [self.result(number)[0]]

    def result(self, number: int) -> tuple[FixtureResult, Game]:
        seated, deal = self.fixture(number)
        positions = self.series(seated).moves(deal)
        game = next(positions)
        try:
            for _ in islice(positions, LONGEST_GAME):
                pass
        except Foul as foul:
            moves = tuple((seat, str(action)) for seat, action in game.moves)
            return FixtureResult(1 - game.to_act[0], foul.fault[:300], moves), game
        return FixtureResult(game.outcome.winner if game.outcome else None), game

    def before_foul(self, number: int, result: FixtureResult) -> Game:
        """Replay the moves that were kept, since a faulty bot may not play the same way twice."""
        seated, deal = self.fixture(number)
        game = next(self.series(seated).moves(deal))
        for move in result.moves:
            game.play(*move)
        return game
