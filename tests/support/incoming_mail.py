"""Mail for the desk to take in, with no mail server."""

from datetime import UTC, datetime
from email.utils import make_msgid

import pytest

from intake.casework.mailbox import parsing
from intake.casework.mailbox.actions import take_in
from intake.casework.mailbox.imap import Download
from intake.triage.extraction import extract
from tests.support.request_files import eml

ARRIVED = datetime(2026, 3, 6, 18, tzinfo=UTC)


@pytest.fixture
def in_one_process(monkeypatch):
    """Spares each message the second that a process of its own takes to start."""
    monkeypatch.setattr(parsing, "extract_safely", extract)


def message(body, **headers):
    return eml(body, **{"Message_ID": make_msgid(domain="example.net")} | headers)


def arrives(data, at=ARRIVED):
    return take_in(Download(data, len(data), at))


def report_on(message_id, action="failed"):
    """A delivery report, laid out as in RFC 3464."""
    return (
        "From: Mail Delivery System <MAILER-DAEMON@mx.office.example>\nSubject: Delivery report\n"
        f"Message-ID: {make_msgid(domain='mx.office.example')}\nAuto-Submitted: auto-replied\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nThis is the mail system.\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.office.example\n\n"
        f"Final-Recipient: rfc822; mara@example.org\nAction: {action}\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {message_id}\nSubject: Our letter\n\n--b--\n"
    ).encode()
