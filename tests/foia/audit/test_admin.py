import pytest

from foia.audit.actions import record
from foia.audit.models import Event
from tests.support.pages import words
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


@pytest.mark.parametrize(("sought", "found"), [("case:RQ-0007", 2), ("CASE:rq-0007", 2), ("case.noted", 3)])
def test_a_search_counts_what_it_finds(listed, sought, found):
    assert listed(q=sought).result_count == found


def test_a_subject_is_found_without_a_scan(listed):
    assert "audit_event" not in tables_scanned(lambda: listed(q="case:RQ-0007"))


def test_office_leads_to_the_trail_which_shows_only_what_an_edit_changed(office, admin, signed_in):
    before = {"label": "Quarry", "aliases": ["pit"], "reuse": {"window_days": 730, "kept": True}}
    after = before | {"aliases": ["pit", "<b>mine"], "reuse": {"window_days": 365, "kept": True}}
    event = record("directive.revised", "directive", "Changed", actor=admin, before=before, after=after)
    client = signed_in(admin)
    assert f'href="{ADDRESS}"' in client.get("/office/").text
    shown = words(client.get(f"{ADDRESS}{event.pk}/change/"), "//table[@class='changes']/tbody")
    assert shown == "Aliases pit pit, <b>mine Reuse: window days 730 365"
