"""The cells of an .xlsx workbook, as rows of text."""

import io
import re
import warnings
from collections.abc import Iterator
from zipfile import ZipFile

from .errors import BadFile
from .files import MOST_BYTES

MOST_FILLED_CELLS = 50_000
MOST_CELLS = 1_000_000  # counting the empty ones above and to the left of them

# openpyxl knows only the transitional namespaces, of which Strict Open XML has its own spelling.
_STRICT_NAMESPACE = re.compile(rb"purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_TRANSITIONAL = rb"schemas.openxmlformats.org/\1/2006/"
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*/>')
_CELL_OR_TEXT = re.compile(rb"<(?:\w+:)?(c|si|row)[ >/]")
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')
_TOO_LARGE = "That workbook has over {:,} cells. Save just the sheet that you need, as CSV."


def is_workbook(archive: ZipFile) -> bool:
    """Say whether a zip archive is an .xlsx workbook."""
    return "xl/workbook.xml" in archive.namelist()


def worksheets(archive: ZipFile) -> Iterator[list[list[str]]]:
    """Yield the rows of each worksheet. A cell that is merged down a column fills each row."""
    import openpyxl

    parts = _parts_without_styles(archive)
    _refuse_if_large(parts)
    plain = io.BytesIO()
    with ZipFile(plain, "w") as copy:
        for name, content in parts.items():
            copy.writestr(name, content)
    cells = 0
    with warnings.catch_warnings(action="ignore"):  # They are about features that we do not read.
        for worksheet in openpyxl.load_workbook(plain, read_only=True, data_only=True):
            worksheet.reset_dimensions()  # Some programs state them wrongly.
            rows = []
            for row in worksheet.iter_rows(values_only=True):
                cells += 1 + len(row)
                if cells > MOST_CELLS:
                    raise BadFile(_TOO_LARGE.format(MOST_CELLS))
                rows.append([_on_one_line(cell) for cell in row])
            # In its quick, read-only mode, openpyxl has no public way to the merged cells.
            _fill_merged(rows, parts[worksheet._worksheet_path])
            yield rows


def _parts_without_styles(archive: ZipFile) -> dict[str, bytes]:
    """Give the workbook's parts without its styles, since openpyxl fails on one odd style."""
    parts = {
        name: archive.open(name).read(MOST_BYTES)  # The size that an archive states may be false.
        for name in archive.namelist()
        if name.endswith((".xml", ".rels")) and name != "xl/styles.xml"
    }
    return {
        name: _EMPTY_CELL.sub(b"", _STRICT_NAMESPACE.sub(_TRANSITIONAL, content))
        for name, content in parts.items()
    }


def _refuse_if_large(parts: dict[str, bytes]) -> None:
    """Refuse a huge workbook by counting its tags, which is far quicker than parsing them."""
    tags = [tag for content in parts.values() for tag in _CELL_OR_TEXT.findall(content)]
    if max(map(tags.count, (b"c", b"si", b"row"))) > MOST_FILLED_CELLS:
        raise BadFile(_TOO_LARGE.format(MOST_FILLED_CELLS))


def _on_one_line(cell: object) -> str:
    """Remove a cell's line breaks, so that line numbers and row numbers stay the same."""
    return "" if cell is None else " ".join(str(cell).split())


def _fill_merged(rows: list[list[str]], worksheet_xml: bytes) -> None:
    from openpyxl.utils import column_index_from_string

    filled = 0
    for letters, top, bottom in _MERGED_DOWN.findall(worksheet_xml):
        column = column_index_from_string(letters.decode()) - 1
        merged = rows[int(top) - 1 : int(bottom)]
        filled += len(merged)
        if filled > MOST_CELLS:
            raise BadFile(_TOO_LARGE.format(MOST_CELLS))
        if not merged or column >= len(merged[0]):
            continue
        for row in merged[1:]:
            if any(row):
                row.extend([""] * (column + 1 - len(row)))
                row[column] = merged[0][column]
