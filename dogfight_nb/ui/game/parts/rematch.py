"""Playing again: a rematch, the next opponent up, or the full game after a short one."""

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.registry import new_game
from dogfight_nb.framework.scene import Scene
from dogfight_nb.probability.seeds import derive_seed

from ...screen import Click
from .. import ladder
from ..match import HUMAN
from ..part import Part
from .saving import move_on

_MOST_SEEDS = 500  # that are tried for a first game


def restarted(game: Game) -> Game:
    """Make the same game again from its start, with other dice."""
    return game.restarted(derive_seed("rematch", game.seed))


def with_good_opening(game: Game, board: Board) -> Game:
    """Restart a new game with other dice until its board finds that it suits a first game."""
    for _ in range(_MOST_SEEDS):
        if board.suits_first_game(game):
            break
        game = restarted(game)
    return game


class Rematch(Part):
    """Offers the next game when one ends, and records the opponents that have been beaten."""

    sets_up_for_player = False  # True in a game that the menu started

    def game_changed(self, change: str) -> None:
        """Record a win. It counts if it was played by hand, with no move taken back."""
        screen, level = self.screen, self._level_beaten()
        is_first_try = not (self.game.takebacks or self.game.is_retry)
        if level and screen.session.is_handling_message and is_first_try:
            ladder.record_win(screen.session.progress, self.game.name, level)

    def _level_beaten(self) -> str | None:
        match, outcome = self.screen.match, self.game.outcome
        return ladder.level_faced(match) if outcome and match.humans == (outcome.winner,) else None

    def _next_level(self) -> str | None:
        level = self._level_beaten()
        return level and ladder.above(level)

    def _is_short_game(self) -> bool:
        options, short = self.game.rules.options, self.screen.board.first_game
        return options.read({}).as_dict() != self.game.options == options.read(short).as_dict()

    def ending_buttons(self, scene: Scene) -> object:
        again = icon("again"), "Rematch"
        if level := self._next_level():
            onward = _main_button((f"Next: the {level}", icon("forward")), self.on_next_opponent)
        elif self._level_beaten() and self._is_short_game():
            onward = _main_button(("Next: the full game", icon("forward")), self.on_full_game)
        else:
            return _main_button(again, self.on_rematch)
        return onward, button(again, data_ui=self.on_rematch)

    def _next_game(self) -> Game:
        game = restarted(self.game)
        return with_good_opening(game, self.screen.board) if self.sets_up_for_player else game

    def set_up(self) -> None:
        """Make the opening moves for the player, if the menu started this game."""
        screen = self.screen
        shortcut = screen.board.first_game_shortcut
        if self.sets_up_for_player and shortcut and screen.actor is not None:
            screen.driver.run_shortcut(shortcut, screen.actor)

    @command
    def on_rematch(self, click: Click) -> None:
        move_on(self.screen, self._next_game(), self.screen.match.players)
        self.set_up()

    @command
    def on_next_opponent(self, click: Click) -> None:
        if not (level := self._next_level()):
            raise IllegalMove("Win this game first, or choose an opponent under New game.")
        players = [HUMAN if player == HUMAN else level for player in self.screen.match.players]
        move_on(self.screen, self._next_game(), players)
        self.set_up()

    @command
    def on_full_game(self, click: Click) -> None:
        self.sets_up_for_player = False
        move_on(self.screen, new_game(self.game.name), self.screen.match.players)


def _main_button(content: object, handler: object) -> Markup:
    return button(content, look="primary", data_ui=handler, data_focus=True)
