"""Cut sentences into clauses, and say from its grammar what each clause is doing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from intake.reading.offline.instructions import instruction_start, overrides
from intake.reading.offline.layout import Sentence

Role = Literal[
    "ask",  # "please send ..."
    "fragment",  # no verb: "inspection reports, 2024"
    "detail",  # "the period is ...", "try the legal team"
    "refusal",  # "leave out ..."
    "background",  # may say which site is meant
    "aside",  # says nothing of what is wanted
    "instruction",
]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns).replace(" ", r"\s"), re.IGNORECASE)


_ADVERBS = r"(?:(?:\w+ly|also|just|now|hereby|therefore|still|only|please|then|do|again|first|further) ){0,3}"
_GIVE = (
    r"(?:send|provide|produce|furnish|supply|give|release|disclose|forward|share|pull|dig|get|find|locate"
    r"|search"
    r"|e-?mail|mail|show|let (?:me|us) (?:have|see)|make available|include|add|look|retrieve|hand|turn over"
    r"|gather"
    r"|obtain|copy|put together|throw in|fetch|compile|grant|arrange|print|track down)"
)
_ASK = _any_of(
    rf"\b(?:i|we)(?:'d| would| should|d) {_ADVERBS}(?:like|love|appreciate|want|be (?:\w+ )?"
    r"(?:grateful|obliged|glad"
    r"|interested))",
    rf"\b(?:i|we) {_ADVERBS}(?:request|need|want|seek|require|ask|demand|wish|hope to|apply for|must have"
    r"|am after)\b",
    rf"\b(?:i'?m|i am|we'?re|we are) {_ADVERBS}(?:requesting|asking|seeking|looking (?:for|to)|after|hoping"
    r"|trying to"
    r"|interested in|writing (?:to|for)|wanting|in need of|applying for|(?:making|submitting|filing) "
    r"(?:a|this))\b",
    rf"\b(?:can|could|may|might) (?:i|we) {_ADVERBS}(?:get|have|see|obtain|request|ask|view|inspect|receive"
    r"|look|read)\b",
    rf"\b(?:can|could|would|will) (?:you|u|someone|somebody) {_ADVERBS}"
    rf"(?:be able to |be so kind as to )?{_GIVE}\b",
    rf"\b(?:can|could|would|will) (?:the|your|who\w+) [^.?;]{{3,80}}? (?:please {_GIVE}|send|provide|produce"
    r"|pull)\b",
    rf"\b(?:please|pls|plz|kindly),? {_ADVERBS}{_GIVE}\b",
    rf"^\W*(?:(?:and|so|ok|okay|hi|hello|hey),? )?{_ADVERBS}(?:send|provide|produce|furnish|give|gimme|get me"
    r"|show me"
    r"|pull|supply|disclose|find me|need|want|wants|seeking|seeks|looking for|requesting|requests?(?! no)"
    r"|after(?= the))\b",
    rf"(?<=\band ){_ADVERBS}(?:would (?:like|appreciate)|need|want|request|am requesting|am asking)\b",
    r"\b(?:do|does) (?:you|the \w+) (?:have|hold|keep)\b|\b(?:are|is) there any\b|\bis it possible to\b",
    r"\b(?:this|my|our|the|new|second|another)(?: own| \w+)? request (?:is|seeks|covers|concerns)\b",
    r"\bthis is an?(?: \w+){0,4} request\b|\b(?:new|another|second|records|my) request ?:|\brequest "
    r"(?:is made )?for\b(?= (?:all|any|cop))",
    r"\b(?:what|all) (?:i|we)(?:'m|'d| am)? (?:\w+ )?(?:want|need|lack|like|after|request|looking for)\b",
)
_ASKED_BY_ANOTHER = _any_of(
    r"(?<!records )(?<!the )(?<!these )(?<!such )(?<!of )(?<!many )\b(?:requests|wants|needs|seeks|asks for"
    r"|is (?:requesting|asking|seeking|looking for"
    r"|after)|would like) (?=\(?(?:the|a|all|any|copies|every|to (?:see|get|obtain|inspect|have)|access|two"
    r"|three|[\w-]+s\b|[\w-]+'s|\w+ \w+s\b))"
)
_PASSIVE_ASK = _any_of(
    r"\b(?:is|are) (?:\w+ )?(?:requested|sought|needed|wanted|required|what (?:i|we))\b",
    r"\bwould be (?:\w+ )?(?:appreciated|helpful|great)\b",
)
_REFUSAL = _any_of(
    r"^\W*(?:(?:and|but|oh|please|actually|you (?:can|may|could|should)|feel free to|just|kindly|so),? ){0,3}"
    r"(?:leave (?:\w+ ){0,4}?out|leave off|skip|omit|exclude|excluding|except|drop"
    r"|not?(?! (?:rush|hurry|worries|problem|sure|urgent))|nothing|none|never ?mind|forget"
    r"|(?:do not|don't|dont|need not|needn't) (?:\w+ )?(?:include|send|search|bother|need|want|look|pull"
    r"|provide))\b",
    r"\b(?:i|we)(?:'m| am| are|'re)? (?:do not|don't|dont|not|have no) (?:need|want|require|interested"
    r"|interest|asking"
    r"|requesting|seeking|after|looking|care)\b",
    r"\b(?:can|may|should) be (?:left out|omitted|excluded|skipped)\b|\bneed not be\b|\bno need (?:to|for)\b",
    r"\b(?:is|are)(?: not|n't) (?:needed|wanted|required|necessary|of interest|requested)\b|\b"
    r"(?:is|are) excluded\b",
)
_DETAIL = _any_of(
    r"\b(?:period|dates?|date range|time ?frame|time span|window|years?|range)\b(?: \w+){0,7}"
    r"(?:'s| (?:is|are|would be"
    r"|should|runs?|covers?|being|will be)\b|:)",
    r"\b(?:offices?|departments?|units?|divisions?|teams?|custodians?|sites?|subject|topic)(?: \w+){0,6} "
    r"(?:is|are)\b(?<!there is)",
    r"^\W*(?:(?:please|and|but|just|you (?:can|may|could|should|might))\W+){0,2}(?:check|try|ask|search|look"
    r"|limit|restrict"
    r"|confine|cover|narrow|focus|go back|start|use|make (?:it|that)|direct|route|keep it)\b",
    r"\b(?:they|these|those|it|records|documents|files|both|all)(?:'d|'ll| \w+){0,2} (?:be|are|is|were) "
    r"(?:\w+ )?"
    r"(?:with|held|kept|filed|in the|at the|from|for|dated|about)\b",
    r"\b(?:all|both|each|every|items?|these|everything)\b(?: [\w-]+){0,6} (?:relates?|concerns?|covers?"
    r"|pertains?|appl(?:y|ies))\b",
    r"\b(?:should|would|will|probably|likely|ought to|may) (?:have|hold|keep) (?:them|these|those|it|the)\b",
    r"\b(?:has|have|holds?|keeps?) (?:them|these)\b(?<!i have them)(?<!i have these)",
    r"\b(?:that'd|that would|that one's|that's|that is|this one's) (?:be|for|from)\b|\bi mean\b|\bi meant\b",
    r"\b(?:is|are|will|would) (?:enough|sufficient|suffice|do)\W*$|\b(?:search|request) (?:should|can|may"
    r"|need only)\b",
)
_ASIDE = _any_of(
    r"\balready\b|\b(?:i|we)(?:'ve| have)? (?:got|have|received|obtained) (?:those|these|them|that|both"
    r"|the)\b",
    r"\b(?:unrelated to|nothing to do with|by mistake|in error|used to work|retired|formerly|worked "
    r"(?:in|at|for))\b",
    r"\b(?:you|they|your office) (?:gave|sent|released|provided|published)\b|\b(?:friend|colleague"
    r"|neighbou?r)\b.{0,30}\b(?:got|received)\b",
    r"^\W*(?:thanks?|thx|many thanks|sincerely|regards|(?:kind|best|warm) regards|yours|respectfully|cheers"
    r"|signed(?=[,:])"
    r"|submitted (?:by|under)|sent from|/s/|contact|requester|dear|to whom|bill to|ref\b|our (?:file|ref)"
    r"|claim no"
    r"|attn|est\.)(?!\w)",
    r"\byou have (?:\w+ ){1,2}days\b",
)
_SUBJECT = _any_of(
    r"\b(?:i|we|he|she|(?-i:[Ii]t)|they|you)(?:'\w+)?\b|\bim\b|\b(?:that|there|here|what|who|name"
    r"|number)'s\b",
    r"\b(?:is|are|was|were|has|have|had|will|would|can|could|should|must|does|did|\w+n't|said|says|told|met"
    r"|went"
    r"|came|took|gave|got|began|became|saw|wrote|meets|goes|works|remains?|seems?|shows?(?= that))\b",
    r"(?<!\bthe )(?<!\bany )(?<!\ball )(?<!\band )(?<!, )(?<=\w )(?!by |dated|related|limited|signed|need"
    r"|\w*eed)[a-z]{3,}ed"
    r" (?=the|an?|its|their|that|several|many|no|some|\w{3,}s\b)(?!by)",
)
_RELATIVE = _any_of(
    r"\b(?:that|which|who|whom|where|when|what|whatever|whoever|whichever|how|why|whether|anything|everything"
    r"|if)\b(?!'s)",
    r"\b(?:\w+s|mail|correspondence|footage|video) (?=(?:you|your|the|they)\b)",
)
_BREAK = _any_of(
    r"(?:[,;:]| -) (?=(?:(?:and|but|so|then|though|however),? )?(?:i|we|he|she|it|they|you|my|our|there"
    r"|please (?!$)|can|could"
    r"|would|thanks?|thx)\b)(?!please\W)",
    r" (?=(?:and|but|so) (?:i|we|please|can|could|there's|that one)\b)",
    r",? (?=(?:because|although|so that|in order to|as (?:i|we|my|our|they|it)\b|since "
    r"(?:i|we|my|our|you)\b))",
    r", (?=(?:which|both of which|who (?:i|we)|if|so|unless|while)\b)",
    r" (?=\((?:i|we|my|our|already|which)\b)",
)
_SUBORDINATE = _any_of(
    r"^\W*(?:because|although|so that|in order|as|since|which|both of which|who|if|unless|while)\b"
)
_RESUMES = _any_of(
    r"[,)] (?=(?:from|for|between|during|dated|covering|about|held|kept|and (?:the|all|any)|plus)\b)"
)
_SETS_SCOPE = _any_of(
    r"^\W*(?:(?:and|also|then|first|second|third|finally|but|now),? )?(?:for|from|regarding|re|concerning"
    r"|about|on|at|in"
    r"|during|between|since|over|with (?:respect|regard|reference)|as (?:for|to|regards)|covering|apart from"
    r"|other than"
    r"|except|excluding|aside from|leaving)\b(?! (?:my|our|an?|behalf|accordance|light|order)\b)"
)


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    role: Role
    sentence: Sentence


def split_clauses(text: str, sentences: list[Sentence]) -> list[Clause]:
    clauses: list[Clause] = []
    overridden = None
    for sentence in sentences:
        words = text[sentence.start : sentence.end]
        cut = 0 if sentence.line == overridden else instruction_start(words)
        end = sentence.end if cut is None else sentence.start + cut
        clauses += _clauses(text, sentence, end)
        if cut is not None:
            clauses.append(Clause(end, sentence.end, "instruction", sentence))
            if overrides(words) and len(words.split()) < 8:
                overridden = sentence.line
    return clauses


def _clauses(text: str, sentence: Sentence, end: int) -> Iterator[Clause]:
    edges = [sentence.start, *(found.end() for found in _BREAK.finditer(text, sentence.start, end)), end]
    pieces = [Clause(start, stop, "fragment", sentence) for start, stop in pairwise(edges) if start < stop]
    held: Clause | None = None
    for index, piece in enumerate(pieces):
        words = text[piece.start : piece.end]
        if index and _SUBORDINATE.match(words) and not _ASK.search(words):
            resumes = _RESUMES.search(words)
            middle = piece.start + resumes.end() if resumes else piece.end
            yield replace(
                piece, end=middle, role="detail" if _DETAIL.search(text[piece.start : middle]) else "aside"
            )
            if resumes:
                yield replace(piece, start=middle)
            continue
        role, cue = _role(words)
        if role == "fragment" and index + 1 < len(pieces) and _SETS_SCOPE.match(words):
            following = pieces[index + 1]
            if _role(text[following.start : following.end])[0] == "ask":
                held = piece
                continue
        if role == "fragment" and index and re.match(r"(?i)(?:and |but |so )?(?:my|our) ", words):
            role = "background"
        if role == "fragment" and index + 1 < len(pieces) and _is_preamble(words):
            role = "background"
        if cue and not (_SETS_SCOPE.match(words) and not _SUBJECT.search(words[:cue])):
            by_requester = not _ASK.search(words) and not _SUBJECT.search(words[:cue])
            yield replace(
                piece, end=piece.start + cue, role="aside" if by_requester else _preface(words[:cue])
            )
            piece = replace(piece, start=piece.start + cue)
        yield replace(piece, start=held.start if held else piece.start, role=role)
        held = None


def _is_preamble(words: str) -> bool:
    return bool(
        re.match(
            r"(?i)\W*(?:under|pursuant|as an?|as the|after|having|following|on behalf|for (?:my|our|an?)"
            r"|in accordance|per|being)\b",
            words,
        )
    )


def _preface(words: str) -> Role:
    return "aside" if _ASIDE.search(words) else "background"


def _role(words: str) -> tuple[Role, int]:
    """A clause's role and, for an ask, where its asking begins."""
    ask = _ASK.search(words) or _ASKED_BY_ANOTHER.search(words)
    refusal = _REFUSAL.search(words)
    if refusal and (not ask or (refusal.start() <= ask.start() + 8 and refusal.end() >= ask.end())):
        return "refusal", 0
    if ask:
        return "ask", ask.start()
    relative = _RELATIVE.search(words, 1)
    verb = _SUBJECT.search(words, 0, relative.end() if relative else len(words))
    if (aside := _ASIDE.search(words)) and (verb or aside.start() == 0):
        return "aside", 0
    if _PASSIVE_ASK.search(words):
        return "ask", 0
    if _DETAIL.search(words):
        return "detail", 0
    return ("background" if verb and not re.match(r"(?i)\W*whatever\b", words) else "fragment"), 0
