"""Run the stages that recognise things over each clause, in order of trust."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from directive.engine.policy import Event
from intake.triage.reading.dates import events_of
from intake.triage.reading.dates.periods import Period, find_periods
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.offline.clauses import Clause
from intake.triage.reading.offline.described_sites import mark_other_sites, mark_whole_office
from intake.triage.reading.offline.exclusions import refused_words
from intake.triage.reading.offline.fields import Slot
from intake.triage.reading.offline.holders import mark_holders
from intake.triage.reading.offline.kinds import kinds_in_names, mark_kinds, settle_kinds
from intake.triage.reading.offline.layout import SECOND_THOUGHT
from intake.triage.reading.offline.lookalikes import extend_names
from intake.triage.reading.offline.mentions import IDLE, Field, Mention, Sheet
from intake.triage.reading.offline.named_sites import mark_named_sites, mark_strange_names
from intake.triage.reading.offline.names import mark_names
from intake.triage.reading.offline.referrals import mark_holdings
from intake.triage.reading.offline.selectors import (
    is_surely_a_document,
    mark_limits,
    mark_listed_names,
    mark_selectors,
)
from intake.triage.reading.offline.speech import Role
from intake.triage.reading.offline.terms import mark_tagged_terms, mark_tagged_topics
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing

_ONE_DOCUMENT = closing(
    "(letter|memo|memorandum|report|notice|order|e-?mail|agreement|contract|decision|petition|complaint"
    "|invoice),? (dated|of|(sent|issued|filed) on)"
)
# Words that are likelier than this to ask for nothing give no value.
_SURELY_IDLE = 0.93
_A_DATE_LABEL = closing("(dates|period|range|time ?frame):")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(frozen=True, eq=False)
class Marked:
    clause: Clause
    sheet: Sheet
    mentions: list[Mention]
    # The words that an exclusion governs.
    refused: frozenset[int]
    is_signature: bool = False

    @property
    def text(self) -> str:
        return self.sheet.text

    @property
    def role(self) -> Role:
        return self.clause.role

    @property
    def slot(self) -> Slot:
        return self.clause.sentence.slot

    def cast_as(self, role: Role) -> "Marked":
        return replace(self, clause=replace(self.clause, role=role))

    def as_prose(self) -> "Marked":
        """A subject line, where it is all the request that there is."""
        return replace(
            self,
            clause=replace(self.clause, role="ask", sentence=replace(self.clause.sentence, slot="prose")),
        )

    def of(self, *fields: Field) -> list[Mention]:
        return [one for one in self.mentions if one.field in fields and not one.excluded]

    @property
    def speaks(self) -> bool:
        """Whether it is part of the request, and not merely around it."""
        return self.role not in ("background", "aside") and self.slot != "subject"

    @property
    def names_records(self) -> bool:
        return any(one.state != "reference" for one in self.of("record_types", "body", "documents"))

    @property
    def names_kinds(self) -> bool:
        """Whether it names one of the office's kinds of record, and not just "documents"."""
        return any(one.key for one in self.of("record_types"))

    @property
    def names_kinds_plainly(self) -> bool:
        """Not by one word that might mean something else, as in "filing on Monday"."""
        return any(
            one.how != "meaning"
            or len(run := self.sheet.run_of(one)) > 1
            or self.sheet.is_plural(run[-1])
            or self.sheet.form(run[0] - 1) in ("the", "any", "all")
            for one in self.of("record_types")
            if one.key
        )

    @property
    def leads_with_records(self) -> bool:
        first = next(iter(self.of("record_types", "body")), None)
        return (
            first is not None
            and self.sheet.form(0) not in ("after", "having")
            and self.sheet.is_noun_phrase(self.sheet.indexes(0, first.start))
        )

    @property
    def idleness(self) -> float:
        """The chance that it asks for nothing, as far as its likeliest value shows."""
        if any(is_surely_a_document(one.key) for one in self.of("documents")):
            return 0
        runs = [self.sheet.run_of(one) for one in self.mentions if one.state != "reference"]
        return min(self.sheet.chance(run, *IDLE) for run in runs or [range(len(self.sheet.words))])

    @property
    def weight(self) -> int:
        """How many different things it says about a scope."""
        return len({one.field for one in self.mentions if one.key or one.period})

    @property
    def loose(self) -> list[int]:
        """The telling words that nothing accounts for."""
        return [index for index in range(len(self.sheet.words)) if self.sheet.is_loose(index)]

    @property
    def is_title(self) -> bool:
        """Whether no word of any length is in lower case."""
        return not any(word.text.islower() and len(word.text) > 3 for word in self.sheet.words)


def mark_clauses(
    clauses: Sequence[Clause], sheets: list[Sheet], vocabulary: Vocabulary, calendar: Calendar
) -> list[Marked]:
    heading = None
    for clause, sheet in zip(clauses, sheets, strict=True):
        mark_names(sheet, vocabulary)
        mark_selectors(sheet)
        if clause.sentence.slot != "entry":
            heading = sheet
        elif heading:
            mark_listed_names(heading, sheet)
    events = _named_events(sheets, vocabulary) or _hinted_events(sheets, vocabulary)
    years = {int(year) for sheet in sheets for year in _YEAR.findall(sheet.text)}
    only_year = min(years) if len(years) == 1 else None
    periods = [
        _mark_periods(sheet, calendar, _named_events([sheet], vocabulary) or events, only_year)
        for sheet in sheets
    ]
    for sheet in sheets:
        mark_whole_office(sheet, vocabulary)
        extend_names(sheet, vocabulary)
        mark_holdings(sheet, vocabulary)
        mark_named_sites(sheet, vocabulary)
        _mark_requester(sheet)
        mark_tagged_topics(sheet, vocabulary)
        mark_kinds(sheet, vocabulary)
    kinds = [one.key for sheet in sheets for one in sheet.of("record_types") if one.key]
    return [_finish(*each, vocabulary, kinds) for each in zip(clauses, sheets, periods, strict=True)]


def _mark_requester(sheet: Sheet) -> None:
    for run in sheet.phrases("requester"):
        is_alone = all(map(sheet.free, run)) and not sheet.phrases("record_types") + sheet.phrases("topics")
        if sheet.chance(run, "requester") > (0.5 if is_alone else 0.9):
            sheet.mark(sheet.mention("noise", run))


def _finish(
    clause: Clause, sheet: Sheet, periods: list[Mention], vocabulary: Vocabulary, kinds: list[str]
) -> Marked:
    mark_holders(sheet, vocabulary, expected=clause.sentence.slot == "custodians")
    mark_other_sites(sheet, vocabulary)
    mark_strange_names(sheet, vocabulary)
    settle_kinds(sheet, vocabulary, kinds)
    mark_tagged_terms(sheet, vocabulary)
    limits = mark_limits(sheet)
    found = [mention for mention in sheet.mentions if mention.field not in ("noise", "period")]
    if clause.role == "ask" or clause.sentence.slot == "entry":
        found += kinds_in_names(sheet, vocabulary)
    mentions = sorted([*found, *periods, *limits], key=lambda mention: mention.start)
    mentions = _without_asides(sheet, _without_slips(sheet, mentions))
    refused = refused_words(sheet, mentions, clause.role == "refusal")
    mentions = [replace(one, excluded=_is_refused(sheet, one, refused)) for one in mentions]
    words = range(len(sheet.words))
    if (
        clause.role == "refusal"
        and not mentions
        and sheet.chance(words, "limit", "record_types") > 0.2 > sheet.chance(words, "more")
    ):
        mentions = [sheet.mention("limit", words)]  # It leaves out what the office has no word for.
    return Marked(clause, sheet, mentions, refused)


def _without_asides(sheet: Sheet, mentions: list[Mention]) -> list[Mention]:
    """An aside need not be set off by punctuation: "send the report my son was hurt at the marina"."""
    idleness = {one: sheet.chance(sheet.run_of(one), *IDLE) for one in mentions}
    asks = min(idleness.values(), default=1) < 0.5

    def is_an_aside(one: Mention) -> bool:
        if one.period and not one.period.bare and _A_DATE_LABEL.search(sheet.text, 0, one.start):
            return False
        if is_surely_a_document(one.key):
            return False
        is_guess = one.state == "unplaced" or one.field == "limit"
        return idleness[one] > (
            0.5 if is_guess else 1 if not asks else 0.7 if one.how == "meaning" else _SURELY_IDLE
        )

    return [one for one in mentions if not is_an_aside(one)]


def _without_slips(sheet: Sheet, mentions: list[Mention]) -> list[Mention]:
    """A value that the next words correct is withdrawn."""
    slips = []
    for old, new in pairwise(mentions):
        between = sheet.text[old.end : new.start]
        if old.field == new.field and SECOND_THOUGHT.fullmatch(f"x{between}".removesuffix("the "), 1):
            slips.append(old)
            sheet.mark(Mention("noise", "", old.start, new.start))
    return [one for one in mentions if one not in slips]


def _is_refused(sheet: Sheet, mention: Mention, refused: frozenset[int]) -> bool:
    """In "not about any one site", the denial is part of what is wanted."""
    opening = sheet.run_of(mention)[:2]
    denies = mention.field == "matters" and sheet.forms[opening[0]] in ("no", "not")
    return not denies and not refused.isdisjoint(opening)


def _named_events(sheets: list[Sheet], vocabulary: Vocabulary) -> list[Event]:
    keys = dict.fromkeys(one.key for sheet in sheets for one in sheet.of("matters") if one.key)
    return events_of(vocabulary.policy, keys)


def _hinted_events(sheets: list[Sheet], vocabulary: Vocabulary) -> list[Event]:
    """Where no matter is named in full, the events of those that the words hint at."""
    if any(sheet.of("matters") for sheet in sheets):
        return []
    forms = [form for sheet in sheets for form in sheet.forms]
    return events_of(vocabulary.policy, (one.key for one in vocabulary.gazetteer.candidates(forms)))


def _mark_periods(sheet: Sheet, calendar: Calendar, events: list[Event], year: int | None) -> list[Mention]:
    """A period may hold a matter's name ("since the Ashby flood"), which stays marked as one."""
    text = sheet.text
    for name in sheet.of("matters", "noise", "documents", "keywords"):  # a number inside a name is no date
        text = text[: name.start] + re.sub(r"\d", "x", text[name.start : name.end]) + text[name.end :]
    mentions = []
    for period in find_periods(text, calendar, events, year):
        run = sheet.indexes(period.start, period.end)
        if run and not _is_part_of_a_name(sheet, run, period):
            mentions.append(_period_mention(sheet, run, period))
            for index in run if period.windows or not period.bare else ():
                if sheet.field_at(index) != "matters":
                    sheet.mark(sheet.mention("period", range(index, index + 1)))
    return mentions


def _is_part_of_a_name(sheet: Sheet, run: range, period: Period) -> bool:
    if period.problem == "unknown_event":  # "after the invoices"
        opens = not any(one.end <= period.start for one in sheet.of("record_types"))
        names_records = opens and any(sheet.field_at(index) == "record_types" for index in run)
        return names_records or (period.bare and sheet.chance(run, "period") < 0.2)
    if period.bare and sheet.chance(run, "site", "documents", "keywords", "record_types") > 0.7:
        return True
    return any(one.start <= period.start and period.end <= one.end for one in sheet.of("matters"))


def _period_mention(sheet: Sheet, run: range, period: Period) -> Mention:
    if period.is_one_day and (document := _ONE_DOCUMENT.search(sheet.lead(run[0]))):
        return Mention("limit", "", period.start - len(document[0]), period.end)
    return Mention("period", "", period.start, period.end, "date", period=period)
