from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from intake.casework.tracks.actions import determine, record_request, set_track
from intake.casework.tracks.models import Determination, DeterminationResult, RequestKind, Track, track_on
from intake.casework.tracks.queries import mention_of_expedition, standing_answer, track_of
from tests.support.cases import RECEIVED, partial_case, proposed_case
from tests.support.closing import confirmed
from tests.support.fees import send
from tests.support.letters import Writing
from tests.support.pages import words

EXPEDITION, WAIVER = RequestKind


def march(day):
    return date(2026, 3, day)


@pytest.fixture
def client(under, officer, signed_in):
    under("us-federal", "2026-03-20")
    switch(Feature.TRACKS, on=True, actor=None)
    return signed_in(officer)


def test_nothing_shows_until_it_is_turned_on(office, officer, signed_in):
    case, client = proposed_case(text="Please expedite this."), signed_in(officer)
    for address in (case.get_absolute_url(), reverse("queue"), reverse("letters", args=[case])):
        page = words(client.get(address))
        assert not [word for word in ("Track", "xpedition", "Invoice", "identity") if word in page]


def test_expedition_is_recorded_answered_and_told(client):
    case = proposed_case(text="I ask for expedited processing.")
    assert "If it asks for expedition" in words(client.get(case.get_absolute_url()))
    assert "Answer it by 14 Mar" in send(client, "record_special_request", case, EXPEDITION).text
    assert "asks for expedited processing. Was due on 14 Mar" in words(client.get(case.get_absolute_url()))

    letter = send(client, "answer_special_request", case, EXPEDITION, result="granted")
    assert "We grant it, and will process" in words(letter)
    assert track_of(case) == Track.EXPEDITED
    assert "has not been told" in words(client.get(case.get_absolute_url()))
    Writing(client, case, "expedition").press("download")
    assert "has not been told" not in words(client.get(case.get_absolute_url()))
    assert "Granted" in words(client.get(reverse("case_record", args=[case])))


def test_another_law_sets_no_day_for_the_answer(under, officer):
    under("uk", "2026-03-20")
    assert record_request(proposed_case(), EXPEDITION, RECEIVED, actor=None).due_on is None


def test_a_denial_needs_a_reason_and_its_letter_keeps_the_right_of_appeal(client):
    case = proposed_case(fee_waiver=True)
    assert "Give the reason" in words(send(client, "answer_special_request", case, WAIVER, result="denied"))
    assert not case.special_requests.exists()
    send(client, "answer_special_request", case, WAIVER, result="denied", reason="It is commercial.")
    writing = Writing(client, case, "fee_waiver")
    assert "We do not grant it.\n\nIt is commercial.\n\nYou have the right" in writing.body
    assert "The law requires these words" in writing.press("preview", body="No.").text


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"result": "partly_granted", "reason": "Half."}, "Say how much of the fee"),
        ({"result": "granted", "decided_on": "2026-03-05"}, "cannot be dated before the request"),
        ({"result": "granted", "decided_on": "2026-03-21"}, "to today"),
    ],
)
def test_an_impossible_answer_is_refused(client, officer, values, fault):
    case = proposed_case()
    record_request(case, WAIVER, march(6), actor=officer)
    assert fault in words(send(client, "answer_special_request", case, WAIVER, **values))
    assert not Determination.objects.exists()


def test_a_stale_answer_is_refused_once(client, officer):
    case = proposed_case(fee_waiver=True)
    stale = client.get(reverse("answer_special_request", args=[case, WAIVER]))
    determine(case, WAIVER, DeterminationResult.DENIED, march(6), "No.", actor=officer)
    refused = send(client, "answer_special_request", case, WAIVER, page=stale, result="granted")
    assert refused.status_code == 422
    assert standing_answer(case, WAIVER).result == DeterminationResult.DENIED
    send(client, "answer_special_request", case, WAIVER, page=refused)
    assert standing_answer(case, WAIVER).result == DeterminationResult.GRANTED


def test_only_a_denied_request_can_be_made_again(client, officer):
    case = proposed_case()
    record_request(case, EXPEDITION, RECEIVED, actor=officer)
    with pytest.raises(RefusedError, match="already waiting"):
        record_request(case, EXPEDITION, RECEIVED, actor=officer)
    determine(case, EXPEDITION, DeterminationResult.DENIED, march(6), "No need.", actor=officer)
    assert record_request(case, EXPEDITION, march(9), actor=officer).due_on == march(19)


def test_the_past_stays_as_it_was(client, under, officer):
    case = proposed_case()
    under("us-federal", "2026-03-05")
    set_track(case, Track.COMPLEX, actor=officer)
    under("us-federal", "2026-03-20")
    record_request(case, EXPEDITION, RECEIVED, actor=officer)
    determine(case, EXPEDITION, DeterminationResult.GRANTED, march(10), actor=officer)
    with pytest.raises(RefusedError, match="Expedition was granted"):
        set_track(case, Track.SIMPLE, actor=officer)
    determine(case, EXPEDITION, DeterminationResult.WITHDRAWN, march(15), actor=officer)

    tracks = [
        Case.objects.annotate(track=track_on(march(day))).get(pk=case.pk).track for day in (4, 5, 10, 15)
    ]
    assert tracks == ["simple", "complex", "expedited", "complex"]
    assert [one.days_taken for one in Determination.objects.made_between(march(1), march(14))] == [6]
    assert not Determination.objects.made_between(march(1), march(15))


def test_an_estimate_answers_a_waiting_waiver(client, officer):
    case = confirmed(partial_case(fee_waiver=True), officer)
    Writing(client, case, "fee_estimate", search_hours="12", waiver="refused").press("download")
    assert standing_answer(case, WAIVER).result == DeterminationResult.DENIED
    assert "fee waiver" not in words(client.get(case.get_absolute_url()), "//div[@class='to-do']")
    assert "waiver" not in Writing(client, case, "fee_estimate").fields


def test_an_upgrade_finds_the_answers_that_estimates_gave(client, officer):
    case = confirmed(partial_case(fee_waiver=True), officer)
    Writing(client, case, "fee_estimate", search_hours="12", waiver="refused").press("download")
    Determination.objects.all().delete()
    case.special_requests.all().delete()
    import_module("intake.casework.tracks.migrations.0002_waivers_answered_by_estimates").record_answers(
        apps, None
    )
    answer = standing_answer(case, WAIVER)
    assert (answer.result, answer.decided_on, answer.request.asked_on) == ("denied", march(20), RECEIVED)


def test_the_queue_shows_and_filters_them(client, officer):
    plain, long, urgent, poor = (proposed_case(fee_waiver=number == 3) for number in range(4))
    send(client, "track", long, track="complex")
    record_request(urgent, EXPEDITION, march(18), actor=officer)

    def found(track):
        return client.get(reverse("queue"), {"track": track}).context["cases"]

    assert found("simple") == [plain, urgent, poor]
    assert (found("complex"), found("awaits_expedition"), found("awaits_waiver")) == (
        [long],
        [urgent],
        [poor],
    )
    rows = words(client.get(reverse("queue")), "//tbody")
    assert [rows.count(tag) for tag in ("Complex", "Expedition due 28 Mar", "Waiver to answer")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Please expedite this.", "expedite"),
        ("Expedited processing: Yes", "Expedited processing"),
        ("Expedited processing: No", ""),
        ("Expedited processing requested? No", ""),
        ("The permit for the river expedition.", ""),
    ],
)
def test_a_mention_of_expedition(office, text, found):
    assert mention_of_expedition(proposed_case(text=text)) == found
