"""What a notebook shows for the values of `probability`. All of it works without scripts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import BadFile, BadOption, counted, quoted
from dogfight_nb.common.files import write_whole
from dogfight_nb.probability.chain import Chain
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.events import Event, matching
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.sample import Sample
from dogfight_nb.probability.tails import written
from dogfight_nb.probability.tree import FIRST_STEPS, Tree
from dogfight_nb.probability.trial_table import Trials

from .chains import chain_picture, fits_a_diagram
from .charts import bars_of, estimate_words, exact_words, on_paper, svg_file, tail_note
from .distribution_chart import distribution_chart, is_histogram
from .grid_picture import Shading, grid_picture
from .markup import Attribute, Markup, el, join
from .sample_space import MOST_LINES, equally_likely_grid
from .trees import tree_picture
from .two_events import DIAGRAMS
from .two_events.regions import read_events, read_query

_LONGEST_COUNT = 10**9
_FIRST_ROWS = 10
_FIRST_COLUMNS = 12


@dataclass(frozen=True)
class Chart:
    """A picture to display or save."""

    title: str
    picture: Markup

    def __repr__(self) -> str:
        return f"<Chart: {self.title}>"

    def _repr_html_(self) -> str:
        return str(on_paper(self.picture, self.title))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to `path`, which ends in .svg."""
        save_picture(self, path)


def table(
    headings: Sequence[object],
    rows: Iterable[Sequence[object]],
    note: str = "",
    **attributes: Attribute,
) -> Markup:
    """Make a table in which the first cell of each row is that row's heading."""
    return el(
        "table",
        note and el("caption", note, style="caption-side:bottom"),
        el("thead", el("tr", (el("th", heading, scope="col") for heading in headings))),
        el(
            "tbody",
            (
                el("tr", el("th", first, scope="row"), (el("td", cell) for cell in cells))
                for first, *cells in rows
            ),
        ),
        **attributes,
    )


def ways_table(odds: Distribution, **attributes: Attribute) -> Markup:
    """List each outcome's count before it is reduced, and its exact chance."""
    chances = [(bar.name, bar.exact) for bar in bars_of(odds) if bar.exact is not None]
    if odds.total > _LONGEST_COUNT:
        rows = [(name, exact_words(chance)) for name, chance in chances]
        return table(("Outcome", "Exact chance"), rows, tail_note(odds.tail), **attributes)
    ways = [
        (name, f"{chance * odds.total}/{odds.total}", exact_words(chance))
        for name, chance in chances
    ]
    return table(("Outcome", "Ways", "Exact chance"), ways, tail_note(odds.tail), **attributes)


def _beside(picture: Markup, figures: Markup, folded: bool = False) -> Markup:
    """Put a picture beside its table, or fold a long table away under it."""
    if folded:
        return join(picture, el("details", el("summary", "The figures"), figures))
    place = "display:inline-block;vertical-align:top;margin-right:16px"
    return join(el("div", part, style=place) for part in (picture, figures))


def distribution(odds: Distribution) -> Markup:
    """Show a chart of the exact chances, with their table."""
    picture = on_paper(distribution_chart(odds), "Bar chart of the exact chances")
    return join(
        _beside(picture, ways_table(odds), is_histogram(odds)),
        odds.assumption and el("p", el("i", odds.assumption)),
    )


def sample(counts: Sample) -> Markup:
    """Show a chart of the relative frequencies, with their table."""
    rows = [
        (bar.name, f"{bar.estimate.hits:,}", estimate_words(bar.estimate))
        for bar in bars_of(None, counts)
        if bar.estimate
    ]
    figures = table(("Outcome", f"Count of {counts.trials:,}", "Estimated (95% interval)"), rows)
    if not rows:
        return figures
    picture = on_paper(distribution_chart(None, counts), "Bar chart of the estimated chances")
    return _beside(picture, figures, is_histogram(None, counts))


def chart(odds: Distribution, counts: Mapping[Outcome, int] | None, normal: bool) -> Chart:
    """Draw the exact chances, perhaps against a sample or the normal curve."""
    title = "the exact chances"
    if counts:
        title += f" against {counted(sum(counts.values()), 'trial')}"
    if normal:
        title += " against the normal curve"
    return Chart(title, distribution_chart(odds, counts, normal=normal))


def two_events(
    kind: str,
    odds: Distribution,
    events: object,
    find: str | None,
    given: str | None,
    out_of: int | None,
    blank: bool,
) -> Chart:
    """Draw one of the pictures of two events, from a user's arguments."""
    two = read_events(odds, events, out_of)
    title, draw = DIAGRAMS[kind]
    return Chart(title, draw(two, read_query(two, find, given, blank)))


def grid(odds: Distribution, grown: Tree, event: Event, given: Event, blank: bool) -> Chart:
    """Draw the sample-space grid, from a user's arguments."""
    squares = equally_likely_grid(grown)
    if not squares:
        raise BadOption(
            f"This does not fit a grid, which shows two steps of up to {MOST_LINES} results each. "
            "Try .tree(), or .exact().venn()."
        )
    counted = None if event is None else set(map(label, matching(event, odds.ways)))
    kept = odds if given is None else odds.given(given)
    dropped = {label(outcome) for outcome in odds if outcome not in kept.ways}
    return Chart("Sample space", grid_picture(squares, Shading(counted, dropped, blank)))


def tree(grown: Tree) -> Markup:
    """Show as much of a tree as fits a screen."""
    picture = on_paper(tree_picture(grown.unfolded()), "Probability tree, exact")
    return join(picture, not grown.is_whole and el("p", el("i", f"{FIRST_STEPS}.")))


def trials(kept: Trials) -> Markup:
    """Show the first few trials as a table."""
    columns = kept.columns(_FIRST_ROWS)
    used = {name: cells for name, cells in columns.items() if any(c is not None for c in cells)}
    shown = dict(islice(used.items(), _FIRST_COLUMNS))
    rows = [
        (number, *("" if cell is None else label(cell) for cell in cells))
        for number, cells in enumerate(zip(*shown.values(), strict=True), 1)
    ]
    is_cut = len(kept) > len(rows) or len(used) > len(shown)
    note = f"The start of {counted(len(kept), 'trial')}. to_frame() has it all." if is_cut else ""
    return table(("Trial", *shown), rows, note)


def chain(loop: Chain) -> Markup:
    """Show a chain's diagram and matrix, or for a large one, where its first states lead."""
    if fits_a_diagram(loop):
        matrix = [
            (label(state), *(written(onward[to], 20) if to in onward else 0 for to in loop.places))
            for state, onward in loop.items()
        ]
        picture = on_paper(chain_picture(loop), "Diagram of the states and their exact chances")
        return _beside(picture, table(("From ↓ to →", *map(label, loop.places)), matrix))
    rows = [
        (label(state), " · ".join(f"{label(to)} ({written(p, 20)})" for to, p in onward.items()))
        for state, onward in islice(loop.items(), 2 * _FIRST_ROWS)
    ]
    is_cut = len(loop) > len(rows)
    note = f"The first of {len(loop):,} states. to_frame() has them all." if is_cut else ""
    return table(("From", "To (exact chance)"), rows, note)


def save_picture(
    value: Distribution | Sample | Tree | Chain | Chart, path: str | PathLike[str]
) -> None:
    """Write a value's picture as an SVG file."""
    if not str(path).lower().endswith(".svg"):
        raise BadFile(
            f"{quoted(str(path))} does not end in .svg. Give a name that does. "
            "For a chart in another format, use plot().figure.savefig(name)."
        )
    write_whole(path, picture_file(value))


def picture_file(value: Distribution | Sample | Tree | Chain | Chart) -> bytes:
    """Return the contents of a value's SVG file."""
    match value:
        case Distribution():
            return svg_file(distribution_chart(value))
        case Sample():
            return svg_file(distribution_chart(None, value))
        case Tree():
            return svg_file(tree_picture(value.unfolded()))
        case Chain():
            return svg_file(chain_picture(value))
    return svg_file(value.picture)
