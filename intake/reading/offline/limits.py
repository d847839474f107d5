"""Words that ask for less than the cells: a keyword, a person, one numbered or dated document."""

import re

from intake.reading.offline.mentions import EMPTY_WORDS, Mention, Sheet

_KEYWORD = re.compile(
    r"\b(?:(?:that |which )?(?:mention(?:s|ing)?|contain(?:s|ing)?|referenc(?:e|es|ing)|nam(?:es|ing)"
    r"|(?<=that )name)"
    r"|(?:with|using|includ\w+|us(?:e|es))(?= (?:any of )?the (?:key ?)?(?:word|term|phrase))|key ?words?:?"
    r"|search terms?:?)"
    r"(?P<literal> (?:any of )?the (?:key ?)?(?:word|term|phrase|name)s?)? "
    r"(?P<what>(?:\"[^\"]{1,80}\"(?:,? (?:or |and )?)?){1,30}|[^,;.()]{1,80}?"
    r"(?=[,;.()]|$| (?:from|for|between|during|in|at|since|held|kept|dated|sent|about|on)\b))",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"\b(?:(?:report|case|invoice|incident|order|file|permit|contract|complaint|ticket|citation|docket|claim"
    r"|licen[cs]e"
    r"|application|memo)s? (?:(?:no|number|num|ref)\.? ?|# ?)?|(?:no|number)\.? ?"
    r"|# ?)(?P<what>(?=[a-z/-]{0,8}\d)\w[\w/-]{2,})",
    re.IGNORECASE,
)
_PART_ONLY = re.compile(
    r"\b(?:final (?:versions?|copies|drafts?|reports? only)|finals|(?:no|not|excluding|without) "
    r"(?:the )?drafts"
    r"|(?:only |just )?the (?:most recent|latest)|(?:over|above|exceeding|more than|under) [$£€][\d,]+k?)\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'(?<=\w )"[^"]{2,60}"')


def find_limits(sheet: Sheet) -> list[Mention]:
    """Limits may overlap other mentions. Words that only a limit accounts for are marked."""
    limits = [Mention("limit", "", *found.span()) for found in _PART_ONLY.finditer(sheet.text)]
    for found in (*_KEYWORD.finditer(sheet.text), *_NUMBERED.finditer(sheet.text)):
        run = sheet.indexes(*found.span("what"))
        loose = [index for index in run if sheet.free(index) and sheet.forms[index] not in EMPTY_WORDS]
        if loose or '"' in found["what"] or found.groupdict().get("literal"):
            limits.append(Mention("limit", "", found.start(), found.start() + len(found[0].rstrip(", "))))
            if found.re is _NUMBERED or not any(sheet.field_at(index) == "matters" for index in run):
                for index in loose:
                    sheet.mark(Mention("noise", "", *sheet.span(range(index, index + 1))))
    for found in _QUOTED.finditer(sheet.text):
        if not any(limit.start <= found.start() < limit.end for limit in limits) and all(
            map(sheet.free, sheet.indexes(*found.span()))
        ):
            limits.append(Mention("limit", "", *found.span()))
    return limits
