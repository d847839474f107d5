"""Read an office folder: policy.json, priors.json and, if it is there, policy.md."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import available_timezones

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from directive.clock_setting import parse_clock
from directive.clocks import Regime
from directive.decoding import decode
from directive.engine.days import Window
from directive.engine.policy import CLAUSE_NUMBERS, Policy
from directive.engine.reuse import RESTRICTIONS, PriorSearch
from directive.engine.scope import AXES, AXIS_NOUNS, Axis, Cells
from directive.validation import InputError, IsoDate, parse

POLICY = TypeAdapter(Policy)
MAX_KEY_LENGTH = 200
# For what an old log does not say. No request can demand this matter, and no office reuses this outcome.
UNKNOWN_MATTER = "(not known)"
UNKNOWN_OUTCOME = "outcome_not_known"


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) and value else value or []


Keys = Annotated[list[str], BeforeValidator(_as_list), Field(min_length=1)]
Words = Annotated[str, BeforeValidator(lambda value: value or "")]


class PriorEntry(BaseModel):
    """One entry of priors.json."""

    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    id: str = Field(min_length=1, max_length=MAX_KEY_LENGTH)
    subject: Words = ""
    requester_org: Words = ""
    matters: Keys
    topics: Keys
    custodians: Keys
    record_types: Keys
    window_from: IsoDate
    window_to: IsoDate
    search_cutoff: IsoDate
    status: str
    produced_on: IsoDate
    pages: int | None = Field(default=None, ge=0, lt=2**31)
    restricted: Annotated[list[str], BeforeValidator(_as_list)] = []
    narrowed_to: Words = ""
    location: Words = ""
    # Entries that name the same production are boxes of one ragged search.
    production: Words = ""

    def search(self) -> PriorSearch:
        cells = Cells(*(frozenset(getattr(self, axis)) for axis in AXES))
        window = Window(self.window_from, self.window_to)
        return PriorSearch(
            self.id, cells, window, self.search_cutoff, self.status, self.produced_on, tuple(self.restricted)
        )


_PRIOR = TypeAdapter(PriorEntry)


@dataclass(frozen=True)
class OfficeFolder:
    path: Path
    policy: Policy
    priors: list[PriorEntry]
    clause_text: str
    clock: Regime | None


def read_office(path: Path) -> OfficeFolder:
    if not path.is_dir():
        raise InputError(f"{path}: no such folder")
    rules, place = read_json(path / "policy.json"), str(path / "policy.json")
    policy = parse_policy(rules, place)
    priors = _parse_priors(read_json(path / "priors.json"), policy, str(path / "priors.json"))
    clauses = path / "policy.md"
    clause_text = decode(clauses.read_bytes()) if clauses.is_file() else ""
    return OfficeFolder(path, policy, priors, clause_text, parse_clock(rules.get("clock"), policy, place))


def read_json(path: Path) -> Any:
    try:
        return _clean(json.loads(decode(path.read_bytes())))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: nested too deeply, or holds a number too long to read") from None


def _clean(value: Any) -> Any:
    """Accents spelt one way, so that keys match, and no NUL, which PostgreSQL cannot store."""
    if isinstance(value, dict):
        return {key: _clean(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_clean(inner) for inner in value]
    return unicodedata.normalize("NFC", value.replace("\0", "")) if isinstance(value, str) else value


def parse_policy(data: Any, place: str) -> Policy:
    if not isinstance(data, dict):
        raise InputError(f"{place}: expected an object")
    if isinstance(clauses := data.get("clauses"), dict):
        data = data | {"clauses": {subject: str(number) for subject, number in clauses.items()}}
    policy = parse(POLICY, data, place)
    for fault in policy_faults(policy):
        raise InputError(f"{place}: {fault}")
    return policy


def policy_faults(policy: Policy) -> Iterator[str]:
    """Everything that makes a well-formed policy unusable, each with its place."""
    if not is_month_and_day(policy.fiscal_year_starts):
        yield f"fiscal_year_starts: {policy.fiscal_year_starts!r} is not a month and day, such as 07-01"
    if policy.time_zone != "UTC" and policy.time_zone not in available_timezones():
        yield f"time_zone: {policy.time_zone!r} is not a time zone, such as America/Chicago"
    if not 0 <= policy.default_lookback_years <= 1000:
        yield "default_lookback_years: must be from 0 to 1000"
    if not 0 <= policy.reuse.window_days <= 365_000:
        yield "reuse.window_days: must be from 0 to 365000"
    if policy.default_matter not in policy.terms["matters"]:
        yield f"default_matter: {policy.default_matter!r} is not among the matters"
    for status in sorted(set(policy.reuse.reusable_release_status) - set(policy.release_status)):
        yield f"reuse.reusable_release_status: {status!r} is not in release_status"
    for subject in sorted(policy.clauses.keys() - CLAUSE_NUMBERS.keys()):
        yield f"clauses: {subject!r} is not one of {', '.join(CLAUSE_NUMBERS)}"
    for axis in AXES:
        yield from _vocabulary_faults(policy, axis)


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
        if not term.key.strip() or len(term.key) > MAX_KEY_LENGTH:
            yield f"{axis}[{index}].key: needs 1 to {MAX_KEY_LENGTH} characters"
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


def _parse_priors(data: Any, policy: Policy, place: str) -> list[PriorEntry]:
    if not isinstance(data, list):
        raise InputError(f"{place}: expected a list of priors")
    priors: dict[str, PriorEntry] = {}
    for number, raw in enumerate(data, 1):
        name = f" ({raw['id']})" if isinstance(raw, dict) and raw.get("id") else ""
        where = f"{place}: prior {number}{name}"
        entry = parse(_PRIOR, raw, where)
        if entry.id in priors:
            raise InputError(f"{where}: id: an earlier prior has the same one")
        for field, cause in prior_faults(entry, policy):
            raise InputError(f"{where}: {field}: {cause}")
        priors[entry.id] = entry
    return list(priors.values())


def prior_faults(entry: PriorEntry, policy: Policy) -> Iterator[tuple[str, str]]:
    """Each field of a prior that this policy cannot accept, with the cause."""
    for axis in AXES:
        for key in getattr(entry, axis):
            if key not in policy.terms[axis] and (axis, key) != ("matters", UNKNOWN_MATTER):
                yield axis, f"the office has no {AXIS_NOUNS[axis]} {key!r}"
    if entry.window_from > entry.window_to:
        yield "window_to", f"{entry.window_to} is before the start, {entry.window_from}"
    if entry.status not in (*policy.release_status, UNKNOWN_OUTCOME):
        yield "status", f"{entry.status!r} is not one of {', '.join(policy.release_status)}"
    for reason in entry.restricted:
        if reason not in RESTRICTIONS:
            yield "restricted", f"{reason!r} is not one of {', '.join(RESTRICTIONS)}"
