"""Which of a clause's mentions are ruled out."""

import itertools
import re
from dataclasses import replace

from intake.reading.offline.mentions import Mention

_OPENS = re.compile(
    r"\b(?:except(?:ing)?|exclud(?:e|es|ing)|exclusive of|with the exception of|other than|apart from"
    r"|aside from|besides"
    r"|minus|save for|leav(?:e|ing) (?:out|off|aside)|omit(?:ting)?|skip(?:ping)?|rather than|instead of"
    r"|as opposed to"
    r"|without|barring|less(?= the| any)|nothing|none|neither|excl|outside of"
    r"|(?:not|no)(?! (?:limited|only|just|later|earlier|more|less|older|newer|before|after|matter|sure|one"
    r"|particular"
    r"|specific|rush|hurry|\d)\b|\. ?\d|\W*#)|(?P<but>but)(?! (?:not|no|only|just|also|from|for|i|we|please"
    r"|before|after|limited|\w+ing)\b))\b",
    re.IGNORECASE,
)
_UNIVERSAL = re.compile(r"\b(?:every\w*|all|any\w*)\b", re.IGNORECASE)
_CLOSES = re.compile(
    r"[;)]|\b(?:i mean|but rather|instead(?! of)|but (?:the|for|from|in)\b)|(?:,| -|\bbut) "
    r"(?:just|only|rather)\b"
    r"|(?:,| -) (?=(?:for|from|about|on|regarding|concerning|between|during|covering|dated|held|kept|in|at"
    r"|relat\w+|since)\b)",
    re.IGNORECASE,
)
_QUALIFIES = re.compile(
    r"\b(?:for|about|on|regarding|concerning|between|during|covering|relating|related|at|in|from|since)\b"
)


def apply_exclusions(text: str, mentions: list[Mention], refusal: bool) -> list[Mention]:
    """`refusal` says that the whole clause is a refusal: "the memos can be left out"."""
    scopes = [(0, _close(text, 0))] if refusal else []
    for cue in _OPENS.finditer(text):
        inside_a_name = any(mention.start <= cue.start() < mention.end for mention in mentions)
        if inside_a_name or (
            cue["but"] and not _UNIVERSAL.search(text, max(0, cue.start() - 120), cue.start())
        ):
            continue
        end = _close(text, cue.end())
        scopes.append((cue.end(), end if refusal else _first_field_end(text, cue, end, mentions)))
    return [
        replace(mention, excluded=True)
        if any(start <= mention.start < end for start, end in scopes)
        else mention
        for mention in mentions
    ]


def _close(text: str, start: int) -> int:
    closing = _CLOSES.search(text, start + 1)
    return closing.start() if closing else len(text)


def _first_field_end(text: str, cue: re.Match[str], end: int, mentions: list[Mention]) -> int:
    """In "all records except emails about the dam", the dam is still wanted, unless a site came before."""
    inside = [one for one in mentions if cue.end() <= one.start < end and (one.key or one.period)]
    unnamed = (
        re.search(r"\w+ (?=for|from|between|during)", text[cue.end() : inside[0].start + 6])
        if inside
        else None
    )
    if unnamed and inside[0].period and not any(one.period and one.end <= cue.start() for one in mentions):
        return inside[0].start
    earlier = {one.field for one in mentions if one.end <= cue.start() and (one.key or one.period)}
    for previous, mention in itertools.pairwise(inside):
        between = text[previous.end : mention.start + 6]
        if (
            mention.field != inside[0].field
            and mention.field not in earlier
            and (_QUALIFIES.search(between) or "," in between)
        ) and (
            mention.field in ("matters", "period") or not {"matters", "topics"} & earlier or "," in between
        ):
            return mention.start
    return end
