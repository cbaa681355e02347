"""Keeping a campaign in a file."""

from pathlib import Path
from typing import Any, cast

from dogfight_nb import BadFile, Game
from dogfight_nb.kit import Record
from dogfight_nb.kit.files import parse_json, read_bytes, write_whole

from ..rules.state import War


def _is_start_of(saved: Any, record: Record) -> bool:
    """Whether a saved game is this one, at this move or an earlier one."""
    try:
        moves, results = [tuple(move) for move in saved["actions"]], saved["results"]
        same_game = (saved["game"], saved["seed"]) == (record.rules.name, record.seed)
        same_dice = results == record.results[: len(results)]
    except (LookupError, TypeError):
        return False
    return same_game and same_dice and moves == record.moves[: len(moves)]


class Autosave:
    """Saves after each change, but never over work that this game does not hold."""

    def __init__(self, game: Game, file: Path, content: bytes) -> None:
        self._game, self._file, self._written = game, file, content
        self._record = game.timeline.record

    def __call__(self, change: str) -> None:
        timeline = self._game.timeline
        before_undo, self._record = self._record, timeline.record
        mission = cast(War, timeline.state).mission
        if change == "play" and mission and 0 < len(mission.waiting) < len(mission.sections):
            return  # Once a turn is enough for a dogfight.
        try:
            self._refuse_if_changed(before_undo, timeline.record)
            write_whole(self._file, content := self._game.to_bytes())
        except BadFile as error:
            raise BadFile(f"The move is made, but the file is not saved. {error}") from error
        self._written = content

    def _refuse_if_changed(self, *records: Record) -> None:
        if not self._file.exists() or (content := read_bytes(self._file)) == self._written:
            return
        saved = parse_json(content)
        if not any(_is_start_of(saved, record) for record in records):
            raise BadFile(
                f"{self._file.name} has been changed since it was opened here. "
                "Open it again, or save this game under another name."
            )
