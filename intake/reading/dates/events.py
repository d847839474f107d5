"""Periods that start or end at an event: "since the closure"."""

import re
from collections.abc import Sequence

from directive.engine.policy import Event
from intake.reading.dates.points import Point
from intake.reading.words import roots_of

_CUE = re.compile(
    r"\b(?:(?P<firm>since|(?<!m )(?<!re )after|before|prior to|following|until|leading up to)|from|through|to"
    r"|between|and"
    r"|starting (?:with|at|from))\s(?:the\s(?:date|day|time)\s(?:of\s)?)?"
    r"(?P<name>(?P<the>the|that|its|their|his|her|our|my|it|they|you|he|she)\b(?:\s[\w'-]+){1,6})",
    re.IGNORECASE,
)
_NAME_ENDS = re.compile(
    r"\s(?:at|on|in|for|to|through|thru|until|till|up|and|or|but|from|about|regarding|concerning|there|please"
    r"|held|kept|which|that|by|with|onwards?|forward|so|as|if|when)\b",
    re.IGNORECASE,
)
# "Since the law requires it" gives a reason, and "before the council" a place.
_NO_EVENT = re.compile(
    r"\b(?:is|are|has|have|had|will|would|may|can|do|does|\w+n't|requires?|need|want|seems?|charge|send"
    r"|council|board|committee|commission|court|legislature|senate|assembly|panel|tribunal|judge|public"
    r"|deadline|holidays?|weekend|search|request|beginning|start|end|records?|documents?|items?)\b",
    re.IGNORECASE,
)
_RUNS_ON = re.compile(
    r"\s(?:onwards?|forward|on\b(?!\s\w)|to|through|thru|until|till|up to|and|-)", re.IGNORECASE
)
_NEAR = 14


def find_events(
    text: str, events: Sequence[Event], points: Sequence[Point]
) -> tuple[list[Point], list[tuple[int, int]]]:
    """The events whose day is known, and where those stand whose day is not."""
    known: list[Point] = []
    unknown: list[tuple[int, int]] = []
    dated = bytearray(len(text))
    for point in points:
        if not point.needs_company:
            dated[point.start] = 1
    position = 0
    while cue := _CUE.search(text, position):
        start = position = cue.start("name")
        ending = _NAME_ENDS.search(cue["name"])
        end = start + ending.start() if ending else cue.end()
        name = text[start:end]
        day = next((event.date for event in events if _is_named(event, name)), None)
        closes = any(dated[max(0, start - 36) : start]) and cue[0].lower().startswith(("t", "and"))
        opens = cue[0].lower().startswith(("f", "b", "s")) and _RUNS_ON.match(text, end)
        if day and (cue["firm"] or opens or closes):
            known.append(Point("event", start, end, fixed=(day, day)))
        elif (
            cue["firm"] and " " in name and not any(dated[start : end + _NEAR]) and not _NO_EVENT.search(name)
        ):
            unknown.append((start, end))
    return known, unknown


def _is_named(event: Event, name: str) -> bool:
    """All of the event's words are there, or its last one with nothing else."""
    wanted, written = roots_of(event.name), roots_of(name)
    if not wanted or not written:
        return False
    return set(wanted) <= set(written) or written == wanted[-1:]
