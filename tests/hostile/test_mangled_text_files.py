"""Logs and request files with their own syntax misplaced, or repeated without end."""

from contextlib import suppress

import pytest

from directive.validation import InputError
from intake.triage.extraction import extract
from tests.support.fuzzing import chances, mangled, no_runaway, pumped
from tests.support.logs import read

ROWS = [
    ["Request ID", "Requester", "Date received", "Description", "Disposition", "Closed"],
    [
        "A-1",
        "Quill, Ann",
        "3/14/2024 10:15 AM",
        "Emails about the pier",
        "Granted in part (b)(6)",
        "5 May 2024",
    ],
    ["A-2", "Bo Reed", "45365", "Maps of 2023", "No records", "2024-06-01T10:00:00Z"],
]


def table(row, cell):
    return "".join(row.format("".join(map(cell.format, cells))) for cells in ROWS)


LOGS = {
    "csv": "Log for March 2024\n" + table("{}\n", '"{}",') + "Total: 2\n",
    "tsv": table("{}\r\n", "{}\t"),
    "html": '<html><table><tr><th colspan="2" rowspan="1">Log</th></tr>'
    + table("<tr>{}</tr>", "<td>{}</td>")
    + "</table></html>",
    "xml": '<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" '
    'xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="Log"><Table>'
    '<Row ss:Index="1"><Cell ss:Index="1" ss:MergeAcross="1"/></Row>'
    + table("<Row>{}</Row>", '<Cell><Data ss:Type="String">{}</Data></Cell>')
    + "</Table></Worksheet></Workbook>",
}
LETTER = (
    "Dear Records Officer,\n\nPlease see the attached request and send:\n1. Emails about the pier-\nhead.\n"
    "2. Maps.\n\nSincerely,\nAnn Quill\nann@example.net\n\n"
    "On 3 Mar 2026, Bo <bo@example.net> wrote:\n> Ask.\n"
)
HEADERS = (
    'From: "Quill, Ann" <ann@example.net>\nTo: records@office.example\nSubject: Fwd: =?utf-8?q?caf=C3=A9?=\n'
    "Date: Wed, 04 Mar 2026 10:00:00 -0800\n"
)
REQUESTS = {
    "a.txt": LETTER,
    "a.html": '<html><style>p{}</style><ol start="2" type="a"><li value="3">Emails<ul><li>Maps</ul></ol>'
    '<p style="display: none">Hidden</p><blockquote>Old</blockquote><pre> x</pre>'
    "<table><tr><td>a<td>b</table>",
    "a.rtf": r"{\rtf1\ansi\ansicpg1252 {\fonttbl{\f0 Arial;}}\uc1\u8217?s \'e9 emails\par\bin2 ab\tab Maps}",
    "plain.eml": f"{HEADERS}Content-Type: text/plain; charset=utf-8; format=flowed\n\n{LETTER}",
    "forward.eml": f"{HEADERS}\nFYI\n\n---------- Forwarded message ---------\n{HEADERS}\n{LETTER}",
    "parts.eml": f'{HEADERS}Content-Type: multipart/mixed; boundary="b"\n\n--b\nContent-Type: text/html\n\n'
    "<p>See attached.\n--b\nContent-Disposition: attachment; filename*=utf-8''a%C3%A9.txt\n"
    "Content-Transfer-Encoding: base64\n\nU2VuZCBlbWFpbHMu\n--b--\n",
}


def read_log(text):
    return [row.text + row.reference + row.requester for row in read(text).rows]


def read_request(name):
    return lambda text: [
        one.text + one.subject + one.requester_name for one in extract(name, text.encode(), "Asia/Tokyo")
    ]


PARSERS = [
    *(pytest.param(read_log, sample, id=f"log.{kind}") for kind, sample in LOGS.items()),
    *(pytest.param(read_request(name), sample, id=name) for name, sample in REQUESTS.items()),
]


@pytest.mark.parametrize(("parser", "sample"), PARSERS)
def test_it_is_refused_or_read_as_text_that_can_be_stored(parser, sample):
    found = []
    for chance in chances(sample, 80):
        text = mangled(sample, chance, sample.split())
        with no_runaway(text), suppress(InputError):
            found += parser(text)
    assert found
    assert b"\0" not in "".join(found).encode()


@pytest.mark.parametrize(("parser", "sample"), PARSERS)
def test_no_pattern_runs_away(parser, sample):
    assert parser(sample)
    for chance in chances(sample, 3):
        text = pumped(sample, chance, 60_000)
        with no_runaway(text[:400]), suppress(InputError):
            parser(text)


def test_a_forward_whose_time_has_endless_minutes_is_read_without_it():
    mail = REQUESTS["forward.eml"].replace("10:00:00 -0800", "10:" + "9" * 60)
    (arrival,) = extract("a.eml", mail.encode(), "UTC")
    assert (arrival.received, "Emails about" in arrival.text) == (None, True)
