"""A distribution or a sample on matplotlib's axes."""

from typing import TYPE_CHECKING

from dogfight_nb.common.display import extra
from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.sample import Sample
from dogfight_nb.probability.tails import tail_words

from .bins import are_numbers
from .charts import bars_of
from .distribution_chart import columns_for, is_histogram

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot(shown: Distribution | Sample, ax: "Axes | None") -> "Axes":
    """Draw a bar chart. Numbers keep their places on the axis, so that charts can be overlaid."""
    ticker = extra("matplotlib.ticker", "plot()")
    if ax is not None and not hasattr(ax, "bar"):
        raise BadOption(f"Cannot plot on {quoted(ax)}. Give one of matplotlib's Axes, or none.")
    ax = ax or extra("matplotlib.pyplot", "plot()").gca()
    exact, counts = (shown, Sample()) if isinstance(shown, Distribution) else (None, shown)
    weights, total = (exact.ways, exact.total) if exact else (counts, counts.trials)
    places: list[float] | list[str]
    if is_histogram(exact, counts):
        bins = columns_for(exact, counts)
        totals = bins.totals(weights)
        places = [float(bins.edge(at) + bins.width / 2) for at in range(bins.count)]
        ways = [totals[at] for at in range(bins.count)]
        width = float(bins.width)
    elif weights and are_numbers(weights):
        places = list(map(float, weights))
        ways = list(weights.values())
        width = min((abs(a - b) for a in places for b in places if a != b), default=1.0)
    else:
        bars = bars_of(exact, counts)
        width = 1.0
        # Between two dollar signs, matplotlib would read a formula.
        places = [bar.name.replace("$", r"\$") for bar in bars]
        ways = [
            bar.estimate.hits if bar.estimate else int((bar.exact or 0) * total) for bar in bars
        ]
    shares = [count / total for count in ways]
    if exact:
        name = f"exact, but {tail_words(exact.tail)}" if exact.tail else "exact"
        ax.bar(places, shares, 0.9 * width, label=name)
    else:
        ends = [Estimate(count, total).interval for count in ways]
        reach = [[abs(e[side] - s) for s, e in zip(shares, ends, strict=True)] for side in (0, 1)]
        name = f"estimated from {total:,} (95% intervals)"
        ax.bar(places, shares, 0.5 * width, yerr=reach, alpha=0.7, label=name)
    ax.set(xlabel="outcome", ylabel="probability")
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    if weights and all(type(outcome) is int for outcome in weights):
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    ax.margins(y=0.25)  # for the legend
    ax.legend(fontsize="small")
    return ax
