"""Where each kind of message goes, and what it changes."""

from datetime import date, timedelta

import pytest
from django.urls import reverse

from directive.clocks import ClockEvent, EventKind
from intake.casework.arrivals.actions import receive_file
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import Case, State
from intake.casework.custodians.actions.mailing import MailPurpose
from intake.casework.custodians.actions.mailing import mail as mail_order
from intake.casework.decisions.actions import ask_requester
from intake.casework.mailbox import actions
from intake.casework.mailbox.models import IncomingMail
from intake.casework.mailbox.parsing import own_words
from intake.oversight.record.exhibits import exhibits_of
from tests.support.cases import QUARRY_TEXT, RECEIVED, proposed_case
from tests.support.closing import confirmed, marina_case
from tests.support.custodians import ordered
from tests.support.incoming_mail import ARRIVED, arrives, message, report_on
from tests.support.letters import REQUESTER, Writing
from tests.support.mail_server import mail_server
from tests.support.pages import words

MARA = "Mara Quill <Mara@example.org>"
QUOTE = "\n\nOn Thu, 5 Mar 2026, Records wrote:\n> Please send us the years of the records."

pytestmark = pytest.mark.usefixtures("office", "in_one_process")


@pytest.fixture
def case():
    return proposed_case(**REQUESTER)


@pytest.fixture
def letter(case, officer, signed_in, settings):
    settings.EMAIL_HOST = "localhost"
    Writing(signed_in(officer), case, "acknowledgment").press("send")
    return case.letters.get()


@pytest.fixture
def waiting(case, letter, officer):
    ask_requester(case, "Which years?", RECEIVED, actor=officer)
    return case


def test_a_request_is_received_when_it_arrived_whatever_date_it_claims(mailoutbox):
    mail = arrives(message(QUARRY_TEXT, Date="Mon, 05 Jan 2015 10:00:00 -0800", files=[("map.bin", b"\0\1")]))
    case = Case.objects.get()
    assert (mail.case, mail.is_in_tray, case.received_at) == (case, False, ARRIVED)
    assert (case.requester_email, case.arrived_files.count()) == ("odile@example.net", 2)
    assert not mailoutbox


def test_a_request_passed_on_by_a_colleague_keeps_its_first_day():
    forward = (
        "Please log.\n\n---------- Forwarded message ---------\nFrom: Odile <odile@example.net>\n"
        f"Date: Mon, 2 Mar 2026 09:00:00 -0800\nSubject: Quarry\nTo: mayor@office.example\n\n{QUARRY_TEXT}"
    )
    case = arrives(message(forward, From="mayor@office.example", Subject="Fwd: Quarry")).case
    assert (case.received_on, case.requester_email) == (date(2026, 3, 2), "odile@example.net")


def test_a_message_is_taken_once_however_it_comes(officer):
    data = message("Please send the café's permit file.\n")
    (receipt,) = receive_file("saved.eml", data, actor=officer)
    assert arrives(data).case == receipt.case
    encoded_afresh = data.replace(b"8bit", b"quoted-printable").replace("é".encode(), b"=C3=A9")
    assert encoded_afresh != data
    assert arrives(data) is arrives(encoded_afresh) is None


def test_a_web_forms_one_message_id_hides_no_request():
    for year in (2021, 2022):
        arrives(
            message(f"Please send the {year} permits.", Message_ID="<form@example.net>", Precedence="bulk")
        )
    assert Case.objects.count() == 2
    same_words = arrives(message("Please send the 2021 permits.", Message_ID="<form@example.net>", From=MARA))
    assert same_words.case.requester_name == "Mara Quill"
    more_words = arrives(message("Please send the 2021 permits and leases.", Message_ID="<form@example.net>"))
    assert more_words.is_in_tray


@pytest.mark.parametrize(
    ("body", "headers", "kind"),
    [
        ("Please send any records to my deputy.", {"Auto_Submitted": "auto-replied"}, "away"),
        ("Can you join us for lunch?", {"Subject": "Friday"}, "doubtful"),
        ("What is the status of my records request?", {}, "doubtful"),
        ("We provide reports for you!", {"List_Unsubscribe": "<mailto:stop@example.net>"}, "doubtful"),
        (QUARRY_TEXT, {"X_Spam_Flag": "YES"}, "doubtful"),
        (QUARRY_TEXT, {"From": "records@desk.example"}, "doubtful"),
        ("", {"Subject": ""}, "doubtful"),
    ],
)
def test_what_is_not_plainly_a_request_waits_in_the_tray(settings, mailoutbox, body, headers, kind):
    settings.DEFAULT_FROM_EMAIL = "Records <records@desk.example>"
    mail = arrives(message(body, **headers))
    assert (mail.kind, mail.is_in_tray, mail.arrived_at) == (kind, True, ARRIVED)
    assert (Case.objects.count(), mailoutbox) == (0, [])


@pytest.mark.parametrize("data", [b"", b"\0\xff" * 50, b"Subject: a\0b \xff\n\nc\0d", b"From: <<\nDate: x\n"])
def test_damaged_mail_is_kept(data):
    assert arrives(data).is_in_tray


def test_a_failure_while_a_case_is_opened_leaves_nothing_behind(monkeypatch):
    data = message(QUARRY_TEXT)
    with monkeypatch.context() as patch:
        patch.setattr(actions.MailAttachment.objects, "bulk_create", lambda rows: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            arrives(data)
    assert Case.objects.count() == IncomingMail.objects.count() == 0
    assert arrives(data).case


@pytest.mark.parametrize("by", ["thread", "subject", "text"])
def test_the_requesters_reply_answers_our_question(waiting, letter, by):
    said = (
        f"About {waiting.reference.lower()}: please send the emails of 2024."
        if by == "text"
        else "Only 2024."
    )
    headers = {"thread": {"In_Reply_To": letter.message_id}, "subject": {"Subject": f"Re: {waiting}"}}.get(
        by, {}
    )
    mail = arrives(message(said + QUOTE, From=MARA, **headers))
    answer = waiting.answers.get()
    assert (mail.case, mail.is_in_tray, answer.text, answer.answered_on) == (
        waiting,
        False,
        said,
        ARRIVED.date(),
    )
    assert Case.objects.get().state != State.WITH_REQUESTER


@pytest.mark.parametrize(
    "headers",
    [
        {"From": "Mara Quill <mara@elsewhere.example>"},
        {"From": '"mara@example.org" <else@example.net>', "Reply_To": MARA},
        {"From": MARA, "Auto_Submitted": "auto-replied"},
    ],
)
def test_another_address_or_a_machine_changes_nothing(waiting, letter, headers):
    before = Case.objects.values().get()
    mail = arrives(
        message("Only 2024.\n\nThanks,\nMara\nmara@example.org", In_Reply_To=letter.message_id, **headers)
    )
    assert (mail.case, mail.is_in_tray) == (waiting, True)
    assert Case.objects.values().get() == before
    assert not waiting.answers.exists()


def test_a_reply_follows_its_thread_through_earlier_replies(case):
    first = arrives(message("Any news?", From=MARA, Subject=f"Re: {case}"))
    second = arrives(
        message("Hello?" + QUOTE, From=MARA, References=f"{first.message_id} <unknown@example.net>")
    )
    assert [(one.case, one.is_in_tray) for one in (first, second)] == [(case, False)] * 2


def test_a_new_request_is_not_lost_in_an_old_thread(case, letter):
    in_thread = arrives(
        message("Please also send the marina's leases.", From=MARA, In_Reply_To=letter.message_id)
    )
    assert (in_thread.case, in_thread.is_in_tray) == (case, True)
    quoting = arrives(message(f"Please send the records that were released in {case}."))
    assert (quoting.kind, Case.objects.count()) == ("request", 2)


def test_a_message_that_could_belong_to_either_of_two_cases_goes_to_neither(case, letter):
    mail = arrives(
        message("Any news?", From=MARA, In_Reply_To=letter.message_id, Subject=f"{proposed_case()}")
    )
    assert (mail.case, mail.is_in_tray) == (None, True)


def test_an_answer_that_names_no_case_opens_no_second_one(waiting):
    mail = arrives(message("I would like the emails of 2024 only.", From=MARA))
    assert (mail.is_in_tray, Case.objects.count()) == (True, 1)
    assert str(waiting) in mail.reason


@pytest.mark.parametrize("asked", [EventKind.CLARIFICATION_ASKED, EventKind.FEE_ASKED])
def test_a_reply_meets_a_person_while_only_the_clock_waits_for_it(case, officer, asked):
    enter_event(case, ClockEvent(asked, RECEIVED), "By letter", actor=officer)
    replies = [
        arrives(message("Yes, that is fine.", From=MARA, Subject=f"Re: {case}")),
        arrives(message(f"About {case}: please send the emails of 2024.", From=MARA)),
        arrives(message("I would like the emails of 2024 only.", From=MARA)),
    ]
    assert [(one.case, one.is_in_tray) for one in replies] == [(case, True), (case, True), (None, True)]


def test_an_answer_from_before_the_question_is_left_to_a_person(waiting):
    mail = arrives(message("Hello.", From=MARA, Subject=f"{waiting}"), at=ARRIVED - timedelta(days=9))
    assert (mail.is_in_tray, waiting.answers.count()) == (True, 0)


@pytest.mark.parametrize(("action", "is_flagged"), [("failed", True), ("delayed", False)])
def test_a_bounce_is_flagged_on_its_letter(case, letter, officer, signed_in, action, is_flagged):
    mail, client = arrives(report_on(letter.message_id, action)), signed_in(officer)
    assert (mail.letter, mail.is_in_tray) == (letter, True)
    assert ("This letter bounced" in words(client.get(letter.get_absolute_url()))) == is_flagged
    assert ("Bounced" in words(client.get(reverse("letters", args=[case])))) == is_flagged


def test_the_bounce_of_a_search_order_finds_its_case(officer, settings):
    case = confirmed(marina_case(), officer)
    with mail_server(settings) as inbox:
        mail_order(
            ordered(case, officer, recipients=["imre@office.example"]), MailPurpose.ORDER, actor=officer
        )
    mail = arrives(report_on(inbox.messages[-1]["Message-ID"]))
    assert (mail.kind, mail.case, mail.letter, mail.is_in_tray) == ("bounce", case, None, True)
    assert exhibits_of(case) == []


@pytest.mark.parametrize(
    ("body", "own"),
    [
        ("Yes.\n\n________________________________\nFrom: Records\nSent: Monday\n\nWhich years?", "Yes."),
        ("Yes.\n\n-----Original Message-----\nWhich years?", "Yes."),
        (
            "On Monday, Records <\nr@office.example> wrote:\n> Years?\n2024\n> Sites?\nThe pier",
            "2024\nThe pier",
        ),
        ("On reflection, all years.\nFrom: 2019 onwards.", "On reflection, all years.\nFrom: 2019 onwards."),
    ],
)
def test_a_replys_own_words(body, own):
    assert own_words(body) == own
