"""Periods that start or end at an event: "since the closure"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from directive.engine.policy import Event
from intake.triage.reading.dates.points import Point
from intake.triage.reading.english import families
from intake.triage.reading.patterns import cue
from intake.triage.reading.words import root, roots_of

_CUE = re.compile(
    r"\b(?:(?P<day>(?:on|for|from) the (?:day|date|night) of"
    r"(?![\w' -]{3,40} (?:on|to|through|until|forward)))"
    r"|(?P<during>during|(?:at|around) the time of)"
    r"|(?:(?P<firm>since|until|(?<!leading )up to)|(?P<beside>(?<!m )(?<!re )after|before|prior to"
    r"|(?<!been )(?<!m )(?<!re )(?<!the )following|leading up to)"
    r"|from|through|to|between|and|starting (?:with|at|from))(?: the (?:date|day|time)(?: of)?)?) "
    r"(?P<name>(?:(?P<the>the|that|its|their|his|her|our|my|it|they|you|he|she) )?[\w'-]+(?: [\w'-]+){0,5})",
    re.IGNORECASE,
)
_NAME_ENDS = cue(
    " (at|on|in|for|to|through|thru|until|till|up|and|or|but|from|about|regarding|concerning|there|please|pls"
    "|held|kept|which|that|by|with|onwards?|forward|so|as|if|when|of the)"
)
# "Since the law requires it" gives a reason, and "before the council" a place.
_NO_EVENT = cue(
    "present (day|date|time)",
    r"is|are|has|have|had|will|would|may|can|do|does|\w+n't|requires?|need|want|seems?|charge|send",
    "council|board|committee|commission|court|legislature|senate|assembly|panel|tribunal|judge|public",
    "deadline|holidays?|weekend|search|request|beginning|start$|end$|records?|documents?|items?",
    "period|time|years?|months?|dates?|same",
)
_ANOTHER = cue("second|third|other|earlier|previous|latest|recent")
_RUNS_ON = cue(r" (onwards?|forward|on(?! \w)|to|through|thru|until|till|up to|and|-)")
# How far, in characters, a date may stand before or after an event and still go with it.
_BEHIND, _AHEAD = 36, 14


@dataclass(frozen=True)
class Undated:
    """An event whose day is not known. Unless `firm`, it may only describe the records."""

    start: int
    end: int
    firm: bool


def find_events(
    text: str, events: Sequence[Event], points: Sequence[Point]
) -> tuple[list[Point], list[Undated]]:
    known: list[Point] = []
    unknown: list[Undated] = []
    dated = bytearray(len(text))
    for point in points:
        dated[point.start] = not point.needs_company
    position = 0
    while found := _CUE.search(text, position):
        start = position = found.start("name")
        ending = _NAME_ENDS.search(text, start, found.end())
        end = ending.start() if ending else found.end()
        name, lead = text[start:end], found[0].lower()
        sets_a_time = found["firm"] or found["beside"] or found["day"] or found["during"]
        closes = lead.startswith(("t", "and")) and any(dated[max(0, start - _BEHIND) : start])
        opens = lead.startswith(("f", "b", "s")) and _RUNS_ON.match(text, end)
        day = _day_of(name, events)
        if day and not found["during"] and (sets_a_time or opens or closes):
            known.append(Point("day" if found["day"] else "event", start, end, fixed=(day, day)))
        elif (
            sets_a_time
            and found["the"]
            and not any(dated[start : end + _AHEAD])
            and not _NO_EVENT.search(name)
        ):
            unknown.append(Undated(start, end, bool(found["firm"])))
    return known, unknown


def _day_of(name: str, events: Sequence[Event]) -> date | None:
    """All of one event's words are there, or its last one with nothing else. Two that fit settle nothing."""
    written = [_same_as().get(word, word) for word in roots_of(name)]
    days = set()
    for event in events:
        wanted = [_same_as().get(word, word) for word in roots_of(event.name)]
        if wanted and (set(wanted) <= set(written) or written == wanted[-1:]) and not _ANOTHER.search(name):
            days.add(event.date)
    return days.pop() if len(days) == 1 else None


@cache
def _same_as() -> dict[str, str]:
    """One root for all the words that tell of the same kind of event."""
    return {root(member[0]): root(one.members[0][0]) for one in families("events") for member in one.members}
