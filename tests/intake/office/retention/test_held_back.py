"""Erasing a case that withheld a file, or consulted on one."""

import pytest

from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.casework.consultations.actions import end_consultation
from intake.casework.consultations.models import ConsultationResult
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.files import review_file
from intake.casework.searches.actions.withholding import Withheld, cite_for_files
from intake.casework.searches.models import FileStatus
from intake.casework.searches.stops import Ground, stops_on
from intake.office.retention.actions import erase
from tests.support.before_release import consulted
from tests.support.closing import attach, close_now, closed, confirmed, marina_case, searched
from tests.support.letters import Writing


@pytest.fixture
def case(office, officer):
    return searched(confirmed(marina_case(), officer), officer)


def test_a_withheld_file_goes_and_a_re_release_still_cites_it(
    case, officer, admin, signed_in, retention_ends
):
    search = case.searches.get()
    advice, note = (
        attach(case, officer, name, name.encode(), search, FileStatus.WITHHELD) for name in ("advice", "note")
    )
    cited = {advice: Withheld(exemptions=["Privilege"], pages_withheld=3), note: Withheld(exemptions=["No"])}
    cite_for_files(case, cited, actor=officer)
    review_file(note, FileStatus.WORKING, search, actor=officer)
    close_now(case, officer)
    later = closed(marina_case(), officer)
    retention_ends()

    erase([case], actor=admin)

    assert not case.files.filter(releases=None).exists()
    body = Writing(signed_in(officer), later, "final_response").body
    assert "Withholding index:\n- Records: withheld in full (3 pages withheld), under Privilege\n\n" in body


def test_a_consultation_must_end_first_and_its_objection_outlasts_the_case(
    case, officer, admin, retention_ends
):
    file = case.files.get()
    asked = consulted(case, officer, [file])
    close_as_withdrawn(case, "", actor=officer)
    retention_ends()
    with pytest.raises(RefusedError, match="a consultation on it has not ended"):
        erase([case], actor=admin)
    end_consultation(asked, ConsultationResult.OBJECTION, in_force().today(), "Our prices", actor=officer)

    erase([case], actor=admin)

    assert [stop.ground for stop in stops_on([file.checksum], None)[file.checksum]] == [Ground.CONSULTATION]
