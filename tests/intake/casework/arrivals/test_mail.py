import pytest
from django.utils import timezone

from directive.validation import InputError
from foia import storage
from intake.casework.arrivals import chores, tasks
from intake.casework.arrivals.models import MailboxUpload
from intake.casework.cases.models import Case
from tests.support.cases import QUARRY_TEXT
from tests.support.request_files import eml, mbox, msg

AWAY = eml("I am away.", Subject="Automatic reply: RQ-0001")
SIGNED = f"{QUARRY_TEXT}\n\nSincerely,\nJo Quill\njo@example.net"


def test_one_message_is_one_case_however_it_was_saved(upload):
    mail = eml(QUARRY_TEXT, Message_ID="<1@example.net>")
    outlook = msg({0x1000: QUARRY_TEXT, 0x1035: "<1@example.net>"})
    assert (
        "1 request added"
        in upload({"a.eml": mail, "b.eml": mail.replace(b"\n", b"\r\n"), "c.msg": outlook}).text
    )
    upload({"d.eml": eml("Please send the dairy's permits.", Message_ID="<1@example.net>")})
    assert Case.objects.count() == 2, "a form that reuses its Message-ID must lose no request"


def test_an_automatic_reply_opens_no_case(upload):
    assert "automatic reply" in upload({"a.eml": AWAY}).text
    assert not Case.objects.exists()


@pytest.mark.parametrize("is_pasted", [True, False])
def test_an_inferred_requester_is_shown_until_it_is_corrected(upload, desk, is_pasted):
    if is_pasted:
        desk.post("/requests/new/", {"text": SIGNED, "received_on": "2026-03-04"})
    else:
        upload({"a.txt": SIGNED.encode()})
    case = Case.objects.get()
    for page in (case.get_absolute_url(), f"{case.get_absolute_url()}letters/new/acknowledgment/"):
        assert "<strong>Jo Quill, jo@example.net</strong>" in desk.get(page).text
    Case.objects.update(requester_name="Jo Quilter", requester_email="")
    assert "worked out from" not in desk.get(case.get_absolute_url()).text


@pytest.fixture
def long_mailbox(upload, monkeypatch):
    monkeypatch.setattr(tasks, "MOST_AT_ONCE", 2)
    monkeypatch.setattr(tasks, "BATCH", 3)
    messages = [eml(f"{QUARRY_TEXT} Part {number}.") for number in range(2)]
    data = mbox(messages[0], AWAY, *messages)
    assert "0 of 4 messages" in upload({"in.mbox": data}).text
    upload({"in.mbox": data})
    return MailboxUpload.objects.get()


def test_a_long_mailbox_is_taken_in_by_a_worker(long_mailbox, desk):
    tasks.take_in_mailbox(long_mailbox.pk)
    assert "3 of 4 messages" in desk.get(long_mailbox.get_absolute_url()).text
    for _ in range(2):
        tasks.take_in_mailbox(long_mailbox.pk)
    page = desk.get(long_mailbox.get_absolute_url()).text
    assert all(words in page for words in ("2 requests added", "1 was already entered", "message 2."))
    assert [case.arrived_files.get().name for case in Case.objects.order_by("pk")] == ["in-1.eml", "in-4.eml"]
    assert not storage.path_of(long_mailbox.checksum).exists()


def test_a_mailbox_outlives_its_worker_and_a_message_that_hangs(long_mailbox, monkeypatch):
    def extract(name, data, zone, only):
        if 0 in only:
            raise InputError("reading it took too long")
        return real(name, data, zone, only=only)

    real = tasks.extract_safely
    monkeypatch.setattr(tasks, "extract_safely", extract)
    monkeypatch.setattr(chores, "wake", lambda task, pk: task(pk))
    MailboxUpload.objects.update(due_at=timezone.now() + tasks.LEASE)
    chores.sweep()
    assert not Case.objects.exists()
    chores.recover()
    chores.sweep()
    assert MailboxUpload.objects.get().done == 3
    assert "took too long" in Case.objects.get().problem
