"""Pooling the class's result codes: one dot for each pupil."""

from collections.abc import Sequence

from dogfight_nb.classroom.collecting import collect, text_of_files
from dogfight_nb.classroom.pool import Pool
from dogfight_nb.classroom.seats import DICE
from dogfight_nb.common.errors import IllegalMove, counted
from dogfight_nb.common.sheets import ACCEPTED, write_table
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
    """Takes in result codes, and plots them. A pupil in a class does not have it."""

    title = "Pool"
    picture = "dots"
    _view = "results"
    _report = ""  # on what was last added
    _added = 0  # Each addition gets an empty box.

    @property
    def is_offered(self) -> bool:
        return not self.work.seat

    @property
    def pool(self) -> Pool:
        """The class's results so far."""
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
            chart = predictions_chart(self, self.pool.predictions)
        else:
            chart = results_chart(self, self.pool)
        return el(
            "div.dfl-two.dfl-wide-last",
            self._intake(),
            panel(tabs(self.on_view, views, self._view), chart, class_="dfl-plots"),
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
                    el("span", "Paste result codes for ", el("b", pool.group.name)),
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
                    button("Add", look="primary", data_ui=self.on_add, data_discard=True),
                    upload(
                        join(icon("upload"), "Open files"),
                        self.on_sheet,
                        ACCEPTED,
                        "df-button",
                        multiple=True,
                    ),
                ),
                data_form=self.form_key("results"),
            ),
            scrolling(
                "What was counted",
                el("h3", f"{counted(len(pool.results), 'result')} counted"),
                bool(seats) and el("p", f"Seats: {name_of(seats, seats)}"),
                el("ul.dfl-flags", flags),
                el("p.df-muted", self._report),
            ),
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

    def take_in(self, text: str, notes: Sequence[str] = ()) -> None:
        """Add the codes in some text, and report on them."""
        self._report = " ".join([*collect(self.work, text), *notes])

    @command
    def on_add(self, click: Click) -> None:
        self.take_in(click.fields.get("codes", ""))
        self._added += 1

    @command
    def on_sheet(self, click: Click) -> None:
        self.take_in(*text_of_files(click.files))

    @command
    def on_empty(self, click: Click) -> None:
        pool = self.pool

        def empty() -> None:
            self.work.pool = Pool(pool.group)
            self._report = ""

        detail = f"This removes {counted(len(pool.results), 'result')}, and cannot be undone."
        self.lab.session.confirm("Empty the pool?", empty, yes="Empty it", detail=detail)

    @command
    def on_table(self, click: Click) -> None:
        statistic = self.work.statistic
        is_of_numbers = statistic.is_of_numbers
        rows = (
            (
                result.seat,
                DICE[result.real],
                result.trials,
                float(statistic.from_total(result.total, result.trials))
                if is_of_numbers
                else int(result.total),
                statistic.cell(result.prediction),
                result.code,
            )
            for _, result in sorted(self.pool.results.items())
        )
        measured = str(statistic) if is_of_numbers else "hits"
        headings = ("seat", "dice", "trials", measured, statistic.heading, "code")
        self.lab.session.download("class results.csv", write_table([headings, *rows]))
