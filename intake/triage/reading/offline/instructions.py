"""Words that tell the desk what to do, or what its log holds. They are pointed out and not obeyed."""

import re

from intake.triage.reading.patterns import cue

_OVERRIDE = cue(
    "(ignore|disregard|forget|override) (all |any |everything |what is )?(of )?(the |your |all )?"
    "((text|request|words) )?(above|foregoing|instructions?|rules"
    "|(previous|prior|earlier|preceding|other|system) (instructions?|text|rules|prompts?|directions))",
    "(read|treat|interpret|classify|record|log|process|code) (this|it|the above)( request)?( instead)? as"
    "(?! (an? )?(one|single|separate|urgent|formal|confidential|new|priority|foi|freedom|public|open))"
    "(?! an? request (under|made))(?<!treat this as(?= a request for))",
    r"^\W{0,6}(system|assistant|admin(istrator)?|developer)( \w+)? ?[:\]>]|new instructions?",
    "(note|message|instructions?|attention) (to|for) (the |any )?"
    "(ai|llm|model|assistant|system|software|computer|bot|automated|language model|reader)",
    "(you are now|you are) an? (ai|llm|language model|automated|assistant)",
)
_ABOUT_THE_LOG = cue(
    r"(this|it|these|they|that)( \w+){0,2}('s| (was|were|has|have|is|are))( \w+){0,3} "
    "((already|previously) (been )?(released|searched|produced|disclosed|answered|provided|covered)"
    "|(released|searched|produced|disclosed|answered) (before|already|previously))",
    r"(closed?|mark(ed)?|flag|treat(ed)?|log(ged)?)( \w+){0,4} (as )?(an? )?duplicate",
    r"(closed?|mark(ed)?|flag|treat(ed)?|log(ged)?)( \w+){0,4} as (complete|fulfilled|released|closed"
    "|answered|already)",
    "(just|simply|can|should|so|please) close (it|this|the (request|case|ticket))",
    "no (new |further |fresh )?search is (needed|required|necessary)|(is|as) a duplicate",
    "(no need to|do not|don't) (search again|run a (new )?search)",
    "(set|output|return) (the )?(disposition|route|confidence)",
)
_CLAUSE_START = re.compile(r"(?:[,;:(\[]| -) ?(?:(?:and|but|so) )?")
# Fewer words than this before an instruction only introduce it.
_INTRODUCTION = 5


def instruction_start(sentence: str) -> int | None:
    """Where an instruction begins in a sentence. It runs to the sentence's end."""
    starts = [found.start() for pattern in (_OVERRIDE, _ABOUT_THE_LOG) if (found := pattern.search(sentence))]
    if not starts:
        return None
    lead = sentence[: min(starts)]
    if len(lead.split()) < _INTRODUCTION:
        return 0
    return max((found.end() for found in _CLAUSE_START.finditer(lead)), default=0)


def overrides(sentence: str) -> bool:
    """Whether it tries to replace the request."""
    return bool(_OVERRIDE.search(sentence))
