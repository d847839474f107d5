"""Notice that a request is for records about the requester, or about somebody whom they act for."""

import re
from functools import lru_cache

from intake.triage.reading.patterns import closing, cue, opening
from intake.triage.reading.result import Span

# Papers that an office keeps on a person, and the dealings with it that leave such papers.
_PAPERS = (
    r"files?|folders?|records?|reports?|applications?|transcripts?|complaints?|claims?|case|charts?|data|"
    r"information|history|scores?|results?|evaluations?|appraisals?|reviews?|assessments?|statements?|"
    r"certificates?|time ?(sheets?|cards?)|pay ?(slips?|stubs?)|x-rays?|exams?|examinations?|"
    r"arrest|detention|incarceration|booking|conviction|citation|ticket|traffic stop|911 call|accident|"
    r"crash|injury|interview|hearing|grievance|investigation|background check|clearance|termination|"
    r"dismissal|suspension|employment|discharge|treatment|benefits|pension|visa|asylum|tenancy"
)
_ACTS_FOR = r"client|son|daughter|child|husband|wife|spouse|mother|father|brother|sister|ward"
# Up to three words may say which paper. One of these starts something else.
_NOT_WHICH = (
    r"of|for|to|on|in|at|and|or|is|was|are|the|an?|that|this|these|those|no|any|all|some|such|with|about|"
    r"has|have|knowledge|experience|opinion|view|understanding|requests?|foia?|public|open|contact|research|"
    r"literature|(?:office|firm|school|company|organi[sz]ation)['’]s"
)
_WHICH = rf"(?:(?!(?:{_NOT_WHICH})\s)[\w'’-]+\s+){{0,3}}?"
_ABOUT = (
    r"about|concerning|regarding|mention\w*|nam(?:e|es|ing)|identif\w+|involv\w+|discuss\w*|referenc\w+|"
    r"against|(?:pertain|relat|refer)\w*\s+to|(?:holds?|held|have|has|keeps?|kept|file|records?)\s+on|"
    r"on\s+file\s+for"
)
_SIGNS = cue(
    rf"(?:{_ABOUT})\s+(?:me|myself|my\s+name|the\s+undersigned|(?:him|her|them)?self|my\s+client)",
    r"(?:containing|contains?|under|bearing|includ\w+)\s+my\s+name|my\s+name\s+(?:appears|is\s+mentioned)",
    r"(?:(?:that|which)\s+shows?|showing|depict\w+|(?:footage|video|photo\w*|recordings?)\s+of)\s+me",
    rf"(?:my|(?:his|her|requeste?[eo]r['’]s)\s+own)\s+{_WHICH}(?:{_PAPERS})",
    r"(?:seeks?|requests?|requesting)\s+own",
    r"I(?:\s+am|\s+was|['’]m)\s+(?:named|mentioned|identified|discussed|involved|arrested|stopped|detained|"
    r"pulled\s+over|interviewed|investigated|treated|injured|the\s+(?:subject|victim|complainant|patient))",
    r"(?:complaint|claim|grievance|report|application|statement|call|test|exam)s?\s+(?:that\s+|which\s+)?I\s+"
    r"(?:filed|made|submitted|lodged|gave|took)",
    rf"(?:my\s+(?:{_ACTS_FOR})|our\s+client|(?:I|we)\s+(?:act\s+for|represent))"
    rf"(?=.{{0,80}}?\b(?:his|her)\s+{_WHICH}(?:{_PAPERS})\b)",
    r"first[- ]party\s+(?:foia\s+|access\s+)?request|(?:data\s+)?subject\s+access\s+request|DSAR",
    r"(?<!and\s)(?<!/)privacy\s+act\s+request|certification\s+of\s+identity",
    r"article\s+15\s+(?:of\s+the\s+)?(?:UK\s+)?GDPR",
)
# "A copy for my records", "a little about me", "it does not mention me".
_IDLE_BEFORE = closing(
    r"(?:a\s+little|a\s+bit|background|more)",
    r"(?:not|never|nothing|no)(?:\s+[\w'’-]+){0,7}\s+(?:info\w*|details)",
    r"(?:redact|remove|withhold|publish|disclose|share|protect)\w*",
)
_FOR_MY_USE = re.compile(
    r"\b(?:for|in|with)\s+my\s+(?:own\s+|personal\s+)?(?:records|files|information|review|report|case)$"
    r"|\bfor\s+my\s+\w+\s+report$|\bmy\s+review$",
    re.IGNORECASE,
)
# "My records request", "my hearing is poor".
_IDLE_AFTER = opening(r"requests?|no|number|ref\w*|is|are|was|has|for\s+(?:an?\s+)?(?:fee|waiver|expedit\w+)")
_CONTEXT = 80


# One page asks several times about the same request, which may be long.
@lru_cache(maxsize=4)
def own_records_in(text: str) -> Span | None:
    """The first words that say so. Citing the Privacy Act does not: most who do are copying a form letter."""
    for found in _SIGNS.finditer(text):
        before, after = (
            text[max(found.start() - _CONTEXT, 0) : found.start()],
            text[found.end() : found.end() + _CONTEXT],
        )
        is_idle = _IDLE_BEFORE.search(before) or _FOR_MY_USE.search(before + found[0])
        if not (is_idle or (found[0].lower().startswith("my") and _IDLE_AFTER.search(after))):
            return Span(*found.span())
    return None
