"""A message that was forwarded in the body of another."""

import re
from dataclasses import replace
from datetime import tzinfo

from intake.triage.extraction.arrival import Mail
from intake.triage.extraction.mail.automatic import automatic_by_subject
from intake.triage.extraction.mail.headers import person, same_office
from intake.triage.extraction.mail.times import moment

# Gateways put tags of every shape in front: "[EXT] ", "EXTERNAL: ", "**Caution** ".
_FORWARD_SUBJECT = re.compile(r"(?i)(?:^|^.{0,60}?[^\w\s] *|^[A-Z]+ +)(fwd?|tr|wg|rv) ?[:\]]|.*\(fwd\)$")
_ANNOUNCEMENT = re.compile(r"(?i)[-_ ]*(begin )?forwarded (message|by .*)[-_: ]*")
# Outlook puts these above replies too, so they announce a forward only where one is likely.
_RULE = re.compile(r"(?i)[-_ ]*original message[-_ ]*|[-_]{8,}")
_FIELDS = {
    "from": "from|von|de",
    "date": "date|sent|gesendet|datum|envoyé|enviado(?: el)?|fecha",
    "to": "to|an|à|para",
    "subject": "subject|betreff|objet|asunto",
    "reply-to": "reply[- ]to",
    "other": "b?cc|importance|attachments|sent by|organi[sz]ation|sensitivity|categories",
}
_LABELS = "|".join(f"({words})" for words in _FIELDS.values())
_FIELD = re.compile(rf"(?i)\**(?:{_LABELS}) ?:\**\s*(.*)")


def is_forward(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(subject))


def is_from_colleague(mail: Mail) -> bool:
    return same_office(mail.sender, mail.recipient)


def split_forward(mail: Mail, zone: tzinfo) -> tuple[str, Mail] | None:
    """The forwarder's note, and the message under it with the files that came along."""
    is_said = is_forward(mail.subject)
    # A colleague may have given it another subject, or answered the requester with a copy to the desk.
    is_likely = is_said or is_from_colleague(mail)
    lines = mail.body.split("\n", 2000)
    bare = [line.lstrip("> \t") for line in lines[:2000]]
    for at, line in enumerate(bare):
        announced = len(line) < 200 and _ANNOUNCEMENT.fullmatch(line)
        if announced and lines[at].startswith(">") and not is_likely and any(bare[:at]):
            return None
        if not announced and not (is_likely and (_RULE.fullmatch(line) or _FIELD.match(line))):
            continue
        fields, end = _fields(bare, at + (not _FIELD.match(line)))
        if "from" not in fields or len(fields) < 2 or not (announced or is_said or "subject" in fields):
            continue
        body = "\n".join(lines[end:])
        inner = Mail(
            subject=fields.get("subject", ""),
            sender=person(fields["from"]),
            reply_to=person(fields.get("reply-to", "")),
            recipient=person(fields.get("to", "")),
            received=moment(fields.get("date", ""), zone, mail.received),
            automatic=automatic_by_subject(fields.get("subject", ""), fields["from"]),
            body=(re.sub("(?m)^> ?", "", body) if lines[end - 1].startswith(">") else body).strip(),
        )
        note = "\n".join(lines[:at]).strip("> \n")
        return note, replace(inner, attachments=mail.attachments, enclosed=mail.enclosed)
    return None


def _fields(lines: list[str], start: int) -> tuple[dict[str, str], int]:
    """The header lines that begin here, and the number of the line after them."""
    fields: dict[str, str] = {}
    end, name = start, ""
    for at in range(start, min(start + 30, len(lines))):
        match = _FIELD.match(lines[at])
        found = match and next(key for key, group in zip(_FIELDS, match.groups(), strict=False) if group)
        if match and found and (found not in fields or found == "other"):
            name, end = found, at + 1
            fields[name] = match.groups()[-1].strip()[:500]
        elif name and at == end and lines[at] and any(map(_FIELD.match, lines[at + 1 : at + 3])):
            fields[name], end = f"{fields[name]} {lines[at]}".strip()[:500], at + 1  # a wrapped line
        elif lines[at] or ("subject" in fields and len(fields) > 2):
            break
    return fields, end
