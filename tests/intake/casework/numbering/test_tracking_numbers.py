from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from directive.in_force import in_force
from foia.accounts.tokens.actions import issue
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.arrivals.references import cases_quoted_in, quoted_in
from intake.casework.cases.tracking_numbers import Series, checked_pattern
from intake.casework.numbering.actions import set_numbering
from priors.actions import add_production
from tests.support.api import Program
from tests.support.cases import QUARRY_TEXT, proposed_case, read, unread_case
from tests.support.closing import closed, marina_case, priors_of
from tests.support.imports import HEADER, MARINA, imported, line
from tests.support.letters import Writing
from tests.support.pages import form_values, words
from tests.support.time_travel import make_it

PATTERN = "DOI-NPS-{FY}-{N:06}"
LONGEST = "DEPARTMENT-OF-THE-INTERIOR-{FY}-{N:08}"


@pytest.fixture(autouse=True)
def _in_august(office, monkeypatch):
    """The sample office's fiscal year starts on 1 July."""
    make_it(monkeypatch, date(2026, 8, 12))


def opened(*days):
    return [unread_case(received_on=day).reference for day in days]


@pytest.mark.parametrize(
    ("pattern", "starts", "day", "reference"),
    [
        (PATTERN, "10-01", date(2025, 9, 30), "DOI-NPS-2025-000007"),
        (PATTERN, "10-01", date(2025, 10, 1), "DOI-NPS-2026-000007"),
        (PATTERN, "01-01", date(2025, 12, 31), "DOI-NPS-2025-000007"),
        (" foi.{yy}_{n} ", "10-01", date(2005, 10, 1), "FOI.05_7"),
        ("{N:03}-{FY:02}{YYYY}", "10-01", date(2025, 10, 1), "007-262025"),
    ],
)
def test_a_pattern_is_filled_in_from_the_day_of_receipt(pattern, starts, day, reference):
    policy = replace(in_force().policy, fiscal_year_starts=starts)
    assert Series.of(checked_pattern(pattern, policy), day, policy).reference(7) == reference


def test_an_office_moves_in_mid_year_and_each_year_counts_afresh(admin, signed_in):
    old, desk, address = unread_case(), signed_in(admin), reverse("numbering")
    typed = {"pattern": PATTERN, "next_number": 412, "next_of_last_year": 9001}
    page = desk.post(address, form_values(desk.get(address)) | typed, follow=True)
    assert "will be DOI-NPS-2027-000412" in words(page)
    days = date(2026, 7, 1), date(2026, 6, 30), date(2025, 6, 30), date(2026, 8, 1)
    assert [one[8:] for one in opened(*days)] == ["2027-000412", "2026-009001", "2025-000001", "2027-000413"]
    assert "RQ-0001" in words(desk.get(old.get_absolute_url()))

    set_numbering("RQ-{N:04}", actor=admin)
    assert opened(date(2026, 8, 1)) == ["RQ-0002"]
    assert Event.objects.filter(action="numbering.changed").count() == 2


def test_no_number_is_given_twice_even_if_it_was_given_before_the_desk(cascadia):
    add_production([cascadia.priors[0].model_copy(update={"id": "doi-nps-2027-000040"})], actor=None)
    unread_case(external_reference="DOI-NPS-2027-000039")
    set_numbering(PATTERN, actor=None)
    assert opened(date(2026, 8, 1)) == ["DOI-NPS-2027-000041"]
    with pytest.raises(RefusedError, match=r"000041 has already been given.*000042"):
        set_numbering(PATTERN, next_number=41, actor=None)
    set_numbering(PATTERN, next_number=38, actor=None)
    assert [one[-2:] for one in opened(date(2026, 8, 1), date(2026, 8, 1))] == ["38", "42"]


def test_a_request_that_is_open_in_an_imported_log_keeps_its_number():
    set_numbering(PATTERN, actor=None)
    numbers = ("DOI-NPS-2025-000052", "doi-nps-2025-000050", "OLD-7")
    log = HEADER + line() + "".join(line(one, f"{MARINA}, {one}", "Open", closed="") for one in numbers)
    rows = imported(log, open_as_requests=True).rows.exclude(case=None).order_by("number")
    assert [row.case.reference[8:] for row in rows] == ["2025-000052", "2025-000050", "2025-000053"]


@pytest.mark.parametrize(
    ("pattern", "error"),
    [
        ("FOI-{FY}", "Put the serial number in once"),
        ("{N}-{N}", "Put the serial number in once"),
        ("{N:099999999}", "Put the serial number in once"),
        ("{YEAR}-{N}", "{YEAR} is not a placeholder"),
        ("{N.__class__}-{N}", "is not a placeholder"),
        ("FOI/{N}", "cannot hold “/”"),
        ("FOI {N}", "cannot hold “ ”"),
        ("..{N}", "between letters or digits"),
        (f"X{LONGEST}", "Shorten the pattern by 1"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(pattern, error, admin, signed_in):
    response = signed_in(admin).post(reverse("numbering"), {"pattern": pattern})
    assert error in words(response)
    assert opened(date(2026, 8, 1)) == ["RQ-0001"]


@pytest.mark.parametrize("pattern", [LONGEST, "{YY}.{N:04}"])
def test_old_and_new_references_work_everywhere(pattern, admin, signed_in):
    old = proposed_case()
    set_numbering(pattern, actor=admin)
    new, desk, program = marina_case(), signed_in(admin), Program(issue(admin, actor=None))
    again = marina_case()
    repeat = {"first": new.reference.lower(), "same_requester": "on"}
    desk.post(reverse("close_as_repeat", args=[again]), repeat)
    assert again.closings.get().repeats == new
    closed(new, admin)
    assert [prior.reference for prior in priors_of(new)] == [f"{new}-1"]
    assert desk.get(reverse("release_zip", args=[new])).status_code == 200
    assert "Issued as a document" in Writing(desk, new, "final_response").press("download").text
    for case in (old, new):
        assert program.get(f"/api/requests/{case}").json()["reference"] == case.reference
        assert case.get_absolute_url() in desk.get("/", {"tab": "all", "q": case.reference.lower()}).text
        trail = desk.get(reverse("admin:audit_event_changelist"), {"q": case.audit_subject})
        assert f"case:{case} Opened" in words(trail, "//table")
        assert [one.target for one in quoted_in(unread_case(f"As in {case}, please."))] == [case]
    assert cases_quoted_in(f"RE: [{new.reference.lower()}] and rq-0001.") == [new, old]


def test_a_shortened_reference_points_to_a_case_but_files_no_mail_on_it():
    set_numbering("{YYYY}-{N:06}", next_number=55, actor=None)
    bare = unread_case(received_on=date(2026, 8, 1))
    set_numbering(PATTERN, next_number=77, actor=None)
    prefixed = unread_case(received_on=date(2026, 8, 1))
    assert [one.target for one in quoted_in(unread_case("As under 2027-000077."))] == [prefixed]
    assert cases_quoted_in("2027-000077, EPA-2026-000055, A-2026-000055") == []
    assert cases_quoted_in("FOIA 2026-000055") == [bare]


@pytest.mark.parametrize("reference", ["RQ-0001", "DOI-NPS-2026-000123", "26-0042", "2026-0042"])
def test_a_quoted_reference_is_not_read_as_scope(reference):
    plain, quoting = (
        read(unread_case(QUARRY_TEXT + more)) for more in ("", f" This follows my request {reference}.")
    )
    assert quoting.proposal.demand == plain.proposal.demand
