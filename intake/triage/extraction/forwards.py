"""A message that was forwarded in the body of another."""

import re
from datetime import tzinfo

from intake.triage.extraction.arrival import Mail
from intake.triage.extraction.headers import moment, person

_FORWARD_SUBJECT = re.compile(r"(?i)(\[[^\]]{1,20}\] *)?(fwd?|tr|wg|rv) ?:")
_ANNOUNCEMENT = re.compile(r"(?i)[-_ ]*(begin )?forwarded (message|by .*)[-_: ]*")
# Outlook puts these above replies too, so they announce a forward only when the subject agrees.
_RULE = re.compile(r"(?i)[-_ ]*original message[-_ ]*|[-_]{8,}")
_FIELD = re.compile(r"(?i)\*?(from|sent|date|to|cc|subject|reply-to|importance|attachments) ?:\*?\s*(.*)")


def is_forward(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(subject))


def split_forward(mail: Mail, zone: tzinfo) -> tuple[str, Mail] | None:
    """The forwarder's note, and the message under it with the files that came along."""
    lines = mail.body.split("\n")
    bare = [line.lstrip("> \t") for line in lines]
    for at, line in enumerate(bare):
        announced = len(line) < 200 and _ANNOUNCEMENT.fullmatch(line)
        if announced and lines[at].startswith(">") and not is_forward(mail.subject) and any(bare[:at]):
            return None
        if not announced and not (is_forward(mail.subject) and (_RULE.fullmatch(line) or _FIELD.match(line))):
            continue
        fields, end = _fields(bare, at + (not _FIELD.match(line)))
        if "from" not in fields or len(fields) < 2:
            continue
        quoted = lines[end - 1].startswith(">")
        body = "\n".join(re.sub("^> ?", "", line) if quoted else line for line in lines[end:])
        return "\n".join(lines[:at]).strip("> \n"), Mail(
            subject=fields.get("subject", ""),
            sender=person(fields["from"]),
            reply_to=person(fields.get("reply-to", "")),
            recipient=person(fields.get("to", "")),
            received=moment(fields.get("date") or fields.get("sent", ""), zone),
            body=body.strip(),
            attachments=mail.attachments,
            enclosed=mail.enclosed,
        )
    return None


def _fields(lines: list[str], start: int) -> tuple[dict[str, str], int]:
    """The header lines that begin here, and the number of the line after them."""
    fields: dict[str, str] = {}
    end = start
    for at in range(start, min(start + 20, len(lines))):
        match = _FIELD.match(lines[at])
        if match and match[1].lower() not in fields:
            fields[match[1].lower()], end = match[2].strip()[:500], at + 1
        elif lines[at] or len(fields) > 2:
            break
    return fields, end
