"""Spreadsheets as people really send them, and CSV that is safe to open in one."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple
from zipfile import ZipFile

from .errors import BadFile, listed
from .files import MOST_BYTES, decode, guess_encoding, refuse_if_oversized

ACCEPTED = ".csv,.tsv,.txt,.zip,.xlsx"  # for a file picker
MOST_CELLS = 1_000_000  # in a workbook

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # rows
# A spreadsheet would run these or turn them into numbers and dates, or we would read nothing.
_RISKY = r"(?:[=+\-–—−@\t\r'0-9]|(?i:#?n/a)$)"
_NOTHING = ("", "-", "--", "–", "—", "−", "n/a", "#n/a")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it from the spreadsheet as .xlsx or CSV, with no password."


class Row(NamedTuple):
    line: int
    values: dict[str, str]  # the filled cells, by column
    text: str  # all that is written on the line


class Table(NamedTuple):
    rows: list[Row]
    headings: dict[str, str]  # of each column that was found, as the sheet has it
    ignored: list[str]  # the sheet's other headings
    titles: list[Row]  # the lines above the header


class Spreadsheet(NamedTuple):
    """A file's cells as CSV text: a page for each worksheet, or for each file in a zip."""

    pages: tuple[str, ...]
    encoding: str  # empty for a workbook, which leaves no doubt

    @property
    def text(self) -> str:
        return "\n".join(self.pages)

    def table(
        self, columns: Mapping[str, Sequence[str]], needed: Sequence[str], most: int
    ) -> Table:
        """The first table with the `needed` columns. Titles and blank rows are passed over.

        `columns` gives each column's other headings, the best first.
        """
        for page, separator in product(self.pages, _SEPARATORS):
            lines, titles = _lines(page, separator), list[Row]()
            for line, header in islice(lines, _HEADER_WITHIN):
                places = _find_columns(header, columns)
                if places.keys() >= set(needed):
                    _refuse_doubled(line, header, places)
                    return Table(
                        _rows(lines, header, places, most),
                        {name: header[at] for name, at in places.items()},
                        [h for at, h in enumerate(header) if h and at not in places.values()],
                        titles,
                    )
                if any(header):
                    titles.append(Row(line, {}, ", ".join(filter(None, header))))
        raise BadFile(f"No header row was found. Give columns headed {listed(needed, 'and')}.")


def read_sheet(content: bytes, encoding: str | None = None) -> Spreadsheet:
    """CSV in any encoding, CSV in a zip, or an .xlsx workbook."""
    refuse_if_oversized(len(content))
    if content.startswith(_OLD_OFFICE):
        raise BadFile(f"That workbook is locked, or of an old kind. {_SAVE_AGAIN}")
    try:
        return (
            _unzipped(content, encoding) if content.startswith(_ZIP) else _csv([content], encoding)
        )
    except BadFile:
        raise
    except Exception as error:  # A damaged archive can make its readers raise nearly anything.
        raise BadFile(f"That workbook or zip is damaged or locked. {_SAVE_AGAIN}") from error


def _csv(files: Sequence[bytes], encoding: str | None) -> Spreadsheet:
    files = [file.removesuffix(b"\x1a") for file in files]  # the end-of-file mark of DOS
    encoding = guess_encoding(b"".join(files)) if encoding is None else encoding
    return Spreadsheet(tuple(decode(file, encoding) for file in files), encoding)


def _unzipped(content: bytes, encoding: str | None) -> Spreadsheet:
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MOST_BYTES:
            raise BadFile(
                f"That file unpacks to more than {MOST_BYTES >> 20} MiB. "
                "Save just the sheet that you need, as CSV."
            )
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
        if "xl/workbook.xml" in names:
            return Spreadsheet(tuple(_worksheets(content)), "")
        tables = [name for name in names if name.lower().endswith((".csv", ".tsv", ".txt"))]
        if not tables:
            raise BadFile(f"That file holds no CSV and is not an .xlsx workbook. {_SAVE_AGAIN}")
        with_limit = (archive.open(name).read(MOST_BYTES) for name in tables)
        return _csv(list(with_limit), encoding)


def _worksheets(content: bytes) -> Iterator[str]:
    import openpyxl

    cells = 0
    with warnings.catch_warnings(action="ignore"):  # They are about styles, which we do not read.
        for worksheet in openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True
        ):
            worksheet.reset_dimensions()  # Some programs state them wrongly.
            page = io.StringIO()
            for row in worksheet.iter_rows(values_only=True):
                if (cells := cells + 1 + len(row)) > MOST_CELLS:
                    raise BadFile(f"That workbook has over {MOST_CELLS:,} cells. Delete the rest.")
                csv.writer(page).writerow(map(_on_one_line, row))
            yield page.getvalue()


def _on_one_line(cell: Any) -> str:
    """So that a line's number is its row's."""
    return "" if cell is None else " ".join(str(cell).split())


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
    keys, places = [_key(heading) for heading in header], {}
    for name, others in columns.items():
        if found := [key for key in map(_key, (name, *others)) if key in keys]:
            places[name] = keys.index(found[0])
    return places


def _refuse_doubled(line: int, header: list[str], places: Mapping[str, int]) -> None:
    keys = [_key(heading) for heading in header]
    for name, at in places.items():
        if keys.count(keys[at]) > 1:
            raise BadFile(f"Line {line}: two columns hold the {name}. Remove one.")


def _rows(
    lines: Iterable[tuple[int, list[str]]], header: list[str], places: Mapping[str, int], most: int
) -> list[Row]:
    rows: list[Row] = []
    for line, cells in lines:
        filled = {at: cell for at, cell in enumerate(cells) if cell.lower() not in _NOTHING}
        if not filled or cells == header or cells == ["```"]:  # The last, from a chat.
            continue
        if max(filled) >= len(header):
            raise BadFile(f"Line {line} has more cells than the header. Put quotes round commas.")
        if len(rows) == most:
            raise BadFile(f"That sheet is too long. Give at most {most:,} rows.")
        values = {name: _as_typed(filled[at]) for name, at in places.items() if at in filled}
        rows.append(Row(line, values, ", ".join(filled.values())))
    return rows


def _as_typed(cell: str) -> str:
    return cell[1:] if re.match(f"'{_RISKY}", cell) else cell


def write_table(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 that Excel recognises. An apostrophe keeps text as text, and reading drops it."""
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(_RISKY, cell) else cell for cell in row]
        for row in rows
    )
    return sheet.getvalue().encode("utf-8-sig")
