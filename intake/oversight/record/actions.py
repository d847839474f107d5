from typing import IO

from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from intake.casework.cases.models import Case
from intake.oversight.record.archive import archive_of
from intake.oversight.record.document import Record


def export_record(case: Case, *, actor: User) -> IO[bytes]:
    """The zip is made outside any transaction, so that a large one keeps no writer waiting."""
    require(actor, Role.OFFICER)
    record = Record(case, in_force())
    archive = archive_of(record)
    after = {"checksums": [exhibit.checksum for exhibit in record.exhibits]}
    case.audit("case.record_exported", "Downloaded the record, with its files", actor=actor, after=after)
    return archive
