"""The saved-game format, described in docs/internals/formats/saved-games.md."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from dogfight_nb.common.aliases import Json, JsonObject
from dogfight_nb.common.errors import BadFile, DogfightError
from dogfight_nb.common.files import parse_json, refuse_if_oversized
from dogfight_nb.probability.seeds import derive_seed, read_seed

from .codec import from_json
from .position import in_current_layout, read_position, write_position
from .record import Record
from .rules import AnyRules
from .timeline import Timeline

FORMAT = "dogfight_nb.game"
VERSION = 2
MOST_MOVES = 200_000


@dataclass
class _SavedGame:
    game: str
    rules_revision: int
    options: JsonObject
    seed: int
    chance: Literal["seeded", "table"]
    takebacks: int
    start: JsonObject | None
    actions: list[tuple[Literal[0, 1], str]]
    results: list[int | str]
    position: JsonObject
    # At a real table the position is the last settled one, before this many results were given.
    unsettled: int | None = None
    players: tuple[str, ...] = ("unknown", "unknown")  # The first release did not say.
    retry: bool = False


def write_timeline(timeline: Timeline) -> bytes:
    """Give the content of a saved game's file."""
    record = timeline.record
    if len(record.moves) > MOST_MOVES:
        raise BadFile(f"A saved game holds at most {MOST_MOVES:,} moves. Undo some, then save.")
    state, unsettled = timeline.settled()
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "game": record.rules.name,
        "rules_revision": record.rules.revision,
        "options": record.options.as_dict(),
        "seed": record.seed,
        "chance": "table" if record.at_table else "seeded",
        "players": record.players,
        "takebacks": record.takebacks,
        "retry": record.is_retry,
        "start": record.start and write_position(record.start),
        "actions": record.moves,
        "results": record.results,
        "position": write_position(state),
        "unsettled": unsettled,
    }
    lines = (f'"{name}": {json.dumps(value)}' for name, value in fields.items())
    content = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    refuse_if_oversized(len(content))
    return content


def read_timeline(content: bytes, rules_named: Callable[[str], AnyRules]) -> Timeline:
    """Open a saved game by replaying it, or raise BadFile with the cause."""
    file = _read_envelope(parse_json(content))
    record = _record_of(file, rules_named)
    try:
        timeline = Timeline(record, from_file=True)
        stored = in_current_layout(record.rules, file.position)
        if not _agrees(write_position(timeline.settled()[0]), stored):
            raise BadFile("Its moves do not lead to its position.")
    except DogfightError as error:
        if file.rules_revision == record.rules.revision:
            raise BadFile(
                f"That saved game is impossible. {error} Open an unedited copy."
            ) from error
        return _from_last_position(file, record)
    return timeline


def _record_of(file: _SavedGame, rules_named: Callable[[str], AnyRules]) -> Record:
    try:
        rules = rules_named(file.game)
        options = rules.options.read(file.options)
        seed = read_seed(file.seed)
    except DogfightError as error:
        raise BadFile(f"That saved game cannot be opened. {error}") from error
    if file.rules_revision > rules.revision:
        raise _newer(f"revision {file.rules_revision} of the rules")
    if "to_act" not in file.position or "outcome" not in file.position:
        raise BadFile("That saved game has lost its position. Open an unedited copy.")
    moves = [(int(seat), action) for seat, action in file.actions]
    if file.rules_revision < rules.revision:
        moves = [(seat, rules.migrated(action, file.rules_revision)) for seat, action in moves]
    return Record(
        rules,
        options,
        seed,
        at_table=file.chance == "table",
        start=None if file.start is None else read_position(rules, options, file.start),
        moves=moves,
        results=file.results,
        takebacks=max(0, file.takebacks),
        is_retry=file.retry,
        players=file.players if len(file.players) == 2 else (),
    )


def _from_last_position(file: _SavedGame, record: Record) -> Timeline:
    """Carry on from the stored position, since a corrected rule plays the old moves differently."""
    is_still_dealing = file.unsettled is not None and record.start is None and not record.moves
    start = None if is_still_dealing else read_position(record.rules, record.options, file.position)
    seed = derive_seed(record.seed, len(file.results))
    return Timeline(replace(record.cut(0, 0), start=start, seed=seed), fresh=True)


def _read_envelope(data: Json) -> _SavedGame:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadFile("That is not a saved game. Choose a file that save() or Download wrote.")
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise BadFile(
            "That saved game has no version, or not a whole number for one. Open an unedited copy."
        )
    if version > VERSION:
        raise _newer(f"format version {version}")
    for name in ("actions", "results"):
        if not isinstance(data.get(name), list):
            raise BadFile(f"That saved game has no list of {name}. Open an unedited copy.")
    if len(data["actions"]) > MOST_MOVES:
        raise BadFile(f"That saved game is too long. The limit is {MOST_MOVES:,} moves.")
    return from_json(data, _SavedGame, "That saved game")


def _newer(what: str) -> BadFile:
    return BadFile(f"That game was saved by a newer release ({what}). Upgrade dogfight_nb.")


def _agrees(position: Json, stored: Json) -> bool:
    """Say whether a position agrees with a stored one, in the fields that both releases have."""
    if isinstance(position, dict) and isinstance(stored, dict):
        if stored.keys() == {"winner", "reason"}:  # The reason may have been reworded since.
            return bool(position.get("winner", ()) == stored["winner"])
        fields = {str(name): value for name, value in position.items()}
        return all(_agrees(fields[name], stored[name]) for name in stored.keys() & fields.keys())
    if isinstance(position, list | tuple) and isinstance(stored, list):
        return len(position) == len(stored) and all(map(_agrees, position, stored))
    return bool(position == stored)
