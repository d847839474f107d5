"""Words that ask for less than the cells: a keyword, a person, one numbered or dated document."""

import re

from intake.triage.reading.offline.mentions import Mention, Sheet
from intake.triage.reading.patterns import cue

_WORDS = "(any of )?the (key ?)?(word|term|phrase|name)s?"
_KEYWORD = cue(
    r"((that |which )?(mention(s|ing)?|contain(s|ing)?|referenc(e|es|ing)"
    r"|nam(es|ing)(?! rights)|(?<=that )name)"
    rf"|(with|using|includ\w+|uses?)(?= {_WORDS})|key ?words?:?|search terms?:?)(?P<literal> {_WORDS})? "
    r"""(?P<what>(["'][^"']{1,80}["'](,? (or |and )?)?){1,30}|[^,;.()]{1,80}?"""
    r"(?=[,;.()]|$| (from|for|between|during|in|at|since|held|kept|dated|sent|about|on)\b))"
)
_NUMBERED = cue(
    "((report|case|invoice|incident|order|file|permit|contract|complaint|ticket|citation|docket|claim"
    r"|licen[cs]e|application|memo)s? ((no|number|num|ref)\.? ?|# ?)?|(no|number)\.? ?|# ?)"
    r"(?P<what>(?=[a-z/-]{0,8}\d)\w[\w/-]{2,40})"
)
_PART_ONLY = cue(
    "final (versions?|copies|drafts?|reports? only)|finals|(no|not|excluding|without) (the )?drafts",
    "(only |just )?the (most recent|latest)",
    r"(over|above|exceeding|more than|under) [$£€][\d,]{1,12}k?",
)
_QUOTED = re.compile(r'(?<=\w )"[^"]{2,60}"')


def find_limits(sheet: Sheet) -> list[Mention]:
    """Limits may overlap other mentions. Words that only a limit accounts for are marked."""
    limits = [Mention("limit", "", *found.span()) for found in _PART_ONLY.finditer(sheet.text)]
    for found in (*_KEYWORD.finditer(sheet.text), *_NUMBERED.finditer(sheet.text)):
        run = sheet.indexes(*found.span("what"))
        loose = [index for index in run if sheet.is_loose(index)]
        literal = found["what"][0] in "\"'" or found.groupdict().get("literal")
        if loose or literal:
            limits.append(Mention("limit", "", found.start(), found.start() + len(found[0].rstrip(", "))))
        if literal or found.re is _NUMBERED or not _may_name_a_site(sheet, run):
            for index in loose:
                sheet.mark(sheet.mention("noise", range(index, index + 1)))
    for found in _QUOTED.finditer(sheet.text):
        counted = any(limit.start <= found.start() < limit.end for limit in limits)
        if not counted and all(map(sheet.free, sheet.indexes(*found.span()))):
            limits.append(Mention("limit", "", *found.span()))
    return limits


def _may_name_a_site(sheet: Sheet, run: range) -> bool:
    """In "emails that mention Ashby Mall", the keyword is also the site, known or not."""
    return any(sheet.field_at(index) == "matters" or sheet.proper(index) for index in run)
