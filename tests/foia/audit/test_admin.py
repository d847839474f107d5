import pytest

from foia.audit.actions import record
from foia.audit.models import Event
from tests.support.plans import tables_scanned

ADDRESS = "/admin/audit/event/"


@pytest.fixture
def listed(admin, signed_in):
    for subject in ("case:RQ-0007", "case:RQ-0007", "case:RQ-0070"):
        record("case.noted", subject, "Added a note", actor=None)
    client = signed_in(admin)
    return lambda **query: client.get(ADDRESS, query).context["cl"]


def test_the_whole_trail_is_numbered_without_being_counted(listed, django_assert_max_num_queries):
    with django_assert_max_num_queries(20) as queries:
        shown = listed().result_count
    assert not [query for query in queries if "COUNT(" in query["sql"]]
    assert shown == Event.objects.count()


@pytest.mark.parametrize(("words", "found"), [("case:RQ-0007", 2), ("CASE:rq-0007", 2), ("case.noted", 3)])
def test_a_search_counts_what_it_finds(listed, words, found):
    assert listed(q=words).result_count == found


def test_a_subject_is_found_without_a_scan(listed):
    assert "audit_event" not in tables_scanned(lambda: listed(q="case:RQ-0007"))
