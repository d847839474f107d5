"""Dates that are not a period: statute years, reference numbers, addresses and deadlines."""

import re

from intake.triage.reading.dates.chains import before
from intake.triage.reading.dates.points import Point

_NUMBERED = re.compile(
    r"(?:\b(?:no|nos|number|num|ref|reference|suite|ste|apt|apartment|unit|room|box|ext|extension|id|po|lot"
    r"|parcel|receipt|ticket|badge|section|form|docket|case|job|route|bill|ordinance|resolution|by-?law|rule"
    r"|flat|est|established|founded|amended(?: in)?|(?:act|law|code|regulations?|statute)(?:,| of)?)\.?|[#§])"
    r":? ?\(?$"
)
_NUMBERS_A_THING = re.compile(
    r" (?:(?:[A-Z][\w.']* ){1,3}(?:St|Street|Ave|Avenue|Rd|Road|Dr|Drive|Lane|Ln|Way|Blvd|Boulevard|Court|Ct"
    r"|Place|Plaza|Loop|Terrace|Highway|Hwy|Parkway|Circle|Trail|Crescent|Close|Row|Act)\b"
    r"|(?i:(?:[a-z]+ )(?:st|street|ave|avenue|rd|blvd)\b|act\b|pages|dollars|feet|acres|gallons))"
)
_CODE_BEFORE = re.compile(r"(?:[A-Za-z]|(?<!\d)(?!(?:19|20)\d\d)\d+)[-/]$")
_CODE_AFTER = re.compile(
    r"[-/](?!(?:19|20)\d\d\b(?!-\w)|\d\d?/|(?i:present|current|now|today|date|ongoing|fy|q\d|jan|feb|mar|apr"
    r"|may"
    r"|jun|jul|aug|sep|oct|nov|dec|on))\w"
)
_DEADLINE = re.compile(
    r"\b(?:(?:respond|reply|response|answer|them|it|these|this|needed|delivered|ready)(?: \w+){0,2} "
    r"(?:by|no later than)|(?:need|require)\b[^.;]*(?<!ed|en)(?<!sent|made|paid) by"
    r"|due(?: on| by)?|deadline(?: is| of|:)?) (?:\w+day,? )?(?:the )?$"
)


def is_deadline(text: str, point: Point) -> bool:
    return bool(_DEADLINE.search(before(text, point.start)))


def is_non_period(text: str, point: Point) -> bool:
    lead = before(text, point.start)
    if point.kind not in ("year", "stretch", "month") or not text[point.start].isdigit():
        return False
    return bool(
        _NUMBERED.search(lead)
        or (point.kind == "year" and not point.fiscal and _NUMBERS_A_THING.match(text, point.end))
        or _CODE_AFTER.match(text, point.end)
        or (
            _CODE_BEFORE.search(lead[-12:])
            and not re.search(r"\d[/-]\d+-$|\b(?:pre|post|mid|q\d|[a-z]{3} \d+)-$", lead)
        )
    )
