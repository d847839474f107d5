import pytest
from django.urls import reverse

from directive.in_force import in_force
from intake.casework.appeals.actions import appeal_case, end_appeal, extend_appeal
from intake.casework.searches.models import AppealResult, AppealSubject
from tests.support.cases import proposed_case
from tests.support.closing import closed, marina_emails
from tests.support.letters import REQUESTER, Writing


@pytest.fixture
def appeal(under, officer):
    under("us-federal", "2026-06-15")
    case = closed(proposed_case(marina_emails(), **REQUESTER), officer)
    return appeal_case(case, in_force().today(), "Too little", actor=officer)


def test_the_notices_give_the_number_and_the_date(appeal, officer, signed_in):
    client, case = signed_in(officer), appeal.case
    offered = client.get(reverse("letters", args=[case])).text
    assert ("Appeal acknowledgment" in offered, "Appeal decision" in offered) == (True, False)
    writing = Writing(client, case, "appeal_received")
    assert "Its reference is AP-0001. We will decide it by July 15, 2026." in writing.body
    writing.press("download")
    assert case.letters.get().get_absolute_url() in client.get(appeal.get_absolute_url()).text
    extend_appeal(appeal, appeal.due_on.replace(day=20), "The boxes are in storage.", actor=officer)
    body = Writing(client, case, "appeal_extension").body
    assert "The boxes are in storage.\n\nWe will decide it by July 20, 2026." in body


def test_an_appeals_page_leads_to_its_own_letter(appeal, officer, signed_in):
    appeal_case(appeal.case, in_force().today(), "Too dear", AppealSubject.FEE, actor=officer)
    address = reverse("write_letter", args=[appeal.case, "appeal_received"], query={"appeal": appeal.pk})
    client = signed_in(officer)
    assert address in client.get(appeal.get_absolute_url()).text
    assert "AP-0001" in client.get(address).context["paper"]["body"]


@pytest.mark.parametrize(
    ("result", "names_the_court", "promises_more"),
    [("affirmed", True, False), ("partly_reversed", True, True), ("reversed", False, True)],
)
def test_the_decision_says_what_comes_next(
    appeal, officer, signed_in, result, names_the_court, promises_more
):
    end_appeal(appeal, AppealResult(result), in_force().today(), "We looked again.", actor=officer)
    body = Writing(signed_in(officer), appeal.case, "appeal_decision").body
    assert "We looked again." in body
    assert ("district court" in body, "a new response" in body) == (names_the_court, promises_more)


def test_a_denial_needs_reasons_and_keeps_the_right_to_sue(appeal, officer, signed_in):
    end_appeal(appeal, AppealResult.AFFIRMED, in_force().today(), actor=officer)
    writing = Writing(signed_in(officer), appeal.case, "appeal_decision")
    assert "must give the reasons" in writing.page.text
    writing.press("preview", more_reasons="The search was adequate.")
    page = writing.press("download", body=writing.body.replace("district court", "wizard"))
    assert "The law requires these words" in page.text
    assert not appeal.case.letters.exists()
