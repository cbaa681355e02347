"""One reader for CSV, zipped CSV and workbooks."""

import io
import zipfile

import openpyxl
import pytest

import dogfight_nb as df
from dogfight_nb.common.files import MOST_BYTES
from dogfight_nb.common.sheets import read_sheet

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
    ],
    ids=["csv", "dos", "utf-16", "cp1250", "zip", "xlsx"],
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
