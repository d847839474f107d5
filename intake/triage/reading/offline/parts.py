"""Split one clause into the things that it asks for."""

from itertools import pairwise

from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import Mention
from intake.triage.reading.patterns import cue

_SEPARATOR = cue(r";|,? (and|plus|as well as|along with|together with|but also|then|&|\+)(?= )|[,/](?= )| - ")
_SPELLS_OUT = cue(
    r"includ\w+|such as|namely|specifically|especially|in particular|e\.g|i\.e|i mean|like|[(:]"
)
_SAYS_ABOUT = cue("about|on|regarding|concerning")
_ONLY_DATES = cue(",( please,)? (any|every)thing")
_LOOK_AHEAD = 5


def split_parts(marked: Marked) -> list[tuple[int, int]]:
    """Offsets. "Emails and memos about A" is one part; "emails about A and memos about B" is two."""
    text = marked.text
    chunks = _chunks(marked)
    starts, so_far = [0], list(chunks[0][1]) if chunks else []
    for index, (start, mentions) in enumerate(chunks[1:], 1):
        ahead = _what_follows(text, mentions, chunks[index + 1 : index + 1 + _LOOK_AHEAD])
        if _starts_anew(text, start, so_far, mentions, ahead):
            starts.append(start)
            so_far = []
        so_far += mentions
    return list(pairwise([*starts, len(text)]))


def _chunks(marked: Marked) -> list[tuple[int, list[Mention]]]:
    """Where each stretch between two separators starts, and what it wants."""
    wanted = [
        one
        for one in marked.mentions
        if not one.excluded and one.field != "limit" and (one.state != "reference" or one.candidates)
    ]
    sheet = marked.sheet
    first = min((one.start for one in _records(wanted)), default=0)
    subjects = [
        range(index, index + 1)
        for index in marked.loose
        if sheet.words[index].start > first and sheet.is_subject(index) and index not in marked.refused
    ]
    wanted = sorted([*wanted, *(sheet.mention("topics", run) for run in subjects)], key=lambda one: one.start)
    cuts = [
        found.start()
        for found in _SEPARATOR.finditer(marked.text)
        if not any(one.start <= found.start() < one.end for one in marked.mentions)
    ]
    chunks, opening = [], None
    for start, end in pairwise([0, *cuts, len(marked.text)]):
        opening = start if opening is None else opening
        if mentions := [one for one in wanted if start <= one.start < end]:
            chunks.append((opening, mentions))
        # Words such as "and then, separately" open the next chunk.
        if mentions or any(map(sheet.is_loose, sheet.indexes(start, end))):
            opening = None
    return chunks


def _what_follows(text: str, first: list[Mention], chunks: list[tuple[int, list[Mention]]]) -> list[Mention]:
    """What a new part would hold: its first chunk, and the next ones until a field comes round again."""
    held = list(first)
    for start, more in chunks:
        again = _fields(held) & _fields(more)
        still_listing_kinds = again == {"record_types"} == _fields(held)
        if text[start] == ";" or (again and not still_listing_kinds):
            break
        held += more
    return held


def _fields(mentions: list[Mention]) -> set[str]:
    return {"record_types" if one.field == "body" else one.field for one in mentions}


def _records(mentions: list[Mention]) -> list[Mention]:
    return [one for one in mentions if one.field in ("record_types", "body")]


def _starts_anew(
    text: str, start: int, left: list[Mention], chunk: list[Mention], ahead: list[Mention]
) -> bool:
    shared = _fields(left) & _fields(ahead)
    if (records := _records(left)) and _records(chunk):
        if not any(one.key for one in records) and _SPELLS_OUT.search(text, records[-1].end, chunk[0].start):
            return False
        if not any(one.key or one.period for one in ahead) and len(ahead) == 1:
            return False  # "..., and any other papers"
        if _ONLY_DATES.fullmatch(text, start, chunk[0].end) and not any(one.key for one in ahead):
            return False  # "the emails, anything after May"
        qualified = left[-1] is not records[-1] or _SAYS_ABOUT.search(text, records[-1].end, start)
        other_hands = len({one.field for one in (*records, *_records(chunk))}) > 1
        return bool(qualified) or len(shared) > 1 or other_hands
    if len(shared) < 2 or not _fields(chunk) & _fields(left):
        return False
    goes_on_listing = _fields(chunk) == {left[-1].field}
    # The next thing may open with its site or its period: "...; for the dam, the invoices".
    parted = "record_types" in shared and text.startswith((";", ", and"), start)
    return parted or not goes_on_listing
