"""What a link shows, and to whom."""

import pytest
from django.urls import reverse

from foia import storage
from intake.casework.custodians.actions.ordering import revoke_links
from intake.casework.custodians.models import OrderFile, OrderMessage
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from tests.support.closing import confirmed, marina_case, record
from tests.support.custodians import ANSWER, ordered, path_of, send
from tests.support.erasure import columns_holding
from tests.support.pages import words
from tests.support.time_travel import make_it


def test_the_page_has_the_request_and_never_the_requester(case, officer, client):
    path = path_of(ordered(case, officer))
    page = client.get(path)
    assert "emails about permitting of the Riverside quarry" in words(page)
    for shown in (page, send(path, do="answer"), send(path, {"a.pdf": b"%PDF"}, **ANSWER)):
        assert "quill" not in shown.text.lower()
        assert "mq@" not in shown.text
    assert columns_holding(path.split("/")[2]) == set()


@pytest.mark.parametrize(
    "fault", ["wrong", "expired", "revoked", "replaced", "turned off", "recorded", "closed", "reopened"]
)
def test_a_link_that_is_no_good_shows_nothing_and_takes_nothing(case, officer, client, monkeypatch, fault):
    order = ordered(case, officer)
    path = path_of(order)
    match fault:
        case "wrong":
            path = path[:-3] + "zz/"
        case "expired":
            make_it(monkeypatch, "2026-04-15")
            assert "Riverside" in client.get(path).text
            make_it(monkeypatch, "2026-04-16")
        case "revoked":
            revoke_links(order, actor=officer)
        case "replaced":
            ordered(case, officer)
        case "turned off":
            switch(Feature.CUSTODIAN_LINKS, on=False, actor=None)
        case "recorded":
            record(order.search, officer)
        case "closed":
            close_as_withdrawn(case, "Not wanted", actor=officer)
        case "reopened":
            close_as_withdrawn(case, "Not wanted", actor=officer)
            reopen(case, "Wanted after all", actor=officer)
    sent = send(path, {"a.pdf": b"%PDF"}, **ANSWER)
    assert sent.status_code in (404, 409, 410)
    for page in (client.get(path), sent):
        assert [
            word for word in ("Riverside", case.reference, "Permitting Office") if word in page.text
        ] == []
    assert not OrderMessage.objects.exists()
    assert not OrderFile.objects.exists()


def test_a_link_reaches_nothing_of_another_search(case, officer, client, desk):
    ours, theirs = ordered(case, officer), ordered(confirmed(marina_case(), officer), officer)
    send(path_of(theirs), {"marina secret.pdf": b"%PDF"}, **ANSWER)
    file = theirs.files.get()
    page = send(path_of(ours), remove=file.pk)
    assert "marina" not in page.text.lower()
    assert theirs.files.exists()
    assert desk.get(reverse("order_file", args=[case, ours.search_id, file.pk])).status_code == 404
    assert desk.get(reverse("custodian_order", args=[case, theirs.search_id])).status_code == 404


def test_a_refused_answer_keeps_its_files_and_its_words(case, officer):
    order = ordered(case, officer)
    files = {"a.pdf": b"%PDF", "empty.txt": b""}
    page = send(path_of(order), files, **ANSWER | {"cutoff": "2027-01-01", "is_whole": "no"})
    assert page.status_code == 422
    said = words(page)
    assert all(
        part in said for part in ("in the future", "Say which part", "a.pdf", "empty.txt", ANSWER["text"])
    )
    assert (order.files.count(), order.messages.count()) == (1, 0)


def test_a_question_keeps_a_half_typed_answer_and_a_double_click_sends_one(case, officer):
    order = ordered(case, officer)
    path, question = path_of(order), {"question-name": "Imre", "question-text": "Drafts too?"}
    for _ in range(2):
        assert "Half typed" in words(send(path, do="question", text="Half typed", **question))
    for _ in range(2):
        send(path, {"a.pdf": b"%PDF"}, **ANSWER)
    assert [message.kind for message in order.messages.all()] == ["question", "answer"]
    assert order.files.count() == 1


def test_a_file_that_is_taken_back_leaves_the_store(case, officer, monkeypatch):
    order = ordered(case, officer)
    path = path_of(order)
    send(path, {"wrong.pdf": b"%PDF wrong"}, do="files")
    file = order.files.get()
    monkeypatch.setattr(storage, "SECONDS_UNCLAIMED", -60)
    storage.remove_unclaimed()
    assert storage.path_of(file.checksum).exists()
    assert "wrong.pdf was removed" in words(send(path, remove=file.pk))
    storage.remove_unclaimed()
    assert not storage.path_of(file.checksum).exists()


def test_one_search_holds_only_so_much(case, officer, settings):
    settings.MAX_UPLOAD_BYTES, order = 10, ordered(case, officer)
    path = path_of(order)
    send(path, {"a.pdf": b"123456"}, do="files")
    assert "one search may hold" in words(send(path, {"b.pdf": b"abcdef"}, **ANSWER))
    assert (order.files.count(), order.messages.count()) == (1, 0)
