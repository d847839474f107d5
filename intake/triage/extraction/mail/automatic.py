"""Tell a bounce, an away message or a read receipt from mail that a person or a web form sent."""

import re
from collections.abc import Callable

from intake.triage.extraction.arrival import Automatic

WHAT_IT_IS: dict[Automatic, str] = {
    "bounce": "This is a delivery report about another message, not a request.",
    "away": "This is an automatic reply, such as an away message, not a request.",
    "receipt": "This is a read receipt for another message, not a request.",
}
_TAGS = r"(?:\[[^\]]{1,30}\]:? *|\W*ext(?:ernal)?\W+)*"
_MAIL_SYSTEM = re.compile(r"(?i)(mailer-daemon|postmaster|mail delivery (sub)?system)\b|microsoftexchange")
_ABOUT_DELIVERY = re.compile(r"(?i)deliver|returned|fail|delay|warning|bounce|reject")
# A whole subject or a prefix only: "Out of office messages of the mayor" is a request.
_SUBJECTS: dict[Automatic, str] = {
    "bounce": r"undeliver(able|ed)( mail.*)?|(mail )?delivery (status notification.*|(has )?failed|failure)|"
    r"returned mail|failure notice|unzustellbar|non remis",
    "away": r"auto(matic|mated)?[ -]?(reply|response)|auto|out of (the )?office( auto ?reply| reply)?|"
    r"automatische antwort|réponse automatique|respuesta automática",
}
_OUTLOOK_CLASSES: dict[Automatic, str] = {
    "receipt": r"report\..*\.ipnn?rn",
    "bounce": r"report\..*",
    "away": r"ipm\.note\.rules\..*template.*",
}


def automatic_by_headers(header: Callable[[str], str]) -> Automatic:
    """A web form's mail says "auto-generated" or "bulk", so neither counts."""
    subject, content_type = header("subject"), header("content-type").lower()
    if content_type.startswith("multipart/report"):
        return "receipt" if "disposition-notification" in content_type else "bounce"
    if header("x-failed-recipients"):
        return "bounce"
    if kind := automatic_by_subject(subject, header("from")):
        return kind
    is_reply = header("auto-submitted").lower().startswith("auto-replied")
    is_reply = is_reply or "auto_reply" in header("precedence").lower()
    return "away" if is_reply or header("x-autoreply") or header("x-autorespond") else ""


def automatic_by_subject(subject: str, sender: str) -> Automatic:
    if _MAIL_SYSTEM.search(sender) and _ABOUT_DELIVERY.search(subject):
        return "bounce"
    found = (kind for kind, words in _SUBJECTS.items() if re.match(rf"(?i){_TAGS}({words}) ?(:|$)", subject))
    return next(found, "")


def automatic_by_class(message_class: str) -> Automatic:
    found = (kind for kind, name in _OUTLOOK_CLASSES.items() if re.fullmatch(name, message_class.lower()))
    return next(found, "")
