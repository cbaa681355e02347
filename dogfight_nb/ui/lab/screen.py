"""One person's lab: predict, play, pool, simulate, then see the exact working."""

from types import MappingProxyType

from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.hand_ins import find_hand_ins
from dogfight_nb.classroom.work import Work
from dogfight_nb.classroom.work_file import read_work, write_work
from dogfight_nb.common.errors import BadOption, counted, listed, quoted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.drawing.markup import Markup, join

from ..saved_work import Autosave
from ..screen import Click
from .change import ChangeStep
from .class_step import ClassStep
from .explain import ExplainStep
from .marks import MarksStep
from .p_value import PValueStep
from .play import PlayStep
from .pool import PoolStep
from .predict import PredictStep
from .quiz import QuizToHandIn
from .simulate import SimulateStep
from .step import projector_tool
from .view import LabView


def step_for(work: Work) -> str:
    """Return the step at which someone picks up their work."""
    if work.hand_ins:
        return "marks"
    if work.pool:
        return "pool" if work.pool.kept else "class"
    return "play" if work.unlocked else "predict"


class LabScreen(LabView):
    """The whole lab, for someone alone, a pupil with a class code, or their teacher."""

    steps = MappingProxyType(
        {
            "class": ClassStep,
            "predict": PredictStep,
            "play": PlayStep,
            "pool": PoolStep,
            "simulate": SimulateStep,
            "explain": ExplainStep,
            "change": ChangeStep,
            "p-value": PValueStep,
            "quiz": QuizToHandIn,
            "marks": MarksStep,
        }
    )

    def __init__(self, work: Work, start: str | None = None) -> None:
        start = step_for(work) if start is None else start
        if not isinstance(start, str) or start not in self.steps:
            raise BadOption(f"There is no step {quoted(start)}. Choose {listed(self.steps)}.")
        work.unlocked |= start != "predict"
        super().__init__(work, start)
        self.open_beside = lambda other, step: self.session.open(self.beside(other, step))

    def beside(self, other: Work, step: str) -> "LabScreen":
        """Make a lab for other work, to open on top of this one."""
        return LabScreen(other, step)

    def take_up(self, work: Work) -> None:
        """Show other work. What was here before stays in Saved work."""
        self.begin_new_work()
        super().take_up(work)
        self.keeps = tuple(kind + end for kind in work.kinds_to_resume for end in ("", ".room"))

    def move_on_to(self, work: Work) -> None:
        """Show other work, at the step where it was left."""
        self.take_up(work)
        self.go(step_for(work))

    def enter(self, group: Class, seat: int | None, is_same_pupil: bool = False) -> None:
        """Join a class, or with no seat teach it. The same code and seat reopen the same work.

        Args:
            group: The class.
            seat: The pupil's number.
            is_same_pupil: Whether the prediction and real trials at the old seat move along too.
        """
        work = self.work.in_class(group, seat)
        if work is self.work:
            self._steps["class"] = ClassStep(self)
            self.go(step_for(work))
        elif not self.session.resume(work.identity):
            if is_same_pupil:
                work.bring_along(self.work)
            if is_same_pupil and work.real:  # They are moved, so that they count only once.
                self.work.real = []
                self.session.keep()
            self.move_on_to(work)

    def take_in(self, text: str) -> None:
        """Add pupils' result codes or hand-ins, and turn to the step that shows them."""
        self.work.unlocked = True
        self.go("marks" if find_hand_ins(text).hand_ins or not self.work.pool else "pool")
        assert isinstance(self.step, MarksStep | PoolStep)
        self.step.take_in(text)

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
        name = self.work.analysis.name.replace(" ", "-") if self.work.analysis.is_named else "own"
        return f"{name}.lab.json"

    def autosave(self) -> Autosave | None:
        work = self.work
        if work.is_blank or work.analysis.is_of_one_position:
            return None
        lesson = work.lesson
        code = work.group and work.group.name
        if work.pool:
            title, detail = f"Class {code}", counted(len(work.pool.results), "result")
        else:
            title = f"Seat {work.seat} in class {code}" if work.seat else "Your lab work"
            detail = counted(len(work.on_screen) + len(work.real), lesson.noun)
        if work.hand_ins:
            detail += f", {counted(len(work.hand_ins), 'hand-in')}"
        detail += f" · {lesson.title}"
        return Autosave(work.kind, title, detail, self._file_name, write_work(work), work.identity)

    def restore(self, content: bytes) -> None:
        work = read_work(content, self.work)
        self.move_on_to(work)
        self.notice = work.warning

    @command
    def on_download(self, click: Click) -> None:
        self.session.download(self._file_name, write_work(self.work))
