"""What a clause is doing, as far as its grammar shows."""

import re
from typing import Literal

from intake.triage.reading.patterns import cue, opening

Role = Literal[
    "ask",  # "please send ..."
    "wish",  # may be asking: "the invoices would be useful"
    "fragment",  # no verb: "inspection reports, 2024"
    "detail",  # "the period is ...", "try the legal team"
    "refusal",  # "leave out ..."
    "background",  # may say which site is meant
    "aside",  # says nothing of what is wanted
    "instruction",
]

OF_THE_WRITER = cue("i|we|my|our")
_ADVERBS = r"((\w+ly|also|just|now|hereby|therefore|still|only|please|then|do|again|first|further) ){0,3}"
_GIVE = (
    "(send|provide|produce|furnish|supply|give|release|disclose|forward|share|pull|dig|get|find|locate"
    "|search|e-?mail|mail|show|let (me|us) (have|see)|make available|include|add|look|retrieve|hand"
    "|turn over|gather|obtain|copy|put together|throw in|fetch|compile|grant|arrange|print|track down)"
)
_IN_PERSON = cue(
    rf"(i|we)('d| would| should|d) {_ADVERBS}(like|love|appreciate|want|welcome)",
    rf"(i|we)('d| would| should|d) {_ADVERBS}be (\w+ )?(grateful|thankful|obliged|glad|interested)",
    rf"(i|we)('ll| will)? {_ADVERBS}(request|need|want|seek|require|ask|demand|wish|hope to|must have)",
    rf"(i|we) {_ADVERBS}(apply for|search for|write (for|to (request|ask|obtain|seek|apply)))",
    rf"(i'?m|i am|we'?re|we are|(?<=and )am) {_ADVERBS}(requesting|asking|seeking|looking (for|to)|after"
    "|hoping|trying to|interested in|writing (to|for)|wanting|missing|in need of|applying for"
    "|(making|submitting|filing) (a|this))",
    rf"(can|could|may|might) (i|we) {_ADVERBS}"
    "(get|have|see|obtain|request|ask|view|inspect|receive|look|read)",
    rf"(can|could|would|will) (you|u|someone|somebody) {_ADVERBS}(be able to |be so kind as to )?{_GIVE}",
    rf"(please|pls|plz|kindly),? {_ADVERBS}{_GIVE}",
    rf"(?<=\band ){_ADVERBS}((would|should) (like|appreciate)|need|want|request)",
    r"(i|we) (wonder|(was|were|am|are) wondering) (whether|if) you (have|hold|keep)",
    r"(do|does) (you|the \w+) (have|hold|keep)|(are|is) there any|(is it|would it be) possible|any chance",
    r"(this|my|our|the|new|second|another)( \w+)? request (is|seeks|covers)",
    r"(this is|this as) an?( \w+){0,4} request|(new|another|second|records|my) request ?:",
    r"(what|all) (i|we)('m|'d| am)? (\w+ )?(want|need|lack|like|after|missing|request|looking for)",
    r"what (i|we) (haven't|have not|don't|do not|never) (\w+ ){1,2}(is|are)",
)
_COMMAND = opening(
    rf"((and|so|ok|okay|hi|hello|hey),? )?{_ADVERBS}(send|provide|produce|furnish|give|gimme|pull"
    "|(get|show|find) me|supply|disclose|need|wants?|seeking|seeks|looking for|requesting|chasing"
    r"|after(?= the)|requests?(?! no| ?#| \d))",
    r"(can|could|would|will) (the|your|who\w+) [^.?;]{3,120}? "
    + f"(please {_GIVE}|send|provide|produce|pull)",
)
_FOR_ANOTHER = cue(
    r"(?<!records )(?<!the )(?<!these )(?<!such )(?<!of )(?<!many )"
    r"(requests|wants|needs|seeks|(asks|applies) for|(is|are) (requesting|asking|seeking|looking for|after)"
    r"|would (like|appreciate))(?= \(?(the|a|all|any|copies|every|to (see|get|obtain|inspect|have)|access"
    r"|two|three|receiving|(\w+ )?[\w-]+'?s)\b)",
    r"(?<=he'd )like|(asks?|requests?) that|hereby(?! \w+ed\b)",
    r"(?<!your )(?<!earlier )(?<!previous )(?<!similar )(request|demand) (is made )?for(?= (all|any|cop))",
)
# "It is the invoices that I need."
_CLEFT = opening(
    r"it('s| is) (the|your|only|just) .{3,160}? (that )?(i|we)('m| am|'re| are|'d)? (\w+ly )?"
    r"(need|want|like|after|looking for|asking for)(?=[,.;!]|$)"
)
# "I want to compare them" tells of a purpose.
_A_PURPOSE = cue(
    " to (compare|understand|check|use|write|publish|show|prove|thank|complain|say|avoid|be|keep|piece|work"
    "|point|stress|note|mention|add that|make (sure|clear)|follow|learn|figure|decide|help|build|buy|sell)"
)
_WANTED = cue(
    r"(is|are) (\w+ )?(requested|sought|needed|wanted|required|what (i|we))",
    r"(one|the (other|first|second|third|next|last))( (thing|one|item|request))? "
    r"(is|would be)(?= (the|any|all|for)\b)",
    r"^(first|second|third|next|last)(ly)?,? (is|are|comes?)(?= (the|any|all|your)\b)",
    r"(would|should|will) (answer|settle|tell me) (that|this|it)",
    r"(records|documents|information) (sought|requested|wanted|needed) (is|are)",
    r"(would|will) (do|suffice)(?=\W*$| it)",
    r"would (also )?be (\w+ )?(appreciated|helpful|useful|great|welcome|nice|good|ideal|perfect|a start)",
)
_WISH = cue(
    r"wants?|needs?|request(s|ing)?|interest(ed)?|seek\w*|hop(e|ing)|curious|wonder\w*|please|pls|plz",
    r"cop(y|ies)|to (see|have|read|get|obtain)|will do|make it|(how|what) about|\?$",
)
_TOLD = cue("(was|were|been)(?! (hoping|wondering|looking))|said")
_REFUSAL = opening(
    "((and|but|so|oh|please|actually|you (can|may|could|should)|feel free to|just|kindly),? ){0,4}"
    r"(leave (\w+ ){0,6}?(out|off)|skip|omit|exclude|excluding|except|drop|ignore|disregard|forget"
    "|never ?mind"
    r"|(do not|don'?t|need not|needn't) (\w+ )?(include|send|search|bother|need|want|look|pull|provide|care)"
    "|exclusions?|exceptions?|excluded)",
)
# A refusal only where no verb follows: "no emails", but not "no decision was taken".
_NONE = opening(
    "((and|but|oh|please),? ){0,2}(not?(?! (rush|hurry|worries|problem|sure|urgent|sorry|wait))|nothing|none)"
)
_UNWANTED = cue(
    r"(i|we)('m| am| are|'re)? (\w+ly )?(do not|don'?t|not|have no|won't|will not) "
    "(need|want|require|interested|interest|asking|requesting|seeking|after|looking|care)",
    "(can|may|should|to) be (left out|omitted|excluded|skipped|ignored)|need( not|n't) be|no need (to|for)",
    "(can|may) (stay out|wait|go)(?! (back|to))",
    "(is|are)( not|n't) (needed|wanted|required|necessary|of interest|requested)|(is|are) excluded",
    "(is|are) (of )?no (use|interest)",
    r"^(so |and )?(only|just) the (others|rest)|no \w+ (is|are) (needed|wanted|required|necessary)",
    "(you (can|may|could|should)|feel free to|for you to) (leave (out|off)|skip|omit|exclude|drop|ignore)",
)
_DETAIL = cue(
    r"(period|dates?|date range|time ?frame|time span|window|years?|range)( \w+){0,7}"
    "('s| (is|are|would be|should|runs?|covers?|being|will be)|:)",
    r"(offices?|departments?|units?|divisions?|teams?|custodians?|sites?|subject|topic)( \w+){0,6} "
    "(is|are)(?<!there is)",
    "(they|these) (all )?(concern|relate|date|cover|span|run)",
    "(is|are|be) (limited|confined|restricted) to",
    r"(is|are) the (\w+ )?(subject|topic|period|office|department|site)",
    r"(they|these|those|it|records|documents|files|both|all)('d|'ll| \w+){0,2} (be|are|is) (\w+ )?"
    "(with|held|kept|filed|in the|at the|from|for|dated|about)",
    r"(all|both|each|every|items?|these|everything)( [\w-]+){0,6} (relates?|concerns?|covers?|pertains?"
    "|appl(y|ies))",
    "(should|would|will|probably|likely|ought to|may) (have|hold|keep) (them|these|those|it|the)",
    "(?<!i )(?<!we )(?<!already )(has|have|holds?|keeps?) (them|these)",
    "(that'd|that would|that one's|that's|that is|this one's) (be|for|from|have been)|i meant?",
    r"(is|are|will|would) (enough|sufficient|suffice)\W*$|(search|request) (should|can|may|need only)",
)
_DIRECTION = opening(
    r"((please|and|but|just|you (can|may|could|should|might))\W+){0,2}(check|try|ask|search|look|limit"
    "|restrict|confine|cover|narrow|focus|go back|start|use|make (it|that)|direct|route|keep it)"
)
_ASIDE = cue(
    "already|(i|we)('ve| have)? (got|have|received|obtained|read|saw) (those|these|them|that|both|the)",
    "(i|we)('ve| have) (seen|read)",
    "unrelated to|nothing to do with|by mistake|in error|used to|retired|formerly|worked (in|at|for)",
    "(you|they|your office) (gave|sent|released|provided|published)(?! or)",
    "(friend|colleague|neighbou?r).{0,30} (got|received)",
    "(i|we) (asked|requested)|last time|for context|unlike",
)
_OLD_REQUEST = cue(
    "(my|our|an?) (earlier|previous|last|original|similar) (request|e-?mail|letter|message)",
    "(scratch|cancel|withdraw) (my|our) request",
)
_COURTESY = opening(
    r"thanks?|thx|many thanks|sincerely|((kind|best|warm) )?regards|yours|respectfully|cheers|signed(?=[,:])",
    r"submitted (by|under)|sent from|/s/|contact|requester|dear|to whom|bill to|ref|our (file|ref)",
    r"claim no|attn|est\.|unlike",
)
_VERB = cue(
    r"(i|we|he|she|they)('\w+)?|im|(that|there|here|what|who|name|number)'s",
    r"(?<!sent )(?<!to )(?<!with )(?<!from )(?<!by )(?<!of )(?<!about )(?<!on )(?<!for )((?-i:[Ii]t)|you)",
    r"is|are|was|were|has|have|had|will|would|can|could|should|must|does|did|\w+n't",
    "found|sent me|ran|made (a|the|it)|took place|happened|occurred",
    "say|tell|shows(?= that)|rose|fell|grew|won|lost|ended|opened(?= in)",
    "said|says|told|met|went|came|took|gave|got|gets|began|became|saw|wrote|meets|goes|remains|seems",
)
_PAST_TENSE = re.compile(
    r"\b(?!(?:the|any|all|and|or|an?|about|on|for|of|with|from|to|regarding|concerning) )\w+ "
    r"(?!dated|related|limited|signed|\w*eed)[a-z]{3,}ed "
    r"(?:the|an?|its|their|that|several|many|no|some|your|our|my|his|her|me|us)\b"
    r"|\b(?:declined|refused|failed|agreed|continued|decided|promised|tried|planned|voted) to\b"
)
_RELATIVE = cue(
    "(that|which|who|whom|where|when|what|whatever|whoever|whichever|how|why|whether|if)(?!'s)",
    "anything|everything",
    r"(\w+s|mail|correspondence|footage|video)(?= (you|your|the|they)\b)",
)


def role_of(words: str) -> tuple[Role, int]:
    """A clause's role and, for an ask, where its asking begins."""
    ask = (
        _COMMAND.match(words) or _CLEFT.match(words) or _IN_PERSON.search(words) or _FOR_ANOTHER.search(words)
    )
    speaks = has_verb(words)
    refusal = _REFUSAL.match(words) or _UNWANTED.search(words) or (None if speaks else _NONE.match(words))
    if refusal and not (ask and ask.end() <= refusal.start()) and not (ask and ask.start() > refusal.end()):
        return "aside" if _OLD_REQUEST.search(words) else "refusal", 0
    if ask and not _A_PURPOSE.match(words, ask.end() - len(" to") * ask[0].lower().endswith(" to")):
        return "ask", ask.start()
    if ask:
        return "wish", 0
    if is_courtesy(words) or (speaks and is_aside(words)):
        return "aside", 0
    if _WANTED.search(words):
        return "ask", 0
    if is_detail(words):
        return "detail", 0
    if not speaks:
        return "fragment", 0
    return "wish" if _WISH.search(words.rstrip()) and not _TOLD.search(words) else "background", 0


def asks_in_person(words: str) -> bool:
    """Whether the writer asks, and does not only report that somebody wants something."""
    return bool(_COMMAND.match(words) or _IN_PERSON.search(words))


def has_verb(words: str) -> bool:
    """Whether there is a main verb. One inside "the emails that were sent" is not."""
    if words.lower().startswith(("whatever", "anything", "everything")):
        return False
    relative = _RELATIVE.search(words, 1)
    main = words[: relative.end()] if relative else words
    return bool(_VERB.search(main) or _PAST_TENSE.search(main))


def is_detail(words: str) -> bool:
    return bool(_DETAIL.search(words) or _DIRECTION.match(words))


def is_aside(words: str) -> bool:
    return bool(_ASIDE.search(words) or _OLD_REQUEST.search(words))


def is_courtesy(words: str) -> bool:
    return bool(_COURTESY.match(words))
