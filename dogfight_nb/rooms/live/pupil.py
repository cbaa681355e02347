"""A pupil's lab in a live class. It has no step and no command that is the teacher's."""

from collections.abc import Collection
from types import MappingProxyType

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import Command, commands_of
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.ui.game.parts.preferences import OddsSwitch
from dogfight_nb.ui.lab.change import ChangeStep
from dogfight_nb.ui.lab.explain import ExplainStep
from dogfight_nb.ui.lab.play import PlayStep
from dogfight_nb.ui.lab.predict import PredictStep
from dogfight_nb.ui.lab.quiz import QuizStep
from dogfight_nb.ui.lab.simulate import SimulateStep
from dogfight_nb.ui.lab.step import LabStep
from dogfight_nb.ui.lab.view import LabView
from dogfight_nb.ui.screen import Link

from ..errors import Refused
from ..table import Table
from ..table_screen import TABLE_PARTS, TableScreen
from .state import ClassState

# The browser sends these by itself, so one may arrive just after the class has moved on.
_SENT_UNASKED = ("tick", "typing", "guessing", "slide")


class SeatStep(LabStep):
    """Where a pupil waits until the teacher opens a step."""

    title = "Seat"
    picture = "people"
    needs_prediction = False

    def draw(self) -> Markup:
        words = "You are in. Your teacher will open each step."
        self.said = f"Seat {self.work.seat}. {words}"
        return self.title_card(
            el("p.dfl-big", f"Seat {self.work.seat}"),
            el("p.dfl-lead", words),
            el("p.df-muted", "If this page is closed, open the same link to come back."),
        )


class LivePlayStep(PlayStep):
    """Play, with no code to hand in."""

    @property
    def result_code(self) -> None:
        """Give no code to hand in, since results reach the teacher by themselves."""


class PupilScreen(LabView):
    """One seat's lab, at the pace that the teacher sets."""

    steps = MappingProxyType(
        {
            "seat": SeatStep,
            "predict": PredictStep,
            "play": LivePlayStep,
            "simulate": SimulateStep,
            "explain": ExplainStep,
            "change": ChangeStep,
            "quiz": QuizStep,
        }
    )

    def __init__(self, state: ClassState, seat: int) -> None:
        self.state = state
        super().__init__(state.work_of(seat), "seat")
        self._chosen_at_call = -1

    def why_shut(self, name: str) -> str:
        opened = self.state.open_steps
        has_predicted = self.work.prediction is not None
        if name == "seat":
            return ""
        if name not in opened:
            return f"Your teacher has not opened {self.steps[name].title} yet."
        if self.state.revealed:
            is_late = name == "predict" and not has_predicted
            return "The answer is out, so it is too late to predict." if is_late else ""
        waits = name != "predict" and "predict" in opened and not has_predicted
        return "Lock in your prediction first." if waits else ""

    @property
    def at(self) -> str:
        """The pupil's own choice, until the teacher next calls the class to a step."""
        own = [self._chosen] if self._chosen_at_call == self.state.calls else []
        wanted = [*own, *reversed(self.state.open_steps), "seat"]
        return next(name for name in wanted if not self.why_shut(name))

    @at.setter
    def at(self, name: str) -> None:
        self._chosen = name
        self._chosen_at_call = self.state.calls

    def command_named(self, name: str) -> Command | None:
        if name == QuizStep.on_answer.name and self.state.shows_answers:
            raise IllegalMove("The answers are on the projector, so no more can be handed in.")
        if found := super().command_named(name):
            return found
        if name not in _SENT_UNASKED and any(
            name in commands_of(step) for step in self._steps.values()
        ):
            raise IllegalMove("That step is not open now.")
        return None

    def work_changed(self) -> None:
        """Save the work before it is drawn. If that fails, go back to what was last saved."""
        try:
            self.state.hand_in(self.work)
        except Refused:
            self.take_up(self.state.work_of(self.work.seat or 0))
            raise


class PairScreen(TableScreen):
    """A pair's game, with no odds or debrief until Reveal, since they could give the answer."""

    def __init__(self, table: Table, member: int, revealed: bool) -> None:
        parts = [part for part in TABLE_PARTS if revealed or part is not OddsSwitch]
        super().__init__(table, member, parts)
        self._revealed = revealed
        self.show_odds = revealed

    def links(self) -> Collection[Link]:
        """Link only to the debrief, after Reveal. Odds would open a whole lab, with its answers."""
        return {Link.DEBRIEF} if self._revealed and self.game.outcome else ()
