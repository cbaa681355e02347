"""One person's lab: predict, play, pool, simulate, then see the exact working."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any

from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.neighbours import house_rules_of
from dogfight_nb.classroom.work import Work, new_work, read_work
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.drawing.markup import Markup, join
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.experiment import Experiment

from ..screen import Click
from ..shelf import Kept
from .change import ChangeStep
from .class_step import ClassStep
from .explain import ExplainStep
from .play import PlayStep
from .pool import PoolStep
from .predict import PredictStep
from .quiz import QuizStep
from .simulate import SimulateStep
from .step import projector_tool
from .view import LabView


def step_for(work: Work) -> str:
    """Where someone picks up their work."""
    if work.pool:
        return "pool" if work.pool.kept else "class"
    return "play" if work.unlocked else "predict"


class LabScreen(LabView):
    steps = MappingProxyType(
        {
            "class": ClassStep,
            "predict": PredictStep,
            "play": PlayStep,
            "pool": PoolStep,
            "simulate": SimulateStep,
            "explain": ExplainStep,
            "change": ChangeStep,
            "quiz": QuizStep,
        }
    )

    def __init__(self, work: Work, start: str | None = None) -> None:
        start = step_for(work) if start is None else start
        if not isinstance(start, str) or start not in self.steps:
            raise BadOption(f"There is no step {quoted(start)}. Choose {listed(self.steps)}.")
        work.unlocked |= start != "predict"
        super().__init__(work, start)
        self.open_beside = lambda other, step: self.host.open(type(self)(other, step))

    @classmethod
    def of_odds(cls, experiment: Experiment, event: Any, headline: str, game: Game) -> "LabScreen":
        """For odds that a game has shown already, so there is nothing left to predict."""
        work = new_work(experiment, event=event)
        work.event = replace(work.event, name=headline or work.event.name)
        screen = cls(work, "explain")
        screen.house_rules = house_rules_of(game)
        return screen

    def take_up(self, work: Work) -> None:
        super().take_up(work)
        self.keeps = (work.kind,)

    def enter(self, group: Class, seat: int | None) -> None:
        self.move_on_to(self.work.in_class(group, seat))

    def move_on_to(self, work: Work) -> None:
        """Change to other work. The browser keeps its copy of this."""
        if work is not self.work:
            self.begin_new_work()
        self.take_up(work)
        self.go(step_for(work))

    def tools(self) -> Markup:
        if self.work.analysis.is_of_one_position:
            return projector_tool()
        return join(
            projector_tool(),
            tool("download", "Save", self.on_download, aria_label="Save: download this work"),
            self.open_tool(),
        )

    # Keeping the work

    @property
    def _file_name(self) -> str:
        name = self.work.analysis.experiment.name if self.work.analysis.is_named else "own"
        return f"{name}.lab.json"

    def kept(self) -> Kept | None:
        work = self.work
        made = work.on_screen or work.real or work.begun or work.answers
        if work.analysis.is_of_one_position or not (
            made or work.group or work.prediction is not None
        ):
            return None
        if work.pool and work.group:
            label = f"the pool of class {work.group.code}"
        else:
            label = f"the work of seat {work.seat}" if work.seat else "your work"
        return Kept(work.kind, label, work.analysis.question, self._file_name, work.write())

    def restore(self, content: bytes) -> None:
        self.move_on_to(read_work(content, self.work))

    @command
    def on_download(self, click: Click) -> None:
        self.host.download(self._file_name, self.work.write())
