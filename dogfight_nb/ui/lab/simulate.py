"""Run 1, 10, 100 or 10,000 trials, and watch the frequencies and the mean settle."""

from collections.abc import Sequence

from dogfight_nb.classroom.running import Running
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.law_chart import law_chart
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.running_chart import running_frequency, running_mean
from dogfight_nb.probability.tails import written

from ..screen import Click
from .play import shown_trial
from .step import Lab, LabStep, event_picker, panel, picked_event, scrolling

RUNS = {"1": 1, "10": 10, "100": 100, "10000": 10_000}
_INVITATION = "Run a few, and then many. Watch the bars settle."


class SimulateStep(LabStep):
    title, picture = "Simulate", "pace"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._restarts, self._following = 0, self.work.event
        self._follows_mean = self._shows_normal = False
        self.running = Running(self.analysis, self.work.own_seed)

    def draw(self) -> Markup:
        running, analysis = self.running, self.analysis
        has_numbers = len(analysis.outcomes) > 1 and are_numbers(
            [*analysis.outcomes, *running.counts]
        )
        event = self._following
        last = running.last and scrolling(
            "The last one",
            shown_trial(running.last, analysis.idle, running.trials, running.last.outcome in event),
            class_="dfl-felt dfl-low",
        )
        self._follows_mean &= has_numbers  # A word may turn up late among the numbers.
        return el(
            "div.dfl-stack",
            self._controls(),
            el(
                "div.dfl-two",
                panel(last, self._every_outcome(has_numbers)),
                panel(self._mean() if self._follows_mean else self._frequency(has_numbers)),
            ),
        )

    def _under(self, controls: object, chart: Markup, name: str) -> Markup:
        row = el("div.df-row.dfl-apart", el("div.df-row", controls), self.save_button(chart, name))
        return join(row, scrolling(f"Chart of the {name}", chart))

    def _controls(self) -> Markup:
        running = self.running
        buttons = (
            button(
                f"Run {runs:,}",
                look="primary",
                data_ui=self.on_run.given(name),
                data_repeat=True,
                data_focus=runs == 1,
            )
            for name, runs in RUNS.items()
        )
        count = counted(running.trials, self.lesson.noun)
        count = count.replace(str(running.trials), f"{running.trials:,}")
        return panel(
            el(
                "div.df-row",
                buttons,
                button(icon("pause"), "Stop", data_ui=self.on_stop)
                if running.owed
                else button(icon("again"), "Start again", data_ui=self.on_again),
                el("strong.dfl-count", count, data_trials=running.trials),
            )
        )

    def _every_outcome(self, has_numbers: bool) -> Markup:
        running, analysis = self.running, self.analysis
        too_large = not (analysis.exact or self.work.withheld)
        caveat = too_large and el("p.df-muted", "Too large to work out: estimates only.")
        if not running.trials:
            return join(el("p.dfl-lead", _INVITATION), caveat)
        normal = has_numbers and self._shows_normal
        chart = law_chart(analysis.exact, running.counts, analysis.outcomes, normal)
        switch = has_numbers and button(
            "Normal curve", data_ui=self.on_normal, aria_pressed=str(normal).lower()
        )
        return join(self._under(switch, chart, "outcomes"), caveat)

    def _frequency(self, has_numbers: bool) -> Markup:
        event, exact, work = self._following, self.analysis.exact, self.work
        history = self.running.history(event)
        self._say(event.name, history)
        guess = work.prediction if event.places == work.event.places else None
        chart = running_frequency(history, event.chance(exact) if exact else None, guess)
        picker = event_picker("Follow", work, event, self.on_follow)
        switch = has_numbers and button("or the mean", data_ui=self.on_follow_mean)
        return self._under((picker, switch), chart, "frequency")

    def _mean(self) -> Markup:
        running, exact = self.running, self.analysis.exact
        means = running.means()
        self._say("the mean", means)
        controls = el("b", "Follow the mean"), button("or one event", data_ui=self.on_follow_mean)
        if exact:
            chart = running_mean(means, exact.mean(), exact.sd())
        elif running.trials > 1:
            chart = running_mean(means, None, running.counts.sd())
        else:
            return join(el("div.df-row", controls), el("p.dfl-lead", _INVITATION))
        truth = f" The exact mean is {written(exact.mean(), 20)}." if exact else ""
        finding = bool(means) and el("p.dfl-finding", f"The mean is {means[-1]!r}.{truth}")
        return join(self._under(controls, chart, "mean"), finding)

    def _say(self, followed: str, history: Sequence[object]) -> None:
        if not history:
            self.said = _INVITATION
        elif not self.running.owed:
            self.said = f"After {self.running.trials:,}, {followed} is {history[-1]!r}."

    def busy(self) -> bool:
        return self.running.owed > 0

    @command
    def on_run(self, click: Click) -> None:
        self.running.order(RUNS.get(click.value, 1))

    @command
    def on_tick(self, click: Click) -> None:
        self.running.work()

    @command
    def on_stop(self, click: Click) -> None:
        self.running.owed = 0

    @command
    def on_again(self, click: Click) -> None:
        self._restarts += 1
        self.running = Running(self.analysis, self.work.own_seed + self._restarts)

    @command
    def on_follow(self, click: Click) -> None:
        self._following, self._follows_mean = picked_event(click, self.work), False

    @command
    def on_follow_mean(self, click: Click) -> None:
        self._follows_mean = not self._follows_mean

    @command
    def on_normal(self, click: Click) -> None:
        self._shows_normal = not self._shows_normal
