"""Whether a request is for the requester's own records, and whether their files must wait."""

from django.db.models import Prefetch, Q, QuerySet

from intake.casework.cases.models import Case, StoredReading
from intake.casework.identity.models import UNVERIFIED, IdentityStatus
from intake.triage.reading.offline.cautions import OWN_RECORDS
from intake.triage.reading.own_records import own_records_in

# As text, since SQLite cannot look inside a JSON list.
_MODEL_NOTICED = Q(reader="model", content__icontains='"own_records"')


def with_identity(cases: QuerySet[Case]) -> QuerySet[Case]:
    """So that `identity_status` makes no query for each case."""
    noticed = Prefetch("readings", StoredReading.objects.filter(_MODEL_NOTICED), to_attr="model_noticed")
    return cases.prefetch_related("identity_checks", "answers", noticed)


def noticed_words(case: Case) -> str:
    """The requester's words that suggest it. Correcting the reading does not take them back."""
    for text in (case.text, *(answer.text for answer in case.answers.all())):
        if found := own_records_in(text):
            return found.of(text)
    read = vars(case).get("model_noticed")
    if read is None:
        read = case.readings.filter(_MODEL_NOTICED)
    phrases = (one.phrase for stored in read for one in stored.reading.questions if one.kind == "own_records")
    # The readers' own cue is loose, as it only holds up a re-release.
    return next((phrase for phrase in phrases if not OWN_RECORDS.fullmatch(phrase)), "")


def identity_status(case: Case) -> IdentityStatus | None:
    """None if the question has not come up."""
    if latest := max(case.identity_checks.all(), key=lambda check: check.pk, default=None):
        return IdentityStatus(latest.status)
    return IdentityStatus.TO_CHECK if noticed_words(case) else None


def is_for_own_records(case: Case) -> bool:
    return identity_status(case) not in (None, IdentityStatus.NOT_OWN_RECORDS)


def is_for_requester_alone(case: Case) -> bool:
    """It is for their own records, or was at some time answered for them only."""
    return is_for_own_records(case) or case.closings.filter(fit_for_anyone=False).exists()


def is_unverified(case: Case) -> bool:
    """It is for the requester's own records, and they have not proved who they are."""
    return identity_status(case) in UNVERIFIED


def files_must_wait(case: Case) -> bool:
    """For the requester's own page, where nobody hands the files over.

    It also holds those of a case that was answered for this requester alone, however it was read.
    """
    if identity_status(case) == IdentityStatus.VERIFIED:
        return False
    closing = case.closings.exclude(fit_for_anyone=None).last()
    resent = case.releases.filter(resends__restricted__icontains='"requester_only"')
    return is_unverified(case) or bool(closing and not closing.fit_for_anyone) or resent.exists()
