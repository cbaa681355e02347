"""Keeping a campaign in a file."""

from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, cast

from dogfight_nb import BadFile, Game, new_game
from dogfight_nb.kit import quoted
from dogfight_nb.kit.files import game_from_bytes, read_bytes, write_whole

from ..rules.state import War


class _History(NamedTuple):
    """All that has happened in a game, at one moment."""

    game: tuple[str, int]  # its name and its seed
    moves: tuple[tuple[int, str], ...]
    results: tuple[object, ...]

    @classmethod
    def of(cls, game: Game) -> "_History":
        """Take the history of a game as it stands."""
        return cls((game.name, game.seed), tuple(game.moves), tuple(game.chance_results))

    def is_start_of(self, later: "_History") -> bool:
        """Say whether a later history begins with all of this one."""
        return (
            self.game == later.game
            and self.moves == later.moves[: len(self.moves)]
            and self.results == later.results[: len(self.results)]
        )


class ClubFile:
    """A file that is saved after each change to a campaign, but never over other work.

    Args:
        path: The file. If it does not exist, an open campaign is begun in it.
        options: The options of that new campaign.

    Attributes:
        game: The campaign that is being saved.
    """

    def __init__(self, path: str | PathLike[str], **options: Any) -> None:
        if not isinstance(path, str | PathLike):
            raise BadFile(f'{quoted(path)} is not a file name. Give one like "club.json".')
        self._file = Path(path).expanduser().absolute()
        self.game = new_game("korea", **{"missions": 0, **options})
        if self._file.exists():
            self._written = read_bytes(self._file)
            self.game = game_from_bytes(self._written)
        else:
            self._written = self.game.to_bytes()
            write_whole(self._file, self._written)
        if self.game.name != "korea":
            raise BadFile(
                f"{self._file.name} holds a game of {self.game.rules.title}, not a Korean "
                "campaign. Open it with df.load(), or give another file."
            )
        self._saved = self._latest = _History.of(self.game)
        self.game.watch(self._on_change)

    def follow(self, game: Game) -> None:
        """Save another copy of the same campaign from now on, such as one that was uploaded.

        Raises:
            BadFile: If the file holds moves that this game lacks. It is then left as it is.
        """
        if game is self.game:
            return
        history = _History.of(game)
        if not self._saved.is_start_of(history):
            holds = "later moves" if history.game == self._saved.game else "the earlier campaign"
            raise BadFile(
                f"This game is not kept in {self._file.name}, which still holds {holds}. "
                "Use Save to download this one."
            )
        self.game.unwatch(self._on_change)
        self.game = game
        self._latest = history
        game.watch(self._on_change)
        self._save(history)

    def _on_change(self, change: str) -> None:
        before = self._latest
        self._latest = _History.of(self.game)
        mission = cast(War, self.game.state).mission
        if change == "play" and mission and 0 < len(mission.waiting) < len(mission.sections):
            return  # Once a turn is enough for a dogfight.
        try:
            self._save(before)
        except BadFile as error:
            raise BadFile(f"The move is made, but the file is not saved. {error}") from error

    def _save(self, before: _History) -> None:
        """Write the game, unless the file has gained moves that it does not have and never had."""
        if self._file.exists() and (found := read_bytes(self._file)) != self._written:
            in_file = _History.of(game_from_bytes(found))
            if not (in_file.is_start_of(before) or in_file.is_start_of(self._latest)):
                raise BadFile(
                    f"{self._file.name} has been changed since it was opened here. "
                    "Open it again, or save this game under another name."
                )
        content = self.game.to_bytes()
        write_whole(self._file, content)
        self._written = content
        self._saved = self._latest
