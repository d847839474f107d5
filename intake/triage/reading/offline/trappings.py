"""The parts of a letter that ask for nothing: letterhead, signature, and words about fees and formats."""

from intake.triage.reading.english import listed
from intake.triage.reading.offline.layout import FAREWELL
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.patterns import cue, opening

_HOUSEKEEPING = cue(
    r"fees? (waiver|be|is|are|exceed)|waive\w*|estimate|postage|certified",
    r"exempt\w*|redact\w*|segregable|withh[oe]ld\w*|den(y|ied|ial)|appeal",
    r"(business|working) days|acknowledg\w+|confirm\w*|expedit\w+|let (me|us) know|notify|(contact|call) me",
    r"electronic(ally)?|format|pdfs?|rolling basis|as (it|they)('s|'re| \w+) (ready|available)",
    r"(to|at) \S+@|by (e-?mail|post|mail)",
)
_A_DEADLINE = cue(r"you have (\w+ ){1,2}days", r"(respond|reply|response) (\w+ )?within")
_HOW_TO_SEND = cue(r"(is|are|both|either) (fine|ok|okay|good|acceptable|preferred)|either works")
_SIGNS = opening("signed|from|by|-")


def is_letterhead(marked: Marked, later: list[Marked]) -> bool:
    """Capitalised lines above the ask. One that stands alone may be a heading that names the site."""
    if not marked.is_title or marked.of("period") or not any(one.names_records for one in later):
        return False
    if not marked.loose and all(one.key for one in marked.of("matters")):
        return not marked.of("matters") and later[0].slot != "entry"
    stacked = later[0].is_title and later[0].role == "fragment" and later[0].slot == "prose"
    return stacked or any(character.isdigit() or character in ",|" for character in marked.text)


def unsigned(clauses: list[Marked]) -> list[Marked]:
    """Without a name below the request, and the title, firm and motto that follow it."""
    kept: list[Marked] = []
    asked = signed = False
    for one in clauses:
        awaited = bool(kept) and kept[-1].text.rstrip().endswith(":")
        farewell = one.clause.start == one.clause.sentence.line and FAREWELL.fullmatch(one.text)
        signed = signed or (asked and not awaited and bool(farewell or _opens_with_a_name(one)))
        goes_on = one.slot != "prose" or one.role in ("ask", "refusal", "detail") or _adds_to_it(one)
        if (goes_on or not signed) and not farewell:
            kept.append(one)
        asked = asked or (one.names_records and one.role != "aside")
    return kept


def _adds_to_it(marked: Marked) -> bool:
    """Whether words below a name are more of the request. "Since 1908" alone is a motto."""
    if any(one.period and not (one.period.bare or one.period.may_open) for one in marked.mentions):
        return True
    return (
        marked.names_kinds_plainly and marked.weight > 1 and not marked.is_title and marked.leads_with_records
    )


def _opens_with_a_name(marked: Marked) -> bool:
    sheet = marked.sheet
    first = int(bool(_SIGNS.match(sheet.text)) and sheet.form(0) in ("signed", "from", "by"))
    name = range(first, min(first + 2, len(sheet.words)))
    if marked.role not in ("fragment", "aside") or marked.slot != "prose" or len(name) < 2:
        return False
    names_a_site = any(
        one.key or one.candidates or one.sure == 1 for one in sheet.of("matters") if one.start < 3
    )
    taken = any(sheet.field_at(index) in ("record_types", "period", "custodians", "topics") for index in name)
    plain = any(
        len(sheet.forms[index]) > 1 and sheet.forms[index] in listed("prepositions") for index in name
    )
    return all(sheet.words[index].capitalised for index in name) and not (names_a_site or taken or plain)


def is_housekeeping(marked: Marked) -> bool:
    """Fees, formats and appeals: they speak of records, and ask for none."""
    if marked.role != "ask" and _A_DEADLINE.search(marked.text):
        return True
    if not (_HOUSEKEEPING.search(marked.text) or _HOW_TO_SEND.search(marked.text)):
        return False
    return not any(
        one.period
        or one.field == "body"
        or (one.field == "record_types" and one.how == "name" and one.key and marked.role != "background")
        or (
            one.field in ("matters", "custodians") and (one.key or (one.state == "unknown" and one.sure == 1))
        )
        for one in marked.mentions
    )
