"""What a stranger can do in the library, and how it ends."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import etree

from directive.engine.reuse import RESTRICTIONS
from directive.in_force import in_force
from foia import storage
from intake.api.public.library.actions import take_down
from intake.api.public.library.models import LibraryIndex, PublishedPage
from intake.api.public.library.suggestions import suggestions_for
from intake.casework.appeals.actions import appeal_case, end_appeal
from intake.casework.consultations.actions import Enquiry, consult
from intake.casework.consultations.models import Consulted
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.actions.withdrawing import recall, withdraw_file
from intake.casework.searches.models import AppealResult
from priors.actions import lift, restrict
from priors.models import Production
from tests.support import documents
from tests.support.closing import attach, closed, confirmed, marina_case, priors_of
from tests.support.crawling import body_of
from tests.support.library import (
    DESCRIPTION,
    FILES,
    TITLE,
    addresses_of,
    publish_production,
    published,
    read_published_files,
)
from tests.support.pages import words

LIBRARY, FEED = "/public/library/", "/public/library/feed/"


def search(client, query):
    return words(client.get(LIBRARY, {"q": query}))


def places_showing(client, publication):
    listings = [LIBRARY, FEED, f"{LIBRARY}?q=marina", f"{LIBRARY}?q=dredging"]
    return [
        *(address for address in addresses_of(publication) if client.get(address).status_code != 404),
        *(address for address in listings if TITLE in client.get(address).text),
        *(one.url for one in suggestions_for(DESCRIPTION)),
    ]


def recall_a_copy(case, production, actor):
    other = closed(marina_case(topics=("permitting",)), actor, {"copy.txt": FILES["notes.txt"]})
    recall(priors_of(other)[0].production, "Wrong", actor=actor)


def withdraw_then_lift(case, production, actor):
    withdraw_file(case.files.first(), "Wrong", actor=actor)
    lift(production, "recalled", actor=None)


def consult_on_a_copy(case, production, actor):
    other, today = confirmed(marina_case(topics=("permitting",)), actor), in_force().today()
    copy = attach(other, actor, "copy.txt", FILES["notes.txt"])
    enquiry = Enquiry(
        kind=Consulted.SUBMITTER, party="The marina", question="?", asked_on=today, due_on=today
    )
    consult(other, enquiry, [copy.pk], actor=actor)


WAYS_DOWN = {
    "recall": lambda case, production, actor: recall(production, "Wrong", actor=actor),
    "withdrawal": lambda case, production, actor: withdraw_file(case.files.first(), "Wrong", actor=actor),
    "appeal": lambda case, production, actor: appeal_case(case, in_force().today(), "More", actor=actor),
    "reopening": lambda case, production, actor: reopen(case, "More", actor=actor),
    "take-down": lambda case, production, actor: take_down(production.publication, "Why", actor=actor),
    "a copy's recall": recall_a_copy,
    "a consultation on a copy": consult_on_a_copy,
    "a withdrawal whose recall is lifted": withdraw_then_lift,
    "a new outcome": lambda *_: Production.objects.update(status="withheld_in_full"),
    "a restriction not yet invented": lambda *_: Production.objects.update(restricted=["narrowed", "new"]),
}


@pytest.mark.parametrize("way", WAYS_DOWN)
def test_it_leaves_every_public_address_at_once(publication, case, officer, client, monkeypatch, way):
    monkeypatch.setattr("intake.api.public.library.indexing.pages_of", lambda *_: [(None, "dredging")])
    read_published_files()
    assert len(places_showing(client, publication)) == 9
    WAYS_DOWN[way](case, publication.production, officer)
    assert places_showing(client, publication) == []
    assert client.get(publication.get_absolute_url()).text == client.get(f"{LIBRARY}999/").text


def test_staff_are_told_why_it_is_down_and_it_returns_when_an_appeal_fails(
    publication, case, officer, client, signed_in
):
    restrict(publication.production, "narrowed", actor=officer)
    appeal = appeal_case(case, in_force().today(), "More", actor=officer)
    listed = words(signed_in(officer).get(reverse("published")))
    assert f"Not shown {RESTRICTIONS['under_appeal'].capitalize()}" in listed
    end_appeal(appeal, AppealResult.AFFIRMED, in_force().today(), actor=officer)
    assert client.get(publication.get_absolute_url()).status_code == 200


def test_a_file_is_a_download_and_is_counted(office, supervisor, client, signed_in):
    publication = published(supervisor, files={"page.html": b"<script>alert(1)</script>", **FILES})
    _, as_zip, *_, address = addresses_of(publication)
    response = client.get(address)
    assert body_of(response) == b"<script>alert(1)</script>"
    assert response["Content-Disposition"] == 'attachment; filename="page.html"'
    assert response["Content-Type"] == "application/octet-stream"
    assert ZipFile(BytesIO(body_of(client.get(as_zip)))).read("notes.txt") == FILES["notes.txt"]
    assert client.head(address)["Content-Length"] == "25"
    prior = publication.production.priors.get()
    assert "2 downloads" in words(signed_in(supervisor).get(prior.get_absolute_url()))


def test_a_damaged_file_is_refused_without_the_gates_words(publication, client, caplog):
    file = publication.files.first()
    storage.path_of(file.checksum).write_bytes(b"x" * file.size)
    response = client.get(file.get_absolute_url())
    assert response.status_code == 503
    assert "backup" in caplog.text
    assert "backup" not in response.text


def test_a_file_added_to_the_production_later_is_not_public(publication, client):
    stored = storage.keep([b"Not previewed"])
    publication.production.files.create(name="later.txt", checksum=stored.checksum, size=stored.size)
    assert "later.txt" not in client.get(publication.get_absolute_url()).text


def test_search_finds_the_page_of_a_file(office, supervisor, client):
    report = documents.pdf(documents.words("Herons nested by the <slipway>"), pages_before=2)
    published(supervisor, files={"survey.pdf": report, "Tide recording.bin": b"\0\1\2"})
    read_published_files()
    found = search(client, "heron nesting")
    assert "Herons nested by the <slipway> Page 3." in found
    assert "Tide recording.bin" in search(client, "tide")
    assert TITLE in search(client, "boatyard")
    for query in ["heron walrus", "\"' OR * (:", "the", "é" * 5000]:
        assert "Nothing in the library matches" in search(client, query)


def test_the_index_is_made_again_when_the_code_that_cuts_terms_changes(publication, client):
    read_published_files()
    PublishedPage.objects.all().delete()
    publication.terms.all().delete()
    LibraryIndex.objects.update(code_version="older")
    read_published_files()
    assert "emails.txt" in search(client, "dredging")
    assert publication.terms.filter(term="marina").exists()


def test_the_feed_is_atom_and_text_stays_text(prior, supervisor, client, settings):
    settings.OUTSIDE_URL = "https://records.example.org"
    publication = publish_production(prior.production, supervisor, description="<script>x</script> & co")
    (entry,) = etree.fromstring(client.get(FEED).content).iterfind("{*}entry")
    assert entry.findtext("{*}summary") == "<p>&lt;script&gt;x&lt;/script&gt; &amp; co</p>"
    assert entry.findtext("{*}id") == f"https://records.example.org{publication.get_absolute_url()}"


def test_more_publications_take_no_more_queries(publication, supervisor, client, signed_in):
    staff = signed_in(supervisor)

    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in (LIBRARY, FEED, f"{LIBRARY}?q=marina", "/public/log/"):
                client.get(address)
            staff.get(reverse("published"))
        return len(made)

    queries()
    before = queries()
    published(supervisor, marina_case(topics=("permitting",)), {"more.txt": b"More"})
    queries()
    assert queries() == before
