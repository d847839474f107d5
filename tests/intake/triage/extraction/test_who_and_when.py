import pytest

from intake.triage.extraction import Thread
from tests.support import request_files as files
from tests.support.request_files import read_one

ASK = "Please send the emails about the quarry from 2024."
SIGNED = f"{ASK}\n\nSincerely,\nJo Quill"


def who(arrival):
    return arrival.requester_name, arrival.requester_address


@pytest.mark.parametrize(
    "address",
    [
        "john&mary.smith@example.net",
        "o'brien+foia@example.net",
        "'a!#$%*/=?^`{|}~@example.net",
        '"jo quill"@example.net',
        "jo@portales.example",
        "jo@portal.example",
        "jo.portal@example.net",
        "jo@forms.example",
    ],
)
def test_the_sender_is_the_requester_and_keeps_the_whole_address(address):
    arrival = read_one(f"From: Jo Quill <{address}>\n\n{ASK}".encode(), "a.eml")
    assert (*who(arrival), arrival.is_requester_inferred) == ("Jo Quill", address, False)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (f"{SIGNED}\ncc: Tom Baker, tbaker@example.org", ""),
        (f"{SIGNED}\n\nCopy to:\nTom Baker\ntbaker@example.org", ""),
        (f"{ASK}\n\nJo Quill\n\nCC: Tom Baker\nEmail: tbaker@example.org", ""),
        (f"{SIGNED}\njo&al@example.net\n\nEnclosure\ncc: tbaker@example.org", "jo&al@example.net"),
        (f"Name: Harlow Foundry\n{SIGNED}", ""),
        (f"Surname: Quill\nGiven name: Jo\nE-mail address: jo@example.net\n{ASK}", "jo@example.net"),
        (f"First Name\nJo\n\nLast Name\nQuill\n\nEmail\njo@example.net\n\n{ASK}", "jo@example.net"),
    ],
)
def test_a_letters_requester(text, address):
    arrival = read_one(text.encode())
    assert (*who(arrival), arrival.is_requester_inferred) == ("Jo Quill", address, True)


@pytest.mark.parametrize("sender", ["Jo Quill <jo@example.net>", "info@example.net"])
def test_a_facilitys_name_is_not_the_requesters(sender):
    assert read_one(files.eml(f"Name: Harlow Foundry\n{SIGNED}", From=sender)).requester_name == "Jo Quill"


def forward(date="Wednesday, March 4, 2026 9:30 AM", to="Clerk", **headers):
    block = f"From: Jo Quill <jo@example.net>\nSent: {date}\nTo: {to}\nSubject: Request\n\n"
    usual = {"From": "clerk@office.example", "Subject": "FW: Request", "Date": "16 Mar 2026 10:00 -0700"}
    return read_one(files.eml(f"Please log this.\n\n{block}{ASK}", **usual | headers))


@pytest.mark.parametrize(
    "change",
    [
        *({"Subject": tag} for tag in ("[EXT] Fwd: x", "**External** FW: x", "RE: FW: x", "One for you")),
        {"From": "clerk@water.office.example"},
        {"From": "clerk@water.office.example", "To": "records@legal.office.example"},
        {"From": "jo@example.net", "to": "director@office.example"},
        {"to": "Ann <ann@office.example>; Bo\n<bo@office.example>"},
        *({"date": day} for day in ("03/04/2026 09:30 AM", "04.03.2026 09:30", "3/4/26, 9:30 AM")),
    ],
    ids=str,
)
def test_a_forward_counts_from_when_it_first_reached_the_office(change):
    arrival = forward(**change)
    assert (arrival.text, who(arrival), arrival.unread) == (ASK, ("Jo Quill", "jo@example.net"), ())
    assert str(arrival.received.date()) == "2026-03-04"


@pytest.mark.parametrize(
    "change",
    [
        {"date": "02/03/2026 09:30"},
        {"From": "clerk@county.example"},
        {"From": "clerk@county.gov.uk", "To": "records@city.gov.uk"},
    ],
    ids=str,
)
def test_where_that_is_not_clear_a_note_asks(change):
    arrival = forward(**change)
    assert arrival.received.day == 16
    assert "correct the date of receipt" in arrival.notes[1]


@pytest.mark.parametrize(("by", "day"), [("office", 4), ("county", 16)])
def test_redirected_mail(by, day):
    headers = (
        f"Received: by b; 16 Mar 2026 10:01 -0700\nResent-From: clerk@{by}.example\n"
        "Resent-To: records@office.example\nResent-Date: 16 Mar 2026 10:00 -0700\n"
        "Received: by a; 4 Mar 2026 10:00 -0800\n"
    )
    arrival = read_one(headers.encode() + files.eml(ASK, To=f"clerk@{by}.example"))
    assert (arrival.requester_name, arrival.received.day) == ("Odile Farrant", day)
    assert ("4 Mar 2026" in arrival.notes[1]) == (by == "county")


REPORT = (
    b"From: a@example.net\nMIME-Version: 1.0\nContent-Type: multipart/report; boundary=b; report-type=%s\n\n"
)


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("bounce", files.eml(ASK, From="MAILER-DAEMON@example.net", Subject="Warning: message delayed")),
        ("bounce", files.eml(ASK, X_Failed_Recipients="jo@example.net")),
        ("bounce", files.msg({0x1A: "REPORT.IPM.Note.NDR", 0x1000: ASK})),
        ("away", files.eml(ASK, Auto_Submitted="auto-replied (vacation)")),
        ("away", files.eml(ASK, Subject="[EXT] Automatic reply: RQ-0001")),
        ("away", files.msg({0x1A: "IPM.Note.Rules.OofTemplate.Microsoft", 0x1000: ASK})),
        ("receipt", REPORT % b"disposition-notification" + b"--b\n\nRead.\n--b--"),
        ("", files.eml(ASK, Auto_Submitted="auto-generated", Precedence="bulk")),
        ("", files.eml(ASK, Subject="Out of office messages of the director")),
        ("", files.eml(ASK, Subject="Undeliverable ballots")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_automatic_mail_is_no_request(kind, data):
    arrival = read_one(data, "a.eml")
    assert (arrival.automatic, "not a request" in arrival.problem, ASK in arrival.text) == (
        kind,
        bool(kind),
        not kind,
    )


def test_thread_headers_and_the_message_that_a_bounce_returns():
    thread = Thread("<c@x>", "<b@x>", ("<a@x>", "<b@x>"))
    assert (
        read_one(files.eml(ASK, Message_ID="<c@x>", In_Reply_To="<b@x>", References="<a@x> <b@x>")).thread
        == thread
    )
    assert (
        read_one(files.msg({0x1000: ASK, 0x1035: "<c@x>", 0x1042: "<b@x>", 0x1039: "<a@x> <b@x>"})).thread
        == thread
    )
    returned = b"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: <letter@x>\n--b--"
    assert read_one(REPORT % b"delivery-status" + returned).thread.in_reply_to == "<letter@x>"
