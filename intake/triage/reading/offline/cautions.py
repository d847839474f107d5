"""Requests that an earlier production cannot simply answer, however well its scope fits."""

from collections.abc import Iterator

from intake.triage.reading.cleaning import Cleaned
from intake.triage.reading.english import listed
from intake.triage.reading.offline.drafts import Draft, Found
from intake.triage.reading.offline.gazetteer import is_place
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.own_records import own_records_in
from intake.triage.reading.patterns import cue
from intake.triage.reading.result import Question, Span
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
_MAY_BE_OWED_MORE = (
    "It may be for the requester's own records, of which they may be owed more than others got."
)
_DECLINES = cue("(do not|don't|no) (need|want|require)( for)?")
A_MAILBOX = cue(
    r"e-?mail\w*|mail\w*|corresp\w*|communications?|comms|texts?|messages?|letters|calendars?|diar(y|ies)",
    r"schedules?|memo\w*|notes|expenses?|travel|sent|wrote|authored|phone",
)


def cautions_in(clauses: list[Marked], cleaned: Cleaned, original: str) -> Iterator[Question]:
    for marked in clauses:
        own = _own_records(marked.text) if marked.speaks else None
        if own and marked.sheet.chance(marked.sheet.indexes(own.start, own.end), "nothing") < 0.8:
            span = cleaned.original(marked.clause.start + own.start, marked.clause.start + own.end)
            yield Question("own_records", _MAY_BE_OWED_MORE, span.of(original), span)
        special = SPECIAL_COPY.search(marked.text)
        if special and not _DECLINES.search(marked.text, 0, special.start()):
            span = cleaned.original(
                marked.clause.start + special.start(), marked.clause.start + special.end()
            )
            text = f"It asks for “{special[0]}”, which an earlier production may not be."
            yield Question("special_copy", text, span.of(original), span)


def _own_records(text: str) -> Span | None:
    """A looser sign will do here than for an identity check, as it only holds up a re-release."""
    found = OWN_RECORDS.search(text)
    return Span(*found.span()) if found else own_records_in(text)


def _is_a_person(site: Found) -> bool:
    """A subject that is somebody's name."""
    sheet, run = site.source.sheet, site.source.sheet.run_of(site.mention)
    is_titled = {sheet.form(run[0] - 1), sheet.forms[run[0]]} & listed("titles", "given_names")
    is_plain = len(run) < 4 and not any(
        is_place(form) or form in listed("companies") for form in sheet.forms[run.start : run.stop]
    )
    return (
        site.mention.state == "subject"
        and is_plain
        and (bool(is_titled) or sheet.chance(run, "people") > 0.15)
    )


def private_names(draft: Draft, cleaned: Cleaned) -> Iterator[Question]:
    """Two people may share a name. One whose mail is asked for, or who has a title, is one of the staff."""
    sites = [one for one in draft.stated("matters") if one.mention.key]
    if not all(map(_is_a_person, sites)) or draft.keys("documents") or draft.keys("custodians"):
        return
    for person in (*draft.stated("people"), *sites):
        lead = forms_of(person.source.text[: person.mention.end])[-5:]
        is_staff = listed("roles").intersection(lead) or any(
            A_MAILBOX.search(one.source.text) for one in draft.found
        )
        if not is_staff:
            name = person.mention.key
            text = f"Only the name “{name}” says which records are meant, and another person may have it."
            yield Question("private_name", text, name, cleaned.original(person.start, person.end))
