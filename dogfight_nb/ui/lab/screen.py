"""One person's lab: predict, play, pool, simulate, then see the exact working."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any
from weakref import WeakKeyDictionary

from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.work import Work, new_work
from dogfight_nb.classroom.work_file import read_work, write_work
from dogfight_nb.common.errors import BadOption, counted, listed, quoted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.drawing.markup import Markup, join
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.experiment import Experiment

from ..saved_work import Autosave
from ..screen import Click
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

_OF_GAMES: WeakKeyDictionary[Game, dict[object, Work]] = WeakKeyDictionary()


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
        self.open_beside = lambda other, step: self.session.open(type(self)(other, step))

    @classmethod
    def of_odds(
        cls, experiment: Experiment, event: Any, headline: str, game: Game, asker: object = None
    ) -> "LabScreen":
        """Open the lab on odds that a game has shown already, so there is nothing to predict.

        A lab can name a hidden card, so only the same `asker` is given the same lab again.
        """
        work = new_work(experiment, event=event)
        work.event = replace(work.event, name=headline or work.event.name)
        if work.analysis.is_of_one_position:  # No file can hold it, so it lasts as its game does.
            key = asker, experiment.question, work.topic, work.event.name
            work = _OF_GAMES.setdefault(game, {}).setdefault(key, work)
        screen = cls(work, "explain")
        screen.game = game
        return screen

    def take_up(self, work: Work) -> None:
        """Saved work keeps what was here before."""
        self.begin_new_work()
        super().take_up(work)
        self.keeps = (work.kind, f"{work.kind}.room")

    def move_on_to(self, work: Work) -> None:
        self.take_up(work)
        self.go(step_for(work))

    def enter(self, group: Class, seat: int | None) -> None:
        """The same code and seat reopen the same work."""
        work = self.work.in_class(group, seat)
        if work is self.work:
            self._steps["class"] = ClassStep(self)
            self.go(step_for(work))
        elif not self.session.resume(work.identity):
            self.move_on_to(work)

    def pool_codes(self, text: str) -> None:
        self.go("pool")
        assert isinstance(self.step, PoolStep)
        self.step.add_codes(text)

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

    def autosave(self) -> Autosave | None:
        work = self.work
        if work.is_blank or work.analysis.is_of_one_position:
            return None
        lesson, code = work.lesson, work.group and work.group.code
        if work.pool:
            title, detail = f"Class {code}", counted(len(work.pool.results), "result")
        else:
            title = f"Seat {work.seat} in class {code}" if work.seat else "Your lab work"
            detail = counted(len(work.on_screen) + len(work.real), lesson.noun)
        detail += f" · {lesson.title}"
        return Autosave(work.kind, title, detail, self._file_name, write_work(work), work.identity)

    def restore(self, content: bytes) -> None:
        self.move_on_to(read_work(content, self.work))

    @command
    def on_download(self, click: Click) -> None:
        self.session.download(self._file_name, write_work(self.work))
