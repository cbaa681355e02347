"""The teacher's lab in a live class. It is made for the projector, so it too waits for Reveal."""

from pathlib import Path
from types import MappingProxyType

from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, join
from dogfight_nb.ui.lab.change import ChangeStep
from dogfight_nb.ui.lab.explain import ExplainStep
from dogfight_nb.ui.lab.screen import LabScreen
from dogfight_nb.ui.lab.simulate import SimulateStep
from dogfight_nb.ui.lab.step import LabStep, projector_tool
from dogfight_nb.ui.screen import Click

from .. import invitation
from .games_step import GamesStep
from .state import PUPILS_STEPS, SHOW_THE_ANSWER, ClassState
from .teacher_steps import (
    CurtainStep,
    LiveMarksStep,
    LivePValueStep,
    LobbyStep,
    PredictionsStep,
    ResultsStep,
    TeachersLab,
)

STYLE = Path(__file__).with_name("live.css")


class TeacherScreen(TeachersLab):
    """Shows the class's work as it arrives, with the buttons that set the pace."""

    styles = (*TeachersLab.styles, invitation.STYLE, STYLE)
    steps = MappingProxyType(
        {
            "class": LobbyStep,
            "predict": PredictionsStep,
            "play": ResultsStep,
            "simulate": SimulateStep,
            "explain": ExplainStep,
            "change": ChangeStep,
            "p-value": LivePValueStep,
            "quiz": LiveMarksStep,
            "games": GamesStep,
        }
    )

    def __init__(self, state: ClassState) -> None:
        self.state = state
        self.room = state.room
        at = "games" if state.pairs.rounds.is_on else ["class", *state.open_steps][-1]
        super().__init__(state.work, at)
        self._curtain = CurtainStep(self)
        self.open_beside = lambda other, step: self.session.open(LabScreen(other, step))

    @property
    def step(self) -> LabStep:
        is_hidden = self.at in SHOW_THE_ANSWER and not self.state.revealed
        return self._curtain if is_hidden else super().step

    def has_padlock(self, name: str) -> bool:
        """Whether a step is shut to the pupils. No step is shut to the teacher."""
        return name in PUPILS_STEPS and name not in self.state.open_steps

    @property
    def who(self) -> str:
        return f"Live · {counted(len(self.room.guests), 'pupil')} · code {self.room.code}"

    def tools(self) -> Markup:
        return join(self._pace_buttons(), self.reveal_button(), projector_tool())

    def _pace_buttons(self) -> Markup | None:
        at = self.at
        opened = self.state.open_steps
        if at not in PUPILS_STEPS or self.step is self._curtain:
            return None
        if at not in opened:
            words = f"Open {self.step.title} for pupils"
            return button(words, look="primary", data_ui=self.on_call.given(at), data_key="call")
        is_elsewhere = at != opened[-1] or self.state.pairs.rounds.is_on
        return join(
            is_elsewhere and button("Call pupils here", data_ui=self.on_call.given(at)),
            button(icon("lock"), "Shut", data_ui=self.on_shut.given(at), data_key="shut"),
        )

    def name_of(self, guest: int) -> str:
        return str(guest)

    @command
    def on_call(self, click: Click) -> None:
        if click.value in PUPILS_STEPS:
            self.state.call_to(click.value)

    @command
    def on_shut(self, click: Click) -> None:
        self.state.shut(click.value)
