import csv
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from intake.oversight.reports.charts import chart_of
from intake.oversight.reports.figures import ReportRow, ReportTable, count
from intake.oversight.reports.periods import over_time
from intake.oversight.reports.topics import REPORTS
from tests.support.cases import partial_case, proposed_case
from tests.support.closing import closed, confirmed
from tests.support.pages import words

pytestmark = pytest.mark.usefixtures("office")


@pytest.fixture
def client(signed_in, supervisor):
    return signed_in(supervisor)


def rows_of(response):
    return list(csv.reader(b"".join(response.streaming_content).decode("utf-8-sig").splitlines()))


def test_only_a_supervisor_sees_reports(signed_in, officer):
    for address in ("/reports/", "/reports/backlog/?format=csv", "/reports/backlog/?table=summary"):
        assert signed_in(officer).get(address).status_code == 403


def test_every_report_of_a_new_office_is_drawn_without_charts(client):
    for slug in REPORTS:
        response = client.get(f"/reports/{slug}/")
        assert REPORTS[slug].question in words(response)
        assert b'class="chart"' not in response.content
    assert client.get("/reports/nothing/").status_code == 404


def test_every_link_leads_to_its_figure_and_the_queries_do_not_grow(client, officer):
    def queries(slug):
        with CaptureQueriesContext(connection) as captured:
            client.get(f"/reports/{slug}/")
        return len(captured)

    closed(proposed_case(), officer)
    client.get("/reports/")
    before = {slug: queries(slug) for slug in REPORTS}
    closed(proposed_case(), officer), confirmed(partial_case(), officer)
    assert {slug: queries(slug) for slug in REPORTS} == before
    followed = 0
    for slug in REPORTS:
        page = html.fromstring(client.get(f"/reports/{slug}/?first=2026-01-01").content)
        for link in page.xpath("//a[contains(@href, 'table=')]"):
            listed = client.get(f"/reports/{slug}/{link.get('href')}")
            assert words(listed, "//h1").endswith(f": {link.text}")
            assert "RQ-000" in words(listed, "//tbody")
            assert "from 1 Jan 2026" in words(listed)
            followed += 1
    assert followed > 25


def test_a_row_that_has_gone_lists_nothing(client):
    response = client.get("/reports/subjects/", {"table": "subjects", "row": "Gone\0", "column": "Requests"})
    assert words(response, "//h1") == "No requests"


def test_the_period_filters_the_csv(client):
    proposed_case(received_on=date(2026, 2, 28)), proposed_case(received_on=date(2026, 3, 1))
    rows = rows_of(client.get("/reports/dispositions/", {"first": "2026-03-01", "format": "csv"}))
    assert rows[:2] == [
        ["table", "row", "column", "value", "unit"],
        ["Summary", "Received", "Value", "1", ""],
    ]
    assert ["By disposition", "Not yet decided", "Share", "100.0", "%"] in rows


def test_a_subject_like_a_formula_stays_text(client):
    proposed_case(subject="=HYPERLINK(A1)")
    figure = {"table": "summary", "row": "Received", "column": "Value"}
    rows = rows_of(client.get("/reports/dispositions/", figure | {"format": "csv"}))
    assert rows[1][:3] == ["RQ-0001", "'=HYPERLINK(A1)", "2026-03-04"]


@pytest.mark.parametrize(
    ("period", "message"),
    [
        ({"first": "2026-02-30"}, "Enter a real date"),
        ({"first": "2026-03-02", "last": "2026-03-01"}, "cannot end"),
    ],
)
def test_a_bad_period_is_kept_and_explained(client, period, message):
    response = client.get("/reports/", period | {"format": "csv"})
    assert response.status_code == 422
    assert message in words(response)
    assert period["first"].encode() in response.content


def test_the_widest_period_is_accepted(client):
    for slug in REPORTS:
        assert (
            client.get(f"/reports/{slug}/", {"first": "0001-01-01", "last": "9999-12-31"}).status_code == 200
        )


def test_a_long_span_is_shown_by_year():
    assert over_time({1: date(2022, 12, 1), 2: date(2024, 12, 1)}) == {
        "2022": {1},
        "2023": set(),
        "2024": {2},
    }


def test_marks_are_in_proportion_and_stacked():
    rows = [ReportRow("A", [count(range(6)), count(range(2))]), ReportRow("B", [count([]), count(range(4))])]
    bars, columns = (
        chart_of(ReportTable("key", "Title", "Row", ["One", "Two"], rows, chart=kind, charted=2))
        for kind in ("bars", "columns")
    )
    assert [(mark.x, mark.width) for mark in bars.marks] == [
        ("0.00%", "75.00%"),
        ("75.00%", "25.00%"),
        ("0.00%", "50.00%"),
    ]
    assert [(mark.y, mark.height) for mark in columns.marks] == [
        ("65.0", "135.0"),
        ("20.0", "45.0"),
        ("110.0", "90.0"),
    ]
