"""Words that tell a request from a note that only covers one."""

import re

_SHORT_NOTE_WORDS = 15
_RECORDS = (
    r"records?|documents?|e-?mails?|reports?|cop(y|ies)|files?|correspondence|memo\w*|minutes|contracts?|"
    r"invoices?|permits?|data|logs|log(?! (this|it|and|the)\b)|photo\w*|videos?|footage|letters|"
    r"complaints?|communications?|messages|calendars?|schedules?|receipts|applications?|paperwork|"
    r"information|everything|anything|results|notes|plans|notices|agreements?"
)
# "Records request" and "Records Officer" name no records.
_NAMES_RECORDS = re.compile(
    rf"(?i)\b({_RECORDS})\b(?! (requests?|act|law|offic\w+|team|desk|clerk|unit|coordinator|custodian|"
    r"department|manager|access|address|if|in error)\b)(?<!public records)(?<!this email)(?<!this e-mail)"
    r"(?<!by email)(?<!the records)(?<!the documents)(?<!more information)(?<!further information)"
)
_ASKS = re.compile(
    r"(?i)\b((i|we)( \w+){0,2} (request|requesting|want|need|seek|seeking|ask|asking)|(would|['’]d) like|"
    r"send|provide|produce|release|disclose|give me|looking for|(may|can|could) (i|we)|do you have|"
    r"requesting|request (for|all|copies|the following))\b"
)
# Not "attachments": "emails and their attachments" is something to ask for.
_ATTACHED = r"(attach(ed|ing|ment)?|enclos(ed?|ing|ure))\b"
_POINTS = re.compile(rf"(?i)\b({_ATTACHED}|below|forward\w*)\b")
_IS_THE_REQUEST = re.compile(
    rf"(?i)\b{_ATTACHED}\b.{{0,60}}\b(request|foi[al]?|list|form|letter)s?\b|"
    rf"\b(request|foi[al]?|list|listed|described|details|form|letter)s?\b.{{0,60}}\b{_ATTACHED}\b"
)
_LISTS_MORE = re.compile(
    r"(?i)\b(list|listed|described|details|(my|our|the|full|formal|attached)( \w+){0,2} request)\b"
)
_BACKGROUND = re.compile(
    r"(?i)\b(background|context|for (your )?(reference|information)|fyi|earlier|previous\w*|prior|old|"
    r"last year|article|clipping|photo\w*|map|already|your (letter|reply|response)|identi\w+|waiver)\b"
)
_SIGN_OFF = re.compile(
    r"(?im)^(--|(yours )?(sincerely|faithfully|truly)( yours)?|(best|kind|warm) (regards|wishes)|regards|"
    r"best|(many )?thanks|thank you|respectfully( submitted)?|cordially|signed)[,.!:]?"
    r"(?: *\n| (?=(?-i:[A-Z]\S*( [A-Z]\S*){0,3})$))"
)
_ROUTINE_SUBJECT = re.compile(
    r"(?i)(fwd?|public|open|records?|requests?|foi[al]?|[co]?pra|freedom|information|act|law|new|under|"
    r"the|for|from|and|about|regarding|ext|external|caution|urgent|documents?|form|web|online|portal|submi\w+|"
    r"subject|question|inquiry|enquiry|attached|see|please|hello|letter|access|via|your|our|copies)"
)
_FOOTER = re.compile(
    r"(?is)\b(intended (only |solely |exclusively )?for the|intended recipient|named addressee|"
    r"receiv\w+ (this|it)\b.{0,40}\b(in error|by mistake)|"
    r"this (e-?mail|message|communication|transmission)\b.{0,120}\b(confidential|privileged|viruses)|"
    r"originated (from )?outside|external (sender|e-?mail)|"
    r"do not (click|open) (on )?(any )?(links|attachments)|"
    r"(may be|is|are) subject to (public )?(disclosure|the .{0,40}(records|information) (act|law))|"
    r"consider the environment)"
)
_CHANGES_THE_ASK = re.compile(
    r"(?i)\b(also|as well|too|add\w*|plus|instead|only|except|exclud\w+|includ\w+|extend\w*|amend\w*|"
    r"correction|same|likewise|ignore|disregard|should (say|read|be))\b"
)


def without_footers(text: str) -> str:
    """Less the notices that a mail server adds. Their "send it back to us" asks for nothing."""
    kept = []
    for paragraph in text.split("\n\n"):
        if notice := _FOOTER.search(paragraph):
            before = paragraph[: notice.start()]
            paragraph = before[: max(before.rfind("\n"), before.rfind(". ") + 1, 0)]
        kept.append(paragraph)
    return "\n\n".join(filter(None, kept))


def sentences(text: str) -> list[str]:
    """The writer's own sentences, without quoted lines, footers or what follows the sign-off."""
    own = "\n".join(line for line in without_footers(text[:20_000]).split("\n") if not line.startswith(">"))
    closing = _SIGN_OFF.search(own, 1)
    own = own[: closing.start()] if closing else own
    return [
        " ".join(sentence.split()) for sentence in re.split(r"(?<=[.!?;])\s+|(?<!:)\n\n", own) if sentence
    ]


def asks_for_records(text: str) -> bool:
    return any(_ASKS.search(sentence) and _NAMES_RECORDS.search(sentence) for sentence in sentences(text))


def names_records(text: str) -> bool:
    return bool(_NAMES_RECORDS.search(text[:20_000]))


def may_add_scope(note: str, sender: str, request: str) -> bool:
    """A cover note says something that its request does not: records, a year, a name or a change of mind."""
    # A signature need have no sign-off, but it begins with the sender's name.
    first_name = re.escape(sender.rpartition(",")[2].strip().partition(" ")[0] or "--")
    said = sentences(re.split(rf"(?m)^{first_name}\b(?: [A-Z]\S*){{0,3}},?.{{0,20}}$", note, maxsplit=1)[0])
    said += re.findall(r"(?im)^p\.? ?s\b.*", note)
    own = re.sub(
        r"(?i)^(dear|hi|hello|to)\b[^,.:]{0,40}[,:]|sent from my.*|get outlook.*", "", " ".join(said)
    )
    own = re.sub(rf"(?i)\b{_ATTACHED} (file|document)s?\b|freedom of information|\bwith thanks", "", own)
    names = " ".join(re.findall(r"(?<=[\w,] )[A-Z][a-z]+|\b(?:19|20)\d\d\b", own))
    return bool(
        _NAMES_RECORDS.search(own)
        or _CHANGES_THE_ASK.search(own)
        or subject_adds_scope(names, f"{request} {sender}")
    )


def asks_on_its_own(note: str) -> bool:
    """It asks for records other than by pointing at what comes with it."""
    return any(
        _ASKS.search(sentence) and _NAMES_RECORDS.search(sentence)
        for sentence in sentences(note)
        if not _POINTS.search(sentence) or _BACKGROUND.search(sentence)
    )


def says_request_is_attached(note: str) -> bool:
    """Beside a request of its own, a note must say plainly that more is attached."""
    wording = _LISTS_MORE if asks_on_its_own(note) else _IS_THE_REQUEST
    return any(wording.search(one) and not _BACKGROUND.search(one) for one in _about_attachments(note))


def mentions_attachment(note: str) -> bool:
    return bool(_about_attachments(note))


def _about_attachments(note: str) -> list[str]:
    """The postscript counts too, but not a mail server's "this email and any attachment"."""
    postscript = after_sign_off(note).replace("\n", "\n\n")
    return [
        sentence
        for sentence in sentences(note) + sentences(postscript)
        if re.search(rf"(?i)(?<!any )\b{_ATTACHED}", sentence)
    ]


def says_background_is_attached(note: str) -> bool:
    return any(_BACKGROUND.search(sentence) for sentence in _about_attachments(note))


def is_bare(note: str) -> bool:
    """It names no records and no year, so leaving it out loses no scope."""
    own = " ".join(one for one in sentences(note) if not re.match(r"(?i)sent from|dear\b[^,]*,?$", one))
    own = re.sub(rf"(?i)\b{_ATTACHED} (file|document)s?\b|freedom of information", "", own)
    if len(own.split()) > _SHORT_NOTE_WORDS and not _POINTS.search(own):
        return False
    return not _NAMES_RECORDS.search(own) and not re.search(r"\b(19|20)\d\d\b", own)


def subject_adds_scope(subject: str, text: str) -> bool:
    """It has a word that is neither routine nor in the text. A reply's subject is the old request's."""
    if re.match(r"(?i)(\[[^\]]*\]:? *|\W*ext(ernal)?\W+)*(re|aw|sv) ?:", subject):
        return False
    known = text.casefold()
    words = re.findall(r"[^\W\d_]{3,}|(?<![\w#-])(?:19|20)\d\d(?![\w-])", subject.casefold())
    return any(word.removesuffix("s") not in known and not _ROUTINE_SUBJECT.fullmatch(word) for word in words)


def after_sign_off(text: str) -> str:
    """The closing block of the writer's own words, or nothing if there is no sign-off."""
    own = "\n".join(line for line in without_footers(text[-5000:]).split("\n") if not line.startswith(">"))
    closings = list(_SIGN_OFF.finditer(own))
    return own[closings[-1].end() :].strip() if closings else ""


def is_named_as_background(file_name: str) -> bool:
    return bool(_BACKGROUND.search(file_name.replace("_", " ")))
