import random
from datetime import UTC, datetime

import pytest

from intake.triage.extraction import Attachment, extract
from tests.support import request_files as files

ASK = "Please send the emails about the quarry from 2024."
OTHER = "I request all invoices about the dairy from 2019."
STAFF = {"From": "Clerk <clerk@office.example>", "Subject": "Fwd: Request", "Date": "6 Mar 2026 09:00 -0800"}


def read(data):
    (arrival,) = extract("mail.eml", data, "America/Los_Angeles")
    return arrival


def who(arrival):
    return arrival.requester_name, arrival.requester_address


@pytest.mark.parametrize(
    ("headers", "received"),
    [
        (b"Date: Sat, 11 Apr 2026 01:40:00 +0000", "2026-04-10T18:40:00-07:00"),
        (b"Date: Sat, 11 Apr 2026 01:40:00 -0000", "2026-04-10T18:40:00-07:00"),
        (b"Date: 2026-04-10 18:40", "2026-04-10T18:40:00-07:00"),
        (b"Date: Fri, 10 Apr 2026 21:40:00 EDT", "2026-04-10T18:40:00-07:00"),
        (
            b"Received: by b;\n 10 Apr 2026 18:40 -0700 (PDT)\nReceived: by a; 9 Apr 2026 01:00 -0700\n"
            b"Date: 1 Apr 2026 01:00 -0700",
            "2026-04-10T18:40:00-07:00",
        ),
        (b"Received: nonsense\nDate: 10 Apr 2026 18:40 -0700", "2026-04-10T18:40:00-07:00"),
        (b"Date: 31 Feb 2026 10:00 +0000", None),
        (b"Date: March", None),
    ],
)
def test_the_time_that_it_reached_the_office(headers, received):
    time = read(headers + b"\nFrom: a@example.net\n\n" + ASK.encode()).received
    assert (time and time.isoformat()) == received


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        (b"=?utf-8?q?Jos=C3=A9?= =?utf-8?b?IE11w7Fveg==?= <j@example.net>", "José Muñoz"),
        (b"=?nonsense?q?Jos=E9?= <j@example.net>", "José"),
        ("José Muñoz <j@example.net".encode("cp1252"), "José Muñoz"),
        (b"Quill, M. <j@example.net>", "Quill, M."),
        (b"j@example.net (M Quill)", "M Quill"),
    ],
)
def test_a_malformed_sender(sender, name):
    assert who(read(b"From: " + sender + b"\n\n" + ASK.encode())) == (name, "j@example.net")


@pytest.mark.parametrize(
    ("ending", "headers", "requester"),
    [
        ("\n\nTobias Wrenfield", {}, ("Tobias Wrenfield", "")),
        ("\n\nRegards,\nAnika Solberg\nanika@example.net", {}, ("Anika Solberg", "anika@example.net")),
        ("\nName: Anika Solberg\nEmail: anika@example.net", {}, ("Anika Solberg", "anika@example.net")),
        ("", {"Reply_To": "Anika Solberg <anika@example.net>"}, ("Anika Solberg", "anika@example.net")),
        ("", {}, ("", "")),
    ],
)
def test_a_portal_is_not_the_requester(ending, headers, requester):
    assert who(read(files.eml(ASK + ending, From="Portal <no-reply@portal.example>", **headers))) == requester


FIELDS = "From: Odile Farrant <odile@example.net>\nDate: Wed, Mar 4, 2026 at 10:00 AM\nSubject: Request\n\n"
OUTLOOK = (
    "From: Odile Farrant [mailto:odile@example.net]\nSent: Wednesday, March 4, 2026 10:00 AM\nTo: Clerk\n\n"
)


@pytest.mark.parametrize(
    "forward",
    [
        {"body": f"Please log this.\n\n---------- Forwarded message ---------\n{FIELDS}{ASK}"},
        {"body": f"Please log this.\n\n{OUTLOOK}{ASK}"},
        {
            "body": "Please log this.\n\n> Begin forwarded message:\n> \n> "
            + (FIELDS + ASK).replace("\n", "\n> ")
        },
        {"body": "Please log this.", "files": [("fw.eml", files.eml(ASK))]},
    ],
    ids=["gmail", "outlook", "apple", "attached"],
)
def test_a_colleagues_forward_is_the_original_request(forward):
    arrival = read(files.eml(**forward, **STAFF))
    assert (arrival.text, arrival.cover_note) == (ASK, "Please log this.")
    assert who(arrival) == ("Odile Farrant", "odile@example.net")
    assert arrival.received.isoformat() == "2026-03-04T10:00:00-08:00"


def test_a_referral_from_outside_arrives_when_it_is_forwarded():
    arrival = read(
        files.eml(
            "Yours.",
            files=[("a.eml", files.eml(ASK, To="a@county.example"))],
            **STAFF | {"From": "a@county.example"},
        )
    )
    assert (arrival.requester_name, arrival.received.day) == ("Odile Farrant", 6)


def test_an_enclosed_message_keeps_its_bytes():
    inner = files.eml(ASK).replace(b"\n", b"\r\n")
    outer = b"From: a@example.org\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n"
    arrival = read(outer + b"Content-Type: message/rfc822\r\n\r\n" + inner + b"\r\n--b--\r\n")
    assert (arrival.text, arrival.attachments[0].data) == (ASK, inner)


def test_what_a_requester_forwards_under_their_own_request_is_a_quotation():
    body = f"{ASK}\n\n---------- Forwarded message ---------\nFrom: b@example.org\nSubject: x\n\n{OTHER}"
    arrival = read(files.eml(body))
    assert (arrival.text, arrival.requester_name) == (f"{ASK}\n\n> {OTHER}", "Odile Farrant")


@pytest.mark.parametrize(
    "body",
    [
        ASK,
        f"{ASK} I attach a letter for background.",
        "Quarry emails, 2024. My earlier request is attached.",
        "I request the quarry emails and their attachments. I attach a letter from my neighbour.",
        "Hello,\nThanks for your help. Our firm requests the quarry memos.",
        "Quarry emails, 2024.\n\nRegards,\nOdile Farrant\n\nP.S. The attached is only background.",
    ],
)
@pytest.mark.parametrize("attached", [files.pdf(OTHER), files.eml(OTHER)], ids=["pdf", "eml"])
def test_attached_background_is_not_the_request(body, attached):
    arrival = read(files.eml(body, files=[("a", attached)]))
    assert (arrival.text, arrival.attachments) == (body, (Attachment("a", attached),))


def test_the_letter_is_picked_from_among_the_attachments():
    attached = [("news.pdf", files.pdf("The dairy spilled milk in 2019.")), ("b.docx", files.word(ASK))]
    assert read(files.eml("Dear Records Officer,\n\nMy request is attached.", files=attached)).text == ASK


def test_a_note_that_adds_to_its_letter_is_kept_with_it():
    note = "My request is attached. Please also send the permits."
    assert read(files.eml(note, files=[("a.pdf", files.pdf(ASK))])).text == f"{note}\n\n{ASK}"


def test_a_large_letter_with_no_body_is_kept_and_read():
    letter = files.pdf(ASK).replace(
        b"%%EOF", b"%" + random.Random(1).randbytes(2**20).hex().encode() + b"\n%%EOF"
    )
    arrival = read(files.eml(files=[("letter.pdf", letter)]))
    assert (arrival.text, arrival.attachments) == (ASK, (Attachment("letter.pdf", letter),))


@pytest.mark.parametrize(
    ("subject", "is_read"),
    [("Blue Ridge landfill", True), ("FOIA request: quarry", False), ("Re: Blue Ridge landfill", False)],
)
def test_a_subject_is_read_only_if_it_adds_to_the_body(subject, is_read):
    assert read(files.eml(ASK, Subject=subject)).text == f"Subject: {subject}\n\n" * is_read + ASK


@pytest.mark.parametrize(
    "name",
    [
        b"filename*=utf-8''caf%C3%A9.txt",
        b'filename="=?utf-8?q?caf=C3=A9.txt?="',
        b'filename="../../caf\xe9.txt"',
        b"filename=caf\xc3\xa9.txt",
    ],
)
def test_a_malformed_file_name(name):
    data = b"From: a@example.net\nContent-Disposition: attachment; " + name + b"\n\n" + ASK.encode()
    assert read(data).attachments == (Attachment("café.txt", ASK.encode()),)


def test_each_message_of_a_mailbox_has_its_own_name_and_bytes():
    messages = [
        files.eml(f"{ASK}\n\nFrom January only."),
        files.eml("x" * 70 + "\nword" * 210_000),
        files.eml(OTHER),
    ]
    arrivals = extract("in.mbox", files.mbox(*messages), "UTC")
    assert [(one.name, one.original) for one in arrivals] == [
        (f"in.mbox#{n + 1}", messages[n]) for n in range(3)
    ]
    assert [one.text for one in arrivals] == [f"{ASK}\n\nFrom January only.", "", OTHER]
    assert "1,000,000" in arrivals[1].problem


def test_outlook_gives_its_sender_its_time_and_the_message_inside_it():
    delivered = datetime(2026, 3, 5, 2, tzinfo=UTC)
    request = {
        0x37: "Request",
        0x1000: ASK,
        0xC1A: "Odile Farrant",
        0x5D01: "odile@example.net",
        0xE06: delivered,
    }
    holder = files.properties({}, 8) | {"__substg1.0_3701000D": files.properties(request, 24)}
    for data in (files.msg(request), files.msg({0x1000: "Please log this.", 0xC1A: "Clerk"}, holder)):
        arrival = read(data)
        assert (arrival.text, arrival.subject, arrival.received) == (ASK, "Request", delivered)
        assert who(arrival) == ("Odile Farrant", "odile@example.net")
