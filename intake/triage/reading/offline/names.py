"""Mark the office's own names in a clause: labels and aliases, respaced or misspelt."""

import re
from collections.abc import Iterator

from intake.triage.reading.offline.mentions import CERTAIN, LIKELY, SHAKY, SMALL_WORDS, Mention, Sheet
from intake.triage.reading.offline.spelling import Respelling
from intake.triage.reading.offline.vocabulary import Name, Vocabulary
from intake.triage.reading.patterns import closing

_NO_SCOPE = re.compile(
    r"(?<!\S)\S{1,64}@\S+|https?://\S+|www\.\S+"
    r"|\b\w{1,30}\.gov\b(?: ?(?:#|no\.?) ?\d+)?"  # a portal, with its own number for the request
    # A clerk's note of another request.
    r"|\b(?i:aggregated|duplicate|merged)(?: request)?(?: (?:into|of|with))? [a-zA-Z-]{0,16}\d[\w-]{3,24}"
    r"|(?<=, )[A-Z]{2},? \d{5}(?:-\d{4})?\b|\bUnited States\b(?! [A-Z])"
)
_STATUTE = re.compile(
    r"\b(?:[A-Z][\w'-]{1,24} (?:of |and |to )?){1,5}(?:Act|Regulations|Statutes?|Constitution)\b"
    r"|(?i:\b(?:freedom of information|(?:public|open) records|right[ -]to[ -]know) (?:act|law)\b"
    r"|\b(?:freedom of|access to|right to) information\b|\b(?:mak(?:e|ing)|is an|access) application\b"
    r"|\brequest form\b(?= *$))"
    r"|\b(?:FOI[A-Z]{0,3}|EIRs?|GDPR|DPA) (?:19|200)\d{1,2}\b|\bU\.S\.C\b|\bC\.F\.R\b|\bas amended in \d{4}\b"
)
_HOLDS = closing("(by|from|with|of|in|ask|search)( (the|your|both))?")
_ABOUT = closing("about|on|regarding|concerning|to|subject of")


def mark_names(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """The longest name wins. Plain misspellings are also put right for the later stages."""
    for noise in _NO_SCOPE.finditer(sheet.text):
        sheet.mark(Mention("noise", "", *noise.span(), "meaning"))
    respelt = [vocabulary.speller.respell(word.text.lower()) for word in sheet.words]
    found = [hit for start in range(len(sheet.words)) for hit in _names_at(sheet, start, respelt, vocabulary)]
    for run, names, slips in sorted(found, key=lambda hit: (-len(hit[0]), len(hit[2]))):
        if all(sheet.free(index) for index in run):
            sheet.mark(_mention(sheet, run, names, slips))
            for index in run:
                if (slip := respelt[index]) and slip in slips:
                    sheet.forms[index] = slip.form
    for statute in _STATUTE.finditer(sheet.text):
        run = sheet.indexes(*statute.span())
        if not any(sheet.field_at(index) in ("matters", "custodians") for index in run):
            sheet.mark(sheet.mention("noise", run))
    for index, slip in enumerate(respelt):
        if slip and not slip.needs_company and (slip.plain_slip or not sheet.proper(index)):
            sheet.forms[index] = slip.form


def _names_at(
    sheet: Sheet, start: int, respelt: list[Respelling | None], vocabulary: Vocabulary
) -> Iterator[tuple[range, list[Name], list[Respelling]]]:
    # Each way of spelling the words so far, with the slips that it supposes.
    spellings: list[tuple[str, list[Respelling]]] = [("", [])]
    parted = False
    for index in range(start, min(len(sheet.words), start + vocabulary.longest + 2)):
        run, slip = range(start, index + 1), respelt[index]
        parted = parted or (index > start and not sheet.joined(index))
        mended = [(text + slip.form, [*slips, slip]) for text, slips in spellings if slip and len(slips) < 2]
        spellings = [(text + sheet.forms[index], slips) for text, slips in spellings] + mended
        for text, slips in spellings:
            names = [name for name in vocabulary.names.get(text, ()) if _fits(sheet, run, name, parted)]
            if names and not (len(run) == 1 and slips and slips[0].needs_company):
                yield run, names, slips
                break


def _fits(sheet: Sheet, run: range, name: Name, parted: bool) -> bool:
    if len(run) == 1 and sheet.forms[run[0]] in SMALL_WORDS:
        return sheet.cased and sheet.words[run[0]].text.isupper()
    if parted:
        # Punctuation inside a name is the name's own, unless it is the comma of a list of common words.
        listing = any(
            sheet.gap(index) in (",", ";") and not sheet.words[index].capitalised for index in run[1:]
        )
        return len(run) == name.length and (not listing or len(run) > 2)
    return len(run) == name.length or not {sheet.forms[run[0]], sheet.forms[run[-1]]} & SMALL_WORDS


def _mention(sheet: Sheet, run: range, names: list[Name], slips: list[Respelling]) -> Mention:
    fields = [name.field for name in names]
    field = fields[0]
    if {"topics", "custodians"} <= set(fields):
        holds = sheet.words[run[-1]].possessive or sheet.proper(run[0]) or sheet.follows(run[0], _HOLDS)
        field = "custodians" if (holds or run[0] == 0) and not sheet.follows(run[0], _ABOUT) else "topics"
    elif "record_types" in fields and field == "topics" and not sheet.is_subject(run[0]):
        field = "record_types"
    rank = max(name.rank for name in names if name.field == field)
    keys = tuple(dict.fromkeys(name.key for name in names if (name.field, name.rank) == (field, rank)))
    if len(keys) > 1:
        return Mention(field, "", *sheet.span(run), state="ambiguous", candidates=keys)
    sure = CERTAIN
    if slips:
        sure = LIKELY if field != "matters" or all(slip.plain_slip for slip in slips) else SHAKY
    return Mention(field, keys[0], *sheet.span(run), "spelling" if slips else "name", sure)
