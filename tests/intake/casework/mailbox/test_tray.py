import pytest
from django.urls import reverse

from intake.casework.cases.models import Case
from intake.casework.decisions.actions import ask_requester
from intake.casework.mailbox.models import IncomingMail
from intake.oversight.record.exhibits import exhibits_of
from tests.support.cases import RECEIVED, proposed_case
from tests.support.erasure import columns_holding
from tests.support.incoming_mail import ARRIVED, arrives, message
from tests.support.letters import REQUESTER
from tests.support.pages import words

pytestmark = pytest.mark.usefixtures("office", "in_one_process")


@pytest.fixture
def data():
    return message("The <b>Zyxwold</b> thing, please.", Subject="Hello", files=[("page.html", b"<script>")])


@pytest.fixture
def mail(data):
    return arrives(data)


def press(client, mail, button, **values):
    """From the page as it was when `mail` was loaded."""
    return client.post(
        mail.get_absolute_url(), {"do": button, "version": mail.version, **values}, follow=True
    )


def test_the_queue_leads_to_the_tray_and_mail_stays_text(mail, data, officer, signed_in):
    client = signed_in(officer)
    assert "1 message waits in the mail tray" in words(client.get("/"))
    assert "does not plainly ask for records" in words(client.get(reverse("mail_tray")))
    assert "&lt;b&gt;Zyxwold" in client.get(mail.get_absolute_url()).text
    assert client.get(reverse("mail_original", args=[mail.pk])).getvalue() == data
    assert client.get(mail.attachments.get().get_absolute_url())["Content-Disposition"].startswith(
        "attachment"
    )


@pytest.mark.parametrize("subject", ["Hello", "Out of office"])
def test_a_case_opened_from_the_tray_keeps_the_day_of_arrival(officer, signed_in, subject):
    mail, client = arrives(message("The quarry thing, please.", Subject=subject)), signed_in(officer)
    press(client, mail, "open")
    assert "You dealt with this message meanwhile" in words(press(client, mail, "open"))
    case = Case.objects.get()
    assert (case.received_at, case.requester_email) == (ARRIVED, "odile@example.net")
    assert "The quarry thing" in case.text
    assert not IncomingMail.objects.get().is_in_tray


def test_a_stale_page_does_not_undo_a_colleagues_filing(mail, officer, colleague, signed_in):
    case = proposed_case()
    assert "No case has that reference" in words(press(signed_in(officer), mail, "file", case="RQ-9999"))
    press(signed_in(officer), mail, "file", case=case.reference.lower())
    assert "officer dealt with this message meanwhile" in words(press(signed_in(colleague), mail, "open"))
    assert "From another address" in words(signed_in(officer).get(case.get_absolute_url()))
    assert [one.checksum for one in exhibits_of(case)] == [mail.checksum]


def test_an_officer_can_take_another_addresss_reply_as_the_answer(officer, signed_in):
    case = proposed_case(**REQUESTER)
    ask_requester(case, "Which years?", RECEIVED, actor=officer)
    press(signed_in(officer), arrives(message("2024.", Subject=f"Re: {case}")), "answer", answer="2024.")
    assert case.answers.get().answered_on == ARRIVED.date()


def test_mail_that_was_set_aside_can_be_found_and_put_back(mail, officer, signed_in):
    client = signed_in(officer)
    assert "Nothing is waiting" in words(press(client, mail, "clear"))
    assert "Hello" in words(client.get(reverse("mail_tray"), {"tab": "all", "q": "zyxwold"}))
    press(client, IncomingMail.objects.get(), "put_back")
    assert IncomingMail.objects.get().is_in_tray


def test_an_erased_message_is_gone_and_is_not_taken_again(mail, data, admin, signed_in):
    client, erase = signed_in(admin), reverse("erase_mail", args=[mail.pk])
    assert client.post(erase).status_code == 409
    press(client, mail, "clear")
    assert "was erased from the desk" in words(client.post(erase, follow=True))
    assert arrives(data) is None
    assert columns_holding("Zyxwold") == columns_holding("odile") == set()
