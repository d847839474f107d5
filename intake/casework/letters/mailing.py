"""Hand a letter or other message to the mail server, and say truly what became of it."""

import re
import smtplib
from collections.abc import Sequence
from contextlib import suppress
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend as SmtpBackend

from intake.casework.cases.models import Case
from intake.casework.letters.models import Delivery, Letter

# RFC 5321, 4.5.3.2.6: a server may take ten minutes over a message, as when it scans the enclosures.
SECONDS_TO_ACCEPT = 600


def why_no_mail(case: Case) -> str:
    """Empty if this case's letters can be emailed."""
    if not settings.EMAIL_HOST:
        return "No mail server is set up, so the desk cannot email this letter."
    return (
        "" if case.requester_email else "The case has no email address, so the desk cannot email this letter."
    )


def new_message_id(about: Case | None = None) -> str:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    case = f"case-{about.pk}" if about else None
    return make_msgid(case, domain if domain and domain.isascii() else "localhost")


def cases_named_by(message_id: str) -> list[Case]:
    """For the bounce of a message that the desk does not keep, such as a search order."""
    named = re.search(r"\.case-([0-9]{1,9})@", message_id)
    return list(Case.objects.filter(pk=named[1])) if named else []


def new_headers(about: Case | None = None, *, is_automatic: bool) -> dict[str, str]:
    """Away messages are not sent in answer to mail that is marked as automatic (RFC 3834)."""
    return {"Message-ID": new_message_id(about)} | (
        {"Auto-Submitted": "auto-generated"} if is_automatic else {}
    )


def hand_over(letter: Letter, enclosures: Sequence[tuple[str, bytes]]) -> tuple[Delivery, str]:
    return send(_message(letter, enclosures))


def send(message: EmailMessage) -> tuple[Delivery, str]:
    """FAILED only if the server cannot have taken the message; a doubt is UNKNOWN."""
    connection = get_connection()
    try:
        try:
            connection.open()
            if isinstance(connection, SmtpBackend) and connection.connection and connection.connection.sock:
                connection.connection.sock.settimeout(SECONDS_TO_ACCEPT)
        except (OSError, ValueError) as error:
            return Delivery.FAILED, f"The mail server could not be used: {_cause(error)}."
        try:
            connection.send_messages([message])
        except (OSError, ValueError) as error:
            if _is_refusal(error):
                return Delivery.FAILED, f"The message was refused: {_cause(error)}."
            return Delivery.UNKNOWN, "The connection was lost before the mail server had answered."
        return Delivery.SENT, "The mail server accepted it."
    finally:
        with suppress(OSError):
            connection.close()


def _message(letter: Letter, enclosures: Sequence[tuple[str, bytes]]) -> EmailMessage:
    text = f"{letter.letterhead}\n\n{letter.dateline}\n\n{letter.body}\n"
    message = EmailMessage(letter.subject, text, to=[letter.email], headers={"Message-ID": letter.message_id})
    for name, content in enclosures:
        # As no particular type, which mail carries byte for byte.
        message.attach(name, content, "application/octet-stream")
    return message


def _is_refusal(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code >= 400 and not isinstance(error.smtp_error, str)
    # A ValueError is an address that cannot be written, found before anything is sent.
    return isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPNotSupportedError | ValueError)


def _cause(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error
        cause = f"{error.smtp_code} {said.decode(errors='replace') if isinstance(said, bytes) else said}"
    else:
        cause = getattr(error, "strerror", None) or str(error)
    return " ".join(cause.replace("\0", "").split())[:300].rstrip(".")
