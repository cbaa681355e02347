"""Run 1, 10, 100 or 10,000 trials, and watch the frequencies settle."""

from dogfight_nb.classroom.running import Running
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.charts import bar_chart, bars_of, running_chart
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join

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
        self.running = Running(self.analysis, self.work.own_seed)

    def draw(self) -> Markup:
        running, analysis, work = self.running, self.analysis, self.work
        event, noun = self._following, self.lesson.noun
        history = running.history(event)
        if not history:
            self.said = _INVITATION
        elif not running.owed:
            self.said = f"After {running.trials:,}, {event.name} is {history[-1]!r}."
        buttons = (
            button(
                f"Run {runs:,}",
                look="primary",
                data_ui=f"run:{name}",
                data_repeat=True,
                data_focus=runs == 1,
            )
            for name, runs in RUNS.items()
        )
        count = counted(running.trials, noun).replace(str(running.trials), f"{running.trials:,}")
        controls = panel(
            el(
                "div.df-row",
                buttons,
                button(icon("pause"), "Stop", data_ui="stop")
                if running.owed
                else button(icon("again"), "Start again", data_ui="again"),
                el("strong.dfl-count", count, data_trials=running.trials),
            )
        )
        last = running.last and scrolling(
            "The last one",
            shown_trial(running.last, analysis.idle, running.trials, running.last.outcome in event),
            class_="dfl-felt dfl-low",
        )
        guess = work.prediction if event.places == work.event.places else None
        chance = event.chance(analysis.exact) if analysis.exact else None
        chart = running_chart(history, chance, guess, height=290)
        return el(
            "div.dfl-stack",
            controls,
            el(
                "div.dfl-two",
                panel(last, scrolling("Every outcome", self._bars())),
                panel(event_picker("Follow", work, event, self.on_follow), chart),
            ),
        )

    def _bars(self) -> Markup:
        running, analysis = self.running, self.analysis
        caveat = not analysis.exact and el("p.df-muted", "Too large to work out: estimates only.")
        if not running.trials:
            return join(el("p.dfl-lead", _INVITATION), caveat)
        return join(bar_chart(bars_of(analysis.exact, running.counts, analysis.outcomes)), caveat)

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
        self._following = picked_event(click, self.work)
