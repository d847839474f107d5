"""Gather clauses into items, and carry what is said of a whole list to each of its entries."""

from itertools import pairwise

from directive.engine.scope import SELECTORS
from intake.triage.reading.offline.ask import ANOTHER, APART
from intake.triage.reading.offline.drafts import FIELDS, Draft, Drafter
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.patterns import closing, cue

_ANNOUNCES = cue(r"following|(two|three|four) \w+|: ?$")
_OF_ALL = cue("all|both|each|every|everything|items|these|throughout|above|either|overall")
_IN_EACH_CASE = closing(
    "(in (each|both|all) cases?|both|all( three| of these)?|each),? (for|from|covering|in)?"
)
_OF_THE_LAST = cue("(that|this|last|second) one|latter")
_OF_THE_FIRST = cue("the (first|former)(?! (half|quarter|of))")
_CORRECTS = cue("i meant?|make (it|that)|actually|correction|sorry|rather|instead|scratch that")
_AGAIN = cue("same|also|likewise|ditto|too|as well|the ones")
_AS_WELL = cue("also|plus|then")
_OPENING = 30


def gather(clauses: list[Marked], drafter: Drafter) -> list[Draft]:
    speaking = [one for one in clauses if one.speaks]
    items: list[Draft] = []
    # Each clause that is no item, with the items written before it.
    remarks: list[tuple[Draft, list[Draft]]] = []
    heading: Draft | None = None
    for index, marked in enumerate(speaking):
        parts = drafter.parts(marked)
        if _heads_a_list(speaking, index):
            heading = Draft(
                marked, range(len(marked.sheet.words)), [one for part in parts for one in part.found]
            )
            remarks += [] if items else [(heading, [])]
        elif _is_entry(speaking, index, parts[0]) or _is_item(marked, parts[0], items, speaking[index + 1 :]):
            _share_within(parts)
            if heading and marked.slot == "entry":
                for part in parts:
                    _add(heading, part)
            items += parts
        else:
            remarks += [(part, list(items)) for part in parts]
    _hand_out(remarks, items)
    for previous, item in pairwise(items):  # "report 12-345, and any photographs"
        if not any(item.settled(name) for name in FIELDS if name not in ("record_types", "period")):
            item.take(previous.found, ("documents",))
    if items:
        return items
    # Nothing names records, so whatever was said is kept for the officer as one item.
    found = [one for remark, _ in remarks for one in remark.found]
    return [Draft(found[0].source, range(len(found[0].source.sheet.words)), found)] if found else []


def _opens_entry(clauses: list[Marked], index: int) -> bool:
    sentence = clauses[index].clause.sentence
    return sentence.slot == "entry" and (
        index == 0 or clauses[index - 1].clause.sentence.line != sentence.line
    )


def _is_entry(clauses: list[Marked], index: int, first: Draft) -> bool:
    return _opens_entry(clauses, index) and bool(first.found) and clauses[index].role != "refusal"


def _heads_a_list(clauses: list[Marked], index: int) -> bool:
    this = clauses[index]
    under_an_entry = this.slot != "prose" and any(one.slot == "entry" for one in clauses[: index + 1])
    if index + 1 == len(clauses) or under_an_entry or this.role == "refusal":
        return False
    following, announces = clauses[index + 1], bool(_ANNOUNCES.search(this.text))
    if _opens_entry(clauses, index + 1):
        return announces or not this.names_kinds or not following.names_records
    return this.role == "ask" and announces and not this.names_kinds and following.names_records


def _is_item(marked: Marked, first: Draft, items: list[Draft], later: list[Marked]) -> bool:
    """Whether a clause asks for something new, or only says more about what was asked."""
    if marked.role == "refusal":
        return False
    if not marked.names_records:
        if not items:  # "please send them", or a bare name
            return bool(first.found) and not any(one.names_records for one in later)
        differs = any(first.settled(name) and items[-1].settled(name) for name in ("matters", "period"))
        return differs and marked.role != "detail" and bool(_AGAIN.search(marked.text))
    return not items or _differs(first, items[-1])


def _differs(part: Draft, last: Draft) -> bool:
    role, another = part.source.role, bool(ANOTHER.search(part.text[:_OPENING]))
    if role == "fragment" and not any(one.mention.key for one in part.found):
        return False
    if part.stated("body") or last.stated("body"):
        return True
    clashes = [name for name in FIELDS if part.settled(name) and last.settled(name)]
    kinds = part.keys("record_types")
    if kinds and kinds <= last.keys("record_types") and clashes == ["record_types"]:
        return another  # "Reports dated 2024 only."
    if role == "detail":
        return bool(kinds and clashes and ANOTHER.search(part.source.text))
    if not kinds:
        return bool(
            (clashes and part.settled("matters")) or (part.settled("topics") and (clashes or another))
        )
    return bool(clashes) or another


def _share_within(parts: list[Draft]) -> None:
    """What opens a sentence holds for all of it, and what closes it holds for parts that say nothing else."""
    first, last = parts[0], parts[-1]
    opening = min((one.start for one in first.stated("record_types")), default=0)
    for previous, part in pairwise(parts):
        if not part.stated("record_types") and not part.stated("body"):
            part.take(previous.found)
        if not APART.search(part.text):
            part.take((one for one in first.found if one.end <= opening), ("matters", "period"))
    closing = max((one.end for one in last.stated("record_types")), default=0)
    trailing = [one for one in last.found if one.start >= closing]
    for part in parts[:-1]:
        kinds = part.stated("record_types")
        bare = bool(kinds) and not any(one.start > kinds[-1].start for one in part.found)
        if bare and not (part.settled("matters") and last.settled("matters")):
            part.take(trailing, ("topics", *SELECTORS))
        own_site = any(one.mention.key or one.mention.candidates for one in part.stated("matters"))
        if not (APART.search(last.text) or part.keys("documents")):
            part.take(trailing, () if own_site else ("matters",))
            part.take(trailing, () if own_site and _AS_WELL.search(last.text[:_OPENING]) else ("period",))


def _hand_out(remarks: list[tuple[Draft, list[Draft]]], items: list[Draft]) -> None:
    """A remark speaks first of the item before it, and then of any other that leaves it open."""
    for remark, earlier in remarks:
        if not _OF_ALL.search(remark.text):
            for item in _spoken_of(remark, earlier) or earlier[-1:]:
                item.take(remark.found)
    for remark, earlier in sorted(remarks, key=lambda pair: not pair[1]):
        _attach(remark, earlier, items)
    for shared in [one for item in items for one in item.found if _IN_EACH_CASE.search(one.before)]:
        for item in items:
            item.take([shared], ("matters", "period"))


def _attach(remark: Draft, earlier: list[Draft], items: list[Draft]) -> None:
    """Give a clause that is no item to the items that it speaks of."""
    targets = _spoken_of(remark, earlier) or items
    for item in targets:
        if len(targets) == 1 and earlier:
            _amend(remark, item)
        _add(remark, item)


def _spoken_of(remark: Draft, earlier: list[Draft]) -> list[Draft]:
    sentence = remark.source.clause.sentence
    if sentence.slot == "entry":
        return [item for item in earlier if item.source.clause.sentence.line == sentence.line]
    if _OF_ALL.search(remark.text):
        return []
    if _OF_THE_FIRST.search(remark.text):
        return earlier[:1]
    same_sentence = any(item.source.clause.sentence == sentence for item in earlier[-1:])
    return earlier[-1:] if same_sentence or _OF_THE_LAST.search(remark.text) else []


def _amend(remark: Draft, item: Draft) -> None:
    """A remark on one item may correct or add to what the item has settled."""
    for name in FIELDS:
        if not remark.settled(name) or set(item.settled(name)) <= set(remark.found):
            continue
        if _CORRECTS.search(remark.text):
            item.drop(item.stated(name))
        elif name in ("custodians", "period") or remark.source.role == "ask" or ANOTHER.match(remark.text):
            item.found += remark.stated(name)


def _add(remark: Draft, item: Draft) -> None:
    days = [one.mention.period for one in item.stated("period")]
    if days and all(day and (day.is_one_day or day.vague) for day in days):  # A stated range outranks these.
        item.found += [
            one for one in remark.stated("period") if one.mention.period and not one.mention.period.bare
        ]
    item.take(remark.found)
    item.found += [one for one in remark.found if one.mention.excluded or one.mention.field == "limit"]
