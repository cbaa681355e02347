"""A lesson's game on the projector: a set position, one step at a time, with the odds hidden."""

from dogfight_nb.classroom.lessons import game_of_lesson
from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.framework.scene import Scene

from ..game import page as game_page
from ..game.match import HUMAN
from ..game.screen import GameScreen
from ..lab.step import STYLE, projector_tool
from ..screen import Click


class Demonstration(GameScreen):
    def __init__(self, name: str, lesson: Lesson) -> None:
        game = game_of_lesson(name)
        players = [HUMAN, HUMAN]
        if game.rules.has_secrets:  # Nobody can look away from a projector.
            players[1 - game.to_act[0]] = "rookie"
        super().__init__(game, players)
        self.lesson, self.show_odds, self.keeps = lesson, False, ()
        self.styles = (*self.styles, STYLE)

    def autosave(self) -> None:
        return None

    def tools(self, scene: Scene) -> Markup:
        return join(
            tool("undo", "Undo", self.on_undo, data_hotkey="u"),
            tool("again", "Again", self.on_rematch),
            game_page.odds_tool(self),
            game_page.rules_tool(self),
            projector_tool(),
        )

    def aside(self, scene: Scene) -> Markup:
        return join(el("p.dfl-show", self.lesson.show), super().aside(scene))

    def cover(self, scene: Scene) -> Markup | None:
        if not self.game.outcome or self.review:
            return super().cover(scene)
        return join(
            el("strong", self.game.outcome.reason),
            el(
                "div.df-row",
                button(icon("again"), "Again", data_ui=self.on_rematch),
                button("Back to the lesson", look="primary", data_ui=self.on_back, data_focus=True),
            ),
        )

    @command
    def on_undo(self, click: Click) -> None:
        """The teacher is the only player, so there is nobody to ask."""
        if (point := self.undo_point) is None:
            raise IllegalMove("There is no move to take back yet.")
        self.game.rewind(point)
