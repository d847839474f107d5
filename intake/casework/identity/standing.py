"""Whether a request is for the requester's own records, and whether their files must wait."""

from intake.casework.cases.models import Case
from intake.casework.identity.models import IdentityStatus


def noticed_words(case: Case) -> str:
    """The words in which a reader saw a request for one's own records. Empty if none did.

    An officer's correction of the reading does not take them back: only an IdentityCheck does.
    """
    read = case.readings.filter(content__icontains='"own_records"')
    questions = (question for stored in read for question in stored.reading.questions)
    return next((one.phrase or one.text for one in questions if one.kind == "own_records"), "")


def identity_status(case: Case) -> IdentityStatus | None:
    """None if the question has not come up."""
    if latest := case.identity_checks.last():
        return IdentityStatus(latest.status)
    return IdentityStatus.TO_CHECK if noticed_words(case) else None


def is_for_own_records(case: Case) -> bool:
    return identity_status(case) not in (None, IdentityStatus.NOT_OWN_RECORDS)


def is_unverified(case: Case) -> bool:
    """It is for the requester's own records, and they have not proved who they are."""
    return identity_status(case) in (IdentityStatus.TO_CHECK, IdentityStatus.NOT_PROVED)


def files_must_wait(case: Case) -> bool:
    """For the requester's own page, where nobody hands the files over.

    It also holds those of a case that was answered for this requester alone, however it was read.
    """
    if identity_status(case) == IdentityStatus.VERIFIED:
        return False
    closing = case.closings.exclude(fit_for_anyone=None).last()
    # As text, since SQLite cannot look inside a JSON list.
    resent = case.releases.filter(resends__restricted__icontains='"requester_only"')
    return is_unverified(case) or bool(closing and not closing.fit_for_anyone) or resent.exists()
