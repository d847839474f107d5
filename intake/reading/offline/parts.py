"""Split one clause into the things that it asks for."""

import re
from itertools import pairwise

from intake.reading.offline.marking import Marked
from intake.reading.offline.mentions import Mention

_SEPARATOR = re.compile(
    r";|,? (?:and|plus|as well as|along with|together with|but also|then|&|\+)(?= )|,(?= )| - |/(?= )",
    re.IGNORECASE,
)
_SPELLS_OUT = re.compile(
    r"\b(?:includ\w+|such as|namely|specifically|especially|in particular|e\.g|i\.e|i mean|like)\b|[(:]",
    re.IGNORECASE,
)


def split_parts(marked: Marked) -> list[tuple[int, int]]:
    """Offsets. "Emails and memos about A" is one part; "emails about A and memos about B" is two."""
    text = marked.sheet.text
    wanted = [
        one
        for one in marked.mentions
        if (not one.excluded and one.field != "limit" and one.state != "reference")
        or (one.field == "matters" and one.candidates and not one.excluded)
    ]
    cuts = [
        found.start()
        for found in _SEPARATOR.finditer(text)
        if not any(one.start <= found.start() < one.end for one in marked.mentions)
    ]
    chunks = [
        (start, [one for one in wanted if start <= one.start < end])
        for start, end in pairwise([0, *cuts, len(text)])
    ]
    chunks = [chunk for chunk in chunks if chunk[1]]
    starts, left = [0], list(chunks[0][1]) if chunks else []
    for index, (start, mentions) in enumerate(chunks[1:], 1):
        right = list(mentions)
        for later, more in chunks[index + 1 : index + 6]:
            if (
                _fields(right) & _fields(more) - {"record_types"}
                or (len(_fields(right)) > 1 and "record_types" in _fields(more) & _fields(right))
                or text[later] == ";"
            ):
                break
            right += more
        if _starts_anew(text, start, left, mentions, right):
            starts.append(start)
            left = []
        left += mentions
    return list(pairwise([*starts, len(text)]))


def _fields(mentions: list[Mention]) -> set[str]:
    return {"record_types" if one.field == "body" else one.field for one in mentions}


def _starts_anew(
    text: str, start: int, left: list[Mention], next_chunk: list[Mention], right: list[Mention]
) -> bool:
    shared = _fields(left) & _fields(right)
    records = [one for one in left if one.field in ("record_types", "body")]
    if records and "record_types" in _fields(next_chunk):
        if not any(one.key for one in records) and _SPELLS_OUT.search(
            text, records[-1].end, next_chunk[0].start
        ):
            return False
        theirs = {
            one.field == "body" for one in (*records, *next_chunk) if one.field in ("record_types", "body")
        }
        qualified = left[-1] is not records[-1] or re.search(
            r"\b(?:about|on|regarding|concerning)\b", text[records[-1].end : start]
        )
        return bool(qualified) or len(shared) > 1 or len(theirs) > 1
    if "record_types" in shared:
        # The next thing may open with its site or its period: "...; for the dam, the invoices".
        return (
            len(shared) > 1
            and bool(_fields(next_chunk) & _fields(left))
            and (
                text[start] == ";"
                or (_fields(next_chunk) != {left[-1].field})
                or ("and" in text[start : start + 6] and text[start] == ",")
            )
        )
    return (
        len(shared) > 1
        and bool(_fields(next_chunk) & _fields(left))
        and _fields(next_chunk) != {left[-1].field}
    )
