"""Pooling the class's result codes: one dot for each pupil."""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb.classroom.paper import spread_note
from dogfight_nb.classroom.pool import Pool, find_codes
from dogfight_nb.common.errors import BadFile, IllegalMove, counted, listed
from dogfight_nb.common.sheets import read_sheet, write_table
from dogfight_nb.drawing.charts import dot_plot
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.probability.naming import name_of

from ..screen import Click
from .class_step import ClassCommands, start_panel
from .step import SOURCES, panel, scrolling, tabs

_SOURCES = {False: SOURCES["screen"], True: SOURCES["real"]}


class PoolStep(ClassCommands):
    title, picture = "Pool", "dots"
    _view, _report, _added = "results", "", 0
    _emptied: Sequence[str] = ()

    @property
    def pool(self) -> Pool:
        if not self.work.pool:
            raise IllegalMove("There is no class yet. Start one first.")
        return self.work.pool

    def draw(self) -> Markup:
        if not self.work.pool:
            self.said = "Start a class first."
            return start_panel(self.lesson, self.analysis.game)
        flagged = sum(map(len, self.pool.flagged.values()))
        self.said = f"{self._report} {len(self.pool.results)} counted, {flagged} flagged.".strip()
        views = {"results": "Results", "predictions": "Predictions"}
        chart = self._predictions() if self._view == "predictions" else self._results()
        return el(
            "div.dfl-two.dfl-wide-last",
            self._intake(),
            panel(
                tabs("view", views, self._view), scrolling("The class", chart, class_="dfl-plots")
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
                    button("Add", look="primary", data_ui="add"),
                    upload(
                        join(icon("upload"), "A form's CSV"), "sheet", ".csv,.tsv,.txt", "df-button"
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
            bool(self._emptied) and button("Put the emptied codes back", data_ui="refill"),
            bool(pool.entries)
            and el(
                "div.df-row",
                button(icon("download"), "Table", data_ui="table"),
                button("Empty the pool", data_ui="empty"),
            ),
        )

    def _results(self) -> Markup:
        pool, lesson, exact = self.pool, self.lesson, self.analysis.exact
        lanes = [real for real in _SOURCES if pool.lane(real)]
        if not lanes:
            return join(el("h3", "Each pupil will be one dot."), dot_plot([]))
        plots = (
            el(
                "div",
                el(
                    "h3",
                    f"{_SOURCES[real]}: {counted(len(pool.lane(real)), 'pupil')}, ",
                    "{:,} of {:,} ".format(*pool.estimate(real)) + f"{lesson.noun}s",
                ),
                self.figure(
                    dot_plot(
                        [Fraction(each.hits, each.trials) for each in pool.lane(real)],
                        pool.estimate(real),
                        self.work.chance,
                        height=256 if len(lanes) == 1 else 150,
                        hollow=real,
                    ),
                    "real-dice" if real else "pool",
                ),
                data_key=f"lane-{real}",
                class_=len(lanes) > 1 and "dfl-half",
            )
            for real in lanes
        )
        note = (
            len(lanes) == 1
            and exact
            and spread_note(self.work, exact, len(pool.results), pool.group.trials)
        )
        return join(plots, el("p.df-muted", note))

    def _predictions(self) -> Markup:
        guesses = [Fraction(guess, 100) for guess in self.pool.predictions]
        exact = self.work.chance if guesses else None
        return join(
            el("h3", f"What {counted(len(guesses), 'pupil')} predicted"),
            self.figure(dot_plot(guesses, exact=exact, height=280), "predictions"),
        )

    @command
    def on_view(self, click: Click) -> None:
        self._view = click.value

    def _add(self, text: str) -> None:
        found, pool = find_codes(text), self.pool
        if not found.codes:
            raise BadFile(
                "There is no result code in that. Each has 12 characters, starting with R."
            )
        pool.add(found.codes)
        self._report = f"Just read: {counted(len(found.codes), 'code')}."
        if bare := found.bare_lines:
            lines = listed(name_of(bare, bare).split(", "), "and", most=30)
            self._report += f" No code on line{'s' * (len(bare) > 1)} {lines}."

    @command
    def on_add(self, click: Click) -> None:
        self._add(click.fields.get("codes", ""))
        self._added += 1

    @command
    def on_sheet(self, click: Click) -> None:
        self._add(read_sheet(click.content).text)

    @command
    def on_empty(self, click: Click) -> None:
        self._emptied, self._report = self.pool.entries, ""
        self.work.pool = Pool(self.pool.group)

    @command
    def on_refill(self, click: Click) -> None:
        self.pool.add(self._emptied)
        self._emptied = ()

    @command
    def on_table(self, click: Click) -> None:
        rows = (
            (r.seat, "real" if r.real else "screen", r.trials, r.hits, r.prediction, r.code)
            for _, r in sorted(self.pool.results.items())
        )
        headings = ("seat", "dice", "trials", "hits", "predicted percent", "code")
        self.lab.host.download("class results.csv", write_table([headings, *rows]))
