"""What simulated games add up to, and how two sets of them differ."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, hypot
from typing import TYPE_CHECKING, NamedTuple

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.common.display import data_frame
from dogfight_nb.drawing.charts import Bar, bar_chart, estimate_words, side_by_side
from dogfight_nb.drawing.displays import Chart, table
from dogfight_nb.drawing.markup import el, join
from dogfight_nb.probability.estimates import Estimate

from .series import GameSeries, unpack

if TYPE_CHECKING:
    from pandas import DataFrame

_LENGTH_BARS = 8


class Tally:
    """The results of some games. Each game takes four bytes, and nothing else is kept of it."""

    def __init__(self, series: GameSeries, results: Iterable[int] = ()) -> None:
        self._series = series
        self._results = array("I", results)

    @property
    def games(self) -> int:
        """How many games have been played."""
        return len(self._results)

    @property
    def seed(self) -> int:
        """The seed from which every game follows."""
        return self._series.seed

    @property
    def options(self) -> dict[str, OptionValue]:
        """The game's options."""
        return self._series.options.as_dict()

    def _endings(self) -> Counter[tuple[int, int | None]]:
        """Count the games by the first bot's seat and by the winner."""
        endings: Counter[tuple[int, int | None]] = Counter()
        for result, count in Counter(self._results).items():
            endings[unpack(result)[1:]] += count
        return endings

    @property
    def wins(self) -> tuple[int, int]:
        """How many games each seat won."""
        endings = self._endings()
        return endings[0, 0] + endings[1, 0], endings[0, 1] + endings[1, 1]

    @property
    def bot_wins(self) -> tuple[int, int]:
        """How many games each bot won, whichever seat it was in."""
        endings = self._endings()
        return endings[0, 0] + endings[1, 1], endings[0, 1] + endings[1, 0]

    @property
    def draws(self) -> int:
        """How many games were drawn."""
        return self.games - sum(self.wins)

    @property
    def win_rates(self) -> tuple[Estimate, Estimate]:
        """Each seat's share of the wins, with its `value` and its 95% `interval`."""
        first, second = self.wins
        return Estimate(first, self.games), Estimate(second, self.games)

    @property
    def score(self) -> Estimate:
        """The first bot's share of the games, with a draw counting half."""
        return Estimate(self.bot_wins[0] + self.draws / 2, self.games)  # type: ignore[arg-type]

    @property
    def lengths(self) -> Sequence[int]:
        """The number of decisions in each game."""
        return array("I", (unpack(result)[0] for result in self._results))

    @property
    def mean_length(self) -> float:
        """The mean number of decisions in a game, counting both seats."""
        return sum(self.lengths) / max(1, self.games)

    def _names(self) -> list[str]:
        series = self._series
        names = series.names()
        sides = series.spec.rules.sides
        if not series.swap_seats:
            return [f"{side} ({name})" for side, name in zip(sides, names, strict=True)]
        return names if names[0] != names[1] else [f"first {names[0]}", f"second {names[1]}"]

    def _headline(self) -> str:
        swapped = ", seats swapped each time" if self._series.swap_seats else ""
        return f"{self._series.spec.rules.title}, {self.games:,} games{swapped}"

    def _outcomes(self) -> list[tuple[str, Estimate]]:
        counts = zip([*self._names(), "Draws"], [*self.bot_wins, self.draws], strict=True)
        outcomes = [(name, Estimate(count, self.games)) for name, count in counts]
        return outcomes if self.draws else outcomes[:2]

    def _length_bars(self) -> list[Bar]:
        """Make equal bars for all but the longest 2% of the games, and one more for those."""
        counts = Counter(self.lengths)
        covered = top = 0
        for top in sorted(counts):
            covered += counts[top]
            if covered >= 0.98 * self.games:
                break
        low = min(counts, default=0)
        width = ceil((top + 1 - low) / _LENGTH_BARS)
        starts = range(low, top + 1, width)
        binned = [0] * (len(starts) + 1)
        for length, count in counts.items():
            binned[min(len(starts), (length - low) // width)] += count
        names = [f"{n} to {n + width - 1}" if width > 1 else str(n) for n in starts]
        if binned[-1]:
            names.append(f"{starts[-1] + width} or more")
        bars = zip(names, binned, strict=False)
        return [Bar(name, None, Estimate(count, self.games)) for name, count in bars]

    def chart(self) -> Chart:
        """Draw who won, and how long the games were. Display the chart, or `save` it."""
        wins = [Bar(name, None, rate) for name, rate in self._outcomes()]
        charts = {
            "Wins": bar_chart(wins, top=1),
            "Decisions in a game": bar_chart(self._length_bars()),
        }
        return Chart(self._headline(), side_by_side(charts))

    def __repr__(self) -> str:
        lines = [f"{name}: {rate.hits:,}, {rate!r}" for name, rate in self._outcomes()]
        return "\n".join([self._headline(), *lines, self._about_length()])

    def _about_length(self) -> str:
        return f"Mean length: {self.mean_length:.1f} decisions"

    def _repr_html_(self) -> str:
        rows = [(name, f"{rate.hits:,}", estimate_words(rate)) for name, rate in self._outcomes()]
        summary = join(
            el("p", el("b", self._headline()), ". ", self._about_length(), "."),
            table(("Winner", "Games", "Estimated (95% interval)"), rows),
        )
        return summary + self.chart()._repr_html_()


class Difference(NamedTuple):
    """An estimated difference between two scores: its `value`, and its 95% `interval`."""

    value: float
    interval: tuple[float, float]

    def __repr__(self) -> str:
        low, high = (f"{100 * end:+.1f}" for end in self.interval)
        return f"estimated {100 * self.value:+.1f} points (95% interval {low} to {high})"


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two independent sets of games, and whether the first bot's score differs between them.

    Attributes:
        first: The results of one set.
        second: The results of the other.
        labels: What sets each apart.
    """

    first: Tally
    second: Tally
    labels: tuple[str, str]

    @property
    def difference(self) -> Difference:
        """The second score less the first, with Newcombe's interval."""
        before = self.first.score
        after = self.second.score
        low, high = before.interval
        new_low, new_high = after.interval
        gap = after.value - before.value
        down = hypot(after.value - new_low, high - before.value)
        up = hypot(new_high - after.value, before.value - low)
        return Difference(gap, (gap - down, gap + up))

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        low, high = self.difference.interval
        return low > 0 or high < 0

    def _sides(self) -> list[tuple[str, Tally]]:
        return list(zip(self.labels, (self.first, self.second), strict=True))

    def _title(self) -> str:
        names = {tally._names()[0] for _, tally in self._sides()}
        return (
            f"Score of {names.pop() if len(names) == 1 else 'the first bot'}, a draw counting half"
        )

    def _verdict(self) -> str:
        if self.clear:
            return f"Difference: {self.difference!r}. Luck alone is unlikely to explain it."
        return f"Difference: {self.difference!r}. That could be luck: more games would narrow it."

    def to_frame(self) -> "DataFrame":
        """Give a pandas table with a row for each set of games."""
        tallies = self.first, self.second
        return data_frame(
            {
                "label": self.labels,
                "games": [tally.games for tally in tallies],
                "score": [tally.score.value for tally in tallies],
                "low": [tally.score.interval[0] for tally in tallies],
                "high": [tally.score.interval[1] for tally in tallies],
                "mean_length": [tally.mean_length for tally in tallies],
            }
        )

    def chart(self) -> Chart:
        """Draw the two scores, with their intervals."""
        bars = [Bar(label, None, tally.score) for label, tally in self._sides()]
        return Chart(self._title(), side_by_side({self._title(): bar_chart(bars, top=1)}))

    def __repr__(self) -> str:
        lines = [
            f"{label}: {tally.score!r} in {tally.games:,} games" for label, tally in self._sides()
        ]
        return "\n".join([self._title(), *lines, self._verdict()])

    def _repr_html_(self) -> str:
        rows = [
            (label, f"{tally.games:,}", estimate_words(tally.score), f"{tally.mean_length:.1f}")
            for label, tally in self._sides()
        ]
        headings = "Games", "Number", "Estimated score (95% interval)", "Mean length"
        return self.chart()._repr_html_() + join(table(headings, rows), el("p", self._verdict()))
