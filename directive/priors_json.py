"""A prior as JSON: an entry of priors.json, which is also the form in which one enters the log."""

from collections.abc import Iterator, Mapping
from datetime import date
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from directive.engine.days import Window
from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.reuse import RESTRICTIONS, PriorSearch
from directive.engine.scope import AXES, AXIS_NOUNS, Cells
from directive.policy_json import MAX_KEY_LENGTH
from directive.validation import InputError, IsoDate, parse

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


def distinct_names(written: list[str]) -> list[str]:
    distinct: dict[str, str] = {}
    for name in written:
        if not fold(name):
            raise ValueError(f"{name!r} has no letter or digit")
        distinct.setdefault(fold(name), name)
    return list(distinct.values())


Keys = Annotated[list[str], BeforeValidator(_as_list), Field(min_length=1)]
Names = Annotated[list[str], BeforeValidator(_as_list), AfterValidator(distinct_names)]
Words = Annotated[str, BeforeValidator(lambda value: value or "")]


class PriorEntry(BaseModel):
    """One entry of priors.json."""

    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    id: str = Field(min_length=1, max_length=MAX_KEY_LENGTH)
    subject: Words = ""
    requester_org: Words = ""
    matters: Annotated[list[str], BeforeValidator(_as_list)] = []
    topics: Keys
    custodians: Keys
    record_types: Keys
    subjects: Names = []
    documents: Names = []
    people: Names = []
    keywords: Names = []
    # Its documents are the whole and finished record.
    complete: Annotated[bool, BeforeValidator(lambda value: value or False)] = False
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
        return PriorSearch(
            self.id,
            Cells.from_json(vars(self)),
            Window(self.window_from, self.window_to),
            self.search_cutoff,
            self.status,
            self.produced_on,
            tuple(self.restricted),
            self.complete,
        )


_PRIOR = TypeAdapter(PriorEntry)


def parse_priors(data: Any, policy: Policy, place: str) -> list[PriorEntry]:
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


def impossible_dates(dates: Mapping[str, Any], today: date) -> Iterator[tuple[str, str]]:
    """For a prior that is being entered. One already stored is read as ending on the day it was produced."""
    for later, earlier, fault in (
        ("window_to", "window_from", "The period cannot end before it starts."),
        ("search_cutoff", "window_from", "The search cannot be cut off before its period starts."),
        ("produced_on", "search_cutoff", "It cannot have been produced before the search's cut-off."),
    ):
        if dates.get(later) and dates.get(earlier) and dates[later] < dates[earlier]:
            yield later, fault
    if dates.get("produced_on") and dates["produced_on"] > today:
        yield "produced_on", "It cannot have been produced after today."


def prior_faults(entry: PriorEntry, policy: Policy) -> Iterator[tuple[str, str]]:
    """Each field of a prior that this policy cannot accept, with the cause."""
    for axis in AXES:
        for key in getattr(entry, axis):
            if key not in policy.terms[axis] and (axis, key) != ("matters", UNKNOWN_MATTER):
                yield axis, f"the office has no {AXIS_NOUNS[axis]} {key!r}"
    if not (entry.matters or entry.subjects):
        yield "matters", "it needs a matter or a subject"
    if entry.complete and not entry.documents:
        yield "complete", "only a prior with document numbers can be marked as the whole record"
    if entry.window_from > entry.window_to:
        yield "window_to", f"{entry.window_to} is before the start, {entry.window_from}"
    if entry.status not in (*policy.release_status, UNKNOWN_OUTCOME):
        yield "status", f"{entry.status!r} is not one of {', '.join(policy.release_status)}"
    for reason in entry.restricted:
        if reason not in RESTRICTIONS:
            yield "restricted", f"{reason!r} is not one of {', '.join(RESTRICTIONS)}"
