"""Write down what was read: items, referrals, questions and doubts."""

from dataclasses import dataclass, replace

from intake.triage.reading.cleaning import Cleaned
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.offline.ask import Ask
from intake.triage.reading.offline.doubts import Doubt, confidence, doubt_about, doubts_about_the_ask
from intake.triage.reading.offline.drafts import Draft, Found
from intake.triage.reading.offline.items import build_items
from intake.triage.reading.offline.mentions import SHAKY
from intake.triage.reading.offline.passage import Passage
from intake.triage.reading.offline.questions import NO_REQUEST, question_about
from intake.triage.reading.offline.referrals import likely_body
from intake.triage.reading.offline.scope import scope_of
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.result import Lookalike, Question, Reading, ReadItem, Referral, Span

_MOST_DOUBTS = 8
_MOST_CLAUSES_OF_CONTEXT = 12
_SENTENCE_GAP = 8


@dataclass(frozen=True)
class Report:
    original: str
    cleaned: Cleaned
    vocabulary: Vocabulary
    calendar: Calendar

    def reading(self, passage: Passage, ask: Ask, drafts: list[Draft]) -> Reading:
        items: list[ReadItem] = []
        questions: list[Question | None] = []
        referrals: dict[str, Referral] = {}
        doubts: list[Doubt | None] = []
        ours: list[Draft] = []
        policy = self.calendar.policy
        bodies = [self._held_elsewhere(draft, ask, alone=len(drafts) == 1) for draft in drafts]
        for draft, body in zip(drafts, bodies, strict=True):
            if any(bodies) and not body and not _stands_by_itself(draft):
                continue
            scope = scope_of(draft)
            read = build_items(scope, self.original, self.cleaned, self.calendar)
            if body:
                referrals.setdefault(
                    body.mention.key, Referral(body.mention.key, self._span(body), tuple(read))
                )
                doubts.append(doubt_about(body.mention, self._phrase(body), policy))
                continue
            ours.append(draft)
            items += read
            for one in (*scope.wanted, *scope.refused):
                questions.append(question_about(one.mention, self._phrase(one), self._span(one), policy))
                doubts.append(doubt_about(one.mention, self._phrase(one), policy))
            for one in scope.unheld:
                sentence = f"The exclusion of “{self._phrase(one)}” holds only in part, and was not applied."
                doubts.append(Doubt(SHAKY, sentence))
        doubts += doubts_about_the_ask(passage, ask, ours, whole=not referrals)
        if not referrals and not any(map(_asks_for_records, drafts)):
            questions.append(NO_REQUEST)
        weighed = sorted(dict.fromkeys(filter(None, doubts)), key=lambda doubt: doubt.sure)
        return Reading(
            "offline",
            tuple(items),
            tuple({question.text: question for question in questions if question}.values()),
            tuple(referrals.values()),
            confidence(weighed),
            tuple(doubt.sentence for doubt in weighed[:_MOST_DOUBTS]),
            self._passages(drafts),
            lookalikes=self._lookalikes(items),
        )

    def _span(self, found: Found) -> Span:
        return self.cleaned.original(found.start, found.end)

    def _phrase(self, found: Found) -> str:
        return " ".join(self._span(found).of(self.original).split())

    def _held_elsewhere(self, draft: Draft, ask: Ask, alone: bool) -> Found | None:
        def says(found: list[Found]) -> bool:
            return any(one.mention.key and one.source is draft.source for one in found)

        sites = [one for one in draft.stated("matters") if one.mention.key]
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
        likely = likely_body(context if alone else [(draft.source.sheet, draft.words)], self.vocabulary)
        if not likely or not draft.words:
            return None
        return Found(draft.source.sheet.mention("body", draft.words, likely[0], sure=likely[1]), draft.source)

    def _passages(self, drafts: list[Draft]) -> tuple[Span, ...]:
        sources = (
            source for draft in drafts for source in (draft.source, *(one.source for one in draft.found))
        )
        joined: list[Span] = []
        for start, end in sorted({(one.clause.sentence.start, one.clause.sentence.end) for one in sources}):
            if joined and start - joined[-1].end < _SENTENCE_GAP:
                joined[-1] = replace(joined[-1], end=end)
            else:
                joined.append(Span(start, end))
        return tuple(self.cleaned.original(span.start, span.end) for span in joined)

    def _lookalikes(self, items: list[ReadItem]) -> tuple[Lookalike, ...]:
        keys = dict.fromkeys(key for item in items for key in item.stated.matters)
        return tuple(
            Lookalike(key, other) for key in keys for other in self.vocabulary.gazetteer.lookalikes(key)
        )


def _stands_by_itself(draft: Draft) -> bool:
    """Beside records of another body, "and the related forms" is more of theirs."""
    named = any(one.mention.key and one.mention.how == "name" for one in draft.found)
    return named or bool(
        draft.keys("matters")
        or draft.keys("custodians")
        or (draft.keys("record_types") and draft.keys("topics"))
    )


def _asks_for_records(draft: Draft) -> bool:
    """A list's entry or a form's field need not name records, nor need "the dam, 2024, please"."""
    if any(one.mention.state != "reference" for one in draft.stated("record_types")):
        return True
    placed = draft.settled("matters") and draft.settled("period") and draft.source.role in ("ask", "fragment")
    return draft.source.slot != "prose" or bool(placed)
