"""A policy as JSON: policy.json, and the rules that a revision stores."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any
from zoneinfo import available_timezones

from pydantic import TypeAdapter

from directive.engine.policy import CLAUSE_NUMBERS, Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Axis
from directive.validation import InputError, IsoDate, parse

POLICY = TypeAdapter(Policy)
_DATE: TypeAdapter[date] = TypeAdapter(IsoDate)
MAX_KEY_LENGTH = 200
MAX_LABEL_LENGTH = 300


def parse_policy(data: Any, place: str) -> Policy:
    if not isinstance(data, dict):
        raise InputError(f"{place}: expected an object")
    if isinstance(clauses := data.get("clauses"), dict):
        data = data | {"clauses": {subject: str(number) for subject, number in clauses.items()}}
    policy = parse(POLICY, data, place)
    for path, written in _dates_in(data):
        parse(_DATE, written, f"{place}: {path}")
    for fault in _policy_faults(policy):
        raise InputError(f"{place}: {fault}")
    return policy


def _dates_in(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """They are checked again, as the policy's plain date fields take a number for a timestamp."""
    yield "records_begin", data["records_begin"]
    for index, matter in enumerate(data["matters"]):
        for number, event in enumerate(matter.get("events", ())):
            yield f"matters[{index}].events[{number}].date", event["date"]


def _policy_faults(policy: Policy) -> Iterator[str]:
    """Everything that makes a well-formed policy unusable, each with its place."""
    if not is_month_and_day(policy.fiscal_year_starts):
        yield f"fiscal_year_starts: {policy.fiscal_year_starts!r} is not a month and day, such as 07-01"
    if policy.time_zone != "UTC" and policy.time_zone not in available_timezones():
        yield f"time_zone: {policy.time_zone!r} is not a time zone, such as America/Chicago"
    if not 0 <= policy.default_lookback_years <= 1000:
        yield "default_lookback_years: must be from 0 to 1000"
    if not 0 <= policy.reuse.window_days <= 365_000:
        yield "reuse.window_days: must be from 0 to 365000"
    if all(term.key != policy.default_matter for term in policy.in_use["matters"]):
        yield f"default_matter: {policy.default_matter!r} is not among the matters in use"
    yield from _length_faults(policy)
    for status in sorted(set(policy.reuse.reusable_release_status) - set(policy.release_status)):
        yield f"reuse.reusable_release_status: {status!r} is not in release_status"
    for status in sorted(policy.outcome_meanings.keys() - set(policy.release_status)):
        yield f"outcome_meanings: {status!r} is not in release_status"
    for subject in sorted(policy.clauses.keys() - CLAUSE_NUMBERS.keys()):
        yield f"clauses: {subject!r} is not one of {', '.join(CLAUSE_NUMBERS)}"
    for axis in AXES:
        yield from _vocabulary_faults(policy, axis)


def _length_faults(policy: Policy) -> Iterator[str]:
    names = [
        ("office", policy.office, MAX_LABEL_LENGTH),
        ("directive", policy.directive, 50),
        *((f"release_status[{n}]", status, 100) for n, status in enumerate(policy.release_status)),
        *(
            (f"other_bodies[{n}].name", body.name, MAX_LABEL_LENGTH)
            for n, body in enumerate(policy.other_bodies)
        ),
        *(
            (f"clauses.{subject}", number.rpartition(".")[2], 20)
            for subject, number in policy.clauses.items()
        ),
    ]
    for axis in AXES:
        for n, term in enumerate(getattr(policy, axis)):
            names.append((f"{axis}[{n}].key", term.key, MAX_KEY_LENGTH))
            names.append((f"{axis}[{n}].label", term.label or term.key, MAX_LABEL_LENGTH))
    for place, name, most in names:
        if not name.strip() or len(name) > most:
            yield f"{place}: needs 1 to {most} characters"


def is_month_and_day(text: str) -> bool:
    try:
        return bool(re.fullmatch(r"\d\d-\d\d", text) and date.fromisoformat(f"2001-{text}"))
    except ValueError:
        return False


def _vocabulary_faults(policy: Policy, axis: Axis) -> Iterator[str]:
    terms = getattr(policy, axis)
    if not policy.in_use[axis]:
        yield f"{axis}: needs at least one {AXIS_NOUNS[axis]} in use"
    for key, count in Counter(term.key for term in terms).items():
        if count > 1:
            yield f"{axis}: the key {key!r} is used {count} times"
    merged_into = {old: term.key for term in terms for old in term.merged_from}
    for index, term in enumerate(terms):
        links: dict[str, Axis] = {"default_topics": "topics", "default_custodians": "custodians"}
        for field, target in (links | {"merged_from": axis}).items():
            for key in getattr(term, field):
                if key not in policy.terms[target]:
                    yield f"{axis}[{index}].{field}: there is no {AXIS_NOUNS[target]} {key!r}"
        if any(merged_into[old] != term.key for old in term.merged_from) or _loops(term.key, merged_into):
            yield f"{axis}[{index}].merged_from: a term is merged into two terms, or into itself"


def _loops(key: str, merged_into: dict[str, str]) -> bool:
    seen = set()
    while key in merged_into and key not in seen:
        seen.add(key)
        key = merged_into[key]
    return key in seen
