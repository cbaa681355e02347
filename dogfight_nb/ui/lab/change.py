"""Change a parameter or a house rule, and see before and after on the same axes."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.event import CountedEvent
from dogfight_nb.classroom.running import Running
from dogfight_nb.classroom.statistic import statistics_for
from dogfight_nb.classroom.work import Work
from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.common.options import Number, RealNumber, from_form
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.drawing.charts import bars_of, estimate_words, exact_words, tail_note
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.comparison import Numbers, comparison_chart, number_comparison
from dogfight_nb.drawing.controls import button, field
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.drawing.numbers import rounded_words
from dogfight_nb.probability.estimates import Estimate
from dogfight_nb.probability.outcomes import Outcome

from ..screen import Click
from .sliders import slider, slider_name
from .step import Lab, LabStep, centred, mark, panel, scrolling

_MOST_ROWS = 16  # of outcomes that are not numbers
TRIALS = 10_000  # for a side that is too large to work out


class ChangeStep(LabStep):
    """Compares the lesson's own rules with others. The lesson itself is never changed."""

    title = "Change"
    picture = "sliders"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._after = self.work.analysis
        self._edited: set[str] = set()  # the fields that were changed since the last good value
        self._resets = 0  # Each gets fresh controls.
        self._runs: dict[Analysis, Running] = {}

    def draw(self) -> Markup:
        before, after = self.analysis, self._after
        if not before.experiment.settings:
            return self._nothing_to_change()
        changed = [name for name, value in after.values.items() if value != before.values[name]]
        buttons = (
            self.lab.open_beside and button("Study these rules", data_ui=self.on_adopt),
            button("Reset", data_ui=self.on_reset),
        )
        controls = el("div.df-fields", map(self._control, before.experiment.settings))
        form = panel(
            el("h3", self.lesson.challenge),
            el("div.dfl-scroll", controls, data_key=self._resets, data_form=True),
            bool(changed) and el("div.df-row", buttons),
            class_="dfl-settings",
        )
        old, new = self._numbers(before), self._numbers(after)
        event = self.work.event.under(after) if changed else self.work.event
        sides = (
            self._side("Before", before, self.work.event, old, changed),
            self._side("After", after, event, new, changed),
        )
        if old and new:
            chart = el("div.dfl-lane", self.figure(number_comparison(old, new), "comparison"))
        else:
            chart = self._bars(before, after)
        tail = max((side.exact.tail for side in (before, after) if side.exact), default=Fraction(0))
        note = bool(tail and old and new) and el("small", tail_note(tail))
        if not changed:
            self.said = self.lesson.challenge
        return el(
            "div.dfl-two.dfl-change",
            form,
            panel(el("h3", f"“{self.work.event.name}”"), el("div.dfl-sides", sides), chart, note),
        )

    def _control(self, name: str) -> Markup:
        kind = self.analysis.experiment.settings[name].kind
        value = self._after.values[name]
        on_change = self.on_change.given(name)
        if isinstance(kind, Number | RealNumber) and are_numbers(
            [value, self.analysis.values[name]]
        ):
            start = self.analysis.values[name]
            return slider(name, kind, start, value, self.on_slide, on_change)
        return field(name, kind, value, data_change=on_change, data_focus=True)

    def _nothing_to_change(self) -> Markup:
        if offer := self.offer_nearest("change", "Change its rules"):
            self.said = "This question is fixed. Try other rules on the one nearest to it:"
            return self.title_card(el("p", self.said), offer)
        self.said = "This experiment has nothing to change."
        advice = "Give it an argument with a default, such as sides=6, and it will appear here."
        is_a_function = not (self.analysis.game or self.analysis.model)
        return centred(el("h3", self.said), is_a_function and el("p", advice))

    def _run(self, analysis: Analysis) -> Running:
        """Return the simulation that stands in for an exact answer, and start it if need be."""
        if analysis not in self._runs:
            self._runs[analysis] = Running(analysis, self.work.seed)
            self._runs[analysis].order(TRIALS)
        return self._runs[analysis]

    def _numbers(self, analysis: Analysis) -> Numbers | None:
        """Return a side's outcomes with their mean and spread, if they are numbers."""
        if exact := analysis.exact:
            if not are_numbers(exact):
                return None
            return Numbers(exact.ways, exact.mean(), exact.sd(), is_exact=True)
        counts = self._run(analysis).counts
        if not are_numbers(counts) or counts.trials < 2:
            return None
        return Numbers(counts, counts.mean().value, counts.sd(), is_exact=False)

    def _bars(self, before: Analysis, after: Analysis) -> Markup:
        """Draw outcomes that are not numbers, or just the event if they are too many to read."""
        exacts = [before.exact, after.exact]
        counts = [None if side.exact else self._run(side).counts for side in (before, after)]
        outcomes = [*before.outcomes, *after.outcomes, *(counts[0] or ()), *(counts[1] or ())]
        if len(set(outcomes)) > _MOST_ROWS:
            outcomes = ["it happens", "it does not"]

            def whether(outcome: Outcome) -> str:
                return str(outcomes[outcome not in self.work.event])

            exacts = [side and side.map(whether) for side in exacts]
            counts = [side and side.map(whether) for side in counts]
        bars = [bars_of(*side, outcomes) for side in zip(exacts, counts, strict=True)]
        return scrolling("Before and after", self.figure(comparison_chart(*bars), "comparison"))

    def _side(
        self,
        name: str,
        analysis: Analysis,
        event: CountedEvent,
        numbers: Numbers | None,
        changed: list[str],
    ) -> Markup:
        if analysis.exact:
            chance = exact_words(Fraction(event.chance(analysis.exact)))
        else:
            run = self._run(analysis)
            chance = estimate_words(Estimate(event.hits(run.counts), run.trials))
        spread = ""
        if numbers:
            mean, sd = rounded_words(numbers.mean), rounded_words(numbers.sd)
            spread = f"mean {mean},\nstandard deviation {sd}"
        kind = "" if analysis.exact else "estimated "
        self.said = f"{name}: {event.name} is {kind}{chance}. {spread}".strip()
        return el(
            "div.dfl-finding",
            el("h3", name, " ", mark(exact=bool(analysis.exact))),
            el("p", "; ".join(map(analysis.describe, changed))),
            el("p", event.name != self.work.event.name and f"“{event.name}”: ", el("b", chance)),
            spread and el("p.dfl-spread", spread),
            data_side=name.lower(),
        )

    def busy(self) -> bool:
        return any(run.owed for run in self._runs.values())

    @command
    def on_tick(self, click: Click) -> None:
        for run in self._runs.values():
            run.work()

    def _read(self, fields: Mapping[str, str]) -> dict[str, Any]:
        """Return every parameter's value, with those in `fields` changed."""
        settings = self.analysis.experiment.settings
        values = self._after.values
        for name, value in from_form(settings, fields).items():
            kind = settings[name].kind
            try:
                values[name] = kind.read(value)
            except ValueError:
                typed = quoted(fields[name])
                raise BadOption(f"{kind.label} cannot be {typed}. Give {kind.allowed}.") from None
        return values

    def _become(self, after: Analysis) -> None:
        self.work.event.under(after)  # Refused now, if its function cannot judge the new outcomes.
        self._after = after
        self._runs = {side: run for side, run in self._runs.items() if side is self.analysis}

    @command
    def on_change(self, click: Click) -> None:
        """Read only the fields that were edited. Another may not show its slider's move yet."""
        self._edited.add(click.value)
        typed = {name: text for name, text in click.fields.items() if name in self._edited}
        self._become(self.analysis.with_values(self._read(typed)))
        self._edited.clear()

    @command
    def on_slide(self, click: Click) -> None:
        name = click.value
        self._edited.discard(name)
        values = self._read({name: click.fields.get(slider_name(name), "")})
        if isinstance(self.analysis.values.get(name), Fraction):
            values[name] = Fraction(str(values[name]))  # An exact parameter stays exact.
        self._become(self.analysis.with_values(values))

    @command
    def on_reset(self, click: Click) -> None:
        self._become(self.analysis)
        self._resets += 1
        self._edited.clear()

    @command
    def on_adopt(self, click: Click) -> None:
        work = Work(self._after, self.work.event.under(self._after), self.work.seed)
        work.own_trials = self.work.trials_each
        if self.work.statistic in statistics_for(self._after):
            work.own_statistic = self.work.statistic
        if self.lab.open_beside:
            self.lab.open_beside(work, "explain")
