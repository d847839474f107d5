"""Record what is held back, and under which exemptions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from directive import wording
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.exemptions.citations import each_once
from intake.casework.searches.models import HELD_BACK, OWN, CaseFile, FileStatus, Search, Withholding


@dataclass(frozen=True, kw_only=True)
class Withheld:
    exemptions: Sequence[str]
    description: str = ""
    pages_released: int | None = None
    pages_withheld: int | None = None


@writing()
def cite_for_files(case: Case, files: Mapping[CaseFile, Withheld], *, actor: User) -> None:
    """Each takes the place of whatever was recorded for its file."""
    require_move(case, Move.CHANGE_FILES, actor)
    stored = case.files.select_related("withholding").in_bulk([file.pk for file in files])
    before, after = {}, {}
    for file, withheld in ((stored[one.pk], files[one]) for one in files):
        if file.is_withdrawn or file.status not in HELD_BACK:
            raise RefusedError(f"{file} is no longer marked as redacted or withheld.")
        if file.status == FileStatus.WITHHELD and withheld.pages_released:
            raise RefusedError(f"{file} is withheld in full, so none of its pages is released.")
        recorded, values = getattr(file, "withholding", None), _checked(withheld)
        if (was := recorded and _values_of(recorded)) != values:
            Withholding.objects.update_or_create(case=case, file=file, defaults=values)
            before[file.pk], after[file.pk] = was, values
    if after:
        summary = f"Cited exemptions for {wording.listed((stored[pk].name for pk in after), 3)}"
        case.audit("case.file_exempted", summary, actor=actor, before=before, after=after)


@writing()
def record_withholding(
    case: Case,
    withheld: Withheld,
    *,
    actor: User,
    search: Search | None = None,
    replaces: Withholding | None = None,
) -> Withholding:
    """For records withheld in full of which the desk has no file. The same again adds nothing."""
    require_move(case, Move.CHANGE_FILES, actor)
    values = _checked(withheld) | {"pages_released": None}
    if not values["description"]:
        raise RefusedError("Describe the records.")
    if search and not case.searches.filter(pk=search.pk, state__in=OWN).exists():
        raise RefusedError(f"{case} is not doing that search.")
    entry = _still_there(replaces) if replaces else Withholding(case=case)
    others = case.withholdings.filter(file=None, search=search, description=values["description"])
    if same := others.exclude(pk=entry.pk).first():
        if replaces or _values_of(same) != values:
            raise RefusedError(f"“{same}” is already recorded. Change that entry, or describe these apart.")
        return same
    before = _values_of(entry) | {"search": entry.search_id} if replaces else None
    if before != (after := values | {"search": search and search.pk}):
        for name, value in (values | {"search": search}).items():
            setattr(entry, name, value)
        entry.save()
        summary = f"Recorded as withheld in full, with no file: {entry}"
        case.audit("case.withholding_recorded", summary, actor=actor, before=before, after=after)
    return entry


@writing()
def remove_withholding(entry: Withholding, *, actor: User) -> None:
    require_move(entry.case, Move.CHANGE_FILES, actor)
    entry = _still_there(entry)
    summary = f"Removed from the withholding index: {entry}"
    entry.case.audit("case.withholding_removed", summary, actor=actor, before=_values_of(entry))
    entry.delete()


def _checked(withheld: Withheld) -> dict[str, Any]:
    if not (cited := each_once(withheld.exemptions)):
        raise RefusedError("Cite at least one exemption.")
    return _values_of(withheld) | {"exemptions": cited, "description": " ".join(withheld.description.split())}


def _values_of(entry: Withholding | Withheld) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in Withheld.__dataclass_fields__}


def _still_there(entry: Withholding) -> Withholding:
    if stored := Withholding.objects.filter(pk=entry.pk).first():
        return stored
    raise RefusedError("That entry has been removed.")
