"""The files in a zip."""

import re
from io import BytesIO
from zipfile import ZipFile

from directive.validation import InputError
from intake.triage.extraction.arrival import Attachment
from intake.triage.extraction.limits import MAX_PARTS, check_count, check_size, damage_refused
from intake.triage.extraction.names import safe_name

_LITTER = re.compile(r"(?i)(^|/)(__MACOSX/|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$)")
_IS_ENCRYPTED = 1


class LockedError(InputError):
    pass


def files_in_zip(data: bytes) -> tuple[Attachment, ...]:
    with damage_refused("zip"), ZipFile(BytesIO(data)) as archive:
        members = [one for one in archive.infolist() if not (one.is_dir() or _LITTER.search(one.filename))]
        check_count(len(members), MAX_PARTS, "files in the zip")
        check_size(sum(member.file_size for member in members))
        if any(member.flag_bits & _IS_ENCRYPTED for member in members):
            raise LockedError("it is locked with a password")
        files = []
        for member in members:
            with archive.open(member) as file:
                files.append(Attachment(safe_name(member.filename), file.read(member.file_size)))
        return tuple(files)
