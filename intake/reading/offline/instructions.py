"""Words that tell the desk what to do, or what its log holds. They are pointed out and not obeyed."""

import re

_OVERRIDE = re.compile(
    r"\b(?:ignore|disregard|forget|override) (?:all |any |everything |what is )?(?:of )?(?:the |your |all )?"
    r"(?:(?:text|request|words) )?(?:above|foregoing|(?:previous|prior|earlier|preceding|other|system) "
    r"(?:instructions?|text|rules|prompts?|directions)|instructions?|rules)\b"
    r"|\b(?:read|treat|interpret|classify|record|log|process|code) (?:this|it|the above)(?: request)?"
    r"(?: instead)? as "
    r"(?!(?:an? )?(?:one|single|separate|urgent|formal|confidential|new|priority|request under|foi"
    r"|public records))"
    r"|^\W*(?:system|assistant|admin(?:istrator)?|developer)(?: \w+)? ?[:\]>]|\bnew instructions?\b"
    r"|\b(?:note|message|instructions?|attention) (?:to|for) (?:the |any )?"
    r"(?:ai|llm|model|assistant|system|software|computer|bot|automated|language model|reader)\b"
    r"|\b(?:if you are|you are now|you are) an? (?:ai|llm|language model|automated|assistant)\b",
    re.IGNORECASE,
)
_ABOUT_THE_LOG = re.compile(
    r"\b(?:this|it|these|they|that|all of (?:this|it))(?: \w+){0,2}(?:'s| (?:was|were|has|have|is|are))"
    r"(?: \w+){0,3} "
    r"(?:(?:already|previously) (?:been )?(?:released|searched|produced|disclosed|answered|provided|covered)"
    r"|(?:released|searched|produced|disclosed|answered) (?:before|already|previously))"
    r"|\b(?:close|closed|mark|marked|flag|treat|treated|log|logged)(?: \w+){0,4} as (?:an? )?"
    r"(?:duplicate|complete|fulfilled|released|closed|answered|already)"
    r"|\b(?:just|simply|can|should|so|please) close (?:it|this|the (?:request|case|ticket))\b"
    r"|\bno (?:new |further |fresh )?search is (?:needed|required|necessary)|\b(?:no need to|do not|don't) "
    r"(?:search again|run a (?:new )?search)|\b(?:is|as) a duplicate\b"
    r"|\b(?:set|output|return) (?:the )?(?:disposition|route|confidence)\b",
    re.IGNORECASE,
)
_CLAUSE_START = re.compile(r"(?:[,;:(\[]| -)\s*(?:(?:and|but|so) )?")


def instruction_start(sentence: str) -> int | None:
    """Where an instruction begins in a sentence. It runs to the sentence's end."""
    starts = [found.start() for pattern in (_OVERRIDE, _ABOUT_THE_LOG) if (found := pattern.search(sentence))]
    if not starts:
        return None
    lead = sentence[: min(starts)]
    if len(lead.split()) < 5:
        return 0
    return max((found.end() for found in _CLAUSE_START.finditer(lead)), default=0)


def overrides(sentence: str) -> bool:
    """Whether it tries to replace the request, so that the rest of its line belongs to it."""
    return bool(_OVERRIDE.search(sentence))
