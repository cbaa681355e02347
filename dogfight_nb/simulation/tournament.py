"""All against all, for the bots that a class writes."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from dogfight_nb.common.display import data_frame
from dogfight_nb.common.errors import BadOption, counted, quoted
from dogfight_nb.common.options import Number, Setting, read_settings
from dogfight_nb.drawing.charts import Bar, bar_chart, estimate_words, on_paper
from dogfight_nb.drawing.displays import table
from dogfight_nb.drawing.markup import el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.probability.chance import read_seed
from dogfight_nb.probability.estimates import Estimate

from . import workers
from .arguments import SETTINGS, read_bot, read_options
from .progress import Progress
from .round_robin import Result, RoundRobin
from .series import Player

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_BOTS, MOST_GAMES = 64, 1_000_000


class Standing(NamedTuple):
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
    """A game that `bot` lost by raising an error or playing an illegal move."""

    bot: str
    opponent: str
    reason: str
    seat: int
    number: int
    _tournament: "Tournament" = field(repr=False, compare=False)

    def replay(self) -> Game:
        """The game as it stood when the bot went wrong."""
        return self._tournament.game(self.number)


class Tournament:
    """The results of `tournament`."""

    def __init__(self, schedule: RoundRobin, names: tuple[str, ...], planned: int) -> None:
        self._schedule, self._names, self.planned = schedule, names, planned
        self._results: list[Result] = []

    @property
    def seed(self) -> int:
        return self._schedule.seed

    @property
    def games(self) -> int:
        return len(self._results)

    def _seated(self, number: int) -> list[str]:
        return [self._names[each] for each in self._schedule.fixture(number)[0]]

    @property
    def forfeits(self) -> list[Forfeit]:
        lost = []
        for number, result in enumerate(self._results):
            if result.foul:
                names, seat = self._seated(number), 1 - (result.winner or 0)
                lost.append(Forfeit(names[seat], names[1 - seat], result.foul, seat, number, self))
        return lost

    def game(self, number: int) -> Game:
        """One of the games, played again: to its end, or to the moment of its forfeit."""
        allowed = {"number": Setting(Number("The game", 0, self.games - 1), 0)}
        number = read_settings(allowed, {"number": number})["number"]
        if (result := self._results[number]).foul:
            return self._schedule.before_foul(number, result)
        return self._schedule.result(number)[1]

    def _standings(self) -> list[Standing]:
        """Best first."""
        tally: Counter[tuple[str, str]] = Counter()
        for number, (winner, foul, _) in enumerate(self._results):
            for seat, name in enumerate(self._seated(number)):
                tally[name, {None: "draws", seat: "wins"}.get(winner, "losses")] += 1
                tally[name, "forfeits"] += bool(foul) and winner != seat
        rows = (
            Standing(name, *(tally[name, column] for column in Standing._fields[1:]))
            for name in self._names
        )
        return sorted(rows, key=lambda row: -row.score.value)

    def to_frame(self) -> Any:
        """A pandas table indexed by name, best first. A draw counts half in the score."""
        rows = self._standings()
        columns: dict[str, list[Any]] = {
            "name": [row.name for row in rows],
            "score": [row.score.value for row in rows],
            "low": [row.score.interval[0] for row in rows],
            "high": [row.score.interval[1] for row in rows],
        }
        for name in ("games", "wins", "draws", "losses", "forfeits"):
            columns[name] = [getattr(row, name) for row in rows]
        return data_frame(columns).set_index("name")

    def _headline(self) -> str:
        stopped = f" (stopped: {self.planned:,} planned)" * (self.games < self.planned)
        title = self._schedule.spec.rules.title
        return f"{title}: {len(self._names)} bots, {self.games:,} games{stopped}"

    def _first_forfeits(self) -> list[str]:
        forfeits = self.forfeits
        counts, first = Counter(each.bot for each in forfeits), {f.bot: f for f in forfeits[::-1]}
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
    **options: Any,
) -> Tournament:
    """Play `games` games between each pair of bots. Other keywords are the game's options.

    Each deal is played twice, with the seats swapped, so an odd number of games is rounded up.
    An interruption returns the games finished so far.
    """
    spec = spec_named(name)
    named = isinstance(bots, Mapping) and all(isinstance(each, str) for each in bots)
    if not (named and 2 <= len(bots) <= MOST_BOTS):
        raise BadOption(
            f"bots cannot be {quoted(bots)}. Give 2 to {MOST_BOTS} by name, "
            'as in {"mine": my_bot, "veteran": "veteran"}.'
        )
    games = read_settings(SETTINGS, {"games": games, "progress": progress})["games"]
    chosen = read_options(spec.rules.options, options, tournament)
    schedule = RoundRobin(spec, chosen, tuple(map(read_bot, bots.values())), read_seed(seed))
    if stand_in := "".join(schedule.series((0, 1)).stand_ins()):
        raise BadOption(f"Bots cannot meet here, because {stand_in} plays one side.")
    played = Tournament(schedule, tuple(bots), (games + games % 2) * len(schedule.pairs))
    if played.planned > MOST_GAMES:
        raise BadOption(f"That is {played.planned:,} games in all. Ask for {MOST_GAMES:,} at most.")
    batches = workers.play(schedule, range(played.planned), executor)
    with (
        suppress(KeyboardInterrupt),
        closing(batches),
        Progress(0, played.planned, progress) as bar,
    ):
        for batch in batches:
            played._results += batch
            bar.update(len(batch))
    return played
