"""An admin's changes to the office's letters and fees."""

from itertools import count
from typing import Any

from django.db.models import OuterRef, Subquery
from django.utils.text import slugify
from pydantic import TypeAdapter

from directive import wording
from directive.in_force import in_force
from directive.validation import InputError, parse
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.billing.models import CategoryChoice
from intake.casework.cases.models import OPEN, Case
from intake.casework.letters.fee_categories import categories_of
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import OfficeStationery
from intake.casework.letters.stationery import Stationery, Template


@writing()
def change(summary: str, *, actor: User | None, **parts: Any) -> None:
    """`parts` are fields of Stationery. The others stay as they are."""
    require(actor, Role.ADMIN)
    before = OfficeStationery.current()
    try:
        after = parse(TypeAdapter(Stationery), dict(before) | parts)
    except InputError as error:
        raise RefusedError(str(error)) from None
    if after != before:
        content = after.model_dump(mode="json", exclude_defaults=True)
        OfficeStationery.objects.update_or_create(defaults={"content": content})
        was, now = (one.model_dump(mode="json", include=set(parts)) for one in (before, after))
        record("stationery.changed", "office", summary, actor=actor, before=was, after=now)


@writing()
def set_template(kind: LetterKind, template: Template | None, *, actor: User | None) -> None:
    """None puts the standard wording back."""
    templates = {other: kept for other, kept in OfficeStationery.current().templates.items() if other != kind}
    if template and template != Stationery().template(kind):
        templates[kind] = template
    change(f"Changed the template: {kind.label}", templates=templates, actor=actor)


@writing()
def set_fee_category(key: str, terms: dict[str, Any], *, actor: User | None) -> None:
    """With no key it is a new one. `terms` are the other fields of a FeeCategory."""
    rows = {one.key: dict(one) for one in categories_of(OfficeStationery.current(), in_force())}
    if any(row["name"].casefold() == terms["name"].casefold() for row in rows.values() if row["key"] != key):
        raise RefusedError(f"There is already a category called {terms['name']}.")
    if not key:
        stem = slugify(terms["name"]).replace("_", "-")[:40] or "category"
        key = next(one for number in count(1) if (one := f"{stem}-{number}".removesuffix("-1")) not in rows)
    if terms.get("is_default"):
        rows = {other: row | {"is_default": False} for other, row in rows.items()}
    rows[key] = terms | {"key": key}
    change(f"Saved the fee category: {terms['name']}", fee_categories=list(rows.values()), actor=actor)


@writing()
def remove_fee_category(key: str, *, actor: User | None) -> None:
    latest = CategoryChoice.objects.filter(case=OuterRef("pk")).order_by("-pk").values("key")[:1]
    if in_it := Case.objects.alias(category=Subquery(latest)).filter(state__in=OPEN, category=key):
        references = wording.listed((case.reference for case in in_it), 5)
        raise RefusedError(f"First choose another category for the open cases in this one: {references}.")
    kept = [one for one in categories_of(OfficeStationery.current(), in_force()) if one.key != key]
    change(f"Removed the fee category: {key}", fee_categories=kept, actor=actor)
