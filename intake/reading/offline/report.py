"""Write down what was read: items, referrals, questions and doubts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from intake.reading.cleaning import Cleaned
from intake.reading.dates.points import Calendar
from intake.reading.offline.ask import Ask, names_records
from intake.reading.offline.drafts import Draft, Found
from intake.reading.offline.items import build_items, settle_draft
from intake.reading.offline.mentions import LIKELY, SHAKY, UNSURE, Mention
from intake.reading.offline.questions import Doubt, confidence, doubt_about, question_about
from intake.reading.offline.referrals import likely_body
from intake.reading.offline.vocabulary import Vocabulary
from intake.reading.result import Lookalike, Question, Reading, ReadItem, Referral, Span

_MOST_DOUBTS = 8


@dataclass(frozen=True)
class Report:
    original: str
    cleaned: Cleaned
    vocabulary: Vocabulary
    calendar: Calendar

    def reading(self, ask: Ask, drafts: list[Draft]) -> Reading:
        items: list[ReadItem] = []
        questions: list[Question | None] = []
        referrals: list[Referral] = []
        doubts: list[Doubt | None] = []
        ours: list[Draft] = []
        policy = self.calendar.policy
        for draft in drafts:
            if body := self._held_elsewhere(draft, ask, alone=len(drafts) == 1):
                referrals.append(Referral(body.mention.key, self._span(body)))
                doubts.append(doubt_about(body, self._phrase(body), policy))
                continue
            ours.append(draft)
            settled = settle_draft(draft)
            items += build_items(settled, self.original, self.cleaned, self.calendar)
            for one in (*settled.wanted, *settled.refused):
                questions.append(question_about(one, self._span(one), self.original, policy))
                doubts.append(doubt_about(one, self._phrase(one), policy))
            doubts += [
                Doubt(
                    SHAKY, f"The exclusion of “{self._phrase(one)}” holds only in part, and was not applied."
                )
                for one in settled.unheld
            ]
        doubts += _doubts_about(ask, ours)
        if not referrals and not (any(map(names_records, ask.clauses)) or _asks_outright(drafts)):
            questions.append(Question("no_request", "The text does not ask for any records."))
        weighed = sorted(dict.fromkeys(filter(None, doubts)), key=lambda doubt: doubt.sure)
        return Reading(
            "offline",
            tuple(items),
            tuple({question.text: question for question in questions if question}.values()),
            tuple({referral.body: referral for referral in referrals}.values()),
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
        default = self.calendar.policy.default_matter
        site = any(
            one.mention.key not in ("", default)
            and (one.mention.how != "meaning" or self._phrase(one)[0].isupper())
            for one in draft.stated("matters")
        )
        office = any(one.mention.key and one.source is draft.source for one in draft.stated("custodians"))
        kind = any(one.mention.key and one.source is draft.source for one in draft.stated("record_types"))
        for body in draft.stated("body"):
            holder = (
                body.mention.how == "name"
                and draft.source.sheet.text[body.mention.end - 2 : body.mention.end] == "'s"
            )
            if holder or not (office or (site and kind)):
                return body
        named_topic = any(one.mention.how == "name" for one in draft.settled("topics"))
        if (
            site
            or (office and kind)
            or (named_topic and kind)
            or any(one.mention.key == default for one in draft.stated("matters"))
        ):
            return None
        sheets = [one.sheet for one in ask.clauses[:12]] if alone else [draft.source.sheet]
        if likely := likely_body(sheets, self.vocabulary):
            return Found(
                Mention("body", likely[0], 0, len(draft.source.sheet.text), "meaning", likely[1]),
                draft.source,
            )
        return None

    def _passages(self, drafts: list[Draft]) -> tuple[Span, ...]:
        sources = [
            source for draft in drafts for source in (draft.source, *(one.source for one in draft.found))
        ]
        joined: list[Span] = []
        for start, end in sorted({(one.clause.sentence.start, one.clause.sentence.end) for one in sources}):
            if joined and start - joined[-1].end < 8:
                joined[-1] = replace(joined[-1], end=end)
            else:
                joined.append(Span(start, end))
        return tuple(self.cleaned.original(span.start, span.end) for span in joined)

    def _lookalikes(self, items: list[ReadItem]) -> tuple[Lookalike, ...]:
        keys = dict.fromkeys(key for item in items for key in item.stated.matters)
        return tuple(
            Lookalike(key, other) for key in keys for other in self.vocabulary.gazetteer.lookalikes(key)
        )


def _asks_outright(drafts: list[Draft]) -> bool:
    return any(
        draft.source.clause.sentence.slot != "prose" or (draft.settled("matters") and draft.settled("period"))
        for draft in drafts
    )


def _doubts_about(ask: Ask, drafts: list[Draft]) -> Iterator[Doubt]:
    if ask.quoted:
        yield Doubt(SHAKY, "The only request is in a quoted or forwarded message.")
    if ask.scattered:
        yield Doubt(SHAKY, "Records are asked for in passages far apart; one may be background.")
    if ask.guessed and drafts:
        yield Doubt(SHAKY, "No sentence plainly asks for records.")
    dated = [bool(draft.stated("period")) for draft in drafts]
    if any(dated) and not all(dated):
        yield Doubt(SHAKY, "Some items give a period and others do not.")
    if any(not any(one.mention.key or one.mention.period for one in draft.found) for draft in drafts):
        yield Doubt(
            UNSURE if not any(draft.stated("matters") for draft in drafts) else LIKELY,
            "An item names no site, subject, office, kind of record or period.",
        )
