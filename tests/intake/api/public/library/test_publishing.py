"""The supervisor's page, and answering a case from the library."""

from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from lxml import html

from directive.engine.reuse import RESTRICTIONS
from foia import storage
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.api.public.library.actions import take_down
from intake.api.public.library.models import Publication
from intake.api.public.library.often_asked import worth_publishing
from intake.casework.searches.actions.withdrawing import recall
from intake.casework.searches.models import Channel, ClosingKind, Disclosure
from intake.office.retention.actions import erase, set_period
from priors.actions import restrict
from priors.models import Prior
from tests.support import documents
from tests.support.cases import proposed_case, read, unread_case
from tests.support.closing import closed, marina_case, marina_emails, priors_of
from tests.support.library import (
    DESCRIPTION,
    FILES,
    TITLE,
    open_library,
    publish_production,
    read_published_files,
)
from tests.support.pages import form_values, words
from tests.support.precedents import index_everything
from tests.support.time_travel import make_it


def preview(client, prior, **typed):
    address = reverse("publish", args=[prior.pk])
    return client.post(address, form_values(client.get(address)) | {"description": DESCRIPTION} | typed)


def press_publish(client, page, **typed):
    (digest,) = html.fromstring(page.content).xpath("//button[@name='publish']/@value")
    return client.post(page.request["PATH_INFO"], form_values(page) | {"publish": digest} | typed)


def test_the_public_sees_just_what_the_preview_showed(prior, supervisor, signed_in, client):
    staff = signed_in(supervisor)
    page = preview(staff, prior, title="Marina <b>emails</b>", leaves_out="Home addresses.")
    assert not Publication.objects.exists()
    assert press_publish(staff, page).status_code == 302
    public = words(client.get(Publication.objects.get().get_absolute_url()))
    shown = words(page, "//section[@aria-label='Preview']").removeprefix("What anyone will see ")
    assert public == f"{shown} Download them all as a zip"
    assert "Marina <b>emails</b>" in public
    assert "Covers 2025 Leaves out Home addresses." in public
    assert Disclosure.objects.last().channel == Channel.PUBLICATION
    assert "The public (approved by supervisor)" in words(staff.get(prior.get_absolute_url()))


def test_words_changed_since_the_preview_are_previewed_again(prior, supervisor, signed_in):
    staff = signed_in(supervisor)
    again = press_publish(staff, preview(staff, prior), title="Something else")
    assert "not what the preview showed" in words(again)
    assert not Publication.objects.exists()
    press_publish(staff, again)
    assert Publication.objects.get().title == "Something else"


def test_a_double_click_publishes_once(prior, supervisor, signed_in):
    staff = signed_in(supervisor)
    page = preview(staff, prior)
    assert [press_publish(staff, page).status_code for _ in range(2)] == [302, 302]
    assert Event.objects.filter(action="case.published").count() == 1


def test_a_stale_preview_does_not_undo_a_take_down(
    publication, prior, officer, supervisor, signed_in, client
):
    staff, address = signed_in(supervisor), publication.files.first().get_absolute_url()
    page = preview(staff, prior, title="A better title")
    take_down(publication, "A name was left in", actor=officer)
    again = press_publish(staff, page)
    assert (again.status_code, client.get(address).status_code) == (422, 404)
    press_publish(staff, again)
    assert client.get(address).status_code == 200


@pytest.mark.parametrize("reason", sorted(RESTRICTIONS.keys() - {"narrowed"}))
def test_a_production_restricted_after_the_preview_is_refused(prior, supervisor, signed_in, reason):
    staff = signed_in(supervisor)
    page = preview(staff, prior)
    restrict(prior.production, reason, actor=supervisor)
    assert f"It cannot be published: {RESTRICTIONS[reason]}" in words(press_publish(staff, page))
    assert not Publication.objects.exists()


def test_it_takes_a_supervisor_and_files(prior, officer, supervisor):
    with pytest.raises(PermissionDenied):
        publish_production(prior.production, officer)
    with pytest.raises(RefusedError, match="holds none of its files"):
        publish_production(Prior.objects.get(reference="P-001").production, supervisor)


def test_the_gate_stops_a_false_redaction(prior, supervisor, signed_in):
    stored = storage.keep([documents.false_redaction()])
    prior.production.files.create(name="old.pdf", checksum=stored.checksum, size=stored.size)
    page = preview(signed_in(supervisor), prior)
    assert "Examine the stopped files" in words(page)
    with pytest.raises(RefusedError, match=r"old\.pdf"):
        publish_production(prior.production, supervisor)


def test_a_priors_people_are_never_offered_and_must_be_owned_up_to(office, supervisor, signed_in):
    open_library()
    (prior,) = priors_of(closed(marina_case(people=("Ivo Brandt",)), supervisor, FILES))
    page = preview(signed_in(supervisor), prior, title=TITLE)
    assert "Brandt" not in str(form_values(page))
    assert list(page.context["form"].errors) == ["leaves_out"]


def test_a_requesters_name_leaves_the_file_names_and_is_pointed_out_in_the_words(
    prior, supervisor, signed_in
):
    prior.production.files.filter(name="emails.txt").update(name="Farrant emails.txt")
    page = preview(signed_in(supervisor), prior, description="As sent to Harbour Watch.")
    assert "Farrant" not in words(page)
    assert "may name somebody who asked for these records: “Harbour Watch”" in words(page)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"covers_to": ""}, "Give both dates, or neither."),
        ({"covers_to": "2020-01-01"}, "cannot end before it starts"),
        ({"title": " \x0b "}, "required"),
    ],
)
def test_bad_words_are_kept_and_explained(prior, supervisor, signed_in, typed, cause):
    page = preview(signed_in(supervisor), prior, **typed)
    assert cause in words(page)
    assert form_values(page)["description"][0].strip() == DESCRIPTION


def test_records_asked_for_three_times_are_suggested_until_published(prior, officer, supervisor, signed_in):
    closed(marina_case(), officer)
    assert worth_publishing() == []
    closed(marina_case(), officer)
    assert f"{prior} {prior.subject} Asked for 3 times" in words(signed_in(officer).get(reverse("published")))
    publish_production(prior.production, supervisor)
    assert worth_publishing() == []


def test_requests_that_are_still_open_count_as_askings(office, officer):
    text = "Please send the Sunset Marina harbourmaster's emails about dredging permit DP-25-00417."
    first = closed(proposed_case(marina_emails(), text=text), officer, FILES)
    for _ in range(2):
        read(unread_case(text, requester_name=f"Asker {_}"))
    index_everything()
    assert [(one.prior, one.times) for one in worth_publishing()] == [(priors_of(first)[0], 3)]
    restrict(priors_of(first)[0].production, "requester_only", actor=officer)
    assert worth_publishing() == []


def test_an_officer_answers_with_the_address(publication, officer, signed_in):
    case, staff = marina_case(window_from=date(2024, 1, 1)), signed_in(officer)
    address = reverse("answer_from_library", args=[case.reference, publication.pk])
    assert address in staff.get(case.get_absolute_url()).text
    assert "It does not cover July 2024 to 2025" in words(staff.get(address))
    letter = staff.post(address, follow=True)
    assert case.closings.get().kind == ClosingKind.ALREADY_PUBLIC
    assert f"http://testserver{publication.get_absolute_url()}" in words(letter)
    assert "They cover 2023 to June 2024." in words(letter)
    assert staff.post(address).status_code == 422


def test_no_case_is_answered_with_an_address_that_has_just_gone(publication, officer, signed_in):
    case = marina_case()
    recall(publication.production, "Wrong file", actor=officer)
    page = signed_in(officer).post(reverse("answer_from_library", args=[case.reference, publication.pk]))
    assert "no longer in the library" in words(page)
    assert not case.closings.exists()


def test_erasure_takes_a_requesters_name_out_of_a_published_file(
    case, prior, supervisor, admin, monkeypatch, client
):
    prior.production.files.filter(name="emails.txt").update(name="OFarrant emails.txt")
    publication = publish_production(prior.production, supervisor)
    read_published_files()
    set_period(1, actor=admin)
    make_it(monkeypatch, date.today() + timedelta(90))
    erase([case], actor=admin)
    read_published_files()
    assert [file.name for file in publication.files.all()] == ["emails.txt", "notes.txt"]
    assert "Nothing in the library" in words(client.get("/public/library/?q=ofarrant"))
