"""The card that ends a game: who won, how it went, and where to go next."""

from math import cos, radians, sin

from dogfight_nb.classroom.debrief import has_debrief
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.aircraft import plane
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.scene import Scene

from ...screen import Link
from .. import ladder
from ..match import Phase
from ..part import Part
from .rematch import Rematch


class Ending(Part):
    """Draws the card. Other parts add their buttons to it with `ending_buttons`."""

    def panel(self, scene: Scene) -> object:
        screen, outcome = self.screen, self.game.outcome
        if screen.phase is not Phase.OVER or outcome is None:
            return None
        humans = screen.match.humans
        is_defeat = len(humans) == 1 and outcome.winner == 1 - humans[0]
        is_victory = outcome.winner is not None and not is_defeat
        words = el(
            "div.df-ending-words",
            el("strong", screen.match.result),
            el("p", screen.board.story(scene) or self._plain_story(outcome.winner)),
            self._footnote(),
        )
        return el(
            "div.df-ending",
            _medal(screen.board, outcome.winner, has_laurel=is_victory),
            words,
            el("div.df-row", (part.ending_buttons(scene) for part in screen.parts)),
            class_=is_victory and "df-victory",
            data_sound="win" if is_victory else "lose",
            data_key="ending",
        )

    def _plain_story(self, winner: int | None) -> str:
        sides, moves = self.game.sides, counted(len(self.game.moves), "move")
        if winner is None:
            return f"After {moves}, nothing parts {sides[0]} and {sides[1]}."
        return f"{sides[winner]} beat {sides[1 - winner]} in {moves}."

    def _footnote(self) -> Markup | None:
        if self.game.is_retry:
            return el("small", "This was a second try.")
        if self.game.takebacks:
            return el("small", "Moves were taken back in this game.")
        if self.screen.part(Rematch) and ladder.level_faced(self.screen.match):
            return ladder.draw(ladder.beaten(self.screen.session.progress, self.game.name))
        return None


class DebriefButton(Part):
    """Adds Luck or skill? to the card, if the game has a debrief."""

    def ending_buttons(self, scene: Scene) -> object:
        is_offered = has_debrief(self.game) and Link.DEBRIEF in self.screen.links()
        return is_offered and button(icon("chart"), "Luck or skill?", data_ui=Link.DEBRIEF)


def _medal(board: Board, winner: int | None, has_laurel: bool) -> Markup:
    """Draw the winner's plane on a disc, or both planes for a draw."""
    if winner is None:
        planes = join(
            moved(x, 0, plane(board.airframe, livery, 40))
            for x, livery in zip((-21, 21), board.liveries, strict=True)
        )
    else:
        planes = plane(board.airframe, board.liveries[winner], 62)
    disc = el("circle.df-medal-disc", r=44)
    return svg(128, 128, moved(64, 64, disc, has_laurel and _laurel(), planes), class_="df-medal")


def _laurel() -> Markup:
    leaves = join(
        el(
            "path",
            d="M0 0Q-11-5-10-17Q0-12 0 0Q8-7 5-17Q-2-10 0 0",
            transform=f"translate({-52 * sin(radians(angle)):.1f} {52 * cos(radians(angle)):.1f})"
            f" rotate({angle - 80})",
        )
        for angle in range(8, 150, 17)
    )
    return el("g.df-laurel", leaves, el("g", leaves, transform="scale(-1 1)"))
