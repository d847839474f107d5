"""Which files a requester's page gives."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from directive.in_force import in_force
from foia import storage
from intake.casework.decisions.actions import send_back
from intake.casework.features.models import Feature
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.searches.actions.withdrawing import recall, withdraw_file
from intake.casework.searches.models import Channel, FileStatus, ReleasedFile
from intake.casework.searches.recipients import recipients_of_file
from priors.actions import restrict
from tests.support.cases import proposed_case
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    priors_of,
    released,
    searched,
)
from tests.support.crawling import body_of
from tests.support.letters import REQUESTER, Writing
from tests.support.pages import words
from tests.support.portal import get, links_on, page_of, turn_on

FILES = {"minutes.html": b"<script>minutes</script>", "plan.txt": b"The plan"}


@pytest.fixture
def case(office):
    turn_on()
    return proposed_case(marina_emails(), **REQUESTER)


def offered(page):
    """Their names, having checked that the zip holds the same and that no other can be had by its number."""
    names = links_on(page, "files")
    addresses = [f"{page}files/{file.pk}/" for file in ReleasedFile.objects.all()]
    assert {one for one in addresses if get(one).status_code != 404} == set(names.values())
    archive = get(f"{page}files/all.zip")
    zipped = ZipFile(BytesIO(body_of(archive))).namelist()[1:] if archive.status_code == 200 else []
    assert zipped == sorted(names)
    return zipped


def test_a_download_is_whole_never_inline_and_counted(case, officer, signed_in):
    page = page_of(closed(case, officer, FILES), officer)
    response = get(links_on(page, "files")["minutes.html"])
    assert body_of(response) == FILES["minutes.html"]
    assert response["Content-Disposition"].startswith("attachment")
    assert response["Content-Type"] == "application/octet-stream"
    file = case.files.get(name="minutes.html")
    download = recipients_of_file(file.checksum).get(channel=Channel.PORTAL)
    assert (download.case, download.recipient) == (case, "Mara Quill, mara@example.org")
    staff_page = signed_in(officer).get(reverse("withdraw_file", args=[case, file.pk]))
    assert "Downloaded by the requester" in words(staff_page)


def test_a_file_is_offered_from_its_release_and_not_before(case, officer):
    page = page_of(searched(confirmed(case, officer), officer, FILES), officer)
    assert offered(page) == []
    released(case, officer)
    attach(case, officer, "later.txt", b"Later")
    assert offered(page) == sorted(FILES)


def test_a_withdrawn_file_goes_and_so_does_its_name(case, officer):
    page = page_of(closed(case, officer, FILES), officer)
    withdraw_file(case.files.get(name="plan.txt"), "Not theirs", actor=officer)
    assert offered(page) == ["minutes.html"]
    assert "plan.txt" not in get(page).text
    assert "no longer available" in words(get(page))


def test_a_recall_reaches_everyone_who_was_sent_the_production(case, officer, supervisor):
    closed(case, officer, FILES)
    second = closed(marina_case(), officer)
    pages = [page_of(one, officer) for one in (case, second)]
    assert list(map(offered, pages)) == [sorted(FILES)] * 2
    recall(priors_of(case)[0].production, "A home address", actor=supervisor)
    assert list(map(offered, pages)) == [[], []]


def test_what_a_decision_sent_again_goes_when_it_is_sent_back(case, officer, supervisor):
    closed(case, officer, FILES)
    second = marina_case()
    decision = confirmed(second, officer).decision
    released(second, officer)
    page = page_of(second, officer)
    assert offered(page) == sorted(FILES)
    send_back(decision, "Not the same records", actor=supervisor)
    assert offered(page) == []


def test_a_released_file_that_is_then_marked_withheld_is_not_offered(case, officer):
    released(searched(confirmed(case, officer), officer, FILES), officer)
    attach(case, officer, "copy.txt", FILES["plan.txt"], status=FileStatus.WITHHELD)
    assert offered(page_of(case, officer)) == ["minutes.html"]


@pytest.mark.parametrize("how", ["closed so", "restricted later", "marked for a check"])
def test_files_for_this_requester_alone_wait_for_the_identity_check(case, officer, signed_in, how):
    today = in_force().today()
    page = page_of(closed(case, officer, FILES, fit_for_anyone=how != "closed so"), officer)
    Writing(signed_in(officer), case, "final_response").press("download")
    if how == "restricted later":
        restrict(priors_of(case)[0].production, "requester_only", actor=None)
    elif how == "marked for a check":
        record_check(case, IdentityStatus.TO_CHECK, today, actor=officer)
    assert (offered(page), links_on(page, "letters")) == ([], {})
    assert "once we have checked who you are" in words(get(page))
    assert "Outcome" not in words(get(page))
    record_check(case, IdentityStatus.VERIFIED, today, "A passport", actor=officer)
    assert offered(page) == sorted(FILES)
    assert list(links_on(page, "letters")) == ["Final response"]


def test_a_file_that_anyone_may_have_does_not_wait_because_a_private_answer_holds_it_too(case, officer):
    page = page_of(closed(case, officer, FILES), officer)
    closed(marina_case(record_types=("memo",)), officer, FILES, fit_for_anyone=False)
    assert offered(page) == sorted(FILES)


def test_what_is_held_on_somebody_is_told_nowhere_until_they_prove_who_they_are(case, officer, signed_in):
    turn_on(Feature.PUBLIC_LOG)
    today, page = in_force().today(), page_of(case, officer)
    record_check(case, IdentityStatus.TO_CHECK, today, actor=officer)
    searched(confirmed(case, officer), officer, {})
    attach(case, officer, search=case.searches.get(), status=FileStatus.WITHHELD)
    close_now(case, officer, exemptions=["Privacy"])
    Writing(signed_in(officer), case, "final_response").press("download")
    assert (links_on(page, "letters"), "Withheld" in words(get("/public/log/"))) == ({}, False)
    record_check(case, IdentityStatus.VERIFIED, today, "A passport", actor=officer)
    assert list(links_on(page, "letters")) == ["Final response"]
    assert "Withheld" in words(get("/public/log/"))


def test_a_damaged_file_is_refused_without_the_words_meant_for_staff(case, officer):
    page = page_of(closed(case, officer, FILES), officer)
    storage.path_of(case.files.get(name="plan.txt").checksum).unlink()
    response = get(links_on(page, "files")["plan.txt"])
    assert response.status_code == 409
    assert "cannot be downloaded at present" in words(response)
    assert "backup" not in response.text


def test_records_that_the_desk_does_not_hold_are_said_to_come_separately(case, officer):
    page = words(get(page_of(closed(proposed_case(), officer), officer)))
    assert "come to you separately" in page
    assert "Outcome Released" in page
