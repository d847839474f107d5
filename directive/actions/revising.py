"""Adopt the directive, change its rules, and put each change in force."""

from dataclasses import replace
from typing import Any

from directive import wording
from directive.actions.term_rows import (
    columns_of,
    link_defaults,
)
from directive.clause_text import clauses_of
from directive.clock_setting import clock_as_json, clock_changes, parse_clock
from directive.clocks import Regime
from directive.engine import policy as engine
from directive.engine.scope import AXES
from directive.in_force import in_force, rules_from_tables
from directive.models import (
    ASSUMES,
    TERM_MODELS,
    Clause,
    Office,
    OtherBody,
    Revision,
)
from directive.policy_json import parse_policy
from directive.validation import InputError
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError


@writing()
def adopt(
    policy: engine.Policy, clause_text: str = "", clock: Regime | None = None, *, actor: User | None
) -> Revision:
    """Set the office up. Done once."""
    require(actor, Role.ADMIN)
    if existing := Office.objects.first():
        raise RefusedError(f"This desk already belongs to {existing.name}.")
    for axis in AXES:
        model: Any = TERM_MODELS[axis]
        model.objects.bulk_create((model(**columns_of(axis, term)) for term in getattr(policy, axis)), 500)
    for axis in ASSUMES:
        link_defaults(axis, getattr(policy, axis))
    bodies = {body.name: body.holds for body in policy.other_bodies}
    OtherBody.objects.bulk_create(OtherBody(name=name, holds=holds) for name, holds in bodies.items())
    Clause.objects.bulk_create(Clause(**clause._asdict()) for clause in clauses_of(policy, clause_text))
    Office.objects.create(
        name=policy.office,
        directive=policy.directive,
        time_zone=policy.time_zone,
        date_order=policy.date_order,
        fiscal_year_starts=policy.fiscal_year_starts,
        default_lookback_years=policy.default_lookback_years,
        records_begin=policy.records_begin,
        default_matter_id=policy.default_matter,
        reuse_window_days=policy.reuse.window_days,
        release_status=list(policy.release_status),
        reusable_release_status=list(policy.reuse.reusable_release_status),
        outcome_meanings=dict(policy.outcome_meanings),
        clause_numbers=dict(policy.clauses),
        clock=clock_as_json(clock),
    )
    return put_in_force(f"Adopted {policy.directive}", actor, after=rules_from_tables())


@writing()
def revise(note: str, *, actor: User | None, before: Any = None, after: Any = None) -> Revision:
    """Put in force what this transaction changed in the directive's tables, or refuse all of it."""
    require(actor, Role.ADMIN)
    return put_in_force(note, actor, before, after)


@writing()
def change_rules(values: dict[str, Any], *, actor: User | None) -> Revision:
    """`values` are fields of Office."""
    require(actor, Role.ADMIN)
    office = Office.objects.get()
    after = {field: value for field, value in values.items() if value != getattr(office, field)}
    if not after:
        raise RefusedError("Nothing was changed.")
    before = {field: getattr(office, field) for field in after}
    Office.objects.update(**after)
    names = wording.listed(str(getattr(Office, field).field.verbose_name) for field in after)
    return put_in_force(f"Changed the office's {names}", actor, before, after)


@writing()
def set_clock(clock: Regime, *, actor: User | None, time_zone: str = "") -> None:
    """The clock runs in the office's time zone, whatever its own says. `time_zone` changes the office's."""
    require(actor, Role.ADMIN)
    office, before = Office.objects.get(), in_force().clock
    office.time_zone = time_zone or office.time_zone
    clock = replace(clock, time_zone=office.time_zone)
    if clock != before:
        office.clock = clock_as_json(clock)
        office.save(update_fields=["clock", "time_zone"])
        put_in_force(f"The clock: {clock_changes(before, clock)}", actor, clock_as_json(before), office.clock)


def put_in_force(note: str, actor: User | None, before: Any = None, after: Any = None) -> Revision:
    """The last step of every action, once it has checked the role and changed the tables."""
    rules = rules_from_tables()
    try:
        parse_clock(rules["clock"], parse_policy(rules, "The directive"), "The directive")
    except InputError as error:
        raise RefusedError(str(error)) from None
    revision = Revision.objects.create(
        number=(Revision.objects.values_list("number", flat=True).last() or 0) + 1,
        author=actor,
        note=note,
        rules=rules,
        clauses=list(Clause.objects.values("number", "title", "text")),
    )
    record("directive.revised", f"revision:{revision.number}", note, actor=actor, before=before, after=after)
    return revision
