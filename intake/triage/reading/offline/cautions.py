"""Requests that an earlier production cannot simply answer, however well its scope fits."""

from collections.abc import Iterator

from intake.triage.reading.cleaning import Cleaned
from intake.triage.reading.english import listed
from intake.triage.reading.offline.drafts import Draft
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.patterns import cue
from intake.triage.reading.result import Question
from intake.triage.reading.words import forms_of

OWN_RECORDS = cue(
    r"(about|concerning|regarding|mention\w*|naming|pertaining to|relating to|involving|against) (me|myself)",
    r"my (own )?(\w+ ){0,2}(files?|records?|reports?|application|transcripts?|complaint)"
    "(?! (no|num|ref|request|#))",
    "privacy act|subject access|first[- ]party",
)
SPECIAL_COPY = cue(
    r"un-?(redacted|censored|edited)|non-?redacted|not (be )?redacted",
    "(without|no|free of) (any )?redactions?",
    r"(certified|notari[sz]ed|authenticated) (true )?(cop(y|ies)|records?|versions?)(?! needed: no)",
)
A_MAILBOX = cue(
    r"e-?mail\w*|mail\w*|corresp\w*|communications?|comms|texts?|messages?|letters|calendars?|diar(y|ies)",
    r"schedules?|memo\w*|notes|expenses?|travel|sent|wrote|authored|phone",
)


def cautions_in(clauses: list[Marked], cleaned: Cleaned, original: str) -> Iterator[Question]:
    for marked in clauses:
        own = OWN_RECORDS.search(marked.text) if marked.speaks else None
        if own and marked.sheet.chance(marked.sheet.indexes(*own.span()), "nothing") < 0.8:
            span = cleaned.original(marked.clause.start + own.start(), marked.clause.start + own.end())
            text = (
                "It may be for the requester's own records, of which they may be owed more than others got."
            )
            yield Question("own_records", text, span.of(original), span)
        if special := SPECIAL_COPY.search(marked.text):
            span = cleaned.original(
                marked.clause.start + special.start(), marked.clause.start + special.end()
            )
            text = f"It asks for “{special[0]}”, which an earlier production may not be."
            yield Question("special_copy", text, span.of(original), span)


def private_names(draft: Draft, cleaned: Cleaned) -> Iterator[Question]:
    """Two people may share a name. One whose mail is asked for, or who has a title, is one of the staff."""
    if draft.keys("matters") or draft.keys("documents") or draft.keys("custodians"):
        return
    for person in draft.stated("people"):
        lead = forms_of(person.source.text[: person.mention.end])[-5:]
        is_staff = listed("roles").intersection(lead) or any(
            A_MAILBOX.search(one.source.text) for one in draft.found
        )
        if not is_staff:
            name = person.mention.key
            text = f"Only the name “{name}” says which records are meant, and another person may have it."
            yield Question("private_name", text, name, cleaned.original(person.start, person.end))
