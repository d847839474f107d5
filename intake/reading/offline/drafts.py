"""Gather mentions into items, and carry what is said of a whole list to each of its entries."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from intake.reading.offline.ask import names_records
from intake.reading.offline.gazetteer import Profile
from intake.reading.offline.marking import Marked
from intake.reading.offline.mentions import EMPTY_WORDS, SHAKY, Field, Mention
from intake.reading.offline.parts import split_parts
from intake.reading.offline.subjects import find_subjects
from intake.reading.offline.vocabulary import Vocabulary

FIELDS: tuple[Field, ...] = ("matters", "topics", "custodians", "record_types", "period")

_OF_ALL = re.compile(
    r"\b(?:all|both|each|every|everything|items|these|throughout|above|either|overall)\b", re.IGNORECASE
)
_ANOTHER = re.compile(
    r"\b(?:also|too|as well|separately|second(?:ly)?|additionally|in addition|plus|another|next|finally"
    r"|and)\b",
    re.IGNORECASE,
)
_CORRECTS = re.compile(
    r"\b(?:i mean|i meant|make (?:it|that)|actually|correction|sorry|rather|instead|scratch that)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Found:
    """A mention, and the clause in which it stands."""

    mention: Mention
    source: Marked

    @property
    def start(self) -> int:
        return self.source.clause.start + self.mention.start

    @property
    def end(self) -> int:
        return self.source.clause.start + self.mention.end


@dataclass(eq=False)
class Draft:
    source: Marked
    text: str
    found: list[Found] = field(default_factory=list)

    def stated(self, name: Field) -> list[Found]:
        return [one for one in self.found if one.mention.field == name and not one.mention.excluded]

    def settled(self, name: Field) -> list[Found]:
        """What is stated, without words such as "records" and "that site" that settle nothing."""
        vague = ("reference", "unplaced", *(("every",) if name == "record_types" else ()))
        return [one for one in self.stated(name) if one.mention.state not in vague]

    def take(self, offered: Iterable[Found], names: Iterable[Field] = FIELDS) -> None:
        """Fill the fields that are still open."""
        still_open = [name for name in names if not self.settled(name)]
        self.found += [one for one in offered if one.mention.field in still_open and not one.mention.excluded]


def gather(clauses: list[Marked], vocabulary: Vocabulary) -> list[Draft]:
    matters = _profiles(clauses, vocabulary)
    speaking = [
        one for one in clauses if one.clause.role != "background" and one.clause.sentence.slot != "subject"
    ]
    items: list[Draft] = []
    remarks: list[tuple[Draft, list[Draft]]] = []
    heading: Draft | None = None
    for index, marked in enumerate(speaking):
        parts = _parts(marked, vocabulary, matters)
        opens_entry = _opens_entry(speaking, index)
        if not opens_entry and _heads_a_list(speaking, index):
            heading = Draft(marked, marked.sheet.text, [one for part in parts for one in part.found])
            remarks.append((heading, []))
        elif (opens_entry and parts[0].found and marked.clause.role != "refusal") or _is_item(
            marked, parts[0], items
        ):
            _share_within(parts)
            for part in parts if heading and marked.clause.sentence.slot == "entry" else ():
                part.take(heading.found if heading else ())
            items += parts
        elif _counts(marked):
            remarks += [(part, items[-len(items) :]) for part in parts]
    for remark, earlier in remarks:
        _attach(remark, earlier, items)
    if items:
        return items
    # Nothing names records, so whatever was said is kept for the officer as one item.
    found = [one for marked in speaking for part in _parts(marked, vocabulary, matters) for one in part.found]
    return [Draft(found[0].source, found[0].source.sheet.text, found)] if found else []


def _profiles(clauses: list[Marked], vocabulary: Vocabulary) -> list[Profile]:
    mentions = [one for marked in clauses for one in marked.mentions if one.field == "matters"]
    keys = dict.fromkeys(key for one in mentions for key in ((one.key,) if one.key else one.candidates[:1]))
    return [vocabulary.gazetteer.profile(key) for key in list(keys)[:20]]


def _parts(marked: Marked, vocabulary: Vocabulary, matters: list[Profile]) -> list[Draft]:
    drafts = []
    for start, end in split_parts(marked):
        mentions = [one for one in marked.mentions if start <= one.start < end]
        refused = min(
            (one.start for one in mentions if one.excluded and one.start > mentions[0].start), default=end
        )
        if any(one.start > refused and not one.excluded for one in mentions):
            refused = end
        subjects = find_subjects(marked.sheet, marked.sheet.indexes(start, refused), vocabulary, matters)
        if marked.clause.role == "refusal":
            subjects = [
                replace(one, excluded=True)
                for one in subjects
                if one.key and not any(other.key or other.period for other in mentions)
            ]
        elif not names_records(marked) and marked.clause.sentence.slot not in ("topics", "entry", "records"):
            subjects = [
                one
                for one in subjects
                if (
                    one.key
                    and one.sure > SHAKY
                    and not any(other.field in ("custodians", "period") for other in mentions)
                )
                or (one.key and marked.sheet.is_subject(marked.sheet.indexes(one.start, one.end)[0]))
            ]
        drafts.append(
            Draft(
                marked, marked.sheet.text[start:end], [Found(one, marked) for one in (*mentions, *subjects)]
            )
        )
    return drafts


def _opens_entry(clauses: list[Marked], index: int) -> bool:
    sentence = clauses[index].clause.sentence
    return sentence.slot == "entry" and (
        index == 0 or clauses[index - 1].clause.sentence.line != sentence.line
    )


def _heads_a_list(clauses: list[Marked], index: int) -> bool:
    if (
        index + 1 == len(clauses)
        or clauses[index].clause.sentence.slot == "entry"
        or clauses[index].clause.role == "refusal"
    ):
        return False
    this, following = clauses[index], clauses[index + 1]
    general = not any(one.field == "record_types" and one.key for one in this.mentions)
    announces = this.sheet.text.rstrip().endswith(":") or re.search(
        r"(?i)\bfollowing\b|\b(?:two|three|four) \w+", this.sheet.text
    )
    if _opens_entry(clauses, index + 1):
        return general or bool(announces) or not names_records(following)
    return general and bool(announces) and names_records(following) and this.clause.role == "ask"


def _is_item(marked: Marked, first: Draft, items: list[Draft]) -> bool:
    if marked.clause.role == "refusal" or not (names_records(marked) or _stands_alone(marked, first, items)):
        return False
    if not items:
        return True
    last = items[-1]
    if marked.clause.role == "fragment" and not any(one.mention.key for one in first.found):
        return False
    kinds = [{one.mention.key for one in draft.settled("record_types")} for draft in (first, last)]
    if (
        kinds[0]
        and kinds[0] <= kinds[1]
        and not any(first.settled(name) and last.settled(name) for name in FIELDS if name != "record_types")
    ):
        return bool(_ANOTHER.search(first.text[:30]))
    clashes = any(first.settled(name) and last.settled(name) for name in FIELDS)
    if marked.clause.role == "detail":
        return bool(first.settled("record_types") and clashes and _ANOTHER.search(marked.sheet.text))
    if not first.settled("record_types") and not first.stated("body"):
        return bool(
            (clashes and (first.settled("matters") or first.settled("topics")))
            or (first.settled("topics") and _ANOTHER.search(first.text[:30]))
        )
    return (
        clashes
        or bool(first.stated("body"))
        or bool(last.stated("body"))
        or bool(_ANOTHER.search(first.text[:30]))
    )


def _stands_alone(marked: Marked, part: Draft, items: list[Draft]) -> bool:
    """ "And the same for the dam in 2023" names no records, and is an item all the same."""
    if not items or not (part.settled("matters") and items[-1].settled("matters")):
        return False
    return marked.clause.role in ("ask", "fragment") and bool(
        re.search(r"(?i)\b(?:same|also|likewise|too|as well)\b", part.text)
    )


def _counts(marked: Marked) -> bool:
    """A line of capitalised words with no verb is a name, an address or a letter's date."""
    if marked.clause.role != "fragment" or marked.clause.sentence.slot != "prose":
        return True
    sheet = marked.sheet
    loose = [
        word for index, word in enumerate(sheet.words) if sheet.free(index) and word.form not in EMPTY_WORDS
    ]
    periods = [one.period for one in marked.mentions if one.period]
    if periods:
        one_day = all(
            period.bare and all(first == last for first, last in period.windows) for period in periods
        )
        strangers = any(one.state == "unknown" or one.field == "limit" for one in marked.mentions)
        placed = re.match(r"(?i)\W*(?:for|from|on|just|only|dated)\b", sheet.text)
        return bool(placed) or not (
            one_day
            or ((len(loose) > 1 or strangers) and all(period.bare for period in periods))
            or len(loose) > 1
        )
    lowered = sum(word.text.islower() for word in sheet.words)
    strange = any(one.state == "unknown" for one in marked.mentions)
    return bool(re.match(r"(?i)\W*(?:for|from|on|at|about|just|only|and|re)\b", sheet.text)) or (
        lowered > 0 and not strange and not any(word.capitalised for word in loose)
    )


def _share_within(parts: list[Draft]) -> None:
    """What opens a sentence holds for all of it, and what closes it holds for parts that say nothing else."""
    first, last = parts[0], parts[-1]
    opening = min((one.start for one in first.stated("record_types")), default=0)
    for previous, part in itertools.pairwise(parts):
        if not part.stated("record_types") and not part.stated("body"):
            part.take(previous.found)
        part.take((one for one in first.found if one.end <= opening), ("matters", "period"))
    for part in parts[:-1]:
        closing = max((one.end for one in last.stated("record_types")), default=0)
        trailing = [one for one in last.found if one.start >= closing]
        kinds = part.stated("record_types")
        bare = bool(kinds) and not any(one.start > kinds[-1].start for one in part.found)
        own_site = part.settled("matters") and last.settled("matters")
        part.take(
            trailing, ("matters", "period", "topics") if bare and not own_site else ("matters", "period")
        )


def _attach(remark: Draft, earlier: list[Draft], items: list[Draft]) -> None:
    """Give a clause that is no item to the items that it speaks of."""
    sentence = remark.source.clause.sentence
    same_line = [item for item in earlier if item.source.clause.sentence.line == sentence.line]
    same_sentence = [item for item in earlier if item.source.clause.sentence == sentence]
    targets = items
    if sentence.slot == "entry" and same_line:
        targets = same_line
    elif (
        earlier
        and not _OF_ALL.search(remark.text)
        and (same_sentence or re.search(r"(?i)\b(?:that|this|last|second) one\b|\blatter\b", remark.text))
    ):
        targets = earlier[-1:]
    for item in targets:
        _add(remark, item, alone=len(targets) == 1 and bool(earlier))


def _add(remark: Draft, item: Draft, alone: bool) -> None:
    for name in FIELDS if alone else ():
        if remark.settled(name) and item.settled(name):
            if _CORRECTS.search(remark.text):
                item.found = [one for one in item.found if one not in item.stated(name)]
            elif name in ("custodians", "period") or (
                name == "matters" and remark.source.clause.role != "fragment"
            ):
                item.found += remark.stated(name)
    item.take(remark.found)
    item.found += [
        one
        for one in remark.found
        if (one.mention.excluded or one.mention.field == "limit") and one not in item.found
    ]
