import quopri

import pytest

from directive.validation import InputError
from priors.logs import limits, open_log
from tests.support.logs import brief, read

TABLE = (
    "<table><tr><td colspan=3>Request log<tr><th>ID<th>Received<th>Subject"
    "<tr><td rowspan=2>A-1<td rowspan=2>3/14/2024<td>Maps &amp; plans<br>of the<tr><td>old \n mill"
    "<tr><td>A-2</td><td>3/15/2024</td><td><table><tr><td><b>Caf</b>é<td>permits</table></td></tr></table>"
)
PAGE = f"<html><style>td {{}}</style><table><tr><td>Agency<tr><td>{TABLE}</td></tr></table></html>"
ARCHIVE = (
    b"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=B\n\n--B\nContent-Type: text/html\n"
    b"Content-Transfer-Encoding: quoted-printable\n\n" + quopri.encodestring(PAGE.encode()) + b"\n--B--\n"
)
SPACE = "urn:schemas-microsoft-com:office:spreadsheet"


def workbook(rows, prologue=""):
    return (
        f'<?xml version="1.0" encoding="utf-8"?>{prologue}<Workbook xmlns="{SPACE}" xmlns:ss="{SPACE}">'
        f'<Worksheet ss:Name="Log"><Table>{rows}</Table></Worksheet></Workbook>'
    )


@pytest.mark.parametrize("file", [TABLE, PAGE, PAGE.encode("utf-16"), PAGE.encode("utf-8-sig"), ARCHIVE])
def test_a_web_page_is_read_as_a_spreadsheet_would_show_it(file):
    assert brief(file) == [
        ("A-1", "2024-03-14", "Maps & plans\nof the old mill"),
        ("A-2", "2024-03-15", "Café permits"),
    ]


def test_excel_xml_keeps_its_row_numbers_and_columns_and_drops_its_comments():
    (row,) = read(
        workbook(
            '<Row ss:Index="3"><Cell><Data>ID</Data></Cell><Cell><Data>Received</Data></Cell>'
            '<Cell ss:Index="4"><Data>Subject</Data></Cell></Row><Row><Cell><Data>A-1</Data></Cell>'
            '<Cell ss:MergeAcross="1"><Data>2024-03-14T00:00:00.000</Data></Cell>'
            "<Cell><Data>Maps &amp; plans</Data><Comment><Data>Check this</Data></Comment></Cell></Row>"
        )
    ).rows
    assert (row.sheet, row.number, str(row.received), row.text) == ("Log", 4, "2024-03-14", "Maps & plans")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (workbook("<Row><Cell>"), "XML is damaged"),
        (workbook("", '<!DOCTYPE Workbook [<!ENTITY a "b">]>'), "document type"),
        (workbook('<Row><Cell ss:Index="900"/></Row>' * 9), "more than 5,000 cells"),
        ("<table>" + "<tr><td colspan=900>" * 9, "more than 5,000 cells"),
    ],
)
def test_bad_markup_is_refused_with_its_cause(file, cause, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 5000)
    with pytest.raises(InputError, match=cause):
        open_log(file.encode())
