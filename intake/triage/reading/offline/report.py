"""Write down what was read: items, referrals, questions and doubts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from textwrap import shorten

from intake.triage.reading.cleaning import Cleaned
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.offline.accounting import not_understood
from intake.triage.reading.offline.ask import Ask
from intake.triage.reading.offline.cautions import cautions_in, private_names
from intake.triage.reading.offline.confidence import confidence, signs_of
from intake.triage.reading.offline.doubts import (
    doubt_about,
    doubts_about_the_ask,
    unapplied,
)
from intake.triage.reading.offline.drafts import Draft, Found
from intake.triage.reading.offline.items import build_items
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import IDLE, SHAKY
from intake.triage.reading.offline.passage import Passage
from intake.triage.reading.offline.questions import NO_REQUEST, question_about
from intake.triage.reading.offline.quoting import Stretch, joined, requester_details, stretch_of, words_of
from intake.triage.reading.offline.referrals import likely_body
from intake.triage.reading.offline.scope import Scope, scope_of
from intake.triage.reading.offline.speech import asks_in_person, is_courtesy
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.result import Lookalike, NearMatter, Question, Reading, ReadItem, Referral, Span

_MOST_DOUBTS = 8
_MOST_UNREAD = 12
_MOST_CLAUSES_OF_CONTEXT = 12
_SENTENCE_GAP = 8
_MAY_BE_THEIRS, _SURELY_ASKS = 0.1, 0.1


@dataclass(frozen=True)
class Report:
    original: str
    cleaned: Cleaned
    vocabulary: Vocabulary
    calendar: Calendar

    def reading(self, passage: Passage, ask: Ask, drafts: list[Draft]) -> Reading:
        policy = self.calendar.policy
        bodies = {draft: self._held_elsewhere(draft, ask, alone=len(drafts) == 1) for draft in drafts}
        theirs = {draft: body for draft, body in bodies.items() if body}
        ours = [one for one in drafts if one not in theirs and (not theirs or _stands_by_itself(one))]
        scopes = {draft: scope_of(draft) for draft in ours}
        values = [one for scope in scopes.values() for one in (*scope.wanted, *scope.refused)]
        unread = list(not_understood(ask.clauses, values, theirs, self.vocabulary)) if ours else []
        items = [item for draft, scope in scopes.items() for item in self._items(draft, scope, ours, unread)]
        questions = [
            *(question_about(one.mention, self._phrase(one), self._span(one), policy) for one in values),
            *(question for draft in ours for question in private_names(draft, self.cleaned)),
            *(cautions_in(ask.clauses, self.cleaned, self.original) if ours else ()),
            *self._unread(unread),
            None if theirs or any(map(_asks_for_records, drafts)) else NO_REQUEST,
        ]
        doubts = [
            *(doubt_about(one.mention, self._phrase(one), policy) for one in (*values, *theirs.values())),
            *(unapplied(self._phrase(one)) for scope in scopes.values() for one in scope.unheld),
            *doubts_about_the_ask(passage, ask, ours, whole=not theirs),
        ]
        weighed = sorted(dict.fromkeys(filter(None, doubts)), key=lambda doubt: doubt.sure)
        return Reading(
            "offline",
            tuple(items),
            tuple({question.text: question for question in questions if question}.values()),
            tuple({body.mention.key: self._referral(draft, body) for draft, body in theirs.items()}.values()),
            confidence(weighed, signs_of(ask.clauses, values, len(ours))),
            tuple(doubt.sentence for doubt in weighed[:_MOST_DOUBTS]),
            self._passages(drafts),
            lookalikes=self._lookalikes(items),
            near_matters=tuple(dict.fromkeys(_near_matters(values))),
            requester_details=self._spans(requester_details(ask.clauses)),
        )

    def _items(
        self, draft: Draft, scope: Scope, ours: list[Draft], unread: list[tuple[Marked, range]]
    ) -> list[ReadItem]:
        """Words not understood beside an item's values may narrow it, so they are among its limits too."""
        sources = [other.source for other in ours]
        near = [one for one in unread if one[0] is draft.source and one[1][0] in draft.words]
        apart = [one for one in unread if one[0] not in sources]
        words = self._spans(words_of(draft, ours, near + apart))
        limiting = (one for one in near if one[0].sheet.chance(one[1], "ask", "more", *IDLE) < 0.5)
        narrowing = [span.of(self.original) for span in self._spans(stretch_of(*one) for one in limiting)]
        return [
            replace(item, words=words, limits=tuple(dict.fromkeys((*item.limits, *narrowing))))
            for item in build_items(scope, self.original, self.cleaned, self.calendar)
        ]

    def _referral(self, draft: Draft, body: Found) -> Referral:
        items = build_items(scope_of(draft), self.original, self.cleaned, self.calendar)
        return Referral(body.mention.key, self._span(body), tuple(items))

    def _unread(self, unread: list[tuple[Marked, range]]) -> Iterator[Question]:
        stretches = joined(stretch_of(*one) for one in unread)
        if len(stretches) > _MOST_UNREAD:
            stretches[_MOST_UNREAD - 1 :] = [(stretches[_MOST_UNREAD - 1][0], stretches[-1][1])]
        for span in self._spans(stretches):
            phrase = " ".join(span.of(self.original).split())
            yield Question(
                "not_understood",
                f"“{shorten(phrase, 200, placeholder='…')}” was not understood.",
                phrase,
                span,
            )

    def _spans(self, stretches: Iterable[Stretch]) -> tuple[Span, ...]:
        return tuple(self.cleaned.original(*stretch) for stretch in stretches)

    def _span(self, found: Found) -> Span:
        return self.cleaned.original(found.start, found.end)

    def _phrase(self, found: Found) -> str:
        return " ".join(self._span(found).of(self.original).split())

    def _held_elsewhere(self, draft: Draft, ask: Ask, alone: bool) -> Found | None:
        def says(found: list[Found]) -> bool:
            return any(one.mention.key and one.source is draft.source for one in found)

        sites = [one for one in draft.stated("matters") if one.mention.key and one.mention.state != "subject"]
        site = any(one.mention.how != "meaning" or self._phrase(one)[0].isupper() for one in sites)
        office = says([one for one in draft.stated("custodians") if one.mention.sure > SHAKY])
        kind = says(draft.stated("record_types"))
        for body in draft.stated("body"):
            if body.source.text[: body.mention.end].endswith("'s") or not (office or (site and kind)):
                return body
        topic = any(one.mention.sure > SHAKY for one in draft.settled("topics"))
        like_ours = any(one.mention.candidates for one in draft.stated("matters"))
        named_kind = any(one.mention.how == "name" for one in draft.settled("record_types"))
        ours = (kind and office) or (named_kind and (topic or like_ours))
        if site or ours or self.calendar.policy.default_matter in draft.keys("matters"):
            return None
        context = [(one.sheet, range(len(one.sheet.words))) for one in ask.clauses[:_MOST_CLAUSES_OF_CONTEXT]]
        # Background cannot send away an ask that names both a site and one of our kinds of record.
        subject = any(one.mention.state == "subject" for one in draft.stated("matters"))
        by_itself = not alone or (subject and named_kind)
        likely = likely_body([(draft.source.sheet, draft.words)] if by_itself else context, self.vocabulary)
        chances = (sheet.chance(range(i, i + 1), "body") for sheet, run in context for i in run)
        if not likely or not draft.words or (likely[1] <= SHAKY and max(chances) < _MAY_BE_THEIRS):
            return None
        return Found(draft.source.sheet.mention("body", draft.words, likely[0], sure=likely[1]), draft.source)

    def _passages(self, drafts: list[Draft]) -> tuple[Span, ...]:
        sources = (
            source for draft in drafts for source in (draft.source, *(one.source for one in draft.found))
        )
        return self._spans(
            joined(((one.clause.sentence.start, one.clause.sentence.end) for one in sources), _SENTENCE_GAP)
        )

    def _lookalikes(self, items: list[ReadItem]) -> tuple[Lookalike, ...]:
        keys = dict.fromkeys(key for item in items for key in item.stated.matters)
        return tuple(
            Lookalike(key, other) for key in keys for other in self.vocabulary.gazetteer.lookalikes(key)
        )


def _near_matters(values: list[Found]) -> Iterator[NearMatter]:
    subjects = (one.mention for one in values if one.mention.state == "subject" and not one.mention.excluded)
    return (NearMatter(one.key, key) for one in subjects for key in one.candidates[:2])


def _stands_by_itself(draft: Draft) -> bool:
    """Beside records of another body, "and the related forms" is more of theirs."""
    named = any(one.mention.key and one.mention.how == "name" for one in draft.found)
    return named or bool(
        draft.keys("matters")
        or draft.keys("custodians")
        or (draft.keys("record_types") and draft.keys("topics"))
    )


def _asks_for_records(draft: Draft) -> bool:
    """An entry, a field or a bare name need not name records. "Please send a truck" is no request."""
    source = draft.source
    insists = draft.keys("documents") or asks_in_person(source.text) or source.slot != "prose"
    if is_courtesy(source.text) or (source.idleness > 0.5 and not insists):
        return False
    records = (*draft.stated("record_types"), *draft.stated("documents"))
    if any(one.mention.state != "reference" for one in records):
        return True
    own = [one for one in draft.found if one.source is source and one.mention.state != "reference"]
    is_plain = source.slot != "prose" or source.role in ("ask", "fragment") or source.idleness < _SURELY_ASKS
    return bool(own) and is_plain
