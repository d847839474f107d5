"""Closing without a search, the withholding index, and the office's own tracking numbers."""

from typing import Any

from foia import storage
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.tasks import read_case
from intake.casework.cases.tracking_numbers import STANDARD_PATTERN, next_case_number
from intake.casework.exemptions.actions import add_exemptions
from intake.casework.numbering.actions import set_numbering
from intake.casework.searches.actions import closing, files, withholding
from intake.casework.searches.models import ClosingKind, FileStatus
from intake.office.demo.stage import Stage, step


@step()
def list_exemptions(stage: Stage, described: dict[str, str]) -> None:
    add_exemptions(described, actor=stage.admin)


@step()
def hold_back(stage: Stage, file_name: str, status: str, details: dict[str, Any]) -> None:
    """With no name, the records have no file."""
    case, search, withheld = stage.case, stage.case.searches.first(), withholding.Withheld(**details)
    if not file_name:
        withholding.record_withholding(case, withheld, search=search, actor=stage.officer)
        return
    stored = storage.keep([f"A sample record, standing for {file_name}.\n".encode()])
    file = files.add_file(
        case, file_name, stored, search=search, status=FileStatus(status), actor=stage.officer
    )
    withholding.cite_for_files(case, {file: withheld}, actor=stage.officer)


@step(days=2)
def close_without_search(stage: Stage, kind: str, details: dict[str, Any]) -> None:
    closing.close_without_search(stage.case, ClosingKind(kind), **details, actor=stage.officer)


@step()
def arrive_numbered(stage: Stage, pattern: str, number: int, requester: str, text: str) -> None:
    """The office then goes back to the standard numbers, which the manual's examples use."""
    set_numbering(pattern, next_number=number, actor=stage.admin)
    case, _ = open_case(
        text, Particulars(received_on=stage.today, requester_name=requester), actor=stage.officer
    )
    set_numbering(STANDARD_PATTERN, next_number=next_case_number(), actor=stage.admin)
    read_case(case.number)
    stage.cases[stage.name] = case
