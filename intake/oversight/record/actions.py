from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from intake.casework.cases.models import Case
from intake.casework.searches import gate
from intake.casework.searches.bundle import StreamedZip, released_files
from intake.casework.searches.models import RELEASABLE
from intake.oversight.record.archive import archive_of
from intake.oversight.record.document import Record


def export_record(case: Case, *, actor: User) -> StreamedZip:
    """The zip is made outside any transaction, so that a large one keeps no writer waiting."""
    require(actor, Role.OFFICER)
    gate.inspect([*released_files(case), *case.files.filter(status__in=RELEASABLE, withdrawal=None)])
    record = Record(case, in_force())
    archive = archive_of(record, actor)
    after = {"checksums": [exhibit.checksum for exhibit in record.exhibits if not exhibit.left_out_because]}
    case.audit("case.record_exported", "Downloaded the record, with its files", actor=actor, after=after)
    return archive
