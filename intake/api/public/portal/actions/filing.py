"""File a request through the public form, or count one that the library made needless."""

from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.crypto import salted_hmac

from directive.in_force import in_force
from foia.accounts.tokens.models import digest_of
from foia.audit.actions import writing
from intake.api.public.portal.actions.links import acknowledge
from intake.api.public.portal.models import LinkPurpose, RequesterLink
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.models import Case
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.outsiders.models import FormUse
from intake.casework.tracks.actions import record_request
from intake.casework.tracks.models import RequestKind


@dataclass(frozen=True, kw_only=True)
class Filing:
    """What a visitor sent."""

    # The form's random key, which only their browser knows.
    visit: str
    text: str
    name: str = ""
    organisation: str = ""
    email: str = ""
    address: str = ""
    is_about_them: bool = False
    # Their reasons for each thing that they also ask for.
    grounds: dict[RequestKind, str] = field(default_factory=dict)
    asks_only_for_rest: bool = False

    @property
    def token(self) -> str:
        """Of its link. The same form sent twice gets the same one, though no token is stored."""
        return salted_hmac("filing", repr(self), algorithm="sha256").hexdigest()[:48]


@writing()
def file_request(filing: Filing) -> Case:
    now = timezone.now()
    particulars = Particulars(
        received_on=in_force().day_of(now),
        received_at=now,
        requester_name=filing.name,
        requester_org=filing.organisation,
        requester_email=filing.email,
        requester_address=filing.address,
    )
    case, is_new = open_case(filing.text, particulars, actor=None, submission=f"form {filing.token}")
    if not is_new:
        return case
    case.audit("case.filed_by_form", "Filed through the public form", actor=None)
    for kind, grounds in filing.grounds.items():
        record_request(case, kind, case.received_on, grounds, actor=None)
    if filing.is_about_them:
        note = "The requester ticked that the records are about them."
        record_check(case, IdentityStatus.TO_CHECK, case.received_on, note, actor=None)
    # Whatever they took from the library, it did not save this request.
    FormUse.objects.filter(visit=digest_of(filing.visit)).delete()
    FormUse.objects.create(day=case.received_on, case=case, asked_only_for_rest=filing.asks_only_for_rest)
    RequesterLink.issue(token=filing.token, case=case, purpose=LinkPurpose.FILED)
    acknowledge(case)
    return case


@writing()
def count_saved_request(visit: str) -> None:
    """Bookkeeping, so it has no audit event."""
    FormUse.objects.get_or_create(visit=digest_of(visit), defaults={"day": in_force().today()})
