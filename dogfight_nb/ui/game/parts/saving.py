"""Keeping a game: in the browser after each move, and as a file when asked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dogfight_nb.common.errors import BadFile
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import game_from_bytes
from dogfight_nb.framework.scene import Scene

from ...saved_work import Autosave
from ...screen import Click
from ..match import Player, players_named
from ..part import Part

if TYPE_CHECKING:
    from ..screen import GameScreen


def file_name(game: Game) -> str:
    """Name the file that a game is downloaded as."""
    return f"{game.name}.dogfight.json"


def _has_begun(screen: "GameScreen") -> bool:
    return any(seat in screen.match.humans for seat, _ in screen.game.moves)


def move_on(screen: "GameScreen", game: Game, players: Sequence[Player] | None) -> None:
    """Put another game on the board. The one that is left is kept, even if code played it."""
    if _has_begun(screen):
        screen.keep_from_now()
    screen.session.keep()
    screen.replace_match(game, players)


class Saving(Part):
    """Save, Open, and the copy that the browser keeps."""

    def __init__(self, screen: "GameScreen") -> None:
        super().__init__(screen)
        screen.keeps = (screen.game.name, f"{screen.game.name}.*")
        screen.offers_to_resume = not _has_begun(screen)
        self._kept_work: str | None = None  # the `work_id` of the game that is being kept

    def keep_from_now(self) -> None:
        self._kept_work = self.screen.work_id

    def more_tools(self, scene: Scene) -> object:
        return tool("download", "Save as a file", self.on_download), self.screen.open_tool()

    @command
    def on_download(self, click: Click) -> None:
        self.screen.session.download(file_name(self.game), self.game.to_bytes())

    def restore(self, content: bytes) -> None:
        game = game_from_bytes(content)
        if game.name != self.game.name:
            raise BadFile(
                f"That is a game of {game.rules.title}. Open it on the menu, or on its own board."
            )
        move_on(self.screen, game, players_named(game.players, self.screen.match.players))
        self.keep_from_now()

    def autosave(self) -> Autosave | None:
        game = self.game
        if self._kept_work != self.screen.work_id:
            return None
        kind = game.name
        title, detail = self.screen.board.save_label(game.view()) or self._label()
        if game.is_retry:
            kind += ".retry"
            title = f"A second try at {game.rules.title}"
        is_offered = not (game.outcome or game.is_retry)
        return Autosave(kind, title, detail, file_name(game), game.to_bytes(), offer=is_offered)

    def _label(self) -> tuple[str, str]:
        game, match = self.game, self.screen.match
        progress = match.result if game.outcome else f"Move {len(game.moves)}"
        if not match.is_seated:
            return game.rules.title, progress
        players = "two bots" if match.bots else "two people"
        if len(match.bots) == 1:
            players = f"against {match.describe(match.bots[0])}"
        return game.rules.title, f"{progress} · {players}"
