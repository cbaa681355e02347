"""Run 1, 10, 100 or 10,000 trials, and watch the results build up under the exact outline."""

from collections.abc import Sequence

from dogfight_nb.classroom.running import Running
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.drawing.charts import tenths
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.drop_plot import drop_plot
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.running_chart import running_frequency, running_mean
from dogfight_nb.drawing.trial_picture import seconds_for
from dogfight_nb.probability.tails import written

from ..screen import Click
from .step import THE_MEAN, Lab, LabStep, event_picker, panel, picked_event, scrolling
from .trial_view import ready_to_play, shown_uses, trial_in_words, trial_picture

RUNS = {"1": 1, "10": 10, "100": 100, "10000": 10_000}
_INVITATION = "Run a few trials, and then many. Watch the shape that they make."


class SimulateStep(LabStep):
    """Shows every outcome on the left, and follows one event or the mean on the right."""

    title = "Simulate"
    picture = "pace"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._restarts = 0
        self._following = self.work.event
        self._follows_mean = self.work.statistic.is_of_numbers
        self._shows_normal = False
        self.running = Running(self.analysis, self.work.own_seed)

    def draw(self) -> Markup:
        outcomes = self.analysis.outcomes
        has_numbers = len(outcomes) > 1 and are_numbers([*outcomes, *self.running.counts])
        self._follows_mean &= has_numbers  # A word may turn up late among the numbers.
        followed = self._mean() if self._follows_mean else self._frequency(has_numbers)
        return el(
            "div.dfl-stack",
            self._controls(),
            el(
                "div.dfl-two.dfl-simulation",
                panel(self._every_outcome(has_numbers)),
                panel(followed),
            ),
        )

    def _controls(self) -> Markup:
        running = self.running
        runs = (
            button(
                f"Run {trials:,}",
                look="primary",
                data_ui=self.on_run.given(name),
                data_repeat=True,
                data_focus=trials == 1,
            )
            for name, trials in RUNS.items()
        )
        if running.owed:
            stop = button(icon("pause"), "Stop", data_ui=self.on_stop)
        else:
            stop = button(icon("again"), "Start again", data_ui=self.on_again)
        count = counted(running.trials, self.lesson.noun)
        count = count.replace(str(running.trials), f"{running.trials:,}")
        total = el("strong.dfl-count", count, data_trials=running.trials)
        return panel(el("div.df-row", runs, stop, total), class_="dfl-runs")

    def _watched_trial(self) -> Markup:
        trial, analysis = self.running.watched, self.analysis
        if not trial:
            return scrolling("The apparatus", ready_to_play(analysis), class_="dfl-felt dfl-strip")
        number = self.running.results.landed + 1
        is_counted = trial.outcome in self._following
        shown = trial_picture(trial, analysis, number, is_counted, real=False, strip=True)
        name = f"{self.lesson.noun.capitalize()} {number:,}"
        tag = el("small.dfl-tag", name, aria_hidden="true")
        return scrolling(name, tag, shown, class_="dfl-felt dfl-strip")

    def _every_outcome(self, has_numbers: bool) -> Markup:
        running, analysis = self.running, self.analysis
        results, normal = running.results, has_numbers and self._shows_normal
        wait = 0.0
        if running.watched and len(results.falling) == 1:
            wait = seconds_for(len(shown_uses(running.watched, analysis)))
        plot = drop_plot(analysis.outcomes, analysis.exact, results, self._following, normal, wait)
        curve = has_numbers and tool(
            "chart",
            "Normal",
            self.on_normal,
            aria_label="Normal curve",
            aria_pressed=str(normal).lower(),
        )
        is_too_large = not (analysis.exact or self.work.withheld)
        tools = el("div", self.save_button(plot, "outcomes"), curve)
        return join(
            el("div.dfl-watched", self._watched_trial(), tools),
            el("div.dfl-fitted", plot),
            is_too_large and el("small", "This is too large to work out, so it has no outline."),
        )

    def _frequency(self, has_numbers: bool) -> Markup:
        event, exact, work = self._following, self.analysis.exact, self.work
        history = self.running.history(event)
        self._say(f"the relative frequency of “{event.name}”", history)
        guess = work.predicted_chance if event.places == work.event.places else None
        chart = running_frequency(history, event.chance(exact) if exact else None, guess)
        picker = event_picker("Follow", work, event, self.on_follow, with_mean=has_numbers)
        finding = _INVITATION
        if history:
            latest = history[-1]
            share = f"{latest.hits:,} ÷ {latest.trials:,}"
            finding = f"Relative frequency: {share} = {tenths(latest.value)}"
        return join(
            el("div.df-row.dfl-follow", picker, self.save_button(chart, "frequency")),
            el("div.dfl-fitted", chart),
            el("p.dfl-finding", finding),
        )

    def _mean(self) -> Markup:
        running, exact = self.running, self.analysis.exact
        means = running.means()
        self._say("the mean", means)
        controls = event_picker("Follow", self.work, None, self.on_follow, with_mean=True)
        if exact:
            chart = running_mean(means, exact.mean(), exact.sd())
        elif running.trials > 1:
            chart = running_mean(means, None, running.counts.sd())
        else:
            return join(el("div.df-row.dfl-follow", controls), el("p.dfl-lead", _INVITATION))
        truth = f" The exact mean is {written(exact.mean(), 20)}." if exact else ""
        finding = f"The mean so far is {float(means[-1]):.4g}.{truth}" if means else _INVITATION
        return join(
            el("div.df-row.dfl-follow", controls, self.save_button(chart, "mean")),
            el("div.dfl-fitted", chart),
            el("p.dfl-finding", finding),
        )

    def _say(self, followed: str, history: Sequence[object]) -> None:
        running = self.running
        if not history:
            self.said = _INVITATION
        elif not running.owed:
            self.said = f"After {running.trials:,}, {followed} is {history[-1]!r}."
            if running.watched and len(running.results.falling) == 1:
                self.said = f"{trial_in_words(running.watched, self.analysis)} {self.said}"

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
        self._follows_mean = click.fields.get("outcome") == THE_MEAN
        if not self._follows_mean:
            self._following = picked_event(click, self.work)

    @command
    def on_normal(self, click: Click) -> None:
        self._shows_normal = not self._shows_normal
