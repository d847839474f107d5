import os
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from directive.in_force import in_force
from foia import storage
from foia.refusal import RefusedError
from intake.casework.appeals.actions import appeal_case, appeal_production, end_appeal
from intake.casework.cases.actions.opening import Particulars, add_note, correct_particulars
from intake.casework.cases.models import Case
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.models import AppealResult, FileStatus
from intake.office.retention import actions, chores
from intake.office.retention.actions import erase, set_period
from intake.office.retention.eligibility import erasable, why_not
from tests.support.cases import RECEIVED, proposed_case
from tests.support.closing import attach, closed, marina_emails, priors_of, zip_bytes
from tests.support.pages import words
from tests.support.time_travel import make_it

pytestmark = pytest.mark.usefixtures("office")


def marina(name="Ann Quill"):
    return proposed_case(marina_emails(), requester_name=name)


def withdrawn(officer, **files):
    case = marina()
    for name, content in files.items():
        attach(case, officer, name, content, status=FileStatus.WORKING)
    close_as_withdrawn(case, "", actor=officer)
    return case


def erased():
    return list(Case.objects.exclude(erasure=None).order_by("pk"))


def test_the_period_ends_on_its_last_day(officer, admin, monkeypatch):
    make_it(monkeypatch, "2026-03-31")
    case = withdrawn(officer)
    assert why_not(case, in_force()) == "the office has set no retention period"
    set_period(11, actor=admin)
    make_it(monkeypatch, "2027-02-28")
    assert why_not(case, in_force()) == "it ended less than 11 months ago"
    make_it(monkeypatch, "2027-03-01")
    assert list(erasable(in_force())) == [case]


def test_one_open_case_stops_them_all(officer, admin, retention_ends):
    cases = [withdrawn(officer), marina()]
    retention_ends()
    with pytest.raises(RefusedError, match="RQ-0002 cannot be: it is still open"):
        erase(cases, actor=admin)
    assert erased() == []


def test_an_appeal_holds_the_case_and_the_search_that_it_reused(officer, admin, retention_ends):
    first = closed(marina(), officer)
    second = closed(marina("Bo Reed"), officer)
    appeal = appeal_case(second, in_force().today(), "Too little", actor=officer)
    retention_ends()
    assert why_not(first, in_force()) == "a search that it made is under appeal"
    with pytest.raises(RefusedError, match="it is under appeal"):
        erase([second], actor=admin)
    end_appeal(appeal, AppealResult.AFFIRMED, in_force().today(), actor=officer)
    assert why_not(second, in_force()) == "an appeal on it ended less than 1 year ago"
    assert list(erasable(in_force())) == [first]


def test_only_an_admin_erases_and_only_once(officer, supervisor, admin, retention_ends):
    case = withdrawn(officer)
    retention_ends()
    with pytest.raises(PermissionDenied):
        erase([case], actor=supervisor)
    erase([case], actor=admin)
    with pytest.raises(RefusedError, match="already been erased"):
        erase([case], actor=admin)


def test_its_files_go_out_again_and_can_still_be_challenged(officer, admin):
    first = closed(marina(), officer)
    sent = zip_bytes(first)
    set_period(0, actor=admin)
    erase([first], actor=admin)
    second = closed(marina("Bo Reed"), officer)
    assert (second.decision.disposition, zip_bytes(second)) == ("DUPLICATE", sent)
    appeal_production(priors_of(first)[0].production, in_force().today(), "Too little", actor=officer)
    withdraw_file(first.files.get(), "Sent by mistake", actor=officer)
    assert priors_of(first)[0].production.restricted == ["under_appeal", "recalled"]


def test_an_erased_case_takes_no_new_words(officer, admin, retention_ends):
    case = closed(marina(), officer)
    retention_ends()
    erase([case], actor=admin)
    for change in (
        lambda: add_note(case, "It was Ann", actor=officer),
        lambda: correct_particulars(
            case, Particulars(received_on=RECEIVED, requester_name="Ann"), actor=officer
        ),
        lambda: reopen(case, "Ann rang", actor=officer),
        lambda: appeal_case(case, in_force().today(), "Ann wants more", actor=officer),
    ):
        case.refresh_from_db()
        with pytest.raises(RefusedError, match="has been erased"):
            change()
    case.refresh_from_db()
    assert (case.requester_name, case.state, case.notes.count()) == ("", "closed", 0)


def test_the_sweeper_removes_the_files_that_nothing_needs(officer, admin, retention_ends):
    case = withdrawn(officer, own=b"own", shared=b"shared", arriving=b"arriving")
    paths = {file.name: storage.path_of(file.checksum) for file in case.files.all()}
    attach(marina(), officer, "copy", b"shared", status=FileStatus.WORKING)
    retention_ends()
    # As if the same bytes had just been uploaded, and their row were yet to be written.
    os.utime(paths["arriving"], (0, timezone.now().timestamp()))
    # Nothing commits in this test, which is as if the desk had died before it removed any file.
    erase([case], actor=admin)
    chores.sweep()
    assert {name for name, path in paths.items() if path.exists()} == {"shared", "arriving"}
    os.utime(paths["arriving"], (0, (timezone.now() - actions.FRESH - timedelta(seconds=1)).timestamp()))
    chores.sweep()
    assert {name for name, path in paths.items() if path.exists()} == {"shared"}


def test_an_admin_sets_the_period_chooses_and_confirms(officer, admin, signed_in):
    first, second, third = (withdrawn(officer) for _ in range(3))
    client, listing = signed_in(admin), reverse("retention")
    assert "Set the retention period" in words(client.get(listing))
    assert client.post(listing, {"months": "-1"}).status_code == 422
    assert "Erase all 3 listed" in words(client.post(listing, {"months": "0"}, follow=True))
    assert "Erase the requester's details" in words(client.get(reverse("particulars", args=[first])))
    assert "Choose from 1 to 100" in words(client.get(reverse("erase"), follow=True))
    address = f"{reverse('erase')}?case={first}&case={third}"
    assert "from 2 cases?" in words(client.get(address))
    assert (client.post(address).status_code, erased()) == (422, [])
    assert "Erased RQ-0001 and RQ-0003" in words(client.post(address, {"understood": "on"}, follow=True))
    assert (erased(), list(erasable(in_force()))) == ([first, third], [second])
    assert "already been erased" in words(client.post(address, {"understood": "on"}, follow=True))
