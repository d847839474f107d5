"""An admin's changes to the list. No case changes with it."""

from collections.abc import Mapping

from directive import wording
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.exemptions.models import Exemption


@writing()
def save_exemption(
    citation: str, description: str, *, actor: User | None, replaces: Exemption | None = None
) -> Exemption:
    require(actor, Role.ADMIN)
    exemption = Exemption.objects.filter(pk=replaces.pk).first() if replaces else Exemption()
    if exemption is None:
        raise RefusedError("That exemption has been removed from the list.")
    before = str(exemption) if replaces else None
    exemption.citation, exemption.description = " ".join(citation.split()), " ".join(description.split())
    if Exemption.objects.filter(citation__iexact=exemption.citation).exclude(pk=exemption.pk).exists():
        raise RefusedError(f"{exemption.citation} is already on the list.")
    exemption.save()
    if str(exemption) != before:
        summary = f"{'Changed' if replaces else 'Added'} the exemption {exemption.citation}"
        record("exemption.saved", "office", summary, actor=actor, before=before, after=str(exemption))
    return exemption


@writing()
def remove_exemption(exemption: Exemption, *, actor: User | None) -> None:
    require(actor, Role.ADMIN)
    removed, _ = Exemption.objects.filter(pk=exemption.pk).delete()
    if removed:
        summary = f"Removed the exemption {exemption.citation}"
        record("exemption.removed", "office", summary, actor=actor, before=str(exemption))


@writing()
def add_exemptions(described: Mapping[str, str], *, actor: User | None) -> int:
    """Returns how many were new. One that is already listed keeps the office's own wording."""
    require(actor, Role.ADMIN)
    listed = {citation.casefold() for citation in Exemption.objects.values_list("citation", flat=True)}
    new = Exemption.objects.bulk_create(
        Exemption(citation=citation, description=description)
        for citation, description in described.items()
        if citation.casefold() not in listed
    )
    if new:
        summary = f"Added {wording.counted(len(new), 'exemption')}"
        record("exemption.saved", "office", summary, actor=actor, after=[str(one) for one in new])
    return len(new)
