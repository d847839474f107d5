"""Contacts, the mailed order, reminders and who is late."""

from datetime import date

import pytest
from django.urls import reverse

from intake.casework.custodians.actions.mailing import MailPurpose, mail, send_reminders
from intake.casework.custodians.actions.ordering import revoke_links
from intake.casework.custodians.models import Contact, SearchOrder
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from tests.support.closing import record
from tests.support.custodians import ANSWER, link_in, ordered, path_of, send
from tests.support.mail_server import mail_server
from tests.support.pages import form_values, words
from tests.support.time_travel import make_it

TO = "permits@example.org"


def place(desk, case, **changes):
    address = reverse("place_order", args=[case, case.searches.get().pk])
    values = form_values(desk.get(address)) | changes
    return lambda **more: desk.post(address, values | more, follow=True)


def test_contacts_are_read_as_mail_programs_copy_them_and_get_the_order(
    case, desk, admin, signed_in, settings
):
    client, address = signed_in(admin), reverse("custodian_contacts")
    page = client.get(address)
    box = next(field.name for field in page.context["form"] if field.label == "Permitting Office")
    refused = client.post(address, form_values(page) | {box: "Imre at permits"})
    assert "“Imre at permits” is not an email address" in words(refused)
    client.post(
        address, form_values(page) | {box: f'"Halloran, Imré" <{TO}>, b@example.org; B@example.org\n'}
    )
    assert [one.name for one in Contact.objects.all()] == ["Halloran, Imré", ""]
    with mail_server(settings) as inbox:
        press = place(desk, case, mail="")
        press()
        assert "already placed" in words(press())
    assert inbox.recipients == [TO, "B@example.org"]
    assert "answer by 16 Mar 2026" in inbox.text
    assert "quill" not in (inbox.text + str(inbox.messages[0].items())).lower()
    assert "Riverside" in client.get(link_in(inbox.messages[0])).text


def test_with_no_mail_server_the_link_is_copied_and_shows_the_words_as_edited(case, desk, client):
    address = place(desk, case, text="> Only <b>these</b> words")().context["address"]
    said = words(client.get(address))
    assert "Only <b>these</b> words" in said
    assert "Riverside" not in said


def test_words_that_name_the_requester_go_only_if_that_is_meant(case, desk):
    press = place(desk, case, text="All about MARA  QUILL")
    assert "says who is asking" in words(press())
    assert not SearchOrder.objects.exists()
    press(may_name_requester="on")
    order = SearchOrder.objects.get()
    values = form_values(desk.get(order.get_absolute_url())) | {"text": "It is for Quillworks"}
    assert "says who is asking" in words(desk.post(order.get_absolute_url(), values))


def test_a_stale_page_does_not_replace_a_colleagues_order(case, desk, colleague):
    press = place(desk, case, text="Mine")
    order = ordered(case, colleague)
    assert "changed or ordered while this page was open" in words(press())
    assert SearchOrder.objects.get().words == order.words


def test_a_refused_mail_is_said_to_have_failed(case, desk, settings):
    with mail_server(settings) as inbox:
        inbox.refusal = "550 No such user"
        said = words(place(desk, case, mail="", recipients=TO)())
    assert "550 No such user" in said
    assert "Mail: not sent" in said


def test_reminders_come_on_working_days_and_end(case, officer, settings, monkeypatch, client):
    with mail_server(settings) as inbox:
        mail(ordered(case, officer, recipients=[TO]), MailPurpose.ORDER, actor=officer)
        days = []
        for ordinal in range(date(2026, 3, 9).toordinal(), date(2026, 4, 12).toordinal()):
            make_it(monkeypatch, day := date.fromordinal(ordinal))
            before = len(inbox.messages)
            send_reminders()
            send_reminders()
            days += [day.strftime("%a %d")] * (len(inbox.messages) - before)
    assert days == ["Mon 16", "Tue 17", "Tue 24", "Tue 31"]
    assert [message["Subject"].split(":")[0] for message in inbox.messages[1:3]] == ["Reminder", "Overdue"]
    assert all("Riverside" in client.get(link_in(message)).text for message in inbox.messages)


@pytest.mark.parametrize("since", ["nothing", "answered", "asked", "revoked", "recorded", "turned off"])
def test_only_a_custodian_who_owes_an_answer_is_late_and_reminded(
    case, officer, signed_in, settings, monkeypatch, since
):
    with mail_server(settings) as inbox:
        mail(order := ordered(case, officer, recipients=[TO]), MailPurpose.ORDER, actor=officer)
        match since:
            case "answered":
                send(path_of(order), **ANSWER)
            case "asked":
                send(path_of(order), do="question", **{"question-name": "Imre", "question-text": "Which?"})
            case "revoked":
                revoke_links(order, actor=officer)
            case "recorded":
                record(order.search, officer)
            case "turned off":
                switch(Feature.CUSTODIAN_LINKS, on=False, actor=None)
        make_it(monkeypatch, "2026-03-19")
        send_reminders()
    queue = words(signed_in(officer).get(reverse("queue"), {"tab": "open", "due": "late"}))
    is_late = since == "nothing"
    assert ("Permitting Office is 3 days late" in queue) == ("1 with a late custodian" in queue) == is_late
    assert len(inbox.messages) == 1 + is_late


def test_a_reply_is_mailed_once_and_a_later_date_extends_the_link(
    case, officer, desk, settings, monkeypatch, client
):
    order = ordered(case, officer, recipients=[TO])
    path, address = path_of(order), order.get_absolute_url()
    send(path, do="question", **{"question-name": "Imre", "question-text": "Drafts too?"})
    assert "Permitting Office has a question" in words(desk.get(reverse("queue"), {"tab": "open"}))
    values = form_values(desk.get(address)) | {"text": "Yes, drafts too.", "due_on": "2026-05-01"}
    with mail_server(settings) as inbox:
        desk.post(address, values)
        desk.post(address, values)
    assert "Yes, drafts too." in inbox.text
    make_it(monkeypatch, "2026-05-20")
    assert "Yes, drafts too." in words(client.get(path))
    assert SearchOrder.objects.get().state == "waiting"
