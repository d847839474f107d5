"""Who is asking. A portal that relays a request is not the requester."""

import re

from intake.triage.extraction.arrival import Mail, Person
from intake.triage.extraction.cues import after_sign_off
from intake.triage.extraction.headers import ADDRESS

_RELAY = re.compile(
    r"(?i)no[-_.]?reply|do[-_.]?not[-_.]?reply|portal|notif|mailer|webform|\bforms?\b|\bvia\b"
)
_SHARED_MAILBOX = re.compile(r"(?i)(requests?|records|foia?|submissions?|system|web|info|admin|intake)\b")
_NAME_FIELD = re.compile(
    r"(?im)^(?:(?:full |your |request[eo]r(?:'s)? )?name|request[eo]r|submitted by|signed) ?[:|] *(.+)"
)
_ADDRESS_FIELD = re.compile(
    rf"(?im)^(?:request[eo]r |your |contact )?e-?mail(?: address)? ?[:|] *({ADDRESS.pattern})"
)
_PARTICLES = {"de", "del", "der", "van", "von", "la", "da", "di", "bin", "al"}
_NOT_IN_A_NAME = re.compile(
    r"(?i)\b(thanks?|you|regards|sincerely|team|office|department|records?|request|portal)\b"
)


def requester_of(mail: Mail, text: str) -> Person:
    sender, reply_to = mail.sender, mail.reply_to
    relayed = _is_relay(sender)
    if reply_to.address and reply_to.address != sender.address and not _is_relay(reply_to):
        return Person(
            reply_to.name or signer_of(text).name or ("" if relayed else sender.name), reply_to.address
        )
    signer = signer_of(text)
    if relayed:
        on_behalf = re.match(r"(.+?) \(?via\b", sender.name)
        return Person(signer.name or (on_behalf[1] if on_behalf else ""), signer.address)
    if signer.name and (_SHARED_MAILBOX.match(sender.address) or _NAME_FIELD.search(text[:5000])):
        return Person(signer.name, signer.address or sender.address)
    return Person(sender.name or signer.name, sender.address or signer.address)


def signer_of(text: str) -> Person:
    """From a form's fields or a signature; empty where that is not clear."""
    closing = after_sign_off(text)
    last_paragraph = text[-300:].rpartition("\n\n")[2] if "\n\n" in text[-300:] else ""
    field = _NAME_FIELD.search(text[:20_000])
    candidates = (field[1] if field else "", closing, last_paragraph)
    name = next(filter(None, map(_name_at_start, candidates)), "")
    if labelled := _ADDRESS_FIELD.search(text[:20_000]):
        return Person(name, labelled[1])
    address = ADDRESS.search(closing or last_paragraph) if name else None
    return Person(name, address[0] if address else "")


def _is_relay(sender: Person) -> bool:
    return bool(_RELAY.search(f"{sender.name} {sender.address}"))


def _name_at_start(block: str) -> str:
    name = re.split(r"[\n,(<|]", block.removeprefix("/s/").lstrip("-–— "), maxsplit=1)[0].strip()
    words = [word for word in name.split() if word not in _PARTICLES]
    is_name = all(word[0].isupper() and re.fullmatch(r"(?:[^\W\d_]|['’.-])+", word) for word in words)
    return name if is_name and 2 <= len(words) <= 4 and not _NOT_IN_A_NAME.search(name) else ""
