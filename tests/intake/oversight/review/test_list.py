from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from intake.casework.cases.models import Decision, State, Verdict
from intake.casework.decisions.actions import send_back, uphold
from intake.oversight.review.actions import add_comment, set_aside, set_share
from tests.support.cases import confirm_case, override_case, partial_case, proposed_case
from tests.support.priors import recalled_twin


@pytest.fixture
def client(office, supervisor, signed_in):
    set_share(0, actor=supervisor)
    return signed_in(supervisor)


def listed(client, **query):
    return list(client.get(reverse("reviews"), query).context["decisions"])


def test_overrides_are_listed_with_those_that_hold_up_a_case_first(client, officer):
    confirm_case(proposed_case(), officer)
    effective = override_case(partial_case(), officer, reason="The <b>archive</b> was missed.")
    waiting = override_case(partial_case(), officer, "DUPLICATE", ["P-001"])
    assert listed(client) == [waiting, effective]
    assert listed(client, tab="waiting") == [waiting]
    page = client.get(reverse("reviews")).text
    for words in ("Partly searched", "New search", "Already searched", "The &lt;b&gt;archive"):
        assert words in page.partition("<tbody>")[2]


def test_a_contested_confirmation_is_listed_until_it_is_taken_back(client, officer):
    recalled_twin("P-001", "P-900")
    decision = confirm_case(proposed_case(), officer)
    assert listed(client, cause="contested") == [decision]
    set_aside(decision, "Confirmed too soon.", actor=officer)
    assert (listed(client), listed(client, tab="all")) == ([], [decision])


def test_taking_back_an_override_that_had_effect_does_not_spare_it_review(client, officer):
    decision = override_case(partial_case(), officer)
    set_aside(decision, "Second thoughts.", actor=officer)
    assert listed(client) == [decision]


def test_what_is_confirmed_after_being_sent_back_comes_back(client, officer, supervisor):
    first = confirm_case(proposed_case(), officer)
    send_back(first, "Wrong quarry.", actor=supervisor)
    second = confirm_case(first.case, officer)
    assert listed(client, cause="repeated") == [second]


def test_filters_tabs_and_ageing(client, officer, colleague, supervisor):
    old = override_case(partial_case(), officer, reason="The archive was missed.")
    new = override_case(proposed_case(), colleague, "NO_REUSE_PRIOR", reason="The redactions are stale.")
    done = override_case(partial_case(), officer)
    uphold(done, "", actor=supervisor)
    Decision.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=9))
    assert listed(client, q="ARCHIVE missed") == listed(client, age=7) == [old]
    assert listed(client, officer="colleague") == listed(client, decided="NO_REUSE_PRIOR") == [new]
    assert listed(client, proposed="DUPLICATE") == [new]
    assert (listed(client, tab="upheld"), listed(client, tab="sent_back")) == ([done], [])
    page = client.get(reverse("reviews"), {"age": "x", "page": "x", "q": "\0"})
    assert [count for _, count in page.context["tabs"]] == [2, 0, 1, 0, 3]
    assert "1 decision has waited 7 days or more" in page.text
    assert "For 9 days" in page.text


def test_the_list_takes_no_more_queries_as_it_grows(client, officer, supervisor):
    def queries_after_adding(count):
        for _ in range(count):
            add_comment(
                override_case(partial_case(), officer, "DUPLICATE", ["P-001"]), "Why?", actor=supervisor
            )
        client.get(reverse("reviews"))
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("reviews"))
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(4)


def test_a_supervisor_comments_the_officer_replies_and_it_is_upheld(client, officer, signed_in):
    decision = override_case(partial_case(), officer, "DUPLICATE", ["P-001"])
    address = reverse("review", args=[decision.pk])
    client.post(address, {"comment": "Did they agree to this?"})
    reply = {"comment": "Yes, by phone."}
    case_page = signed_in(officer).post(
        reverse("comment_on_decision", args=[decision.pk]), reply, follow=True
    )
    assert "Did they agree to this?" in case_page.text
    assert "Yes, by phone." in client.get(address).text
    assert not Verdict.objects.exists()
    client.post(address, {"uphold": ""})
    assert Decision.objects.get().case.state == State.DECIDED


def test_a_refused_verdict_keeps_the_comment(client, supervisor):
    own = override_case(partial_case(), supervisor)
    response = client.post(reverse("review", args=[own.pk]), {"uphold": "", "comment": "Looks right."})
    assert response.status_code == 422
    assert "Looks right." in response.text


def test_an_officer_sees_none_of_it(office, officer, signed_in):
    decision = override_case(partial_case(), officer)
    addresses = [*map(reverse, ["reviews", "review_patterns", "review_sample"]), f"/review/{decision.pk}/"]
    assert {signed_in(officer).get(address).status_code for address in addresses} == {403}
