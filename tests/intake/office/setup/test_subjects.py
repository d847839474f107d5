from dataclasses import replace

import pytest
from django.urls import reverse

from directive import actions as directive
from directive.engine.scope import Item
from directive.in_force import in_force
from foia.audit.models import Event
from intake.casework.cases import chores
from intake.casework.cases.actions.proposing import adopt_reading
from intake.casework.cases.actions.rereading import add_as_matter, join_subject
from intake.casework.searches.reuse_check import bars_to_sending
from intake.triage.reading.result import Reading, ReadItem
from priors.actions import add_production
from priors.models import Subject
from tests.support.cases import proposed_case, quarry_emails, unread_case
from tests.support.closing import confirmed
from tests.support.pages import words
from tests.support.priors import edit_prior, prior

AS_SUBJECT = quarry_emails(matters=(), subjects=("gull ferries",))


@pytest.fixture(autouse=True)
def subject(office):
    edit_prior("P-001", matters=[], subjects=["Gull Ferries"])
    assert in_force().revision == office.revision
    return Subject.objects.get()


def disposition(item):
    return proposed_case(item).proposal.disposition


@pytest.mark.parametrize(
    ("typed", "key"),
    [("Gull Ferries", "gull-ferries"), ("Gull Line", "gull-line"), ("sunset marina", "sunset-marina")],
)
def test_its_priors_answer_for_the_matter_that_it_becomes(subject, signed_in, officer, typed, key):
    client = signed_in(officer)
    assert "Gull Ferries 1 prior" in words(client.get("/subjects/"))
    for _ in range(2):
        page = client.post(reverse("subject", args=[subject.pk]), {"matter": typed}, follow=True)
        assert "is now a name of the matter" in page.text
    assert disposition(quarry_emails(matters=(key,))) == disposition(AS_SUBJECT) == "DUPLICATE"
    assert (in_force().revision, Event.objects.filter(action="prior.changed").last().actor) == (2, officer)
    assert words(client.get(prior("P-001").get_absolute_url())).count("Gull") <= 1


def test_a_case_that_was_decided_on_the_subject_still_goes_out(officer):
    case = confirmed(proposed_case(AS_SUBJECT), officer)
    join_subject("Gull Ferries", "sunset-marina", actor=officer)
    assert bars_to_sending(case, [prior("P-001")], in_force().policy) == []


def test_a_record_that_turns_out_not_to_be_whole_stops_a_decided_case(officer):
    edit_prior("P-001", documents=["HB-2041"], complete=True)
    case = confirmed(proposed_case(Item(record_types=("email",), documents=("HB-2041",))), officer)
    bars = bars_to_sending(case, [edit_prior("P-001", complete=False)], in_force().policy)
    assert bars == ["The scope of P-001 has been changed."]


def test_a_search_that_closes_afterwards_under_the_old_name_counts_too(officer):
    late = prior("P-001").entry().model_copy(update={"id": "LATE", "topics": ["personnel"]})
    join_subject("Gull Ferries", "sunset-marina", actor=officer)
    assert add_production([late], actor=None)[0].matters == ["sunset-marina"]


def test_taking_the_name_off_again_stops_the_priors_from_being_reused(office, officer):
    join_subject("Gull Ferries", "sunset-marina", actor=officer)
    directive.change_term("matters", office.policy.terms["matters"]["sunset-marina"], actor=None)
    chores.sweep()
    assert "P-001" in proposed_case(quarry_emails(matters=("sunset-marina",))).proposal.line["not_reusable"]


def test_the_name_of_one_part_of_a_merged_matter_does_not_stand_for_the_whole(office):
    marina = office.policy.terms["matters"]["sunset-marina"]
    directive.change_term("matters", replace(marina, aliases=("Gull Ferries",)), actor=None)
    directive.merge_terms("matters", ["sunset-marina", "harlow-foundry"], "Both", actor=None)
    chores.sweep()
    assert "both" not in prior("P-001").matters


def test_teaching_a_site_has_the_others_read_again_unless_a_person_corrected_them(officer):
    taught, other, corrected, unrelated = cases = [
        unread_case(f"Gull Ferries, please ({n}).") for n in range(4)
    ]
    for case in cases:
        item = quarry_emails() if case is unrelated else AS_SUBJECT
        adopt_reading(
            case, Reading("offline", (ReadItem(item),)), actor=officer if case is corrected else None
        )
    add_as_matter(taught, "Gull Ferries", actor=officer)
    for case in cases:
        case.refresh_from_db()
    assert [case for case in cases if case.is_being_read] == [taught, other]
