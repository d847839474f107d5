"""Run the stages that recognise things over one clause, in order of trust."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from directive.engine.policy import Event
from intake.reading.dates import events_of
from intake.reading.dates.periods import Period, find_periods
from intake.reading.dates.points import Calendar
from intake.reading.offline.clauses import Clause
from intake.reading.offline.exclusions import apply_exclusions
from intake.reading.offline.holders import mark_holders
from intake.reading.offline.kinds import mark_kinds, settle_kinds
from intake.reading.offline.limits import find_limits
from intake.reading.offline.mentions import Mention, Sheet
from intake.reading.offline.names import mark_names
from intake.reading.offline.referrals import mark_holdings
from intake.reading.offline.sites import extend_names, mark_sites, mark_whole_office
from intake.reading.offline.vocabulary import Vocabulary

_ONE_DOCUMENT = re.compile(
    r"\b(?:letter|memo|memorandum|report|notice|order|e-?mail|agreement|contract|decision|petition|complaint"
    r"|invoice),? "
    r"(?:dated|of|sent on|issued on|filed on) $"
)


@dataclass(frozen=True, eq=False)
class Marked:
    clause: Clause
    sheet: Sheet
    mentions: list[Mention]


def mark_clauses(
    text: str, clauses: Sequence[Clause], vocabulary: Vocabulary, calendar: Calendar
) -> list[Marked]:
    sheets = [Sheet(text[clause.start : clause.end]) for clause in clauses]
    for sheet in sheets:
        mark_names(sheet, vocabulary)
    events = _events(sheets, vocabulary)
    years = {year for sheet in sheets for year in re.findall(r"\b(?:19|20)\d\d\b", sheet.text)}
    marked = []
    for clause, sheet in zip(clauses, sheets, strict=True):
        own_years = set(re.findall(r"\b(?:19|20)\d\d\b", sheet.text)) or years
        year = int(min(own_years)) if len(own_years) == 1 else None
        periods = _mark_periods(sheet, calendar, _events([sheet], vocabulary, named=True) or events, year)
        marked.append(_mark(clause, sheet, periods, vocabulary))
    return marked


def _events(sheets: list[Sheet], vocabulary: Vocabulary, named: bool = False) -> list[Event]:
    """The events of the matters that are named or, failing that, of those that the words hint at."""
    keys = [mention.key for sheet in sheets for mention in sheet.of("matters") if mention.key]
    if not keys and not named:
        forms = [form for sheet in sheets[:20] for form in sheet.forms]
        keys = [profile.key for profile in vocabulary.gazetteer.candidates(forms)]
    return events_of(vocabulary.policy, dict.fromkeys(keys))


def _mark_periods(sheet: Sheet, calendar: Calendar, events: list[Event], year: int | None) -> list[Mention]:
    text = sheet.text
    for name in sheet.of("matters", "noise"):  # a number inside a name is no date
        text = text[: name.start] + re.sub(r"\d", "x", text[name.start : name.end]) + text[name.end :]
    mentions = []
    for period in find_periods(text, calendar, events, year):
        run = sheet.indexes(period.start, period.end)
        matters = [mark for index in run if (mark := sheet.marks[index]) and mark.field == "matters"]
        if not run or any(mark.start <= period.start and period.end <= mark.end for mark in matters):
            continue
        mention = _period_mention(sheet, run, period)
        mentions.append(mention)
        for index in run:
            if sheet.field_at(index) != "matters":
                sheet.mark(
                    replace(
                        mention, field="period", start=sheet.words[index].start, end=sheet.words[index].end
                    )
                )
    return mentions


def _period_mention(sheet: Sheet, run: range, period: Period) -> Mention:
    one_day = period.bare and len({day for window in period.windows for day in window}) == 1
    if one_day and (document := _ONE_DOCUMENT.search(sheet.lead(run[0]))):
        return Mention("limit", "", period.start - len(document[0]), period.end)
    return Mention("period", "", period.start, period.end, "date", period=period)


def _mark(clause: Clause, sheet: Sheet, periods: list[Mention], vocabulary: Vocabulary) -> Marked:
    mark_whole_office(sheet, vocabulary)
    extend_names(sheet, vocabulary)
    mark_holdings(sheet, vocabulary)
    mark_kinds(sheet, vocabulary)
    if clause.role != "background":
        mark_holders(sheet, vocabulary, expected=clause.sentence.slot == "custodians")
    limits = find_limits(sheet)
    mark_sites(sheet, vocabulary)
    settle_kinds(sheet, vocabulary)
    found = [mention for mention in sheet.mentions if mention.field not in ("noise", "period")]
    mentions = sorted([*found, *periods, *limits], key=lambda mention: mention.start)
    return Marked(clause, sheet, apply_exclusions(sheet.text, mentions, clause.role == "refusal"))
