"""CSV as people really save it, and CSV that is safe to open in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from .errors import BadFile, listed, quoted
from .files import refuse_if_oversized

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # rows
_RISKY = r"[=+\-@\t\r'0-9]"  # A spreadsheet would run these, or turn them into numbers and dates.
_FOREIGN_WORD = re.compile(r"[A-Za-z]*[^\x00-\x7f\s][A-Za-z\x80-\U0010ffff]*")
_CYRILLIC = re.compile(r"[«“„]?(?:[А-ЯЁІЇЄ]+|(?:[А-ЯЁІЇЄ]?[а-яёіїє]+[А-Я]?[’–—]?)+)[»”“]?|[–—№]")
_HANGUL = re.compile(r"[A-Za-z]*[가-힣·]+")


def decode(content: bytes, encoding: str | None = None) -> str:
    """Text in any Unicode encoding, or in the Cyrillic, Korean or Western one of Windows."""
    refuse_if_oversized(len(content))
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile("That is a workbook. Save it from the spreadsheet as CSV, and choose that.")
    if encoding is not None:
        try:
            return content.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError, TypeError):
            raise BadFile(f"That file is not in {quoted(encoding)}. Save it as UTF-8.") from None
    with suppress(UnicodeDecodeError):
        return content.decode(json.detect_encoding(content))
    # General detectors fail on a few names. The wrong code page gives words of mixed alphabets.
    for page, word in (("cp1251", _CYRILLIC), ("cp949", _HANGUL)):
        with suppress(UnicodeDecodeError):
            text = content.decode(page)
            words = _FOREIGN_WORD.findall(text.replace("\xa0", " "))
            if all(map(word.fullmatch, words)) and _is_likely(page, words):
                return text
    try:
        return content.decode("cp1252")
    except UnicodeDecodeError:
        raise BadFile("That file is in an unknown encoding. Save it as CSV UTF-8.") from None


def _is_likely(page: str, words: Sequence[str]) -> bool:
    if page == "cp1251":
        return any(len(word) > 2 for word in words)  # Not a lone "à".
    # An accent and the next letter can pass for a rare syllable, which is longer in EUC-KR.
    return all(len(c.encode("euc_kr")) <= 2 for word in words for c in word)


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadFile(f"Line {line} is not CSV: {error}. Save the sheet again.") from error


def read_table(
    text: str, columns: Mapping[str, Sequence[str]], needed: Sequence[str], most: int
) -> list[tuple[int, dict[str, str]]]:
    """Each row's line number and filled cells, by column.

    `columns` gives each column's other headings. Titles above the header, blank rows and
    unknown columns are passed over.
    """
    known = {_key(each): name for name, others in columns.items() for each in (name, *others)}
    for separator in _SEPARATORS:
        rows = _rows(text.rstrip("\x1a\0"), separator)
        for _, (line, cells) in zip(range(_HEADER_WITHIN), rows, strict=False):
            header = [known.get(_key(cell)) for cell in cells]
            if all(name in header for name in needed):
                if twice := next((n for n in header if n and header.count(n) > 1), None):
                    raise BadFile(f"Line {line}: two columns hold the {twice}. Remove one.")
                return _body(rows, cells, header, most)
    raise BadFile(f"No header row was found. Give columns headed {listed(needed, 'and')}.")


def _body(
    rows: Iterable[tuple[int, list[str]]], headings: list[str], header: list[str | None], most: int
) -> list[tuple[int, dict[str, str]]]:
    table: list[tuple[int, dict[str, str]]] = []
    for line, cells in rows:
        if not any(cells) or cells == headings or cells == ["```"]:  # The last, from a chat.
            continue
        if any(cells[len(header) :]):
            raise BadFile(f"Line {line} has more cells than the header. Put quotes round commas.")
        if len(table) == most:
            raise BadFile(f"That sheet is too long. Give at most {most:,} rows.")
        filled = zip(header, cells, strict=False)
        table.append((line, {name: _as_typed(cell) for name, cell in filled if name and cell}))
    return table


def _as_typed(cell: str) -> str:
    return cell[1:] if re.match(f"'{_RISKY}", cell) else cell


def write_table(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 that Excel recognises. An apostrophe keeps text as text, and `read_table` drops it."""
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(_RISKY, cell) else cell for cell in row]
        for row in rows
    )
    return sheet.getvalue().encode("utf-8-sig")
