"""Check each claim of a reply against the text. One that is false discredits the whole reply."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache

from directive.engine.policy import Policy, Term
from directive.engine.scope import AXIS_NOUNS, NAME_NOUNS, Axis, NameList
from intake.triage.reading.dates.periods import Bounds
from intake.triage.reading.model.excerpt import Excerpt, overlap, stems_of, within, words_of
from intake.triage.reading.model.periods import period_in
from intake.triage.reading.model.reply import Elsewhere, Period, Problem, ProblemKind, Value
from intake.triage.reading.offline.gazetteer import Gazetteer
from intake.triage.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS
from intake.triage.reading.result import Evidence, Question, Reading, Referral, Span
from intake.triage.reading.words import forms_of

# A quote of a whole sentence supports anything, and so nothing.
MAX_QUOTE_WORDS = 20

_PROBLEMS = {
    "ambiguous_name": "“{}” could mean more than one matter.",
    "bad_dates": "The dates in “{}” are impossible or backwards.",
    "unknown_event": "No date is known for “{}”. When was it?",
    "unknown_office": "“{}” is not a custodian that this office knows.",
    "every_site": "“{}” asks about every site. Which ones are meant?",
    "own_records": "“{}” may be the requester's own records, of which they may be owed more than others got.",
    "special_copy": "It asks for “{}”, which an earlier production may not be.",
    "private_name": "Only the name “{}” says which records are meant, and another person may have it.",
}


class FalseClaimError(Exception):
    """The message follows "The language model", and holds no word of the request or of the reply."""


@lru_cache(maxsize=2)
def gazetteer_of(policy: Policy) -> Gazetteer:
    return Gazetteer(policy, ((term.key, term) for term in policy.in_use["matters"]))


class Claims:
    """What the text can neither bear out nor refute is added to `questions`."""

    def __init__(self, excerpt: Excerpt, offline: Reading, received: date, policy: Policy) -> None:
        self.excerpt, self.offline, self.received, self.policy = excerpt, offline, received, policy
        self.text = excerpt.original
        self.questions: list[Question] = []
        self._known = [found for item in offline.items for found in item.evidence]
        # A word counts once: these words say where, when or who asks.
        sure = (one for one in self._known if one.field in ("matters", "period") and one.how != "meaning")
        self._taken = [*(one.span for one in sure), *offline.requester_details]

    def stretches(self, quotes: Sequence[str], claim: str) -> list[Span]:
        """Every place of each quote, which may be shortened."""
        places = [self.excerpt.find_stretch(quote) for quote in quotes if words_of(quote)]
        if not all(places):
            raise FalseClaimError(f"quoted words that are not in the request as {claim}")
        return [place for some in places for place in some]

    def locate(self, quote: str, claim: str, near: Sequence[Span], known: Sequence[Span] = ()) -> Span:
        """`near` is the item's own words, and `known` is where the offline reader found the same."""
        places = self.excerpt.find_stretch(quote)
        if not places:
            raise FalseClaimError(f"gave {claim} for words that are not in the request")
        preferences: list[Callable[[Span], bool]] = [
            lambda place: within(place, near),
            lambda place: any(overlap(place, span) for span in known),
            lambda place: not any(within(place, [found.span]) for found in self._known),
        ]
        return max(places, key=lambda place: [prefers(place) for prefers in preferences])

    def value(self, axis: Axis, value: Value, near: Sequence[Span]) -> Evidence:
        claim = f"a {AXIS_NOUNS[axis]}"
        term = self.policy.terms[axis].get(self.policy.successor(axis, value.key))
        if term is None or term.retired:
            raise FalseClaimError(f"gave {claim} that the office does not have")
        same = [found.span for found in self._known if (found.field, found.key) == (axis, term.key)]
        span = self.locate(value.quote, claim, near, same)
        phrase, seconded = span.of(self.text), any(overlap(span, other) for other in same)
        if len(words_of(phrase)) > MAX_QUOTE_WORDS or not (seconded or stems_of(phrase) or "IT" in phrase):
            raise FalseClaimError(f"gave {claim} without the words that name it")
        if axis == "matters" and not seconded:
            self._check_matter(term, span)
        elif not seconded and (within(span, self._taken) or not _may_name(phrase, term)):
            self._doubt(f"“{phrase}” was taken for {term.label}, though it may not mean that.", span)
        return Evidence(axis, term.key, span, "model", value.exclude)

    def name(self, kind: NameList, quote: str, near: Sequence[Span]) -> Evidence:
        claim = f"a {NAME_NOUNS[kind]}"
        span = self.locate(quote, claim, near, [found.span for found in self._known if found.field == kind])
        if len(words_of(span.of(self.text))) > MAX_QUOTE_WORDS:
            raise FalseClaimError(f"gave {claim} without the words that name it")
        return Evidence(kind, " ".join(span.of(self.text).split()), span, "model")

    def period(
        self, period: Period, matters: Sequence[str], near: Sequence[Span]
    ) -> tuple[Evidence, Sequence[Bounds]]:
        known = [found.span for found in self._known if found.field == "period"]
        span = self.locate(period.quote, "a period", near, known)
        # "2023" out of "since 2023" is another period, so a quote grows to the whole phrase.
        whole = [span, *(other for other in known if overlap(other, span))]
        span = Span(min(part.start for part in whole), max(part.end for part in whole))
        evidence = Evidence("period", "", span, "model", period.exclude)
        found = period_in(span.of(self.text), period, self.received, self.policy, matters)
        if dates := self._dates_in_context(span, found.windows):
            return evidence, [dates]
        if found.problem:
            self.ask("unknown_event" if found.problem == "unknown_event" else "bad_dates", span)
        elif not found.windows:
            raise FalseClaimError("gave dates that do not follow from their words")
        elif found.vague:
            self._doubt(f"“{span.of(self.text)}” does not give exact days.", span)
        return evidence, found.windows

    def referral(self, part: Elsewhere) -> Referral:
        span = self.locate(part.quote, "another body", ())
        if all(body.name != part.body for body in self.policy.other_bodies):
            raise FalseClaimError("gave another body that the office does not list")
        return Referral(part.body, span)

    def problem(self, problem: Problem) -> None:
        self.ask(problem.kind, self.locate(problem.quote, "a problem", ()))

    def ask(self, kind: ProblemKind, span: Span) -> None:
        """In our own words, or the offline reader's, which name the candidates."""
        phrase = " ".join(span.of(self.text).split())
        text = _PROBLEMS[kind].format(phrase)
        if kind == "unknown_office":
            asked = Question("unknown_name", text, phrase, span, "custodians")
        else:
            axis: Axis | None = "matters" if kind in ("ambiguous_name", "every_site") else None
            asked = Question(kind, text, phrase, span, axis)
        same = (one for one in self.offline.questions if one.kind == asked.kind and one.span)
        self.questions.append(next((one for one in same if one.span and overlap(one.span, span)), asked))

    def _dates_in_context(self, span: Span, alone: Sequence[Bounds]) -> Bounds | None:
        """The offline reader's days for this very phrase, whose "between" or year may stand outside it."""
        windows = {
            (item.stated.window_from, item.stated.window_to)
            for item in self.offline.items
            if {one.span for one in item.evidence if one.field == "period" and not one.excluded} == {span}
        }
        return windows.pop() if len(windows) == 1 and windows.isdisjoint([(None, None), *alone]) else None

    def _check_matter(self, term: Term, span: Span) -> None:
        """Its name will do, or words of its description that fit it alone. A different name will not."""
        phrase = span.of(self.text)
        if _bare(phrase) in map(_bare, (term.label, *term.aliases)):
            return
        gazetteer = gazetteer_of(self.policy)
        profile, forms = (
            gazetteer.profile(term.key),
            [one for one in forms_of(phrase) if one not in SMALL_WORDS],
        )
        if any(
            one.kind == "ambiguous_name" and one.span and overlap(one.span, span)
            for one in self.offline.questions
        ):
            self.ask("ambiguous_name", span)
        elif not (all(map(profile.has, forms)) and gazetteer.closest(forms) == [profile]):
            proper = [form for word in re.findall(r"\b[A-Z][\w']*", phrase) for form in forms_of(word)]
            elsewhere = (one for one in self._known if one.field == "matters")
            is_another = any(overlap(one.span, span) and one.how != "meaning" for one in elsewhere)
            if is_another or not all(form in SMALL_WORDS or profile.has(form) for form in proper):
                raise FalseClaimError("took another name for one of the office's matters")
            self._doubt(f"“{phrase}” was taken for {term.label}, which it does not name.", span)

    def _doubt(self, text: str, span: Span) -> None:
        self.questions.append(Question("unsupported", text, span.of(self.text), span))


def _may_name(phrase: str, term: Term) -> bool:
    """Words such as "please send" name nothing, though "traffic" or "IT" may be a term's own."""
    forms, own = set(forms_of(phrase)), forms_of(" ".join((term.label, term.description, *term.aliases)))
    return not forms <= EMPTY_WORDS or bool(forms.intersection(own) - SMALL_WORDS) or "IT" in phrase


def _bare(name: str) -> str:
    return "".join(word for word in words_of(name) if word not in ("the", "s"))
