"""The lab as everyone sees it: a rail of steps, and the step that is on show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import ClassVar

from dogfight_nb.classroom.work import Work
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing import apparatus
from dogfight_nb.drawing.charts import ACCENT, on_paper
from dogfight_nb.drawing.commands import Command, command, commands_of
from dogfight_nb.drawing.distribution_chart import distribution_chart
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, svg, text
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.engine.game import Game

from ..answer_box import QUESTION_STYLE
from ..screen import Click, Screen
from .step import STYLE, LabStep

_PICTURES_STYLE = Path(__file__).with_name("pictures.css")
_LOOP = "Predict → Play → Pool → Simulate → Explain → Change → Quiz"


class LabView(Screen):
    """Shows one person's work. A subclass lists its `steps`, and decides which are open."""

    styles: Sequence[Path] = (STYLE, QUESTION_STYLE, apparatus.STYLE, _PICTURES_STYLE)
    steps: ClassVar[Mapping[str, type[LabStep]]]
    game: Game | None = None  # that it was opened from
    open_beside: Callable[[Work, str], None] | None = None  # another lab, with Back to this one

    def __init__(self, work: Work, at: str) -> None:
        super().__init__()
        self.at = at
        self.take_up(work)

    def take_up(self, work: Work) -> None:
        """Show other work, with every step as it is at first."""
        self.work = work
        self._steps = {name: step(self) for name, step in self.steps.items()}

    @property
    def step(self) -> LabStep:
        return self._steps[self.at]

    def why_shut(self, name: str) -> str:
        """Say why a step cannot be opened now, or return "" if it can."""
        waits = self.steps[name].needs_prediction and not self.work.unlocked
        return "Lock in your prediction first." if waits else ""

    def has_padlock(self, name: str) -> bool:
        """Whether the rail shows a step as shut."""
        return bool(self.why_shut(name))

    def go(self, name: str) -> None:
        """Turn to a step, or refuse if it is shut."""
        if why := self.why_shut(name):
            raise IllegalMove(why)
        self.at = name
        self.session.turn += 1

    # Drawing

    @property
    def who(self) -> str:
        """Whose screen this is, for the header."""
        if self.work.seat:
            return f"Seat {self.work.seat}"
        return "Teacher" if self.work.group else ""

    def tools(self) -> Markup | None:
        """Draw the header's buttons."""
        return None

    def page(self) -> Markup:
        analysis = self.work.analysis
        about = " · ".join(filter(None, (self.who, analysis.rules, analysis.experiment.assumption)))
        status = el("div", el("p", analysis.question), el("span", about, title=about))
        rail = (self._rail_button(name) for name, step in self._steps.items() if step.is_offered)
        shown = el("div.dfl-bench", self.step.draw(), data_key=self.at, data_step=self.at)
        return self.frame(
            el(
                "div.df-header",
                self.back_button(),
                el("div.df-status", status),
                el("div.df-tools", self.tools()),
            ),
            el(
                "div.dfl-lab",
                el("div.dfl-rail", rail, role="group", aria_label="The steps"),
                el("div.dfl-sky", CLOUD_LAYER, shown),
            ),
            label="Probability lab",
            data_lab=analysis.experiment.name,
        )

    def _rail_button(self, name: str) -> Markup:
        return el(
            "button.dfl-step",
            icon("lock" if self.has_padlock(name) else self.steps[name].picture),
            el("span", self.steps[name].title),
            type="button",
            data_ui=self.on_step.given(name),
            aria_current=name == self.at and "step",
            data_key=name,
        )

    def announcement(self) -> str:
        return self.step.said

    def snapshot(self) -> Markup:
        analysis = self.step.analysis
        if self.step.needs_prediction and analysis.exact:
            return on_paper(distribution_chart(analysis.exact), f"The lab. {analysis.question}")
        lines = wrap(analysis.question, 56, max_lines=3)
        card = svg(
            520,
            96 + 22 * len(lines),
            el("rect", x=2, y=2, width=516, height=92 + 22 * len(lines), rx=12, fill="#e0f1fd"),
            (text(260, 38 + 22 * row, words, 17) for row, words in enumerate(lines)),
            text(260, 46 + 22 * len(lines), _LOOP, style=f"fill:{ACCENT}"),
            text(260, 72 + 22 * len(lines), "Run this cell to open the lab.", font_weight=400),
        )
        return on_paper(card, f"The lab. {analysis.question}")

    # Commands

    def work_changed(self) -> None:
        """Called after each of a step's commands, for work that `autosave` does not keep."""

    def _then_keep(self, handler: Callable[[Click], None], click: Click) -> None:
        try:
            handler(click)
        finally:
            self.work_changed()

    def command_named(self, name: str) -> Command | None:
        if own := super().command_named(name):
            return own
        found = commands_of(self.step).get(name)
        return found and replace(found, handler=partial(self._then_keep, found))

    def act(self, action: str, click: Click) -> None:
        self._then_keep(partial(self.step.act, action), click)

    def wants_tick(self) -> bool:
        return self.step.busy()

    @command
    def on_step(self, click: Click) -> None:
        if click.value in self.steps and self._steps[click.value].is_offered:
            self.go(click.value)
