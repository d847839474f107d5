"""What the records are about, from the words that nothing else accounts for."""

import re
from collections.abc import Sequence

from intake.reading.english import listed
from intake.reading.offline.gazetteer import Profile
from intake.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, UNSURE, Mention, Sheet
from intake.reading.offline.senses import Fit
from intake.reading.offline.vocabulary import Vocabulary

_ANY_SUBJECT = re.compile(
    r"\b(?:any|every|all|whatever(?: the)?|regardless of(?: the)?) (?:subject|topic)", re.IGNORECASE
)
_PURPOSE = re.compile(
    r"\b(?:for (?:my|our|an?)|to (?:help|support|understand|use)|so (?:i|we|that)|under the|pursuant to|in "
    r"(?:pdf|electronic))\b[^,;]*",
    re.IGNORECASE,
)
_IDLE = EMPTY_WORDS | listed("offices", "regions", "any_place")


def find_subjects(
    sheet: Sheet, part: range, vocabulary: Vocabulary, matters: Sequence[Profile]
) -> list[Mention]:
    """Topics for one item's words, beyond those that it names outright."""
    if _ANY_SUBJECT.search(sheet.text):
        return []
    purpose = {index for found in _PURPOSE.finditer(sheet.text) for index in sheet.indexes(*found.span())}
    wanted = [
        index in part and sheet.free(index) and index not in purpose for index in range(len(sheet.words))
    ]
    runs = [run for run in sheet.runs(wanted) if _telling(sheet, run, vocabulary, matters)]
    if not runs:
        return []
    named = [mark for index in part if (mark := sheet.marks[index]) and mark.field == "topics"]
    pieces = [
        piece
        for run in runs
        for piece in _conjuncts(sheet, run)
        if _telling(sheet, piece, vocabulary, matters)
    ]
    fits = [(piece, _fit(sheet, [piece], vocabulary, matters)) for piece in pieces]
    found = [] if named else [_main(sheet, runs, _fit(sheet, runs, vocabulary, matters), vocabulary, matters)]
    keys = {mention.key for mention in (*named, *found)}
    for piece, fit in fits:
        listed_too = _coordinated(
            sheet, piece, [other for other, its in fits if its.key in keys and other != piece]
        )
        if fit.key not in keys and listed_too and fit.words >= 0.6 and fit.margin > 0.2:
            keys.add(fit.key)
            found.append(
                Mention(
                    "topics", fit.key, *sheet.span(piece), "meaning", LIKELY if fit.words >= 0.8 else SHAKY
                )
            )
    return found


def _telling(sheet: Sheet, run: range, vocabulary: Vocabulary, matters: Sequence[Profile]) -> list[int]:
    def tells(index: int) -> bool:
        form = sheet.forms[index]
        if (
            form in _IDLE
            or (form in vocabulary.own_words and sheet.words[index].capitalised)
            or len(form) < 2
        ):
            return (form == "fine" and sheet.words[index].text.lower() == "fines") or (
                form == "traffic" and sheet.is_subject(index)
            )
        if any(form in one.named or form in one.kinds for one in matters):
            return False
        if not form.isalpha() or any(form in one.described for one in matters):
            return vocabulary.topics.knows(form)
        return True

    return [index for index in run if tells(index)]


def _conjuncts(sheet: Sheet, run: range) -> list[range]:
    cuts = [index for index in run if sheet.forms[index] in ("and", "or")]
    return [
        range(start, stop)
        for start, stop in zip([run.start, *(cut + 1 for cut in cuts)], [*cuts, run.stop], strict=True)
    ]


def _coordinated(sheet: Sheet, piece: range, others: list[range]) -> bool:
    """Whether "and" or a comma joins a piece to another topic."""
    left = piece.start - 1 - (sheet.form(piece.start - 1) in ("and", "or"))
    right = piece.stop + (sheet.form(piece.stop) in ("and", "or"))
    while sheet.form(right) in ("the", "on", "about") and right > piece.stop:
        right += 1
    joined_left = left < piece.start - 1 or sheet.gap(piece.start) == ","
    joined_right = right > piece.stop or (right < len(sheet.words) and sheet.gap(right) == ",")
    return any(
        joined and (sheet.field_at(index) == "topics" or any(index in other for other in others))
        for joined, index in ((joined_left, left), (joined_right, right))
    )


def _fit(sheet: Sheet, runs: list[range], vocabulary: Vocabulary, matters: Sequence[Profile]) -> Fit:
    phrases, forms = [], []
    for run in runs:
        telling = _telling(sheet, run, vocabulary, matters)
        phrases.append(sheet.phrase(range(telling[0], telling[-1] + 1)))
        forms += [
            sheet.forms[index] if index in telling or sheet.forms[index] in _IDLE - {"fine", "work"} else ""
            for index in run
        ]
    return vocabulary.topics.fit(" ".join(phrases), forms)


def _main(
    sheet: Sheet, runs: list[range], fit: Fit, vocabulary: Vocabulary, matters: Sequence[Profile]
) -> Mention:
    telling = [index for run in runs for index in _telling(sheet, run, vocabulary, matters)]
    known = [index for index in telling if vocabulary.topics.knows(sheet.forms[index])] or telling
    run = next(run for run in runs if known[0] in run)
    inside = [index for index in telling if index in run]
    span = sheet.span(range(inside[0], inside[-1] + 1))
    about = any(sheet.is_subject(index) for index in telling)
    if fit.score < (0.27 if about else 0.45) or not (about or fit.words):
        sure = UNSURE if about else SHAKY if len(telling) > 1 else LIKELY
        return Mention("topics", "", *span, sure=sure, state="unplaced", candidates=(fit.key,))
    sure = LIKELY if fit.margin > 0.12 and fit.score > 0.42 else SHAKY if fit.margin > 0.04 else UNSURE
    return Mention("topics", fit.key, *span, "meaning", sure, candidates=(fit.second,))
