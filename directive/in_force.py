"""The directive in force, as a Policy."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils import timezone

from directive.clock_setting import parse_clock
from directive.clocks import Regime
from directive.engine.policy import Policy
from directive.models import Custodian, Matter, Office, OtherBody, RecordType, Revision, Topic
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
    matters = list(Matter.objects.order_by("pk").values(*_TERM_FIELDS, "events"))
    rules = Revision.objects.get(pk=number).rules
    policy = POLICY.validate_python(rules | {"matters": matters})
    return InForce(number, policy, parse_clock(rules["clock"], policy, "The directive"))


def rules_from_tables() -> dict[str, Any]:
    """What a new revision stores."""
    office = Office.objects.get()
    merged = list(Matter.objects.exclude(merged_from=[]).values_list("key", "merged_from"))
    needed = {office.default_matter_id, *(key for new, olds in merged for key in (new, *olds))}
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
        "reuse": {
            "window_days": office.reuse_window_days,
            "reusable_release_status": office.reusable_release_status,
        },
        "clauses": office.clause_numbers,
        "clock": office.clock,
        "matters": list(Matter.objects.filter(key__in=needed).order_by("pk").values(*_TERM_FIELDS, "events")),
        "topics": _with_defaults(Topic, "default_custodians"),
        "custodians": list(Custodian.objects.order_by("pk").values(*_TERM_FIELDS)),
        "record_types": _with_defaults(RecordType, "default_topics"),
        "other_bodies": list(OtherBody.objects.values("name", "holds")),
    }


def _with_defaults(model: type[Topic | RecordType], link: str) -> list[dict[str, Any]]:
    return [
        {field: getattr(term, field) for field in _TERM_FIELDS}
        | {link: sorted(default.key for default in getattr(term, link).all())}
        for term in model.objects.order_by("pk").prefetch_related(link)
    ]
