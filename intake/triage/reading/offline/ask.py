"""Decide, from what has been recognised in each clause, which of them ask for something."""

from dataclasses import dataclass, replace

from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import IDLE, Mention
from intake.triage.reading.offline.speech import Role, asks_in_person, is_courtesy
from intake.triage.reading.patterns import cue, opening

ANOTHER = cue(
    "also|too|as well|plus|another|next|and|then|separately|additionally|in addition",
    "(first|second|third)(ly)?|finally|lastly",
)
APART = cue("separately|unrelated|different|another (matter|subject|topic)|in general|generally")

_SCOPING = opening(
    "((and|all|both|just|only|but) )?(for|from|on|at|about|re|regarding|concerning|just|only|dated)"
)
_OF_THE_ITEMS = opening("all|both|each|these|they|items?|the (period|dates?|time)")
_NARRATES = cue("i|we|my|our|was|were|had|is|are")
_OF_WANTING = cue(r"(seek|want|need|interest|ask|request|requir|includ|bother|leav|skip|omit|exclud)\w*")
_FOCUS = cue(
    r"interest\w*|care about|focus\w*|thinking of|in mind|matters?|relevant|will do|enough|plenty|is fine",
    r"best bet|(right|likely|likeliest) (place|office|people)",
)
# Chances that a clause asks for nothing, from which the tagger overrules grammar.
_SURELY_ASKS, _ASKS, _IDLE, _SURELY_IDLE = 0.05, 0.25, 0.6, 0.9
_PAST = cue("was|were|had|have|has|did|said|told")


@dataclass(frozen=True)
class Ask:
    # In the order written, with the background and asides that stand close by.
    clauses: list[Marked]
    # Nothing asks for records, so the likeliest clause was taken.
    guessed: bool = False


def find_ask(clauses: list[Marked]) -> Ask:
    """No clause of the result is a wish: each has become an ask or background."""
    clauses = [_second_look(one, len(clauses) == 1) for one in clauses]
    for index in range(1, len(clauses)):
        is_last = index == len(clauses) - 1
        if _goes_on_signing(clauses[index - 1], clauses[index]) or (
            is_last and _signs(clauses[index - 1], clauses[index])
        ):
            clauses[index] = replace(clauses[index].cast_as("aside"), is_signature=True)
    outright = next((one for one in clauses if _asks_outright(one)), None)
    cast = [
        one.cast_as(_with_tags(one, _role(clauses, index, outright), outright))
        for index, one in enumerate(clauses)
    ]
    if any(one.names_records and one.speaks for one in cast):
        return Ask(cast)
    if any(one.role == "ask" and one.of("record_types") for one in cast):
        return Ask(cast)  # "please send them", said of records named earlier
    if any(one.speaks and one.mentions and one.idleness < _ASKS for one in cast) and not any(
        one.names_records for one in cast
    ):
        return Ask(cast)  # a bare name
    return _guess(cast)


def _guess(cast: list[Marked]) -> Ask:
    """Where nothing asks: the subject line, or else the statement that says most."""
    candidates = [one for one in cast if one.role == "background" and one.slot != "subject"]
    best = max(
        candidates or cast,
        key=lambda one: (one.names_records, bool(one.of("period")), one.weight),
        default=None,
    )
    titles = [one for one in cast if one.slot == "subject" and one.names_records]
    if titles and not (best and best.names_records and best.weight > titles[0].weight):
        return Ask([one.as_prose() if one is titles[0] else one for one in cast])
    if best is None or best.role != "background":
        return Ask(cast, guessed=True)
    plain = best.weight > 2 and best.names_kinds and not _NARRATES.search(best.text)
    role: Role = "ask" if best.names_records else "detail"
    return Ask([one.cast_as(role) if one is best else one for one in cast], guessed=not plain)


def _signs(above: Marked, marked: Marked) -> bool:
    """A last paragraph of capitalised words is a signature, if it names nothing of the office's."""
    here, words = marked.clause.sentence, range(len(marked.sheet.words))
    stands_alone = (
        here.paragraph > above.clause.sentence.paragraph
        and here.slot == "prose"
        and not above.text.endswith(":")
    )
    is_foreign = all(
        one.state in ("subject", "reference") or one.field == "people" for one in marked.mentions
    )
    is_likely = marked.sheet.chance(words, *IDLE) > 0.15 and not ANOTHER.search(marked.text)
    return stands_alone and marked.role == "fragment" and marked.is_title and is_foreign and is_likely


def _goes_on_signing(above: Marked, marked: Marked) -> bool:
    """The lines under the requester's name, such as a firm, an address or a motto."""
    signed = above.is_signature or above.sheet.chance(range(len(above.sheet.words)), "requester") > 0.8
    here, there = marked.clause.sentence, above.clause.sentence
    is_next_line = here.paragraph == there.paragraph and here.line != there.line and here.slot == "prose"
    is_plain = marked.role in ("fragment", "aside", "background") and not marked.names_kinds_plainly
    is_labelled = ":" in marked.text or ":" in above.text
    may_ask = marked.sheet.chance(range(len(marked.sheet.words)), "more") > 0.5 or marked.idleness < 0.05
    return signed and is_next_line and is_plain and not is_labelled and not may_ask


def _second_look(marked: Marked, alone: bool) -> Marked:
    """A signature, a letterhead or a word about fees may look like a request."""
    is_theirs = marked.sheet.chance(range(len(marked.sheet.words)), "requester") > 0.5
    if is_theirs and not marked.mentions:
        return marked.cast_as("aside")
    if marked.role == "aside" and any(_heads_the_line(one, marked) for one in marked.of("matters")):
        return marked.cast_as("background")
    asks_for_a_kind = marked.role == "ask" and marked.names_kinds and marked.weight > 1
    is_all = marked.of("documents") and len(marked.sheet.words) < 9 and not is_theirs and alone
    if marked.role in ("background", "aside") or marked.slot == "subject" or asks_for_a_kind or is_all:
        return marked
    if marked.role == "detail" and marked.of("period", "custodians") and _OF_THE_ITEMS.match(marked.text):
        return marked
    is_plain = marked.role == "detail" or any(
        one.how == "name" and one.state == "" for one in marked.mentions
    )
    is_weighty = marked.weight > 1 or (is_plain and not marked.is_title and not is_theirs)
    if marked.role == "refusal" or marked.idleness < (_SURELY_IDLE if is_weighty else _IDLE):
        return marked
    return marked.cast_as("background" if marked.of("matters") and not is_theirs else "aside")


def _heads_the_line(site: Mention, marked: Marked) -> bool:
    """A clerk's summary may open with the site's code: "NORTH: requester seeks the leases"."""
    return site.how == "name" and site.start == 0 and marked.text[site.end :].lstrip()[:1] in (":", "-")


def _with_tags(marked: Marked, role: Role, outright: Marked | None) -> Role:
    """Words that grammar takes for background may ask all the same. Before a plain ask, they seldom do."""
    if (
        role not in ("background", "aside")
        or not (marked.weight or marked.of("limit"))
        or marked.is_signature
    ):
        return role
    whole = marked.sheet.chance(range(len(marked.sheet.words)), *IDLE)
    precedes = outright and marked.clause.start < outright.clause.start
    if precedes and marked.names_records and not marked.leads_with_records:
        return role
    if outright is None:
        asks = marked.idleness < _ASKS and not is_courtesy(marked.text)
    elif marked.role == "fragment":
        asks = whole < _ASKS or not marked.idleness
    else:
        asks = whole < (
            _ASKS if outright.clause.start < marked.clause.start and role != "aside" else _SURELY_ASKS
        )
        adds = ANOTHER.search(marked.text) and not _PAST.search(marked.text)
        asks = asks and bool(adds or not marked.names_records) and not APART.search(marked.text)
    if not asks:
        return role
    return ("ask" if marked.role != "fragment" else "fragment") if marked.names_records else "detail"


def _asks_outright(marked: Marked) -> bool:
    again = marked.of("record_types") and marked.weight  # "the same for 2025"
    return (marked.role == "ask" or marked.slot == "records") and bool(marked.names_records or again)


def _role(clauses: list[Marked], index: int, outright: Marked | None) -> Role:
    marked, earlier, later = clauses[index], clauses[:index], clauses[index + 1 :]
    if marked.role == "ask" and marked.names_records and not _asks_for_them(marked):
        return "background"
    if marked.role in ("background", "wish"):
        return _role_of_a_statement(marked, outright)
    if marked.role != "fragment" or marked.slot != "prose":
        return marked.role
    if marked.names_records:
        heads_a_list = marked.text.rstrip().endswith(":") and later and later[0].slot == "entry"
        asks = heads_a_list or _is_a_terse_ask(marked, outright, [*earlier, *later])
        return "fragment" if asks else "background"
    return "fragment" if _sets_scope(marked, later) else "background"


def _role_of_a_statement(marked: Marked, outright: Marked | None) -> Role:
    opens_with_a_site = any(one.key and one.start == 0 for one in marked.of("matters")) and not marked.loose
    if marked.slot != "prose" and (marked.leads_with_records or opens_with_a_site):
        return "fragment"
    if _declines(marked):
        return "refusal"
    if not marked.names_records:
        focuses = (
            _FOCUS.search(marked.text) and marked.of("period", "custodians") and not _PAST.search(marked.text)
        )
        return "detail" if focuses or marked.slot == "period" else "background"
    adds = marked.weight > 1 and ANOTHER.search(f"{marked.text[:12]} {marked.text[-12:]}")
    says_which = outright and marked.names_kinds and marked.weight == 1 and not outright.names_kinds
    return "ask" if marked.role == "wish" and (not outright or adds or says_which) else "background"


def _asks_for_them(marked: Marked) -> bool:
    """Not "the council needs the public's trust, and its reports say so"."""
    first = marked.of("record_types", "body", "documents")[0]
    loose = sum(map(marked.sheet.is_loose, marked.sheet.indexes(0, first.start)))
    return loose <= 2 or asks_in_person(marked.text)


def _declines(marked: Marked) -> bool:
    keyed = [one for one in marked.mentions if one.key or one.period]
    return bool(keyed and all(one.excluded for one in keyed) and _OF_WANTING.search(marked.text))


def _is_a_terse_ask(marked: Marked, outright: Marked | None, others: list[Marked]) -> bool:
    """Words with no verb may also be a title, a note, or a line of somebody's address."""
    rivals = [
        one for one in others if one.names_records and one.weight > 1 and one.role in ("ask", "fragment")
    ]
    if (
        rivals
        and marked.loose
        and not marked.names_kinds_plainly
        and marked.weight < 3
        and not marked.of("body")
    ):
        return False
    if not outright:
        return marked.weight > 1 or not rivals or not marked.loose
    if marked.clause.start < outright.clause.start:
        return marked.names_kinds and marked.weight > 1 and marked.leads_with_records
    plain = marked.weight > 1 and marked.leads_with_records
    return plain or bool(ANOTHER.search(marked.text)) or not marked.loose


def _sets_scope(marked: Marked, later: list[Marked]) -> bool:
    """Whether words with no verb and no records say more of what is wanted: "2024 only", "about the leak"."""
    if later and later[0].slot == "entry" and not marked.loose:
        return True
    periods = [one.period for one in marked.mentions if one.period]
    if _SCOPING.match(marked.text):
        return True
    if any(period.is_one_day for period in periods):
        return False  # most often the date of the letter
    strangers = any(one.state == "unknown" or one.field == "limit" for one in marked.mentions)
    if periods:
        return len(marked.loose) <= 1 and not (strangers and all(period.bare for period in periods))
    if any(one.state == "reference" and not one.candidates for one in marked.of("matters")):
        return False
    return not strangers and (not marked.loose or not (marked.of("matters") or marked.is_title))
