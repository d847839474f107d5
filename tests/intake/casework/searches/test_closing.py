from datetime import date

import pytest
from django.urls import reverse

from directive.in_force import in_force
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.appeals.actions import appeal_case, appeal_production, end_appeal
from intake.casework.cases.models import Case, State
from intake.casework.searches.actions import closing as closing_actions
from intake.casework.searches.actions.closing import close_as_repeat, close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.models import AppealResult, Closing, FileStatus, Release
from priors.actions import add_production, restrict
from priors.models import Prior, Production
from tests.support.cases import RECEIVED, proposed_case, quarry_emails, read, unread_case
from tests.support.closing import (
    attach,
    close_now,
    closed,
    confirmed,
    marina_case,
    priors_of,
    record,
    released,
    searched,
)


def disposition():
    return marina_case().proposal.disposition


def restrictions(case):
    return [prior.production.restricted for prior in priors_of(case)]


def test_closing_a_duplicate_leaves_the_log_as_it_was(officer):
    before = [prior.snapshot() for prior in Prior.objects.order_by("pk")]
    case = closed(proposed_case(), officer)
    assert [prior.snapshot() for prior in Prior.objects.order_by("pk")] == before
    assert case.releases.get().resends.get().production.priors.get().reference == "P-001"


def test_a_new_prior_passes_over_a_reference_that_the_log_has_in_lower_case(officer):
    case, old = marina_case(), Prior.objects.get(reference="P-001").entry()
    add_production([old.model_copy(update={"id": f"{case}-1".lower()})], actor=None)
    assert [one.reference for one in priors_of(closed(case, officer))] == [f"{case}-2"]


def test_a_release_for_one_requester_is_not_offered_to_another(officer):
    case = searched(confirmed(marina_case(), officer), officer)
    with pytest.raises(RefusedError, match="fit for anyone"):
        close_now(case, officer, fit_for_anyone=None)
    close_now(case, officer, fit_for_anyone=False)
    assert (restrictions(case), disposition()) == ([["requester_only"]], "NO_REUSE_PRIOR")


@pytest.mark.parametrize(
    ("statuses", "outcome", "message"),
    [
        ([], "released_in_full", "no releasable file"),
        ([], "no_records_located", "it found records"),
        ([FileStatus.WHOLE], "withheld_in_full", "are releasable"),
        ([FileStatus.WHOLE], "granted", "no such outcome"),
        ([FileStatus.WHOLE, FileStatus.WITHHELD], "released_in_full", "redacted or withheld"),
        ([FileStatus.WITHHELD], "released_in_part", "no releasable file"),
        ([FileStatus.REDACTED], "released_in_part", "cite the exemptions"),
        ([FileStatus.WITHHELD], "withheld_in_full", "cite the exemptions"),
    ],
)
def test_the_outcome_must_fit_the_files(officer, statuses, outcome, message):
    search = record(confirmed(marina_case(), officer).searches.get(), officer)
    for status in statuses:
        attach(search.case, officer, status, status.encode(), search, status)
    with pytest.raises(RefusedError, match=message):
        close_now(search.case, officer, outcome)
    assert not Release.objects.exists()


def test_a_part_release_sent_again_keeps_its_exemptions(officer):
    closed(marina_case(), officer, outcome="released_in_part", exemptions=["Personal privacy"])
    again = close_now(confirmed(marina_case(), officer), officer)
    assert (again.outcome, again.exemptions) == ("released_in_part", ["Personal privacy"])


def test_a_release_beside_a_denial_is_a_release_in_part(officer):
    case = confirmed(proposed_case(quarry_emails(window_to=date(2025, 1, 1))), officer)
    closing = close_now(searched(case, officer, {}), officer, "withheld_in_full", exemptions=["Privilege"])
    assert (closing.outcome, priors_of(case)[0].production.status) == ("released_in_part", "withheld_in_full")


def test_a_closing_that_fails_leaves_nothing_behind(officer, monkeypatch):
    case, priors = searched(confirmed(marina_case(), officer), officer), Prior.objects.count()
    monkeypatch.setattr(closing_actions, "settle_waiters", lambda case: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        close_now(case, officer)
    assert (Release.objects.count(), Closing.objects.count(), Prior.objects.count()) == (0, 0, priors)


def test_a_withdrawn_request_makes_no_prior_even_after_an_instalment(officer):
    case = searched(confirmed(marina_case(), officer), officer)
    released(case, officer)
    close_as_withdrawn(case, "By telephone", actor=officer)
    assert disposition() == "DISTINCT"
    with pytest.raises(RefusedError, match="no longer open"):
        close_as_withdrawn(case, "", actor=officer)


def test_a_request_withdrawn_while_being_read_is_read_when_reopened(officer):
    case = unread_case()
    close_as_withdrawn(case, "", actor=officer)
    assert read(case).state == State.CLOSED
    reopen(case, "The wrong case", actor=officer)
    assert case.status == State.READING


def test_asking_twice_closes_the_second_and_leaves_the_first(officer, signed_in):
    first = proposed_case(requester_name="Odile Farrant")
    second = proposed_case(requester_name="odile  farrant", received_on=date(2026, 3, 9))
    before, priors = (first.state, first.due_on), Prior.objects.count()
    page = signed_in(officer).post(
        reverse("close_as_repeat", args=[second]), {"first": "rq-0001"}, follow=True
    )
    assert f'a duplicate of <a href="{first.get_absolute_url()}"' in page.text
    assert Case.objects.values_list("state", "due_on").get(pk=first.pk) == before
    assert Prior.objects.count() == priors
    with pytest.raises(RefusedError, match="no longer open"):
        close_as_repeat(first, second, "", actor=officer)


def test_two_people_behind_one_portal_address_are_each_owed_a_reply(officer):
    first, second = (
        proposed_case(requester_name=name, requester_email="portal@example.org")
        for name in ("Tobias Wrenfield", "Anika Solberg")
    )
    with pytest.raises(RefusedError, match="same requester"):
        close_as_repeat(second, first, "", actor=officer)
    with pytest.raises(RefusedError, match="itself"):
        close_as_repeat(first, first, "", actor=officer)


def test_the_wrong_case_is_closed_and_put_right(officer, colleague, signed_in):
    case, client = closed(marina_case(), officer), signed_in(colleague)
    due, history = case.due_on, set(Event.objects.filter(subject=case.audit_subject))
    assert "Closed: released in full" in client.get(case.get_absolute_url()).text
    client.post(reverse("reopen", args=[case]), {"reason": "The wrong case"})
    case.refresh_from_db()
    assert (case.state, case.due_on) == (State.DECIDED, due)
    assert history < set(Event.objects.filter(subject=case.audit_subject))
    assert "Closed by officer" in client.get(reverse("closing", args=[case])).text
    assert disposition() == "NO_REUSE_PRIOR"
    close_now(case, officer)
    assert (restrictions(case), case.releases.count(), disposition()) == ([[]], 1, "DUPLICATE")


def test_closing_differently_replaces_the_production_but_not_its_date(officer):
    case = closed(marina_case(), officer)
    Production.objects.filter(origins__closing__case=case).update(produced_on=RECEIVED)
    reopen(case, "A file was missed", actor=officer)
    attach(case, officer, "missed.pdf", b"missed", case.searches.get())
    close_now(case, officer)
    old, new = (prior.production for prior in priors_of(case))
    assert (old.restricted, new.restricted, new.files.count(), new.produced_on) == (
        ["superseded"],
        [],
        2,
        RECEIVED,
    )


@pytest.mark.parametrize("reason", ["narrowed", "requester_only", "recalled", "under_appeal"])
def test_closing_again_does_not_shed_a_restriction_that_was_added_since(officer, reason):
    case = closed(marina_case(), officer)
    restrict(priors_of(case)[0].production, reason, actor=officer)
    reopen(case, "To correct the pages", actor=officer)
    record(case.searches.get(), officer, pages=12)
    close_now(case, officer)
    assert restrictions(case)[-1] == [reason]


def test_reopened_and_then_withdrawn_leaves_nothing_reusable(officer):
    case = closed(marina_case(), officer)
    reopen(case, "Closed too soon", actor=officer)
    close_as_withdrawn(case, "", actor=officer)
    assert disposition() == "NO_REUSE_PRIOR"


def test_a_corrected_production_lacks_the_withdrawn_file_and_needs_a_supervisor(officer):
    case = closed(marina_case(), officer, {"slip.pdf": b"slip", "fine.pdf": b"fine"})
    withdraw_file(case.files.get(name="slip.pdf"), "Unredacted", actor=officer)
    reopen(case, "To put it right", actor=officer)
    close_now(case, officer)
    assert [file.name for file in priors_of(case)[-1].production.files.all()] == ["fine.pdf"]
    assert confirmed(marina_case(), officer).state == State.WITH_SUPERVISOR


@pytest.mark.parametrize(
    ("result", "afterwards"),
    [("affirmed", "DUPLICATE"), ("other", "DUPLICATE"), ("reversed", "NO_REUSE_PRIOR")],
)
def test_an_appeal_bars_reuse_until_it_fails_or_is_dropped(officer, result, afterwards):
    appeal = appeal_case(closed(marina_case(), officer), in_force().today(), "Too narrow", actor=officer)
    assert disposition() == "NO_REUSE_PRIOR"
    end_appeal(appeal, AppealResult(result), in_force().today(), actor=officer)
    assert disposition() == afterwards


def test_a_production_under_two_appeals_waits_for_both(officer):
    first, again = closed(marina_case(), officer), closed(marina_case(), officer)
    appeals = [appeal_case(case, in_force().today(), "Too narrow", actor=officer) for case in (again, first)]
    for appeal in appeals:
        assert restrictions(first) == [["under_appeal"]]
        end_appeal(appeal, AppealResult.AFFIRMED, in_force().today(), actor=officer)
    assert restrictions(first) == [[]]


def test_a_pending_appeal_also_bars_what_closing_again_produces(officer):
    case = closed(marina_case(), officer)
    appeal_case(case, in_force().today(), "A file is missing", actor=officer)
    reopen(case, "To add it", actor=officer)
    attach(case, officer, "missed.pdf", b"missed", case.searches.get())
    close_now(case, officer)
    assert restrictions(case)[-1] == ["under_appeal"]


def test_an_appeal_lifts_no_bar_but_its_own(officer):
    case, production = closed(proposed_case(), officer), Prior.objects.get(reference="P-001").production
    restrict(production, "under_appeal", actor=None)
    end_appeal(
        appeal_case(case, in_force().today(), "Late", actor=officer),
        AppealResult.OTHER,
        in_force().today(),
        actor=officer,
    )
    production.refresh_from_db()
    assert production.restricted == ["under_appeal"]
    appeal = appeal_production(production, in_force().today(), "The older appeal", actor=officer)
    end_appeal(appeal, AppealResult.AFFIRMED, in_force().today(), actor=officer)
    production.refresh_from_db()
    assert production.restricted == []
