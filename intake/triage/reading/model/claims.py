"""Check one claim of the model's against the text: the evidence for it, or the question that it raises."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from directive.engine.policy import Policy, Term
from directive.engine.scope import AXIS_NOUNS, Axis
from directive.validation import iso_date
from intake.triage.reading.dates import period_of
from intake.triage.reading.model.excerpt import Excerpt, overlap, stems_of, words_of
from intake.triage.reading.model.reply import Elsewhere, Period, Problem, Value
from intake.triage.reading.result import Evidence, Question, Reading, Referral, Span

Dates = tuple[date | None, date | None]

# A quote of a whole sentence supports anything, and so nothing.
MAX_QUOTE_WORDS = 16

_PROBLEMS = {
    "ambiguous_name": "“{}” could mean more than one matter.",
    "bad_dates": "The dates in “{}” are impossible or backwards.",
    "unknown_event": "The date of “{}” is not known.",
    "every_site": "“{}” asks about every site.",
}


class UnsettledError(Exception):
    """A claim that cannot be used until a person has answered this question."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Claims:
    def __init__(self, excerpt: Excerpt, offline: Reading, received: date, policy: Policy) -> None:
        self._excerpt, self._offline, self._received, self._policy = excerpt, offline, received, policy
        self._text = excerpt.original
        self._known = [
            found
            for item in offline.items
            for found in item.evidence
            if (found.field, found.how) != ("matters", "meaning")  # A matter is known by its names alone.
        ]

    def value(self, axis: Axis, value: Value) -> Evidence:
        noun = AXIS_NOUNS[axis]
        same = [found.span for found in self._known if (found.field, found.key) == (axis, value.key)]
        span = self._locate(value.quote, f"a {noun}", same)
        if len(words_of(value.quote)) > MAX_QUOTE_WORDS or not stems_of(value.quote):
            raise self._unsupported(f"gave a {noun} without the words that name it", span)
        if value.key is None:
            raise self._unknown(axis, span)
        term = self._policy.terms[axis].get(self._policy.successor(axis, value.key))
        if term is None or term.retired:
            raise self._unsupported(f"gave a {noun} that the office does not have", span)
        seconded = [other for other in same if overlap(other, span)]
        if not seconded and self._is_taken(span):
            raise self._unsupported(f"took words that name something else for “{term.label}”", span)
        if axis == "matters" and not seconded and not self._is_name(term, span):
            raise self._unknown(axis, span, term)
        return Evidence(axis, term.key, seconded[0] if seconded else span, "model", value.exclude)

    def period(self, period: Period, matters: Sequence[str]) -> tuple[Evidence, Dates]:
        known = [found.span for found in self._known if found.field == "period"]
        span = self._locate(period.quote, "a period", known)
        # "2023" out of "since 2023" is another period, so a quote grows to the whole phrase.
        whole = [span, *(other for other in known if overlap(other, span))]
        span = Span(min(part.start for part in whole), max(part.end for part in whole))
        phrase = span.of(self._text)
        dates = (
            self._dates_in_context(span)
            or period_of(phrase, self._received, self._policy, matters)
            or _dates_as_given(period, phrase)
        )
        if dates is None:
            raise self._unsupported("gave dates that its quote does not bear out", span)
        if dates[0] and dates[1] and dates[0] > dates[1]:
            raise UnsettledError(Question("bad_dates", _PROBLEMS["bad_dates"].format(phrase), phrase, span))
        return Evidence("period", "", span, "model", period.exclude), dates

    def limit(self, quote: str) -> str:
        return self._locate(quote, "a limit").of(self._text)

    def referral(self, part: Elsewhere) -> Referral:
        span = self._locate(part.quote, "another body")
        body = next((body for body in self._policy.other_bodies if body.name == part.body), None)
        if body is None:
            raise self._unsupported("gave another body that the office does not list", span)
        shared = stems_of(part.quote) & stems_of(f"{body.name} {body.holds}") - stems_of(self._policy.office)
        if not shared and all(referral.body != body.name for referral in self._offline.referrals):
            raise self._unsupported(f"gave no reason to think that {body.name} holds these records", span)
        return Referral(body.name, span)

    def problem(self, problem: Problem) -> Question:
        span = self._locate(problem.quote, "a problem")
        phrase = span.of(self._text)
        return Question(problem.kind, _PROBLEMS[problem.kind].format(phrase), phrase, span)

    def _locate(self, quote: str, claim: str, likely: Sequence[Span] = ()) -> Span:
        places = self._excerpt.find(quote)
        if not places:
            raise self._unsupported(f"gave {claim} for words that are not in the request")
        preferences: list[Callable[[Span], bool]] = [
            lambda place: place in likely,
            lambda place: any(overlap(place, span) for span in likely),
            lambda place: not self._is_taken(place),
        ]
        return next((place for prefers in preferences for place in places if prefers(place)), places[0])

    def _dates_in_context(self, span: Span) -> Dates | None:
        """What the offline reader made of this very phrase, whose year may stand elsewhere in the text."""
        readings = {
            (item.stated.window_from, item.stated.window_to)
            for item in self._offline.items
            if {found.span for found in item.evidence if found.field == "period" and not found.excluded}
            == {span}
        }
        return readings.pop() if len(readings) == 1 and readings != {(None, None)} else None

    def _is_taken(self, span: Span) -> bool:
        """Whether every telling word here is part of a known name or date. A word counts once."""
        named = [found.span for found in self._known if found.how != "meaning" and overlap(found.span, span)]
        taken = set[str]().union(*(stems_of(other.of(self._text)) for other in named))
        return stems_of(span.of(self._text)) <= taken

    def _is_name(self, term: Term, span: Span) -> bool:
        """Whether these words are one of the matter's names, and not a part of some longer name."""
        names = {_bare(name) for name in (term.label, *term.aliases)}
        before, after = self._text[max(span.start - 40, 0) : span.start], self._text[span.end : span.end + 2]
        runs_on = re.search(r"\b(?!The )[A-Z][\w']*[ -]$", before) or re.match(r"[ -][A-Z]", after)
        doubted = any(asked.span and overlap(asked.span, span) for asked in self._offline.questions)
        return _bare(span.of(self._text)) in names and not runs_on and not doubted

    def _unknown(self, axis: Axis, span: Span, guess: Term | None = None) -> UnsettledError:
        phrase = span.of(self._text)
        if self._is_taken(span):
            return self._unsupported(f"took known words for an unknown {AXIS_NOUNS[axis]}", span)
        text = f"“{phrase}” is not the name of any {AXIS_NOUNS[axis]} that the office knows."
        return UnsettledError(
            Question("unknown_name", text, phrase, span, axis, (guess.key,) if guess else ())
        )

    def _unsupported(self, fault: str, span: Span | None = None) -> UnsettledError:
        # Only the request's own words are repeated: what a model made up is never shown as a quote.
        phrase = span.of(self._text) if span else ""
        shown = f": “{phrase}”" if 0 < len(phrase) <= 120 else ""
        return UnsettledError(Question("unsupported", f"The language model {fault}{shown}.", phrase, span))


def _bare(name: str) -> str:
    return "".join(word for word in words_of(name) if word not in ("the", "s"))


def _dates_as_given(period: Period, phrase: str) -> Dates | None:
    """The model's own dates, for a phrase that code cannot work out, if they keep to the years in it."""
    try:
        first, last = (iso_date(day) if day else None for day in (period.first, period.last))
    except ValueError:
        return None
    given = {day.year for day in (first, last) if day}
    written = {int(year) for year in re.findall(r"(?<!\d)\d{4}(?!\d)", phrase)}
    return (first, last) if given and given == written else None
