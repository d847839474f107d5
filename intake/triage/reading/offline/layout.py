"""Cut a message into sentences, and tell its own words from what it quotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from intake.triage.reading.offline.fields import LABEL, Slot, kind_of
from intake.triage.reading.patterns import closing, cue

_LINE = re.compile(r"(?m)^( ?>[> ]*| *)(\S(?:.*\S)?)")
_MARKER = re.compile(
    r"[-*+]+ |\(?(\d{1,2}|[a-z]|[ivx]{2,4})(\.?\) ?|\. )|#?\d{1,2} ?[:-] "
    r"|(item|request|part|category) (no\.? ?|#)?(\d{1,2}|[a-z]|one|two|three|four)([.:)]| -) ?",
    re.IGNORECASE,
)
_INLINE_MARKER = re.compile(r"(?<![^\s:;,])(?:\((\d{1,2}|[a-h]|i{1,3}|iv)\)|(\d{1,2}|[a-h])\.?\)|(\d)\.) ")
_POSTSCRIPT = re.compile(r"p\.? ?(p\.? ?)?s\b[.:, -]*", re.IGNORECASE)
_THREAD = re.compile(
    r"[-_ ]*(original message|(begin )?forwarded message|previous message|reply above this line)"
    r"|on .{6,200}(\n.{0,80})?\b(wrote|said|writes):?$"
    r"|\**from:.{0,200}\n(.{0,200}\n)?\**(sent|date):",
    re.IGNORECASE | re.MULTILINE,
)
FAREWELL = cue(
    "--",
    "(with |very |most |yours )?(kind |best |warm |warmest |many )?"
    "(regards|wishes|thanks|thank you|sincerely|faithfully|truly|respectfully|cheers|best|cordially|yours)"
    "( yours| submitted| again)?[,.!]?",
)
# Between a value and the one that takes its place: "2024, no sorry, 2025".
SECOND_THOUGHT = re.compile(
    r"(?<=\w)[ ,.?(-]{1,4}(?:(?:no|oh|um|uh|er|actually)[ ,]{1,3}){0,2}"
    r"(?:(?:i'm )?sorry|wait|oops|my mistake|i meant?|make (?:it|that)|or rather|correction"
    r"|scratch that|no(?=,))"
    r"(?:[ ,:-]{1,3}(?:no|(?:i'm )?sorry|wait|i meant?|make (?:it|that)|that should be|it's|is|in|for"
    r"|my mistake|wrong year)\b){0,4}[ ,:-]{0,3}",
    re.IGNORECASE,
)
_STOP = re.compile(r"""(?<![.?!])[.?!]+["')]*\s""")
_ABBREVIATION = closing(
    "mrs?|ms|dr|prof|sgt|lt|capt|cllr|hon|jr|sr|ret|st|rd|ave|blvd|mt|inc|co|corp|ltd|bros|dept|div",
    "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
    r"nos?|approx|etc|vs?|est|ref|sec|seq|incl|excl|esp|re|(?<!')[a-z]|\.\.",
)
_NEW_SENTENCE = re.compile(r"(?:I|We|Please|The|This|My|Our|Thanks?|It|You|They|Could|Can)\b")
_DANGLES = closing("the|of|and|or|for|from|to|about|on|in|at|by|with|all|any|through|,")
_A_NAME = re.compile(r"(?:[A-Z][\w.'-]{0,24},? ){0,4}[A-Z][\w'-]{0,24}")
# Lengths, in characters: of a line that a mail program may have wrapped, of a line of a signature,
# and of the longest piece that is read as one sentence.
_WRAPPED, _SIGNATURE, _LONGEST = 48, 70, 1200
_LONGEST_TITLE = 240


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
    """The sentences of clean text, without the labels of a form."""
    lines = _with_entries(text, _unwrapped(text, _lines(text)))
    fields = [_as_field(text, line) for line in lines]
    return [
        sentence
        for line in _with_subject_fields(fields)
        for entry in _inline_entries(text, line)
        for sentence in _sentences(text, entry)
    ]


def _lines(text: str) -> Iterator[Sentence]:
    paragraph, position = 0, 0
    begun = in_thread = False
    for found in _LINE.finditer(text):
        if text.count("\n", position, found.start()) > 1:
            paragraph += 1
        (start, position), words, marked = found.span(2), found[2], ">" in found[1]
        if begun and not marked and (header := _THREAD.match(text, start, start + 500)):
            # Where each quoted line is marked, the writer may go on below them.
            in_thread = in_thread or not text[header.end() : header.end() + 6].lstrip().startswith(">")
        else:
            begun = begun or not LABEL.match(words) or len(words) > _SIGNATURE
            yield Sentence(start, position, paragraph, start, quoted=marked or in_thread)


def _unwrapped(text: str, lines: Iterator[Sentence]) -> list[Sentence]:
    joined: list[Sentence] = []
    previous = ""
    for line in lines:
        words = text[line.start : line.end]
        together = joined and (joined[-1].paragraph, joined[-1].quoted) == (line.paragraph, line.quoted)
        if together and _runs_on(previous, words):
            joined[-1] = replace(joined[-1], end=line.end)
        else:
            joined.append(line)
        previous = words
    return joined


def _runs_on(previous: str, line: str) -> bool:
    label = LABEL.match(line)
    is_field = label and kind_of(label[1], line[label.end() :]) != "prose"
    if is_field or _MARKER.match(line) or FAREWELL.match(line) or previous.endswith(":"):
        return False
    if _DANGLES.search(previous[-12:]) and len(previous) > _WRAPPED // 2:
        return True
    if label or previous.endswith((".", "?", "!")) or previous.lower().startswith(("re:", "subject:")):
        return False
    return len(previous) > _WRAPPED and not _A_NAME.fullmatch(line) and not _NEW_SENTENCE.match(line)


def _with_entries(text: str, lines: list[Sentence]) -> list[Sentence]:
    """A lone dash signs a name and a lone letter is an initial: a list has more than one of its kind."""
    markers = [_MARKER.match(text, line.start, line.end) for line in lines]
    written = [marker[0] for marker in markers if marker]
    lone = {"- "} if written.count("- ") == 1 else set()
    lone.update(one for one in written if re.fullmatch(r"[A-Z]\. ", one) and not {"A. ", "B. "} <= {*written})
    entries: list[Sentence] = []
    listing = None  # The paragraph in which a form's label for the records stands over its answers.
    for line, marker in zip(lines, markers, strict=True):
        label = LABEL.match(text, line.start, line.end)
        if label or FAREWELL.match(text, line.start, line.end):
            stands_over = label and label.end() == line.end and kind_of(label[1], "") == "records"
            listing = line.paragraph if stands_over else None
        elif line.paragraph == listing and not marker and text[line.end - 1] not in ".?!":
            line = replace(line, slot="entry")
        if postscript := _POSTSCRIPT.match(text, line.start, line.end):
            line = replace(line, start=postscript.end())
        elif marker and (
            marker[0] not in lone or text[max(0, line.start - 4) : line.start].rstrip().endswith(":")
        ):
            line = replace(line, start=marker.end(), slot="entry")
        entries.append(line)
    return entries


def _as_field(text: str, line: Sentence) -> Sentence:
    label = LABEL.match(text, line.start, line.end)
    if not label:
        return line
    value = text[label.end() : line.end]
    kind = kind_of(label[1], value[:200])
    if kind == "period":
        return replace(line, slot=kind)  # the label may say which end of the period this is
    if kind == "subject" and len(value) > _LONGEST_TITLE:
        return replace(line, start=label.end())
    if kind in ("prose", "private") or not value or (kind == "records" and line.slot == "entry"):
        return line
    return replace(line, start=label.end(), slot="prose" if kind == "spoken" else kind)


def _with_subject_fields(lines: list[Sentence]) -> list[Sentence]:
    """Among the fields of a form, "Subject:" gives the topic. Elsewhere it is a title."""
    forms = {line.paragraph for line in lines if line.slot in ("records", "matters", "custodians")}
    return [
        replace(line, slot="topics") if line.slot == "subject" and line.paragraph in forms else line
        for line in lines
    ]


def _inline_entries(text: str, line: Sentence) -> list[Sentence]:
    markers: list[re.Match[str]] = []
    for marker in _INLINE_MARKER.finditer(text, line.start, line.end):
        count = len(markers) + (line.slot == "entry")
        expected = (str(count + 1), chr(ord("a") + count), "iv" if count == 3 else "i" * (count + 1))
        if marker[marker.lastindex or 0] in expected:
            markers.append(marker)
    if len(markers) + (line.slot == "entry") < 2:
        return [line]
    stop = next(_stops(text, markers[-1].end(), line.end), None)
    ends = [*(marker.start() for marker in markers[1:]), stop.end() if stop else line.end]
    entries = [
        replace(line, start=marker.end(), end=end, line=marker.start(), slot="entry")
        for marker, end in zip(markers, ends, strict=True)
    ]
    return [replace(line, end=markers[0].start()), *entries, replace(line, start=ends[-1], slot="prose")]


def _stops(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    for stop in _STOP.finditer(text, start, end):
        short = stop[0][0] == "." and _ABBREVIATION.search(text, max(start, stop.start() - 8), stop.start())
        corrected = SECOND_THOUGHT.match(text, stop.start(), end)
        if corrected and text[stop.start() - 1].isdigit() and text[corrected.end() :][:1].isdigit():
            continue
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
                line = replace(line, slot="prose") if line.slot == "subject" else line
            start = cut
