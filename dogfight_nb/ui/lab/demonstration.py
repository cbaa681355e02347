"""A lesson's game on the projector: a set position, one step at a time, with the odds hidden."""

from dogfight_nb.classroom.lessons import game_of_lesson
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import el
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.framework.scene import Scene

from ..game.match import HUMAN
from ..game.part import Part
from ..game.parts.preferences import OddsSwitch
from ..game.parts.rematch import restarted
from ..game.parts.undo import Undo
from ..game.screen import ESSENTIAL_PARTS, GameScreen
from ..lab.step import STYLE, projector_tool
from ..screen import Click


class Demonstration(GameScreen):
    """A game in which the teacher plays both sides, unless it has secrets."""

    def __init__(self, name: str, lesson: Lesson) -> None:
        game = game_of_lesson(name)
        players = [HUMAN, HUMAN]
        if game.rules.has_secrets:  # Nobody can look away from a projector.
            players[1 - game.to_act[0]] = "rookie"
        parts: list[type[Part]] = [TeachersUndo, LessonControls, OddsSwitch, *ESSENTIAL_PARTS]
        super().__init__(game, players, parts)
        self.lesson = lesson
        self.show_odds = False
        self.styles = (*self.styles, STYLE)


class TeachersUndo(Undo):
    def needs_agreement(self, point: int) -> bool:
        """The teacher is the only player, so there is nobody to ask."""
        return False


class LessonControls(Part):
    """What to point out, and the ways to play it again or go back to the lesson."""

    screen: Demonstration

    def tools(self, scene: Scene) -> object:
        return tool("again", "Again", self.on_rematch), projector_tool()

    def strip(self, scene: Scene) -> object:
        return el("p.dfl-show", self.screen.lesson.show)

    def ending_buttons(self, scene: Scene) -> object:
        back = self.screen.on_back
        return (
            button(icon("again"), "Again", data_ui=self.on_rematch),
            button("Back to the lesson", look="primary", data_ui=back, data_focus=True),
        )

    @command
    def on_rematch(self, click: Click) -> None:
        self.screen.start(restarted(self.game))
