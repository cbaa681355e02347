"""A lesson's game on the projector: a set position, one step at a time, with the odds hidden."""

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.board import Scene
from dogfight_nb.kit.lesson import Lesson
from dogfight_nb.kit.registry import new_game, rules_named
from dogfight_nb.probability.chance import read_seed
from dogfight_nb.ui.game import page as game_page
from dogfight_nb.ui.game.match import HUMAN
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.lab.screen import LabScreen
from dogfight_nb.ui.lab.step import STYLE, projector_tool
from dogfight_nb.ui.screen import Click


def _fresh(name: str, lesson: Lesson) -> Game:
    rules = rules_named(name)
    if lesson.position:
        return Game.at_position(rules, lesson.position(), read_seed(None))
    return new_game(name, **next(iter(rules.presets.values()), {}))


class Demonstration(GameScreen):
    def __init__(self, name: str, lesson: Lesson) -> None:
        game = _fresh(name, lesson)
        players = [HUMAN, HUMAN]
        if game.rules.has_secrets:  # Nobody can look away from a projector.
            players[1 - game.to_act[0]] = "rookie"
        super().__init__(game, players)
        self.lesson, self.show_odds, self.keeps = lesson, False, ()
        self.styles = (*self.styles, STYLE)

    def kept(self) -> None:
        return None

    def tools(self, scene: Scene) -> Markup:
        return join(
            tool("undo", "Undo", "undo", data_hotkey="u"),
            tool("again", "Again", "rematch"),
            game_page.odds_tool(self),
            tool("book", "Rules", "rule", data_hotkey="r"),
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
                button(icon("again"), "Again", data_ui="rematch"),
                button("Back to the lesson", look="primary", data_ui="back", data_focus=True),
            ),
        )

    @command
    def on_undo(self, click: Click) -> None:
        """The teacher is the only player, so there is nobody to ask."""
        if (point := self.undo_point) is None:
            raise IllegalMove("There is no move to take back yet.")
        self.game.timeline.take_back(point)


class LessonScreen(LabScreen):
    """The lab, with its lesson's game to watch first."""

    can_demonstrate = True

    @command
    def on_watch(self, click: Click) -> None:
        if game := self.work.analysis.game:
            self.host.open(Demonstration(game, self.work.lesson))
