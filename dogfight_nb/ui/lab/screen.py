"""The lab: predict, play, pool, simulate, then see the exact working."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from textwrap import wrap
from typing import Any

from dogfight_nb.classroom.neighbours import house_rules_of
from dogfight_nb.classroom.work import Work, new_work, read_work
from dogfight_nb.common.errors import BadOption, IllegalMove, listed, quoted
from dogfight_nb.drawing.charts import ACCENT, on_paper
from dogfight_nb.drawing.commands import Command, command, commands_of
from dogfight_nb.drawing.controls import tool, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.law_chart import law_chart
from dogfight_nb.drawing.markup import Markup, el, join, svg, text
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.experiment import Experiment

from ..question import QUESTION_STYLE
from ..screen import Click, Keepsake, Screen
from .change import ChangeStep
from .class_step import ClassStep
from .explain import ExplainStep
from .play import PlayStep
from .pool import PoolStep
from .predict import PredictStep
from .quiz import QuizStep
from .simulate import SimulateStep
from .step import STYLE, LabStep, projector_tool

STEPS: dict[str, type[LabStep]] = {
    "class": ClassStep,
    "predict": PredictStep,
    "play": PlayStep,
    "pool": PoolStep,
    "simulate": SimulateStep,
    "explain": ExplainStep,
    "change": ChangeStep,
    "quiz": QuizStep,
}


def step_for(work: Work) -> str:
    """Where someone picks up their work."""
    if work.pool:
        return "pool" if work.pool.kept else "class"
    return "play" if work.revealed else "predict"


class LabScreen(Screen):
    styles = (STYLE, QUESTION_STYLE)
    can_demonstrate = False

    def __init__(self, work: Work, start: str | None = None) -> None:
        super().__init__()
        start = step_for(work) if start is None else start
        if not isinstance(start, str) or start not in STEPS:
            raise BadOption(f"There is no step {quoted(start)}. Choose {listed(STEPS)}.")
        work.revealed |= STEPS[start].reveals
        self.at = start
        self.earlier: Work | None = None  # the class that was taught before this one
        self.house_rules: Mapping[str, Any] = {}  # of the game that it was opened from
        self.take_up(work)

    @classmethod
    def of_odds(cls, experiment: Experiment, event: Any, headline: str, game: Game) -> "LabScreen":
        """For odds that a game has shown already, so there is nothing left to predict."""
        work = new_work(experiment, event=event)
        work.event = replace(work.event, name=headline or work.event.name)
        screen = cls(work, "explain")
        screen.house_rules = house_rules_of(game)
        return screen

    def take_up(self, work: Work) -> None:
        self.work = work
        self.keeps = (work.kind,)
        self._steps = {name: step(self) for name, step in STEPS.items()}

    def move_on_to(self, work: Work) -> None:
        """Change to other work. The browser keeps its copy of this."""
        if work is not self.work:
            self.earlier = self.work if self.work.pool else None
            self.begin_new_work()
            self.take_up(work)
        self.go(step_for(work))

    def open_beside(self, work: Work, step: str) -> None:
        """Another lab, with Back to this one."""
        self.host.open(type(self)(work, step))

    def go(self, name: str) -> None:
        if STEPS[name].reveals and not self.work.revealed:
            raise IllegalMove("Lock in your prediction first.")
        self.at = name
        self.host.turn += 1

    @property
    def step(self) -> LabStep:
        return self._steps[self.at]

    # Drawing

    def page(self) -> Markup:
        work, analysis = self.work, self.work.analysis
        seat = f"Seat {work.seat}" if work.seat else "Teacher" if work.group else ""
        about = " · ".join(filter(None, (seat, analysis.rules, analysis.experiment.assumption)))
        header = el(
            "div.df-header",
            self.back_button(),
            el(
                "div.df-status",
                el("div", el("p", analysis.question), el("span", about, title=about)),
            ),
            el(
                "div.df-tools",
                projector_tool(),
                tool("download", "Save", "download", aria_label="Save: download this work"),
                upload(join(icon("upload"), el("span", "Open")), "open", ".json,application/json"),
            ),
        )
        rail = (
            el(
                "button.dfl-step",
                icon("lock" if step.reveals and not work.revealed else step.picture),
                el("span", step.title),
                type="button",
                data_ui=f"step:{name}",
                aria_current=name == self.at and "step",
                data_key=name,
            )
            for name, step in STEPS.items()
            if not (name == "pool" and work.seat)
        )
        bench = el("div.dfl-bench", self.step.draw(), data_key=self.at, data_step=self.at)
        return self.frame(
            header,
            el(
                "div.dfl-lab",
                el("div.dfl-rail", rail, role="group", aria_label="The steps"),
                el("div.dfl-sky", CLOUD_LAYER, bench),
            ),
            label="Probability lab",
            data_lab=analysis.experiment.name,
        )

    def announcement(self) -> str:
        return self.step.said

    def snapshot(self) -> Markup:
        analysis = self.work.analysis
        if self.work.revealed and analysis.exact:
            return on_paper(law_chart(analysis.exact), f"The lab. {analysis.question}")
        lines = wrap(analysis.question, 56, max_lines=3)
        card = svg(
            520,
            96 + 22 * len(lines),
            el("rect", x=2, y=2, width=516, height=92 + 22 * len(lines), rx=12, fill="#e0f1fd"),
            (text(260, 38 + 22 * row, words, 17) for row, words in enumerate(lines)),
            text(
                260,
                46 + 22 * len(lines),
                " → ".join(step.title for step in list(STEPS.values())[1:]),
                style=f"fill:{ACCENT}",
            ),
            text(260, 72 + 22 * len(lines), "Run this cell to open the lab.", font_weight=400),
        )
        return on_paper(card, f"The lab. {analysis.question}")

    # Commands

    def command_named(self, name: str) -> Command | None:
        return super().command_named(name) or commands_of(self.step).get(name)

    def act(self, action: str, click: Click) -> None:
        act: Callable[[str, Click], None] = getattr(self.step, "act", super().act)
        act(action, click)

    def wants_tick(self) -> bool:
        return self.step.busy()

    @command
    def on_step(self, click: Click) -> None:
        if click.value in STEPS:
            self.go(click.value)

    # Keeping the work

    @property
    def _file_name(self) -> str:
        name = self.work.analysis.experiment.name if self.work.analysis.is_named else "own"
        return f"{name}.lab.json"

    def keepsake(self) -> Keepsake | None:
        work = self.work
        made = work.on_screen or work.real or work.begun or work.answers
        if not (made or work.group or work.prediction is not None):
            return None
        if work.pool and work.group:
            label = f"the pool of class {work.group.code}"
        else:
            label = f"the work of seat {work.seat}" if work.seat else "your work"
        return Keepsake(work.kind, f"{label} in the lab", self._file_name, work.write())

    def restore(self, content: bytes) -> None:
        self.move_on_to(read_work(content, self.work))

    @command
    def on_open(self, click: Click) -> None:
        self.restore(click.content)

    @command
    def on_download(self, click: Click) -> None:
        self.host.download(self._file_name, self.work.write())
