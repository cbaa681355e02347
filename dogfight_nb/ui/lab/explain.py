"""The working: a formula, the tree, the grid, pictures of two events, a table and the counts."""

import re
from fractions import Fraction
from functools import cached_property
from math import lcm

from dogfight_nb.classroom.event_menu import event_menu
from dogfight_nb.classroom.formulas import Formula, formula_for
from dogfight_nb.classroom.paper import diagram_paper
from dogfight_nb.classroom.paths import paths_of
from dogfight_nb.common.display import label
from dogfight_nb.common.errors import TooLarge
from dogfight_nb.drawing import sample_space
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.drawing.charts import exact_words, tail_note
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.displays import table, ways_table
from dogfight_nb.drawing.distribution_chart import distribution_chart
from dogfight_nb.drawing.grid_picture import Shading, grid_picture
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.numbers import exact_number_words
from dogfight_nb.drawing.trees import is_in_event, tree_picture
from dogfight_nb.drawing.two_events import DIAGRAMS
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.naming import share_words
from dogfight_nb.probability.solving import NoOutcome
from dogfight_nb.probability.tree import FIRST_STEPS, ShownNode, Split, Tree

from ..screen import Click
from .step import LabStep, mark, number_in, panel, scrolling, tabs
from .two_events_panel import TwoEventsPanel

_VIEWS = {
    "words": "Why",
    "working": "Working",
    "tree": "Tree",
    "grid": "Grid",
    "venn": "Venn",
    "frequency_tree": "Frequency tree",
    "unit_square": "Unit square",
    "table": "Table",
    "counts": "Counts",
}
_MOST_PATHS, _MOST_LEGS = 12, 4  # in a tree that is a better working than a formula or a grid
_MOST_TERMS = 7
_LONGEST_TERM = 10**5  # as a denominator
_LONGEST_COUNT = 10**12


def _nothing(words: str) -> Markup:
    return el("p.dfl-lead", words)


def _bare(chance: Fraction) -> str:
    """Write a chance without its tail, which the headline states."""
    return exact_words(Fraction(chance))


def _share(chance: Fraction) -> str:
    return _bare(chance).rpartition(" ")[2]


def _typeset(working: str) -> Markup:
    """Set the 3 of "x^3" as a superscript."""
    parts = re.split(r"\^(\d+)", working)
    return join(el("sup", part) if place % 2 else part for place, part in enumerate(parts))


class ExplainStep(LabStep):
    """Shows the exact answer, and several ways of seeing why it is right."""

    title = "Explain"
    picture = "tree"
    _is_blank = False  # for a class to fill in together
    _chosen = ""
    _column: int | None = None
    _toggled: frozenset[str] = frozenset()

    @cached_property
    def _formula(self) -> Formula | None:
        return formula_for(self.analysis.exact, self.analysis.tree) if self.analysis.exact else None

    @property
    def _views(self) -> dict[str, str]:
        """The views that have something to show for this experiment."""
        useful = {
            # A game's explanation is advice to its teacher, and is printed in the plan.
            "words": self.analysis.model and self.lesson.explanation,
            "working": self._formula,
            "grid": self._grid,
            "table": self._two_way,
        }
        return {name: words for name, words in _VIEWS.items() if useful.get(name, True)}

    @property
    def _view(self) -> str:
        if self._chosen in self._views:
            return self._chosen
        if paths_of(self.analysis.tree, _MOST_PATHS, _MOST_LEGS) and not self._is_a_hand:
            return "tree"
        if self._formula:
            return "working"
        if self._lap:
            return "tree"
        for view in ("grid", "words"):
            if view in self._views:
                return view
        return "counts" if are_numbers(self.analysis.outcomes) else "tree"

    @property
    def _is_a_hand(self) -> bool:
        first = self.analysis.tree and self.analysis.tree.first[0]
        return isinstance(first, Split) and first.node.kind == "hand"

    def draw(self) -> Markup:
        exact = self.analysis.exact
        if not exact:
            return self.too_large("an exact answer")
        answer = self._answer(exact)
        is_hidden = self._is_blank and (self._view in DIAGRAMS or self._view in ("grid", "tree"))
        return panel(
            not is_hidden and el("p.dfl-answer", mark(exact=True), answer),
            is_hidden and el("p.dfl-answer", "Fill it in together. Then press Blank again."),
            tabs(self.on_view, self._views, self._view, focus=True),
            self._working(exact, self.analysis.tree),
            class_="dfl-explain",
        )

    def _answer(self, exact: Distribution) -> Markup:
        """State the true value of what was predicted, beside the prediction."""
        work, statistic = self.work, self.work.statistic
        assert work.exact_answer is not None
        value = statistic.exact_words(work.exact_answer)
        self.said = f"The exact answer for {work.to_predict}: {value}."
        name = f"“{work.event.name}”"
        extra = ""
        if statistic.is_of_numbers:
            name = f"The {statistic}"
        elif are_numbers(exact) and not exact.tail:
            extra = f" · mean {exact_number_words(exact.mean())}"
        if work.prediction is not None:
            extra += f" · you said {statistic.words(work.prediction)}"
        return join(f"{name}: ", el("b", value), extra, " ", el("small", tail_note(exact.tail)))

    def _working(self, exact: Distribution, tree: Tree | None) -> Markup:
        if self._view == "words":
            return scrolling("Why", self._in_words(), class_="dfl-why")
        if self._view == "working" and self._formula:
            return scrolling("Working", self._terms(exact, self._formula), class_="dfl-working")
        if self._view == "table" and self._two_way:
            return scrolling("Two-way table", self._table(self._two_way))
        if self._view == "counts":
            return self._counts(exact)
        if self._view in DIAGRAMS:
            return self._two_events()
        if self._view == "grid" and self._grid:
            counted = {label(outcome) for outcome in exact if outcome in self.work.event}
            grid = grid_picture(self._grid, Shading(counted, blank=self._is_blank))
            return el("div.dfl-fitted", grid, el("div", self._tools(grid, "sample-space")))
        if not tree:
            return _nothing("The tree is too large to draw. The exact answer is under Counts.")
        root, blank = tree.unfolded(self._toggled), self._is_blank
        event = () if self.work.statistic.is_of_numbers else self.work.event
        picture = tree_picture(root, str(self.on_fold), blank, event)
        tools = self._tools(tree_picture(root, blank=blank, event=event), "tree")
        is_folded = any(isinstance(at.node, Split) and not at.children for at in root.walk())
        hint = "Multiply along each path. Add paths with the same outcome."
        hint += " Press + to open a step." if is_folded else ""
        idle = bool(tree.idle) and " Rolls that change nothing are left out."
        added = not blank and self._sum_of_paths(root)
        return join(
            scrolling("Tree", picture, class_="dfl-forest"),
            el("small.dfl-cramped", "Slide the tree sideways to see it all."),
            not blank and (self._lap or self._condition(tree, root)),
            el(
                "div.dfl-figure.dfl-apart",
                added or el("small", not tree.is_whole and f"{FIRST_STEPS}. ", hint, idle),
                el("div.dfl-tool-row", tools),
            ),
        )

    def _in_words(self) -> Markup:
        belief = self.lesson.misconception
        return join(
            belief and el("div.dfl-finding", el("h3", "A common mistake"), el("p", f"“{belief}”")),
            el("div.dfl-finding", el("h3", "What is true"), el("p", self.lesson.explanation)),
        )

    def _terms(self, exact: Distribution, formula: Formula) -> Markup:
        """Show the formula's terms for the counted outcomes, and their neighbours if they fit."""
        outcomes, event = list(formula.terms), self.work.event
        counted = [outcome for outcome in outcomes if outcome in event]
        middle = outcomes.index(counted[min(len(counted), _MOST_TERMS) // 2]) if counted else 0
        first = max(0, min(middle - _MOST_TERMS // 2, len(outcomes) - _MOST_TERMS))
        rows = [
            [
                el("b" if outcome in event else "span", words)
                for words in (
                    label(outcome),
                    _typeset(formula.terms[outcome]),
                    _share(exact[outcome]),
                )
            ]
            for outcome in outcomes[first : first + _MOST_TERMS]
        ]
        is_endless = exact.tail and len(self.analysis.outcomes) - 1 in event.places
        how_many = "endlessly many" if is_endless else f"{len(event.places):,}"
        several = len(event.places) > 1 and el(
            "p.dfl-finding",
            f"“{event.name}” has {how_many} outcomes. Add their chances: ",
            el("b", _bare(event.chance(exact)), "."),
        )
        begun = formula.start and table(formula.start[0], formula.start[1:], class_="dfl-figures")
        return join(
            el("p", el("b", formula.name, " "), _typeset(formula.idea)),
            begun or None,
            table(("Outcome", "Working", "About"), rows, class_="dfl-figures"),
            several,
        )

    def _sum_of_paths(self, root: ShownNode) -> Markup | None:
        """Add up the event's paths, if there are a few and all of them are on show."""
        paths = [at.counts for at in root.walk() if is_in_event(at, self.work.event)]
        total = sum((Fraction(*counts) for counts in paths), Fraction(0))
        if self.work.statistic.is_of_numbers or total != self.work.chance:
            return None
        if not 1 < len(paths) <= _MOST_TERMS or any(whole > _LONGEST_TERM for _, whole in paths):
            return None
        terms = " + ".join(f"{ways}/{whole}" for ways, whole in paths)
        return el("p.dfl-finding", f"Add the shaded paths: {terms} = ", el("b", total, "."))

    def _condition(self, tree: Tree, root: ShownNode) -> Markup | None:
        """Explain how a condition turns the paths' chances into the answer."""
        if not tree.rules_out:
            return None
        paths = tree.chances(tree.first[0], Budget())
        kept = {end: ways for end, ways in paths.ways.items() if end is not NoOutcome.RULED_OUT}
        hits, left = self.work.event.hits(kept), sum(kept.values())
        # The fractions are put over the denominator that the tree shows.
        total = lcm(paths.total, *(at.counts[1] for at in root.walk()))
        hits, left = hits * total // paths.total, left * total // paths.total
        return el(
            "p.dfl-finding",
            f"Paths that are ruled out do not count. The rest add up to "
            f"{share_words(left, total)}, and “{self.work.event.name}” has "
            f"{share_words(hits, total)} of that. Divide: ",
            el("b", exact_words(Fraction(hits, left)), "."),
        )

    @cached_property
    def _lap(self) -> Markup | None:
        """The working for an experiment that can come back to its start."""
        try:
            once = self.analysis.tree and self.analysis.tree.lap()
        except TooLarge:
            return None
        if not once or once.total > _LONGEST_COUNT or len(once) > 6:
            return None
        ways = ", ".join(
            f"{label(outcome)} {count}/{once.total}" for outcome, count in once.ways.items()
        )
        ending = {
            outcome: ways for outcome, ways in once.ways.items() if type(outcome) is not NoOutcome
        }
        wins, ends = self.work.event.hits(ending), sum(ending.values())
        return el(
            "p.dfl-finding",
            f"One time round: {ways}. Going again changes nothing, so count only the {ends} ways "
            f"that end it: ",
            el("b", f"{wins}/{ends} = {Fraction(wins, ends)}."),
        )

    def _counts(self, exact: Distribution) -> Markup:
        figures = None
        if are_numbers(exact) and not exact.tail:
            mean, variance = exact.mean(), exact.variance()
            figures = el(
                "p.dfl-finding",
                mark(exact=True),
                f"Mean {exact_number_words(mean)}. Variance {exact_number_words(variance)}. ",
                f"Standard deviation {exact.sd():.3g}.",
            )
        chart = el("div.dfl-lane", self.figure(distribution_chart(exact), "chances"))
        return el(
            "div.dfl-two.dfl-ways-table",
            el("div.dfl-stack", chart, figures),
            scrolling("Counts", ways_table(exact, class_="dfl-figures")),
        )

    @cached_property
    def _grid(self) -> sample_space.Grid | None:
        tree = self.analysis.tree
        return sample_space.equally_likely_grid(tree) if tree else None

    @cached_property
    def _events(self) -> TwoEventsPanel:
        return TwoEventsPanel(event_menu(self.analysis, self.work.event))

    def _two_events(self) -> Markup:
        two, query = self._events.two_events, self._events.query._replace(blank=self._is_blank)
        picture = DIAGRAMS[self._view].draw(two, query)
        if not self._is_blank:
            self.said = f"{two.working(query)}. {two.relation()}"
        controls = self._events.draw(self.on_events, self.on_given, self._is_blank)
        tools = el("div.df-row.dfl-middle", self._tools(picture, self._view.replace("_", "-")))
        beside = el("div.dfl-asks", controls, tools, data_form=True)
        return el("div.dfl-two.dfl-two-events", el("div.dfl-fitted", picture), beside)

    def _tools(self, picture: Markup, name: str) -> Markup:
        return join(
            self.save_button(picture, name),
            tool("unticked", "Blank", self.on_blank, aria_pressed=str(self._is_blank).lower()),
            tool("print", "Print", self.on_print),
        )

    @cached_property
    def _two_way(self) -> sample_space.TwoWay | None:
        exact = self.analysis.exact
        try:
            made = sample_space.two_way(exact, self.analysis.tree) if exact else None
        except TooLarge:
            return None
        is_of_hands = made and made.row_title and self._is_a_hand
        return made if made and made.total <= _LONGEST_COUNT and not is_of_hands else None

    def _table(self, made: sample_space.TwoWay) -> Markup:
        first = self.analysis.outcomes[min(self.work.event.places, default=0)]
        wanted = first if made.row_title else first[1]
        if self._column is not None:
            wanted = made.columns[self._column]
        name = f"“{label(wanted)}”" if made.row_title else f"“{label(wanted)}” second"
        across = "outcome" if made.row_title else "second result"
        in_all = made.in_column(wanted)
        rows: list[list[object]] = [
            [
                row,
                *(counts.get(column, 0) for column in made.columns),
                el("b", sum(counts.values())),
                f"{counts.get(wanted, 0)}/{sum(counts.values())}",
                f"{counts.get(wanted, 0)}/{in_all}",
            ]
            for row, counts in made.counts.items()
        ]
        totals = (el("b", made.in_column(column)) for column in made.columns)
        rows.append(["Total", *totals, el("b", made.total), "", ""])
        headings = (
            made.row_title or "First result",
            *(
                button(
                    label(outcome),
                    data_ui=f"column:{n}",
                    aria_pressed=str(outcome == wanted).lower(),
                )
                for n, outcome in enumerate(made.columns)
            ),
            "Total",
            f"Chance of {name}, given this row",
            f"Chance of this row, given {name}",
        )
        return join(
            el(
                "p.dfl-lead",
                f"Imagine {made.total:,} {self.lesson.noun}s that go exactly as expected.",
            ),
            table(headings, rows, class_="dfl-figures dfl-two-way"),
            el("small", f"There is a column for each {across}. Choose one to see its chances."),
        )

    @command
    def on_view(self, click: Click) -> None:
        self._chosen = click.value

    @command
    def on_column(self, click: Click) -> None:
        self._column = number_in(click.value, len(self._two_way.columns) if self._two_way else 0)

    @command
    def on_fold(self, click: Click) -> None:
        self._toggled ^= {click.value}

    @command
    def on_events(self, click: Click) -> None:
        self._events.choose(click.fields)

    @command
    def on_given(self, click: Click) -> None:
        self._events.give(click.value)

    @command
    def on_blank(self, click: Click) -> None:
        self._is_blank = not self._is_blank

    @command
    def on_print(self, click: Click) -> None:
        page = diagram_paper(self.work, self._events.two_events, self._is_blank)
        self.lab.session.print_page(page)
