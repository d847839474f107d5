from datetime import date

import pytest

from directive.engine.scope import Item
from directive.priors_json import UNKNOWN_MATTER, UNKNOWN_OUTCOME
from directive.validation import InputError
from foia import storage
from intake.casework.cases.models import Case
from intake.office.imports.actions import following_up
from intake.office.imports.inference import infer
from intake.office.imports.models import LogRow, Result
from intake.triage.reading.offline import OfflineReader
from intake.triage.reading.result import Reading, ReadItem
from priors.actions import delete_prior
from priors.models import LogVersion, Prior
from tests.support.cases import proposed_case
from tests.support.imports import HEADER, MARINA, QUARRY, imported, line

pytestmark = pytest.mark.usefixtures("office")


def prior(reference="L-1"):
    return Prior.objects.get(reference=reference)


def test_a_described_row_becomes_an_unverified_prior_cut_off_at_receipt():
    imported(HEADER + line())
    entry = prior().entry()
    assert (entry.matters, entry.custodians) == (["riverside-quarry"], ["Permitting Office"])
    assert (entry.window_from, entry.window_to) == (date(2015, 1, 1), date(2016, 12, 31))
    assert (entry.search_cutoff, entry.produced_on) == (date(2025, 1, 10), date(2025, 2, 3))
    assert (entry.subject, entry.status, entry.restricted) == (QUARRY, "released_in_full", ["unverified"])


@pytest.mark.parametrize("text", ["", "(b)(6)", "Miscellaneous"])
def test_a_row_with_no_evidence_of_its_matter_is_not_given_the_default(office, text):
    assert infer(text, "", date(2025, 1, 10), office.policy).box.cells.matters == {UNKNOWN_MATTER}


def test_a_plainly_general_row_is_given_the_default_matter(office):
    box = infer(
        "Please send all emails about the budget from 2023.", "", date(2025, 1, 10), office.policy
    ).box
    assert box.cells.matters == {office.policy.default_matter}


def test_two_things_asked_for_are_both_kept_and_the_wider_box_is_narrowed(office):
    text = (
        "1. Emails about the Riverside quarry from 2019.\n2. Riverside quarry inspection reports from 2021."
    )
    found = infer(text, "", date(2025, 1, 10), office.policy)
    assert (len(found.box.cells.record_types), found.box.window.last) == (2, date(2021, 12, 31))
    assert "narrowed" in found.entry_fields()["restricted"]


@pytest.mark.parametrize(
    ("stated", "rest", "matters", "is_narrowed"),
    [
        ({"subjects": ("Gull Ferries",), "people": ("Ana Reyes",)}, {}, [], False),
        ({"documents": ("HB-2041",)}, {}, ["agency-wide"], False),
        ({"keywords": ("silt",)}, {"limits": ("finals only",)}, ["agency-wide"], True),
        ({"subjects": ("Gull Ferries", "Pier 4")}, {"doubtful_subjects": ("Pier 4",)}, [], True),
    ],
)
def test_a_row_keeps_its_subjects_and_selectors(monkeypatch, stated, rest, matters, is_narrowed):
    item = Item(window_from=date(2020, 1, 1), window_to=date(2020, 12, 31), **stated)
    monkeypatch.setattr(OfflineReader, "read", lambda *_: Reading("offline", (ReadItem(item, **rest),)))
    imported(HEADER + line())
    assert {kind: tuple(getattr(prior(), kind)) for kind in stated} == stated
    assert (prior().matters, "narrowed" in prior().production.restricted) == (matters, is_narrowed)
    assert proposed_case(item).proposal.line["matched_priors"] == ["L-1"]


def test_every_request_is_kept_once_with_all_that_the_log_says(signed_in, officer):
    long = "Maps of the pier. " * 30
    head = "ID,Received,Requester,Description,Disposition,Closed,File location\n"
    first = f"L-1,2025-01-10,Odile Farrant,{long},Withdrawn,2025-01-12,S:/2025/1\n"
    second = f"L-2,2025-01-11,Anika Solberg,{QUARRY},%s,S:/2025/2\n"
    imported(head + first + second % "Assigned,")
    imported(head + first + second % "Full grant,2025-02-03")
    withdrawn, answered = LogRow.objects.history().order_by("reference")
    assert (withdrawn.text, withdrawn.closed) == (long.strip(), date(2025, 1, 12))
    assert (answered.requester, answered.prior.production.location) == ("Anika Solberg", "S:/2025/2")
    page = signed_in(officer).get(withdrawn.get_absolute_url()).text
    assert all(words in page for words in ("Odile Farrant", "Withdrawn", "S:/2025/1"))


def test_a_deleted_prior_does_not_come_back():
    imported(HEADER + line())
    delete_prior(prior(), actor=None)
    assert "since been deleted" in imported(HEADER + line()).rows.get(result=Result.ALREADY).cause


def test_the_department_column_gives_the_custodian_that_the_text_does_not(office):
    found = infer("Emails about the Riverside quarry", "permitting office", date(2025, 1, 10), office.policy)
    assert found.box.cells.custodians == {"Permitting Office"}


def test_a_reader_that_fails_costs_only_that_rows_scope(monkeypatch):
    monkeypatch.setattr(OfflineReader, "read", lambda *_: 1 / 0)
    imported(HEADER + line())
    assert prior().matters == [UNKNOWN_MATTER]
    assert "No scope could be read from the description." in prior().log_row.doubts


def test_every_row_is_imported_or_reported_with_its_number_and_cause():
    rows = line() + "\n" + line("L-2", closing="Withdrawn") + line("L-3", closing="Assigned", closed="")
    job = imported(f"Request log\n{HEADER}{rows}Total: 3\n")
    assert [(row.number, row.result, bool(row.cause)) for row in job.rows.order_by("number")] == [
        (1, Result.SKIPPED, True),
        (2, Result.SKIPPED, True),
        (3, Result.PRIOR, False),
        (4, Result.SKIPPED, True),
        (5, Result.NO_SEARCH, True),
        (6, Result.OPEN, True),
        (7, Result.SKIPPED, True),
    ]
    assert not Case.objects.exists()


def test_importing_twice_adds_nothing_however_the_file_was_saved():
    log = HEADER + line() + line() + line("") + line("L-3", closing="Assigned", closed="")
    imported(log, open_as_requests=True)
    before = Prior.with_unpublished.count(), Case.objects.count(), LogVersion.current()
    again = imported("A title\n\n" + log.upper().replace("2025-01-10", "1/10/2025"), open_as_requests=True)
    assert (Prior.with_unpublished.count(), Case.objects.count(), LogVersion.current()) == before
    assert again.rows.filter(result=Result.ALREADY).count() == 4


def test_a_repeated_reference_is_its_own_prior_and_is_flagged():
    job = imported(HEADER + line() + line(text=MARINA) + line("p-001"))
    rows = job.rows.filter(is_flagged=True).order_by("number")
    assert [(row.prior.reference, row.flags) for row in rows] == [
        ("L-1", ["repeated reference"]),
        ("L-1 (2)", ["repeated reference"]),
        (f"p-001 (import {job.pk})", ["another prior has the same reference"]),
    ]


def test_a_row_that_was_open_comes_in_from_a_later_log_once_closed():
    imported(HEADER + line(closing="Assigned", closed=""))
    imported(HEADER + line())
    assert prior().production.status == "released_in_full"


def test_words_that_are_not_understood_are_never_taken_for_a_release():
    imported(HEADER + line(closing="Granted") + line("L-2", closing="Done"), {"done": "released_in_part"})
    assert [prior(name).production.status for name in ("L-1", "L-2")] == [UNKNOWN_OUTCOME, "released_in_part"]


@pytest.mark.parametrize("outcomes", [{"Full grant": "sent"}, {"Ful grant": "released_in_full"}])
def test_a_mistyped_outcome_is_refused(outcomes):
    with pytest.raises(InputError, match="--outcome"):
        imported(HEADER + line(), outcomes)


def test_a_missing_or_future_date_is_replaced_by_the_one_that_claims_least():
    imported(
        HEADER + line(closed="2095-02-03") + line("L-2", received="", closed="") + line("L-3", received="")
    )
    assert prior("L-1").production.produced_on == prior("L-2").production.produced_on == date(2025, 1, 10)
    assert "undated, so given the log's earliest date" in prior("L-2").log_row.flags
    assert prior("L-3").search_cutoff == date(2025, 2, 3)


def test_open_rows_come_in_as_requests_which_then_hold_their_details():
    rows = f"L-1,2025-01-10,Odile Farrant,{MARINA},Open\nL-2,,Anika Solberg,Maps,Open\n"
    job = imported("ID,Received,Requester,Description,Status\n" + rows, open_as_requests=True)
    case = Case.objects.get()
    assert (case.external_reference, case.requester_name, case.text) == ("L-1", "Odile Farrant", MARINA)
    assert case.received_on == date(2025, 1, 10)
    assert "date of receipt" in job.rows.get(result=Result.REFUSED).cause
    assert job.rows.values_list("requester", "text").get(case=case) == ("", "")


@pytest.mark.django_db(transaction=True)
def test_the_file_is_not_kept_once_imported():
    imported(HEADER + line())
    assert not [path for path in storage.path_of("00").parents[1].rglob("*") if path.is_file()]


def test_more_open_rows_than_one_transaction_takes_all_come_in(monkeypatch):
    monkeypatch.setattr(following_up, "REQUESTS_OPENED_AT_ONCE", 1)
    log = HEADER + "".join(line(f"L-{number}", closing="Assigned", closed="") for number in range(3))
    imported(log, open_as_requests=True)
    assert Case.objects.count() == 3
