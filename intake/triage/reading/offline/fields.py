"""The labelled lines of a form, a mail header or a transcript."""

import re
from typing import Literal

from intake.triage.reading.english import listed
from intake.triage.reading.patterns import cue
from intake.triage.reading.words import forms_of

# What a line is, where its form says so. The last five are the fields of a form.
Slot = Literal["prose", "entry", "subject", "records", "matters", "custodians", "topics", "period"]
# A `private` line says who asks or how to answer; in a `spoken` one, the requester talks.
Kind = Slot | Literal["private", "spoken"]

LABEL = re.compile(
    r"(?:\[[\d: apm/-]{4,20}\] ?|\d\d?:\d\d )?\**([A-Za-z][\w /()'.?-]{0,44}?)\** ?:\**(?: |$)"
)

_WHOLE_LABELS: dict[Kind, re.Pattern[str]] = {
    "subject": cue("re|subject( line)?|subj|fwd?|regarding|title"),
    "spoken": cue(
        "visitor|guest|caller|customer|user|resident|citizen|a",
        r"voice ?mail( transcri\w+)?|(scanned|transcribed|handwritten) (letter|note|form)",
        "(counter|reception|front desk|(tele)?phone|call|walk-in) (note|log|message)",
    ),
    "private": cue(
        "clerk|agent|staff|officer|operator|desk|bot|receptionist|assistant|advis[eo]r|q",
        "((your|full|contact|request[eo]r'?s?|applicant'?s?|mailing|postal|home|preferred) )*"
        "(name|phone|tel|telephone|mobile|cell|fax|e-?mail|address|organi[sz]ation|affiliation|contact"
        r"|request[eo]r|applicant)( (address|number|no\.?|method|type))?",
        r"from|to|cc|bcc|sent|date|attn|attention|signed|signature|((our|your) )?ref\w*",
        "date of (request|birth|submission|receipt)|(request|today's) date",
    ),
}
_PRIVATE = cue(
    "fees?|format|delivery|submitted|received|purpose|reason|deadline|priority|status",
    "occupation|employer|taken by|needed by",
)
_FIELDS: dict[Slot, re.Pattern[str]] = {
    "period": cue("dates?|period|time ?(frame|span)|years?|range|when"),
    "matters": cue("(site|location|project|matter|vendor)s?|facility|property|company|premises|where"),
    "custodians": cue("(department|dept|office|division|unit|custodian|team|service)s?|held by"),
    "topics": cue("topics?|subject|about|issue"),
    "records": cue(
        "records?|documents?|information|description|details|type",
        "request(ed)?|looking for|wants?|needs?|seeking|sought",
    ),
}
_A_SENTENCE = cue("i|we|please|following|these|this|dear|my|our(?! ref)|all|every|other than|except")
_LABEL_WORDS = listed("labels", "determiners", "prepositions", "grammar", "filler", "any_record")
_ONE_END = cue("from|to|start|end")
_DATED = re.compile(r"[^@]{0,20}(\d\d|present)[^@]*$", re.IGNORECASE)
_A_STRETCH = cue(r"to|through|thru|since|last|past|fy ?\d*|q\d|^([a-z]+ )?\d{4}$", r"\d{4} ?- ?\w+ ?\d{4}")


def kind_of(label: str, value: str) -> Kind:
    """A label with words of its own, such as "Finance Department:", is prose."""
    if _ONE_END.fullmatch(label) and _DATED.match(value):
        return "period"
    if label.lower() == "date" and _A_STRETCH.search(value):
        return "period"
    for kind, pattern in _WHOLE_LABELS.items():
        if pattern.fullmatch(label):
            return kind
    if _A_SENTENCE.search(label):
        return "prose"
    if _PRIVATE.search(label):
        return "private"
    if not _LABEL_WORDS.issuperset(forms_of(label)):
        return "prose"
    return next((slot for slot, pattern in _FIELDS.items() if pattern.search(label)), "prose")
