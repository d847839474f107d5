from datetime import timedelta

import pytest
from django.utils import timezone

from intake.casework.cases.actions import leasing
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.draft_proposal import LogSearch
from intake.casework.cases.models import Case, State
from intake.triage.readers import Readers
from intake.triage.reading.result import Reading, ReadItem
from tests.support.cases import quarry_emails, read, unread_case


@pytest.fixture
def case(office):
    return unread_case()


@pytest.fixture
def chosen(case, office):
    return Readers.from_environment().read(
        case.text, case.received_on, office.policy, LogSearch(office.policy)
    )


def let_time_pass():
    long_ago = timezone.now() - timedelta(hours=1)
    Case.objects.update(lease_until=long_ago, queued_at=long_ago)


def test_a_task_delivered_twice_proposes_once(case):
    read(read(case))
    assert (case.state, case.proposal.disposition) == (State.PROPOSED, "PARTIAL")
    assert case.proposals.count() == 1


def test_a_leased_case_is_left_to_its_worker(case):
    assert leasing.claim(case.number)
    assert leasing.claim(case.number) is None
    assert leasing.forgotten(10) == []


def test_a_worker_that_outlives_its_lease_writes_nothing(case, chosen):
    slow = leasing.claim(case.number)
    let_time_pass()
    latest = leasing.claim(case.number)
    leasing.finish(slow, chosen, 1)
    assert not case.proposals.exists()
    leasing.finish(latest, chosen, 1)
    assert case.proposals.count() == 1


def test_a_late_reading_does_not_replace_an_officers(case, chosen, officer):
    claimed = leasing.claim(case.number)
    correct_reading(case, Reading("form", (ReadItem(quarry_emails()),)), None, actor=officer)
    leasing.finish(claimed, chosen, 1)
    case.refresh_from_db()
    assert case.proposal.reading.author == officer


def test_the_sweeper_finds_a_lost_wake_up_once(case):
    assert leasing.forgotten(10) == []
    let_time_pass()
    assert leasing.forgotten(10) == [case.number]
    assert leasing.forgotten(10) == []


def test_failures_back_off_and_then_give_the_officer_the_form(case, monkeypatch, officer, signed_in):
    monkeypatch.setattr(Readers, "read", lambda *_, **__: 1 / 0)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    waits = []
    for _ in range(leasing.ATTEMPTS):
        waits.append(read(case).lease_until and case.lease_until - now)
        let_time_pass()
    assert waits == [timedelta(seconds=2), timedelta(seconds=4), None]
    assert case.state == State.UNREAD
    page = signed_in(officer).get(case.get_absolute_url())
    assert "could not be read in 3 attempts" in page.text
    assert page.context["reading_form"]


def test_a_request_that_kills_every_worker_is_not_stuck(case):
    for _ in range(leasing.ATTEMPTS):
        assert leasing.claim(case.number)
        let_time_pass()
    assert read(case).state == State.UNREAD
