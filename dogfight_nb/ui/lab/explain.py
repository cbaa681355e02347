"""The working: the tree, the sample-space grid, the two-way table and the counts."""

import re
from fractions import Fraction
from functools import cached_property
from typing import Any

from dogfight_nb.classroom import sample_space
from dogfight_nb.classroom.formulas import Formula, formula_for
from dogfight_nb.classroom.paths import paths_of
from dogfight_nb.common.display import label
from dogfight_nb.common.errors import TooLarge
from dogfight_nb.drawing.cards import card_chip
from dogfight_nb.drawing.charts import clipped, exact_words, tenths
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.displays import table, ways_table
from dogfight_nb.drawing.law_chart import law_chart
from dogfight_nb.drawing.markup import Markup, el, join, svg
from dogfight_nb.drawing.trees import tree_picture
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.cards import DECK
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.naming import share_words
from dogfight_nb.probability.outcomes import is_number
from dogfight_nb.probability.solving import NoOutcome
from dogfight_nb.probability.tree import FIRST_STEPS, Split, Tree

from ..screen import Click
from .step import LabStep, mark, number_in, panel, scrolling, tabs

_TABLE = join(el("span.dfl-roomy", "Two-way table"), el("span.dfl-cramped", "Table"))
_VIEWS = {"working": "Working", "tree": "Tree", "grid": "Grid", "table": _TABLE, "counts": "Counts"}
_CARDS = {card.symbol: card for card in DECK}
_SHADES = 6
_MOST_PATHS, _MOST_LEGS = 40, 4  # in a tree that is a better working than a formula
_MOST_TERMS = 7
_LONGEST_COUNT = 10**12


def _nothing(words: str) -> Markup:
    return el("p.dfl-lead", words)


def _bare(chance: Fraction) -> str:
    """Without its tail, which the headline states."""
    return exact_words(Fraction(chance))


def _share(chance: Fraction) -> str:
    return _bare(chance).rpartition(" ")[2]


def _typeset(working: str) -> Markup:
    """Raises the 3 of "x^3"."""
    parts = re.split(r"\^(\d+)", working)
    return join(el("sup", part) if place % 2 else part for place, part in enumerate(parts))


class ExplainStep(LabStep):
    title, picture = "Explain", "tree"
    _chosen = ""
    _column: int | None = None
    _toggled: frozenset[str] = frozenset()

    @cached_property
    def _formula(self) -> Formula | None:
        return formula_for(self.analysis.exact, self.analysis.tree) if self.analysis.exact else None

    @property
    def _views(self) -> dict[str, Any]:
        """Those that have something to show, where the tree is too large."""
        whole = bool(self.analysis.tree and self.analysis.tree.is_whole) and not self._is_a_hand
        pairs = self._two_way and not self._two_way.row_title
        useful = {"working": self._formula, "grid": whole, "table": whole or pairs}
        return {name: words for name, words in _VIEWS.items() if useful.get(name, True)}

    @property
    def _view(self) -> str:
        if self._chosen in self._views:
            return self._chosen
        small = paths_of(self.analysis.tree, _MOST_PATHS, _MOST_LEGS) and not self._is_a_hand
        return "working" if self._formula and not small else "tree"

    @property
    def _is_a_hand(self) -> bool:
        first = self.analysis.tree and self.analysis.tree.first[0]
        return isinstance(first, Split) and first.node.kind == "hand"

    def draw(self) -> Markup:
        exact, work = self.analysis.exact, self.work
        if not exact:
            return self.too_large("an exact answer")
        chance = exact_words(work.event.chance(exact))
        self.said = f"The exact chance that {self.lesson.event_words} is {chance}."
        guess = work.prediction is not None and f" · you said {tenths(work.prediction)}"
        numbers = all(is_number(each) and type(each) is not bool for each in exact)
        mean = numbers and f" · mean ≈ {float(exact.mean()):.4g}"
        return panel(
            el(
                "div.df-row.dfl-apart",
                tabs("view", self._views, self._view, focus=True),
                el("p", mark(exact=True), f"“{work.event.name}”: ", el("b", chance), mean, guess),
            ),
            self._working(exact, self.analysis.tree),
        )

    def _working(self, exact: Distribution, tree: Tree | None) -> Markup:
        if self._view == "working" and self._formula:
            return scrolling("Working", self._terms(exact, self._formula), class_="dfl-working")
        if self._view == "table":
            return scrolling("Two-way table", self._table())
        if self._view == "counts":
            return self._counts(exact)
        if not tree:
            return _nothing("The tree is too large to draw. The exact answer is under Counts.")
        if self._view == "grid":
            return self._grid
        picture = tree_picture(tree.unfolded(self._toggled), "fold")
        save = self.save_button(tree_picture(tree.unfolded(self._toggled)), "tree")
        hint = "Multiply along a path, and add the paths that end alike. Press a step to open it."
        idle = bool(tree.idle) and " Rolls that change nothing are left out."
        return join(
            scrolling("Tree", picture, class_="dfl-forest"),
            el("small.dfl-cramped", "Slide the tree sideways to see it all."),
            self._lap or self._condition(tree),
            el(
                "div.dfl-figure.dfl-apart",
                el("small", not tree.is_whole and f"{FIRST_STEPS}. ", hint, idle),
                save,
            ),
        )

    def _terms(self, exact: Distribution, formula: Formula) -> Markup:
        """The terms of the counted outcomes, with their neighbours where there is room."""
        outcomes, event = list(formula.terms), self.work.event
        counted = [each for each in outcomes if each in event]
        middle = outcomes.index(counted[min(len(counted), _MOST_TERMS) // 2]) if counted else 0
        first = max(0, min(middle - _MOST_TERMS // 2, len(outcomes) - _MOST_TERMS))
        rows = [
            [
                el("b" if each in event else "span", words)
                for words in (label(each), _typeset(formula.terms[each]), _share(exact[each]))
            ]
            for each in outcomes[first : first + _MOST_TERMS]
        ]
        several = len(event.places) > 1 and el(
            "p.dfl-finding",
            f"“{event.name}” takes in {len(event.places):,} outcomes. Add their chances: ",
            el("b", _bare(event.chance(exact)), "."),
        )
        begun = formula.start and table(formula.start[0], formula.start[1:], class_="dfl-figures")
        return join(
            el("p", el("b", formula.name, " "), _typeset(formula.idea)),
            begun or None,
            table(("Outcome", "Working", "About"), rows, class_="dfl-figures"),
            several,
        )

    def _condition(self, tree: Tree) -> Markup | None:
        """How `given` turns the paths' chances into the answer."""
        if not tree.rules_out:
            return None
        paths = tree.chances(tree.first[0], Budget())
        kept = {end: ways for end, ways in paths.ways.items() if end is not NoOutcome.RULED_OUT}
        hits, left = self.work.event.hits(kept), sum(kept.values())
        return el(
            "p.dfl-finding",
            f"Paths that are ruled out do not count. The rest add up to "
            f"{share_words(left, paths.total)}, and “{self.work.event.name}” has "
            f"{share_words(hits, paths.total)} of that. Divide: ",
            el("b", exact_words(Fraction(hits, left)), "."),
        )

    @cached_property
    def _lap(self) -> Markup | None:
        """How a rule that goes round again is solved."""
        try:
            once = self.analysis.tree and self.analysis.tree.lap()
        except TooLarge:
            return None
        if not once or once.total > _LONGEST_COUNT or len(once) > 6:
            return None
        ways = ", ".join(f"{label(each)} {count}/{once.total}" for each, count in once.ways.items())
        ending = {each: ways for each, ways in once.ways.items() if type(each) is not NoOutcome}
        wins, ends = self.work.event.hits(ending), sum(ending.values())
        return el(
            "p.dfl-finding",
            f"One time round: {ways}. Going again changes nothing, so count only the {ends} ways "
            f"that end it: ",
            el("b", f"{wins}/{ends} = {Fraction(wins, ends)}."),
        )

    def _counts(self, exact: Distribution) -> Markup:
        figures = None
        if all(type(each) is int for each in exact) and exact.total < _LONGEST_COUNT:
            mean, variance = exact.mean(), exact.variance()
            figures = el(
                "p.dfl-finding",
                mark(exact=True),
                f"Mean {mean} ≈ {float(mean):.3g}. Variance {variance} ≈ {float(variance):.3g}.",
            )
        return scrolling(
            "Counts",
            el(
                "div.dfl-two",
                self.figure(law_chart(exact), "chances"),
                el("div.dfl-stack", ways_table(exact, class_="dfl-figures"), figures),
            ),
        )

    @cached_property
    def _grid(self) -> Markup:
        grid = sample_space.grid(self.analysis.tree) if self.analysis.tree else None
        if not grid:
            return _nothing("This one does not fit a grid. Try the tree.")
        ways, places = grid.ways, [label(each) for each in self.analysis.outcomes]
        ends = sorted(ways, key=lambda end: places.index(end) if end in places else len(places))
        initials = [end.removeprefix("on to ")[:1].upper() for end in ends]
        if all(len(end) <= 2 for end in ends):
            initials = ends
        elif len(set(initials)) < len(ends):
            initials = [chr(ord("A") + place % 26) for place in range(len(ends))]
        signs = dict(zip(ends, initials, strict=True))
        even = len({sum(cell.values()) for cell in grid.cells.values()}) == 1

        def square(cell: dict[str, int] | None, tag: str = "td") -> Markup:
            if not cell:
                return el(tag)
            shade = ends.index(next(iter(cell))) % _SHADES if len(cell) == 1 else "mixed"
            return el(
                f"{tag}.dfl-square.dfl-shade-{shade}",
                "/".join(signs[end] for end in cell),
                not even and tag == "td" and el("small", sum(cell.values())),
                title=" or ".join(cell),
            )

        key = el(
            "ul.dfl-key",
            (
                el(
                    "li",
                    square({end: ways[end]}, "span"),
                    el("span", end != signs[end] and end),
                    el("b", f"{ways[end]}/{grid.total}"),
                )
                for end in ends
            ),
        )
        note = "Every square is equally likely." if even else "Small numbers count the ways."
        laid_out = self._squares(grid, square) if grid.column_title else self._tiles(grid, square)
        return el(
            "div.dfl-two.dfl-wide-first",
            scrolling("Sample space", laid_out),
            scrolling("What the squares mean", key, el("p.df-muted", note)),
        )

    def _squares(self, grid: sample_space.Grid, square: Any) -> Markup:
        rows, columns = grid.rows, grid.columns
        return el(
            "table.dfl-grid",
            el("caption", f"Down: {grid.row_title}. Across, next: {grid.column_title}."),
            el("tr", el("td"), (el("th", clipped(c, 14), scope="col") for c in columns)),
            (
                el(
                    "tr",
                    el("th", clipped(row, 14), scope="row"),
                    (square(grid.cells.get((row, column))) for column in columns),
                )
                for row in rows
            ),
            style=f"--dfl-lines:{max(len(rows), len(columns))}",
        )

    def _tiles(self, grid: sample_space.Grid, square: Any) -> Markup:
        def face(name: str) -> Any:
            card = _CARDS.get(name)
            return svg(24, 30, card_chip(card), label=card.name, class_="df-chip") if card else name

        tiles = (
            el(
                "li",
                face(row),
                square(cell, "span"),
                (ways := sum(cell.values())) > 1 and el("small", f"×{ways}"),
            )
            for (row, _), cell in grid.cells.items()
        )
        return join(el("p", f"Every way that {grid.row_title} can go:"), el("ul.dfl-tiles", tiles))

    @cached_property
    def _two_way(self) -> sample_space.TwoWay | None:
        exact = self.analysis.exact
        try:
            return sample_space.two_way(exact, self.analysis.tree) if exact else None
        except TooLarge:
            return None

    def _table(self) -> Markup:
        made = self._two_way
        if not made or made.total > _LONGEST_COUNT:
            return _nothing("This one does not fit a two-way table. Try Counts.")
        first = self.analysis.outcomes[min(self.work.event.places, default=0)]
        wanted = first if made.row_title else first[1]
        if self._column is not None:
            wanted = made.columns[self._column]
        name, in_all = f"“{label(wanted)}”", made.in_column(wanted)
        rows: list[list[Any]] = [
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
            made.row_title or "First part",
            *(
                button(label(each), data_ui=f"column:{n}", aria_pressed=str(each == wanted).lower())
                for n, each in enumerate(made.columns)
            ),
            "Total",
            f"{name}, given the row",
            f"The row, given {name}",
        )
        return join(
            el(
                "p.dfl-lead",
                f"Picture {made.total:,} {self.lesson.noun}s that go exactly as expected.",
            ),
            table(headings, rows, class_="dfl-figures dfl-two-way"),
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
