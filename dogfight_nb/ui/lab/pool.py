"""Pooling the class's result codes: one dot for each pupil."""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb.classroom.pool import Entry, Pool, find_codes
from dogfight_nb.common.errors import BadFile, IllegalMove, counted, listed
from dogfight_nb.common.sheets import ACCEPTED, read_sheet, write_table
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.probability.naming import name_of

from ..screen import Click
from .class_charts import predictions_chart, results_chart
from .class_step import StartsClasses
from .step import panel, scrolling, tabs


class PoolStep(StartsClasses):
    title, picture = "Pool", "dots"
    _view, _report, _added = "results", "", 0
    _emptied: Sequence[str] = ()

    @property
    def is_offered(self) -> bool:
        return not self.work.seat

    @property
    def pool(self) -> Pool:
        if not self.work.pool:
            raise IllegalMove("There is no class yet. Start one first.")
        return self.work.pool

    def draw(self) -> Markup:
        if not self.work.pool:
            self.said = "Start a class first."
            return self.start_panel()
        flagged = sum(map(len, self.pool.flagged.values()))
        self.said = f"{self._report} {len(self.pool.results)} counted, {flagged} flagged.".strip()
        views = {"results": "Results", "predictions": "Predictions"}
        if self._view == "predictions":
            guesses = [Fraction(guess, 100) for guess in self.pool.predictions]
            chart = predictions_chart(self, guesses)
        else:
            chart = results_chart(self, self.pool)
        return el(
            "div.dfl-two.dfl-wide-last",
            self._intake(),
            panel(
                tabs(self.on_view, views, self._view),
                scrolling("The class", chart, class_="dfl-plots"),
            ),
        )

    def _intake(self) -> Markup:
        pool = self.pool
        seats = sorted({seat for seat, _ in pool.results})
        flags = (
            el("li", el("b", f"{reason} ({len(items)})"), el("span", ", ".join(items)))
            for reason, items in pool.flagged.items()
        )
        return panel(
            el(
                "div.dfl-stack",
                el(
                    "label.df-field",
                    el("span", "Paste result codes for ", el("b", pool.group.code)),
                    el(
                        "textarea",
                        name="codes",
                        rows=3,
                        spellcheck="false",
                        data_key=self._added,
                        data_focus=True,
                    ),
                ),
                el(
                    "div.df-row",
                    button("Add", look="primary", data_ui=self.on_add),
                    upload(
                        join(icon("upload"), "A spreadsheet"), self.on_sheet, ACCEPTED, "df-button"
                    ),
                ),
                data_form=True,
            ),
            scrolling(
                "What was counted",
                el("h3", f"{counted(len(pool.results), 'result')} counted"),
                bool(seats) and el("p", f"Seats: {name_of(seats, seats)}"),
                el("ul.dfl-flags", flags),
                el("p.df-muted", self._report),
            ),
            bool(self._emptied) and button("Put the emptied codes back", data_ui=self.on_refill),
            bool(pool.kept)
            and el(
                "div.df-row",
                button(icon("download"), "Table", data_ui=self.on_table),
                button("Empty the pool", data_ui=self.on_empty),
            ),
        )

    @command
    def on_view(self, click: Click) -> None:
        self._view = click.value

    def add_codes(self, text: str) -> None:
        found, pool = find_codes(text), self.pool
        if not found.entries:
            raise BadFile(
                "There is no result code in that. Each has 12 characters, starting with R."
            )
        pool.add(found.entries)
        self._report = f"Just read: {counted(len(found.entries), 'code')}."
        if bare := found.bare_lines:
            lines = listed(name_of(bare, bare).split(", "), "and", most=30)
            self._report += f" No code on line{'s' * (len(bare) > 1)} {lines}."

    @command
    def on_add(self, click: Click) -> None:
        self.add_codes(click.fields.get("codes", ""))
        self._added += 1

    @command
    def on_sheet(self, click: Click) -> None:
        self.add_codes(read_sheet(click.content).text)

    @command
    def on_empty(self, click: Click) -> None:
        self._emptied, self._report = [*self._emptied, *self.pool.kept], ""
        self.work.pool = Pool(self.pool.group)

    @command
    def on_refill(self, click: Click) -> None:
        self.pool.add([*map(Entry, self._emptied)])
        self._emptied = ()

    @command
    def on_table(self, click: Click) -> None:
        rows = (
            (r.seat, "real" if r.real else "screen", r.trials, r.hits, r.prediction, r.code)
            for _, r in sorted(self.pool.results.items())
        )
        headings = ("seat", "dice", "trials", "hits", "predicted percent", "code")
        self.lab.session.download("class results.csv", write_table([headings, *rows]))
