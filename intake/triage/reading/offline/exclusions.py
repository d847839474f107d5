"""Which of a clause's words name what is not wanted."""

import re
from collections.abc import Iterator
from itertools import pairwise

from intake.triage.reading.offline.mentions import Mention, Sheet
from intake.triage.reading.patterns import cue

_OPENS = cue(
    "except(ing)?(?! (make|this time))|exclud(e|es|ing)|excl|exclusive of|other than|apart from|aside from",
    r"with the (\w+ )?exception of|(leav|putt|sett)ing to one side|^hold (back )?(?=the )",
    r"besides|minus|save for|save(?= the| \w+s\b)|barring",
    "bar(?= the| for| any| your)|(?<=[a-z]{4} )bar(?= [a-z]+ (services|office|department|team))",
    "(?<=, )bar|without|less(?= the| any)|outside of",
    "leav(e|ing) (out|off|aside)|omit(ting)?|skip(ping)?|ignor(e|ing)|disregarding|setting aside",
    "rather than|instead of|as opposed to|nothing|none|neither",
    r"(not|no)(?! (limited|only|just|later|earlier|more|less|older|newer|before|after|matter|sure|one"
    r"|particular|specific|rush|hurry)\b|(?<=no) \d\b|\.|\W*#|,|:)",
    r"(?P<but>but)(?! (not|no|only|just|also|from|for|i|we|please|before|after|limited|\w+ing)\b)",
)
_LEFT_OUT = cue(
    r"(?<=[,(])[^,;(]{3,90}? (left out|taken out|excluded|omitted|excepted|aside"
    r"|not (needed|required|wanted))(?=[,.;)]|$)"
)
_UNIVERSAL = cue(r"every\w*|all|any\w*")
_CLOSES = cue(
    r"(?<=, )(sorry|oops|wait)(?=,)",
    r"[;)]|i mean|but rather|instead(?! of)|but(?! not)|(,| -|but) (just|only|rather)",
    r"(,| -) (?=(for|from|about|on|regarding|concerning|between|during|covering|dated|held|kept|in|at"
    r"|relat\w+|since)\b)",
    r"(?<!ing)(?<!de)(?<!ded)(?<!pt)(?<!sions)(?<!ptions)(?<!out): (?=\w)",
)
_INSTEAD = cue("(,| -)? ?(but|just|only|rather)")
_QUALIFIES = cue(
    ",|for|about|on|regarding|concerning|between|during|covering|relating|related|at|in|from|since"
)
_A_NOUN_THEN_A_PERIOD = re.compile(r"\w+ (?=for|from|between|during)")


def refused_words(sheet: Sheet, mentions: list[Mention], refusal: bool) -> frozenset[int]:
    """`refusal` says that the whole clause is one: "the memos can be left out"."""
    scopes = _scopes(sheet, mentions, refusal)
    return frozenset(index for scope in scopes for index in sheet.indexes(*scope))


def _scopes(sheet: Sheet, mentions: list[Mention], refusal: bool) -> Iterator[tuple[int, int]]:
    text = sheet.text
    if refusal:
        end = _close(text, 0, mentions)
        yield 0, _first_field_end(text, 0, end, mentions) if _INSTEAD.match(text, end) else end
    yield from (found.span() for found in _LEFT_OUT.finditer(text))
    for found in _OPENS.finditer(text):
        run = sheet.indexes(*found.span())
        inside_a_name = any(one.start <= found.start() < one.end for one in mentions)
        inside_a_name = (
            inside_a_name or sheet.field_at(run[0]) == "noise" or sheet.chance(run, "topics") > 0.5
        )
        contrasts = found["but"] and not _UNIVERSAL.search(text, max(0, found.start() - 120), found.start())
        if not inside_a_name and not contrasts:
            end = _close(text, found.end(), mentions)
            whole = refusal and not _INSTEAD.match(text, end)
            yield found.end(), end if whole else _first_field_end(text, found.end(), end, mentions)


def _close(text: str, start: int, mentions: list[Mention]) -> int:
    closing = _CLOSES.search(text, start + 1)
    end = closing.start() if closing else len(text)
    for left, right in pairwise(one for one in mentions if start <= one.start < end):
        if left.field == right.field and text[left.end : right.start].startswith(" - "):
            return left.end  # "not Ashby - Ashford"
    return end


def _first_field_end(text: str, start: int, end: int, mentions: list[Mention]) -> int:
    """In "all records except emails about the dam", the dam is still wanted, unless a site came before."""
    telling = [one for one in mentions if one.key or one.period]
    inside = [one for one in telling if start < one.end and one.start < end]
    earlier = {one.field for one in telling if one.end <= start}
    if not inside:
        return end
    first = inside[0]
    unnamed = _A_NOUN_THEN_A_PERIOD.search(text, start, first.start + len("during"))
    if unnamed and first.period and "period" not in earlier:
        return first.start  # "without attachments for 2024"
    for previous, mention in pairwise(inside):
        between = text[previous.end : mention.start + len("during")]
        fresh = mention.field != first.field and mention.field not in earlier
        completes = mention.field in ("matters", "period") or not {"matters", "topics"} & earlier
        if fresh and _QUALIFIES.search(between) and (completes or "," in between):
            return mention.start
    return end
