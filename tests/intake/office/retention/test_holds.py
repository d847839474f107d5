import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.office.imports.models import LogRow
from intake.office.retention.actions import erase, erase_imported_rows
from intake.office.retention.eligibility import erasable
from intake.office.retention.holds import lift_hold, place_hold
from priors.models import Prior
from tests.support.cases import proposed_case
from tests.support.closing import closed, marina_case
from tests.support.imports import HEADER, imported, line


def test_a_case_is_erased_only_once_every_hold_is_lifted(office, officer, supervisor, admin, retention_ends):
    case = closed(marina_case(), officer)
    holds = [place_hold(case, reason, actor=officer) for reason in ("A lawsuit", "An audit")]
    retention_ends()
    with pytest.raises(PermissionDenied):
        lift_hold(holds[0], "Settled", actor=officer)
    for hold in holds:
        assert not erasable(in_force())
        with pytest.raises(RefusedError, match="it is under a legal hold"):
            erase([case], actor=admin)
        lift_hold(hold, "Over", actor=supervisor)
    erase([case], actor=admin)
    with pytest.raises(RefusedError, match="has been erased"):
        place_hold(case, "Too late", actor=officer)


def test_it_also_keeps_the_case_whose_search_was_sent_again(office, officer, admin, retention_ends):
    first, again, other = (closed(case(), officer) for case in (marina_case, marina_case, proposed_case))
    place_hold(again, "A lawsuit", actor=officer)
    retention_ends()
    assert list(erasable(in_force())) == [other]
    with pytest.raises(RefusedError, match="rests on a search that it made"):
        erase([first], actor=admin)


def test_it_also_keeps_the_imported_row_that_it_rests_on(office, officer, admin):
    case = closed(proposed_case(), officer)
    imported(HEADER + line())
    row = LogRow.objects.get(reference="L-1")
    case.decision.bases.update(prior=Prior.objects.get(log_row=row))
    place_hold(case, "A lawsuit", actor=officer)
    with pytest.raises(RefusedError, match="legal hold"):
        erase_imported_rows([row.pk], actor=admin)


def test_a_hold_placed_while_the_erasure_page_is_open_counts(
    office, officer, admin, signed_in, retention_ends
):
    case = closed(marina_case(), officer)
    retention_ends()
    client, page = signed_in(admin), reverse("erase", query={"case": case})
    assert client.get(page).status_code == 200
    for _ in range(2):
        signed_in(officer).post(reverse("place_hold", args=[case]), {"reason": "Quill v. the office"})
    after = client.post(page, {"understood": "on"}, follow=True).text
    assert "it is under a legal hold" in after
    assert "Quill v. the office" in after
    client.post(reverse("lift_hold", args=[case, case.legal_holds.get().pk]), {"reason": "Settled"})
    assert list(erasable(in_force())) == [case]
