import pytest
from django.urls import reverse

from intake.casework.cases.actions.opening import assign
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.models import Case
from intake.casework.letters.models import Delivery, Letter
from tests.support.cases import proposed_case, read, unread_case
from tests.support.closing import confirmed
from tests.support.letters import REQUESTER
from tests.support.mail_server import mail_server
from tests.support.pages import form_values, words
from tests.support.portal import send_form, turn_on


@pytest.fixture
def client(office, officer, signed_in):
    return signed_in(officer)


def press(client, route, cases, **values):
    ticked = [f"{case.pk}:{case.assignee_id or ''}" for case in cases]
    return client.post(reverse(route), {"ticked": ticked, **values}, follow=True)


def test_assigning_leaves_a_case_that_a_colleague_took_meanwhile(client, colleague, supervisor):
    free, taken = proposed_case(), proposed_case()
    assign(Case.objects.get(pk=taken.pk), colleague, actor=colleague)
    said = words(press(client, "bulk_assign", [free, taken], to=supervisor.pk))
    assert "1 request assigned to supervisor." in said
    assert f"{taken} was left as it is. It went to colleague" in said
    assert [case.assignee for case in Case.objects.order_by("pk")] == [supervisor, colleague]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"to": "nobody"}, "Tick at least one"),
        ({"ticked": "1:"}, "Choose who"),
        ({"ticked": ["x", "9" * 30], "to": "nobody"}, "not requests on this desk"),
        ({"ticked": "9" * 30, "to": "nobody"}, "not requests on this desk"),
    ],
)
def test_a_bad_choice_names_its_cause(client, sent, cause):
    proposed_case()
    assert cause in words(client.post(reverse("bulk_assign"), sent, follow=True))


def test_reading_again_spares_decisions_and_corrections(client, officer):
    plain, corrected, decided = (read(unread_case()) for _ in range(3))
    stored = corrected.proposal.reading
    correct_reading(corrected, stored.reading, stored.pk, actor=officer)
    said = words(press(client, "bulk_read_again", [plain, corrected, confirmed(decided, officer)]))
    assert list(Case.objects.filter(is_being_read=True)) == [plain]
    assert "officer corrected its reading" in said
    assert "You already decided" in said


def test_acknowledgments_are_previewed_and_go_once(client, settings):
    cases = [proposed_case(**REQUESTER), proposed_case(requester_name="Odile Farrant"), proposed_case()]
    with mail_server(settings) as inbox:
        preview = press(client, "bulk_acknowledge", cases)
        assert "no requester to write to" in words(preview)
        assert not Letter.objects.exists()
        client.post(reverse("bulk_acknowledge"), form_values(preview))
        again = client.post(reverse("bulk_acknowledge"), form_values(preview))
    assert inbox.recipients == [REQUESTER["requester_email"]]
    assert [letter.delivery for letter in Letter.objects.all()] == [Delivery.SENT, Delivery.DOCUMENT]
    assert "already has an acknowledgment" in words(again)


def test_what_a_stranger_typed_into_the_form_is_not_mailed_in_bulk(client):
    turn_on()
    send_form()
    assert "came by the public form" in words(press(client, "bulk_acknowledge", Case.objects.all()))


def test_a_letter_that_changed_after_its_preview_does_not_go(client):
    case = proposed_case(**REQUESTER)
    preview = press(client, "bulk_acknowledge", [case])
    case.update(requester_email="other@example.org")
    assert "changed after the preview" in words(
        client.post(reverse("bulk_acknowledge"), form_values(preview))
    )
    assert not Letter.objects.exists()


def test_a_failing_mail_server_is_reported_and_not_tried_for_every_case(client, settings):
    cases = [proposed_case(**REQUESTER) for _ in range(4)]
    with mail_server(settings) as inbox:
        inbox.refusal = "451 Try later"
        preview = press(client, "bulk_acknowledge", cases)
        said = words(client.post(reverse("bulk_acknowledge"), form_values(preview)))
    assert said.count("451 Try later") == 3
    assert "It was not tried" in said
