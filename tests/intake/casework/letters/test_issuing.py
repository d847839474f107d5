from dataclasses import replace
from datetime import date, timedelta
from threading import Event, Thread

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from lxml import html

from intake.casework.cases.actions.opening import Particulars, correct_particulars
from intake.casework.letters import chores, mailing
from intake.casework.letters.models import Delivery, Letter
from tests.support.cases import RECEIVED, proposed_case
from tests.support.letters import REQUESTER, downloaded_text
from tests.support.services import free_port


@pytest.fixture
def extension(under, write):
    under("us-federal", "2026-03-06")
    return write(proposed_case(**REQUESTER), "extension", reason="The records are in storage.")


def settle(writing, answer):
    letter = writing.case.letters.last()
    page = writing.client.post(reverse("settle_letter", args=[writing.case, letter.pk]), {"was_sent": answer})
    writing.case.refresh_from_db()
    return page


def try_again(writing):
    page = writing.client.get(writing.case.letters.last().get_absolute_url())
    (form,) = html.fromstring(page.text).xpath(f"//form[@action='{writing.address}']")
    writing.sent = dict(form.form_values()) | {"do": "preview"}
    writing.repeat()
    return writing.press("send")


def test_a_retry_sends_nothing_more(inbox, extension):
    body = extension.body
    assert "Sent by email" in extension.press("send").text
    assert "already issued" in extension.repeat().text
    assert body in inbox.text
    assert inbox.recipients == ["mara@example.org"]
    assert inbox.messages[0]["Message-ID"] == Letter.objects.get().message_id


def test_the_same_letter_written_afresh_is_not_sent_again_but_a_document_can_be_mailed(
    inbox, extension, write
):
    extension.press("download")
    assert "Sent by email" in write(extension.case, "extension").press("send").text
    for button in ("send", "download"):
        assert "already issued" in write(extension.case, "extension").press(button).text
    assert (len(inbox.messages), Letter.objects.count(), extension.case.clock_entries.count()) == (1, 2, 1)


def test_a_second_click_while_the_first_is_sending_sends_nothing(transactional_db, inbox, extension):
    arrived, answered = Event(), Event()
    inbox.after_data = lambda server: (arrived.set(), answered.wait(60))
    first = Thread(target=lambda: (extension.press("send"), connection.close()))
    first.start()
    assert arrived.wait(60)
    second = extension.client.post(extension.address, extension.sent, follow=True)
    answered.set()
    first.join()
    assert "Being sent" in second.text
    assert (len(inbox.messages), Letter.objects.get().delivery) == (1, Delivery.SENT)


@pytest.mark.parametrize("notices", ["restart", "sweeper"])
def test_death_between_sending_and_recording_is_unknown_until_settled(inbox, extension, monkeypatch, notices):
    hand_over = mailing.hand_over

    def send_and_die(*letter):
        hand_over(*letter)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(mailing, "hand_over", send_and_die)
        extension.press("send")
    chores.sweep()
    assert Letter.objects.get().delivery == Delivery.SENDING
    later = timezone.now() + timedelta(minutes=1 if notices == "restart" else 21)
    monkeypatch.setattr(timezone, "now", lambda: later)
    chores.recover() if notices == "restart" else chores.sweep()
    assert "Not known whether it was sent" in extension.repeat().text
    assert extension.case.clock_note == ""
    settle(extension, "yes")
    assert (len(inbox.messages), extension.case.clock_note) == (1, "extended")
    assert settle(extension, "no").status_code == 409


def test_a_lost_connection_is_unknown_and_holds_back_another_like_it(inbox, extension, write):
    inbox.after_data = lambda server: server.transport.abort()
    assert "Not known whether it was sent" in extension.press("send").text
    inbox.after_data = lambda server: None
    assert "Settle that one first" in write(extension.case, "extension", reason="Again.").press("send").text
    settle(extension, "no")
    assert "Sent by email" in try_again(extension).text
    assert extension.case.clock_entries.count() == 1


def test_a_refused_letter_moves_no_clock_and_is_tried_again_with_its_edits(inbox, extension):
    inbox.refusal = "552 Mailbox full"
    page = extension.press("send", body=extension.body.replace("Sincerely", "With thanks"))
    assert "The message was refused: 552 Mailbox full." in page.text
    assert extension.case.clock_note == ""
    inbox.refusal = None
    try_again(extension)
    assert "With thanks" in inbox.text
    assert extension.case.clock_note == "extended"


def test_a_server_that_is_down_sent_nothing(inbox, settings, extension):
    settings.EMAIL_PORT = free_port()
    assert "could not be used" in extension.press("send").text
    assert Letter.objects.get().delivery == Delivery.FAILED


def test_with_no_mail_server_nothing_pretends_to_be_sent(extension, mailoutbox):
    assert "Email it" not in extension.page.text
    assert "Nothing was issued. No mail server is set up" in extension.press("send").text
    assert "The desk has sent nothing" in extension.press("download").text
    assert (Letter.objects.get().delivery, mailoutbox) == (Delivery.DOCUMENT, [])


def test_a_new_address_reaches_new_letters_and_earlier_ones_are_frozen(inbox, write, officer):
    case = proposed_case(**REQUESTER)
    earlier = write(case, "acknowledgment").press("download").context["letter"]
    writing = write(case, "clarification", question="Which site?")
    moved = replace(Particulars(received_on=RECEIVED, **REQUESTER), requester_email="m.quill@example.org")
    correct_particulars(case, moved, actor=officer)
    preview = writing.press("send")
    assert "changed after its last preview" in preview.text
    assert "Email it to m.quill@example.org" in preview.text
    later, client = writing.press("send").context["letter"], writing.client
    assert inbox.recipients == ["m.quill@example.org"]
    assert "m.quill@example.org" in downloaded_text(client, later)
    assert "mara@example.org" in downloaded_text(client, earlier)
    for address in (case.get_absolute_url(), reverse("letters", args=[case])):
        history = client.get(address).text
        assert "m.quill@example.org" in history
        assert "mara@example.org" in history
    with pytest.raises(TypeError):
        earlier.save()


def test_an_officers_wrong_figure_is_a_warning_that_must_be_accepted(extension):
    body = extension.body
    page = extension.press("download", body=body.replace("April 15", "April 16"))
    assert "The date April 16, 2026 is not this case&#x27;s own." in page.text
    accepted = page.context["warnings_digest"]
    page = extension.press("download", body=body.replace("April 15", "April 17"), accepted=accepted)
    assert not Letter.objects.exists()
    extension.press("download", accepted=page.context["warnings_digest"])
    assert "April 17, 2026" in Letter.objects.get().body


def test_an_edit_outlives_a_mistake_in_the_details_until_it_is_discarded(extension):
    body = extension.body
    assert extension.press("preview", body=f"{body}\nP.S.", until=date(2026, 1, 1)).status_code == 422
    extension.press("preview", until="")
    assert extension.body == f"{body}\nP.S."
    extension.press("reset")
    assert extension.body == body


def test_a_requesters_words_stay_words(inbox, write):
    name = "Zoë <b>{appeal}</b> {{ 7|add:7 }}\x0b\x01\nBcc: x@example.org"
    writing = write(proposed_case(**REQUESTER | {"requester_name": name}), "acknowledgment")
    page = writing.press("send", **{"letter-subject": "Hello\r\nBcc: x@example.org"} | {"accepted": ""})
    page = writing.press("send", accepted=page.context["warnings_digest"])
    assert "<b>" not in page.text
    assert inbox.recipients == ["mara@example.org"]
    for text in (inbox.text, downloaded_text(writing.client, Letter.objects.get())):
        assert "Dear Zoë <b>{appeal}</b> {{ 7|add:7 }} Bcc: x@example.org," in text
