"""Cut a message into sentences, and tell its own words from what it quotes and how it is signed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

# What a line is, where its form says so. The last five are the fields of a form.
Slot = Literal["prose", "entry", "subject", "records", "matters", "custodians", "topics", "period"]

_LABELS: dict[Slot | None, str] = {
    "subject": r"re|subject(?: line)?|subj|fwd?|regarding|title",
    "period": r"(?:[\w ]* )?(?:dates?(?:\(s\))? (?:of|for) (?:the )?(?:records?|incident|search)|date range"
    r"|dates"
    r"|period|time ?(?:frame|span)|years?(?:\(s\))?|range)(?: [\w ]*)?|when|(?:start|end|from|to) date|date "
    r"(?:from|to)",
    None: r"(?:(?:your|full|contact|requester'?s?|requestor'?s?|applicant'?s?|mailing|postal|home"
    r"|preferred) )*"
    r"(?:name|phone|tel|telephone|mobile|cell|fax|e-?mail|address|organi[sz]ation|affiliation|contact"
    r"|requester"
    r"|requestor|applicant)(?: (?:address|number|no\.?|method|type))?|from|to|cc|bcc|sent|date|attn|attention"
    r"|signed"
    r"|signature|(?:[\w ]* )?(?:fees?|format|delivery|submitted|received|purpose|reason|deadline|priority"
    r"|status"
    r"|occupation|employer|taken by|needed by)\b.*|(?:our|your) ref\w*|ref\w*",
    "matters": r"(?:[\w /]*[ /])?(?:site|facility|location|project|property|matter|company|vendor|premises)s?"
    r"(?: \w+)?",
    "custodians": r"(?:[\w /]*[ /])?(?:department|dept\.?|office|division|unit|custodian|team|service)"
    r"(?:s|\(s\))?"
    r"(?: [\w ()]+)?|held by",
    "topics": r"topics?|subject matter|about|issue",
    "records": r"(?:[\w ]* )?(?:records?|documents?|information|description|request(?:ed)?|looking for"
    r"|details|wants?"
    r"|needs?|seeking|sought|type)(?:\(s\))?(?: [\w ()]*)?\??",
}
_LABEL_PATTERNS = [(slot, re.compile(pattern, re.IGNORECASE)) for slot, pattern in _LABELS.items()]
_LABEL = re.compile(r"(?:\[[\d: apm/-]{4,20}\] *)?\**([A-Za-z][\w /()'.?-]{0,44}?)\** ?:\**(?: +|$)")
_NO_LABEL = re.compile(
    r"\b(?:i|we|i'm|i'd|please|following|these|this|dear|concern|my|our (?!ref))\b", re.IGNORECASE
)
_DESK = re.compile(r"clerk|agent|staff|officer|operator|desk|bot|receptionist|assistant|q", re.IGNORECASE)
_CALLER = re.compile(r"visitor|guest|caller|customer|user|resident|citizen|requester|a", re.IGNORECASE)
_MARKER = re.compile(
    r"(?:[-*+]+ +|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})(?:\.?\) *|\. +)|#?\d{1,2} ?[:-] +"
    r"|(?:item|request|part|category) (?:no\.? ?|#)?(?:\d{1,2}|[a-z]|one|two|three|four)(?:[.:)]| -) *)",
    re.IGNORECASE,
)
_INLINE_MARKER = re.compile(r"(?<![^\s:;,])(?:\((\d{1,2}|[a-h]|i{1,3}|iv)\)|(\d{1,2}|[a-h])\.?\)|(\d)\.) +")
_THREAD = re.compile(
    r"[-_ ]*(?:original message|forwarded message|begin forwarded message|previous message"
    r"|reply above this line)"
    r"|on .{6,200}\b(?:wrote|said|writes):?$|from:.{0,200}\n(?:.{0,200}\n)?(?:sent|date):",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING = re.compile(
    r"(?:-- ?|(?:(?:with |very |most |yours )?(?:kind|best|warm|warmest|many)? ?(?:regards|wishes|thanks"
    r"|thank you"
    r"|sincerely|faithfully|truly|respectfully|cheers|best|cordially|yours)(?: yours| submitted"
    r"| again)?[,.!]?))",
    re.IGNORECASE,
)
_STOP = re.compile(r"""[.?!]+["')]* +""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:mrs?|ms|dr|prof|st|rd|ave|blvd|mt|nos?|inc|co|corp|ltd|bros|dept|div|approx|etc|vs?|sgt|lt|capt"
    r"|ret|est"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|ref|sec|seq|incl|excl|esp|re|jr|sr|cllr|[a-z])|\.\.)$",
    re.IGNORECASE,
)
_NEW_SENTENCE = re.compile(r"(?:I|We|Please|The|This|My|Our|Thanks?|It|You|They|Could|Can)\b")
_DANGLES = re.compile(r"(?:\b(?:the|of|and|or|for|from|to|about|on|in|at|by|with|all|any|through)|,)$")
_WRAPPED = 48
_SIGNATURE_LINE = 70
_LONGEST = 1200


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    paragraph: int
    # Sentences of one list entry or one field share a line.
    line: int
    slot: Slot = "prose"
    quoted: bool = False


def split_sentences(text: str) -> list[Sentence]:
    """The sentences of clean text, without signatures and the personal fields of a form."""
    lines = [_labelled(text, line) for line in _unwrapped(text, _lines(text))]
    dashes = [line for line in lines if line and line.slot == "entry"]
    if len(dashes) == 1 and text[dashes[0].line] == "-":  # a lone dash signs a name
        lines[lines.index(dashes[0])] = replace(dashes[0], slot="prose")
    return [
        sentence
        for line in lines
        if line
        for entry in _inline_entries(text, line)
        for sentence in _sentences(text, entry)
    ]


def _lines(text: str) -> Iterator[Sentence]:
    paragraph, position, written, thread = 0, 0, False, False
    signature = 0  # 1 just after a closing, 2 once a name has followed it
    for found in re.finditer(r"(?m)^( *>[> ]*| *)(\S(?:.*\S)?)", text):
        if text.count("\n", position, found.start()) > 1:
            paragraph += 1
            signature = int(signature == 1)
        position, (start, end), marked = found.end(), found.span(2), ">" in found[1]
        if written and not marked and _THREAD.match(text, start, start + 500):
            thread = thread or not text[end : end + 6].lstrip().startswith(">")
            signature = 0
            continue
        if written and _CLOSING.fullmatch(found[2]):
            signature = 1
        elif signature and end - start < _SIGNATURE_LINE and not re.match(r"(?i)p\.?s\b|i |please", found[2]):
            signature = 2
        else:
            signature = 0
            written = written or not _LABEL.match(found[2]) or end - start > _SIGNATURE_LINE
            yield Sentence(start, end, paragraph, start, quoted=marked or thread)


def _unwrapped(text: str, lines: Iterator[Sentence]) -> list[Sentence]:
    joined: list[Sentence] = []
    previous = ""
    for line in lines:
        words = text[line.start : line.end]
        same = joined and (joined[-1].paragraph, joined[-1].quoted) == (line.paragraph, line.quoted)
        if same and _runs_on(previous, words):
            joined[-1] = replace(joined[-1], end=line.end)
        else:
            joined.append(line)
        previous = words
    return joined


def _runs_on(previous: str, line: str) -> bool:
    if (
        _MARKER.match(line)
        or previous.endswith(":")
        or ((label := _LABEL.match(line)) and _slot(label[1]) != "prose")
    ):
        return False
    if _DANGLES.search(previous[-12:]) and len(previous) > _WRAPPED // 2:
        return True
    if label or previous.endswith((".", "?", "!")) or re.match(r"(?i)(?:re|subject):", previous):
        return False
    signed = len(line) < _WRAPPED and re.fullmatch(r"(?:[A-Z][\w.'-]*,? ?){1,5}(?<!\.)", line)
    return len(previous) > _WRAPPED and not signed and not _NEW_SENTENCE.match(line)


def _slot(label: str) -> Slot | None:
    if _NO_LABEL.search(label):
        return "prose"
    return next((slot for slot, pattern in _LABEL_PATTERNS if pattern.fullmatch(label)), "prose")


def _labelled(text: str, line: Sentence) -> Sentence | None:
    initial = re.match(r"[A-Z]\. [A-Z][\w-]+(?:$|,)", text[line.start : line.end][:60])
    if not initial and (marker := _MARKER.match(text, line.start, line.end)):
        line = replace(line, start=marker.end(), slot="entry")
    label = _LABEL.match(text, line.start, line.end)
    if not label:
        return line
    slot, value = _slot(label[1]), text[label.end() : line.end]
    if re.fullmatch(r"(?i)from|to|date|start|end", label[1]) and re.search(r"\d\d|(?i:present)", value[:20]):
        dates_records = "@" not in value and (label[1].lower() != "date")
        return replace(line, slot="period") if dates_records else None
    if _DESK.fullmatch(label[1]) or (
        slot is None and len(value) < 2 * _SIGNATURE_LINE and line.slot != "entry"
    ):
        return None
    if slot == "period":
        return replace(line, slot=slot)
    if (line.slot == "entry" and slot in (None, "prose", "records")) or not value:
        return line
    if slot in (None, "prose") and not _CALLER.fullmatch(label[1]):
        return line
    return replace(line, start=label.end(), slot=slot or "prose")


def _inline_entries(text: str, line: Sentence) -> list[Sentence]:
    markers: list[re.Match[str]] = []
    for marker in _INLINE_MARKER.finditer(text, line.start, line.end):
        count = len(markers) + (line.slot == "entry")
        if marker[marker.lastindex or 0] in (str(count + 1), chr(ord("a") + count), "i" * (count + 1)):
            markers.append(marker)
    if len(markers) + (line.slot == "entry") < 2:
        return [line]
    ends = [marker.start() for marker in markers[1:]] + [line.end]
    if stop := next(_stops(text, markers[-1].end(), line.end), None):
        ends[-1] = stop.end()
    entries = [
        replace(line, start=marker.end(), end=end, line=marker.start(), slot="entry")
        for marker, end in zip(markers, ends, strict=True)
    ]
    return [replace(line, end=markers[0].start()), *entries, replace(line, start=ends[-1], slot="prose")]


def _stops(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    for stop in _STOP.finditer(text, start, end):
        short = stop[0][0] == "." and _ABBREVIATION.search(text[max(start, stop.start() - 8) : stop.start()])
        if not short or _NEW_SENTENCE.match(text, stop.end()):
            yield stop


def _sentences(text: str, line: Sentence) -> Iterator[Sentence]:
    start = line.start
    for end in (*(stop.end() for stop in _stops(text, line.start, line.end)), line.end):
        while start < end:
            cut = end if end - start <= _LONGEST else text.rfind(" ", start + 1, start + _LONGEST) + 1
            cut = cut or start + _LONGEST
            if words := text[start:cut].strip():
                first = text.index(words[0], start)
                yield replace(line, start=first, end=first + len(words))
            start = cut
