"""The files of a record, numbered. A file that was withdrawn or taken back is not among them."""

from typing import NamedTuple

from intake.casework.arrivals.models import ArrivedFile
from intake.casework.cases.models import Case
from intake.casework.searches.bundle import released_files
from intake.casework.searches.models.files import HeldFile


class Exhibit(NamedTuple):
    number: int
    folder: str
    standing: str
    name: str
    checksum: str
    size: int


def exhibits_of(case: Case) -> list[Exhibit]:
    """Each file once: one that went out is listed under its release, by the name it went out with."""
    arrived, sent = case.arrived_files.all(), sorted(released_files(case), key=lambda file: file.release_id)
    numbers = dict(case.releases.values_list("pk", "number"))
    gone_out = {file.case_file_id for file in sent}
    kept = (file for file in case.files.filter(withdrawal=None) if file.pk not in gone_out)
    placed: list[tuple[str, str, ArrivedFile | HeldFile]] = [
        *(
            ("request", "Attached to the request" if file.is_attachment else "The request", file)
            for file in arrived
        ),
        *(
            (f"release-{numbers[file.release_id]}", f"Release {numbers[file.release_id]}", file)
            for file in sent
        ),
        *(("not-released", f"Not released. {file.get_status_display()}", file) for file in kept),
    ]
    return [
        Exhibit(number, folder, standing, file.name, file.checksum, file.size)
        for number, (folder, standing, file) in enumerate(placed, 1)
    ]
