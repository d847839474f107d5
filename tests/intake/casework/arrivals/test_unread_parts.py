from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.actions.rereading import read_again
from intake.casework.cases.models import Case
from intake.casework.desk.actions import settle_doubt
from intake.triage.reading.result import Reading
from tests.support.cases import QUARRY_TEXT, read
from tests.support.request_files import eml

SHEET = [("sites.xls", bytes(range(256)))]


def test_an_unread_attachment_holds_a_rerelease_until_the_officer_has_seen_it(upload, desk, officer):
    upload({"a.eml": eml(QUARRY_TEXT, files=SHEET)})
    case = read(Case.objects.get())
    assert case.proposal.route == "clarify"
    assert "sites.xls" in case.proposal.line["reason"]

    read_again(case, actor=officer)
    case = read(case)
    assert case.proposal.route == "clarify"
    assert "I have read the file" in desk.get(case.get_absolute_url()).text

    settle_doubt(case, case.proposal.reading_id, "unread_file", actor=officer)
    assert Case.objects.get().proposal.disposition == "PARTIAL"


def test_a_reading_entered_by_hand_before_any_other_is_asked_too(upload, officer):
    upload({"a.eml": eml(QUARRY_TEXT, files=SHEET)})
    proposal = correct_reading(Case.objects.get(), Reading("form"), None, actor=officer)
    assert [question.kind for question in proposal.reading.reading.questions] == ["unread_file"]


def test_a_pasted_form_loses_its_unticked_choices_but_is_kept_whole(desk):
    form = "Please send for the quarry:\n[ ] Permits\n[x] Emails"
    desk.post("/requests/new/", {"text": form, "received_on": "2026-03-04"})
    case = Case.objects.get()
    assert case.text == "Please send for the quarry:\n- Emails"
    assert desk.get(case.arrived_files.get().get_absolute_url()).getvalue() == form.encode()


def test_an_unread_attachment_does_not_stop_a_search(upload):
    upload({"a.eml": eml("Please send the contracts for the quarry from 2012.", files=SHEET)})
    proposal = read(Case.objects.get()).proposal
    assert proposal.disposition == "DISTINCT"
    assert [question.kind for question in proposal.reading.reading.questions] == ["unread_file"]
