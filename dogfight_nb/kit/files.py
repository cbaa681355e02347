"""Reading and writing the files that a game keeps for itself, such as a roster."""

from dogfight_nb.common.files import parse_json, read_bytes, write_whole
from dogfight_nb.common.sheets import (
    ACCEPTED,
    SheetRow,
    SheetTable,
    Spreadsheet,
    read_sheet,
    write_table,
)
from dogfight_nb.framework.registry import game_from_bytes

__all__ = [
    "ACCEPTED",
    "SheetRow",
    "SheetTable",
    "Spreadsheet",
    "game_from_bytes",
    "parse_json",
    "read_bytes",
    "read_sheet",
    "write_table",
    "write_whole",
]
