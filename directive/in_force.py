"""The directive in force, as a Policy."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone

from directive.clock_setting import parse_clock
from directive.clocks import Regime
from directive.engine.policy import Policy
from directive.engine.scope import Axis
from directive.models import (
    ASSUMES,
    TERM_MODELS,
    Custodian,
    Matter,
    Office,
    OtherBody,
    RecordType,
    Revision,
    Topic,
)
from directive.policy_json import POLICY
from foia.refusal import RefusedError

_TERM_FIELDS = ("key", "label", "description", "aliases", "retired", "merged_from")


class NoOfficeError(RefusedError):
    def __init__(self) -> None:
        super().__init__("The office has not been set up yet.")


@dataclass(frozen=True)
class InForce:
    revision: int
    policy: Policy
    clock: Regime | None

    @property
    def time_zone(self) -> ZoneInfo:
        return ZoneInfo(self.policy.time_zone)

    def day_of(self, moment: datetime) -> date:
        return timezone.localdate(moment, self.time_zone)

    def today(self) -> date:
        return self.day_of(timezone.now())


def in_force() -> InForce:
    """One small query; the policy is rebuilt only after a revision."""
    latest = Revision.objects.values_list("number", "token").last()
    if latest is None:
        raise NoOfficeError
    return _load(*latest)


@lru_cache(maxsize=2)
def _load(number: int, token: UUID) -> InForce:
    rules = Revision.objects.get(pk=number).rules
    # Any matter that has custodians of its own is in the revision.
    kept = {matter["key"]: matter for matter in rules["matters"]}
    stored = Matter.objects.order_by("pk").values(*_TERM_FIELDS, "events")
    policy = POLICY.validate_python(rules | {"matters": [kept.get(one["key"], {}) | one for one in stored]})
    return InForce(number, policy, parse_clock(rules["clock"], policy, "The directive"))


def rules_from_tables() -> dict[str, Any]:
    """What a new revision stores."""
    office = Office.objects.get()
    merged = list(Matter.objects.exclude(merged_from=[]).values_list("key", "merged_from"))
    needed = {office.default_matter_id, *(key for new, olds in merged for key in (new, *olds))}
    with_custodians = Matter.default_custodians.through.objects.values("matter")
    matters = Matter.objects.filter(Q(key__in=needed) | Q(pk__in=with_custodians))
    return {
        "office": office.name,
        "directive": office.directive,
        "time_zone": office.time_zone,
        "date_order": office.date_order,
        "fiscal_year_starts": office.fiscal_year_starts,
        "default_lookback_years": office.default_lookback_years,
        "records_begin": office.records_begin.isoformat(),
        "default_matter": office.default_matter_id,
        "release_status": office.release_status,
        "outcome_meanings": office.outcome_meanings,
        "reuse": {
            "window_days": office.reuse_window_days,
            "reusable_release_status": office.reusable_release_status,
        },
        "clauses": office.clause_numbers,
        "clock": office.clock,
        "matters": _with_defaults("matters", matters, "events"),
        "topics": _with_defaults("topics", Topic.objects.all()),
        "custodians": list(Custodian.objects.order_by("pk").values(*_TERM_FIELDS)),
        "record_types": _with_defaults("record_types", RecordType.objects.all()),
        "other_bodies": list(OtherBody.objects.values("name", "holds")),
    }


def retired_keys(axis: Axis) -> set[str]:
    """Those with no successor. They stay linked to the terms that assumed them, in case they are restored."""
    terms = TERM_MODELS[axis].objects
    merged = {old for olds in terms.values_list("merged_from", flat=True) for old in olds}
    return set(terms.filter(retired=True).values_list("key", flat=True)) - merged


def _with_defaults(axis: Axis, terms: QuerySet[Any], *more_fields: str) -> list[dict[str, Any]]:
    link, assumed_axis = ASSUMES[axis]
    retired, defaults = retired_keys(assumed_axis), defaultdict(list)
    for owner, key in terms.order_by().values_list("key", f"{link}__key"):
        if key and key not in retired:
            defaults[owner].append(key)
    return [
        term | {link: sorted(defaults[term["key"]])}
        for term in terms.order_by("pk").values(*_TERM_FIELDS, *more_fields)
    ]
