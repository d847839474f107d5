"""Read an office folder: policy.json, priors.json and, if it is there, policy.md."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import available_timezones

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from directive.clause_text import parse_clauses
from directive.clock_setting import parse_clock
from directive.clocks import Regime
from directive.decoding import decode
from directive.engine.days import Window
from directive.engine.policy import CLAUSE_NUMBERS, Policy
from directive.engine.reuse import RESTRICTIONS, PriorSearch
from directive.engine.scope import AXES, AXIS_NOUNS, Axis, Cells
from directive.validation import InputError, IsoDate, json_fault, parse

POLICY = TypeAdapter(Policy)
_DATE: TypeAdapter[date] = TypeAdapter(IsoDate)
MAX_KEY_LENGTH = 200
MAX_LABEL_LENGTH = 300
PRODUCTION_FIELDS = (
    "status",
    "produced_on",
    "restricted",
    "pages",
    "requester_org",
    "narrowed_to",
    "location",
)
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
    clause_text = _read_clauses(path / "policy.md", policy) if (path / "policy.md").is_file() else ""
    return OfficeFolder(path, policy, priors, clause_text, parse_clock(rules.get("clock"), policy, place))


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes()).rstrip("\0\x1a")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _read_clauses(path: Path, policy: Policy) -> str:
    text: str = _clean(read_text(path))
    clauses = parse_clauses(text, policy.directive)
    for number, count in Counter(clause.number for clause in clauses).items():
        if count > 1 or len(number) > 20:
            raise InputError(f"{path}: clause {number}: each needs its own number, of up to 20 characters")
    for clause in clauses:
        if len(clause.title) > MAX_LABEL_LENGTH:
            raise InputError(
                f"{path}: clause {clause.number}: its title is over {MAX_LABEL_LENGTH} characters"
            )
    return text


def read_json(path: Path) -> Any:
    text = read_text(path)
    try:
        return _clean(json.loads(text, object_pairs_hook=_said_once))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}, column {error.colno}: {json_fault(error)}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: nested too deeply, or holds a number too long to read") from None


def _said_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two values without a word."""
    values = dict(pairs)
    for key, value in pairs if len(values) < len(pairs) else ():
        if value != values[key]:
            name = values.get("id") or values.get("key")
            raise InputError(f"{f'{name}: ' if name else ''}{key}: it is given twice, with different values")
    return values


def _clean(value: Any) -> Any:
    """Accents spelt one way, so that keys match, and nothing that a database cannot store."""
    if isinstance(value, dict):
        return {key: _clean(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_clean(inner) for inner in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value.replace("\0", "").encode("utf-8", "replace").decode())
    return value


def parse_policy(data: Any, place: str) -> Policy:
    if not isinstance(data, dict):
        raise InputError(f"{place}: expected an object")
    if isinstance(clauses := data.get("clauses"), dict):
        data = data | {"clauses": {subject: str(number) for subject, number in clauses.items()}}
    policy = parse(POLICY, data, place)
    for path, written in _dates_in(data):
        parse(_DATE, written, f"{place}: {path}")
    for fault in policy_faults(policy):
        raise InputError(f"{place}: {fault}")
    return policy


def _dates_in(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """They are checked again, as the policy's plain date fields take a number for a timestamp."""
    yield "records_begin", data["records_begin"]
    for index, matter in enumerate(data["matters"]):
        for number, event in enumerate(matter.get("events", ())):
            yield f"matters[{index}].events[{number}].date", event["date"]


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
    if all(term.key != policy.default_matter for term in policy.in_use["matters"]):
        yield f"default_matter: {policy.default_matter!r} is not among the matters in use"
    yield from _length_faults(policy)
    for status in sorted(set(policy.reuse.reusable_release_status) - set(policy.release_status)):
        yield f"reuse.reusable_release_status: {status!r} is not in release_status"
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


def _parse_priors(data: Any, policy: Policy, place: str) -> list[PriorEntry]:
    if not isinstance(data, list):
        raise InputError(f"{place}: expected a list of priors")
    priors: dict[str, PriorEntry] = {}
    productions: dict[str, PriorEntry] = {}
    for number, raw in enumerate(data, 1):
        name = f" ({raw['id']})" if isinstance(raw, dict) and raw.get("id") else ""
        where = f"{place}: prior {number}{name}"
        entry = parse(_PRIOR, raw, where)
        if entry.id in priors:
            raise InputError(f"{where}: id: an earlier prior has the same one")
        for field, cause in prior_faults(entry, policy):
            raise InputError(f"{where}: {field}: {cause}")
        # Other unknown fields are ignored, but overlooking this one would send restricted records out again.
        for field in raw.keys() - PriorEntry.model_fields.keys():
            if raw[field] and not entry.restricted and _means_restricted(field.lower()):
                raise InputError(f"{where}: {field}: the field is called 'restricted'")
        first = productions.setdefault(entry.production, entry) if entry.production else entry
        for field in PRODUCTION_FIELDS:
            if getattr(entry, field) != getattr(first, field):
                raise InputError(f"{where}: {field}: it differs from {first.id}, of the same production")
        priors[entry.id] = entry
    return list(priors.values())


def _means_restricted(field: str) -> bool:
    return field.startswith("restrict") or bool(get_close_matches(field, ["restricted"], cutoff=0.85))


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
