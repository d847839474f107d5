"""Keep each custodian's contacts."""

from collections import defaultdict
from collections.abc import Sequence

from directive.engine.policy import Policy
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from intake.casework.custodians.models import Contact


def contacts_by_custodian(policy: Policy) -> dict[str, list[Contact]]:
    """A custodian that was merged into another leaves it its contacts."""
    found: dict[str, dict[str, Contact]] = defaultdict(dict)
    for contact in Contact.objects.all():
        found[policy.successor("custodians", contact.custodian)].setdefault(contact.email.lower(), contact)
    return {custodian: list(contacts.values()) for custodian, contacts in found.items()}


@writing()
def set_contacts(custodian: str, contacts: Sequence[Contact], *, actor: User | None) -> None:
    """`contacts` are unsaved, and take the place of those that the custodian has."""
    require(actor, Role.ADMIN)
    policy = in_force().policy
    stored = Contact.objects.filter(custodian__in=policy.lineage("custodians", custodian))
    before, after = list(map(str, stored)), list(map(str, contacts))
    if before == after:
        return
    stored.delete()
    Contact.objects.bulk_create(
        Contact(custodian=custodian, name=one.name, email=one.email) for one in contacts
    )
    summary = f"Changed the contacts of {policy.label('custodians', custodian)}"
    record("custodian.contacts_set", "office", summary, actor=actor, before=before, after=after)
