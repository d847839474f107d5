"""Files that were once misread, from their bytes to their proposals."""

from datetime import date
from functools import cache
from pathlib import Path

import pytest

from directive.engine.prior_index import PriorIndex
from directive.folder import read_office
from intake.triage.checking import FileChecker
from intake.triage.readers import Readers
from intake.triage.reading.offline import OfflineReader

SAMPLES = Path(__file__).parent / "samples"
MARCH_4 = date(2026, 3, 4)
QUARRY = ("PARTIAL", ["P-027"], "2024-07-01", "2026-03-04")
PERMIT = ("DUPLICATE", ["P-001"], None, None)
INSPECTIONS = ("DUPLICATE", ["P-002"], None, None)
PERMIT_AND_FOUNDRY = ("PARTIAL", ["P-001", "P-021"], "2025-04-01", "2025-12-31")
PROPOSALS = {
    "form-ticks.txt": INSPECTIONS,
    "form-title.txt": INSPECTIONS,
    "form-two-lines.txt": ("DUPLICATE", ["P-001", "P-002"], None, None),
    "word-ticks.docx": INSPECTIONS,
    "word-dropdown.docx": PERMIT,
    "word-inserted-part.docx": PERMIT_AND_FOUNDRY,
    "word-settings.rtf": QUARRY,
    "struck-out.rtf": PERMIT,
    "letter.odt": QUARRY,
    "pdf-typed-on.pdf": PERMIT_AND_FOUNDRY,
    "pdf-fields.pdf": PERMIT,
    "two-attachments.eml": PERMIT_AND_FOUNDRY,
    "forward-tagged.eml": QUARRY,
    "forward-numeric-date.eml": ("PARTIAL", ["P-027"], "2024-07-01", "2026-02-25"),
    "cover-disclaimer.eml": QUARRY,
    "relay-footer.eml": QUARRY,
    "portal-table.eml": QUARRY,
    "signed.eml": QUARRY,
    "signed.msg": QUARRY,
    "winmail.eml": QUARRY,
}


@cache
def cascadia():
    office = read_office(Path(__file__).parents[4] / "fixtures/offices/cascadia")
    return office.policy, PriorIndex((entry.search() for entry in office.priors), office.policy)


def checked(name):
    received = None if name.endswith((".eml", ".msg")) else MARCH_4
    (result,) = FileChecker(*cascadia(), Readers(OfflineReader()), received).results(SAMPLES / name)
    return result


@pytest.mark.parametrize("name", PROPOSALS)
def test_a_sample_gets_its_proposal_and_its_requester(name):
    line = (result := checked(name)).as_line()
    fields = ("disposition", "matched_priors", "residual_from", "residual_to")
    assert tuple(line[field] for field in fields) == PROPOSALS[name], line["reason"]
    assert result.requester == "Odile Farrant"


@pytest.mark.parametrize(
    ("name", "cause"), [("bounce.eml", "delivery report"), ("pdf-dynamic-form.pdf", "XFA")]
)
def test_a_sample_that_needs_a_person_says_why(name, cause):
    line = checked(name).as_line()
    assert (line["route"], line["matched_priors"]) == ("clarify", [])
    assert cause in line["reason"]
