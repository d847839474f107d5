import csv
import json
import re
from html import unescape

import pytest
from django.urls import reverse

from foia.cli import main
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from tests.support.closing import closed, marina_case
from tests.support.time_travel import make_it

PAGE = "/reports/annual/"


@pytest.fixture
def case(office, officer, monkeypatch):
    """Answered in fiscal year 2026, and reopened in the next."""
    make_it(monkeypatch, "2026-06-15")
    case = closed(marina_case(), officer, outcome="released_in_part", exemptions=["=1+1 <b>"])
    make_it(monkeypatch, "2026-08-03")
    reopen(case, "More was found.", actor=officer)
    return case


def csv_rows(response):
    return list(csv.reader(b"".join(response.streaming_content).decode("utf-8-sig").splitlines()))


def test_each_figure_opens_its_cases_as_they_then_stood(case, supervisor, signed_in):
    client = signed_in(supervisor)
    page = client.get(PAGE, {"year": 2026}).text
    links = [unescape(link) for link in re.findall(r'href="(\?[^"]*table=[^"]*)"', page)]

    assert PAGE in client.get(reverse("reports")).text
    assert "Exemption 3 statutes" in page
    assert "=1+1 &lt;b&gt;" in page
    assert len(links) > 15
    for link in links:
        listing = client.get(PAGE + link).text
        assert case.reference in listing
        assert "Partial grants" in listing, link


def test_the_present_year_comes_first_and_its_comparison_opens_last_years_cases(case, supervisor, signed_in):
    client = signed_in(supervisor)
    figure = {"table": "comparison", "row": "Requests received"}

    assert "The year is not over" in client.get(PAGE).text
    assert "on reopening" in client.get(PAGE, figure | {"column": "Fiscal year 2027"}).text
    assert "Partial grants" in client.get(PAGE, figure | {"column": "Fiscal year 2026"}).text
    assert "No requests" in client.get(PAGE, {"table": "gone"}).text


def test_csv_has_the_figures_and_what_is_left_out(case, supervisor, signed_in):
    client, query = signed_in(supervisor), {"year": 2026, "format": "csv"}
    rows = csv_rows(client.get(PAGE, query))
    _, listed = csv_rows(
        client.get(PAGE, query | {"table": "summary", "row": "Processed", "column": "Value"})
    )

    assert ["V.B.(3) Exemptions applied", "'=1+1 <b>", "Requests", "1", ""] in rows
    assert ["Left out", "IV: Exemption 3 statutes", "", "", ""] in rows
    assert (listed[0], listed[4]) == (case.reference, "2026-06-15")


@pytest.mark.parametrize(
    ("year", "error"), [("last", "whole number"), ("26", "greater than or equal to 1902")]
)
def test_a_bad_year_is_named(office, supervisor, signed_in, year, error):
    assert error in signed_in(supervisor).get(PAGE, {"year": year}).text


def test_more_cases_take_no_more_queries(case, supervisor, signed_in, django_assert_max_num_queries):
    client = signed_in(supervisor)
    for _ in range(8):
        close_as_withdrawn(marina_case(), "", actor=supervisor)
    with django_assert_max_num_queries(30):
        client.get(PAGE)


def test_the_command(case, capsys):
    assert main(["annual-report", "2026", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["received"], figures["processed"], figures["dispositions"]["partial_grant"]) == (1, 1, 1)

    assert main(["annual-report", "2027"]) == 0
    assert re.search(r"Pending at the end +1\n", capsys.readouterr().out)

    assert main(["annual-report", "26"]) == 1
    assert "The year must be from 1902 to 2099." in capsys.readouterr().err
