"""Change a parameter or a house rule, and see before and after side by side."""

from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.running import Running
from dogfight_nb.classroom.work import Work
from dogfight_nb.common.options import from_form
from dogfight_nb.drawing.charts import bars_of, estimate_words, exact_words
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.comparison import comparison_chart
from dogfight_nb.drawing.controls import button, fields
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.probability.estimates import Estimate

from ..screen import Click
from .step import Lab, LabStep, centred, mark, panel, scrolling

TRIALS = 10_000  # for a side that is too large to work out


class ChangeStep(LabStep):
    title, picture = "Change", "sliders"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._after, self._resets = self.work.analysis, 0
        self._runs: dict[Analysis, Running] = {}

    def draw(self) -> Markup:
        before, after = self.analysis, self._after
        if not before.experiment.settings:
            return self._nothing_to_change()
        outcomes = list(dict.fromkeys([*before.outcomes, *after.outcomes]))
        counts = [self._counts(each) for each in (before, after)]
        outcomes += [each for seen in counts for each in seen or ()]
        bars = bars_of(before.exact, counts[0], outcomes), bars_of(after.exact, counts[1], outcomes)
        changed = [name for name, value in after.values.items() if value != before.values[name]]
        settings = before.experiment.settings
        form = panel(
            el("h3", self.lesson.challenge),
            el(
                "div.dfl-scroll",
                fields(settings, after.values, data_change=self.on_change, data_focus=True),
                data_key=self._resets,
                data_form=True,
            ),
            bool(changed)
            and el(
                "div.df-row",
                self.lab.open_beside and button("Study these rules", data_ui=self.on_adopt),
                button("Put back", data_ui=self.on_reset),
            ),
            class_="dfl-settings",
        )
        sides = self._side("Before", before, changed), self._side("After", after, changed)
        if not changed:
            self.said = self.lesson.challenge
        chart = scrolling("Before and after", self.figure(comparison_chart(*bars), "comparison"))
        return el("div.dfl-two.dfl-wide-last", form, panel(el("div.dfl-sides", sides), chart))

    def _nothing_to_change(self) -> Markup:
        if offer := self.offer_nearest("change", "Change its rules"):
            self.said = "This question is fixed. Try other rules on the one nearest to it:"
            return self.title_card(el("p", self.said), offer)
        self.said = "This experiment has nothing to change."
        advice = "Give it an argument with a default, such as sides=6, and it will appear here."
        return centred(el("h3", self.said), not self.analysis.game and el("p", advice))

    def _counts(self, analysis: Analysis) -> dict[object, int] | None:
        if analysis.exact:
            return None
        if analysis not in self._runs:
            self._runs[analysis] = Running(analysis, self.work.seed)
            self._runs[analysis].owed = TRIALS
        return self._runs[analysis].counts

    def _side(self, name: str, analysis: Analysis, changed: list[str]) -> Markup:
        event = self.work.event.under(analysis) if changed else self.work.event
        chance = event.chance(analysis.exact) if analysis.exact else None
        if chance is None:
            run = self._runs[analysis]
            words = estimate_words(Estimate(event.hits(run.counts), run.trials))
        else:
            words = exact_words(chance)
        self.said = f"{name}: {event.name} is {'estimated ' * (chance is None)}{words}."
        numeric = analysis.exact and all(type(each) is int for each in analysis.exact)
        mean = numeric and analysis.exact and f" mean ≈ {float(analysis.exact.mean()):.3g}"
        return el(
            "div.dfl-finding",
            el("h3", name, " ", el("small", "; ".join(map(analysis.describe, changed)))),
            el(
                "p",
                mark(exact=chance is not None),
                f"“{event.name}”: ",
                el("b", words, el("small", mean)),
            ),
            data_side=name.lower(),
        )

    def busy(self) -> bool:
        return any(run.owed for run in self._runs.values())

    @command
    def on_tick(self, click: Click) -> None:
        for run in self._runs.values():
            run.work()

    def _become(self, after: Analysis) -> None:
        self.work.event.under(after)  # Refused now, if its function cannot judge the new outcomes.
        self._after = after
        self._runs = {each: run for each, run in self._runs.items() if each is self.analysis}

    @command
    def on_change(self, click: Click) -> None:
        experiment = self.analysis.experiment
        self._become(
            Analysis(experiment.with_params(**from_form(experiment.settings, click.fields)))
        )

    @command
    def on_reset(self, click: Click) -> None:
        self._become(self.analysis)
        self._resets += 1

    @command
    def on_adopt(self, click: Click) -> None:
        event = self.work.event.under(self._after)
        if self.lab.open_beside:
            self.lab.open_beside(Work(self._after, event, self.work.seed), "explain")
