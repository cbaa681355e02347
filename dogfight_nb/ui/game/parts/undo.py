"""Taking moves back."""

from typing import TYPE_CHECKING

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.scene import Scene

from ...screen import Click
from ..part import Part, Sheet
from ..secrecy import start_of_shown_round

if TYPE_CHECKING:
    from ..screen import GameScreen


def undo_point(screen: "GameScreen") -> int:
    """Work out how many moves Undo would keep, or refuse if it has nothing to take back."""
    game, match = screen.game, screen.match

    def last_turn(position: Game) -> int | None:
        if not position.moves:
            return None
        is_alone = len(match.humans) == 1
        return position.undo_point(match.humans[0] if is_alone else position.moves[-1][0])

    point = last_turn(game)
    # Nobody chose a forced move, so go back past it to the last real decision.
    while point and match.humans and screen.driver.makes_forced_moves:
        before = game.after(point)
        if not match.forced_action(before, game.moves[point][0]):
            break
        point = last_turn(before)
    if point is None:
        raise IllegalMove("There is no move of yours to take back yet.")
    start = start_of_shown_round(game, point) if point and not match.bots else None
    return point if start is None else start


class Undo(Part):
    """The Undo button. Two people must both agree, once they have seen what came next."""

    _agreed: frozenset[str] = frozenset()
    _sheet: Sheet | None = None

    def tools(self, scene: Scene) -> object:
        return tool("undo", "Undo", self.on_undo, data_hotkey="u")

    def needs_agreement(self, point: int) -> bool:
        """Decide whether both players must agree to keeping only that many moves."""
        match = self.screen.match
        both_moved = len({seat for seat, _ in self.game.moves[point:]}) == 2
        dice_seen = bool(self.game.chance_results_since(point))
        has_revealed = dice_seen or (both_moved and match.shares_secrets)
        return len(match.humans) == 2 and has_revealed

    @command
    def on_undo(self, click: Click) -> None:
        point = undo_point(self.screen)
        if self.needs_agreement(point):
            self._agreed = frozenset()
            self.screen.dialog = self._sheet = Sheet("Take back the last move?", self._draw)
        else:
            self.game.rewind(point)

    @command
    def on_agree(self, click: Click) -> None:
        if self._sheet is None or self.screen.dialog is not self._sheet:
            return
        self._agreed |= {click.value}
        if self._agreed >= {"0", "1"}:
            self.screen.dialog = None
            self.game.rewind(undo_point(self.screen))

    def _draw(self, scene: Scene) -> Markup:
        agreements = (
            button(
                str(seat) in self._agreed and icon("tick"),
                f"{name} agrees",
                data_ui=self.on_agree.given(seat),
                aria_pressed=str(str(seat) in self._agreed).lower(),
            )
            for seat, name in enumerate(self.game.sides)
        )
        return join(
            el(
                "p", "You have both seen dice, cards or choices since then, so you must both agree."
            ),
            el("div.df-row", agreements, button("No, play on", data_ui=self.screen.on_close)),
        )


class ChangeOfMind(Part):
    """Lets a board take back a turn that is only half made, with `data_ui="instead"`."""

    @command
    def on_instead(self, click: Click) -> None:
        """Take back the unfinished turn, and begin it another way if the click says how."""
        game, match, seat = self.game, self.screen.match, self.screen.acting_seat()
        point = game.undo_point(seat)
        if point is None or not game.rules.continues_turn(game.legal_actions(seat)[0]):
            return
        others_moved = any(mover != seat for mover, _ in game.moves[point:])
        if match.remote and (others_moved or game.chance_results_since(point)):
            raise IllegalMove("It is too late to change that. Ask to take it back with Undo.")
        if click.value:
            game.after(point).play(seat, click.value)  # A bad move is refused before the undo.
        looking = match.looking
        game.undo(seat)
        match.looking = looking
        if click.value:
            game.play(seat, click.value)
