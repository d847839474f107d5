"""Whether a message asks for records. A case cannot be deleted, so it takes more to open one."""

import re

from intake.triage.extraction import cues

_ASKS = re.compile(
    r"(?i)\b(?:"
    # Not "my request", which is one already made, nor "on request".
    r"(?<!\bmy )(?<!\bour )(?<!your )(?<!\bthe )(?<!\bon )(?<!upon )(?<!\bas )(?<!\byou )"
    r"request(?:s|ed|ing)?|"
    r"ask(?:s|ing)? for|seek(?:s|ing)?|looking for|(?<!\byou )(?:need|want)s?|"
    r"(?:would|should|['’]d) (?:like|appreciate)|(?:may|can|could) (?:i|we)|"
    r"do you have|let (?:me|us) (?:have|see)|"
    # Not "we provide" or "I will send", which offer.
    r"(?:^|(?:please|kindly|you|also|and),? (?:\w+ )?)"
    r"(?:send|provide|produce|release|disclose|furnish|supply|share|forward|give|e-?mail)"
    r")\b"
)
_THE_RECORDS_ABOUT = re.compile(
    r"(?i)\b(?:records|documents) (?:about|on|of|for|from|that|which|\w+ing|\w+ed)\b"
)
_CITES_THE_LAW = re.compile(
    r"(?i)\b(?:under|pursuant to)\b.{0,60}"
    r"\b(?:foi[al]?|freedom of information|(?:public|open) records|u\.?s\.?c)\b"
)
_CALLED_A_REQUEST = re.compile(
    r"(?i)\b(?:foi[al]?|[co]?pra|records?|information)\b.*\brequest\b|\brequest for\b"
)


def is_request(text: str, subject: str = "") -> bool:
    naming = list(filter(_names_records, cues.sentences(text)))
    return bool(naming) and bool(
        any(map(_ASKS.search, naming)) or _CITES_THE_LAW.search(text) or _CALLED_A_REQUEST.search(subject)
    )


def may_be_request(text: str) -> bool:
    """It names records, or asks for something."""
    return any(_names_records(sentence) or _ASKS.search(sentence) for sentence in cues.sentences(text))


def _names_records(sentence: str) -> bool:
    """The cue passes over "the records", which in a cover note means those already named."""
    return cues.names_records(sentence) or bool(_THE_RECORDS_ABOUT.search(sentence))
