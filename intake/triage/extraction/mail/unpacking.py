"""Read a message, and open what only wraps its contents: a signature, a winmail.dat or a zip."""

import base64
import re
from dataclasses import replace
from datetime import tzinfo

from asn1crypto.cms import ContentInfo

from directive.validation import InputError
from intake.triage.extraction.archives import files_in_zip
from intake.triage.extraction.arrival import Attachment, Mail
from intake.triage.extraction.kinds import Kind, kind_of
from intake.triage.extraction.limits import (
    MAX_NESTED_MESSAGES,
    MAX_PARTS,
    check_count,
    check_size,
    damage_refused,
)
from intake.triage.extraction.mail.bodies import one_version
from intake.triage.extraction.mail.mime import read_mime
from intake.triage.extraction.mail.outlook import read_outlook, read_tnef

_MIME_ENTITY = re.compile(rb"(?i)\s*(content-[\w-]+|mime-version):")


def read_mail(kind: Kind, data: bytes, zone: tzinfo) -> Mail:
    with damage_refused(kind):
        mail = read_outlook(data, zone) if kind == "msg" else read_mime(data, zone)
    return unpacked(mail, zone)


def unpacked(mail: Mail, zone: tzinfo) -> Mail:
    """A wrapper that cannot be opened stays as an attachment, and so is named as unread."""
    waiting = [(file, 0) for file in reversed(mail.attachments)]
    files: list[Attachment] = []
    size = 0
    while waiting:
        file, depth = waiting.pop()
        try:
            inside = _contents(file, zone) if depth < MAX_NESTED_MESSAGES else None
        except InputError:
            inside = None
        if inside is None:
            files.append(file)
            continue
        size += sum(len(one.data) for one in inside.attachments)
        check_size(size // 2)  # a signed zip is counted twice
        waiting += [(one, depth + 1) for one in reversed(inside.attachments)]
        check_count(len(files) + len(waiting), MAX_PARTS, "parts in the message")
        mail = _with_contents(mail, inside)
    return replace(
        mail, attachments=tuple(files), enclosed=tuple(unpacked(one, zone) for one in mail.enclosed)
    )


def _with_contents(mail: Mail, inside: Mail) -> Mail:
    body = one_version(mail.body, inside.body)
    return replace(
        mail,
        body=body.text,
        encrypted=mail.encrypted or inside.encrypted,
        unread=mail.unread + inside.unread + body.unread,
    )


def _contents(file: Attachment, zone: tzinfo) -> Mail | None:
    kind = kind_of(file.name, file.data)
    with damage_refused(kind):
        if kind == "zip":
            return Mail(attachments=files_in_zip(file.data))
        if kind == "tnef":
            return read_tnef(file.data)
        if kind == "signed":
            return _signed(file, zone)
        # Outlook keeps the whole of a message that was signed in the clear under this name.
        if file.name.lower().endswith(".p7m") and _MIME_ENTITY.match(file.data):
            return read_mime(file.data, zone)
    return None


def _signed(file: Attachment, zone: tzinfo) -> Mail:
    """The signature is not checked: anyone may ask for records."""
    data = file.data if file.data.startswith(b"0") else base64.b64decode(re.sub(rb"-----.*", b"", file.data))
    envelope = ContentInfo.load(data)
    if envelope["content_type"].native != "signed_data":
        return Mail(encrypted=True)
    content = envelope["content"]["encap_content_info"]["content"].native
    if not content:
        return Mail()  # a signature by itself
    if _MIME_ENTITY.match(content):
        return read_mime(content, zone)
    if file.name.lower().startswith(("smime.", "attachment-")):
        return read_mime(b"Content-Type: text/plain\n\n" + content, zone)
    return Mail(attachments=(Attachment(re.sub(r"(?i)\.p7m$", "", file.name), content),))
