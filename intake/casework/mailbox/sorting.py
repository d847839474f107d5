"""Decide where a message goes. Whatever might be a request, or might need an answer, meets a person."""

import re
from dataclasses import dataclass
from email.utils import parseaddr

from django.conf import settings

from directive import wording
from directive.clocks import EventKind
from intake.casework.arrivals.actions import already_entered
from intake.casework.arrivals.models import ArrivedFile
from intake.casework.arrivals.references import cases_quoted_in
from intake.casework.cases.models import OPEN, Case
from intake.casework.cases.moves import Move, allows
from intake.casework.letters.facts.notices import open_questions, unanswered
from intake.casework.letters.mailing import cases_named_by
from intake.casework.letters.models import Letter
from intake.casework.mailbox.asking import is_request, may_be_request
from intake.casework.mailbox.models import IncomingMail, MailKind
from intake.casework.mailbox.parsing import ParsedMail, own_words
from intake.triage.extraction import Thread, cues
from intake.triage.extraction.arrival import Mail

MOST_ANCESTORS = 50
_REPLY = re.compile(r"(?i)(\[[^\]]*\]:? *)*(re|aw|sv) ?:")


@dataclass(frozen=True)
class Placement:
    kind: MailKind
    # Why it waits in the tray. Empty if it does not.
    doubt: str = ""
    case: Case | None = None
    letter: Letter | None = None
    # The requester's answer to the question that the case waits on.
    is_answer: bool = False


def place(parsed: ParsedMail) -> Placement:
    cases, letter = _by_thread(parsed.mail.thread)
    in_subject = cases_quoted_in(parsed.mail.subject)
    if parsed.mail.automatic:
        about = cases or cases_named_by(parsed.mail.thread.in_reply_to) or in_subject
        return _automatic(parsed, _only(about), letter)
    if len(cases) > 1 or (cases and in_subject and cases[0] not in in_subject):
        return _ambiguous([*cases, *in_subject])
    if not (cases := cases or in_subject or _by_reference_in_text(parsed)):
        doubt = _doubt_about_request(parsed)
        return Placement(MailKind.DOUBTFUL if doubt else MailKind.REQUEST, doubt)
    if len(cases) > 1:
        return _ambiguous(cases)
    if cases[0].is_erased:
        return Placement(MailKind.DOUBTFUL, f"It is about {cases[0]}, which has been erased.")
    return _reply(parsed, cases[0], letter)


def is_requesters_address(address: str, case: Case) -> bool:
    return bool(address) and address.isascii() and address.lower() == case.requester_email.lower()


def _by_thread(thread: Thread) -> tuple[list[Case], Letter | None]:
    """By the nearest earlier message that the desk knows. Web forms may give many requests one Message-ID."""
    ancestors = dict.fromkeys(filter(None, (thread.in_reply_to, *thread.references[::-1][:MOST_ANCESTORS])))
    for message_id in ancestors:
        if letter := Letter.objects.filter(message_id=message_id).select_related("case").first():
            return [letter.case], letter
        numbers = {
            *ArrivedFile.objects.filter(message_id=message_id).values_list("case", flat=True),
            *IncomingMail.objects.filter(message_id=message_id).values_list("case", flat=True),
        }
        if cases := list(Case.objects.filter(pk__in=numbers - {None}).order_by("pk")):
            return cases, None
    return [], None


def _by_reference_in_text(parsed: ParsedMail) -> list[Case]:
    """A new request may quote an old one, so one that asks for records answers only a case that waits."""
    cases = cases_quoted_in(parsed.mail.body)
    if not is_request(parsed.asked):
        return cases
    sender = parsed.mail.sender.address
    return [case for case in cases if is_requesters_address(sender, case) and _waits_on_requester(case)]


def _waits_on_requester(case: Case) -> bool:
    """A letter can ask a question, or for a fee, without changing the case's state."""
    return allows(case, Move.RECORD_ANSWER) or (
        case.is_open
        and bool(open_questions(case) or unanswered(case, EventKind.FEE_ASKED, EventKind.FEE_SETTLED))
    )


def _only(cases: list[Case]) -> Case | None:
    return cases[0] if len(cases) == 1 and not cases[0].is_erased else None


def _ambiguous(cases: list[Case]) -> Placement:
    named = wording.listed(map(str, dict.fromkeys(cases)), 5)
    return Placement(MailKind.DOUBTFUL, f"It points to more than one case: {named}.")


def _automatic(parsed: ParsedMail, case: Case | None, letter: Letter | None) -> Placement:
    # A bounce of some later message in the thread is not this letter's.
    if not (case and letter and letter.message_id == parsed.mail.thread.in_reply_to):
        letter = None
    if parsed.mail.automatic == "away":
        return Placement(MailKind.AWAY, "It is an automatic reply.", case, letter)
    if parsed.mail.automatic == "receipt" or parsed.is_harmless_report:
        return Placement(MailKind.RECEIPT, "It says that mail was delayed, delivered or read.", case, letter)
    what = f"The letter “{letter}” did not reach its address." if letter else "A message was not delivered."
    return Placement(MailKind.BOUNCE, what, case, letter)


def _reply(parsed: ParsedMail, case: Case, letter: Letter | None) -> Placement:
    said, is_waiting = own_words(parsed.mail.body), allows(case, Move.RECORD_ANSWER)
    doubt = ""
    if not is_requesters_address(parsed.mail.sender.address, case):
        doubt = "It is not from the requester's address, so it changed nothing."
    elif parsed.why_unread or parsed.is_bulk:
        doubt = parsed.why_unread or "It was sent to a list, or marked as spam, so it changed nothing."
    elif not case.is_open:
        doubt = f"{case} is no longer open."
    elif is_waiting and (not said or cues.mentions_attachment(said)):
        doubt = "It may answer our question, but the answer is not all in its text."
    elif is_waiting:
        return Placement(MailKind.REPLY, "", case, letter, is_answer=True)
    elif _waits_on_requester(case):
        doubt = "It may answer our question or our letter about fees. If so, enter that on the case's clock."
    if not is_waiting and may_be_request(parsed.asked):
        doubt = f"{doubt} It may hold a new request.".strip()
    return Placement(MailKind.REPLY, doubt, case, letter)


def _doubt_about_request(parsed: ParsedMail) -> str:
    mail, arrival = parsed.mail, parsed.arrival
    if arrival is None:
        return parsed.why_unread
    if arrival.automatic:
        return "It passes on a bounce or an automatic reply."
    if parsed.is_bulk:
        return "It was sent to a list, or marked as spam."
    if arrival.requester_address.lower() == parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower():
        return "It is from the desk's own address."
    if not arrival.text:
        return "No readable text was found in it."
    if not is_request(parsed.asked, mail.subject):
        return "It does not plainly ask for records."
    if case := already_entered(arrival):
        doubt = f"It has the Message-ID of {case} but other words. If it is a new request, paste it in."
        return "" if arrival.text.split() == case.text.split() else doubt
    if case := _may_answer(mail):
        return f"It names no case, but may be a reply: its sender asked for {case}."
    return ""


def _may_answer(mail: Mail) -> Case | None:
    """A letter that was sent by hand has no thread that the desk knows."""
    is_reply = mail.thread.in_reply_to or _REPLY.match(mail.subject)
    theirs = Case.objects.filter(state__in=OPEN, requester_email__iexact=mail.sender.address)
    newest_first = theirs.exclude(requester_email="").defer("text").order_by("-number")
    return next((case for case in newest_first if is_reply or _waits_on_requester(case)), None)
