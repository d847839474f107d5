import pytest
from django.urls import reverse

from directive.in_force import in_force
from intake.api.public.portal import chores
from intake.api.public.portal.limits import LONGEST_REQUEST, MAILS
from intake.casework.cases.models import Case
from intake.casework.features.models import Feature
from intake.casework.identity.status import files_must_wait
from tests.support.erasure import columns_holding
from tests.support.mail_server import mail_server
from tests.support.pages import form_values, words
from tests.support.portal import get, link_in, post, send_form, turn_on

FORM = "/public/request/"


@pytest.fixture(autouse=True)
def form_is_on(office):
    turn_on()


def test_filing_opens_a_case_and_leads_to_its_page():
    filed = post(
        FORM, **form_values(get(FORM), FORM) | {"text": "Permits\0\r\nplease", "address": "1 High St"}
    )
    case = Case.objects.get()
    assert (case.text, case.received_on) == ("Permits\ufffd\nplease", in_force().today())
    assert case.is_being_read
    page = words(get(filed.url))
    assert f"Your request {case}" in page
    assert "We could not email you a link, so keep this one" in page


def test_a_double_click_makes_one_case_and_one_acknowledgment(settings):
    settings.PUBLIC_FILINGS = 1
    with mail_server(settings) as inbox:
        first, second = send_form(), send_form()
        chores.sweep()
        chores.sweep()
    assert first.url == second.url
    assert (Case.objects.count(), len(inbox.messages)) == (1, 1)


@pytest.mark.parametrize("visit", ["w" * 48, "", "1"])
def test_knowing_what_somebody_filed_does_not_give_their_link(visit):
    assert send_form(visit="v" * 48 if len(visit) > 1 else visit).url != send_form(visit=visit).url


def test_the_acknowledgment_has_a_link_and_nothing_that_was_typed(settings):
    typed = {name: f"Zyxwold {name}" for name in ("text", "name", "organisation", "address", "fee_waiver")}
    with mail_server(settings) as inbox:
        shown = send_form(**typed).url
        chores.sweep()
    (message,) = inbox.messages
    assert inbox.recipients == ["mara@example.org"]
    assert "zyxwold" not in f"{message.items()}{inbox.text}".lower()
    assert message["Auto-Submitted"] == "auto-generated"
    assert "Your request RQ-0001" in words(get(link_in(message)))
    assert "We have also emailed you a link" in words(get(shown))
    assert [columns_holding(link.split("/")[-2]) for link in (shown, link_in(message))] == [set(), set()]


def test_a_request_stands_though_its_acknowledgment_is_refused(settings, officer, signed_in):
    with mail_server(settings) as inbox:
        inbox.refusal = "550 No such mailbox"
        shown = send_form().url
        chores.sweep()
    assert "We could not email you a link" in words(get(shown))
    assert "550 No such mailbox" in words(signed_in(officer).get(reverse("letters", args=["RQ-0001"])))


def test_one_mailbox_cannot_be_flooded_and_the_request_is_still_filed(settings):
    for _ in range(MAILS.most):
        MAILS.spend("mara@example.org")
    with mail_server(settings) as inbox:
        send_form(email="Ma.ra+7@example.org")
        chores.sweep()
    assert (Case.objects.count(), inbox.messages) == (1, [])


def test_a_waiver_expedition_and_own_records_reach_the_case():
    turn_on(Feature.TRACKS)
    page = send_form(fee_waiver="For a newspaper", expedition="The vote is near", is_about_them="on").url
    case = Case.objects.get()
    asked = dict(case.special_requests.values_list("kind", "grounds"))
    assert asked == {"fee_waiver": "For a newspaper", "expedition": "The vote is near"}
    assert files_must_wait(case)
    assert words(get(page)).count("Not yet decided") == 2


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"email": ""}, "Give an email address or a postal address"),
        ({"email": "a@example.org\nBcc: b@example.org"}, "Enter an email address such as"),
        ({"text": " "}, "Describe the records"),
        ({"text": "x" * (LONGEST_REQUEST + 1)}, "This has 100,001 characters, and we can take 100,000"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(changes, error):
    response = send_form(**changes)
    assert response.status_code == 422
    assert error in words(response)
    assert form_values(response, FORM)["name"] == ["Mara Quill"]
    assert not Case.objects.exists()


def test_past_the_limit_a_request_is_handed_back_and_another_network_can_file(settings, client):
    settings.PUBLIC_FILINGS = 1
    send_form()
    refused = send_form(text="The marina's permits")
    assert refused.status_code == 429
    assert "The limit of 1 requests an hour from one network" in words(refused)
    assert "The marina's permits" in words(refused, "//textarea")
    assert client.post(FORM, form_values(refused), REMOTE_ADDR="192.0.2.7").status_code == 302
    assert Case.objects.count() == 2
