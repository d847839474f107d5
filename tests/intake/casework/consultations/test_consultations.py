from datetime import date

import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.consultations.actions import end_consultation, move_disclosure_date
from intake.casework.consultations.models import ConsultationResult
from intake.casework.searches import gate
from intake.casework.searches.actions.clearing import clear
from intake.casework.searches.actions.files import review_files
from intake.casework.searches.models import Channel, FileStatus
from intake.casework.searches.stopped_files import stopped_files
from tests.support.before_release import consulted
from tests.support.cases import proposed_case
from tests.support.closing import attach, close_now, confirmed, marina_case, released, searched
from tests.support.pages import form_values, words
from tests.support.time_travel import make_it

TODAY = date(2026, 3, 10)


@pytest.fixture
def case(office, officer, monkeypatch):
    make_it(monkeypatch, TODAY)
    return searched(
        confirmed(marina_case(), officer), officer, {"memo.txt": b"Memo", "prices.txt": b"Prices"}
    )


@pytest.fixture
def prices(case):
    return case.files.get(name="prices.txt")


def names(release):
    return [file.name for file in release.files.all()]


def test_the_rest_can_go_out_meanwhile(case, prices, officer):
    consultation = consulted(case, officer, [prices])
    assert names(released(case, officer)) == ["memo.txt"]
    with pytest.raises(RefusedError, match="waits on the consultation with Harbour Fuels"):
        close_now(case, officer)
    end_consultation(consultation, ConsultationResult.NO_OBJECTION, TODAY, actor=officer)
    close_now(case, officer)
    assert names(case.releases.last()) == ["prices.txt"]


def test_a_copy_is_held_on_every_case_and_channel_but_staff_can_read_it(case, prices, officer, supervisor):
    consulted(case, officer, [prices])
    other = confirmed(proposed_case(), officer)
    copy = attach(other, officer, "another name.txt", b"Prices")
    with pytest.raises(RefusedError, match=f"held back until a party consulted on {case} has answered"):
        released(other, officer)
    with pytest.raises(RefusedError, match="cannot be let out by you"):
        clear(other, [file.token for file in stopped_files(other)], "Hurry", actor=supervisor)
    with pytest.raises(RefusedError, match="held back"):
        gate.let_out([copy], Channel.PUBLICATION, case=None, actor=supervisor)
    assert b"".join(gate.download(prices, case=case, actor=officer)) == b"Prices"


def test_the_whole_release_includes_later_files_and_earlier_productions(office, officer):
    case = confirmed(proposed_case(), officer)
    consulted(case, officer, holds_everything=True)
    later = attach(case, officer)
    with pytest.raises(RefusedError, match="consultation holds"):
        released(case, officer)
    with pytest.raises(RefusedError, match="held back"):
        gate.let_out([later], Channel.LETTER, case=case, actor=officer)


def test_an_objection_needs_its_day_and_then_a_reason(case, prices, officer, monkeypatch):
    consultation = consulted(case, officer, [prices])
    end_consultation(consultation, ConsultationResult.OBJECTION, TODAY, "Trade secret", actor=officer)
    move_disclosure_date(consultation, date(2026, 3, 20), actor=officer)
    make_it(monkeypatch, "2026-03-19")
    with pytest.raises(RefusedError, match="waits on the consultation"):
        close_now(case, officer)
    make_it(monkeypatch, "2026-03-20")
    with pytest.raises(RefusedError, match="objected to by Harbour Fuels"):
        close_now(case, officer)
    clear(case, [file.token for file in stopped_files(case)], "The prices are published", actor=officer)
    close_now(case, officer)
    assert names(case.releases.get()) == ["memo.txt", "prices.txt"]


def test_withholding_what_was_objected_to_frees_the_case(case, prices, officer):
    answer = (ConsultationResult.OBJECTION, TODAY, "Trade secret", date(2026, 4, 1))
    end_consultation(consulted(case, officer, [prices]), *answer, actor=officer)
    review_files(case, {prices: (FileStatus.WITHHELD, prices.search)}, actor=officer)
    close_now(case, officer, exemptions=["Trade secrets"])
    assert names(case.releases.get()) == ["memo.txt"]


def test_the_pages_record_it_once_and_say_what_is_wrong(case, prices, officer, signed_in, monkeypatch):
    client, page = signed_in(officer), reverse("consult", args=[case])
    typed = {"kind": "body", "party": "The Port", "question": "Yours?", "holds": "files"}
    typed |= {"asked_on": "2026-03-10", "due_on": "2026-03-12"}
    assert "Tick the files" in client.post(page, typed).text
    typed["files"] = prices.pk
    assert "cannot be due before" in client.post(page, typed | {"due_on": "2026-03-09"}).text
    assert "prices.txt is" not in client.post(page, typed, follow=True).text
    assert "already been asked" in client.post(page, typed).text
    consultation = case.consultations.get()
    answer, due = (reverse(f"consultation_{one}", args=[case, consultation.pk]) for one in ("answer", "due"))
    client.post(due, {"day": "2026-03-13"})
    silence = {"result": "no_reply", "answered_on": "2026-03-10"}
    assert "has until the end of 13 Mar" in client.post(answer, silence).text
    assert "overdue" not in client.get(reverse("consultations")).text
    make_it(monkeypatch, "2026-03-14")
    client = signed_in(officer)
    assert "overdue" in client.get(reverse("consultations")).text
    silence["answered_on"] = "2026-03-14"
    assert client.post(answer, silence).status_code == 302
    assert "already ended" in client.post(answer, silence).text
    assert "The Port" not in client.get(reverse("consultations")).text


def test_an_old_page_does_not_undo_a_colleagues_new_date(case, officer, signed_in):
    consultation, client = consulted(case, officer), signed_in(officer)
    address = reverse("consultation_due", args=[case, consultation.pk])
    opened = form_values(client.get(address))
    client.post(address, opened | {"day": "2026-06-30"})
    assert "Somebody else changed this" in words(client.post(address, opened | {"day": "2026-06-10"}))
    consultation.refresh_from_db()
    assert consultation.due_on == date(2026, 6, 30)
