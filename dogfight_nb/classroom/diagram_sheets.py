"""A worksheet of the pictures that the syllabus names, blank or filled in."""

from dogfight_nb.common.display import label
from dogfight_nb.drawing.grid_picture import Shading, grid_picture
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.drawing.sample_space import equally_likely_grid
from dogfight_nb.drawing.trees import tree_picture
from dogfight_nb.drawing.two_events import DIAGRAMS, Query, TwoEvents

from .paths import paths_of
from .work import Work

_MOST_PATHS, _MOST_LEGS = 12, 3  # of a tree that fits a page
_QUESTIONS = (Query("A"), Query("A and B"), Query("A or B"), Query("B", "A"), Query("A", "B"))


def diagram_sheet(work: Work, two: TwoEvents, blank: bool, *, line: Markup) -> Markup:
    """Lay out one page: the grid, the three pictures of two events, and questions on them.

    Args:
        work: The lesson.
        two: The events.
        blank: Whether a pupil is to fill it in. Otherwise it is the key, or a handout.
        line: A line to write an answer on.
    """
    analysis = work.analysis
    figures = [(title, draw(two, Query(blank=blank))) for title, draw in DIAGRAMS.values()]
    if grid := analysis.tree and equally_likely_grid(analysis.tree):
        counted = {label(outcome) for outcome in analysis.outcomes if outcome in work.event}
        title = "Sample space" if blank else f"Sample space, with “{work.event.name}” shaded"
        figures.insert(0, (title, grid_picture(grid, Shading(counted, blank=blank))))
    asked = [query for query in _QUESTIONS if two.chance(query) is not None]
    answers = [(f"{query.symbols} = ", line) if blank else two.working(query) for query in asked]
    if relation := two.relation():
        answers.append(("Are A and B independent? ", line) if blank else relation)
    return el(
        "section",
        el("h1", el("small", ("Seat ", line) if blank else "Filled in"), work.lesson.title),
        el("p", work.lesson.by_hand or analysis.rules, blank and " Fill in each diagram."),
        el("div.diagrams", (el("figure", el("h2", title), svg) for title, svg in figures)),
        el("ol.sums", (el("li", answer) for answer in answers)),
    )


def tree_sheet(work: Work, blank: bool) -> Markup | None:
    """Lay out the probability tree on a page of its own, if the whole of it fits."""
    tree = work.analysis.tree
    if not tree or not paths_of(tree, _MOST_PATHS, _MOST_LEGS):
        return None
    task = blank and el("p", "Write the probability of each branch, and then of each whole path.")
    picture = tree_picture(tree.unfolded(), blank=blank)
    return el("section.tree", el("h1", work.lesson.title), el("h2", "Tree diagram"), task, picture)
