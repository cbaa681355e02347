"""What a notebook shows for a distribution, a sample or a tree. All survive an untrusted page."""

from collections.abc import Iterable, Sequence
from typing import Any

from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.sample import Sample
from dogfight_nb.probability.tails import tail_words
from dogfight_nb.probability.tree import Tree

from .charts import bar_chart, bars_of, estimate_words, exact_words, on_paper
from .markup import Markup, el, join
from .trees import tree_picture

_LONGEST_COUNT = 10**9


def table(headings: Sequence[Any], rows: Iterable[Sequence[Any]], **attributes: Any) -> Markup:
    """The first cell of each row is its heading."""
    return el(
        "table",
        el("thead", el("tr", (el("th", each, scope="col") for each in headings))),
        el(
            "tbody",
            (
                el("tr", el("th", first, scope="row"), (el("td", cell) for cell in cells))
                for first, *cells in rows
            ),
        ),
        **attributes,
    )


def ways_table(odds: Distribution, **attributes: Any) -> Markup:
    """Each outcome's count before it is reduced, and its exact chance."""
    chances = [(bar.name, bar.exact) for bar in bars_of(odds) if bar.exact is not None]
    if odds.total > _LONGEST_COUNT:
        rows = [(name, exact_words(chance)) for name, chance in chances]
        return table(("Outcome", "Exact chance"), rows, **attributes)
    counted = [
        (name, f"{chance * odds.total}/{odds.total}", exact_words(chance))
        for name, chance in chances
    ]
    return table(("Outcome", "Ways", "Exact chance"), counted, **attributes)


def distribution(odds: Distribution) -> Markup:
    return join(
        on_paper(bar_chart(bars_of(odds)), "Bar chart of the exact chances"),
        ways_table(odds),
        bool(odds.tail) and el("p", el("i", f"This {tail_words(odds.tail)}.")),
        odds.assumption and el("p", el("i", odds.assumption)),
    )


def sample(counts: Sample) -> Markup:
    bars = bars_of(None, counts)
    rows = [
        (bar.name, f"{bar.estimate.hits:,}", estimate_words(bar.estimate))
        for bar in bars
        if bar.estimate
    ]
    return join(
        bool(rows) and on_paper(bar_chart(bars), "Bar chart of the estimated chances"),
        table(("Outcome", f"Count of {counts.trials:,}", "Estimated (95% interval)"), rows),
    )


def tree(grown: Tree) -> Markup:
    return on_paper(tree_picture(grown.unfolded()), "Probability tree, exact")
