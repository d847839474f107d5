import io
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from directive.validation import InputError
from priors.logs import limits, open_log
from tests.support.logs import ods, ods_row, read, rows_accounted_for, xlsx

LOG = (
    "Log\nID,Received,Closed,Subject,Status\nA-1,3/14/2024,-,Emails about,Open\n,,,the pier\n"
    "A-2,3/4/24,5 May 2024,Maps,\n"
)


def with_a_far_cell():
    source, file = zipfile.ZipFile(io.BytesIO(xlsx({"Log": [["ID"], ["far"]]}))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b'r="A2"', b'r="XFD1048576"'))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"x" * (50 * 2**20 + 1), "larger than 50 MB"),
        (lambda: LOG + "A-3,,," + "x" * 1_000_001, "row 6: a cell has more than 1,000,000"),
        (lambda: LOG + "x," * 1001, "row 6: more than 1,000 columns"),
        (lambda: LOG + 'A-3,,,"Maps"\n' * 502_000, "more than 500,000 rows"),
        (lambda: b"%PDF-1.7\n", "not a CSV"),
        (lambda: b"<html><table>", "no table in it"),
        (lambda: bytes(range(256)), "not a CSV"),
        (lambda: "1,2\n3,4\n", "found no column of descriptions"),
        (lambda: xlsx({"Log": [["ID"]]})[:500], "damaged"),
        (with_a_far_cell, "too large"),
        (lambda: ods(ods_row("x", rows=1_000_000, columns=16_000)), "too large|damaged"),
    ],
)
def test_refusals_name_the_file_and_the_cause(make, message):
    with pytest.raises(InputError, match=f"^log: .*({message})"):
        read(make())


def test_lines_inside_cells_are_not_rows():
    assert len(read(LOG + 'A-3,3/15/2024,,"' + "a\n" * 300_000 + '","' + "b\n" * 300_000 + '"').rows) == 3


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        open_log(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_UNPACKED_BYTES", 1000), ("MAX_CELLS", 3), ("MAX_SHEETS", 1)]
)
def test_a_workbook_is_bounded(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=r"more than|too large"):
        open_log(xlsx({"One": [["a", "b"]], "Two": [["a", "b"]]}))


def test_the_row_limit_does_not_count_titles_or_the_header(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert len(read(LOG).rows) == 2
    with pytest.raises(InputError, match="more than 500,000 rows"):
        read(LOG + "A-3,3/15/2024,,Fees\n")


def test_mangled_text_is_accounted_for_or_refused():
    chance, read_count = random.Random(4), 0
    pieces = [
        *',,,\n\n"\t;\r\x00-é²٣',
        "Total",
        "Page 2",
        "1/2/03",
        "45365",
        "A-",
        *LOG.splitlines(keepends=True),
    ]
    for _ in range(1500):
        text = LOG
        for _ in range(chance.randint(1, 8)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice((0, 0, 1, 9)) :]
        with suppress(InputError):
            numbers = rows_accounted_for(read(text))
            assert numbers == list(range(1, len(numbers) + 1)), text
            read_count += 1
    assert read_count > 1000


def test_mangled_workbooks_are_read_or_refused():
    chance, refused = random.Random(4), 0
    rows = [line.split(",") for line in LOG.splitlines()]
    old = Path(__file__).with_name("two_requests.xls").read_bytes()
    for original in [xlsx({"Log": rows}), ods("".join(ods_row(*row) for row in rows)), old] * 10:
        data = bytearray(original)
        for _ in range(chance.randint(1, 20)):
            data[chance.randrange(4, len(data))] = chance.randrange(256)
        try:
            read(bytes(data))
        except InputError:
            refused += 1
    assert refused
