"""The roster as a spreadsheet."""

import re
from collections.abc import Sequence
from decimal import Decimal

from dogfight_nb import BadFile, Game
from dogfight_nb.kit import files

from ..rules import host
from ..rules.aircraft import squashed
from ..rules.entries import LONGEST_NAME, MOST_ROWS, FieldValue
from ..rules.moves import ImportRoster
from ..rules.roster_import import BadRow
from ..rules.view import CampaignView

HEADINGS = (
    *("Player", "Kind", "Pilot", "Aircraft", "Experience"),
    *("Level", "Kills", "Ace", "Status", "Replaces"),
)
_COLUMNS = {
    "player": ("player name", "owner"),
    "kind": ("player kind", "player type"),
    "pilot": ("pilot name", "named pilot", "call sign", "name"),
    "aircraft": ("aircraft type", "plane", "fighter", "type"),
    "experience": ("exp", "xp", "total experience", "missions", "missions flown"),
    "kills": ("total kills", "victories"),
    "status": ("fate",),
    "replaces": (),
}
_NUMBER = re.compile(r"\+?\d{1,9}([.,]\d{1,2}|(\.\d{1,15})?E\+?0?\d)?", re.IGNORECASE)
_LABELS = re.compile(
    r"(unitednations|un|communists?|guests?|campaign)(side|players|pilots)?|(grand|sub)?totals?"
)
_QUOTED = 60  # characters of a line or heading that is ignored


def write(view: CampaignView) -> bytes:
    """Write the roster as a CSV file, with a row for each pilot and for each player with none."""
    rows: list[Sequence[object]] = [HEADINGS]
    for player in view["players"]:
        pilots: list[tuple[object, ...]] = [
            (
                *(pilot["name"], pilot["aircraft"], pilot["experience"], pilot["level"]),
                *(
                    pilot["kills"],
                    "yes" if pilot["ace"] else "",
                    pilot["status"],
                    pilot["replaces"] or "",
                ),
            )
            for pilot in view["pilots"]
            if pilot["player"] == player["name"]
        ]
        rows += [(player["name"], player["kind"], *pilot) for pilot in pilots or [("",) * 8]]
    return files.write_table(rows)


def _count(cell: str) -> int | str:
    """Read a whole number as a spreadsheet may write it, such as "7,0". Other text is kept."""
    if _NUMBER.fullmatch(cell) and (number := Decimal(cell.replace(",", "."))) % 1 == 0:
        return int(number)
    return cell


def _entry(row: files.SheetRow) -> dict[str, FieldValue]:
    entry: dict[str, FieldValue] = {}
    for column, cell in row.values.items():
        if column in ("player", "pilot", "replaces"):
            entry["name" if column == "pilot" else column] = cell
        elif cell.lower() != "na":
            entry[column] = _count(cell) if column in ("experience", "kills") else cell
    return entry


def _reads_like_a_note(text: str) -> bool:
    words = len(text.split())
    has_digits = any(map(str.isdigit, text))
    marked = not text[0].isalnum() or ":" in text or len(text) > LONGEST_NAME
    return marked or words > 4 or (has_digits and (words > 2 or not re.search(r"[^\W\d]", text)))


def _is_remark(row: files.SheetRow) -> bool:
    """Recognise a footnote, a section's label or a total. Any other lone name is a guest player."""
    filled = row.values.keys()
    if filled & {"kind", "aircraft"} or filled >= {"player", "pilot"}:
        return False
    first = next(iter(row.values.values()), "")
    is_label = not first or _LABELS.fullmatch(squashed(first))
    return bool(is_label or (len(filled) == 1 and _reads_like_a_note(first)))


def _table(sheet: files.Spreadsheet) -> files.SheetTable:
    return sheet.table(_COLUMNS, ("player", "pilot", "aircraft"), MOST_ROWS)


def is_roster(content: bytes) -> bool:
    """Say whether a file is a spreadsheet with a roster's columns."""
    try:
        return bool(_table(files.read_sheet(content)))
    except BadFile:
        return False


def import_sheet(game: Game, content: bytes, encoding: str | None = None) -> None:
    """Replace the roster with a sheet's, whole or not at all."""
    sheet = files.read_sheet(content, encoding)
    table = _table(sheet)
    rows = [row for row in table.rows if not _is_remark(row)]
    if not rows:
        raise BadFile("That sheet has a header and no rows. Add a row for each pilot.")
    remarks = [*table.titles, *filter(_is_remark, table.rows)]
    entry = {
        "rows": [_entry(row) for row in rows],
        "encoding": "" if sheet.text.isascii() else sheet.encoding,
        "headings": {c.title(): h for c, h in table.headings.items() if squashed(h) != c},
        "ignored_columns": [heading[:_QUOTED] for heading in table.ignored[:MOST_ROWS]],
        "ignored_lines": {row.line: row.text[:_QUOTED] for row in remarks},
        "ignored_pages": sum(bool(page.strip(", \r\n")) for page in sheet.pages) - 1,
    }
    try:
        host.play(game, ImportRoster(entry))
    except BadRow as error:
        raise BadFile(
            f"Line {rows[error.row].line}: {error.cause} Nothing was imported."
        ) from error
