"""The roster as CSV."""

import re
from typing import Any

from dogfight_nb.common import sheets
from dogfight_nb.common.errors import BadFile
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import View

from ..rules import host
from ..rules.roster import MOST_ROWS, BadRow

HEADINGS = (
    *("Player", "Kind", "Pilot", "Aircraft", "Experience"),
    *("Level", "Kills", "Ace", "Status", "Replaces"),
)
_COLUMNS = {
    "player": ("player name", "owner"),
    "kind": ("player kind", "player type"),
    "pilot": ("name", "pilot name", "named pilot", "call sign"),
    "aircraft": ("type", "plane", "aircraft type", "fighter"),
    "experience": ("exp", "xp", "missions"),
    "kills": ("victories",),
    "status": (),
    "replaces": (),
}
_WHOLE = re.compile(r"\+?(\d{1,9})(?:[.,]00?)?")
_NOTHING = ("-", "–", "—", "n/a", "na")


def write(view: View) -> bytes:
    rows: list[Any] = [HEADINGS]
    for player in view["players"]:
        pilots = [
            (
                *(each["name"], each["aircraft"], each["experience"], each["level"]),
                *(each["kills"], "yes" * each["ace"], each["status"], each["replaces"] or ""),
            )
            for each in view["pilots"]
            if each["player"] == player["name"]
        ]
        rows += [(player["name"], player["kind"], *pilot) for pilot in pilots or [("",) * 8]]
    return sheets.write_table(rows)


def _row(cells: dict[str, str]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for column, cell in cells.items():
        if column in ("player", "pilot", "replaces"):
            row["name" if column == "pilot" else column] = cell
        elif cell.lower() not in _NOTHING:
            number = _WHOLE.fullmatch(cell) if column in ("experience", "kills") else None
            row[column] = int(number[1]) if number else cell
    return row


def bring_in(game: Game, content: bytes, encoding: str | None = None) -> None:
    """Replace the roster with a sheet's, whole or not at all."""
    sheet = sheets.read_sheet(content, encoding)
    table = sheet.table(_COLUMNS, ("player", "pilot", "aircraft"), MOST_ROWS).rows
    if not table:
        raise BadFile("That sheet has a header and no rows. Add a row for each pilot.")
    try:
        host.play(game, host.spell("roster", [_row(cells) for _, cells, _ in table]))
    except BadRow as error:
        raise BadFile(f"Line {table[error.row][0]}: {error.cause} Nothing was imported.") from error
