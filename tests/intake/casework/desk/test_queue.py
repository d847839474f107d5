from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from intake.casework.cases.actions.opening import assign
from intake.casework.decisions.actions import refer
from tests.support.cases import partial_case, proposed_case, unread_case


@pytest.fixture
def queue(office, officer, signed_in):
    client = signed_in(officer)
    return lambda **query: client.get(reverse("queue"), query).context


def test_the_earliest_due_comes_first_and_tabs_count_their_cases(queue, officer):
    late, early = proposed_case(), proposed_case(received_on=date(2026, 1, 5))
    referred = proposed_case()
    refer(referred, "County Recorder", "", actor=officer)
    assert queue()["cases"] == [early, late]
    assert queue(tab="closed")["cases"] == [referred]
    assert {key: queue()["counts"][key] for key in ("decide", "closed", "all")} == {
        "decide": 2,
        "closed": 1,
        "all": 3,
    }


def test_filters_live_in_the_address(queue, colleague):
    duplicate, partial = proposed_case(requester_org="100% Rivers"), partial_case()
    assign(partial, colleague, actor=colleague)
    assert queue(proposal="PARTIAL")["cases"] == queue(assignee="colleague")["cases"] == [partial]
    assert queue(q="rivers 100%")["cases"] == queue(q=duplicate.reference)["cases"] == [duplicate]
    assert queue(q="_")["cases"] == []


def test_only_a_queue_with_a_reading_under_way_refreshes_itself(queue):
    proposed_case()
    assert not queue()["is_reading"]
    unread_case()
    assert queue()["is_reading"]


def test_more_rows_take_no_more_queries(queue):
    def queries():
        queue()
        with CaptureQueriesContext(connection) as captured:
            queue()
        return len(captured)

    partial_case()
    few = queries()
    for _ in range(8):
        partial_case()
    assert queries() == few


def test_the_next_case_is_never_a_colleagues(office, officer, colleague, signed_in):
    theirs, free = proposed_case(), proposed_case()
    assign(theirs, colleague, actor=colleague)
    assert signed_in(officer).get(reverse("next_case")).url == free.get_absolute_url()
