"""What a report prints around its rows: totals, page footers and ruled lines."""

import re

_PAGE = re.compile(r"\bpage:? \d+(?: ?(?:of|de|sur|/) ?\d+)?$|^\d+ of \d+$", re.IGNORECASE)
_TOTAL = re.compile(
    r"\W*(?:(?:grand |sub-? ?|sous-)?totals?\b|(?:count|sum|number of \w+) ?[:=])", re.IGNORECASE
)
_COUNTED = re.compile(r"(?:grand |sub-?)?total(?: [a-z ]{0,30})?[:=]?(?: ?[\d,$.]++)+", re.IGNORECASE)
_STAMP = re.compile(
    r"(?:report )?(?:printed|generated|exported|run (?:on|date)|end of report)\b", re.IGNORECASE
)
_NIL_RETURN = re.compile(
    r"(?:nothing to report|rien [aà] signaler|nil (?:return|report)"
    r"|no (?:\w+ )?requests? (?:were |was )?(?:received|completed|closed|to report))[\w ]{0,30}\.?",
    re.IGNORECASE,
)


def has_page_number(cells: list[str]) -> bool:
    return any(map(_PAGE.match, cells))


def kind_of_footer(filled: list[str], text: str, is_full: bool) -> str:
    """What kind of footer a line is, or "". A line as full as a request gets the benefit of the doubt."""
    if all(re.fullmatch(r"[-=_*+\s]+", cell) for cell in filled):
        return "ruled line"
    if any(map(_NIL_RETURN.fullmatch, filled)) and (not text or _NIL_RETURN.fullmatch(text)):
        return "says that there were no requests"
    if filled[0] != text and _TOTAL.match(filled[0]) and not (is_full and len(text.split()) > 2):
        return "total"
    if is_full and not has_page_number(filled):
        return ""
    if _COUNTED.fullmatch(" ".join(filled)):
        return "total"
    paged = any(_PAGE.match(cell) if cell == text else _PAGE.search(cell[-30:]) for cell in filled)
    return "page footer" if paged or (filled[0] != text and _STAMP.match(filled[0])) else ""
