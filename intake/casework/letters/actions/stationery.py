"""An admin's changes to the office's letters and fees."""

from typing import Any

from pydantic import TypeAdapter

from directive.validation import InputError, parse
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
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
