"""One reader for CSV, zipped CSV and workbooks."""

import io
import re
import zipfile

import openpyxl
import pytest

import dogfight_nb as df
from dogfight_nb.common.files import MOST_BYTES
from dogfight_nb.common.sheets import read_sheet, write_table

COLUMNS = {"pilot": ("call sign", "name"), "kills": ()}
CSV = "Our club\nName,Pilot,Kills\nAnna,Łukasz,7\n\nGus,Tern,-\n".encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def workbook(rows, **far_cells):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    page = book.create_sheet()
    for row in rows:
        page.append(row)
    for place, value in far_cells.items():
        page[place] = value
    book.save(content)
    return content.getvalue()


def edited(content, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        return zipped({n: re.sub(pattern, replacement, book.read(n)) for n in book.namelist()})


TRANSITIONAL = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
ROWS = [["Our\nclub"], ["Name", "Pilot", "Kills"], ["Anna", "Łukasz", 7.0], [], ["Gus", "Tern"]]


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV + b"\x1a",
        CSV.decode().encode("utf-16"),
        CSV.decode().encode("cp1250"),
        zipped({"__MACOSX/._form.csv": b"\0\5", "form.CSV": CSV}),
        workbook(ROWS),
        edited(workbook(ROWS), TRANSITIONAL, rb"purl.oclc.org/ooxml/\1/"),
        edited(workbook(ROWS), rb"<fill>.*?</fill>", b"<fill/>"),
        CSV + b",,\r\n" * 60_000,
    ],
    ids=["csv", "dos", "utf-16", "cp1250", "zip", "xlsx", "strict", "odd style", "blank rows"],
)
def test_every_kind_of_file_gives_the_same_table_and_an_exact_heading_wins(content):
    table = read_sheet(content).table(COLUMNS, ["pilot"], 10)
    assert [row[:2] for row in table.rows] == [
        (3, {"pilot": "Łukasz", "kills": "7"}),
        (5, {"pilot": "Tern"}),
    ]
    assert table.ignored == ["Name"]


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: zipped({"big.csv": bytes(MOST_BYTES + 1)}), "unpacks to more than 8 MiB"),
        (lambda: workbook([], **{f"XFD{n}": 1 for n in range(1, 70)}), "1,000,000 cells"),
        (lambda: edited(workbook(ROWS), b"</row>", b"<c/>" * 20_000 + b"</row>"), "50,000 cells"),
        (lambda: zipped({"a.csv": b"Pilot" + b"\n" * 60_000 + b"x"}), "50,000 lines"),
        (lambda: zipped({"photo.png": b"x"}), "holds no CSV"),
        (lambda: zipped({"xl/workbook.xml": b"<"}), "damaged"),
        (lambda: workbook(ROWS)[:900], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0", "old kind"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        (lambda: b"Pilot,pilot\n", "two columns"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, complaint):
    with pytest.raises(df.BadFile, match=complaint):
        read_sheet(make()).table(COLUMNS, ["pilot"], 10)


def test_a_name_that_is_merged_over_two_rows_is_in_both():
    rows = [["Pilot", "Kills"], ["Tern", 1], [None, 2], [], ["Skua", 3]]
    merged = b'</sheetData><mergeCells><mergeCell ref="A2:A4"/></mergeCells>'
    table = read_sheet(edited(workbook(rows), b"</sheetData>", merged)).table(COLUMNS, ["kills"], 9)
    assert [row.values["pilot"] for row in table.rows] == ["Tern", "Tern", "Skua"]


def test_a_header_that_lacks_a_column_is_told_which():
    with pytest.raises(df.BadFile, match="Line 2: the header has no column for Player"):
        read_sheet(CSV).table(COLUMNS | {"player": ()}, ["player", "pilot"], 10)


def test_one_windows_dash_does_not_make_a_sheet_pass_for_a_mainframes():
    rows = [f"01/02/2026 10:{n:02},Zoé,{n * 7919:06X}-QZ4K-{n * 104729:07X}" for n in range(25)]
    text = "\r\n".join(["Time,Name,Code", *rows]).replace("-", "–", 1)
    assert read_sheet(text.encode("cp1252")).text.count("QZ4K") == 25


@pytest.mark.parametrize("name", ["TRUE", "false", "Mar-1", "June 5", "$5", "(1)", "#REF!"])
def test_a_name_that_a_spreadsheet_would_convert_is_protected(name):
    content = write_table([["Pilot"], [name], ["Marlin"]])
    assert f'"\'{name}"\r\n"Marlin"' in content.decode()
    assert read_sheet(content).table(COLUMNS, ["pilot"], 9).rows[0].values == {"pilot": name}
