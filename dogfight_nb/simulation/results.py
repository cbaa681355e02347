"""What simulated games add up to, and how two sets of them differ."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, hypot
from typing import Any, NamedTuple

from dogfight_nb.common.display import data_frame
from dogfight_nb.drawing.charts import Bar, bar_chart, estimate_words, side_by_side
from dogfight_nb.drawing.displays import Chart, table
from dogfight_nb.drawing.markup import el, join
from dogfight_nb.probability.estimates import Estimate

from .series import Series, unpack

_LENGTH_BARS = 8


class Tally:
    """Some finished games. Each takes four bytes."""

    def __init__(self, series: Series, results: Iterable[int] = ()) -> None:
        self._series, self._results = series, array("I", results)

    @property
    def games(self) -> int:
        return len(self._results)

    @property
    def seed(self) -> int:
        return self._series.seed

    @property
    def options(self) -> dict[str, Any]:
        return self._series.options.as_dict()

    def _endings(self) -> Counter[tuple[int, int | None]]:
        """How many games there were with each seat for the first bot and each winner."""
        endings: Counter[tuple[int, int | None]] = Counter()
        for result, count in Counter(self._results).items():
            endings[unpack(result)[1:]] += count
        return endings

    @property
    def wins(self) -> tuple[int, int]:
        """By seat."""
        endings = self._endings()
        return endings[0, 0] + endings[1, 0], endings[0, 1] + endings[1, 1]

    @property
    def bot_wins(self) -> tuple[int, int]:
        """By bot, whichever seat it was in."""
        endings = self._endings()
        return endings[0, 0] + endings[1, 1], endings[0, 1] + endings[1, 0]

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    @property
    def win_rates(self) -> tuple[Estimate, Estimate]:
        """By seat."""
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
        return sum(self.lengths) / max(1, self.games)

    def _names(self) -> list[str]:
        series = self._series
        names, sides = series.names(), series.spec.rules.sides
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
        """Equal ranges over all but the longest fiftieth of the games, and a bar for the rest."""
        counts, covered, top = Counter(self.lengths), 0, 0
        for top in sorted(counts):
            if (covered := covered + counts[top]) >= 0.98 * self.games:
                break
        low = min(counts, default=0)
        width = ceil((top + 1 - low) / _LENGTH_BARS)
        starts = range(low, top + 1, width)
        binned = [0] * (len(starts) + 1)
        for length, count in counts.items():
            binned[min(len(starts), (length - low) // width)] += count
        names = [f"{n} to {n + width - 1}" if width > 1 else str(n) for n in starts]
        names += [f"{starts[-1] + width} or more"] * bool(binned[-1])
        return [Bar(a, None, Estimate(b, self.games)) for a, b in zip(names, binned, strict=False)]

    def chart(self) -> Chart:
        """Who won, and how long the games were."""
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
    value: float
    interval: tuple[float, float]

    def __repr__(self) -> str:
        low, high = (f"{100 * end:+.1f}" for end in self.interval)
        return f"estimated {100 * self.value:+.1f} points (95% interval {low} to {high})"


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two independent sets of games, and whether the first bot's score differs between them."""

    first: Tally
    second: Tally
    labels: tuple[str, str]

    @property
    def difference(self) -> Difference:
        """The second score less the first, with Newcombe's interval."""
        before, after = self.first.score, self.second.score
        (low, high), (new_low, new_high) = before.interval, after.interval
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

    def to_frame(self) -> Any:
        """A pandas table with a row for each set of games."""
        tallies = self.first, self.second
        return data_frame(
            {
                "label": self.labels,
                "games": [each.games for each in tallies],
                "score": [each.score.value for each in tallies],
                "low": [each.score.interval[0] for each in tallies],
                "high": [each.score.interval[1] for each in tallies],
                "mean_length": [each.mean_length for each in tallies],
            }
        )

    def chart(self) -> Chart:
        bars = [Bar(label, None, tally.score) for label, tally in self._sides()]
        return Chart(self._title(), side_by_side({self._title(): bar_chart(bars, top=1)}))

    def __repr__(self) -> str:
        lines = [
            f"{label}: {each.score!r} in {each.games:,} games" for label, each in self._sides()
        ]
        return "\n".join([self._title(), *lines, self._verdict()])

    def _repr_html_(self) -> str:
        rows = [
            (label, f"{each.games:,}", estimate_words(each.score), f"{each.mean_length:.1f}")
            for label, each in self._sides()
        ]
        headings = "Games", "Number", "Estimated score (95% interval)", "Mean length"
        return self.chart()._repr_html_() + join(table(headings, rows), el("p", self._verdict()))
