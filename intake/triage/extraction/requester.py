"""Who is asking. A portal that relays a request is not the requester, nor is someone sent a copy."""

import re

from intake.triage.extraction.arrival import Mail, Person
from intake.triage.extraction.cues import after_sign_off, without_footers

# In running text, where an address cannot be told from the marks round it by the grammar of a header.
ADDRESS = re.compile(r"\w[\w.!#$%&'*+/=?^`{}~-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_NO_REPLY = re.compile(r"(?i)no[-_.]?reply|do[-_.]?not[-_.]?reply")
_RELAY_WORDS = "portal|notif(?:y|ier|ications?)|mailer|(?:web)?forms?|formsubmit|wordpress|website"
_OFFICE_WORDS = "public|open|records?|requests?|foia?|submissions?|system|web|online|contact|intake|the"
_RELAY = re.compile(
    rf"(?i)(?:(?:{_OFFICE_WORDS})[\W_]*)*(?:{_RELAY_WORDS})(?:[\W_]*(?:{_OFFICE_WORDS}|\d+))*"
)
_RELAY_NAME = re.compile(rf"(?i)\b(?:{_OFFICE_WORDS}) (?:{_RELAY_WORDS})\b|\S \(?via\b")
_SHARED_MAILBOX = re.compile(rf"(?i)(?:{_OFFICE_WORDS}|info|admin|webmaster|\d+)\b")
_WHOSE = r"(?:(?:your|request[eo]r|applicant|contact|submitter)(?:['’]s)? )"
_PARTICLES = {"de", "del", "der", "den", "van", "von", "la", "le", "da", "di", "dos", "bin", "al"}
_NOT_IN_A_NAME = re.compile(
    r"(?i)\b(thanks?|you|regards|sincerely|team|office|department|records?|request|portal|reports?|file)\b"
)
_COPIES = re.compile(
    r"(?im)^[^\w\n]{0,8}(b?cc|c\.c\.|cop(y|ies|ied)( to| sent to)?|encl?s?|enclosures?|p\.? ?s)\b"
)


def requester_of(mail: Mail, text: str) -> Person:
    sender, reply_to, signer = mail.sender, mail.reply_to, signer_of(text)
    relayed = _is_relay(sender)
    if reply_to.address and reply_to.address != sender.address and not _is_relay(reply_to):
        return Person(reply_to.name or signer.name or ("" if relayed else sender.name), reply_to.address)
    if relayed:
        on_behalf = re.match(r"(.+?) \(?via\b", sender.name)
        return Person(signer.name or (on_behalf[1] if on_behalf else ""), signer.address)
    # A form that someone else passed on names its requester in so many words, or gives another address.
    is_anothers_form = _field(text, f"{_WHOSE}name|request[eo]r") or (
        _labelled_address(text).lower() not in ("", sender.address.lower()) and not _signature(text)
    )
    if signer.name and (_SHARED_MAILBOX.match(sender.address) or is_anothers_form):
        return Person(signer.name, signer.address or sender.address)
    return Person(sender.name or signer.name, sender.address or signer.address)


def signer_of(text: str) -> Person:
    """From a form's fields or a signature; empty where that is not clear."""
    signature = _signature(text)
    first = _field(text, f"{_WHOSE}?(?:first|given|fore) ?names?")
    last = _field(text, f"{_WHOSE}?(?:last|family|sur) ?name")
    # A bare "Name" may be a facility's, so a signature outranks it.
    candidates = (
        f"{first} {last}" if first and last else "",
        _field(text, f"{_WHOSE}(?:full )?name|name of request[eo]r|request[eo]r|(?:submitted|requested) by"),
        signature,
        _field(text, "(?:full |print(?:ed)? )?name|signed"),
        _last_paragraph(text),
    )
    name = next(filter(None, map(_name_at_start, candidates)), "")
    if labelled := _labelled_address(text):
        return Person(name, labelled)
    address = ADDRESS.search(signature or _last_paragraph(text)) if name else None
    return Person(name, address[0] if address else "")


def _field(text: str, label: str) -> str:
    """Its value stands after it, or alone on the next line."""
    found = re.search(rf"(?im)^[* ]*(?:{label})[* ]*(?:[:|\t][* ]*\n?|\n)([^\n:]+)(?!:)$", text[:20_000])
    found = found or re.search(rf"(?im)^(?:{label}) ?[:|] *(.+?)(?: +[\w-]+:.*)$", text[:20_000])
    return found[1].strip(" |") if found else ""


def _labelled_address(text: str) -> str:
    label = rf"{_WHOSE}?e-?mail(?: address)?(?: \(\w+\))?"
    own = re.split(r"(?im)^[^\w\n]{0,8}b?cc\b", text[:20_000], maxsplit=1)[0]
    found = re.search(rf"(?im)^[* ]*{label}[* ]*[:|\t\n][\s*|<]*({ADDRESS.pattern})", own)
    return found[1] if found else ""


def _signature(text: str) -> str:
    block = _COPIES.split(after_sign_off(text), maxsplit=1)[0]
    return block if _name_at_start(block) else ""


def _last_paragraph(text: str) -> str:
    paragraphs = [one for one in without_footers(text[-2000:]).split("\n\n")[1:] if not _COPIES.match(one)]
    return _COPIES.split(paragraphs[-1], maxsplit=1)[0] if paragraphs and len(paragraphs[-1]) < 300 else ""


def _is_relay(sender: Person) -> bool:
    mailbox = sender.address.rpartition("@")[0]
    is_named_so = _RELAY.fullmatch(sender.name) or _RELAY_NAME.search(sender.name)
    return bool(_NO_REPLY.search(f"{mailbox} {sender.name}") or _RELAY.fullmatch(mailbox) or is_named_so)


def _name_at_start(block: str) -> str:
    name = re.split(r"[\n,(<|]", block.removeprefix("/s/").lstrip("-–— \n"), maxsplit=1)[0].strip()
    words = [word for word in name.split() if word not in _PARTICLES]
    is_name = all(word[0].isupper() and re.fullmatch(r"(?:[^\W\d_]|['’.-])+", word) for word in words)
    return name if is_name and 2 <= len(words) <= 4 and not _NOT_IN_A_NAME.search(name) else ""
