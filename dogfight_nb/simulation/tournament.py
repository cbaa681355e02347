"""All against all, for the bots that a class writes."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from dogfight_nb.common.display import data_frame
from dogfight_nb.common.errors import BadOption, counted, quoted
from dogfight_nb.common.options import Number, Setting, read_settings
from dogfight_nb.drawing.charts import Bar, bar_chart, estimate_words, on_paper
from dogfight_nb.drawing.displays import table
from dogfight_nb.drawing.markup import el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.seeds import read_seed

from . import workers
from .arguments import SETTINGS, read_bot, read_options
from .progress import ProgressBar
from .round_robin import FixtureResult, RoundRobin
from .series import Player

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from pandas import DataFrame

MOST_BOTS = 64
MOST_GAMES = 1_000_000


class Standing(NamedTuple):
    """One bot's row of the table."""

    name: str
    wins: int
    draws: int
    losses: int  # forfeits among them
    forfeits: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> Estimate:
        return Estimate(self.wins + self.draws / 2, self.games)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Forfeit:
    """A game that `bot` lost by raising an error or playing an illegal move.

    Attributes:
        bot: The name of the bot that went wrong.
        opponent: The name of the other.
        reason: What went wrong.
        seat: Where the bot sat.
        number: The game's number in the tournament.
    """

    bot: str
    opponent: str
    reason: str
    seat: int
    number: int
    _tournament: "Tournament" = field(repr=False, compare=False)

    def replay(self) -> Game:
        """Give the game as it stood when the bot went wrong."""
        return self._tournament.game(self.number)


class Tournament:
    """The results of `tournament`. A notebook shows them as a chart and a table.

    Attributes:
        planned: How many games were to be played in all.
    """

    def __init__(self, schedule: RoundRobin, names: tuple[str, ...], planned: int) -> None:
        self._schedule = schedule
        self._names = names
        self.planned = planned
        self._results: list[FixtureResult] = []

    @property
    def seed(self) -> int:
        """The seed from which every game follows."""
        return self._schedule.seed

    @property
    def games(self) -> int:
        """How many games have been played in all."""
        return len(self._results)

    def _seated(self, number: int) -> list[str]:
        return [self._names[entrant] for entrant in self._schedule.fixture(number)[0]]

    @property
    def forfeits(self) -> list[Forfeit]:
        """The games that a bot lost by raising an error or playing an illegal move."""
        lost = []
        for number, result in enumerate(self._results):
            if result.foul:
                names = self._seated(number)
                seat = 1 - (result.winner or 0)
                lost.append(Forfeit(names[seat], names[1 - seat], result.foul, seat, number, self))
        return lost

    def game(self, number: int) -> Game:
        """Play game `number` again, counting from 0: to its end, or up to its forfeit."""
        allowed = {"number": Setting(Number("The game", 0, self.games - 1), 0)}
        number = read_settings(allowed, {"number": number})["number"]
        if (result := self._results[number]).foul:
            return self._schedule.before_foul(number, result)
        return self._schedule.result(number)[1]

    def _standings(self) -> list[Standing]:
        """Count each bot's results, and put the best first."""
        tally: Counter[tuple[str, str]] = Counter()
        for number, (winner, foul, _) in enumerate(self._results):
            for seat, name in enumerate(self._seated(number)):
                if winner is None:
                    tally[name, "draws"] += 1
                elif winner == seat:
                    tally[name, "wins"] += 1
                else:
                    tally[name, "losses"] += 1
                    tally[name, "forfeits"] += bool(foul)
        rows = (
            Standing(name, *(tally[name, column] for column in Standing._fields[1:]))
            for name in self._names
        )
        return sorted(rows, key=lambda row: -row.score.value)

    def to_frame(self) -> "DataFrame":
        """Give a pandas table indexed by name, best first. A draw counts half in the score."""
        rows = self._standings()
        columns: dict[str, list[object]] = {
            "name": [row.name for row in rows],
            "score": [row.score.value for row in rows],
            "low": [row.score.interval[0] for row in rows],
            "high": [row.score.interval[1] for row in rows],
        }
        for name in ("games", "wins", "draws", "losses", "forfeits"):
            columns[name] = [getattr(row, name) for row in rows]
        return data_frame(columns).set_index("name")

    def _headline(self) -> str:
        stopped = f" (stopped: {self.planned:,} planned)" if self.games < self.planned else ""
        title = self._schedule.spec.rules.title
        return f"{title}: {len(self._names)} bots, {self.games:,} games{stopped}"

    def _first_forfeits(self) -> list[str]:
        forfeits = self.forfeits
        counts = Counter(forfeit.bot for forfeit in forfeits)
        first = {forfeit.bot: forfeit for forfeit in reversed(forfeits)}
        return [
            f"{name} forfeited {counted(count, 'game')}. "
            f"First, in game({first[name].number}): {first[name].reason}"
            for name, count in counts.items()
        ]

    def __repr__(self) -> str:
        lines = [f"{row.name}: {row.score!r}" for row in self._standings()]
        return "\n".join([self._headline(), *lines, *self._first_forfeits()])

    def _repr_html_(self) -> str:
        rows = self._standings()
        bars = bar_chart([Bar(row.name, None, row.score) for row in rows], "Scores", 1)
        return join(
            el("p", el("b", self._headline())),
            on_paper(bars, "Each bot's estimated score, with its interval"),
            table(
                ("Bot", "Estimated score (95% interval)", "Won", "Drawn", "Lost", "Forfeits"),
                [(row.name, estimate_words(row.score), *row[1:]) for row in rows],
                "Where two intervals overlap, luck may have settled the order.",
            ),
            (el("p", line) for line in self._first_forfeits()),
        )


def tournament(
    name: str,
    /,
    bots: Mapping[str, Player],
    games: int = 100,
    seed: int | None = None,
    executor: "Executor | None" = None,
    *,
    progress: bool | None = None,
    **options: object,
) -> Tournament:
    """Play every bot against every other, and rank them.

    Each pair plays the same deals from both seats, so luck largely cancels out. A bot that raises
    an error or plays an illegal move forfeits that game. Interrupting returns the games so far.

    Args:
        name: The game, such as "circuit".
        bots: Each entrant's name, and its bot: a level such as "veteran", or a function.
        games: How many games each pair plays. An odd number is rounded up.
        seed: Fixes every game, on any executor.
        executor: A `concurrent.futures` executor or a Dask client, to share the games out.
        progress: Whether to show a bar. None shows one on a long run that someone is watching.
        **options: The game's options.

    Returns:
        A table with each bot's score and its 95% interval, best first.

    Examples:
        >>> table = df.tournament("circuit", {"a": "veteran", "b": "random"}, games=10, seed=1)
        >>> table.to_frame().index[0]
        'a'
    """
    spec = spec_named(name)
    named = isinstance(bots, Mapping) and all(isinstance(entrant, str) for entrant in bots)
    if not (named and 2 <= len(bots) <= MOST_BOTS):
        raise BadOption(
            f"bots cannot be {quoted(bots)}. Give 2 to {MOST_BOTS} by name, "
            'as in {"mine": my_bot, "veteran": "veteran"}.'
        )
    games = read_settings(SETTINGS, {"games": games, "progress": progress})["games"]
    chosen = read_options(spec.rules.options, options, tournament)
    schedule = RoundRobin(spec, chosen, tuple(map(read_bot, bots.values())), read_seed(seed))
    if automatic := "".join(schedule.series((0, 1)).automatic_players()):
        raise BadOption(f"Bots cannot meet here, because {automatic} plays one side.")
    played = Tournament(schedule, tuple(bots), (games + games % 2) * len(schedule.pairs))
    if played.planned > MOST_GAMES:
        raise BadOption(f"That is {played.planned:,} games in all. Ask for {MOST_GAMES:,} at most.")
    batches = workers.play(schedule, range(played.planned), executor)
    with (
        suppress(KeyboardInterrupt),
        closing(batches),
        ProgressBar(0, played.planned, progress) as bar,
    ):
        for batch in batches:
            played._results += batch
            bar.update(len(batch))
    return played
