"""Spreadsheets as people really send them, and CSV that is safe to open in one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple
from zipfile import ZipFile

from . import workbooks
from .errors import BadFile, listed
from .files import MOST_BYTES, decode, guess_encoding, refuse_if_oversized

ACCEPTED = ".csv,.tsv,.txt,.zip,.xlsx"  # for a file picker
MOST_LINES = 50_000  # of CSV, not counting blank ones at the end
MOST_FILES = 500  # in a zip or a workbook

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # rows
_MONTHS = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
# Text that a spreadsheet would run or convert, or that we would read back as an empty cell.
_RISKY = (
    r"(?:[=+\-–—−@\t\r'0-9#]"  # a formula, a number or an error
    r"|[(.,$€£¥%]+ ?\d"  # a number with a sign before it
    rf"|(?i:(?:{_MONTHS})[a-z]*[-/. ]*\d)"  # a date
    r"|(?i:n/a|true|false|wahr|falsch|vrai|faux|verdadero|falso)$)"
)
_NOTHING = ("", "-", "--", "–", "—", "−", "n/a", "#n/a")
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it from the spreadsheet as .xlsx or CSV, with no password."


class SheetRow(NamedTuple):
    """One row of a table.

    Attributes:
        line: The number of its line in the file.
        values: Its filled cells, by the name of their column.
        text: All that is written on the line.
    """

    line: int
    values: dict[str, str]
    text: str


class SheetTable(NamedTuple):
    """The rows under a header, and what was passed over to find them.

    Attributes:
        rows: The rows.
        headings: The heading of each column that was found, as the sheet spells it.
        ignored: The sheet's other headings.
        titles: The lines above the header.
    """

    rows: list[SheetRow]
    headings: dict[str, str]
    ignored: list[str]
    titles: list[SheetRow]


class Spreadsheet(NamedTuple):
    """The cells of a file that `read_sheet` has read.

    Attributes:
        pages: CSV text for each worksheet, or for each file in a zip.
        encoding: The encoding in which it was read. It is empty for a workbook, which leaves no
            doubt.
    """

    pages: tuple[str, ...]
    encoding: str

    @property
    def text(self) -> str:
        """Every page, one after another."""
        return "\n".join(self.pages)

    def table(
        self, columns: Mapping[str, Sequence[str]], needed: Sequence[str], most: int
    ) -> SheetTable:
        """Find the first table with the needed columns, passing over titles and blank rows.

        Args:
            columns: Each column's name, and the other headings that it may have, the best first.
            needed: The columns that the header must have.
            most: The most rows that the table may have.

        Returns:
            The table, whose rows hold their cells under the names in `columns`.

        Raises:
            BadFile: If there is no such header, or a row does not fit under it.
        """
        nearest_line = 0
        nearest_missing = list(needed)
        for page, separator in product(self.pages, _SEPARATORS):
            lines = _lines(page, separator)
            titles: list[SheetRow] = []
            for line, header in islice(lines, _HEADER_WITHIN):
                places = _find_columns(header, columns)
                missing = [name for name in needed if name not in places]
                if not missing:
                    _refuse_doubled(line, header, places)
                    return SheetTable(
                        _rows(lines, header, places, most),
                        {name: header[place] for name, place in places.items()},
                        _other_headings(header, places),
                        titles,
                    )
                if len(places) > 1 and len(missing) < len(nearest_missing):
                    nearest_line = line
                    nearest_missing = missing
                if any(header):
                    titles.append(SheetRow(line, {}, ", ".join(filter(None, header))))
        headings = listed((name.title() for name in nearest_missing), "and")
        if nearest_line:
            raise BadFile(f"Line {nearest_line}: the header has no column for {headings}. Add it.")
        raise BadFile(f"No header row was found. Give columns headed {headings}.")


def read_sheet(content: bytes, encoding: str | None = None) -> Spreadsheet:
    """Read CSV in any encoding, CSV in a zip, or an .xlsx workbook.

    Args:
        content: The file's bytes: at most 8 MiB unpacked, and 50,000 lines or filled cells.
        encoding: The encoding of a CSV file. By default it is guessed.

    Returns:
        The file's cells, in which `table` finds a table.

    Raises:
        BadFile: If the file is of another kind, is damaged, or is over a limit.
    """
    refuse_if_oversized(len(content))
    if content.startswith(_OLD_OFFICE):
        raise BadFile(f"That workbook is locked, or of an old kind. {_SAVE_AGAIN}")
    if not content.startswith(_ZIP):
        return _csv([content], encoding)
    try:
        return _unzipped(content, encoding)
    except BadFile:
        raise
    except Exception as error:  # A damaged archive can make its readers raise nearly anything.
        raise BadFile(f"That workbook or zip is damaged or locked. {_SAVE_AGAIN}") from error


def _csv(files: Sequence[bytes], encoding: str | None) -> Spreadsheet:
    files = [file.removesuffix(b"\x1a") for file in files]  # the end-of-file mark of DOS
    filled = b"".join(file.rstrip(b",;\t\r\n ") for file in files)
    if max(filled.count(b"\n"), filled.count(b"\r")) > MOST_LINES:
        raise BadFile(f"That file has over {MOST_LINES:,} lines. Save just the rows that you need.")
    if encoding is None:
        encoding = guess_encoding(b"".join(files))
    return Spreadsheet(tuple(_trimmed(decode(file, encoding)) for file in files), encoding)


def _trimmed(page: str) -> str:
    """Drop the blank rows at the end, of which a spreadsheet can write a million."""
    end = len(page.rstrip(",;\t\r\n "))
    return page[:end] + re.split(r"[\r\n]", page[end:], maxsplit=1)[0]


def _unzipped(content: bytes, encoding: str | None) -> Spreadsheet:
    with ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MOST_BYTES or len(members) > MOST_FILES:
            raise BadFile(
                f"That file unpacks to more than {MOST_BYTES >> 20} MiB or {MOST_FILES} parts. "
                "Save just the sheet that you need, as CSV."
            )
        if workbooks.is_workbook(archive):
            return Spreadsheet(tuple(map(_as_csv, workbooks.worksheets(archive))), "")
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
        tables = [name for name in names if name.lower().endswith((".csv", ".tsv", ".txt"))]
        if not tables:
            raise BadFile(f"That file holds no CSV and is not an .xlsx workbook. {_SAVE_AGAIN}")
        return _csv([archive.open(name).read(MOST_BYTES) for name in tables], encoding)


def _as_csv(rows: list[list[str]]) -> str:
    page = io.StringIO()
    csv.writer(page).writerows(rows)
    return page.getvalue()


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadFile(f"Line {line} is not CSV: {error}. Save the sheet again.") from error


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _find_columns(header: list[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    keys = [_key(heading) for heading in header]
    places = {}
    for name, others in columns.items():
        if found := [key for key in map(_key, (name, *others)) if key in keys]:
            places[name] = keys.index(found[0])
    return places


def _other_headings(header: list[str], places: Mapping[str, int]) -> list[str]:
    used = set(places.values())
    return [heading for place, heading in enumerate(header) if heading and place not in used]


def _refuse_doubled(line: int, header: list[str], places: Mapping[str, int]) -> None:
    keys = [_key(heading) for heading in header]
    for name, at in places.items():
        if keys.count(keys[at]) > 1:
            raise BadFile(f"Line {line}: two columns hold the {name}. Remove one.")


def _rows(
    lines: Iterable[tuple[int, list[str]]], header: list[str], places: Mapping[str, int], most: int
) -> list[SheetRow]:
    rows: list[SheetRow] = []
    for line, cells in lines:
        filled = {at: cell for at, cell in enumerate(cells) if cell.lower() not in _NOTHING}
        if not filled or cells == header or cells == ["```"]:  # The last, from a chat.
            continue
        if max(filled) >= len(header):
            raise BadFile(f"Line {line} has more cells than the header. Put quotes round commas.")
        if len(rows) == most:
            raise BadFile(f"That sheet is too long. Give at most {most:,} rows.")
        values = {name: _as_typed(filled[at]) for name, at in places.items() if at in filled}
        rows.append(SheetRow(line, values, ", ".join(filled.values())))
    return rows


def _as_typed(cell: str) -> str:
    return cell[1:] if re.match(f"'{_RISKY}", cell) else cell


def write_table(rows: Iterable[Iterable[object]]) -> bytes:
    """Write CSV that is safe to open in a spreadsheet, in UTF-8 that Excel recognises.

    Text that a spreadsheet would run or convert gets a leading apostrophe, which reading drops.

    Args:
        rows: The cells of each row, the header first.

    Returns:
        The file's bytes.
    """
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(_RISKY, cell) else cell for cell in row]
        for row in rows
    )
    return sheet.getvalue().encode("utf-8-sig")
