"""An office's confirmed decisions, as labelled cases. Only this module of the package needs the database."""

import json
import os
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from django.db.models import Q

from directive.engine.fill import fill
from directive.engine.scope import AXES, NAME_LISTS, Item
from directive.in_force import InForce, in_force
from directive.validation import InputError
from foia.audit.actions import record
from intake.casework.cases.models import Case, Decision, Kind, State


def export_cases(target: Path) -> int:
    """Returns how many were written. The file holds requesters' words, so only its owner can read it."""
    lines = [json.dumps(case) + "\n" for case in labelled_cases(in_force())]
    if not lines:
        raise InputError("the desk has no confirmed decision on a written request yet")
    try:
        file = open(target, "x", opener=lambda path, flags: os.open(path, flags, 0o600))  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{target}: {error.strerror}") from None
    try:
        with file:
            file.writelines(lines)
    except OSError as error:
        target.unlink()
        raise InputError(f"{target}: {error.strerror}") from None
    record("office.cases_exported", "office", f"Exported {len(lines):,} labelled cases", actor=None)
    return len(lines)


def labelled_cases(office: InForce) -> Iterator[dict[str, Any]]:
    """A reading that rests on the requester's answer to a question is no label for the first text."""
    cases = (
        Case.objects.filter(decision__kind__in=[Kind.CONFIRM, Kind.REFER])
        .exclude(Q(text="") | Q(state=State.WITH_SUPERVISOR) | Q(decision__verdict__upheld=False))
        .exclude(decisions__kind=Kind.CLARIFY)
    )
    for case in cases.select_related("decision__proposal__reading").order_by("number").iterator(200):
        assert case.decision is not None
        yield {
            "id": case.reference,
            "received": case.received_on.isoformat(),
            "text": case.text,
            **_label(case.decision, office),
        }


def _label(decision: Decision, office: InForce) -> dict[str, Any]:
    proposal = decision.proposal
    if decision.kind == Kind.REFER or proposal is None:
        return {"kind": "referred", "route": "refer"}
    items = []
    for item in (read.stated for read in proposal.reading.reading.items):
        # An item cannot leave a period out, so it becomes one item for each stretch that is left.
        stretches = fill(item, office.policy, proposal.received_on) if item.exclude_periods else [item]
        windows = dict.fromkeys((one.window_from, one.window_to) for one in stretches)
        items += [_stated(item, first, last) for first, last in windows]
    return {
        "kind": "corrected" if proposal.reading.author_id else "accepted",
        "received": proposal.received_on.isoformat(),
        "route": "propose",
        "items": items,
        # Or the case's own production would make it a duplicate of itself.
        "priors_before": office.day_of(decision.created_at).isoformat(),
    }


def _stated(item: Item, first: date | None, last: date | None) -> dict[str, Any]:
    fields = {axis: item.stated(axis) for axis in (*AXES, *NAME_LISTS)} | {
        "window_from": first and first.isoformat(),
        "window_to": last and last.isoformat(),
        "exclude": dict(item.exclude),
    }
    return {name: value for name, value in fields.items() if value}
