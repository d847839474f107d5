"""A small invented office for the reader's tests, and a short way to write what was read."""

from datetime import date

from directive.engine.policy import Event, OtherBody, Policy, ReuseRule, Term
from directive.engine.scope import AXES, NAME_LISTS
from intake.triage.reading.offline import OfflineReader

RECEIVED = date(2026, 5, 20)
POLICY = Policy(
    office="Skerry Harbour Authority",
    directive="HB-1",
    date_order="DMY",
    fiscal_year_starts="04-01",
    default_lookback_years=2,
    records_begin=date(2000, 1, 1),
    default_matter="general",
    release_status=("released",),
    reuse=ReuseRule(730, ("released",)),
    matters=(
        Term("pier", "Gannet Pier", "Timber pier.", events=(Event("the fire", date(2024, 6, 9)),)),
        Term("marina", "Gannet Bay marina", "Moorings for yachts.", ("Gannet Bay",)),
        Term("cannery", "Tolliver cannery", "Fish cannery at 12 Net Lane.", ("Tolliver", "FP-204")),
        Term("berth", "Berth 4", "Ferry berth leased to Islander Lines.", ("Islander Lines",)),
        Term("general", "Harbour-wide", "Tied to no named site."),
    ),
    topics=(
        Term("repairs", "Repairs", "Upkeep and structural condition."),
        Term("money", "Spending", "Budgets, costs and payments."),
        Term("pollution", "Pollution", "Spills, effluent and dirty water."),
        Term("claims", "Lawsuits", "Legal claims and settlements."),
    ),
    custodians=(
        Term("works", "Works Section", "Engineers who look after piers and walls."),
        Term("finance", "Finance Office", "Accountants and purchasing staff."),
        Term("legal", "Legal Office", "The authority's solicitors."),
        Term("chief", "Chief Executive", "The Chief Executive and her staff."),
    ),
    record_types=(
        Term("email", "Email", "Emails and letters."),
        Term("invoice", "Invoice", "Bills and receipts."),
        Term("contract", "Contract", "Signed agreements and variations."),
        Term("survey", "Survey report", "Written findings of a survey."),
    ),
    other_bodies=(OtherBody("Island Constabulary", "Arrests, crime reports and firearms licences."),),
)


def read(text):
    return OfflineReader().read(text, RECEIVED, POLICY)


def scope(text):
    """Each item as its keys, "-" before those excluded, names and period: "pier email -legal 2024"."""
    reading = read(text)
    assert not [question for question in reading.questions if question.stops_search]
    return "; ".join(_written(item.stated) for item in reading.items)


def _written(item):
    words = [key for axis in AXES for key in sorted(item.stated(axis))]
    words += [f"-{key}" for axis in AXES for key in sorted(item.exclude.get(axis, ()))]
    words += [f"{kind[0]}:{name}" for kind in NAME_LISTS for name in item.stated(kind)]
    if item.window_from or item.window_to:
        words.append(_period(item.window_from, item.window_to))
    return " ".join(words + [f"-{_period(hole.first, hole.last)}" for hole in item.exclude_periods])


def _period(first, last):
    if first and (first, last) == (date(first.year, 1, 1), date(first.year, 12, 31)):
        return str(first.year)
    return f"{first or ''}..{last or ''}"
