"""A directive's rules and terms in plain words, and what differs between two of them."""

from calendar import month_name
from collections.abc import Iterator
from typing import NamedTuple

from directive import wording
from directive.engine.outcomes import Meaning
from directive.engine.policy import Policy, Term
from directive.engine.scope import AXES, Axis

VOCABULARIES: dict[Axis, str] = {
    "custodians": "The offices that hold records and are asked to search.",
    "matters": "The named sites, companies, projects and events that requests are about.",
    "topics": "The subjects of records, and who is assumed to hold each.",
    "record_types": "The kinds of record, such as email or contracts.",
}
MEANINGS = {
    Meaning.IN_FULL: "Everything that was found went out",
    Meaning.IN_PART: "Some went out, and some was withheld",
    Meaning.WITHHELD: "Records were found, and all were withheld",
    Meaning.NO_RECORDS: "No records were found",
    Meaning.OTHER: "None of these",
}


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def month_and_day(value: str) -> str:
    return f"{int(value[3:])} {month_name[int(value[:2])]}"


def calendar_lines(policy: Policy) -> dict[str, str]:
    return {
        "Name": policy.office,
        "Time zone": policy.time_zone.replace("_", " "),
        "Date order": wording.DATE_ORDERS[policy.date_order],
        "Fiscal year starts": month_and_day(policy.fiscal_year_starts),
    }


def reuse_lines(policy: Policy) -> dict[str, str]:
    outcomes = wording.outcome(wording.listed(policy.reuse.reusable_release_status))
    return {
        "Directive": policy.directive,
        "Reuse window": f"{policy.reuse.window_days:,} days",
        "Reusable outcomes": outcomes or "None",
        "With no dates": f"The last {wording.counted(policy.default_lookback_years, 'year')}",
        "Records begin": wording.day(policy.records_begin),
    }


def _outcome_lines(policy: Policy) -> dict[str, str]:
    return {
        f"“{wording.outcome(status)}” means": MEANINGS[policy.meaning(status)]
        + " (a guess)" * policy.is_guessed(status)
        for status in policy.release_status
    }


def standing(policy: Policy, axis: Axis, term: Term) -> str:
    if (successor := policy.successor(axis, term.key)) != term.key:
        return f"Merged into {policy.label(axis, successor)}"
    return "Retired" if term.retired else "In use"


def differences(before: Policy, after: Policy) -> Iterator[Difference]:
    yield from _changed(
        "", *(calendar_lines(one) | reuse_lines(one) | _outcome_lines(one) for one in (before, after))
    )
    for axis in AXES:
        for key, term in after.terms[axis].items():
            if (old := before.terms[axis].get(key)) != term:
                was = _term_lines(before, axis, old) if old else {"name": term.label}
                yield from _changed(
                    f"{old.label}: " if old else f"{term.label} (new): ", was, _term_lines(after, axis, term)
                )


def _changed(lead: str, before: dict[str, str], after: dict[str, str]) -> list[Difference]:
    return [
        Difference(f"{lead}{name}", before.get(name, ""), value)
        for name, value in after.items()
        if value != before.get(name, "")
    ]


def _term_lines(policy: Policy, axis: Axis, term: Term) -> dict[str, str]:
    lines = {
        "name": term.label,
        "standing": standing(policy, axis, term),
        "other names": ", ".join(term.aliases),
        "description": term.description,
        "events": ", ".join(f"{event.name} ({wording.day(event.date)})" for event in term.events),
    }
    if axis == "matters":
        lines["assumes"] = wording.terms(policy, "custodians", term.default_custodians)
    if axis == "topics":
        lines["assumes"] = wording.terms(policy, "custodians", term.default_custodians) or "every custodian"
    if axis == "record_types":
        lines["assumes"] = wording.terms(policy, "topics", term.default_topics) or "every topic"
    return lines
