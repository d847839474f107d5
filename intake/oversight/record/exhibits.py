"""The files of a record, numbered. One that was withdrawn is not among them."""

from typing import NamedTuple

from django.db.models import Q

from intake.casework.cases.models import Case
from intake.casework.mailbox.models import AUTOMATIC, MailKind
from intake.casework.searches.bundle import ever_released
from intake.casework.searches.gate import File
from intake.casework.searches.models import ReleasedFile
from intake.casework.searches.stops import TAKEN_BACK, stops_on


class Exhibit(NamedTuple):
    number: int
    folder: str
    standing: str
    name: str
    checksum: str
    size: int
    is_internal: bool
    # If not empty, the record names the file but its archive does not hold it.
    left_out_because: str


def exhibits_of(case: Case) -> list[Exhibit]:
    """Each file once: one that went out is listed under its release, by the name it went out with."""
    stands = ever_released(case)
    sent = sorted((file for file in stands if not file.is_withdrawn), key=lambda file: file.release_id)
    numbers = dict(case.releases.values_list("pk", "number"))
    gone_out = {file.case_file_id for file in sent}
    kept = (file for file in case.files.filter(withdrawal=None) if file.pk not in gone_out)
    # A bounce of anything but a letter may quote a link that still works.
    may_hold_link = Q(kind__in=AUTOMATIC, letter=None)
    placed: list[tuple[str, str, File, bool]] = [
        *(
            ("request", "Attached to the request" if file.is_attachment else "The request", file, True)
            for file in case.arrived_files.all()
        ),
        *(
            ("mail", f"{mail.get_kind_display()} from {mail.sender}", mail, True)
            for mail in case.mail.exclude(Q(kind=MailKind.REQUEST) | Q(checksum="") | may_hold_link)
        ),
        *(
            (f"release-{numbers[one.release_id]}", f"Release {numbers[one.release_id]}", one, False)
            for one in sent
        ),
        *(
            ("not-released", f"Not released. {one.get_status_display()}", one, not one.is_releasable)
            for one in kept
        ),
    ]
    stops, exhibits = stops_on([file.checksum for _, _, file, _ in placed], case), []
    for number, (folder, standing, file, is_internal) in enumerate(placed, 1):
        reasons = [
            one.words for one in stops.get(file.checksum, ()) if one.ground in TAKEN_BACK or not is_internal
        ]
        if isinstance(file, ReleasedFile) and not stands[file]:
            reasons.append("has been taken back")
        why = f"it {reasons[0]}" if reasons else ""
        exhibits.append(
            Exhibit(number, folder, standing, file.name, file.checksum, file.size, is_internal, why)
        )
    return exhibits
