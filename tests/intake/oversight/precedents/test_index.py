"""The index follows the cases and the log."""

from datetime import date

import pytest
from django.db import connection

from intake.casework.cases.actions.opening import add_note
from intake.casework.decisions.actions import send_back
from intake.oversight.precedents import actions, chores, entries, keywords
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.models import Entry, IndexState, Word
from intake.oversight.precedents.search import search
from intake.triage.repeats import terms
from priors import actions as log
from tests.support.cases import proposed_case
from tests.support.closing import closed, priors_of
from tests.support.precedents import index_everything, override
from tests.support.priors import edit_prior, prior

pytestmark = pytest.mark.usefixtures("office", "no_model")


def found(text, **filters):
    index_everything()
    return search(text, Filters(**filters)).rows


def test_requests_reasons_verdicts_and_references_are_found(officer, supervisor):
    case = proposed_case(text="Seismograph readings, please")
    assert found("seismographs") == [case]
    send_back(override(case, "The mailbox was restored", officer), "Ask the archivist", actor=supervisor)
    for text in ("restoring mailboxes", "archivist", "rq-0001"):
        assert found(text)[0] == case


def test_the_words_may_be_divided_between_a_request_and_its_reason(officer):
    whole = proposed_case(text="Owls")
    override(whole, "The mailbox was restored", officer)
    override(proposed_case(text="Herons"), "The mailbox was restored", officer)
    proposed_case(text="Owls")
    assert found("owl mailbox")[0] == whole


def test_a_closing_and_its_new_prior_are_found(officer):
    case = proposed_case()
    override(case, "Search again", officer)
    closed(case, officer, exemptions=["Deliberative process"], note="Collected by courier")
    assert found("deliberative") == found("courier") == [case]
    assert found(priors_of(case)[0].reference, source="prior")[0] == priors_of(case)[0]


def test_a_prior_is_followed_through_change_and_deletion():
    edit_prior("P-002", subject="Owls")
    assert found("owl") == [prior("P-002")]
    edit_prior("P-002", subject="Herons")
    assert (found("owl"), found("heron")) == ([], [prior("P-002")])
    log.delete_prior(prior("P-002"), actor=None)
    assert found("heron") == []


def test_a_batch_is_found_only_once_published_and_holds_up_no_request(monkeypatch):
    index_everything()
    monkeypatch.setattr(actions, "BACKLOG_AT_ONCE", 2)
    entry, batch = prior("P-002").entry(), log.begin_batch("a log", actor=None)
    log.add_to_batch(batch, [entry.model_copy(update={"id": f"N{n}", "subject": "Otters"}) for n in range(5)])
    assert found("otter") == []
    log.publish_batch(batch, actor=None)
    case = proposed_case(text="Beavers")
    chores.step()
    assert (search("otter").total, search("beaver").rows) == (2, [case])
    assert len(found("otter")) == 5


def test_an_event_that_changes_nothing_rewrites_nothing(officer, django_assert_num_queries):
    case = proposed_case(text="Owls")
    index_everything()
    entry = Entry.objects.get(case=case)
    add_note(case, "Rang the requester", actor=officer)
    index_everything()
    assert Entry.objects.get(case=case) == entry
    with django_assert_num_queries(6):
        chores.sweep()


def test_a_change_to_the_terms_is_noticed_and_rewrites_only_what_it_touches(monkeypatch, request):
    case, other = proposed_case(text="Geese"), proposed_case(text="Owls")
    edit_prior("P-002", subject="Geese")
    assert found("goose") == []
    untouched, source_of = Entry.objects.get(case=other), entries.getsource

    term_of = terms.term_of
    monkeypatch.setattr(terms, "term_of", lambda word: term_of(word.lower().replace("geese", "goose")))
    monkeypatch.setattr(
        entries, "getsource", lambda module: "edited" if module is terms else source_of(module)
    )
    entries.code_version.cache_clear()
    request.addfinalizer(entries.code_version.cache_clear)

    assert set(found("goose")) == {case, prior("P-002")}
    assert Entry.objects.get(case=other) == untouched
    assert not Word.objects.filter(term=term_of("geese"), requests=0).exists()


def test_a_long_way_to_go_is_told(monkeypatch):
    index_everything()
    monkeypatch.setattr(actions, "EVENTS_AT_ONCE", 1)
    proposed_case(), proposed_case()
    assert chores.is_behind()
    index_everything()
    assert not chores.is_behind()


def test_a_request_is_found_by_its_organisation():
    case = proposed_case(requester_org="Riverkeepers")
    assert found("riverkeeper") == [case]


def test_rebuilding_leaves_no_trace_of_erased_words():
    case = proposed_case(text="Owls, asks Zyxwenna")
    other = proposed_case(text="Owls")
    assert found("zyxwenna") == [case]
    edition = IndexState.current().edition
    case.update(text="Owls")

    actions.rebuild_case_entries(case)

    assert (search("zyxwenna").rows, search("owl").rows) == ([], [case, other])
    held = [
        *Entry.objects.values_list("words", "wording", "embedded", "request_text"),
        *Word.objects.values_list("term"),
    ]
    if connection.vendor == "sqlite":
        held += connection.cursor().execute("SELECT block FROM precedents_fulltext_data").fetchall()
    assert "yxwenna" not in str(held)
    assert IndexState.current().edition != edition


@pytest.mark.parametrize("are_rare", [True, False])
def test_filters(officer, monkeypatch, are_rare):
    monkeypatch.setattr(keywords, "_RARE_ENTRIES", 500 if are_rare else 0)
    early, late = (proposed_case(text="Owls", received_on=date(2026, month, 1)) for month in (1, 3))
    override(late, "The owls have moved", officer)
    edit_prior("P-002", subject="Owls", produced_on=date(2026, 2, 1))
    assert set(found("owls", source="request")) == {early, late}
    assert found("owls", source="reason") == found("owls", outcomes=("DISTINCT",)) == [late]
    assert found("owls", first=date(2026, 2, 1), last=date(2026, 2, 1)) == [prior("P-002")]
